//! Previews of a flight.

use godot::prelude::*;
use quarrel::{Prediction, Shot};

use crate::casts::answer_rounds;
use crate::event::QuarrelEvent;
use crate::failure::Result;
use crate::simulation::Simulation;

#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct QuarrelPrediction {
    /// A packed array of vectors.
    #[var(no_set)]
    points: Variant,
    /// Of each point, in seconds from now.
    #[var(no_set)]
    times: PackedFloat64Array,
    #[var(no_set)]
    events: Array<Gd<QuarrelEvent>>,
    #[var(no_set)]
    first_hit: Option<Gd<QuarrelEvent>>,
}

impl Simulation {
    pub fn flight_of(&mut self, shot: Shot, seconds: f64) -> Result<Prediction> {
        if !self.begin_casts() {
            return Ok(self.world.predict(&shot, seconds)?);
        }
        let forecast = self.world.begin_prediction(&[shot], &[], seconds)?;
        let mut paths = answer_rounds!(forecast, |index, it| Ok(self.caster.answer(index, it)));
        Ok(paths.remove(0))
    }

    pub fn predict(&mut self, shot: Shot, seconds: f64) -> Result<Gd<QuarrelPrediction>> {
        self.catch_up();
        let path = self.flight_of(shot, seconds)?;
        Ok(Gd::from_object(QuarrelPrediction {
            points: self.space.vectors(path.points()),
            times: path.times().into(),
            events: self.events(path.events()),
            first_hit: path.first_hit().map(|it| self.event(it)),
        }))
    }
}
