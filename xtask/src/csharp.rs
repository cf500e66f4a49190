//! The C# library: its tests and its benchmark.
//!
//! The tests need Linux, `cc`, `mono` and the .NET 10 SDK; `.ci/run` installs them.

use std::process::Command;

use crate::c::{HEADER, build_library};
use crate::header::Header;
use crate::process::{Result, first_block, read, run, text, tool, workspace, write};
use crate::{scenario, unity};

pub(crate) const SOURCE: &str = "bindings/dotnet/src";
const WORK: &str = "target/dotnet";
const BUILD: &str = "dotnet build --configuration Release --disable-build-servers --nologo";

pub(crate) fn test() -> Result {
    build_library()?;
    // The Unity tests compile the assembled package, and the guide's example with it.
    unity::assemble_for_tests(WORK)?;
    write(&format!("{WORK}/unity/Guide.cs"), first_block("docs/unity.md", "csharp")?)?;
    let folders = "--include bindings/dotnet/ bindings/unity/";
    run(&mut managed(&format!("dotnet format whitespace --folder --verify-no-changes {folders}")))?;
    run(&mut managed(&format!("{BUILD} bindings/dotnet/Quarrel.slnx")))?;

    test_on(".NET", &on_dotnet("Quarrel.Tests"))?;
    run(&mut managed(&on_dotnet("Quarrel.Unity.Tests")))?;
    test_on("Mono", &build_for_mono("tests", "-recurse:bindings/dotnet/tests/*.cs")?)?;
    run_guide()
}

/// A line for each public type and member of the library and the Unity package.
pub(crate) fn public_members() -> Result<String> {
    run(&mut managed(&format!("{BUILD} bindings/dotnet/api")))?;
    read(&mut managed(&on_dotnet("Quarrel.Api")))
}

pub(crate) fn build_bench() -> Result {
    run(&mut managed(&format!("{BUILD} bindings/dotnet/bench")))
}

pub(crate) fn bench() -> Command {
    let mut command = managed(&on_dotnet("Quarrel.Bench"));
    // A sample is over before the runtime would optimise what is hot.
    command.env("DOTNET_TieredCompilation", "0");
    command
}

fn test_on(runtime: &str, program: &str) -> Result {
    run(&mut managed(program))?;
    scenario::compare(runtime, &read(&mut managed(&format!("{program} scenario")))?)?;

    // C# states each size and offset as it sees them, and the C compiler judges.
    let claims = read(&mut managed(&format!("{program} layout")))?;
    let structs = Header::new(&text(HEADER)?)?.structs;
    if claims.lines().count() != structs.iter().map(|it| 1 + it.fields.len()).sum::<usize>() {
        return Err(format!("{runtime} does not state the place of every field"));
    }
    write(&format!("{WORK}/layout.c"), claims)?;
    run(&mut tool(&format!("cc -fsyntax-only -include stddef.h -include {HEADER} {WORK}/layout.c")))
}

fn run_guide() -> Result {
    let (page, source) = ("docs/csharp.md", format!("{WORK}/guide.cs"));
    write(&source, first_block(page, "csharp")?)?;
    let printed = read(&mut managed(&build_for_mono("guide", &source)?))?;
    if printed != first_block(page, "text")?.trim() {
        return Err(format!(
            "the example in {page} prints {printed:?}, which is not what it shows"
        ));
    }
    Ok(())
}

fn on_dotnet(project: &str) -> String {
    format!("dotnet {WORK}/bin/{project}/release/{project}.dll")
}

/// Compiles a program and the library with the SDK's compiler, since Mono's own lacks C# 9, and
/// returns the line that runs it.
fn build_for_mono(name: &str, sources: &str) -> Result<String> {
    let sdks = read(&mut managed("dotnet --list-sdks"))?;
    let newest = sdks.lines().last().and_then(|it| it.strip_suffix(']')?.split_once(" ["));
    let (version, folder) = newest.ok_or("`dotnet` lists no SDK")?;
    let options = format!(
        "-nologo -noconfig -nostdlib -langversion:9 -unsafe -optimize -warnaserror \
         -lib:/usr/lib/mono/4.5 -r:mscorlib.dll,System.Core.dll,System.Numerics.dll \
         -out:{WORK}/{name}.exe -recurse:{SOURCE}/*.cs {sources}"
    );
    let compiler = format!("{folder}/{version}/Roslyn/bincore/csc.dll");
    run(managed("dotnet").arg(compiler).args(options.split_whitespace()))?;
    Ok(format!("mono {WORK}/{name}.exe"))
}

/// A tool that finds the native library of the dev profile, and sends nothing anywhere.
fn managed(line: &str) -> Command {
    let mut command = tool(line);
    let flags = [
        "DOTNET_CLI_TELEMETRY_OPTOUT",
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE",
        "DOTNET_NOLOGO",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT",
    ];
    command.envs(flags.map(|flag| (flag, "true")));
    command.env("LD_LIBRARY_PATH", workspace().join("target/debug"));
    command
}
