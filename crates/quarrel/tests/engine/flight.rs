//! The laws of flight against RK4 in `f64`, recurrences and closed forms.

use std::f64::consts::PI;

use quarrel::glam::{DVec3, dvec3};
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

const DT: f64 = 1.0 / 60.0;
const GRAVITY: DVec3 = dvec3(0.0, -9.81, 0.0);

/// The laws as differential equations, sharing no code with the engine.
#[derive(Clone, Debug, Default)]
struct Model {
    radius: f64,
    length: f64,
    mass: f64,
    gravity_scale: f64,
    damping: f64,
    /// Speeds and coefficients.
    drag: Vec<(f64, f64)>,
    by_reynolds: bool,
    wind: DVec3,
    air_thins: bool,
    lift: f64,
    spin_decay: f64,
    pitch: f64,
    drift: f64,
    angular_damping: f64,
}

/// Position, velocity, spin across the first nose, nose, the nose's angular velocity, and (in x)
/// spin about the nose.
type State = [DVec3; 6];

impl Model {
    fn any(dice: &mut Dice) -> Self {
        let mut maybe = |least, most| dice.between(least, most) * dice.pick(&[0.0, 1.0]);
        let (damping, lift, spin_decay) = (maybe(0.0, 1.0), maybe(-0.8, 0.8), maybe(0.0, 1.5));
        let (pitch, drift, angular_damping) = (maybe(0.0, 0.3), maybe(-0.8, 0.8), maybe(0.0, 4.0));
        let radius = dice.between(0.02, 0.15);
        let points = (0..dice.pick(&[0, 1, 1, 5, 5])).map(|at| f64::from(at) * 25.0 + 5.0);
        Self {
            drag: points.map(|speed| (speed, dice.between(0.1, 0.6))).collect(),
            radius,
            length: radius * dice.between(2.0, 8.0),
            mass: radius.powi(3) * dice.between(500.0, 10_000.0),
            gravity_scale: dice.pick(&[1.0, 1.0, 0.0, 2.5]),
            by_reynolds: dice.pick(&[false, true]),
            wind: dice.vector(12.0) * dice.pick(&[0.0, 1.0]),
            air_thins: dice.pick(&[false, true]),
            damping,
            lift,
            spin_decay,
            pitch,
            drift,
            angular_damping,
        }
    }

    fn build(&self, stepper: Stepper) -> (World, KindId) {
        let kind = Kind::new()
            .radius(self.radius)
            .length(self.length)
            .mass(self.mass)
            .gravity_scale(self.gravity_scale)
            .damping(self.damping)
            .lift_coefficient(self.lift)
            .spin_decay(self.spin_decay)
            .pitch_coefficient(self.pitch)
            .drift_coefficient(self.drift)
            .angular_damping(self.angular_damping);
        let reynolds =
            self.drag.iter().map(|&(speed, cd)| (speed * 2.0 * self.radius / 1.5e-5, cd));
        let kind = match self.drag[..] {
            [] => kind,
            [(_, constant)] => kind.drag_coefficient(constant),
            _ if self.by_reynolds => kind.drag_table(DragTable::by_reynolds(reynolds)),
            _ => kind.drag_table(DragTable::by_speed(self.drag.clone())),
        };
        range(WorldDef::default().wind(self.wind).air_thins(self.air_thins).stepper(stepper), kind)
    }

    fn launch(&self, position: DVec3, velocity: DVec3, spin: DVec3) -> State {
        let nose = if self.pitch == 0.0 && self.drift == 0.0 { O } else { velocity.normalize() };
        [position, velocity, spin - nose * spin.dot(nose), nose, O, X * spin.dot(nose)]
    }

    fn density(&self, height: f64) -> f64 {
        let lower = (1.0 - 2.1904e-5 * height.min(9300.0)).powf(4.399);
        let upper = (-(height - 9300.0).max(0.0) / 8264.1).exp();
        1.206 * if self.air_thins { lower * upper } else { 1.0 }
    }

