//! Writes the burst's particle systems in C#, from the library's own description of them.
//!
//! Each field becomes an assignment, so a field that Unity's side does not know fails to compile.

use super::declarations::file;
use super::names::pascal;
use crate::Result;

pub(super) fn burst() -> Result<String> {
    let description =
        format!("{:?}", quarrel_fx::Effect::preset("burst").map_err(|error| error.to_string())?);
    let spaced = description.replace(',', " ");
    let spaced = "[](){}".chars().fold(spaced, |text, it| text.replace(it, &format!(" {it} ")));
    let mut words = spaced.split_whitespace().skip_while(|word| *word != "systems:").skip(1);
    let systems = words.next().and_then(|first| value(first, &mut words, 8));
    let systems = systems.ok_or("cannot read the description of the burst")?;
    let class = format!(
        "    internal sealed partial class ParticlePreset
    {{
        internal static ParticlePreset[] Burst => {systems};
    }}
"
    );
    Ok(file([class].into_iter()))
}

fn value<'a>(
    first: &str,
    words: &mut impl Iterator<Item = &'a str>,
    indent: usize,
) -> Option<String> {
    let end = match first {
        "[" => "]",
        "(" => ")",
        "System" => words.next().map(|_| "}")?,
        _ if first.parse::<i64>().is_ok() => return Some(first.into()),
        _ if first.parse::<f64>().is_ok() => {
            return Some(format!("{first}f"));
        }
        _ => return Some(format!("\"{first}\"")),
    };
    let mut items = Vec::new();
    while let Some(word) = words.next().filter(|word| *word != end) {
        let Some(field) = word.strip_suffix(':') else {
            items.push(value(word, words, indent)?);
            continue;
        };
        let (value, indent) = (value(words.next()?, words, indent + 4)?, indent + 4);
        if value != "new[] {  }" {
            items.push(format!("\n{:indent$}{} = {value},", "", pascal(field)));
        }
    }
    Some(match end {
        "]" => format!("new[] {{ {} }}", items.join(", ")),
        ")" => format!("({})", items.join(", ")),
        _ => format!("new ParticlePreset {{{}\n{:indent$}}}", items.concat(), ""),
    })
}
