//! Shots that steer.

mod arrive;
mod formulas;
mod fuses;
mod homing;
mod refusals;
mod rocket;
mod seeking;
mod stages;

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

fn of_type(world: &World, wanted: EventType) -> Vec<Event> {
    world.events().iter().filter(|event| event.event_type() == wanted).copied().collect()
}

/// The name and time of each stage that was entered in the last call.
fn stages_entered(world: &World) -> Vec<(&str, f64)> {
    let named = |it: &Event| Some((world.stage_name(it.kind(), it.stage()?).unwrap(), it.time()));
    world.events().iter().filter_map(named).collect()
}

fn direction(dice: &mut Dice) -> DVec3 {
    std::iter::repeat_with(|| dice.vector(1.0)).find(|it| it.length() <= 1.0).unwrap().normalize()
}

/// A kind that is sure to burst only at its own goal, among others.
fn ghost() -> Kind {
    Kind::new().hits(0)
}
