//! Shots that come out of another shot.

use std::borrow::Borrow;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::simulation::Simulation;
use super::state::State;
use crate::colliders::{Hit, Ignored, LevelView, ShapeCast};
use crate::defs::{Event, EventType, Response, Role, Shot, ShotId};
use crate::emit::{Muzzle, heading_to};
use crate::math::{Random, Vector, greater};
use crate::shots::{Footprint, KindRules, ScalarShot};

/// Metres by which a new shot starts clear of an obstacle, so that rounding leaves it outside.
const CLEARANCE: f64 = 1e-4;
/// Metres by which it starts within a target, which it passes through only while they overlap.
const OVERLAP: f64 = 1e-5;
/// Metres between a shot and a target beyond which an event is not a contact, but a fuse's.
const TOUCHING: f64 = 1e-3;
/// Most obstacles that a shot pierces on the way to its offset.
const MOST_PIERCED: usize = 8;

/// An event on which a shot releases others, and what they take over from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Release {
    event: Event,
    /// The first that it was still passing through. Its owner comes before all that it pierced.
    inside: [Option<Ignored>; 2],
    /// Only a shot that steers remembers its owner once it is clear.
    owner: Option<Ignored>,
    /// Its own, if it had one.
    radius: Option<f64>,
}

impl Borrow<Event> for Release {
    fn borrow(&self) -> &Event {
        &self.event
    }
}

impl Release {
    pub(crate) fn new(event: Event, parent: &ScalarShot) -> Self {
        // What carries or crushes the parent is as solid as ever to its fragments.
        let is_passed = |it: &Ignored| {
            (it.needs_watching() || it.is_owner())
                && !matches!(it, Ignored::Carrier(_) | Ignored::Crusher(_))
        };
        let mut inside = parent.passing.ignored.iter().copied().filter(is_passed);
        let inside = [inside.next(), inside.next()];
        Self { event, inside, owner: parent.orders.owner, radius: parent.upgrades.radius }
    }

    /// Makes a shot that has just been fired spare what its parent spared.
    pub(crate) fn hand_down(&self, child: ShotId, state: &mut State) {
        let Ok(place) = state.slots.find(child) else { return };
        let group = &mut state.groups[place.kind];
        group.cold.set_owner(place.row, self.event.owner, group.slots.len());
        if self.inside[0].is_none() && self.owner.is_none() {
            return;
        }
        let mut child = group.read(place.row);
        for &ignored in self.inside.iter().flatten() {
            if !child.passing.ignored.contains(&ignored) {
                child.passing.ignored.push(ignored);
            }
        }
        // It was fired as the shot of the target that its parent struck.
        child.orders.pierced = child.orders.owner;
        child.orders.owner = self.owner.or(self.inside[0]);
        group.write(place.row, child);
    }

    /// Where shots of the radius `child` start, for a parent of the radius `parent`. What that
    /// touched has moved on by the tick `start`, and they must lie to it as their parent did.
    ///
    /// Gives two moves from the event: along with what it touched, and then to fit the new radius.
    fn moves(&self, [parent, child]: [f64; 2], start: u64, state: &State) -> [Vector; 2] {
        let Self { event, .. } = self;
        let Some(normal) = event.normal.widen().unit() else { return [Vector::ZERO; 2] };
        let touched = event.other.and_then(|id| state.colliders.find(id));
        let dt = state.colliders.dt;
        let travel = touched.map_or(Vector::ZERO, |it| {
            if it.motion.turns_in(event.tick) {
                return it.carries(
                    event.position,
                    [(event.tick, event.fraction()), (start, 0.0)],
                    dt,
                );
            }
            it.motion.position_at(start, dt) - it.position_in(event.tick, event.fraction(), dt)
        });
        if event.target().is_none() {
            let gaps = [greater(travel.dot(normal), 0.0), greater(child - parent, 0.0) + CLEARANCE];
            return gaps.map(|gap| normal * gap);
        }
        let is_afar = event.reach > (parent + TOUCHING) as f32;
        if is_afar || event.event_type == EventType::Sense {
            return [Vector::ZERO; 2];
        }
        [travel, -normal * (greater(parent - child, 0.0) + OVERLAP)]
    }
}

