//! The scripts of emitters and bullets, which run before a tick's flight.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::block::{BLOCK_ROWS, Rows, first_columns};
use super::simulation::Simulation;
use super::state::State;
use crate::defs::Shot;
use crate::emit::ROUNDING;
use crate::math::{Kernel, Lanes, RowSet, STRIP_ROWS, Simd, prefetch_whole, run_scalar};
use crate::script::{Birth, Births, Lineage, Runner, Surroundings};
use crate::shots::{
    Bullet, CUE_WIDTH, Cells, CellsMut, Group, LIFE, Slots, VELOCITY, coast, read_cue, update_cues,
};

/// How many bullets ahead runners are asked for.
const RUNNERS_AHEAD: usize = 4;

impl Simulation {
    pub(super) fn run_scripts(&mut self) {
        let room = self.room();
        let State { groups, slots, emitters, scripts, colliders, births, tick, .. } =
            &mut self.state;
        let list = std::mem::take(&mut births.list);
        *births = Births { room: room.saturating_sub(list.len()), list, ..Births::default() };
        let mut world = Surroundings { scripts, colliders, tick: *tick, births };
        emitters.play(&mut world);
        for group in groups {
            group.run_scripts(slots, self.workers.simd, &mut world);
        }

        // With several frames in a tick, a bullet may fire in the tick that it sets off in.
        let [mut due, mut later] = std::mem::take(&mut self.spare_births);
        while !self.state.births.list.is_empty() {
            std::mem::swap(&mut due, &mut self.state.births.list);
            for birth in due.drain(..) {
                if birth.wait >= 1.0 - ROUNDING {
                    later.push(Birth { wait: birth.wait - 1.0, ..birth });
                } else if self.set_off(birth).is_none() {
                    self.output.refuse(1);
                }
            }
        }
        let births = &mut self.state.births;
        self.spare_births = [due, std::mem::replace(&mut births.list, later)];
        self.output.refuse(births.refused);
        self.output.stopped_scripts += births.stopped;
    }

    #[inline]
    fn set_off(
        &mut self,
        Birth { wait, position, velocity, lineage, runner }: Birth,
    ) -> Option<()> {
        let Lineage { kind, tag, owner, upgrades } = lineage;
        let shot = Shot {
            fraction: if wait < ROUNDING { 0.0 } else { wait },
            owner: owner.filter(|&owner| self.state.colliders.find(owner.into()).is_some()),
            tag,
            upgrades,
            ..Shot::new(kind, position.to_array(), velocity.widen().to_array())
        };
        if runner.is_none() || self.is_full() {
            return self.fire(&shot).ok().map(drop);
        }
        let mut launched = self.launch(&shot);
        let scalar = launched.as_mut().ok()?;
        let State { groups, scripts, colliders, births, tick, .. } = &mut self.state;
        let mut world = Surroundings { scripts, colliders, tick: *tick, births };
        scalar.script = runner;
        scalar.follow_script(&groups[kind.index()].rules, tag, &mut world);
        self.admit(scalar, &shot);
        Some(())
    }
}

impl Group {
    fn run_scripts(&mut self, slots: &Slots, simd: Simd, world: &mut Surroundings) {
        let Some(cues) = self.layout.cues.zip(self.rules.frames()) else { return };
        for start in (0..self.awake).step_by(BLOCK_ROWS) {
            let strips = self.coast(cues, start..self.awake.min(start + BLOCK_ROWS), simd);
            for (start, [due, driven]) in (start..self.awake).step_by(STRIP_ROWS).zip(strips) {
                if self.sleep.is_kept() {
                    due.joined(driven).for_each(|row| self.sleep.wake(start + row));
                }
                if !due.is_empty() {
                    self.run_due(cues, (start, due.list(&mut [0; _])), slots, world);
                }
            }
        }
    }

