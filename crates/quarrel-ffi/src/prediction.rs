//! What a shot will do.

use quarrel::Prediction;
use quarrel::glam::DVec3;

use crate::export::*;
use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

/// A shot's future. Its times count from when the shot is fired or, for a live one, from now; its
/// events keep the world's time.
pub type QuarrelPrediction = QuarrelHandle;

// Points are lent without a copy.
const _: () = assert!(size_of::<DVec3>() == size_of::<QuarrelVec3>());

impl Object for Prediction {
    const TYPE: Type = Type::Prediction;
    const FIELD: &'static str = "prediction";
}

pub(crate) fn register_all(predictions: Vec<Prediction>, out: &Out<QuarrelPrediction>) -> Outcome {
    for (index, prediction) in predictions.into_iter().enumerate() {
        out.put_at(index, prediction.register()?);
    }
    Ok(())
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
    asking(prediction, |it: &Prediction| Out::sized("path", path, struct_size)?.put(it.export()))
}

/// Fills `points` from the start to the end, equally far apart along the path: an arc's dots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_evenly_spaced(
    prediction: QuarrelPrediction,
    points: *mut QuarrelVec3,
    point_count: u32,
) -> QuarrelStatus {
    asking(prediction, |it: &Prediction| {
        Out::array("points", points, point_count)?
            .fill(it.evenly_spaced(point_count as usize)?.iter().map(Export::export))
    })
}
