//! Reading many shots at once, to draw them.

use glam::{Affine3A, DVec3, Quat, Vec3};

use super::World;
use crate::check;
use crate::defs::{KindId, ShotId};
use crate::error::Result;
use crate::math::V3;
use crate::shots::{COARSE, Cells, VELOCITY};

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
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_rotation_translation(
            Quat::from_rotation_arc(Vec3::X, self.nose),
            self.position,
        )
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
    pub fn instances(
        &self,
        kind: KindId,
        interpolation: f64,
    ) -> Result<impl ExactSizeIterator<Item = Instance>> {
        check::within("interpolation", interpolation, 0.0, 1.0)?;
        let group = self.sim.state.group(kind)?;
        let mut paths = self.sim.turns.paths(group, &self.sim.state);
        let vec3 = |v: V3<f32>| Vec3::from_array(v.to_array());
        let up = vec3(self.sim.state.environment.up.narrow());
        Ok((0..group.len()).map(move |row| {
            let nose = group.table.row(row).get3(group.layout.nose.unwrap_or(VELOCITY));
            let nose = group.cold.anchor(row).map_or(nose, |anchor| anchor.nose.narrow());
            Instance {
                position: vec3(paths.at(row, interpolation as f32)),
                nose: vec3(nose).normalize_or(up),
            }
        }))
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
