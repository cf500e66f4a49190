#nullable enable
using System;
using System.Linq;

namespace Quarrel
{
    /// <summary>A call was refused, and changed nothing. The message names the field and the cause.</summary>
    public sealed class QuarrelException : Exception
    {
        private QuarrelException(Status status, string[] parts) : base(string.Join("`", parts)) =>
            (Status, Field) = (status, parts.Length > 2 && !parts[0].Contains('\n') ? parts[1] : "");

        /// <summary>The sort of fault.</summary>
        public Status Status { get; }

        /// <summary>
        /// The property or argument at fault, with a capital, such as "DragCoefficient"; a key of scene text; or "".
        /// </summary>
        public string Field { get; }

        /// <summary>Spells the names between backticks as C# does.</summary>
        internal static QuarrelException OfCall(Status status, string message) =>
            new(status, message.Split('`').Select((part, index) => index % 2 == 1 ? Pascal(part) : part).ToArray());

        /// <summary>Leaves the keys as the text has them.</summary>
        internal static QuarrelException OfScene(Status status, string message) => new(status, message.Split('`'));

        private static string Pascal(string name) => name.StartsWith("quarrel_", StringComparison.Ordinal)
            ? name
            : string.Concat(name.Split('_').Select(word => word.Length > 0 ? char.ToUpperInvariant(word[0]) + word.Substring(1) : word));
    }
}
