//! `quarrel aim` and `quarrel predict`, and aimed shots in `quarrel run`.

use std::process::Output;

use serde_json::Value;

use crate::{command, json, refusal, stdout, text};

/// A stone that is thrown from the origin, under a gravity of 10.
const THROW: &str = "[world]\ngravity = [0, -10]\n[kind.stone]
[[shot]]\nname = 'a'\nkind = 'stone'\nposition = [0, 0]\n";

fn on(scene: &str, arguments: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, scene).unwrap();
    command().args(arguments.split(' ')).arg(file.path()).output().unwrap()
}

#[track_caller]
fn assert_near(got: &Value, wanted: &[f64]) {
    let is_near =
        |(index, wanted): (usize, &f64)| (got[index].as_f64().unwrap() - wanted).abs() < 5e-3;
    assert!(wanted.iter().enumerate().all(is_near), "wanted {wanted:?}, got {got}");
}

#[test]
fn each_way_to_aim_fires_the_launch_that_the_closed_form_gives() {
    // At 25 m/s, (20, 15) and (15, 20) both land at 2 × 20 × 15 / 10 = 60 m.
    for (target, aim, velocity) in [
        ("[60, 0]", "speed = 25", [20.0, 15.0]),
        ("[60, 0]", "speed = 25, arc = 'high'", [15.0, 20.0]),
        ("[60, 0]", "speed = 25, elevation_deg = [45, 90]", [15.0, 20.0]),
        ("[60, 0]", "speed = 25, arc = 'high', horizon = 3.5", [20.0, 15.0]),
        ("[60, 0]", "time = 2", [30.0, 10.0]),
        ("[60, 0]", "apex = 45", [10.0, 30.0]),
        ("[64, 3]", "speed = 25, barrel = 5", [20.0, 15.0]),
    ] {
        let run = json(&on(&format!("{THROW}target = {target}\naim = {{ {aim} }}"), "run --json"));
        assert_near(&run["shots"]["a"]["launch_velocity"], &velocity);
    }
}

#[test]
fn a_late_shot_is_aimed_at_where_its_target_has_got_to() {
    // Fired at 2.005 s, it flies for 3 s, and the target is then at 60 m.
    let scene = format!(
        "{THROW}at = 2.005\ntarget = 't'\naim = {{ speed = 25 }}
        [[target]]\nname = 't'\nposition = [49.99, 0]\nvelocity = [2, 0]\nradius = 0.01"
    );
    assert_near(
        &json(&on(&scene, "aim --shot a --json"))["solutions"][0]["velocity"],
        &[20.0, 15.0],
    );
    assert_eq!(json(&on(&scene, "run --json"))["events"][0]["other"], "t");
    assert!(refusal(&on(&format!("{scene}\nremove_at = 1"), "run")).contains("is removed before"));
}

#[test]
fn says_what_blocks_an_arc_and_can_fire_the_clear_one() {
    let scene = format!(
        "{THROW}target = [60, 0]\naim = {{ speed = 25, arc = 'clear' }}
        [[obstacle]]\nname = 'wall'\nshape = 'box'\ncenter = [30, 0]\nsize = [1, 30, 9]"
    );
    let solutions = &json(&on(&scene, "aim --shot a --json"))["solutions"];
    assert_eq!([0, 1].map(|arc| solutions[arc]["blocked"].as_bool()), [Some(true), Some(false)]);
    assert_eq!(solutions[0]["blocker"], "wall");
    assert!(stdout(&on(&scene, "aim --shot a")).contains("blocked by wall"));
    assert_near(&json(&on(&scene, "run --json"))["shots"]["a"]["launch_velocity"], &[15.0, 20.0]);
}

#[test]
fn banks_off_a_cushion_and_passes_at_an_arrival_speed() {
    let table = "[world]\ngravity = [0, 0]\ndimensions = 2
        [[obstacle]]\nshape = 'plane'\npoint = [0, 3]\nnormal = [0, -1]
        [[shot]]\nname = 'a'\nkind = 'ball'\nposition = [0, 0]\ntarget = [8, 0]\n";
    // The target's mirror image is at (8, 6).
    let bank =
        format!("{table}aim = {{ speed = 5, bank = true }}\n[kind.ball]\nbounce.restitution = 1");
    let banked = &json(&on(&bank, "aim --shot a --json"))["solutions"][1];
    assert_near(&banked["velocity"], &[4.0, 3.0]);
    assert_near(&banked["bank"], &[4.0, 3.0]);
    // Damping takes 0.5 m/s in each metre.
    let pass = format!("{table}aim = {{ arrival_speed = 2 }}\n[kind.ball]\ndamping = 0.5");
    assert_near(&json(&on(&pass, "run --json"))["shots"]["a"]["launch_velocity"], &[6.0, 0.0]);
}

#[test]
fn plots_both_arcs() {
    let folder = tempfile::tempdir().unwrap();
    let (scene, plot) = (folder.path().join("throw.toml"), folder.path().join("arcs.svg"));
    std::fs::write(&scene, format!("{THROW}target = [60, 0]\naim = {{ speed = 25 }}")).unwrap();
    stdout(
        &command().args(["aim", "--shot", "a", "--plot"]).args([&plot, &scene]).output().unwrap(),
    );
    let svg = std::fs::read_to_string(plot).unwrap();
    assert!(svg.contains("°, 3.00 s") && svg.contains("°, 4.00 s"));
    assert!(svg.contains(">target<"), "the point is drawn, and so is in the legend");
}

#[test]
fn a_shot_out_of_reach_is_fired_with_a_warning() {
    let output = on(&format!("{THROW}target = [41, 0]\naim = {{ speed = 20 }}"), "run --json");
    assert_eq!(json(&output)["shots"]["a"]["state"], "flying");
    assert!(text(&output.stderr).contains("misses by 0.7"));
}

