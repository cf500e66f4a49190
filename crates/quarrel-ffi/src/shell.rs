//! The seven shell functions, under the names that existing scripts call them by.

#![expect(non_snake_case, reason = "the names are those of existing scripts")]

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use quarrel::formulas::Shell;
use quarrel::glam::DVec3;

use crate::handles::stale;
use crate::memory::{Out, growable};
use crate::status::*;
use crate::values::{QuarrelVec3f, flag};

/// Most shells that have been launched and not freed.
pub const QUARREL_MAX_SHELLS: u32 = 1_000_000;

/// The vector of the shell functions.
pub type Vector = QuarrelVec3f;

/// The current shell.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelShellState {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Its id.
    pub id: u32,
    /// Metres.
    pub position: Vector,
    /// Metres a second.
    pub velocity: Vector,
    /// A unit vector.
    pub nose: Vector,
    /// The angular velocity of the nose.
    pub swing: Vector,
    /// Its speed through the air, which is what `relVel` asks for.
    pub airspeed: f32,
    /// The angle between its nose and its velocity through the air, from 0 to pi.
    pub attack: f32,
}

growable!(QuarrelShellState.attack);

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Speed,
    Position,
}

struct Flight {
    shell: Shell,
    /// Of this frame's forces.
    sum: DVec3,
    /// What the script may still ask of the last frame without starting another.
    unread: Option<Reading>,
    is_left_handed: bool,
}

struct Shells {
    flights: BTreeMap<u32, Flight>,
    /// Ids are never used again, so a freed one stays stale.
    last_id: u32,
    is_left_handed: bool,
}

thread_local! {
    static CURRENT: Cell<u32> = const { Cell::new(0) };
}

fn shells() -> MutexGuard<'static, Shells> {
    static SHELLS: Mutex<Shells> =
        Mutex::new(Shells { flights: BTreeMap::new(), last_id: 0, is_left_handed: false });
    SHELLS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn current<T>(call: impl FnOnce(&mut Flight) -> Outcome<T>) -> Outcome<T> {
    let cause = "is not selected on this thread: call `quarrel_shell_launch` first";
    let none = || Refusal::new(QUARREL_STALE_ID, "shell", cause);
    call(shells().flights.get_mut(&CURRENT.get()).ok_or_else(none)?)
}

/// The body of a call that returns its result, or zero if it is refused.
fn or_zero<T: Default>(call: impl FnOnce() -> Outcome<T>) -> T {
    let mut result = T::default();
    guard(|| call().map(|value| result = value));
    result
}

fn narrow(vector: DVec3) -> Outcome<Vector> {
    let too_great = || Refusal::invalid("force", "is NaN, or is too great for a float");
    Some(vector.as_vec3()).filter(|it| it.is_finite()).map(Into::into).ok_or_else(too_great)
}

fn vector_of(call: impl FnOnce(&mut Flight) -> Outcome<DVec3>) -> Vector {
    or_zero(|| narrow(current(call)?))
}

fn advance(reading: Reading, force: Vector, mass: f32, dt: f32) -> Vector {
    vector_of(|flight| {
        let (result, other): (fn(&Shell) -> DVec3, _) = match reading {
            Reading::Speed => (Shell::velocity, Reading::Position),
            Reading::Position => (Shell::position, Reading::Speed),
        };
        if flight.unread.take_if(|unread| *unread == reading).is_none() {
            flight.shell.advance(force.get(), mass.into(), dt.into())?;
            (flight.sum, flight.unread) = (DVec3::ZERO, Some(other));
        }
        Ok(result(&flight.shell))
    })
}

/// Makes a shell of this `length`, with its nose along its velocity, and selects it on this thread.
/// Returns its id, or 0 if it is refused. The seven functions that follow act on the selected shell;
/// when they are refused they return zero and set the last error.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_shell_launch(position: Vector, velocity: Vector, length: f32) -> u32 {
    or_zero(|| {
        let shell = Shell::new(position.get(), velocity.get(), length.into())?;
        let mut shells = shells();
        let has_room = shells.flights.len() < QUARREL_MAX_SHELLS as usize;
        let id = shells.last_id.checked_add(1).filter(|_| has_room).ok_or_else(|| {
            Refusal::new(QUARREL_LIMIT, "shell", "is one too many: see `quarrel_shell_free`")
        })?;
        let is_left_handed = shells.is_left_handed;
        shells.flights.insert(id, Flight { shell, sum: DVec3::ZERO, unread: None, is_left_handed });
        shells.last_id = id;
        CURRENT.set(id);
        Ok(id)
    })
}

/// The drag, `density * relVel^2 * relArea * coefficient / 2`, against the velocity through the air.
#[unsafe(no_mangle)]
pub extern "C" fn GetResistence(
    density: f32,
    relVel: f32,
    relArea: f32,
    coefficient: f32,
) -> Vector {
    vector_of(|it| {
        Ok(it.shell.drag(density.into(), relVel.into(), relArea.into(), coefficient.into())?)
    })
}

