//! Fields, tables by spin ratio, and units.

use std::f64::consts::{PI, TAU};

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

const RADIUS: f64 = 0.1;
const MASS: f64 = 5.0;
const DRAG: f64 = 0.5;
const VOLUME: f64 = 4.0 / 3.0 * PI * RADIUS * RADIUS * RADIUS;

fn ball() -> Kind {
    Kind::new().radius(RADIUS).mass(MASS).drag_coefficient(DRAG)
}

/// A random field, which can also say what it does at a place.
#[derive(Clone, Copy)]
struct Known {
    sort: u32,
    center: DVec3,
    vector: DVec3,
    strength: f64,
    falloff: u32,
    /// The radius of its region.
    reach: Option<f64>,
}

const CORE: f64 = 3.0;
const MEDIUM: f64 = 40.0;

impl Known {
    fn random(dice: &mut Dice, sort: u32) -> Self {
        let (falloff, reach) = (dice.pick(&[0, 1, 2]), dice.between(6.0, 14.0));
        let strength = dice.between(-3.0, 8.0) * 8f64.powi(falloff as i32);
        let reach = (sort == 3 || dice.pick(&[true, false])).then_some(reach);
        Self { sort, center: dice.vector(15.0), vector: dice.vector(5.0), strength, falloff, reach }
    }

    /// In a world with so many units to the metre.
    fn field(&self, units: f64) -> Field {
        let Self { center, vector, falloff, .. } = *self;
        let strength = self.strength * units.powi(falloff as i32 + 1);
        let field = match self.sort {
            0 => Field::point(center * units, strength).falloff(falloff).core(CORE * units),
            1 => Field::vortex(center * units, strength)
                .falloff(falloff)
                .core(CORE * units)
                .axis(vector),
            2 => Field::uniform(vector * units),
            _ => Field::medium().density(MEDIUM).flow(vector * units),
        };
        self.reach
            .into_iter()
            .fold(field, |it, reach| it.region(Region::sphere(center * units, reach * units)))
    }
}

fn random_fields(dice: &mut Dice) -> [Known; 5] {
    [0, 0, 1, 2, 3].map(|sort| Known::random(dice, sort))
}

fn among(def: WorldDef, kind: Kind, fields: &[Known], units: f64) -> (World, KindId) {
    let (mut world, kind) = range(def, kind);
    fields.iter().for_each(|it| _ = world.add_field(it.field(units)).unwrap());
    (world, kind)
}

fn acceleration(fields: &[Known], [position, velocity]: [DVec3; 2]) -> DVec3 {
    let (mut pull, mut medium) = (-10.0 * Y, None);
    for it in
        fields.iter().filter(|it| it.reach.is_none_or(|reach| position.distance(it.center) < reach))
    {
        let axis = it.vector.normalize();
        let way =
            if it.sort == 0 { it.center - position } else { axis.cross(position - it.center) };
        match it.sort {
            0 | 1 => pull += way * it.strength / way.length().max(CORE).powi(it.falloff as i32 + 1),
            2 => pull += it.vector,
            _ => medium = Some(it.vector),
        }
    }
    let (density, through) = medium.map_or((1.225, velocity), |flow| (MEDIUM, velocity - flow));
    let lifted = medium.map_or(0.0, |_| MEDIUM * VOLUME / MASS);
    pull * (1.0 - lifted)
        - through * through.length() * (0.5 * density * PI * RADIUS * RADIUS * DRAG / MASS)
}

/// Where it ends, and the length of its path.
fn runge_kutta(fields: &[Known], mut state: [DVec3; 2], seconds: f64) -> (DVec3, f64) {
    const STEPS: u32 = 8000;
    let (dt, mut length) = (seconds / f64::from(STEPS), 0.0);
    for _ in 0..STEPS {
        let slope = |by: [DVec3; 2], dt: f64| {
            let at = [0, 1].map(|part| state[part] + by[part] * dt);
            [at[1], acceleration(fields, at)]
        };
        let a = slope([O; 2], 0.0);
        let b = slope(a, dt / 2.0);
        let c = slope(b, dt / 2.0);
        let d = slope(c, dt);
        state = [0, 1]
            .map(|part| state[part] + (a[part] + 2.0 * (b[part] + c[part]) + d[part]) * (dt / 6.0));
        length += state[1].length() * dt;
    }
    (state[0], length)
}

