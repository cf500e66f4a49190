//! The laws of particles.

use quarrel::WorldDef;
use quarrel::glam::Vec3;
use quarrel_fx::{Effect, Particles, Shape, System, Texture, Trigger};

use crate::{assert_near, place, playing, playing_in, seen};

fn only(system: System) -> Particles {
    playing(&Effect::new().system(system))
}

/// One particle that leaves along +x at 100.
fn dart() -> System {
    System::new().burst(0.0, 1).shape(Shape::Cone).angle(0.0).speed([100.0; 2]).lifetime([5.0; 2])
}

#[test]
fn damping_and_gravity_follow_their_closed_form() {
    for damping in [1e-3, 0.05, 1.0, 30.0, 1000.0f64] {
        let mut particles = only(dart().damping(damping).gravity_scale(2.0));
        for time in [0.01, 0.4, 4.9] {
            let reach = -(-damping * time).exp_m1() / damping;
            let wanted = [100.0 * reach, -2.0 * 9.81 * (time - reach) / damping, 0.0];
            let wanted = Vec3::from(wanted.map(|it| it as f32));
            let got = place(&seen(&mut particles, time, Texture::Glow)[0]);
            assert!(got.distance(wanted) < 1e-4 * wanted.length(), "{damping}: {got} {wanted}");
        }
    }
}

#[test]
fn speed_above_the_limit_is_lost_as_dampen_says() {
    // Half of the excess of 60 in each 1/30 s covers 60 / (30 ln 2) in all.
    for (dampen, excess) in [(1.0, 0.0), (0.5, 2.0 / 2f32.ln()), (0.0, 60.0)] {
        let mut particles = only(dart().speed_limit(40.0).dampen(dampen));
        assert_near(seen(&mut particles, 1.0, Texture::Glow)[0].position[0], 40.0 + excess, 1e-3);
    }
}

#[test]
fn sub_emitters_follow_their_parent_or_wait_for_its_death() {
    let trail =
        System::new().rate([10.0; 2]).duration(2.0).lifetime([9.0; 2]).texture(Texture::Smoke);
    let pop = System::new().burst(0.0, 3).texture(Texture::Spark);
    let parent = dart().lifetime([0.45; 2]).sub_emitter(Trigger::Birth, trail);
    let mut particles = only(parent.sub_emitter(Trigger::Death, pop));
    let mut places = |time, texture| -> Vec<f32> {
        seen(&mut particles, time, texture).iter().map(|it| it.position[0].round()).collect()
    };
    assert!(places(0.44, Texture::Spark).is_empty());
    assert_eq!(places(0.46, Texture::Spark), [45.0; 3]);
    assert_eq!(places(3.0, Texture::Smoke), [0.0, 10.0, 20.0, 30.0, 40.0]);
}

#[test]
fn shapes_emit_where_they_say() {
    let emitted = |shape| {
        let system = System::new().burst(0.0, 2000).shape(shape).radius(2.0).angle(0.5);
        seen(&mut only(system), 0.0, Texture::Glow).iter().map(place).collect::<Vec<_>>()
    };
    let ball = emitted(Shape::Sphere);
    assert!(ball.iter().sum::<Vec3>().length() / 2000.0 < 0.08);
    // Half the radius holds an eighth of the volume.
    assert!((200..300).contains(&ball.iter().filter(|it| it.length() < 1.0).count()));
    let widest =
        emitted(Shape::Cone).iter().map(|it| it.angle_between(Vec3::X)).fold(0.0, f32::max);
    assert_near(widest, 0.5, 0.005);
    let is_on_rim = |it: &Vec3| it.x.abs() < 1e-3 && (it.length() - 2.0).abs() < 1e-3;
    assert!(emitted(Shape::Circle).iter().all(is_on_rim));
}

#[test]
fn the_frame_rate_changes_nothing_and_the_seed_does() {
    let after_a_second = |frames: u32, seed| {
        let mut particles =
            playing_in(WorldDef::default(), &Effect::preset("burst").unwrap(), seed);
        (0..frames).for_each(|_| particles.advance(1.01 / f64::from(frames)).unwrap());
        seen(&mut particles, 1.01, Texture::Smoke).iter().map(place).collect::<Vec<_>>()
    };
    for seed in 0..3 {
        let wanted = after_a_second(1, seed);
        let is_wanted = |got: &Vec3| wanted.iter().any(|it| it.distance(*got) < 2e-3);
        for frames in [7, 60, 1000] {
            let got = after_a_second(frames, seed);
            assert!(got.len() == wanted.len() && got.iter().all(is_wanted), "{frames}");
        }
        assert!(!after_a_second(1, seed + 1).iter().any(is_wanted));
    }
}

#[test]
fn a_long_stream_keeps_its_count_its_order_and_its_precision() {
    let stream = System::new().rate([100.0; 2]).duration(600.0).shape(Shape::Cone).angle(0.0);
    let mut particles = only(stream.speed([100.0; 2]));
    for frame in 1..=5000 {
        let live = seen(&mut particles, f64::from(frame) * 0.1 + 1.005, Texture::Glow);
        assert_eq!(live.len(), 100);
        for (particle, older) in live.iter().zip(0u8..) {
            assert_near(particle.position[0], 99.5 - f32::from(older), 2e-3);
        }
    }
}

#[test]
fn in_2d_all_stays_in_the_plane_and_falls_down_the_screen() {
    let screen = WorldDef::default().dimensions(2).gravity([0.0, 600.0]);
    for name in Effect::PRESETS {
        let mut particles = playing_in(screen, &Effect::preset(name).unwrap(), 3);
        seen(&mut particles, 0.11, Texture::Glow);
        assert!(particles.count() > 0);
        for batch in particles.batches() {
            let corners = batch.instances.iter().flat_map(|it| batch.corners(it, Vec3::X, Vec3::Y));
            corners.for_each(|corner| assert!(corner.is_finite() && corner.z == 0.0, "{name}"));
        }
    }
    let mut stone = playing_in(screen, &Effect::new().system(dart().gravity_scale(1.0)), 0);
    assert_near(seen(&mut stone, 1.0, Texture::Glow)[0].position[1], 9.81 / 2.0, 1e-4);
}

#[test]
fn what_passes_the_capacity_is_dropped_and_counted() {
    let flood = System::new().burst(0.0, 1_000_000).burst(2.0, 30).capacity(100);
    let mut particles = only(flood);
    assert_eq!(seen(&mut particles, 0.5, Texture::Glow).len(), 100);
    assert_eq!(particles.dropped(), 999_900);
    assert!(seen(&mut particles, 1.5, Texture::Glow).is_empty());
    assert_eq!(seen(&mut particles, 2.5, Texture::Glow).len(), 30);
}

#[test]
fn textures_are_solid_somewhere_and_clear_in_the_corners() {
    for texture in Texture::ALL {
        let pixels = texture.pixels(64).unwrap();
        assert!(pixels.iter().any(|pixel| pixel[3] > 200), "{texture:?}");
        assert_eq!([0, 63, 63 * 64, 64 * 64 - 1].map(|at| pixels[at][3]), [0; 4], "{texture:?}");
    }
}
