//! One run of an emitter's script.

use super::emitter::ROUNDING;
use crate::check;
use crate::codec::stored;
use crate::error::Result;
use crate::math::Vector;
use crate::script::{FRAME_RATE, Frame, Lineage, Motion, Screen, Scripts, Surroundings, Thread};

#[derive(Clone, Debug)]
pub(crate) struct Play {
    screen: Screen,
    /// From the emitter's muzzle. It stays there, whatever speed the script gives it.
    offset: Vector,
    /// One for each top action. They share the rest.
    threads: Vec<Thread>,
    motion: Motion,
    random: u64,
    /// The latest that has run.
    frame: u64,
    /// Ticks until the next, from the start of the present one or, between ticks, of the next.
    wait: f64,
}

stored! { struct Play { screen, offset, threads, motion, random, frame, wait } }

impl Play {
    pub(super) fn new(
        screen: Screen,
        threads: Vec<Thread>,
        offset: Vector,
        (wait, random): (f64, u64),
    ) -> Self {
        Self { screen, offset, threads, motion: Motion::OF_EMITTER, random, frame: 0, wait }
    }

    pub(super) fn screen_mut(&mut self) -> &mut Screen {
        &mut self.screen
    }

    /// Runs the frames that begin in this tick, and returns whether more will follow. `muzzle` gives
    /// the emitter's position at a fraction of the tick, and the velocity that its bullets inherit.
    pub(super) fn run(
        &mut self,
        lineage: Lineage,
        muzzle: impl Fn(f64) -> [Vector; 2],
        world: &mut Surroundings,
    ) -> bool {
        let length = 1.0 / (FRAME_RATE * world.colliders.dt);
        while self.wait < 1.0 - ROUNDING {
            let ([position, inherited], first) = (muzzle(self.wait), world.births.list.len());
            self.frame += 1;
            let mut frame = Frame {
                number: self.frame,
                times: [self.wait, self.wait + length],
                position: position + self.offset,
                screen: &self.screen,
                motion: &mut self.motion,
                random: &mut self.random,
                lineage: &|| lineage,
            };
            let vanishings = self.threads.iter_mut().map(|thread| thread.run(&mut frame, world));
            let has_vanished = vanishings.fold(false, |any, has| any | has);
            world.births.list[first..].iter_mut().for_each(|it| it.velocity += inherited.narrow());
            if has_vanished || self.threads.iter().all(|thread| thread.next_turn().is_none()) {
                return false;
            }
            self.wait += length;
        }
        self.wait -= 1.0;
        true
    }

    pub(super) fn check_stored(&self, scripts: &Scripts) -> Result<()> {
        scripts.get(self.screen.script)?;
        check::within("script", self.wait, -1.0, 1e3)?;
        check::not_after("script", self.frame, u64::MAX >> 3)?;
        check::bounded("offset", self.offset, 1e3 * crate::limits::COORDINATE)?;
        self.threads.iter().try_for_each(Thread::check_stored)?;
        self.motion.check_stored().and(self.screen.check_stored())
    }
}
