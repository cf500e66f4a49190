//! A system fitted to a world and a scale, and the birth of its particles.

use std::f32::consts::PI;

use quarrel::World;
use quarrel::glam::Vec3;

use super::curves::{self, Ramp, SHADES};
use super::motion::{Motion, Start};
use super::{Form, Look, Shape, System, Trigger};
use crate::dice::Dice;

/// What particles need to know of the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    pub up: Vec3,
    /// Along gravity, or zero.
    down: Vec3,
    pub is_flat: bool,
}

impl Space {
    pub(super) fn of(world: &World) -> Self {
        let down = world.gravity().normalize_or_zero().as_vec3();
        Self { up: world.up().as_vec3(), down, is_flat: world.dimensions() == 2 }
    }

    /// A unit vector in this space, which is up if `direction` gives none.
    pub(super) fn heading(&self, direction: Vec3) -> Vec3 {
        let fit = |it: Vec3| if self.is_flat { it.with_z(0.0) } else { it }.try_normalize();
        fit(direction).or_else(|| fit(self.up)).unwrap_or(Vec3::Y)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub system: System,
    pub look: Look,
    pub motion: Motion,
    pub first_size: f32,
    pub size_ramps: Vec<Ramp>,
    pub shades: Box<[[u8; 4]; SHADES]>,
    /// The pool of each sub-emitter.
    pub children: Vec<(Trigger, usize)>,
    /// Seconds after a birth by which the particle and all that comes of it are gone.
    pub aftermath: f64,
    space: Space,
    scale: f32,
}

/// All that is ever stored of a particle, but for its time of birth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Particle {
    pub start: Start,
    pub life: f32,
    pub size: f32,
    pub rotation: f32,
    pub spin: f32,
    /// The axis that a mesh particle turns about.
    pub tumble: Vec3,
}

impl Rules {
    pub(super) fn new(
        system: &System,
        scale: f64,
        space: Space,
        children: Vec<(Trigger, usize)>,
    ) -> Self {
        Self {
            system: system.clone(),
            look: system.look(),
            motion: Motion::new(system, space.down * (9.81 * system.gravity_scale * scale) as f32),
            first_size: system.size_curve[0].1 as f32,
            size_ramps: curves::ramps(&system.size_curve),
            shades: curves::shades(&system.gradient),
            children,
            aftermath: aftermath(system),
            space,
            scale: scale as f32,
        }
    }

    /// A particle of an effect at `centre` that points along the unit vector `heading`.
    pub(super) fn particle(&self, centre: Vec3, heading: Vec3, dice: &mut Dice) -> Particle {
        let (system, is_flat) = (&self.system, self.space.is_flat);
        let angle = if system.shape == Shape::Cone { system.angle as f32 } else { PI };
        let outward = dice.direction(heading, angle, is_flat);
        let (outward, depth) = match (system.shape, is_flat) {
            (Shape::Circle, true) => (outward, 1.0),
            (Shape::Circle, false) => {
                let across = outward.reject_from_normalized(heading);
                (across.normalize_or(heading.any_orthonormal_vector()), 1.0)
            }
            _ if system.radius == 0.0 => (outward, 0.0),
            (_, true) => (outward, dice.share().sqrt()),
            (_, false) => (outward, dice.share().cbrt()),
        };
        let speed = dice.between(system.speed);
        let allowed = speed.min(system.speed_limit as f32);
        let (speed, excess) = match self.motion.excess_decay {
            Some(_) if speed > allowed => (speed, 1.0 - allowed / speed),
            _ => (allowed, 0.0),
        };
        let tumbles = self.look.form == Form::Mesh && !is_flat;
        Particle {
            start: Start {
                position: centre + outward * (depth * system.radius as f32 * self.scale),
                velocity: outward * (speed * self.scale),
                excess,
            },
            life: dice.between(system.lifetime),
            size: dice.between(system.size) * self.scale,
            rotation: dice.between(system.rotation),
            spin: dice.between(system.spin),
            tumble: if tumbles { dice.direction(Vec3::Z, PI, false) } else { Vec3::Z },
        }
    }
}

/// Seconds after its start by which a system has emitted all.
pub(super) fn emitting_time(system: &System) -> f64 {
    let stream = if system.rate[1] > 0.0 { system.duration } else { 0.0 };
    system.bursts.iter().map(|burst| burst.0).fold(stream, f64::max)
}

fn aftermath(system: &System) -> f64 {
    let children = system.sub_emitters.iter().map(|(_, it)| emitting_time(it) + aftermath(it));
    system.lifetime[1] + children.fold(0.0, f64::max)
}
