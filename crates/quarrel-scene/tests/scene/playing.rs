//! Keys mean what they say, and a run is the same however it is driven.

use quarrel::EventType;
use quarrel_scene::{Phase, Run, Scene};

use crate::{assert_near, finished, parse};

/// A point that falls from [1, 10, 2] at 10 m/s for 2 s, with these keys for it and its world.
fn drop_onto(world: &str, kind: &str, shot: &str, colliders: &str) -> Run {
    finished(parse(&format!(
        "[world]\ngravity = [0, 0]\nduration = 2\n{world}\n[kind.k]\n{kind}\n[[shot]]\nname = 'a'\n\
         kind = 'k'\nposition = [1, 10, 2]\nvelocity = [0, -10]\n{shot}\n{colliders}"
    )))
}

#[test]
fn each_shape_is_where_its_keys_put_it() {
    let slope = "shape = 'plane'\npoint = [0, 0]\nnormal = [0, 1]\nrotation_deg";
    for (keys, height) in [
        ("shape = 'sphere'\ncenter = [1, 0, 5]\nradius = 5", 4.0),
        ("shape = 'capsule'\nends = [[-5, 1, 2], [5, 1, 2]]\nradius = 2", 3.0),
        ("shape = 'box'\ncenter = [1, 0, 2]\nsize = [2, 2, 2]\nrotation_deg = 45", 2f64.sqrt()),
        // +x turns toward +y, so the plane is y = x.
        (&format!("{slope} = 45"), 1.0),
        // About x the normal becomes (0, 1, 1), about y (1, 1, 0), and about z (−1, 1, 0).
        (&format!("{slope} = [45, 0, 0]"), -2.0),
        (&format!("{slope} = [45, 90, 0]"), -1.0),
        (&format!("{slope} = [45, 90, 90]"), 1.0),
        // 10 − 10t = 6t + 4t² at t = √6.5 − 2.
        (&format!("{slope} = 0\nvelocity = [0, 6]\nacceleration = [0, 8]"), 30.0 - 650f64.sqrt()),
        // y = (x + 4) / 8 + (z + 5) / 2
        ("shape = 'heightfield'\nsize = [8, 10]\nheights = [[0, 1], [5, 6]]", 4.125),
        ("shape = 'heightfield'\nsize = 8\nheights = [0, 0, 4]\nposition = [0, 2]", 3.0),
        (
            "shape = 'mesh'\nvertices = [[0, 1, 0], [0, 1, 2], [2, 1, 0]]\ntriangles = [[0, 1, 2]]\nscale = 3",
            3.0,
        ),
    ] {
        println!("{keys}");
        let run = drop_onto("", "", "", &format!("[[obstacle]]\n{keys}"));
        assert_near(run.shot("a").unwrap().position, [1.0, height, 2.0]);
        assert_eq!(run.events().next().unwrap().other, Some("obstacle[0]"));
    }
}

#[test]
fn hills_are_a_profile_in_2d() {
    let hills =
        "[[obstacle]]\nshape = 'heightfield'\nsize = 1\nposition = [1, 0]\nhills = { height = 3 }";
    let shot =
        drop_onto("dimensions = 2", "", "", hills).shot("a").map(|it| (it.phase, it.position.y));
    assert!(matches!(shot, Some((Phase::Ended, 0.0..=3.0))), "{shot:?}");
}

fn target(name: &str, height: f64, keys: &str) -> String {
    format!("[[target]]\nname = '{name}'\nposition = [1, {height}, 2]\nradius = 1\n{keys}\n")
}

#[test]
fn a_shot_passes_other_layers_and_carries_the_tags() {
    let targets = target("friend", 5.0, "layers = 'blue'")
        + &target("foe", 0.0, "layers = ['big', 'red']\ntag = 9");
    let run = drop_onto("", "hits = ['default', 'red']", "tag = 7", &targets);
    let hits: Vec<_> =
        run.events().map(|it| (it.other, it.event.tag(), it.event.other_tag())).collect();
    assert_eq!(hits, [(Some("foe"), 7, 9)]);
}

#[test]
fn a_target_is_there_until_it_is_removed() {
    // The shot reaches it at 0.905 s.
    for (time, hits) in [(0.9, 0), (0.91, 1)] {
        let run = drop_onto("", "", "", &target("t", -0.05, &format!("remove_at = {time}")));
        assert_eq!(run.events().len(), hits);
    }
}

#[test]
fn a_shot_is_fired_within_a_tick_even_after_its_owner_is_gone() {
    let run = drop_onto("", "", "at = 0.125\nowner = 't'", &target("t", 10.0, "remove_at = 0"));
    assert_near(run.shot("a").unwrap().position, [1.0, -8.75, 2.0]);
}

#[test]
fn a_shot_has_its_own_lifetime_and_its_carrier_s_velocity() {
    let run = drop_onto("", "lifetime = 1", "lifetime = 0.5\ncarrier_velocity = [4, 0]", "");
    assert_near(run.shot("a").unwrap().position, [3.0, 5.0, 2.0]);
    assert_near(run.shot("a").unwrap().launch_velocity, [4.0, -10.0, 0.0]);
}

#[test]
fn a_shot_that_is_never_fired_earns_a_warning() {
    let (late, full) =
        (drop_onto("", "", "at = 1e300", ""), drop_onto("max_shots = 0", "", "", ""));
    assert!(late.scene().warnings()[0].message().contains("never fired"));
    assert!(full.warnings()[0].message().contains("full: 1"));
    assert!([late, full].iter().all(|run| run.shot("a").unwrap().phase == Phase::Unfired));
}

#[test]
fn a_shot_that_rattles_past_the_contact_limit_earns_a_warning() {
    // 100 bounces a tick.
    let wall = |y: f64, normal| {
        format!("[[obstacle]]\nshape = 'plane'\npoint = [0, {y}]\nnormal = [0, {normal}]\n")
    };
    let run = drop_onto(
        "tick_rate = 1",
        "bounce.restitution = 1",
        "",
        &(wall(9.95, 1) + &wall(10.05, -1)),
    );
    assert!(run.warnings()[0].message().contains("64 contacts in a tick: 2"));
}

#[test]
fn every_shell_of_the_cannon_lands_on_the_hills() {
    let run = finished(Scene::open("cannon").unwrap());
    assert_eq!(run.events().len(), run.shots().count());
    assert!(
        run.events().all(|it| (it.event.event_type(), it.other) == (EventType::Hit, Some("hills")))
    );
}

#[test]
fn stepping_finishing_and_a_clone_all_agree() {
    let scene = Scene::open("cannon").unwrap();
    let (whole, mut stepped) = (finished(scene.clone()), Run::new(scene));
    (0..200).for_each(|_| stepped.step());
    let mut copy = stepped.clone();
    copy.finish();
    (0..1000).for_each(|_| stepped.step());
    for run in [stepped, copy] {
        assert_eq!(run.world().hash(), whole.world().hash());
        assert!(run.shots().eq(whole.shots()) && run.events().eq(whole.events()));
    }
}

#[test]
fn an_empty_world_passes_in_one_stretch() {
    let mut run = Run::new(parse("world.duration = 100000"));
    assert_eq!(run.step_up_to(u64::MAX), 6_000_000);
}
