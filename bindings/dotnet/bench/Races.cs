using System;
using System.Diagnostics;
using System.Linq;

namespace Quarrel.Bench
{
    /// <summary>The workloads of characters and crowds, as <c>quarrel bench</c> has them, through the C# library.</summary>
    internal static class Races
    {
        /// <summary>Prints a table of their times, and of their baselines'.</summary>
        public static void Run()
        {
            Console.WriteLine("| Workload | From C# | Baseline | Ratio |");
            Print("horde", Hordes(true));
            Print("horde-single", Hordes(false));
            Console.WriteLine(FormattableString.Invariant($"| `nearest` | {Nearest():F1} µs | | |"));
            Print("arena", Race(300, Server(true), Server(false)));
            Print("aim-checked", Lobs());
        }

        private static void Print(string name, double[] times) =>
            Console.WriteLine(FormattableString.Invariant($"| `{name}` | {times[0]:F1} µs | {times[1]:F1} µs | {times[1] / times[0]:F2} |"));

        /// <summary>Each side's best mean of so many calls, in microseconds. The sides take turns.</summary>
        private static double[] Race(int calls, params Action[] sides)
        {
            var best = Array.ConvertAll(sides, _ => double.MaxValue);
            for (var turn = 0; turn < 12 * sides.Length; turn++)
            {
                var (side, start) = (turn % sides.Length, Stopwatch.GetTimestamp());
                for (var call = 0; call < calls; call++)
                {
                    sides[side]();
                }
                best[side] = Math.Min(best[side], Stopwatch.GetElapsedTime(start).TotalMicroseconds / calls);
            }
            return best;
        }

        private static double[] Hordes(bool usesBatches)
        {
            var (horde, grid, places, ours, theirs) = (new Horde(), new HordeGrid(), new Vec3[Horde.Count], 0, 0);
            var (world, ids) = horde.Fill();
            var kind = world.AddKind(new Kind { Radius = Horde.ShotRadius, Pierce = int.MaxValue, Lifetime = Horde.ShotTicks / 60.0 });
            void Tick()
            {
                horde.Respawn();
                for (var index = horde.Respawned; index < horde.Respawned + Horde.Respawns; index++)
                {
                    world.Remove(ids[index]);
                    ids[index] = world.AddTarget(horde.Target(index));
                }
                horde.Walk();
                if (usesBatches)
                {
                    horde.MoveAll(world, ids, places);
                }
                for (var index = 0; !usesBatches && index < Horde.Count; index++)
                {
                    world.MoveTo(ids[index], Horde.Widened(horde.Positions[index]));
                }
                for (var shot = 0; shot < Horde.Volley; shot++)
                {
                    var (place, heading) = horde.Anywhere();
                    world.Fire(new Shot(kind, Horde.Widened(place), Horde.Widened(heading * Horde.ShotSpeed)));
                }
                world.Step();
                foreach (ref readonly var it in world.Events)
                {
                    ours += it.EventType == ShotEventType.Hit ? 1 : 0;
                }
            }
            var times = Race(200, Tick, () => theirs += grid.Tick());
            return Math.Abs(ours - theirs) <= theirs / 1000 ? times : throw new InvalidOperationException($"the hits are {ours} and {theirs}");
        }

        private static double Nearest()
        {
            var (horde, places, found) = (new Horde(), new Vec3[Horde.Count], new Listing<Found>());
            var (world, ids) = horde.Fill();
            var searches = Driver.List(1000, _ => new Search { Center = Horde.Widened(horde.Anywhere().Place), Count = 1 });
            void Tick()
            {
                horde.Walk();
                horde.MoveAll(world, ids, places);
                world.SearchAll(searches, found);
                world.Step();
            }
            var time = Race(50, Tick)[0];
            var nearest = places.Min(it => (it - searches[^1].Center).Length) - Horde.Radius;
            return Math.Abs(found[^1].Distance - Math.Max(nearest, 0)) < 1e-6 ? time : throw new InvalidOperationException("the nearest targets differ");
        }

