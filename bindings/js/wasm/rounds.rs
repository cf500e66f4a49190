//! Ticks and predictions whose segments the game casts.
//!
//! The engine's `Step` and `Forecast` borrow the world, and must last from one call to the next, so
//! the world moves in with them until they are finished.

use js_sys::Float64Array;
use quarrel::{Forecast, GameHit, Shot, ShotId, Step, World};
use self_cell::{MutBorrow, self_cell};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::generated::pack_segments;
use crate::input::arguments;
use crate::objects::{RawPrediction, RawWorld};

/// `None` once it has been finished.
type OpenForecast<'w> = Option<Forecast<'w>>;

self_cell! {
    pub(crate) struct Stepping {
        owner: MutBorrow<Box<World>>,
        #[covariant]
        dependent: Step,
    }
}

self_cell! {
    pub(crate) struct Forecasting {
        owner: Box<World>,
        #[covariant]
        dependent: OpenForecast,
    }
}

#[derive(Default)]
pub(crate) enum Phase {
    Idle(Box<World>),
    Stepping(Stepping),
    Forecasting(Forecasting),
    /// Only within a call, while the world goes from one of the others to the next.
    #[default]
    Moving,
}

fn busy() -> Failure {
    Failure::of("state", "world", "is in a step or a prediction: call its finish() first")
}

impl RawWorld {
    pub(crate) fn world(&self) -> Result<&World> {
        match &self.phase {
            Phase::Idle(world) => Ok(world),
            Phase::Forecasting(open) => Ok(open.borrow_owner()),
            _ => Err(busy()),
        }
    }

    pub(crate) fn world_mut(&mut self) -> Result<&mut World> {
        if let Phase::Idle(world) = &mut self.phase { Ok(world) } else { Err(busy()) }
    }

    fn take_world(&mut self) -> Result<Box<World>> {
        match std::mem::take(&mut self.phase) {
            Phase::Idle(world) => Ok(world),
            other => {
                self.phase = other;
                Err(busy())
            }
        }
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn begin_step(&mut self) -> Result {
        let world = MutBorrow::new(self.take_world()?);
        self.phase = Phase::Stepping(Stepping::new(world, |it| it.borrow_mut().begin_step()));
        Ok(())
    }

    pub fn begin_prediction(
        &mut self,
        unfired: &JsValue,
        live: &JsValue,
        seconds: &JsValue,
    ) -> Result {
        arguments!(unfired: Vec<Shot>, live: Vec<ShotId>, seconds);
        let begun = Forecasting::try_new_or_recover(self.take_world()?, |world| {
            world.begin_prediction(&unfired, &live, seconds).map(Some)
        });
        let outcome;
        (self.phase, outcome) = match begun {
            Ok(open) => (Phase::Forecasting(open), Ok(())),
            Err((world, error)) => (Phase::Idle(world), Err(error.into())),
        };
        outcome
    }

    pub fn segments(&self) -> Float64Array {
        pack_segments(match &self.phase {
            Phase::Stepping(open) => open.borrow_dependent().segments(),
            Phase::Forecasting(open) => {
                open.borrow_dependent().as_ref().map_or(&[][..], Forecast::segments)
            }
            _ => &[],
        })
    }

    pub fn reply(&mut self, hits: &JsValue) -> Result {
        arguments!(hits: Vec<GameHit>);
        Ok(match &mut self.phase {
            Phase::Stepping(open) => open.with_dependent_mut(|_, step| step.reply(&hits)),
            Phase::Forecasting(open) => open.with_dependent_mut(|_, forecast| {
                forecast.as_mut().map_or(Ok(()), |it| it.reply(&hits))
            }),
            _ => Ok(()),
        }?)
    }

    /// Ends a step or a prediction. The latter is run to its end only if it `is_wanted`.
    pub fn finish(&mut self, is_wanted: bool) -> Vec<RawPrediction> {
        let mut predictions = Vec::new();
        self.phase = match std::mem::take(&mut self.phase) {
            Phase::Stepping(open) => Phase::Idle(open.into_owner().into_inner()),
            Phase::Forecasting(mut open) => {
                open.with_dependent_mut(|_, forecast| {
                    let wanted = forecast.take().filter(|_| is_wanted);
                    predictions
                        .extend(wanted.into_iter().flat_map(Forecast::finish).map(RawPrediction));
                });
                Phase::Idle(open.into_owner())
            }
            other => other,
        };
        predictions
    }
}
