//! All that the viewer does, apart from its screen and its speakers.

mod editing;
mod log;
mod meter;
mod remote;
mod rig;
mod source;
#[cfg(test)]
mod tests;
mod timeline;
mod tuning;

use std::time::Duration;

use quarrel::Prediction;
use quarrel::glam::DVec3;
use quarrel_draw::{DrawList, Frame};
use quarrel_scene::{Input, Scene};
use web_time::Instant;

pub(crate) use self::log::Log;
use self::meter::Meter;
use self::remote::Pad;
use self::rig::Rig;
pub(crate) use self::source::Source;
pub(crate) use self::timeline::Moment;
use self::timeline::Timeline;
pub(crate) use self::tuning::Knob;
use self::tuning::Tuning;

/// A frame runs ticks for no longer. A scene that needs more plays slowly, and stays responsive.
const TICKING: Duration = Duration::from_millis(40);
/// The most seconds that one frame makes up for.
const LONGEST_FRAME: f64 = 0.25;
const MOST_ARCS: usize = 12;
/// An arc ends after this many seconds, or after this many ticks.
const LONGEST_ARC: (f64, f64) = (30.0, 3600.0);

pub(crate) struct Session {
    /// As its source has it, without the tuning.
    pub scene: Scene,
    pub source: Source,
    /// The file that the session began with, while a built-in scene is shown.
    pub left_file: Option<std::path::PathBuf>,
    pub timeline: Timeline,
    pub tuning: Tuning,
    /// The kind whose sliders are shown.
    pub tuned_kind: Option<String>,
    pub knobs: Vec<Knob>,
    /// Why the latest reload or save has failed.
    pub problem: Option<String>,
    /// Why a slider's latest number has not been taken.
    pub slider_problem: Option<String>,
    pub pad: Pad,
    pub rig: Rig,
    pub meter: Meter,
    pub is_paused: bool,
    /// Whether the controls and the flight report are shown. `None` until the user has chosen.
    pub wants_help: Option<bool>,
    pub is_debugging: bool,
    /// The time that the run may reach, in seconds.
    allowed: f64,
    /// How much of a tick has passed since the last.
    owed: f64,
    log: Log,
}

impl Session {
    pub(crate) fn new(scene: Scene, source: Source, log: Log) -> Self {
        let mut session = Self {
            timeline: Timeline::new(scene.clone()),
            rig: Rig::new(&scene),
            scene: scene.clone(),
            source,
            left_file: None,
            tuning: Tuning::default(),
            tuned_kind: None,
            knobs: Vec::new(),
            problem: None,
            slider_problem: None,
            pad: Pad::default(),
            meter: Meter::default(),
            is_paused: false,
            wants_help: None,
            is_debugging: false,
            allowed: f64::INFINITY,
            owed: 0.0,
            log,
        };
        session.adopt(scene, Tuning::default());
        session
    }

    pub(crate) fn now(&self) -> &Moment {
        &self.timeline.now
    }

    /// The last tick. A scene that can be played has none.
    pub(crate) fn end(&self) -> Option<u64> {
        let run = &self.now().run;
        let aimed =
            [Input::Move, Input::Place, Input::Steer, Input::Kick].map(|it| it(DVec3::ZERO));
        let is_playable =
            aimed.iter().chain(&[Input::Launch, Input::Fire]).any(|&it| run.accepts(it));
        (!is_playable).then(|| run.scene().ticks())
    }

    fn has_ended(&self) -> bool {
        self.now().tick() >= self.end().unwrap_or(quarrel::limits::TICKS)
    }

    fn may_step(&self) -> bool {
        self.now().run.world().time() < self.allowed
    }

    /// Lets so many seconds pass.
    pub(crate) fn advance(&mut self, seconds: f64) {
        self.serve_page();
        if let Some(edited) = self.source.change() {
            self.take_edit(edited);
        }
        let began = Instant::now();
        if self.timeline.is_seeking() {
            self.catch_up();
        } else if !self.is_paused {
            self.owed += seconds.min(LONGEST_FRAME) * self.now().run.world().tick_rate();
            while self.owed >= 1.0 && !self.is_paused {
                self.tick();
                self.owed =
                    if began.elapsed() < TICKING { self.owed - 1.0 } else { self.owed.fract() };
            }
        }
        self.rig.advance(&self.timeline.now, seconds.min(LONGEST_FRAME), self.is_paused);
        if self.meter.count_frame(seconds) {
            self.log.write(|| log::status(self));
        }
    }

