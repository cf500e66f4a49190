//! Drawing each kind's shots, and their trails, through a `MultiMesh`.

mod batch;
mod models;

use godot::classes::{Gradient, Mesh, Texture2D};
use godot::prelude::*;
use quarrel::glam::{Vec2, Vec3};
use quarrel::{Instance, KindId, World};

use crate::failure::Result;
use crate::kind::QuarrelKind;
use crate::simulation::Simulation;
use crate::space::Space;
use batch::Batch;
pub use batch::adopt;
pub use models::unshaded;

/// So many colours are taken from a ramp in each frame.
const RAMP_STEPS: usize = 64;

/// What a kind's nodes are made from. They are made anew when it changes.
#[derive(PartialEq)]
struct Look {
    texture: Option<Gd<Texture2D>>,
    mesh: Option<Gd<Mesh>>,
    size: Vector2,
    frames: Vector2i,
    has_trail: bool,
    is_tinted: bool,
}

impl Look {
    fn of(kind: &QuarrelKind, space: Space) -> Self {
        let frames = kind.frames.clamp(Vector2i::ONE, Vector2i::splat(1 << 10));
        let radius =
            kind.settings.values().get("radius").and_then(|it| crate::space::number("", &it).ok());
        // A point is drawn large enough to be seen.
        let width = 2.0 * radius.unwrap_or(space.pick(3.0, 0.04)) as f32;
        let size = match &kind.texture {
            _ if kind.draw_size != Vector2::ZERO => kind.draw_size,
            Some(texture) if space == Space::Flat => texture.get_size() / frames.to_vector2(),
            _ => Vector2::splat(width),
        };
        Self {
            texture: kind.texture.clone(),
            mesh: kind.mesh.clone(),
            size,
            frames,
            has_trail: kind.trail_time > 0.0,
            is_tinted: kind.color != Color::WHITE || kind.color_ramp.is_some(),
        }
    }
}

struct Drawn {
    resource: InstanceId,
    look: Look,
    shots: Batch,
    trails: Option<Batch>,
}

#[derive(Default)]
pub struct Drawing(Vec<Drawn>);

impl Drawing {
    pub fn draw(&mut self, simulation: &Simulation) -> Result {
        let (Some(mut host), space) = (simulation.host(), simulation.space) else { return Ok(()) };
        let mut stale = std::mem::take(&mut self.0);
        let outcome =
            simulation.kinds.0.iter().filter(|it| it.resource.bind().drawn).try_for_each(|known| {
                let (kind, resource) = (known.resource.bind(), known.resource.instance_id());
                let look = Look::of(&kind, space);
                let mut drawn =
                    match stale.iter().position(|it| it.resource == resource && it.look == look) {
                        Some(place) => stale.swap_remove(place),
                        None => Drawn {
                            resource,
                            trails: look.has_trail.then(|| {
                                Batch::new(space, &mut host, models::trail(space), look.is_tinted)
                            }),
                            shots: Batch::new(
                                space,
                                &mut host,
                                models::shot(space, &look),
                                look.is_tinted || look.frames != Vector2i::ONE,
                            ),
                            look,
                        },
                    };
                let outcome =
                    drawn.fill(&simulation.world, known.id, &kind, simulation.interpolation());
                self.0.push(drawn);
                outcome
            });
        stale
            .into_iter()
            .flat_map(|it| it.trails.into_iter().chain([it.shots]))
            .for_each(Batch::discard);
        outcome
    }
}

impl Drawn {
    fn fill(
        &mut self,
        world: &World,
        id: KindId,
        kind: &QuarrelKind,
        interpolation: f64,
    ) -> Result {
        let count = world.shots(id)?.len();
        // A kind that has only just been given a ramp keeps no ages until the next tick.
        let ages: Vec<f32> = match kind.looks_change_with_age().then(|| world.ages(id)) {
            Some(Ok(ages)) => ages.map(|it| it as f32).collect(),
            _ => Vec::new(),
        };

        let colors = ramp(kind.color, kind.color_ramp.clone());
        let steps_a_second = (RAMP_STEPS as f64 / kind.ramp_time) as f32;
        let step = |age: &f32| ((age * steps_a_second) as usize).min(colors.len() - 1);
        let color = |row| colors[ages.get(row).map_or(0, step)];
        let loops_a_second =
            kind.frame_rate as f32 / (self.look.frames.x * self.look.frames.y) as f32;
        let phase = |row| ages.get(row).map_or(0.0, |age: &f32| (age * loops_a_second).fract());

        let shots = world.instances(id, interpolation)?.enumerate();
        self.shots.fill(
            count,
            shots.map(|(row, it)| Item {
                at: it,
                stretch: Vec2::ONE,
                color: color(row),
                phase: phase(row),
            }),
        );
        if let Some(trails) = &mut self.trails {
            let (width, time) = (self.look.size.y, kind.trail_time as f32);
            let shots = world.instances(id, interpolation)?.zip(world.speeds(id)?).enumerate();
            trails.fill(
                count,
                shots.map(|(row, (at, speed))| {
                    let stretch = Vec2::new(
                        speed as f32 * ages.get(row).map_or(time, |age| age.min(time)),
                        width,
                    );
                    Item { at, stretch, color: color(row), phase: 0.0 }
                }),
            );
        }
        Ok(())
    }
}

struct Item {
    at: Instance,
    /// Along the nose, and across it.
    stretch: Vec2,
    color: Color,
    /// How far through its sprite sheet it is, from 0 to 1.
    phase: f32,
}

impl Item {
    /// The rows of a transform whose x is the nose.
    fn flat(&self) -> [f32; 8] {
        let (Instance { position, nose, .. }, Vec2 { x: long, y: wide }) = (self.at, self.stretch);
        [
            nose.x * long,
            -nose.y * wide,
            0.0,
            position.x,
            nose.y * long,
            nose.x * wide,
            0.0,
            position.y,
        ]
    }

    /// The rows of a transform whose −z is the nose.
    fn solid(&self) -> [f32; 12] {
        let (back, at) = (-self.at.nose, self.at.position);
        let right = Vec3::Y.cross(back).normalize_or(Vec3::X) * self.stretch.y;
        let (up, back) = (back.cross(right), back * self.stretch.x);
        [right.x, up.x, back.x, at.x, right.y, up.y, back.y, at.y, right.z, up.z, back.z, at.z]
    }
}

fn ramp(color: Color, ramp: Option<Gd<Gradient>>) -> Vec<Color> {
    match ramp {
        Some(mut ramp) => {
            (0..=RAMP_STEPS).map(|it| color * ramp.sample(it as f32 / RAMP_STEPS as f32)).collect()
        }
        None => vec![color],
    }
}