#[test]
fn flight_through_random_fields_is_within_a_thousandth_of_runge_kutta() {
    for seed in 0..60 {
        let dice = &mut Dice(seed);
        let (fields, start) =
            (random_fields(dice), [dice.vector(12.0), dice.vector(15.0) + 8.0 * Y]);
        let (mut world, kind) = among(earth().air_density(1.225), ball(), &fields, 1.0);
        let shot = world.fire(Shot::new(kind, start[0], start[1])).unwrap();
        run(&mut world, 3.0);
        let (end, length) = runge_kutta(&fields, start, 3.0);
        let miss = world.shot(shot).unwrap().position.distance(end);
        assert!(miss < 1e-3 * length, "seed {seed}: {miss} m off in {length} m");
    }
}

#[test]
fn an_orbit_keeps_its_energy_for_a_hundred_turns() {
    for (distance, speed) in [(10.0, 10.0), (10.0, 7.0), (10.0, 12.0), (3.0, 17.0), (2.0, 22.0)] {
        let (mut world, kind) = range(space(), Kind::new());
        world.add_field(Field::point(O, 1000.0)).unwrap();
        let shot = world.fire(Shot::new(kind, distance * X, speed * Y)).unwrap();
        let energy = speed * speed / 2.0 - 1000.0 / distance;
        let period = TAU * ((-500.0 / energy).powi(3) / 1000.0).sqrt();
        while world.time() < 100.0 * period {
            world.step_ticks(37).unwrap();
            let now = world.shot(shot).unwrap();
            let kept =
                (now.velocity.length_squared() / 2.0 - 1000.0 / now.position.length()) / energy;
            assert!(
                (kept - 1.0).abs() < 1e-3,
                "{speed} m/s at {distance} m: {kept} at {} s",
                world.time()
            );
        }
    }
}

#[test]
fn a_prediction_among_fields_is_the_flight() {
    let mut crossings = 0;
    for seed in 0..30 {
        let dice = &mut Dice(seed);
        let (mut world, kind) =
            among(earth(), ball().bounce(Bounce::new(0.6)), &random_fields(dice), 1.0);
        world.add_obstacle(Obstacle::plane(-16.0 * Y, Y)).unwrap();
        let host = world
            .add_target(Target::sphere(dice.vector(9.0), 0.5).velocity(dice.vector(3.0)))
            .unwrap();
        world.add_field(Field::point(Y, 90.0).ride(host)).unwrap();
        for _ in 0..dice.pick(&[0, 30]) {
            let zone = Field::medium()
                .flow(dice.vector(9.0))
                .region(Region::cuboid(dice.vector(20.0), [4.0; 3]));
            world.add_field(zone.velocity(dice.pick(&[O, O, X]))).unwrap();
        }
        // Enough to fill lanes.
        let shots = [(); 20].map(|()| Shot::new(kind, dice.vector(12.0), dice.vector(15.0)));
        let foreseen = shots.map(|shot| world.predict(&shot, 3.0).unwrap());
        let ids = shots.map(|shot| world.fire(shot).unwrap());
        run(&mut world, 3.0);
        let seen =
            |it: &Event| (it.event_type(), it.time(), it.position(), it.velocity(), it.field());
        for (id, path) in ids.into_iter().zip(&foreseen) {
            assert!(
                events_of(id, &world).iter().map(seen).eq(path.events().iter().map(seen)),
                "seed {seed}"
            );
            assert!(
                world.shot(id).ok().is_none_or(|it| Some(&it.position) == path.points().last()),
                "seed {seed}"
            );
        }
        crossings += world.events().iter().filter(|it| it.field().is_some()).count();
    }
    assert!(crossings > 100, "{crossings}");
}

