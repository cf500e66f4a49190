//! Quarrel, through its public API.

use quarrel::glam::Vec3;
use quarrel::{Event, Kind, KindId, Mesh, Obstacle, Pose, Shot, Target, TargetId, World, WorldDef};

use super::{Ending, Side};
use crate::Result;
use crate::level::{
    GROUND_TAG, LEG_TICKS, Level, Patrol, TARGET_RADIUS, Terrain, WALKER_HALF_HEIGHT,
};
use crate::population::{
    AIR_DENSITY, DAMPING, DRAG_COEFFICIENT, GRAVITY, Launch, MASS, RADIUS, WIND,
};

pub(crate) struct Engine {
    pub world: World,
    pub kind: KindId,
    patrols: Vec<(TargetId, Patrol)>,
    moves_targets_each_tick: bool,
}

impl Engine {
    fn new(ground: Obstacle, capacity: usize) -> Result<Self> {
        let def = WorldDef::default().gravity(GRAVITY).wind(WIND).air_density(AIR_DENSITY.into());
        let mut world = World::new(def)?;
        world.set_threads(1);
        world.add_obstacle(ground.tag(GROUND_TAG))?;
        let kind = Kind::new()
            .radius(RADIUS.into())
            .mass(MASS.into())
            .drag_coefficient(DRAG_COEFFICIENT.into())
            .damping(DAMPING.into());
        let kind = world.add_kind(kind.capacity(capacity))?;
        Ok(Self { world, kind, patrols: Vec::new(), moves_targets_each_tick: false })
    }

    pub(crate) fn over_plane(capacity: usize) -> Result<Self> {
        Self::new(Obstacle::plane(Vec3::ZERO, Vec3::Y), capacity)
    }

    pub(crate) fn in_level(level: &Level, terrain: Terrain, capacity: usize) -> Result<Self> {
        let ground = match terrain {
            Terrain::Heightfield => Obstacle::heightfield(level.hills.clone()),
            Terrain::Mesh => {
                let (vertices, triangles) = level.mesh();
                Obstacle::mesh(Mesh::new(vertices, triangles)?)
            }
        };
        let mut engine = Self::new(ground, capacity)?;
        for block in &level.blocks {
            let cuboid = Obstacle::cuboid(block.pose.translation, 2.0 * block.shape.half_extents);
            engine.world.add_obstacle(cuboid.rotation(block.pose.rotation).tag(block.tag))?;
        }
        for &patrol in &level.patrols {
            let (centre, half) = (patrol.at(0).0, Vec3::Y * WALKER_HALF_HEIGHT);
            let target = if patrol.walks {
                Target::capsule(centre - half, centre + half, TARGET_RADIUS.into())
            } else {
                Target::sphere(centre, TARGET_RADIUS.into())
            };
            engine.patrols.push((engine.world.add_target(target.tag(patrol.tag))?, patrol));
        }
        Ok(engine)
    }

    pub(crate) fn threads(mut self, threads: usize) -> Self {
        self.world.set_threads(threads);
        self
    }

    /// Gives each target its next position in every tick, and not a velocity at each turn.
    pub(crate) fn moving_targets_each_tick(mut self, each_tick: bool) -> Self {
        self.moves_targets_each_tick = each_tick;
        self
    }

    fn move_targets(&mut self) -> Result<()> {
        let tick = self.world.tick() as u32;
        if self.moves_targets_each_tick {
            for (id, patrol) in &self.patrols {
                self.world.move_to(*id, patrol.at(tick + 1).0)?;
            }
        } else if tick.is_multiple_of(LEG_TICKS) {
            for (id, patrol) in &self.patrols {
                let (position, velocity) = patrol.at(tick);
                self.world.place(*id, Pose::at(position).velocity(velocity))?;
            }
        }
        Ok(())
    }
}

impl Side for Engine {
    #[inline]
    fn fire(&mut self, launch: Launch, tag: u64) -> Result<()> {
        let shot = Shot::new(self.kind, launch.position, launch.velocity);
        self.world.fire(shot.lifetime(launch.lifetime.into()).tag(tag))?;
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.move_targets()?;
        self.world.step();
        Ok(())
    }

    fn endings(&self) -> Vec<Ending> {
        self.world.events().iter().map(Ending::of).collect()
    }

    fn live(&self) -> usize {
        self.world.shot_count()
    }

    fn positions(&self) -> Result<Vec<(u64, Vec3)>> {
        positions(&self.world, self.kind)
    }

    fn retain(&mut self, keep: impl Fn(Vec3) -> bool) -> Result<()> {
        let at = self.world.positions(self.kind)?;
        let strays: Vec<_> = (self.world.shots(self.kind)?.enumerate())
            .filter(|&(row, _)| !keep(Vec3::new(at.x[row], at.y[row], at.z[row])))
            .collect();
        Ok(strays.into_iter().try_for_each(|(_, id)| self.world.remove_shot(id))?)
    }
}

impl Ending {
    #[inline]
    pub(crate) fn of(event: &Event) -> Self {
        Self {
            tag: event.tag(),
            struck: event.other().map(|_| event.other_tag()),
            position: event.position().as_vec3(),
            normal: event.normal().as_vec3(),
        }
    }
}

pub(super) fn positions(world: &World, kind: KindId) -> Result<Vec<(u64, Vec3)>> {
    let states = world.shots(kind)?.map(|id| world.shot(id));
    states.map(|shot| Ok(shot.map(|shot| (shot.tag, shot.position.as_vec3()))?)).collect()
}
