using System.Linq;
using UnityEngine;
using static Quarrel.Tests.Checks;

namespace Quarrel.Tests
{
    internal static class ComponentTests
    {
        private static readonly Vector3 Back = new(0, 0, -1);

        public static void RaysAndSpheresLandInOneBatchWhereTheArcEnds()
        {
            using var game = new Game(new QuarrelKind { radius = 0 });
            var arc = game.Add<QuarrelArc>();
            var line = arc.gameObject.AddComponent<LineRenderer>();
            arc.launcher = game.Launcher;
            game.Send("LateUpdate");
            game.Launcher.Fire();
            game.Launcher.kind = new QuarrelKind { sceneText = "radius = 1.8" };
            game.Launcher.Fire();
            game.Run(60);
            // At 30 m/s, they fall 3.2 m in 0.8 s and 5 m in 1 s.
            Near(game.Events[0].Position, (0, 1.8, 24), 5e-3);
            Near(game.Events[1].Position, (0, 0, 30), 5e-3);
            Near(line.Points[line.positionCount - 1], game.Events[1].Position);
            That(game.Events.Count == 2 && game.Events.All(it => game.World.ColliderOf(it) == game.Ground));
        }

        public static void ABallSlidesToRestAndFallsOnceTheGroundIsDestroyed()
        {
            foreach (var radius in new[] { 0, 0.1f })
            {
                using var game = new Game(new QuarrelKind { radius = radius, bounces = true, friction = 0.5f, lifetime = 0 });
                var id = game.Launcher.Fire();
                game.Run(600);
                That(game.World.World.Shot(id)?.IsResting == true, $"{radius}: {game.World.World.Shot(id)?.Position}");
                Near(game.World.World.Shot(id)?.Position.Y, radius, 2e-3);
                Object.Destroy(game.Ground);
                game.Run(50);
                Near(game.World.World.Shot(id)?.Position.Y, radius - 5, 1e-2);
            }
        }

        public static void AnAssetHasTheDeclaredOptions()
        {
            using var game = new Game(new QuarrelKind { gravityScale = 0, setsMaxDistance = true, maxDistance = 12 });
            game.Launcher.Fire();
            game.Run(60);
            Near(game.Events.Single().Position, (0, 5, 12), 1e-3);
        }

        public static void AShotLeavesItsShooterPiercesATargetAndSkipsALayer()
        {
            using var game = new Game(new QuarrelKind { gravityScale = 0, pierce = 1, hits = ~(1 << 9) });
            game.World.targetLayers = 1 << 8;
            game.Launcher.shooter = Game.Slab(new Vector3(0, 0, 0.1f), Back);
            var (target, wall) = (Game.Slab(new Vector3(0, 0, 0.2f), Back, layer: 8), Game.Slab(new Vector3(0, 0, 0.5f), Back));
            Game.Slab(new Vector3(0, 0, 0.3f), Back, layer: 9);
            game.Launcher.Fire();
            game.Run(1);
            That(game.Events.Select(it => game.World.ColliderOf(it)).SequenceEqual(new[] { target, wall }));
            Near(game.Events[1].Position, (0, 5, 0.45));
        }

        public static void AShotGoesThroughWoodAndNotSteel()
        {
            foreach (var radius in new[] { 0, 0.02f })
            {
                using var game = new Game(new QuarrelKind { gravityScale = 0, radius = radius, setsPenetration = true, penetration = 4 });
                var (wood, steel) = (Game.Slab(new Vector3(0, 0, 3), Back), Game.Slab(new Vector3(0, 0, 5), Back));
                steel.gameObject.AddComponent<QuarrelSurface>().resistance = 5;
                game.Launcher.Fire();
                game.Run(20);
                That(game.Events.Select(it => game.World.ColliderOf(it)).SequenceEqual(new[] { wood, wood, steel }));
                // The wood is 1 m thick, and so takes a quarter.
                Near(game.Events[2].Velocity, (0, 0, 30 * System.Math.Sqrt(0.75)), 1e-2);
            }
        }

        public static void ALauncherLeadsOrHomesAndAReloadChangesNothing()
        {
            static ulong Play(QuarrelKind kind, bool reloads)
            {
                using var game = new Game(kind);
                var target = game.Launcher.target = game.Add<QuarrelTarget>();
                (target.world, target.transform.position) = (game.World, new Vector3(10, 5, 30));
                game.Send("Start");
                for (var tick = 0; tick < 100; tick++)
                {
                    target.transform.position += new Vector3(0.1f, 0, 0);
                    game.Run(1);
                    _ = tick == 1 ? game.Launcher.Fire() : default;
                    if (reloads && tick % 10 == 0)
                    {
                        game.ReloadDomain();
                    }
                }
                That(game.Events.Any(it => game.World.TargetOf(it) == target));
                target.enabled = false;
                game.Run(1);
                That(game.World.World.Colliders().Count == 0);
                return game.World.World.Hash;
            }
            var homing = new QuarrelKind { sceneText = "steer = { type = \"homing\", turn_rate_deg = 180 }" };
            foreach (var kind in new[] { new QuarrelKind(), new QuarrelKind { turnRate = 180, gravityScale = 0 }, homing })
            {
                That(Play(kind, reloads: true) == Play(kind, reloads: false));
            }
        }

