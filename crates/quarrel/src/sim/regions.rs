//! Acting on all that is within a region.

use super::simulation::Simulation;
use super::state::State;
use crate::colliders::{Hit, Sphere};
use crate::defs::{Region, ShotChange, ShotState, Upgrades};
use crate::error::{Error, Result};
use crate::math::Vector;
use crate::shots::{Cells, ScalarShot};

impl Simulation {
    pub(crate) fn shots_in(&self, region: &Region) -> Result<Vec<ShotState>> {
        let mut shots = Vec::new();
        self.visit(region, |shot, _| shots.push(shot))?;
        Ok(shots)
    }

    pub(crate) fn end_shots_in(&mut self, region: &Region) -> Result<Vec<ShotState>> {
        let shots = self.shots_in(region)?;
        shots.iter().rev().try_for_each(|it| self.remove_shot(it.id))?;
        Ok(shots)
    }

    pub(crate) fn change_shots_in(
        &mut self,
        region: &Region,
        change: ShotChange,
    ) -> Result<Vec<ShotState>> {
        let shots = self.shots_in(region)?;
        self.check_change(&change, &shots)?;
        shots.iter().try_for_each(|it| self.change_shot(it.id, change))?;
        Ok(shots)
    }

    pub(crate) fn reflect_shots_in(
        &mut self,
        region: &Region,
        change: ShotChange,
    ) -> Result<Vec<ShotState>> {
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
        self.check_change(&change, reflected.iter().map(|(shot, _)| shot))?;
        for (shot, velocity) in &reflected {
            // A little under the limit, so that rounding cannot have the change refused.
            let velocity = crate::contact::within_speed_limit(*velocity * (1.0 + 1e-12))
                * (1.0 / (1.0 + 1e-12));
            self.change_shot(shot.id, change.velocity(velocity.to_array()))?;
        }
        Ok(reflected.into_iter().map(|(shot, _)| shot).collect())
    }

    /// Tries a change before any shot takes it.
    fn check_change<'s>(
        &self,
        change: &ShotChange,
        shots: impl IntoIterator<Item = &'s ShotState>,
    ) -> Result<()> {
        let State { groups, slots, environment, colliders, .. } = &self.state;
        let new = change.kind.map(|kind| self.state.group(kind)).transpose()?;
        let mut shots = shots.into_iter().peekable();
        if let Some(group) = new.or(groups.first()).filter(|_| shots.peek().is_none()) {
            ScalarShot::default().changed(change, &group.rules, environment, colliders)?;
        }
        // Only a kind and upgrades can suit one shot and not another. The first tries all else.
        let differs = new.is_some() || change.upgrades != Upgrades::default();
        shots.take(if differs { usize::MAX } else { 1 }).try_for_each(|shot| {
            let place = slots.find(shot.id)?;
            let rules = &new.unwrap_or(&groups[place.kind]).rules;
            groups[place.kind]
                .read(place.row)
                .changed(change, rules, environment, colliders)
                .map(drop)
        })
    }

    fn visit(&self, region: &Region, mut visit: impl FnMut(ShotState, Option<Hit>)) -> Result<()> {
        let (colliders, (shape, aabb)) =
            (&self.state.colliders, region.build(&self.state.colliders)?);
        for group in
            self.state.groups.iter().filter(|group| group.rules.def.layers & region.layers != 0)
        {
            let aabb = aabb.widened(group.widest.radius as f32 * 1.001);
            for row in group.rows_in(&aabb, &self.state.slots) {
                let radius = group.rules.footprint(&group.cold.upgrades(row)).radius;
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
}
