#nullable enable
using static Quarrel.Native;

namespace Quarrel
{
    public sealed partial class World
    {
        /// <summary>
        /// Fires the first <paramref name="count"/> shots, or all; or none if one is refused. <paramref name="ids"/>
        /// gets one for each.
        /// </summary>
        public void FireAll(Shot[] shots, int? count = null, ShotId[]? ids = null)
        {
            var length = Length(shots, nameof(shots), count);
            Check(quarrel_world_fire_all(Changing, First(shots), length, out First(ids, nameof(ids), length)));
        }

        /// <summary>
        /// As <see cref="FireAll"/>, for shots that are all <paramref name="like"/> one but for their positions,
        /// velocities and tags.
        /// </summary>
        public void FireLike(
            in Shot like, Vec3[] positions, Vec3[] velocities, ulong[]? tags = null, int? count = null, ShotId[]? ids = null)
        {
            var length = Length(positions, nameof(positions), count);
            Check(quarrel_world_fire_like(
                Changing, like.OrDefault, First(positions), First(velocities, nameof(velocities), length),
                First(tags, nameof(tags), length), length, out First(ids, nameof(ids), length)));
        }

        /// <summary>
        /// Fires a pattern from the position of <paramref name="like"/>, round the direction of its velocity. The shots
        /// have the pattern's kind and speed, and all else from it. <paramref name="ids"/> gets one for each.
        /// </summary>
        public void FirePattern(in Shot like, in Pattern pattern, ShotId[]? ids = null) =>
            Check(quarrel_world_fire_pattern(
                Changing, like.OrDefault, pattern.OrDefault, out First(ids, nameof(ids), (uint)pattern.Count)));

        /// <summary>
        /// As <see cref="FirePattern"/>, with each shot fired late. <paramref name="into"/> gets what happened to each,
        /// and the predictions that it has are used again.
        /// </summary>
        public Prediction[] FirePatternLate(in Shot like, in Pattern pattern, long ticks, Prediction[]? into = null)
        {
            var count = (uint)pattern.Count;
            into ??= new Prediction[count];
            Check(quarrel_world_fire_pattern_late(
                Changing, like.OrDefault, pattern.OrDefault, Natural(ticks, nameof(ticks)), out RoomFor(count, into)));
            return HandOver(count, into);
        }

        /// <summary>Reads a shot, or gives null once it has ended.</summary>
        public ShotState? Shot(ShotId shot)
        {
            var status = quarrel_world_shot(Handle, shot, out var state, ShotState.Bytes);
            return Answer(status == Status.StaleId ? Status.NoAnswer : status, state);
        }

        /// <summary>Changes a live shot. A new position, velocity, spin or kind wakes it.</summary>
        public void Change(ShotId shot, in ShotChange change) => Check(quarrel_world_change_shot(Changing, shot, change.OrDefault));

        /// <summary>Ends a shot at once, with no event.</summary>
        public void Remove(ShotId shot) => Check(quarrel_world_remove_shot(Changing, shot));

        /// <summary>Adds an emitter, whose time starts with the next tick.</summary>
        public EmitterId AddEmitter(in EmitterDef def, in Pattern pattern) =>
            Check(quarrel_world_add_emitter(Changing, def.OrDefault, pattern.OrDefault, out var id), id);

        /// <summary>Changes all about an emitter but its place in its schedule.</summary>
        public void Change(EmitterId emitter, in EmitterDef def, in Pattern pattern) =>
            Check(quarrel_world_change_emitter(Changing, emitter, def.OrDefault, pattern.OrDefault));

        /// <summary>Stops an emitter. Its shots fly on.</summary>
        public void Remove(EmitterId emitter) => Check(quarrel_world_remove_emitter(Changing, emitter));

        // The next three cannot be asked twice, so `ShotsIn` first makes room for all that they can list.

        /// <summary>Ends all the shots in a region at once, with no event, and lists them as they were.</summary>
        public Listing<ShotState> EndShotsIn(in Region region, Listing<ShotState>? into = null) =>
            Check(quarrel_world_end_shots_in(Changing, region.OrDefault, into = ShotsIn(region, into)), into);

        /// <summary>Makes one change to all the shots in a region, and lists them as they were.</summary>
        public Listing<ShotState> ChangeShotsIn(in Region region, in ShotChange change, Listing<ShotState>? into = null) =>
            Check(quarrel_world_change_shots_in(Changing, region.OrDefault, change.OrDefault, into = ShotsIn(region, into)), into);

        /// <summary>
        /// A parry: mirrors the shots that are on their way into a region off its nearest surface, makes
        /// <paramref name="change"/> to them too, and lists them as they were.
        /// </summary>
        public Listing<ShotState> ReflectShotsIn(in Region region, in ShotChange change = default, Listing<ShotState>? into = null) =>
            Check(quarrel_world_reflect_shots_in(Changing, region.OrDefault, change.OrDefault, into = ShotsIn(region, into)), into);
    }
}
