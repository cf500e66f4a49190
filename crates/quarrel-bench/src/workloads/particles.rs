//! A fountain of 100,000 particles with curves, from emission to instances.

use std::f32::consts::{PI, TAU};
use std::hint::black_box;

use quarrel::glam::{Vec3, Vec3A, Vec4};
use quarrel::{World, WorldDef};
use quarrel_fx::{Effect, Instance, Particles, System};

use super::Workload;
use crate::population::DT;
use crate::timing::{mean_time, race};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[Workload::new("particles", particles)];

const DAMPING: f32 = 1.0;
const GRAVITY: Vec3A = Vec3A::new(0.0, -9.81, 0.0);
const SIZES: [(f32, f32); 3] = [(0.0, 0.5), (0.3, 2.0), (1.0, 0.2)];
const COLORS: [(f32, Vec4); 4] = [
    (0.0, Vec4::new(1.0, 1.0, 0.6, 1.0)),
    (0.2, Vec4::new(1.0, 0.7, 0.1, 0.9)),
    (0.6, Vec4::new(0.5, 0.2, 0.1, 0.5)),
    (1.0, Vec4::new(0.2, 0.2, 0.2, 0.0)),
];

/// What each particle draws its values from.
#[derive(Clone, Copy)]
struct Ranges {
    life: [f64; 2],
    speed: [f64; 2],
    size: [f64; 2],
    spin: [f64; 2],
}

const VARIED: Ranges =
    Ranges { life: [3.0, 5.0], speed: [5.0, 20.0], size: [0.5, 1.5], spin: [-3.0, 3.0] };

#[derive(Clone, Copy)]
struct Particle {
    position: Vec3A,
    velocity: Vec3A,
    /// Of its life.
    share: f32,
    share_a_frame: f32,
    size: f32,
    angle: f32,
    angle_a_frame: f32,
}

/// The usual particle code, with its constants worked out beforehand.
#[derive(Default)]
struct StructLoop {
    particles: Vec<Particle>,
    instances: Vec<Instance>,
}

impl StructLoop {
    fn emit(&mut self, count: u32, ranges: &Ranges, dice: &mut fastrand::Rng) {
        let mut draw = |[least, most]: [f64; 2]| (least + (most - least) * dice.f64()) as f32;
        self.particles.extend((0..count).map(|_| {
            let (height, (sin, cos)) = (draw([-1.0, 1.0]), (TAU * draw([0.0, 1.0])).sin_cos());
            let across = (1.0 - height * height).sqrt();
            Particle {
                position: Vec3A::ZERO,
                velocity: Vec3A::new(across * cos, height, across * sin) * draw(ranges.speed),
                share: 0.0,
                share_a_frame: DT / draw(ranges.life),
                size: draw(ranges.size),
                angle: 0.0,
                angle_a_frame: draw(ranges.spin) * DT,
            }
        }));
    }

    fn frame(&mut self) {
        let kept = (-DAMPING * DT).exp();
        let (reach, terminal) = ((1.0 - kept) / DAMPING, GRAVITY / DAMPING);
        let (fall, kick) = (terminal * (DT - reach), terminal * (1.0 - kept));
        self.instances.clear();
        let mut index = 0;
        while let Some(it) = self.particles.get_mut(index) {
            it.share += it.share_a_frame;
            if it.share >= 1.0 {
                self.particles.swap_remove(index);
                continue;
            }
            it.position += it.velocity * reach + fall;
            it.velocity = it.velocity * kept + kick;
            it.angle += it.angle_a_frame;
            self.instances.push(Instance {
                position: it.position.into(),
                size: it.size * sample(&SIZES, it.share),
                axis: [0.0, 0.0, it.angle],
                color: bytes(sample(&COLORS, it.share)),
            });
            index += 1;
        }
    }
}

fn sample<T, const N: usize>(keys: &[(f32, T); N], at: f32) -> T
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>,
{
    // Counted and not searched for, since a branch here would often be mispredicted.
    let index = keys[1..N - 1].iter().filter(|key| key.0 <= at).count();
    let ((from, first), (to, second)) = (keys[index], keys[index + 1]);
    let share = (at - from) / (to - from);
    first * (1.0 - share) + second * share
}

