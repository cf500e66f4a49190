namespace UnityEngine.Rendering
{
    public enum GraphicsDeviceType { Vulkan, Null }

    public enum ShadowCastingMode { Off, On }

    public enum LightProbeUsage { Off, BlendProbes }

    public enum ReflectionProbeUsage { Off, BlendProbes }
}
