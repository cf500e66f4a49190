//! The short way through a tick for the commonest shots: those that fly straight, and at most end
//! with one event. It gives what a [`Passage`](super::Passage) would, from the same laws.

use arrayvec::ArrayVec;

use super::block::Block;
use super::journal::Journal;
use super::kernel::Strip;
use super::layout::{Cells, LIFE};
use super::passage::{Endings, Leg, Stage, Touched};
use super::workers::Tick;
use crate::colliders::Collider;
use crate::flight::Body;
use crate::geometry::{Landings, Sweep};
use crate::math::{Kernel, Lanes, Packed, RowSet, STRIP_ROWS, V3, in_fours};
use crate::sim::body;
use crate::tolerances::solid_radius;
use crate::{Event, EventType, Role};

/// Working memory: the flagged rows of a strip, packed. Each step is a loop over them, and the
/// compiler turns those that only calculate into lanes.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct PlainEnds {
    /// The plain columns at the start of the tick, and all but the life at its end.
    before: [Packed; LIFE + 1],
    after: [Packed; LIFE],
    /// Each leg. It stops at 1 unless the shot expires or exits.
    to: Packed<f64>,
    endings: Packed<Option<EventType>>,
    landings: Landings,
    /// When and where each ends, if it does.
    fractions: Packed<f64>,
    positions: [Packed<f64>; 3],
    velocities: [Packed; 3],
}

impl Default for PlainEnds {
    fn default() -> Self {
        Self {
            before: [[0.0; _]; _],
            after: [[0.0; _]; _],
            to: [0.0; _],
            endings: [None; _],
            landings: Landings::default(),
            fractions: [0.0; _],
            positions: [[0.0; _]; _],
            velocities: [[0.0; _]; _],
        }
    }
}

impl PlainEnds {
    #[inline]
    pub(super) fn suits(block: &Block) -> bool {
        let def = &block.rules.def;
        let does_more =
            block.layout.needs_sides || !def.releases.is_empty() || def.burst_radius.is_some();
        block.rules.law.is_plain() && !does_more && !block.is_resting
    }

    /// Returns the rows that end, and those that need a passage after all.
    #[inline]
    pub(super) fn run(
        &mut self,
        block: &Block,
        strip: &Strip,
        tick: &Tick,
        journal: &mut Journal,
    ) -> [RowSet; 2] {
        let mut others = RowSet::default();
        strip
            .attention
            .for_each(|row| others.add(row, u32::from(strip.before(row).get(LIFE) <= 0.0)));
        if !block.sides.is_empty() {
            strip.flagged().for_each(|row| {
                others.add(row, u32::from(!block.sides.ignores_nothing(strip.rows.start + row)))
            });
        }
        let (stage, slots) = (tick.stage(block.rules), &block.slots[strip.rows.clone()]);
        tick.simd.run_up_to_eight(Pass { memory: self, strip, tick, stage, slots, journal, others })
    }

    #[inline(always)]
    fn bodies(&self, index: usize) -> [Body; 2] {
        let before = self.before.first_chunk().expect("life is the last");
        let (start, end) = (body(0.0, before, index), body(0.0, &self.after, index));
        [Body::new(start.0, start.1), Body::new(end.0, end.1)]
    }

    #[inline(always)]
    fn leg(&self, index: usize) -> Leg {
        Leg { from: 0.0, to: self.to[index], ending: self.endings[index] }
    }

    /// Finds each leg, and its sweep through the world.
    #[inline(always)]
    fn find_legs(&mut self, count: usize, endings: Endings, radius: f64) {
        for index in in_fours(count) {
            let [start, end] = &self.bodies(index);
            let leg = endings.leg(0.0, self.before[LIFE][index], [start, end]);
            let [start, end] = leg.ends([start, end]);
            (self.to[index], self.endings[index]) = (leg.to, leg.ending);
            let sweep = Sweep {
                start,
                step: end - start,
                radius: solid_radius(radius, start),
                any_overlap: false,
            };
            self.landings.set_sweep(index, &sweep);
        }
    }

    /// Finds each shot at its touch, or else at the end of its leg.
    #[inline(always)]
    fn find_ends(&mut self, count: usize) {
        for index in in_fours(count) {
            let (leg, touch) = (self.leg(index), self.landings.fraction[index]);
            let fraction = if touch <= 1.0 { leg.at(touch) } else { leg.to };
            let [start, end] = &self.bodies(index);
            let Body { position, velocity, .. } = start.toward(end, fraction);
            self.fractions[index] = fraction;
            position.get().put(&mut self.positions, index);
            velocity.put(&mut self.velocities, index);
        }
    }
}

struct Pass<'a> {
    memory: &'a mut PlainEnds,
    strip: &'a Strip,
    tick: &'a Tick<'a>,
    stage: Stage<'a>,
    slots: &'a [u32],
    journal: &'a mut Journal,
    others: RowSet,
}

