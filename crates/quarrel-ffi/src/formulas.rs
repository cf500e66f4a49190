//! Closed forms that need no world.

use quarrel::formulas::{self, Walls};

use crate::export::*;
use crate::generated::*;
use crate::memory::*;
use crate::status::*;
use crate::values::*;

/// An upright box whose walls reflect a ball with no loss. Infinity stands for no wall on that side,
/// which in 2D is both sides of z.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelWalls {
    /// The least corner.
    pub min: QuarrelVec3,
    /// The greatest corner.
    pub max: QuarrelVec3,
    /// By which the ball's centre stays off the walls.
    pub ball_radius: f64,
}

impl QuarrelWalls {
    fn build(self) -> Walls {
        Walls::new(self.min.get(), self.max.get()).ball_radius(self.ball_radius)
    }
}

/// The body of a formula with one result.
unsafe fn solve<T: Copy, A: Export<T>>(
    field: &str,
    out: *mut T,
    formula: impl FnOnce() -> Option<A>,
) -> QuarrelStatus {
    guard(|| Out::new(field, out)?.put(answer(formula())?.export()))
}

/// How far `speed` carries on to ground that is `height` above the muzzle, and at what elevation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_greatest_range(
    speed: f64,
    height: f64,
    gravity: f64,
    distance: *mut f64,
    elevation: *mut f64,
) -> QuarrelStatus {
    guard(|| {
        let (distance, elevation) =
            (Out::new("distance", distance)?, Out::new("elevation", elevation)?);
        let range = answer(formulas::greatest_range(speed, height, gravity))?;
        distance.put(range.distance).and(elevation.put(range.elevation))
    })
}

/// The velocity for the next `dt` seconds of something that homes on a goal at `offset`. Keep the
/// flag `is_clearing` from call to call, starting with 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_home(
    offset: QuarrelVec3,
    velocity: QuarrelVec3,
    turn_rate: f64,
    dt: f64,
    is_clearing: *mut u32,
    next_velocity: *mut QuarrelVec3,
) -> QuarrelStatus {
    guard(|| {
        let mut clearing = flag("is_clearing", array("is_clearing", is_clearing, 1)?[0])?;
        let next =
            answer(formulas::home(offset.get(), velocity.get(), turn_rate, dt, &mut clearing))?;
        Out::new("next_velocity", next_velocity)?.put(next.export())?;
        Out::optional(is_clearing, 1).put(clearing.into())
    })
}

/// Fills `waits` with those that make flights of these lengths end together.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_salvo_waits(
    flight_times: *const f64,
    flight_count: u32,
    waits: *mut f64,
) -> QuarrelStatus {
    guard(|| {
        let found =
            answer(formulas::salvo_waits(array("flight_times", flight_times, flight_count)?))?;
        Out::array("waits", waits, flight_count)?.fill(found.into_iter())
    })
}

/// A ball after `seconds` of `damping`, through any number of walls. Infinitely many seconds give
/// the place where it stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_ball_after_seconds(
    ball: QuarrelBall,
    damping: f64,
    walls: QuarrelWalls,
    seconds: f64,
    later: *mut QuarrelBall,
) -> QuarrelStatus {
    let (position, velocity) = (ball.position.get(), ball.velocity.get());
    solve("later", later, || {
        formulas::ball_after_seconds(position, velocity, damping, walls.build(), seconds)
    })
}

/// A ball after so many `frames` of `position += velocity; velocity *= factor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_ball_after_frames(
    ball: QuarrelBall,
    factor: f64,
    walls: QuarrelWalls,
    frames: u64,
    later: *mut QuarrelBall,
) -> QuarrelStatus {
    let (position, velocity) = (ball.position.get(), ball.velocity.get());
    solve("later", later, || {
        formulas::ball_after_frames(position, velocity, factor, walls.build(), frames)
    })
}

/// The damping of a game that multiplies its velocities by `factor`, `frame_rate` times a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_damping_from_factor(
    factor: f64,
    frame_rate: f64,
    damping: *mut f64,
) -> QuarrelStatus {
    guard(|| Out::new("damping", damping)?.put(quarrel::damping_from_factor(factor, frame_rate)?))
}
