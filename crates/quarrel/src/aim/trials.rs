//! Many free flights at once, each in a lane. The one place where aiming runs the law.

use super::problem::{Moving, Problem};
use crate::flight::{Body, Law, MOST_SUBSTEPS, Position, Span};
use crate::math::{Kernel, Lanes, Simd, V3, Vector};

const MOST_LANES: usize = 16;

/// A flight of so many steps. It ends with the positions and velocities around its last step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    /// Only its position and velocity are brought up to date.
    pub body: Body,
    pub steps: u32,
    pub last_position: Position,
    pub last_velocity: V3<f32>,
}

impl Trial {
    #[inline]
    pub(super) fn new(body: Body, steps: u32) -> Self {
        Self { body, steps, last_position: body.position, last_velocity: body.velocity }
    }

    /// A flight through the tick in which `time` falls, with a first part-tick already flown.
    #[inline(always)]
    pub(super) fn until(problem: &Problem, body: Body, time: f64) -> Self {
        let mut trial = Self::new(body, problem.moment(time).0 + 1);
        if problem.law().has_fields() {
            trial.fly_among_fields(problem, time);
        } else if problem.fraction > 0.0 {
            let law = problem.law();
            law.advance_one(&mut trial.body, &law.part_of_tick(1.0 - problem.fraction));
            trial.steps -= 1;
        }
        trial
    }

    /// Flies it all at once, chord by chord. Its last step is the chord that it is on at `time`, drawn out
    /// over that tick.
    #[inline(never)]
    fn fly_among_fields(&mut self, problem: &Problem, time: f64) {
        let (last, until) = problem.moment(time);
        (0..last).for_each(|tick| _ = step(problem, &mut self.body, tick));
        let (from, mut ahead) = (if last == 0 { problem.fraction } else { 0.0 }, self.body);
        let Some(fields) = problem.fields(last) else { return };
        let (travel, _) = fields.fly(&mut ahead, [from, until]);
        (self.steps, self.last_velocity) = (0, self.body.velocity);
        step(problem, &mut self.body, last);
        self.last_position = Position::new(ahead.position.get() - travel * (until - from));
        self.body.position = Position::new(ahead.position.get() + travel * (1.0 - until));
        problem.spend(last);
    }

    /// Where a flown trial from [`Trial::until`] is at `time`, as seen from `pivot`.
    #[inline]
    pub(super) fn at(&self, problem: &Problem, pivot: Vector, time: f64) -> Moving {
        let (tick, fraction) = problem.moment(time);
        let from = if tick == 0 { problem.fraction } else { 0.0 };
        let start = self.last_position.get();
        let per_tick = (self.body.position.get() - start) * (1.0 / (1.0 - from));
        Moving {
            position: problem.seen(start - pivot + per_tick * (fraction - from)),
            velocity: problem.seen(per_tick * problem.setting.environment.tick_rate),
        }
    }
}

/// One body through a tick, which is counted from the shot's first. Returns how many chords that took.
#[inline(never)]
pub(super) fn step(problem: &Problem, body: &mut Body, tick: u32) -> u32 {
    let (law, from) = (problem.law(), if tick == 0 { problem.fraction } else { 0.0 });
    let Some(fields) = problem.fields(tick) else {
        law.advance_one(body, &law.part_of_tick(1.0 - from));
        return 1;
    };
    let (start, felt) = (*body, fields.feel_tick(body, &mut Default::default()));
    let is_done = from == 0.0
        && if law.is_plain_in_fields {
            fields.step::<f32, true>(body, &felt)
        } else {
            fields.step::<f32, false>(body, &felt)
        };
    let mut chords = 1;
    if !is_done {
        *body = start;
        chords = fields.fly(body, [from, 1.0]).1;
        problem.spend(chords);
    }
    // A medium or a strong pull makes substeps that the kind alone does not tell of.
    if let substeps @ 2.. = law.substeps_wanted(body, &felt.local) {
        problem.spend_substeps(substeps.min(chords * MOST_SUBSTEPS));
    }
    chords
}

/// Flies trials that are in rising order of steps.
#[inline(never)]
pub(super) fn fly(law: &Law, span: &Span, trials: &mut [Trial], simd: Simd) {
    // Each step waits for the last, so spare lanes cost nothing. But in sixteen a root takes longer.
    let simd = match simd {
        Simd::Avx512 if trials.len() <= 8 => Simd::Avx2,
        _ if trials.len() == 1 && !law.is_plain() => Simd::Scalar,
        _ => simd,
    };
    simd.run(Flights { law, span, trials });
}

struct Flights<'a> {
    law: &'a Law,
    span: &'a Span,
    trials: &'a mut [Trial],
}

