#nullable enable
using static Quarrel.Native;

namespace Quarrel
{
    public sealed partial class World
    {
        /// <summary>Adds a field, which shots feel from the next tick on. Those at rest wake if it moves them.</summary>
        public FieldId AddField(Field field)
        {
            using var arena = new Arena();
            return Check(quarrel_world_add_field(Changing, NotNull(field, nameof(field)).Copy(arena), out var id), id);
        }

        /// <summary>Changes all about a field but its id.</summary>
        public void ChangeField(FieldId id, Field field)
        {
            using var arena = new Arena();
            Check(quarrel_world_change_field(Changing, id, NotNull(field, nameof(field)).Copy(arena)));
        }
    }
}
