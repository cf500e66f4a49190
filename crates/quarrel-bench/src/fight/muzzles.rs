//! Where the shots of a fight start, and which way they go.

use std::ops::Range;

use fastrand::Rng;
use quarrel::glam::Vec3;

use crate::maps::Triangles;
use crate::population::{between, heading};
use crate::{Error, Result};

/// Metres above the floor.
const HEIGHT: f32 = 1.5;
/// Radians above the horizontal.
const PITCH: Range<f32> = -0.12..0.18;
/// The cosine of the steepest slope that is a floor: 60°.
const LEAST_FLATNESS: f32 = 0.5;

/// Shots to fire, one after another. A shot's tag is its index.
pub(crate) struct Muzzles {
    positions: Vec<Vec3>,
    velocities: Vec<Vec3>,
    tags: Vec<u64>,
}

/// The shots that are fired in one frame.
#[derive(Clone, Copy)]
pub(crate) struct Volley<'a> {
    pub positions: &'a [Vec3],
    pub velocities: &'a [Vec3],
    pub tags: &'a [u64],
}

impl Volley<'_> {
    /// Each shot's position, velocity and tag.
    pub(crate) fn shots(self) -> impl ExactSizeIterator<Item = (Vec3, Vec3, u64)> + Clone {
        let shots = self.positions.iter().zip(self.velocities).zip(self.tags);
        shots.map(|((&from, &velocity), &tag)| (from, velocity, tag))
    }
}

impl Muzzles {
    /// Spread evenly over the floors, and aimed nearly level. They are the same on every call.
    pub(crate) fn over_floors(level: &Triangles, speed: f32, count: usize) -> Result<Self> {
        let floors = Floors::of(level).ok_or(Error::NoFloors)?;
        let rng = &mut Rng::with_seed(6);
        let muzzle = |_| {
            let (rise, run) = between(rng, PITCH.start, PITCH.end).sin_cos();
            (floors.point(rng) + Vec3::Y * HEIGHT, (heading(rng) * run).with_y(rise) * speed)
        };
        let (positions, velocities) = (0..count).map(muzzle).unzip();
        Ok(Self { positions, velocities, tags: (0..count as u64).collect() })
    }

    pub(crate) fn count(&self) -> usize {
        self.positions.len()
    }

    pub(crate) fn volley(&self, shots: Range<usize>) -> Volley<'_> {
        Volley {
            tags: &self.tags[shots.clone()],
            positions: &self.positions[shots.clone()],
            velocities: &self.velocities[shots],
        }
    }
}

struct Floors<'a> {
    level: &'a Triangles,
    /// For each face, the ground that is covered by the floors up to and including it.
    areas: Vec<f64>,
}

impl<'a> Floors<'a> {
    fn of(level: &'a Triangles) -> Option<Self> {
        let areas = (0..level.faces.len()).scan(0.0, |sum, face| {
            let [a, b, c] = level.corners(face);
            let normal = (b - a).cross(c - a);
            if normal.y > LEAST_FLATNESS * normal.length() {
                *sum += f64::from(normal.y) / 2.0;
            }
            Some(*sum)
        });
        let areas: Vec<_> = areas.collect();
        (*areas.last()? > 0.0).then_some(Self { level, areas })
    }

    fn point(&self, rng: &mut Rng) -> Vec3 {
        let area = (1.0 - rng.f64()) * self.areas[self.areas.len() - 1];
        let [a, b, c] = self.level.corners(self.areas.partition_point(|&sum| sum < area));
        // A triangle widens in step with the distance from its corner, hence the root.
        a.lerp(b.lerp(c, rng.f32()), rng.f32().sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn muzzles_stand_over_floors_in_proportion_to_their_areas() -> Result<()> {
        let corners = |y, size| [Vec3::ZERO, Vec3::Z * size, Vec3::X * size].map(|it| it.with_y(y));
        let vertices = [corners(0.0, 1.0), corners(10.0, 2.0), corners(20.0, 9.0)].concat();
        // The last is a ceiling.
        let level = Triangles { vertices, faces: vec![[0, 1, 2], [3, 4, 5], [8, 7, 6]] };
        let muzzles = Muzzles::over_floors(&level, 100.0, 10_000)?;
        let over =
            |y: f32| muzzles.positions.iter().filter(move |at| (at.y - y - HEIGHT).abs() < 1e-3);
        assert_eq!(over(0.0).count() + over(10.0).count(), 10_000);
        // Areas of 1 to 4, with a standard deviation of 40.
        assert!((1850..2150).contains(&over(0.0).count()));
        let centroid = over(10.0).sum::<Vec3>() / over(10.0).count() as f32;
        assert!(centroid.distance(Vec3::new(2.0 / 3.0, 11.5, 2.0 / 3.0)) < 0.03);
        Ok(())
    }
}
