#nullable enable
using static Quarrel.Native;

namespace Quarrel
{
    // Each call takes the first `count` of its arrays, or all. If one is refused, all are.
    public sealed partial class World
    {
        /// <summary>Adds many targets. <paramref name="ids"/> gets one for each.</summary>
        public void AddTargets(ColliderDef[] targets, ColliderId[]? ids = null, int? count = null)
        {
            var length = Length(targets, nameof(targets), count);
            Check(quarrel_world_add_targets(Changing, First(targets), length, out First(ids, nameof(ids), length)));
        }

        /// <summary>Removes many targets or obstacles, or none if one is stale or named twice.</summary>
        public void RemoveColliders(ColliderId[] colliders, int? count = null) =>
            Check(quarrel_world_remove_colliders(Changing, First(colliders), Length(colliders, nameof(colliders), count)));

        /// <summary>As <see cref="MoveTo"/> for each collider in turn. Positions past the last collider are not read.</summary>
        public void MoveAll(ColliderId[] colliders, Vec3[] positions, int? count = null)
        {
            var length = Length(colliders, nameof(colliders), count);
            Check(quarrel_world_move_all(Changing, First(colliders), First(positions, nameof(positions), length), length));
        }

        /// <summary>
        /// As <see cref="MoveAll"/>, and turns each to its rotation by the shorter way: one call poses the hitboxes of
        /// any number of animated bodies.
        /// </summary>
        public void PoseAll(ColliderId[] colliders, Vec3[] positions, Quat[] rotations, int? count = null)
        {
            var length = Length(colliders, nameof(colliders), count);
            Check(quarrel_world_pose_all(
                Changing,
                First(colliders),
                First(positions, nameof(positions), length),
                First(rotations, nameof(rotations), length),
                length));
        }

        /// <summary>Lists what each of many searches finds, in their order.</summary>
        public Listing<Found> SearchAll(Search[] searches, Listing<Found>? into = null, int? count = null)
        {
            var length = Length(searches, nameof(searches), count);
            return Check(quarrel_world_search_all(Handle, First(searches), length, into ??= new((int)length)), into);
        }
    }
}
