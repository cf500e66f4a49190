//! The directions and speeds of one volley.

use std::f64::consts::{PI, TAU};

use crate::builder::setters;
use crate::codec::stored;
use crate::flight::Environment;
use crate::math::{Random, Vector};
use crate::{KindId, Result, Shot, TargetId, check, limits};

/// The turn from one point of a sunflower spiral to the next, in radians: π (3 − √5).
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

#[derive(Clone, Copy, Debug)]
enum Arrangement {
    Ring,
    /// The angle from the first shot to the last.
    Fan(f64),
    /// The angle from the middle to the rim.
    Cone(f64),
}

stored! { enum Arrangement { 0 Ring, 1 Fan(value), 2 Cone(value) } }

/// One volley: shots of one kind, laid out round a heading.
///
/// An [`Emitter`](crate::Emitter) fires it on a schedule, and
/// [`World::add_release`](crate::World::add_release) makes a shot fire it.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// # let pellet = world.add_kind(Kind::new())?;
/// let buckshot = Pattern::cone(pellet, 9, 0.05).speed(300.0).speed_spread(20.0).spread(0.01);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub(crate) kind: KindId,
    pub(crate) count: usize,
    arrangement: Arrangement,
    twist: f64,
    speed: f64,
    speed_spread: f64,
    spread: f64,
    pub(crate) offset: f64,
    inherit_velocity: f64,
    direction: Option<Vector>,
    axis: Option<Vector>,
}

stored! {
    struct Pattern {
        kind, count, arrangement, twist, speed, speed_spread, spread, offset, inherit_velocity,
        direction, axis,
    }
}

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
    fn new(kind: KindId, count: usize, arrangement: Arrangement) -> Self {
        let (speed_spread, spread, offset, inherit_velocity, direction, axis) = Default::default();
        Self {
            kind,
            count,
            arrangement,
            twist: 0.0,
            speed: 10.0,
            speed_spread,
            spread,
            offset,
            inherit_velocity,
            direction,
            axis,
        }
    }

    /// Evenly all round the [axis](Self::axis), the first along the heading.
    pub fn ring(kind: KindId, count: usize) -> Self {
        Self::new(kind, count, Arrangement::Ring)
    }

    /// A ring of `arms` shots that turns by `twist` radians from each volley to the next.
    pub fn spiral(kind: KindId, arms: usize, twist: f64) -> Self {
        Self::ring(kind, arms).twist(twist)
    }

    /// Evenly over `angle` radians, centred on the heading and spreading across the [axis](Self::axis).
    pub fn fan(kind: KindId, count: usize, angle: f64) -> Self {
        Self::new(kind, count, Arrangement::Fan(angle))
    }

    /// Evenly through a cone that is `angle` radians from side to side. In 2D, a fan.
    pub fn cone(kind: KindId, count: usize, angle: f64) -> Self {
        Self::new(kind, count, Arrangement::Cone(angle / 2.0))
    }

    /// Evenly in all directions. In 2D, a ring.
    pub fn sphere(kind: KindId, count: usize) -> Self {
        Self::new(kind, count, Arrangement::Cone(PI))
    }

    setters! {
        /// Metres a second at the muzzle; 10 by default.
        speed: f64,
        /// Each shot's speed is changed at random by up to this, either way.
        speed_spread: f64,
        /// Each shot's direction is changed at random by up to so many radians.
        spread: f64,
        /// Radians that the heading turns about the axis from each volley to the next.
        twist: f64,
        /// Metres from the muzzle, along its own direction, at which each shot starts.
        offset: f64,
        /// The share of the velocity of what fires it that is added to each shot's.
        inherit_velocity: f64,
        /// The heading. By default +x for an emitter; for a release, out of the obstacle that the
        /// shot touched, or else along its velocity.
        direction: Some(vector),
        /// What rings, fans and twists turn about in 3D; up by default. In 2D it is always z.
        axis: Some(vector),
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::count("count", self.count, limits::SHOTS)?;
        check::within("count", self.count as f64, 1.0, limits::SHOTS as f64)?;
        match self.arrangement {
            Arrangement::Ring => {}
            Arrangement::Fan(angle) => check::within("angle", angle, 0.0, TAU)?,
            Arrangement::Cone(half) => check::within("angle", 2.0 * half, 0.0, TAU)?,
        }
        check::within("twist", self.twist, -TAU, TAU)?;
        check::within("speed", self.speed, 0.0, limits::SPEED)?;
        check::within(
            "speed_spread",
            self.speed_spread,
            0.0,
            self.speed.min(limits::SPEED - self.speed),
        )?;
        check::within("spread", self.spread, 0.0, PI)?;
        check::within("offset", self.offset, 0.0, limits::COORDINATE)?;
        check::within("inherit_velocity", self.inherit_velocity, -1e3, 1e3)?;
        self.direction
            .iter()
            .try_for_each(|&direction| check::direction("direction", direction).map(drop))?;
        self.axis.iter().try_for_each(|&axis| check::direction("axis", axis).map(drop))
    }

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
