//! Our flight in the game's own level: segments out, hits in.

use quarrel::options::Declared;
use quarrel::{GameHit, ShotId, World};

use crate::export::*;
use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::prediction::{QuarrelPrediction, register_all};
use crate::session::*;
use crate::status::*;
use crate::world::QuarrelWorld;

impl QuarrelGameHit {
    pub(crate) fn build(self) -> Outcome<GameHit> {
        self.fill_game_hit(GameHit::blank().fraction(self.fraction))
    }
}

fn no_rounds() -> Refusal {
    out_of_turn("has begun neither a step nor a prediction")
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
            list.fill(segments.iter().map(Export::export))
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
