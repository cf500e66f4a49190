//! Writes a C struct in C#: the same fields, behind properties of C#'s own types.

use super::names::{is_internal, pascal, public_name, stored_type, summary};
use crate::header::{Header, Struct, Variable};

pub(super) fn declare(header: &Header, item: &Struct) -> String {
    let (c_name, name) = (&item.name, stored_type(header, &item.name));
    let mut body = format!(
        "        internal const string CName = \"{c_name}\";
        internal static uint Bytes => (uint)sizeof({name});
"
    );
    for field in &item.fields {
        let (kind, star) =
            (stored_type(header, &field.base), if field.is_pointer { "*" } else { "" });
        body += &format!("        internal {kind}{star} @{};\n", field.name);
    }
    if let Some(init) = header.init_of(c_name) {
        body += &format!(
            "        internal static readonly {name} Default = Native.Check(Native.{init}(out var def, Bytes), def);
        internal readonly {name} OrDefault => struct_size == 0 ? Default : this;
"
        );
    }
    if is_internal(header, c_name) {
        let class = if header.is_class(c_name) { class(header, item) } else { String::new() };
        return format!("    internal unsafe struct {name}\n    {{\n{body}    }}\n{class}");
    }
    body.extend(item.fields.iter().filter_map(|field| property(header, item, field)));
    if !is_growable(item) {
        body += &constructor(header, item);
    }
    let doc = summary(header, 4, &item.doc);
    format!("{doc}    public unsafe partial struct {name}\n    {{\n{body}    }}\n")
}

fn is_growable(item: &Struct) -> bool {
    item.fields[0].name == "struct_size"
}

/// A property's type, and how it reads and writes the field, with `#` for what it converts.
fn conversion(header: &Header, field: &Variable) -> (String, String, String) {
    let (doc, name) = (&field.doc, field.name.as_str());
    let is_optional = doc.to_lowercase().contains("unset") || doc.contains("must be set");
    let (stored, natural) =
        (stored_type(header, &field.base), format!("Native.Natural(#, \"{name}\")"));
    let (kind, read, write) = match field.base.as_str() {
        "double" if is_optional => ("double?", "Native.Optional(#)", "# ?? Native.QUARREL_UNSET"),
        "uint64_t" if doc.contains("NO_NUMBER") => {
            ("ulong?", "Native.Optional(#)", "# ?? Native.QUARREL_NO_NUMBER")
        }
        "uint32_t" if doc.starts_with("Flag, or") => {
            ("bool?", "Native.OptionalFlag(#)", "Native.Flag(#)")
        }
        "uint32_t" if doc.starts_with("Flag") => ("bool", "# != 0", "Native.Flag(#)"),
        "uint32_t" if name == "texture" => ("ParticleTexture", "(ParticleTexture)#", "(uint)#"),
        "uint32_t" if doc.contains("NO_COUNT") => ("int?", "Native.Optional(#)", natural.as_str()),
        "uint32_t" if !doc.contains("layers") && name != "id" => {
            ("int", "(int)#", natural.as_str())
        }
        "QuarrelStation" => ("Station", "new Station(#)", "#.Data"),
        _ => (stored.as_str(), "#", "#"),
    };
    (kind.into(), read.into(), write.into())
}

fn is_shown(header: &Header, field: &Variable) -> bool {
    let is_plumbing = field.name == "struct_size"
        || field.name.starts_with("reserved")
        || field.doc.starts_with("The length of `")
        || field.name.starts_with("sets_");
    !(is_plumbing || field.is_pointer || header.is_handle(&field.base))
}

fn property(header: &Header, item: &Struct, field: &Variable) -> Option<String> {
    let (kind, read, write) = is_shown(header, field).then(|| conversion(header, field))?;
    let (stored, write) = (format!("@{}", field.name), write.replace('#', "value"));
    let read = |from: &str| read.replace('#', from);
    let accessors = if header.is_class(&item.name) {
        format!("get => {}; set => data.{stored} = {write};", read(&format!("data.{stored}")))
    } else if header.init_of(&item.name).is_some() {
        // C# 9 starts every struct as zeros, so a size of zero stands for the defaults.
        let read = read(&format!("(struct_size == 0 ? Default.{stored} : {stored})"));
        let mut fill = "if (struct_size == 0) this = Default;".to_owned();
        let flag = format!("sets_{}", field.name);
        if item.fields.iter().any(|it| it.name == flag) {
            fill += &format!(" {flag} = 1;");
        }
        format!("readonly get => {read}; set {{ {fill} this.{stored} = {write}; }}")
    } else if is_growable(item) {
        format!("get => {};", read(&stored))
    } else {
        format!("readonly get => {}; set => this.{stored} = {write};", read(&stored))
    };
    let readonly = if accessors.contains("set ") { "" } else { "readonly " };
    let (doc, name) = (summary(header, 8, &field.doc), pascal(&field.name));
    Some(format!("{doc}        public {readonly}{kind} {name} {{ {accessors} }}\n"))
}

fn constructor(header: &Header, item: &Struct) -> String {
    let (mut parameters, mut body) = (Vec::new(), String::new());
    for field in item.fields.iter().filter(|field| is_shown(header, field)) {
        let property = pascal(&field.name);
        let parameter = property[..1].to_lowercase() + &property[1..];
        parameters.push(format!("{} {parameter}", conversion(header, field).0));
        body += &format!(" {property} = {parameter};");
    }
    format!(
        "        /// <summary>Sets every property.</summary>
        [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.AggressiveInlining)]
        public {}({}) : this() {{{body} }}
",
        public_name(&item.name),
        parameters.join(", ")
    )
}

/// The class holds what the struct points to, and copies it to native memory for a call.
fn class(header: &Header, item: &Struct) -> String {
    let mut body: String = item.fields.iter().filter_map(|it| property(header, item, it)).collect();
    let mut copies = String::new();
    for field in item.fields.iter().filter(|field| field.is_pointer) {
        let (stored, name) = (&field.name, pascal(&field.name));
        let length = item.fields.iter().find(|it| it.doc == format!("The length of `{stored}`."));
        let (of, is_class) = (public_name(&field.base), header.is_class(&field.base));
        let (kind, copy) = match length {
            Some(length) if is_class => {
                let each = "it => it.Copy(arena)";
                (format!("{of}[]"), format!("Many({name}, {each}, out copy.{})", length.name))
            }
            Some(length) => (format!("{of}[]"), format!("Many({name}, out copy.{})", length.name)),
            None if of == "char" => ("string".into(), format!("Text({name}, \"{stored}\")")),
            None if is_class => (of.into(), format!("One({name}?.Copy(arena))")),
            None => (of.into(), format!("One({name}?.OrDefault)")),
        };
        body += &summary(header, 8, &field.doc);
        body += &format!("        public {kind}? {name} {{ get; set; }}\n");
        copies += &format!("            copy.@{stored} = arena.{copy};\n");
    }
    let (doc, name) = (summary(header, 4, &item.doc), public_name(&item.name));
    format!(
        "
{doc}    public sealed class {name}
    {{
        private {name}Data data = {name}Data.Default;
{body}
        internal unsafe {name}Data Copy(Arena arena)
        {{
            var copy = data;
{copies}            return copy;
        }}
    }}
"
    )
}
