//! The manual's pictures of scenes.

use std::fs;

use crate::process::{Result, cargo, run, workspace};

const FOLDER: &str = "docs/pictures";
const MOST_BYTES: u64 = 5_000_000;

/// Each scene, and the options that render it.
const PICTURES: [(&str, &str); 6] = [
    ("cannon", "--size 560x315 --fps 20 --from 0.8 --to 5.4"),
    ("salvo", "--size 560x315 --fps 12.5 --from 6 --to 21.2"),
    ("homing", "--size 400x225 --fps 20 --from 1 --to 6"),
    ("soccer", "--size 528x297 --fps 20 --from 4 --to 12.3"),
    ("boss", "--size 400x300 --fps 20 --from 4 --to 8"),
    ("arrive", "--size 400x225 --fps 20 --from 0.1 --to 10"),
];

pub(crate) fn render() -> Result {
    let folder = workspace().join(FOLDER);
    let failed = |error| format!("cannot write in {FOLDER}: {error}");
    fs::create_dir_all(&folder).map_err(failed)?;
    let mut bytes = 0;
    for (scene, options) in PICTURES {
        run(&mut cargo(&format!(
            "run --release -- render {scene} -o {FOLDER}/{scene}.gif {options}"
        )))?;
        bytes += fs::metadata(folder.join(format!("{scene}.gif"))).map_err(failed)?.len();
    }
    for volley in ["ring", "spiral", "fan"] {
        let path = format!("{FOLDER}/{volley}");
        run(&mut cargo(&format!(
            "run --release -- render {path}.toml -o {path}.png --size 240x240 --at 1.4"
        )))?;
    }
    eprintln!("the pictures take {bytes} bytes");
    if bytes < MOST_BYTES { Ok(()) } else { Err(format!("they must take under {MOST_BYTES}")) }
}
