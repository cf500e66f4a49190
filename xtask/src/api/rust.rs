//! A crate's public items, read from the pages that rustdoc writes, since stable Rust has no other
//! list of them.

use super::Lines;
use super::syntax::{head_and_body, on_one_line, split, without};
use crate::process::{Result, cargo, run, text};

/// Traits that the compiler gives a type, and that we do not promise.
const INCIDENTAL: [&str; 4] = ["Freeze for", "Unpin for", "UnwindSafe for", "StructuralPartialEq"];

/// `packages` are cargo's arguments.
pub(crate) fn document(packages: &str) -> Result {
    run(cargo(&format!("doc {packages} --all-features --no-deps"))
        .env("RUSTDOCFLAGS", "-D warnings"))
}

pub(super) fn list(package: &str) -> Result<Lines> {
    let folder = format!("target/doc/{}", package.replace('-', "_"));
    let (index, root) =
        (text(&format!("{folder}/all.html"))?, text(&format!("{folder}/index.html"))?);
    let exports = between(&root, "<dt id=\"reexport.", "</dt>").map(content);
    let mut lines: Lines = exports.map(|it| it.trim_end_matches(';').into()).collect();
    for list in between(&index, "<ul class=\"all-items\">", "</ul>") {
        for link in between(list, "<a href=\"", "</a>") {
            let (file, name) = link.split_once("\">").ok_or(format!("cannot read {link:?}"))?;
            let page = text(&format!("{folder}/{file}"))?;
            let declared = between(&page, "<pre class=\"rust item-decl\"", "</pre>").next();
            let declared = content(declared.ok_or(format!("{folder}/{file} declares nothing"))?);
            let facts = declaration(declared.trim_end_matches(';')).into_iter().chain(impls(&page));
            lines.extend(facts.map(|fact| format!("{name}: {fact}")));
        }
    }
    Ok(lines)
}

/// An item's head, and each of its fields, variants or trait methods.
fn declaration(text: &str) -> Vec<String> {
    if text.starts_with("pub const ") && !text.starts_with("pub const fn ") {
        // A limit may rise.
        return text.split(" = ").take(1).map(String::from).collect();
    }
    let Some((head, body)) = head_and_body(text) else { return vec![text.into()] };
    let separator = if head.contains("pub trait ") { ';' } else { ',' };
    let body = body.replace("{ ... }", "{ ... };");
    let members = split(&body, separator).into_iter().flat_map(|member| {
        let Some((variant, fields)) = head_and_body(member).filter(|_| separator == ',') else {
            return vec![member.into()];
        };
        split(fields, ',').iter().map(|field| format!("{variant} {{ {field} }}")).collect()
    });
    members.chain([head.into()]).collect()
}

/// A type's own methods and constants, and the traits that it has; or the types that have a trait.
fn impls(page: &str) -> Vec<String> {
    let facts = page.split("<h2 id=\"").flat_map(|section| {
        let headers = |level| between(section, level, "</h").map(content);
        match section.split_once('"').map_or("", |(id, _)| id) {
            "implementations" => headers("<h4 class=\"code-header\"").collect(),
            "trait-implementations" | "synthetic-implementations" | "foreign-impls" => {
                let types =
                    headers("<h4 class=\"code-header\"").filter(|it| it.starts_with("type "));
                headers("<h3 class=\"code-header\"").chain(types).collect()
            }
            _ => Vec::new(),
        }
    });
    let is_promised =
        |it: &String| !it.contains(" !") && !INCIDENTAL.iter().any(|name| it.contains(name));
    facts.filter(is_promised).collect()
}

fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |it| Some(it.split_once(close)?.0))
}

/// The code in an element, which `html` begins part-way through the opening tag of.
fn content(html: &str) -> String {
    let html = without(&format!("<{html}"), "<summary", "</summary>");
    let code = without(&html.replace("<div", " <div").replace("</div>", " "), "<", ">");
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    let code = entities.iter().fold(code, |code, (entity, letter)| code.replace(entity, letter));
    on_one_line(&without(&code, "// ", "\n")).trim_end_matches([',', ' ', 'ⓘ']).into()
}