/// Adding 2²³ leaves the rounded value in the lowest bits, which is much quicker than `as u8`.
fn bytes(color: Vec4) -> [u8; 4] {
    (color * 255.0 + 8_388_608.0).to_array().map(|part| part.to_bits() as u8)
}

fn playing(system: System, ranges: &Ranges) -> Result<Particles> {
    let system = system
        .capacity(400_000)
        .lifetime(ranges.life)
        .speed(ranges.speed)
        .size(ranges.size)
        .spin(ranges.spin)
        .damping(DAMPING.into())
        .gravity_scale(1.0)
        .size_curve(SIZES.map(|(at, size)| (at.into(), size.into())))
        .gradient(COLORS.map(|(at, color)| (at.into(), color.as_dvec4().into())));
    let mut particles = Particles::new(&World::new(WorldDef::default())?, 1);
    let effect = particles.add(&Effect::new().system(system))?;
    particles.play(effect, Vec3::ZERO, Vec3::Y)?;
    Ok(particles)
}

fn frame(particles: &mut Particles) -> Result<()> {
    particles.advance(DT.into())?;
    particles.draw(particles.time());
    Ok(())
}

fn instances(particles: &Particles) -> &[Instance] {
    particles.batches().next().map_or(&[], |batch| batch.instances)
}

/// Gives the loop the particles that Quarrel emitted, and compares every frame of their lives.
fn check_agreement() -> Result<()> {
    const COUNT: u32 = 500;
    let ranges = Ranges { life: [2.005; 2], speed: [20.0; 2], size: [1.5; 2], spin: [2.0; 2] };
    let mut ours = playing(System::new().burst(0.0, COUNT).radius(1.0), &ranges)?;
    ours.draw(0.0);
    let mut theirs = StructLoop::default();
    theirs.emit(COUNT, &ranges, &mut fastrand::Rng::with_seed(1));
    for (particle, born) in theirs.particles.iter_mut().zip(instances(&ours)) {
        // A sphere emits outward.
        particle.position = born.position.into();
        particle.velocity = particle.position.normalize() * 20.0;
    }
    let agree = |(a, b): (&Instance, &Instance)| {
        Vec3::from(a.position).distance(b.position.into()) < 5e-3
            && (a.size - b.size).abs() < 1e-3
            && (a.angle() - b.angle()).abs() < PI * 1e-4
            && a.color.iter().zip(b.color).all(|(a, b)| a.abs_diff(b) <= 1)
    };
    for number in 1..=125 {
        frame(&mut ours)?;
        theirs.frame();
        let wanted = if number <= 120 { COUNT as usize } else { 0 };
        let agreeing = instances(&ours).iter().zip(&theirs.instances).filter(|&it| agree(it));
        if [agreeing.count(), ours.count(), theirs.instances.len()] != [wanted; 3] {
            return Err(Error::Disagreement(format!("the particles differ in frame {number}")));
        }
    }
    Ok(())
}

fn particles(name: &'static str) -> Result<Vec<Row>> {
    /// Over a mean life of 4 s, this keeps 100,000 alive.
    const BORN_A_FRAME: u32 = 417;
    /// Long enough to pay for sweeping out the dead.
    const FRAMES: u32 = 160;
    check_agreement()?;
    let rate = f64::from(BORN_A_FRAME as f32 / DT);
    let mut fountain = playing(System::new().rate([rate; 2]).duration(600.0), &VARIED)?;
    let (mut baseline, mut dice) = (StructLoop::default(), fastrand::Rng::with_seed(1));
    let mut ours = || {
        let time = mean_time(FRAMES, || frame(black_box(&mut fountain)))?;
        Ok(time / fountain.count() as f64)
    };
    let mut theirs = || {
        let time = mean_time(FRAMES, || {
            baseline.emit(BORN_A_FRAME, &VARIED, &mut dice);
            black_box(&mut baseline).frame();
            Ok(())
        })?;
        Ok(time / baseline.instances.len() as f64)
    };
    // Until as many die as are born.
    race(2, [&mut ours, &mut theirs])?;
    let times = race(9, [&mut ours, &mut theirs])?;
    Ok(vec![Row::time(name, times, "particle-frame", "a loop over structs")])
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_loop_over_structs_agrees_with_the_columns() -> crate::Result<()> {
        super::check_agreement()
    }
}
