#nullable enable

using static Quarrel.Native;

namespace Quarrel
{
    /// <summary>
    /// Shots in flight, and all that they can touch. Units are metres, seconds, kilograms and radians. A call that is
    /// refused throws <see cref="QuarrelException"/>, and changes nothing.
    /// </summary>
    public sealed partial class World : NativeObject
    {
        private readonly Listing<ShotEvent> events = new();
        private long eventsVersion = -1;

        /// <summary>An empty world at time 0.</summary>
        public World(in WorldDef def = default) : base(Native.Check(quarrel_world_new(def.OrDefault, out var world), world)) { }

        private World(ulong handle) : base(handle) { }

        /// <summary>Releases with the same simulation version give the same bits and hashes for the same calls.</summary>
        public static int SimulationVersion => (int)quarrel_simulation_version();

        /// <summary>The clock, the counts and the settings.</summary>
        public WorldState State => Check(quarrel_world_state(Handle, out var state, WorldState.Bytes), state);

        /// <summary>Metres a second. A change counts from the next tick.</summary>
        public Vec3 Wind
        {
            get => State.Wind;
            set => Check(quarrel_world_set_wind(Changing, value));
        }

        /// <summary>
        /// What happened in the latest call that ran ticks, by time and then by shot. The world uses this listing
        /// again, so copy what you keep.
        /// </summary>
        public Listing<ShotEvent> Events
        {
            get
            {
                if (eventsVersion != Version)
                {
                    Check(quarrel_world_events(Handle, events));
                    eventsVersion = Version;
                }
                return events;
            }
        }

        /// <summary>
        /// The world of a scene's text at time 0, without the shots and commands that the scene schedules.
        /// </summary>
        public static World FromScene(string text) =>
            new(Native.Check(CheckScene(quarrel_world_from_scene(Utf8(text, nameof(text)), out var world)), world));

        /// <summary>Runs so many ticks. <see cref="Events"/> then covers them all.</summary>
        public void Step(long ticks = 1) => Check(quarrel_world_step(Changing, Natural(ticks, nameof(ticks))));

        /// <summary>The tile that the event at this index touched, if it is still solid.</summary>
        public (int Column, int Row)? TileOf(int eventIndex) =>
            Answer(quarrel_world_tile_of(Handle, Natural(eventIndex, "event"), out var column, out var row), ((int)column, (int)row));
    }
}
