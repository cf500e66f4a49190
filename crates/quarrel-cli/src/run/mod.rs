//! `quarrel run`.

mod trace;

use std::io::Write;
use std::path::PathBuf;

use quarrel::{Simd, limits};
use quarrel_scene::{Run, RunCheck, Scene};

use self::trace::Trace;
use crate::failure::{Failure, refusal, warn};
use crate::layout::write_json;
use crate::output::{Output, is_same_file, spare_inputs};
use crate::progress::Progress;
use crate::report;
use crate::stored::{self, describe, warn_if_cut_short};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A TOML file, or the name of a built-in scene
    scene: PathBuf,
    /// Prints JSON instead of the report
    #[arg(long)]
    json: bool,
    /// How many threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=256))]
    threads: u16,
    /// The instruction set: auto, scalar, sse2, avx2, avx512 or neon
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = parse_simd)]
    simd: Simd,
    /// Writes the path of each named shot to a CSV file
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Stops at this time, if the scene lasts so long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    until: Option<f64>,
    /// Stores the run where it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Goes on from a run of this scene that `--save` stored
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Stores a recording for `quarrel replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Rolls back by so many ticks in every tick, and fails if they play differently again
    #[arg(long, value_name = "TICKS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "2", conflicts_with_all = ["trace", "record"])]
    check: Option<usize>,
}

fn parse_simd(name: &str) -> quarrel::Result<Simd> {
    if name == "auto" { Ok(Simd::best()) } else { name.parse() }
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
    seconds.ok_or("it must be a number of seconds, 0 or more, such as 2.5")
}

impl Arguments {
    /// Refuses an output that would take the place of an input, or of another output.
    fn check_files(&self) -> Result<(), Failure> {
        let scene = Some(self.scene.clone()).filter(|scene| scene.is_file());
        let (save, record) = (("`--save`", &self.save), ("`--record`", &self.record));
        let (scene, resume, trace) =
            (("the scene", &scene), ("`--resume`", &self.resume), ("`--trace`", &self.trace));
        let pairs = [
            (save, scene),
            (save, record),
            (save, trace),
            (record, scene),
            (record, resume),
            (record, trace),
            (trace, resume),
        ];
        for ((output, path), (other, other_path)) in pairs {
            if path.as_ref().zip(other_path.as_ref()).is_some_and(|(a, b)| is_same_file(a, b)) {
                return Err(Failure::BadInput(format!("{output} and {other} are the same file")));
            }
        }
        Ok(())
    }

    fn start(&self) -> Result<Run, Failure> {
        let scene = Scene::open(&self.scene)?;
        let mut outputs = [&self.save, &self.record, &self.trace].into_iter().flatten();
        outputs.try_for_each(|output| spare_inputs(&scene, output))?;
        let Some(path) = &self.resume else { return Ok(Run::new(scene)) };
        let bytes = stored::read(path)?;
        Run::version_warning(&bytes).iter().for_each(warn);
        Run::from_bytes(scene, &bytes)
            .map_err(|problem| refusal(path, format_args!("cannot be resumed: {problem}")))
    }

    /// The tick at which the run stops.
    fn end(&self, run: &Run) -> Result<u64, Failure> {
        let (world, ticks) = (run.world(), run.scene().ticks());
        let end = self.until.map_or(ticks, |it| ticks.min((it * world.tick_rate()).round() as u64));
        if end < world.tick() {
            let now = (world.time() * 1e3).round() / 1e3;
            return Err(Failure::BadInput(format!(
                "`--until` is before {now} s, where the run was saved"
            )));
        }
        Ok(end)
    }
}

pub(crate) fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    arguments.check_files()?;
    let mut run = arguments.start()?;
    let end = arguments.end(&run)?;
    let check = arguments.check.map(RunCheck::new).transpose();
    let check = check.map_err(|error| Failure::BadInput(format!("`--check` {}", error.cause())))?;
    let save = arguments.save.as_deref().map(Output::new).transpose()?;
    let record = arguments.record.as_deref().map(Output::new).transpose()?;
    if record.is_some() {
        run.start_recording(limits::RECORDING_BYTES)?;
    }
    run.set_simd(arguments.simd)?;
    let trace = arguments.trace.as_deref().map(|path| Trace::create(path, &arguments.scene));
    let trace = trace.transpose()?;
    run.scene().warnings().iter().for_each(warn);

    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.into()).build();
    let pool = pool.map_err(|error| Failure::Other(format!("cannot start threads: {error}")))?;
    pool.install(|| play(&mut run, end, trace, check))?;

    save.map_or(Ok(()), |file| file.write(&run.to_bytes()[..]))?;
    if let Some((file, recording)) = record.zip(run.stop_recording()) {
        warn_if_cut_short(&recording);
        file.write(&recording.to_bytes()[..])?;
    }

    run.warnings().iter().for_each(warn);
    if arguments.json {
        return Ok(write_json(out, &run)?);
    }
    Ok(report::write(&run, out)?)
}

fn bound_reached(run: &Run) -> Option<&'static str> {
    let is_full = (run.refused_shots() > 0).then_some("shots refused: `max_shots` was reached");
    is_full.or((run.dropped_events() > 0).then_some("events dropped: `max_events` was reached"))
}

fn play(
    run: &mut Run,
    end: u64,
    mut trace: Option<Trace>,
    mut check: Option<RunCheck>,
) -> Result<(), Failure> {
    let (progress, mut has_warned) = (Progress::new(end), false);
    while let left @ 1.. = end.saturating_sub(run.world().tick()) {
        // The rest of a flood can take a while, so the user is not left to wait for the totals.
        if !has_warned && let Some(bound) = bound_reached(run) {
            progress.suspend(|| warn(format_args!("{bound} by {:.2} s", run.world().time())));
            has_warned = true;
        }
        if let Some(trace) = &mut trace {
            trace.advance(run, left)?;
        } else if let Some(check) = &mut check {
            check.step(run).map_or(Ok(()), |it| Err(Failure::Other(describe(it))))?;
        } else {
            run.step_up_to(left);
        }
        progress.show(run.world().tick());
    }
    trace.map_or(Ok(()), Trace::finish)
}
