//! The calls that act on all that is within a region.

use glam::DVec3;

use super::World;
use super::layout::{COARSE, Cells};
use super::record::Call;
use super::scalar::ScalarShot;
use crate::colliders::{Hit, Sphere, nearest_of_each_body};
use crate::geometry::Aabb;
use crate::math::{V3, Vector};
use crate::{
    Error, IntoVector, Region, Result, Role, ShotChange, ShotState, TargetId, check, limits,
};

/// A target that a burst reaches. See [`Event::caught`](crate::Event::caught) and
/// [`World::targets_within`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Caught {
    /// Of a body, the nearest hitbox.
    pub target: TargetId,
    /// Its tag.
    pub tag: u64,
    /// Metres from the centre of the burst to its surface; 0 if the centre is inside it.
    pub distance: f64,
    /// The unit vector in which the burst pushes it.
    pub direction: DVec3,
}

impl World {
    /// The shots that overlap a region.
    pub fn shots_in(&self, region: &Region) -> Result<Vec<ShotState>> {
        let mut shots = Vec::new();
        self.visit(region, |shot, _| shots.push(shot))?;
        Ok(shots)
    }

    /// Ends the shots in a region at once, with no event, and returns them as they were.
    pub fn end_shots_in(&mut self, region: &Region) -> Result<Vec<ShotState>> {
        self.record(|| Call::EndShotsIn(region.clone()));
        let shots = self.shots_in(region)?;
        self.unrecorded(|world| shots.iter().rev().try_for_each(|it| world.remove_shot(it.id)))?;
        Ok(shots)
    }

    /// Makes one change to all the shots in a region, and returns them as they were.
    pub fn change_shots_in(
        &mut self,
        region: &Region,
        change: ShotChange,
    ) -> Result<Vec<ShotState>> {
        self.record(|| Call::ChangeShotsIn(region.clone(), change));
        let shots = self.shots_in(region)?;
        self.check_change(&change)?;
        self.unrecorded(|world| shots.iter().try_for_each(|it| world.change_shot(it.id, change)))?;
        Ok(shots)
    }

    /// A parry: mirrors the velocity of each shot in a region off the region's nearest surface, and
    /// makes `change` to it too. Shots that are already on their way out are left alone. Returns
    /// the reflected shots as they were.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let (hostile, friendly) = (world.add_kind(Kind::new())?, world.add_kind(Kind::new())?);
    /// let shot = world.fire(Shot::new(hostile, [1.0, 0.0], [-8.0, 1.0]))?;
    /// world.reflect_shots_in(&Region::sphere([0.0, 0.0], 2.0), ShotChange::new().kind(friendly))?;
    /// assert_eq!(world.shot(shot)?.velocity.to_array(), [8.0, 1.0, 0.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reflect_shots_in(
        &mut self,
        region: &Region,
        change: ShotChange,
    ) -> Result<Vec<ShotState>> {
        self.record(|| Call::ReflectShotsIn(region.clone(), change));
        self.check_change(&change)?;
        if change.velocity.is_some() {
            return Err(Error::invalid("velocity", "cannot be set on shots that are reflected"));
        }
        let mut reflected = Vec::new();
        self.visit(region, |shot, hit| {
            let velocity = Vector::of(shot.velocity);
            // With no surface, a shot goes back the way that it came.
            let normal = hit.map(|hit| hit.normal).or((-velocity).unit());
            if let Some(normal) = normal.filter(|normal| normal.dot(velocity) < 0.0) {
                reflected.push((shot, velocity - normal * (2.0 * normal.dot(velocity))));
            }
        })?;
        for (shot, velocity) in &reflected {
            // A little under the limit, so that rounding cannot have the change refused.
            let velocity = crate::contact::within_speed_limit(*velocity * (1.0 + 1e-12))
                * (1.0 / (1.0 + 1e-12));
            self.unrecorded(|world| {
                world.change_shot(shot.id, change.velocity(velocity.to_array()))
            })?;
        }
        Ok(reflected.into_iter().map(|(shot, _)| shot).collect())
    }

    /// Whether a change is sound does not depend on the shot, so a blank one can try it.
    fn check_change(&self, change: &ShotChange) -> Result<()> {
        let group = change
            .kind
            .map(|kind| self.state.group(kind))
            .transpose()?
            .or(self.state.groups.first());
        let (world, colliders) = (&self.state.environment, &self.state.colliders);
        group.map_or(Ok(()), |group| {
            ScalarShot::default().changed(change, &group.rules, world, colliders).map(drop)
        })
    }

    fn visit(&self, region: &Region, mut visit: impl FnMut(ShotState, Option<Hit>)) -> Result<()> {
        let (colliders, (shape, aabb)) =
            (&self.state.colliders, region.build(&self.state.colliders)?);
        for group in
            self.state.groups.iter().filter(|group| group.rules.def.layers & region.layers != 0)
        {
            let radius = group.rules.radius();
            let [x, y, z] = [0, 1, 2].map(|axis| group.table.column(COARSE + axis, 0..group.len()));
            let centers = x.iter().zip(y).zip(z).map(|((&x, &y), &z)| V3::new(x, y, z));
            let aabb = aabb.widened(radius as f32 * 1.001);
            for (row, _) in
                centers.enumerate().filter(|&(_, at)| Aabb { low: at, high: at }.overlaps(&aabb))
            {
                // The least radius lets a point touch a region.
                let (center, radius) = (group.table.row(row).position().get(), radius.max(1e-12));
                let sphere = Sphere { center, radius, tick: 0, fraction: 0.0 };
                match shape.as_ref().map(|shape| colliders.overlap(shape, &sphere)) {
                    Some(None) => {}
                    hit => visit(self.shot_state(group, row), hit.flatten()),
                }
            }
        }
        Ok(())
    }

    /// Who is within `radius` of a point, among the targets on one of `layers`: nearest first, and
    /// each [body](crate::Target::body) once. [`Kind::burst_radius`](crate::Kind::burst_radius)
    /// asks the same for every shot that ends, at the very moment.
    pub fn targets_within(
        &self,
        center: impl IntoVector,
        radius: f64,
        layers: u32,
    ) -> Result<Vec<Caught>> {
        let (center, colliders) = (Vector::of(center), &self.state.colliders);
        check::position("center", center)?;
        check::within("radius", radius, 0.0, limits::COORDINATE)?;
        let sphere = Sphere { center, radius, tick: self.state.tick, fraction: 0.0 };
        let targets =
            colliders.iter().filter(|it| it.role == Role::Target && it.layers & layers != 0);
        let mut hits: Vec<Hit> =
            targets.filter_map(|target| colliders.overlap(target, &sphere)).collect();
        nearest_of_each_body(&mut hits);
        let caught = hits.iter().filter_map(|hit| {
            let target = hit.id.target()?;
            let (distance, direction) =
                ((radius - hit.depth).max(0.0), (Vector::ZERO - hit.normal).public());
            Some(Caught { target, tag: hit.tag, distance, direction })
        });
        Ok(caught.collect())
    }
}
