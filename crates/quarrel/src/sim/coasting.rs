//! The short way through a tick for a shot that goes straight on among targets: through its owner or what it
//! has pierced, and into at most one more. It gives what a [`Mover`](super::Mover) would, from the same laws.

use super::block::{Block, Rows, first_columns};
use super::buffer::EventBuffer;
use super::kernel::Strip;
use super::mover::{TickContext, Touched};
use super::resolve::Resolver;
use crate::colliders::{ConvexTarget, Ignored, Sphere};
use crate::defs::{Event, Response, Role, ShotId, TargetId, Upgrades};
use crate::flight::Body;
use crate::geometry::Touch;
use crate::math::{RowSet, STRIP_ROWS, Vector, prefetch_whole};
use crate::shots::{Cells, CellsMut, Footprint, LIFE, PLAIN_WIDTH, Passing, VELOCITY, signed};

/// It asks for the memory of so many rows ahead.
const ROWS_AHEAD: usize = 4;

/// What a shot's whole move does with the one or two targets that it is near.
#[derive(Default)]
struct Survey<'a> {
    /// The one that it meets.
    met: Option<(ConvexTarget<'a>, Touch)>,
    /// The other, if it may meet that or is in it. Then, where it is in the list of what it ignores.
    beside: Option<(ConvexTarget<'a>, Option<usize>)>,
    /// A bit for each place in that list: of the targets that it starts in, and that it has left by the end.
    inside: u32,
    left: u32,
}

impl Resolver<'_, '_> {
    /// For flying shots whose kind [coasts](crate::shots::KindRules::coasts). Returns those of the `flagged` rows
    /// whose tick it has flown. The others are as they were.
    #[inline(never)]
    pub(super) fn coast(&mut self, flagged: RowSet, context: &TickContext) -> RowSet {
        let (strip, tick, mut list) = (self.strip, self.tick, [0; _]);
        let Block { columns, cold, layout, slots, .. } = &mut *self.block;
        let rows = flagged.within(strip.moving_filter.near_moving());
        let rows = rows.without(
            strip.near_still.joined(strip.moving_filter.near_planes()).joined(strip.near_edges),
        );
        // Rows that are alike come together, which spares the CPU wrong guesses.
        let mut count = rows.within(strip.attention).list_from(0, &mut list);
        if context.kind.def.pierce > 0 || !cold.upgrades().is_empty() {
            count = rows.without(strip.attention).list_from(count, &mut list);
        }
        let (rows, range) = (&list[..count], strip.rows.clone());
        let (columns, later) = columns.split_at_mut(PLAIN_WIDTH);
        let delays = layout.delay.map_or(&[][..], |it| &later[it - PLAIN_WIDTH][range.clone()]);
        let columns = &mut first_columns::<PLAIN_WIDTH>(columns, range.start, range.len());
        let ((passings, reports, owners, upgrades), slots) = (cold.coasting(&range), &slots[range]);
        let (mut through, mut have_left) = (RowSet::default(), RowSet::default());
        let (expiry, none, mut left) =
            (context.kind.expiry(), Upgrades::default(), [0_u32; STRIP_ROWS]);
        for (index, row) in rows.iter().map(|&row| usize::from(row)).enumerate() {
            if let Some(later) = rows.get(index + ROWS_AHEAD).map(|&it| usize::from(it)) {
                strip.moving_filter.prefetch_row(later, tick.colliders);
                prefetch_whole(passings.as_ptr().wrapping_add(later));
                tick.slots.prefetch(slots[later]);
            }
            let (before, mut after) = (strip.before(row), Rows { columns, first: row, lanes: 0.0 });
            let (life, Some(passing)) = (before.get(LIFE).abs(), passings.get_mut(row)) else {
                break;
            };
            let is_late = delays.get(row).is_some_and(|&it| it != 0.0);
            let has_report = reports.get(row).is_some_and(Option::is_some);
            if !expiry.outlives(life) || is_late || has_report || passing.is_timed() {
                continue;
            }
            let upgrades = upgrades.get(row).unwrap_or(&none);
            let (ends, footprint) = (
                [before.position().get(), after.position().get()],
                context.kind.footprint(upgrades),
            );
            let Some(mut survey) =
                Survey::of((strip, row), (ends, footprint), &passing.ignored, context)
            else {
                continue;
            };
            if survey.met.is_some() {
                let bodies = [
                    Body::new(before.position(), before.get3(VELOCITY)),
                    Body::new(after.position(), after.get3(VELOCITY)),
                ];
                let (id, tag) = tick.slots.id_and_tag(slots[row]);
                let shot = Piercer {
                    id,
                    tag,
                    owner: owners.get(row).copied().flatten(),
                    upgrades,
                    bodies,
                };
                if survey.pierce(&shot, passing, context, self.buffer).is_none() {
                    continue;
                }
            }
            after.set(LIFE, signed(expiry.aged(life), survey.inside != survey.left));
            through.add(row, 1);
            have_left.add(row, u32::from(survey.left != 0));
            left[row] = survey.left;
        }
        // Whether a shot has come out of something takes long to find, and is hard to guess.
        have_left.for_each(|row| {
            let mut left = left[row];
            while left != 0 {
                passings[row].ignored.remove(left.ilog2() as usize);
                left ^= 1 << left.ilog2();
            }
        });
        through
    }
}

/// What the event of a pierce needs to know of its shot.
struct Piercer<'a> {
    id: ShotId,
    tag: u64,
    owner: Option<TargetId>,
    upgrades: &'a Upgrades,
    /// At the start of the tick and at its end.
    bodies: [Body; 2],
}

