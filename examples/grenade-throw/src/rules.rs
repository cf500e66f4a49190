//! The game, with no screen and no keys.

use quarrel::glam::{DVec3, dvec3};
use quarrel::{
    Aim, Bounce, Cast, Kind, KindId, Obstacle, Prediction, Result, Shot, Solution, Target,
    TargetId, World, WorldDef,
};

use crate::level::{self, HAND, POSTS};

pub(crate) const BURST_RADIUS: f64 = 4.0;
/// Seconds until the guards raise the alarm.
pub(crate) const TIME_LIMIT: f64 = 90.0;
pub(crate) const TOP_SPEED: f64 = 18.0;

const FUSE: f64 = 3.5;
const LEVEL: u32 = 0b01;
const GUARDS: u32 = 0b10;

/// Radians from +x toward +z, radians above level, and metres a second.
#[derive(Clone, Copy)]
pub(crate) struct Throw {
    pub(crate) heading: f64,
    pub(crate) elevation: f64,
    pub(crate) speed: f64,
}

impl From<Solution> for Throw {
    fn from(solution: Solution) -> Self {
        let velocity = solution.velocity();
        let heading = velocity.z.atan2(velocity.x);
        Self { heading, elevation: solution.elevation(), speed: velocity.length() }
    }
}

pub(crate) struct Guard {
    pub(crate) id: TargetId,
    pub(crate) health: f64,
}

pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) grenade: KindId,
    pub(crate) guards: Vec<Guard>,
    pub(crate) grenades: u32,
}

impl Game {
    pub(crate) fn new() -> Result<Self> {
        let mut world = World::new(WorldDef::default())?;
        world.add_obstacle(Obstacle::mesh(level::mesh()?).layers(LEVEL))?;
        // It bounces off the level, and bursts on a guard or when its fuse runs out.
        let body = Kind::new().radius(0.06).mass(0.4).drag_coefficient(0.5);
        let bouncing = body.bounce(Bounce::new(0.6).friction(0.2));
        let grenade = world.add_kind(bouncing.lifetime(FUSE).burst_radius(BURST_RADIUS))?;
        let mut guards = Vec::new();
        for [x, z] in POSTS {
            let guard = Target::capsule([x, 0.4, z], [x, 1.3, z], 0.4).layers(GUARDS);
            guards.push(Guard { id: world.add_target(guard)?, health: 100.0 });
        }
        Ok(Self { world, grenade, guards, grenades: 6 })
    }

    /// `None` while the game goes on.
    pub(crate) fn is_won(&self) -> Option<bool> {
        let is_spent = self.grenades == 0 && self.world.shot_count() == 0;
        let is_won = self.guards.is_empty();
        (is_won || is_spent || self.world.time() >= TIME_LIMIT).then_some(is_won)
    }

    /// All that this throw would do, up to its burst.
    pub(crate) fn preview(&self, throw: Throw) -> Result<Prediction> {
        self.world.predict(&self.shot(throw), FUSE)
    }

    /// The throws at full strength that reach a guard, straight or off a wall.
    pub(crate) fn hints(&self, guard: &Guard) -> Result<Vec<Solution>> {
        let aim = Aim::new(self.grenade, HAND, guard.id).speed(TOP_SPEED).bank(true);
        Ok(self.world.aim(aim)?.all().iter().filter(|it| !it.is_blocked()).copied().collect())
    }

    pub(crate) fn throw(&mut self, throw: Throw) -> Result<()> {
        if self.grenades > 0 {
            self.world.fire(self.shot(throw))?;
            self.grenades -= 1;
        }
        Ok(())
    }

    pub(crate) fn tick(&mut self) -> Result<()> {
        self.world.step();
        for event in self.world.events() {
            let Some(caught) = event.caught() else { continue };
            let line = Cast::new(event.position(), event.contact_point()).hits(LEVEL);
            if self.world.cast(line)?.is_none()
                && let Some(guard) = self.guards.iter_mut().find(|it| it.id == caught.target)
            {
                guard.health -= 160.0 * (1.0 - caught.distance / BURST_RADIUS);
            }
        }
        for fallen in self.guards.extract_if(.., |it| it.health <= 0.0) {
            self.world.remove_collider(fallen.id)?;
        }
        Ok(())
    }

    fn shot(&self, Throw { heading, elevation, speed }: Throw) -> Shot {
        let level = dvec3(heading.cos(), 0.0, heading.sin());
        let direction = level * elevation.cos() + DVec3::Y * elevation.sin();
        Shot::new(self.grenade, HAND, direction * speed)
    }
}
