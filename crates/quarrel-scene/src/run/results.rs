//! What a run has to tell, under the names that the scene gave.

use std::fmt;

use quarrel::glam::DVec3;
use quarrel::{Event, FlightReport, ShotId, ShotState, limits};
use serde::{Deserialize, Serialize};

use super::{Logged, Run};
use crate::Problem;
use crate::plan::PlannedShot;

/// How far a shot has got. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    /// Its time has not come, or it found the world full.
    Unfired,
    /// It is moving, in the air or on a surface.
    Flying,
    /// It has come to rest.
    Resting,
    /// It has hit something, expired or left the world.
    Ended,
    /// It is stuck in something, and rides along.
    Stuck,
}

impl Phase {
    pub(super) fn of(shot: &ShotState) -> Self {
        match (shot.stuck_in, shot.is_resting) {
            (Some(_), _) => Self::Stuck,
            (None, true) => Self::Resting,
            (None, false) => Self::Flying,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unfired => "unfired",
            Self::Flying => "flying",
            Self::Resting => "resting",
            Self::Ended => "ended",
            Self::Stuck => "stuck",
        })
    }
}

/// A shot that has a name in the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedShot<'a> {
    /// Its name.
    pub name: &'a str,
    /// The name of its kind.
    pub kind: &'a str,
    /// How far it has got.
    pub phase: Phase,
    /// Where it is, or ended, in metres.
    pub position: DVec3,
    /// Its velocity there, in m/s.
    pub velocity: DVec3,
    /// When it is fired, in seconds.
    pub launch_time: f64,
    /// Where it is fired from.
    pub launch_position: DVec3,
    /// The muzzle velocity plus the carrier's.
    pub launch_velocity: DVec3,
    /// Its flight so far, once it has been fired.
    pub flight: Option<FlightReport>,
}

/// An event, and the scene's names for what took part.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedEvent<'a> {
    /// What the engine reported.
    pub event: &'a Event,
    /// The shot's name, if it has one.
    pub shot: Option<&'a str>,
    /// The name of the shot's kind.
    pub kind: &'a str,
    /// The name of what the shot touched, or of the medium that it entered or left.
    pub other: Option<&'a str>,
    /// The name of the stage that the shot entered.
    pub stage: Option<&'a str>,
    /// The name of the target that fired it.
    pub owner: Option<&'a str>,
    /// The name of the body that it touched.
    pub body: Option<&'a str>,
    /// The name of the material that it touched.
    pub material: Option<&'a str>,
}

