//! Finding targets, against a look at every one.

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

#[test]
fn a_search_finds_what_a_look_at_every_target_finds() {
    let (mut found, mut total) = (Vec::new(), 0);
    for seed in 0..24 {
        let mut dice = Dice(seed);
        let (dimensions, count, origin) = (
            dice.pick(&[2, 3]),
            dice.pick(&[3, 40, 400]),
            dice.vector(1.0) * dice.pick(&[0.0, 1e6]),
        );
        let seen = |it: DVec3| if dimensions == 2 { it.with_z(0.0) } else { it };
        let mut world = World::new(space().dimensions(dimensions)).unwrap();
        // A wall that hides one half of the world from the other.
        world.add_obstacle(Obstacle::cuboid(origin, [1e-6, 9e3, 9e3]).layers(4)).unwrap();
        let mut all = Vec::new();
        for index in 0..count {
            let (place, radius) =
                (origin + dice.vector(30.0), dice.pick(&[0.0, 0.3, 0.5, 0.5, 0.5, 4.0]));
            let (layers, body) = (dice.pick(&[1, 2, 3]), index / dice.pick(&[1, 3]));
            all.push((
                world.add_target(Target::sphere(place, radius).layers(layers).body(body)).unwrap(),
                place,
                radius,
                layers,
                body,
            ));
        }
        for tick in 0..20 {
            for (id, place, ..) in all.iter_mut().take(if tick < 8 { count as usize } else { 2 }) {
                *place += dice.vector(0.3);
                world.move_to(*id, *place).unwrap();
            }
            for _ in 0..10 {
                let (center, direction) = (
                    origin + dice.vector(1.0) * dice.pick(&[30.0, 300.0]),
                    seen(dice.vector(1.0)).normalize(),
                );
                let (range, layers, most) =
                    (dice.pick(&[8.0, 25.0, 1e4]), dice.pick(&[1, 2, 3]), dice.pick(&[1, 4, 1000]));
                let (view, sight, owner) = (
                    dice.pick(&[0.8, 4.0, 6.3f64.min(std::f64::consts::TAU)]),
                    dice.pick(&[0, 4]),
                    dice.pick(&all),
                );
                let search = Search::new(center)
                    .range(range)
                    .layers(layers)
                    .count(most)
                    .sight(sight)
                    .owner(owner.0);
                world.search(search.direction(direction).view(view), &mut found).unwrap();

                let allowed = all.iter().filter(|&&(_, place, _, on, body)| {
                    let is_hidden =
                        sight != 0 && (place.x - origin.x) * (center.x - origin.x) < 0.0;
                    on & layers != 0
                        && body != owner.4
                        && !is_hidden
                        && seen(place - center).angle_between(direction) <= view / 2.0
                });
                let mut expected: Vec<_> =
                    allowed.map(|it| (seen(it.1 - center).length() - it.2, it.0, it.4)).collect();
                expected.sort_by(|a, b| a.0.total_cmp(&b.0));
                let mut bodies = std::collections::BTreeSet::new();
                expected.retain(|it| it.0 <= range && bodies.insert(it.2));
                expected.truncate(most as usize);
                assert_eq!(
                    Vec::from_iter(found.iter().map(|it| it.target)),
                    Vec::from_iter(expected.iter().map(|it| it.1)),
                    "{seed}"
                );
                found
                    .iter()
                    .zip(&expected)
                    .for_each(|(found, it)| assert_near!(found.distance, it.0.max(0.0), 1e-6));
                total += found.len();
            }
            if seed % 2 == 0 { world.step() } else { _ = world.advance(0.02).unwrap() }
        }
    }
    assert!(total > 10_000, "{total}");
}