        public static void ARunnerWhoStepsOnToAShotIsHit()
        {
            foreach (var radius in new[] { 0, 0.05f })
            {
                using var game = new Game(new QuarrelKind { radius = radius, gravityScale = 0 });
                var runner = Game.Slab(new Vector3(0, 0, 0.7f), Back);
                game.Launcher.Fire();
                game.Run(1);
                runner.transform.position = new Vector3(0, 0, 0.5f);
                game.Run(1);
                That(game.World.ColliderOf(game.Events.Single()) == runner);
            }
        }

        public static void AShotThatStartsAgainstAWallHitsItOnlyIfItGoesThatWay()
        {
            foreach (var side in new[] { 1, -1 })
            {
                using var game = new Game(new QuarrelKind { gravityScale = 0 });
                Game.Slab(new Vector3(0, 0, 0.04f * side), Back * side);
                game.Launcher.Fire();
                game.Run(5);
                That(game.Events.Count == (side > 0 ? 1 : 0));
            }
        }

        public static void ABallRidesUpOnALift()
        {
            using var game = new Game(new QuarrelKind { sceneText = "radius = 0.1\nbounce = { rest_speed = 0 }" });
            var id = game.Launcher.Fire();
            for (var tick = 0; tick < 300; tick++)
            {
                game.Ground.transform.position += Vector3.up * 0.04f;
                game.Run(1);
                That(game.World.World.Shot(id)?.Position.Y > game.Ground.transform.position.y - 0.04);
            }
        }

        public static void EachPlayStartsAfreshWithSceneReloadingOff()
        {
            using var game = new Game(new QuarrelKind());
            game.Launcher.Fire();
            game.Run(3);
            game.Send("OnDisable");
            game.Send("OnDestroy");
            That(game.World.World.State.Tick == 0 && game.World.World.State.ShotCount == 0);
            game.Launcher.Fire();
            That(game.World.World.State.ShotCount == 1);
        }

        public static void EachSubmeshIsDrawnWithNoInstancingAndNoneOnAServer()
        {
            using var game = new Game(new QuarrelKind { mesh = new Mesh { subMeshCount = 2 }, material = new Material(new Shader()) });
            Enumerable.Range(0, 3).ToList().ForEach(_ => game.Launcher.Fire());
            game.Run(1);
            foreach (var device in new[] { UnityEngine.Rendering.GraphicsDeviceType.Null, UnityEngine.Rendering.GraphicsDeviceType.Vulkan })
            {
                SystemInfo.graphicsDeviceType = device;
                Graphics.Calls.Clear();
                game.Send("LateUpdate");
                That(Graphics.Calls.Count == (device == UnityEngine.Rendering.GraphicsDeviceType.Null ? 0 : 6));
            }
        }

        public static void EveryShotIsDrawnWithItsModelsFrontAlongItsWay()
        {
            using var game = new Game(new QuarrelKind { gravityScale = 0, mesh = new Mesh(), material = new Material(new Shader()) { enableInstancing = true } });
            Graphics.Calls.Clear();
            game.Launcher.transform.forward = new Vector3(0.6f, 0, 0.8f);
            Enumerable.Range(0, 600).ToList().ForEach(_ => game.Launcher.Fire());
            game.Run(1);
            game.Send("LateUpdate");
            That(Graphics.Calls.Count == 2 && Graphics.Calls[0].Length == 511 && Graphics.Calls[1].Length == 89);
            var matrix = Graphics.Calls[1][88].Value;
            Near((matrix.M31, matrix.M32, matrix.M33), (0.6, 0, 0.8));
            Near((matrix.M41, matrix.M42, matrix.M43), (0.36, 5, 0.48));
        }

        public static void TheBurstHasFlameDebrisWithSmokeSparksAndARing()
        {
            var burst = new GameObject("burst").AddComponent<QuarrelBurst>();
            burst.Build();
            var systems = burst.systems.transform.Children;
            That(string.Join(" ", systems.Select(it => it.gameObject.name)) == "Flame Capsule Spark Ring");
            That(systems[1].Children.Single().gameObject.name == "Smoke");
            That(systems[2].GetComponent<ParticleSystemRenderer>().renderMode == ParticleSystemRenderMode.Stretch);
        }
    }
}
