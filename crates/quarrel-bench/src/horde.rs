//! Enemies in a plane, which a game moves and respawns itself.

use fastrand::Rng;
use quarrel::glam::Vec2;
use quarrel::{Target, TargetId, World, WorldDef};

use crate::Result;
use crate::population::between;

pub(crate) const RADIUS: f32 = 0.4;
pub(crate) const DT: f32 = 1.0 / 60.0;
/// Square metres for each enemy.
const ROOM: f32 = 5.0;
const SPEED: f32 = 3.0;
/// One in so many is respawned in each tick.
const LIFE: usize = 150;

/// What the game itself knows of them.
pub(crate) struct Horde {
    /// The edge of the field, which starts at the origin.
    pub size: f32,
    pub positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
    /// Those that the latest [`Horde::respawn`] replaced.
    pub respawned: Vec<usize>,
    pub rng: Rng,
}

impl Horde {
    pub(crate) fn new(count: usize) -> Self {
        let (size, zeros) = ((count as f32 * ROOM).sqrt(), vec![Vec2::ZERO; count]);
        let mut horde = Self {
            size,
            positions: zeros.clone(),
            velocities: zeros,
            respawned: Vec::new(),
            rng: Rng::with_seed(9),
        };
        (0..count).for_each(|index| horde.spawn(index));
        horde
    }

    /// A place in the field, and a unit vector.
    pub(crate) fn anywhere(&mut self) -> (Vec2, Vec2) {
        let [x, y, angle] = [self.size, self.size, std::f32::consts::TAU]
            .map(|most| between(&mut self.rng, 0.0, most));
        (Vec2::new(x, y), Vec2::from_angle(angle))
    }

    fn spawn(&mut self, index: usize) {
        let (position, heading) = self.anywhere();
        (self.positions[index], self.velocities[index]) = (position, heading * SPEED);
    }

    pub(crate) fn respawn(&mut self) {
        let count = self.positions.len();
        let first = self.respawned.last().map_or(0, |last| last + 1);
        self.respawned.clear();
        for index in (first..first + count / LIFE).map(|index| index % count) {
            self.spawn(index);
            self.respawned.push(index);
        }
    }

    pub(crate) fn walk(&mut self) {
        self.positions
            .iter_mut()
            .zip(&self.velocities)
            .for_each(|(position, velocity)| *position += *velocity * DT);
    }

    pub(crate) fn target(&self, index: usize) -> Target {
        Target::sphere(self.positions[index], RADIUS.into()).tag(index as u64)
    }

    /// A world on one thread, and the target of each enemy in it.
    pub(crate) fn world(&self) -> Result<(World, Vec<TargetId>)> {
        let mut world = World::new(WorldDef::default().dimensions(2).gravity([0.0, 0.0]))?;
        world.set_threads(1);
        let ids = world.add_targets(&Vec::from_iter(
            (0..self.positions.len()).map(|index| self.target(index)),
        ))?;
        Ok((world, ids))
    }
}
