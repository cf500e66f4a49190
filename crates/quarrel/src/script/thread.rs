//! One list of actions, run frame by frame. Its arithmetic is libbulletml's, in the same order, since
//! a term is cut to whole frames and a half turn goes the way that rounding sends it.

use smallvec::SmallVec;

use super::formula::{Formula, LARGEST, Variables, draw};
use super::library::{Birth, Births, Lineage, Scripts};
use super::program::{Amount, Base, Link, Op, Program, Run};
use super::runner::Runner;
use super::screen::{Screen, direction_of};
use crate::codec::{stored, stored_as};
use crate::colliders::Colliders;
use crate::error::Result;
use crate::math::Vector;
use crate::{check, limits};

/// Steps of a frame that do not count toward the tick's bound.
const FREE_STEPS: u32 = 64;
/// No part of a motion is larger, so its products are finite as `f32`s.
const MOST: f64 = 1e12;
/// The next op of a thread that has ended.
const ENDED: u32 = u32::MAX;

/// A direction in degrees, a speed, and what `<accel>` adds across and down the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion(pub [f64; 4]);

stored_as! { impl Motion: |it| it.0, Self; }

impl Motion {
    /// Of an emitter: still, and facing down the screen.
    pub(crate) const OF_EMITTER: Self = Self([180.0, 0.0, 0.0, 0.0]);

    pub(crate) fn check_stored(&self) -> Result<()> {
        self.0.iter().try_for_each(|&it| check::within("script", it, -2.0 * MOST, 2.0 * MOST))
    }
}

/// A steady change to one part of a motion.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    pub first: f64,
    pub last: f64,
    /// The frames at which it has those values. With an `end` of 0 there is none.
    pub start: u64,
    pub end: u64,
}

stored! { struct Change { first, last, start, end } }

impl Change {
    #[inline]
    pub(super) fn slope(&self) -> f64 {
        (self.last - self.first) / (self.end - self.start) as i64 as f64
    }

    #[inline]
    pub(super) fn at(&self, frame: u64) -> f64 {
        if frame >= self.end {
            self.last
        } else {
            self.first + self.slope() * frame.saturating_sub(self.start) as i64 as f64
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Thread {
    /// Its next op, and the place in the program's entries of the action that that is in.
    op: u32,
    entry: u32,
    /// The frame that its waits have come to. Frames count from 1.
    turn: u64,
    /// The parameters that it was started with; then, for each call, the way back and its parameters,
    /// and for each repeat, how many turns are left.
    stack: SmallVec<[u64; 4]>,
    /// Where in that the present parameters are, and how many it was started with.
    parameters: Run,
    given: u32,
    /// Of the last bullet that it fired.
    direction: Option<f64>,
    speed: Option<f64>,
    pub(super) changes: [Change; 4],
}

stored! { struct Thread { op, entry, turn, stack, parameters, given, direction, speed, changes } }

/// What scripts see of a world, and what they do to it.
pub(crate) struct Surroundings<'a> {
    pub scripts: &'a Scripts,
    pub colliders: &'a Colliders,
    pub tick: u64,
    pub births: &'a mut Births,
}

/// An emitter or a bullet, in one frame.
pub(crate) struct Frame<'a> {
    pub number: u64,
    /// The fractions of the tick at which it starts and ends.
    pub times: [f64; 2],
    pub position: Vector,
    pub screen: &'a Screen,
    pub motion: &'a mut Motion,
    pub random: &'a mut u64,
    pub lineage: &'a dyn Fn() -> Lineage,
}

impl Frame<'_> {
    /// With no player, it is straight down the screen.
    fn aim(&self, Surroundings { colliders, tick, .. }: &Surroundings) -> f64 {
        self.screen.player.and_then(|it| colliders.find(it.into())).map_or(180.0, |player| {
            let offset = player.position_in(*tick, self.times[0], colliders.dt) - self.position;
            direction_of(self.screen.parts(offset))
        })
    }
}

