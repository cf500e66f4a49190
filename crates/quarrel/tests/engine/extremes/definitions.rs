//! Random worlds, kinds, patterns and obstacles.

use std::f64::consts::{PI, TAU};

use quarrel::limits::{COORDINATE, SPEED, TICK_RATE};
use quarrel::*;
use quarrel_cross::Dice;

use super::numbers::*;

pub(super) const MANEUVERS: [Maneuver; 5] =
    [Maneuver::Brake, Maneuver::Face, Maneuver::Cruise, Maneuver::Intercept, Maneuver::Pursue];

pub(super) fn world_def(dice: &mut Dice) -> WorldDef {
    use Stepper::*;
    // A tick of a whole second meets every bound on work, and takes long.
    let rate = if below(dice, 8) == 0 { 1.0 } else { dice.pick(&[60.0, TICK_RATE]) };
    let def = WorldDef::default()
        .tick_rate(rate)
        .gravity(vector(dice, SPEED))
        .air_density(number(dice, 1e6))
        .air_viscosity(number(dice, 1e6))
        .max_shots(60)
        .history_ticks(dice.pick(&[0, 4]))
        .max_events(dice.pick(&[0, 3, 1000, 1000]))
        .air_thins(flip(dice))
        .dimensions(dice.pick(&[2, 3, 3]))
        .stepper(dice.pick(&[Quarrel, Quarrel, Quarrel, Unity, Unity2d, Godot, GodotJolt, Rapier]));
    let corner = vector(dice, COORDINATE).abs() + number(dice, 1e3);
    let variants = [def, def, def.up(vector(dice, 1e300)), def.bounds(-corner, corner)];
    dice.pick(&variants)
}

pub(super) fn kind(dice: &mut Dice) -> Kind {
    let mut kind = Kind::new().radius(number(dice, 1e6)).pierce(dice.pick(&[0, 2, u32::MAX]));
    if below(dice, 2) == 0 {
        let lost = dice.pick(&[Lost::FlyOn, Lost::LastPlace, Lost::Nearest, Lost::Burst]);
        kind = kind.steer(steer(dice)).when_lost(lost);
    }
    for _ in 0..dice.pick(&[1, 3, 6]) {
        let (size, sign) = (number(dice, 1e6), dice.pick(&[1.0, -1.0]));
        let bounce = Bounce::new(number(dice, 1.0)).friction(number(dice, 1e3)).rest_speed(size);
        kind = match below(dice, 34) {
            0 => kind.mass(size * size),
            1 => kind.length(size).inertia(number(dice, 1e24)),
            2 => kind.max_speed(size),
            3 => kind.gravity_scale(sign * number(dice, 1e3)),
            4 => kind.damping(size),
            5 => kind.drag_coefficient(size),
            6 => kind.drag_table(DragTable::by_reynolds([
                (0.0, size),
                (number(dice, 1e12), number(dice, 1e6)),
            ])),
            7 => kind.lift_coefficient(sign * size),
            8 => kind.pitch_coefficient(sign * size),
            9 => kind.drift_coefficient(sign * size),
            10 => kind.spin_decay(size).angular_damping(number(dice, 1e6)),
            11 => kind.bounce(bounce.ball(true).rolling_resistance(number(dice, 1e3))),
            12 => kind.interpolate(true),
            13 => kind.speed_curve(curve(dice, 1e3)),
            14 => kind.turn_curve(curve(dice, 6e3)),
            15 => kind.wave(curve(dice, 1e6), number(dice, TICK_RATE)),
            16 => kind.time_scale(number(dice, 100.0)),
            17 => kind.max_distance(size),
            18 => kind.burst_radius(number(dice, COORDINATE)),
            19 => kind.on_contact(1, dice.pick(&[Response::Stick, Response::Pierce])),
            20 => kind.bounce(bounce.limit(3)).on_contact(1, Response::Bounce),
            21 => kind.lifetime(size),
            22 => kind.penetration(number(dice, COORDINATE)),
            23 => kind.trigger_radius(size).burst_cover(1).keeps_distance(true),
            24 => kind.intercepts(1),
            25 => kind.bounce(bounce.max_angle(number(dice, 1.5))),
            26 => kind.chain(Chain::new(dice.pick(&[1, u32::MAX]), number(dice, COORDINATE))),
            27 => kind.rehit_time(size.max(1e-3)).on_contact(1, Response::Pierce),
            28 => kind.shape(ShotShape::Capsule).length(size),
            29 => kind.tail_time(number(dice, 0.4)),
            30 => kind.lift_table(LiftTable::new([(0.0, 0.0), (size, sign * number(dice, 100.0))])),
            31 => {
                kind.drag_table(DragTable::by_spin_ratio([(0.0, 0.2), (size, number(dice, 100.0))]))
            }
            _ => kind.bounce(bounce),
        };
    }
    kind
}

