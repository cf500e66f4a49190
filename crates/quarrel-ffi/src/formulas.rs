//! Closed forms that need no world.

use quarrel::formulas::{self, Ball, Launch, Walls};
use quarrel::glam::DVec3;

use crate::memory::{Out, array, read};
use crate::status::{QuarrelStatus, answer, guard};
use crate::steer::QuarrelArrive;
use crate::values::{QuarrelVec3, flag};

/// A way to reach a point.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelLaunch {
    /// Metres a second.
    pub velocity: QuarrelVec3,
    /// Seconds of flight.
    pub time: f64,
}

/// A ball's state.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelBall {
    /// Of its centre.
    pub position: QuarrelVec3,
    /// In the units that it was given in.
    pub velocity: QuarrelVec3,
}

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

impl From<Launch<DVec3>> for QuarrelLaunch {
    fn from(launch: Launch<DVec3>) -> Self {
        Self { velocity: launch.velocity.into(), time: launch.time }
    }
}

impl From<Ball<DVec3>> for QuarrelBall {
    fn from(ball: Ball<DVec3>) -> Self {
        Self { position: ball.position.into(), velocity: ball.velocity.into() }
    }
}

impl QuarrelWalls {
    fn build(self) -> Walls {
        Walls::new(self.min.get(), self.max.get()).ball_radius(self.ball_radius)
    }
}

/// The body of a formula with one result.
unsafe fn solve<T: Copy, A: Into<T>>(
    field: &str,
    out: *mut T,
    formula: impl FnOnce() -> Option<A>,
) -> QuarrelStatus {
    guard(|| Out::new(field, out)?.put(answer(formula())?.into()))
}

/// The least time at which a shot of this `speed` can meet a target that keeps its `velocity`. In
/// every formula, an `offset` is the target's position less the shooter's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_lead_time(
    offset: QuarrelVec3,
    velocity: QuarrelVec3,
    speed: f64,
    time: *mut f64,
) -> QuarrelStatus {
    solve("time", time, || formulas::lead_time(offset.get(), velocity.get(), speed))
}

/// The launch that meets the target at that time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_lead(
    offset: QuarrelVec3,
    velocity: QuarrelVec3,
    speed: f64,
    launch: *mut QuarrelLaunch,
) -> QuarrelStatus {
    solve("launch", launch, || formulas::lead(offset.get(), velocity.get(), speed))
}

/// The low and the high arc to `offset` at this `speed`, under gravity alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launches_at_speed(
    offset: QuarrelVec3,
    speed: f64,
    gravity: QuarrelVec3,
    low: *mut QuarrelLaunch,
    high: *mut QuarrelLaunch,
) -> QuarrelStatus {
    guard(|| {
        let (low, high) = (Out::new("low", low)?, Out::new("high", high)?);
        let arcs = answer(formulas::launches_at_speed(offset.get(), speed, gravity.get()))?;
        low.put(arcs[0].into()).and(high.put(arcs[1].into()))
    })
}

/// The low and the high angle above level that reach a point at this level `distance` and `height`.
/// `gravity` is its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launch_angles(
    distance: f64,
    height: f64,
    speed: f64,
    gravity: f64,
    low: *mut f64,
    high: *mut f64,
) -> QuarrelStatus {
    guard(|| {
        let (low, high) = (Out::new("low", low)?, Out::new("high", high)?);
        let angles = answer(formulas::launch_angles(distance, height, speed, gravity))?;
        low.put(angles[0]).and(high.put(angles[1]))
    })
}

/// The launch that is at `offset` after `time` seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launch_for_time(
    offset: QuarrelVec3,
    time: f64,
    gravity: QuarrelVec3,
    launch: *mut QuarrelLaunch,
) -> QuarrelStatus {
    solve("launch", launch, || formulas::launch_for_time(offset.get(), time, gravity.get()))
}

/// The launch that rises by `height`, and reaches `offset` on its way down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launch_for_apex(
    offset: QuarrelVec3,
    height: f64,
    gravity: QuarrelVec3,
    launch: *mut QuarrelLaunch,
) -> QuarrelStatus {
    solve("launch", launch, || formulas::launch_for_apex(offset.get(), height, gravity.get()))
}

/// The launch that reaches `offset` from this `elevation` above level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launch_for_angle(
    offset: QuarrelVec3,
    elevation: f64,
    gravity: QuarrelVec3,
    launch: *mut QuarrelLaunch,
) -> QuarrelStatus {
    solve("launch", launch, || formulas::launch_for_angle(offset.get(), elevation, gravity.get()))
}

/// The least speed that reaches `offset`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_least_speed(
    offset: QuarrelVec3,
    gravity: QuarrelVec3,
    speed: *mut f64,
) -> QuarrelStatus {
    solve("speed", speed, || formulas::least_speed(offset.get(), gravity.get()))
}

/// The launch at that speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_slowest_launch(
    offset: QuarrelVec3,
    gravity: QuarrelVec3,
    launch: *mut QuarrelLaunch,
) -> QuarrelStatus {
    solve("launch", launch, || formulas::slowest_launch(offset.get(), gravity.get()))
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

/// The shortest turn from one heading to another: above -pi, and at most pi.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_angle_difference(
    from: f64,
    to: f64,
    angle: *mut f64,
) -> QuarrelStatus {
    solve("angle", angle, || formulas::angle_difference(from, to))
}

/// The shortest turn from one direction to another in the xy-plane. Positive turns +x toward +y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_signed_angle(
    from: QuarrelVec3,
    to: QuarrelVec3,
    angle: *mut f64,
) -> QuarrelStatus {
    solve("angle", angle, || formulas::signed_angle(from.get(), to.get()))
}

/// `vector`, turned the short way toward `direction` by at most `angle`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_turn_toward(
    vector: QuarrelVec3,
    direction: QuarrelVec3,
    angle: f64,
    turned: *mut QuarrelVec3,
) -> QuarrelStatus {
    solve("turned", turned, || formulas::turn_toward(vector.get(), direction.get(), angle))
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
        Out::new("next_velocity", next_velocity)?.put(next.into())?;
        Out::optional(is_clearing, 1).put(clearing.into())
    })
}

/// The velocity for the next `dt` seconds of something that is to stop on a goal at `offset`. Move it
/// by that velocity times `dt`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_arrive(
    how: *const QuarrelArrive,
    offset: QuarrelVec3,
    velocity: QuarrelVec3,
    goal_velocity: QuarrelVec3,
    max_speed: f64,
    dt: f64,
    next_velocity: *mut QuarrelVec3,
) -> QuarrelStatus {
    guard(|| {
        let how = read("how", how)?.build()?;
        let next =
            formulas::arrive(how, offset.get(), velocity.get(), goal_velocity.get(), max_speed, dt);
        Out::new("next_velocity", next_velocity)?.put(answer(next)?.into())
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
