//! The engine's folders, which import each other in one direction only.

use std::fs;
use std::path::Path;

/// Each names only those before it.
const LAYERS: &str = "limits error math tolerances check codec options geometry defs flight colliders \
    fields steer script emit contact shots sim predict aim replay world formulas";

/// Each file under `path`, with its text up to its unit tests.
fn sources(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect();
    }
    if ["tests.rs", "brute_force.rs"].iter().any(|name| path.ends_with(name)) {
        return Vec::new();
    }
    let text = fs::read_to_string(path).unwrap().replace('\r', "");
    vec![(
        path.display().to_string(),
        text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned(),
    )]
}

fn layers() -> Vec<(&'static str, Vec<(String, String)>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let names: Vec<_> = LAYERS.split(' ').collect();
    for entry in fs::read_dir(&root).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        assert!(
            names.contains(&&*name) || name == "lib" || name == "dice",
            "`{name}` has no place in LAYERS"
        );
    }
    let path = |name: &str| {
        Some(root.join(name)).filter(|it| it.is_dir()).unwrap_or(root.join(format!("{name}.rs")))
    };
    names.into_iter().map(|name| (name, sources(&path(name)))).collect()
}

/// The first word of each path from the root. An exported macro's `$crate` is its user's business.
fn named_from_the_root(text: &str) -> Vec<String> {
    let lines = text.lines().map(|line| line.split("//").next().unwrap());
    let code = lines.collect::<String>().replace("$crate::", "");
    let word = |text: &str| {
        text.trim().chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect()
    };
    let words = |path: &str| match path.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(word).collect(),
        None => vec![word(path)],
    };
    code.split("crate::").skip(1).flat_map(words).filter(|it: &String| !it.is_empty()).collect()
}

#[test]
fn each_layer_names_only_those_before_it() {
    let (layers, mut faults, mut paths) = (layers(), Vec::new(), 0);
    for (place, (_, files)) in layers.iter().enumerate() {
        for (file, text) in files {
            assert!(
                !text.contains("super::super"),
                "{file} must name another folder from the root"
            );
            for name in named_from_the_root(text) {
                paths += 1;
                if !layers[..=place].iter().any(|(earlier, _)| *earlier == name) {
                    faults.push(format!("{file} names `crate::{name}`"));
                }
            }
        }
    }
    assert!(paths > 500 && faults.is_empty(), "of {paths} paths:\n{}", faults.join("\n"));
}

#[test]
fn no_layer_holds_over_a_quarter_of_the_engine() {
    let lines = |files: &[(String, String)]| {
        files.iter().map(|(_, text)| text.lines().count()).sum::<usize>()
    };
    let sizes: Vec<_> = layers().iter().map(|(name, files)| (*name, lines(files))).collect();
    let all: usize = sizes.iter().map(|(_, size)| size).sum();
    assert!(sizes.iter().all(|(_, size)| 4 * size <= all), "{sizes:?}");
}