#[test]
fn the_warning_names_what_keeps_a_shot_from_its_target() {
    for (keys, wanted) in [
        ("aim = { speed = 25, elevation_deg = [40, 50] }", "`elevation_deg`"),
        ("aim = { speed = 25, horizon = 1 }", "`horizon`"),
        ("aim = { speed = 25 }\nlifetime = 1", "`lifetime`"),
        ("aim = { apex = 5e6 }", "`apex`, or any `max_speed` of its kind, or its `horizon`"),
    ] {
        let output = on(&format!("{THROW}target = [60, 0]\n{keys}"), "run");
        assert!(text(&output.stderr).contains(wanted), "{keys}: {}", text(&output.stderr));
    }
    let brief = format!("{THROW}target = [60, 0]\nlifetime = 2\naim = {{ time = 3 }}");
    assert!(refusal(&on(&brief, "run")).contains("past the shot's lifetime of 2 s"));
}

#[test]
fn says_when_a_shot_ends_on_the_way() {
    let scene = format!("{THROW}target = [60, 0]\naim = {{ speed = 25 }}")
        .replace("[kind.stone]", "[kind.stone]\nmax_distance = 20");
    assert_eq!(stdout(&on(&scene, "aim --shot a")).matches("expires or leaves").count(), 2);
}

#[test]
fn the_closest_attempt_over_level_ground_is_fired_at_45_degrees() {
    let ground = "[[obstacle]]\nshape = 'plane'\npoint = [0, -0.001]\nnormal = [0, 1]";
    let scene = format!("{THROW}target = [90, 0]\naim = {{ speed = 20 }}\n{ground}");
    let launch = &json(&on(&scene, "run --json"))["shots"]["a"]["launch_velocity"];
    let elevation = launch[1].as_f64().unwrap().atan2(launch[0].as_f64().unwrap());
    assert!((elevation.to_degrees() - 45.0).abs() < 1.0, "{launch}");
}

#[test]
fn a_plot_shows_the_way_of_a_target_only_if_it_moves() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("aim.svg");
    for speed in [0, 3] {
        let cart =
            format!("[[target]]\nname = 'cart'\nposition = [30, 0]\nvelocity = [{speed}, 0]");
        let scene = format!("{THROW}target = 'cart'\naim = {{ speed = 25 }}\n{cart}");
        stdout(&on(&scene, &format!("aim --shot a --plot={}", plot.display())));
        assert_eq!(std::fs::read_to_string(&plot).unwrap().contains("the way of cart"), speed > 0);
    }
}

#[test]
fn refuses_what_cannot_be_aimed() {
    for (keys, arguments, cause) in [
        ("aim = { speed = 5 }", "run", "needs `target`"),
        ("target = [9, 0]\naim = { speed = 0 }", "run", "aim.speed"),
        ("target = [9, 0]\naim = { sped = 5 }", "run", "did you mean `speed`"),
        ("target = [9, 0]\naim = { speed = 5, time = 1 }", "run", "cannot both be set"),
        ("target = [9, 0]\naim = { speed = 5, elevation_deg = [9, 0] }", "run", "-90 to 90"),
        ("velocity = [1, 1]", "aim --shot a", "no `target`"),
        ("velocity = [1, 1]", "predict --shot b", "no shot `b`"),
    ] {
        let output = on(&format!("{THROW}{keys}"), arguments);
        assert!(refusal(&output).contains(cause), "{output:?}");
    }
}

#[test]
fn predict_lists_what_run_lists_for_every_shot() {
    let mut scene = "[world]\nwind = [1, 0, 2]\nduration = 12
        [kind.ball]\nradius = 0.1\ndrag_coefficient = 0.4\npierce = 1\nlifetime = 9
        bounce = { restitution = 0.5, friction = 0.5 }
        [[target]]\nname = 'gone'\nposition = [6, 2]\nradius = 1.5\nremove_at = 1.51
        [[target]]\nname = 'runner'\nposition = [9, 1]\nvelocity = [0, 0, 1]\nradius = 0.5
        [[obstacle]]\nname = 'shelf'\nshape = 'box'\ncenter = [0, -1]\nsize = [90, 1, 90]\nremove_at = 6
        [[obstacle]]\nname = 'floor'\nshape = 'plane'\npoint = [0, -4]\nnormal = [0, 1]
        [[action]]\nat = 3.3\ntype = 'teleport'\ntarget = 'runner'\nposition = [7, 2, -1]
        [[action]]\nat = 5\ntype = 'change'\nvelocity = [2, 4]
        [[action]]\nat = 11\ntype = 'end'\n"
        .to_owned();
    for shot in 0..14 {
        let launch = ["velocity = [6, 5]", "target = 'runner'\naim = { speed = 14, barrel = 0.5 }"];
        let (at, launch) = (f64::from(shot * shot) * 0.0731, launch[shot as usize % 2]);
        scene += &format!(
            "[[shot]]\nname = '{shot}'\nkind = 'ball'\nposition = [0, 1]\nat = {at}\n{launch}\n"
        );
    }
    let run = json(&on(&scene, "run --json"));
    let events = run["events"].as_array().unwrap();
    for other in ["gone", "runner", "shelf", "floor"] {
        assert!(events.iter().any(|event| event["other"] == other), "nothing meets {other}");
    }
    for (name, shot) in run["shots"].as_object().unwrap() {
        let predicted = json(&on(&scene, &format!("predict --json --shot {name}")));
        let own: Vec<_> = events.iter().filter(|event| event["shot"] == **name).cloned().collect();
        assert_eq!(predicted["events"], Value::from(own));
        assert_eq!(predicted["shots"], serde_json::json!({ name: shot }));
    }
}
