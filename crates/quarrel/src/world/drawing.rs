//! Reading many shots at once, to draw them.

use glam::{Affine3A, DVec3, Mat3, Vec3};

use super::World;
use crate::check;
use crate::defs::{KindId, ShotId};
use crate::error::Result;
use crate::shots::{COARSE, Cells, VELOCITY};
use crate::sim::Poses;

/// The positions of a kind's shots at the end of the last tick, straight from the engine's columns.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Positions<'a> {
    /// Metres along x, one for each shot.
    pub x: &'a [f32],
    /// Metres along y.
    pub y: &'a [f32],
    /// Metres along z.
    pub z: &'a [f32],
}

/// Where to draw a shot in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// Of its centre, in metres.
    pub position: Vec3,
    /// A unit vector along its nose, or else its velocity, or else up.
    pub nose: Vec3,
}

impl Instance {
    /// Places a model that points along +x.
    #[inline]
    pub fn transform(&self) -> Affine3A {
        // Rodrigues' formula for the least turn from +x. Its 1 ÷ (1 + x) is taken in a form that keeps
        // its digits where the nose points back; straight back, the turn is about y.
        let Vec3 { x, y, z } = self.nose;
        let across = y * y + z * z;
        let (over, under) = if x < 0.0 { (1.0 - x, across) } else { (1.0, 1.0 + x) };
        let (up, side) = if under > f32::MIN_POSITIVE {
            let scale = over / under;
            let shear = -y * z * scale;
            (Vec3::new(-y, 1.0 - y * y * scale, shear), Vec3::new(-z, shear, 1.0 - z * z * scale))
        } else {
            (Vec3::Y, Vec3::NEG_Z)
        };
        Affine3A::from_mat3_translation(Mat3::from_cols(self.nose, up, side), self.position)
    }
}

impl World {
    /// The positions of all live shots of a kind, with no copy.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let kind = world.add_kind(Kind::new())?;
    /// world.fire(Shot::new(kind, [1.0, 2.0], [0.0, 0.0]))?;
    /// assert_eq!(world.positions(kind)?.y, [2.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn positions(&self, kind: KindId) -> Result<Positions<'_>> {
        let group = self.sim.state.group(kind)?;
        let [x, y, z] = [0, 1, 2].map(|axis| group.table.column(COARSE + axis, 0..group.len()));
        Ok(Positions { x, y, z })
    }

    /// All live shots of a kind, `interpolation` of the way through the last tick: pass
    /// [`World::interpolation`], or 1 for where they are now.
    ///
    /// A shot that has not flown yet is at its muzzle, and one that has bounced goes by way of the
    /// contact. That needs the tick's events, so it takes one tick after a restore to come right.
    #[inline]
    pub fn instances(
        &self,
        kind: KindId,
        interpolation: f64,
    ) -> Result<impl ExactSizeIterator<Item = Instance>> {
        check::within("interpolation", interpolation, 0.0, 1.0)?;
        let group = self.sim.state.group(kind)?;
        let poses = Poses::new(&self.sim, group, interpolation as f32);
        Ok(poses.map(|[position, nose]| Instance { position: position.into(), nose: nose.into() }))
    }

    /// The tags of a kind's live shots, in the order of their ids, positions and instances.
    pub fn tags(&self, kind: KindId) -> Result<impl ExactSizeIterator<Item = u64>> {
        let state = &self.sim.state;
        Ok(state.group(kind)?.slots.iter().map(|&slot| state.slots.id_and_tag(slot).1))
    }

    /// The speeds of a kind's live shots in m/s, in the order of their ids, positions and instances.
    pub fn speeds(&self, kind: KindId) -> Result<impl ExactSizeIterator<Item = f64>> {
        let group = self.sim.state.group(kind)?;
        Ok((0..group.len()).map(|row| group.table.row(row).get3(VELOCITY).size().into()))
    }

    /// The radii of a kind's live shots in metres, in the order of their ids, positions and instances.
    pub fn radii(&self, kind: KindId) -> Result<impl ExactSizeIterator<Item = f64>> {
        let group = self.sim.state.group(kind)?;
        Ok((0..group.len()).map(|row| group.rules.footprint(&group.cold.upgrades(row)).radius))
    }

    /// The corners of a shot's [tail](crate::Kind::tail_time), from its tip to the shot. There are none if it
    /// has no tail.
    pub fn tail(&self, shot: ShotId) -> Result<Vec<DVec3>> {
        let place = self.sim.state.slots.find(shot)?;
        let group = &self.sim.state.groups[place.kind];
        let tail = group.cold.tail(place.row).into_iter();
        Ok(tail.flat_map(|it| it.points(group.rules.tail_length())).map(|it| it.public()).collect())
    }

    /// The seconds since the ticks in which a kind's live shots were fired, in the order of their ids,
    /// positions and instances. The kind must [keep their age](crate::Kind::keeps_age).
    pub fn ages(&self, kind: KindId) -> Result<impl ExactSizeIterator<Item = f64>> {
        let (group, now, rate) = (self.sim.state.group(kind)?, self.tick(), self.tick_rate());
        check::holds("kind", group.rules.def.keeps_age, "has no ages: set its `keeps_age`")?;
        let age = move |born: &Option<u64>| now.saturating_sub(born.unwrap_or(now)) as f64 / rate;
        Ok(group.cold.births().iter().map(age))
    }
}
