//! Warnings of what is allowed, but is unlikely to be meant.

use std::collections::{BTreeMap, BTreeSet};

use quarrel::glam::DVec3;
use quarrel::{KindId, Stepper};

use super::Reader;
use super::kind::KindFacts;
use super::table::Table;
use crate::limits;
use crate::problem::Fault;

/// Under an engine's stepper, a tick rate is far too low when a shot needs this many times as much.
const FAR_TOO_LOW: f64 = 2.0;
/// At this many times, drag takes three quarters of the speed in a tick: mostly a slip in the units.
const STOPPED_AT_ONCE: f64 = 60.0;

/// Keeps warnings to one of each sort for a kind, however many shots it has.
#[derive(Default)]
pub(super) struct Doubts {
    takes_substeps: bool,
    fired_kinds: BTreeSet<KindId>,
    aimless_kinds: BTreeSet<KindId>,
    straying_kinds: BTreeSet<KindId>,
    /// The greatest tick rate that a kind's shots need, and the warning that says so.
    too_coarse: BTreeMap<KindId, (f64, Fault)>,
}

impl Doubts {
    pub(super) fn under(stepper: Stepper) -> Self {
        Self { takes_substeps: stepper == Stepper::Quarrel, ..Self::default() }
    }
}

impl Reader<'_> {
    pub(super) fn warn(&mut self, warning: Fault) {
        if self.plan.warnings.len() < limits::WARNINGS {
            self.plan.warnings.push(warning.locate(&self.plan.name, self.text));
        }
    }

    /// Warns if a table's `at`, which is so many ticks in, is too late for the run.
    pub(super) fn doubt_time(&mut self, table: &Table, ticks: f64, outcome: &str) {
        if ticks >= self.plan.ticks as f64 {
            let place = table.get("at").unwrap_or(table.value);
            let warning = place.fault(format_args!("is not before the end of the run: {outcome}"));
            self.warn(warning.help("raise `world.duration`"));
        }
    }

    /// For a shot or an emitter that gives its shots no goal.
    pub(super) fn doubt_goal(&mut self, table: &Table, kind: KindFacts) {
        if kind.needs_goal && self.doubts.aimless_kinds.insert(kind.id) {
            let help = r#"give a shot a `target`, or the kind `when_lost = "nearest"`"#;
            self.warn(table.value.fault("has nothing to home on").help(help));
        }
    }

    /// For a shot, which in a 2D world should stay in the plane.
    pub(super) fn doubt_plane(&mut self, table: &Table, kind: KindFacts) {
        let strays = |key| {
            table.get(key).filter(|value| {
                value.read().is_ok_and(|it: DVec3| {
                    if key == "spin" { it.with_z(0.0) != DVec3::ZERO } else { it.z != 0.0 }
                })
            })
        };
        if self.plan.world.dimensions() == 2
            && let Some(key) = ["velocity", "carrier_velocity", "spin"].into_iter().find_map(strays)
            && self.doubts.straying_kinds.insert(kind.id)
        {
            let help = "in 2D a velocity is `[x, y]`, and a spin `[0, 0, rad/s]`";
            self.warn(key.fault("may take the shot out of the plane").help(help));
        }
    }

    /// For a shot that is accurate in whole steps only at the tick rate `needed`.
    pub(super) fn doubt_tick_rate(&mut self, table: &Table, kind: KindId, needed: f64) {
        let (rate, takes_substeps) = (self.plan.world.tick_rate(), self.doubts.takes_substeps);
        let least = rate * if takes_substeps { STOPPED_AT_ONCE } else { FAR_TOO_LOW };
        if needed <= self.doubts.too_coarse.get(&kind).map_or(least, |worst| worst.0) {
            return;
        }
        let cause = match takes_substeps {
            true => "is stopped or spun round within a tick".into(),
            false => {
                format!("needs a tick rate of {} to fly accurately, not {rate}", needed.ceil())
            }
        };
        let help = if !takes_substeps && needed <= quarrel::limits::TICK_RATE {
            "raise `world.tick_rate`, or leave out `world.stepper`"
        } else if self.plan.unit != "m" || self.plan.world.dimensions() == 2 {
            "`world.air_density` is for a cubic unit: in pixels, lower it or use `damping`"
        } else {
            "check its units, or give it more mass, or less drag, damping or spin"
        };
        self.doubts.too_coarse.insert(kind, (needed, table.value.fault(cause).help(help)));
    }

    pub(super) fn doubt_points(&mut self, table: &Table, kind: KindFacts) {
        if kind.is_point
            && self.doubts.fired_kinds.insert(kind.id)
            && let Some((_, target)) = self.point_targets.iter().find(|it| it.0 & kind.hits != 0)
        {
            let cause = format!("is a point, so it cannot hit the point target `{target}`");
            self.warn(table.value.fault(cause).help("give the kind or the target a `radius`"));
        }
    }

    pub(super) fn warn_of_doubts(&mut self) {
        for (_, warning) in std::mem::take(&mut self.doubts.too_coarse).into_values() {
            self.warn(warning);
        }
    }
}