impl Kernel for Pass<'_> {
    type Output = [RowSet; 2];

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) -> [RowSet; 2] {
        let (strip, plain) = (self.strip, self.strip.flagged().without(self.others));
        // First those that only still geometry is near, then those that more is, then the rest.
        let near_more = plain.within(strip.sieve.suspects());
        let near_still = plain.within(strip.near_still).without(near_more);
        let (mut rows, mut ends, mut count) = ([0; STRIP_ROWS], [0; 3], 0);
        for (set, end) in [near_still, near_more, plain.without(near_still.joined(near_more))]
            .into_iter()
            .zip(&mut ends)
        {
            set.pack(
                lanes,
                strip.before.first_chunk().expect("those come first"),
                &mut self.memory.before,
                count,
            );
            set.pack(lanes, &strip.after, &mut self.memory.after, count);
            count += set.list(&mut rows[count..]).len();
            *end = count;
        }
        let mut endings = self.stage.endings();
        // It is so already, and the compiler must know.
        endings.has_range = false;
        self.memory.find_legs(count, endings, self.stage.kind.radius());

        let mut touched = ArrayVec::<Option<&Collider>, STRIP_ROWS>::new();
        self.land(&rows[..ends[0]], &mut touched);
        touched.extend((ends[0]..count).map(|_| None));
        self.memory.landings.fraction[ends[0]..ends[1]].fill(Landings::UNKNOWN);
        self.memory.landings.fraction[ends[1]..count].fill(Landings::MISS);
        for (index, &row) in rows[..ends[1]].iter().enumerate() {
            if self.memory.landings.fraction[index] == Landings::UNKNOWN {
                touched[index] = self.sweep_alone(index, row.into());
            }
        }
        self.memory.find_ends(count);
        [self.record(&rows[..count], &touched), self.others]
    }
}

impl<'a> Pass<'a> {
    /// Sweeps the triangle that is nearest to each of the first rows, all at once.
    #[inline(always)]
    fn land(&mut self, rows: &[u8], touched: &mut ArrayVec<Option<&'a Collider>, STRIP_ROWS>) {
        let (Some(look_ahead), colliders) = (&self.strip.look_ahead, self.tick.colliders) else {
            return;
        };
        let (PlainEnds { landings, to, fractions: seconds, .. }, layers) =
            (&mut *self.memory, self.stage.kind.def.hits);
        for (index, &row) in (0..STRIP_ROWS).zip(rows) {
            // The fraction of the move from which it may touch more than that triangle.
            seconds[index] = 0.0;
            touched.push(look_ahead.nearest(row.into()).and_then(
                #[inline(always)]
                |(slot, part, second)| {
                    let collider = colliders
                        .at(slot)
                        .filter(|it| it.role == Role::Obstacle && it.layers & layers != 0)?;
                    landings
                        .set_part(index, &collider.shape, part)
                        .then(|| seconds[index] = second.into())?;
                    landings
                        .set_sweep(index, &collider.localize_still(landings.sweep(index), false));
                    Some(collider)
                },
            ));
        }
        landings.run(rows.len());
        for index in in_fours(rows.len()) {
            let fraction = &mut landings.fraction[index];
            let is_first =
                seconds[index] > to[index] * if *fraction < 1.0 { *fraction } else { 1.0 };
            *fraction = if is_first { *fraction } else { Landings::UNKNOWN };
        }
    }

    #[inline(never)]
    fn sweep_alone(&mut self, index: usize, row: usize) -> Option<&'a Collider> {
        let ([start, end], leg) = (&self.memory.bodies(index), self.memory.leg(index));
        let first = self.strip.first_touch(row, &leg.cast([start, end], &self.stage), self.tick);
        let collider = first.and_then(|(_, slot)| self.tick.colliders.at(slot));
        self.memory.landings.set_touch(index, first.map(|(touch, _)| touch));
        // An edge may be a seam, which a passage looks past.
        let is_edge = first.is_some_and(|(touch, _)| touch.is_edge);
        self.others
            .add(row, u32::from(is_edge || collider.is_some_and(|it| it.role == Role::Sensor)));
        collider
    }

    /// Emits the events, and returns their rows.
    #[inline(always)]
    fn record(&mut self, rows: &[u8], touched: &[Option<&Collider>]) -> RowSet {
        let (memory, stage, journal, mut ended) =
            (&*self.memory, &self.stage, &mut *self.journal, RowSet::default());
        let (blank, is_flat) = (stage.blank_event(), stage.colliders.is_flat);
        for ((index, row), collider) in
            (0..STRIP_ROWS).zip(rows.iter().map(|&row| usize::from(row))).zip(touched)
        {
            let other = collider.filter(|_| memory.landings.fraction[index] <= 1.0).map(
                #[inline(always)]
                |it| Touched {
                    id: it.id,
                    tag: it.tag,
                    normal: it.normal_in_world(V3::at(&memory.landings.normal, index), is_flat),
                },
            );
            let Some(event_type) = other.map(|_| EventType::Hit).or(memory.endings[index]) else {
                continue;
            };
            if self.others.has(row) {
                continue;
            }
            let (shot, tag) = self.tick.slots.id_and_tag(self.slots[row]);
            let (position, velocity) =
                (V3::at(&memory.positions, index), V3::at(&memory.velocities, index));
            let fraction = memory.fractions[index] as f32;
            journal.record(Event {
                event_type,
                ended: true,
                fraction,
                shot,
                tag,
                position,
                velocity,
                ..blank.with(other)
            });
            ended.add(row, 1);
        }
        ended
    }
}
