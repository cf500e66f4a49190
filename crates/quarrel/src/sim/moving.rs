//! Moves that the game asks for, and the frames that they are spread over.

use super::simulation::Simulation;
use crate::colliders::{FRAME_ROUNDING, Move};
use crate::defs::ColliderId;
use crate::error::{Error, Result};
use crate::{check, limits};

impl Simulation {
    /// Whether moves are spread over frames.
    #[inline(always)]
    pub(crate) fn is_framed(&self) -> bool {
        self.state.colliders.moves.is_framed(self.state.tick)
    }

    /// Whether a target's move is at once its motion, and nothing keeps what that replaces.
    #[inline(always)]
    pub(crate) fn moves_at_once(&self) -> bool {
        !self.is_framed() && self.state.history.ticks == 0
    }

    /// See [`Colliders::lead_on`](crate::colliders::Colliders::lead_on).
    #[inline(always)]
    pub(crate) fn lead_on(&mut self, moves: impl Iterator<Item = Move> + Clone) -> usize {
        let count = self.state.colliders.lead_on(moves.clone(), self.state.tick);
        self.tell_of_leads(count, moves);
        count
    }

    /// The same for one that has not been screened. If it returns false, that must be made or refused.
    #[inline(always)]
    pub(crate) fn lead_one_on(&mut self, id: ColliderId, asked: &Move) -> bool {
        let is_usual = self.state.colliders.screen_moves(self.state.tick, true)(id, asked.to);
        is_usual && self.lead_on(std::iter::once(*asked)) == 1
    }

    /// See [`Colliders::drive_on`](crate::colliders::Colliders::drive_on). The game must advance by frames.
    #[inline(always)]
    pub(crate) fn drive_on(&mut self, moves: impl Iterator<Item = Move> + Clone) -> usize {
        let count = self.state.colliders.drive_on(moves.clone(), self.state.tick);
        self.tell_of_leads(count, moves);
        count
    }

    #[inline(always)]
    fn tell_of_leads(&mut self, count: usize, moves: impl Iterator<Item = Move> + Clone) {
        let slots = moves.map(|it| it.slot).take(count);
        self.tell_of_changes(count, |broad| broad.note_leads(count, slots.clone()));
    }

    pub(crate) fn ask_move(&mut self, asked: &Move) {
        let (slot, tick) = (asked.slot, self.state.tick);
        if self.state.colliders.at(slot).is_some_and(|it| it.motion.spins()) {
            self.stop_spinning(slot);
        }
        if !self.is_framed() {
            self.make_move(asked);
        } else if self.state.colliders.add_drive(*asked, tick) {
            if self.state.colliders.at(slot).is_some_and(|it| it.is_still()) {
                self.keep_in_history(slot);
                self.state.colliders.loosen(slot);
            }
            self.tell_broad_phases(|broad| broad.note_move(slot));
        }
    }

    #[cold]
    fn stop_spinning(&mut self, slot: u32) {
        let stopped = self.change_slot(slot, |colliders, tick| {
            let (id, dt) = (colliders.at(slot).map(|it| it.id), colliders.dt);
            id.map_or(Ok(()), |id| {
                colliders.change(id, tick, |it| {
                    it.stop_spinning(tick, dt);
                })
            })
        });
        debug_assert!(stopped.is_ok(), "it is live");
    }

    fn make_move(&mut self, asked: &Move) {
        self.keep_in_history(asked.slot);
        if let Some(id) = self.state.colliders.at(asked.slot).map(|it| it.id)
            && self.lead_one_on(id, asked)
        {
            return;
        }
        self.disturb_round(asked.slot);
        self.state.colliders.make_move(asked, self.state.tick);
        self.disturb_round(asked.slot);
        self.tell_broad_phases(|broad| broad.note_move(asked.slot));
    }

    /// Lets a frame's time pass for the game's moves, and returns how many ticks are due.
    pub(crate) fn begin_frame(&mut self, seconds: f64) -> Result<u64> {
        check::within("seconds", seconds, 0.0, limits::TICKS as f64)?;
        let (due, tick) = (self.state.unspent_ticks + seconds * self.tick_rate(), self.state.tick);
        let ticks = (due + FRAME_ROUNDING) as u64;
        check_ticks("seconds", ticks)?;
        self.state.unspent_ticks = due - ticks as f64;
        if !self.is_framed() {
            self.state.colliders.adopt_moves(tick);
        }
        // A move in no time is a jump.
        for index in
            (0..self.state.colliders.moves.drive_count()).rev().take_while(|_| seconds == 0.0)
        {
            if let Some(fresh) = self.state.colliders.moves.take_fresh(index) {
                self.change_slot(fresh.slot, |colliders, tick| colliders.jump(&fresh, tick))?;
            }
        }
        self.state.colliders.begin_frame(due.max(0.0), tick + ticks);
        Ok(ticks)
    }

    #[inline(never)]
    fn make_parts(&mut self) {
        let (mut parts, tick, mut next) = (std::mem::take(&mut self.parts), self.state.tick, 0);
        self.state.colliders.take_parts(tick, &mut parts);
        self.state.colliders.note_moves(&parts, tick);
        while next < parts.len() {
            if self.state.history.ticks == 0 {
                next += self.lead_on(parts[next..].iter().copied());
            }
            parts.get(next).inspect(|part| self.make_move(part));
            next += 1;
        }
        self.parts = parts;
    }

    /// Begins a tick: drives make their part, and what the game no longer moves stops.
    #[inline]
    pub(super) fn move_colliders(&mut self) {
        let tick = self.state.tick;
        if self.state.colliders.moves.drive_count() > 0 {
            self.make_parts();
        }
        let stopping = self.state.colliders.moves.take_stopping();
        for slot in stopping.iter() {
            if self.state.colliders.is_led(slot) {
                self.keep_in_history(slot);
                self.state.colliders.stop(slot, tick);
                self.tell_broad_phases(|broad| broad.note_move(slot));
            }
        }
        self.state.colliders.moves.begin_tick(stopping);
    }
}

pub(crate) fn check_ticks(field: &'static str, ticks: u64) -> Result<()> {
    if ticks <= limits::TICKS {
        return Ok(());
    }
    Err(Error::limit(
        field,
        format_args!("comes to {ticks} ticks, past the limit of {}", limits::TICKS),
    ))
}
