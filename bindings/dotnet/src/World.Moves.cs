#nullable enable
using System;
using System.Runtime.CompilerServices;
using static Quarrel.Native;

namespace Quarrel
{
    // A call into the library costs several times what a move does. So the moves that it is sure to take wait
    // here, and go in one batch before its next call.
    public sealed partial class World
    {
        private const int MostWaiting = 1024;

        private ColliderId[] waitingColliders = Array.Empty<ColliderId>();
        private Vec3[] waitingPositions = Array.Empty<Vec3>();
        private SureMovesData sureMoves;

        /// <summary>As the latest move left it. What the library has lent holds while that is the present one.</summary>
        private long movedVersion = -1;

        /// <summary>
        /// Moves a target or an obstacle in a straight line to <paramref name="position"/>, touching the shots on its
        /// way. That takes the next tick or, if the game advances by frames, the next frame's time. A move
        /// faster than the speed limit is refused: <see cref="Place"/> teleports.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void MoveTo(ColliderId collider, Vec3 position)
        {
            if (movedVersion == Version && Waiting < waitingColliders.Length && IsSure(collider.Bits, position))
            {
                waitingColliders[Waiting] = collider;
                waitingPositions[Waiting++] = position;
                movedVersion = ++Version;
            }
            else
            {
                MoveNow(collider, position);
            }
        }

        private protected override void SendWaiting(ulong handle, int count) =>
            Check(quarrel_world_move_all(handle, First(waitingColliders), First(waitingPositions), (uint)count));

        private void MoveNow(ColliderId collider, Vec3 position)
        {
            if (movedVersion != Version)
            {
                Check(quarrel_world_move_to(Changing, collider, position));
                sureMoves = default;
            }
            else
            {
                if (waitingColliders.Length == 0)
                {
                    (waitingColliders, waitingPositions) = (new ColliderId[MostWaiting], new Vec3[MostWaiting]);
                }
                Check(quarrel_world_move_to_and_foresee(Changing, collider, position, out sureMoves, SureMovesData.Bytes));
            }
            movedVersion = Version;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private unsafe bool IsSure(ulong id, Vec3 to)
        {
            var (key, index) = (id ^ sureMoves.mark, (id ^ sureMoves.mark) >> 32);
            if (index >= sureMoves.count || key == 0 || sureMoves.keys[index] != key)
            {
                return false;
            }
            var from = sureMoves.places + 4 * index;
            // A sum of parts is no less than a distance, and NaN fails both tests.
            var way = Math.Abs(to.x - from[0]) + Math.Abs(to.y - from[1]) + Math.Abs(to.z - from[2]);
            return way <= sureMoves.reach && Math.Abs(to.x) + Math.Abs(to.y) + Math.Abs(to.z) <= sureMoves.extent;
        }
    }
}
