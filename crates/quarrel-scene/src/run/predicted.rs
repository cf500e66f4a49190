//! One shot's future, found without the scene's other shots.

use quarrel::{EventType, KindId, Prediction, ShotId};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::launch::Launches;
use super::named::Record;
use super::{Logged, NamedEvent, NamedShot, Phase, Run};
use crate::aiming::Choice;
use crate::plan::PlannedShot;
use crate::problem::nearest;
use crate::text::clipped;
use crate::{Problem, Scene};

/// The most ticks of one prediction, which keeps a point for each.
const STRETCH: u64 = 1 << 16;

/// What a shot will do in a run. It serializes as `quarrel predict --json` prints it.
///
/// ```
/// # use quarrel_scene::Scene;
/// let text = "[kind.stone]\nlifetime = 2
///     [[shot]]\nname = 'throw'\nkind = 'stone'\nposition = [0, 0]\nvelocity = [10, 20]";
/// let predicted = Scene::parse("throw.toml", text)?.predict("throw")?;
/// assert!((predicted.shot().position.x - 20.0).abs() < 1e-3);
/// # Ok::<(), quarrel_scene::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct PredictedShot {
    /// Holds the results. Its world stays at the moment of firing.
    run: Run,
    place: usize,
}

impl Scene {
    /// Predicts the shot with this name. Its events equal those of a [`Run`], bit for bit, unless
    /// other shots have filled the world.
    pub fn predict(&self, shot: &str) -> Result<PredictedShot, Problem> {
        let place = self.place_of_shot(shot)?;
        let mut predicted = PredictedShot { run: Run::before_firing(self, place), place };
        if let Some(id) = predicted.fire() {
            predicted.follow(id).map_err(|error| Problem::new(error, None))?;
        }
        Ok(predicted)
    }

    pub(super) fn place_of_shot(&self, name: &str) -> Result<usize, Problem> {
        let shots = &self.0.shots;
        let shots = &shots[..shots.partition_point(|it| it.tick != PlannedShot::BY_THE_PLAYER)];
        self.0.places.get(name).copied().filter(|&place| place < shots.len()).ok_or_else(|| {
            let names = shots.iter().filter_map(|shot| shot.name.as_deref());
            let help = match (nearest(name, names.clone()), names.take(24).collect::<Vec<_>>()) {
                (Some(near), _) => format!("did you mean `{near}`?"),
                (None, names) if names.is_empty() => "give the `[[shot]]` a `name`".into(),
                (None, names) => format!("its shots include `{}`", names.join("`, `")),
            };
            Problem::new(format_args!("the scene has no shot `{}`", clipped(name)), Some(help))
        })
    }
}

impl Run {
    /// Predicts a kind's live shots, and then its `[[shot]]`s that are yet to be fired and have a
    /// `velocity`, one by one. Unlike [`Scene::predict`], it takes the world to stay as it is now.
    #[doc(hidden)]
    pub fn predict_kind(&self, kind: KindId, seconds: f64) -> impl Iterator<Item = Prediction> {
        let (plan, world) = (&*self.scene.0, &self.world);
        let live = world.shots(kind).into_iter().flatten();
        let coming = (self.state.next_shot..plan.shots.len()).filter_map(move |place| {
            let planned = &plan.shots[place];
            let is_given = planned.aiming.as_ref().is_none_or(|it| it.choice == Choice::Given);
            let is_due = planned.tick < plan.ticks && !self.state.play.withholds(planned);
            if !(planned.kind == kind && is_given && is_due) {
                return None;
            }
            let shot = Launches::default().prepare(plan, place, world)?;
            world.predict_from(planned.tick, &shot, seconds).ok()
        });
        live.filter_map(move |id| world.predict_shot(id, seconds).ok()).chain(coming)
    }

    /// A run that fires no planned shot, at the moment for the one at `place` or else at its end.
    pub(super) fn before_firing(scene: &Scene, place: usize) -> Self {
        let mut run = Self::new(scene.clone());
        run.state.next_shot = scene.0.shots.len();
        run.skip_to(scene.0.shots[place].tick);
        run
    }

    /// Runs up to `tick`, and makes the changes that are due as it begins.
    fn skip_to(&mut self, tick: u64) {
        while self.step_up_to(tick - self.world.tick()) > 0 {}
        self.state.remove_colliders(&self.scene.0, &mut self.world);
        self.state.take_actions(&self.scene.0, &mut self.world);
    }
}

