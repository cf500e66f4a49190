using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Quarrel.Bench
{
    /// <summary>The horde by hand: a uniform grid that a counting sort builds in each tick, and swept circles.</summary>
    internal sealed class HordeGrid
    {
        private const float Cell = 2, Reach = Horde.Radius + Horde.ShotRadius;
        private static readonly int Side = (int)(Horde.Size / Cell) + 1;

        private readonly Horde horde = new();
        private readonly Vector2[] before = new Vector2[Horde.Count];
        private readonly int[] cells = new int[Horde.Count], starts = new int[Side * Side + 1];
        private readonly Enemy[] sorted = new Enemy[Horde.Count];
        private readonly Bullet[] bullets = new Bullet[Horde.Volley * Horde.ShotTicks];
        private readonly List<(int Bullet, int Enemy, Vector2 Place)> hits = new();
        private int fired;

        /// <summary>Returns its hits.</summary>
        public int Tick()
        {
            horde.Respawn();
            horde.Positions.CopyTo(before, 0);
            horde.Walk();
            // A new bullet takes the place of one that has had its time.
            for (var shot = 0; shot < Horde.Volley; shot++)
            {
                var (place, heading) = horde.Anywhere();
                bullets[fired++ % bullets.Length] = new Bullet(place, heading * (Horde.ShotSpeed * Horde.Dt), true);
            }
            Sort();
            hits.Clear();
            for (var number = 0; number < Math.Min(fired, bullets.Length); number++)
            {
                ref var bullet = ref bullets[number];
                Sweep(number, bullet);
                bullet = new Bullet(bullet.Start + bullet.Step, bullet.Step, false);
            }
            return hits.Count;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static int CellOf(float coordinate) => Math.Clamp((int)(coordinate / Cell), 0, Side - 1);

        private void Sort()
        {
            Array.Clear(starts);
            for (var index = 0; index < Horde.Count; index++)
            {
                starts[cells[index] = CellOf(before[index].Y) * Side + CellOf(before[index].X)]++;
            }
            for (var cell = 1; cell < starts.Length; cell++)
            {
                starts[cell] += starts[cell - 1];
            }
            for (var index = 0; index < Horde.Count; index++)
            {
                var isNew = (uint)(index - horde.Respawned) < Horde.Respawns;
                sorted[--starts[cells[index]]] = new Enemy(before[index], horde.Positions[index] - before[index], index, isNew);
            }
        }

        private void Sweep(int number, Bullet bullet)
        {
            var (end, margin) = (bullet.Start + bullet.Step, new Vector2(1.2f * Reach));
            var (low, high) = (Vector2.Min(bullet.Start, end) - margin, Vector2.Max(bullet.Start, end) + margin);
            var (left, right) = (CellOf(low.X), CellOf(high.X) + 1);
            for (int row = CellOf(low.Y), last = CellOf(high.Y); row <= last; row++)
            {
                foreach (ref readonly var enemy in sorted.AsSpan(starts[row * Side + left]..starts[row * Side + right]))
                {
                    var (offset, closing) = (bullet.Start - enemy.Start, bullet.Step - enemy.Step);
                    var (a, b, c) = (closing.LengthSquared(), Vector2.Dot(offset, closing), offset.LengthSquared() - Reach * Reach);
                    // One that it starts in has had its hit, unless either is new.
                    if (c <= 0 && (enemy.IsNew || bullet.IsNew))
                    {
                        hits.Add((number, enemy.Index, bullet.Start));
                    }
                    else if (c > 0 && b < 0 && b * b >= a * c && (-b - MathF.Sqrt(b * b - a * c)) / a is <= 1 and var fraction)
                    {
                        hits.Add((number, enemy.Index, bullet.Start + bullet.Step * fraction));
                    }
                }
            }
        }

        private readonly record struct Enemy(Vector2 Start, Vector2 Step, int Index, bool IsNew);

        private readonly record struct Bullet(Vector2 Start, Vector2 Step, bool IsNew);
    }
}
