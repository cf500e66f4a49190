//! Aims that are made solvable by flying a random shot and putting the target on its path.

use quarrel::glam::{DVec3, dvec3};
use quarrel::*;

/// Knuth's linear congruential generator.
struct Dice(u64);

impl Dice {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        least + (most - least) * (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    /// Zero, or with this chance a number up to `most`.
    fn maybe(&mut self, share: f64, most: f64) -> f64 {
        if self.chance(share) { self.between(0.0, most) } else { 0.0 }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize]
    }

    fn direction(&mut self, is_flat: bool) -> DVec3 {
        let [x, y, z] = [(); 3].map(|()| self.between(-1.0, 1.0));
        dvec3(x, y, if is_flat { 0.0 } else { z }).normalize()
    }

    fn vector(&mut self, share: f64, most: f64, is_flat: bool) -> DVec3 {
        self.direction(is_flat) * self.maybe(share, most)
    }

    fn world(&mut self) -> World {
        use Stepper::*;
        let is_flat = self.chance(0.2);
        let def = WorldDef::default()
            .dimensions(if is_flat { 2 } else { 3 })
            .tick_rate(self.pick(&[30.0, 50.0, 60.0, 120.0]))
            .gravity([0.0, self.pick(&[0.0, -1.6, -9.81, -9.81, -25.0])])
            .wind(self.vector(0.6, 15.0, is_flat))
            .air_thins(self.chance(0.1))
            .stepper(self.pick(&[Quarrel, Quarrel, Quarrel, Unity, Unity2d, Godot, Rapier]));
        World::new(def).unwrap()
    }

    fn kind(&mut self) -> Kind {
        let mut kind = Kind::new().radius(self.between(0.01, 0.11)).mass(self.between(0.2, 2.0));
        kind = kind.lifetime(6.0).damping(self.maybe(0.3, 1.0)).spin_decay(self.maybe(0.3, 1.0));
        kind = kind.lift_coefficient(self.maybe(0.3, 0.2));
        if self.chance(0.15) {
            kind = kind.length(0.5).pitch_coefficient(self.between(0.0, 1.0));
            kind = kind.drift_coefficient(self.between(0.0, 0.05)).angular_damping(1.0);
        }
        if self.chance(0.1) {
            kind = kind.max_speed(self.between(20.0, 100.0));
        }
        if self.chance(0.1) {
            kind.drag_table(DragTable::smooth_sphere())
        } else {
            kind.drag_coefficient(self.maybe(0.8, 0.6))
        }
    }
}

/// An aim with no goal yet, and the flight that is known to answer it.
struct Puzzle {
    aim: Aim,
    from: DVec3,
    target: Target,
    shot: Shot,
    speed: f64,
    time: f64,
}

fn puzzle(dice: &mut Dice, world: &World, kind: KindId) -> Puzzle {
    let (is_flat, rate) = (world.dimensions() == 2, world.tick_rate());
    let (from, along) = (dice.vector(0.5, 3000.0, is_flat), dice.direction(is_flat));
    let (speed, barrel) = (5.0 * 60f64.powf(dice.between(0.0, 1.0)), dice.maybe(0.3, 2.0));
    let spin = if is_flat { DVec3::Z } else { dice.direction(false) } * dice.between(-40.0, 40.0);
    let carrier = dice.vector(0.3, 20.0, is_flat);
    let (wait, fraction) = (dice.maybe(0.2, 10.0).floor(), dice.maybe(0.4, 1.0));
    let time =
        if dice.chance(0.1) { dice.between(0.0, 1.0) / rate } else { dice.between(0.0, 5.0) };

    let mut trial = world.clone();
    let shot = Shot::new(kind, from + along * barrel, along * speed).fraction(fraction);
    let shot = shot.spin(spin).carrier_velocity(carrier);
    trial.fire(shot.lifetime(time)).unwrap();
    trial.step_ticks((time * rate) as u64 + 2).unwrap();
    let meeting = trial.events()[0].position();

    let (velocity, acceleration) =
        (dice.vector(0.7, 20.0, is_flat), dice.vector(0.3, 5.0, is_flat));
    // Targets move along chords between ticks too.
    let ticks = wait + fraction + time * rate;
    let moved = |ticks: f64| (velocity + acceleration * (ticks / rate / 2.0)) * (ticks / rate);
    let start = meeting - moved(ticks.floor()).lerp(moved(ticks.floor() + 1.0), ticks.fract());
    let mark = Mark::at(start).velocity(velocity).acceleration(acceleration);
    let aim = Aim::new(kind, from, mark).spin(spin).carrier_velocity(carrier).barrel(barrel);
    let target = Target::sphere(start, 0.0).velocity(velocity).acceleration(acceleration);
    Puzzle {
        aim: aim.delay((wait + fraction) / rate),
        from,
        target: target.layers(0),
        shot,
        speed,
        time,
    }
}

