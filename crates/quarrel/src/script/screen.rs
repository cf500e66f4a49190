//! Where a script's screen lies in the world, and what all that one run fires has in common.

use super::thread::Motion;
use crate::codec::stored;
use crate::defs::{ScriptId, TargetId};
use crate::error::Result;
use crate::flight::Environment;
use crate::math::{Lanes, V3, Vector, sine_and_cosine};
use crate::{check, limits};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Screen {
    pub script: ScriptId,
    pub rank: f64,
    pub player: Option<TargetId>,
    /// The velocities of a script's speed of 1 across the screen, and down it.
    pub axes: [V3<f32>; 2],
}

stored! { struct Screen { script, rank, player, axes } }

/// Of a bullet whose direction is so many turns clockwise from up the screen, and whose `<accel>`
/// has come to `extra`.
#[inline(always)]
pub(crate) fn velocity_on<L: Lanes>(
    [right, down]: [V3<L>; 2],
    turns: L,
    speed: L,
    extra: [L; 2],
) -> V3<L> {
    let [sine, cosine] = sine_and_cosine(turns);
    let velocity = right * (extra[0] + speed * sine) + down * (extra[1] - speed * cosine);
    let most = limits::SPEED as f32 / 2.0;
    V3::new(velocity.x.within(most), velocity.y.within(most), velocity.z.within(most))
}

/// Degrees as less than a turn either way.
#[inline]
pub(super) fn turns(degrees: f64) -> f32 {
    let turns = degrees * (1.0 / 360.0);
    (turns - turns as i64 as f64) as f32
}

impl Screen {
    /// For a screen that is seen from the end of `axis`. In 2D it is seen with the world's up at the top.
    pub(crate) fn axes(down: Vector, axis: Option<Vector>, world: &Environment) -> [V3<f32>; 2] {
        let axis = match world.is_flat {
            true => Vector::Z * if world.up.y < 0.0 { -1.0 } else { 1.0 },
            false => axis.unwrap_or(world.up),
        };
        let heading = down.unit().unwrap_or(Vector::X);
        let right = axis.cross(heading).unit().unwrap_or(heading.perpendicular());
        [right * down.length(), down].map(Vector::narrow)
    }

    #[inline]
    pub(super) fn velocity(&self, motion: &Motion) -> V3<f32> {
        let [direction, speed, across, down] = motion.0;
        velocity_on(self.axes, turns(direction), speed as f32, [across as f32, down as f32])
            .flushed()
    }

    /// How far across and down the screen a vector goes, in a script's speeds.
    pub(super) fn parts(&self, vector: Vector) -> [f64; 2] {
        self.axes.map(|axis| axis.widen().dot(vector) / (axis.widen().length_squared() + 1e-60))
    }

    pub(crate) fn check_stored(&self) -> Result<()> {
        check::within("rank", self.rank, -1e6, 1e6)?;
        self.axes
            .iter()
            .try_for_each(|axis| check::bounded("speed", axis.widen(), 2.0 * limits::SPEED))
    }
}

/// The direction, in degrees, of what goes so far across and down the screen.
pub(super) fn direction_of([across, down]: [f64; 2]) -> f64 {
    libm::atan2(across, -down) / (std::f64::consts::PI / 180.0)
}
