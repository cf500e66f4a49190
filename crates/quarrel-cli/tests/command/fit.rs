//! `quarrel fit`.

use std::f64::consts::PI;
use std::process::Output;

use quarrel::glam::DVec2;

use crate::{command, json, refusal, stdout, text};

const BALL: [&str; 6] = ["--speed", "30", "--radius", "0.11", "--mass", "0.43"];
const ANGLES: [f64; 5] = [10.0, 25.0, 40.0, 55.0, 70.0];

/// The ball's range by RK4, which shares nothing with the engine.
fn range(coefficient: f64, angle_deg: f64, height: f64) -> f64 {
    const DT: f64 = 1e-3;
    let drag = 0.5 * 1.206 * PI * 0.11 * 0.11 * coefficient / 0.43;
    let pull = |v: DVec2| DVec2::new(0.0, -9.81) - drag * v.length() * v;
    let (mut at, mut v) = (DVec2::Y * height, DVec2::from_angle(angle_deg.to_radians()) * 30.0);
    loop {
        let a = pull(v);
        let b = pull(v + a * DT / 2.0);
        let c = pull(v + b * DT / 2.0);
        let next = at + v * DT + (a + b + c) * DT * DT / 6.0;
        if next.y < 0.0 {
            return at.lerp(next, at.y / (at.y - next.y)).x;
        }
        (at, v) = (next, v + (a + 2.0 * (b + c) + pull(v + c * DT)) * DT / 6.0);
    }
}

fn fit(csv: impl AsRef<[u8]>, options: &[&str]) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, csv).unwrap();
    command().arg("fit").arg(file.path()).args(BALL).args(options).output().unwrap()
}

fn table(ranges: [f64; 5]) -> String {
    let rows = ANGLES.iter().zip(ranges).map(|(angle, range)| format!("{angle},{range}\n"));
    "angle,range\n".to_owned() + &rows.collect::<String>()
}

#[test]
fn finds_the_coefficient_that_made_the_table() {
    for (coefficient, height) in [(0.02, 0.0), (0.25, 0.0), (0.47, 12.0), (1.5, 1.0)] {
        let csv = table(ANGLES.map(|angle| range(coefficient, angle, height)));
        let found = json(&fit(csv, &["--json", "--height", &height.to_string()]));
        let ratio = found["drag_coefficient"].as_f64().unwrap() / coefficient;
        assert!((ratio - 1.0).abs() < 2e-3, "{found}");
        assert!(found["worst_miss"].as_f64().unwrap() < 0.01, "{found}");
    }
}

#[test]
fn misses_least_where_no_coefficient_is_exact() {
    let wanted = [27.0, 46.0, 57.0, 49.0, 36.0];
    let misses =
        |coefficient| (0..5).map(move |row| range(coefficient, ANGLES[row], 0.0) - wanted[row]);
    let squares = |step: &u32| misses(f64::from(*step) / 1e3).map(|miss| miss * miss).sum::<f64>();
    let best = (100..300).min_by(|a, b| squares(a).total_cmp(&squares(b))).unwrap();
    let found = json(&fit(table(wanted), &["--json"]));
    let coefficient = found["drag_coefficient"].as_f64().unwrap();
    assert!((coefficient - f64::from(best) / 1e3).abs() < 1e-3, "{best}: {found}");
    for (row, miss) in misses(coefficient).enumerate() {
        assert!((found["rows"][row]["miss"].as_f64().unwrap() - miss).abs() < 0.01);
    }
}

#[test]
fn says_when_drag_cannot_help() {
    let output = fit("angle,range\n45,200", &[]);
    // 30² / 9.81 = 91.74
    assert!(
        stdout(&output).starts_with("drag_coefficient = 0\n")
            && stdout(&output).contains("91.74 m")
    );
    assert!(text(&output.stderr).contains("even with no drag"));
}

