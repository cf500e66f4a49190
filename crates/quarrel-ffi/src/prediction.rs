//! What a shot will do.

use quarrel::glam::DVec3;
use quarrel::{Moment, Prediction};

use crate::event::QuarrelEvent;
use crate::firing::id;
use crate::handles::{Object, QuarrelHandle, QuarrelShotId, Type};
use crate::memory::{Definitions, Growable, List, Out, growable, read};
use crate::session::reading;
use crate::shot::QuarrelShot;
use crate::shot_state::{QuarrelFlightReport, QuarrelShotState};
use crate::status::{Outcome, QuarrelStatus, answer, guard};
use crate::values::*;
use crate::world::QuarrelWorld;

/// A shot's future. Its times count from when the shot is fired or, for a live one, from now; its
/// events keep the world's time.
pub type QuarrelPrediction = QuarrelHandle;

/// A prediction's path. Its arrays are the prediction's own, and last until that is freed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelPath {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The length of `points` and of `times`.
    pub count: u32,
    /// Flag: the shot ends within the time predicted.
    pub has_ended: u32,
    /// Not used.
    pub reserved: u32,
    /// The world's time at the start.
    pub start_time: f64,
    /// Seconds until the shot ends, or else until the end of the last tick predicted.
    pub duration: f64,
    /// Metres along the path.
    pub length: f64,
    /// When it first comes to rest or sticks, or `QUARREL_UNSET`.
    pub rest_time: f64,
    /// The shot's centre at the start, at every contact and at the end of every tick.
    pub points: *const QuarrelVec3,
    /// When it is at each point.
    pub times: *const f64,
}

/// A shot at one time on its predicted path.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelMoment {
    /// Seconds since the prediction's start.
    pub time: f64,
    /// Of its centre.
    pub position: QuarrelVec3,
    /// Metres a second.
    pub velocity: QuarrelVec3,
}

growable!(QuarrelPath.times);
// Points are lent without a copy.
const _: () = assert!(size_of::<DVec3>() == size_of::<QuarrelVec3>());

impl Object for Prediction {
    const TYPE: Type = Type::Prediction;
    const FIELD: &'static str = "prediction";
}

impl From<Moment> for QuarrelMoment {
    fn from(moment: Moment) -> Self {
        Self {
            time: moment.time,
            position: moment.position.into(),
            velocity: moment.velocity.into(),
        }
    }
}

pub(crate) fn register_all(predictions: Vec<Prediction>, out: &Out<QuarrelPrediction>) -> Outcome {
    for (index, prediction) in predictions.into_iter().enumerate() {
        out.put_at(index, prediction.register()?);
    }
    Ok(())
}

fn asking(
    prediction: QuarrelPrediction,
    call: impl FnOnce(&Prediction) -> Outcome,
) -> QuarrelStatus {
    guard(|| Prediction::read(prediction, call))
}

/// What a shot will do in the `seconds` after it is fired. If it is fired before the next tick and
/// the game changes nothing, its flight equals this bit for bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_predict(
    world: QuarrelWorld,
    shot: *const QuarrelShot,
    seconds: f64,
    prediction: *mut QuarrelPrediction,
) -> QuarrelStatus {
    reading(world, |world| {
        let shot = read("shot", shot)?.build()?;
        Out::new("prediction", prediction)?.put(world.predict(&shot, seconds)?.register()?)
    })
}

/// As `quarrel_world_predict`, for a shot that will be fired when the world's tick is `tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_predict_from(
    world: QuarrelWorld,
    tick: u64,
    shot: *const QuarrelShot,
    seconds: f64,
    prediction: *mut QuarrelPrediction,
) -> QuarrelStatus {
    reading(world, |world| {
        let shot = read("shot", shot)?.build()?;
        Out::new("prediction", prediction)?
            .put(world.predict_from(tick, &shot, seconds)?.register()?)
    })
}

/// What a live shot will do in the next `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_predict_shot(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    seconds: f64,
    prediction: *mut QuarrelPrediction,
) -> QuarrelStatus {
    reading(world, |world| {
        Out::new("prediction", prediction)?.put(world.predict_shot(id(shot)?, seconds)?.register()?)
    })
}

