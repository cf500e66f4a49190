//! `quarrel run` and `quarrel list`.

use std::fs;
use std::process::Output;

use quarrel::Simd;
use quarrel_scene::{Run, Scene};
use tempfile::TempDir;

use crate::{command, json, quarrel, refusal, stdout, text};

/// y = 20t − 5t² and x = 10t, so it is 20 m up at 2 s, and lands 40 m away at 4 s.
const THROW: &str = r#"
    world = { gravity = [0, -10], tick_rate = 10, duration = 5 }
    kind.stone = {}
    obstacle = [{ name = "ground", shape = "plane", point = [0, 0], normal = [0, 1] }]
    shot = [{ name = "throw", kind = "stone", position = [0, 0], velocity = [10, 20] }]
"#;

/// The built-in scenes that take a debug build many seconds.
const CROWDED: [&str; 2] = ["barrage", "million"];

fn run_scene(scene: &str, options: &[&str]) -> (Output, TempDir) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("scene.toml"), scene).unwrap();
    let output = command().current_dir(&folder).args(["run", "scene.toml"]).args(options).output();
    (output.unwrap(), folder)
}

#[test]
fn reports_a_flight() {
    let (output, _) = run_scene(THROW, &[]);
    let row = stdout(&output).lines().find(|line| line.starts_with("throw")).unwrap();
    // |(10, −20)| = 22.36, and atan 2 = 63.43°.
    let wanted = "throw ended 40.00 m 40.00 m 20.00 m 4.00 s 22.36 m/s 63.43° 0.00 m";
    assert_eq!(row.split_whitespace().collect::<Vec<_>>().join(" "), wanted);
    assert_eq!(text(&output.stderr), "");
}

#[test]
fn every_listed_scene_runs_without_warnings_and_prints_its_source() {
    check_listed_scenes(|name| !CROWDED.contains(&name));
}

#[test]
#[ignore = "`cargo xtask soak` runs it on a release build"]
fn soak_crowded_scenes_run_without_warnings_and_print_their_source() {
    check_listed_scenes(|name| CROWDED.contains(&name));
}

fn check_listed_scenes(is_chosen: fn(&str) -> bool) {
    let listing = quarrel(&["list"]);
    let names = stdout(&listing).lines().map(|line| line.split(' ').next().unwrap());
    let names: Vec<_> = names.filter(|name| is_chosen(name)).collect();
    assert!(names.len() >= CROWDED.len(), "{names:?}");
    for name in names {
        let built_in = quarrel(&["run", name, "--json"]);
        let (copy, _) = run_scene(stdout(&quarrel(&["list", name])), &["--json"]);
        assert_eq!((text(&built_in.stderr), stdout(&built_in)), ("", stdout(&copy)));
    }
}

#[test]
fn no_option_changes_the_result() {
    let plain = quarrel(&["run", "cannon", "--json"]);
    for (simd, threads) in Simd::available().zip(1..) {
        let (simd, threads) = (format!("--simd={simd}"), format!("--threads={threads}"));
        assert_eq!(stdout(&quarrel(&["run", "cannon", "--json", &simd, &threads])), stdout(&plain));
    }
    let (traced, _) =
        run_scene(stdout(&quarrel(&["list", "cannon"])), &["--json", "--trace=t.csv"]);
    assert_eq!(stdout(&traced), stdout(&plain));
}

#[test]
fn json_numbers_read_back_to_the_same_bits() {
    let mut run = Run::new(Scene::open("cannon").unwrap());
    run.finish();
    let output = quarrel(&["run", "cannon", "--json"]);
    // By the standard library's exact parser, which `serde_json`'s default is not.
    let numbers = stdout(&output).split([',', ':', '[', ']', '}']);
    let printed: Vec<_> = numbers.filter_map(|it| it.parse().ok()).map(f64::to_bits).collect();
    for vector in run.shots().flat_map(|shot| [shot.position, shot.velocity]) {
        assert!(printed.windows(3).any(|bits| bits == vector.to_array().map(f64::to_bits)));
    }
}