#[test]
fn reads_the_table_as_spreadsheets_save_it() {
    let utf16 = "\u{feff}Angle\tRange\r\n15\t36,5\r\n30\t55,25".encode_utf16();
    let utf16: Vec<_> = utf16.flat_map(u16::to_le_bytes).collect();
    let spellings: [&[u8]; 14] = [
        b"\xef\xbb\xbfANGLE;RANGE\r\n15;36,5\r\n;\r\n\r\n30;55,25\r\n",
        b"Angle, range of the ball\nby the designers\n\nangle,range\n15,36.5\n30,55.25",
        b"sep=;\nElevation (\xb0);Distance [m];Notes\n15\xb0;36,5 m;flat\n30\xb0;55,25 m;",
        b",Range,launchAngle_deg\n,\"36,5\",15\n,\"55,25\",30",
        b"angle\trange (km)\n15\t0.0365\n30\t5.525E-02",
        b"angle;range\ndeg;cm\n15;3.650,0\n30;5.525",
        b"angle;range/cm\n15;3 650\n30;5'525",
        b"angle   range\n  15    36.5\n  30   55.25\n",
        b"angle (rad),range\r0.2617993877991494,36.5\r0.5235987755982988,55.25\r",
        b"angle,range,speed (km/h)\n15,36.5,108\n30,55.25,",
        b"angle,range\n15,36.5\n# again\nangle,range\n'30,=\"55.25\"\nsaved on Monday",
        b"impact angle,angle,range\n19,15,36.5\n41,30,55.25",
        "angle,range\n１５,３６．５\n30,55.25".as_bytes(),
        &utf16,
    ];
    for csv in spellings {
        let found = json(&fit(csv, &["--json"]));
        let read = ["angle_deg", "range", "speed"]
            .map(|key| [0, 1].map(|row| found["rows"][row][key].as_f64().unwrap()));
        let wanted = [15.0, 30.0, 36.5, 55.25, 30.0, 30.0];
        let is_right = read.as_flattened().iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-9);
        assert!(is_right && found["rows"][2].is_null(), "{}: {found}", csv.escape_ascii());
    }
}

#[test]
fn names_what_is_ambiguous_or_wrong() {
    for (csv, cause) in [
        ("angle;range\n\n15;36,500", ":3:1"),
        ("angle;range\n15;36.500", "decimals or thousands"),
        ("angle,range\n15,36,5", "more numbers than the header"),
        ("angle,range\n0.3,36\n0.5,55", "degrees or radians"),
        ("angle,min range,max range\n15,36,38", "`min range` or `max range`"),
        ("angle,range (cubits)\n15,36", "`cubits`"),
        ("angle,range\n15,36\nangle,range (ft)\n30,180", "second table"),
        ("angle,range\n15,#N/A", "`#N/A` is not a number"),
        ("angle,range\n#DIV/0!,36\n30,55", "`#DIV/0!` is not a number"),
        ("angle,range\n15,", "range is missing"),
        ("angle,range\n95,36", "-90° to 90°"),
        ("angle,range\n-5,36", "drag changes none"),
        ("15,36\n30,55", "headed `angle` and `range`"),
        ("", "headed `angle` and `range`"),
    ] {
        assert!(refusal(&fit(csv, &[])).contains(cause), "{csv}: {:?}", fit(csv, &[]));
    }
}

#[test]
fn options_settle_what_is_ambiguous() {
    let options =
        ["--json", "--decimal", "comma", "--angle-column", "winkel", "--range-column", "weite"];
    assert_eq!(json(&fit("Winkel;Weite (m)\n15;36,500", &options))["rows"][0]["range"], 36.5);
}

#[test]
fn takes_no_other_speed_for_the_muzzles() {
    let read = |heading: &str, options: &[&str]| {
        let output = fit(format!("angle,range,{heading}\n15,36.5,31,7"), options);
        let is_named = text(&output.stderr).contains("is not taken for the muzzle speed");
        (json(&output)["rows"][0]["speed"].as_f64().unwrap(), is_named)
    };
    for heading in ["Impact speed (m/s),n", "windSpeed,n", "Velocity at impact,n"] {
        assert_eq!(read(heading, &["--json"]), (30.0, true), "{heading}");
    }
    for heading in ["Muzzle velocity (m/s),Wind speed", "speed at launch,n", "speed in m/s,n"] {
        assert_eq!(read(heading, &["--json"]), (31.0, false), "{heading}");
    }
    assert_eq!(read("Gun speed,n", &["--json", "--speed-column", "gun speed"]), (31.0, false));
}

#[test]
fn refuses_an_unknown_unit_after_in() {
    assert!(refusal(&fit("angle,range in inches\n15,1400", &[])).contains("`inches`"));
}
