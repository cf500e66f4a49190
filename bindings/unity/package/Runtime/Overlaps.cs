using System;
using Unity.Collections;
using UnityEngine;

namespace Quarrel
{
    /// <summary>Finds what shots start in, which Unity's casts leave out.</summary>
    internal sealed class Overlaps : IDisposable
    {
        private const int IgnoreRaycastLayer = 2;

        private Collider[] found = new Collider[16];
        private SphereCollider probe;

        /// <summary>For each segment, any one collider that its start is in by more than the skin.</summary>
        public static NativeArray<ColliderHit> FindAny(Listing<Segment> segments)
        {
            var commands = new NativeArray<OverlapSphereCommand>(segments.Count, Allocator.TempJob);
            var hits = new NativeArray<ColliderHit>(segments.Count, Allocator.TempJob);
            for (var index = 0; index < segments.Count; index++)
            {
                commands[index] = new OverlapSphereCommand((Vector3)segments[index].Start, Radius(segments[index]), ColliderCaster.QueryOf(segments[index]));
            }
            OverlapSphereCommand.ScheduleBatch(commands, hits, ColliderCaster.CommandsInJob, 1).Complete();
            commands.Dispose();
            return hits;
        }

        /// <summary>All such colliders of one segment.</summary>
        public ArraySegment<Collider> FindAll(in Segment segment)
        {
            var query = ColliderCaster.QueryOf(segment);
            var count = Physics.OverlapSphereNonAlloc((Vector3)segment.Start, Radius(segment), found, query.layerMask, query.hitTriggers);
            if (count < found.Length)
            {
                return new ArraySegment<Collider>(found, 0, count);
            }
            found = new Collider[2 * count];
            return FindAll(segment);
        }

        /// <summary>How far the shot is in a collider, and the shortest way out.</summary>
        public float Depth(in Segment segment, Collider collider, out Vector3 normal)
        {
            if (probe == null)
            {
                // Unity measures only between enabled colliders, so this one is kept where nothing meets it.
                var holder = new GameObject("Quarrel probe") { layer = IgnoreRaycastLayer, hideFlags = HideFlags.HideAndDontSave };
                holder.transform.position = Vector3.up * -1e5f;
                probe = holder.AddComponent<SphereCollider>();
                probe.isTrigger = true;
            }
            probe.radius = (float)segment.Radius + ColliderCaster.Skin;
            var place = collider.transform;
            var overlaps = Physics.ComputePenetration(
                probe, (Vector3)segment.Start, Quaternion.identity, collider, place.position, place.rotation, out normal, out var depth);
            return overlaps ? depth - ColliderCaster.Skin : 0;
        }

        public void Dispose()
        {
            if (probe != null)
            {
                UnityEngine.Object.Destroy(probe.gameObject);
            }
            probe = null;
        }

        private static float Radius(in Segment segment) => Math.Max((float)segment.Radius - ColliderCaster.Skin, 1e-5f);
    }
}