/// From 0 to 360, as taking whole turns off one by one would leave it.
#[inline]
fn wrapped(degrees: f64) -> f64 {
    if (0.0..=360.0).contains(&degrees) {
        return degrees;
    }
    let rest = degrees - 360.0 * (degrees / 360.0) as i64 as f64;
    if rest < 0.0 || (rest == 0.0 && degrees > 0.0) { rest + 360.0 } else { rest + 0.0 }
}

impl Thread {
    pub(crate) fn new(program: &Program, entry: u32, parameters: &[u64]) -> Self {
        let given = parameters.len() as u32;
        Self {
            op: program.entries[entry as usize].unwrap_or(ENDED),
            entry,
            turn: 1,
            stack: SmallVec::from_slice(parameters),
            parameters: [0, given],
            given,
            direction: None,
            speed: None,
            changes: Default::default(),
        }
    }

    /// The first frame in which it has an op to run.
    #[inline]
    pub(crate) fn next_turn(&self) -> Option<u64> {
        (self.op != ENDED).then_some(self.turn)
    }

    /// Sets what it is changing to its values in a frame.
    #[inline]
    pub(super) fn apply(&mut self, frame: u64, motion: &mut Motion) {
        for (change, value) in self.changes.iter_mut().zip(&mut motion.0).filter(|it| it.0.end > 0)
        {
            *value = change.at(frame);
            if frame >= change.end {
                *change = Change::default();
            }
        }
    }

    /// Returns whether what it runs has vanished.
    #[inline]
    pub(crate) fn run(&mut self, frame: &mut Frame, world: &mut Surroundings) -> bool {
        self.apply(frame.number, frame.motion);
        let is_due = self.next_turn().is_some_and(|turn| turn <= frame.number);
        let Some(program) = world.scripts.get(frame.screen.script).ok().filter(|_| is_due) else {
            return false;
        };
        let left = limits::SCRIPT_STEPS_IN_A_TICK.saturating_sub(world.births.steps);
        let most = limits::SCRIPT_STEPS.min(left + FREE_STEPS);
        let mut turn = Turn { thread: self, program, frame, world, steps: 0, has_vanished: false };
        let is_in_bounds = turn.run(most).is_some();
        let Turn { steps, has_vanished, .. } = turn;
        world.births.steps = world.births.steps.saturating_add(steps.saturating_sub(FREE_STEPS));
        if !is_in_bounds {
            (self.op, self.stack) = (ENDED, SmallVec::new());
            world.births.stopped += 1;
        }
        has_vanished
    }

    /// Any ops and any stack are safe to run.
    pub(crate) fn check_stored(&self) -> Result<()> {
        check::not_after("script", self.turn, u64::MAX >> 2)?;
        check::count("script", self.stack.len(), limits::SCRIPT_STACK)?;
        Motion([self.direction, self.speed, None, None].map(Option::unwrap_or_default))
            .check_stored()?;
        self.changes.iter().try_for_each(|it| {
            let is_sound = (it.start < it.end || it.end == 0) && it.end < u64::MAX >> 2;
            check::holds("script", is_sound, "has a change that ends before it starts")?;
            Motion([it.first, it.last, 0.0, 0.0]).check_stored()
        })
    }
}

/// A thread's work in one frame.
struct Turn<'t, 'f, 'w> {
    thread: &'t mut Thread,
    program: &'t Program,
    frame: &'t mut Frame<'f>,
    world: &'t mut Surroundings<'w>,
    steps: u32,
    has_vanished: bool,
}

