//! The game, with no screen and no keys. The field is the x–z plane, and y is up.

use quarrel::glam::{DVec3, dvec3};
use quarrel::{
    Aim, Homing, Kind, KindId, Lost, Obstacle, Result, Shot, Target, TargetId, Waypoints, World,
    WorldDef,
};

/// A square metre of the field, as `[x, z]`.
pub(crate) type Cell = [i32; 2];

pub(crate) const FIELD: Cell = [40, 20];
/// The road's corners, from where walkers enter to the gate.
pub(crate) const ROAD: [Cell; 8] =
    [[0, 3], [12, 3], [12, 15], [21, 15], [21, 5], [30, 5], [30, 12], [39, 12]];
pub(crate) const WAVES: u32 = 5;
pub(crate) const SPLASH_RADIUS: f64 = 2.5;

const WALKERS: u32 = 0b10;
const WALKER_RADIUS: f64 = 0.4;
const BOUNTY: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Weapon {
    /// Lobs a shell to where a walker will be, and hurts all who are near.
    Mortar,
    /// Fires a missile that chases one walker.
    Launcher,
}

impl Weapon {
    pub(crate) fn price(self) -> u32 {
        match self {
            Self::Mortar => 60,
            Self::Launcher => 40,
        }
    }
}

pub(crate) struct Tower {
    pub(crate) cell: Cell,
    pub(crate) weapon: Weapon,
    loaded_at: f64,
}

pub(crate) struct Walker {
    pub(crate) id: TargetId,
    pub(crate) health: f64,
}

pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) shell: KindId,
    pub(crate) missile: KindId,
    pub(crate) towers: Vec<Tower>,
    pub(crate) walkers: Vec<Walker>,
    pub(crate) money: u32,
    pub(crate) lives: u32,
    pub(crate) wave: u32,
    /// How many of this wave have yet to enter, and when the next one does.
    waiting: u32,
    next_entry: f64,
}

/// The middle of a cell, at the height of a walker's centre.
pub(crate) fn middle([x, z]: Cell) -> DVec3 {
    dvec3(f64::from(x) + 0.5, WALKER_RADIUS, f64::from(z) + 0.5)
}

pub(crate) fn is_road(cell: Cell) -> bool {
    let spans = |a: i32, b: i32, it: i32| (a.min(b)..=a.max(b)).contains(&it);
    ROAD.windows(2).any(|leg| (0..2).all(|axis| spans(leg[0][axis], leg[1][axis], cell[axis])))
}

impl Game {
    pub(crate) fn new() -> Result<Self> {
        let mut world = World::new(WorldDef::default().wind([0.0, 0.0, 4.0]))?;
        world.add_obstacle(Obstacle::plane([0.0, 0.0, 0.0], [0.0, 1.0, 0.0]))?;
        let shell = Kind::new().radius(0.1).drag_coefficient(0.4).burst_radius(SPLASH_RADIUS);
        let missile = Kind::new().radius(0.1).lifetime(4.0).steer(Homing::new(5.0).lead(true));
        Ok(Self {
            shell: world.add_kind(shell)?,
            missile: world.add_kind(missile.hits(WALKERS).when_lost(Lost::Nearest))?,
            world,
            towers: Vec::new(),
            walkers: Vec::new(),
            money: 140,
            lives: 10,
            wave: 0,
            waiting: 0,
            next_entry: 0.0,
        })
    }

    /// Builds a tower, or says why not.
    pub(crate) fn build(
        &mut self,
        weapon: Weapon,
        cell: Cell,
    ) -> std::result::Result<(), &'static str> {
        if is_road(cell) || self.towers.iter().any(|it| it.cell == cell) {
            return Err("That place is taken.");
        }
        self.money = self.money.checked_sub(weapon.price()).ok_or("You cannot afford that.")?;
        self.towers.push(Tower { cell, weapon, loaded_at: 0.0 });
        Ok(())
    }

    /// `None` while the game goes on.
    pub(crate) fn is_won(&self) -> Option<bool> {
        let is_over = self.lives == 0 || (self.wave == WAVES && self.is_wave_over());
        is_over.then_some(self.lives > 0)
    }

    pub(crate) fn tick(&mut self) -> Result<()> {
        self.send_walkers()?;
        self.fire_towers()?;
        self.world.step();
        self.deal_damage();
        self.retire_walkers()
    }

    fn is_wave_over(&self) -> bool {
        self.waiting == 0 && self.walkers.is_empty()
    }

    fn send_walkers(&mut self) -> Result<()> {
        let now = self.world.time();
        if self.is_wave_over() && self.wave < WAVES {
            self.wave += 1;
            (self.waiting, self.next_entry) = (4 + 3 * self.wave, now + 5.0);
        }
        if self.waiting > 0 && now >= self.next_entry {
            let wave = f64::from(self.wave);
            let route = Waypoints::new(ROAD[1..].iter().map(|&it| middle(it)), 2.5 + 0.4 * wave);
            let walker = Target::sphere(middle(ROAD[0]), WALKER_RADIUS).layers(WALKERS);
            let id = self.world.add_target(walker.waypoints(route))?;
            self.walkers.push(Walker { id, health: 40.0 + 20.0 * wave });
            (self.waiting, self.next_entry) = (self.waiting - 1, now + 0.5);
        }
        Ok(())
    }

    fn fire_towers(&mut self) -> Result<()> {
        let now = self.world.time();
        for tower in self.towers.iter_mut().filter(|it| it.loaded_at <= now) {
            let muzzle = middle(tower.cell) + DVec3::Y;
            let in_range = self.world.targets_within(muzzle, 9.0, WALKERS)?;
            let to_gate = |id| self.world.collider(id).ok()?.route_left;
            let walkers = in_range.iter().filter_map(|it| Some((it.target, to_gate(it.target)?)));
            let Some((leader, _)) = walkers.min_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
            let (shot, reload) = match tower.weapon {
                Weapon::Mortar => {
                    // The aim allows for drag, the wind and the corners that the walker will turn.
                    let aim = Aim::new(self.shell, muzzle, leader).apex(4.0);
                    let Some(lob) = self.world.aim(aim)?.low() else { continue };
                    (lob.shot(), 2.0)
                }
                Weapon::Launcher => {
                    (Shot::new(self.missile, muzzle, [0.0, 10.0, 0.0]).goal(leader), 0.9)
                }
            };
            self.world.fire(shot)?;
            tower.loaded_at = now + reload;
        }
        Ok(())
    }

    fn deal_damage(&mut self) {
        for event in self.world.events() {
            let damage = match event.caught() {
                Some(caught) => 50.0 * (1.0 - caught.distance / SPLASH_RADIUS),
                None if event.kind() == self.missile => 25.0,
                None => continue,
            };
            if let Some(walker) = self.walkers.iter_mut().find(|it| Some(it.id) == event.target()) {
                walker.health -= damage;
            }
        }
    }

    fn retire_walkers(&mut self) -> Result<()> {
        for walker in std::mem::take(&mut self.walkers) {
            if walker.health <= 0.0 {
                self.money += BOUNTY;
            } else if self.world.collider(walker.id)?.route_left == Some(0.0) {
                self.lives = self.lives.saturating_sub(1);
            } else {
                self.walkers.push(walker);
                continue;
            }
            self.world.remove_collider(walker.id)?;
        }
        Ok(())
    }
}
