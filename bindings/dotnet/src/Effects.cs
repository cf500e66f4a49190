#nullable enable
using System;
using static Quarrel.Native;

namespace Quarrel
{
    /// <summary>The picture on a particle.</summary>
    public enum ParticleTexture
    {
        /// <summary>A soft dot.</summary>
        Glow,
        /// <summary>A ragged puff of fire.</summary>
        Flame,
        /// <summary>A puff of smoke.</summary>
        Smoke,
        /// <summary>A streak.</summary>
        Spark,
        /// <summary>A thin ring.</summary>
        Ring,
        /// <summary>A solid piece of debris.</summary>
        Capsule,
    }

    /// <summary>Watches a world, and plays the particles and sounds that are attached to its kinds.</summary>
    public sealed partial class Effects : NativeObject
    {
        private readonly Listing<Batch> batches = new();
        private long batchesVersion = -1;

        /// <summary>
        /// Effects with nothing attached, at the world's time. <paramref name="seed"/> decides all that is random.
        /// </summary>
        public Effects(World world, ulong seed = 0)
            : base(NotNull(world, nameof(world)).Check(quarrel_effects_new(world.Handle, seed, out var made), made)) { }

        private Effects(ulong handle) : base(handle) { }

        /// <summary>The effects, sounds and listener of the scene that a world was made from.</summary>
        public static Effects FromScene(World world) =>
            new(NotNull(world, nameof(world)).Check(quarrel_effects_from_scene(world.Handle, out var made), made));

        /// <summary>
        /// A particle's grey picture, <paramref name="side"/> by <paramref name="side"/> pixels, row by row. The side
        /// is at most 2,048.
        /// </summary>
        public static Rgba[] TexturePixels(ParticleTexture texture, int side)
        {
            // The library refuses a longer side before it writes.
            var pixels = new Rgba[Natural(side, nameof(side)) <= 2048 ? side * side : 0];
            return Native.Check(quarrel_texture_pixels((uint)texture, (uint)side, out First(pixels)), pixels);
        }

        /// <summary>
        /// Has a kind play an effect on a cue: "burst", "muzzle_flash", "smoke_trail", "rocket_trail", "glow_trail",
        /// "sparks" or "dust". <paramref name="scale"/> multiplies its lengths; at 1 a burst is 120 across.
        /// </summary>
        public void Attach(KindId kind, Cue cue, string preset, double scale = 1) =>
            Check(quarrel_effects_attach(Changing, kind, cue, Utf8(preset, nameof(preset)), scale));

        /// <summary>Has a kind play a sound on a cue, in place of any that it had.</summary>
        public void Attach(KindId kind, Cue cue, Sound sound)
        {
            using var arena = new Arena();
            Check(quarrel_effects_attach_sound(Changing, kind, cue, NotNull(sound, nameof(sound)).Copy(arena)));
        }

        /// <summary>Makes one of those effects ready for <see cref="Play"/>.</summary>
        public EffectId Add(string preset, double scale = 1) =>
            Check(quarrel_effects_add(Changing, Utf8(preset, nameof(preset)), scale, out var id), id);

        /// <summary>
        /// Starts an effect now. Its cones point along <paramref name="direction"/>, or up if that is zero.
        /// </summary>
        public void Play(EffectId effect, Vec3 position, Vec3 direction = default) =>
            Check(quarrel_effects_play(Changing, effect, position, direction));

        /// <summary>
        /// Takes in what has happened, and lets that time pass. Call it after every call that runs ticks.
        /// </summary>
        public void Watch(World world)
        {
            Check(quarrel_effects_watch(Changing, NotNull(world, nameof(world)).Handle));
            GC.KeepAlive(world);
        }

        /// <summary>
        /// Lists the batches from back to front, at a <paramref name="time"/> of the world between the last two
        /// watches. The listing is used again.
        /// </summary>
        public Listing<Batch> Draw(double time)
        {
            Check(quarrel_effects_draw(Changing, time, batches));
            batchesVersion = Version;
            return batches;
        }

        /// <summary>
        /// Lists the particles of the batch at this index. Nothing may come between <see cref="Draw"/> and this.
        /// </summary>
        public unsafe Listing<Particle> Particles(int batch, Listing<Particle>? into = null)
        {
            _ = Handle;
            return batchesVersion == Version
                ? Check(Status.Ok, (into ?? new()).CopyFrom(batches[batch].particles, batches[batch].count))
                : throw new InvalidOperationException("the effects have changed since they were drawn");
        }

        /// <summary>
        /// Takes the sound up to the latest watch, left then right, and returns how many samples it wrote. Those that
        /// do not fit wait for the next call.
        /// </summary>
        public int Mix(float[] samples) =>
            (int)Check(quarrel_effects_mix(Changing, out First(samples), Length(samples, nameof(samples)), out var count), count);
    }
}
