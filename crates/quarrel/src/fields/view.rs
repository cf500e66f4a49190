//! The fields as the shots of one kind feel them in one tick.

use smallvec::SmallVec;

use super::grid::Places;
use super::set::{Fields, Prepared};
use super::source::{Source, Stride, Sum};
use crate::colliders::Colliders;
use crate::defs::FieldId;
use crate::flight::{Body, Environment, Law, Local, Position};
use crate::geometry::Aabb;
use crate::math::{Lanes, MOST_LANES, V3};

/// A chord through a medium is accurate while drag takes no more than this part of the speed.
const SLOWING_STEP: f32 = 0.1;

#[derive(Clone, Copy)]
pub(crate) struct FieldView<'a> {
    fields: &'a Fields,
    pub(super) prepared: &'a Prepared,
    colliders: &'a Colliders,
    world: &'a Environment,
    pub(super) law: &'a Law,
    tick: u64,
}

/// Working memory of one view.
#[derive(Default)]
pub(crate) struct Spare {
    sources: SmallVec<[Source; 4]>,
    places: Places,
    /// Whether `sources` are all that there are.
    has_all: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Felt<L> {
    pub local: Local<L>,
    /// See [`Sum`].
    pub steps_squared: L,
    pub clearance: L,
}

impl Fields {
    /// For a law that [has fields](Law::has_fields).
    #[inline]
    pub(crate) fn view<'a>(
        &'a self,
        law: &'a Law,
        (colliders, world): (&'a Colliders, &'a Environment),
        tick: u64,
    ) -> FieldView<'a> {
        FieldView {
            fields: self,
            prepared: self.prepared(colliders, world),
            colliders,
            world,
            law,
            tick,
        }
    }

    /// One of the prepared ones, as it is in a tick.
    #[inline]
    pub(super) fn source_in(
        &self,
        place: usize,
        tick: u64,
        colliders: &Colliders,
        world: &Environment,
    ) -> Option<Source> {
        let prepared = self.prepared(colliders, world);
        if prepared.movers.binary_search(&place).is_err() {
            return Some(prepared.sources[place]);
        }
        let (entry, region) =
            (&self.entries[prepared.origins[place].0], &prepared.origins[place].1);
        Some(entry.source(region.as_ref(), entry.frame(tick, colliders)?, world))
    }
}

/// The lanes for which one step is not accurate.
#[inline(always)]
pub(super) fn is_too_coarse<L: Lanes>(steps_squared: L) -> L::Mask {
    steps_squared.above(1.0)
}

/// Whether a step may cross a border from which its start has this clearance.
#[inline(always)]
pub(super) fn may_cross<L: Lanes>(clearance: L, [start, end]: [Position<L>; 2]) -> L::Mask {
    let step = end.since(start);
    let clearance = clearance.quick_max(clearance.splat(0.0));
    (clearance * clearance).le(step.length_squared() * 1.02)
}

impl<'a> FieldView<'a> {
    /// At least all the fields that reach within the grid's margin of some boxes.
    #[inline(never)]
    pub(super) fn near<'s>(&'s self, looks: &[Aabb], spare: &'s mut Spare) -> &'s [Source] {
        let Self { fields, prepared, colliders, world, tick, .. } = *self;
        let source = |place: usize| fields.source_in(place, tick, colliders, world);
        if let Some(grid) = &prepared.grid {
            grid.near(looks, &mut spare.places);
            spare.sources.clear();
            spare.sources.extend(spare.places.iter().filter_map(|&place| source(place as usize)));
        } else if prepared.movers.is_empty() {
            return &prepared.sources;
        } else if !std::mem::replace(&mut spare.has_all, true) {
            spare.sources.extend((0..prepared.sources.len()).filter_map(source));
        }
        &spare.sources
    }

    /// For fields that have no grid.
    #[inline(always)]
    pub(super) fn all<'s>(&'s self, spare: &'s mut Spare) -> &'s [Source] {
        if self.prepared.movers.is_empty() { &self.prepared.sources } else { self.near(&[], spare) }
    }

