//! The directions and speeds of one volley.

use std::f64::consts::{PI, TAU};

use crate::colliders::Colliders;
use crate::defs::{Arrangement, Pattern, Shot, TargetId};
use crate::flight::Environment;
use crate::math::{Random, Vector};

/// The turn from one point of a sunflower spiral to the next, in radians: π (3 − √5).
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// Where, when and by whom a volley is fired.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Muzzle {
    pub position: Vector,
    pub velocity: Vector,
    /// Of unit length.
    pub heading: Vector,
    pub fraction: f64,
    pub owner: Option<TargetId>,
    pub tag: u64,
    /// How many volleys came before.
    pub volley: u64,
    pub random: Random,
}

impl Pattern {
    /// The heading that it was given, if any.
    pub(crate) fn heading(&self) -> Option<Vector> {
        self.direction?.unit()
    }

    pub(crate) fn shots(
        &self,
        muzzle: Muzzle,
        world: &Environment,
    ) -> impl Iterator<Item = Shot> + use<> {
        let (pattern, is_flat) = (*self, world.is_flat);
        let axis =
            self.axis.filter(|_| !is_flat).and_then(Vector::unit).unwrap_or(world.turning_axis());
        let mut heading = if is_flat {
            muzzle.heading.flat().unit().unwrap_or(Vector::X)
        } else {
            muzzle.heading
        };
        // Turned about itself, a heading would send a whole ring one way.
        if matches!(self.arrangement, Arrangement::Ring)
            && self.count > 1
            && heading.cross(axis).length() < 1e-6
        {
            heading = axis.perpendicular();
        }
        let heading = turned(heading, axis, libm::fmod(self.twist * muzzle.volley as f64, TAU));
        (0..self.count).map(move |index| {
            let random = muzzle.random.at(index as u64);
            let direction = pattern.scattered(
                pattern.direction_of(index, heading, axis, is_flat),
                random,
                is_flat,
            );
            let speed = pattern.speed + pattern.speed_spread * random.at(2).signed();
            let position = muzzle.position + direction * pattern.offset;
            Shot {
                carrier_velocity: muzzle.velocity * pattern.inherit_velocity,
                fraction: muzzle.fraction,
                owner: muzzle.owner,
                tag: muzzle.tag,
                seed: random.at(3).bits(),
                upgrades: pattern.upgrades,
                ..Shot::new(pattern.kind, position.to_array(), (direction * speed).to_array())
            }
        })
    }

    fn direction_of(&self, index: usize, heading: Vector, axis: Vector, is_flat: bool) -> Vector {
        let (index, count) = (index as f64, self.count as f64);
        let ring = || turned(heading, axis, TAU * index / count);
        let fan = |angle: f64| {
            // A fan is flat, and tilts with its heading.
            let tilted = Some(axis.across(heading)).filter(|it| it.length() >= 1e-6);
            let axis = tilted.and_then(Vector::unit).unwrap_or(heading.perpendicular());
            turned(heading, axis, angle * (index / (count - 1.0) - 0.5))
        };
        match self.arrangement {
            _ if self.count == 1 => heading,
            Arrangement::Ring => ring(),
            Arrangement::Fan(angle) => fan(angle),
            Arrangement::Cone(PI) if is_flat => ring(),
            Arrangement::Cone(half) if is_flat => fan(2.0 * half),
            Arrangement::Cone(half) => {
                in_cone(heading, half, (index + 0.5) / count, GOLDEN_ANGLE * index)
            }
        }
    }

    fn scattered(&self, direction: Vector, random: Random, is_flat: bool) -> Vector {
        if self.spread == 0.0 {
            direction
        } else if is_flat {
            turned(direction, Vector::Z, self.spread * random.at(0).signed())
        } else {
            in_cone(direction, self.spread, random.at(0).fraction(), TAU * random.at(1).fraction())
        }
    }
}

/// Rodrigues' rotation about a unit axis.
fn turned(vector: Vector, axis: Vector, angle: f64) -> Vector {
    let (sine, cosine) = libm::sincos(angle);
    vector * cosine + axis.cross(vector) * sine + axis * (axis.dot(vector) * (1.0 - cosine))
}

/// The direction that has `fraction` of a cone's solid angle nearer to its middle.
fn in_cone(middle: Vector, half_angle: f64, fraction: f64, around: f64) -> Vector {
    // The solid angle grows as the square of the sine of half the angle from the middle.
    let half_sine_squared = fraction * libm::sin(half_angle / 2.0) * libm::sin(half_angle / 2.0);
    let sine = 2.0 * (half_sine_squared * (1.0 - half_sine_squared)).sqrt();
    middle * (1.0 - 2.0 * half_sine_squared) + turned(middle.perpendicular(), middle, around) * sine
}

/// From a point to a target, if that is there, at a fraction of a tick.
pub(crate) fn heading_to(
    target: Option<TargetId>,
    from: Vector,
    colliders: &Colliders,
    (tick, fraction): (u64, f64),
) -> Option<Vector> {
    (colliders.find(target?.into())?.position_in(tick, fraction, colliders.dt) - from).unit()
}
