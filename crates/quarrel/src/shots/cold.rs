//! The columns that only the scalar path reads. Each exists once a shot of the kind needs it.

use std::ops::Range;

use super::rules::KindRules;
use super::scalar::{Anchor, GroundState, Passing, ScalarShot};
use super::tail::Tail;
use crate::codec::Digest;
use crate::defs::{Response, TargetId, Upgrades};
use crate::flight::FlightReport;
use crate::math::prefetch_whole;
use crate::script::Runner;
use crate::steer::Orders;

/// A shot's owner and its upgrades.
type Heritage = (Option<TargetId>, Upgrades);

/// Declares each cold column once: the field of [`ScalarShot`] that it stores, and when it is needed.
macro_rules! cold {
    ($($name:ident: $type:ty, if |$shot:pat_param, $rules:pat_param| $needed:expr;)*) => {
        #[derive(Clone, Debug, Default)]
        pub(crate) struct ColdColumns {
            $($name: Option<Vec<$type>>,)*
        }

        /// A run of rows. A column that does not exist is empty.
        #[derive(Default)]
        pub(crate) struct ColdRows<'a> {
            $($name: &'a mut [$type],)*
        }

        impl ColdColumns {
            /// Adds the shot as row `row`, which is the last.
            #[inline]
            pub(crate) fn push(&mut self, row: usize, shot: &mut ScalarShot, rules: &KindRules) {
                $(
                    let ($shot, $rules) = (&*shot, rules);
                    if self.$name.is_some() || $needed {
                        let column = self.$name.get_or_insert_with(|| filled(row, rules.def.capacity));
                        column.push(std::mem::take(&mut shot.$name));
                    }
                )*
            }

            /// Those that even a shot with no extras needs, as [`ColdColumns::present`] names them.
            pub(crate) fn needed(rules: &KindRules) -> u64 {
                bits([$({
                    let ($shot, $rules) = (&ScalarShot::default(), rules);
                    $needed
                }),*])
            }

            /// Drops rows, or adds some for shots that need none of the columns.
            #[inline]
            pub(crate) fn resize(&mut self, rows: usize) {
                $(if let Some(column) = &mut self.$name {
                    column.resize_with(rows, Default::default);
                })*
            }

            /// A bit for each column that exists, the first lowest.
            pub(crate) fn present(&self) -> u64 {
                bits([$(self.$name.is_some()),*])
            }

            /// Adds those that [`ColdColumns::present`] named and that it lacks, with no rows.
            #[cold]
            pub(crate) fn add(&mut self, present: u64, capacity: usize) {
                let mut bits = (0..).map(|place| present >> place & 1 == 1);
                $(if bits.next() == Some(true) {
                    self.$name.get_or_insert_with(|| Vec::with_capacity(capacity));
                })*
            }

            #[inline]
            pub(crate) fn digest(&self, digest: &mut Digest) {
                digest.value(&self.present());
                $(self.$name.iter().flatten().for_each(|value| digest.value(value));)*
            }

            pub(crate) fn pop(&mut self) {
                $(self.$name.as_mut().map(Vec::pop);)*
            }

            #[inline]
            pub(crate) fn swap_all(&mut self, pairs: &[[usize; 2]]) {
                $(if let Some(column) = &mut self.$name {
                    pairs.iter().for_each(|&[a, b]| column.swap(a, b));
                })*
            }

            pub(crate) fn read(&self, row: usize, shot: &mut ScalarShot) {
                $(if let Some(column) = &self.$name {
                    shot.$name.clone_from(&column[row]);
                })*
            }

            pub(crate) fn copy_from(&mut self, other: &Self) {
                $(self.$name.clone_from(&other.$name);)*
            }

            pub(crate) fn rows_mut(&mut self) -> ColdRows<'_> {
                ColdRows { $($name: self.$name.as_deref_mut().unwrap_or_default(),)* }
            }
        }

        impl ColdRows<'_> {
            #[inline]
            pub(crate) fn is_empty(&self) -> bool {
                $(self.$name.is_empty())&&*
            }

            pub(crate) fn split_off(&mut self, rows: usize) -> Self {
                Self { $($name: self.$name.split_off_mut(..rows).unwrap_or_default(),)* }
            }

            /// Moves a row's values into `shot`, whose own are all the default.
            #[inline(always)]
            pub(crate) fn take(&mut self, row: usize, shot: &mut ScalarShot) {
                $(if let Some(value) = self.$name.get_mut(row) {
                    std::mem::swap(value, &mut shot.$name);
                })*
            }

            /// Undoes [`ColdRows::take`]. A shot only changes the values that its kind has columns for.
            #[inline]
            pub(crate) fn put_back(&mut self, row: usize, shot: &mut ScalarShot) {
                self.take(row, shot);
            }
        }
    };
}

