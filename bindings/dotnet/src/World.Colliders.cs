#nullable enable
using System;
using static Quarrel.Native;

namespace Quarrel
{
    public sealed partial class World
    {
        /// <summary>Adds any geometry, placed as <paramref name="def"/> says. It can be disposed of at once.</summary>
        public ColliderId AddObstacle(Geometry geometry, ColliderDef def = default)
        {
            var id = AddObstacle(Shaped(def, geometry));
            GC.KeepAlive(geometry);
            return id;
        }

        /// <summary>Adds a hull or a polygon, placed as <paramref name="def"/> says. It can be disposed of at once.</summary>
        public ColliderId AddTarget(Geometry geometry, ColliderDef def = default)
        {
            var id = AddTarget(Shaped(def, geometry));
            GC.KeepAlive(geometry);
            return id;
        }

        private static ColliderDef Shaped(ColliderDef def, Geometry geometry)
        {
            def.Shape = Shape.Geometry;
            def.geometry = NotNull(geometry, nameof(geometry)).Handle;
            return def;
        }

        /// <summary>Removes a target or an obstacle. Shots that rest on it wake up.</summary>
        public void Remove(ColliderId collider) => Check(quarrel_world_remove_collider(Changing, collider));

        /// <summary>Sends a collider through waypoints at a steady speed, from where it is now.</summary>
        public void Follow(ColliderId collider, Vec3[] waypoints, double speed, Repeat repeat = Repeat.Never) =>
            Check(quarrel_world_follow(Changing, collider, First(waypoints), Length(waypoints, nameof(waypoints)), speed, repeat));

        /// <summary>Makes one tile of an obstacle's grid solid or empty.</summary>
        public void SetTile(ColliderId obstacle, int column, int row, bool solid) =>
            Check(quarrel_world_set_tile(Changing, obstacle, Natural(column, nameof(column)), Natural(row, nameof(row)), Flag(solid)));

        /// <summary>
        /// Answers the first <paramref name="count"/> casts, or all: faster than one by one, and with the same bits.
        /// <paramref name="hits"/> gets one for each, of <see cref="ColliderType.None"/> if the way is clear.
        /// </summary>
        public void CastAll(Cast[] casts, CastHit[] hits, int? count = null)
        {
            var length = Length(casts, nameof(casts), count);
            Check(quarrel_world_cast_all(
                Handle, First(casts), length, out First(NotNull(hits, nameof(hits)), nameof(hits), length), CastHit.Bytes));
        }

        /// <summary>
        /// Lists the targets on one of <paramref name="layers"/> within <paramref name="radius"/> of a point: nearest
        /// first, each body once.
        /// </summary>
        public Listing<Caught> TargetsWithin(Vec3 center, double radius, uint layers = uint.MaxValue, Listing<Caught>? into = null) =>
            Check(quarrel_world_targets_within(Handle, center, radius, layers, into ??= new()), into);
    }
}
