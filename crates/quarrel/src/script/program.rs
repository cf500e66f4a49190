//! A compiled script.

use super::formula::{Formula, Terms};

/// What a value of a `<direction>`, a `<speed>` or a part of an `<accel>` is measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    Aim,
    Absolute,
    Relative,
    Sequence,
}

pub(super) type Amount = (Base, Formula);

/// A run of places in one of a program's lists.
pub(super) type Run = [u32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    /// An empty action, which still waits for its turn.
    Nothing,
    Wait(Formula),
    Repeat(Formula),
    /// A reference, with the formulas of its parameters.
    Call {
        to: u32,
        parameters: Run,
        link: Link,
    },
    /// These set up the next `Fire`.
    Speed(Amount),
    Direction(Amount),
    /// With the place in `entries` of the bullet's first action.
    Fire(Option<u32>),
    ChangeDirection(Amount, Formula),
    ChangeSpeed(Amount, Formula),
    /// Across and down the screen.
    Accel([Option<Amount>; 2], Formula),
    Vanish,
    /// The last three find what comes next. They follow a `Wait` at once, and not when that is over.
    Again(u32),
    Return,
    End,
}

/// What a call keeps of its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Back,
    /// The caller has no more to do, so an action can call itself last without end.
    Tail,
    /// In libbulletml, nothing comes back from a top action.
    Away,
}

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(super) ops: Vec<Op>,
    pub(super) terms: Terms,
    pub(super) parameters: Vec<Formula>,
    /// Lists of actions that run one after another, as their first ops. Each list ends in `None`.
    pub(super) entries: Vec<Option<u32>>,
    /// Where the list of each top action is.
    pub tops: Vec<u32>,
    pub(super) is_horizontal: bool,
    pub(super) text: String,
}
