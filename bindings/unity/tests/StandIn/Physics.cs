using System;
using System.Collections.Generic;
using System.Linq;
using Unity.Collections;
using Unity.Jobs;

namespace UnityEngine
{
    /// <summary>
    /// Every collider here is a slab 1 m thick, whose face passes through its position and looks forward.
    /// </summary>
    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
        public Rigidbody attachedRigidbody => GetComponent<Rigidbody>();
    }

    public class SphereCollider : Collider
    {
        public float radius { get; set; }
    }

    public struct ColliderHit
    {
        public Collider collider { get; internal set; }
    }

    public readonly struct OverlapSphereCommand
    {
        private readonly ColliderHit any;

        public OverlapSphereCommand(Vector3 point, float radius, QueryParameters queryParameters) =>
            any = new() { collider = Physics.Overlap(point, radius, queryParameters.layerMask).FirstOrDefault() };

        public static JobHandle ScheduleBatch(
            NativeArray<OverlapSphereCommand> commands, NativeArray<ColliderHit> results, int minCommandsPerJob, int maxHits,
            JobHandle dependsOn = default) => new(() => results.Fill(index => commands[index].any));
    }

    public class Rigidbody : Component
    {
        public bool isKinematic { get; set; }

        public Vector3 GetPointVelocity(Vector3 worldPoint) => default;
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator LayerMask(int intVal) => new() { value = intVal };
    }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public Vector3 point { get; set; }
        public Vector3 normal { get; set; }
        public float distance { get; set; }
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore }

    public struct QueryParameters
    {
        public int layerMask;
        public QueryTriggerInteraction hitTriggers;

        public QueryParameters(int layerMask, bool hitMultipleFaces, QueryTriggerInteraction hitTriggers, bool hitBackfaces) =>
            (this.layerMask, this.hitTriggers) = (layerMask, hitTriggers);
    }

    public readonly struct RaycastCommand
    {
        private readonly RaycastHit nearest;

        public RaycastCommand(Vector3 from, Vector3 direction, QueryParameters queryParameters, float distance) =>
            nearest = Physics.Sweep(from, 0, direction, distance, queryParameters.layerMask).LastOrDefault();

        public static JobHandle ScheduleBatch(
            NativeArray<RaycastCommand> commands, NativeArray<RaycastHit> results, int minCommandsPerJob, int maxHits,
            JobHandle dependsOn = default) => new(() => results.Fill(index => commands[index].nearest));
    }

    public readonly struct SpherecastCommand
    {
        private readonly RaycastHit nearest;

        public SpherecastCommand(Vector3 origin, float radius, Vector3 direction, QueryParameters queryParameters, float distance) =>
            nearest = Physics.Sweep(origin, radius, direction, distance, queryParameters.layerMask).LastOrDefault();

        public static JobHandle ScheduleBatch(
            NativeArray<SpherecastCommand> commands, NativeArray<RaycastHit> results, int minCommandsPerJob, int maxHits,
            JobHandle dependsOn = default) => new(() => results.Fill(index => commands[index].nearest));
    }

    public static class Physics
    {
        public const int DefaultRaycastLayers = -5;

        internal static readonly List<Collider> Slabs = new();

        public static Vector3 gravity => new(0, -10, 0);

        public static bool Linecast(Vector3 start, Vector3 end, out RaycastHit hitInfo) =>
            (hitInfo = Sweep(start, 0, (end - start).normalized, (end - start).magnitude, -1).LastOrDefault()).collider != null;

        public static int OverlapSphereNonAlloc(
            Vector3 position, float radius, Collider[] results, int layerMask, QueryTriggerInteraction queryTriggerInteraction) =>
            Overlap(position, radius, layerMask).Take(results.Length).Select((slab, index) => results[index] = slab).ToList().Count;

        public static bool ComputePenetration(
            Collider colliderA, Vector3 positionA, Quaternion rotationA, Collider colliderB, Vector3 positionB, Quaternion rotationB,
            out Vector3 direction, out float distance)
        {
            direction = colliderB.transform.forward;
            distance = ((SphereCollider)colliderA).radius - Vector3.Dot(positionA - positionB, direction);
            return distance > 0;
        }

        internal static IEnumerable<Collider> Overlap(Vector3 center, float radius, int layers) =>
            from slab in Slabs
            where slab != null && (layers >> slab.gameObject.layer & 1) != 0
            let gap = Vector3.Dot(center - slab.transform.position, slab.transform.forward) - radius
            where gap < 0 && gap > -1
            select slab;

        public static int RaycastNonAlloc(
            Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) =>
            SphereCastNonAlloc(origin, 0, direction, results, maxDistance, layerMask, queryTriggerInteraction);

        public static int SphereCastNonAlloc(
            Vector3 origin, float radius, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) =>
            Sweep(origin, radius, direction, maxDistance, layerMask).Take(results.Length).Select((hit, index) => results[index] = hit).ToList().Count;

        /// <summary>
        /// Farthest first. As Unity documents, a ray misses what it starts in, and a sphere finds that at 0 with a
        /// normal against its way.
        /// </summary>
        internal static IEnumerable<RaycastHit> Sweep(Vector3 origin, float radius, Vector3 direction, float most, int layers) =>
            from slab in Slabs
            where slab != null && (layers >> slab.gameObject.layer & 1) != 0
            let height = Vector3.Dot(origin - slab.transform.position, slab.transform.forward)
            let normal = slab.transform.forward * (height < -1 ? -1 : 1)
            let gap = (height < -1 ? -1 - height : height) - radius
            let distance = gap > 0 ? gap / -Vector3.Dot(direction, normal) : 0
            where gap > 0 ? distance > 0 && distance <= most : radius > 0 && gap > -1
            orderby distance descending
            select new RaycastHit
            {
                collider = slab,
                distance = distance,
                normal = gap > 0 ? normal : direction * -1,
                point = origin + direction * distance - normal * radius,
            };
    }
}
