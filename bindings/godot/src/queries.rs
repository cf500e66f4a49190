//! Casts and searches, and colliders that have no node.

use godot::prelude::*;
use quarrel::glam::DVec3;
use quarrel::{Cast, ColliderId, Heightfield, Obstacle, Region, Search, Target};

use crate::casts::Sweep;
use crate::failure::Result;
use crate::simulation::Simulation;
use crate::space::node_with;

impl Simulation {
    /// Among the world's own colliders and the scene's. Empty if the way is clear.
    pub fn cast(
        &mut self,
        from: DVec3,
        to: DVec3,
        radius: f64,
        layers: u32,
    ) -> Result<VarDictionary> {
        self.catch_up();
        let ours = self.world.cast(Cast::new(from, to).radius(radius).hits(layers))?;
        let ours = ours.map(|it| (it.fraction, it.normal, self.node_of(Some(it.collider))));
        let sweep = Sweep { start: from, end: to, radius, layers, ignored: &[] };
        let godots = self.begin_casts().then(|| self.caster.first_contact(&sweep)).flatten();
        let godots = godots.map(|it| (it.fraction, it.touch.normal, it.touch.node));
        let first = ours.into_iter().chain(godots).min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(first.map_or_else(VarDictionary::new, |(fraction, normal, node)| {
            vdict! {
                "collider" => &node.and_then(node_with).to_variant(),
                "position" => &self.space.vector(from.lerp(to, fraction)),
                "normal" => &self.space.vector(normal),
                "fraction" => fraction,
            }
        }))
    }

    pub fn find_targets(
        &mut self,
        center: DVec3,
        options: &VarDictionary,
    ) -> Result<Array<VarDictionary>> {
        self.catch_up();
        let mut found = Vec::new();
        self.world
            .search(self.read(options, |reader| reader.fill(Search::new(center)))?, &mut found)?;
        let each = found.iter().map(|it| {
            vdict! {
                "collider" => &self.node_of(Some(ColliderId::Target(it.target))).and_then(node_with).to_variant(),
                "target" => it.target.to_bits() as i64,
                "position" => &self.space.vector(it.position),
                "distance" => it.distance,
            }
        });
        Ok(each.collect())
    }

    pub fn shots_within(&self, center: DVec3, radius: f64) -> Result<PackedInt64Array> {
        let shots = self.world.shots_in(&Region::sphere(center, radius))?;
        Ok(shots.iter().map(|it| it.id.to_bits() as i64).collect())
    }

    /// Returns where they were.
    pub fn remove_shots_within(&mut self, center: DVec3, radius: f64) -> Result<Variant> {
        let shots = self.world.end_shots_in(&Region::sphere(center, radius))?;
        Ok(self.space.vectors(&shots.iter().map(|it| it.position).collect::<Vec<_>>()))
    }

    pub fn add_target(
        &mut self,
        position: DVec3,
        radius: f64,
        options: &VarDictionary,
    ) -> Result<i64> {
        let target = self.read(options, |reader| reader.fill(Target::sphere(position, radius)))?;
        Ok(self.world.add_target(target)?.to_bits() as i64)
    }

    pub fn add_terrain(&mut self, columns: u32, heights: &[f32], size: DVec3) -> Result {
        let terrain =
            Heightfield::new(columns as usize, heights.iter().copied(), [size.x, size.y])?;
        Ok(self.world.add_obstacle(Obstacle::heightfield(terrain)).map(drop)?)
    }
}