    fn catch_up(&mut self) {
        let began = Instant::now();
        while self.timeline.is_seeking() && self.may_step() && began.elapsed() < TICKING {
            self.timeline.step();
        }
        self.timeline.now.effects.skip_sound();
    }

    fn tick(&mut self) {
        if !self.has_ended() && self.may_step() {
            let began = Instant::now();
            self.timeline.step();
            self.meter.count_tick(began.elapsed());
            self.log.tick(&self.now().run);
        }
        self.is_paused |= self.has_ended();
    }

    pub(crate) fn toggle_pause(&mut self) {
        if self.is_paused && self.has_ended() {
            self.timeline.seek(0);
        }
        self.is_paused = !self.is_paused;
    }

    /// Pauses, and goes so many ticks on or back.
    pub(crate) fn step_by(&mut self, ticks: i64) {
        self.scrub(self.timeline.wanted().saturating_add_signed(ticks));
    }

    /// Pauses at a tick.
    pub(crate) fn scrub(&mut self, tick: u64) {
        self.is_paused = true;
        self.timeline.seek(tick.min(self.end().unwrap_or(quarrel::limits::TICKS)));
        self.catch_up();
    }

    pub(crate) fn restart(&mut self) {
        self.timeline = Timeline::new(self.now().run.scene().clone());
        self.is_paused = false;
    }

    pub(crate) fn play(&mut self, input: Input) {
        if self.now().run.accepts(input) && !self.timeline.is_seeking() {
            self.timeline.play(input);
            self.rig.notice(input);
        }
    }

    /// Fires the tank's shell, and launches the rockets.
    pub(crate) fn fire(&mut self) {
        [Input::Fire, Input::Launch].into_iter().for_each(|input| self.play(input));
    }

    /// Passes on the state of some keys, if it is new. While they are idle, a replay goes on.
    pub(crate) fn hold(&mut self, input: Input, is_idle: bool) {
        let is_replay = self.now().tick() < self.timeline.reached();
        if !(self.timeline.holds(input).unwrap_or(is_idle) || is_idle && is_replay) {
            self.play(input);
        }
    }

    /// The path of the tank's next shell, and those of the tuned kind's shots.
    pub(crate) fn arcs(&self) -> Vec<Prediction> {
        let (run, world) = (&self.now().run, self.now().run.world());
        let seconds = LONGEST_ARC.0.min(LONGEST_ARC.1 / world.tick_rate());
        let shell = run.next_shell().and_then(|shell| world.predict(&shell, seconds).ok());
        let kind = run.scene().kinds().find(|kind| Some(kind.1) == self.tuned_kind.as_deref());
        let left = run.scene().ticks().saturating_sub(world.tick()) as f64 / world.tick_rate();
        let seconds = if self.end().is_some() { seconds.min(left) } else { seconds };
        let shots = kind.into_iter().flat_map(|kind| run.predict_kind(kind.0, seconds));
        shell.into_iter().chain(shots).take(MOST_ARCS).collect()
    }

    /// Tells where the picture is: its left, top, width and height, in points.
    pub(crate) fn note_layout(&self, picture: [f32; 4]) {
        self.log.write(|| serde_json::json!({ "type": "layout", "picture": picture }));
    }

    /// The sound since the last call, in interleaved stereo, as the camera hears it.
    pub(crate) fn mix(&mut self, sample_rate: u32) -> Vec<f32> {
        let (effects, mut stereo) = (&mut self.timeline.now.effects, Vec::new());
        let listener =
            effects.listener().position(self.rig.camera.eye()).right(self.rig.bearings()[0]);
        if effects.set_listener(listener).and(effects.set_sample_rate(sample_rate)).is_ok() {
            effects.mix(&mut stereo);
        }
        stereo
    }

    pub(crate) fn draw(&mut self, arcs: &[Prediction], size: [u32; 2], list: &mut DrawList) {
        let share = if self.is_paused || !self.may_step() { 1.0 } else { self.owed };
        self.rig.keep_in_view(&self.timeline.now.run, arcs, size);
        let Moment { run, effects, painter, .. } = &mut self.timeline.now;
        effects.draw((run.world().time() - (1.0 - share) / run.world().tick_rate()).max(0.0));
        let frame = Frame::new(run, &self.rig.camera, size).effects(effects).interpolation(share);
        painter.draw(&arcs.iter().fold(frame, |frame, arc| frame.arc(arc.points())), list);
    }
}