#[test]
fn traces_the_launch_each_tick_and_the_events() {
    let (_, folder) =
        run_scene(&THROW.replace("[0, 0], normal", "[0, -1], normal"), &["--trace=t.csv"]);
    let mut reader = csv::Reader::from_path(folder.path().join("t.csv")).unwrap();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(
        (rows.len(), &rows[0][2], &rows[41][2], &rows[41][3]),
        (42, "launch", "hit", "ground")
    );
    for row in &rows[..41] {
        let [time, x, y] = [0, 4, 5].map(|column| row[column].parse::<f64>().unwrap());
        assert!((x - 10.0 * time).hypot(y - 20.0 * time + 5.0 * time * time) < 1e-3, "{row:?}");
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_a_terminal() {
    let scene = THROW.replace("throw", r"=1+1;@a,\u001b[2J").replace("ground", " -2");
    let (output, folder) = run_scene(&scene, &["--trace=t.csv"]);
    assert!(!stdout(&output).contains('\x1b'));
    let trace = fs::read_to_string(folder.path().join("t.csv")).unwrap();
    assert!(trace.contains(r#","'=1+1;'@a,\u{1b}[2J",hit,' -2,"#), "{trace}");
}

#[test]
fn warnings_go_to_standard_error() {
    let (output, _) =
        run_scene(&THROW.replace("duration", "max_events = 0, duration"), &["--json"]);
    assert!(text(&output.stderr).starts_with("warning: events dropped"));
    let result = json(&output);
    assert_eq!(result["dropped_events"], 1);
    assert_eq!(result["shots"]["throw"]["state"], "ended");
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let lacking = if cfg!(target_arch = "aarch64") { "--simd=avx2" } else { "--simd=neon" };
    for (arguments, wanted) in [
        (&["run", "canon"][..], "did you mean `cannon`?"),
        (&["run", "."], "cannot be read"),
        (&["run", "cannon", "--simd=mmx"], "--simd"),
        (&["run", "cannon", lacking], "on this CPU"),
        (&["run", "cannon", "--threads=100000"], "--threads"),
        (&["run", "cannon", "--trace=no/such/folder.csv"], "--trace"),
        (&["list", "canon"], "canon"),
    ] {
        assert!(refusal(&quarrel(arguments)).contains(wanted), "{arguments:?}");
    }
}

#[test]
fn the_trace_never_overwrites_the_scene() {
    let (output, folder) = run_scene(THROW, &["--trace=./scene.toml"]);
    assert!(refusal(&output).contains("the scene itself"));
    assert_eq!(fs::read_to_string(folder.path().join("scene.toml")).unwrap(), THROW);
}

#[test]
fn an_interrupted_trace_leaves_the_earlier_file_and_no_other() {
    use std::io::BufRead;
    let folder = tempfile::tempdir().unwrap();
    // The warning about the late shot comes once the trace is open; the run would take minutes.
    let shot = "[[shot]]\nkind = 'k'\nposition = [0, 0]\nvelocity = [1, 0]\n";
    let scene = format!(
        "[world]\nduration = 1e6\ngravity = [0, 0]\n[kind.k]\n{shot}name = 'a'\n{shot}at = 2e6"
    );
    fs::write(folder.path().join("scene.toml"), scene).unwrap();
    fs::write(folder.path().join("trace.csv"), "earlier").unwrap();
    let mut run = command();
    run.current_dir(&folder).args(["run", "scene.toml", "--trace=trace.csv"]);
    let mut run = run.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = std::io::BufReader::new(run.stderr.take().unwrap()).lines();
    let first = lines.next();
    run.kill().and_then(|()| run.wait()).unwrap();
    assert!(first.unwrap().unwrap().starts_with("warning"));
    assert_eq!(fs::read_to_string(folder.path().join("trace.csv")).unwrap(), "earlier");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command().args(["run", "cannon", "--json"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_exit_status_1() {
    assert_eq!(quarrel(&["run", "cannon", "--trace=/dev/full"]).status.code(), Some(1));
}

#[test]
fn the_report_the_json_and_the_plot_give_the_same_score() {
    let result = json(&quarrel(&["run", "soccer", "--json"]));
    let [home, away] = [0, 1].map(|team| {
        let goals = result["match"]["goals"].as_array().unwrap().iter();
        goals.filter(|goal| goal["team"] == team).count()
    });
    assert_eq!(result["match"]["score"], serde_json::json!([home, away]));
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("soccer.svg");
    stdout(&quarrel(&["render", "soccer", "-o", plot.to_str().unwrap()]));
    let score = format!("red {home} : {away} blue");
    assert!(stdout(&quarrel(&["run", "soccer"])).contains(&score));
    assert!(std::fs::read_to_string(plot).unwrap().contains(&score));
}

#[test]
fn reports_use_the_scenes_unit() {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("pixels.toml");
    let keys = "[world]\nunit = 'px'\n[kind.k]\n[[shot]]\nname = 'a'\nkind = 'k'\n\
                position = [0, 0]\ntarget = [900, 0]\naim = { speed = 9 }";
    std::fs::write(&scene, keys).unwrap();
    for arguments in [&["run"][..], &["predict", "--shot", "a"], &["aim", "--shot", "a"]] {
        let output = command().args(arguments).arg(&scene).output().unwrap();
        let all = [stdout(&output), text(&output.stderr)].concat();
        let has = |unit| all.split_whitespace().any(|word| word == unit);
        assert!(has("px") && !has("m") && !has("m/s"), "{all}");
    }
}
