//! The game: a hero with four weapons, each of one kind however it is upgraded.

use quarrel::glam::DVec2;
use quarrel::{
    Chain, EventType, Kind, KindId, Orbit, Pattern, Response, Result, Search, Shot, ShotChange,
    ShotId, Target, TargetId, World, WorldDef,
};

pub(crate) const FIELD: DVec2 = DVec2::new(39.0, 21.0);
pub(crate) const SECONDS: f64 = 60.0;
const FOES: u32 = 0b10;
/// Cells in each tick.
const HERO_STEP: f64 = 0.12;
const FOE_STEP: f64 = 0.04;
/// Seconds in which new foes gain a point of health.
const TOUGHENING: f64 = 12.0;
const KILLS_A_LEVEL: u32 = 25;
const MOST_LEVEL: u32 = 12;

pub(crate) struct Foe {
    id: TargetId,
    pub position: DVec2,
    health: i32,
}

pub(crate) struct Game {
    pub world: World,
    pub position: DVec2,
    pub health: i32,
    pub kills: u32,
    /// Each one's place here is its tag. One that dies comes back in that place.
    pub foes: Vec<Foe>,
    /// Knives, lightning, blades and the aura.
    pub weapons: [KindId; 4],
    /// Without them the hero stays at the first level.
    pub has_upgrades: bool,
    hero: TargetId,
    aura: ShotId,
    spawned: u32,
}

impl Game {
    pub(crate) fn new() -> Result<Self> {
        let mut world = World::new(WorldDef::default().dimensions(2).gravity([0.0, 0.0]))?;
        let weapon = || Kind::new().radius(0.2).hits(FOES);
        let lasting = || weapon().on_contact(FOES, Response::Pierce).rehit_time(0.4);
        let weapons = [
            world.add_kind(weapon().lifetime(1.0))?,
            world.add_kind(weapon().lifetime(1.5).chain(Chain::new(4, 5.0)))?,
            world.add_kind(lasting().radius(0.6).lifetime(3.0).steer(Orbit::new(3.0, 4.0)))?,
            // An orbit of no radius stays on its owner.
            world.add_kind(lasting().steer(Orbit::new(0.0, 0.0)))?,
        ];
        let position = FIELD / 2.0;
        let hero = world.add_target(Target::sphere(position, 0.4))?;
        let aura =
            world.fire(Shot::new(weapons[3], position, DVec2::ZERO).owner(hero).radius(0.8))?;
        Ok(Self {
            world,
            position,
            health: 100,
            kills: 0,
            foes: Vec::new(),
            weapons,
            has_upgrades: true,
            hero,
            aura,
            spawned: 0,
        })
    }

    pub(crate) fn level(&self) -> u32 {
        if self.has_upgrades { (self.kills / KILLS_A_LEVEL).min(MOST_LEVEL) } else { 0 }
    }

    pub(crate) fn is_won(&self) -> Option<bool> {
        (self.health <= 0 || self.world.time() >= SECONDS).then_some(self.health > 0)
    }

    pub(crate) fn tick(&mut self, heading: DVec2) -> Result<()> {
        self.position = (self.position + heading * HERO_STEP).clamp(DVec2::ZERO, FIELD);
        self.world.move_to(self.hero, self.position)?;
        self.move_foes()?;
        self.fire()?;
        self.world.step();

        let hits = self.world.events().iter().filter(|it| it.event_type() == EventType::Hit);
        hits.for_each(|hit| self.foes[hit.other_tag() as usize].health -= 1);
        for place in 0..self.foes.len() {
            let has_bitten = self.foes[place].position.distance(self.position) < 0.8;
            if has_bitten || self.foes[place].health <= 0 {
                self.health -= 2 * i32::from(has_bitten);
                self.kills += u32::from(!has_bitten);
                self.world.remove_collider(self.foes[place].id)?;
                self.foes[place] = self.spawn(place)?;
            }
        }
        Ok(())
    }

    fn spawn(&mut self, place: usize) -> Result<Foe> {
        self.spawned += 1;
        // The golden angle spreads them evenly round the field.
        let position = FIELD / 2.0 + DVec2::from_angle(2.4 * f64::from(self.spawned)) * 24.0;
        let id =
            self.world.add_target(Target::sphere(position, 0.4).layers(FOES).tag(place as u64))?;
        Ok(Foe { id, position, health: 2 + (self.world.time() / TOUGHENING) as i32 })
    }

    fn move_foes(&mut self) -> Result<()> {
        if self.world.tick().is_multiple_of(10) {
            let foe = self.spawn(self.foes.len())?;
            self.foes.push(foe);
        }
        for foe in &mut self.foes {
            foe.position = foe.position.move_towards(self.position, FOE_STEP);
        }
        let (ids, positions): (Vec<_>, Vec<_>) =
            self.foes.iter().map(|it| (it.id, it.position)).unzip();
        self.world.move_all(&ids, &positions)
    }

    fn fire(&mut self) -> Result<()> {
        let (level, [knife, lightning, blade, _]) = (self.level(), self.weapons);
        let (tick, growth) = (self.world.tick(), f64::from(level));
        let shot = |kind, velocity| Shot::new(kind, self.position, velocity).owner(self.hero);
        if tick.is_multiple_of(180) {
            let blades = Pattern::ring(blade, 1 + level as usize / 2);
            self.world.fire_pattern(shot(blade, DVec2::X), blades)?;
            self.world.change_shot(self.aura, ShotChange::new().radius(0.8 + 0.2 * growth))?;
        }
        if tick.is_multiple_of(15)
            && let Some(nearest) = self.world.nearest(Search::new(self.position).layers(FOES))?
        {
            let velocity =
                (nearest.position.truncate() - self.position).normalize_or(DVec2::X) * 25.0;
            self.world.fire(shot(knife, velocity).radius(0.2 + 0.05 * growth).pierce(level))?;
            if tick.is_multiple_of(60) {
                self.world.fire(shot(lightning, velocity))?;
            }
        }
        Ok(())
    }
}
