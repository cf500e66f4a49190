//! Which `f32` columns a kind has, and what each holds.

use super::cold::ColdColumns;
use super::rules::KindRules;
use crate::flight::{Body, Position};
use crate::math::{Lanes, V3};
use crate::steer::SteerState;

pub(crate) const COARSE: usize = 0;
pub(crate) const REMAINDER: usize = 3;
pub(crate) const VELOCITY: usize = 6;
pub(crate) const LIFE: usize = 9;
/// Every kind has the columns above.
pub(crate) const PLAIN_WIDTH: usize = 10;
/// Those that flight reads come first.
pub(crate) const MOST_FLOWN_WIDTH: usize = PLAIN_WIDTH + 19;
pub(crate) const MOST_WIDTH: usize = MOST_FLOWN_WIDTH + SteerState::MOST_WIDTH;

/// A row of columns, or a register's worth of rows.
pub(crate) trait Cells<L> {
    fn get(&self, column: usize) -> L;

    #[inline(always)]
    fn get3(&self, first: usize) -> V3<L> {
        V3 { x: self.get(first), y: self.get(first + 1), z: self.get(first + 2) }
    }

    #[inline(always)]
    fn position(&self) -> Position<L> {
        Position { coarse: self.get3(COARSE), remainder: self.get3(REMAINDER) }
    }
}

pub(crate) trait CellsMut<L> {
    fn set(&mut self, column: usize, value: L);

    #[inline(always)]
    fn set3(&mut self, first: usize, value: V3<L>) {
        self.set(first, value.x);
        self.set(first + 1, value.y);
        self.set(first + 2, value.z);
    }
}

/// The first column of each group that the kind has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    spin: Option<usize>,
    /// Nose, tumble and roll.
    pub nose: Option<usize>,
    /// Age and range.
    pub course: Option<usize>,
    pull: Option<usize>,
    /// The coarse position at the start of the last tick.
    pub previous: Option<usize>,
    /// With the number of its columns.
    pub steering: Option<(usize, usize)>,
    /// Added when a shot is first fired part-way through a tick.
    pub delay: Option<usize>,
    /// Added, after the delay, when a shot first runs a script. The vector pass does not see them.
    pub cues: Option<usize>,
    pub width: usize,
    /// Of the columns that flight changes, which come first.
    pub flown_width: usize,
    /// The [cold columns](super::cold) that all its shots need, as those that bounce do.
    pub cold: u64,
    /// Its width, if a shot with no extras starts with nothing but a position, a velocity, a life and a range.
    plain_width: Option<usize>,
}

impl Layout {
    pub(crate) fn new(rules: &KindRules) -> Self {
        let mut layout = Self {
            spin: None,
            nose: None,
            course: None,
            pull: None,
            steering: None,
            previous: None,
            delay: None,
            cues: None,
            width: PLAIN_WIDTH,
            flown_width: 0,
            cold: ColdColumns::needed(rules),
            plain_width: None,
        };
        layout.spin = rules.law.has_spin.then(|| layout.add(3));
        layout.nose = rules.law.has_nose.then(|| layout.add(7));
        layout.course = rules.law.has_course().then(|| layout.add(2));
        let has_more = rules.law.has_spin || rules.def.keeps_age || rules.def.tail_time.is_some();
        layout.plain_width = (!has_more).then_some(layout.width);
        layout.pull = rules.law.has_pull.then(|| layout.add(3));
        layout.flown_width = layout.width;
        // Curves move a shot in ways that its velocity does not tell.
        layout.previous =
            (rules.def.interpolate || rules.def.flight.course.has_curves()).then(|| layout.add(3));
        layout.steering = rules.pilot.as_ref().map(|pilot| (layout.add(pilot.width), pilot.width));
        layout
    }

    /// Whether a shot with no extras can be fired straight into the columns.
    #[inline]
    pub(crate) fn starts_plain(&self) -> bool {
        self.plain_width == Some(self.width)
    }

    pub(crate) fn add(&mut self, columns: usize) -> usize {
        self.width += columns;
        self.width - columns
    }

    #[inline(always)]
    pub(crate) fn read<L: Lanes, const PLAIN: bool>(&self, cells: &impl Cells<L>) -> Body<L> {
        let mut body = Body::new(cells.position(), cells.get3(VELOCITY));
        if !PLAIN && let Some(pull) = self.pull {
            body.pull = cells.get3(pull);
        }
        if !PLAIN && let Some(course) = self.course {
            (body.age, body.range) = (cells.get(course), cells.get(course + 1));
        }
        if !PLAIN && let Some(spin) = self.spin {
            body.spin = cells.get3(spin);
            if let Some(nose) = self.nose {
                (body.nose, body.tumble, body.roll) =
                    (cells.get3(nose), cells.get3(nose + 3), cells.get(nose + 6));
            }
        }
        body
    }

    /// One shot's body. With `PLAIN`, its kind [moves plainly](KindRules::moves_plainly).
    #[inline(always)]
    pub(crate) fn read_moving<const PLAIN: bool>(&self, cells: &impl Cells<f32>) -> Body {
        self.for_moving::<PLAIN>().read::<f32, false>(cells)
    }

    #[inline(always)]
    pub(crate) fn write_moving<const PLAIN: bool>(
        &self,
        body: &Body,
        cells: &mut impl CellsMut<f32>,
    ) {
        self.for_moving::<PLAIN>().write::<f32, false>(body, cells);
    }

    /// In a form that shows the compiler what such a kind lacks.
    #[inline(always)]
    fn for_moving<const PLAIN: bool>(&self) -> Self {
        if PLAIN { Self { spin: None, nose: None, pull: None, ..*self } } else { *self }
    }

    #[inline(always)]
    pub(crate) fn write<L: Lanes, const PLAIN: bool>(
        &self,
        body: &Body<L>,
        cells: &mut impl CellsMut<L>,
    ) {
        cells.set3(COARSE, body.position.coarse);
        cells.set3(REMAINDER, body.position.remainder);
        cells.set3(VELOCITY, body.velocity);
        if !PLAIN && let Some(pull) = self.pull {
            cells.set3(pull, body.pull);
        }
        if !PLAIN && let Some(course) = self.course {
            cells.set(course, body.age);
            cells.set(course + 1, body.range);
        }
        if !PLAIN && let Some(spin) = self.spin {
            cells.set3(spin, body.spin);
            if let Some(nose) = self.nose {
                cells.set3(nose, body.nose);
                cells.set3(nose + 3, body.tumble);
                cells.set(nose + 6, body.roll);
            }
        }
    }
}

#[inline(always)]
pub(crate) fn read_steering<L: Lanes>(
    (first, width): (usize, usize),
    cells: &impl Cells<L>,
) -> SteerState<L> {
    let mut fields = [cells.get(first).splat(0.0); SteerState::MOST_WIDTH];
    for (index, field) in fields.iter_mut().enumerate() {
        if index < width {
            *field = cells.get(first + index);
        }
    }
    SteerState::from_array(fields)
}

#[inline(always)]
pub(crate) fn write_steering<L: Lanes>(
    (first, width): (usize, usize),
    steering: &SteerState<L>,
    cells: &mut impl CellsMut<L>,
) {
    for (index, field) in steering.to_array().into_iter().enumerate() {
        if index < width {
            cells.set(first + index, field);
        }
    }
}
