//! Answering the engine's segments with Godot's physics.

mod probe;

use std::collections::BTreeMap;

use godot::classes::{CollisionObject2D, CollisionObject3D};
use godot::prelude::*;
use quarrel::glam::{DAffine3, DVec3};
use quarrel::options::{Declared, Words};
use quarrel::{GameHit, Material, Role, Segment, World};

use crate::failure::{Failure, Result, logged};
use crate::options::{Reader, no_targets};
use crate::space::{Space, node_with, placement};
use probe::{Probe, Touch};

/// In metres. Godot's sweeps are blind to what they start in, so they are made with a sphere that is
/// smaller by this: a shot that lies on a surface then starts clear of it, despite rounding.
const SKIN: f64 = 2e-3;

/// Marks a shot's shooter among the numbers that it ignores. No RID has this bit.
pub const SHOOTER: u64 = 1 << 63;

/// Plays all rounds of a `Step` or a `Forecast`, which have the same calls and no trait.
macro_rules! answer_rounds {
    ($rounds:expr, |$index:ident, $segment:ident| $answer:expr) => {{
        let mut rounds = $rounds;
        while !rounds.segments().is_empty() {
            let mut hits = Vec::new();
            for ($index, $segment) in rounds.segments().iter().enumerate() {
                let answer: crate::failure::Result<Option<quarrel::GameHit>> = $answer;
                hits.extend(answer?);
            }
            rounds.reply(&hits)?;
        }
        rounds.finish()
    }};
}

pub(crate) use answer_rounds;

pub fn ask_script(script: &Callable, index: usize, segment: &Segment) -> Result<Option<GameHit>> {
    let exact = |it: DVec3| PackedFloat64Array::from(it.to_array());
    let ignored: PackedInt64Array =
        segment.ignored().iter().map(|&it| (it & !SHOOTER) as i64).collect();
    let question = vdict! {
        "start" => &exact(segment.start), "end" => &exact(segment.end), "radius" => segment.radius,
        "layers" => segment.layers, "tag" => segment.tag as i64, "ignored" => &ignored,
    };
    let answer = script.call(&[question.to_variant()]);
    if answer.is_nil() {
        return Ok(None);
    }
    let refusal = |_| Failure::expected("cast", "answered with a dictionary or null", &answer);
    let values: VarDictionary = answer.try_to().map_err(refusal)?;
    let mut reader = Reader::new(&values, &no_targets);
    let hit = reader.fill(GameHit::new(index, 0, 0.0, DVec3::ZERO))?;
    reader.finish().map(|()| Some(hit))
}

/// Areas and characters are targets, unless the node's metadata names another role.
pub fn role_of(node: &Gd<Node>) -> Role {
    const KEY: &str = "quarrel_role";
    let named = node.has_meta(KEY).then(|| node.get_meta(KEY).to_string());
    let place = named.and_then(|name| Role::WORDS.words.iter().position(|it| *it == name));
    let targets = ["Area2D", "Area3D", "CharacterBody2D", "CharacterBody3D"];
    match place {
        Some(place) => Role::ALL[place],
        None if targets.iter().any(|it| node.is_class(*it)) => Role::Target,
        None => Role::Obstacle,
    }
}

/// From the node's metadata. One with a mistake is logged, and counts as none.
pub fn material_of(node: &Gd<Node>) -> Material {
    const KEY: &str = "quarrel_material";
    let read = |given: Variant| -> Result<Material> {
        let values = given.try_to().map_err(|_| Failure::expected(KEY, "a dictionary", &given))?;
        let mut reader = Reader::new(&values, &no_targets);
        let material = reader.fill(Material::new())?;
        reader.finish()?;
        Ok(material.check_ranges().map(|()| material)?)
    };
    let blame = |Failure(cause)| Failure(format!("in the `{KEY}` of {}: {cause}", node.get_path()));
    let material = node.has_meta(KEY).then(|| logged(read(node.get_meta(KEY)).map_err(blame)));
    material.flatten().unwrap_or_default()
}

/// The number by which segments know a body or an area.
pub fn number_of(node: &Gd<Node>) -> Option<u64> {
    let flat = node.clone().try_cast::<CollisionObject2D>().map(|it| it.get_rid());
    let rid = flat.or_else(|it| it.try_cast::<CollisionObject3D>().map(|it| it.get_rid()));
    rid.ok().map(Rid::to_u64)
}

/// For an area, the nearest body or area above it. A shooter's shots spare such hitboxes of its own.
pub fn bearer_of(node: &Gd<Node>) -> Option<Gd<Node>> {
    let parent = node.get_parent().filter(|_| node.is_class("Area2D") || node.is_class("Area3D"));
    std::iter::successors(parent, |it| it.get_parent()).find(|it| number_of(it).is_some())
}

pub struct Sweep<'a> {
    pub start: DVec3,
    pub end: DVec3,
    pub radius: f64,
    pub layers: u32,
    pub ignored: &'a [u64],
}

pub struct Contact {
    pub touch: Touch,
    pub fraction: f64,
    pub depth: f64,
}

pub struct Caster {
    probe: Probe,
    pub skin: f64,
    /// What shots may lie on or be stuck in, by its number, and where it was when it was touched.
    touched: BTreeMap<u64, (InstanceId, Option<DAffine3>)>,
}

