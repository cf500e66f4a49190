using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine;

namespace Quarrel
{
    /// <summary>Casts the engine's segments against Unity's colliders, in one batch of each sort a round.</summary>
    internal sealed class ColliderCaster : IDisposable
    {
        // A cast learns nothing of what it starts in, and a shot that has bounced starts in contact. So
        // spheres are cast thinner by so many metres, and rays from so far back.
        internal const float Skin = 0.001f;
        // The thinner sphere goes so much farther, or a slow ball would sink by the skin and hop for ever.
        private const float Reach = 50 * Skin;
        internal const int CommandsInJob = 32;

        // A collider's number is its index. A slot is used again once its collider is destroyed.
        private readonly List<Collider> colliders;
        private readonly Dictionary<Collider, int> numbers = new();
        private readonly Stack<int> freeSlots = new();
        private readonly Overlaps overlaps = new();
        private RaycastHit[] allHits = new RaycastHit[16];
        private int nextToCheck;

        public ColliderCaster(List<Collider> colliders)
        {
            this.colliders = colliders;
            for (var slot = 0; slot < colliders.Count; slot++)
            {
                if (colliders[slot] != null)
                {
                    numbers[colliders[slot]] = slot;
                }
                else
                {
                    colliders[slot] = null;
                    freeSlots.Push(slot);
                }
            }
        }

        public ulong NumberOf(Collider collider)
        {
            if (!numbers.TryGetValue(collider, out var slot))
            {
                slot = freeSlots.Count > 0 ? freeSlots.Pop() : colliders.Count;
                if (slot == colliders.Count)
                {
                    colliders.Add(null);
                }
                (colliders[slot], numbers[collider]) = (collider, slot);
            }
            return (ulong)slot;
        }

        /// <summary>Looks at some of the colliders in each tick, and wakes the shots on those that are gone.</summary>
        public void ForgetDestroyed(World world)
        {
            for (var left = Math.Min(64, colliders.Count); left > 0; left--)
            {
                nextToCheck = (nextToCheck + 1) % colliders.Count;
                var collider = colliders[nextToCheck];
                // Unity's == takes a destroyed object for null, where `is` does not.
                if (collider is not null && collider == null)
                {
                    world.WakeShotsOn((ulong)nextToCheck);
                    numbers.Remove(collider);
                    colliders[nextToCheck] = null;
                    freeSlots.Push(nextToCheck);
                }
            }
        }

        public void Answer(Rounds rounds, int targetLayers)
        {
            while (rounds.Next())
            {
                var segments = rounds.Segments;
                var rayCount = 0;
                foreach (var segment in segments)
                {
                    rayCount += Cast.IsRay(segment) ? 1 : 0;
                }
                using var startsIn = Overlaps.FindAny(segments);
                using var rayHits = CastRays(segments, rayCount);
                using var sphereHits = CastSpheres(segments, segments.Count - rayCount);
                for (int index = 0, ray = 0, sphere = 0; index < segments.Count; index++)
                {
                    var hit = Cast.IsRay(segments[index]) ? rayHits[ray++] : sphereHits[sphere++];
                    if (startsIn[index].collider == null || !ReportOverlap(rounds, index, targetLayers))
                    {
                        Report(rounds, index, hit, targetLayers);
                    }
                }
            }
        }

        public void Dispose() => overlaps.Dispose();

        internal static QueryParameters QueryOf(in Segment segment) => new((int)segment.Layers, false, QueryTriggerInteraction.Ignore, false);

        /// <summary>As among the engine's own colliders, a shot is free of an obstacle that it only touches and is leaving.</summary>
        private bool ReportOverlap(Rounds rounds, int index, int targetLayers)
        {
            var segment = rounds.Segments[index];
            var seconds = (float)(segment.EndFraction - segment.StartFraction) * Time.fixedDeltaTime;
            foreach (var collider in overlaps.FindAll(segment))
            {
                if (IsIgnored(rounds, index, collider))
                {
                    continue;
                }
                var depth = overlaps.Depth(segment, collider, out var normal);
                if (depth <= Skin)
                {
                    continue;
                }
                var hit = HitOn(collider, index, (0, depth), ((Vector3)segment.Start, normal), targetLayers);
                var closing = Vector3.Dot((Vector3)(segment.End - segment.Start) - (Vector3)hit.SurfaceVelocity * seconds, normal);
                if (hit.Role == Role.Target || depth > segment.Radius || closing < 0)
                {
                    rounds.Add(hit);
                    return true;
                }
            }
            return false;
        }

        private static NativeArray<RaycastHit> CastRays(Listing<Segment> segments, int count)
        {
            var commands = new NativeArray<RaycastCommand>(count, Allocator.TempJob);
            var hits = new NativeArray<RaycastHit>(count, Allocator.TempJob);
            for (int index = 0, filled = 0; filled < count; index++)
            {
                if (Cast.IsRay(segments[index]))
                {
                    var it = new Cast(segments[index]);
                    commands[filled++] = new RaycastCommand(it.Origin, it.Direction, it.Query, it.Distance);
                }
            }
            if (count > 0)
            {
                RaycastCommand.ScheduleBatch(commands, hits, CommandsInJob, 1).Complete();
            }
            commands.Dispose();
            return hits;
        }

