//! Where a collider is, as a closed form of the time since it was last set.

use std::sync::Arc;

use super::waypoints::Route;
use crate::codec::stored;
use crate::defs::{Pose, Waypoints};
use crate::error::{Error, Result};
use crate::math::{Rotation, V3, Vector, greater};
use crate::options::Declared;
use crate::{check, limits};

impl Pose {
    /// `field` is what the caller calls the position.
    pub(super) fn motion(&self, field: &'static str, tick: u64, is_flat: bool) -> Result<Motion> {
        check::position(field, self.position)?;
        self.check_ranges()?;
        let Self { position, velocity, acceleration, .. } = *self;
        check_spin(self.angular_velocity, is_flat)?;
        let spin = (self.angular_velocity != Vector::ZERO).then(|| Box::new(self.angular_velocity));
        Ok(Motion { velocity, acceleration, spin, ..Motion::standing(position, tick) })
    }

    /// The pose of a frame that starts so far from the position.
    pub(super) fn shifted(&self, offset: Option<Vector>) -> Self {
        Self { position: offset.map_or(self.position, |it| self.position + it), ..*self }
    }

    /// The new rotation, or `present` if the pose has none.
    pub(super) fn turned(
        &self,
        present: Option<Rotation>,
        is_flat: bool,
    ) -> Result<Option<Rotation>> {
        let rotation = self.rotation.map_or(Ok(present), Rotation::new)?;
        check_rotation(rotation, is_flat).map(|()| rotation)
    }
}

pub(super) fn check_spin(spin: Vector, is_flat: bool) -> Result<()> {
    check::rate("angular_velocity", spin)?;
    if spin.length() > limits::ANGULAR_SPEED {
        return Err(Error::limit(
            "angular_velocity",
            format_args!("is past the limit of {} rad/s", limits::ANGULAR_SPEED),
        ));
    }
    check::holds(
        "angular_velocity",
        !is_flat || spin.flat() == Vector::ZERO,
        "must be about z in a 2D world",
    )
}

pub(super) fn check_rotation(rotation: Option<Rotation>, is_flat: bool) -> Result<()> {
    let is_level = !is_flat || rotation.is_none_or(|it| it.is_about_z());
    check::holds("rotation", is_level, "must be about z in a 2D world")
}

/// What a plain move reads and writes comes first.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Motion {
    /// The tick at whose start it had this position and velocity.
    pub(super) since: u64,
    pub(super) position: Vector,
    pub(super) velocity: Vector,
    /// What it turns by in that tick, up to its collider's rotation: the axis times the angle.
    pub(super) turn: V3<f32>,
    /// The game has moved it in tick after tick, so predictions take it to go on. The world's own
    /// tick stops it unless it has been moved again.
    pub(super) is_led: bool,
    /// In place of a turn, its angular velocity away from its collider's rotation. It goes on past `until`.
    pub(super) spin: Option<Box<Vector>>,
    /// The tick at whose start it stops.
    pub(super) until: u64,
    pub(super) acceleration: Vector,
    /// Takes the place of the position, the velocity and the acceleration.
    pub(super) route: Option<Arc<Route>>,
}

stored! { struct Motion { position, velocity, acceleration, route, since, until, is_led, turn, spin } }

impl Motion {
    /// For a frame that starts at `position`, and keeps `offset` from each waypoint.
    pub(super) fn along(
        waypoints: &Waypoints,
        (position, offset): (Vector, Option<Vector>),
        tick: u64,
        dt: f64,
    ) -> Result<Self> {
        let route = waypoints.route_from(position, offset)?;
        let until = route
            .duration()
            .map_or(u64::MAX, |seconds| tick.saturating_add((seconds / dt + 1.0) as u64));
        Ok(Self { route: Some(Arc::new(route)), until, ..Self::standing(position, tick) })
    }

    #[inline]
    pub(super) fn standing(position: Vector, since: u64) -> Self {
        let (velocity, acceleration, route, is_led, turn, spin) = Default::default();
        Self { position, velocity, acceleration, route, since, until: u64::MAX, is_led, turn, spin }
    }

    /// Goes straight from one point to another in `tick`. The rest is as any move leaves it.
    #[inline(always)]
    pub(super) fn head_for(&mut self, [from, to]: [Vector; 2], tick: u64, dt: f64) {
        (self.position, self.velocity, self.since) = (from, (to - from) * (1.0 / dt), tick);
    }

    /// Whether it is a move that the game has asked for in `tick`.
    #[inline]
    pub(super) fn is_move_in(&self, tick: u64) -> bool {
        self.since == tick
            && (self.is_led || (self.route.is_none() && self.until == tick.wrapping_add(1)))
    }

    #[inline(always)]
    pub(crate) fn turns_in(&self, tick: u64) -> bool {
        // Shifting out the sign takes −0 for 0.
        let turns =
            (self.turn.x.to_bits() | self.turn.y.to_bits() | self.turn.z.to_bits()) << 1 != 0;
        self.spin.is_some() || (turns && self.since == tick)
    }

    #[inline(always)]
    pub(crate) fn spins(&self) -> bool {
        self.spin.is_some()
    }

