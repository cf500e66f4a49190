using System.Text.RegularExpressions;
using UnityEngine;
using UnityEngine.Rendering;

namespace Quarrel
{
    /// <summary>A kind of shot, as an asset. A world reads it once, when it first uses it.</summary>
    [CreateAssetMenu(menuName = "Quarrel/Kind")]
    public sealed partial class QuarrelKind : ScriptableObject
    {
        [Header("Flight")]
        [Tooltip("Metres. At 0 it is cast as a ray.")]
        public float radius = 0.05f;
        [Tooltip("Kilograms.")]
        public float mass = 1;
        [Tooltip("Metres. At 0, twice the radius.")]
        public float length;
        [Tooltip("Seconds. At 0, it never expires.")]
        public float lifetime = 10;
        public float gravityScale = 1;
        public float dragCoefficient;
        [Tooltip("Of the lift that a ball's spin makes.")]
        public float liftCoefficient;
        [Tooltip("Positive turns the nose into the wind, as on an arrow.")]
        public float pitchCoefficient;
        [Tooltip("Positive makes a launcher's rifling drift it to the right.")]
        public float driftCoefficient;
        [Tooltip("Degrees a second at which it homes on its launcher's target. At 0, it does not.")]
        public float turnRate;

        [Header("Contacts")]
        public LayerMask hits = Physics.DefaultRaycastLayers;
        [Tooltip("How many targets it passes through.")]
        public int pierce;
        public bool bounces;
        public float restitution = 0.5f;
        public float friction;

        [Header("Anything else")]
        [Tooltip("The keys of a scene file's [kind] table. If there are any, they replace all other options.")]
        [TextArea]
        public string sceneText = "";

        [Header("Look")]
        [Tooltip("It points along +z. Without one, the world draws nothing.")]
        public Mesh mesh;
        [Tooltip("It is much faster with GPU instancing enabled.")]
        public Material material;
        [Tooltip("Of the submeshes after the first. One that has none here takes the first's.")]
        public Material[] moreMaterials = System.Array.Empty<Material>();
        public ShadowCastingMode castShadows = ShadowCastingMode.On;
        public Vector3 scale = Vector3.one;

        /// <summary>Its shots are given a launcher's target as their goal, and are not aimed.</summary>
        internal bool Steers => string.IsNullOrWhiteSpace(sceneText) ? turnRate != 0 : Steering.IsMatch(sceneText);

        private static Regex Steering { get; } = new(@"^\s*(\[+kind\.asset\.)?steer\b", RegexOptions.Multiline);

        internal Material MaterialOf(int submesh) =>
            submesh > 0 && submesh <= moreMaterials.Length && moreMaterials[submesh - 1] != null ? moreMaterials[submesh - 1] : material;

        internal KindId AddTo(World world)
        {
            if (!string.IsNullOrWhiteSpace(sceneText))
            {
                return world.AddKinds("[kind.asset]\n" + sceneText)["asset"];
            }
            return world.AddKind(WithOptions(new Kind
            {
                Radius = radius,
                Mass = mass,
                Length = length == 0 ? null : length,
                Lifetime = lifetime == 0 ? null : lifetime,
                GravityScale = gravityScale,
                DragCoefficient = dragCoefficient,
                LiftCoefficient = liftCoefficient,
                PitchCoefficient = pitchCoefficient,
                DriftCoefficient = driftCoefficient,
                Homing = turnRate == 0 ? null : new Homing { TurnRate = turnRate * Mathf.Deg2Rad },
                Hits = (uint)hits.value,
                Pierce = pierce,
                Bounce = bounces ? new Bounce { Restitution = restitution, Friction = friction } : null,
                Interpolate = true,
            }));
        }
    }
}
