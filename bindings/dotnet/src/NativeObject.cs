#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Quarrel
{
    /// <summary>
    /// Something that lives in the native library. Dispose of it, in any order; otherwise the garbage collector frees
    /// it, some time later. Use each from one thread at a time.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private readonly Owner owner = new();

        private protected NativeObject(ulong handle) => owner.Value = handle;

        /// <summary>How many have not been freed in this process, to find leaks with.</summary>
        public static int LiveCount => (int)Native.quarrel_handle_count();

        /// <summary>The native library's version, such as "0.1.0".</summary>
        public static string LibraryVersion => Native.Text(Native.quarrel_version());

        /// <summary>Whether it has been disposed of.</summary>
        public bool IsDisposed => owner.IsClosed;

        internal ulong Handle
        {
            get
            {
                var handle = IsDisposed ? throw new ObjectDisposedException(GetType().Name) : owner.Value;
                if (Waiting > 0)
                {
                    var count = Waiting;
                    Waiting = 0;
                    Version++;
                    SendWaiting(handle, count);
                }
                return handle;
            }
        }

        /// <summary>Rises whenever memory that the library has lent may have moved.</summary>
        internal long Version { get; private protected set; }

        /// <summary>How many changes must go to the library before any other call.</summary>
        private protected int Waiting { get; set; }

        /// <summary>The handle, for a call that changes the object.</summary>
        internal ulong Changing
        {
            get
            {
                Version++;
                return Handle;
            }
        }

        /// <summary>Frees it. Any later use throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            Version++;
            owner.Dispose();
            GC.SuppressFinalize(this);
        }

        /// <summary>Frees what it held and takes another handle, which makes no garbage.</summary>
        internal void Replace(ulong handle)
        {
            if (IsDisposed)
            {
                Native.Check(Native.quarrel_free(handle));
            }
            var old = Changing;
            owner.Value = handle;
            Check(Native.quarrel_free(old));
        }

        private protected virtual void SendWaiting(ulong handle, int count) { }

        // These come after each call, and so keep the finaliser away until it has returned.

        internal void Check(Status status)
        {
            GC.KeepAlive(this);
            Native.Check(status);
        }

        internal T Check<T>(Status status, T result)
        {
            Check(status);
            return result;
        }

        internal T? Answer<T>(Status status, T result) where T : struct
        {
            GC.KeepAlive(this);
            return Native.Answer(status, result);
        }

        /// <summary>Handles have 64 bits even where pointers have 32, so the value has a field of its own.</summary>
        private sealed class Owner : SafeHandle
        {
            public Owner() : base(IntPtr.Zero, ownsHandle: true) { }

            public ulong Value { get; set; }

            public override bool IsInvalid => Value == 0;

            protected override bool ReleaseHandle() => Native.quarrel_free(Value) == Status.Ok;
        }
    }
}
