//! BulletML. `cargo xtask engines` compares its timing with libbulletml's too.

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::SCRIPT;

use crate::range::*;

fn top(steps: &str) -> String {
    format!("<bulletml><action label='top'>{steps}</action></bulletml>")
}

/// One bullet that goes right at a speed of 2, and then does as it is told.
fn bullet(steps: &str) -> String {
    top(&format!(
        "<fire><direction type='absolute'>90</direction><speed>2</speed><bullet><action>{steps}</action></bullet></fire>"
    ))
}

fn screen() -> WorldDef {
    space().dimensions(2).up(-Y)
}

/// A speed of 1 is a unit in each frame.
fn boss(def: WorldDef, kind: Kind, text: &str) -> (World, KindId) {
    let (mut world, kind) = range(def, kind);
    let player = world.add_target(Target::sphere([300.0, 400.0], 1.0).layers(0)).unwrap();
    let script = world.add_script(text).unwrap();
    let emitter = Emitter::new(Pattern::ring(kind, 1).speed(60.0), O).point_at(player);
    world.add_emitter(emitter.script(script).tag(7)).unwrap();
    (world, kind)
}

#[test]
fn a_bullet_ends_where_its_frames_add_up_to_at_any_tick_rate() {
    let steps = "<changeSpeed><speed>0</speed><term>10</term></changeSpeed><wait>20</wait>
        <accel><vertical>3</vertical><term>6</term></accel><wait>11</wait><vanish/>";
    for (rate, time_scale) in
        [(60.0, 1.0), (30.0, 1.0), (144.0, 1.0), (50.0, 1.0), (1.0, 1.0), (60.0, 0.25)]
    {
        let (mut world, _) =
            boss(screen().tick_rate(rate), Kind::new().time_scale(time_scale), &bullet(steps));
        assert_eq!(run(&mut world, 3.0), [EventType::Expire]);
        // 2 + 1.8 + … + 0.2 across, and 0.5 + 1 + … + 3 and four more of 3 down.
        let end = world.events()[0];
        assert_near!(end.position(), DVec3::new(11.0, 22.5, 0.0), 1e-3);
        assert_near!(end.time(), (1.0 + 31.0 / time_scale) / 60.0);
        assert_eq!((end.tag(), world.emitter_count()), (7, 0));
    }
}

#[test]
fn the_screen_is_never_mirrored() {
    let shots =
        ["<direction type='absolute'>90</direction>", "<direction type='absolute'>180</direction>"];
    let text = top(&shots.map(|it| format!("<fire>{it}<bullet/></fire>")).concat());
    // In 3D the screen is seen from above, with +x down it.
    for (def, right, down) in [(screen(), X, Y), (screen().up(Y), X, -Y), (space(), -Z, X)] {
        let (mut world, kind) = boss(def, Kind::new(), &text);
        run(&mut world, 0.1);
        let shots = states(&world, kind);
        assert_near!(shots[0].velocity, 60.0 * right);
        assert_near!(shots[1].velocity, 60.0 * down);
    }
}

#[test]
fn expressions_follow_arithmetic() {
    for (text, value) in [
        ("1+2*3", 7.0),
        ("(1 + 2) * -3", -9.0),
        ("8/4/2 - -1", 2.0),
        ("7 % 4 + $rank", 3.5),
        ("1e1 + .5 + $3", 11.5),
        ("0/0", 0.0),
        ("<!-- two -->&#50;", 2.0),
    ] {
        let (mut world, kind) = boss(
            screen(),
            Kind::new(),
            &top(&format!("<fire><speed>{text}</speed><bullet/></fire>")),
        );
        run(&mut world, 0.1);
        assert_near!(states(&world, kind)[0].velocity, DVec3::new(36.0, 48.0, 0.0) * value, 1e-3);
    }
}

#[test]
fn each_rand_is_even_and_new_and_follows_the_seed() {
    let text = top(
        "<repeat><times>2000</times><action><fire><speed>$rand - $rand + 1</speed><bullet/></fire></action></repeat>",
    );
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let (mut world, kind) = boss(screen().seed(seed), Kind::new(), &text);
        run(&mut world, 0.1);
        Vec::from_iter(world.speeds(kind).unwrap().map(|speed| speed / 60.0 - 1.0))
    });
    assert!(first == again && first != other);
    assert_near!(first.iter().sum::<f64>() / 2000.0, 0.0, 0.03);
    // Twice the variance of an even spread.
    assert_near!(first.iter().map(|it| it * it).sum::<f64>() / 2000.0, 1.0 / 6.0, 0.015);
}

#[test]
fn a_bullet_goes_on_from_a_bounce() {
    let steps = "<changeSpeed><speed>1</speed><term>50</term></changeSpeed>";
    let (mut world, kind) = boss(screen(), Kind::new().bounce(Bounce::new(1.0)), &bullet(steps));
    world.add_obstacle(Obstacle::cuboid(21.0 * X, [2.0, 9.0])).unwrap();
    assert_eq!(run(&mut world, 1.0), [EventType::Bounce]);
    assert_near!(states(&world, kind)[0].velocity, -60.0 * X);
}