#[test]
fn a_batch_says_which_search_found_each() {
    let mut world = World::new(space()).unwrap();
    let ids = world.add_targets(&[X, 2.0 * X, 9.0 * X].map(|it| Target::sphere(it, 0.1))).unwrap();
    world.add_target(Target::sphere(O, 0.1).sensor(true)).unwrap();
    let mut found = Vec::new();
    world
        .search_all(
            &[Search::new(O).count(2), Search::new(Y).range(0.5), Search::new(10.0 * X).count(1)],
            &mut found,
        )
        .unwrap();
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| (it.search, it.target))),
        [(0, ids[0]), (0, ids[1]), (2, ids[2])]
    );
    assert_eq!(world.nearest(Search::new(O).view(1.0)).unwrap_err().field(), "view");
}

#[test]
fn a_region_holds_the_targets_that_overlap_it() {
    let mut world = World::new(space()).unwrap();
    // It passes 0.5 √2 from the box's edge, with both its ends far away.
    let diagonal = |radius| Target::capsule([6.5, -3.5, 0.0], [-3.5, 6.5, 0.0], radius);
    let ids = world
        .add_targets(&[
            diagonal(0.71),
            diagonal(0.70),
            Target::sphere(0.5 * X, 0.0),
            Target::sphere(O, 1.0).layers(2),
        ])
        .unwrap();
    let mut found = Vec::new();
    let mut held = |region: Region| {
        world.targets_in(&region.layers(1), &mut found).unwrap();
        found.iter().map(|it| it.target).collect::<Vec<_>>()
    };
    assert_eq!(held(Region::cuboid(O, [2.0; 3])), [ids[2], ids[0]]);
    assert_eq!(held(Region::behind(-3.0 * X, X)).len(), 2);
    assert_eq!(held(Region::everywhere()).len(), 3);
}

#[test]
fn a_seeker_takes_only_what_is_in_range_and_in_sight() {
    let seeker = Kind::new().steer(Homing::new(5.0)).when_lost(Lost::Nearest).hits(1);
    for (kind, expected) in [
        (seeker.clone(), Some(0)),
        (seeker.clone().seek_sight(2), Some(1)),
        (seeker.seek_sight(2).seek_range(8.0), None),
    ] {
        let (mut world, kind) = range(space(), kind);
        let ids =
            world.add_targets(&[5.0 * Y, -10.0 * Y].map(|it| Target::sphere(it, 0.5))).unwrap();
        world.add_obstacle(Obstacle::cuboid(3.0 * Y, [2.0, 0.1, 2.0]).layers(2)).unwrap();
        let shot = world.fire(Shot::new(kind, O, X)).unwrap();
        world.step();
        assert_eq!(world.goal(shot).unwrap(), expected.map(|index: usize| ids[index].into()));
    }
}

#[test]
fn a_tag_finds_its_shot_however_often_it_is_asked_for() {
    let (mut world, mut dice) = (World::new(space()).unwrap(), Dice(4));
    let kind = world.add_kind(Kind::new()).unwrap();
    let mut live = std::collections::BTreeMap::new();
    let mut saved = (world.snapshot(), live.clone());
    for round in 0..3000 {
        // Lookups are common at times, and rare at others.
        let (tag, other) = (dice.between(1.0, 400.0) as u64, dice.between(1.0, 400.0) as u64);
        match live.remove(&tag) {
            Some(id) if !live.contains_key(&other) => {
                world.change_shot(id, ShotChange::new().tag(other)).unwrap();
                live.insert(other, id);
            }
            Some(id) => world.remove_shot(id).unwrap(),
            None => {
                let shot = Shot::new(kind, [0.0, 0.0], [1.0, 0.0]).tag(tag);
                live.insert(tag, world.fire(shot).unwrap());
            }
        }
        match round % 700 {
            100 => saved = (world.snapshot(), live.clone()),
            200 => {
                world.restore(&saved.0);
                live.clone_from(&saved.1);
            }
            500.. => continue,
            _ => {}
        }
        for tag in [tag, other] {
            assert_eq!(world.shot_with_tag(tag), live.get(&tag).copied());
        }
    }
}
