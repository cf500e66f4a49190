//! What the npm package exports, and the types that those mention, as tsc declares them.

use std::collections::BTreeSet;

use super::Lines;
use super::syntax::{head_and_body, on_one_line, split, without};
use crate::javascript::{in_package, install_tools};
use crate::process::{Result, run, text, workspace};

const FOLDER: &str = "target/api/js";
const KEYWORDS: [&str; 8] =
    ["export", "declare", "abstract", "class", "interface", "type", "function", "const"];

/// A file's name without its extension, and a name in it.
type Symbol = (String, String);

#[derive(Default)]
struct Module {
    /// Overloads share a name.
    declarations: Vec<(String, String)>,
    /// The file that each name comes from, which is `*` for all of a file's exports.
    imports: Vec<Symbol>,
}

pub(super) fn list() -> Result<Lines> {
    install_tools()?;
    // Unchecked, it needs no WebAssembly build.
    let options = format!("--noCheck --emitDeclarationOnly --outDir {FOLDER}");
    run(in_package(&format!("npx --no -- tsc --project bindings/js {options}"))
        .current_dir(workspace()))?;

    let mut pending = Vec::new();
    for (file, name) in Module::read("index")?.imports {
        let declarations = Module::read(&file)?.declarations.into_iter();
        let exported = declarations
            .filter(|(it, code)| *it == name || name == "*" && code.starts_with("export "));
        pending.extend(exported.map(|(name, _)| (file.clone(), name)));
    }
    let mut lines: Lines = pending.iter().map(|(_, name)| format!("{name}: exported")).collect();
    let mut seen = BTreeSet::new();
    while let Some((file, name)) = pending.pop() {
        if !seen.insert((file.clone(), name.clone())) {
            continue;
        }
        let Module { declarations, imports } = Module::read(&file)?;
        pending.extend(imports.into_iter().filter(|(_, it)| *it == name));
        for (_, code) in declarations.iter().filter(|(it, _)| *it == name) {
            let code = code.trim_start_matches("export ").trim_start_matches("declare ");
            lines.extend(facts(code).iter().map(|fact| format!("{name}: {fact}")));
            let mentioned = words(code).filter(|it| it.starts_with(char::is_uppercase));
            pending.extend(mentioned.map(|word| (file.clone(), word.into())));
        }
    }
    Ok(lines)
}

impl Module {
    fn read(file: &str) -> Result<Self> {
        let source = without(&text(&format!("{FOLDER}/{file}.d.ts"))?, "/**", "*/");
        let mut module = Self::default();
        for statement in split(&without(&source, "///", "\n").replace("\n}\n", "\n};\n"), ';') {
            if let Some((names, path)) = statement.split_once(" from \"./") {
                let from = path.trim_end_matches(".js\"");
                let names = words(names).filter(|it| *it != "import" && !KEYWORDS.contains(it));
                module.imports.extend(names.map(|name| (from.into(), name.into())));
            } else if let Some(name) = words(statement).find(|it| !KEYWORDS.contains(it)) {
                module.declarations.push((name.into(), on_one_line(statement)));
            }
        }
        Ok(module)
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_' && it != '*')
        .filter(|it| !it.is_empty())
}

/// In such pieces that a new member, key or alternative changes none.
fn facts(code: &str) -> Vec<String> {
    if let Some((_, meaning)) = code.strip_prefix("type ").and_then(|it| it.split_once(" = ")) {
        return operands("=", meaning);
    }
    let Some((head, body)) = head_and_body(code).filter(|_| !code.starts_with("function ")) else {
        return vec![code.into()];
    };
    let members = split(body, ';').into_iter().filter(|it| *it != "#private");
    members.chain([head]).map(String::from).collect()
}

/// Those of unions and intersections, each after its operator. An object's first key stands for it.
fn operands(operator: &str, code: &str) -> Vec<String> {
    for operator in ['|', '&'] {
        if let parts @ [_, _, ..] = &split(code, operator)[..] {
            return parts.iter().flat_map(|it| operands(&operator.to_string(), it)).collect();
        }
    }
    if let Some(inner) = code.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
        return operands(operator, inner);
    }
    let Some(("", body)) = head_and_body(code) else { return vec![format!("{operator} {code}")] };
    let keys = split(body, ';');
    let line = |key: &&str| match keys[0] {
        first if first == *key => format!("{operator} {{ {key} }}"),
        first => format!("{operator} {{ {first}; {key} }}"),
    };
    keys.iter().map(line).collect()
}
