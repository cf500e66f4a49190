#nullable enable
using static Quarrel.Native;

namespace Quarrel
{
    /// <summary>
    /// A shot's future. Its times count from when the shot is fired or, for a live one, from now; its events keep the
    /// world's time.
    /// </summary>
    public sealed partial class Prediction : NativeObject
    {
        private Prediction(ulong handle) : base(handle) { }

        /// <summary>Whether the shot ends within the time predicted.</summary>
        public bool HasEnded => Path.has_ended != 0;

        /// <summary>The world's time at the start.</summary>
        public double StartTime => Path.start_time;

        /// <summary>Seconds until the shot ends, or else until the end of the last tick predicted.</summary>
        public double Duration => Path.duration;

        /// <summary>Metres along the path.</summary>
        public double Length => Path.length;

        /// <summary>When it first comes to rest or sticks, if it does.</summary>
        public double? RestTime => Optional(Path.rest_time);

        private PathData Path => Check(quarrel_prediction_path(Handle, out var path, PathData.Bytes), path);

        /// <summary>Lists the shot's centre at the start, at every contact and at the end of every tick.</summary>
        public unsafe Listing<Vec3> Points(Listing<Vec3>? into = null) => Copy(Path.points, into);

        /// <summary>Lists when it is at each of those points.</summary>
        public unsafe Listing<double> Times(Listing<double>? into = null) => Copy(Path.times, into);

        /// <summary>
        /// Fills <paramref name="points"/> from the start to the end, equally far apart along the path: an arc's
        /// dots.
        /// </summary>
        public void EvenlySpaced(Vec3[] points) =>
            Check(quarrel_prediction_evenly_spaced(Handle, out First(points), Native.Length(points, nameof(points))));

        /// <summary>Throws before a call that makes a prediction, if there would be nowhere to put that.</summary>
        internal static Prediction? Usable(Prediction? into)
        {
            _ = into?.Handle;
            return into;
        }

        internal static Prediction Of(Prediction? into, ulong handle)
        {
            into?.Replace(handle);
            return into ?? new Prediction(handle);
        }

        private unsafe Listing<T> Copy<T>(T* items, Listing<T>? into) where T : unmanaged =>
            Check(Status.Ok, (into ?? new()).CopyFrom(items, Path.count));
    }
}
