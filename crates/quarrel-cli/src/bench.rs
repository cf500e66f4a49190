//! `quarrel bench`.

use std::io::Write;
use std::path::PathBuf;

use quarrel_bench::{Error, Report, select, select_in_level};

use crate::failure::{Failure, tell, warn};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Workloads to run, by a whole name (`fly`) or a part of one (`level`); all by default
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// A glTF, GLB or OBJ level for the `firefight`, `penetrate-fight` and `cast` workloads, in metres with y up
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Prints JSON in place of the table
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let workloads = match &arguments.level {
        Some(file) => select_in_level(&arguments.names, file)?,
        None => select(&arguments.names)?,
    };
    if cfg!(debug_assertions) {
        warn("this is a debug build, whose times mean little: build with `--release`");
    }
    if arguments.names.is_empty() && !cfg!(feature = "peers") {
        tell("note", "to compare with Embree and Rapier too, build with `--features peers`");
    }
    let report = Report::measure(&workloads, |workload| tell("measuring", workload.name()))?;
    if arguments.json {
        writeln!(out, "{}", report.to_json())?;
    } else {
        write!(out, "{report}")?;
    }
    Ok(())
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let failure = if error.is_bad_input() { Self::BadInput } else { Self::Other };
        failure(error.to_string())
    }
}
