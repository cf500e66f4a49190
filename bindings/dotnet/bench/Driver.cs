using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Quarrel.Bench
{
    /// <summary>The jobs of xtask/interfaces through the C# library. Its arguments are JOB COUNT FRAMES, or none for the races.</summary>
    internal static class Driver
    {
        private const int Crowd = 3000;

        private static void Main(string[] arguments)
        {
            if (arguments.Length == 0)
            {
                Races.Run();
                return;
            }
            using var world = World.FromScene(File.ReadAllText("xtask/interfaces/arena.toml"));
            world.SetThreads(1);
            var numbers = Array.ConvertAll(arguments[1..], it => int.Parse(it, CultureInfo.InvariantCulture));
            var (frame, frames) = (Prepare(world, arguments[0], numbers[0]), numbers[1]);
            var (total, worst, figure) = (0.0, 0.0, 0.0);
            for (var index = -frames; index < frames; index++)
            {
                var start = Stopwatch.GetTimestamp();
                figure = frame();
                var seconds = index < 0 ? 0 : (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
                (total, worst) = (total + seconds, Math.Max(worst, seconds));
            }
            Console.WriteLine(FormattableString.Invariant($"{total / frames} {worst} {figure}"));
        }

        private static Vec3 Place(int index) => (index * 37 % 3001 / 10.0 - 150, 15, index * 91 % 2999 / 10.0 - 150);

        private static Vec3 Launch(int index) => (index % 41 - 20, 0, index % 43 - 21.5);

        private static Vec3 Ahead(int index, double y) => (Place(index).X + Launch(index).X, y, Place(index).Z + Launch(index).Z);

        public static T[] List<T>(int count, Func<int, T> make) => Enumerable.Range(0, count).Select(make).ToArray();

        private static ColliderId[] AddTargets(World world, int count) =>
            List(count, it => world.AddTarget(new ColliderDef { Position = Place(it), Radius = 0.4 }));

        private static double StepAndRead(World world)
        {
            world.Step();
            var sum = 0.0;
            foreach (ref readonly var it in world.Events)
            {
                sum += it.Position.X;
            }
            return sum;
        }

        private static Func<double> Prepare(World world, string job, int count)
        {
            var (mote, spark, ball) = (world.FindKind("mote"), world.FindKind("spark"), world.FindKind("ball"));
            var (places, launches) = (List(count, Place), List(count, Launch));
            if (job is "draw" or "save")
            {
                world.FireLike(new Shot(mote, default), places, launches);
            }
            switch (job)
            {
                case "draw":
                    var drawn = new Listing<Instance>();
                    return () =>
                    {
                        world.Step();
                        return world.Instances(mote, 0.5, drawn)[count - 1].Position.X;
                    };
                case "fire":
                    return () =>
                    {
                        world.FireLike(new Shot(spark, default), places, launches);
                        return StepAndRead(world);
                    };
                case "fire-single":
                    return () =>
                    {
                        for (var index = 0; index < count; index++)
                        {
                            world.Fire(new Shot(spark, places[index], launches[index]));
                        }
                        return StepAndRead(world);
                    };
                case "move":
                    var ids = AddTargets(world, count);
                    var shifted = List<Vec3>(count, it => (places[it].X + 1.0 / 16, 15, places[it].Z));
                    return () =>
                    {
                        (places, shifted) = (shifted, places);
                        world.MoveAll(ids, places);
                        world.Step();
                        return world.Collider(ids[0]).Position.X;
                    };
                case "cast":
                    var (casts, hits) = (List(count, it => new Cast(places[it], Ahead(it, -1))), new CastHit[count]);
                    return () =>
                    {
                        world.CastAll(casts, hits);
                        return hits[count - 1].Distance;
                    };
                case "search":
                    AddTargets(world, Crowd);
                    var (searches, found) = (List(count, it => new Search { Center = Ahead(it, 15), Count = 1 }), new Listing<Found>());
                    return () => world.SearchAll(searches, found)[count - 1].Distance;
                case "aim":
                    var (shots, solutions) = (List(count, it => new Shot(ball, places[it])), new Listing<Solution>());
                    var aims = List(count, it => new Aim { Position = Ahead(it, 15), Speed = 40, LowOnly = true, CheckObstacles = false });
                    return () => world.AimAll(shots, aims, solutions)[count - 1].Time;
                case "predict":
                    var (path, points) = (world.Predict(new Shot(ball, places[0]), 1), new Listing<Vec3>());
                    return () =>
                    {
                        var sum = 0;
                        for (var index = 0; index < count; index++)
                        {
                            sum += world.Predict(new Shot(ball, places[index], launches[index]), 3, path).Points(points).Count;
                        }
                        return sum;
                    };
                case "save":
                    var bytes = new Listing<byte>();
                    return () =>
                    {
                        using var saved = world.Snapshot();
                        using var loaded = Snapshot.FromBytes(saved.ToBytes(bytes).Items.Array, bytes.Count);
                        world.Restore(loaded);
                        return bytes.Count;
                    };
                default:
                    throw new ArgumentException($"there is no job {job}");
            }
        }
    }
}