    /// What it turns by in a tick, as the axis times the angle.
    pub(super) fn turn_in(&self, tick: u64, dt: f64) -> Vector {
        match &self.spin {
            Some(spin) => **spin * dt,
            None if self.since == tick => self.turn.widen(),
            None => Vector::ZERO,
        }
    }

    /// The same, from its collider's rotation to the one at a fraction of a tick.
    pub(super) fn turned(&self, tick: u64, fraction: f64, dt: f64) -> Vector {
        let ticks = if self.spins() { tick.saturating_sub(self.since) as f64 } else { -1.0 };
        self.turn_in(tick, dt) * (ticks + fraction)
    }

    /// How far it strays, on each axis, from the line between its places at the starts of two ticks.
    #[inline]
    pub(super) fn stray(&self, first: u64, last: u64, dt: f64) -> Vector {
        let (from, to) = (self.seconds(first, dt), self.seconds(last, dt));
        match &self.route {
            // Within a tick every collider moves straight.
            _ if last - first < 2 => Vector::ZERO,
            Some(route) => Vector::splat(route.stray(from, to)),
            // A parabola leaves its chord by at most a·t²/8.
            None => self.acceleration.abs() * ((to - from) * (to - from) / 8.0),
        }
    }

    /// Its speed along its waypoints, if it has any.
    #[inline]
    pub(crate) fn route_speed(&self) -> Option<f64> {
        self.route.as_ref().map(|route| route.speed)
    }

    /// Metres to its last waypoint at the start of `tick`, if it is on a route that ends.
    pub(crate) fn route_left(&self, tick: u64, dt: f64) -> Option<f64> {
        let route = self.route.as_ref().filter(|route| route.duration().is_some())?;
        let left = route.length() - route.speed * self.seconds(tick, dt);
        Some(if tick < self.until { greater(left, 0.0) } else { 0.0 })
    }

    #[inline]
    pub(crate) fn moves_in(&self, tick: u64) -> bool {
        (tick < self.until && self.ever_moves()) || self.turns_in(tick)
    }

    /// Whether predictions from `tick` on have it go straight at one speed, or stand.
    pub(crate) fn is_steady(&self, tick: u64) -> bool {
        tick >= self.until
            || (self.until == u64::MAX && self.route.is_none() && self.acceleration == Vector::ZERO)
    }

    /// Whether it stops by the end of `tick`, unless the game moves it again.
    #[inline]
    pub(super) fn is_over_by(&self, tick: u64) -> bool {
        self.is_led || self.until <= tick + 1
    }

    #[inline]
    pub(super) fn ever_moves(&self) -> bool {
        let bits = |it: Vector| it.x.to_bits() | it.y.to_bits() | it.z.to_bits();
        // Shifting out the sign takes −0 for 0.
        (bits(self.velocity) | bits(self.acceleration)) << 1 != 0 || self.route.is_some()
    }

    #[inline]
    fn seconds(&self, tick: u64, dt: f64) -> f64 {
        tick.min(self.until).saturating_sub(self.since) as i64 as f64 * dt
    }

    /// At the start of `tick`.
    #[inline(always)]
    pub(crate) fn position_at(&self, tick: u64, dt: f64) -> Vector {
        let seconds = self.seconds(tick, dt);
        if let Some(route) = &self.route {
            return route.at(seconds).0;
        }
        self.after(seconds)
    }

    /// For one with no route.
    #[inline(always)]
    fn after(&self, seconds: f64) -> Vector {
        self.position + (self.velocity + self.acceleration * (seconds / 2.0)) * seconds
    }

    /// The same after a tick, for one that [is led](Self::is_led) and so has no acceleration.
    #[inline(always)]
    pub(super) fn led_to(&self, dt: f64) -> Vector {
        // Adding zero turns −0 into 0, as adding that acceleration would.
        self.position + (self.velocity + Vector::ZERO) * dt
    }

    /// As [`Motion::position_at`], but as if a straight move that is under way at `first` went on.
    /// The true path is a part of that one, and a game that moves a collider a tick at a time
    /// mostly keeps to it.
    #[inline]
    pub(super) fn carried_on(&self, first: u64, last: u64, dt: f64) -> Vector {
        if self.route.is_none() && first < self.until && self.until < last {
            return self.position + self.velocity * ((last - self.since) as f64 * dt);
        }
        self.position_at(last, dt)
    }

    /// At the start of `tick`.
    pub(crate) fn velocity_at(&self, tick: u64, dt: f64) -> Vector {
        match &self.route {
            _ if tick >= self.until => Vector::ZERO,
            Some(route) => route.at(self.seconds(tick, dt)).1,
            None => self.velocity + self.acceleration * self.seconds(tick, dt),
        }
    }

    /// The position at the start of `tick`, and the straight move made during it.
    #[inline(always)]
    pub(crate) fn chord(&self, tick: u64, dt: f64) -> (Vector, Vector) {
        if self.is_led && self.since == tick {
            (self.position, self.led_to(dt) - self.position)
        } else if self.ever_moves() {
            self.moving_chord(tick, dt)
        } else {
            (self.position, Vector::ZERO)
        }
    }

    #[inline]
    fn moving_chord(&self, tick: u64, dt: f64) -> (Vector, Vector) {
        let start = self.position_at(tick, dt);
        (start, self.position_at(tick + 1, dt) - start)
    }
}
