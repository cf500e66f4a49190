using System;
using System.Linq;
using UnityEngine;

namespace Quarrel
{
    /// <summary>One of the library's particle systems, field for field, and its nearest match in Unity.</summary>
    internal sealed partial class ParticlePreset
    {
        public (float At, int Count)[] Bursts = Array.Empty<(float, int)>();
        public (string On, ParticlePreset System)[] SubEmitters = Array.Empty<(string, ParticlePreset)>();
        public (float At, float Factor)[] SizeCurve;
        public (float At, float[] Color)[] Gradient;
        public float[] Rate, Lifetime, Speed, Size, Rotation, Spin;
        public float Duration, Radius, Angle, SpeedLimit, Dampen, Damping, GravityScale, Stretch;
        public int Capacity, Order;
        public string Shape, Form, Texture, Blend;

        /// <summary>No particle of the burst outlives this.</summary>
        public static float Seconds { get; } = Burst.Max(it => it.Span);

        private float Span => Duration + Lifetime[1] + SubEmitters.Select(it => it.System.Span).DefaultIfEmpty().Max();

        public ParticleSystem Build(Transform parent, float scale, Func<ParticleTexture, bool, Material> materialOf)
        {
            var holder = new GameObject(Texture);
            holder.transform.SetParent(parent, false);
            var system = holder.AddComponent<ParticleSystem>();
            SetBirth(system, scale);
            SetLife(system, scale);

            var renderer = holder.GetComponent<ParticleSystemRenderer>();
            renderer.sharedMaterial = materialOf((ParticleTexture)Enum.Parse(typeof(ParticleTexture), Texture), Blend == "Additive");
            renderer.sortingOrder = Order;
            renderer.lengthScale = Stretch;
            // Unity would hold the shock wave to half of the screen.
            renderer.maxParticleSize = 100;
            renderer.renderMode = Form switch
            {
                "Stretched" => ParticleSystemRenderMode.Stretch,
                "Flat" => ParticleSystemRenderMode.HorizontalBillboard,
                _ => ParticleSystemRenderMode.Billboard,
            };

            var subEmitters = system.subEmitters;
            subEmitters.enabled = SubEmitters.Length > 0;
            foreach (var (on, preset) in SubEmitters)
            {
                var type = on == "Birth" ? ParticleSystemSubEmitterType.Birth : ParticleSystemSubEmitterType.Death;
                var child = preset.Build(holder.transform, scale, materialOf);
                subEmitters.AddSubEmitter(child, type, ParticleSystemSubEmitterProperties.InheritNothing);
            }
            return system;
        }

        private static ParticleSystem.MinMaxCurve Between(float[] range, float scale = 1) => new(range[0] * scale, range[1] * scale);

        private void SetBirth(ParticleSystem system, float scale)
        {
            var main = system.main;
            main.loop = false;
            main.duration = Duration;
            main.maxParticles = Capacity;
            main.simulationSpace = ParticleSystemSimulationSpace.World;
            main.startLifetime = Between(Lifetime);
            main.startSpeed = Between(Speed, scale);
            main.startSize = Between(Size, scale);
            main.startRotation = Between(Rotation);
            main.gravityModifier = GravityScale * scale;

            var emission = system.emission;
            emission.rateOverTime = Between(Rate);
            emission.SetBursts(Array.ConvertAll(Bursts, it => new ParticleSystem.Burst(it.At, (short)it.Count)));

            var shape = system.shape;
            shape.shapeType = (ParticleSystemShapeType)Enum.Parse(typeof(ParticleSystemShapeType), Shape);
            shape.radius = Radius * scale;
            shape.angle = Angle * Mathf.Rad2Deg;
        }

        private void SetLife(ParticleSystem system, float scale)
        {
            var limit = system.limitVelocityOverLifetime;
            limit.enabled = true;
            limit.limit = SpeedLimit * scale;
            limit.dampen = Dampen;
            limit.drag = Damping;
            limit.multiplyDragByParticleSize = false;
            limit.multiplyDragByParticleVelocity = false;

            var turning = system.rotationOverLifetime;
            turning.enabled = true;
            turning.z = Between(Spin);

            // Tangents along the chords make the curve run straight between its points.
            float Slope(int from) => from < 0 || from + 1 == SizeCurve.Length
                ? 0
                : (SizeCurve[from + 1].Factor - SizeCurve[from].Factor) / (SizeCurve[from + 1].At - SizeCurve[from].At);
            var keys = SizeCurve.Select((it, index) => new Keyframe(it.At, it.Factor, Slope(index - 1), Slope(index)));
            var size = system.sizeOverLifetime;
            size.enabled = true;
            size.size = new ParticleSystem.MinMaxCurve(1, new AnimationCurve(keys.ToArray()));

            var gradient = new Gradient();
            gradient.SetKeys(
                Array.ConvertAll(Gradient, it => new GradientColorKey(new Color(it.Color[0], it.Color[1], it.Color[2]), it.At)),
                Array.ConvertAll(Gradient, it => new GradientAlphaKey(it.Color[3], it.At)));
            var color = system.colorOverLifetime;
            color.enabled = true;
            color.color = new ParticleSystem.MinMaxGradient(gradient);
        }
    }
}
