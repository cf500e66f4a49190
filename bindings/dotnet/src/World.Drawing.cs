#nullable enable
using System;
using System.Runtime.CompilerServices;
using static Quarrel.Native;

namespace Quarrel
{
    public sealed partial class World
    {
        /// <summary>Where a kind's shots were at the end of the last tick, with no copy.</summary>
        public Positions Positions(KindId kind) =>
            new(this, Check(quarrel_world_positions(Handle, kind, out var data, PositionsData.Bytes), data));

        /// <summary>
        /// Lists a kind's shots <paramref name="interpolation"/> of the way through the last tick: pass the world's,
        /// or 1.
        /// </summary>
        public Listing<Instance> Instances(KindId kind, double interpolation, Listing<Instance>? into = null) =>
            Check(quarrel_world_instances(Handle, kind, interpolation, into ??= new()), into);

        /// <summary>
        /// As <see cref="Instances"/>, as matrices that place a model which points along +x. Each is 16 floats, with
        /// the translation in the 13th to 15th, as in System.Numerics, MonoGame and Unity.
        /// </summary>
        public unsafe Listing<TMatrix> Transforms<TMatrix>(KindId kind, double interpolation, Listing<TMatrix>? into = null)
            where TMatrix : unmanaged
        {
            if (sizeof(TMatrix) != 16 * sizeof(float))
            {
                throw Invalid(nameof(TMatrix), "must be 16 floats");
            }
            into ??= new();
            while (true)
            {
                fixed (TMatrix* first = &into.First)
                {
                    var status = quarrel_world_transforms(Handle, kind, interpolation, out *(float*)first, into.Capacity, out var count);
                    if (into.Took(status, count))
                    {
                        return Check(status, into);
                    }
                }
            }
        }
    }

    /// <summary>
    /// The engine's own columns of positions for one kind. Reading them throws once the world has changed.
    /// </summary>
    public readonly unsafe struct Positions
    {
        private readonly World world;
        private readonly long version;
        private readonly PositionsData data;

        internal Positions(World world, in PositionsData data) => (this.world, version, this.data) = (world, world.Version, data);

        /// <summary>How many live shots the kind has.</summary>
        public int Count => (int)data.count;

        /// <summary>
        /// The column of x, to upload or to wrap in a span. Keep the world alive and unchanged meanwhile.
        /// </summary>
        public float* X => Lent(data.x);

        /// <summary>The column of y, as <see cref="X"/>.</summary>
        public float* Y => Lent(data.y);

        /// <summary>The column of z, as <see cref="X"/>.</summary>
        public float* Z => Lent(data.z);

        /// <summary>One shot's position.</summary>
        public Vec3f this[int index]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                if ((uint)index >= data.count || world.Version != version)
                {
                    Refuse(index);
                }
                var position = new Vec3f(data.x[index], data.y[index], data.z[index]);
                GC.KeepAlive(world);
                return position;
            }
        }

        private static InvalidOperationException Changed() => new("the world has changed since these positions were taken");

        private float* Lent(float* column) => world?.Version == version ? column : throw Changed();

        // Apart, so that the indexer is small enough to inline.
        private void Refuse(int index) => throw ((uint)index < data.count ? Changed() : new ArgumentOutOfRangeException(nameof(index)));
    }
}