impl Turn<'_, '_, '_> {
    /// `None` if it has met a bound.
    #[inline]
    fn run(&mut self, most_steps: u32) -> Option<()> {
        let (mut direction, mut speed) = (None, None);
        while self.steps < most_steps && self.thread.stack.len() <= limits::SCRIPT_STACK {
            let op = self.program.ops.get(self.thread.op as usize)?;
            if self.thread.turn > self.frame.number
                && !matches!(op, Op::Again(_) | Op::Return | Op::End)
            {
                return Some(());
            }
            (self.thread.op, self.steps) = (self.thread.op + 1, self.steps + 1);
            match *op {
                Op::Nothing => {}
                Op::Wait(frames) => self.thread.turn += self.value(frames) as u64,
                // As in libbulletml, the action runs at least once.
                Op::Repeat(times) => {
                    let times = self.value(times) as u64;
                    self.thread.stack.push(times);
                }
                Op::Again(body) => match self.thread.stack.last_mut()? {
                    left @ 2.. => (*left, self.thread.op) = (*left - 1, body),
                    _ => _ = self.thread.stack.pop(),
                },
                Op::Call { to, parameters, link } => self.call(to, parameters, link)?,
                Op::Return => self.come_back()?,
                // The next action of a bullet begins in the next frame at the earliest.
                Op::End => return self.end_action(),
                Op::Speed(amount) => speed = Some(self.speed(amount)),
                Op::Direction(amount) => {
                    direction = Some(self.direction(amount));
                    self.thread.direction = direction;
                }
                Op::Fire(actions) => self.fire(direction.take(), speed.take(), actions),
                Op::ChangeDirection(amount, term) => self.change_direction(amount, term),
                Op::ChangeSpeed(amount, term) => {
                    let term = self.term(term);
                    let last = match amount {
                        (Base::Sequence, step) => self.value(step) * term + self.frame.motion.0[1],
                        _ => self.speed(amount),
                    };
                    self.begin_change(1, last, term);
                }
                Op::Accel(parts, term) => self.accelerate(parts, term),
                Op::Vanish => self.has_vanished = true,
            }
        }
        None
    }

    #[inline(always)]
    fn value(&mut self, formula: Formula) -> f64 {
        let Thread { stack, parameters: [first, end], .. } = &*self.thread;
        let mut variables = Variables {
            rank: self.frame.screen.rank,
            random: self.frame.random,
            parameters: stack.get(*first as usize..*end as usize).unwrap_or_default(),
            steps: &mut self.steps,
        };
        self.program.terms.value(formula, &mut variables)
    }

    #[inline]
    fn term(&mut self, formula: Formula) -> f64 {
        self.value(formula) as i64 as f64
    }

    fn call(&mut self, to: u32, [from, until]: Run, link: Link) -> Option<()> {
        let ([first, end], back) = (self.thread.parameters, self.thread.op);
        if link != Link::Tail {
            self.thread.stack.push(u64::from(back) << 32 | u64::from(first) << 16 | u64::from(end));
        }
        let top = self.thread.stack.len();
        for &formula in &self.program.parameters[from as usize..until as usize] {
            let value = self.value(formula);
            self.thread.stack.push(value.to_bits());
        }
        let Thread { stack, given, .. } = self.thread;
        let start = match link {
            Link::Back => top,
            Link::Tail => first as usize,
            Link::Away => *given as usize,
        };
        stack.get(start..top)?;
        stack.drain(start..top);
        self.steps += until - from;
        (self.thread.parameters, self.thread.op) = ([start, stack.len()].map(|it| it as u32), to);
        Some(())
    }

    fn come_back(&mut self) -> Option<()> {
        let thread = &mut *self.thread;
        thread.stack.truncate(thread.parameters[0] as usize);
        let link = thread.stack.pop()?;
        (thread.op, thread.parameters) =
            ((link >> 32) as u32, [link >> 16, link].map(|it| it as u16 as u32));
        Some(())
    }

    fn end_action(&mut self) -> Option<()> {
        let thread = &mut *self.thread;
        thread.stack.truncate(thread.given as usize);
        (thread.entry, thread.parameters) = (thread.entry.checked_add(1)?, [0, thread.given]);
        thread.op = self.program.entries.get(thread.entry as usize)?.unwrap_or(ENDED);
        Some(())
    }

    #[inline]
    fn direction(&mut self, (base, formula): Amount) -> f64 {
        let value = self.value(formula);
        wrapped(match (base, self.thread.direction) {
            (Base::Absolute, _) => value - if self.program.is_horizontal { 90.0 } else { 0.0 },
            (Base::Relative, _) => value + self.frame.motion.0[0],
            (Base::Sequence, Some(last)) => value + last,
            (Base::Sequence, None) => self.frame.aim(self.world),
            (Base::Aim, _) => value + self.frame.aim(self.world),
        })
    }

    #[inline]
    fn speed(&mut self, (base, formula): Amount) -> f64 {
        let value = self.value(formula);
        let speed = match base {
            Base::Relative => value + self.frame.motion.0[1],
            Base::Sequence => self.thread.speed.map_or(1.0, |last| value + last),
            Base::Absolute | Base::Aim => value,
        };
        *self.thread.speed.insert(speed.clamp(-LARGEST, LARGEST))
    }

    #[inline]
    fn begin_change(&mut self, part: usize, last: f64, term: f64) {
        let (first, start) = (self.frame.motion.0[part], self.thread.turn);
        let end = start + (term as u64).max(1);
        self.thread.changes[part] = Change { first, last: last.clamp(-MOST, MOST), start, end };
    }

    #[inline]
    fn change_direction(&mut self, amount: Amount, term: Formula) {
        let (term, first) = (self.term(term), self.frame.motion.0[0]);
        let turn = if amount.0 == Base::Sequence {
            self.value(amount.1) * term
        } else {
            // As in libbulletml, a bullet that is fired in sequence goes on from this.
            let last = self.direction(amount);
            let one_way = *self.thread.direction.insert(last) - first;
            let other = one_way + if one_way > 0.0 { -360.0 } else { 360.0 };
            if one_way.abs() < other.abs() { one_way } else { other }
        };
        self.begin_change(0, first + turn, term);
    }

    fn accelerate(&mut self, parts: [Option<Amount>; 2], term: Formula) {
        let term = self.term(term);
        for (part, amount) in (2..).zip(parts) {
            let Some((base, formula)) = amount else { continue };
            let sign = if part == 3 && self.program.is_horizontal { -1.0 } else { 1.0 };
            let (first, value) = (self.frame.motion.0[part], sign * self.value(formula));
            let last = match base {
                Base::Sequence => first + value * term,
                Base::Relative => first + value,
                Base::Absolute | Base::Aim => value,
            };
            self.begin_change(part, last, term);
        }
    }

    fn fire(&mut self, direction: Option<f64>, speed: Option<f64>, actions: Option<u32>) {
        let speed = speed.unwrap_or_else(|| *self.thread.speed.insert(1.0));
        let direction =
            direction.unwrap_or_else(|| *self.thread.direction.insert(self.frame.aim(self.world)));
        // Drawn even with no room for the bullet, as in a prediction, so that both go on alike.
        let (random, births) = (draw(self.frame.random).at(0).bits(), &mut *self.world.births);
        let Some(room) = births.room.checked_sub(1) else { return births.refused += 1 };
        let (motion, screen) = (Motion([direction, speed, 0.0, 0.0]), self.frame.screen);
        let (velocity, [first, end]) = (screen.velocity(&motion), self.thread.parameters);
        let runner = actions.map(|entry| {
            let parameters =
                self.thread.stack.get(first as usize..end as usize).unwrap_or_default();
            Box::new(Runner::new(
                Thread::new(self.program, entry, parameters),
                *screen,
                (motion, velocity),
                random,
            ))
        });
        let (wait, position) = (self.frame.times[1], self.frame.position);
        births.list.push(Birth {
            wait,
            position,
            velocity,
            lineage: (self.frame.lineage)(),
            runner,
        });
        births.room = room;
    }
}
