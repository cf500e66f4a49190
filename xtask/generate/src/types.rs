//! The types of arguments and results, as far as bindings tell them apart.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Nothing,
    Flag,
    Number,
    /// A `u32` or a `usize`.
    Count,
    Layers,
    /// A `u64`.
    Tag,
    Bytes,
    Text,
    Vector,
    Rotation,
    Id(String),
    /// A word, a definition, a result or an object, or else what no binding knows.
    Named(String),
    Optional(Box<Type>),
    List(Box<Type>),
    /// The low one and the high one.
    Pair(Box<Type>),
}

/// What lies between two ends.
pub(crate) fn within<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    text.strip_prefix(start)?.strip_suffix(end)
}

impl Type {
    /// From Rust with no spaces, for something of this name.
    pub(crate) fn parse(name: &str, rust: &str) -> Self {
        let rust = rust.trim_start_matches("&'a").trim_start_matches('&');
        let inner = |start, end| within(rust, start, end).map(|it| Box::new(Self::parse(name, it)));
        let iterator =
            inner("implIterator<Item=", ">").or(inner("implExactSizeIterator<Item=", ">"));
        match rust {
            "" | "()" => Self::Nothing,
            "bool" => Self::Flag,
            "f64" => Self::Number,
            "str" => Self::Text,
            "u32" if name == "layers" || name.ends_with("_layer") => Self::Layers,
            "u32" | "usize" => Self::Count,
            "u64" => Self::Tag,
            "[u8]" | "Vec<u8>" => Self::Bytes,
            "V" | "DVec3" | "glam::DVec3" | "implIntoVector" => Self::Vector,
            "DQuat" => Self::Rotation,
            "implInto<ColliderId>" => Self::Id("ColliderId".into()),
            _ if rust.ends_with("Id") => Self::Id(rust.into()),
            _ => (inner("Option<", ">").map(Self::Optional))
                .or(inner("[", ";2]").map(Self::Pair))
                .or(inner("Vec<", ">").or(inner("[", "]")).or(iterator).map(Self::List))
                .unwrap_or_else(|| Self::Named(rust.split('<').next().unwrap_or(rust).into())),
        }
    }

    /// The type itself, or that of its items.
    pub(crate) fn item(&self) -> &Self {
        match self {
            Self::Optional(item) | Self::List(item) | Self::Pair(item) => item.item(),
            _ => self,
        }
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        matches!(self, Self::Named(it) if it == name)
    }
}
