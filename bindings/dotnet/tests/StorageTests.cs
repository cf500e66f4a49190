using System.Linq;
using static Quarrel.Tests.Checks;

namespace Quarrel.Tests
{
    internal static class StorageTests
    {
        public static void ASaveCarriesTheGamesBytesAndItsVersion()
        {
            using var world = new World();
            using var snapshot = world.Snapshot();
            var own = new byte[] { 3, 1, 4 };
            var bytes = snapshot.ToBytesWith(own).ToArray();
            That(Snapshot.Attachment(bytes).SequenceEqual(own));
            That(World.SimulationVersion > 0 && Snapshot.SimulationVersionOf(bytes) == World.SimulationVersion);
        }

        public static void TheRollbackCheckFindsACounterThatIsNotRolledBack()
        {
            static bool Diverges(bool forgets)
            {
                using var world = new World();
                using var check = new RollbackCheck(2);
                var (kind, counter) = (world.AddKind(new Kind()), 0UL);
                for (var tick = 0; tick < 5 && check.Divergence == null; tick++)
                {
                    while (check.NextTick(world))
                    {
                        world.Fire(new Shot(kind, default) { Tag = forgets ? ++counter : world.State.Tick });
                        world.Step();
                    }
                }
                return check.Divergence != null;
            }
            That(Diverges(forgets: true) && !Diverges(forgets: false));
        }

        public static void KindsFromTextComeWithTheirNames()
        {
            using var world = new World();
            var kinds = world.AddKinds("[kind.dart]\n[kind.\"größe\"]");
            That(kinds.Count == 2 && kinds["größe"] == world.FindKind("größe") && kinds["dart"] != kinds["größe"]);
        }
    }
}
