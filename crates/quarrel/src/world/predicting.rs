//! The calls that predict, and what they borrow from the world.

use std::ops::Range;

use super::World;
use super::kind::KindRules;
use super::mover::{Fate, Mover, TickContext};
use super::pool::Pool;
use crate::colliders::{Broad, Ignored};
use crate::predict::Subject;
use crate::{Error, Forecast, KindId, Prediction, Result, Shot, ShotId, check, limits};

/// Ticks by which a time may pass a whole number of them through rounding.
const ROUNDING: f64 = 1e-6;

/// Broad phases for the ticks ahead. Each prediction in progress holds one.
pub(super) type Lookaheads = Pool<Broad>;

impl Lookaheads {
    #[inline]
    pub(super) fn note_change(&mut self, slot: u32) {
        self.all().iter_mut().for_each(|broad| broad.note_change(slot));
    }
}

impl World {
    /// What a shot will do in the `seconds` after it is fired, without changing the world.
    ///
    /// If the shot is fired before the next tick and the game changes nothing, its flight equals
    /// this bit for bit. Shots that it would release are left out.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # world.add_obstacle(Obstacle::plane([0.0, 0.0], [0.0, 1.0]))?;
    /// let grenade = world.add_kind(Kind::new().radius(0.05).bounce(Bounce::new(0.4).friction(0.6)))?;
    /// let throw = Shot::new(grenade, [0.0, 1.5, 0.0], [9.0, 6.0, 0.0]);
    /// let preview = world.predict(&throw, 5.0)?;
    /// let dots = preview.evenly_spaced(30)?;
    ///
    /// let thrown = world.fire(throw)?;
    /// world.step_ticks(300)?;
    /// assert_eq!(world.events(), preview.events());
    /// assert_eq!(world.shot(thrown)?.position, dots[29]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn predict(&self, shot: &Shot, seconds: f64) -> Result<Prediction> {
        self.predict_from(self.state.tick, shot, seconds)
    }

    /// As [`World::predict`], for a shot that will be fired when [`World::tick`] is `tick`.
    pub fn predict_from(&self, tick: u64, shot: &Shot, seconds: f64) -> Result<Prediction> {
        if !(self.state.tick..=self.state.tick + limits::TICKS).contains(&tick) {
            return Err(Error::invalid(
                "tick",
                format_args!("must be within {} from the world's tick on", limits::TICKS),
            ));
        }
        Ok(self.predict_one(self.unfired(tick, shot, seconds)?))
    }

    /// What a live shot will do in the next `seconds`.
    pub fn predict_shot(&self, shot: ShotId, seconds: f64) -> Result<Prediction> {
        Ok(self.predict_one(self.live(shot, seconds)?))
    }

    /// Many predictions at once, spread over threads. Each is as [`World::predict`] gives it.
    pub fn predict_all(&self, shots: &[Shot], seconds: f64) -> Result<Vec<Prediction>> {
        Ok(self.forecast(shots, &[], seconds)?.finish())
    }

    /// Predicts `unfired` shots and then `live` ones against the game's own colliders too, in
    /// rounds like those of [`World::begin_step`]. The flight equals the prediction if the game
    /// gives both the same hits.
    pub fn begin_prediction(
        &self,
        unfired: &[Shot],
        live: &[ShotId],
        seconds: f64,
    ) -> Result<Forecast<'_>> {
        let mut forecast = self.forecast(unfired, live, seconds)?;
        forecast.ask();
        Ok(forecast)
    }

    fn forecast(&self, unfired: &[Shot], live: &[ShotId], seconds: f64) -> Result<Forecast<'_>> {
        let ticks = self.ticks_ahead(0, 0.0, seconds)?.end.max(1) as usize;
        check::count(
            "seconds",
            ticks.saturating_mul(unfired.len() + live.len()),
            limits::PREDICTED_TICKS,
        )?;
        let unfired = unfired.iter().map(|shot| self.unfired(self.state.tick, shot, seconds));
        let subjects = unfired.chain(live.iter().map(|&shot| self.live(shot, seconds)));
        Ok(Forecast::new(self, subjects.collect::<Result<_>>()?))
    }

    pub(super) fn predict_one(&self, subject: Subject) -> Prediction {
        Forecast::new(self, vec![subject]).finish().swap_remove(0)
    }

    fn unfired(&self, tick: u64, shot: &Shot, seconds: f64) -> Result<Subject> {
        self.unfired_ignoring(tick, shot, seconds, &[])
    }

    pub(super) fn unfired_ignoring(
        &self,
        tick: u64,
        shot: &Shot,
        seconds: f64,
        ignored: &[Ignored],
    ) -> Result<Subject> {
        let mut scalar = self.launch(shot)?;
        scalar.passing.ignored.extend_from_slice(ignored);
        let ticks = self.ticks_ahead(tick, scalar.delay, seconds)?;
        let mover = Mover::new(scalar, self.state.slots.next_id(), shot.tag);
        Ok(Subject::new(shot.kind, mover, ticks))
    }

    fn live(&self, shot: ShotId, seconds: f64) -> Result<Subject> {
        let place = self.state.slots.find(shot)?;
        let group = &self.state.groups[place.kind];
        let mut mover =
            Mover::new(group.read(place.row), shot, self.state.slots.id_and_tag(shot.0.slot()).1);
        mover.fate = Some(if place.row < group.awake { Fate::Flying } else { Fate::Resting });
        let ticks = self.ticks_ahead(self.state.tick, mover.shot.delay, seconds)?;
        Ok(Subject::new(group.rules.id, mover, ticks))
    }

    fn ticks_ahead(&self, first: u64, delay: f32, seconds: f64) -> Result<Range<u64>> {
        check::within("seconds", seconds, 0.0, limits::PREDICTED_TICKS as f64 / self.tick_rate())?;
        Ok(first..first + (f64::from(delay) + seconds * self.tick_rate() - ROUNDING).ceil() as u64)
    }

    /// Of a kind that has been checked.
    #[inline]
    pub(crate) fn rules(&self, kind: KindId) -> &KindRules {
        &self.state.groups[kind.index()].rules
    }

    #[inline]
    pub(crate) fn context<'a>(
        &'a self,
        kind: &'a KindRules,
        broad: &'a Broad,
        tick: u64,
    ) -> TickContext<'a> {
        let (environment, colliders) = (&self.state.environment, &self.state.colliders);
        TickContext {
            kind,
            environment,
            colliders,
            broad,
            tick,
            has_new_wind: self.state.wind_changed_in == tick,
        }
    }

    pub(crate) fn borrow_lookahead(&self) -> Box<Broad> {
        self.lookaheads.take().unwrap_or_else(|| Box::new(Broad::of(&self.state.colliders)))
    }

    pub(crate) fn prepare_lookahead(&self, broad: &mut Broad, ticks: &Range<u64>, shots: usize) {
        // Each shot tests the same boxes in every tick of the run.
        broad.prepare(
            &self.state.colliders,
            ticks,
            shots.saturating_mul((ticks.end - ticks.start) as usize),
        );
    }

    pub(crate) fn return_lookahead(&self, broad: Box<Broad>) {
        self.lookaheads.give_back(broad);
    }

    /// Calls `work` on each item, on threads if there are enough items of so many scalar ticks.
    pub(crate) fn share_out<T: Send>(
        &self,
        items: &mut [T],
        ticks: u64,
        work: impl Fn(&mut T) + Sync,
    ) {
        self.workers.share_out(items.iter_mut(), ticks, work);
    }
}
