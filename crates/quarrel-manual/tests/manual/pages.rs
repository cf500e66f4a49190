//! The pages hang together.

use std::path::Path;

use crate::{in_workspace, pages, text};

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    text(page).split("```").step_by(2).collect()
}

/// The anchor of each heading, as GitHub makes it.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || matches!(it, '-' | '_')).collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

fn links(page: &Path) -> Vec<String> {
    let prose = prose(page);
    let rests = ["](", "src=\""].into_iter().flat_map(|start| prose.split(start).skip(1));
    rests.map(|rest| rest.split([')', '"']).next().unwrap().to_owned()).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut checked = 0;
    let guides = ["api/README.md", "examples/README.md"].map(in_workspace);
    for page in pages().chain(guides) {
        for link in links(&page).iter().filter(|link| !link.contains("://")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let resolves =
                file.exists() && (anchor.is_empty() || anchors(&file).contains(&anchor.into()));
            assert!(resolves, "{} links to {link}", page.display());
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn every_page_is_in_the_readme_and_has_its_rust_run() {
    let (linked, tested) = (links(&in_workspace("README.md")), include_str!("../../src/lib.rs"));
    for page in pages() {
        let name =
            page.strip_prefix(in_workspace("")).unwrap().to_string_lossy().replace('\\', "/");
        assert!(name == "README.md" || linked.contains(&name), "README.md lacks {name}");
        assert!(!text(&page).contains("```rust") || tested.contains(&name), "lib.rs lacks {name}");
    }
}
