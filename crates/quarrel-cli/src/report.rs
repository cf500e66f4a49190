//! The report for people to read.

use std::collections::BTreeMap;
use std::io::{self, Write};

use quarrel_scene::{
    GivenCommand, MatchView, NamedEvent, NamedShot, Phase, Printable, Run, TakenAction, Tally,
};

use crate::layout::{rounded, vector, write_table};

/// The most rows of a table.
const LISTED: usize = 20;

pub(crate) fn write(run: &Run, out: &mut impl Write) -> io::Result<()> {
    let (world, name) = (run.world(), Printable(run.scene().name()));
    let (seconds, ticks, rate) = (world.time(), world.tick(), world.tick_rate());
    writeln!(out, "{name}: {seconds:.3} s, {ticks} ticks at {rate} Hz")?;

    if let Some(view) = run.match_view() {
        write_match(out, &view, Printable(run.scene().unit()))?;
    }
    write_flights(out, run.scene().unit(), run.shots(), run.events())?;

    write_start(out, ["action", "time", "shots"], 1, run.actions(), action_row)?;
    write_start(out, ["command", "shot", "obeyed", "time"], 3, run.commands(), command_row)?;
    if run.fired_shots() > run.shots().filter(|shot| shot.phase != Phase::Unfired).count() as u64 {
        let kind_heads = ["kind", "flying", "resting", "stuck", "ended"];
        write_start(out, kind_heads, 1, run.tallies(), kind_row)?;
    }

    writeln!(out, "\nevents: {}", event_counts(run))?;
    writeln!(out, "fired shots: {}", run.fired_shots())?;
    if let refused @ 1.. = run.refused_shots() {
        writeln!(out, "refused shots: {refused}")?;
    }
    writeln!(out, "live shots: {}", world.shot_count())?;
    writeln!(out, "hash: {:016x}", run.hash())
}

fn write_match(out: &mut impl Write, view: &MatchView, unit: Printable) -> io::Result<()> {
    let [home, away] = view.teams.each_ref().map(|team| (Printable(&team.name), team.score));
    writeln!(out, "\nscore: {} {} : {} {}", home.0, home.1, away.1, away.0)?;
    writeln!(out, "ball speed: {} {unit}/s", rounded(view.ball_speed))?;
    write_start(out, ["team", "play", "goals", "kicks"], 2, view.teams.iter(), |team| {
        let name = Printable(&team.name).to_string();
        [name, team.play.to_string(), team.score.to_string(), team.kicks.to_string()]
    })?;
    write_start(out, ["goal for", "time"], 1, view.goals.iter(), |goal| {
        [[home, away][goal.team].0.to_string(), format!("{:.3} s", goal.time)]
    })
}

/// A table of the shots, and one of the first events.
pub(crate) fn write_flights<'a>(
    out: &mut impl Write,
    unit: &str,
    shots: impl Iterator<Item = NamedShot<'a>>,
    events: impl ExactSizeIterator<Item = NamedEvent<'a>>,
) -> io::Result<()> {
    let shot_heads = [
        "shot",
        "state",
        "range",
        "distance",
        "apex",
        "flight time",
        "impact speed",
        "angle",
        "drift",
    ];
    write_start(out, shot_heads, 2, shots, |shot| shot_row(shot, Printable(unit)))?;
    let event_heads = ["event", "shot", "other", "time", "position"];
    write_start(out, event_heads, 3, events, event_row)
}

/// A table of the first items, and the number of the others.
fn write_start<T, const N: usize>(
    out: &mut impl Write,
    heads: [&str; N],
    words: usize,
    mut items: impl Iterator<Item = T>,
    row: impl Fn(T) -> [String; N],
) -> io::Result<()> {
    write_table(out, heads, words, items.by_ref().take(LISTED).map(row))?;
    if let unlisted @ 1.. = items.count() {
        writeln!(out, "… and {unlisted} more, which `--json` lists")?;
    }
    Ok(())
}

fn shot_row(shot: NamedShot, unit: Printable) -> [String; 9] {
    let (length, speed) = (&*format!(" {unit}"), &*format!(" {unit}/s"));
    let figure = |value: Option<f64>, unit| value.map_or("-".into(), |it| rounded(it) + unit);
    let flight = shot.flight;
    [
        Printable(shot.name).to_string(),
        shot.phase.to_string(),
        figure(flight.and_then(|it| it.range()), length),
        figure(flight.map(|it| it.distance()), length),
        figure(flight.map(|it| it.apex()), length),
        figure(flight.map(|it| it.flight_time()), " s"),
        figure(flight.and_then(|it| it.impact_speed()), speed),
        figure(flight.and_then(|it| it.impact_angle()).map(f64::to_degrees), "°"),
        figure(flight.map(|it| it.drift()), length),
    ]
}

fn event_row(named: NamedEvent) -> [String; 5] {
    let kind = || format!("({})", Printable(named.kind));
    [
        named.event.event_type().to_string(),
        named.shot.map_or_else(kind, |name| Printable(name).to_string()),
        Printable(named.other.or(named.stage).unwrap_or("-")).to_string(),
        format!("{:.3} s", named.event.time()),
        vector(named.event.position()),
    ]
}

fn action_row(action: TakenAction) -> [String; 3] {
    let shots = action.shots.map_or("-".into(), |shots| shots.to_string());
    [action.name.into(), format!("{:.3} s", action.time), shots]
}

fn command_row(command: GivenCommand) -> [String; 4] {
    let [text, shot] = [command.text, command.shot].map(|it| Printable(it).to_string());
    [text, shot, if command.obeyed { "yes" } else { "no" }.into(), format!("{:.3} s", command.time)]
}

fn kind_row((name, tally): (&str, Tally)) -> [String; 5] {
    let [flying, resting, stuck, ended] =
        [tally.flying, tally.resting, tally.stuck, tally.ended].map(|count| count.to_string());
    [Printable(name).to_string(), flying, resting, stuck, ended]
}

fn event_counts(run: &Run) -> String {
    let counts: BTreeMap<_, _> =
        run.event_counts().map(|(name, count)| (name.to_string(), count)).collect();
    let counts: Vec<_> = counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
    if counts.is_empty() { "none".into() } else { counts.join(", ") }
}
