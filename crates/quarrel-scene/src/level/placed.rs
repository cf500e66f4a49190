//! A scene's levels: many obstacles each, which go by one name and move as one.

use std::collections::HashMap;
use std::sync::Arc;

use quarrel::glam::{DQuat, DVec3};
use quarrel::{ColliderId, ObstacleId, World};

use super::{Level, Piece};
use crate::Scene;
use crate::action::Teleport;
use crate::transform::compose;

#[derive(Debug)]
pub(crate) struct PlacedLevel {
    pub level: Level,
    /// One for each piece. The scene's name for the level stands for the first.
    pub ids: Vec<ObstacleId>,
}

impl PlacedLevel {
    /// Sweeps the level's origin to `position`, and the whole to a rotation.
    pub(crate) fn move_to(
        &self,
        world: &mut World,
        position: DVec3,
        turn: Option<DQuat>,
    ) -> quarrel::Result<()> {
        let whole = turn.map_or_else(|| self.rotation(world), Ok)?;
        self.pieces().try_for_each(|(id, piece)| {
            let (position, rotation) = piece.pose_in(position, whole);
            if turn.is_some() {
                world.pose_all(&[id], &[position], &[rotation])
            } else {
                world.move_to(id, position)
            }
        })
    }

    /// Puts the level's origin where the teleport says.
    pub(crate) fn place(&self, world: &mut World, teleport: &Teleport) -> quarrel::Result<()> {
        let whole = teleport.rotation.map_or_else(|| self.rotation(world), Ok)?;
        self.pieces().try_for_each(|(id, piece)| {
            let (position, rotation) = piece.pose_in(teleport.position, whole);
            let rotation = teleport.rotation.and(Some(rotation));
            world.place(id, Teleport { position, rotation, ..*teleport }.pose())
        })
    }

    /// How the whole is turned now. It is read from the world, which a resumed run has too.
    fn rotation(&self, world: &World) -> quarrel::Result<DQuat> {
        let first = world.collider(self.ids[0])?.rotation;
        Ok(compose(first, self.level.pieces[0].rotation.conjugate()))
    }

    fn pieces(&self) -> impl Iterator<Item = (ObstacleId, &Piece)> {
        self.ids.iter().copied().zip(self.level.pieces())
    }
}

/// The level of each obstacle that is in one, and its place among the pieces.
#[derive(Debug, Default)]
pub(crate) struct Levels(HashMap<ColliderId, (Arc<PlacedLevel>, usize)>);

impl Levels {
    pub(crate) fn add(&mut self, level: PlacedLevel) {
        let level = Arc::new(level);
        let pieces = level.ids.iter().enumerate();
        self.0.extend(pieces.map(|(index, &id)| (id.into(), (level.clone(), index))));
    }

    pub(crate) fn level(&self, id: ColliderId) -> Option<&Arc<PlacedLevel>> {
        self.0.get(&id).map(|(level, _)| level)
    }

    pub(crate) fn piece(&self, id: ColliderId) -> Option<&Piece> {
        self.0.get(&id).map(|(placed, index)| &placed.level.pieces[*index])
    }
}

impl Scene {
    /// The [name](Piece::name) of the glTF node that an obstacle was made from, if it has one.
    pub fn node_name(&self, id: ColliderId) -> Option<&str> {
        self.0.levels.piece(id).map(Piece::name).filter(|name| !name.is_empty())
    }

    /// The name that an obstacle's file gives to one of its mesh's materials, if it gives one.
    pub fn material_name(&self, id: ColliderId, material: u32) -> Option<&str> {
        let name = self.0.levels.level(id)?.level.materials.get(material as usize)?;
        Some(name.as_str()).filter(|name| !name.is_empty())
    }
}
