using System;
using UnityEngine;
using UnityEngine.Rendering;

namespace Quarrel
{
    /// <summary>Draws the shots of a kind as a MeshRenderer would draw each.</summary>
    internal static class ShotRenderer
    {
        // The most that one call draws with Unity's own shaders.
        private const int InstancesInCall = 511;

        public static bool CanDraw(QuarrelKind kind) =>
            kind != null && kind.mesh != null && kind.material != null && SystemInfo.graphicsDeviceType != GraphicsDeviceType.Null;

        public static void Draw(QuarrelKind kind, ArraySegment<Matrix4x4> places, int layer)
        {
            // The engine's matrices place a model that points along +x.
            var model = Matrix4x4.TRS(Vector3.zero, Quaternion.Euler(0, 90, 0), kind.scale);
            for (var index = 0; index < places.Count; index++)
            {
                places.Array[index] *= model;
            }
            for (var submesh = 0; submesh < kind.mesh.subMeshCount; submesh++)
            {
                var material = kind.MaterialOf(submesh);
                var settings = new RenderParams(material)
                {
                    layer = layer,
                    shadowCastingMode = kind.castShadows,
                    receiveShadows = true,
                    lightProbeUsage = LightProbeUsage.BlendProbes,
                    reflectionProbeUsage = ReflectionProbeUsage.BlendProbes,
                };
                var isInstanced = SystemInfo.supportsInstancing && material.enableInstancing;
                for (var first = 0; first < places.Count; first += isInstanced ? InstancesInCall : 1)
                {
                    if (isInstanced)
                    {
                        var count = Math.Min(InstancesInCall, places.Count - first);
                        Graphics.RenderMeshInstanced(settings, kind.mesh, submesh, places.Array, count, first);
                    }
                    else
                    {
                        Graphics.RenderMesh(settings, kind.mesh, submesh, places.Array[first]);
                    }
                }
            }
        }
    }
}
