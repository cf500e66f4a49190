//! The `quarrel` command. Each subcommand has a module, with its `Arguments` and an `execute`.

mod aim;
mod bench;
mod failure;
mod fit;
mod layout;
mod list;
mod output;
mod picture;
mod predict;
mod progress;
mod render;
mod replay;
mod report;
mod run;
mod stored;
mod view;
mod wav;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::failure::Failure;

/// Simulates everything that flies in a game.
#[derive(Parser)]
#[command(name = "quarrel", version)]
enum Command {
    /// Simulates a scene and prints a report
    Run(run::Arguments),
    /// Plays a recording, and names the first tick and shot that diverge
    Replay(replay::Arguments),
    /// Says what one shot will do, without running the others
    Predict(predict::Arguments),
    /// Lists the ways in which a shot can reach its target
    Aim(aim::Arguments),
    /// Draws a scene as a plot, a frame or an animation
    Render(render::Arguments),
    /// Plays a scene in a window
    View(view::Arguments),
    /// Finds the drag coefficient that best fits a table of angles and ranges
    Fit(fit::Arguments),
    /// Lists the built-in scenes, or prints one
    List(list::Arguments),
    /// Times the engine beside the code that a game would otherwise use
    Bench(bench::Arguments),
}

fn main() -> ExitCode {
    execute(Command::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn execute(command: Command) -> Result<(), Failure> {
    let out = &mut BufWriter::new(io::stdout());
    match command {
        Command::Run(arguments) => run::execute(&arguments, out)?,
        Command::Replay(arguments) => replay::execute(&arguments, out)?,
        Command::Predict(arguments) => predict::execute(&arguments, out)?,
        Command::Aim(arguments) => aim::execute(&arguments, out)?,
        Command::Render(arguments) => render::execute(&arguments)?,
        Command::View(arguments) => view::execute(&arguments)?,
        Command::Fit(arguments) => fit::execute(&arguments, out)?,
        Command::List(arguments) => list::execute(&arguments, out)?,
        Command::Bench(arguments) => bench::execute(&arguments, out)?,
    }
    Ok(out.flush()?)
}