cold! {
    passing: Passing, if |shot, rules| rules.pilot.as_ref().is_some_and(|it| it.spares_goal()) || rules.def.chain.is_some() || shot.upgrades.pierce.is_some() || rules.def.pierce > 0 || rules.def.penetration.is_some() || rules.def.bounce.is_some() || rules.def.responses.has(Response::Pierce) || shot.passing != Passing::default();
    ground: GroundState, if |_, rules| rules.def.bounce.is_some();
    anchor: Option<Anchor>, if |_, rules| rules.def.responses.has(Response::Stick);
    report: Option<Box<FlightReport>>, if |shot, _| shot.report.is_some();
    orders: Orders, if |_, rules| rules.pilot.is_some();
    born: Option<u64>, if |_, rules| rules.def.keeps_age;
    owner: Option<TargetId>, if |shot, _| shot.owner.is_some();
    upgrades: Upgrades, if |shot, _| shot.upgrades != Upgrades::default();
    tail: Option<Box<Tail>>, if |_, rules| rules.def.tail_time.is_some();
    script: Option<Box<Runner>>, if |shot, _| shot.script.is_some();
}

impl ColdColumns {
    /// For a kind whose shots may pass through something although it does not pierce.
    pub(crate) fn allow_passing(&mut self, rows: usize, rules: &KindRules) {
        self.passing.get_or_insert_with(|| filled(rows, rules.def.capacity));
    }

    pub(crate) fn set_owner(&mut self, row: usize, owner: Option<TargetId>, rows: usize) {
        if owner.is_some() || self.owner.is_some() {
            self.owner.get_or_insert_with(|| filled(rows, 0))[row] = owner;
        }
    }

    /// The tick that each shot was fired in, if the kind keeps that.
    pub(crate) fn births(&self) -> &[Option<u64>] {
        self.born.as_deref().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn upgrades(&self, row: usize) -> Upgrades {
        self.upgrades.as_ref().map_or_else(Upgrades::default, |column| column[row])
    }

    #[inline]
    pub(crate) fn has_upgrades(&self) -> bool {
        self.upgrades.is_some()
    }

    pub(crate) fn has_scripts(&self) -> bool {
        self.script.is_some()
    }

    /// The runners, and what a row hands down to the bullets that it fires. There must be scripts.
    #[inline]
    pub(crate) fn scripts(&mut self) -> (&mut [Option<Box<Runner>>], impl Fn(usize) -> Heritage) {
        let (owners, upgrades) = (&self.owner, &self.upgrades);
        let heritage = move |row: usize| {
            (
                owners.as_ref().and_then(|it| it[row]),
                upgrades.as_ref().map_or_else(Upgrades::default, |it| it[row]),
            )
        };
        (self.script.as_deref_mut().unwrap_or_default(), heritage)
    }

    pub(crate) fn report(&self, row: usize) -> Option<&FlightReport> {
        self.report.as_ref()?[row].as_deref()
    }

    pub(crate) fn tail(&self, row: usize) -> Option<&Tail> {
        self.tail.as_ref()?[row].as_deref()
    }

    #[inline]
    pub(crate) fn anchor(&self, row: usize) -> Option<Anchor> {
        self.anchor.as_ref()?[row]
    }
}

impl ColdRows<'_> {
    #[inline]
    pub(crate) fn is_plain(&self, row: usize) -> bool {
        self.passing.get(row).is_none_or(|passing| passing.ignored.is_empty()) && self.is_bare(row)
    }

    /// What a row has passed through, unless it has upgrades or a report too.
    #[inline]
    pub(crate) fn only_passing(&mut self, row: usize) -> Option<&mut Passing> {
        let is_bare = self.is_bare(row);
        self.passing.get_mut(row).filter(|_| is_bare)
    }

    #[inline]
    fn is_bare(&self, row: usize) -> bool {
        self.upgrades.get(row).is_none_or(|it| *it == Upgrades::default()) && !self.has_report(row)
    }

    /// Some rows of the columns that a shot needs to pierce a target. One that does not exist is empty.
    #[inline]
    #[expect(clippy::type_complexity, reason = "they are borrowed apart")]
    pub(crate) fn coasting(
        &mut self,
        rows: &Range<usize>,
    ) -> (&mut [Passing], &[Option<Box<FlightReport>>], &[Option<TargetId>], &[Upgrades]) {
        (
            self.passing.get_mut(rows.clone()).unwrap_or_default(),
            self.report.get(rows.clone()).unwrap_or_default(),
            self.owner.get(rows.clone()).unwrap_or_default(),
            self.upgrades.get(rows.clone()).unwrap_or_default(),
        )
    }

    /// Asks for the largest part of a row.
    #[inline]
    pub(crate) fn prefetch(&self, row: usize) {
        self.passing.get(row).inspect(|&passing| prefetch_whole(passing));
    }

    #[inline]
    pub(crate) fn has_report(&self, row: usize) -> bool {
        self.report.get(row).is_some_and(Option::is_some)
    }

    /// Empty if no shot has one.
    #[inline]
    pub(crate) fn reports(&mut self) -> &mut [Option<Box<FlightReport>>] {
        self.report
    }

    /// Empty if no shot has any.
    #[inline]
    pub(crate) fn upgrades(&self) -> &[Upgrades] {
        self.upgrades
    }

    pub(crate) fn owners(&self) -> &[Option<TargetId>] {
        self.owner
    }

    pub(crate) fn orders(&self) -> &[Orders] {
        self.orders
    }
}

#[inline]
fn bits<const N: usize>(flags: [bool; N]) -> u64 {
    flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u64::from(flag))
}

#[cold]
fn filled<T: Default>(rows: usize, capacity: usize) -> Vec<T> {
    let mut column = Vec::with_capacity(capacity.max(rows + 1));
    column.resize_with(rows, T::default);
    column
}