impl<'a> Survey<'a> {
    /// `None` if it does more than that.
    #[inline(always)]
    fn of(
        (strip, row): (&Strip, usize),
        (ends, Footprint { radius, hits }): ([Vector; 2], Footprint),
        ignored: &[Ignored],
        context: &TickContext<'a>,
    ) -> Option<Self> {
        let (mut survey, tick) = (Self::default(), context.tick);
        if ignored.len() >= u32::BITS as usize {
            return None;
        }
        for slot in strip.moving_filter.neighbours(row)? {
            let target = context.colliders.convex_target(slot, tick)?;
            if let Some(place) = ignored.iter().position(|it| it.covers(target.collider)) {
                if !matches!(ignored[place], Ignored::Collider(_)) {
                    continue;
                } else if !target.overlaps(&Sphere::round(ends[0], radius, (tick, 0.0))) {
                    return None;
                }
                survey.beside = Some((target, Some(place)));
                survey.note_inside(&target, place, &Sphere::round(ends[1], radius, (tick, 1.0)));
            } else if target.collider.is_on(hits) {
                match target.sweep(ends, 0.0, radius) {
                    None => survey.beside = Some((target, None)),
                    Some(_) if survey.met.is_some() => return None,
                    Some(touch) => survey.met = Some((target, touch)),
                }
            }
        }
        let is_seen_to = |(place, it): (usize, &Ignored)| {
            survey.inside >> place & 1 != 0 || !it.needs_watching()
        };
        ignored.iter().enumerate().all(is_seen_to).then_some(survey)
    }

    #[inline(always)]
    fn note_inside(&mut self, target: &ConvexTarget, place: usize, at_end: &Sphere) {
        self.inside |= 1 << place;
        self.left |= u32::from(!target.overlaps(at_end)) << place;
    }

    /// Hits the target that it meets and begins to pass through it, unless it does anything else in this tick.
    #[inline(always)]
    fn pierce(
        &mut self,
        shot: &Piercer,
        passing: &mut Passing,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) -> Option<()> {
        let ((target, touch), TickContext { kind, tick, .. }) = (self.met?, *context);
        let (collider, mut pierced) = (target.collider, passing.pierced);
        let response =
            kind.response_to((Role::Target, collider.layers), shot.upgrades, &mut pierced);
        if response != Response::Pierce || collider.absorbs.is_some() || collider.body.is_some() {
            return None;
        }
        let ([start, end], footprint) = (&shot.bodies, kind.footprint(shot.upgrades));
        let (position, velocity) = start.flown_toward(end, touch.fraction);
        let rest = [position.get(), end.position.get()];
        if let Some((other, place)) = &self.beside {
            let here = Sphere::round(rest[0], footprint.radius, (tick, touch.fraction));
            if place.is_none() || !other.overlaps(&here) {
                if other.collider.is_on(footprint.hits)
                    && other.sweep(rest, touch.fraction, footprint.radius).is_some()
                {
                    return None;
                }
                self.left |= place.map_or(0, |it| 1 << it);
            }
        }
        let normal = collider.normal_in_world(touch.normal, context.colliders.is_flat);
        let other = Touched { id: collider.id, tag: collider.tag, normal, feature: touch.feature };
        let event = context.event_at((&Body::new(position, velocity), touch.fraction), footprint);
        buffer.record(Event {
            shot: shot.id,
            tag: shot.tag,
            owner: shot.owner,
            ..event.with(Some(other), Some(collider))
        });
        let at_end = Sphere::round(rest[1], footprint.radius, (tick, 1.0));
        self.note_inside(&target, passing.ignored.len(), &at_end);
        passing.pierced = pierced;
        passing.ignored.push(Ignored::passing(collider.id, None));
        Some(())
    }
}
