using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    // The signatures of the parts of Unity that the package uses, with just enough behaviour to test it.

    public class Object
    {
        internal bool IsDestroyed;

        public string name { get; set; }
        public HideFlags hideFlags { get; set; }

        public static bool operator ==(Object x, Object y) => ReferenceEquals(Live(x), Live(y));
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object obj) => ReferenceEquals(this, obj);
        public override int GetHashCode() => base.GetHashCode();
        public static void Destroy(Object obj, float t = 0) => obj.IsDestroyed |= t == 0;
        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object => original;

        private static Object Live(Object it) => it is { IsDestroyed: false } ? it : null;
    }

    public enum HideFlags { None, HideAndDontSave }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();

        public GameObject(string name) => (this.name, transform) = (name, AddComponent<Transform>());

        public int layer { get; set; }
        public Transform transform { get; }

        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject("").AddComponent<Collider>().gameObject;
        public void SetActive(bool value) { }
        public T GetComponent<T>() => Components.OfType<T>().FirstOrDefault();

        public T AddComponent<T>() where T : Component
        {
            var component = Activator.CreateInstance<T>();
            component.gameObject = this;
            Components.Add(component);
            _ = component is ParticleSystem ? AddComponent<ParticleSystemRenderer>() : null;
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    }

    public class Transform : Component
    {
        internal readonly List<Transform> Children = new();

        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Vector3 forward { get; set; } = new(0, 0, 1);

        public void SetParent(Transform parent, bool worldPositionStays) => parent.Children.Add(this);

        // The tests never turn a launcher that has spin.
        public Vector3 TransformDirection(Vector3 direction) => direction;
    }

    public class MonoBehaviour : Component
    {
        public bool enabled { get; set; } = true;
        public bool isActiveAndEnabled => enabled;
    }

    public class ScriptableObject : Object { }

    public enum PrimitiveType { Sphere }

    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public static class Application
    {
        public static bool isPlaying => true;
    }

    public static class Debug
    {
        public static void Log(object message) { }
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;
        public static double timeAsDouble => 0.02;
        public static double fixedTimeAsDouble => 0;
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class HeaderAttribute : Attribute { public HeaderAttribute(string header) { } }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TextAreaAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CreateAssetMenuAttribute : Attribute { public string menuName { get; set; } }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class ContextMenu : Attribute { public ContextMenu(string itemName) { } }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }
}