impl Simulation {
    /// `releases` are those of the tick that has just run, or at least the earliest. With the
    /// others they ask for so many shots, which set off in the tick `start`.
    pub(crate) fn release_shots(&mut self, releases: &mut [Release], mut asked: u64, start: u64) {
        releases.sort_unstable_by_key(|release| release.event.sort_key());
        for release in releases.iter().take(self.state.max_shots) {
            let event = &release.event;
            let rules = Arc::clone(&self.state.groups[event.kind().index()].rules);
            let patterns = rules.def.releases.iter().zip(0..);
            for ((_, pattern), number) in patterns.filter(|((on, _), _)| *on == event.event_type) {
                asked -= pattern.count as u64;
                let velocity = event.velocity.widen();
                let off_surface = event.normal.widen().unit().filter(|_| event.target().is_none());
                let aimed = heading_to(
                    pattern.point_at,
                    event.position,
                    &self.state.colliders,
                    (start, 0.0),
                );
                let heading = aimed.or(pattern.heading()).or(off_surface).or(velocity.unit());
                let child = self.state.rules(pattern.kind);
                let Footprint { radius, hits } = child.footprint(&pattern.upgrades);
                let parent = release.radius.unwrap_or(rules.def.flight.radius);
                let moves = release.moves([parent, radius], start, &self.state);
                let muzzle = Muzzle {
                    position: self.shifted(event, moves, (child, hits), start),
                    velocity,
                    heading: heading.unwrap_or(self.state.environment.up),
                    fraction: 0.0,
                    owner: event.target(),
                    tag: event.tag,
                    volley: 0,
                    random: Random::new(self.state.seed).at(event.hash()).at(number),
                };
                self.fire_volley(pattern, muzzle, Some((release, start)));
            }
        }
        self.output.refuse(asked);
    }

    /// Where [`Release::moves`] take a centre from an event. One that would cross a surface goes
    /// half of the way to it.
    fn shifted(
        &self,
        event: &Event,
        moves: [Vector; 2],
        (kind, hits): (&KindRules, u32),
        start: u64,
    ) -> Vector {
        if moves == [Vector::ZERO; 2] {
            return event.position;
        }
        self.at_start_of(start, |level, fraction| {
            // What it touched has gone on ahead of the first move.
            let touched = event.other.map(Ignored::Always);
            let steps = moves.into_iter().zip([touched.as_slice(), &[]]);
            steps.filter(|it| it.0 != Vector::ZERO).fold(
                event.position,
                |from, (offset, ignored)| {
                    let cast = ShapeCast {
                        from: fraction,
                        responses: kind.def.responses,
                        last_role: Role::Obstacle,
                        ignored,
                        ..level.cast([from; 2], 0.0, hits)
                    };
                    let room = level.broad.room_to_shift(level.colliders, &cast, offset);
                    from + offset * if room < 1.0 { room / 2.0 } else { 1.0 }
                },
            )
        })
    }

    /// Asks about the colliders as the tick `start` begins, which is a fraction of the level's tick.
    fn at_start_of<T>(&self, start: u64, ask: impl FnOnce(&LevelView, f64) -> T) -> T {
        let State { colliders, tick, .. } = &self.state;
        if start > *tick {
            // The tick that is ending has its broad phase ready.
            ask(&LevelView { colliders, broad: &self.broad, tick: *tick }, 1.0)
        } else {
            self.level_at(start, |level| ask(level, 0.0))
        }
    }

    /// How far a shot that sets off in the tick `start` gets on the way from `origin` to its position.
    pub(crate) fn short_of_obstacles(&self, origin: Vector, shot: &Shot, start: u64) -> Vector {
        let (way, kind) = ([origin, shot.position], self.state.rules(shot.kind));
        let hit = self.at_start_of(start, |level, fraction| {
            first_obstacle(level, fraction, way, (kind, kind.footprint(&shot.upgrades)))
        });
        let margin = CLEARANCE / greater((shot.position - origin).length(), CLEARANCE);
        hit.map_or(shot.position, |hit| {
            origin.lerp(shot.position, greater(hit.fraction - margin, 0.0))
        })
    }
}

/// That a shot would not pierce, at a fraction of the level's tick.
fn first_obstacle(
    level: &LevelView,
    fraction: f64,
    way: [Vector; 2],
    (kind, shot): (&KindRules, Footprint),
) -> Option<Hit> {
    let way = level.cast(way, shot.radius, shot.hits);
    let mut passed = ArrayVec::<_, MOST_PIERCED>::new();
    loop {
        let cast = ShapeCast {
            from: fraction,
            to: fraction,
            last_role: Role::Obstacle,
            ignored: &passed,
            ..way
        };
        let hit = level.broad.cast(level.colliders, &cast)?;
        let pierces = kind.def.responses.to(hit.layers & shot.hits) == Some(Response::Pierce);
        if !pierces || passed.try_push(Ignored::Always(hit.id)).is_err() {
            return Some(hit);
        }
    }
}
