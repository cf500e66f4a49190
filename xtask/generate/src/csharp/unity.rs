//! The inspector's fields for the options of a kind that `QuarrelKind.cs` does not set itself.

use heck::ToLowerCamelCase;
use quarrel::options::Sort;

use super::UNITY;
use super::declarations::file;
use super::names::pascal;
use crate::declared::is_optional;
use crate::prose::{plain, with_default};
use crate::{Model, Result, text};

pub(super) fn kind(model: &Model) -> Result<String> {
    let by_hand = text(&format!("{UNITY}/QuarrelKind.cs"))?;
    let (mut fields, mut setters) = (String::new(), String::new());
    for field in &model.declared.get("Kind")?.fields {
        let (name, property, [default, ..]) = (
            field.key.name.to_lower_camel_case(),
            pascal(field.key.name),
            field.default.unwrap_or_default(),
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
        if is_optional(field) {
            fields += &format!("        public bool sets{property};\n");
            setters += &format!("            if (sets{property}) kind.{property} = {name};\n");
        } else {
            // Left alone, it keeps the default that a float cannot hold exactly.
            setters += &format!("            if ({name} != {default}) kind.{property} = {name};\n");
        }
        let tip = plain(&with_default(field, pascal), |_, name| name.to_lower_camel_case());
        fields += &format!(
            "        [UnityEngine.Tooltip({tip:?})]\n        public {kind} {name} = {default};\n"
        );
    }
    let class = format!(
        "    public sealed partial class QuarrelKind
    {{
        [UnityEngine.Header(\"More options\")]
{fields}
        private Kind WithMoreOptions(Kind kind)
        {{
{setters}            return kind;
        }}
    }}
"
    );
    Ok(file([class].into_iter()))
}
