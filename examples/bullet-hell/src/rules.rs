//! The game, with no screen, no keys and no network. It is in 2D, with y down.

use std::hash::{DefaultHasher, Hash, Hasher};

use quarrel::glam::{DVec2, dvec2};
use quarrel::{
    Emitter, EmitterId, EventType, Kind, KindId, Pattern, Region, Repeat, Result, Shot, Snapshot,
    Target, TargetId, Waypoints, World, WorldDef,
};

pub(crate) const FIELD: DVec2 = dvec2(19.0, 20.0);
pub(crate) const SHIP_SPEED: f64 = 9.0;
pub(crate) const BOSS_HEALTH: u32 = 150;
/// The layer of the boss and its bullets.
pub(crate) const HOSTILE: u32 = 0b01;
const FRIENDLY: u32 = 0b10;

/// All that the player decides in one tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Input {
    /// −1, 0 or 1 along each axis.
    pub(crate) steer: [i8; 2],
    pub(crate) fire: bool,
}

impl Input {
    pub(crate) fn velocity(self) -> DVec2 {
        DVec2::from(self.steer.map(f64::from)).normalize_or_zero() * SHIP_SPEED
    }
}

/// All that changes outside the world, and so is saved with it.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Tally {
    pub(crate) lives: u32,
    pub(crate) grazes: u32,
    pub(crate) boss_health: u32,
    /// The boss's phase, and the emitter that fires it.
    attack: Option<(u32, EmitterId)>,
}

pub(crate) struct Saved(Snapshot, Tally);

pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) tally: Tally,
    pub(crate) ship: TargetId,
    pub(crate) boss: TargetId,
    halo: TargetId,
    pub(crate) bolt: KindId,
    pub(crate) pellet: KindId,
    pub(crate) snake: KindId,
    pub(crate) bomb: KindId,
}

impl Game {
    pub(crate) fn new() -> Result<Self> {
        let flat = WorldDef::default().dimensions(2).gravity([0.0, 0.0]);
        let mut world = World::new(flat.bounds([0.0, 0.0], FIELD))?;
        let hostile = || Kind::new().radius(0.2).layers(HOSTILE).hits(FRIENDLY);
        let pellet = world.add_kind(hostile())?;
        let bomb = world.add_kind(hostile().lifetime(1.2))?;
        let shards = Pattern::ring(pellet, 10).speed(4.0).spread(0.1);
        world.add_release(bomb, EventType::Expire, shards)?;

        let patrol = Waypoints::new([[15.0, 3.0], [4.0, 3.0]], 2.0).repeat(Repeat::Loop);
        let boss = Target::sphere([9.5, 3.0], 1.3).layers(HOSTILE).waypoints(patrol);
        let ship = |radius| Target::sphere([9.5, 17.5], radius).layers(FRIENDLY);
        Ok(Self {
            tally: Tally { lives: 3, grazes: 0, boss_health: BOSS_HEALTH, attack: None },
            boss: world.add_target(boss)?,
            ship: world.add_target(ship(0.15))?,
            halo: world.add_target(ship(1.0).sensor(true))?,
            bolt: world.add_kind(Kind::new().radius(0.1).layers(FRIENDLY).hits(HOSTILE))?,
            snake: world.add_kind(hostile().wave(0.4, 1.0))?,
            pellet,
            bomb,
            world,
        })
    }

    /// `None` while the game goes on.
    pub(crate) fn is_won(&self) -> Option<bool> {
        let Tally { lives, boss_health, .. } = self.tally;
        (lives == 0 || boss_health == 0).then_some(lives > 0)
    }

    pub(crate) fn position(&self, target: TargetId) -> Result<DVec2> {
        Ok(self.world.collider(target)?.position.truncate())
    }

    pub(crate) fn tick(&mut self, input: Input) -> Result<()> {
        self.choose_attack()?;
        self.fly_ship(input)?;
        self.world.step();
        self.score()
    }

    pub(crate) fn save(&self) -> Saved {
        Saved(self.world.snapshot(), self.tally)
    }

    pub(crate) fn load(&mut self, Saved(snapshot, tally): &Saved) {
        self.world.restore(snapshot);
        self.tally = *tally;
    }

    pub(crate) fn hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.world.hash(), self.tally).hash(&mut hasher);
        hasher.finish()
    }

    /// The boss changes its pattern with each third of its health.
    fn choose_attack(&mut self) -> Result<()> {
        let phase = (3 * (BOSS_HEALTH - self.tally.boss_health) / BOSS_HEALTH).min(2);
        match self.tally.attack {
            Some((current, _)) if current == phase => return Ok(()),
            Some((_, emitter)) => self.world.remove_emitter(emitter)?,
            None => {}
        }
        let from_boss = |pattern| Emitter::new(pattern, [0.0, 0.0]).ride(self.boss).delay(1.0);
        let emitter = match phase {
            0 => from_boss(Pattern::spiral(self.pellet, 5, 0.23).speed(5.0)).rate(5.0),
            1 => {
                let fan = Pattern::fan(self.snake, 5, 1.2).speed(6.0);
                from_boss(fan).point_at(self.ship).rate(5.0).burst(3, 0.8)
            }
            _ => {
                from_boss(Pattern::fan(self.bomb, 3, 1.6).speed(5.0)).point_at(self.ship).rate(1.0)
            }
        };
        self.tally.attack = Some((phase, self.world.add_emitter(emitter)?));
        Ok(())
    }

    fn fly_ship(&mut self, input: Input) -> Result<()> {
        let from = self.position(self.ship)?;
        let to = from + input.velocity() / self.world.tick_rate();
        for part in [self.ship, self.halo] {
            self.world.move_to(part, to.clamp(DVec2::splat(0.5), FIELD - 0.5))?;
        }
        if input.fire && self.world.tick().is_multiple_of(8) {
            self.world.fire(Shot::new(self.bolt, from, [0.0, -30.0]))?;
        }
        Ok(())
    }

    fn score(&mut self) -> Result<()> {
        let events = self.world.events();
        let touches =
            |target| events.iter().filter(|it| it.target() == Some(target)).count() as u32;
        self.tally.grazes += touches(self.halo);
        self.tally.boss_health = self.tally.boss_health.saturating_sub(touches(self.boss));
        if touches(self.ship) > 0 {
            self.tally.lives = self.tally.lives.saturating_sub(1);
            self.world.end_shots_in(&Region::everywhere().layers(HOSTILE))?;
        }
        Ok(())
    }
}