    /// Those that bodies may feel in the tick, if each goes no farther than the distance beside them.
    #[inline(always)]
    pub(super) fn round<'s, L: Lanes>(
        &'s self,
        body: &Body<L>,
        spare: &'s mut Spare,
    ) -> (&'s [Source], L) {
        let everywhere = body.roll.splat(f32::MAX);
        let Some(grid) = &self.prepared.grid else {
            return (self.all(spare), everywhere);
        };
        let reach =
            (body.velocity.size() * (1.25 * self.law.tick.dt)).max(everywhere.splat(grid.margin));
        let (center, mut corners) = (body.position.coarse, [[[0.0; MOST_LANES]; 3]; 2]);
        let beyond = V3::splat(reach - grid.margin + center.sum_of_sizes() * 1e-6);
        (center - beyond).store(&mut corners[0], 0);
        (center + beyond).store(&mut corners[1], 0);
        let mut looks = [Aabb { low: V3::default(), high: V3::default() }; MOST_LANES];
        for (lane, look) in looks.iter_mut().enumerate().take(L::WIDTH) {
            *look = Aabb { low: V3::at(&corners[0], lane), high: V3::at(&corners[1], lane) };
        }
        (self.near(&looks[..L::WIDTH], spare), reach)
    }

    /// For a step from one fraction of the tick to another.
    #[inline(always)]
    pub(super) fn feel<L: Lanes>(
        &self,
        sources: &[Source],
        body: &Body<L>,
        times: [f32; 2],
        crossed: Option<FieldId>,
    ) -> Felt<L> {
        self.felt(&self.stride(times, crossed).sum(sources, body), body)
    }

    #[inline(always)]
    pub(super) fn stride(&self, [from, to]: [f32; 2], crossed: Option<FieldId>) -> Stride {
        // An engine's stepper takes its forces from the start of a step.
        let ahead = if self.law.end_weight() == 0.5 { 0.5 * (to - from) } else { 0.0 };
        Stride { from, ahead, dt: self.law.tick.dt, layers: self.law.field_layers(), crossed }
    }

    /// What a sum of fields is to the body that it was made for.
    #[inline(always)]
    pub(super) fn felt<L: Lanes>(&self, sum: &Sum<L>, body: &Body<L>) -> Felt<L> {
        let (law, Sum { pull, steps_squared, clearance, .. }) = (self.law, *sum);
        let mut felt = Felt { local: law.in_air(pull), steps_squared, clearance };
        if L::bits(sum.is_immersed) != 0 {
            felt.local.gust = law.gust(sum.is_immersed, sum.flow);
        }
        if L::bits(sum.density.below(0.0)) != L::ALL {
            felt.local = law.in_medium(felt.local, sum.density);
            let steps = law.slowing_in(body.velocity, &felt.local) * (law.tick.dt / SLOWING_STEP);
            felt.steps_squared = felt.steps_squared + steps * steps;
        }
        felt
    }

    /// What bodies feel in a whole tick's step.
    #[inline(always)]
    pub(crate) fn local<L: Lanes>(&self, body: &Body<L>, spare: &mut Spare) -> Local<L> {
        self.feel_tick(body, spare).local
    }

    #[inline(always)]
    pub(super) fn sum_tick<L: Lanes>(&self, body: &Body<L>, spare: &mut Spare) -> Sum<L> {
        let (sources, reach) = self.round(body, spare);
        let sum = self.stride([0.0, 1.0], None).sum(sources, body);
        Sum { clearance: sum.clearance.min(reach), ..sum }
    }

    /// The first part of [`FieldView::advance`].
    #[inline(always)]
    pub(crate) fn feel_tick<L: Lanes>(&self, body: &Body<L>, spare: &mut Spare) -> Felt<L> {
        self.felt(&self.sum_tick(body, spare), body)
    }

    /// Its second part.
    #[inline(always)]
    pub(crate) fn step<L: Lanes, const PLAIN: bool>(
        &self,
        body: &mut Body<L>,
        felt: &Felt<L>,
    ) -> L::Mask {
        let start = body.position;
        self.law.advance::<L, PLAIN>(body, &self.law.tick, Some(&felt.local));
        !(is_too_coarse(felt.steps_squared) | may_cross(felt.clearance, [start, body.position]))
    }

    /// Flies bodies through the tick in one step, and returns the lanes for which [chords](Self::chord)
    /// would give just that.
    #[inline(always)]
    pub(crate) fn advance<L: Lanes, const PLAIN: bool>(
        &self,
        body: &mut Body<L>,
        spare: &mut Spare,
    ) -> L::Mask {
        let felt = self.feel_tick(body, spare);
        self.step::<L, PLAIN>(body, &felt)
    }

    /// Those that move, for [`FieldView::stirs`].
    pub(crate) fn movers(&self) -> SmallVec<[Source; 4]> {
        let Self { fields, prepared, colliders, world, tick, law } = *self;
        let movers = prepared
            .movers
            .iter()
            .filter_map(|&place| fields.source_in(place, tick, colliders, world));
        movers.filter(|it| it.layers & law.field_layers() != 0).collect()
    }

    /// Whether one of them may act on a shot that rests at a coarse position.
    pub(crate) fn stirs(movers: &[Source], coarse: V3<f32>) -> bool {
        let (position, rounding) =
            (Position { coarse, remainder: V3::default() }, 1e-6 * coarse.sum_of_sizes());
        movers.iter().any(|it| {
            it.border
                .is_none_or(|border| it.height(&border, position, 0.0) <= 2.0 * it.pace + rounding)
        })
    }
}
