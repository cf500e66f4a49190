//! The script of one bullet, through the ticks in which it has something to do.

use super::FRAME_RATE;
use super::library::{Lineage, Scripts};
use super::screen::{Screen, direction_of, turns};
use super::thread::{Frame, Motion, Surroundings, Thread};
use crate::codec::stored;
use crate::error::Result;
use crate::math::{V3, Vector, lesser};
use crate::{check, limits};

/// Frames after which a bullet is looked at in any case, so that its clock stays small and exact.
const LONGEST_WAIT: u64 = 256;

/// The part of a runner that lanes change. Its times are frames from the start of the runner's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cue {
    /// At the start of the next tick.
    pub clock: f32,
    /// One more than the time from which the velocity is steady, or 0 once the bullet has that.
    pub until: f32,
    /// The velocity that the script last gave. Any other comes from a bounce, gravity or the game.
    pub last: V3<f32>,
}

stored! { struct Cue { clock, until, last } }

/// What a bullet does until its script next runs, in the same times.
pub(crate) struct Ramps {
    /// When that is; at least 1.
    pub wake: f32,
    /// For each part of its motion a value, a slope, and the frame from which it is steady. The value
    /// of the direction is its first, in turns, and that of each other part is its last.
    pub parts: [[f32; 3]; 4],
    pub axes: [V3<f32>; 2],
}

/// A bullet's share of one tick.
pub(crate) struct Stint<'a> {
    pub position: Vector,
    /// The fraction of the tick before it is fired.
    pub delay: f32,
    /// In a whole tick of its kind.
    pub frames: f32,
    /// The frames that it has left to live.
    pub life: f64,
    pub lineage: &'a dyn Fn() -> Lineage,
}

#[derive(Clone, Debug)]
pub(crate) struct Runner {
    /// While the shot has a row, its columns hold this instead.
    pub cue: Cue,
    /// The latest that it has been looked at in, or 0 before its first.
    frame: u64,
    motion: Motion,
    random: u64,
    screen: Screen,
    thread: Thread,
}

stored! { struct Runner { cue, frame, motion, random, screen, thread } }

impl Runner {
    pub(super) fn new(
        thread: Thread,
        screen: Screen,
        (motion, last): (Motion, V3<f32>),
        random: u64,
    ) -> Self {
        Self { cue: Cue { clock: 1.0, until: 0.0, last }, frame: 0, motion, random, screen, thread }
    }

    /// Whether it is still to run its first frame, which is due in any tick.
    #[inline]
    pub(crate) fn is_new(&self) -> bool {
        self.frame == 0
    }

    #[inline]
    pub(crate) fn ramps(&self) -> Ramps {
        let wait =
            self.thread.next_turn().map_or(LONGEST_WAIT, |turn| turn.saturating_sub(self.frame));
        let (mut wake, mut parts) = (wait.clamp(1, LONGEST_WAIT) as f32, [[0.0; 3]; 4]);
        for (index, (change, &value)) in self.thread.changes.iter().zip(&self.motion.0).enumerate()
        {
            let (mut last, mut slope, mut end) = (value, 0.0, 0.0);
            if change.end > self.frame && change.at(self.frame) == value {
                (last, slope, end) =
                    (change.last, change.slope(), (change.end - self.frame) as f32);
            } else if change.end > 0 {
                // It began at a turn that is past, and jumps in the next frame.
                wake = 1.0;
            }
            parts[index] = match index {
                0 => [turns(value), (slope * (1.0 / 360.0)) as f32, end],
                _ => [last as f32, slope as f32, end],
            };
        }
        Ramps { wake, parts, axes: self.screen.axes }
    }

