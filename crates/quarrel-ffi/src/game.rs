//! Our flight in the game's own level: segments out, hits in.

use quarrel::{GameHit, Segment, ShotId, World};

use crate::collider::{QuarrelRole, ROLES};
use crate::handles::{Id, Object, QuarrelShotId};
use crate::memory::{Definitions, Growable, List, Out, array, growable, init};
use crate::prediction::{QuarrelPrediction, register_all};
use crate::session::{Rounds, Session, changing, out_of_turn};
use crate::shot::QuarrelShot;
use crate::status::{Outcome, QuarrelStatus, Refusal, guard};
use crate::values::*;
use crate::world::QuarrelWorld;

/// A sphere's straight move, for the game to cast against its own colliders.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelSegment {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The layers that the shot hits.
    pub layers: u32,
    /// The length of `ignored`.
    pub ignored_count: u32,
    /// Not used.
    pub reserved: u32,
    /// The centre at the start.
    pub start: QuarrelVec3,
    /// The centre at the end. It may equal `start`.
    pub end: QuarrelVec3,
    /// Metres; at 0 the cast is a ray.
    pub radius: f64,
    /// The number of the tick, which in a prediction lies ahead.
    pub tick: u64,
    /// How far into the tick the shot is at `start`, for colliders that move.
    pub start_fraction: f64,
    /// How far it is at `end`.
    pub end_fraction: f64,
    /// The shot.
    pub shot: QuarrelShotId,
    /// Its tag.
    pub tag: u64,
    /// The game's colliders that the cast must leave out. They last until the round ends.
    pub ignored: *const u64,
}

/// The first thing that a segment touches among the game's own colliders.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelGameHit {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The index of the segment in this round.
    pub segment: u32,
    /// `QUARREL_ROLE_OBSTACLE` by default.
    pub role: QuarrelRole,
    /// The layers that the collider is on; the lowest by default.
    pub layers: u32,
    /// The game's own number for the collider.
    pub collider: u64,
    /// How far along the segment it touches, from 0 to 1.
    pub fraction: f64,
    /// Out of the collider.
    pub normal: QuarrelVec3,
    /// Of the surface at the contact.
    pub surface_velocity: QuarrelVec3,
    /// Metres by which the shot is inside at the start. A shot that bounces is pushed out.
    pub depth: f64,
    /// Multiplies the shot's restitution; 1 by default.
    pub restitution_scale: f64,
    /// Multiplies the shot's friction; 1 by default.
    pub friction_scale: f64,
}

growable!(QuarrelSegment.ignored, QuarrelGameHit.friction_scale);

impl From<&Segment> for QuarrelSegment {
    fn from(segment: &Segment) -> Self {
        Self {
            struct_size: 0,
            layers: segment.layers,
            ignored_count: segment.ignored().len() as u32,
            reserved: 0,
            start: segment.start.into(),
            end: segment.end.into(),
            radius: segment.radius,
            tick: segment.tick,
            start_fraction: segment.fractions[0],
            end_fraction: segment.fractions[1],
            shot: segment.shot.to_c(),
            tag: segment.tag,
            ignored: segment.ignored().as_ptr(),
        }
    }
}

impl Default for QuarrelGameHit {
    fn default() -> Self {
        Self { layers: 1, restitution_scale: 1.0, friction_scale: 1.0, ..Self::zeroed() }
    }
}

impl QuarrelGameHit {
    pub(crate) fn build(self) -> Outcome<GameHit> {
        let mut hit =
            GameHit::new(self.segment as usize, self.collider, self.fraction, self.normal.get());
        set!(hit, self, {
            numbers: depth, restitution_scale, friction_scale;
            integers: layers;
            vectors: surface_velocity;
        });
        Ok(hit.role(choice("role", self.role, &ROLES)?))
    }
}

fn no_rounds() -> Refusal {
    out_of_turn("has begun neither a step nor a prediction")
}

/// Fills a `QuarrelGameHit` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_game_hit(
    def: *mut QuarrelGameHit,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Begins one tick against the game's own colliders, as well as the world's. While there are
/// segments, cast them and reply; then finish the step. Until then the world takes no other call.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_begin_step(world: QuarrelWorld) -> QuarrelStatus {
    guard(|| {
        Session::write(world, |session| session.begin(|world| Ok(Rounds::Step(world.begin_step()))))
    })
}

