//! The shots of one kind, as columns: first those that are awake, then those that rest.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::cold::ColdColumns;
use super::cues::{CUE_WIDTH, read_cue, write_cues};
use super::layout::{
    COARSE, Cells, CellsMut, LIFE, Layout, VELOCITY, read_steering, write_steering,
};
use super::resting::Resting;
use super::rules::{Footprint, KindRules};
use super::scalar::{PlainShot, ScalarShot};
use super::sleep::{Edits, Sleep};
use super::slots::{Place, Slots};
use super::table::Table;
use crate::codec::Digest;
use crate::colliders::Broad;
use crate::flight::Environment;
use crate::math::{AHEAD, V3};

#[derive(Debug)]
pub(crate) struct Group {
    pub rules: Arc<KindRules>,
    pub layout: Layout,
    pub table: Table,
    /// The slot of each row's id.
    pub slots: Vec<u32>,
    pub cold: ColdColumns,
    pub awake: usize,
    /// Whether any of its shots has had a lifetime, or a fuse that may run while it is stuck.
    pub has_timers: bool,
    pub sleep: Sleep,
    pub resting: Resting,
    /// A cache: it touches all that any of its shots does.
    pub widest: Footprint,
    /// The awake rows from this one on have not flown yet. It is only for drawing.
    pub flown: usize,
    /// Its kind is gone, and it only keeps the place.
    pub is_removed: bool,
}

impl Clone for Group {
    fn clone(&self) -> Self {
        let (table, slots, cold, sleep, resting) = Default::default();
        let mut copy =
            Self { rules: self.rules.clone(), table, slots, cold, sleep, resting, ..*self };
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.rules.clone_from(&other.rules);
        self.table.copy_from(&other.table, other.len());
        self.slots.clone_from(&other.slots);
        self.cold.copy_from(&other.cold);
        self.sleep.clone_from(&other.sleep);
        self.resting.forget();
        (self.layout, self.awake, self.has_timers) = (other.layout, other.awake, other.has_timers);
        (self.flown, self.is_removed, self.widest) = (other.flown, other.is_removed, other.widest);
    }
}

