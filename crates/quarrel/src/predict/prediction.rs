//! A predicted path, and the questions that can be asked of it.

use glam::DVec3;

use crate::defs::{Event, EventType, ShotState};
use crate::error::{Error, Result};
use crate::flight::FlightReport;
use crate::math::{IntoVector, V3, Vector};
use crate::sim::Path;
use crate::{check, limits};

/// Seconds by which a time may lie outside a prediction through rounding. An event keeps its fraction
/// of a tick as an `f32`, and a tick may last a second.
const ROUNDING: f64 = 1e-7;

/// A shot at one time on its predicted path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// Seconds since the prediction's start.
    pub time: f64,
    /// Of its centre, in metres.
    pub position: DVec3,
    /// Metres a second.
    pub velocity: DVec3,
}

/// What a shot will do. See [`World::predict`](crate::World::predict).
///
/// Its times count from when the shot is fired or, for one in flight, from now. Its events are
/// the world's, and so keep the world's time.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    points: Vec<DVec3>,
    times: Vec<f64>,
    /// At the start and the end of the piece that leads to each point.
    velocities: Vec<[V3<f32>; 2]>,
    start_time: f64,
    events: Vec<Event>,
    end: ShotState,
    report: Option<FlightReport>,
}

impl Prediction {
    /// The first of `path` is the start.
    pub(super) fn new(
        path: Path,
        tick_rate: f64,
        events: Vec<Event>,
        end: ShotState,
        report: Option<FlightReport>,
    ) -> Self {
        let Path { first_tick, ticks: mut times, mut points, mut velocities } = path;
        let start = times[0];
        times.iter_mut().for_each(|time| *time = (*time - start) / tick_rate);
        // There was room for a shot that lasts, and a game may keep many predictions.
        if 2 * times.len() < times.capacity() {
            (times, points, velocities) = (times.clone(), points.clone(), velocities.clone());
        }
        Self {
            points,
            times,
            velocities,
            start_time: (first_tick as f64 + start) / tick_rate,
            events,
            end,
            report,
        }
    }

    /// The shot's centre at the start, at every contact and at the end of every tick. It moves
    /// straight from each to the next.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// When it is at each of the [points](Self::points).
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// The world's [time](crate::World::time) at the start.
    pub fn start_time(&self) -> f64 {
        self.start_time
    }

    /// Seconds until the shot ends, or else until the end of the last tick predicted.
    pub fn duration(&self) -> f64 {
        self.times[self.times.len() - 1]
    }

    /// The events that the shot will have.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The first time that it hits, bounces off or sticks in anything.
    pub fn first_hit(&self) -> Option<&Event> {
        self.events.iter().find(|it| {
            matches!(it.event_type(), EventType::Hit | EventType::Bounce | EventType::Stick)
        })
    }

    /// When and where it first comes to rest or sticks: at the start, if it has already and stays so.
    pub fn rest(&self) -> Option<Moment> {
        let stops = |it: &&Event| matches!(it.event_type(), EventType::Rest | EventType::Stick);
        let (time, position) = match self.events.iter().find(stops) {
            Some(event) => ((event.time() - self.start_time).max(0.0), event.position()),
            None => self.end.is_resting.then_some((0.0, self.points[0]))?,
        };
        Some(Moment { time, position, velocity: DVec3::ZERO })
    }

    /// Whether the shot ends within the time predicted.
    pub fn has_ended(&self) -> bool {
        self.events.iter().any(Event::ended)
    }

    /// The shot at the end of the prediction, or as it ends.
    pub fn end(&self) -> &ShotState {
        &self.end
    }

    /// The report at that time, of a shot that keeps [one](crate::Shot::report).
    pub fn report(&self) -> Option<&FlightReport> {
        self.report.as_ref()
    }

    /// The shot after so many seconds; `None` outside the [duration](Self::duration).
    pub fn at(&self, seconds: f64) -> Option<Moment> {
        if !(-ROUNDING..=self.duration() + ROUNDING).contains(&seconds) {
            return None;
        }
        let piece = self.times.partition_point(|&time| time < seconds).min(self.times.len() - 1);
        let from = self.times[piece.saturating_sub(1)];
        Some(self.on_piece(piece, (seconds - from) / (self.times[piece] - from)))
    }

    /// Its centre after so many seconds; `None` outside the [duration](Self::duration).
    pub fn position_at(&self, seconds: f64) -> Option<DVec3> {
        self.at(seconds).map(|moment| moment.position)
    }

    /// Each time that its centre passes through a plane, in either direction. Starting on the plane
    /// does not count.
    pub fn crossings(
        &self,
        point: impl IntoVector,
        normal: impl IntoVector,
    ) -> Result<impl Iterator<Item = Moment>> {
        let (point, normal) = (Vector::of(point), check::direction("normal", Vector::of(normal))?);
        check::position("point", point)?;
        let height = move |index: usize| (Vector::of(self.points[index]) - point).dot(normal);
        Ok((1..self.points.len()).filter_map(move |piece| {
            let (from, to) = (height(piece - 1), height(piece));
            ((from > 0.0 && to <= 0.0) || (from < 0.0 && to >= 0.0))
                .then(|| self.on_piece(piece, from / (from - to)))
        }))
    }

    /// Metres along the path.
    pub fn length(&self) -> f64 {
        self.piece_lengths().sum()
    }

    /// `count` points from the start to the end, equally far apart along the path: the dots of a
    /// throwing arc.
    pub fn evenly_spaced(&self, count: usize) -> Result<Vec<DVec3>> {
        check::count("count", count, limits::PREDICTED_TICKS)?;
        Ok(self.walk(self.length() / count.saturating_sub(1).max(1) as f64, count))
    }

    /// A point every `spacing` metres along the path, from its start.
    pub fn every(&self, spacing: f64) -> Result<Vec<DVec3>> {
        check::positive("spacing", spacing, f64::MAX)?;
        let count = self.length() / spacing + 1.0;
        if count > limits::PREDICTED_TICKS as f64 {
            return Err(Error::limit(
                "spacing",
                format_args!("makes more than {} points", limits::PREDICTED_TICKS),
            ));
        }
        Ok(self.walk(spacing, count as usize))
    }

    fn piece_lengths(&self) -> impl Iterator<Item = f64> {
        self.points.windows(2).map(|pair| (Vector::of(pair[1]) - Vector::of(pair[0])).length())
    }

    fn walk(&self, spacing: f64, count: usize) -> Vec<DVec3> {
        let (mut points, mut walked) = (Vec::with_capacity(count), 0.0);
        for (length, piece) in self.piece_lengths().zip(1..) {
            while points.len() < count && points.len() as f64 * spacing < walked + length {
                points.push(
                    self.on_piece(piece, (points.len() as f64 * spacing - walked) / length)
                        .position,
                );
            }
            walked += length;
        }
        points.resize(count, self.points[self.points.len() - 1]);
        points
    }

    /// `fraction` of the way along the piece that leads to a point.
    fn on_piece(&self, piece: usize, fraction: f64) -> Moment {
        let [leaving, arriving] = self.velocities[piece];
        if piece > 0 && fraction < 1.0 {
            Moment {
                time: self.times[piece - 1]
                    + (self.times[piece] - self.times[piece - 1]) * fraction,
                position: Vector::of(self.points[piece - 1])
                    .lerp(Vector::of(self.points[piece]), fraction)
                    .public(),
                velocity: leaving.lerp(arriving, fraction as f32).public(),
            }
        } else {
            Moment {
                time: self.times[piece],
                position: self.points[piece],
                velocity: arriving.public(),
            }
        }
    }
}