/// Fires the solution in a real world, and measures how near it is to the target at its time.
fn assert_arrives(world: &World, puzzle: &Puzzle, solution: &Solution) {
    let mut world = world.clone();
    let target = world.add_target(puzzle.target.clone()).unwrap();
    world.step_ticks(solution.tick()).unwrap();
    world.fire(solution.shot().lifetime(solution.time().max(1e-12))).unwrap();
    loop {
        let before = world.collider(target).unwrap().position;
        world.step();
        if let Some(end) = world.events().first() {
            let center = before.lerp(world.collider(target).unwrap().position, end.fraction());
            let miss = end.position().distance(center);
            assert!(miss <= 1e-3 + 1e-5 * center.distance(puzzle.from), "{miss} m: {solution:?}");
            return;
        }
    }
}

/// How many of `count` puzzles have a solution, and how many of those include the known flight.
fn solve_puzzles(seed: u64, count: u32, goal: fn(&Puzzle) -> Aim) -> (u32, u32) {
    let (mut dice, mut solved, mut complete) = (Dice(seed), 0, 0);
    for _ in 0..count {
        let mut world = dice.world();
        let kind = world.add_kind(dice.kind()).unwrap();
        let puzzle = puzzle(&mut dice, &world, kind);
        let found = world.aim(goal(&puzzle)).unwrap();
        found.all().iter().for_each(|solution| assert_arrives(&world, &puzzle, solution));
        assert!(found.all().is_sorted_by_key(Solution::time));
        solved += u32::from(found.low().is_some());
        complete += u32::from(found.all().iter().any(|it| (it.time() - puzzle.time).abs() < 0.02));
    }
    (solved, complete)
}

#[test]
fn solves_999_in_1000_by_speed_and_each_solution_arrives() {
    let (solved, complete) = solve_puzzles(1, 10_000, |it| it.aim.speed(it.speed));
    assert!(solved >= 9990 && complete >= 9980, "{solved} solved, {complete} with the known arc");
}

#[test]
fn solves_999_in_1000_by_time_and_each_solution_arrives() {
    let (solved, _) = solve_puzzles(2, 3000, |it| it.aim.time(it.time));
    assert!(solved >= 2997, "{solved} solved");
}

#[test]
fn solves_999_in_1000_by_apex_and_each_solution_arrives() {
    let (mut dice, mut posed, mut solved) = (Dice(6), 0, 0);
    while posed < 2000 {
        let mut world = dice.world();
        let kind = world.add_kind(dice.kind()).unwrap();
        let puzzle = puzzle(&mut dice, &world, kind);
        let Some(height) = peak(&world, &puzzle.shot, puzzle.time).filter(|&it| it > 0.01) else {
            continue;
        };
        // Without gravity it is lift that has brought the shot down, and an apex is refused.
        let Ok(found) = world.aim(puzzle.aim.apex(height)) else { continue };
        posed += 1;
        if let Some(solution) = found.low() {
            assert_arrives(&world, &puzzle, &solution);
            let rise = highest(&world, &solution.shot(), solution.time());
            assert_near!(rise, height, 0.01 + 1e-4 * height);
            solved += 1;
        }
    }
    assert!(solved >= 1998, "{solved} solved");
}

/// Metres above the muzzle, in so many seconds.
fn highest(world: &World, shot: &Shot, seconds: f64) -> f64 {
    let path = world.predict(&shot.lifetime(seconds.max(1e-9)), seconds + 0.1).unwrap();
    path.points().iter().map(|it| it.y - path.points()[0].y).fold(0.0, f64::max)
}

/// The same, if the shot is on its way down by then.
fn peak(world: &World, shot: &Shot, seconds: f64) -> Option<f64> {
    let end = world.predict(shot, seconds + 0.1).unwrap().at(seconds)?;
    (end.velocity.y < 0.0).then(|| highest(world, shot, seconds))
}

