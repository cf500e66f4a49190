//! The short way through a tick for the commonest shots: those that fly straight, and at most end
//! with one event. It gives what a [`Mover`](super::Mover) would, from the same laws.

use super::block::Block;
use super::buffer::EventBuffer;
use super::kernel::Strip;
use super::look_ahead::LookAhead;
use super::mover::{Leg, Lifespan, TickContext, Touched};
use super::workers::Tick;
use crate::colliders::Collider;
use crate::defs::{Event, EventType, Role, TargetId};
use crate::flight::{Body, Position};
use crate::geometry::{Landings, Sweep};
use crate::math::{AHEAD, Column, Kernel, Lanes, Packed, RowSet, STRIP_ROWS, V3, in_fours};
use crate::shots::LIFE;
use crate::tolerances::solid_radius;

/// Working memory: the flagged rows of a strip, packed. Each step is a loop over them, and the
/// compiler turns those that only calculate into lanes. For that it must see that they do not
/// overlap, which it does not for columns of different widths in one allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlainEnds {
    singles: Box<Singles>,
    doubles: Box<Doubles>,
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Singles {
    /// The plain columns at the start of the tick, and all but the life at its end.
    before: [Packed; LIFE + 1],
    after: [Packed; LIFE],
    /// As each ends.
    velocities: [Packed; 3],
    /// Of what each touches.
    features: Packed<u32>,
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Doubles {
    /// When each expires and exits, and where its leg stops.
    endings: [Packed<f64>; 2],
    to: Packed<f64>,
    landings: Landings,
    /// When and where each ends, if it does.
    fractions: Packed<f64>,
    positions: [Packed<f64>; 3],
}

impl Default for Singles {
    fn default() -> Self {
        Self {
            before: [[0.0; _]; _],
            after: [[0.0; _]; _],
            velocities: [[0.0; _]; _],
            features: [0; _],
        }
    }
}

impl Default for Doubles {
    fn default() -> Self {
        let (one, landings) = ([0.0; _], Landings::default());
        Self { endings: [one; _], to: one, landings, fractions: one, positions: [one; _] }
    }
}

impl PlainEnds {
    /// Returns the rows that end, and those that need a [`Mover`](super::Mover) after all.
    #[inline]
    pub(crate) fn run(
        &mut self,
        block: &Block,
        (strip, look_ahead): (&Strip, Option<&LookAhead>),
        tick: &Tick,
        buffer: &mut EventBuffer,
    ) -> [RowSet; 2] {
        let (mut others, lives) = (strip.attention, strip.before[LIFE].rows());
        others.retain(|row| lives[row % STRIP_ROWS] <= 0.0);
        others = others.joined(strip.rough);
        if block.rules.def.pierce > 0 {
            others = others.joined(strip.moving_filter.near_moving());
        }
        if strip.flagged().without(others).is_empty() {
            return [RowSet::default(), others];
        }
        strip.moving_filter.prefetch(strip.flagged().without(others), tick.colliders);
        if !block.cold.is_empty() {
            strip.flagged().without(others).for_each(|row| {
                others.add(row, u32::from(!block.cold.is_plain(strip.rows.start + row)))
            });
        }
        let (context, slots) = (tick.context(block.rules), &block.slots[strip.rows.clone()]);
        tick.simd.run_up_to_eight(Pass {
            singles: &mut self.singles,
            doubles: &mut self.doubles,
            strip,
            look_ahead,
            after: Strip::flown(&strip.rows, &block.columns, &strip.last_rows),
            tick,
            context,
            slots,
            owners: block.cold.owners().get(strip.rows.clone()).unwrap_or_default(),
            buffer,
            others,
        })
    }
}

impl Singles {
    #[inline(always)]
    fn bodies(&self, index: usize) -> [Body; 2] {
        let body = |columns: &[[Packed; 3]]| {
            let position = Position {
                coarse: V3::at(&columns[0], index),
                remainder: V3::at(&columns[1], index),
            };
            Body::new(position, V3::at(&columns[2], index))
        };
        [body(self.before.as_chunks().0), body(self.after.as_chunks().0)]
    }
}

impl Doubles {
    #[inline(always)]
    fn leg(&self, index: usize) -> Leg {
        Leg::until(0.0, [self.endings[0][index], self.endings[1][index]])
    }

    /// Finds each leg, and its sweep through the world.
    #[inline(always)]
    fn find_legs(&mut self, singles: &Singles, count: usize, lifespan: Lifespan, radius: f64) {
        for index in in_fours(count) {
            let [start, end] = &singles.bodies(index);
            [self.endings[0][index], self.endings[1][index]] =
                lifespan.times(0.0, singles.before[LIFE][index], [start, end]);
            let leg = self.leg(index);
            let [start, end] = leg.ends([start, end]);
            self.to[index] = leg.to;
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
    fn find_ends(&mut self, singles: &mut Singles, count: usize) {
        for index in in_fours(count) {
            let (leg, touch) = (self.leg(index), self.landings.fraction[index]);
            let fraction = std::hint::select_unpredictable(touch <= 1.0, leg.at(touch), leg.to);
            let [start, end] = &singles.bodies(index);
            let (position, velocity) = start.flown_toward(end, fraction);
            self.fractions[index] = fraction;
            position.get().put(&mut self.positions, index);
            velocity.put(&mut singles.velocities, index);
        }
    }
}

struct Pass<'a> {
    singles: &'a mut Singles,
    doubles: &'a mut Doubles,
    strip: &'a Strip,
    look_ahead: Option<&'a LookAhead>,
    after: [Column<'a>; LIFE],
    tick: &'a Tick<'a>,
    context: TickContext<'a>,
    slots: &'a [u32],
    /// Empty if no shot has one.
    owners: &'a [Option<TargetId>],
    buffer: &'a mut EventBuffer,
    others: RowSet,
}

impl Kernel for Pass<'_> {
    type Output = [RowSet; 2];

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) -> [RowSet; 2] {
        let (strip, plain) = (self.strip, self.strip.flagged().without(self.others));
        // First those that only still geometry is near, then those that more is, then the rest.
        let near_more = plain.within(strip.moving_filter.suspects());
        let near_still = plain.within(strip.near_still).without(near_more);
        let (mut rows, mut ends, mut count) = ([0; _], [0; 3], 0);
        for (set, end) in [near_still, near_more, plain.without(near_still.joined(near_more))]
            .into_iter()
            .zip(&mut ends)
        {
            if !set.is_empty() {
                let first = count;
                count = set.list_from(first, &mut rows);
                let list = (lanes, &rows[first..count]);
                set.pack(
                    list,
                    &Strip::first_columns(&strip.before),
                    &mut self.singles.before,
                    first,
                );
                set.pack(list, &self.after, &mut self.singles.after, first);
            }
            *end = count;
        }
        (0..AHEAD.min(count)).for_each(|index| self.prefetch_slot(&rows[..count], index));
        let mut touched = [None; STRIP_ROWS];

        self.find_triangles(&rows[..ends[0]], &mut touched);
        let mut lifespan = self.context.lifespan();
        // It is so already, and the compiler must know.
        lifespan.expiry.has_range = false;
        self.doubles.find_legs(
            self.singles,
            count,
            lifespan,
            self.context.kind.plain_footprint().radius,
        );
        self.land(&touched[..ends[0]]);
        self.doubles.landings.fraction[ends[0]..ends[1]].fill(Landings::UNKNOWN);
        self.doubles.landings.fraction[ends[1]..count].fill(Landings::MISS);
        // Listed first, they cost the CPU no wrong guess each.
        let (mut unknown, mut alone) = ([0; STRIP_ROWS], 0);
        for (index, &fraction) in self.doubles.landings.fraction[..ends[1]].iter().enumerate() {
            unknown[alone % STRIP_ROWS] = index as u8;
            alone += usize::from(fraction == Landings::UNKNOWN);
        }
        for index in unknown[..alone].iter().map(|&index| usize::from(index)) {
            touched[index] = self.sweep_alone(index, rows[index].into());
        }
        self.doubles.find_ends(self.singles, count);
        [self.record(&rows[..count], &touched), self.others]
    }
}

impl<'a> Pass<'a> {
    #[inline(always)]
    fn prefetch_slot(&self, rows: &[u8], index: usize) {
        rows.get(index).inspect(|&&row| self.tick.slots.prefetch(self.slots[usize::from(row)]));
    }

    /// Names the triangle that is nearest to each of the first rows, if it is one that stops them.
    #[inline(always)]
    fn find_triangles(&mut self, rows: &[u8], touched: &mut [Option<&'a Collider>; STRIP_ROWS]) {
        let (Some(look_ahead), colliders) = (self.look_ahead, self.tick.colliders) else {
            return;
        };
        let (seconds, layers) = (&mut self.doubles.fractions, self.context.kind.def.hits);
        let parts = &mut self.singles.features;
        let stops = |it: &&Collider| it.stops_all() && it.layers & layers != 0;
        for (index, &row) in (0..STRIP_ROWS).zip(rows) {
            // The fraction of the move from which it may touch more than that triangle.
            seconds[index] = 0.0;
            if let Some((slot, part, second)) =
                look_ahead.nearest(self.strip.rows.start + usize::from(row))
                && let Some(collider) = colliders.at(slot).filter(stops)
            {
                if !Landings::takes(&collider.shape) {
                    colliders.prefetch(slot);
                    continue;
                }
                if index < AHEAD {
                    Landings::prefetch_part(&collider.shape, part);
                }
                (parts[index], seconds[index], touched[index]) =
                    (part, second.into(), Some(collider));
            }
        }
    }

    /// Sweeps those triangles, all at once.
    #[inline(always)]
    fn land(&mut self, rows: &[Option<&Collider>]) {
        let Doubles { landings, to, fractions: seconds, .. } = &mut *self.doubles;
        for (index, collider) in (0..STRIP_ROWS).zip(rows) {
            if let Some(Some(later)) = rows.get(index + AHEAD) {
                Landings::prefetch_part(&later.shape, self.singles.features[index + AHEAD]);
            }
            if let Some(collider) = collider {
                landings.set_part(index, &collider.shape, self.singles.features[index]);
                landings.set_sweep(index, &collider.localize_still(landings.sweep(index), false));
            }
        }
        if rows.iter().any(Option::is_some) {
            landings.run(rows.len());
        }
        for index in in_fours(rows.len()) {
            let fraction = &mut landings.fraction[index];
            let is_first =
                seconds[index] > to[index] * if *fraction < 1.0 { *fraction } else { 1.0 };
            *fraction = if is_first { *fraction } else { Landings::UNKNOWN };
        }
    }

    #[inline(never)]
    fn sweep_alone(&mut self, index: usize, row: usize) -> Option<&'a Collider> {
        let ([start, end], leg) = (&self.singles.bodies(index), self.doubles.leg(index));
        let cast = leg.cast([start, end], self.context.kind.plain_footprint(), &self.context);
        let mut first = None;
        self.strip.sweep(row, &cast, (self.tick, self.look_ahead), &mut first);
        let collider = first.and_then(|(_, slot)| self.tick.colliders.at(slot));
        self.doubles.landings.set_touch(index, first.map(|(touch, _)| touch));
        self.singles.features[index] = first.map_or(0, |(touch, _)| touch.feature);
        // For a shot that starts in a surface, an edge may be a seam, which a mover looks past.
        let starts_clear = !self.strip.moving_filter.suspects().has(row)
            && self.look_ahead.is_some_and(|it| it.starts_clear(self.strip.rows.start + row));
        let is_edge = first.is_some_and(|(touch, _)| touch.is_edge && !starts_clear);
        self.others.add(
            row,
            u32::from(
                is_edge
                    || collider.is_some_and(|it| it.role == Role::Sensor || it.absorbs.is_some()),
            ),
        );
        collider
    }

    /// Emits the events, and returns their rows.
    #[inline(always)]
    fn record(&mut self, rows: &[u8], touched: &[Option<&Collider>]) -> RowSet {
        let (memory, context, mut ended) = (&*self.doubles, &self.context, RowSet::default());
        let (blank, is_flat) = (context.blank_event(), context.colliders.is_flat);
        for ((index, row), collider) in
            (0..STRIP_ROWS).zip(rows.iter().map(|&row| usize::from(row))).zip(touched)
        {
            self.prefetch_slot(rows, index + AHEAD);
            let other = collider.filter(|_| memory.landings.fraction[index] <= 1.0).map(
                #[inline(always)]
                |it| Touched {
                    id: it.id,
                    tag: it.tag,
                    feature: self.singles.features[index],
                    normal: it.normal_in_world(V3::at(&memory.landings.normal, index), is_flat),
                },
            );
            let Some(event_type) =
                other.map(|_| EventType::Hit).or_else(|| memory.leg(index).ending)
            else {
                continue;
            };
            if self.others.has(row) {
                continue;
            }
            let (shot, tag) = self.tick.slots.id_and_tag(self.slots[row]);
            let (position, velocity) =
                (V3::at(&memory.positions, index), V3::at(&self.singles.velocities, index));
            let fraction = memory.fractions[index] as f32;
            self.buffer.record(Event {
                event_type,
                ended: true,
                fraction,
                shot,
                tag,
                position,
                velocity,
                owner: self.owners.get(row).copied().flatten(),
                ..blank.with(other, *collider)
            });
            ended.add(row, 1);
        }
        ended
    }
}