    fn drag_coefficient(&self, speed: f64) -> f64 {
        let rises = self.drag.windows(2).map(|pair| {
            (pair[1].1 - pair[0].1)
                * ((speed - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0)
        });
        self.drag.first().map_or(0.0, |first| first.1) + rises.sum::<f64>()
    }

    /// The acceleration by drag, lift and drift.
    fn air(&self, [position, velocity, spin, nose, _, roll]: State) -> DVec3 {
        let (u, area) = (velocity - self.wind, PI * self.radius.powi(2));
        let drag = -0.5 * u.length() * u * self.drag_coefficient(u.length());
        let side = self.lift * spin.cross(u) + self.drift * u.cross(nose * roll.x);
        (drag + 2.0 * self.length * side) * self.density(position.y) * area / self.mass
    }

    fn rates(&self, state: State) -> State {
        let [position, velocity, spin, nose, tumble, roll] = state;
        let (u, volume) = (velocity - self.wind, PI * self.radius.powi(2) * self.length);
        let attack = nose.cross(u).normalize_or_zero() * nose.cross(u).length().atan2(nose.dot(u));
        let moment = self.density(position.y) * u.length_squared() * volume * self.pitch * attack;
        let inertia = self.mass * (3.0 * self.radius.powi(2) + self.length.powi(2)) / 12.0;
        [
            velocity,
            GRAVITY * self.gravity_scale - self.damping * velocity + self.air(state),
            -self.spin_decay * spin,
            tumble.cross(nose),
            moment / inertia - self.angular_damping * tumble,
            -self.spin_decay * roll,
        ]
    }

    fn rk4(&self, state: State, dt: f64) -> State {
        let along =
            |from: State, rates: State, dt: f64| std::array::from_fn(|i| from[i] + rates[i] * dt);
        let a = self.rates(state);
        let b = self.rates(along(state, a, dt / 2.0));
        let c = self.rates(along(state, b, dt / 2.0));
        let d = self.rates(along(state, c, dt));
        [(a, 6.0), (b, 3.0), (c, 3.0), (d, 6.0)]
            .into_iter()
            .fold(state, |sum, (rates, part)| along(sum, rates, dt / part))
    }
}

#[test]
fn every_law_stays_within_a_thousandth_of_the_path_of_rk4() {
    let (mut stiff, mut failures) = (0, Vec::new());
    for seed in 0..500 {
        let dice = &mut Dice(seed);
        let model = Model::any(dice);
        let (mut world, kind) = model.build(Stepper::Quarrel);
        let position = Y * dice.pick(&[0.0, 3000.0, 9280.0, 15_000.0]);
        let (muzzle, carrier) =
            (dice.vector(1.0) * dice.pick(&[15.0, 60.0, 200.0]), dice.vector(10.0));
        let spin = dice.vector(1.0) * dice.pick(&[20.0, 300.0]);
        let shot = Shot::new(kind, position, muzzle).carrier_velocity(carrier).spin(spin);
        stiff += u32::from(world.tick_rate_needed(&shot).unwrap() > 60.0);
        let shot = world.fire(shot).unwrap();
        let (mut state, mut path, mut error) =
            (model.launch(position, muzzle + carrier, spin), 0.0, 0f64);
        for _ in 0..180 {
            world.step();
            state = (0..16).fold(state, |state, _| model.rk4(state, DT / 16.0));
            path += state[1].length() * DT;
            error = error.max(world.shot(shot).unwrap().position.distance(state[0]));
        }
        if error > 1e-3 * path {
            failures.push(format!("seed {seed}: {error} m off in {path} m: {model:?}"));
        }
    }
    assert!(stiff > 10 && failures.is_empty(), "{stiff} took substeps:\n{}", failures.join("\n"));
}

#[test]
fn the_nose_swings_as_rk4_says_and_lags_above_the_path() {
    let (radius, length, mass, gravity_scale) = (0.05, 0.6, 2.0, 1.0);
    let model = Model {
        radius,
        length,
        mass,
        gravity_scale,
        pitch: 0.2,
        angular_damping: 5.0,
        ..Model::default()
    };
    let (mut world, kind) = model.build(Stepper::Quarrel);
    let shot = world.fire(Shot::new(kind, O, [30.0, 20.0])).unwrap();
    run(&mut world, 3.0);
    let expected =
        (0..900).fold(model.launch(O, dvec3(30.0, 20.0, 0.0), O), |it, _| model.rk4(it, DT / 5.0));
    let found = world.shot(shot).unwrap();
    assert_near!(found.nose, expected[3], 1e-3);
    assert!(found.nose.y > found.velocity.normalize().y + 0.01);
}

#[test]
fn the_engines_steppers_follow_their_recurrences_with_drag_and_lift() {
    for seed in 0..90 {
        let dice = &mut Dice(seed);
        let model = Model { pitch: 0.0, drift: 0.0, spin_decay: 0.0, ..Model::any(dice) };
        let stepper =
            [Stepper::Unity, Stepper::Unity2d, Stepper::Godot, Stepper::Rapier][seed as usize % 4];
        let (mut world, kind) = model.build(stepper);
        let mut state = model.launch(Y * 2000.0, dice.vector(60.0), dice.vector(50.0));
        let shot = world.fire(Shot::new(kind, state[0], state[1]).spin(state[2])).unwrap();
        run(&mut world, 2.0);
        for _ in 0..120 {
            let kick = (model.air(state) + GRAVITY * model.gravity_scale) * DT;
            // Rapier's four substeps move at ¼, ½, ¾ and all of the kick, before any damping.
            let substepped = state[1] + kick * 0.625;
            state[1] = match stepper {
                Stepper::Unity => (state[1] + kick) * (1.0 - model.damping * DT),
                Stepper::Unity2d | Stepper::Rapier => {
                    (state[1] + kick) / (1.0 + model.damping * DT)
                }
                _ => state[1] * (1.0 - model.damping * DT) + kick,
            };
            state[0] += DT * if stepper == Stepper::Rapier { substepped } else { state[1] };
        }
        assert_near!(world.shot(shot).unwrap().position, state[0], 2e-3);
    }
}

#[test]
fn right_handed_spin_drifts_right_and_left_handed_left() {
    for hand in [1.0, -1.0] {
        let shell =
            Kind::new().radius(0.05).length(0.4).pitch_coefficient(0.3).drift_coefficient(0.785);
        let (mut world, kind) = range(earth(), shell);
        let velocity = dvec3(50.0, 20.0, 0.0);
        let shot = world
            .fire(Shot::new(kind, O, velocity).spin(velocity * hand * 4.0).report(true))
            .unwrap();
        run(&mut world, 4.0);
        let side = world.shot(shot).unwrap().position.z;
        assert!(side * hand > 0.1, "{side}");
        assert_near!(world.flight_report(shot).unwrap().drift(), side);
    }
}

#[test]
fn lift_keeps_the_airspeed_and_drag_never_reverses_a_shot() {
    let (mut world, curving) = range(space(), Kind::new().radius(0.5).lift_coefficient(5.0));
    let stopping =
        world.add_kind(Kind::new().radius(5.0).mass(1e-3).drag_coefficient(9.0)).unwrap();
    let [curving, stopping] = [curving, stopping]
        .map(|kind| world.fire(Shot::new(kind, O, X * 100.0).spin(Z * 40.0)).unwrap());
    for _ in 0..60 {
        world.step();
        assert_near!(world.shot(curving).unwrap().velocity.length(), 100.0, 1e-2);
        assert!((0.0..1.0).contains(&world.shot(stopping).unwrap().velocity.x));
    }
}

#[test]
fn the_report_matches_the_parabola() {
    let (mut world, kind) = range(earth(), Kind::new());
    world.add_obstacle(Obstacle::plane(-25.0 * Y, Y)).unwrap();
    let [up, down] = [20.0, -20.0]
        .map(|rise| world.fire(Shot::new(kind, O, [18.0, rise, 24.0]).report(true)).unwrap());
    run(&mut world, 6.0);
    // 20t − 5t² = −25  =>  t = 5, falling at 30 m/s; the level speed is 30 m/s too.
    let report = world.flight_report(up).unwrap();
    assert_near!(report.apex(), 20.0, 1e-3);
    assert_near!(report.range().unwrap(), 120.0, 1e-2);
    assert_near!(report.distance(), 150.0, 1e-2);
    assert_near!(report.flight_time(), 5.0);
    assert_near!(report.impact_speed().unwrap(), 30.0 * 2f64.sqrt(), 1e-3);
    assert_near!(report.impact_angle().unwrap(), PI / 4.0);
    assert_near!(report.drift(), 0.0);
    let report = world.flight_report(down).unwrap();
    assert_eq!((report.apex(), report.range()), (0.0, None));
    assert_near!(report.flight_time(), 1.0);
}

#[test]
fn a_slow_shot_moves_far_from_the_origin() {
    for x in [1e6, 9e8] {
        let (mut world, kind) = range(space(), Kind::new());
        let shot = world.fire(Shot::new(kind, X * x, X)).unwrap();
        run(&mut world, 1.0);
        assert_near!(world.shot(shot).unwrap().position.x, x + 1.0);
    }
}

#[test]
fn the_tick_rate_needed_is_twenty_times_the_rate_of_change() {
    let ball = Kind::new().radius(PI.sqrt().recip()).length(1.0).mass(10.0);
    let kind = ball.drag_coefficient(0.5).damping(2.0).lift_coefficient(0.25);
    let (world, kind) = range(space().air_density(1.0).wind(-10.0 * X), kind);
    // On an area of 1 m²: drag ½ · 0.5 · 40 / 10 = 1, and turning 0.25 · 2 · 60 / 10 = 3.
    let shot = Shot::new(kind, O, 30.0 * X).spin(60.0 * Z);
    assert_near!(world.tick_rate_needed(&shot).unwrap(), 20.0 * (1.0 + 2.0 + 3.0), 1e-3);
}

#[test]
fn a_smooth_sphere_has_its_plateau_and_its_fall_in_drag() {
    // The standard drag curve of a sphere: about 0.4 at Re = 10⁴, and about 0.1 past the crisis.
    for (reynolds, coefficient) in [(1e4, 0.4), (5e5, 0.1)] {
        let ball = Kind::new().radius(0.1).mass(0.1).drag_table(DragTable::smooth_sphere());
        let (mut world, kind) = range(space().tick_rate(1000.0).air_density(1.0), ball);
        let speed = reynolds * 1.5e-5 / 0.2;
        let shot = world.fire(Shot::new(kind, O, X * speed)).unwrap();
        run(&mut world, 0.05);
        // 1/v grows by ½ρACd/m each second.
        let growth = (1.0 / world.shot(shot).unwrap().velocity.x - 1.0 / speed) / 0.05;
        assert_near!(growth / (0.5 * PI * 0.1), coefficient, 0.03);
    }
}

#[test]
fn a_stepper_has_its_engines_top_speed_in_the_worlds_units() {
    for (stepper, units, top) in [
        (Stepper::Rapier, 1.0, 400.0),
        (Stepper::Rapier, 2.0, 800.0),
        (Stepper::GodotJolt, 1.0, 500.0),
        (Stepper::Godot, 1.0, 900.0),
    ] {
        let (mut world, kind) = range(space().stepper(stepper).units_per_meter(units), Kind::new());
        let shot = world.fire(Shot::new(kind, O, 900.0 * X)).unwrap();
        run(&mut world, 1.0);
        assert!((world.shot(shot).unwrap().position.x - top).abs() < 0.01, "{stepper:?}");
    }
}

#[test]
fn reports_among_many_shots_give_the_textbook_figures() {
    for asks_the_game in [false, true] {
        let (mut world, stone) = range(earth(), Kind::new());
        world.add_obstacle(Obstacle::cuboid(-6.0 * Y, [900.0, 2.0, 900.0])).unwrap();
        let rise = |index: u32| 5.0 + f64::from(index) / 30.0;
        let throw = |it| Shot::new(stone, O, 3.0 * X + rise(it) * Y).report(it % 3 > 0);
        let ids = world.fire_all((0..300).map(throw)).unwrap();
        let mut landed = 0;
        while world.shot_count() > 0 {
            if asks_the_game {
                world.begin_step().finish()
            } else {
                world.step()
            }
            for event in world.events() {
                let index = ids.iter().position(|&id| id == event.shot()).unwrap() as u32;
                let Ok(report) = world.flight_report(event.shot()) else { continue };
                let (up, down) = (rise(index), (rise(index).powi(2) + 100.0).sqrt());
                assert_near!(report.apex(), up * up / 20.0, 1e-3);
                assert_near!(report.range().unwrap(), 0.6 * up, 1e-3);
                assert_near!(report.flight_time(), (up + down) / 10.0, 1e-3);
                landed += 1;
            }
        }
        assert_eq!(landed, 200);
    }
}