#[test]
fn meets_a_patrol_at_every_time_that_a_look_at_each_tick_finds() {
    let (mut dice, mut meetings) = (Dice(4), 0);
    for _ in 0..200 {
        let (mut world, kind) =
            crate::range::range(crate::range::earth(), Kind::new().lifetime(6.0));
        let [start, corners @ ..] =
            [(); 4].map(|()| dice.vector(1.0, 15.0, false) + 25.0 * DVec3::X);
        let patrol = Waypoints::new(corners, dice.between(2.0, 40.0)).repeat(Repeat::Loop);
        let target = world.add_target(Target::sphere(start, 0.0).waypoints(patrol)).unwrap();
        let speed = dice.between(14.0, 25.0);
        let found = world.aim(Aim::new(kind, DVec3::ZERO, target).speed(speed)).unwrap();
        // In a vacuum the shots of one speed lie on a sphere that falls as it grows.
        let gaps: Vec<f64> = (0..360)
            .map(|_| {
                let (time, place) = (world.time(), world.collider(target).unwrap().position);
                world.step();
                (place + 5.0 * time * time * DVec3::Y).length() - speed * time
            })
            .collect();
        // A target that is on one side for under a tenth of a second may go unseen.
        for (first, around) in gaps.windows(12).enumerate() {
            let is_across = |gap: &f64| gap * around[5] < 0.0;
            if !around[..6].iter().any(is_across) && around[6..].iter().all(is_across) {
                let time = (first as f64 + 5.5) / 60.0;
                assert!(
                    found.all().iter().any(|it| (it.time() - time).abs() < 0.02),
                    "{time}: {found:?}"
                );
                meetings += 1;
            }
        }
    }
    assert!(meetings > 200);
}

#[test]
fn finds_the_bank_shot_or_the_pass_that_placed_the_target() {
    let (mut dice, mut banks, mut passes) = (Dice(5), [0; 3], [0; 3]);
    for round in 0..2100 {
        let bounce = Bounce::new(dice.between(0.4, 1.0)).friction(dice.between(0.05, 0.3));
        let bounce = bounce.ball(dice.chance(0.5)).rolling_resistance(0.05);
        let ball = Kind::new().radius(0.11).mass(0.43).drag_coefficient(0.25).bounce(bounce);
        let def = WorldDef::default().wind(dice.vector(0.5, 5.0, false).with_y(0.0));
        let (mut world, kind) = crate::range::range(def, ball.lifetime(6.0));
        let (along, speed) = (dice.direction(false), dice.between(10.0, 30.0));
        let (time, moving) = (dice.between(0.5, 2.0), dice.vector(0.5, 4.0, false).with_y(0.0));
        let is_pass = round % 2 == 0;
        let normal =
            if is_pass { DVec3::Y } else { (dice.direction(false) * 0.8 - along).normalize() };
        let depth = if is_pass { 0.11 } else { dice.between(1.0, 5.0) };
        world.add_obstacle(Obstacle::plane(-normal * depth, normal)).unwrap();
        let velocity = if is_pass { along.with_y(0.0).normalize() } else { along } * speed;
        let path = world.predict(&Shot::new(kind, DVec3::ZERO, velocity), time).unwrap();
        let end = path.at(path.duration()).unwrap();
        let mark = Mark::at(end.position - moving * end.time).velocity(moving);
        let aim = Aim::new(kind, DVec3::ZERO, mark);
        let (tally, aim) = match path.events().len() {
            _ if is_pass => (&mut passes, aim.arrival_speed(end.velocity.length())),
            1 => (&mut banks, aim.speed(speed).bank(true)),
            _ => continue,
        };
        let found = world.aim(aim).unwrap();
        for solution in found.all().iter().filter(|it| !it.is_blocked()) {
            let flown = world.predict(&solution.shot(), solution.time() + 0.1).unwrap();
            let miss = flown.position_at(solution.time()).unwrap().distance(solution.position());
            assert!(miss < 1e-3 + 1e-5 * solution.position().length(), "{miss} m: {solution:?}");
        }
        tally[0] += u32::from(
            found.all().iter().any(|it| !it.is_blocked() && it.velocity().distance(velocity) < 0.2),
        );
        tally[1] += u32::from(found.all().iter().any(|it| !it.is_blocked()));
        tally[2] += 1;
    }
    for [known, solved, posed] in [banks, passes] {
        let are_enough = solved * 1000 >= posed * 999 && known * 1000 >= posed * 995;
        assert!(posed > 1000 && are_enough, "banks {banks:?}, passes {passes:?}");
    }
}

#[test]
fn an_answer_does_not_depend_on_its_batch_or_the_instruction_set() {
    let mut dice = Dice(3);
    for _ in 0..3 {
        let mut world = dice.world();
        let kinds = [(); 3].map(|()| world.add_kind(dice.kind()).unwrap());
        let aims: Vec<Aim> = (0..270)
            .map(|index| {
                let Puzzle { aim, speed, time, .. } = puzzle(&mut dice, &world, kinds[index % 3]);
                dice.pick(&[
                    aim.speed(speed),
                    aim.speed(speed / 2.0).low_only(true),
                    aim.time(time),
                ])
            })
            .collect();
        let singly: Vec<Solutions> = aims.iter().map(|&aim| world.aim(aim).unwrap()).collect();
        for simd in Simd::available() {
            world.set_simd(simd).unwrap();
            assert!(world.aim_all(&aims).unwrap() == singly, "{simd}");
        }
    }
}
