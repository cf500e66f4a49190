//! The calls that predict.

use super::World;
use crate::defs::{Shot, ShotId};
use crate::error::Result;
use crate::predict::{Forecast, Prediction};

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
        self.predict_from(self.sim.state.tick, shot, seconds)
    }

    /// As [`World::predict`], for a shot that will be fired when [`World::tick`] is `tick`.
    pub fn predict_from(&self, tick: u64, shot: &Shot, seconds: f64) -> Result<Prediction> {
        self.sim.predict_from(tick, shot, seconds)
    }

    /// What a live shot will do in the next `seconds`.
    pub fn predict_shot(&self, shot: ShotId, seconds: f64) -> Result<Prediction> {
        Ok(self.sim.predict_one(self.sim.live(shot, seconds)?, &[]))
    }

    /// Many predictions at once, spread over threads. Each is as [`World::predict`] gives it.
    pub fn predict_all(&self, shots: &[Shot], seconds: f64) -> Result<Vec<Prediction>> {
        Ok(self.sim.forecast(shots, &[], seconds)?.finish())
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
        let mut forecast = self.sim.forecast(unfired, live, seconds)?;
        forecast.ask();
        Ok(forecast)
    }
}