fn steer(dice: &mut Dice) -> Steer {
    match below(dice, 5) {
        0 => homing(dice).into(),
        4 => Orbit::new(curve(dice, 1e6), curve(dice, 6e3)).into(),
        1 => arrive(dice).into(),
        2 => Rocket::new(number(dice, 1e30))
            .turn_rate(number(dice, 1e6))
            .boost_time(number(dice, 1.0))
            .wait_time(number(dice, 1.0))
            .terminal_distance(number(dice, COORDINATE))
            .burst_distance(number(dice, COORDINATE))
            .kp(number(dice, 1e6))
            .kd(number(dice, 1e6))
            .classic_terminal(flip(dice))
            .into(),
        _ => Steer::stages((0..=below(dice, 3)).map(|index| stage(dice, index.to_string()))),
    }
}

fn homing(dice: &mut Dice) -> Homing {
    let rate = if flip(dice) { curve(dice, 1e6) } else { number(dice, 1e6).into() };
    let homing = Homing::new(rate).lead(flip(dice));
    match below(dice, 6) {
        0 => homing.delay(number(dice, 1e9)),
        1 => homing.view(number(dice, TAU)),
        2 => homing.burst_distance(number(dice, COORDINATE)),
        3 => homing.wobble(number(dice, 1.0), number(dice, TICK_RATE)),
        _ => homing,
    }
}

pub(super) fn arrive(dice: &mut Dice) -> Arrive {
    let plain = Arrive::new(number(dice, SPEED));
    let variants = [plain, plain.ease(number(dice, 1e6)), plain.tolerance(number(dice, 1e6))];
    dice.pick(&variants)
}

fn stage(dice: &mut Dice, name: String) -> Stage {
    use Until::*;
    let thrust = number(dice, 1e30);
    let stage = match below(dice, 4) {
        0 => Stage::coast(name).thrust(thrust),
        1 => Stage::homing(name, homing(dice)).thrust(thrust),
        2 => Stage::arrive(name, arrive(dice)),
        _ => Stage::maneuver(name, dice.pick(&MANEUVERS))
            .thrust(thrust)
            .gains(number(dice, 1e6), number(dice, 1e6)),
    };
    let (size, angle) = (number(dice, 1e6), number(dice, PI));
    let measured = dice.pick(&[Time, Time, Nearer, Farther, Slower, Faster])(size);
    stage.until(dice.pick(&[measured, measured, measured, Aligned(angle), Arrived, Launch]))
}

pub(super) fn pattern(dice: &mut Dice, kind: KindId) -> Pattern {
    let (count, angle) = (dice.pick(&[1, 2, 7, limits::SHOTS]), number(dice, TAU));
    let layouts = [Pattern::spiral, Pattern::fan, Pattern::cone];
    let pattern = dice.pick(&layouts)(kind, count, angle).speed(number(dice, SPEED));
    let variants = [
        pattern.spread(number(dice, PI)),
        pattern.radius(number(dice, 1e6)).pierce(1),
        pattern.offset(number(dice, COORDINATE)),
        pattern.inherit_velocity(number(dice, 1e3)),
        pattern.direction(vector(dice, 1e300)).axis(vector(dice, 1e300)),
    ];
    dice.pick(&variants)
}

