//! Each limit is refused, or reported, within 1 GiB of memory.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{program, text};

/// KiB of address space, and seconds of CPU time. The time is only there to end a hang.
const CAPPED: &str = r#"ulimit -v 1048576 && ulimit -t 60 && exec "$0" "$@""#;
const REFUSED: i32 = 2;
const REPORTED: i32 = 0;

const MESH: &str = "[[obstacle]]\nshape = 'mesh'\nfile = 'asset'";
const IMAGE: &str = "[[obstacle]]\nshape = 'heightfield'\nsize = 9\nheight = 1\nimage = 'asset'";
const SHOT: &str = "[kind.k]\n[[shot]]\nkind = 'k'\n";
const EMITTER: &str = "[[emitter]]\nkind = 'k'\nposition = [0, 0]\n";
/// Two walls, 2 mm farther apart than a ball that loses no speed on them is wide.
const CRACK: &str = "kind.k = { radius = 0.1, gravity_scale = 0, bounce = { restitution = 1 } }
    obstacle = [
        { shape = 'plane', point = [-0.101, 0], normal = [1, 0] },
        { shape = 'plane', point = [0.101, 0], normal = [-1, 0] },
    ]\n";

fn check_folder(folder: &Path, status: i32, wanted: &str) {
    let mut shell = Command::new("sh");
    shell.args(["-c", CAPPED]).arg(program()).args(["run", "scene.toml", "--threads=2"]);
    let start = Instant::now();
    let shell = shell.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = shell.spawn().unwrap();
    let (mut pipe, mut stderr) = (child.stderr.take().unwrap(), vec![0]);
    pipe.read_exact(&mut stderr).expect(wanted);
    let told = start.elapsed().as_secs_f64();
    pipe.read_to_end(&mut stderr).unwrap();
    let ending = child.wait().unwrap();
    println!("told in {told:4.2} s, over in {:4.2} s: {wanted}", start.elapsed().as_secs_f64());
    // The quoted line of the scene must not be what passes the check.
    let message: String = text(&stderr).lines().filter(|it| !it.contains('│')).collect();
    assert!(message.contains(wanted), "wanted `{wanted}`, got {ending}: {message}");
    assert_eq!(ending.code(), Some(status), "{message}");
}

fn check_with(scene: &str, asset: &[u8], status: i32, wanted: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scene.toml"), scene).unwrap();
    fs::write(folder.path().join("asset"), asset).unwrap();
    check_folder(folder.path(), status, wanted);
}

fn refused(scene: &str, wanted: &str) {
    check_with(scene, &[], REFUSED, wanted);
}

fn reported(scene: &str, wanted: &str) {
    check_with(scene, &[], REPORTED, wanted);
}

fn hills(samples: u32) -> String {
    format!("[[obstacle]]\nshape = 'heightfield'\nsize = 900\nhills.samples = {samples}\n")
}

#[test]
fn files_that_are_too_large() {
    for (name, mebibytes) in [("scene.toml", 64), ("asset", 256)] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("scene.toml"), MESH).unwrap();
        File::create(folder.path().join(name)).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        check_folder(folder.path(), REFUSED, &format!("limit of {mebibytes} MiB"));
    }
}

#[test]
fn numbers_past_a_limit() {
    for (scene, wanted) in [
        ("world.tick_rate = 10_001", "`world.tick_rate`"),
        ("world.tick_rate = 0.99", "`world.tick_rate`"),
        ("world.duration = 1_666_667", "limit of 100000000 ticks"),
        ("world.max_shots = 16_000_001", "`world.max_shots`"),
        ("world.max_events = 16_000_001", "`world.max_events`"),
        (&format!("{SHOT}position = [1.1e9, 0]\nvelocity = [0, 0]"), "`shot[0].position`"),
        (&format!("{SHOT}position = [0, 0]\nvelocity = [8e5, 8e5]"), "`shot[0].velocity`"),
        (&format!("[kind.k]\n{EMITTER}count = 16_000_001"), "`emitter[0].count`"),
        (&hills(8194), "67125249"),
        (&hills(8193).repeat(3), "limit of 134250498 samples"),
        (&hills(u32::MAX), "67125249"),
        (&(0..4096).map(|it| format!("[kind.k{it}]\n")).collect::<String>(), "4095"),
    ] {
        refused(scene, wanted);
    }
}

#[test]
fn a_huge_heightfield_header() {
    let mut png = Vec::new();
    let encoder = png::Encoder::new(&mut png, 2_000_000_000, 2_000_000_000);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    check_with(IMAGE, &png, REFUSED, "limit of 67125249 samples");
}

