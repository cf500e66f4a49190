//! `quarrel replay`.

use std::io::Write;
use std::path::{Path, PathBuf};

use quarrel::{Recording, Replay, SIMULATION_VERSION, ShotId, Snapshot};
use serde_json::json;

use crate::failure::{Failure, refusal, warn};
use crate::layout::write_json;
use crate::stored::{self, describe, warn_if_cut_short};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A recording, from a game or from `quarrel run --record`
    file: PathBuf,
    /// Prints JSON instead of the report
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let recording = load(&arguments.file)?;
    warn_if_cut_short(&recording);
    let version = recording.simulation_version();
    if version != SIMULATION_VERSION {
        let versions = format!("simulation version {version}, and this is {SIMULATION_VERSION}");
        warn(format_args!("it was recorded with {versions}: the bits need not agree"));
    }
    let replay = recording.replay();
    let written = write(&recording, &replay, arguments.json, out).and_then(|()| out.flush());
    match replay.divergence {
        Some(divergence) => Err(Failure::Other(describe(divergence))),
        None => Ok(written?),
    }
}

fn load(path: &Path) -> Result<Recording, Failure> {
    let bytes = stored::read(path)?;
    Recording::from_bytes(&bytes).map_err(|error| {
        let hint =
            Snapshot::from_bytes(&bytes).map_or("", |_| "; a saved run is for `run --resume`");
        refusal(path, format_args!("{}{hint}", error.cause()))
    })
}

fn write(
    recording: &Recording,
    replay: &Replay,
    as_json: bool,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let (first, last) = (recording.start().tick(), replay.world.tick());
    let hash = format!("{:016x}", replay.world.hash());
    if !as_json {
        let verdict = if replay.divergence.is_some() { "diverges from" } else { "agrees with" };
        return writeln!(
            out,
            "from tick {first} to tick {last}: {verdict} the recording\nhash: {hash}"
        );
    }
    let divergence = replay.divergence.map(|it| {
        json!({
            "tick": it.tick,
            "shot": it.shot.map(ShotId::to_bits),
            "tag": it.shot.map(|_| it.tag),
            "recorded_hash": format!("{:016x}", it.recorded_hash),
        })
    });
    let result = json!({
        "first_tick": first,
        "ticks": last,
        "hash": hash,
        "divergence": divergence,
        "cut_short": recording.is_cut_short(),
        "simulation_version": SIMULATION_VERSION,
        "recorded_simulation_version": recording.simulation_version(),
    });
    write_json(out, &result)
}