/// Predicts many shots at once, over threads. `predictions` gets one for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_predict_all(
    world: QuarrelWorld,
    shots: *const QuarrelShot,
    shot_count: u32,
    seconds: f64,
    predictions: *mut QuarrelPrediction,
) -> QuarrelStatus {
    reading(world, |world| {
        let out = Out::array("predictions", predictions, shot_count)?;
        let shots = Definitions::new("shots", shots, shot_count)?.convert(QuarrelShot::build)?;
        register_all(world.predict_all(&shots, seconds)?, &out)
    })
}

/// Reads the path, with no copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_path(
    prediction: QuarrelPrediction,
    path: *mut QuarrelPath,
    struct_size: u32,
) -> QuarrelStatus {
    asking(prediction, |it| {
        Out::sized("path", path, struct_size)?.put(QuarrelPath {
            count: it.points().len() as u32,
            has_ended: it.has_ended().into(),
            start_time: it.start_time(),
            duration: it.duration(),
            length: it.length(),
            rest_time: or_unset(it.rest().map(|rest| rest.time)),
            points: it.points().as_ptr().cast(),
            times: it.times().as_ptr(),
            ..QuarrelPath::zeroed()
        })
    })
}

/// Lists the events that the shot will have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_events(
    prediction: QuarrelPrediction,
    events: *mut QuarrelEvent,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(prediction, |it| {
        List::sized("events", events, struct_size, capacity, count)?
            .fill(it.events().iter().map(Into::into))
    })
}

/// The first time that it hits, bounces off or sticks in anything, or `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_first_hit(
    prediction: QuarrelPrediction,
    event: *mut QuarrelEvent,
    struct_size: u32,
) -> QuarrelStatus {
    asking(prediction, |it| {
        Out::sized("event", event, struct_size)?.put(answer(it.first_hit())?.into())
    })
}

/// The shot at the end of the prediction, or as it ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_end(
    prediction: QuarrelPrediction,
    state: *mut QuarrelShotState,
    struct_size: u32,
) -> QuarrelStatus {
    asking(prediction, |it| Out::sized("state", state, struct_size)?.put(it.end().into()))
}

/// The flight report at that time; `QUARREL_NO_ANSWER` if the shot keeps none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_report(
    prediction: QuarrelPrediction,
    report: *mut QuarrelFlightReport,
    struct_size: u32,
) -> QuarrelStatus {
    asking(prediction, |it| {
        Out::sized("report", report, struct_size)?.put(answer(it.report())?.into())
    })
}

/// The shot after so many seconds; `QUARREL_NO_ANSWER` outside the duration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_at(
    prediction: QuarrelPrediction,
    seconds: f64,
    moment: *mut QuarrelMoment,
) -> QuarrelStatus {
    asking(prediction, |it| Out::new("moment", moment)?.put(answer(it.at(seconds))?.into()))
}

/// Lists each time that its centre passes through a plane, in either direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_crossings(
    prediction: QuarrelPrediction,
    point: QuarrelVec3,
    normal: QuarrelVec3,
    moments: *mut QuarrelMoment,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(prediction, |it| {
        let crossings: Vec<_> = it.crossings(point.get(), normal.get())?.map(Into::into).collect();
        List::new("moments", moments, capacity, count)?.fill(crossings.into_iter())
    })
}

/// Fills `points` from the start to the end, equally far apart along the path: an arc's dots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_evenly_spaced(
    prediction: QuarrelPrediction,
    points: *mut QuarrelVec3,
    point_count: u32,
) -> QuarrelStatus {
    asking(prediction, |it| {
        Out::array("points", points, point_count)?
            .fill(it.evenly_spaced(point_count as usize)?.into_iter().map(Into::into))
    })
}

/// Lists a point every `spacing` metres along the path, from its start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_every(
    prediction: QuarrelPrediction,
    spacing: f64,
    points: *mut QuarrelVec3,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(prediction, |it| {
        List::new("points", points, capacity, count)?
            .fill(it.every(spacing)?.into_iter().map(Into::into))
    })
}
