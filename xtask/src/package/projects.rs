//! New projects, each of which runs the first example of its guide.

use super::{Outside, VERSION, crates};
use crate::javascript::in_package;
use crate::process::{Result, copy, entries, first_block, read, run, write};

const CMAKE_LISTS: &str = "cmake_minimum_required(VERSION 3.16)
project(game C)
find_package(quarrel REQUIRED)
add_executable(shared_game main.c)
target_link_libraries(shared_game quarrel::quarrel)
add_executable(static_game main.c)
target_link_libraries(static_game quarrel::static)
";

/// The example's own assertions are the check. It is built as a new project first is: for debugging.
pub(super) fn rust(outside: &Outside) -> Result {
    let project = format!("{}/game", crates::FOLDER);
    let package = "[package]\nname = \"game\"\nedition = \"2024\"";
    let manifest = format!("{package}\n\n[dependencies]\nquarrel = \"{VERSION}\"\n");
    write(&outside.path(&format!("{project}/Cargo.toml")), manifest)?;
    let example = first_block("README.md", "rust")?.replace("\n# ", "\n");
    let main = format!("fn main() -> quarrel::Result<()> {{\n{example}}}\n");
    write(&outside.path(&format!("{project}/src/main.rs")), main)?;
    run(&mut outside.cargo(&project, &["run"]))
}

pub(super) fn cmake(outside: &Outside) -> Result {
    for file in entries("target/prefix")?.iter().filter(|it| !it.ends_with('/')) {
        copy(&format!("target/prefix/{file}"), &outside.path(&format!("prefix/{file}")))?;
    }
    write(&outside.path("cmake/CMakeLists.txt"), CMAKE_LISTS)?;
    write(&outside.path("cmake/main.c"), first_block("docs/c.md", "c")?)?;
    let prefix = format!("-DCMAKE_PREFIX_PATH={}", outside.path("prefix"));
    run(&mut outside.command("cmake", "cmake", &["-B", "build", &prefix]))?;
    run(&mut outside.command("cmake", "cmake", &["--build", "build"]))?;
    let promised = first_block("docs/c.md", "text")?;
    ["shared_game", "static_game"].into_iter().try_for_each(|name| {
        let program = outside.path(&format!("cmake/build/{name}"));
        expect(&read(&mut outside.command("cmake", &program, &[]))?, promised.trim())
    })
}

pub(super) fn npm(outside: &Outside) -> Result {
    let example = first_block("docs/javascript.md", "js")?;
    write(&outside.path("npm/main.js"), &example)?;
    write(&outside.path("npm/package.json"), r#"{ "type": "module" }"#)?;
    copy(&format!("target/quarrel-{VERSION}.tgz"), &outside.path("quarrel.tgz"))?;
    let mut install = in_package("npm install --offline --no-audit ../quarrel.tgz");
    run(install.current_dir(outside.path("npm")))?;
    let promised = example.lines().filter_map(|line| Some(line.split_once("// prints ")?.1));
    let printed = read(&mut outside.command("npm", "node", &["main.js"]))?;
    expect(&printed, &promised.collect::<Vec<_>>().join("\n"))
}

fn expect(printed: &str, promised: &str) -> Result {
    println!("{printed}");
    if printed == promised && !promised.is_empty() {
        return Ok(());
    }
    Err(format!("the example prints {printed:?}, but its guide says {promised:?}"))
}
