#nullable enable
using System;
using static Quarrel.Native;

namespace Quarrel
{
    public sealed partial class World
    {
        private Rounds? rounds;

        /// <summary>
        /// Begins one tick against the game's own colliders, as well as the world's. Disposing of the rounds finishes
        /// it, and until then the world takes no other call.
        /// </summary>
        public Rounds BeginStep()
        {
            Check(quarrel_world_begin_step(Changing));
            return (rounds ??= new Rounds(this)).Begin(predictions: null);
        }

        /// <summary>Begins to predict a shot against the game's own colliders too.</summary>
        public Rounds BeginPrediction(in Shot shot, double seconds) => BeginPrediction(shot.OrDefault, 1, default, 0, seconds);

        /// <summary>Begins to predict a live shot against the game's own colliders too.</summary>
        public Rounds BeginPrediction(ShotId shot, double seconds) => BeginPrediction(default, 0, shot, 1, seconds);

        /// <summary>
        /// Begins to predict <paramref name="unfired"/> shots and then <paramref name="live"/> ones against the
        /// game's own colliders too.
        /// </summary>
        public Rounds BeginPrediction(Shot[] unfired, ShotId[] live, double seconds) =>
            BeginPrediction(First(unfired), Length(unfired, nameof(unfired)), First(live), Length(live, nameof(live)), seconds);

        private Rounds BeginPrediction(in Shot unfired, uint unfiredCount, in ShotId live, uint liveCount, double seconds)
        {
            Check(quarrel_world_begin_prediction(Handle, unfired, unfiredCount, live, liveCount, seconds));
            // It refuses all moves until it is finished.
            movedVersion = -1;
            return (rounds ??= new Rounds(this)).Begin(unfiredCount + liveCount);
        }
    }

    /// <summary>
    /// A tick or a prediction against the game's own colliders. While <see cref="Next"/> is true, cast the
    /// <see cref="Segments"/> and <see cref="Add"/> their hits. Always dispose of it. Its world uses the same object
    /// each time.
    /// </summary>
    public sealed class Rounds : IDisposable
    {
        private readonly World world;
        private readonly Listing<Segment> segments = new();
        private readonly Listing<GameHit> hits = new();
        private readonly Prediction[] single = new Prediction[1];
        private uint? predictions;
        private bool isOpen;

        internal Rounds(World world) => this.world = world;

        /// <summary>What the game must cast in this round.</summary>
        public Listing<Segment> Segments =>
            isOpen && !world.IsDisposed ? segments : throw new ObjectDisposedException(nameof(Rounds));

        /// <summary>
        /// Hands in this round's hits, and starts the next. False once every shot is done. If a hit is refused, all
        /// are dropped, and the round can be answered again.
        /// </summary>
        public bool Next()
        {
            Reply();
            world.Check(quarrel_world_segments(world.Handle, segments));
            return segments.Count > 0;
        }

        /// <summary>Whether the cast of the segment at this index must leave out a collider.</summary>
        public unsafe bool Ignores(int segment, ulong collider)
        {
            ref readonly var it = ref Segments[segment];
            var index = 0;
            while (index < it.ignored_count && it.ignored[index] != collider)
            {
                index++;
            }
            GC.KeepAlive(world);
            return index < it.ignored_count;
        }

        /// <summary>Tells of a hit. Of several on one segment, the earliest counts.</summary>
        public void Add(in GameHit hit)
        {
            _ = Segments;
            hits.Add(hit.OrDefault);
        }

        /// <summary>
        /// Finishes the prediction of one shot. An earlier one as <paramref name="into"/> is used again.
        /// </summary>
        public Prediction Finish(Prediction? into = null)
        {
            single[0] = into!;
            var prediction = FinishAll(single)[0];
            single[0] = null!;
            return prediction;
        }

        /// <summary>Finishes the predictions, and gives one for each shot, in order.</summary>
        public Prediction[] FinishAll(Prediction[]? into = null)
        {
            var count = predictions ?? throw new InvalidOperationException("these rounds are a tick: dispose of them");
            into ??= new Prediction[count];
            ref var room = ref world.RoomFor(count, into);
            Reply();
            world.Check(quarrel_world_finish_prediction(world.Handle, out room, count));
            isOpen = false;
            return world.HandOver(count, into);
        }

        /// <summary>
        /// Finishes the tick without any hits that <see cref="Next"/> has not handed in, or drops an unfinished
        /// prediction.
        /// </summary>
        public void Dispose()
        {
            var wasOpen = isOpen && !world.IsDisposed;
            isOpen = false;
            if (wasOpen)
            {
                world.Check(predictions == null
                    ? quarrel_world_finish_step(world.Changing)
                    : quarrel_world_finish_prediction(world.Handle, out _, 0));
            }
        }

        internal Rounds Begin(uint? predictions)
        {
            (this.predictions, isOpen) = (predictions, true);
            segments.Clear();
            hits.Clear();
            return this;
        }

        private void Reply()
        {
            if (Segments.Count > 0)
            {
                var status = quarrel_world_reply(world.Handle, hits.First, (uint)hits.Count);
                hits.Clear();
                world.Check(status);
                segments.Clear();
            }
        }
    }
}
