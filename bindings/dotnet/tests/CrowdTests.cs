using System;
using System.Linq;
using static Quarrel.Tests.Checks;

namespace Quarrel.Tests
{
    internal static class CrowdTests
    {
        public static void ABatchIsMovedSearchedAndRemoved()
        {
            using var world = new World();
            var ids = new ColliderId[3];
            world.AddTargets(Enumerable.Repeat(ColliderDef.Sphere(default, 1), 3).ToArray(), ids);
            var places = new Vec3[] { (9, 0, 0), (3, 4, 0), (0, 20, 0) };
            var searches = new[] { new Search { Range = 10 }, new Search { Center = (0, 30, 0), Count = 1 } };
            var found = new Listing<Found>(8);
            long Allocated()
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                world.MoveAll(ids, places);
                world.SearchAll(searches, found);
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Allocated();
            That(Allocated() == 0 && found.Count == 3 && found[0].Target == ids[1] && found[2].Search == 1);
            Near(found[0].Distance, 4);
            Near(found[2].Distance, 9);

            world.RemoveColliders(ids, 2);
            That(world.Nearest(searches[0]) == null);
            That(Throws<QuarrelException>(() => world.MoveAll(ids, places)).Status == Status.StaleId);
        }

        public static void SingleMovesAreSeenAndRefusedAtOnce()
        {
            using var singly = new World();
            using var batched = new World();
            var (ids, places) = (new ColliderId[1500], new Vec3[1500]);
            var targets = Enumerable.Range(0, ids.Length).Select(it => ColliderDef.Sphere((it, 0, 0), 0.4)).ToArray();
            singly.AddTargets(targets, ids);
            batched.AddTargets(targets);
            for (var tick = 1; tick <= 6; tick++)
            {
                for (var index = 0; index < ids.Length; index++)
                {
                    singly.MoveTo(ids[index], places[index] = (index, index % 7 == 0 ? 1 : tick, 0));
                    if (index == 3)
                    {
                        Near(singly.Collider(ids[3]).Position.Y, tick);
                    }
                }
                foreach (var far in new[] { 1e5, double.NaN })
                {
                    singly.MoveTo(ids[1], places[1]);
                    That(Throws<QuarrelException>(() => singly.MoveTo(ids[2], (far, 0, 0))).Field == "Position");
                }
                batched.MoveAll(ids, places);
                singly.Step();
                batched.Step();
                That(singly.Hash == batched.Hash);
            }
            singly.Remove(ids[2]);
            singly.MoveTo(ids[1], (1, 7, 0));
            That(Throws<QuarrelException>(() => singly.MoveTo(ids[2], (2, 7, 0))).Status == Status.StaleId);
            var shot = new Shot(singly.AddKind(new Kind()), (0, 99, 0));
            singly.MoveTo(ids[1], (1, 7, 0));
            singly.MoveTo(ids[7], (7, 7, 0));
            using (singly.BeginPrediction(shot, 1))
            {
                That(Throws<QuarrelException>(() => singly.MoveTo(ids[3], (3, 7, 0))).Status == Status.OutOfTurn);
            }
            singly.MoveTo(ids[3], (3, 7, 0));
            singly.MoveTo(ids[4], (4, 7, 0));
            singly.MoveTo(ids[6], (6, 7, 0));
            singly.Dispose();
            Throws<ObjectDisposedException>(() => singly.MoveTo(ids[5], (5, 7, 0)));
        }

        public static void ALateShotgunHitsWhereATargetWas()
        {
            using var world = new World(new WorldDef { HistoryTicks = 20, Gravity = (0, 0, 0) });
            var kind = world.AddKind(new Kind());
            var target = world.AddTarget(ColliderDef.Sphere(default, 3));
            for (var tick = 1; tick <= 15; tick++)
            {
                world.MoveTo(target, (tick <= 10 ? 0 : 99, 0, 0));
                world.Step();
            }
            var (like, ring) = (new Shot(kind, default, (1, 0, 0)), new Pattern { Kind = kind, Count = 4, Speed = 60 });
            var flights = world.FirePatternLate(like, ring, 10);
            That(flights.Length == 4 && world.Positions(kind).Count == 0);
            Array.ForEach(flights, flight => flight.Dispose());
            var ids = new ShotId[4];
            world.FirePattern(like, ring, ids);
            That(ids.Distinct().Count() == 4 && world.Speeds(kind).Count == 4);
            Near(world.Speeds(kind)[3], 60);
        }

        public static void AShotGoesThroughAPolygon()
        {
            using var world = new World(new WorldDef { Dimensions = 2, Gravity = (0, 0, 0) });
            using var outline = Geometry.Polygon(new Vec3[] { (2, -1, 0), (3, -1, 0), (3, 1, 0), (2, 1, 0) });
            world.AddObstacle(outline, new ColliderDef { Resistance = 3 });
            world.Fire(new Shot(world.AddKind(new Kind { Penetration = 4 }), default, (600, 0, 0)));
            world.Step();
            var leave = world.Events.Single(it => it.Ended == false && it.Distance > 2.5);
            Near(leave.Distance, 3);
            Near(leave.Velocity, (300, 0, 0), 1e-3);
            That(leave.Body == null);
        }

        public static void AReloadedKindKeepsItsId()
        {
            using var world = new World();
            var dart = world.ReloadKinds("[kind.dart]")["dart"];
            That(world.ReloadKinds("[kind.axe]\n[kind.dart]\ndata.icon = '矢'")["dart"] == dart);
            world.ChangeKind(dart, new Kind { Radius = 2 });
            That(world.KindName(dart) == "dart" && world.KindText(dart, "data.icon") == "矢");
            That(world.KindNumber(dart, "radius") == 2 && world.KindText(dart, "data.sound") == null);
        }
    }
}
