//! Reading many shots at once, to draw them.

use glam::{Affine3A, Quat, Vec3};

use super::World;
use crate::defs::KindId;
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
    /// Unless the kind is set to [`interpolate`](crate::Kind::interpolate), a shot is traced back
    /// along its velocity, which is wrong for one tick after it is fired or bounces.
    pub fn instances(
        &self,
        kind: KindId,
        interpolation: f64,
    ) -> Result<impl ExactSizeIterator<Item = Instance>> {
        crate::check::within("interpolation", interpolation, 0.0, 1.0)?;
        let group = self.sim.state.group(kind)?;
        let (back, dt) = (1.0 - interpolation as f32, group.rules.law.tick.dt);
        let vec3 = |v: V3<f32>| Vec3::from_array(v.to_array());
        let up = vec3(self.sim.state.environment.up.narrow());
        Ok((0..group.len()).map(move |row| {
            let cells = group.table.row(row);
            let (position, velocity) = (cells.get3(COARSE), cells.get3(VELOCITY));
            // A stuck shot moves with its host, in the time of the world.
            let dt = if row < group.awake { dt } else { group.rules.law.dt as f32 };
            let previous = group.previous(row).filter(|_| row < group.awake);
            let step = previous.map_or(velocity * dt, |previous| position - previous);
            let nose = group.layout.nose.map_or(velocity, |column| cells.get3(column));
            let nose = group.cold.anchor(row).map_or(nose, |anchor| anchor.nose.narrow());
            Instance { position: vec3(position - step * back), nose: vec3(nose).normalize_or(up) }
        }))
    }
}
