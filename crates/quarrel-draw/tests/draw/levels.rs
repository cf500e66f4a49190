//! Levels of many pieces, and terrain.

use std::collections::HashSet;
use std::fs;

use quarrel::glam::Vec3;
use quarrel_draw::Plot;
use quarrel_scene::{Run, Scene};

use crate::frames::{list_of, run};

/// A row of triangles, which are all one mesh.
fn level(pieces: usize) -> Run {
    let nodes = (0..pieces).map(|at| format!(r#"{{"mesh":0,"translation":[{},0,0]}}"#, 4 * at));
    let gltf = r#"{"asset":{"version":"2.0"},"nodes":[@],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "accessors":[{"bufferView":0,"componentType":5121,"count":3,"type":"VEC3"}],
        "bufferViews":[{"buffer":0,"byteLength":9}],"buffers":[{"uri":"a.bin","byteLength":9}]}"#;
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("a.gltf"), gltf.replace('@', &Vec::from_iter(nodes).join(","))).unwrap();
    fs::write(at("a.bin"), [0, 0, 0, 0, 2, 2, 3, 0, 0]).unwrap();
    fs::write(at("a.toml"), "obstacle = [{ name = 'fort', shape = 'mesh', file = 'a.gltf' }]")
        .unwrap();
    Run::new(Scene::load(at("a.toml")).unwrap())
}

#[test]
fn every_piece_of_a_large_level_is_drawn_from_one_baked_mesh() {
    let list = list_of(&level(6000));
    let meshes: Vec<_> = list.batches.iter().flat_map(|it| &it.mesh).map(|it| it.id()).collect();
    assert_eq!((meshes.len(), HashSet::<_>::from_iter(&meshes).len()), (6000, 1));
}

#[test]
fn a_plot_names_a_level_as_often_as_one_mesh() {
    let labels = |pieces| {
        let run = level(pieces);
        Plot::new("", run.scene(), run.world()).to_svg().matches(">fort<").count()
    };
    assert!(labels(1) > 0);
    assert_eq!(labels(3), labels(1));
}

#[test]
fn terrain_is_drawn_with_the_creases_that_shots_meet() {
    // Each cell is 4 by 4, and only the last corner is raised, by 4.
    let along: fn(f32, f32) -> f32 = |x, z| x.min(z).max(0.0);
    let across: fn(f32, f32) -> f32 = |x, z| (x + z - 4.0).max(0.0);
    for (diagonal, height) in [("low_to_high", along), ("across", across)] {
        let list = list_of(&run(&format!(
            "[[obstacle]]\nshape = 'heightfield'\nsize = [8, 4]\n\
             heights = [[0, 0, 0], [0, 0, 4]]\ndiagonal = '{diagonal}'"
        )));
        let mesh = list.batches.iter().find_map(|it| it.mesh.as_ref()).unwrap().triangles();
        let mut area = 0.0;
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|it| Vec3::from(mesh.vertices[it as usize].position));
            let (middle, covered) = ((a + b + c) / 3.0, (b - a).cross(c - a).y / 2.0);
            // The sides are upright.
            if covered > 1e-4 {
                assert!((middle.y - height(middle.x, middle.z + 2.0)).abs() < 1e-3, "{middle}");
                area += covered;
            }
        }
        assert!((area - 32.0).abs() < 1e-2, "{area}");
    }
}
