//! The first touch of each move that the vector pass has flagged, found before the shots are taken one by one.
//! A CPU overlaps the sweeps of so short a loop, and triangles are swept in lanes.

use super::mover::TickContext;
use super::resolve::Resolver;
use crate::geometry::{Landings, Touch};
use crate::math::{Kernel, Lanes, RowSet, STRIP_ROWS, V3};

/// With fewer rows, lanes gain nothing.
const FEWEST: usize = 8;

/// Working memory, and what was found.
#[derive(Clone, Debug)]
pub(crate) struct FirstTouches {
    /// For each row that has been swept, with the slot of what it touches.
    pub of: [Option<(Touch, u32)>; STRIP_ROWS],
    landings: Landings,
    /// For each of those: the row, the slot and the part, and a fraction before which it touches no other.
    parts: [(u8, (u32, u32, f32)); STRIP_ROWS],
}

impl Default for FirstTouches {
    fn default() -> Self {
        Self { of: [None; _], landings: Landings::default(), parts: [Default::default(); _] }
    }
}

impl FirstTouches {
    /// Sweeps the moves of some rows, and returns those that touch something.
    #[inline(never)]
    pub(super) fn find(
        &mut self,
        resolver: &Resolver,
        rows: RowSet,
        context: &TickContext,
    ) -> RowSet {
        let Resolver { strip, tick, look_ahead, .. } = *resolver;
        let only_near_still = rows.within(strip.near_still).without(strip.moving_filter.suspects());
        let mut touching = RowSet::default();
        if only_near_still.len() >= FEWEST {
            touching = self.land(resolver, only_near_still, context);
        }
        rows.without(touching).for_each(|row| {
            let first = &mut self.of[row % STRIP_ROWS];
            *first = None;
            strip.sweep(row, &resolver.whole_cast(row, context), (tick, look_ahead), first);
            touching.add(row, u32::from(first.is_some()));
        });
        touching
    }

    /// Returns the rows that first touch the inside of their nearest triangle.
    #[inline(always)]
    fn land(&mut self, resolver: &Resolver, rows: RowSet, context: &TickContext) -> RowSet {
        let (mut count, mut landed) = (0, RowSet::default());
        let mut meshes = [None; STRIP_ROWS];
        rows.for_each(|row| {
            let nearest =
                resolver.look_ahead.and_then(|it| it.nearest(resolver.strip.rows.start + row));
            if let Some(nearest @ (slot, part, _)) = nearest
                && let Some(collider) =
                    context.colliders.at(slot).filter(|it| Landings::takes(&it.shape))
                && let cast = resolver.whole_cast(row, context)
                && collider.accepts(&cast)
            {
                let index = count % STRIP_ROWS;
                Landings::prefetch_part(&collider.shape, part);
                self.landings.set_sweep(index, &collider.localize_cast_still(&cast, false));
                (self.parts[index], meshes[index]) = ((row as u8, nearest), Some(&collider.shape));
                count += 1;
            }
        });
        for (index, (mesh, &(_, (_, part, _)))) in
            meshes.iter().map_while(|it| *it).zip(&self.parts).enumerate()
        {
            self.landings.set_part(index, mesh, part);
        }
        resolver.tick.simd.run_up_to_eight(Landing(&mut self.landings, count));
        for (index, &(row, (slot, part, second))) in self.parts[..count].iter().enumerate() {
            let (fraction, normal) =
                (self.landings.fraction[index], V3::at(&self.landings.normal, index));
            self.of[usize::from(row)] = Some((Touch::landing(fraction, normal).on(part), slot));
            let is_first = (0.0..=1.0).contains(&fraction) & (f64::from(second) > fraction);
            landed.add(row.into(), is_first.into());
        }
        landed
    }
}

struct Landing<'a>(&'a mut Landings, usize);

impl Kernel for Landing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) {
        self.0.run(self.1);
    }
}
