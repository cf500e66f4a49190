using System;
using System.Linq;
using static Quarrel.Tests.Checks;

namespace Quarrel.Tests
{
    internal static class WorldTests
    {
        public static void AFlightEqualsItsPrediction()
        {
            using var world = new World(new WorldDef { Gravity = (0, -10, 0) });
            var ground = world.AddObstacle(ColliderDef.Plane(default, (0, 1, 0)));
            var shot = new Shot(world.AddKind(new Kind()), (0, 5, 0), (3, 0, 0));
            using var path = world.Predict(shot, 2);
            // It falls 5 m in 1 s.
            Near(path.Duration, 1);
            Near(path.At(0.5)?.Position, (1.5, 3.75, 0));
            Near(path.Crossings((1.5, 0), (1, 0)).Single().Time, 0.5);
            That(path.HasEnded && path.At(3) == null && path.Report == null && path.Points().Count == path.Times().Count);
            var dots = new Vec3[3];
            path.EvenlySpaced(dots);
            Near(dots[2], (3, 0, 0), 1e-3);
            Near(world.Intercept(path, new[] { new Runner { Position = (3, 0, 0), Speed = 3 } }).Single().Time, 0.5, 0.02);

            var id = world.Fire(shot);
            That(world.Advance(2) == 120 && world.Shot(id) == null);
            That(world.Events.Single().Obstacle == ground && world.Events[0].Position == path.FirstHit?.Position);
        }

        public static void ACastPassesItsOwnerAndStopsAtTheNextTarget()
        {
            using var world = new World();
            var look = new Cast((0, 0), (20, 0)) { Radius = 0.5, Owner = world.AddTarget(ColliderDef.Sphere((0, 0), 1)) };
            That(world.Cast(look) == null);
            var thief = world.AddTarget(ColliderDef.Sphere((10, 0), 1));
            That(world.Cast(look)?.Collider == thief);
            Near(world.Cast(look)?.Distance, 8.5);
        }

        public static void ABatchOfCastsTellsEachTriangleAndMaterial()
        {
            // A square of floor, whose first triangle is where z > x.
            var (indices, materials) = (new[] { 0, 1, 2, 0, 2, 3 }, new[] { 7, 3 });
            using var bare = Geometry.Mesh(new Vec3f[] { (0, 0, 0), (0, 0, 4), (4, 0, 4), (4, 0, 0) }, indices);
            using var mesh = bare.WithMaterials(materials);
            using var world = new World();
            var (ground, ball) = (world.AddObstacle(mesh), world.AddTarget(ColliderDef.Sphere((9, 0, 2), 1)));
            var casts = new double[] { 1, 3, 6, 9 }.Select(x => new Cast((x, 5, 2), (x, -5, 2))).ToArray();
            var hits = new CastHit[4];
            world.CastAll(casts, hits);
            That(hits[0].Collider == ground && hits[0] is { Triangle: 0, Material: 7 } && hits[1] is { Triangle: 1, Material: 3 });
            That(hits[2].ColliderType == ColliderType.None && hits[3].Collider == ball && hits[3] is { Triangle: null, Material: null });
            Near(hits[0].Distance, 5);
            Near(hits[3].Distance, 4);

            Refused(Status.Invalid, "Hits", () => world.CastAll(casts, new CastHit[3]));
            Throws<ArgumentNullException>(() => world.CastAll(casts, null!));
            (casts[0], casts[2].To) = (casts[1], (6, double.NaN, 2));
            Refused(Status.Invalid, "To", () => world.CastAll(casts, hits));
            That(hits[0].Material == 7);
            world.CastAll(casts, hits, count: 2);
            That(hits[0].Material == 3);
        }

        public static void ABurstAndARouteTellTheirDistances()
        {
            using var world = new World(new WorldDef { Gravity = default });
            var walker = world.AddTarget(ColliderDef.Sphere((3.5, 0), 0.5));
            world.Fire(new Shot(world.AddKind(new Kind { Lifetime = 0.01, BurstRadius = 4 }), default));
            world.Step();
            Near(world.Events.Single(it => it.CaughtDistance != null).CaughtDistance, 3);
            That(world.Collider(walker).RouteLeft == null);
            world.Follow(walker, new Vec3[] { (3.5, 10) }, 2);
            world.Step(60);
            Near(world.Collider(walker).RouteLeft, 8);
        }

