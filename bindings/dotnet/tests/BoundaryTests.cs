using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using static Quarrel.Tests.Checks;

namespace Quarrel.Tests
{
    internal static class BoundaryTests
    {
        public static void EveryDeclaredFunctionIsInTheLibrary()
        {
            var native = typeof(World).Assembly.GetType("Quarrel.Native", throwOnError: true);
            Marshal.PrelinkAll(native);
            Array.ForEach(native.GetMethods(Program.Hidden), Marshal.Prelink);
        }

        public static void ADefinitionStartsFromItsDefaultsAndShowsNoMarkForUnset()
        {
            That(new WorldDef().TickRate == 60 && new WorldDef { Seed = 1 }.Gravity == (0, -9.81, 0));
            That(new Kind().Lifetime == null && new Bounce().Limit == null && new Stage().Armed == null);
            That(new Shot { Station = new Station { Kp = 2 } }.Station is { Kp: 2, Kd: null });
            var types = typeof(World).Assembly.GetExportedTypes();
            var definitions = types.Where(it => (it.GetField("Default", Program.Hidden) ?? it.GetField("data", Program.Hidden)) != null);
            var unset = definitions.Where(it => it != typeof(Positions)).SelectMany(type => type.GetProperties()
                .Where(it => it.GetValue(Activator.CreateInstance(type)) is (-1e300) or Vec3 { X: -1e300 } or (-1) or ulong.MaxValue)
                .Select(it => $"{type.Name}.{it.Name}"));
            That(definitions.Count() > 20 && !unset.Any(), string.Join(" ", unset));
        }

        public static void GeometryTakesADiagonalOrMaterials()
        {
            // Only one diagonal reaches the raised corner.
            using var along = Geometry.Heightfield(new float[] { 0, 0, 0, 4 }, 2, 8, 8);
            using var across = along.WithDiagonal(Diagonal.Across);
            That(along.HeightAt(0, 0) == 2 && across.HeightAt(0, 0) == 0);

            var (indices, materials) = (new[] { 0, 1, 2, 2, 1, 0 }, new[] { 7, 3 });
            using var bare = Geometry.Mesh(new Vec3f[3], indices);
            using var mesh = bare.WithMaterials(materials);
            That(bare.Materials().Count == 0 && mesh.Materials() is { Count: 2 } listed && listed[0] == 7 && listed[1] == 3);
            Refused(Status.Invalid, "Materials", () => bare.WithMaterials(indices));
            Refused(Status.Invalid, "Geometry", () => along.WithMaterials(materials));
        }

        public static void BadInputThrowsNamesTheFieldAndChangesNothing()
        {
            using var world = new World();
            var kind = world.AddKind(new Kind());
            var (hash, shot, two) = (world.Hash, new Shot(kind, default), new Vec3[2]);
            Refused(Status.Invalid, "TickRate", () => new World(new WorldDef { TickRate = 0 }).Dispose());
            Refused(Status.Invalid, "Mass", () => world.AddKind(new Kind { Mass = 0 }));
            Refused(Status.Invalid, "Pierce", () => world.AddKind(new Kind { Pierce = -1 }));
            Refused(Status.Invalid, "Ticks", () => world.Step(-1));
            Refused(Status.Invalid, "Velocity", () => world.FireAll(new[] { shot, new Shot(kind, default, (double.NaN, 0)) }));
            Refused(Status.StaleId, "Kind", () => world.Fire(default));
            Refused(Status.Invalid, "Shots", () => world.FireAll(new[] { shot }, count: 2));
            Refused(Status.Invalid, "Ids", () => world.FireAll(new[] { shot, shot }, ids: new ShotId[1]));
            Refused(Status.Invalid, "Velocities", () => world.FireLike(shot, two, new Vec3[1]));
            Refused(Status.NullPointer, "Velocities", () => world.FireLike(shot, two, null));
            Refused(Status.Invalid, "Into", () => world.PredictAll(new[] { shot, shot }, 1, new Prediction[1]));
            Refused(Status.Invalid, "Heights", () => Geometry.Heightfield(new float[5], 2, 1, 1));
            Refused(Status.Invalid, "Text", () => world.AddKinds("[kind.a]\0"));
            Refused(Status.Invalid, "kind.a.drag_coefficient", () => world.AddKinds("[kind.a]\nradius = 1\ndrag_coefficient = -1"));
            That(Throws<QuarrelException>(() => world.AddKind(new Kind { WaveFrequency = 2 })).Message.EndsWith("`WaveAmplitude`", StringComparison.Ordinal));
            Refused(Status.Invalid, "TMatrix", () => world.Transforms<Vec3>(kind, 1));
            Throws<QuarrelException>(() => Effects.TexturePixels(ParticleTexture.Glow, 70_000));
            Throws<QuarrelException>(() => Snapshot.FromBytes(new byte[9]));
            Throws<ArgumentNullException>(() => world.AddKind(null));
            Throws<ArgumentNullException>(() => world.FireAll(null));
            Throws<ArgumentOutOfRangeException>(() => _ = world.Events[0]);
            world.FireAll(Array.Empty<Shot>());
            That(world.Hash == hash);
        }

        public static void WhatIsDisposedOfThrows()
        {
            var world = new World();
            var shot = new Shot(world.AddKind(new Kind()), default);
            var (snapshot, prediction) = (world.Snapshot(), world.Predict(shot, 1));
            snapshot.Dispose();
            prediction.Dispose();
            var live = NativeObject.LiveCount;
            Throws<ObjectDisposedException>(() => world.Restore(snapshot));
            Throws<ObjectDisposedException>(() => prediction.Points());
            Throws<ObjectDisposedException>(() => world.Predict(shot, 1, prediction));
            That(NativeObject.LiveCount == live && world.Events.Count == 0);

            var step = world.BeginStep();
            world.Dispose();
            world.Dispose();
            Throws<ObjectDisposedException>(() => step.Next());
            step.Dispose();
            Throws<ObjectDisposedException>(() => world.Step());
            Throws<ObjectDisposedException>(() => _ = world.Events);
            That(NativeObject.LiveCount == live - 1);
        }

        public static void LentMemoryCannotBeReadOnceItMayHaveMoved()
        {
            using var world = new World();
            var shot = new Shot(world.AddKind(new Kind()), (1, 2, 3));
            world.Fire(shot);
            var positions = world.Positions(shot.Kind);
            Near(positions[0], (1, 2, 3));
            Throws<ArgumentOutOfRangeException>(() => _ = positions[1]);
            world.Fire(shot);
            Throws<InvalidOperationException>(() => _ = positions[0]);

            using var effects = new Effects(world);
            effects.Draw(0);
            effects.Watch(world);
            Throws<InvalidOperationException>(() => effects.Particles(0));
        }

        public static void TheCollectorFreesWorldsThatWereForgotten()
        {
            var before = NativeObject.LiveCount;
            // On a thread of their own, so that no stack still points to them.
            var maker = new Thread(() => Enumerable.Range(0, 100).ToList().ForEach(_ => new World().Step()));
            maker.Start();
            maker.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            // Mono's collector is conservative, and may take a stray number for a reference.
            That(NativeObject.LiveCount - before < 5);
        }
    }
}
