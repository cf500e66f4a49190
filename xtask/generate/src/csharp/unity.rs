//! The inspector's fields for the options that a Unity class does not set by hand.

use heck::ToLowerCamelCase;
use quarrel::options::Sort;

use super::UNITY;
use super::declarations::file;
use super::names::pascal;
use crate::declared::is_optional;
use crate::prose::{plain, with_default};
use crate::{Model, Result, text};

/// The rest of `class`, which has the options of a definition and sets them on a `holder`.
pub(super) fn options(
    model: &Model,
    [class, definition, holder]: [&str; 3],
) -> Result<(String, String)> {
    let by_hand = text(&format!("{UNITY}/{class}.cs"))?;
    let (mut fields, mut setters) = (String::new(), String::new());
    if by_hand.contains("[Header(") {
        fields += "        [UnityEngine.Header(\"More options\")]\n";
    }
    for field in &model.declared.get(definition)?.fields {
        // An option that is a plain number when unset needs no box to tick.
        let usual = field.default_text.and_then(|it| it.parse::<f64>().ok());
        let (name, property, [default, ..]) = (
            field.key.name.to_lower_camel_case(),
            pascal(field.key.name),
            field.default.or(usual.map(|it| [it; 3])).unwrap_or_default(),
        );
        let (kind, default) = match field.sort {
            _ if by_hand.contains(&format!(" {property} = ")) => continue,
            Sort::Number => ("float", format!("{default}f")),
            Sort::Count => ("int", default.to_string()),
            Sort::Layers => ("uint", default.to_string()),
            Sort::Flag => ("bool", (default != 0.0).to_string()),
            Sort::Word(words) => {
                (words.name, format!("{}.{}", words.name, pascal(words.words[default as usize])))
            }
            // The asset's scene text takes these.
            _ => continue,
        };
        if is_optional(field) && usual.is_none() {
            fields += &format!("        public bool sets{property};\n");
            setters += &format!("            if (sets{property}) it.{property} = {name};\n");
        } else {
            // Left alone, it keeps the default that a float cannot hold exactly.
            setters += &format!("            if ({name} != {default}) it.{property} = {name};\n");
        }
        let tip = plain(&with_default(field, pascal), |_, name| name.to_lower_camel_case());
        fields += &format!(
            "        [UnityEngine.Tooltip({tip:?})]\n        public {kind} {name} = {default};\n"
        );
    }
    let code = format!(
        "    public sealed partial class {class}
    {{
{fields}
        private {holder} WithOptions({holder} it)
        {{
{setters}            return it;
        }}
    }}
"
    );
    Ok((format!("{UNITY}/{class}.g.cs"), file([code].into_iter())))
}