impl Kernel for Flights<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { law, span, trials } = self;
        let mut columns = [[[0.0; MOST_LANES]; 3]; 6];
        // The second of two registers that have flown so many steps together.
        let (mut waiting, mut rest) = (None, trials);
        while let Some(trials) =
            rest.split_off_mut(..rest.len().min(L::WIDTH)).filter(|it| !it.is_empty())
        {
            let (mut motion, mut flown) = waiting.take().unwrap_or_else(
                #[inline(always)]
                || (Motion::of(lanes, trials), 0),
            );
            if law.is_plain() {
                if flown == 0 && !rest.is_empty() && trials[0].steps > 1 {
                    let mut both = [motion, Motion::of(lanes, rest)];
                    flown = glide(law, span, &mut both, trials[0].steps - 1);
                    (motion, waiting) = (both[0], Some((both[1], flown)));
                }
                fly_register::<L, true>(law, span, (motion.body(), flown), trials, &mut columns);
                continue;
            }
            let mut body = motion.body();
            if law.has_course() {
                body.age = gather(lanes, trials, |body| V3::splat(body.age)).x;
            }
            if law.has_spin {
                body.spin = gather(lanes, trials, |body| body.spin);
                body.nose = gather(lanes, trials, |body| body.nose);
                body.tumble = gather(lanes, trials, |body| body.tumble);
                body.roll = gather(lanes, trials, |body| V3::splat(body.roll)).x;
            }
            fly_register::<L, false>(law, span, (body, 0), trials, &mut columns);
        }
    }
}

/// All lanes fly on together, and each is read as its own count of steps comes up.
#[inline(always)]
fn fly_register<L: Lanes, const PLAIN: bool>(
    law: &Law,
    span: &Span,
    (mut body, mut flown): (Body<L>, u32),
    trials: &mut [Trial],
    columns: &mut [[[f32; MOST_LANES]; 3]; 6],
) {
    for (lane, trial) in trials.iter_mut().enumerate().filter(|(_, trial)| trial.steps > 0) {
        while flown < trial.steps {
            if PLAIN {
                let mut alone = [Motion(body.position, body.velocity)];
                flown += glide(law, span, &mut alone, trial.steps - flown - 1);
                [Motion(body.position, body.velocity)] = alone;
            }
            flown += 1;
            if flown == trial.steps {
                store(&body, &mut columns[..3]);
            }
            law.advance::<L, PLAIN>(&mut body, span, None);
            if flown == trial.steps {
                store(&body, &mut columns[3..]);
            }
        }
        let read = |index: usize| {
            let [x, y, z] = &columns[index];
            V3::new(x[lane], y[lane], z[lane])
        };
        trial.last_position = Position { coarse: read(0), remainder: read(1) };
        trial.last_velocity = read(2);
        trial.body.position = Position { coarse: read(3), remainder: read(4) };
        trial.body.velocity = read(5);
    }
}

/// All that a plain law changes of a body.
#[derive(Clone, Copy)]
struct Motion<L>(Position<L>, V3<L>);

impl<L: Lanes> Motion<L> {
    /// Of the first trials.
    #[inline(always)]
    fn of(lanes: L, trials: &[Trial]) -> Self {
        let position = Position {
            coarse: gather(lanes, trials, |body| body.position.coarse),
            remainder: gather(lanes, trials, |body| body.position.remainder),
        };
        Self(position, gather(lanes, trials, |body| body.velocity))
    }

    #[inline(always)]
    fn body(self) -> Body<L> {
        Body::new(self.0, self.1)
    }
}

/// Takes up to so many steps of a plain law that has drag, until one needs substeps, and returns how many.
/// Each step waits for the last, so two registers take little longer than one.
#[inline(always)]
fn glide<L: Lanes, const N: usize>(
    law: &Law,
    span: &Span,
    motions: &mut [Motion<L>; N],
    most: u32,
) -> u32 {
    if !span.has_drag() || most == 0 {
        return 0;
    }
    let span = span.known_inert(false);
    for flown in 0..most {
        let (mut kept, mut is_stiff) = ([motions[0].1.x; N], 0);
        for (kept, motion) in kept.iter_mut().zip(&*motions) {
            *kept = law.kept_plainly(&motion.body(), &span, None);
            is_stiff |= L::bits(span.needs_substeps(*kept));
        }
        if is_stiff != 0 {
            return flown;
        }
        for (kept, motion) in kept.into_iter().zip(&mut *motions) {
            let mut body = motion.body();
            span.finish_plainly(&mut body, kept, None);
            *motion = Motion(body.position, body.velocity);
        }
    }
    most
}

#[inline(always)]
fn store<L: Lanes>(body: &Body<L>, columns: &mut [[[f32; MOST_LANES]; 3]]) {
    store_vector(body.position.coarse, &mut columns[0]);
    store_vector(body.position.remainder, &mut columns[1]);
    store_vector(body.velocity, &mut columns[2]);
}

#[inline(always)]
fn store_vector<L: Lanes>(vector: V3<L>, [x, y, z]: &mut [[f32; MOST_LANES]; 3]) {
    vector.x.store(x);
    vector.y.store(y);
    vector.z.store(z);
}

/// Spare lanes repeat the last trial.
#[inline(always)]
fn gather<L: Lanes>(lanes: L, trials: &[Trial], part: impl Fn(&Body) -> V3<f32>) -> V3<L> {
    let [mut x, mut y, mut z] = [[0.0; MOST_LANES]; 3];
    for lane in 0..L::WIDTH {
        [x[lane], y[lane], z[lane]] = part(&trials[lane.min(trials.len() - 1)].body).to_array();
    }
    V3::new(lanes.load(&x), lanes.load(&y), lanes.load(&z))
}
