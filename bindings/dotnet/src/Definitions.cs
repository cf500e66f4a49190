#nullable enable
using static Quarrel.Native;

namespace Quarrel
{
    public partial struct Shot
    {
        /// <summary>A shot of this kind, from a muzzle. The rest starts from its defaults.</summary>
        public Shot(KindId kind, Vec3 position, Vec3 velocity = default) : this() =>
            (Kind, Position, Velocity) = (kind, position, velocity);

        /// <summary>This shot as a solution fires it.</summary>
        public readonly Shot Aimed(in Solution solution)
        {
            var shot = this;
            (shot.Position, shot.Velocity, shot.Fraction) = (solution.Muzzle, solution.Velocity, solution.Fraction);
            return shot;
        }
    }

    public partial struct Goal
    {
        /// <summary>Lets a target stand for the goal at its centre.</summary>
        public static implicit operator Goal(ColliderId target) => new(GoalType.Target, target, default, default);

        /// <summary>A point that keeps its velocity.</summary>
        public static Goal Point(Vec3 position, Vec3 velocity = default) => new(GoalType.Point, default, position, velocity);
    }

    public partial struct ColliderDef
    {
        /// <summary>A sphere, or a circle in 2D.</summary>
        public static ColliderDef Sphere(Vec3 center, double radius) => new() { Position = center, Radius = radius };

        /// <summary>All within <paramref name="radius"/> of a line.</summary>
        public static ColliderDef Capsule(Vec3 from, Vec3 to, double radius) =>
            new() { Shape = Shape.Capsule, From = from, To = to, Radius = radius };

        /// <summary>A box with these full edges, or a rectangle in 2D.</summary>
        public static ColliderDef Box(Vec3 center, Vec3 size) => new() { Shape = Shape.Box, Position = center, Size = size };

        /// <summary>A plane that is solid behind its normal.</summary>
        public static ColliderDef Plane(Vec3 point, Vec3 normal) =>
            new() { Shape = Shape.Plane, Position = point, Normal = normal };
    }

    public partial struct Cast
    {
        /// <summary>A ray between two points. The rest starts from its defaults.</summary>
        public Cast(Vec3 from, Vec3 to) : this() => (From, To) = (from, to);
    }

    public partial struct GameHit
    {
        /// <summary>
        /// The segment at this index touches <paramref name="collider"/>, this <paramref name="fraction"/> of its way
        /// along.
        /// </summary>
        public GameHit(int segment, ulong collider, double fraction, Vec3 normal) : this() =>
            (Segment, Collider, Fraction, Normal) = (segment, collider, fraction, normal);
    }

    public partial struct ShotEvent
    {
        /// <summary>The target that the shot touched, if it was one.</summary>
        public readonly ColliderId? Target => OtherIf(ColliderType.Target);

        /// <summary>The obstacle that the shot touched, if it was one.</summary>
        public readonly ColliderId? Obstacle => OtherIf(ColliderType.Obstacle);

        /// <summary>The game's number for what the shot touched, if that was one of its own colliders.</summary>
        public readonly ulong? GameCollider => OtherIf(ColliderType.Game)?.Bits;

        private readonly ColliderId? OtherIf(ColliderType type) => OtherType == type ? new ColliderId(Other) : (ColliderId?)null;
    }

    /// <summary>One rocket's own settings. Those that are null stay its kind's: see <see cref="Rocket"/>.</summary>
    public struct Station
    {
        internal Station(in StationData data)
        {
            (BoostTime, WaitTime) = (Optional(data.boost_time), Optional(data.wait_time));
            (Kp, Kd, BurstDistance) = (Optional(data.kp), Optional(data.kd), Optional(data.burst_distance));
        }

        /// <summary>Seconds of boost.</summary>
        public double? BoostTime { get; set; }

        /// <summary>Seconds of wait.</summary>
        public double? WaitTime { get; set; }

        /// <summary>The proportional gain.</summary>
        public double? Kp { get; set; }

        /// <summary>The derivative gain.</summary>
        public double? Kd { get; set; }

        /// <summary>Metres.</summary>
        public double? BurstDistance { get; set; }

        internal readonly StationData Data => new()
        {
            boost_time = BoostTime ?? QUARREL_UNSET,
            wait_time = WaitTime ?? QUARREL_UNSET,
            kp = Kp ?? QUARREL_UNSET,
            kd = Kd ?? QUARREL_UNSET,
            burst_distance = BurstDistance ?? QUARREL_UNSET,
        };

        /// <summary>Reads "boost ticks,wait ticks,kp,kd,burst distance", a tick being 1/60 s.</summary>
        public static Station Parse(string text) =>
            new(Check(quarrel_parse_station(Utf8(text, nameof(text)), out var data), data));
    }
}
