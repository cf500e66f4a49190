//! The part of a shot's state that flight changes.

use crate::codec::stored;
use crate::math::{Lanes, V3, Vector};

/// A point as an `f32` and what that lacks: about 48 bits, at the speed of `f32` lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Position<L = f32> {
    pub coarse: V3<L>,
    pub remainder: V3<L>,
}

stored! { struct Position { coarse, remainder } }

impl<L: Lanes> Position<L> {
    /// Its offset from a point, which is exact even far from the origin.
    #[inline(always)]
    pub(crate) fn offset_from(self, origin: Position) -> V3<L> {
        let lanes = self.coarse.x;
        self.since(Self {
            coarse: origin.coarse.spread(lanes),
            remainder: origin.remainder.spread(lanes),
        })
    }

    /// The same from a point for each lane.
    #[inline(always)]
    pub(crate) fn since(self, start: Self) -> V3<L> {
        (self.coarse - start.coarse) + (self.remainder - start.remainder)
    }

    /// Dekker's fast two-sum: what `coarse` cannot take of the step stays in `remainder`.
    #[inline(always)]
    pub(crate) fn moved(self, step: V3<L>) -> Self {
        let owed = self.remainder + step;
        let coarse = self.coarse + owed;
        Self { coarse, remainder: owed - (coarse - self.coarse) }
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn new(point: Vector) -> Self {
        let coarse = point.narrow();
        Self { coarse, remainder: (point - coarse.widen()).narrow() }
    }

    #[inline(always)]
    pub(crate) fn get(self) -> Vector {
        self.coarse.widen() + self.remainder.widen()
    }
}

/// Fields that a kind does not use stay zero, and have no column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Body<L = f32> {
    pub position: Position<L>,
    pub velocity: V3<L>,
    /// The spin that makes lift, in rad/s. It keeps its direction in the world.
    pub spin: V3<L>,
    /// Of unit length.
    pub nose: V3<L>,
    /// The angular velocity of the nose, in rad/s.
    pub tumble: V3<L>,
    /// The spin about the nose, in rad/s, which turns with it and makes drift.
    pub roll: L,
    /// Ticks of its own time since it was fired.
    pub age: L,
    /// Metres of path that it has left.
    pub range: L,
    /// Gravity and thrust together, as steering has set them for this tick.
    pub pull: V3<L>,
}

stored! { struct Body { position, velocity, spin, nose, tumble, roll, age, range, pull } }

impl<L: Lanes> Body<L> {
    #[inline(always)]
    pub(crate) fn new(position: Position<L>, velocity: V3<L>) -> Self {
        let roll = velocity.x.splat(0.0);
        let zero = V3::splat(roll);
        Self {
            position,
            velocity,
            spin: zero,
            nose: zero,
            tumble: zero,
            roll,
            age: roll,
            range: roll,
            pull: zero,
        }
    }
}

impl Body {
    /// The body `fraction` of the way along the chord to `end`.
    #[inline(always)]
    pub(crate) fn toward(&self, end: &Self, fraction: f64) -> Self {
        let mut body = *self;
        body.go_toward::<false>(end, fraction);
        body
    }

    /// Becomes that. With `PLAIN`, it has no spin and no nose.
    #[inline(always)]
    pub(crate) fn go_toward<const PLAIN: bool>(&mut self, end: &Self, fraction: f64) {
        if fraction <= 0.0 {
            return;
        }
        if fraction >= 1.0 {
            return *self = *end;
        }
        let part = fraction as f32;
        (self.position, self.velocity) = self.flown_toward(end, fraction);
        self.age += (end.age - self.age) * part;
        self.range += (end.range - self.range) * part;
        if !PLAIN {
            let nose = self.nose.lerp(end.nose, part);
            self.nose = if nose == end.nose {
                nose
            } else {
                nose.widen().unit().map_or(end.nose, Vector::narrow)
            };
            self.spin = self.spin.lerp(end.spin, part);
            self.tumble = self.tumble.lerp(end.tumble, part);
            self.roll += (end.roll - self.roll) * part;
        }
    }

    /// Where the chord to `end` would come to, if that were this `share` of it.
    pub(crate) fn stretched(&self, end: &Self, share: f64) -> Self {
        if share >= 1.0 {
            return *end;
        }
        let (times, between) =
            ((1.0 / share) as f32, |from: f32, to: f32, times: f32| from + (to - from) * times);
        Self {
            position: Position::new(self.position.get().lerp(end.position.get(), 1.0 / share)),
            velocity: self.velocity.lerp(end.velocity, times),
            spin: self.spin.lerp(end.spin, times),
            nose: self.nose.lerp(end.nose, times),
            tumble: self.tumble.lerp(end.tumble, times),
            roll: between(self.roll, end.roll, times),
            age: between(self.age, end.age, times),
            range: between(self.range, end.range, times),
            pull: self.pull,
        }
    }

    /// The position and the velocity of [`Body::toward`], with no branch.
    #[inline(always)]
    pub(crate) fn flown_toward(&self, end: &Self, fraction: f64) -> (Position, V3<f32>) {
        let choose = |start, between, end| {
            V3::choose(fraction <= 0.0, start, V3::choose(fraction >= 1.0, end, between))
        };
        let between = Position::new(self.position.get().lerp(end.position.get(), fraction));
        let coarse = choose(self.position.coarse, between.coarse, end.position.coarse);
        let remainder = choose(self.position.remainder, between.remainder, end.position.remainder);
        (
            Position { coarse, remainder },
            choose(self.velocity, self.velocity.lerp(end.velocity, fraction as f32), end.velocity),
        )
    }

    /// Lift spin and roll together.
    pub(crate) fn whole_spin(&self) -> Vector {
        (self.spin + self.nose * self.roll).widen()
    }

    /// Splits `spin` into roll and the rest.
    pub(crate) fn set_whole_spin(&mut self, spin: Vector) {
        self.roll = spin.dot(self.nose.widen()) as f32;
        self.spin = spin.across(self.nose.widen()).narrow();
    }
}