        /// <summary>A tick of 16 bodies in a mesh of rooms of 12 m, with a snapshot and 12 pellets.</summary>
        private static Action Server(bool isLate)
        {
            const int Bodies = 16, Limbs = 12, Side = 156;
            var world = new World(new WorldDef { HistoryTicks = isLate ? 60u : 0 });
            world.SetThreads(1);
            var vertices = Driver.List(Side * Side, it => (Vec3f)(it % Side * 0.5f, it % Side % 24 == 0 || it / Side % 24 == 0 ? 6 : 0, it / Side * 0.5f));
            var corners = Enumerable.Range(0, Side * (Side - 1)).Where(it => it % Side < Side - 1);
            world.AddObstacle(Geometry.Mesh(vertices, corners.SelectMany(it => new[] { it, it + Side, it + 1, it + 1, it + Side, it + Side + 1 }).ToArray()));
            var (kind, limb) = (world.AddKind(new Kind { Lifetime = 0.25 }), ColliderDef.Capsule((0, -0.15), (0, 0.15), 0.08));
            var hitboxes = Driver.List(Bodies * Limbs, it => world.AddTarget(limb with { Body = (ulong)(it / Limbs) }));
            var (places, turns, snapshot, tick) = (new Vec3[hitboxes.Length], new Quat[hitboxes.Length], world.Snapshot(), 0);
            var (buckshot, flights) = (new Pattern { Layout = Layout.Cone, Kind = kind, Count = 12, Angle = 0.1, Speed = 400 }, (Prediction[])null);
            return () =>
            {
                var ((sine, cosine), shooter) = (Math.SinCos(tick / 15.0), tick % Bodies);
                for (var index = 0; index < places.Length; index++)
                {
                    var (body, part) = Math.DivRem(index, Limbs);
                    places[index] = (17 + body % 4 * 13 + cosine + part % 3 * 0.2, 1.5 + part / 3 * 0.2, 17 + body / 4 * 13 + sine);
                }
                Array.Fill(turns, new Quat(Math.Sin(sine / 2), 0, 0, Math.Cos(sine / 2)));
                world.PoseAll(hitboxes, places, turns);
                var like = new Shot(kind, places[shooter * Limbs], (Math.Cos(shooter), -0.1, Math.Sin(shooter))) { Owner = hitboxes[shooter * Limbs] };
                if (isLate)
                {
                    flights = world.FirePatternLate(like, buckshot, Math.Min(3 + shooter % 8, tick), flights);
                }
                else
                {
                    world.FirePattern(like, buckshot);
                }
                world.Step();
                (snapshot, tick) = (world.Snapshot(snapshot), tick + 1);
            };
        }

        /// <summary>Of one aim, tested for blockers and untested.</summary>
        private static double[] Lobs()
        {
            const int Count = 2000;
            var (world, random, solutions) = (new World(), new Random(6), new Listing<Solution>());
            world.SetThreads(1);
            var hills = Geometry.Hills(new Hills { Width = 1200, Depth = 1200, Columns = 512, Rows = 512, Height = 12, Wavelength = 80 });
            world.AddObstacle(hills);
            var kind = world.AddKind(new Kind { Radius = 0.02, Mass = 0.3, DragCoefficient = 0.4 });
            Vec3 Away(Vec3 from, double least, double most)
            {
                var ((sine, cosine), distance) = (Math.SinCos(random.NextDouble() * Math.Tau), least + (most - least) * random.NextDouble());
                var (x, z) = (from.X + cosine * distance, from.Z + sine * distance);
                return (x, (hills.HeightAt(x, z) ?? 0) + 1.5, z);
            }
            var shots = Driver.List(Count, _ => new Shot(kind, Away(default, 0, 250)));
            var tested = Driver.List(Count, it => new Aim { Position = it % 10 == 0 ? Away(shots[it].Position, 240, 300) : Away(shots[it].Position, 20, 80), Speed = 45 });
            var untested = Array.ConvertAll(tested, it => it with { CheckObstacles = false });
            return Array.ConvertAll(Race(1, () => world.AimAll(shots, tested, solutions), () => world.AimAll(shots, untested, solutions)), it => it / Count);
        }
    }
}