pub(super) fn obstacle(dice: &mut Dice) -> Result<Obstacle> {
    let [a, b, c, d] = [(); 4].map(|()| vector(dice, COORDINATE));
    let size = number(dice, COORDINATE);
    let obstacle = match below(dice, 11) {
        7 => Obstacle::convex(Hull::new([a, b, c, d, -a])?),
        8 => Obstacle::convex(Hull::new([a, b, c, d].map(|it| it.with_z(0.0)))?),
        9 => Obstacle::polygon(Polygon::new([a, b, c, d])?),
        0 => Obstacle::plane(a, b),
        1 => Obstacle::sphere(a, size),
        2 => Obstacle::cuboid(a, b.abs() + c.abs()),
        3 => Obstacle::capsule(a, b, size),
        4 => Obstacle::mesh(Mesh::new([a, b, c, d], [[0, 1, 2], [0, 1, 3], [2, 2, 3]])?),
        5 => {
            let heights = [a.x, b.y, c.z, d.y].map(|height| height as f32);
            let size = [size, number(dice, COORDINATE)];
            Obstacle::heightfield(Heightfield::new(dice.pick(&[2, 4]), heights, size)?)
        }
        6 => {
            let hills = Hills::new([size; 2]).samples([3, dice.pick(&[1, 3])]);
            let hills = hills.height(number(dice, 1e9)).wavelength(number(dice, 1e9));
            Obstacle::heightfield(hills.build()?)
        }
        _ => Obstacle::tiles(Tiles::new([3, 2], size / 3.0, |_| flip(dice))?).position(a),
    };
    let spin = vector(dice, 1e3);
    let obstacle = match below(dice, 12) {
        0 => obstacle.one_way(c),
        1 => obstacle.angular_velocity(dice.pick(&[spin, spin.z * quarrel::glam::DVec3::Z])),
        2 => obstacle.resistance(number(dice, 1e9)),
        _ => obstacle,
    };
    Ok(obstacle.restitution_scale(number(dice, 1e3)).friction_scale(number(dice, 1e3)))
}

pub(super) fn region(dice: &mut Dice) -> Region {
    let ([a, b], size) = ([(); 2].map(|()| vector(dice, COORDINATE)), number(dice, COORDINATE));
    dice.pick(&[Region::sphere(a, size), Region::behind(a, b), Region::everywhere()])
}

pub(super) fn game_hit(dice: &mut Dice) -> GameHit {
    let segment = dice.pick(&[0, 0, 0, 1, usize::MAX]);
    GameHit::new(segment, 9, number(dice, 1.0), vector(dice, COORDINATE))
        .surface_velocity(vector(dice, SPEED))
        .depth(number(dice, 1e6))
        .restitution_scale(number(dice, 1e3))
        .friction_scale(number(dice, 1e3))
}

/// Seconds that come to a few ticks, or that are out of range.
pub(super) fn few_ticks(dice: &mut Dice, world: &World) -> f64 {
    number(dice, 8.0) / world.tick_rate()
}

/// The crowd's script with extreme numbers in it.
pub(super) fn script(dice: &mut Dice) -> String {
    let numbers = ["0", "-1", "1e300", "0/0", "1/0", "-1/0", "1e-300", "1e9*1e9*$rand", "$9"];
    let parts = ["0.4", "14", "11", "0.5", "90", "$1 / 30", "1 + $1", "3 * $rand"];
    (0..2).fold(quarrel_cross::SCRIPT.into(), |text, _| {
        text.replace(dice.pick(&parts), dice.pick(&numbers))
    })
}

pub(super) fn field(dice: &mut Dice, targets: &[TargetId]) -> Field {
    let (place, strength) =
        (vector(dice, COORDINATE), number(dice, 1e15) * dice.pick(&[1.0, -1.0]));
    let mut field = match below(dice, 5) {
        0 => Field::point(place, strength).falloff(below(dice, 3)),
        1 => Field::point(place, strength).core(number(dice, COORDINATE)),
        2 => Field::vortex(place, strength).axis(vector(dice, 1e300)),
        3 => Field::uniform(vector(dice, SPEED)),
        _ => Field::medium().density(number(dice, 1e6)).flow(vector(dice, SPEED)),
    };
    if flip(dice) {
        field = field.region(region(dice));
    }
    match below(dice, 3) {
        0 => field.ride(dice.pick(targets)),
        1 => field.velocity(vector(dice, SPEED)),
        _ => field,
    }
}
