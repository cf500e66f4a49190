//! The engine's public calls and results, read from its source.

use quote::ToTokens;
use syn::{Attribute, Expr, FnArg, ImplItem, Item, Lit, ReturnType, Signature, Visibility};

use crate::types::{Type, within};
use crate::{Result, written_by_hand};

/// What free functions belong to.
pub(crate) const FORMULAS: &str = "formulas";

/// The objects whose calls every binding has, each with its name there.
pub(crate) const OWNERS: [(&str, &str); 7] = [
    ("World", "World"),
    ("Prediction", "Prediction"),
    ("Snapshot", "Snapshot"),
    ("RollbackCheck", "RollbackCheck"),
    ("Player", "Effects"),
    ("Shell", "Shell"),
    (FORMULAS, "Formulas"),
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    /// It takes no `self`.
    None,
    Reads,
    Changes,
    /// It is a public field.
    Field,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: String,
    pub of: Type,
    pub is_borrowed: bool,
}

/// A public function, method or field.
#[derive(Clone)]
pub(crate) struct Call {
    pub owner: String,
    pub name: String,
    pub doc: String,
    pub access: Access,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub can_fail: bool,
    /// Whether its result is an iterator.
    pub is_lazy: bool,
    /// Whether it puts its result in a list that the caller gives it last.
    pub fills: bool,
}

#[derive(Default)]
pub(crate) struct Engine {
    pub calls: Vec<Call>,
    /// Each struct's name and comment.
    docs: Vec<(String, String)>,
}

fn spelling(tokens: impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace(' ', "")
}

/// `None` for what is not promised to users.
fn public_doc(visibility: &Visibility, attributes: &[Attribute]) -> Option<String> {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) if attribute.path().is_ident("doc") => {
            Some(line.value() + "\n")
        }
        _ => None,
    };
    let is_hidden = attributes.iter().any(|it| spelling(it) == "#[doc(hidden)]");
    (matches!(visibility, Visibility::Public(_)) && !is_hidden)
        .then(|| attributes.iter().filter_map(line).collect())
}

impl Call {
    fn new(owner: &str, name: String, doc: String, result: &str) -> Self {
        let fallible = within(result, "Result<", ">");
        let result = fallible.unwrap_or(result);
        let (owner, access, parameters) = (owner.into(), Access::Field, Vec::new());
        let (can_fail, is_lazy) = (fallible.is_some(), result.starts_with("impl"));
        Self {
            result: Type::parse(&name, result),
            owner,
            name,
            doc,
            access,
            parameters,
            can_fail,
            is_lazy,
            fills: false,
        }
    }

    fn function(owner: &str, doc: String, signature: &Signature) -> Self {
        let result = if let ReturnType::Type(_, it) = &signature.output {
            spelling(it)
        } else {
            String::new()
        };
        let mut call = Self {
            access: Access::None,
            ..Self::new(owner, signature.ident.to_string(), doc, &result)
        };
        for input in &signature.inputs {
            match input {
                FnArg::Receiver(it) if it.mutability.is_some() => call.access = Access::Changes,
                FnArg::Receiver(_) => call.access = Access::Reads,
                FnArg::Typed(it) if let Some(list) = spelling(&it.ty).strip_prefix("&mutVec") => {
                    (call.result, call.fills) = (Type::parse("", &format!("Vec{list}")), true);
                }
                FnArg::Typed(it) => {
                    let (name, rust) = (spelling(&it.pat), spelling(&it.ty));
                    let (of, is_borrowed) = (Type::parse(&name, &rust), rust.starts_with('&'));
                    call.parameters.push(Parameter { name, of, is_borrowed });
                }
            }
        }
        call
    }

    /// As `bindings.toml` names it.
    pub(crate) fn path(&self) -> String {
        format!("{}.{}", self.owner, self.name)
    }

    /// What bindings call its owner.
    pub(crate) fn class(&self) -> &'static str {
        OWNERS.iter().find(|it| it.0 == self.owner).map_or("", |it| it.1)
    }

    /// Whether it makes an object, and so is written by hand.
    pub(crate) fn is_constructor(&self) -> bool {
        self.access == Access::None && self.owner != FORMULAS
    }

    pub(crate) fn is_getter(&self) -> bool {
        matches!(self.access, Access::Reads | Access::Field) && self.parameters.is_empty()
    }

    /// Whether C# and JavaScript show it as a property: it makes no list and no object.
    pub(crate) fn is_property(&self) -> bool {
        let is_object = OWNERS.iter().any(|it| self.result.is_named(it.0));
        self.is_getter() && !is_object && !matches!(self.result, Type::List(_) | Type::Bytes)
    }

    /// Its result in Rust, from `it` and from these arguments.
    pub(crate) fn made_with(&self, arguments: &[String]) -> String {
        let (name, arguments) = (&self.name, arguments.join(", "));
        if self.fills {
            return format!(
                "{{ let mut list = Vec::new(); it.{name}({arguments}, &mut list)?; list }}"
            );
        }
        let made = match self.access {
            Access::Field => format!("it.{name}"),
            Access::None => format!("formulas::{name}({arguments})"),
            _ => format!("it.{name}({arguments})"),
        };
        made + if self.can_fail { "?" } else { "" }
            + if self.is_lazy { ".collect::<Vec<_>>()" } else { "" }
    }
}

impl Engine {
    pub(crate) fn read() -> Result<Self> {
        let mut engine = Self::default();
        let files = [
            written_by_hand("crates/quarrel/src", ".rs")?,
            written_by_hand("crates/quarrel-fx/src/player", ".rs")?,
        ];
        for (path, source) in files.concat() {
            let file = syn::parse_file(&source).map_err(|error| format!("{path}: {error}"))?;
            file.items.iter().for_each(|item| engine.add(item, path.contains(FORMULAS)));
        }
        Ok(engine)
    }

    fn add(&mut self, item: &Item, is_formula: bool) {
        match item {
            Item::Fn(it) if is_formula => {
                self.calls.extend(
                    public_doc(&it.vis, &it.attrs)
                        .map(|doc| Call::function(FORMULAS, doc, &it.sig)),
                );
            }
            Item::Impl(block) if block.trait_.is_none() => {
                let Type::Named(owner) = Type::parse("", &spelling(&block.self_ty)) else { return };
                self.calls.extend(block.items.iter().filter_map(|item| {
                    let ImplItem::Fn(it) = item else { return None };
                    Some(Call::function(&owner, public_doc(&it.vis, &it.attrs)?, &it.sig))
                }));
            }
            Item::Struct(it) if let Some(doc) = public_doc(&it.vis, &it.attrs) => {
                let owner = it.ident.to_string();
                self.calls.extend(it.fields.iter().filter_map(|field| {
                    let (name, doc) =
                        (field.ident.as_ref()?.to_string(), public_doc(&field.vis, &field.attrs)?);
                    Some(Call::new(&owner, name, doc, &spelling(&field.ty)))
                }));
                self.docs.push((owner, doc));
            }
            _ => {}
        }
    }

    /// Those that bindings must have.
    pub(crate) fn promised(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| !call.class().is_empty())
    }

    /// The comment and the members of a result.
    pub(crate) fn result(&self, rust: &str) -> Result<(&str, Vec<&Call>)> {
        let name = rust.split('<').next().unwrap_or(rust);
        let (_, doc) = self
            .docs
            .iter()
            .find(|it| it.0 == name)
            .ok_or(format!("the engine has no `{name}`"))?;
        Ok((doc, self.calls.iter().filter(|it| it.owner == name && it.is_getter()).collect()))
    }
}
