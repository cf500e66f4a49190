#nullable enable
using System.Collections.Generic;
using static Quarrel.Native;

namespace Quarrel
{
    public sealed partial class World
    {
        /// <summary>Adds a kind of shot, as it is now.</summary>
        public KindId AddKind(Kind kind)
        {
            using var arena = new Arena();
            return Check(quarrel_world_add_kind(Changing, NotNull(kind, nameof(kind)).Copy(arena), out var id), id);
        }

        /// <summary>Adds the <c>[kind.NAME]</c> tables of a scene's text, and returns them by name.</summary>
        public Dictionary<string, KindId> AddKinds(string text) =>
            KindsRead(quarrel_world_add_kinds(Changing, Utf8(text, nameof(text))));

        /// <summary>
        /// As <see cref="AddKinds"/>, but a kind whose name the world knows is changed in place. Text with a mistake
        /// changes nothing.
        /// </summary>
        public Dictionary<string, KindId> ReloadKinds(string text) =>
            KindsRead(quarrel_world_reload_kinds(Changing, Utf8(text, nameof(text))));

        private Dictionary<string, KindId> KindsRead(Status status)
        {
            Check(CheckScene(status));
            var (added, kinds) = (new Listing<KindId>(), new Dictionary<string, KindId>());
            foreach (var kind in Check(quarrel_world_added_kinds(Handle, added), added))
            {
                kinds.Add(KindName(kind)!, kind);
            }
            return kinds;
        }
    }
}