#[test]
fn aims_at_places_that_shots_reach_are_solved_and_arrive() {
    const AIMS: u64 = 200;
    let mut unsolved = Vec::new();
    for seed in 0..AIMS {
        let dice = &mut Dice(seed);
        let (mut world, kind) = among(earth(), ball(), &random_fields(dice), 1.0);
        let (from, velocity, seconds) =
            (dice.vector(12.0), dice.vector(20.0), dice.between(0.3, 2.5));
        let place = *world
            .predict(&Shot::new(kind, from, velocity), seconds)
            .unwrap()
            .points()
            .last()
            .unwrap();
        let target = world.add_target(Target::sphere(place, 0.0)).unwrap();
        let aim = Aim::new(kind, from, target).horizon(4.0);
        let aim = match seed % 4 {
            0 => aim.time(seconds),
            1 => aim.angle((velocity.y / velocity.length()).asin()),
            _ => aim.speed(velocity.length()),
        };
        let solutions = world.aim(aim).unwrap();
        unsolved.extend(solutions.all().is_empty().then_some(seed));
        for solution in solutions.all() {
            let mut world = world.clone();
            world.fire(solution.shot()).unwrap();
            run(&mut world, solution.time() + 0.1);
            assert!(world.events().iter().any(|it| it.target() == Some(target)), "seed {seed}");
        }
    }
    assert!(unsolved.len() as u64 <= AIMS / 100, "{unsolved:?}");
}

#[test]
fn a_world_in_other_units_has_the_same_events() {
    let mut count = 0;
    for seed in 0..20 {
        let [metres, pixels] = [1.0, 64.0].map(|units| {
            let dice = &mut Dice(seed);
            let def = WorldDef::default().units_per_meter(units).air_thins(true);
            let kind =
                Kind::new().radius(RADIUS * units).mass(0.4).drag_table(DragTable::smooth_sphere());
            let kind = kind.lift_coefficient(0.2).bounce(Bounce::new(0.4).friction(0.7));
            let (mut world, kind) = among(def, kind, &random_fields(dice)[2..], units);
            world.add_obstacle(Obstacle::plane(-14.0 * units * Y, Y)).unwrap();
            let shot = Shot::new(kind, dice.vector(12.0) * units, dice.vector(15.0) * units);
            world.fire(shot.spin(dice.vector(20.0))).unwrap();
            run(&mut world, 8.0);
            world
                .events()
                .iter()
                .map(|it| (it.event_type(), it.time(), it.position() / units))
                .collect::<Vec<_>>()
        });
        assert_eq!(metres.len(), pixels.len(), "seed {seed}");
        for (a, b) in metres.iter().zip(&pixels) {
            assert!(
                a.0 == b.0 && (a.1 - b.1).abs() < 1e-3 && a.2.distance(b.2) < 1e-2,
                "seed {seed}: {a:?}, {b:?}"
            );
        }
        count += metres.len();
    }
    assert!(count > 50, "{count}");
}

#[test]
fn a_thin_medium_is_entered_and_left_at_exact_times_within_one_tick() {
    let (mut world, kind) = range(space(), Kind::new());
    let sheet =
        world.add_field(Field::medium().region(Region::cuboid(5.0 * X, [0.2, 9.0, 9.0]))).unwrap();
    world.fire(Shot::new(kind, O, 1000.0 * X)).unwrap();
    assert_eq!(run(&mut world, 1.0), [EventType::Enter, EventType::Leave]);
    for (event, (time, normal)) in world.events().iter().zip([(4.9e-3, -X), (5.1e-3, X)]) {
        assert!((event.time() - time).abs() < 1e-7 && event.normal() == normal, "{event:?}");
        assert_eq!(event.field(), Some(sheet));
    }
}

#[test]
fn a_light_ball_comes_to_float_and_drifts_with_the_flow() {
    let (mut world, kind) = range(earth(), ball().mass(0.3 * 1000.0 * VOLUME));
    world.add_field(Field::medium().density(1000.0).flow(X).region(Region::behind(O, Y))).unwrap();
    let shot = world.fire(Shot::new(kind, 2.0 * Y, O)).unwrap();
    run(&mut world, 60.0);
    assert_eq!(run(&mut world, 5.0), []);
    let now = world.shot(shot).unwrap();
    assert!(now.position.y.abs() < 0.01 && now.velocity.distance(X) < 0.1, "{now:?}");
}