/// Begins to predict `unfired` shots and then `live` ones against the game's own colliders too, in
/// rounds as in a step. Until the prediction is finished, the world can be read but not changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_begin_prediction(
    world: QuarrelWorld,
    unfired: *const QuarrelShot,
    unfired_count: u32,
    live: *const QuarrelShotId,
    live_count: u32,
    seconds: f64,
) -> QuarrelStatus {
    guard(|| {
        let unfired =
            Definitions::new("unfired", unfired, unfired_count)?.convert(QuarrelShot::build)?;
        let live = array("live", live, live_count)?.iter().map(|&id| ShotId::from_c("live", id));
        let live = live.collect::<Outcome<Vec<_>>>()?;
        let begin = |world: &'static mut World| {
            let forecast = Box::new(world.begin_prediction(&unfired, &live, seconds)?);
            Ok(Rounds::Forecast { forecast, shots: unfired.len() + live.len() })
        };
        Session::write(world, |session| session.begin(begin))
    })
}

/// Lists what the game must cast in this round. There are none once every shot is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_segments(
    world: QuarrelWorld,
    segments: *mut QuarrelSegment,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    guard(|| {
        let list = List::sized("segments", segments, struct_size, capacity, count)?;
        Session::read(world, |session| {
            let segments = match &session.rounds {
                Rounds::Step(step) => step.segments(),
                Rounds::Forecast { forecast, .. } => forecast.segments(),
                Rounds::None => return Err(no_rounds()),
            };
            list.fill(segments.iter().map(Into::into))
        })
    })
}

/// Ends the round. A segment without a hit touches nothing of the game's; of several hits on one, the
/// earliest counts. If a hit is refused, none is taken, and the round can be answered again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_reply(
    world: QuarrelWorld,
    hits: *const QuarrelGameHit,
    hit_count: u32,
) -> QuarrelStatus {
    guard(|| {
        let given = Definitions::new("hits", hits, hit_count)?;
        Session::write(world, |Session { rounds, hits, .. }| {
            hits.clear();
            given.map(QuarrelGameHit::build).try_for_each(|hit| hit.map(|hit| hits.push(hit)))?;
            match rounds {
                Rounds::Step(step) => Ok(step.reply(hits)?),
                Rounds::Forecast { forecast, .. } => Ok(forecast.reply(hits)?),
                Rounds::None => Err(no_rounds()),
            }
        })
    })
}

/// Finishes the tick, as if the game had no more hits. The events then tell of it.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_finish_step(world: QuarrelWorld) -> QuarrelStatus {
    guard(|| {
        Session::write(world, |session| {
            if !matches!(session.rounds, Rounds::Step(_)) {
                return Err(out_of_turn("has not begun a step"));
            }
            session.rounds = Rounds::None;
            Ok(())
        })
    })
}

/// Finishes the predictions, as if the game had no more hits, and gives one for each shot, in order.
/// `prediction_count` is the number of shots, or 0 to drop them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_finish_prediction(
    world: QuarrelWorld,
    predictions: *mut QuarrelPrediction,
    prediction_count: u32,
) -> QuarrelStatus {
    guard(|| {
        let out = Out::array("predictions", predictions, prediction_count)?;
        Session::write(world, |session| {
            let Rounds::Forecast { shots, .. } = session.rounds else {
                return Err(out_of_turn("has not begun a prediction"));
            };
            if ![0, shots].contains(&(prediction_count as usize)) {
                let cause = format_args!("must be {shots} or 0, not {prediction_count}");
                return Err(Refusal::invalid("prediction_count", cause));
            }
            match std::mem::take(&mut session.rounds) {
                Rounds::Forecast { forecast, .. } if prediction_count > 0 => {
                    register_all(forecast.finish(), &out)
                }
                _ => Ok(()),
            }
        })
    })
}

/// Frees the shots that rest on, or are stuck in, one of the game's own colliders. Call it when that
/// collider moves or goes.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_wake_shots_on(world: QuarrelWorld, collider: u64) -> QuarrelStatus {
    changing(world, |world| {
        world.wake_shots_on(collider);
        Ok(())
    })
}
