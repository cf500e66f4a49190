//! Follows the [`Gap`] through time, and notes each time that it closes.

use smallvec::SmallVec;

use super::gap::Gap;
use super::opening;
use super::polish::Candidate;
use super::probe::Prober;
use super::problem::Problem;
use super::request::Constraint;
use crate::limits;
use crate::math::{Vector, greater, lesser};

const MOST_STEPS: u32 = 400;
const MOST_REFINEMENTS: u32 = 24;
/// The shortest step, as a fraction of the time so far. What lies within one is found by its slope.
const LEAST_STEP: f64 = 0.02;

pub(super) struct Scan<'a> {
    prober: &'a Prober<'a>,
    speed: f64,
    /// The size of the target's acceleration over the latest step.
    swerve: f64,
    pub hits: SmallVec<[Candidate; 2]>,
    /// The launches that come nearest, with hits that the barrel cannot point at.
    pub near_misses: SmallVec<[Candidate; 2]>,
    least_gap: Option<(f64, Candidate)>,
    pub is_cut_short: bool,
}

impl<'a> Scan<'a> {
    #[inline]
    pub(super) fn new(prober: &'a Prober, speed: f64) -> Self {
        let (hits, near_misses) = Default::default();
        Self { prober, speed, swerve: 0.0, hits, near_misses, least_gap: None, is_cut_short: false }
    }

    pub(super) fn run(&mut self) {
        let problem = self.prober.problem;
        let mut here = Gap::at_launch(problem, self.speed);
        // 1 while the target is outside the front, and −1 inside.
        let mut side = 1f64.copysign(here.size);
        if here.size.abs() < 1e-9 {
            side = self.close(&mut here, side);
        }
        self.note_near_miss(&here);
        for step in 0.. {
            if here.time >= problem.horizon || self.is_content() {
                break;
            }
            if step >= MOST_STEPS || self.hits.len() >= limits::AIM_SOLUTIONS || problem.is_spent()
            {
                self.is_cut_short = true;
                break;
            }
            let mut next = if step == 0
                && side > 0.0
                && let Some((velocity, time)) = self.opening(&here)
            {
                Gap::from_guess(self.prober, velocity, time, self.speed, 0.0)
            } else {
                let time = lesser(here.time + self.step(&here, side), problem.horizon);
                self.gap(&here, time)
            };
            if side * next.size > 0.0 && side * here.slope < 0.0 && side * next.slope > 0.0 {
                next = self.search_dip(&here, &next, side);
            }
            if self.is_closed(&next) && side * next.slope < 0.0 {
                side = self.close(&mut next, side);
            } else if side * next.size <= 0.0 {
                next = self.search_crossing(&here, &next, side);
                side = self.close(&mut next, side);
            } else if next.time >= problem.horizon {
                self.note_graze(&next);
            }
            if self.is_content() {
                return;
            }
            here = next;
        }
        if self.hits.is_empty() {
            self.note_near_miss(&here);
            self.near_misses.extend(self.least_gap.map(|(_, attempt)| attempt));
        }
    }

    fn is_content(&self) -> bool {
        let Problem { aim, constraint, .. } = self.prober.problem;
        aim.low_only && !self.hits.is_empty() && matches!(constraint, Constraint::Speed(_))
    }

    fn gap(&self, near: &Gap, time: f64) -> Gap {
        Gap::at(self.prober, near, time, self.speed)
    }

    /// A guess at the first crossing, if nothing can have crossed before it.
    fn opening(&mut self, start: &Gap) -> Option<(Vector, f64)> {
        let problem =
            Some(self.prober.problem).filter(|it| it.pace() == 1.0 && !it.has_curves())?;
        let (velocity, time) = opening::guess(problem, &start.probe.target, self.speed)?;
        let is_mild = time < problem.horizon
            && self.prober.liveliness * time < 1.0
            && self.route_speed().is_none();
        // Off a route the target's acceleration is steady, so one look measures it.
        self.swerve = is_mild.then(|| self.swerve_by(start, time))?;
        (self.swerve * time * time < 0.1 * start.size).then_some((velocity, time))
    }

    fn route_speed(&self) -> Option<f64> {
        self.prober.problem.target?.motion.route_speed()
    }

    /// The acceleration that would take the target as far from a straight line as it goes.
    fn swerve_by(&self, here: &Gap, later: f64) -> f64 {
        let (target, time) = (&here.probe.target, here.time + later);
        let seconds = time - here.probe.time;
        let straight = target.position + target.velocity * seconds;
        let strayed = (self.prober.problem.target_at(time).position - straight).length();
        2.0 * strayed / greater(seconds * seconds, 1e-12)
    }

    /// Seconds to the next look: Newton's step if just one crossing can be near, and otherwise
    /// the least time in which the gap could close.
    fn step(&mut self, here: &Gap, side: f64) -> f64 {
        let problem = self.prober.problem;
        let (size, opening) = (greater(side * here.size, 0.0), side * here.slope);
        let step_for = |bend: f64| {
            let bend = greater(bend, 1e-9);
            if opening < 0.0 && opening * opening > 4.0 * bend * size && size > 0.0 {
                return size / -opening;
            }
            let safe = (opening + (opening * opening + 2.0 * bend * size).sqrt()) / bend;
            greater(safe, LEAST_STEP * here.time + 1e-6)
        };
        // Within this the air cannot have made it another flight altogether.
        let mut longest = 0.6 * here.time + 0.6 / greater(self.prober.liveliness, 1e-9);
        longest = lesser(lesser(longest, problem.horizon - here.time), step_for(here.bend));
        if let Some(pace) = self.route_speed() {
            // It may turn round at any moment.
            let sure = size / (opening.abs() + 2.0 * pace);
            longest = lesser(longest, greater(sure, LEAST_STEP * here.time + problem.law().dt));
        }
        self.swerve = self.swerve_by(here, longest);
        if self.route_speed().is_some() {
            // An uneven share, so that a target on a loop is not seen at one place each time.
            self.swerve = greater(self.swerve, self.swerve_by(here, 0.41 * longest));
        }
        let step = lesser(step_for(here.bend + self.swerve), longest);
        if here.time == 0.0 && opening < 0.0 {
            // The air will have slowed the shot.
            return step * (1.0 + 0.4 * lesser(self.prober.liveliness * step, 0.5));
        }
        // Adding the step to the time must not round to just short of the horizon.
        step * (1.0 + 1e-12)
    }

