//! Checking new shots, and giving them rows.

use std::borrow::Borrow;

use arrayvec::ArrayVec;

use super::block::first_columns;
use super::launching::Launching;
use super::simulation::Simulation;
use super::state::State;
use crate::defs::{Shot, ShotId};
use crate::error::{Error, Result};
use crate::math::{Vector, both, run_up_to_eight};
use crate::shots::{Group, PLAIN_WIDTH, Place, PlainShot, ScalarShot};

impl Simulation {
    pub(crate) fn check_room(&self) -> Result<()> {
        if !self.is_full() {
            return Ok(());
        }
        let cause = format!("is reached: the world is full, with {} shots", self.state.max_shots);
        Err(Error::limit("max_shots", cause))
    }

    pub(crate) fn check_room_for(&self, shots: usize) -> Result<()> {
        let room = self.room();
        if shots <= room {
            return Ok(());
        }
        Err(Error::limit("max_shots", format!("leaves room for {room} more shots, not {shots}")))
    }

    pub(crate) fn room(&self) -> usize {
        self.state.max_shots.saturating_sub(self.state.slots.live())
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.state.slots.live() >= self.state.max_shots
    }

    #[inline]
    pub(crate) fn launch(&self, shot: &Shot) -> Result<ScalarShot> {
        let State { environment, colliders, .. } = &self.state;
        let rules = &self.state.group(shot.kind)?.rules;
        let mut scalar = ScalarShot::launch(shot, rules, environment, colliders)?;
        scalar.note_birth(rules, self.state.tick);
        if rules.pilot.is_some() || shot.has_rocket_settings() {
            scalar.begin_steering(shot, rules, (colliders, self.state.tick, self.state.seed))?;
        }
        Ok(scalar)
    }

    #[inline]
    pub(crate) fn fire(&mut self, shot: &Shot) -> Result<ShotId> {
        let is_special = shot.has_extras() || self.is_full();
        if is_special || !self.state.group(shot.kind)?.takes_plain() {
            return self.fire_whole(shot);
        }
        let State { groups, slots, environment, .. } = &mut self.state;
        let group = &mut groups[shot.kind.index()];
        let plain = ScalarShot::launch_plain(shot, &group.rules, environment)?;
        let id = slots.occupy(group.next_place(), shot.tag);
        group.push_plain(&plain, id.0.slot());
        Ok(id)
    }

    /// Writes shots straight into the columns. If they are not plain, or if one must be refused, it
    /// fires none and returns false.
    #[inline]
    pub(crate) fn fire_plain(
        &mut self,
        like: &Shot,
        count: usize,
        muzzles: impl Fn(usize) -> [Vector; 2] + Sync,
        tag: impl Fn(usize) -> u64,
    ) -> bool {
        if like.has_extras() || count > self.room() {
            return false;
        }
        let State { groups, slots, environment, .. } = &mut self.state;
        let group = &mut groups[like.kind.index()];
        let blank = Shot { position: Vector::ZERO, velocity: Vector::ZERO, ..*like };
        let Ok(PlainShot { life, .. }) =
            ScalarShot::launch_plain(&blank, &group.rules, environment)
        else {
            return false;
        };
        let carrier = like.carrier_velocity;
        if !group.has_plain_rows() {
            return false;
        }
        group.reserve(count);
        let Group { rules, layout, table, slots: of_rows, awake, .. } = group;
        let (first, kind, law, layout) = (*awake, like.kind.index(), &rules.law, &*layout);
        let mut all: ArrayVec<_, PLAIN_WIDTH> =
            table.columns_mut(first + count).take(PLAIN_WIDTH).collect();
        let columns = first_columns::<PLAIN_WIDTH>(&mut all, first, count);
        // Rows past the last are no part of the state, so a refusal leaves nothing to undo.
        let write = |(columns, first)| {
            run_up_to_eight(Launching {
                columns,
                muzzles: (&muzzles, first),
                carrier,
                life,
                law,
                layout,
            })
        };
        let mut are_sound = [true; 2];
        if self.workers.would_share(count) {
            let (mut later, [one, other]) = (columns, &mut are_sound);
            let earlier =
                later.each_mut().map(|it| it.split_off_mut(..count / 2).unwrap_or_default());
            both(true, || *one = write((earlier, 0)), || *other = write((later, count / 2)));
        } else {
            are_sound[0] = write((columns, 0));
        }
        drop(all);
        if are_sound != [true; 2] {
            return false;
        }
        slots.occupy_all(Place { kind, row: first }, count, tag, of_rows);
        if count > 0 {
            group.adopt_plain(life);
        }
        true
    }

    /// Whether all would be fired.
    pub(crate) fn check_all(
        &self,
        shots: impl ExactSizeIterator<Item: Borrow<Shot>>,
    ) -> Result<()> {
        self.check_room_for(shots.len())?;
        for (index, shot) in shots.enumerate() {
            self.check_shot(shot.borrow())
                .map_err(|error| error.about(format_args!("shot {index}")))?;
        }
        Ok(())
    }

    #[inline]
    fn check_shot(&self, shot: &Shot) -> Result<()> {
        let rules = &self.state.group(shot.kind)?.rules;
        if shot.has_extras() || rules.pilot.is_some() {
            return self.launch(shot).map(drop);
        }
        ScalarShot::launch_plain(shot, rules, &self.state.environment).map(drop)
    }

    fn fire_whole(&mut self, shot: &Shot) -> Result<ShotId> {
        let scalar = &mut self.launch(shot)?;
        self.check_room()?;
        Ok(self.admit(scalar, shot))
    }

    /// Gives a shot that has been launched its id and its row. There must be room.
    #[inline]
    pub(super) fn admit(&mut self, scalar: &mut ScalarShot, shot: &Shot) -> ShotId {
        let State { groups, slots, .. } = &mut self.state;
        let group = &mut groups[shot.kind.index()];
        let id = slots.occupy(group.next_place(), shot.tag);
        self.turns.note_birth(id, scalar);
        group.push(scalar, id.0.slot(), true, slots);
        id
    }
}
