#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Quarrel
{
    public partial struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>A vector of a 2D game, whose z is 0.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Vec3(double x, double y) : this(x, y, 0) { }

        /// <summary>Its length.</summary>
        public readonly double Length => Math.Sqrt(Dot(this));

        /// <summary>Lets a tuple stand for a vector.</summary>
        public static implicit operator Vec3((double X, double Y, double Z) it) => new(it.X, it.Y, it.Z);

        /// <summary>Lets a pair stand for a vector of a 2D game.</summary>
        public static implicit operator Vec3((double X, double Y) it) => new(it.X, it.Y);

        /// <summary>Widens it.</summary>
        public static implicit operator Vec3(Vec3f it) => new(it.X, it.Y, it.Z);

        /// <summary>The sum.</summary>
        public static Vec3 operator +(Vec3 left, Vec3 right) => new(left.x + right.x, left.y + right.y, left.z + right.z);

        /// <summary>The difference.</summary>
        public static Vec3 operator -(Vec3 left, Vec3 right) => left + -right;

        /// <summary>The opposite.</summary>
        public static Vec3 operator -(Vec3 vector) => vector * -1;

        /// <summary>Scales it.</summary>
        public static Vec3 operator *(Vec3 vector, double by) => new(vector.x * by, vector.y * by, vector.z * by);

        /// <summary>Scales it.</summary>
        public static Vec3 operator /(Vec3 vector, double by) => new(vector.x / by, vector.y / by, vector.z / by);

        /// <summary>Whether they are exactly the same.</summary>
        public static bool operator ==(Vec3 left, Vec3 right) => left.Equals(right);

        /// <summary>Whether they differ at all.</summary>
        public static bool operator !=(Vec3 left, Vec3 right) => !left.Equals(right);

        /// <summary>The dot product.</summary>
        public readonly double Dot(Vec3 other) => x * other.x + y * other.y + z * other.z;

        /// <inheritdoc/>
        public readonly bool Equals(Vec3 other) => (x, y, z).Equals((other.x, other.y, other.z));

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => (x, y, z).GetHashCode();

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({x}, {y}, {z})");
    }

    public partial struct Vec3f
    {
        /// <summary>Lets a tuple stand for a vector.</summary>
        public static implicit operator Vec3f((float X, float Y, float Z) it) => new(it.X, it.Y, it.Z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({x}, {y}, {z})");
    }
}