impl Group {
    pub(crate) fn new(rules: Arc<KindRules>) -> Self {
        let (layout, capacity) = (Layout::new(&rules), rules.def.capacity);
        let (table, slots) = (Table::new(layout.width, capacity), Vec::with_capacity(capacity));
        let (cold, sleep, resting) = Default::default();
        Self {
            widest: rules.plain_footprint(),
            rules,
            layout,
            table,
            slots,
            cold,
            awake: 0,
            has_timers: false,
            sleep,
            resting,
            flown: 0,
            is_removed: false,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest.value(&self.rules.def);
        digest.value(&(self.awake + usize::from(self.is_removed)));
        self.cold.digest(digest);
        digest.numbers(&self.slots);
        for column in (0..self.layout.width).map(|at| self.table.column(at, 0..self.len())) {
            debug_assert!(!column.iter().any(|it| it.is_nan()), "the bits of a NaN differ by CPU");
            digest.numbers(column);
        }
    }

    /// Whether a shot may touch these layers. Unlike `widest`, it follows from the stored state.
    #[inline]
    pub(crate) fn may_touch(&self, layers: u32) -> bool {
        layers & if self.cold.has_upgrades() { u32::MAX } else { self.rules.def.hits } != 0
    }

    /// Where [`Group::push`] will put a shot, before it wakes it.
    #[inline]
    pub(crate) fn next_place(&self) -> Place {
        self.place(self.len())
    }

    #[inline]
    fn place(&self, row: usize) -> Place {
        Place { kind: self.rules.id.index(), row }
    }

    /// Adds a shot whose slot already points at [`Group::next_place`], and takes its cold columns.
    #[inline]
    pub(crate) fn push(
        &mut self,
        shot: &mut ScalarShot,
        slot: u32,
        is_awake: bool,
        slots: &mut Slots,
    ) {
        let row = self.len();
        let (has_delay, has_script) = (shot.delay > 0.0, shot.script.is_some());
        if (has_delay && self.layout.delay.is_none()) || (has_script && self.layout.cues.is_none())
        {
            self.add_columns(has_script);
        }
        self.reserve(1);
        if let Some(first) = self.layout.cues {
            write_cues(first, shot.script.as_deref_mut(), &mut self.table.row_mut(row));
        }
        self.widen(self.rules.footprint(&shot.upgrades));
        write_row(&self.layout, shot, &mut self.table.row_mut(row));
        self.set_previous(row, shot.body.position.coarse);
        self.has_timers |= shot.life.is_finite() || self.rules.keeps_time_at_rest();
        self.cold.push(row, shot, &self.rules);
        self.slots.push(slot);
        if is_awake {
            self.wake(row, slots);
        } else {
            self.note_rest(row);
        }
    }

    /// Makes the caches allow for a shot that is about to get a row.
    #[inline]
    fn widen(&mut self, shot: Footprint) {
        let others = if self.slots.is_empty() { self.rules.plain_footprint() } else { self.widest };
        let widest = others.joined(shot);
        if widest != self.widest {
            self.widest = widest;
            self.sleep.clear();
        }
    }

    /// Whether a shot with no extras is its plain columns, at the end of the rows.
    #[inline]
    pub(crate) fn has_plain_rows(&self) -> bool {
        self.layout.starts_plain() && self.awake == self.len()
    }

    /// Whether [`Group::push_plain`] can take a shot with no extras.
    #[inline]
    pub(crate) fn takes_plain(&self) -> bool {
        self.has_plain_rows() && self.len() < self.table.room()
    }

    /// The short way for [`Group::push`].
    #[inline]
    pub(crate) fn push_plain(&mut self, shot: &PlainShot, slot: u32) {
        let mut cells = self.table.row_mut(self.slots.len());
        self.layout.write::<f32, true>(&shot.body, &mut cells);
        cells.set(LIFE, shot.life);
        self.slots.push(slot);
        self.adopt_plain(shot.life);
    }

    /// Completes the rows past the awake ones, which have their slots and their plain columns.
    #[inline]
    pub(crate) fn adopt_plain(&mut self, life: f32) {
        let rows = self.awake..self.len();
        let Self { rules, layout, table, cold, .. } = self;
        if let Some(course) = layout.course {
            for (column, value) in
                table.columns_mut(rows.end).skip(course).zip([0.0, rules.law.range_after(0.0)])
            {
                column[rows.start..].fill(value);
            }
        }
        if layout.cold != 0 && layout.cold & !cold.present() != 0 {
            cold.add(layout.cold, rules.def.capacity);
        }
        cold.resize(rows.end);
        self.has_timers |= life.is_finite() || self.rules.keeps_time_at_rest();
        self.awake = rows.end;
    }

    /// Adds the column of delays, and perhaps those of scripts.
    #[cold]
    pub(crate) fn add_columns(&mut self, for_scripts: bool) {
        let layout = &mut self.layout;
        layout.delay = layout.delay.or_else(|| Some(layout.add(1)));
        layout.cues = layout.cues.or_else(|| for_scripts.then(|| layout.add(CUE_WIDTH)));
        self.table = self.table.resized(layout.width, self.table.room(), self.slots.len());
    }

    /// Makes room for so many more rows.
    #[inline]
    pub(crate) fn reserve(&mut self, rows: usize) {
        if self.len() + rows > self.table.room() {
            let room = self.len() + rows.max(self.len() / 2 + 1);
            self.table = self.table.resized(self.layout.width, room, self.len());
        }
    }

    /// A shot with only those cold columns that a game can read.
    pub(crate) fn read_columns(&self, row: usize) -> ScalarShot {
        let cells = self.table.row(row);
        ScalarShot {
            body: self.layout.read::<f32, false>(&cells),
            life: cells.get(LIFE).abs(),
            delay: self.layout.delay.map_or(0.0, |column| cells.get(column)),
            anchor: self.cold.anchor(row),
            upgrades: self.cold.upgrades(row),
            steering: self
                .layout
                .steering
                .map(|columns| read_steering(columns, &cells))
                .unwrap_or_default(),
            ..ScalarShot::default()
        }
    }

    pub(crate) fn write(&mut self, row: usize, mut shot: ScalarShot) {
        write_row(&self.layout, &shot, &mut self.table.row_mut(row));
        // A tick leaves the columns of its script alone.
        shot.script.iter_mut().for_each(|runner| runner.cue = Default::default());
        self.sleep.wake(row);
        if row >= self.awake {
            self.resting.forget();
        }
        if !shot.passing.ignored.is_empty() {
            self.cold.allow_passing(self.slots.len(), &self.rules);
        }
        self.cold.rows_mut().put_back(row, &mut shot);
    }

    /// Where an awake shot was a tick ago, if the kind keeps that.
    #[inline]
    pub(crate) fn previous(&self, row: usize) -> Option<V3<f32>> {
        self.layout
            .previous
            .filter(|_| row < self.awake)
            .map(|column| self.table.row(row).get3(column))
    }

    #[inline]
    pub(crate) fn set_previous(&mut self, row: usize, previous: V3<f32>) {
        if let Some(column) = self.layout.previous {
            self.table.row_mut(row).set3(column, previous);
        }
    }

    pub(crate) fn read(&self, row: usize) -> ScalarShot {
        let mut shot = self.read_columns(row);
        self.cold.read(row, &mut shot);
        if let Some((runner, first)) = shot.script.as_mut().zip(self.layout.cues) {
            runner.cue = read_cue(first, &self.table.row(row));
        }
        shot
    }

    /// Drops a row, and leaves its slot to the caller.
    #[inline]
    pub(crate) fn remove(&mut self, mut row: usize, slots: &mut Slots) {
        if row < self.awake {
            self.take_from_awake(row);
            self.overwrite(row, self.awake, slots);
            row = self.awake;
        }
        self.overwrite(row, self.len() - 1, slots);
        self.slots.pop();
        self.cold.pop();
    }

    /// As [`Group::remove`] for each of `rows`, from the last back, and frees the slot beside it. None rests.
    ///
    /// A shot that takes a row may have to move again, so only the slots make each move. The columns
    /// then make one for each row that is still in use.
    #[inline]
    pub(crate) fn retire(
        &mut self,
        rows: impl DoubleEndedIterator<Item = (usize, u32)> + Clone,
        slots: &mut Slots,
    ) {
        let (of_rows, mut len) = (&mut self.slots[..], self.awake);
        let mut later = rows.clone().rev().skip(AHEAD);
        for (row, slot) in rows.clone().rev() {
            later.next().inspect(|it| slots.prefetch(it.1));
            len -= 1;
            slots.free(slot);
            of_rows[row] = of_rows[len];
        }
        self.slots.truncate(len);
        let (mut moves, kind) = (ArrayVec::<_, 128>::new(), self.rules.id.index());
        for (hole, _) in rows.take_while(|&(row, _)| row < len) {
            let from = slots.place(self.slots[hole]).row;
            slots.set_place(self.slots[hole], Place { kind, row: hole });
            self.sleep.copy(from, hole);
            if moves.is_full() {
                self.move_rows(&moves.take());
            }
            moves.push([from, hole]);
        }
        self.move_rows(&moves);
        self.awake = len;
        self.cold.resize(len);
        self.sleep.truncate(len);
    }

    /// From the first row of each pair to the second, which no pair moves from.
    #[inline]
    fn move_rows(&mut self, moves: &[[usize; 2]]) {
        self.table.copy_rows(moves);
        self.cold.swap_all(moves);
    }

    /// Gives the kind new rules, and its shots the columns that those need.
    pub(crate) fn retune(
        &mut self,
        rules: Arc<KindRules>,
        world: &Environment,
        tick: u64,
        slots: &mut Slots,
    ) {
        let old = std::mem::replace(self, Self::new(rules));
        self.reserve(old.len());
        for (row, &slot) in old.slots.iter().enumerate() {
            let mut shot = old.read(row);
            let can_rest = shot.retune(&old.rules, &self.rules, world);
            shot.note_birth(&self.rules, tick);
            slots.set_place(slot, self.next_place());
            self.push(&mut shot, slot, row < old.awake || !can_rest, slots);
            if let Some(previous) = old.previous(row) {
                self.set_previous(row, previous);
            }
        }
        self.flown = old.flown;
    }

    /// Gives each awake row its sleep, if there is still geometry to skip.
    #[inline]
    pub(crate) fn prepare_sleep(&mut self, broad: &Broad) {
        let KindRules { law, pilot, .. } = &*self.rules;
        if broad.has_still(self.widest.hits) {
            self.sleep.cover(self.awake, self.table.room(), !law.is_bounded() || pilot.is_some());
        } else {
            self.sleep.clear();
        }
    }

    pub(crate) fn wake_near(&mut self, edits: &Edits) {
        let Self { rules, table, sleep, widest, .. } = self;
        sleep.wake_near(edits, widest.radius as f32, |row, ticks| {
            let cells = table.row(row);
            (cells.get3(COARSE), rules.law.farthest(cells.get3(VELOCITY), ticks))
        });
    }

    /// Counts one less as awake. The caller moves the last of those to `row`.
    #[inline]
    fn take_from_awake(&mut self, row: usize) {
        self.awake -= 1;
        self.sleep.copy(self.awake, row);
        self.sleep.truncate(self.awake);
    }

    #[inline]
    fn overwrite(&mut self, hole: usize, from: usize, slots: &mut Slots) {
        if hole != from {
            self.move_rows(&[[from, hole]]);
            self.slots[hole] = self.slots[from];
            slots.set_place(self.slots[hole], self.place(hole));
        }
    }

    #[inline]
    pub(crate) fn wake(&mut self, row: usize, slots: &mut Slots) {
        self.swap(row, self.awake, slots);
        self.awake += 1;
    }

    pub(crate) fn put_to_rest(&mut self, row: usize, slots: &mut Slots) {
        self.set_previous(row, self.table.row(row).get3(COARSE));
        self.note_rest(row);
        self.take_from_awake(row);
        self.swap(row, self.awake, slots);
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize, slots: &mut Slots) {
        if a != b {
            self.table.swap_rows(a, b);
            self.cold.swap_all(&[[a, b]]);
            self.slots.swap(a, b);
            slots.set_place(self.slots[a], self.place(a));
            slots.set_place(self.slots[b], self.place(b));
        }
    }
}

#[inline]
pub(crate) fn write_row(layout: &Layout, shot: &ScalarShot, cells: &mut impl CellsMut<f32>) {
    layout.write::<f32, false>(&shot.body, cells);
    cells.set(LIFE, shot.signed_life());
    if let Some(columns) = layout.steering {
        write_steering(columns, &shot.steering, cells);
    }
    if let Some(column) = layout.delay {
        cells.set(column, shot.delay);
    }
}
