using System;
using System.Collections.Generic;
using UnityEngine;

namespace Quarrel
{
    /// <summary>
    /// Runs one tick in each FixedUpdate, before other scripts' own, and draws the shots. While it is disabled, as in
    /// a domain reload, it keeps its state as bytes.
    /// </summary>
    [DefaultExecutionOrder(-100)]
    public sealed class QuarrelWorld : MonoBehaviour
    {
        [Tooltip("Metres a second, at the start. Later, set World.Wind.")]
        public Vector3 wind;
        [Tooltip("Casts every moving shot against Unity's colliders.")]
        public bool hitsColliders = true;
        [Tooltip("Colliders on these layers are targets, which shots can pierce. Others are obstacles.")]
        public LayerMask targetLayers;

        // Unity carries these private fields through a domain reload.
        private byte[] saved;
        private List<QuarrelKind> kinds = new();
        private List<ulong> kindIds = new();
        private List<QuarrelTarget> targets = new();
        private List<ulong> targetIds = new();
        private List<Collider> colliders = new();

        [NonSerialized] private World world;
        [NonSerialized] private ColliderCaster caster;
        [NonSerialized] private readonly Listing<Matrix4x4> matrices = new();

        /// <summary>The engine's world. Do not keep it: a domain reload replaces it, though ids stay good.</summary>
        public World World => world ??= Open();

        private ColliderCaster Caster => caster ??= new ColliderCaster(colliders);

        /// <summary>The id of a kind in this world.</summary>
        public KindId IdOf(QuarrelKind kind)
        {
            if (!kinds.Contains(kind != null ? kind : throw new ArgumentNullException(nameof(kind))))
            {
                kindIds.Add(kind.AddTo(World).Bits);
                kinds.Add(kind);
            }
            return new KindId(kindIds[kinds.IndexOf(kind)]);
        }

        /// <summary>The id of a target in this world, until it is disabled.</summary>
        public ColliderId IdOf(QuarrelTarget target)
        {
            if (!targets.Contains(target != null ? target : throw new ArgumentNullException(nameof(target))))
            {
                targetIds.Add(World.AddTarget(target.Definition()).Bits);
                targets.Add(target);
            }
            return new ColliderId(targetIds[targets.IndexOf(target)]);
        }

        /// <summary>
        /// The number by which the engine knows one of Unity's colliders, as for <see cref="Shot.Ignore"/>.
        /// </summary>
        public ulong NumberOf(Collider collider) => Caster.NumberOf(collider);

        /// <summary>Unity's collider that a shot touched, or null.</summary>
        public Collider ColliderOf(in ShotEvent contact) =>
            contact.GameCollider is ulong number && number < (ulong)colliders.Count ? colliders[(int)number] : null;

        /// <summary>The target that a shot touched, or null.</summary>
        public QuarrelTarget TargetOf(in ShotEvent contact)
        {
            var index = contact.Target is ColliderId id ? targetIds.IndexOf(id.Bits) : -1;
            return index < 0 ? null : targets[index];
        }

        /// <summary>Predicts a shot against all that it can hit. Unity's colliders count as standing still.</summary>
        public Prediction Predict(in Shot shot, double seconds, Prediction into = null)
        {
            if (!hitsColliders)
            {
                return World.Predict(shot, seconds, into);
            }
            using var rounds = World.BeginPrediction(shot, seconds);
            Caster.Answer(rounds, targetLayers.value);
            return rounds.Finish(into);
        }

        private World Open()
        {
            if (saved == null || saved.Length == 0)
            {
                return new World(new WorldDef { TickRate = 1.0 / Time.fixedDeltaTime, Gravity = Physics.gravity, Wind = wind });
            }
            using var snapshot = Snapshot.FromBytes(saved);
            return World.FromSnapshot(snapshot);
        }

        private void FixedUpdate()
        {
            FollowTargets();
            if (!hitsColliders)
            {
                World.Step();
                return;
            }
            Caster.ForgetDestroyed(World);
            using var step = World.BeginStep();
            Caster.Answer(step, targetLayers.value);
        }

        private void FollowTargets()
        {
            for (var index = targets.Count - 1; index >= 0; index--)
            {
                var (target, id) = (targets[index], new ColliderId(targetIds[index]));
                if (target != null && target.isActiveAndEnabled)
                {
                    World.Place(id, target.NextPose());
                    continue;
                }
                targets.RemoveAt(index);
                targetIds.RemoveAt(index);
                World.Remove(id);
            }
        }

        private void LateUpdate()
        {
            var interpolation = Mathf.Clamp01((float)(Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime);
            for (var index = 0; index < kinds.Count; index++)
            {
                if (ShotRenderer.CanDraw(kinds[index]))
                {
                    ShotRenderer.Draw(kinds[index], World.Transforms(new KindId(kindIds[index]), interpolation, matrices).Items, gameObject.layer);
                }
            }
        }

        private void OnDisable()
        {
            caster?.Dispose();
            using (var closing = world)
            {
                world = null;
                using var snapshot = closing?.Snapshot();
                saved = snapshot?.ToBytes().ToArray() ?? saved;
            }
        }

        private void OnDestroy()
        {
            // Another script may have opened it again since it was disabled.
            world?.Dispose();
            caster?.Dispose();
            // With scene reloading off, this same object starts the next Play.
            (world, caster, saved) = (null, null, null);
            (kinds, kindIds, targets, targetIds, colliders) = (new(), new(), new(), new(), new());
        }
    }
}
