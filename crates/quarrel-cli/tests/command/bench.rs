//! `quarrel bench` in a level of the user's.

use std::fs;
use std::process::Output;

use tempfile::TempDir;

use crate::{command, json, refusal};

const CORNERS: &str = "v -30 0 -30\nv -30 0 60\nv 60 0 -30\n";

fn bench(workload: &str, obj: Option<&str>) -> Output {
    let folder = TempDir::new().unwrap();
    if let Some(faces) = obj {
        fs::write(folder.path().join("yard.obj"), format!("{CORNERS}{faces}")).unwrap();
    }
    let arguments = ["bench", workload, "--level", "yard.obj", "--json"];
    command().current_dir(&folder).args(arguments).output().unwrap()
}

#[test]
fn a_level_of_one_mesh_has_no_rows_for_instances() {
    let report = json(&bench("cast", Some("f 1 2 3")));
    let names: Vec<_> =
        report["workloads"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names[..3], ["cast", "cast-mesh-short", "cast-mesh-long"]);
    assert_eq!(names[3..], ["cast-all", "cast-all-mesh-short", "cast-all-mesh-long"]);
}

#[test]
fn a_level_that_cannot_be_used_is_refused_by_its_cause() {
    for (obj, cause) in
        [(None, "cannot be read"), (Some("f 1 2 9"), "line 4"), (Some("f 3 2 1"), "no floors")]
    {
        let output = bench("firefight", obj);
        let message = refusal(&output);
        assert!(message.contains("yard.obj") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_workload_with_a_level_of_its_own_takes_no_other() {
    let output = bench("homing", Some("f 1 2 3"));
    assert!(refusal(&output).contains("those that can are firefight, "));
}
