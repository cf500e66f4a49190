//! What a strip of shots feels in a whole tick's step, as columns for the loops that fly it.

use std::ops::Range;

use super::central::{Approach, Pull};
use super::source::{Force, Probe, Source, Stride, Sum};
use super::view::{FieldView, Spare, is_too_coarse, may_cross};
use crate::flight::{Body, Law, Local, Position};
use crate::math::{Lanes, Packed, RowSet, STRIP_ROWS, V3, in_strip};

/// The parts of a [`Sum`], and then those of a [`Local`] in their places.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct FeltStrip {
    pull: [Packed; 3],
    steps_squared: Packed,
    /// These three are kept only if there are media, and the next if there are borders.
    flow: [Packed; 3],
    density: Packed,
    is_immersed: Packed,
    clearance: Packed,
    /// Working memory: the parts of a [`Probe`] and of an [`Approach`].
    lead: [Packed; 3],
    pace_squared: Packed,
    inward: [Packed; 3],
    nearness_squared: Packed,
    distance: Packed,
    /// The rows for which one step is not accurate.
    pub too_coarse: RowSet,
    has_media: bool,
    has_borders: bool,
}

impl Default for FeltStrip {
    fn default() -> Self {
        let (one, three) = ([0.0; _], [[0.0; _]; _]);
        Self {
            pull: three,
            steps_squared: one,
            flow: three,
            density: one,
            is_immersed: one,
            clearance: one,
            lead: three,
            pace_squared: one,
            inward: three,
            nearness_squared: one,
            distance: one,
            too_coarse: RowSet::default(),
            has_media: false,
            has_borders: false,
        }
    }
}

/// For each register of some rows, where it starts among them and in their strip.
#[inline(always)]
fn registers<L: Lanes>(rows: &Range<usize>) -> impl Iterator<Item = (usize, usize)> + use<L> {
    // Lanes always begin at the start of a strip.
    let start = rows.start;
    let numbers = (0..rows.len().min(STRIP_ROWS) / L::WIDTH).map(|register| register * L::WIDTH);
    numbers.map(move |number| {
        (number, if L::WIDTH > 1 { number } else { (start + number) % STRIP_ROWS })
    })
}

impl FeltStrip {
    /// For whole registers of a block's rows. `body` reads them, counted from the first.
    #[inline(always)]
    pub(crate) fn feel<L: Lanes>(
        &mut self,
        fields: &FieldView,
        rows: &Range<usize>,
        mut body: impl FnMut(usize) -> Body<L>,
        lanes: L,
    ) {
        (self.has_media, self.has_borders) =
            (fields.prepared.has_media, fields.prepared.has_borders);
        let (spare, stride) = (&mut Spare::default(), fields.stride([0.0, 1.0], None));
        if fields.prepared.grid.is_some() {
            for (number, first) in registers::<L>(rows) {
                self.set_sum(first, &fields.sum_tick(&body(number), spare));
            }
        } else {
            for (number, first) in registers::<L>(rows) {
                let Probe { lead, pace_squared, .. } = stride.probe(&body(number));
                lead.store(&mut self.lead, first);
                pace_squared.store(&mut self.pace_squared[first..]);
                self.set_sum(first, &Sum::new(lanes));
            }
            for source in fields.all(spare).iter().filter(|it| it.layers & stride.layers != 0) {
                self.add(source, &stride, rows, &mut body, lanes);
            }
        }
        for (number, first) in registers::<L>(rows).take_while(|_| fields.prepared.has_media) {
            let felt = fields.felt(&self.sum(lanes, first), &body(number));
            self.set_pull(first, felt.local.pull, felt.steps_squared);
            felt.local.gust.store(&mut self.flow, first);
            felt.local.density.store(&mut self.density[first..]);
        }
        self.too_coarse = RowSet::default();
        for (_, first) in registers::<L>(rows) {
            if let found @ 1.. = L::bits(is_too_coarse(lanes.load(&self.steps_squared[first..]))) {
                self.too_coarse.add(first, found);
            }
        }
    }