impl Run {
    /// All the named shots, in the order of firing.
    pub fn shots(&self) -> impl Iterator<Item = NamedShot<'_>> {
        (0..self.scene.0.shots.len()).filter_map(|place| self.named_shot(place))
    }

    /// The shot with this name.
    pub fn shot(&self, name: &str) -> Option<NamedShot<'_>> {
        self.named_shot(*self.scene.0.places.get(name)?)
    }

    /// The named shots that are flying, resting or stuck.
    pub fn live_shots(&self) -> impl Iterator<Item = NamedShot<'_>> {
        self.state.live.values().filter_map(|&place| self.named_shot(place as usize))
    }

    /// The name of a live shot, if it has one.
    pub fn shot_name(&self, id: ShotId) -> Option<&str> {
        self.scene.0.shots[*self.state.live.get(&id)? as usize].name.as_deref()
    }

    /// The named shots that the latest call to [`Run::step`] or [`Run::step_up_to`] fired.
    pub fn latest_launches(&self) -> impl Iterator<Item = NamedShot<'_>> {
        let due = self.latest_places().filter_map(|at| self.named_shot(at));
        due.filter(|shot| shot.phase != Phase::Unfired)
    }

    /// The events of the latest call to [`Run::step`] or [`Run::step_up_to`].
    pub fn latest_events(&self) -> impl ExactSizeIterator<Item = NamedEvent<'_>> {
        self.latest.iter().map(|logged| self.named_event(logged))
    }

    /// The run's first `max_events` events, by time and then by shot id.
    pub fn events(&self) -> impl ExactSizeIterator<Item = NamedEvent<'_>> {
        self.log.iter().map(|logged| self.named_event(logged))
    }

    /// How many events came after those.
    pub fn dropped_events(&self) -> u64 {
        self.state.dropped_events
    }

    /// The bounds that the run has reached so far.
    pub fn warnings(&self) -> Vec<Problem> {
        let contacts = format!("shots cut short at {} contacts in a tick", limits::CONTACTS);
        let bounds = [
            (self.state.refused_shots, "shots not fired because the world was full", "max_shots"),
            (self.state.dropped_events, "events dropped from the end of the list", "max_events"),
            (self.state.limit_events, &contacts, "tick_rate"),
        ];
        let reached = bounds.into_iter().filter(|&(count, ..)| count > 0);
        let refused = (self.state.refused_actions > 0).then(|| {
            let count = self.state.refused_actions;
            let help = "a `move` must keep to the limit on speed: try `teleport`";
            Problem::new(format_args!("actions that the world refused: {count}"), Some(help.into()))
        });
        let stopped = (self.state.stopped_scripts > 0).then(|| {
            let count = self.state.stopped_scripts;
            let help = "a script loops or calls itself without end: give it a `<wait>`";
            Problem::new(
                format_args!("scripts stopped at the limit on steps or calls: {count}"),
                Some(help.into()),
            )
        });
        reached
            .map(|(count, what, key)| {
                Problem::new(format_args!("{what}: {count}"), Some(format!("raise `world.{key}`")))
            })
            .chain(self.state.launches.warnings(&self.scene.0))
            .chain(refused)
            .chain(stopped)
            .chain(self.state.orders.warning())
            .collect()
    }

    pub(super) fn named_shot(&self, place: usize) -> Option<NamedShot<'_>> {
        let planned = &self.scene.0.shots[place];
        let name = planned.name.as_deref()?;
        let played = self.state.play.fired_at.get(&(place as u32)).map(|&tick| tick as f64);
        if planned.tick == PlannedShot::BY_THE_PLAYER && played.is_none() {
            return None;
        }
        let record = self.state.record(place as u32, &self.world);
        let [launch_position, launch_velocity] = self.state.launches.start(&self.scene.0, place);
        Some(NamedShot {
            name,
            kind: self.scene.kind_name(record.map_or(planned.kind, |record| record.kind)),
            phase: record.map_or(Phase::Unfired, |record| record.phase),
            position: record.map_or(planned.position, |record| record.position.into()),
            velocity: record.map_or(DVec3::ZERO, |record| record.velocity.into()),
            launch_time: played.unwrap_or(planned.tick as f64 + planned.fraction)
                / self.world.tick_rate(),
            launch_position,
            launch_velocity,
            flight: record.and_then(|record| record.flight),
        })
    }

    fn named_event<'a>(&'a self, Logged { event, named }: &'a Logged) -> NamedEvent<'a> {
        NamedEvent {
            event,
            shot: named.and_then(|place| self.scene.0.shots[place as usize].name.as_deref()),
            kind: self.scene.kind_name(event.kind()),
            other: match event.field() {
                Some(field) => self.scene.0.field_names.get(&field).map(String::as_str),
                None => event.other().and_then(|id| self.scene.collider_name(id)),
            },
            owner: event.owner().and_then(|id| self.scene.collider_name(id.into())),
            body: event
                .body()
                .and_then(|body| self.scene.0.body_names.get(body as usize))
                .map(String::as_str),
            material: event
                .other()
                .zip(event.material())
                .and_then(|(id, it)| self.scene.material_name(id, it)),
            stage: event.stage().and_then(|it| self.world.stage_name(event.kind(), it).ok()),
        }
    }
}
