#nullable enable
using static Quarrel.Native;

namespace Quarrel
{
    /// <summary>
    /// Closed forms that need no world. An offset is the target's position less the shooter's. A formula gives null
    /// if there is no answer, or if an argument is NaN or out of its range.
    /// </summary>
    public static partial class Formulas
    {
        /// <summary>
        /// How far <paramref name="speed"/> carries on to ground that is <paramref name="height"/> above the muzzle,
        /// and at what elevation.
        /// </summary>
        public static (double Distance, double Elevation)? GreatestRange(double speed, double height, double gravity) =>
            Answer(quarrel_greatest_range(speed, height, gravity, out var distance, out var elevation), (distance, elevation));

        /// <summary>
        /// The velocity for the next <paramref name="dt"/> seconds of something that homes on a goal at
        /// <paramref name="offset"/>. Keep <paramref name="isClearing"/> from call to call, starting with false.
        /// </summary>
        public static Vec3? Home(Vec3 offset, Vec3 velocity, double turnRate, double dt, ref bool isClearing)
        {
            var flag = Flag(isClearing);
            var status = quarrel_home(offset, velocity, turnRate, dt, ref flag, out var next);
            isClearing = flag != 0;
            return Answer(status, next);
        }

        /// <summary>The waits that make flights of these lengths end together.</summary>
        public static double[]? SalvoWaits(double[] flightTimes)
        {
            var waits = new double[Length(flightTimes, nameof(flightTimes))];
            var status = quarrel_salvo_waits(First(flightTimes), (uint)waits.Length, out First(waits));
            return status == Status.NoAnswer ? null : Check(status, waits);
        }

        /// <summary>
        /// A ball after <paramref name="seconds"/> of <paramref name="damping"/>, through any number of walls.
        /// Infinitely many give where it stops.
        /// </summary>
        public static Ball? BallAfterSeconds(Ball ball, double damping, Walls walls, double seconds) =>
            Answer(quarrel_ball_after_seconds(ball, damping, walls, seconds, out var later), later);

        /// <summary>
        /// A ball after so many <paramref name="frames"/> of <c>position += velocity; velocity *= factor</c>.
        /// </summary>
        public static Ball? BallAfterFrames(Ball ball, double factor, Walls walls, long frames) =>
            frames < 0 ? null : Answer(quarrel_ball_after_frames(ball, factor, walls, (ulong)frames, out var later), later);

        /// <summary>
        /// The damping of a game that multiplies its velocities by <paramref name="factor"/>,
        /// <paramref name="frameRate"/> times a second.
        /// </summary>
        public static double? DampingFromFactor(double factor, double frameRate) =>
            Answer(quarrel_damping_from_factor(factor, frameRate, out var damping), damping);
    }
}
