//! Bouncing off, sliding on and standing on several surfaces at once.

use arrayvec::ArrayVec;

use super::manifold::slowest;
use super::planes::{Solved, solve};
use super::{Surface, Twist};
use crate::defs::Bounce;
use crate::flight::{Body, Law, Position};
use crate::math::{Vector, greater};
use crate::tolerances::{FRICTION_ROUNDS, SQUEEZE, STANDING};

/// At most three push at once. The rest keep a shot from going to and fro among more than that.
const MOST: usize = 6;

/// The surfaces that a shot stays on, the latest first. They can push it, but never pull.
#[derive(Clone, Debug, Default)]
pub(crate) struct Supports(ArrayVec<Surface, MOST>);

impl Supports {
    #[inline]
    pub(crate) fn surfaces(&self) -> &[Surface] {
        &self.0
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(crate) fn retain(&mut self, keeps: impl Fn(&Surface) -> bool) {
        self.0.retain(|it| keeps(it));
    }

    /// Whether one of them is this collider's plane.
    #[inline]
    pub(crate) fn has(&self, surface: &Surface) -> bool {
        self.0.iter().any(|it| it.is_in_plane_of(surface))
    }

    /// Adds it last, if it is new and there is room.
    #[inline]
    pub(crate) fn add(&mut self, surface: Surface) {
        let is_same = |it: &Surface| (it.id, it.normal) == (surface.id, surface.normal);
        if !self.0.is_full() && !self.0.iter().any(is_same) {
            self.0.push(surface);
        }
    }

    /// Those that carry come first.
    #[inline]
    pub(crate) fn by_load(&self) -> impl Iterator<Item = &Surface> {
        self.0.iter().filter(|it| it.carries).chain(self.0.iter().filter(|it| !it.carries))
    }

    /// An impact on the first, from which the shot parts at `rebound` m/s. The others push back, so a
    /// ball that rolls into a wedge bounces once.
    pub(crate) fn strike(&mut self, bounce: &Bounce, radius: f64, twist: &mut Twist, rebound: f64) {
        let (frame, free) = (slowest(&self.0), twist.velocity);
        let squeeze = self.0.iter().map(|it| (it.velocity - frame).length()).fold(0.0, greater);
        let top_speed = (free - frame).length() * (1.0 + STANDING) + SQUEEZE * squeeze;
        // A wedge multiplies the rebound, which must not make it a cannon.
        let solved = [1.0, 0.5, 0.25].into_iter().find_map(|kept| {
            let parting = |index: usize| if index == 0 { kept * rebound } else { 0.0 };
            solve(free, &self.0, |index, it| it.velocity.dot(it.normal) + parting(index))
                .filter(|it| (it.vector - frame).length() <= top_speed)
        });
        self.push(bounce, radius, twist, solved.unwrap_or_else(|| self.allowed(free)));
    }

    /// Takes from a shot the speed with which it enters them, with the friction and the rolling
    /// resistance that go with that.
    pub(crate) fn press(&mut self, bounce: &Bounce, radius: f64, twist: &mut Twist) {
        self.press_since(None, bounce, radius, twist);
    }

    /// The same over a time at whose `start` the shot may have been slipping. Returns its velocity
    /// before friction.
    #[inline]
    fn press_since(
        &mut self,
        start: Option<(&Body, &Law)>,
        bounce: &Bounce,
        radius: f64,
        twist: &mut Twist,
    ) -> Vector {
        let solved = self.allowed(twist.velocity);
        let gripping = self.push(bounce, radius, twist, solved);
        if let Some(surface) = gripping.filter(|_| bounce.resists_rolling()).map(|it| &self.0[it]) {
            let load: f64 = solved.pushes.iter().map(|it| greater(it.1, 0.0)).sum();
            // The part of the load that went into ending a slip came before any rolling.
            let slip = start.map(|(body, law)| bounce.slip(&Twist::of(body, law), radius, surface));
            let sliding = slip.map_or(0.0, |slip| slip.length() / surface.friction);
            bounce.resist_rolling(twist, surface, greater(load - sliding, 0.0));
            twist.velocity = self.allowed(twist.velocity).vector;
        }
        solved.vector
    }

    /// Applies pushes and their friction. Returns a support on which the shot then does not slip.
    #[inline]
    fn push(
        &mut self,
        bounce: &Bounce,
        radius: f64,
        twist: &mut Twist,
        solved: Solved,
    ) -> Option<usize> {
        twist.velocity = solved.vector;
        self.0.iter_mut().for_each(|it| it.carries = false);
        let carriers = || solved.pushes.into_iter().filter(|it| it.1 > 0.0);
        // Spin ties the supports of a ball together, so each must answer the others.
        let rounds = if bounce.ball && carriers().count() > 1 { FRICTION_ROUNDS } else { 1 };
        let (mut losses, mut gripping) = ([Vector::ZERO; 3], None);
        for _ in 0..rounds {
            gripping = None;
            for ((index, push), loss) in carriers().zip(&mut losses) {
                self.0[index].carries = true;
                if bounce.rub(twist, radius, &self.0[index], push, loss) {
                    gripping = Some(index);
                }
            }
            if self.0.len() > 1 {
                twist.velocity = self.allowed(twist.velocity).vector;
            }
        }
        gripping
    }

    /// The nearest velocity that enters none. Where rounding leaves none, the slowest has its way.
    #[inline]
    fn allowed(&self, free: Vector) -> Solved {
        solve(free, &self.0, |_, it| it.velocity.dot(it.normal))
            .unwrap_or_else(|| Solved { vector: slowest(&self.0), pushes: [(0, 0.0); 3] })
    }

    /// Bends a free flight of `seconds` from `start` to `end` along them. They move the shot as far
    /// as they must, whatever its top speed and its time scale.
    #[inline]
    pub(crate) fn slide(
        &mut self,
        bounce: &Bounce,
        law: &Law,
        radius: f64,
        (start, end): (&Body, &mut Body),
        seconds: f64,
    ) {
        let mut twist = Twist::of(end, law);
        let unrubbed = self.press_since(Some((start, law)), bounce, radius, &mut twist);
        twist.apply(end, bounce, law);
        // Friction takes time, of which a frozen shot has none.
        let rubbed = if law.time_scale > 0.0 { twist.velocity } else { unrubbed };
        let allowed = |step: Vector| {
            let least =
                |_, it: &Surface| it.velocity.dot(it.normal) * seconds - greater(it.gap, 0.0);
            solve(step, &self.0, least).map_or_else(|| slowest(&self.0) * seconds, |it| it.vector)
        };
        let rubbed_off = (rubbed - unrubbed) * (law.end_weight() * seconds);
        let step = allowed(allowed(end.position.get() - start.position.get()) + rubbed_off);
        end.position = Position::new(start.position.get() + step);
        if end.range != start.range {
            end.range = start.range + (step.length() as f32).copysign(end.range - start.range);
        }
    }

    /// The velocity that they leave a standing shot, which a tick would bring to velocity `pull`.
    /// `None` if they hold it.
    pub(crate) fn creep(&mut self, bounce: &Bounce, radius: f64, pull: Vector) -> Option<Vector> {
        let mut twist = Twist { velocity: pull, spin: Vector::ZERO };
        self.press(bounce, radius, &mut twist);
        (twist.velocity.length() > STANDING * pull.length()).then_some(twist.velocity)
    }

    /// Whether one of them moves, or would turn this spin into travel.
    pub(crate) fn would_move(&self, bounce: &Bounce, radius: f64, spin: Vector) -> bool {
        self.0.iter().any(|it| {
            let rolls = bounce.ball && it.carries && it.friction > 0.0;
            it.velocity != Vector::ZERO
                || (rolls && spin.across(it.normal).length() * radius >= bounce.rest_speed)
        })
    }
}