impl PredictedShot {
    /// The shot as it ends, or as the run does.
    pub fn shot(&self) -> NamedShot<'_> {
        self.run.named_shot(self.place).expect("the shot was found by its name")
    }

    /// Its first `max_events` events.
    pub fn events(&self) -> impl ExactSizeIterator<Item = NamedEvent<'_>> {
        self.run.events()
    }

    /// The bounds that it reaches, and whether its aim fails.
    pub fn warnings(&self) -> Vec<Problem> {
        self.run.warnings()
    }

    fn fire(&mut self) -> Option<ShotId> {
        let Run { scene, world, state, log, .. } = &mut self.run;
        log.clear();
        (state.dropped_events, state.limit_events) = (0, 0);
        if world.tick() >= scene.ticks() {
            return None;
        }
        state.refused_shots = 0;
        // A rocket's wait depends on the others of its salvo.
        let (plan, salvo) = (&*scene.0, scene.0.shots[self.place].salvo());
        let mut own = None;
        for (place, planned) in plan.shots.iter().enumerate() {
            if place == self.place {
                own = state.fire(plan, place, world);
            } else if salvo.is_some() && planned.salvo() == salvo {
                state.fire(plan, place, world);
            }
        }
        own
    }

    /// A prediction holds until the scene changes the world, so each change starts another.
    fn follow(&mut self, id: ShotId) -> quarrel::Result<()> {
        let mut ahead = self.run.clone();
        // From here on the predictions tell of the shot, and not the world that stays behind.
        self.run.state.unname(id);
        let scene = ahead.scene.clone();
        let mut fraction = scene.0.shots[self.place].fraction;
        loop {
            ahead.state.give_orders(&scene.0, &mut ahead.world);
            self.run.state.orders.untimed_salvos = ahead.state.orders.untimed_salvos;
            let now = ahead.world.tick();
            let end = ahead.state.next_due(&scene.0).min(scene.ticks()).min(now + STRETCH);
            let seconds = ((end - now) as f64 - fraction) / ahead.world.tick_rate();
            let prediction = ahead.world.predict_shot(id, seconds)?;
            self.keep(&prediction, ahead.world.shot(id)?.kind);
            if prediction.has_ended() || end == scene.ticks() {
                return Ok(());
            }
            ahead.skip_to(end);
            if ahead.world.shot(id).is_err() {
                // An action has ended it.
                let record = self.run.state.records.entry(self.place as u32);
                record.and_modify(|record| record.phase = Phase::Ended);
                return Ok(());
            }
            fraction = 0.0;
        }
    }

    fn keep(&mut self, prediction: &Prediction, kind: KindId) {
        let Run { scene, state, log, .. } = &mut self.run;
        let (place, end) = (self.place as u32, prediction.end());
        let was_stuck = state.records.get(&place).is_some_and(|it| it.phase == Phase::Stuck);
        let is_stuck = prediction.events().iter().fold(was_stuck, |is_stuck, event| {
            let sort = event.event_type();
            sort == EventType::Stick || (is_stuck && sort != EventType::Rest)
        });
        let still = if is_stuck { Phase::Stuck } else { Phase::Resting };
        let phase = if end.is_resting { still } else { Phase::Flying };
        let mut last = (phase, end.position, end.velocity);
        for &event in prediction.events() {
            if log.len() < scene.0.max_events {
                log.push(Logged { event, named: Some(place) });
            } else {
                state.dropped_events += 1;
            }
            state.limit_events += u64::from(event.event_type() == EventType::Limit);
            if event.ended() && last.0 != Phase::Ended {
                last = (Phase::Ended, event.position(), event.velocity());
            }
        }
        let (phase, position, velocity) = (last.0, last.1.into(), last.2.into());
        let flight = prediction.report().copied();
        state.records.insert(place, Record { phase, kind, position, velocity, flight });
    }
}

impl Serialize for PredictedShot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shot = self.shot();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("ticks", &self.run.scene.ticks())?;
        map.serialize_entry("shots", &std::collections::BTreeMap::from([(shot.name, shot)]))?;
        map.serialize_entry("events", &self.events().collect::<Vec<_>>())?;
        map.serialize_entry("dropped_events", &self.run.dropped_events())?;
        map.end()
    }
}
