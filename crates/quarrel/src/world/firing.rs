//! The calls that fire shots.

use std::borrow::Borrow;

use arrayvec::ArrayVec;

use super::World;
use super::block::{Rows, first_columns};
use super::group::Group;
use super::layout::{CellsMut, LIFE, PLAIN_WIDTH};
use super::record::Call;
use super::scalar::{PlainShot, ScalarShot};
use super::slots::{Place, Slots};
use super::state::State;
use super::workers::both;
use crate::flight::{Body, Position};
use crate::math::Vector;
use crate::{Error, IntoVector, Result, Shot, ShotId, check};

/// The ids of the shots that [`World::fire_like`] has fired, in their order.
#[derive(Clone, Debug)]
pub struct Fired<'w> {
    rows: std::slice::Iter<'w, u32>,
    slots: &'w Slots,
}

impl Iterator for Fired<'_> {
    type Item = ShotId;

    #[inline]
    fn next(&mut self) -> Option<ShotId> {
        self.rows.next().map(|&slot| self.slots.id_and_tag(slot).0)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl ExactSizeIterator for Fired<'_> {}

impl World {
    /// Fires a shot, which starts to move in the next tick.
    #[inline]
    pub fn fire(&mut self, shot: Shot) -> Result<ShotId> {
        let is_special = shot.has_extras() || self.recorder.is_some() || self.is_full();
        if is_special || !self.state.group(shot.kind)?.takes_plain() {
            return self.fire_whole(&shot);
        }
        let State { groups, slots, environment, .. } = &mut self.state;
        let group = &mut groups[shot.kind.index()];
        let plain = ScalarShot::launch_plain(&shot, &group.rules, environment)?;
        let id = slots.occupy(group.next_place(), shot.tag);
        group.push_plain(&plain, id.0.slot());
        Ok(id)
    }

    /// Fires the shots in their order, and returns their ids. If one is refused, none is fired.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let kind = world.add_kind(Kind::new())?;
    /// let shots = [1.0, 2.0, f64::NAN].map(|speed| Shot::new(kind, [0.0, 0.0], [speed, 0.0]));
    /// assert!(world.fire_all(shots).is_err());
    /// world.fire_all(&shots[..2])?;
    /// assert_eq!(world.shot_count(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fire_all(
        &mut self,
        shots: impl IntoIterator<Item: Borrow<Shot>, IntoIter: Clone + ExactSizeIterator>,
    ) -> Result<Vec<ShotId>> {
        let shots = shots.into_iter();
        self.check_all(shots.clone())?;
        shots.map(|shot| self.fire(*shot.borrow())).collect()
    }

    /// As [`World::fire_all`], and faster, for shots that are all `like` one but for their positions,
    /// velocities and tags. With no `tags`, each has that of `like`.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let bullet = world.add_kind(Kind::new())?;
    /// let like = Shot::new(bullet, [0.0; 3], [0.0; 3]).lifetime(2.0);
    /// let muzzles = [[0.0, 1.5, 0.0], [4.0, 1.5, 0.0]];
    /// let velocities = [[0.0, 0.0, 900.0], [0.0, 9.0, 900.0]];
    /// let ids: Vec<ShotId> = world.fire_like(like, &muzzles, &velocities, &[7, 8])?.collect();
    /// assert_eq!(world.shot(ids[1])?.tag, 8);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fire_like<V: IntoVector + Copy + Sync>(
        &mut self,
        like: Shot,
        positions: &[V],
        velocities: &[V],
        tags: &[u64],
    ) -> Result<Fired<'_>> {
        let count = positions.len();
        check::holds("velocities", velocities.len() == count, "must be as many as `positions`")?;
        check::holds(
            "tags",
            [0, count].contains(&tags.len()),
            "must be as many as `positions`, or none",
        )?;
        let muzzles = positions
            .iter()
            .zip(velocities)
            .map(|(&at, &velocity)| (Vector::of(at), Vector::of(velocity)));
        let tag = |index: usize| tags.get(index).copied().unwrap_or(like.tag);
        let first = self.state.group(like.kind)?.awake;
        if !self.fire_plain(&like, muzzles.clone(), tag) {
            let mut shots = muzzles.enumerate().map(|(index, (position, velocity))| Shot {
                position,
                velocity,
                tag: tag(index),
                ..like
            });
            self.check_all(shots.clone())?;
            shots.try_for_each(|shot| self.fire(shot).map(drop))?;
        }
        // New shots follow those that were awake.
        let rows = self.state.groups[like.kind.index()].slots[first..first + count].iter();
        Ok(Fired { rows, slots: &self.state.slots })
    }

    /// Writes shots straight into the columns. If they are not plain, or if one must be refused, it
    /// fires none and returns false.
    #[inline]
    fn fire_plain(
        &mut self,
        like: &Shot,
        muzzles: impl ExactSizeIterator<Item = (Vector, Vector)> + Clone + Send,
        tag: impl Fn(usize) -> u64 + Send,
    ) -> bool {
        let count = muzzles.len();
        if like.has_extras() || self.recorder.is_some() || count > self.room() {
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
        let is_sound = |(position, velocity)| {
            check::is_position(position)
                & check::is_rate(velocity)
                & check::is_rate(velocity + carrier)
        };
        if !group.has_plain_rows()
            || !muzzles.clone().fold(true, |all, muzzle| all & is_sound(muzzle))
        {
            return false;
        }
        group.reserve(count);
        let Group { rules, layout, table, slots: of_rows, cold, awake, .. } = group;
        let (first, kind, law, layout) = (*awake, like.kind.index(), &rules.law, &*layout);
        let mut columns: ArrayVec<_, PLAIN_WIDTH> = table.columns_mut(first + count).collect();
        let write = move || {
            let mut columns = first_columns::<PLAIN_WIDTH>(&mut columns, first, count);
            for (first, (position, velocity)) in (0..count).zip(muzzles) {
                let body =
                    Body::new(Position::new(position), law.capped((velocity + carrier).narrow()));
                let mut cells = Rows { columns: &mut columns, first, lanes: 0.0 };
                layout.write::<f32, true>(&body, &mut cells);
                cells.set(LIFE, life);
            }
        };
        let name = move || {
            of_rows.extend((0..count).map(|index| {
                slots.occupy(Place { kind, row: first + index }, tag(index)).0.slot()
            }));
        };
        both(self.workers.would_share(count), write, name);
        cold.resize(first + count);
        group.has_timers |= life.is_finite() && count > 0;
        group.awake += count;
        true
    }

    /// Whether all would be fired.
    fn check_all(&self, shots: impl ExactSizeIterator<Item: Borrow<Shot>>) -> Result<()> {
        let room = self.room();
        if shots.len() > room {
            let cause = format!("leaves room for {room} more shots, not {}", shots.len());
            return Err(Error::limit("max_shots", cause));
        }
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
        self.record(|| Call::Fire(*shot));
        let scalar = self.launch(shot)?;
        self.check_room()?;
        let State { groups, slots, .. } = &mut self.state;
        let group = &mut groups[shot.kind.index()];
        let id = slots.occupy(group.next_place(), shot.tag);
        group.push(scalar, id.0.slot(), true, slots);
        Ok(id)
    }
}
