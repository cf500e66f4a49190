//! Who can get to a predicted shot first.

use glam::DVec3;

use crate::limits;
use crate::math::{IntoVector, Vector, greater, lesser};
use crate::options::Declared;
use crate::predict::Prediction;

/// Looks at a piece of path that a runner may be able to reach.
const LOOKS: u32 = 8;
const HALVINGS: u32 = 40;

options! {
    /// Someone who waits, then runs from a standstill straight to wherever the shot will be.
    ///
    /// ```
    /// # use quarrel::Runner;
    /// let keeper = Runner::new([50.0, 0.0, 2.0], 7.0).acceleration(9.0).reach(1.0).reach_height(2.6);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Runner {
        /// Of its feet, when the prediction starts.
        @required position: Vector, in "m" => position();
        /// Its top speed.
        @required speed: f64, in "m/s" => within(0.0, limits::SPEED);
        /// How fast it gains speed.
        acceleration: Option<f64>, or "at top speed at once", in "m/s²" => positive(limits::SPEED);
        /// The level distance from which it can touch the shot's centre.
        reach: f64, in "m" => distance();
        /// The greatest height of the shot's centre above its feet.
        reach_height: Option<f64>, or "any", in "m" => distance();
        /// The time before it starts to run. It touches what comes within reach meanwhile.
        reaction_time: f64, in "s" => within(0.0, 1e9);
    }
    set on Runner[];
}

/// When and where a runner can first touch a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interception {
    /// The runner's place in the list that was given.
    pub runner: usize,
    /// Seconds since the prediction's start.
    pub time: f64,
    /// Of the shot's centre.
    pub position: DVec3,
}

impl Runner {
    /// With its feet at `position` when the prediction starts, and this top speed in m/s.
    pub fn new(position: impl IntoVector, speed: f64) -> Self {
        Self::blank().position(position).speed(speed)
    }

    /// Seconds from a standstill to top speed.
    fn run_up(&self) -> f64 {
        self.acceleration.map_or(0.0, |acceleration| self.speed / acceleration)
    }

    /// The level distance at which it can touch something by `time`.
    fn range_at(&self, time: f64) -> f64 {
        let (running, run_up) = (greater(time - self.reaction_time, 0.0), self.run_up());
        let at_top_speed = if running < run_up {
            running * running / (2.0 * run_up)
        } else {
            running - run_up / 2.0
        };
        self.reach + self.speed * at_top_speed
    }

    /// The inverse of [`Runner::range_at`].
    fn time_for(&self, distance: f64) -> f64 {
        let (at_top_speed, run_up) = ((distance - self.reach) / self.speed, self.run_up());
        let running = if at_top_speed < run_up / 2.0 {
            (2.0 * run_up * at_top_speed).sqrt()
        } else {
            at_top_speed + run_up / 2.0
        };
        self.reaction_time + running
    }

    /// `level` drops the part of a vector that is not along the ground, and `up` measures it.
    pub(crate) fn intercept(
        &self,
        runner: usize,
        path: &Prediction,
        up: Vector,
        level: impl Fn(Vector) -> Vector,
    ) -> Option<Interception> {
        let (points, times) = (path.points(), path.times());
        let offset = |index: usize| Vector::of(points[index]) - self.position;
        let excess_height = |index| offset(index).dot(up) - self.reach_height.unwrap_or(f64::MAX);
        let found =
            |time, position: Vector| Interception { runner, time, position: position.public() };
        let on_the_way = (0..points.len()).find_map(|end| {
            let start = end.saturating_sub(1);
            let (from, to) = (excess_height(start), excess_height(end));
            let low_enough = match (from <= 0.0, to <= 0.0) {
                (true, true) => [0.0, 1.0],
                (true, false) => [0.0, from / (from - to)],
                (false, true) => [from / (from - to), 1.0],
                (false, false) => return None,
            };
            let ends = [start, end].map(|index| level(offset(index)));
            let fraction = self.first_touch(ends, [times[start], times[end]], low_enough)?;
            let position = Vector::of(points[start]).lerp(Vector::of(points[end]), fraction);
            Some(found(times[start] + (times[end] - times[start]) * fraction, position))
        });
        // A shot that has come to rest waits for as long as it lives.
        on_the_way.or_else(|| {
            let (last, end) = (points.len() - 1, path.end());
            let time = self.time_for(level(offset(last)).length());
            let waits = end.is_resting && !path.has_ended() && excess_height(last) <= 0.0;
            let lives = time < path.duration() + end.lifetime.unwrap_or(f64::INFINITY);
            (waits && lives).then(|| found(time, Vector::of(points[last])))
        })
    }

    /// The first fraction of a straight piece, from `first` to `last`, that is within range.
    fn first_touch(
        &self,
        [from, to]: [Vector; 2],
        times: [f64; 2],
        [first, last]: [f64; 2],
    ) -> Option<f64> {
        let travel = to - from;
        let nearest = -from.dot(travel) / (travel.length_squared() + 1e-30);
        let nearest = lesser(greater(nearest, first), last);
        let distance = |fraction: f64| (from + travel * fraction).length();
        if distance(nearest) > self.range_at(times[1]) {
            return None;
        }
        let touches = |&fraction: &f64| {
            distance(fraction) <= self.range_at(times[0] + (times[1] - times[0]) * fraction)
        };
        // Up to the nearest point the shot comes closer and the range grows, so one look will do.
        let looks =
            (0..=LOOKS).map(|look| nearest + (last - nearest) * f64::from(look) / f64::from(LOOKS));
        let (mut early, mut late) = (first, looks.into_iter().find(touches)?);
        if touches(&early) {
            return Some(early);
        }
        for _ in 0..HALVINGS {
            let middle = (early + late) / 2.0;
            *(if touches(&middle) { &mut late } else { &mut early }) = middle;
        }
        Some(late)
    }
}