        private static NativeArray<RaycastHit> CastSpheres(Listing<Segment> segments, int count)
        {
            var commands = new NativeArray<SpherecastCommand>(count, Allocator.TempJob);
            var hits = new NativeArray<RaycastHit>(count, Allocator.TempJob);
            for (int index = 0, filled = 0; filled < count; index++)
            {
                if (!Cast.IsRay(segments[index]))
                {
                    var it = new Cast(segments[index]);
                    commands[filled++] = new SpherecastCommand(it.Origin, it.Radius, it.Direction, it.Query, it.Distance);
                }
            }
            if (count > 0)
            {
                SpherecastCommand.ScheduleBatch(commands, hits, CommandsInJob, 1).Complete();
            }
            commands.Dispose();
            return hits;
        }

        private void Report(Rounds rounds, int index, RaycastHit hit, int targetLayers)
        {
            if (hit.collider == null)
            {
                return;
            }
            var cast = new Cast(rounds.Segments[index]);
            if (!Counts(rounds, index, cast, hit) && !FindNext(rounds, index, cast, out hit))
            {
                return;
            }
            // The shot itself touches earlier than the cast did, perhaps before its start.
            var approach = -Vector3.Dot(cast.Direction, hit.normal);
            var gap = cast.Radius > 0 ? hit.distance * approach - Skin : (hit.distance - Skin) * approach;
            if (cast.Radius > 0 && gap > cast.Length * approach)
            {
                return;
            }
            var fraction = gap > 0 ? Mathf.Clamp01(gap / approach / cast.Length) : 0;
            rounds.Add(HitOn(hit.collider, index, (fraction, Math.Max(0, -gap)), (hit.point, hit.normal), targetLayers));
        }

        private GameHit HitOn(Collider collider, int index, (float Fraction, float Depth) way, (Vector3 Point, Vector3 Normal) surface, int targetLayers)
        {
            var (layer, body) = (1 << collider.gameObject.layer, collider.attachedRigidbody);
            var hit = new GameHit(index, NumberOf(collider), way.Fraction, surface.Normal)
            {
                Depth = way.Depth,
                Layers = (uint)layer,
                Role = (layer & targetLayers) != 0 ? Role.Target : Role.Obstacle,
                SurfaceVelocity = body != null ? body.GetPointVelocity(surface.Point) : Vector3.zero,
            };
            return QuarrelSurface.Describe(collider, hit);
        }

        private bool IsIgnored(Rounds rounds, int index, Collider collider) =>
            numbers.TryGetValue(collider, out var number) && rounds.Ignores(index, (ulong)number);

        /// <summary>At a distance of 0 the cast began inside, and the normal means nothing.</summary>
        private bool Counts(Rounds rounds, int index, in Cast cast, RaycastHit hit) =>
            hit.distance > 0 && Vector3.Dot(cast.Direction, hit.normal) < 0 && !IsIgnored(rounds, index, hit.collider);

        /// <summary>A batch gives only the nearest hit. If that does not count, this looks through them all.</summary>
        private bool FindNext(Rounds rounds, int index, in Cast it, out RaycastHit nearest)
        {
            var (layers, triggers) = (it.Query.layerMask, it.Query.hitTriggers);
            var count = it.Radius > 0
                ? Physics.SphereCastNonAlloc(it.Origin, it.Radius, it.Direction, allHits, it.Distance, layers, triggers)
                : Physics.RaycastNonAlloc(it.Origin, it.Direction, allHits, it.Distance, layers, triggers);
            if (count == allHits.Length)
            {
                allHits = new RaycastHit[2 * count];
                return FindNext(rounds, index, it, out nearest);
            }
            nearest = default;
            for (var other = 0; other < count; other++)
            {
                var hit = allHits[other];
                if ((nearest.distance == 0 || hit.distance < nearest.distance) && Counts(rounds, index, it, hit))
                {
                    nearest = hit;
                }
            }
            return nearest.distance > 0;
        }

        private readonly struct Cast
        {
            public readonly Vector3 Origin, Direction;
            public readonly float Radius, Length, Distance;
            public readonly QueryParameters Query;

            public Cast(in Segment segment)
            {
                var move = segment.End - segment.Start;
                Length = (float)move.Length;
                Direction = Length > 0 ? (Vector3)(move / Length) : Vector3.up;
                var back = IsRay(segment) ? Skin : 0;
                Origin = (Vector3)segment.Start - Direction * back;
                Distance = Length + (IsRay(segment) ? back : Reach);
                Radius = IsRay(segment) ? 0 : (float)segment.Radius - Skin;
                Query = QueryOf(segment);
            }

            public static bool IsRay(in Segment segment) => segment.Radius < 2 * Skin;
        }
    }
}