    /// One field at a time makes short loops, whose values stay in registers.
    #[inline(always)]
    fn add<L: Lanes>(
        &mut self,
        source: &Source,
        stride: &Stride,
        rows: &Range<usize>,
        body: &mut impl FnMut(usize) -> Body<L>,
        lanes: L,
    ) {
        match (source.force, &source.border) {
            (Force::Central(central), None) => {
                self.add_central(central.in_step(source, stride), rows, body, lanes)
            }
            (Force::Uniform(acceleration), None) => {
                for (_, first) in registers::<L>(rows) {
                    (self.pull(lanes, first) + acceleration.spread(lanes))
                        .store(&mut self.pull, first);
                }
            }
            _ => {
                for (number, first) in registers::<L>(rows) {
                    let (lead, pace_squared) = (
                        V3::load(lanes, &self.lead, first),
                        lanes.load(&self.pace_squared[first..]),
                    );
                    let (mut sum, position) = (self.sum(lanes, first), body(number).position);
                    source.add_to(&mut sum, &Probe { position, lead, pace_squared }, stride);
                    self.set_sum(first, &sum);
                }
            }
        }
    }

    #[inline(always)]
    fn add_central<L: Lanes>(
        &mut self,
        central: Pull,
        rows: &Range<usize>,
        body: &mut impl FnMut(usize) -> Body<L>,
        lanes: L,
    ) {
        for (number, first) in registers::<L>(rows) {
            let approach =
                central.approach(body(number).position.coarse, V3::load(lanes, &self.lead, first));
            approach.inward.store(&mut self.inward, first);
            approach.nearness_squared.store(&mut self.nearness_squared[first..]);
            approach.distance.store(&mut self.distance[first..]);
        }
        for (_, first) in registers::<L>(rows) {
            let approach = Approach {
                inward: V3::load(lanes, &self.inward, first),
                nearness_squared: lanes.load(&self.nearness_squared[first..]),
                distance: lanes.load(&self.distance[first..]),
            };
            let (pull, steps_squared) =
                central.pull(approach, lanes.load(&self.pace_squared[first..]));
            let steps_squared = lanes.load(&self.steps_squared[first..]) + steps_squared;
            self.set_pull(first, V3::load(lanes, &self.pull, first) + pull, steps_squared);
        }
    }

    #[inline(always)]
    fn set_pull<L: Lanes>(&mut self, first: usize, pull: V3<L>, steps_squared: L) {
        pull.store(&mut self.pull, first);
        steps_squared.store(&mut self.steps_squared[first..]);
    }

    #[inline(always)]
    fn set_sum<L: Lanes>(&mut self, first: usize, sum: &Sum<L>) {
        self.set_pull(first, sum.pull, sum.steps_squared);
        if self.has_media {
            sum.flow.store(&mut self.flow, first);
            sum.density.store(&mut self.density[first..]);
            L::select(sum.is_immersed, sum.density.splat(1.0), sum.density.splat(0.0))
                .store(&mut self.is_immersed[first..]);
        }
        if self.has_borders {
            sum.clearance.store(&mut self.clearance[first..]);
        }
    }

    /// A part that is not kept is never used.
    #[inline(always)]
    fn sum<L: Lanes>(&self, lanes: L, first: usize) -> Sum<L> {
        Sum {
            pull: V3::load(lanes, &self.pull, first),
            is_immersed: lanes.load(&self.is_immersed[first..]).above(0.0),
            flow: V3::load(lanes, &self.flow, first),
            density: lanes.load(&self.density[first..]),
            steps_squared: lanes.load(&self.steps_squared[first..]),
            clearance: lanes.load(&self.clearance[first..]),
        }
    }

    /// Whether there is no medium, and no field with a region.
    #[inline(always)]
    pub(crate) fn is_open(&self) -> bool {
        !(self.has_media || self.has_borders)
    }

    #[inline(always)]
    pub(crate) fn pull<L: Lanes>(&self, lanes: L, first: usize) -> V3<L> {
        V3::load(lanes, &self.pull, in_strip::<L>(first))
    }

    #[inline(always)]
    pub(crate) fn local<L: Lanes>(&self, law: &Law, lanes: L, first: usize) -> Local<L> {
        let Sum { pull, flow, density, .. } = self.sum(lanes, in_strip::<L>(first));
        if self.has_media { Local { pull, gust: flow, density } } else { law.in_air(pull) }
    }

    /// The bits of the lanes for which one step between two positions is not accurate, or may cross a border.
    #[inline(always)]
    pub(crate) fn rough<L: Lanes>(&self, ends: [Position<L>; 2], first: usize) -> u32 {
        let mut rough = self.too_coarse.register::<L>(first);
        if self.has_borders {
            rough |= L::bits(may_cross(
                ends[0].coarse.x.load(&self.clearance[in_strip::<L>(first)..]),
                ends,
            ));
        }
        rough
    }
}
