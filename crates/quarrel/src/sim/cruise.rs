//! The vector pass for plain shots.
//!
//! Each sort of flight has loops with all that is constant left out, in a function of their own. The
//! compiler can then keep what they need in registers.

use std::hint::black_box;

use super::block::{Rows, first_columns};
use super::flags::Flags;
use super::flying::registers;
use super::kernel::{Saved, Strip};
use crate::fields::FeltStrip;
use crate::flight::{Law, Local};
use crate::geometry::Aabb;
use crate::math::{Lanes, STRIP_ROWS, V3, mark_cold};
use crate::shots::{
    COARSE, Cells, CellsMut, KindRules, LIFE, Layout, PLAIN_WIDTH, REMAINDER, VELOCITY,
};

/// What acts on the velocity: nothing, gravity or damping, drag too, or fields too.
const INERT: u8 = 0;
const VACUUM: u8 = 1;
const AIR: u8 = 2;
const OPEN_FIELDS: u8 = 3;
const FIELDS: u8 = 4;

/// Whole registers, from the first row of a strip.
pub(super) struct Cruise<'p, 'a> {
    pub columns: &'p mut [&'a mut [f32]; PLAIN_WIDTH],
    pub rules: &'p KindRules,
    pub layout: &'p Layout,
    pub felt: Option<&'p FeltStrip>,
    pub slots: &'p [u32],
    pub strip: &'p mut Strip,
}

impl Cruise<'_, '_> {
    /// Flies the rows, unless some need substeps.
    #[inline(always)]
    pub(super) fn fly<L: Lanes>(self, lanes: L) -> bool {
        let (span, strip) = (&self.rules.law.tick, &*self.strip);
        let is_bare = !(strip.saves_all || strip.has_walls || self.rules.free_flight().may_rest());
        match (self.felt, span.is_inert, span.has_drag(), is_bare) {
            (Some(felt), .., true) if felt.is_open() => self.apart::<L, OPEN_FIELDS, true>(lanes),
            (Some(felt), ..) if felt.is_open() => self.apart::<L, OPEN_FIELDS, false>(lanes),
            (Some(_), ..) => self.apart::<L, FIELDS, false>(lanes),
            (_, true, _, true) => self.apart::<L, INERT, true>(lanes),
            (_, true, _, false) => self.apart::<L, INERT, false>(lanes),
            (_, _, false, true) => self.apart::<L, VACUUM, true>(lanes),
            (_, _, false, false) => self.apart::<L, VACUUM, false>(lanes),
            (_, _, true, true) => self.apart::<L, AIR, true>(lanes),
            (_, _, true, false) => self.apart::<L, AIR, false>(lanes),
        }
    }

    #[inline(always)]
    fn apart<L: Lanes, const ACTING: u8, const BARE: bool>(self, lanes: L) -> bool {
        lanes.apart(
            #[inline(always)]
            || self.run::<L, ACTING, BARE>(lanes),
        )
    }

    /// `BARE` promises no rest, no walls, and nothing to save but the flagged rows.
    #[inline(always)]
    fn run<L: Lanes, const ACTING: u8, const BARE: bool>(self, lanes: L) -> bool {
        if ACTING > AIR && self.felt.is_none() {
            return false;
        }
        let Self { columns, rules, layout, felt, slots, strip } = self;
        let (law, rows) = (&rules.law, columns[0].len().min(STRIP_ROWS) / L::WIDTH * L::WIDTH);
        let columns = &mut first_columns::<PLAIN_WIDTH>(columns, 0, rows);
        let span = law.tick.known_inert(ACTING == INERT);

        // The root and the division take long, and in a loop of their own little waits for them. With
        // no drag all keep the same, so the first register stands for them.
        let mut least = lanes.splat(1.0);
        for first in registers::<L>(if ACTING >= AIR { rows } else { rows.min(L::WIDTH) }) {
            let (cells, at) =
                (Rows { columns, first, lanes }, local::<L, ACTING>(felt, law, lanes, first));
            cells.prefetch(VELOCITY..PLAIN_WIDTH);
            let kept = law.kept_plainly(&layout.read::<L, true>(&cells), &span, at.as_ref());
            Saved::new(&mut strip.kept[..], first, lanes).set(0, kept);
            least = least.quick_min(kept);
        }
        if L::bits(span.needs_substeps(least)) != 0 {
            return false;
        }

        let free_flight = if BARE { rules.free_flight().restless() } else { rules.free_flight() };
        let (clear, saves_all) = (strip.clear, !BARE && strip.saves_all);
        for first in registers::<L>(rows) {
            let mut cells = Rows { columns, first, lanes };
            cells.prefetch(COARSE..if ACTING >= AIR { VELOCITY } else { PLAIN_WIDTH });
            let (mut body, life) = (layout.read::<L, true>(&cells), cells.get(LIFE));
            if saves_all {
                strip.save::<L, true>(layout, &cells);
            }
            let kept = if ACTING >= AIR {
                Saved::new(&strip.kept[..], first, lanes).get(0)
            } else {
                least
            };
            let start = body.position;
            span.finish_plainly(
                &mut body,
                kept,
                local::<L, ACTING>(felt, law, lanes, first).as_ref(),
            );
            let (from, to) = (start.coarse, body.position.coarse);
            // Only its end can take a shot out of the world, but it may touch a plane as it starts.
            let path = match BARE {
                true => Aabb { low: V3 { y: from.y.quick_min(to.y), ..to }, high: to },
                false => Aabb::round(from, to),
            };
            let rough = match felt {
                Some(felt) if const { ACTING > AIR } => felt.rough([start, body.position], first),
                _ => 0,
            };
            let flags = Flags {
                is_free: free_flight.holds::<L, true>(&body, life),
                is_clear: clear.holds(path),
                rough,
            };
            if flags.all() != 0 {
                mark_cold();
                // Otherwise the compiler keeps all that the loop has read, for this rare case.
                let cells = Rows { columns: cells.columns, first: black_box(first), lanes };
                strip.flag::<L, true>(flags, (layout, &cells), slots.get(first..).unwrap_or(slots));
            }
            cells.set3(COARSE, body.position.coarse);
            cells.set3(REMAINDER, body.position.remainder);
            if ACTING != INERT {
                cells.set3(VELOCITY, body.velocity);
            }
            cells.set(LIFE, free_flight.expiry.aged(life));
        }
        true
    }
}

#[inline(always)]
fn local<L: Lanes, const ACTING: u8>(
    felt: Option<&FeltStrip>,
    law: &Law,
    lanes: L,
    first: usize,
) -> Option<Local<L>> {
    match ACTING {
        OPEN_FIELDS => Some(law.in_air(felt?.pull(lanes, first))),
        FIELDS => Some(felt?.local(law, lanes, first)),
        _ => None,
    }
}
