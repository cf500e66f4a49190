//! Crowds of targets and of shots, whose short ways and caches must change no result.

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

/// A copy that has none of the caches.
fn reloaded(world: &World) -> World {
    World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap())
}

/// With the game's own colliders in play, every shot that is near something takes the long way.
fn step_by_rounds(world: &mut World) {
    let mut step = world.begin_step();
    while !step.segments().is_empty() {
        step.reply(&[]).unwrap();
    }
    step.finish();
}

fn enemy(dice: &mut Dice, place: DVec3) -> Target {
    let target = match dice.pick(&[0, 0, 0, 1, 2]) {
        0 => Target::sphere(place, dice.between(0.2, 0.7)),
        1 => Target::capsule(place - 0.4 * Y, place + 0.4 * Y, 0.3),
        _ => Target::cuboid(place, [0.9, 0.5, 0.7]).rotation(dice.between(0.0, 3.0)),
    };
    match dice.between(0.0, 20.0) as u32 {
        0 => target.sensor(true),
        1 | 4..7 => target.absorbs(dice.pick(&[1, 3])),
        2 => target.body(dice.pick(&[1, 2])),
        3 => target.layers(2),
        _ => target,
    }
}

#[test]
fn a_horde_is_pierced_as_it_is_with_no_caches_and_no_short_way() {
    for seed in 0..6 {
        let (dice, is_flat) = (&mut Dice(seed), seed % 2 == 0);
        let def = earth().dimensions(if is_flat { 2 } else { 3 });
        let (mut world, knife) = range(def, Kind::new().radius(0.1).pierce(3).lifetime(0.5));
        let others = [
            Kind::new().pierce(u32::MAX).hits(1).spares_owner(SparesOwner::Always),
            Kind::new().radius(0.3).on_contact(1, Response::Pierce).max_distance(9.0),
            Kind::new().pierce(9).rehit_time(0.05).lifetime(0.4),
            Kind::new().penetration(0.5),
        ];
        let kinds = Vec::from_iter(
            others.map(|it| world.add_kind(it).unwrap()).into_iter().chain([knife; 3]),
        );
        world.add_obstacle(Obstacle::cuboid(3.0 * X, [0.2, 9.0, 9.0])).unwrap();
        world.add_obstacle(Obstacle::plane(-12.0 * Y, Y)).unwrap();
        let spot = |dice: &mut Dice, reach| {
            dice.vector(reach) * DVec3::new(1.0, 1.0, if is_flat { 0.0 } else { 0.1 })
        };
        let mut places = Vec::from_iter((0..150).map(|_| spot(dice, 12.0)));
        let mut ids =
            Vec::from_iter(places.iter().map(|&it| world.add_target(enemy(dice, it)).unwrap()));
        let (mut saved, mut pierces) = ((world.snapshot(), ids.clone(), places.clone()), 0);
        for tick in 0..90 {
            let (one, other) =
                (dice.between(0.0, 150.0) as usize, dice.between(0.0, 150.0) as usize);
            if tick % 20 == 12 {
                world.snapshot_into(&mut saved.0);
                (saved.1, saved.2) = (ids.clone(), places.clone());
            } else if tick % 20 == 14 {
                world.restore(&saved.0);
                (ids, places) = (saved.1.clone(), saved.2.clone());
            }
            world.remove_collider(ids[one]).unwrap();
            ids[one] = world.add_target(enemy(dice, places[one])).unwrap();
            // A game's list does not stay in the order of the slots.
            ids.swap(one, other);
            places.swap(one, other);
            for place in &mut places {
                *place += spot(dice, 0.06) * dice.pick(&[0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 30.0]);
            }
            let mut twin = reloaded(&world);
            for world in [&mut world, &mut twin] {
                world.move_all(&ids[..100], &places[..100]).unwrap();
                if tick % 7 == 3 {
                    let mut astray = Vec::from_iter(places.iter().map(|it| it + 40.0 * X));
                    astray[149].x = f64::NAN;
                    assert!(world.move_all(&ids, &astray).is_err());
                    assert!(world.move_to(ids[0], 1e8 * X).is_err());
                }
                world.move_to(ids[one], places[other]).unwrap();
                world.move_all(&ids[100..], &places[100..]).unwrap();
            }
            for _ in 0..12 {
                let mut shot = Shot::new(dice.pick(&kinds), places[one], spot(dice, 25.0));
                shot = match dice.pick(&[0, 0, 0, 1, 2, 3]) {
                    0 => shot.position(spot(dice, 12.0)),
                    1 => shot.owner(ids[one]),
                    2 => shot.fraction(0.4),
                    _ => shot.radius(0.2).pierce(1),
                };
                assert_eq!(world.fire(shot), twin.fire(shot));
            }
            world.step();
            step_by_rounds(&mut twin);
            assert_eq!(world.events(), twin.events(), "seed {seed}, tick {tick}");
            assert_eq!(world.hash(), twin.hash(), "seed {seed}, tick {tick}");
            pierces +=
                world.events().iter().filter(|it| it.target().is_some() && !it.ended()).count();
        }
        assert!(pierces > 500, "{pierces}");
    }
}