    /// Whether one step of Newton's from here lands on the crossing.
    fn is_closed(&self, gap: &Gap) -> bool {
        let (bend, size, rate) = (gap.bend + self.swerve, gap.size.abs(), gap.slope.abs());
        if gap.probe.doubt == 0.0 {
            return size < 0.2 * self.prober.problem.tolerance(gap.probe.target.position);
        }
        let step = size / rate;
        step < 0.01 * gap.time
            && bend * step * step < 1e-4 * gap.radius
            && 8.0 * bend * size < rate * rate
            && gap.time + step < self.prober.problem.horizon
    }

    /// Notes a crossing, moves `gap` on to it, and returns the side that the target is on after it.
    fn close(&mut self, gap: &mut Gap, side: f64) -> f64 {
        let Gap { probe, time, velocity, .. } = gap;
        if probe.doubt > 0.0
            && let Some((turned, later)) =
                probe.response.turn(probe.velocity, probe.miss(), probe.closing())
            && later.abs() < 0.05 * *time
        {
            (*velocity, *time) = (turned, lesser(*time + later, self.prober.problem.horizon));
        }
        gap.size = 0.0;
        self.note_hit(gap);
        if gap.time == 0.0 { 1f64.copysign(gap.slope) } else { -side }
    }

    /// Newton's method, kept between a time before a crossing and a time after it.
    fn search_crossing(&self, before: &Gap, after: &Gap, side: f64) -> Gap {
        let (mut early, mut late, mut gap) = (before.time, after.time, *after);
        for _ in 0..MOST_REFINEMENTS {
            let newton = gap.time - gap.size / gap.slope;
            let margin = 1e-3 * (late - early);
            let is_inside = newton > early + margin && newton < late && side * gap.slope < 0.0;
            gap = self.gap(&gap, if is_inside { newton } else { (early + late) / 2.0 });
            if self.is_closed(&gap) || self.prober.problem.is_spent() {
                break;
            }
            *(if side * gap.size > 0.0 { &mut early } else { &mut late }) = gap.time;
        }
        gap
    }

    /// Looks into a dip of the gap. Returns a time at which it has crossed, or else `after`.
    fn search_dip(&mut self, before: &Gap, after: &Gap, side: f64) -> Gap {
        let (mut early, mut late) = (*before, *after);
        for _ in 0..MOST_REFINEMENTS {
            let (width, lowest) =
                (late.time - early.time, lesser(side * early.size, side * late.size));
            // The dip is no deeper than where the tangents at its two ends meet.
            let meeting =
                (late.size - early.size - late.slope * width) / (early.slope - late.slope);
            let meeting = lesser(greater(meeting, 0.0), width);
            let floor = side * (early.size + early.slope * meeting);
            let is_known = (lowest - floor).abs() < 0.03 * lowest + 1e-5;
            let is_clear = floor > 0.5 * lowest && !self.hits.is_empty();
            if is_known || is_clear || self.prober.problem.is_spent() {
                break;
            }
            let fraction = lesser(greater(early.slope / (early.slope - late.slope), 0.1), 0.9);
            let near = if fraction < 0.5 && early.time > 0.0 { &early } else { &late };
            let gap = self.gap(near, early.time + width * fraction);
            if side * gap.size <= 0.0 {
                return gap;
            }
            *(if side * gap.slope < 0.0 { &mut early } else { &mut late }) = gap;
        }
        self.note_graze(if side * early.size < side * late.size { &early } else { &late });
        *after
    }

    /// Notes a least gap, which is a hit if it is small enough.
    fn note_graze(&mut self, gap: &Gap) {
        if gap.size.abs() < 0.9 * self.prober.problem.tolerance(gap.probe.target.position) {
            self.note_hit(gap);
        } else {
            self.note_near_miss(gap);
        }
    }

    fn note_hit(&mut self, gap: &Gap) {
        let hit = Candidate::new(gap.velocity, gap.time, gap.probe.response);
        // A rough flight cannot tell on which side of a limit an elevation very near it falls.
        let off_limit = (self.prober.problem.allowed(gap.velocity) - gap.velocity).length();
        if off_limit <= 4.0 * gap.probe.doubt * self.speed {
            self.hits.push(hit);
        } else if self.near_misses.len() < limits::AIM_SOLUTIONS {
            self.near_misses.push(hit);
        }
    }

    fn note_near_miss(&mut self, gap: &Gap) {
        if self.least_gap.as_ref().is_none_or(|(least, _)| gap.size.abs() < *least) {
            let attempt = Candidate::new(gap.velocity, gap.time, gap.probe.response);
            self.least_gap = Some((gap.size.abs(), attempt));
        }
    }
}
