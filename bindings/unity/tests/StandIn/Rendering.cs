using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public sealed class Mesh : Object
    {
        public int subMeshCount { get; set; } = 1;
    }

    public static class SystemInfo
    {
        public static bool supportsInstancing { get; internal set; } = true;
        public static Rendering.GraphicsDeviceType graphicsDeviceType { get; internal set; }
    }

    public sealed class Shader : Object
    {
        public static Shader Find(string name) => new();
    }

    public class Material : Object
    {
        public Material(Shader shader) { }
        public Material(Material source) { }

        public Texture mainTexture { get; set; }
        public bool enableInstancing { get; set; }
    }

    public enum TextureWrapMode { Clamp }

    public class Texture : Object
    {
        public TextureWrapMode wrapMode { get; set; }
    }

    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height) { }

        public void SetPixels32(Color32[] colors) { }
        public void Apply() { }
    }

    public struct Color { public Color(float r, float g, float b) { } }

    public struct Color32 { public Color32(byte r, byte g, byte b, byte a) { } }

    public struct RenderParams
    {
        public RenderParams(Material mat) : this() { }

        public int layer { get; set; }
        public bool receiveShadows { get; set; }
        public Rendering.ShadowCastingMode shadowCastingMode { get; set; }
        public Rendering.LightProbeUsage lightProbeUsage { get; set; }
        public Rendering.ReflectionProbeUsage reflectionProbeUsage { get; set; }
    }

    public static class Graphics
    {
        internal static readonly List<Matrix4x4[]> Calls = new();

        public static void RenderMesh(in RenderParams rparams, Mesh mesh, int submeshIndex, Matrix4x4 objectToWorld) =>
            Calls.Add(new[] { objectToWorld });

        public static void RenderMeshInstanced<T>(
            in RenderParams rparams, Mesh mesh, int submeshIndex, T[] instanceData, int instanceCount = -1, int startInstance = 0)
            where T : unmanaged => Calls.Add(instanceData.Skip(startInstance).Take(instanceCount).Cast<Matrix4x4>().ToArray());
    }

    public class Renderer : Component
    {
        public Material sharedMaterial { get; set; }
        public int sortingOrder { get; set; }
    }

    public sealed class LineRenderer : Renderer
    {
        internal readonly Dictionary<int, Vector3> Points = new();

        public bool useWorldSpace { get; set; }
        public int positionCount { get; set; }

        public void SetPosition(int index, Vector3 position) => Points[index] = position;
    }
}