#[test]
fn a_gltf_of_too_many_things() {
    let file = |key: &str, item: &str, count| format!("{{\"{key}\":[{}", item.repeat(count));
    check_with(MESH, file("nodes", "{},", 1_000_000).as_bytes(), REFUSED, "1000000 JSON objects");
    check_with(MESH, file("min", "0,", 16_000_001).as_bytes(), REFUSED, "16000000 JSON values");
}

#[test]
fn a_full_world_is_told_of_in_the_tick_that_fills_it() {
    // The fourth shot is due at 0.3 s, which the nineteenth tick holds.
    let scene = format!("world.max_shots = 3\n[kind.k]\n{EMITTER}rate = 10");
    reported(&scene, "`max_shots` was reached by 0.32 s");
}

#[test]
fn a_ball_wedged_in_a_crack() {
    let ball = "shot = [{ kind = 'k', position = [0, 0], velocity = [900, 0] }]";
    reported(&format!("{CRACK}{ball}"), "cut short at 64 contacts in a tick: 600");
}

#[test]
#[ignore = "`cargo xtask soak` runs it on a release build"]
fn soak_scenes_of_64_mib() {
    let filled = |start: &str, piece: &str| {
        start.to_owned() + &piece.repeat(((64 << 20) - start.len()) / piece.len())
    };
    refused(&filled("a = ", "["), "limit of 32 levels");
    refused(&filled("a = ", "{a="), "limit of 32 levels");
    refused(&filled("", "a."), "limit of 32 levels");
    refused(&filled("#", "x"), "the scene is empty");
    for (start, piece) in [("a = [", "0,"), ("a = [", "{a=0},"), ("", "[[target]]\n")] {
        refused(&filled(start, piece), "the scene has too many values");
    }
}

#[test]
#[ignore = "`cargo xtask soak` runs it on a release build"]
fn soak_too_much_of_a_thing() {
    let faces = "v 0 0 0\nv 1 0 0\nv 0 0 1\n".to_owned() + &"f 1 2 3\n".repeat(4_000_001);
    check_with(MESH, faces.as_bytes(), REFUSED, "limit of 4000000 triangles");
    check_with(MESH, &vec![0xff; 256 << 20], REFUSED, "64 MiB a line");
    check_with(MESH, &[0xff, 0xfe, 0xd8, 0xd8].repeat(64 << 20), REFUSED, "64 MiB a line");
    check_with(MESH, &b"\xff\xff\xff\n".repeat(64 << 20), REFUSED, "is not OBJ");
    let continued = "v".repeat(1 << 20) + &" \\\n".repeat(1 << 20);
    check_with(MESH, continued.as_bytes(), REFUSED, "ends in the middle of a line");
    refused(&format!("[kind.k]\n{}", EMITTER.repeat(65_537)), "65536");
    let tiles = format!("{}\n", "#".repeat(2000)).repeat(2001);
    let grid = "world.dimensions = 2\n[[obstacle]]\nshape = 'tiles'\ntile_size = 1\ntiles = ";
    refused(&format!("{grid}'''{tiles}'''"), "4000000");
}

#[test]
#[ignore = "`cargo xtask soak` runs it on a release build"]
fn soak_shots_that_multiply() {
    let release = "release = [{ on = 'expire', kind = 'k', count = 1000 }]";
    reported(&format!("[kind.k]\nlifetime = 0.1\n{release}\n{EMITTER}"), "the world was full");
    let torrent = format!("world.duration = 1\n[kind.k]\n{EMITTER}count = 16_000_000\nrate = 1e6");
    reported(&torrent, "the world was full");
}

#[test]
#[ignore = "`cargo xtask soak` runs it on a release build"]
fn soak_a_flood_of_events() {
    let balls = format!("{CRACK}{EMITTER}pattern = 'fan'\nangle_deg = 9\nspeed = 900\ncount = ");
    reported(&format!("world.duration = 1\n{balls}1000"), "events dropped");
    // All in one tick.
    reported(&format!("world.duration = 0.017\n{balls}200_000"), "events dropped");
    let sparks = "1, bounce = { restitution = 1 }, release = [{ on = 'bounce', kind = 'spark' }]";
    let balls = balls.replace("0, bounce = { restitution = 1 }", sparks);
    let world = "world = { duration = 0.017, max_shots = 300_000 }\nkind.spark = {}";
    reported(&format!("{world}\n{balls}200_000"), "the world was full");
}
