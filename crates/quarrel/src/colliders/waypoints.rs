//! Routes that colliders follow, as a closed form of time.

use crate::codec::{Reader, Stored, Writer};
use crate::defs::{Repeat, Waypoints};
use crate::error::{Error, Result};
use crate::math::{Vector, greater, lesser};
use crate::options::Declared;
use crate::{check, limits};

/// Metres.
const SHORTEST_LEG: f64 = 1e-9;

impl Waypoints {
    pub(super) fn route_from(&self, start: Vector, offset: Option<Vector>) -> Result<Route> {
        check::count("waypoints", self.points.len(), limits::WAYPOINTS)?;
        if self.points.is_empty() {
            return Err(Error::invalid("waypoints", "must hold at least one point"));
        }
        let given = self.points.iter().map(|&point| offset.map_or(point, |it| point + it));
        given.clone().try_for_each(|point| check::position("waypoints", point))?;
        self.check_ranges()?;
        let mut points = vec![start];
        points.extend(given.clone());
        match self.repeat {
            Repeat::Never => {}
            Repeat::Loop => points.push(start),
            Repeat::BackAndForth => points.extend(given.rev().chain([start])),
        }
        points.dedup_by(|a, b| (*a - *b).length() < SHORTEST_LEG);
        Ok(Route::new(points, self.speed, self.repeat != Repeat::Never))
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Route {
    points: Vec<Vector>,
    /// Along the route to each point.
    distances: Vec<f64>,
    pub(super) speed: f64,
    repeats: bool,
}

impl Route {
    fn new(points: Vec<Vector>, speed: f64, repeats: bool) -> Self {
        let legs = points.windows(2).scan(0.0, |walked, pair| {
            *walked += (pair[1] - pair[0]).length();
            Some(*walked)
        });
        let distances = [0.0].into_iter().chain(legs).collect();
        Self { points, distances, speed, repeats }
    }

    pub(super) fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Seconds until it stands still; `None` if it never does.
    pub(super) fn duration(&self) -> Option<f64> {
        (!self.repeats || self.points.len() < 2).then(|| self.length() / self.speed)
    }

    /// Position and velocity.
    pub(super) fn at(&self, seconds: f64) -> (Vector, Vector) {
        let walked = self.speed * seconds;
        let walked =
            if self.duration().is_none() { libm::fmod(walked, self.length()) } else { walked };
        let next = self.distances.partition_point(|&distance| distance <= walked);
        let Some(&to) = self.points.get(next) else { return (self.points[next - 1], Vector::ZERO) };
        let (from, along) = (self.points[next - 1], to - self.points[next - 1]);
        let along = along * (1.0 / along.length());
        (from + along * (walked - self.distances[next - 1]), along * self.speed)
    }

    /// How far it can stray from the straight line between where it is at two times.
    pub(super) fn stray(&self, from: f64, to: f64) -> f64 {
        // Every path of this length between the two places lies in an ellipse with them as foci.
        let walked = lesser(self.speed * (to - from), 2.0 * self.length());
        let direct = (self.at(to).0 - self.at(from).0).length_squared();
        if walked >= self.length() {
            self.length()
        } else {
            greater(walked * walked - direct, 0.0).sqrt() / 2.0
        }
    }
}

impl Stored for Route {
    fn put(&self, to: &mut Writer) {
        let Self { points, distances: _, speed, repeats } = self;
        let record = to.begin_record();
        points.put(to);
        (*speed, *repeats).put(to);
        to.end_record(record);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        let from = &mut from.record()?;
        let points: Vec<Vector> = from.list("waypoints", 2 * limits::WAYPOINTS + 2)?;
        let (speed, repeats) = Stored::take(from)?;
        check::positive("speed", speed, limits::SPEED)?;
        points.iter().try_for_each(|&it| check::bounded("waypoints", it, limits::STORED_PLACE))?;
        let are_apart = points.windows(2).all(|pair| (pair[1] - pair[0]).length() >= SHORTEST_LEG);
        check::holds("waypoints", are_apart && !points.is_empty(), "must be distinct points")?;
        from.finish().map(|()| Self::new(points, speed, repeats))
    }
}
