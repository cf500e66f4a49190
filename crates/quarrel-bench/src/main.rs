//! `quarrel-bench [NAME...] [--level FILE] [--json]`: the benchmarks without the rest of the
//! `quarrel` command.

use std::path::PathBuf;
use std::process::ExitCode;

use quarrel_bench::{Error, Report, Result, select, select_in_level};

fn run() -> Result<()> {
    let (mut names, mut level, mut is_json) = (Vec::new(), None, false);
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "--json" => is_json = true,
            "--level" => {
                let missing = || Error::Level("`--level` needs a file".into());
                level = Some(PathBuf::from(arguments.next().ok_or_else(missing)?));
            }
            name => names.push(name.to_owned()),
        }
    }
    let workloads = level.map_or_else(|| select(&names), |file| select_in_level(&names, &file))?;
    let report = Report::measure(&workloads, |workload| eprintln!("{}", workload.name()))?;
    if is_json {
        println!("{}", report.to_json());
    } else {
        print!("{report}");
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
}
