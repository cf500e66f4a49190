//! The tolerances of contacts, each with its reason. Lengths are in metres.

use crate::math::{Vector, greater};

/// How far rounding may leave a centre behind a surface that it lies on. Any deeper, it is buried.
pub(crate) const HAIR: f64 = 1e-6;

/// A sphere that overlaps a surface is moving in if a step takes this much of its centre's distance,
/// or of a [`HAIR`] if that is less. A step along the surface takes less, however it is rounded.
pub(crate) const SINKING: f64 = 1e-2;

/// A tile's normal leans toward a neighbour if it has a greater part that way. Rounding may put a
/// point that is exactly over a seam outside both of its tiles.
pub(crate) const LEANING: f64 = 1e-6;

/// How far an exact sweep may stray, as a fraction of its coordinates. A filter in `f64` leaves it so much room.
pub(crate) const STRAYING: f64 = 1e-9;

/// The rounding that a contact at `position` must survive. A position has 48 bits, so the second
/// term is about thirty of its last places.
#[inline(always)]
pub(crate) fn skin(position: Vector) -> f64 {
    HAIR + 1e-13 * position.largest()
}

/// A shot's radius against surfaces. Even a point has one, so that it is always on one side.
#[inline(always)]
pub(crate) fn solid_radius(radius: f64, position: Vector) -> f64 {
    greater(radius, 2.0 * skin(position))
}

/// How far from a surface a contact leaves a shot, so that its next sweep starts in the clear.
#[inline]
pub(crate) fn clearance(position: Vector) -> f64 {
    10.0 * skin(position)
}

/// The same for a game's own colliders, which games cast against in `f32`.
#[inline]
pub(crate) fn game_clearance(position: Vector) -> f64 {
    2e-4 + 2e-7 * position.largest()
}

/// An edge that stands less far out of a surface is flush with it. A shot that slides at its
/// [`clearance`] passes over that, and `f32` vertices within 100 m of their origin are no farther off.
#[inline]
pub(crate) fn flush(position: Vector) -> f64 {
    0.5 * clearance(position)
}

/// How far beyond its [`clearance`] a shot still touches a surface. Clearing one side of a crease
/// must not lose the other.
#[inline]
pub(crate) fn margin(position: Vector) -> f64 {
    2.0 * clearance(position)
}

/// A slow shot that would be held within this distance rests. In a shallow crease it could otherwise
/// cross from side to side within its [`clearance`] for ever, and never be on both.
#[inline]
pub(crate) fn settling(position: Vector) -> f64 {
    20.0 * clearance(position)
}

/// The farthest that a shot is moved to clear what it overlaps: its diameter, which is enough for
/// any square corner, and what a wedge of a tenth of a degree takes. In a tighter place it stays.
#[inline]
pub(crate) fn farthest_lift(radius: f64, position: Vector) -> f64 {
    2.0 * radius + 1e3 * clearance(position)
}

/// A shot that comes out of a surface at a lesser sine of an angle goes on for no longer than at this one, and
/// may then meet it again.
pub(crate) const GRAZING: f64 = 1e-3;

/// The same where more of that collider may lie ahead, which the shot would pass meanwhile.
pub(crate) const SHALLOW: f64 = 0.1;

/// A fraction of a tick: more than rounding moves a hit by, when the rest of a move is flown anew.
pub(crate) const REFLOWN: f64 = 1e-3;

/// Metres a second. A slower approach or parting is rounding, whatever the kind's rest speed. The
/// second term is some last places of an `f32` velocity.
#[inline]
pub(crate) fn gentlest(velocity: Vector) -> f64 {
    1e-4 + 1e-6 * velocity.largest()
}

/// How many times their own speed closing surfaces may give a shot. A wedge of 20° takes that much;
/// a narrower one crushes.
pub(crate) const SQUEEZE: f64 = 3.0;

/// Normals within this cosine, a twelfth of a degree, belong to one plane.
pub(crate) const COPLANAR: f64 = 1.0 - 1e-6;

/// The solver's rounding, relative to the size of its problem. Normals that differ by less are
/// parallel.
pub(crate) const SOLVED: f64 = 1e-10;

/// A shot stands if its supports leave less than this fraction of what pulls on it, so that a level
/// floor counts as level although its normal has been rounded.
pub(crate) const STANDING: f64 = 1e-6;

/// The fraction by which the speed of a bounce may be off for being found on a chord of the arc.
/// Beyond it, the bounce is worth a second sweep.
pub(crate) const CHORD_ERROR: f64 = 1e-4;

/// The same for how far along the surface it is from the arc.
pub(crate) const CHORD_SAG: f64 = 1e-4;

/// Rounds of friction for a ball on several supports. Each leaves about half of the slip.
pub(crate) const FRICTION_ROUNDS: usize = 8;
