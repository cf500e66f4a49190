using static Quarrel.Tests.Checks;

namespace Quarrel.Tests
{
    internal static class ArcadeTests
    {
        public static void AScriptFiresWhatItSays()
        {
            using var world = new World();
            var script = world.AddScript(
                "<bulletml><action label='top'><repeat><times>3</times><action>"
                + "<fire><bullet/></fire><wait>2</wait></action></repeat></action></bulletml>");
            world.AddEmitter(new EmitterDef { Script = script }, new Pattern { Kind = world.AddKind(new Kind()) });
            world.Step(20);
            That(world.State.ShotCount == 3);
        }

        public static void AFieldPullsUntilItIsRemoved()
        {
            using var world = new World(new WorldDef { Gravity = (0, 0, 0) });
            var field = new Field { FieldType = FieldType.Uniform, Acceleration = (2, 0, 0) };
            var id = world.AddField(field);
            var shot = world.Fire(new Shot { Kind = world.AddKind(new Kind()) });
            world.Step(60);
            field.Acceleration = (0, 3, 0);
            world.ChangeField(id, field);
            world.Step(60);
            world.RemoveField(id);
            world.Step(60);
            Near(world.Shot(shot)?.Velocity, (2, 3, 0));
        }
    }
}
