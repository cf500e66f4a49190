//! The order of a C struct's fields, which never changes once it is released.

use super::comment;
use crate::Result;
use crate::spec::Shape;

#[derive(Clone)]
pub(super) struct Member {
    pub name: String,
    /// In Rust.
    pub of: String,
    pub doc: String,
    /// Its default in a definition, and its value in a result, unless that is zero.
    pub value: Option<String>,
}

impl Member {
    pub(super) fn new(name: &str, of: &str, doc: impl Into<String>, value: Option<String>) -> Self {
        Self { name: name.into(), of: of.into(), doc: doc.into(), value }
    }

    /// Whether it has 4 bytes. The rest have multiples of 8, but for pointers.
    fn is_narrow(&self) -> bool {
        let is_wide = ["64", "Vec3", "Quat", "Id", "Geometry", "Goal", "Station"]
            .iter()
            .any(|it| self.of.ends_with(it));
        !is_wide && !self.is_pointer()
    }

    pub(super) fn is_pointer(&self) -> bool {
        self.of.starts_with('*')
    }
}

/// The released fields in their order, and then the new ones, so that no platform needs padding.
pub(super) fn lay_out(name: &str, shape: &Shape, declared: Vec<Member>) -> Result<Vec<Member>> {
    let mut new: Vec<_> = shape
        .own
        .iter()
        .map(|(name, own)| Member::new(name, &own.0, &own.1, own.2.clone()))
        .collect();
    for member in declared {
        if !new.iter().any(|it| it.name == member.name) {
            new.push(member);
        }
    }
    let unused = |name: &str, of| Member::new(name, of, "Not used.", None);
    let size = Member::new("struct_size", "u32", "The size of this struct, in bytes.", None);
    let mut members = Vec::from_iter((!shape.is_fixed).then_some(size));
    for field in shape.released.iter().chain(shape.since.iter()) {
        members.push(match new.iter().position(|it| it.name == field) {
            Some(place) => new.remove(place),
            None if field.starts_with("reserved") => {
                unused(field, if field.contains("wide") { "u64" } else { "u32" })
            }
            None => {
                return Err(format!(
                    "`Quarrel{name}` has been released with `{field}`, which is gone"
                ));
            }
        });
    }
    if shape.is_closed || new.is_empty() {
        return Ok(members);
    } else if shape.is_fixed {
        return Err(format!("`Quarrel{name}` cannot grow to hold `{}`", new[0].name));
    }
    // After a pointer of 4 bytes, a narrow field could lie in an earlier program's padding.
    if members.last().is_some_and(Member::is_pointer)
        && new.iter().all(|it| it.is_narrow() || it.is_pointer())
    {
        new.push(unused(&format!("reserved_wide_{}", members.len()), "u64"));
    }
    if new.iter().filter(|it| it.is_narrow()).count() % 2 == 1 {
        new.push(unused(&format!("reserved_{}", members.len()), "u32"));
    }
    new.sort_by_key(|it| (it.is_pointer(), it.is_narrow()));
    Ok([members, new].concat())
}

/// The struct, and how far it went in the release that brought it in.
pub(super) fn declaration(name: &str, doc: &str, shape: &Shape, members: &[Member]) -> String {
    let fields: String = members
        .iter()
        .map(|it| format!("{}pub {}: {},\n", comment(&it.doc), it.name, it.of))
        .collect();
    let code = format!(
        "{}#[repr(C)]\n#[derive(Clone, Copy)]\npub struct Quarrel{name} {{\n{fields}}}\n\n",
        comment(doc)
    );
    match shape.released.iter().last().filter(|_| !shape.is_fixed) {
        Some(last) => code + &format!("growable!(Quarrel{name}.{last});\n\n"),
        None => code,
    }
}

/// The struct with each member's value.
pub(super) fn literal(name: &str, members: &[Member]) -> String {
    let zero =
        |it: &Member| if it.is_pointer() { "std::ptr::null()" } else { "Default::default()" };
    let fields = members
        .iter()
        .map(|it| format!("{}: {},", it.name, it.value.as_deref().unwrap_or(zero(it))));
    format!("Quarrel{name} {{ {} }}", fields.collect::<String>())
}
