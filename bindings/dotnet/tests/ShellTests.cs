using System;
using static Quarrel.Shell;
using static Quarrel.Tests.Checks;

namespace Quarrel.Tests
{
    internal static class ShellTests
    {
        private const float Density = 1.206f, Radius = 0.05f, Area = 0.00785398f, Length = 0.5f, Mass = 10, Drag = 0.3f;

        public static void ALoopOfTheSevenLandsWhereTheEngineDoesInEitherOrder()
        {
            using var world = new World();
            var kind = world.AddKind(new Kind { Radius = Radius, Length = Length, Mass = Mass, DragCoefficient = Drag });
            using var flight = world.Predict(new Shot(kind, (0, 0, 0), (80, 60, 0)) { Report = true }, 15);
            var (range, apex) = (flight.Report.Value.Range.Value, flight.Report.Value.Apex);

            var (one, other) = (Land(speedFirst: true), Land(speedFirst: false));
            Console.WriteLine($"range: {one.Range:F3} m by the seven functions, {range:F3} m by the engine");
            That(one == other);
            Near(one.Range, range, 1e-3 * range);
            Near(one.Apex, apex, 1e-3 * apex);
        }

        public static void TwoShellsFlyAtOnceWithoutMixing()
        {
            var (up, level) = (Shell.Launch((0, 5, 0), (0, 20, 0), 1), Shell.Launch(default, (3, 0, 0), 1));
            for (var frame = 1; frame <= 6; frame++)
            {
                Select(up);
                var weight = ForceAccumulate((0, -20, 0));
                Select(level);
                Near(GetShellPos(ForceAccumulate(default), 2, 0.5f), (1.5 * frame, 0, 0));
                Select(up);
                Near(GetFrameIntervalSpeed(weight, 2, 0.5f), (0, 20 - 5 * frame, 0));
            }
            // 20² / (2 · 10)
            Near(GetMaxHeight(), 20);
            Free(up);
            Free(level);
        }

        public static void ARefusalThrowsOnceAndNamesTheArgument()
        {
            var shell = Shell.Launch(default, (1, 0, 0), 1);
            Refused(Status.Invalid, "Mass", () => GetShellPos(default, 0, 1));
            Near(GetShellPos(default, 1, 1), (1, 0, 0));
            Free(shell);
            Refused(Status.StaleId, "Shell", () => GetMaxHeight());
        }

        private static (double Range, double Apex) Land(bool speedFirst)
        {
            const float Dt = 0.02f;
            Vec3f position = default, last = default, velocity = (80, 60, 0);
            var shell = Shell.Launch(position, velocity, Length);
            while (position.Y >= 0)
            {
                var speed = (float)((Vec3)velocity).Length;
                GetPitTorque(Density, speed, Area, Length, 0);
                ForceAccumulate(GetResistence(Density, speed, Area, Drag));
                ForceAccumulate(GetLiftForce(Density, speed, 0, Radius));
                var sum = ForceAccumulate((0, -9.81f * Mass, 0));
                last = position;
                velocity = speedFirst ? GetFrameIntervalSpeed(sum, Mass, Dt) : velocity;
                position = GetShellPos(sum, Mass, Dt);
                velocity = speedFirst ? velocity : GetFrameIntervalSpeed(sum, Mass, Dt);
            }
            var apex = GetMaxHeight();
            Free(shell);
            return (last.X + (position.X - last.X) * last.Y / (last.Y - position.Y), apex);
        }
    }
}