/// The pitch torque, `density * relVel^2 * relArea * relLength * coefficient / 2`. A positive
/// coefficient turns the nose away from the wind. The next advance applies the latest torque.
#[unsafe(no_mangle)]
pub extern "C" fn GetPitTorque(
    density: f32,
    relVel: f32,
    relArea: f32,
    relLength: f32,
    coefficient: f32,
) -> Vector {
    let [density, airspeed, area, length, coefficient] =
        [density, relVel, relArea, relLength, coefficient].map(f64::from);
    vector_of(|it| Ok(it.shell.pitch(density, airspeed, area, length, coefficient)?))
}

/// The side force of spin about the nose, `0.785 * length * density * 2 pi radius^2 * angVel * relVel`
/// times the sine of the attack. Positive spin drifts right: see `quarrel_shell_set_left_handed`.
#[unsafe(no_mangle)]
pub extern "C" fn GetLiftForce(density: f32, relVel: f32, angVel: f32, radius: f32) -> Vector {
    vector_of(|it| {
        // Seen in a mirror, spin about the nose has the other sign.
        let spin = if it.is_left_handed { -angVel } else { angVel };
        Ok(it.shell.drift(density.into(), relVel.into(), spin.into(), radius.into())?)
    })
}

/// Adds a force to this frame's, and returns their sum so far.
#[unsafe(no_mangle)]
pub extern "C" fn ForceAccumulate(force: Vector) -> Vector {
    vector_of(|flight| {
        narrow(flight.sum + force.get())?;
        // Adding nothing only reads the sum.
        if force != Vector::default() {
            (flight.sum, flight.unread) = (flight.sum + force.get(), None);
        }
        Ok(flight.sum)
    })
}

/// Advances the shell a frame under `force`, clears the sum, and returns the new velocity. Right
/// after `GetShellPos` has advanced, it only returns the velocity.
#[unsafe(no_mangle)]
pub extern "C" fn GetFrameIntervalSpeed(force: Vector, mass: f32, frameInterval: f32) -> Vector {
    advance(Reading::Speed, force, mass, frameInterval)
}

/// Advances the shell a frame under `force`, clears the sum, and returns the new position. Right
/// after `GetFrameIntervalSpeed` has advanced, it only returns the position.
#[unsafe(no_mangle)]
pub extern "C" fn GetShellPos(force: Vector, mass: f32, frameInterval: f32) -> Vector {
    advance(Reading::Position, force, mass, frameInterval)
}

/// The shell's greatest height along y so far, above where it was launched.
#[unsafe(no_mangle)]
pub extern "C" fn GetMaxHeight() -> f32 {
    or_zero(|| current(|it| Ok(it.shell.apex() as f32)))
}

/// Makes a shell the one that this thread's calls act on.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_shell_select(shell: u32) -> QuarrelStatus {
    guard(|| shells().flights.get(&shell).map(|_| CURRENT.set(shell)).ok_or_else(|| stale("shell")))
}

/// Sets the wind on the current shell, in metres a second.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_shell_set_wind(wind: Vector) -> QuarrelStatus {
    guard(|| current(|it| Ok(it.shell.set_wind(wind.get())?)))
}

/// Sets the moment of inertia that resists the swing of the current shell's nose. By default it is
/// that of a solid cylinder with the shell's length and mass, and the torque's `relArea`.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_shell_set_inertia(inertia: f32) -> QuarrelStatus {
    guard(|| current(|it| Ok(it.shell.set_inertia(inertia.into())?)))
}

/// Says, by a flag, whether the shells that any thread launches from now on fly in left-handed axes,
/// such as Unity's. With y up, one that flies along +x drifts right toward -z in those, and toward +z
/// in right-handed axes, which are the default.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_shell_set_left_handed(is_left_handed: u32) -> QuarrelStatus {
    guard(|| flag("is_left_handed", is_left_handed).map(|it| shells().is_left_handed = it))
}

/// Reads the current shell's motion and attitude.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_shell_state(
    state: *mut QuarrelShellState,
    struct_size: u32,
) -> QuarrelStatus {
    guard(|| {
        let shell = current(|it| Ok(it.shell))?;
        Out::sized("state", state, struct_size)?.put(QuarrelShellState {
            struct_size,
            id: CURRENT.get(),
            position: narrow(shell.position())?,
            velocity: narrow(shell.velocity())?,
            nose: narrow(shell.nose())?,
            swing: narrow(shell.swing())?,
            airspeed: shell.airspeed() as f32,
            attack: shell.attack() as f32,
        })
    })
}

/// Frees a shell. Its id is stale from then on.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_shell_free(shell: u32) -> QuarrelStatus {
    guard(|| shells().flights.remove(&shell).map(drop).ok_or_else(|| stale("shell")))
}
