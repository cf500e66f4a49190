#nullable enable
using System;
using System.Text;

namespace Quarrel
{
    /// <summary>Turns C#'s values into the C library's, and back.</summary>
    internal static unsafe partial class Native
    {
        // Where a game cannot load libraries, this one is linked into the program itself.
#if QUARREL_STATIC || ((UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR)
        private const string Library = "__Internal";
#else
        private const string Library = "quarrel";
#endif

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw QuarrelException.OfCall(status, Text(quarrel_last_error()));
            }
        }

        internal static T Check<T>(Status status, T result)
        {
            Check(status);
            return result;
        }

        /// <summary>For a call that reads scene text.</summary>
        internal static Status CheckScene(Status status) =>
            status == Status.Invalid ? throw QuarrelException.OfScene(status, Text(quarrel_last_error())) : status;

        internal static T? Answer<T>(Status status, T result) where T : struct =>
            status == Status.NoAnswer ? (T?)null : Check(status, result);

        internal static QuarrelException Invalid(string field, string cause) =>
            QuarrelException.OfCall(Status.Invalid, $"`{field}` {cause}");

        internal static T NotNull<T>(T? value, string field) where T : class =>
            value ?? throw new ArgumentNullException(field);

        internal static uint Natural(int value, string field) => (uint)Natural((long)value, field);

        internal static uint Natural(int? value, string field) =>
            value is int count ? Natural(count, field) : QUARREL_NO_COUNT;

        internal static ulong Natural(long value, string field) =>
            value >= 0 ? (ulong)value : throw Invalid(field, "must not be negative");

        internal static uint Flag(bool value) => value ? 1u : 0u;

        internal static uint Flag(bool? value) => value is bool flag ? Flag(flag) : QUARREL_NO_COUNT;

        internal static bool? OptionalFlag(uint value) => value == QUARREL_NO_COUNT ? (bool?)null : value != 0;

        internal static int? Optional(uint value) => value == QUARREL_NO_COUNT ? (int?)null : (int)value;

        internal static ulong? Optional(ulong value) => value == QUARREL_NO_NUMBER ? (ulong?)null : value;

        internal static double? Optional(double value) => value == QUARREL_UNSET ? (double?)null : value;

        /// <summary>How many items of an array a call is to use: <paramref name="count"/>, or all.</summary>
        internal static uint Length<T>(T[] items, string field, int? count = null)
        {
            var length = NotNull(items, field).Length;
            return count > length
                ? throw Invalid(field, $"has {length} items, where {count} are needed")
                : Natural(count ?? length, nameof(count));
        }

        /// <summary>
        /// The start of an array that has room for <paramref name="count"/>. A missing one is a null pointer.
        /// </summary>
        internal static ref T First<T>(T[]? items, string field = "", uint count = 0) where T : unmanaged
        {
            if (items != null)
            {
                Length(items, field, (int)count);
            }
            return ref items?.Length > 0 ? ref items[0] : ref *(T*)null;
        }

        internal static byte[] Utf8(string text, string field) =>
            NotNull(text, field).IndexOf('\0') < 0
                ? Encoding.UTF8.GetBytes(text + "\0")
                : throw Invalid(field, "must not contain a zero character");

        /// <summary>Of a call that lists bytes and then a zero, or that has no answer.</summary>
        internal static string? Text(Status status, Listing<byte> text) =>
            status == Status.NoAnswer ? null : Encoding.UTF8.GetString(Check(status, text).ToArray(), 0, text.Count - 1);

        internal static string Text(IntPtr text)
        {
            var length = 0;
            while (((byte*)text)[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString((byte*)text, length);
        }
    }
}
