//! The engine's steering laws, for a game that moves its own objects. They work in `f32`.

use std::f64::consts::{PI, TAU};

use super::Coordinates;
use super::coordinates::{read, size, write};
use crate::defs::Arrive;
use crate::limits;
use crate::math::{IntoVector, V3};
use crate::steer::{GoalView, Pursuit, Turn};

/// The shortest turn from one heading to another, both in radians: above −π, and at most π.
///
/// ```
/// # use quarrel::formulas::angle_difference;
/// let turn = angle_difference(350f64.to_radians(), 10f64.to_radians()).unwrap();
/// assert!((turn.to_degrees() - 20.0).abs() < 1e-9);
/// ```
pub fn angle_difference(from: f64, to: f64) -> Option<f64> {
    let turn = libm::remainder(to - from, TAU);
    turn.is_finite().then_some(if turn <= -PI { PI } else { turn })
}

/// The shortest turn from one direction to another in the xy-plane: above −π, and at most π. A
/// positive one turns +x toward +y.
///
/// ```
/// # use quarrel::formulas::signed_angle;
/// assert_eq!(signed_angle([1.0, 0.0], [-3.0, 0.0]), Some(std::f64::consts::PI));
/// ```
pub fn signed_angle<V: Coordinates>(from: V, to: V) -> Option<f64> {
    let (from, to) = (read(from)?.flat().unit()?, read(to)?.flat().unit()?);
    angle_difference(0.0, libm::atan2(from.cross(to).z, from.dot(to)))
}

/// `vector`, turned the short way toward `direction` by at most `angle` radians; on an exact tie,
/// from +x toward +y. If either is zero, it stays as it is.
///
/// ```
/// # use quarrel::{formulas::turn_toward, glam::vec2};
/// assert_eq!(turn_toward(vec2(3.0, 0.0), vec2(0.0, 1.0), 2.0), Some(vec2(0.0, 3.0)));
/// ```
pub fn turn_toward<V: Coordinates>(vector: V, direction: V, angle: f64) -> Option<V> {
    let pursuit = pursuit(vector, direction)?;
    let turn = Turn::new(size(angle)? as f32);
    if pursuit.is_possible() { write(pursuit.turned(&turn).widen()) } else { Some(vector) }
}

/// The velocity for the next `dt` seconds of something that [homes](crate::Homing) on a goal at
/// `offset`. Keep `is_clearing` from call to call, starting with `false`.
///
/// ```
/// # use quarrel::{formulas::home, glam::vec2};
/// // The goal is at the centre of the turning circle, so the missile first flies straight on.
/// let (velocity, mut is_clearing) = (vec2(10.0, 0.0), false);
/// assert_eq!(home(vec2(0.0, 5.0), velocity, 2.0, 0.02, &mut is_clearing), Some(velocity));
/// ```
pub fn home<V: Coordinates>(
    offset: V,
    velocity: V,
    turn_rate: f64,
    dt: f64,
    is_clearing: &mut bool,
) -> Option<V> {
    let (pursuit, dt) = (pursuit(velocity, offset)?, step(dt)?);
    let mut latch = f32::from(*is_clearing);
    let turned = pursuit.steer(&Turn::new(rate(turn_rate)? * dt), dt, true, &mut latch);
    *is_clearing = latch > 0.0;
    if *is_clearing || !pursuit.is_possible() { Some(velocity) } else { write(turned.widen()) }
}

/// The velocity for the next `dt` seconds of something that [arrives](Arrive) on a goal at
/// `offset`. Move it by that velocity times `dt`.
///
/// ```
/// # use quarrel::{Arrive, formulas::arrive, glam::{Vec2, vec2}};
/// let (goal, mut position, mut velocity) = (vec2(20.0, 0.0), Vec2::ZERO, Vec2::ZERO);
/// for _ in 0..250 {
///     velocity = arrive(Arrive::new(5.0), goal - position, velocity, Vec2::ZERO, 10.0, 0.02).unwrap();
///     position += velocity * 0.02;
/// }
/// assert!(position.distance(goal) < 1e-4 && velocity.length() < 1e-4);
/// ```
pub fn arrive<V: Coordinates>(
    how: Arrive,
    offset: V,
    velocity: V,
    goal_velocity: V,
    max_speed: f64,
    dt: f64,
) -> Option<V> {
    let (velocity, dt) = (narrow(velocity)?, step(dt)?);
    let approach = how.approach(rate(max_speed)?, 1.0).ok()?;
    let acceleration =
        approach.acceleration(velocity, &view(offset, goal_velocity)?, V3::default(), dt);
    write((velocity + acceleration * dt).flushed().widen())
}

/// The waits that make flights of these lengths, to a goal that stands still, end together. For a
/// moving goal use [`World::time_salvo`](crate::World::time_salvo).
///
/// ```
/// assert_eq!(quarrel::formulas::salvo_waits(&[8.0, 11.0, 9.5]), Some(vec![3.0, 0.0, 1.5]));
/// ```
pub fn salvo_waits(flight_times: &[f64]) -> Option<Vec<f64>> {
    let longest = flight_times.iter().try_fold(0.0, |most, &time| Some(size(time)?.max(most)))?;
    Some(flight_times.iter().map(|time| longest - time).collect())
}

/// Vectors that both lie in the xy-plane turn as in a 2D world.
fn pursuit(velocity: impl IntoVector, aim: impl IntoVector) -> Option<Pursuit<f32>> {
    let (velocity, aim) = (narrow(velocity)?, narrow(aim)?);
    Some(Pursuit::new(velocity, aim, velocity.z == 0.0 && aim.z == 0.0))
}

pub(super) fn view(offset: impl IntoVector, velocity: impl IntoVector) -> Option<GoalView<f32>> {
    let (offset, velocity) = (narrow(offset)?, narrow(velocity)?);
    Some(GoalView { exists: true, offset, velocity, acceleration: V3::default() })
}

/// `None` unless it could lie between two places of a world.
pub(super) fn narrow(vector: impl IntoVector) -> Option<V3<f32>> {
    read(vector)
        .filter(|it| it.largest() <= 2.0 * limits::COORDINATE)
        .map(|it| it.narrow().flushed())
}

/// A speed, an acceleration or a turn rate.
pub(super) fn rate(value: f64) -> Option<f32> {
    (0.0..=limits::SPEED).contains(&value).then_some(value as f32)
}

pub(super) fn step(dt: f64) -> Option<f32> {
    (1e-6..=1e3).contains(&dt).then_some(dt as f32)
}
