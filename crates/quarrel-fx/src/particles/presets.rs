//! The ready-made effects. They are all of a size, so one scale suits a whole set.

use std::f64::consts::PI;

use super::{Blend, Form, Shape, System, Texture, Trigger};

const ANY_ROTATION: [f64; 2] = [-PI, PI];

pub(super) fn systems(name: &str) -> Option<Vec<System>> {
    Some(match name {
        "burst" => vec![flame(), debris(), sparks(), shock_wave()],
        "muzzle_flash" => vec![flash(), muzzle_smoke()],
        "smoke_trail" => vec![trail_smoke()],
        "rocket_trail" => vec![trail_smoke(), exhaust()],
        "glow_trail" => vec![glow()],
        "sparks" => vec![sparks().shape(Shape::Cone).angle(1.3)],
        "dust" => vec![dust()],
        _ => return None,
    })
}

fn fire() -> System {
    System::new().texture(Texture::Flame).radius(0.01).rotation(ANY_ROTATION).size([10.0; 2])
}

fn smoke(shade: [f64; 3], alpha: f64) -> System {
    let color = |alpha| [shade[0], shade[1], shade[2], alpha];
    System::new()
        .texture(Texture::Smoke)
        .order(-1)
        .rotation(ANY_ROTATION)
        .spin([-0.6, 0.6])
        .gradient([(0.0, color(alpha)), (0.3, color(alpha * 0.7)), (1.0, color(0.0))])
}

fn flame() -> System {
    (0..5)
        .fold(fire(), |flame, puff| flame.burst(0.045 * f64::from(puff), 20))
        .lifetime([2.0; 2])
        .speed([50.0, 210.0])
        .speed_limit(200.0)
        .dampen(1.0)
        .damping(4.0)
        .size_curve([(0.0, 1.0), (0.1, 3.8), (0.4, 4.6), (1.0, 1.5)])
        .gradient([
            (0.0, [1.0, 0.97, 0.6, 1.0]),
            (0.1, [1.0, 0.86, 0.3, 0.95]),
            (0.22, [1.0, 0.52, 0.1, 0.85]),
            (0.36, [0.72, 0.24, 0.08, 0.6]),
            (0.5, [0.22, 0.22, 0.26, 0.3]),
            (1.0, [0.3, 0.36, 0.44, 0.0]),
        ])
}

fn debris() -> System {
    let trail = smoke([0.42, 0.4, 0.4], 0.6)
        .rate([50.0, 60.0])
        .duration(2.0)
        .lifetime([0.7, 1.2])
        .speed([10.0, 20.0])
        .damping(2.0)
        .size([11.0, 15.0])
        .size_curve([(0.0, 0.5), (1.0, 1.5)]);
    System::new()
        .burst(0.1, 20)
        .radius(1.0)
        .form(Form::Mesh)
        .texture(Texture::Capsule)
        .gradient([(0.0, [0.13, 0.11, 0.1, 1.0])])
        .lifetime([1.5; 2])
        .speed([160.0; 2])
        .size([0.5, 3.0])
        .rotation(ANY_ROTATION)
        .spin([-4.0 * PI, 4.0 * PI])
        .gravity_scale(20.0)
        .sub_emitter(Trigger::Birth, trail)
}

fn sparks() -> System {
    System::new()
        .burst(0.0, 80)
        .radius(1.0)
        .form(Form::Stretched)
        .stretch(4.0)
        .texture(Texture::Spark)
        .blend(Blend::Additive)
        .order(1)
        .lifetime([0.2, 0.7])
        .speed([200.0, 250.0])
        .size([0.5, 2.0])
        .gradient([
            (0.0, [1.0, 1.0, 0.85, 1.0]),
            (0.7, [1.0, 0.75, 0.3, 1.0]),
            (1.0, [1.0, 0.4, 0.1, 0.0]),
        ])
}

fn shock_wave() -> System {
    System::new()
        .burst(0.0, 1)
        .radius(0.01)
        .form(Form::Flat)
        .texture(Texture::Ring)
        .lifetime([0.8; 2])
        .speed([10.0; 2])
        .size([30.0; 2])
        .size_curve([(0.0, 0.0), (1.0, 15.0)])
        .gradient([(0.0, [1.0; 4]), (0.4, [1.0, 1.0, 1.0, 0.6]), (1.0, [1.0, 1.0, 1.0, 0.0])])
}

fn flash() -> System {
    fire()
        .burst(0.0, 30)
        .shape(Shape::Cone)
        .angle(0.22)
        .lifetime([0.12, 0.26])
        .speed([40.0, 700.0])
        .damping(14.0)
        .size_curve([(0.0, 0.8), (0.35, 2.0), (1.0, 0.9)])
        .gradient([
            (0.0, [1.0, 1.0, 0.85, 1.0]),
            (0.45, [1.0, 0.78, 0.25, 0.9]),
            (1.0, [1.0, 0.35, 0.05, 0.0]),
        ])
}

/// A puff that is thrown out, stops and swells.
fn puff(shade: [f64; 3], angle: f64, speed: [f64; 2]) -> System {
    smoke(shade, 0.5)
        .burst(0.0, 16)
        .shape(Shape::Cone)
        .angle(angle)
        .lifetime([0.9, 1.8])
        .speed(speed)
        .damping(4.0)
        .size([14.0, 22.0])
        .size_curve([(0.0, 0.3), (0.2, 1.1), (1.0, 1.9)])
}

fn muzzle_smoke() -> System {
    puff([0.8, 0.79, 0.77], 0.45, [20.0, 200.0]).gravity_scale(-3.0)
}

fn dust() -> System {
    puff([0.66, 0.58, 0.46], 1.4, [20.0, 80.0])
}

fn trail_smoke() -> System {
    smoke([1.0; 3], 0.5)
        .rate([120.0; 2])
        .lifetime([1.0, 1.6])
        .speed([1.0, 5.0])
        .size([8.0, 11.0])
        .size_curve([(0.0, 0.55), (1.0, 1.7)])
}

fn exhaust() -> System {
    fire()
        .rate([180.0; 2])
        .shape(Shape::Cone)
        .angle(0.15)
        .lifetime([0.08, 0.16])
        .speed([40.0, 90.0])
        .size_curve([(0.0, 0.8), (1.0, 0.3)])
        .gradient([
            (0.0, [1.0, 0.98, 0.75, 1.0]),
            (0.4, [1.0, 0.65, 0.15, 0.9]),
            (1.0, [0.9, 0.25, 0.05, 0.0]),
        ])
}

fn glow() -> System {
    System::new()
        .rate([240.0; 2])
        .blend(Blend::Additive)
        .lifetime([0.4; 2])
        .size([10.0; 2])
        .size_curve([(0.0, 1.0), (1.0, 0.2)])
        .gradient([(0.0, [1.0, 0.85, 0.45, 0.7]), (1.0, [1.0, 0.3, 0.1, 0.0])])
}