    /// Runs the frames that begin in a tick, and gives the bullet the velocity that takes it where they
    /// do. If it vanishes, this returns after how many frames.
    #[inline]
    pub(crate) fn run(
        &mut self,
        velocity: &mut V3<f32>,
        stint: &Stint,
        world: &mut Surroundings,
    ) -> Option<f64> {
        let Stint { position, delay, frames, life, lineage } = *stint;
        let clock = self.cue.clock;
        let skipped = (clock as u32).saturating_sub(u32::from(clock as u32 as f32 == clock));
        let mut at = f64::from(clock) - f64::from(skipped);
        let mut end =
            lesser(f64::from(clock + frames * (1.0 - delay)) - f64::from(skipped), at + life);
        if skipped > 0 {
            self.frame += u64::from(skipped);
            self.thread.apply(self.frame, &mut self.motion);
        }
        let drift = if *velocity == self.cue.last { Vector::ZERO } else { self.adopt(*velocity) };
        let (mut travel, mut elapsed, mut pieces, mut has_vanished) = (Vector::ZERO, 0.0, 0, false);
        while !has_vanished {
            let piece = lesser(end, 1.0) - at;
            if piece > 0.0 {
                travel += self.screen.velocity(&self.motion).widen() * piece;
                (elapsed, pieces) = (elapsed + piece, pieces + 1);
            }
            if end <= 1.0 {
                break;
            }
            (at, end, self.frame) = (0.0, end - 1.0, self.frame + 1);
            let tick_of = |time: f64| f64::from(delay) + time / f64::from(frames);
            let mut frame = Frame {
                number: self.frame,
                times: [tick_of(elapsed), tick_of(elapsed + 1.0)],
                position: position + (travel + drift * elapsed) * (1.0 / FRAME_RATE),
                screen: &self.screen,
                motion: &mut self.motion,
                random: &mut self.random,
                lineage,
            };
            has_vanished = self.thread.run(&mut frame, world);
        }
        if pieces > 0 {
            self.cue.last = (travel * (1.0 / elapsed)).narrow().flushed();
            *velocity = self.cue.last + drift.narrow();
        }
        let latest = self.thread.changes.iter().fold(0, |latest, it| it.end.max(latest));
        let is_steady = latest == 0 && pieces <= 1;
        self.cue.until =
            if is_steady { 0.0 } else { latest.saturating_sub(self.frame) as f32 + 1.0 };
        self.cue.clock = lesser(end, 1.0) as f32;
        has_vanished.then_some(elapsed)
    }

    /// Goes on from a velocity that the script did not give. Returns its part that is off the screen.
    #[cold]
    fn adopt(&mut self, velocity: V3<f32>) -> Vector {
        let whole =
            self.screen.velocity(&self.motion).widen() + (velocity.widen() - self.cue.last.widen());
        let [across, down] = self.screen.parts(whole).map(|it| it.clamp(-1e9, 1e9));
        let [direction, speed, extra @ ..] = &mut self.motion.0;
        let sign = if *speed < 0.0 { -1.0 } else { 1.0 };
        let own = [sign * (across - extra[0]), sign * (down - extra[1])];
        *speed = sign * lesser((own[0] * own[0] + own[1] * own[1]).sqrt(), 1e9);
        if *speed != 0.0 {
            let turn = libm::remainder(direction_of(own) - *direction, 360.0);
            *direction += turn;
            // A turn that is under way goes on from the new direction.
            let change = &mut self.thread.changes[0];
            if change.end > 0 {
                (change.first, change.last) = (change.first + turn, change.last + turn);
            }
        }
        let drift =
            whole - self.screen.axes[0].widen() * across - self.screen.axes[1].widen() * down;
        if drift.largest() > 1e-5 * whole.largest() { drift } else { Vector::ZERO }
    }

    /// For a world that knows it by another id.
    pub(crate) fn player_mut(&mut self) -> &mut Option<crate::defs::TargetId> {
        &mut self.screen.player
    }

    pub(crate) fn check_stored(&self, scripts: &Scripts) -> Result<()> {
        let Self { cue: Cue { clock, until, last }, frame, motion, random: _, screen, thread } =
            self;
        check::within("script", (*clock).into(), 0.0, LONGEST_WAIT as f64)?;
        check::within("script", (*until).into(), 0.0, 1e30)?;
        check::bounded("velocity", last.widen(), limits::SPEED)?;
        check::not_after("script", *frame, u64::MAX >> 3)?;
        scripts.get(screen.script)?;
        motion.check_stored().and(screen.check_stored()).and(thread.check_stored())
    }
}
