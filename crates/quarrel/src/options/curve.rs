//! Values that run straight between points.

use super::Key;
use crate::codec::stored;
use crate::error::{Error, Result};
use crate::math::Lanes;
use crate::{check, limits};

/// A value over a shot's age. It runs straight between points, and is level beyond the first and
/// the last. A plain number converts to a level curve.
///
/// ```
/// # use quarrel::{Curve, Kind};
/// // Slows to a stop in half a second, waits, and sets off again at twice the speed.
/// let kind = Kind::new().speed_curve(Curve::new([(0.0, 1.0), (0.5, 0.0), (1.5, 0.0), (2.0, 2.0)]));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    points: Vec<(f64, f64)>,
}

stored! { struct Curve { points } }

impl Curve {
    /// From pairs of age in seconds, rising, and value.
    pub fn new(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        // One more than the limit is enough to refuse the curve.
        Self { points: points.into_iter().take(limits::TABLE_POINTS + 1).collect() }
    }

    /// Its value, if it has only one.
    pub(super) fn level(&self) -> Option<f64> {
        if let [(_, value)] = self.points[..] { Some(value) } else { None }
    }

    /// The size of the value that is farthest from 0.
    pub(crate) fn largest(&self) -> f64 {
        self.points.iter().map(|point| point.1.abs()).fold(0.0, f64::max)
    }

    /// The size of its steepest slope. What is nearly a step counts as taking a fifth of a second.
    pub(crate) fn steepest(&self) -> f64 {
        let slope =
            |pair: &[(f64, f64)]| (pair[1].1 - pair[0].1).abs() / (pair[1].0 - pair[0].0).max(0.2);
        self.points.windows(2).map(slope).fold(0.0, f64::max)
    }

    /// The key's range is that of its values.
    pub(crate) fn check(&self, key: &Key) -> Result<()> {
        let field = key.name;
        if !(1..=limits::TABLE_POINTS).contains(&self.points.len()) {
            let most = limits::TABLE_POINTS;
            return Err(Error::limit(field, format_args!("must have from 1 to {most} points")));
        }
        for &(place, value) in &self.points {
            check::within(field, place, 0.0, 1e12)?;
            key.check_number(value)?;
        }
        if self.points.windows(2).any(|pair| pair[1].0 <= pair[0].0) {
            return Err(Error::invalid(field, "must list its points in rising order"));
        }
        Ok(())
    }

    /// The curve with its places multiplied by `scale`. It must have passed [`Curve::check`].
    pub(crate) fn pieces(&self, scale: f64) -> Pieces {
        let piece = |(index, &(place, value)): (usize, &(f64, f64))| {
            let rise = |&(next_place, next): &(f64, f64)| {
                (next - value) / ((next_place - place) * scale + 1e-12)
            };
            let slope = self.points.get(index + 1).map_or(0.0, rise);
            Piece { from: (place * scale) as f32, value: value as f32, slope: slope as f32 }
        };
        Pieces(self.points.iter().enumerate().map(piece).collect())
    }
}

impl From<f64> for Curve {
    fn from(value: f64) -> Self {
        Self::new([(0.0, value)])
    }
}

/// A curve in the form that lanes read without a gather.
#[derive(Clone, Debug)]
pub(crate) struct Pieces(Vec<Piece>);

#[derive(Clone, Copy, Debug)]
struct Piece {
    from: f32,
    value: f32,
    slope: f32,
}

impl Pieces {
    /// Its value, if it has only one.
    pub(crate) fn level(&self) -> Option<f32> {
        (self.0.len() == 1).then(|| self.0[0].value)
    }

    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, place: L) -> L {
        let mut value = place.splat(self.0[0].value);
        for piece in &self.0 {
            value = L::select(
                place.above(piece.from),
                (place - piece.from) * piece.slope + piece.value,
                value,
            );
        }
        value
    }
}
