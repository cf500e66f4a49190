#nullable enable
using System;
using static Quarrel.Native;

namespace Quarrel
{
    public sealed partial class World
    {
        /// <summary>A new world in the state of a snapshot.</summary>
        public static World FromSnapshot(Snapshot snapshot) =>
            new(NotNull(snapshot, nameof(snapshot)).Check(quarrel_world_from_snapshot(snapshot.Handle, out var world), world));

        /// <summary>Plays a recording on a new world, to its end or until that differs from the recorded one.</summary>
        public static World FromRecording(byte[] bytes, out Replay replay) =>
            new(Native.Check(quarrel_world_from_recording(First(bytes), Length(bytes, nameof(bytes)), out var world, out replay, Replay.Bytes), world));

        /// <summary>
        /// Takes a snapshot. An earlier one as <paramref name="into"/> is used again, with no garbage.
        /// </summary>
        public Snapshot Snapshot(Snapshot? into = null) => into == null
            ? new Snapshot(Check(quarrel_world_snapshot(Handle, out var made), made))
            : Check(quarrel_world_snapshot_into(Handle, into.Changing), into);

        /// <summary>Makes this the world that the snapshot was taken of, ids included, with no events.</summary>
        public void Restore(Snapshot snapshot)
        {
            Check(quarrel_world_restore(Changing, NotNull(snapshot, nameof(snapshot)).Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Lists the bytes of the recording so far.</summary>
        public Listing<byte> Recording(Listing<byte>? into = null) => Check(quarrel_world_recording(Handle, into ??= new()), into);

        /// <summary>Ends the recording, if there is one, and drops it.</summary>
        public void StopRecording() => Check(quarrel_world_stop_recording(Changing));

        /// <summary>
        /// Lists the bytes of the recorded calls since the world last came to <paramref name="tick"/>.
        /// </summary>
        public Listing<byte> InputsSince(ulong tick, Listing<byte>? into = null) =>
            Check(quarrel_world_inputs_since(Handle, tick, into ??= new()), into);

        /// <summary>Makes those calls on a world that is as the recorded one was then.</summary>
        public void Apply(byte[] bytes, int? count = null) =>
            Check(quarrel_world_apply(Changing, First(bytes), Length(bytes, nameof(bytes), count)));

        /// <summary>
        /// Adds a shot that was exported <paramref name="ticks"/> ago, or corrects the live one with its tag if that
        /// is not 0. It returns the flight since.
        /// </summary>
        public Prediction ImportShot(byte[] bytes, long ticks, Prediction? into = null, int? count = null)
        {
            var (length, age) = (Length(bytes, nameof(bytes), count), Natural(ticks, nameof(ticks)));
            return Prediction.Of(
                Prediction.Usable(into), Check(quarrel_world_import_shot(Changing, First(bytes), length, age, out var flight), flight));
        }
    }

    /// <summary>All that decides a world's future, at one moment.</summary>
    public sealed partial class Snapshot : NativeObject
    {
        internal Snapshot(ulong handle) : base(handle) { }

        /// <summary>Reads a stored form. One that is cut, altered, foreign or inconsistent is refused.</summary>
        public static Snapshot FromBytes(byte[] bytes, int? count = null) =>
            new(Native.Check(quarrel_snapshot_from_bytes(First(bytes), Length(bytes, nameof(bytes), count), out var made), made));

        /// <summary>Lists the game's own bytes, which <see cref="ToBytesWith"/> put in a stored form.</summary>
        public static Listing<byte> Attachment(byte[] bytes, int? count = null, Listing<byte>? into = null) =>
            Native.Check(quarrel_snapshot_attachment(First(bytes), Length(bytes, nameof(bytes), count), into ??= new()), into);

        /// <summary>The simulation version of the release that stored a snapshot.</summary>
        public static int SimulationVersionOf(byte[] bytes, int? count = null) =>
            (int)Native.Check(quarrel_snapshot_simulation_version_of(First(bytes), Length(bytes, nameof(bytes), count), out var version), version);
    }

    /// <summary>
    /// Plays every tick again after rolling back, to find state that a rollback would miss. It is a tool for testing.
    /// </summary>
    public sealed partial class RollbackCheck : NativeObject
    {
        /// <summary>A check that rolls back by so many ticks.</summary>
        public RollbackCheck(int depth) : base(Native.Check(quarrel_rollback_check_new(Natural(depth, nameof(depth)), out var made), made)) { }

        /// <summary>
        /// Call it in a loop, once for each new tick. While it is true, put the game's own state back to how it was
        /// at the world's tick, make every change of that tick, and step once. Then read <see cref="Divergence"/>.
        /// </summary>
        public bool NextTick(World world) =>
            NotNull(world, nameof(world)).Check(Status.Ok, Check(quarrel_rollback_check_next_tick(Changing, world.Changing, out var plays), plays != 0));
    }
}
