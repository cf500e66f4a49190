//! Errors and warnings name their key, and point at their line.

use quarrel_scene::Scene;

use crate::parse;

const SHOT: &str = "[kind.bolt]\n[[shot]]\nname = 'a'\nposition = [0, 0]\nvelocity = [90, 0]\n";

#[test]
fn each_fault_is_named_and_found() {
    // The fault is always on the last line.
    let ground = "[[obstacle]]\nshape = 'heightfield'\nsize = 9\n";
    let twin = "[[shot]]\nkind = 'bolt'\nposition = [0, 0]\nvelocity = [0, 0]\nname = 'a'";
    for (start, end, wanted) in [
        ("", " ", "the scene is empty"),
        ("", "[wrold]", "did you mean `world`?"),
        ("novelty = 1\n", "version = 3", "`version` is 3"),
        ("", "```toml", "Markdown fence"),
        ("[[obstacle]]\n", r#"file = "levels\island.obj""#, "write a path with `/`"),
        ("", "[shot]", "`[[shot]]`"),
        ("[world]\n", "tick_rate = '60'", "`world.tick_rate` must be a number, not text"),
        ("[world]\n", "tick_rate = 0", "`world.tick_rate` must be from 1"),
        ("[world]\n", "duration = -1", "`world.duration` must be 0 or more"),
        ("[world]\n", "gravity = [0, 1, 2, 3]", "2 or 3 numbers"),
        ("[world]\n", "stepper = 'Unity'", "did you mean `unity`?"),
        ("[world]\n", "stepper = “unity”", "straight quote"),
        ("[world]\n", "max_events = 2e7", "`world.max_events` is past the limit"),
        ("[world]\nseed = 1\n", "seed = 2", "duplicate"),
        ("[kind.k]\n", "drag = 0.2", "did you mean `drag_coefficient`?"),
        ("[[target]]\nname = 't'\n", "center = [0, 0]", "call it `position`"),
        (&format!("{SHOT}kind = 'bolt'\n"), "spin = 10", "`[0, 0, rad/s]`"),
        ("[kind.k]\n", "pierce = 1.5", "whole number"),
        ("[kind.k]\n", "hits = 'defalt'", "did you mean `default`?"),
        ("[kind.k]\nradius = 1\n", "drag_table = { by_speed = [[2, 1], [1, 1]] }", "rising order"),
        ("[kind.k.bounce]\n", "friction = -1", "`kind.k.bounce.friction` must"),
        ("[[target]]\n", "postion = [0, 0]", "did you mean `position`?"),
        ("", "[[target]]", "`target[0]` needs `position`"),
        (
            "[world]\ndimensions = 2\n[[target]]\nposition = [0, 0]\n",
            "rotation_deg = [9, 0, 0]",
            "about z",
        ),
        (ground, "heights = [[0, 1], [2]]", "`obstacle[0].heights[1]` has 1 samples"),
        (ground, "hills = { samples = 100000 }", "`obstacle[0].hills.samples`"),
        (ground, "heights = [0, 1]\nhills = {}", "cannot both be set"),
        ("[[obstacle]]\nshape = 'mesh'\n", "file = 'a.obj'", "not loaded from a file"),
        (
            "[[obstacle]]\nshape = 'mesh'\nvertices = [[0, 0]]\n",
            "triangles = [[0, 0, 1]]",
            ".triangles`",
        ),
        (SHOT, "kind = 'blot'", "did you mean `bolt`?"),
        (SHOT, "kind = 'bolt'\nlifetime = 0", "`shot[0].lifetime`"),
        (SHOT, "kind = 'bolt'\nowner = 'nobody'", "`nobody`"),
        (SHOT, &format!("kind = 'bolt'\n{twin}"), "another shot is already called"),
    ] {
        let text = format!("{start}{end}");
        let problem = Scene::parse("test.toml", &text).unwrap_err();
        assert!(problem.to_string().contains(wanted), "wanted {wanted} in {problem}");
        assert_eq!(problem.line(), Some(text.lines().count()), "{problem}");
    }
}

#[test]
fn deep_nesting_is_refused_in_a_short_message() {
    for depth in [33, 100_000] {
        let arrays = format!("a = {}{}", "[".repeat(depth), "]".repeat(depth));
        for text in [arrays, format!("{}b = 1", "a.".repeat(depth))] {
            let message = Scene::parse("test.toml", &text).unwrap_err().to_string();
            assert!(message.contains("limit of 32") && message.len() < 600, "{message}");
        }
    }
}

#[test]
fn a_quoted_line_cannot_drive_the_terminal() {
    for text in ["\x1b[2J = 1", r#""\u001b[2J" = 1"#] {
        assert!(!Scene::parse("\x1b", text).unwrap_err().to_string().contains('\x1b'));
    }
}

#[test]
fn no_cut_through_a_scene_panics() {
    let text = format!("{SHOT}kind = 'bolt'\n\"é\" = [{{ a = 1979-05-27 }}] # にんじん");
    for (cut, letter) in text.char_indices() {
        let without = format!("{}{}", &text[..cut], &text[cut + letter.len_utf8()..]);
        assert!(Scene::parse("test.toml", &without).unwrap_err().line().is_some());
    }
}

fn warnings(text: &str) -> Vec<String> {
    parse(text).warnings().iter().map(|warning| warning.message().into()).collect()
}

#[test]
fn warns_of_a_point_against_a_point_only_if_they_could_meet() {
    let scene = format!("{SHOT}kind = 'bolt'\n[[target]]\nname = 'dot'\nposition = [9, 0]\n");
    assert_eq!(warnings(&scene), ["`shot[0]` is a point, so it cannot hit the point target `dot`"]);
    assert!(warnings(&format!("{scene}radius = 1")).is_empty());
    assert!(warnings(&scene.replace("[kind.bolt]", "[kind.bolt]\nhits = []")).is_empty());
}

#[test]
fn warns_of_a_tick_rate_far_too_low_for_an_engines_stepper() {
    let damped = |stepper, rate| {
        let scene = format!("world.stepper = '{stepper}'\n{SHOT}kind = 'bolt'");
        warnings(&scene.replace("bolt]", &format!("bolt]\ndamping = {rate}")))
    };
    // damping × dt ≤ 0.05 needs 20 × 49.99 ticks a second.
    assert_eq!(
        damped("unity", 49.99),
        ["`shot[0]` needs a tick rate of 1000 to fly accurately, not 60"]
    );
    assert!(damped("unity", 4.0).is_empty() && damped("quarrel", 49.99).is_empty());
    assert_eq!(damped("quarrel", 500.0), ["`shot[0]` is stopped or spun round within a tick"]);
}

#[test]
fn what_would_silently_do_nothing_earns_a_warning() {
    let shot = "[[shot]]\nkind = 'k'\nposition = [0, 0]\nvelocity = [9, 0]\n";
    let homing = "[kind.k]\nsteer = { type = 'homing' }\n";
    for (text, wanted) in [
        ("[kind.k]\ndrag_coefficient = 0.4".into(), "does nothing to a point"),
        (format!("{homing}{shot}{shot}"), "nothing to home on"),
        (format!("[world]\ndimensions = 2\n[kind.k]\n{shot}spin = [5, 0]"), "out of the plane"),
    ] {
        let scene = parse(&text);
        assert!(matches!(scene.warnings(), [only] if only.message().contains(wanted)), "{text}");
    }
    assert!(parse(&format!("{homing}when_lost = 'nearest'\n{shot}")).warnings().is_empty());
}

#[test]
fn drag_on_a_point_is_refused_as_the_engine_refuses_it_and_left_out_of_a_file_of_version_1() {
    let mut world = quarrel::World::new(quarrel::WorldDef::default()).unwrap();
    let refusal = world.add_kind(quarrel::Kind::new().drag_coefficient(0.4)).unwrap_err();
    let kind = "[kind.k]\ndrag_coefficient = 0.4";
    let problem = Scene::parse("new", &format!("version = 2\n{kind}")).unwrap_err();
    assert!(problem.message().ends_with(refusal.cause()), "{problem}");

    let hash =
        |text: &str| quarrel_scene::Run::new(Scene::parse("old", text).unwrap()).world().hash();
    assert_eq!(hash(&format!("version = 1\n{kind}")), hash("[kind.k]"));
    assert_eq!(hash(kind), hash("[kind.k]"));
}
