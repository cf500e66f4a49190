using System;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Quarrel.Bench
{
    /// <summary>Enemies in a plane, which the game moves and respawns itself, and the shots that it fires.</summary>
    internal sealed class Horde
    {
        public const int Count = 3000, Respawns = 20, Volley = 20, ShotTicks = 50;
        public const float Radius = 0.4f, ShotRadius = 0.1f, ShotSpeed = 25, Dt = 1f / 60;
        public static readonly float Size = MathF.Sqrt(Count * 5);

        private readonly Vector2[] velocities = new Vector2[Count];
        private readonly Random random = new(9);

        public Horde()
        {
            for (var index = 0; index < Count; index++)
            {
                Spawn(index);
            }
        }

        public Vector2[] Positions { get; } = new Vector2[Count];

        /// <summary>The first of those that the latest <see cref="Respawn"/> replaced.</summary>
        public int Respawned { get; private set; }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Vec3 Widened(Vector2 it) => new(it.X, it.Y);

        public (Vector2 Place, Vector2 Heading) Anywhere()
        {
            var (sine, cosine) = MathF.SinCos(random.NextSingle() * MathF.Tau);
            return (new Vector2(random.NextSingle(), random.NextSingle()) * Size, new Vector2(cosine, sine));
        }

        public void Respawn()
        {
            Respawned = (Respawned + Respawns) % Count;
            for (var index = Respawned; index < Respawned + Respawns; index++)
            {
                Spawn(index);
            }
        }

        public void Walk()
        {
            for (var index = 0; index < Count; index++)
            {
                Positions[index] += velocities[index] * Dt;
            }
        }

        public ColliderDef Target(int index) => new() { Position = Widened(Positions[index]), Radius = Radius, Tag = (ulong)index };

        /// <summary>A world on one thread, and the target of each enemy in it.</summary>
        public (World World, ColliderId[] Ids) Fill()
        {
            var world = new World(new WorldDef { Dimensions = 2, Gravity = default });
            world.SetThreads(1);
            return (world, Enumerable.Range(0, Count).Select(it => world.AddTarget(Target(it))).ToArray());
        }

        /// <summary>Moves the targets to where the enemies are, by way of <paramref name="places"/>.</summary>
        public void MoveAll(World world, ColliderId[] ids, Vec3[] places)
        {
            for (var index = 0; index < Count; index++)
            {
                places[index] = Widened(Positions[index]);
            }
            world.MoveAll(ids, places);
        }

        private void Spawn(int index)
        {
            var (place, heading) = Anywhere();
            (Positions[index], velocities[index]) = (place, heading * 3);
        }
    }
}
