//! A world, with all that ties it to a scene.

use std::collections::HashMap;

use godot::classes::{Engine, FileAccess};
use godot::prelude::*;
use quarrel::glam::DVec3;
use quarrel::{ColliderId, Event, KindId, ScriptId, TargetId, World, WorldDef};

use crate::casts::{Caster, answer_rounds, ask_script};
use crate::failure::{Failure, Result};
use crate::kind::QuarrelKind;
use crate::kinds::Kinds;
use crate::ledger::Ledger;
use crate::mirror::Mirror;
use crate::options::Settings;
use crate::space::{Space, node_with, object_in, vector};

/// Godot's default gravity in 2D is 980 px/s².
pub const PIXELS_PER_METRE: f64 = 100.0;

/// Times of frames add up to a whole tick, or to a cooldown, only to within this.
pub const ROUNDING: f64 = 1e-6;

/// A greater `Engine.time_scale` slows the shots down, where it would otherwise freeze the game.
const MOST_TICKS_IN_A_FRAME: f64 = 1000.0;

/// How shots meet the scene's bodies.
#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = i64)]
pub enum Collisions {
    #[default]
    Cast,
    Mirror,
    Ignore,
}

pub struct Simulation {
    pub space: Space,
    pub world: World,
    pub kinds: Kinds,
    pub ledger: Ledger,
    pub caster: Caster,
    pub collisions: Collisions,
    pub mirror: Option<Mirror>,
    /// By their text or path. It is emptied when the world is rolled back.
    pub scripts: HashMap<GString, Result<ScriptId>>,
    /// The world's node.
    pub host: InstanceId,
    /// The part of a tick that frames have brought and the world has not flown.
    owed: f64,
    ticks_in_a_frame: f64,
}

pub fn physics_rate() -> f64 {
    Engine::singleton().get_physics_ticks_per_second().into()
}

impl Simulation {
    pub fn new(
        space: Space,
        host: InstanceId,
        settings: &Settings,
        bounds: Option<[DVec3; 2]>,
    ) -> Result<Self> {
        let mut def =
            WorldDef::default().tick_rate(physics_rate()).gravity(space.project_gravity()?);
        if space == Space::Flat {
            def = def.dimensions(2).up([0.0, -1.0]).units_per_meter(PIXELS_PER_METRE);
        }
        if let Some([least, most]) = bounds {
            def = def.bounds(least, most);
        }
        Ok(Self {
            space,
            world: World::new(settings.reader().fill(def)?)?,
            kinds: Kinds::default(),
            ledger: Ledger::default(),
            caster: Caster::new(space),
            collisions: Collisions::Ignore,
            mirror: None,
            scripts: HashMap::new(),
            host,
            owed: 0.0,
            ticks_in_a_frame: 0.0,
        })
    }

    /// Takes the settings that a running world can change.
    pub fn change_weather(&mut self, settings: &Settings) -> Result {
        let given = |name| settings.values().get(name).map(|it| vector(name, &it));
        self.world
            .set_gravity(given("gravity").unwrap_or_else(|| self.space.project_gravity())?)?;
        Ok(self.world.set_wind(given("wind").unwrap_or(Ok(DVec3::ZERO))?)?)
    }

    pub fn host(&self) -> Option<Gd<Node>> {
        node_with(self.host).filter(|it| it.is_inside_tree())
    }

    pub fn kind(&mut self, resource: Option<&Gd<QuarrelKind>>) -> Result<KindId> {
        self.kinds.id(&mut self.world, resource)
    }

    pub fn script(&mut self, source: &GString) -> Result<ScriptId> {
        let add = || {
            let is_path = !source.contains("<");
            if is_path && !FileAccess::file_exists(source) {
                return Err(Failure(format!("there is no file {source}")));
            }
            let text =
                if is_path { FileAccess::get_file_as_string(source) } else { source.clone() };
            Ok(self.world.add_script(&text.to_string())?)
        };
        self.scripts.entry(source.clone()).or_insert_with(add).clone()
    }

    pub fn node_of(&self, collider: Option<ColliderId>) -> Option<InstanceId> {
        match collider? {
            ColliderId::Game(number) => self.caster.node(number),
            ours => self.ledger.owner(ours),
        }
    }

    /// The target that a node is, or that `add_target` returned.
    pub fn target(&self, value: &Variant) -> Result<TargetId> {
        let by_id = || value.try_to::<i64>().ok().and_then(|it| TargetId::from_bits(it as u64));
        let found = object_in(value).map_or_else(by_id, |node| self.ledger.target(node));
        let advice = if self.is_mirroring() {
            ""
        } else {
            ": name a QuarrelTarget, or set `collisions` to Mirror"
        };
        found.ok_or_else(|| Failure(format!("{value} is not one of this world's targets{advice}")))
    }

    pub fn is_mirroring(&self) -> bool {
        self.collisions == Collisions::Mirror
    }

    /// Brings kinds and colliders up to date with the scene.
    pub fn catch_up(&mut self) {
        self.kinds.refresh(&mut self.world);
        match (self.is_mirroring(), self.host(), &mut self.mirror) {
            (true, Some(host), mirror) => {
                let mirror = mirror.get_or_insert_with(|| Mirror::new(self.space, &host));
                mirror.follow(&mut self.world, &mut self.ledger);
            }
            (_, _, mirror) => {
                self.ledger.remove_the_departed(&mut self.world, std::iter::empty());
                for node in mirror.take().iter().flat_map(Mirror::nodes) {
                    self.ledger.remove(&mut self.world, node);
                }
            }
        }
    }

    /// Whether Godot's physics is to be asked, and can be now.
    pub fn begin_casts(&mut self) -> bool {
        let host = self.host().filter(|_| self.collisions == Collisions::Cast);
        host.is_some_and(|host| self.caster.enter(&host))
    }

    /// Flies the ticks that are due after a frame of so many seconds.
    pub fn advance(&mut self, seconds: f64) -> Result<Vec<Event>> {
        let due = seconds * self.world.tick_rate();
        self.ticks_in_a_frame = if due > 0.0 { due.min(MOST_TICKS_IN_A_FRAME) } else { 0.0 };
        self.owed += self.ticks_in_a_frame;
        let ticks = (self.owed + ROUNDING).floor();
        self.owed -= ticks;
        self.step(ticks as u64, None)
    }

    /// How far through the last tick to draw.
    pub fn interpolation(&self) -> f64 {
        let since = Engine::singleton().get_physics_interpolation_fraction();
        (self.owed + since * self.ticks_in_a_frame.min(1.0)).clamp(0.0, 1.0)
    }

    /// With `script`, that answers the segments in place of Godot's physics.
    pub fn step(&mut self, ticks: u64, script: Option<&Callable>) -> Result<Vec<Event>> {
        self.catch_up();
        self.caster.wake_shots_on_the_moved(&mut self.world);
        let (casts, mut events) = (self.begin_casts(), Vec::new());
        for _ in 0..ticks {
            if let Some(script) = script {
                answer_rounds!(self.world.begin_step(), |index, it| ask_script(script, index, it));
            } else if casts {
                answer_rounds!(self.world.begin_step(), |index, it| Ok(self
                    .caster
                    .answer(index, it)));
            } else {
                self.world.step();
            }
            events.extend_from_slice(self.world.events());
        }
        Ok(events)
    }
}
