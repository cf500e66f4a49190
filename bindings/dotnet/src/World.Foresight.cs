#nullable enable
using System;
using static Quarrel.Native;

namespace Quarrel
{
    public sealed partial class World
    {
        /// <summary>What a live shot will do in the next <paramref name="seconds"/>.</summary>
        public Prediction Predict(ShotId shot, double seconds, Prediction? into = null) =>
            Prediction.Of(Prediction.Usable(into), Check(quarrel_world_predict_shot(Handle, shot, seconds, out var made), made));

        /// <summary>
        /// Predicts many shots at once, over threads. <paramref name="into"/> gets one for each, and those that it
        /// has are used again.
        /// </summary>
        public Prediction[] PredictAll(Shot[] shots, double seconds, Prediction[]? into = null, int? count = null)
        {
            var length = Length(shots, nameof(shots), count);
            into ??= new Prediction[length];
            Check(quarrel_world_predict_all(Handle, First(shots), length, seconds, out RoomFor(length, into)));
            return HandOver(length, into);
        }

        /// <summary>
        /// Lists the launches of a shot that pass through the mark, earliest first. If there are none, it lists the
        /// closest attempt. Fire one with <see cref="Quarrel.Shot.Aimed"/>.
        /// </summary>
        public Listing<Solution> Aim(in Shot shot, in Aim aim, Listing<Solution>? into = null) =>
            Check(quarrel_world_aim(Handle, shot.OrDefault, aim.OrDefault, into ??= new()), into);

        /// <summary>
        /// Answers pairs of a shot and an aim in one listing: faster than one by one, and with the same bits.
        /// </summary>
        public Listing<Solution> AimAll(Shot[] shots, Aim[] aims, Listing<Solution>? into = null, int? count = null)
        {
            var length = Length(aims, nameof(aims), count);
            into ??= new(2 * (int)length);
            return Check(quarrel_world_aim_all(Handle, First(shots, nameof(shots), length), First(aims), length, into), into);
        }

        /// <summary>
        /// Lists when and where each runner can first touch a predicted shot, earliest first. Those who cannot are
        /// left out.
        /// </summary>
        public Listing<Interception> Intercept(Prediction prediction, Runner[] runners, Listing<Interception>? into = null)
        {
            var (path, count) = (NotNull(prediction, nameof(prediction)).Handle, Length(runners, nameof(runners)));
            Check(quarrel_world_intercept(Handle, path, First(runners), count, into ??= new()));
            GC.KeepAlive(prediction);
            return into;
        }

        private ulong[] newPredictions = Array.Empty<ulong>();

        /// <summary>
        /// Checks <paramref name="into"/> before predictions are made for it, and gives the place for their handles.
        /// </summary>
        internal ref ulong RoomFor(uint count, Prediction[] into)
        {
            for (var index = 0; index < Length(into, nameof(into), (int)count); index++)
            {
                _ = into[index]?.Handle;
            }
            if (newPredictions.Length < count)
            {
                newPredictions = new ulong[count];
            }
            return ref First(newPredictions);
        }

        internal Prediction[] HandOver(uint count, Prediction[] into)
        {
            for (var index = 0; index < count; index++)
            {
                into[index] = Prediction.Of(into[index], newPredictions[index]);
            }
            return into;
        }
    }
}