#[test]
fn a_shot_at_rest_wakes_only_when_a_field_would_move_it() {
    let lift =
        |strength: f64, at: f64| Field::uniform(strength * Y).region(Region::sphere(at * X, 1.0));
    for (field, wakes) in [
        (lift(20.0, 0.0), true),
        (lift(5.0, 0.0), false),
        (lift(20.0, 4.0), false),
        (lift(20.0, 4.0).velocity(-2.0 * X), true),
    ] {
        let (mut world, kind) = range(earth(), ball().bounce(Bounce::new(0.1)));
        world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
        let shot = world.fire(Shot::new(kind, 0.2 * Y, O)).unwrap();
        assert!(run(&mut world, 2.0).contains(&EventType::Rest));
        world.add_field(field).unwrap();
        let rises = (0..150).any(|_| {
            world.step();
            world.shot(shot).unwrap().position.y > 0.5
        });
        assert_eq!(rises, wakes);
    }
}

#[test]
fn a_field_is_felt_by_its_layers_until_it_or_its_host_is_gone() {
    let (mut world, felt) = range(space(), Kind::new().layers(2));
    let unfelt = world.add_kind(Kind::new()).unwrap();
    let host = world.add_target(Target::sphere(99.0 * Z, 1.0)).unwrap();
    let field = world.add_field(Field::uniform(X).layers(2)).unwrap();
    let shots = [felt, unfelt].map(|kind| world.fire(Shot::new(kind, O, O)).unwrap());
    run(&mut world, 1.0);
    world.change_field(field, Field::uniform(Y).layers(2).ride(host)).unwrap();
    run(&mut world, 2.0);
    world.remove_collider(host).unwrap();
    run(&mut world, 1.0);
    let [felt, unfelt] = shots.map(|id| world.shot(id).unwrap().velocity);
    assert!(felt.distance(X + 2.0 * Y) < 1e-4 && unfelt == O, "{felt}");
    assert!(world.field_count() == 0 && world.remove_field(field).is_err());
}

#[test]
fn nothing_is_infinite_at_a_centre() {
    let (mut world, kind) = range(space(), Kind::new());
    world.add_field(Field::point(O, 1000.0).core(0.0)).unwrap();
    let shots = [O, 1e-9 * X, X].map(|at| world.fire(Shot::new(kind, at, O)).unwrap());
    run(&mut world, 2.0);
    assert_eq!(world.shot(shots[0]).unwrap().position, O);
    assert!(shots.iter().all(|&id| world.shot(id).unwrap().velocity.is_finite()));
}

#[test]
fn a_fall_through_a_centre_gains_no_height_however_small_the_core() {
    for core in [0.0, 0.01, 0.5] {
        let (mut world, kind) = range(space(), Kind::new());
        world.add_field(Field::point(O, 1000.0).core(core)).unwrap();
        let path = world.predict(&Shot::new(kind, 5.0 * X, O), 10.0).unwrap();
        assert_near!(path.points().iter().map(|it| it.length()).fold(0.0, f64::max), 5.0, 0.5);
    }
}

#[test]
fn bad_fields_and_tables_are_refused_by_name() {
    let mut world = World::new(earth()).unwrap();
    let hash = world.hash();
    for (field, name) in [
        (Field::medium().density(-1.0), "density"),
        (Field::point(O, f64::NAN), "strength"),
        (Field::point(O, 1.0).falloff(3), "falloff"),
        (Field::point(1e30 * X, 1.0), "position"),
        (Field::uniform(X).flow(X), "flow"),
    ] {
        assert_eq!(world.add_field(field).unwrap_err().field(), name);
    }
    let unsorted = [(1.0, 0.1), (0.5, 0.2)];
    assert_eq!(
        world.add_kind(ball().lift_table(LiftTable::new(unsorted))).unwrap_err().field(),
        "by_spin_ratio"
    );
    assert_eq!(
        world.add_kind(ball().drag_table(DragTable::by_spin_ratio(unsorted))).unwrap_err().field(),
        "drag_table"
    );
    assert_eq!(world.hash(), hash);
}