impl Caster {
    pub fn new(space: Space) -> Self {
        let skin = SKIN * space.pick(crate::simulation::PIXELS_PER_METRE, 1.0);
        Self { probe: Probe::new(space), skin, touched: BTreeMap::new() }
    }

    /// Must come before casts. False if the node's physics cannot be asked now.
    pub fn enter(&mut self, host: &Gd<Node>) -> bool {
        self.probe.enter(host)
    }

    pub fn node(&self, number: u64) -> Option<InstanceId> {
        self.touched.get(&number).map(|(node, _)| *node)
    }

    pub fn wake_shots_on_the_moved(&mut self, world: &mut World) {
        self.touched.retain(|&number, (node, before)| {
            let now = node_with(*node).and_then(|it| placement(&it));
            let is_still = now.is_some() && now == *before;
            if !is_still {
                world.wake_shots_on(number);
            }
            is_still
        });
    }

    pub fn answer(&mut self, index: usize, segment: &Segment) -> Option<GameHit> {
        let &Segment { start, end, radius, layers, .. } = segment;
        let shooter =
            segment.ignored().iter().find(|&it| it & SHOOTER != 0).map(|it| it & !SHOOTER);
        let mut ignored: Vec<u64> = segment.ignored().iter().map(|it| it & !SHOOTER).collect();
        let Contact { touch, fraction, depth } = loop {
            let contact =
                self.first_contact(&Sweep { start, end, radius, layers, ignored: &ignored })?;
            let bearer = || number_of(&bearer_of(&node_with(contact.touch.node?)?)?);
            if shooter.is_none() || bearer() != shooter || ignored.contains(&contact.touch.number) {
                break contact;
            }
            ignored.push(contact.touch.number);
        };
        let hit = GameHit::new(index, touch.number, fraction, touch.normal);
        let hit = hit.depth(depth).surface_velocity(touch.velocity);
        let Some(node) = touch.node.and_then(node_with) else { return Some(hit) };
        self.touched.entry(touch.number).or_insert_with(|| (node.instance_id(), placement(&node)));
        let hit = hit.role(role_of(&node)).material(material_of(&node));
        Some(hit.layers(self.probe.layers_of(&node, touch.number)))
    }

    pub fn first_contact(&mut self, sweep: &Sweep) -> Option<Contact> {
        self.probe.filter(sweep.layers, sweep.ignored);
        let motion = sweep.end - sweep.start;
        let (touch, latest) =
            if sweep.radius > 0.0 { self.sphere(sweep) } else { self.ray(sweep) }?;
        // Godot finds a time of impact by a few halvings. The plane of the contact gives it exactly.
        let gap = (sweep.start - touch.point).dot(touch.normal) - sweep.radius;
        let closing = -motion.dot(touch.normal);
        let fraction = if closing > 0.0 { (gap / closing).clamp(0.0, latest) } else { latest };
        let depth =
            if fraction == 0.0 { (-gap).clamp(0.0, quarrel::limits::SHOT_SIZE) } else { 0.0 };
        Some(Contact { touch, fraction, depth })
    }

    /// The first touch, and a fraction by which it has surely been made.
    fn sphere(&mut self, sweep: &Sweep) -> Option<(Touch, f64)> {
        let skin = self.skin.min(sweep.radius / 4.0);
        let (core, motion) = (sweep.radius - skin, sweep.end - sweep.start);
        if let Some(touch) = self.probe.overlap(sweep.start, core) {
            return Some((touch, 0.0));
        }
        let [mut clear, mut latest] = self.probe.sweep(sweep.start, motion, core)?;
        // On a long move the halvings end so coarsely that the sphere could be through a thin wall.
        if (latest - clear) * motion.length() > skin {
            let (from, span) = (sweep.start + motion * clear, latest - clear);
            if let Some(finer) = self.probe.sweep(from, motion * span, core) {
                [clear, latest] = finer.map(|it| clear + it * span);
            }
        }
        let mut touch_at =
            |at: f64| self.probe.overlap(sweep.start + motion * at, core + self.skin);
        Some((touch_at(latest).or_else(|| touch_at(clear))?, latest))
    }

    fn ray(&mut self, sweep: &Sweep) -> Option<(Touch, f64)> {
        let motion = sweep.end - sweep.start;
        if motion == DVec3::ZERO {
            let touch = self.probe.overlap(sweep.start, self.skin)?;
            // From inside a box, Godot Physics gives the centre itself as the point.
            return ((sweep.start - touch.point).dot(touch.normal) < self.skin / 100.0)
                .then_some((touch, 0.0));
        }
        let touch = self.probe.ray(sweep.start, sweep.end)?;
        // A ray tells neither the surface's velocity nor, from inside, the way out.
        let near =
            self.probe.overlap(touch.point, self.skin).filter(|it| it.number == touch.number);
        if touch.normal == DVec3::ZERO {
            return Some((near.unwrap_or(Touch { normal: -motion.normalize(), ..touch }), 0.0));
        }
        let latest = (touch.point.distance(sweep.start) / motion.length()).min(1.0);
        Some((Touch { velocity: near.map_or(DVec3::ZERO, |it| it.velocity), ..touch }, latest))
    }
}
