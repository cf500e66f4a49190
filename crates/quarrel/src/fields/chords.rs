//! One shot's way among fields, in steps short enough to be taken as straight, and cut at borders.

use super::border::Border;
use super::source::Source;
use super::view::{FieldView, Spare, may_cross};
use crate::defs::FieldId;
use crate::flight::{Body, Local};
use crate::geometry::Aabb;
use crate::math::{V3, Vector, greater, lesser};

/// Of a tick.
const SHORTEST: f64 = 1.0 / 256.0;
/// After so many chords in a tick, a shot flies the rest of it in one.
const MOST_CHORDS: u32 = 512;
/// Of a tick: how closely a border is found, and in how many rounds at most.
const CLOSE: f64 = 2e-7;
const MOST_ROUNDS: u32 = 64;
/// Of a tick's move. A shot that dips no deeper into a region may be taken to pass it.
const GRAZE: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chord {
    /// The fraction of the tick up to which it holds.
    pub to: f64,
    /// What the fields add to gravity.
    pub pull: V3<f32>,
    /// The field on whose border the shot floats.
    afloat: Option<FieldId>,
    minds_borders: bool,
}

impl Chord {
    pub(crate) const WHOLE: Self =
        Self { to: 1.0, pull: V3::splat(0.0), afloat: None, minds_borders: true };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    /// The first fraction of the tick at which the shot is on the other side.
    pub at: f64,
    /// Set if the field is a medium.
    pub medium: Option<FieldId>,
    pub enters: bool,
    pub normal: Vector,
}

/// Where a chord that starts at the fraction `from` is at another.
#[inline]
fn of_rest(from: f64, fraction: f64) -> f64 {
    if fraction >= 1.0 { 1.0 } else { (fraction - from) / (1.0 - from) }
}

impl FieldView<'_> {
    /// The chord of a body from a fraction of the tick, and the body at the end of the tick if that held so
    /// long. The shot has had `count` already.
    #[inline(never)]
    pub(crate) fn chord(&self, body: &Body, from: f64, count: u32) -> (Body, Chord) {
        let (spare, is_careful, mut to) = (&mut Spare::default(), count < MOST_CHORDS, 1.0);
        let sources = self.round(body, spare).0;
        let feel = |to: f64, crossed| self.feel(sources, body, [from as f32, to as f32], crossed);
        let mut felt = feel(to, None);
        // A shorter step is felt at another place, where it may have to be shorter still.
        while is_careful
            && to - from > 1.5 * SHORTEST
            && f64::from(felt.steps_squared) * (to - from) * (to - from) > 1.0
        {
            to = from + greater(0.5 / f64::from(felt.steps_squared).sqrt(), SHORTEST);
            felt = feel(to, None);
        }
        let span = self.law.part_of_tick(to - from);
        let flown = |local: &Local| {
            let mut end = *body;
            self.law.advance_at(&mut end, &span, local);
            end
        };
        let (mut end, mut afloat) = (flown(&felt.local), None);
        if may_cross(felt.clearance, [body.position, end.position]) {
            for (source, border) in self.borders(sources) {
                let other = || {
                    let local = feel(to, Some(source.id)).local;
                    (local.pull, flown(&local))
                };
                if let Some(floating) =
                    self.float((source, border), (body, felt.local.pull, &end), [from, to], other)
                {
                    (end, afloat) = (floating, Some(source.id));
                    break;
                }
            }
        }
        (
            body.stretched(&end, of_rest(from, to)),
            Chord { to, pull: felt.local.pull, afloat, minds_borders: is_careful },
        )
    }

    fn borders<'s>(
        &self,
        sources: &'s [Source],
    ) -> impl Iterator<Item = (&'s Source, &'s Border)> + use<'s> {
        let layers = self.law.field_layers();
        sources
            .iter()
            .filter(move |it| it.layers & layers != 0)
            .filter_map(|it| Some((it, it.border.as_ref()?)))
    }

    /// A slow shot that both sides of a border push toward it would cross ever more often. It stays on the
    /// border instead, by the blend of both sides' flights that ends there (Filippov's sliding motion).
    fn float(
        &self,
        (source, border): (&Source, &Border),
        (start, pull, end): (&Body, V3<f32>, &Body),
        [from, to]: [f64; 2],
        other_side: impl Fn() -> (V3<f32>, Body),
    ) -> Option<Body> {
        let height =
            |body: &Body, time: f64| f64::from(source.height(border, body.position, time as f32));
        let (was_in, beyond) = (height(start, from) < 0.0, height(end, to));
        let (law, normal) = (self.law, border.normal(start.position, source.travel * from as f32));
        let seconds = f64::from(law.tick.dt);
        let rise = |body: &Body| {
            body.velocity.widen().dot(normal) - source.travel.widen().dot(normal) / seconds
        };
        let is_slow_for = |pull: V3<f32>| {
            rise(start).abs() <= (pull.widen() + law.gravity()).dot(normal).abs() * seconds
        };
        if (beyond < 0.0) == was_in || seconds <= 0.0 || !is_slow_for(pull) {
            return None;
        }
        let (_, other) = Some(other_side())
            .filter(|(pull, other)| is_slow_for(*pull) && (height(other, to) < 0.0) == was_in)?;
        let mut body = end.toward(&other, beyond / (beyond - height(&other, to)));
        body.velocity = (body.velocity.widen() - normal * rise(&body)).narrow();
        Some(body)
    }

    /// The first border that a body crosses between two fractions of the tick, on its way to `end`.
    #[inline(never)]
    pub(crate) fn crossing(
        &self,
        [start, end]: [&Body; 2],
        [from, mut to]: [f64; 2],
        chord: &Chord,
    ) -> Option<Crossing> {
        let place = |time: f64| start.flown_toward(end, of_rest(from, time)).0;
        let (ends, spare, mut first) = ([start.position, place(to)], &mut Spare::default(), None);
        let pace =
            (end.position.get() - start.position.get()).length() / greater(1.0 - from, 1e-30);
        let sources = self.near(&[Aabb::of_path(ends[0].coarse, ends[1].coarse, 0.0)], spare);
        for (source, border) in
            self.borders(sources).filter(|it| chord.minds_borders && Some(it.0.id) != chord.afloat)
        {
            let height = |time: f64| source.height(border, place(time), time as f32);
            let here = height(from);
            if !may_cross(here.abs() - source.pace, ends) {
                continue;
            }
            let (was_in, mut beyond) = (here < 0.0, (to, height(to)));
            if !was_in && beyond.1 >= 0.0 {
                let steepest = (pace + f64::from(source.pace)) * 1.01;
                beyond = lowest([(from, here), beyond], height, steepest).unwrap_or(beyond);
            }
            if (beyond.1 < 0.0) == was_in {
                continue;
            }
            let across = first_across((from, here), beyond, height);
            // Of borders that lie together, a medium's is told of.
            if across < to || first.is_none_or(|it: Crossing| it.medium.is_none()) {
                let normal = border.normal(place(across), source.travel * across as f32);
                let medium = source.is_a_medium().then_some(source.id);
                (to, first) =
                    (across, Some(Crossing { at: across, medium, enters: !was_in, normal }));
            }
        }
        first
    }

    /// Flies a body freely from one fraction of the tick to another, as a shot of the world goes. Returns the
    /// move that a whole tick on its last chord would be, and how many chords it took.
    pub(crate) fn fly(&self, body: &mut Body, [mut from, until]: [f64; 2]) -> (Vector, u32) {
        let mut count = 0;
        loop {
            let (end, chord) = self.chord(body, from, count);
            let to =
                self.crossing([body, &end], [from, chord.to], &chord).map_or(chord.to, |it| it.at);
            let travel = (end.position.get() - body.position.get()) * (1.0 / (1.0 - from));
            (*body, from, count) =
                (body.toward(&end, of_rest(from, lesser(to, until))), to, count + 1);
            if to >= until {
                return (travel, count);
            }
        }
    }
}