        public static void ListingsGrowAndARegionListsAllThatItEnds()
        {
            using var world = Weightless();
            var (kind, random) = (world.AddKind(new Kind()), new Random(1));
            var ended = new Listing<ShotState>(1);
            for (var round = 0; round < 20; round++)
            {
                var places = Enumerable.Range(0, random.Next(200)).Select(it => new Vec3(it, 0)).ToArray();
                var ids = new ShotId[places.Length];
                world.FireLike(new Shot { Kind = kind }, places, places, ids: ids);
                That(world.Shots(kind).SequenceEqual(ids));
                That(world.Instances(kind, 1).Select(it => (Vec3)it.Position).SequenceEqual(places));
                That(world.EndShotsIn(default, ended).Count == ids.Length && world.State.ShotCount == 0);
            }
        }

        public static void TheGamesOwnWallStopsShotsAndPredictions()
        {
            using var world = Weightless();
            var shot = new Shot(world.AddKind(new Kind()), (11, 0, 0), (120, 0, 0)) { Tag = 100 };
            var spared = shot;
            spared.Ignore = Scenario.Wall;
            using (var rounds = world.BeginPrediction(new[] { shot, spared }, Array.Empty<ShotId>(), 1))
            {
                Scenario.CastAtTheWall(rounds);
                var paths = rounds.FinishAll();
                Near(paths[0].End.Position, (12, 0, 0));
                Near(paths[1].End.Position, (131, 0, 0), 1e-2);
                Array.ForEach(paths, path => path.Dispose());
            }
            world.BeginPrediction(shot, 1).Dispose();

            world.Fire(shot);
            using (var step = world.BeginStep())
            {
                Refused(Status.OutOfTurn, "World", () => world.Step());
                That(step.Next());
                step.Add(new GameHit(0, 5, 2, (-1, 0, 0)));
                Refused(Status.Invalid, "Fraction", () => step.Next());
                step.Add(new GameHit(0, 5, 0.25, (-1, 0, 0)));
                That(!step.Next());
            }
            That(world.Events.Single().GameCollider == 5);
            Near(world.Events[0].Position, (11.5, 0, 0));
        }

        public static void StagesCurvesAndCommandsReachTheEngine()
        {
            using var world = Weightless();
            var chase = new Stage { Name = "größe", Homing = new Homing { TurnRateCurve = new[] { new CurvePoint(0, 5) } } };
            var kind = world.AddKind(new Kind { Stages = new[] { new Stage { Name = "ready", UntilLaunch = true }, chase } });
            var target = world.AddTarget(ColliderDef.Sphere((0, 20, 0), 1));
            var id = world.Fire(new Shot(kind, default, (10, 0, 0)) { Goal = target });
            That(world.StageName(kind, 1) == "größe" && world.Goal(id).Target == target);
            world.Step(30);
            That(world.Shot(id)?.Stage == 0 && world.Command(id, "MissileLaunch"));
            world.Step(300);
            That(world.Events.Any(it => it.Target == target));
            That(Station.Parse("60,120,5,50,10") is { BoostTime: 1, WaitTime: 2, BurstDistance: 10 });
        }

        public static void ASalvoMakesTheNearerRocketWait()
        {
            using var world = Weightless();
            var kind = world.AddKind(new Kind { Rocket = new Rocket { Thrust = 50 } });
            Shot From(double x) => new(kind, (x, 0, 0)) { Nose = (1, 0, 0), Goal = Goal.Point((2000, 0, 0)) };
            var shots = new[] { From(0), From(500) };
            world.TimeSalvo(shots, 60);
            // 500 m at a top speed of 100 m/s
            Near(shots[1].Station.WaitTime - shots[0].Station.WaitTime, 5, 0.1);
        }

