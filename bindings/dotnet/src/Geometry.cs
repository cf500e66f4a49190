#nullable enable
using static Quarrel.Native;

namespace Quarrel
{
    /// <summary>A heightfield, a mesh or a tile grid, which obstacles of any world can share.</summary>
    public sealed class Geometry : NativeObject
    {
        private Geometry(Status status, ulong handle) : base(Native.Check(status, handle)) { }

        /// <summary>
        /// Ground centred on its origin, from heights row by row from the least z. <paramref name="width"/> and
        /// <paramref name="depth"/> are its whole size along x and z. A 2D world takes a single row.
        /// </summary>
        public static Geometry Heightfield(float[] heights, int columns, double width, double depth)
        {
            var rows = Groups(heights, nameof(heights), columns);
            return new(quarrel_heightfield_new(First(heights), (uint)columns, rows, width, depth, out var made), made);
        }

        /// <summary>A heightfield of rolling hills.</summary>
        public static Geometry Hills(in Hills hills) => new(quarrel_hills_new(hills.OrDefault, out var made), made);

        /// <summary>The least convex solid that holds these points. For a 2D world, all must have z = 0.</summary>
        public static Geometry Hull(Vec3[] points) =>
            new(quarrel_hull_new(First(points), Length(points, nameof(points)), out var made), made);

        /// <summary>A solid outline for a 2D world, which may be concave, in either winding.</summary>
        public static Geometry Polygon(Vec3[] points) =>
            new(quarrel_polygon_new(First(points), Length(points, nameof(points)), out var made), made);

        /// <summary>Two-sided triangles, for a 3D world. <paramref name="indices"/> has three for each.</summary>
        public static Geometry Mesh(Vec3f[] vertices, int[] indices)
        {
            var (count, triangles) = (Length(vertices, nameof(vertices)), Groups(indices, nameof(indices), 3));
            var corners = System.Array.ConvertAll(indices, index => Natural(index, nameof(indices)));
            return new(quarrel_mesh_new(First(vertices), count, First(corners), triangles, out var made), made);
        }

        /// <summary>
        /// Square tiles for a 2D world, row by row from the least y. The first has its least corner at the origin.
        /// </summary>
        public static Geometry Tiles(bool[] solid, int columns, double tileSize)
        {
            var rows = Groups(solid, nameof(solid), columns);
            var bytes = System.Array.ConvertAll(solid, tile => (byte)Flag(tile));
            return new(quarrel_tiles_new(First(bytes), (uint)columns, rows, tileSize, out var made), made);
        }

        /// <summary>A new heightfield that is this one with its cells split along a diagonal. Dispose of both.</summary>
        public Geometry WithDiagonal(Diagonal diagonal) => new(quarrel_heightfield_with_diagonal(Handle, diagonal, out var made), made);

        /// <summary>A new mesh that is this one with a number for each triangle's material. Dispose of both.</summary>
        public Geometry WithMaterials(int[] materials)
        {
            var count = Length(materials, nameof(materials));
            var numbers = System.Array.ConvertAll(materials, material => Natural(material, nameof(materials)));
            return new(quarrel_mesh_with_materials(Handle, First(numbers), count, out var made), made);
        }

        /// <summary>Lists the material of each of a mesh's triangles, or nothing if it has no materials.</summary>
        public Listing<uint> Materials(Listing<uint>? into = null) => Check(quarrel_mesh_materials(Handle, into ??= new()), into);

        /// <summary>A heightfield's height in its own frame; null beyond its edges.</summary>
        public double? HeightAt(double x, double z) => Answer(quarrel_heightfield_height_at(Handle, x, z, out var height), height);

        /// <summary>Lists a heightfield's samples, row by row, to draw it. A single row comes twice.</summary>
        public Listing<float> Heights(Listing<float>? into = null) => Check(quarrel_heightfield_heights(Handle, into ??= new()), into);

        private static uint Groups<T>(T[] items, string field, int size) =>
            size > 0 && Length(items, field) % size == 0
                ? (uint)(items.Length / size)
                : throw Invalid(field, $"cannot be split into rows of {size}");
    }
}
