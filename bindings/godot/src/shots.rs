//! Firing, reading and changing shots.

use godot::prelude::*;
use quarrel::glam::DVec3;
use quarrel::{Goal, Shot, ShotChange, ShotId};

use crate::casts::{SHOOTER, number_of};
use crate::failure::{Failure, Result};
use crate::kind::QuarrelKind;
use crate::mirror::mark_of;
use crate::options::Reader;
use crate::simulation::Simulation;
use crate::space::{object_in, placement, vector};

pub fn shot_id(bits: i64) -> Result<ShotId> {
    ShotId::from_bits(bits as u64).ok_or_else(|| Failure(format!("{bits} is not the id of a shot")))
}

impl Simulation {
    /// Reads a dictionary of options, all of which `read` must take.
    pub fn read<T>(
        &self,
        options: &VarDictionary,
        read: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        let targets = |value: &Variant| self.target(value);
        let mut reader = Reader::new(options, &targets);
        let value = read(&mut reader)?;
        reader.finish().map(|()| value)
    }

    /// A node that has only just joined the scene may be named as a target.
    pub fn catch_up_with(&mut self, value: &Variant) {
        if object_in(value).is_some_and(|node| self.ledger.entry(node).is_none())
            && self.is_mirroring()
        {
            self.catch_up();
        }
    }

    pub fn shot(
        &mut self,
        kind: Option<&Gd<QuarrelKind>>,
        from: DVec3,
        velocity: DVec3,
        options: &VarDictionary,
    ) -> Result<Shot> {
        let shot = self.plain_shot(kind, from, velocity, options)?;
        self.read(options, |reader| self.fill_shot(shot, reader))
    }

    /// Readies the world for the nodes in `options`, and leaves the reading of them to the caller.
    pub fn plain_shot(
        &mut self,
        kind: Option<&Gd<QuarrelKind>>,
        from: DVec3,
        velocity: DVec3,
        options: &VarDictionary,
    ) -> Result<Shot> {
        if !options.is_empty() {
            options.iter_shared().for_each(|(_, value)| self.catch_up_with(&value));
        }
        Ok(Shot::new(self.kind(kind)?, from, velocity))
    }

    pub fn fill_shot(&self, mut shot: Shot, reader: &mut Reader) -> Result<Shot> {
        if let Some(shooter) = reader.take("shooter") {
            let node = shooter
                .try_to::<Gd<Node>>()
                .map_err(|_| Failure::expected("shooter", "a node", &shooter))?;
            if let Some(target) = self.ledger.target(node.instance_id()) {
                shot = shot.owner(target);
            }
            match number_of(&node) {
                // An RID differs from run to run, and so would the hash.
                Some(_) if self.is_mirroring() && node.is_inside_tree() => {
                    shot = shot.ignore_tag(mark_of(&node))
                }
                Some(number) if !self.is_mirroring() => shot = shot.ignore(number | SHOOTER),
                _ => {}
            }
        }
        if let Some(goal) = reader.take("goal") {
            shot = shot.goal(self.goal(&goal)?);
        }
        reader.fill(shot)
    }

    pub fn goal(&self, value: &Variant) -> Result<Goal> {
        match value.get_type() {
            VariantType::OBJECT | VariantType::INT => self.target(value).map(Goal::from),
            _ => vector("goal", value).map(Goal::point),
        }
    }

    pub fn fire(&mut self, shot: Shot) -> Result<i64> {
        Ok(self.world.fire(shot)?.to_bits() as i64)
    }

    pub fn fire_many(
        &mut self,
        like: Shot,
        positions: &[DVec3],
        velocities: &[DVec3],
    ) -> Result<PackedInt64Array> {
        if positions.len() != velocities.len() {
            return Err("there must be as many `positions` as `velocities`".into());
        }
        let shots =
            positions.iter().zip(velocities).map(|(&from, &it)| like.position(from).velocity(it));
        Ok(self.world.fire_all(shots)?.into_iter().map(|it| it.to_bits() as i64).collect())
    }

    /// Empty once the shot has ended.
    pub fn shot_state(&self, shot: i64) -> VarDictionary {
        let Ok(state) = shot_id(shot).and_then(|it| Ok(self.world.shot(it)?)) else {
            return vdict! {};
        };
        vdict! {
            "position" => &self.space.vector(state.position),
            "velocity" => &self.space.vector(state.velocity),
            "kind" => &self.kinds.resource(state.kind).to_variant(),
            "tag" => state.tag as i64,
            "resting" => state.is_resting,
        }
    }

    pub fn change_shot(&mut self, shot: i64, changes: &VarDictionary) -> Result {
        let kind =
            changes.get("kind").map(|it| self.kind(it.try_to().ok().as_ref())).transpose()?;
        let change = self.read(changes, |reader| {
            reader.take("kind");
            reader.fill(kind.map_or_else(ShotChange::new, |it| ShotChange::new().kind(it)))
        })?;
        Ok(self.world.change_shot(shot_id(shot)?, change)?)
    }

    pub fn positions(&mut self, kind: Option<&Gd<QuarrelKind>>) -> Result<Variant> {
        let kind = self.kind(kind)?;
        let all = self.world.instances(kind, 1.0)?.map(|it| it.position.as_dvec3());
        Ok(self.space.vectors(&all.collect::<Vec<_>>()))
    }

    pub fn teleport(&mut self, node: Option<Gd<Node>>) -> Result {
        let placed = node.and_then(|it| Some((it.instance_id(), placement(&it)?)));
        let (node, placed) = placed.ok_or("`node` must be a 2D or 3D node in the tree")?;
        self.ledger.carry(&mut self.world, node, placed, true)
    }
}