#[test]
fn a_horde_that_is_moved_by_frames_is_hit_and_found_as_it_is_with_no_caches() {
    let ((mut world, knife), dice) =
        (range(space(), Kind::new().radius(0.1).pierce(9).lifetime(0.4)), &mut Dice(8));
    let spot = |dice: &mut Dice, reach| dice.vector(reach) * DVec3::new(1.0, 1.0, 0.05);
    let mut places = Vec::from_iter((0..150).map(|_| spot(dice, 12.0)));
    let ids = Vec::from_iter(places.iter().map(|&it| world.add_target(enemy(dice, it)).unwrap()));
    let (mut saved, mut hits, mut found) = (world.snapshot(), 0, [Vec::new(), Vec::new()]);
    for frame in 0..200 {
        let seconds = dice.pick(&[0.0, 0.004, 0.007, 1.0 / 60.0, 1.0 / 60.0, 0.022, 0.05]);
        for place in &mut places {
            *place +=
                spot(dice, 0.3) * dice.pick(&[0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 9.0]);
        }
        let shots =
            Vec::from_iter((0..6).map(|_| Shot::new(knife, spot(dice, 12.0), spot(dice, 25.0))));
        let searches = Vec::from_iter((0..40).map(|_| Search::new(spot(dice, 13.0)).range(0.7)));
        let mut twin = reloaded(&world);
        let mut each = |world: &mut World, twin: &mut World, call: &dyn Fn(&mut World)| {
            for (world, found) in [world, twin].into_iter().zip(&mut found) {
                call(world);
                world.search_all(&searches, found).unwrap();
            }
            assert_eq!(found[0], found[1], "frame {frame}");
        };
        each(&mut world, &mut twin, &|world| world.move_all(&ids[20..], &places[20..]).unwrap());
        if frame % 30 == 10 {
            world.snapshot_into(&mut saved);
        }
        each(&mut world, &mut twin, &|world| {
            (0..15).for_each(|it| world.move_to(ids[it], places[it]).unwrap());
            world.pose_all(&ids[15..18], &places[15..18], &[f64::from(frame / 4); 3]).unwrap();
            world.fire_all(shots.iter().copied()).unwrap();
        });
        if frame % 30 == 10 {
            world.move_all(&ids, &vec![O; 150]).unwrap();
            each(&mut world, &mut twin, &|world| world.restore(&saved));
        }
        each(&mut world, &mut twin, &|world| match frame % 50 {
            40..44 => world.step(),
            _ => _ = world.advance(seconds).unwrap(),
        });
        assert_eq!((world.events(), world.hash()), (twin.events(), twin.hash()), "frame {frame}");
        hits += world.events().iter().filter(|it| it.target().is_some()).count();
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn the_nearest_few_of_a_throng_are_those_of_a_sorted_list() {
    let (mut world, dice, mut found) = (World::new(space()).unwrap(), &mut Dice(6), Vec::new());
    let mut add = |number: u64| {
        let place = dice.vector(if number < 300 { 1.5 } else { 200.0 });
        let target = Target::sphere(place, 0.4).tag(number);
        // Of a body's two, only the nearer counts.
        let body = if number % 50 < 2 { number / 50 * 50 } else { number };
        world.add_target(if number % 50 < 2 { target.body(body) } else { target }).unwrap();
        (place, number, body)
    };
    let mut all = Vec::from_iter((0..600).map(&mut add));
    for count in (1..20).cycle().take(100) {
        let (center, mut bodies) = (dice.vector(2.0), std::collections::HashSet::new());
        world.search(Search::new(center).count(count), &mut found).unwrap();
        all.sort_by(|a, b| a.0.distance(center).total_cmp(&b.0.distance(center)));
        let expected = all.iter().filter(|it| bodies.insert(it.2)).take(count as usize);
        assert!(found.iter().map(|it| it.tag).eq(expected.map(|it| it.1)), "{count}");
    }
}

#[test]
fn a_short_move_past_the_edge_of_the_world_is_refused() {
    let mut world = World::new(space()).unwrap();
    let id = world.add_target(Target::sphere((limits::COORDINATE - 9.0) * X, 1.0)).unwrap();
    for left in [6.0, 3.0, 0.0] {
        world.move_all(&[id], &[(limits::COORDINATE - left) * X]).unwrap();
        world.step();
    }
    assert!(world.move_all(&[id], &[(limits::COORDINATE + 3.0) * X]).is_err());
}

#[test]
fn many_regions_in_a_row_each_find_the_shots_within_them() {
    let ((mut world, kind), dice) = (range(space(), Kind::new().radius(0.25)), &mut Dice(3));
    for round in 0..4 {
        for _ in 0..1000 {
            let reach = dice.pick(&[40.0, 40.0, 40.0, 1e5]);
            world.fire(Shot::new(kind, dice.vector(reach), dice.vector(90.0))).unwrap();
        }
        world.step_ticks(round).unwrap();
        let mut all = Vec::from_iter(world.shots(kind).unwrap().map(|id| world.shot(id).unwrap()));
        for query in 0..150 {
            let (center, radius) = (dice.vector(45.0), dice.pick(&[3.0, 3.0, 6.0, 12.0]));
            let is_in = |it: &ShotState| it.position.distance(center) <= radius + 0.25;
            let region = Region::sphere(center, radius);
            let mut found =
                if query % 9 == 0 { world.end_shots_in(&region) } else { world.shots_in(&region) }
                    .unwrap();
            let mut expected = Vec::from_iter(all.iter().filter(|it| is_in(it)).map(|it| it.id));
            found.sort_by_key(|it| it.id);
            expected.sort();
            assert_eq!(Vec::from_iter(found.iter().map(|it| it.id)), expected);
            all.retain(|it| query % 9 != 0 || !is_in(it));
            if query == 100 {
                all[0].position = dice.vector(5.0);
                world.change_shot(all[0].id, ShotChange::new().position(all[0].position)).unwrap();
                let there = world.shots_in(&Region::sphere(all[0].position, 0.1)).unwrap();
                assert!(there.iter().any(|it| it.id == all[0].id));
            }
        }
    }
}

#[test]
fn removing_many_goals_tells_just_the_missiles_that_are_after_them() {
    let (mut world, kind) = range(space(), Kind::new().steer(Homing::new(1.0)));
    let goals =
        Vec::from_iter((0..200).map(|it| {
            world.add_target(Target::sphere(f64::from(it) * X + 90.0 * Y, 0.1)).unwrap()
        }));
    let shots = Vec::from_iter(
        (0..600).map(|it| world.fire(Shot::new(kind, O, Y).goal(goals[it % 200])).unwrap()),
    );
    world.step();
    for (number, &goal) in goals[..150].iter().enumerate() {
        if number == 70 {
            world.change_shot(shots[199], ShotChange::new().goal(goals[149])).unwrap();
        }
        world.remove_collider(goal).unwrap();
    }
    for (number, &shot) in shots.iter().enumerate() {
        let kept =
            Some(Goal::from(goals[number % 200])).filter(|_| number % 200 >= 150 && number != 199);
        assert_eq!(world.goal(shot).unwrap(), kept, "{number}");
    }
}

#[test]
fn resting_shots_are_spared_only_what_does_not_reach_them() {
    for lifetime in [f64::INFINITY, 1.5] {
        let arrow = Kind::new().on_contact(1, Response::Stick).lifetime(lifetime);
        let ((mut world, kind), dice) = (range(earth().dimensions(2), arrow), &mut Dice(5));
        let mine = world
            .add_kind(Kind::new().bounce(Bounce::new(0.0)).radius(0.05).trigger_radius(2.0))
            .unwrap();
        let tiles = Tiles::new([400, 3], 1.0, |[_, row]| row == 0).unwrap();
        let floor = world.add_obstacle(Obstacle::tiles(tiles)).unwrap();
        let walker = world.add_target(Target::sphere([390.0, 2.5], 0.3).layers(2)).unwrap();
        for number in 0..2400 {
            let place = [dice.between(0.0, 300.0), 1.06];
            world.fire(Shot::new(if number % 2 == 0 { kind } else { mine }, place, -Y)).unwrap();
        }
        let (mut freed, mut bursts) = (0, 0);
        for tick in 0..120 {
            let mut twin = reloaded(&world);
            for world in [&mut world, &mut twin] {
                world.set_tile(floor, [370, 2], tick % 2 == 0).unwrap();
                match tick {
                    30 => world.fire(Shot::new(kind, [350.5, 1.06], -Y)).map(drop),
                    35 => world.set_tile(floor, [350, 0], false),
                    60 => world.set_tile(floor, [40, 0], false),
                    // It stays well beyond their radius, but not beyond their trigger's.
                    88 => world.move_to(walker, [301.5, 1.5]),
                    100.. => world.move_to(walker, [f64::from(1300 - 10 * tick), 2.5]),
                    _ => Ok(()),
                }
                .unwrap();
                world.step();
            }
            assert_eq!(world.hash(), twin.hash(), "tick {tick}");
            freed += if tick == 36 || tick == 61 { world.counters().flying } else { 0 };
            bursts +=
                world.events().iter().filter(|it| it.event_type() == EventType::Burst).count();
        }
        assert!(freed > 3 && bursts > 100, "{freed} and {bursts}");
    }
}