#[test]
fn scripts_are_predicted_saved_and_exported() {
    for rate in [60.0, 25.0, 144.0] {
        let (mut world, kind) = boss(screen().tick_rate(rate), Kind::new(), SCRIPT);
        let mut copy = world.clone();
        for _ in 0..rate as u32 / 4 {
            world.step();
            copy =
                World::from_snapshot(&Snapshot::from_bytes(&copy.snapshot().to_bytes()).unwrap());
            copy.step();
            assert_eq!(copy.hash(), world.hash());
        }
        let shots = states(&world, kind);
        let foreseen =
            Vec::from_iter(shots.iter().map(|it| world.predict_shot(it.id, 1.0).unwrap()));
        copy.change_shot(shots[0].id, ShotChange::new().tag(99)).unwrap();
        let bytes = copy.export_shot(shots[0].id).unwrap();
        copy.remove_shot(shots[0].id).unwrap();
        copy.import_shot(&bytes, 0).unwrap();
        run(&mut world, 1.0);
        run(&mut copy, 1.0);
        assert!(shots.len() >= 7);
        for (shot, foreseen) in shots.iter().zip(&foreseen) {
            assert_eq!(foreseen.events(), events_of(shot.id, &world));
        }
        let imported = copy.events().iter().find(|it| it.tag() == 99).unwrap();
        assert_eq!(imported.position(), foreseen[0].events()[0].position());
    }
}

#[test]
fn a_script_without_end_is_stopped_or_fills_the_world() {
    let label = |steps: &str| {
        format!(
            "<bulletml><action label='top'><actionRef label='a'/></action><action label='a'>{steps}</action></bulletml>"
        )
    };
    let child = "<fire><bullet><actionRef label='a'/></bullet></fire>";
    for (steps, stopped, is_full) in [
        ("<repeat><times>1e9</times><action/></repeat>", true, false),
        ("<actionRef label='a'/>", true, false),
        ("<wait>1</wait><actionRef label='a'/><vanish/>", true, false),
        ("<wait>1</wait><actionRef label='a'><param>$1 + 1</param></actionRef>", false, false),
        (&format!("{child}{child}<wait>30</wait><vanish/>"), false, true),
        (&format!("{child}{child}<repeat><times>1e9</times><action/></repeat>"), true, true),
    ] {
        let (mut world, _) = boss(screen().max_shots(60), Kind::new(), &label(steps));
        run(&mut world, if is_full { 0.2 } else { 30.0 });
        assert_eq!(
            (world.stopped_scripts() > 0, world.refused_shots() > 0),
            (stopped, is_full),
            "{steps}"
        );
    }
}

#[test]
fn a_fault_is_refused_with_its_line() {
    let deep = "<action>".repeat(200);
    let long = format!("<wait>{}1</wait>", "(".repeat(100_000));
    for (steps, cause) in [
        ("<fire></wait>", "expected `</fire>`"),
        ("<fireRef label='nope'/>", "names `nope`"),
        ("<wait>3 +</wait>", "needs a number"),
        ("<wait>(3</wait>", "needs a `)`"),
        ("<wait>$rnak</wait>", "at `$rnak`"),
        ("<wait>1,5</wait>", "needs a sign"),
        ("<wait>&bomb;</wait>", "needs a number"),
        ("<fire/>", "lacks its <bullet>"),
        ("<Wait>1</Wait>", "cannot be in <action>"),
        ("<fire><speed type='aim'>1</speed><bullet/></fire>", "cannot have the type `aim`"),
        ("<fire><direction typ='absolute'>9</direction><bullet/></fire>", "has `typ` where"),
        ("<fire><speed>1</speed><speed>2</speed><bullet/></fire>", "the second <speed>"),
        (
            "<repeat><times>2</times><action/><actionRef label='top'/></repeat>",
            "the second <action>",
        ),
        (&deep, "nested"),
        (&long, "limit"),
    ] {
        let mut world = World::new(screen()).unwrap();
        let before = world.hash();
        let error = world.add_script(&top(&format!("\r\n\n{steps}\n"))).unwrap_err().to_string();
        assert!(error.contains("line 3") && error.contains(cause), "{error}");
        assert_eq!(world.hash(), before);
    }
}

#[test]
fn a_world_has_one_hash_however_its_script_was_saved() {
    let hash = |text: &str| {
        let mut world = World::new(screen()).unwrap();
        world.add_script(text).unwrap();
        world.hash()
    };
    let text = top("\n<wait>1</wait>\n");
    assert_eq!(hash(&text), hash(&format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))));
    assert_ne!(hash(&text), hash(&text.replace('1', "2")));
}

#[test]
fn a_script_is_compiled_once_and_another_starts_anew() {
    let (mut world, kind) = range(screen(), Kind::new());
    let head = "\u{feff}<?xml version='1.0'?><!DOCTYPE bulletml SYSTEM 'bulletml.dtd'>";
    let text = top("<fire><bullet/></fire><wait>999</wait><fire><bullet/></fire>");
    let [first, same, second] =
        [&text, &text, &format!("{head}{text}")].map(|it| world.add_script(it).unwrap());
    assert!(first == same && first != second);
    let emitter = Emitter::new(Pattern::ring(kind, 3), O);
    let id = world.add_emitter(emitter.script(first)).unwrap();
    for (script, shots) in [(first, 3), (first, 3), (second, 6)] {
        world.change_emitter(id, emitter.script(script).rank(1.0)).unwrap();
        run(&mut world, 0.5);
        assert_eq!(world.shot_count(), shots);
    }
    assert_eq!(world.add_emitter(emitter.rank(1.0)).unwrap_err().field(), "rank");
}