    /// For these rows of the strip at `start`.
    fn run_due(
        &mut self,
        (first, frames): (usize, f32),
        (start, due): (usize, &[u8]),
        slots: &Slots,
        world: &mut Surroundings,
    ) {
        let Self { rules, layout, table, cold, slots: of_rows, .. } = self;
        let (runners, heritage) = cold.scripts();
        let row_at = |place: usize| due.get(place).map(|&row| start + usize::from(row));
        let prefetch = |runners: &[Option<Box<Runner>>], place: usize| {
            row_at(place).and_then(|row| runners[row].as_deref()).inspect(|&it| prefetch_whole(it));
        };
        (0..RUNNERS_AHEAD).for_each(|place| prefetch(runners, place));
        for (place, row) in (0..).map_while(row_at).enumerate() {
            prefetch(runners, place + RUNNERS_AHEAD);
            let Some(runner) = runners[row].as_deref_mut() else { continue };
            let cells = table.row(row);
            let (life, delay) = (cells.get(LIFE), layout.delay.map_or(0.0, |it| cells.get(it)));
            let (position, velocity) = (cells.position().get(), cells.get3(VELOCITY));
            let mut bullet = Bullet { position, velocity, life: life.abs(), delay };
            let lineage = || {
                let (owner, upgrades) = heritage(row);
                Lineage { kind: rules.id, tag: slots.id_and_tag(of_rows[row]).1, owner, upgrades }
            };
            runner.cue = read_cue(first, &cells);
            bullet.run(runner, (rules, frames), &lineage, world);
            let mut cells = table.row_mut(row);
            update_cues(first, runner, &mut cells);
            cells.set3(VELOCITY, bullet.velocity);
            cells.set(LIFE, bullet.life.copysign(life));
        }
    }

    #[inline]
    fn coast(&mut self, (first, frames): (usize, f32), rows: Range<usize>, simd: Simd) -> Coasted {
        let (mut columns, mut velocity) =
            (ArrayVec::<_, { CUE_WIDTH + 3 }>::new(), ArrayVec::<_, 3>::new());
        for (index, column) in self.table.columns_mut(rows.end).enumerate() {
            match index {
                _ if index >= first => columns.push(&mut column[rows.start..]),
                _ if (VELOCITY..VELOCITY + 3).contains(&index) => {
                    velocity.push(&mut column[rows.start..])
                }
                _ => {}
            }
        }
        columns.extend(velocity);
        let (mut found, length) = (Coasted::default(), rows.len());
        let Ok(columns) = &mut columns.into_inner() else { return found };
        let done = simd.run(Coasting { columns, rows: 0..length, frames, found: &mut found });
        // The rows that do not fill a register go through the same code at one lane.
        if done < length {
            run_scalar(Coasting { columns, rows: done..length, frames, found: &mut found });
        }
        found
    }
}

/// For each strip of a block, the rows whose runners are due, and those that have been given a velocity.
type Coasted = [[RowSet; 2]; BLOCK_ROWS / STRIP_ROWS];

struct Coasting<'p, 'a> {
    columns: &'p mut [&'a mut [f32]; CUE_WIDTH + 3],
    rows: Range<usize>,
    frames: f32,
    found: &'p mut Coasted,
}

impl Kernel for Coasting<'_, '_> {
    /// The row up to which it got.
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let Self { columns, rows, frames, found } = self;
        let length = rows.len() / L::WIDTH * L::WIDTH;
        let columns = &mut first_columns::<{ CUE_WIDTH + 3 }>(columns, rows.start, length);
        for first in (0..length / L::WIDTH).map(|register| register * L::WIDTH) {
            let [due, driven] = coast(&mut Rows { columns, first, lanes }, frames);
            let found = &mut found[(rows.start + first) % BLOCK_ROWS / STRIP_ROWS];
            found[0].add(rows.start + first, due);
            found[1].add(rows.start + first, driven);
        }
        rows.start + length
    }
}
