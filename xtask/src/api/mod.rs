//! The listings in `api/`: the public names, derived from the real thing.

mod c;
mod command;
mod rust;
mod scene;
mod syntax;
mod typescript;

use std::collections::BTreeSet;
use std::env;

use crate::process::{Result, text, workspace, write};
pub(crate) use rust::document;

/// Names some listings, with spaces between, to leave out the others.
const ONLY: &str = "QUARREL_API_ONLY";

const CRATES: [&str; 5] =
    ["quarrel", "quarrel-fx", "quarrel-scene", "quarrel-draw", "bevy_quarrel"];
const OTHERS: [(&str, Lister); 5] = [
    ("c", c::list),
    ("csharp", || Ok(lines_of(&crate::csharp::public_members()?))),
    ("typescript", typescript::list),
    ("scene", scene::list),
    ("command", command::list),
];

type Lines = BTreeSet<String>;
type Lister = fn() -> Result<Lines>;

struct Listing {
    path: String,
    listed: Lines,
    actual: Lines,
}

impl Listing {
    fn new(name: &str, actual: Lines) -> Result<Self> {
        if actual.is_empty() {
            return Err(format!("nothing public was found in {name}"));
        }
        let path = format!("api/{name}.txt");
        let listed = if workspace().join(&path).exists() { text(&path)? } else { String::new() };
        Ok(Self { path, listed: lines_of(&listed), actual })
    }

    fn gone(&self) -> String {
        self.listed.difference(&self.actual).map(|it| format!("{}: - {it}\n", self.path)).collect()
    }

    fn unlisted(&self) -> String {
        self.actual.difference(&self.listed).map(|it| format!("{}: + {it}\n", self.path)).collect()
    }
}

pub(crate) fn check() -> Result {
    let listings = listings()?;
    let changes: String = listings.iter().map(|it| it.gone() + &it.unlisted()).collect();
    if !changes.is_empty() {
        return Err(format!(
            "{changes}If these changes are meant, run `cargo xtask api-write`. What the manual shows must keep working, or have its upgrade step in CHANGELOG.md."
        ));
    }
    listings.iter().for_each(|it| println!("{} holds, with {} lines", it.path, it.listed.len()));
    Ok(())
}

pub(crate) fn update() -> Result {
    listings()?.iter().try_for_each(|listing| {
        print!("{}{}", listing.gone(), listing.unlisted());
        write(&listing.path, listing.actual.iter().map(|it| format!("{it}\n")).collect::<String>())
    })
}

fn listings() -> Result<Vec<Listing>> {
    let all = [&CRATES[..], &OTHERS.map(|(name, _)| name)].concat();
    let only = env::var(ONLY).unwrap_or_default();
    let only: Vec<_> = only.split_whitespace().collect();
    if let Some(unknown) = only.iter().find(|it| !all.contains(it)) {
        return Err(format!("{ONLY} has {unknown:?}, which is none of {all:?}"));
    }
    let is_wanted = |name: &str| only.is_empty() || only.contains(&name);

    let crates: Vec<_> = CRATES.into_iter().filter(|it| is_wanted(it)).collect();
    if only.is_empty() {
        // As `lint` does, so that after it there is nothing to build.
        document("--workspace")?;
    } else if !crates.is_empty() {
        document(&format!("--package {}", crates.join(" --package ")))?;
    }
    let crates = crates.into_iter().map(|name| Listing::new(name, rust::list(name)?));
    let others = OTHERS.into_iter().filter(|(name, _)| is_wanted(name));
    crates.chain(others.map(|(name, list)| Listing::new(name, list()?))).collect()
}

fn lines_of(text: &str) -> Lines {
    text.lines().map(String::from).collect()
}