        public static void AHeldRocketTakesANewStation()
        {
            using var world = Weightless();
            var kind = world.AddKind(new Kind { Rocket = new Rocket { Thrust = 50 } });
            var id = world.Fire(new Shot(kind, default) { Goal = Goal.Point((9000, 0, 0)), Held = true });
            world.SetStation(id, Station.Parse("120,0,6,480,5"));
            world.Command(id, "MissileLaunch");
            world.Step(180);
            Near(world.Events.First(it => it.EventType == ShotEventType.Stage && it.Time > 0).Time, 2);
        }

        public static void ATriangleBouncesByItsMaterial()
        {
            using var world = Weightless();
            int[] indices = { 0, 1, 2 }, numbers = { 1 };
            using var bare = Geometry.Mesh(new Vec3f[] { (-9, 0, -9), (0, 0, 9), (9, 0, -9) }, indices);
            using var mesh = bare.WithMaterials(numbers);
            world.SetMaterials(world.AddObstacle(mesh), new[] { default, new SurfaceMaterial { RestitutionScale = 0.5 } });
            var kind = world.AddKind(new Kind { Bounce = new Bounce { Restitution = 0.8 } });
            var id = world.Fire(new Shot(kind, (0, 1, 0), (0, -10, 0)));
            world.Step(12);
            Near(world.Shot(id)?.Velocity, (0, 4, 0));
        }

        public static void ChangesShotsEmittersAndColliders()
        {
            using var world = World.FromScene("[world]\ngravity = [0, 0]\n[kind.dot]\n[[target]]\nname = \"t\"\nposition = [0, 9]");
            var (kind, target) = (world.FindKind("dot"), world.FindCollider("t"));
            var id = world.Fire(new Shot(kind, default));
            world.Change(id, new ShotChange { Velocity = (2, 0, 0) });
            world.AddEmitter(default, new Pattern { Kind = kind, Count = 12 });
            world.Place(target, new ColliderPose { Position = (0, 50, 0), Velocity = (1, 0, 0) });
            world.Step(60);
            Near(world.Shot(id)?.Position, (2, 0, 0));
            Near(world.Collider(target).Position, (1, 50, 0));
            That(world.State.ShotCount == 13 && world.TargetsWithin((0, 50), 2).Single().Target == target);
        }

        public static void SnapshotsRecordingsAndSentShotsCarryOn()
        {
            using var world = new World(new WorldDef { HistoryTicks = 30 });
            world.StartRecording(1 << 20);
            var shot = new Shot(world.AddKind(new Kind()), default, (10, 0, 0)) { Tag = 4 };
            world.Step(30);
            using var late = world.FireLate(shot, 30);
            Near(late.End.Position.X, 5);
            using var snapshot = world.Snapshot();
            using var stored = Snapshot.FromBytes(snapshot.ToBytes().ToArray());
            using var twin = World.FromSnapshot(stored);
            world.Step(6);
            twin.Step(6);
            using var replayed = World.FromRecording(world.Recording().ToArray(), out var replay);
            That(twin.Hash == world.Hash && replayed.Hash == world.Hash && !replay.Diverged);
            twin.ImportShot(world.ExportShot(world.ShotWithTag(4).Value).ToArray(), 6, late);
            Near(late.End.Position.X, 7);
        }

        public static void EffectsGiveParticlesAndSound()
        {
            using var world = new World();
            var kind = world.AddKind(new Kind());
            using var effects = new Effects(world);
            effects.Attach(kind, Cue.Launch, new Sound { Preset = "launch" });
            effects.Play(effects.Add("sparks"), default);
            world.Fire(new Shot(kind, default));
            world.Step(6);
            effects.Watch(world);
            That(effects.Draw(0.1).Single() is { Form: Form.Stretched, Texture: ParticleTexture.Spark, IsAdditive: true });
            That(effects.Particles(0).Count == 80);
            var samples = new float[20_000];
            // 0.1 s of stereo at 48 kHz
            That(effects.Mix(samples) == 9600 && samples.Any(it => it != 0));
            var ring = Effects.TexturePixels(ParticleTexture.Ring, 32);
            That(ring[16 * 32 + 16].A < ring.Max(it => it.A) / 2);
        }

        private static World Weightless() => new(new WorldDef { Gravity = default });
    }
}