/// Between two times with their heights: one at which a convex height is below 0, by ternary search. It
/// changes by at most `steepest` in a tick.
fn lowest(
    [mut from, mut to]: [(f64, f32); 2],
    height: impl Fn(f64) -> f32,
    steepest: f64,
) -> Option<(f64, f32)> {
    while to.0 - from.0 > CLOSE {
        let third = (to.0 - from.0) / 3.0;
        let (early, late) = (from.0 + third, to.0 - third);
        let (early, late) = ((early, height(early)), (late, height(late)));
        let (least, outer) =
            if early.1 < 0.0 || early.1 < late.1 { (early, from) } else { (late, to) };
        if least.1 < 0.0 {
            return Some(least);
        }
        // Where it falls all the way to an end, it is above the line through the two.
        let fall =
            if outer.1 <= least.1 { f64::from((late.1 - early.1).abs()) } else { steepest * third };
        if f64::from(least.1) - fall > -GRAZE * steepest {
            break;
        }
        if early.1 < late.1 { to = late } else { from = early }
    }
    None
}

/// Of two times with their heights, on either side of 0: just after the crossing between them, by false
/// position in its Illinois form.
fn first_across(before: (f64, f32), beyond: (f64, f32), height: impl Fn(f64) -> f32) -> f64 {
    let (mut ends, mut last) = ([before, beyond].map(|(time, it)| (time, f64::from(it))), 2);
    for _ in 0..MOST_ROUNDS {
        let [(from, a), (to, b)] = ends;
        if to - from <= 2.0 * CLOSE {
            break;
        }
        // A height of exactly 0 says nothing of where in its rounding the crossing is.
        let share = if a == 0.0 || b == 0.0 { 0.5 } else { a / (a - b) };
        let time = (from + (to - from) * share).clamp(from + 0.9 * CLOSE, to - 0.9 * CLOSE);
        let found = height(time);
        let end = usize::from((found < 0.0) != (before.1 < 0.0));
        ends[end] = (time, found.into());
        if std::mem::replace(&mut last, end) == end {
            ends[1 - end].1 *= 0.5;
        }
    }
    ends[1].0
}
