//! The closed forms that need no world. Each gives null where there is no answer.

use godot::prelude::*;
use quarrel::formulas::{self, Launch};
use quarrel::glam::DVec3;

use crate::failure::{Result, logged};
use crate::space::{Space, vector};

#[derive(GodotClass)]
#[class(no_init, tool, base = Object)]
struct QuarrelFormulas;

/// The answer's vectors are of the same space as the first that is given.
fn answer<T>(
    vectors: [&Variant; 2],
    solve: impl FnOnce(DVec3, DVec3) -> Option<T>,
    show: impl FnOnce(Space, T) -> Variant,
) -> Variant {
    let space =
        if vectors[0].get_type() == VariantType::VECTOR2 { Space::Flat } else { Space::Solid };
    let read = || -> Result<_> {
        Ok((vector("the first", vectors[0])?, vector("the second", vectors[1])?))
    };
    logged(read()).and_then(|(a, b)| solve(a, b)).map_or_else(Variant::nil, |it| show(space, it))
}

fn launch(space: Space, it: Launch<DVec3>) -> Variant {
    vdict! { "velocity" => &space.vector(it.velocity), "time" => it.time }.to_variant()
}

#[godot_api]
impl QuarrelFormulas {
    #[func]
    fn lead(offset: Variant, velocity: Variant, speed: f64) -> Variant {
        answer([&offset, &velocity], |offset, it| formulas::lead(offset, it, speed), launch)
    }

    #[func]
    fn launch_for_time(offset: Variant, time: f64, gravity: Variant) -> Variant {
        answer(
            [&offset, &gravity],
            |offset, it| formulas::launch_for_time(offset, time, it),
            launch,
        )
    }

    #[func]
    fn launch_for_apex(offset: Variant, height: f64, gravity: Variant) -> Variant {
        answer(
            [&offset, &gravity],
            |offset, it| formulas::launch_for_apex(offset, height, it),
            launch,
        )
    }

    #[func]
    fn launch_for_angle(offset: Variant, elevation: f64, gravity: Variant) -> Variant {
        answer(
            [&offset, &gravity],
            |offset, it| formulas::launch_for_angle(offset, elevation, it),
            launch,
        )
    }

    #[func]
    fn launches_at_speed(offset: Variant, speed: f64, gravity: Variant) -> Variant {
        let both = |space, arcs: [_; 2]| {
            VarArray::from_iter(arcs.map(|it| launch(space, it))).to_variant()
        };
        answer(
            [&offset, &gravity],
            |offset, it| formulas::launches_at_speed(offset, speed, it),
            both,
        )
    }

    #[func]
    fn slowest_launch(offset: Variant, gravity: Variant) -> Variant {
        answer([&offset, &gravity], formulas::slowest_launch, launch)
    }

    #[func]
    fn turn_toward(vector: Variant, direction: Variant, angle: f64) -> Variant {
        answer(
            [&vector, &direction],
            |it, toward| formulas::turn_toward(it, toward, angle),
            Space::vector,
        )
    }

    #[func]
    fn greatest_range(speed: f64, height: f64, gravity: f64) -> Variant {
        let range = formulas::greatest_range(speed, height, gravity);
        range.map_or_else(Variant::nil, |it| {
            vdict! { "distance" => it.distance, "elevation" => it.elevation }.to_variant()
        })
    }
}
