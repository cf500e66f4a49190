//! The trees against trying every part, and the exact sweeps against distance functions.

use glam::{DQuat, DVec3};

use super::{Diagonal, Heightfield, Mesh, Shape, Sweep, Tiles, Touch};
use crate::dice::Dice;
use crate::math::Vector;

/// From a thousandth of `most` up to it, evenly in the logarithm.
pub(crate) fn any_size(dice: &mut Dice, most: f64) -> f64 {
    most * 1e-3f64.powf(dice.between(0.0, 1.0))
}

pub(crate) fn any_vector(dice: &mut Dice, most: f64) -> DVec3 {
    let size = any_size(dice, most);
    // Moves along an axis and boxes with no thickness take branches of their own.
    dice.vector(size)
        * dice.pick(&[DVec3::ONE, DVec3::ONE, DVec3::ONE, DVec3::X, DVec3::ONE - DVec3::Y])
}

pub(crate) fn any_mesh(dice: &mut Dice, size: f64, triangles: u32) -> Mesh {
    let corners = (0..triangles).flat_map(|_| {
        let corner = dice.vector(size);
        [corner, corner + any_vector(dice, size), corner + dice.vector(size / 3.0)]
    });
    Mesh::new(corners, (0..triangles).map(|at| [3 * at, 3 * at + 1, 3 * at + 2])).unwrap()
}

pub(crate) fn any_ground(dice: &mut Dice, size: f64, [columns, rows]: [usize; 2]) -> Heightfield {
    let (relief, depth) = (any_size(dice, size), size * dice.between(0.2, 3.0));
    let heights: Vec<f32> =
        (0..columns * rows).map(|_| dice.between(-relief, relief) as f32).collect();
    Heightfield::new(columns, heights, [2.0 * size + 0.01, depth + 0.01])
        .unwrap()
        .with_diagonal(dice.pick(&[Diagonal::LowToHigh, Diagonal::Across]))
}

pub(crate) fn any_tiles(dice: &mut Dice, size: f64, counts: [usize; 2]) -> Tiles {
    let (tile_size, fill) = (size / counts[0] as f64, dice.pick(&[0.05, 0.3, 0.7]));
    Tiles::new(counts, tile_size.max(1e-3), |_| dice.between(0.0, 1.0) < fill).unwrap()
}

fn any_sweep(dice: &mut Dice, size: f64) -> Sweep {
    let (through, step) =
        (any_vector(dice, size).lerp(dice.vector(size), 0.5), any_vector(dice, 30.0 * size));
    let start = Vector::of(through - step * dice.between(0.0, 1.2));
    Sweep { start, step: Vector::of(step), radius: any_size(dice, size / 2.0), any_overlap: true }
}

/// Checks random sweeps against a surface. Returns how many touch.
fn check_surface(
    shape: &Shape,
    dice: &mut Dice,
    size: f64,
    slow: impl Fn(&Sweep) -> Option<Touch>,
) -> usize {
    let touches = (0..300).filter(|_| {
        let sweep = any_sweep(dice, size);
        let expected = slow(&sweep);
        assert_eq!(shape.sweep(&sweep), expected, "{sweep:?}");
        expected.is_some()
    });
    touches.count()
}

/// Thin triangles that lie at a slant: planks side by side, or a cone round one vertex.
pub(crate) fn any_slivers(dice: &mut Dice, size: f64, triangles: u32) -> Mesh {
    let (turn, is_fan) = (DQuat::from_scaled_axis(dice.vector(2.0)), dice.pick(&[true, false]));
    let corners = (0..triangles).flat_map(|at| {
        let [a, b] = [at, at + 1].map(|it| f64::from(it) / f64::from(triangles));
        let rim = |turns: f64| DQuat::from_rotation_y(turns * std::f64::consts::TAU) * DVec3::X;
        let plank = [DVec3::new(-1.0, 0.0, a), DVec3::new(-1.0, 0.0, b), DVec3::new(1.0, 0.0, a)];
        (if is_fan { [0.3 * DVec3::Y, rim(a), rim(b)] } else { plank }).map(|it| turn * it * size)
    });
    Mesh::new(corners, (0..triangles).map(|at| [3 * at, 3 * at + 1, 3 * at + 2])).unwrap()
}

fn check_mesh(mesh: &Mesh, dice: &mut Dice, size: f64) -> usize {
    check_surface(&Shape::Mesh(mesh.clone()), dice, size, |sweep| {
        let mut best = None;
        for at in 0..mesh.triangles().len() as u32 {
            Touch::keep_first(&mut best, mesh.triangle(at).sweep(sweep).map(|it| it.on(at)), 0);
        }
        best.map(|(touch, _)| touch)
    })
}

#[test]
fn a_mesh_finds_what_trying_every_triangle_finds() {
    let (dice, mut touches) = (&mut Dice(1), [0; 2]);
    for triangles in [1, 2, 4, 5, 16, 17, 70, 300].repeat(4) {
        let size = any_size(dice, 1000.0);
        touches[0] += check_mesh(&any_mesh(dice, size, triangles), dice, size);
        touches[1] += check_mesh(&any_slivers(dice, size, 3 * triangles), dice, size);
    }
    assert!(touches.iter().all(|&count| count > 500), "{touches:?}");
}

#[test]
fn a_mesh_of_every_scale_at_once_or_of_one_triangle_many_times_is_searched() {
    let dice = &mut Dice(6);
    // Each is a little larger than the last, so that no plane divides them evenly.
    let corners = (0..600).flat_map(|at| {
        let place = DVec3::X * 1e-9 * 1.07_f64.powi(at);
        [DVec3::ZERO, DVec3::Y, DVec3::Z].map(|corner| place + corner * place.x)
    });
    let spread = Mesh::new(corners, (0..600).map(|at| [3 * at, 3 * at + 1, 3 * at + 2])).unwrap();
    let stacked = Mesh::new([-DVec3::X, DVec3::Y, DVec3::Z], [[0, 1, 2]; 500]).unwrap();
    let flattened = Mesh::new([-DVec3::X, DVec3::ZERO, DVec3::X], [[0, 1, 2]; 20]).unwrap();
    assert!(check_mesh(&spread, dice, 1e6) > 20 && check_mesh(&stacked, dice, 1.0) > 20);
    assert_eq!(check_mesh(&flattened, dice, 1.0), 0);
}

#[test]
fn a_ray_from_far_away_finds_its_triangle() {
    let dice = &mut Dice(7);
    let mesh = any_mesh(dice, 5.0, 300);
    for at in 0..300 {
        let [a, b, c] = mesh.triangle(at).0;
        let (middle, away) = ((a + b + c) * (1.0 / 3.0), Vector::of(dice.vector(5e8)));
        let sweep =
            Sweep { start: middle + away, step: away * -1.9, radius: 1e-4, any_overlap: false };
        let found = Shape::Mesh(mesh.clone()).sweep(&sweep);
        assert!(
            mesh.triangle(at).sweep(&sweep).is_none_or(|it| found.unwrap().fraction <= it.fraction)
        );
    }
}

#[test]
fn a_heightfield_finds_what_trying_every_cell_finds() {
    let (mut dice, mut touches) = (Dice(2), 0);
    for samples in [[2, 1], [2, 2], [40, 1], [3, 30], [17, 17]].repeat(6) {
        let size = any_size(&mut dice, 1000.0);
        let ground = any_ground(&mut dice, size, samples);
        let shape = Shape::Heightfield(ground.clone());
        let [columns, rows] = ground.samples().map(|count| count - 1);
        touches += check_surface(&shape, &mut dice, size, |sweep| {
            let mut best = None;
            for cell in (0..columns * rows).map(|at| [at % columns, at / columns]) {
                Touch::keep_first(&mut best, ground.sweep_cell(sweep, cell), 0);
            }
            ground.start_inside(sweep).break_value().unwrap_or(best.map(|(touch, _)| touch))
        });
    }
    assert!(touches > 500, "{touches}");
}

#[test]
fn edited_tiles_are_touched_when_the_first_of_their_boxes_is() {
    let (dice, mut touches) = (&mut Dice(5), 0);
    for counts in [[1, 1], [2, 9], [7, 7], [30, 12]].repeat(8) {
        let size = any_size(dice, 1000.0);
        let mut tiles = any_tiles(dice, size, counts);
        (0..60).for_each(|_| tiles.flip(counts.map(|it| dice.between(0.0, it as f64) as usize)));
        let (edge, shape) = (tiles.tile_size(), Shape::Tiles(tiles.clone()));
        let cuboid = Shape::Box { size: [edge, edge, 9.0 * edge] };
        let all = (0..counts[0] * counts[1]).map(|at| [at % counts[0], at / counts[0]]);
        let centers: Vec<Vector> = all
            .filter(|&tile| tiles.is_solid(tile))
            .map(|tile| Vector::of(tile.map(|part| (part as f64 + 0.5) * edge)))
            .collect();
        for _ in 0..200 {
            let Sweep { start, step, radius, .. } = any_sweep(dice, size);
            let sweep = Sweep { start: start.flat(), step: step.flat(), radius, any_overlap: true };
            let each = centers.iter().map(|&at| Sweep { start: sweep.start - at, ..sweep });
            let expected =
                each.filter_map(|it| cuboid.sweep(&it)).fold(2.0, |a, b| b.fraction.min(a));
            let found = shape.sweep(&sweep).map_or(2.0, |touch| touch.fraction);
            assert!((found - expected).abs() < 1e-9, "{found} is not {expected} in {sweep:?}");
            touches += usize::from(expected > 0.0 && expected <= 1.0);
        }
    }
    assert!(touches > 200, "{touches}");
}

/// The least value from 0 to 1 of a convex function, by ternary search.
fn least(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..70 {
        let (a, b) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
        if function(a) < function(b) { high = b } else { low = a }
    }
    function(low)
}

fn distance_to_segment(point: DVec3, a: DVec3, b: DVec3) -> f64 {
    match ((point - a).dot(b - a), (point - b).dot(a - b)) {
        (..=0.0, _) => point.distance(a),
        (_, ..=0.0) => point.distance(b),
        _ => (point - a).cross(point - b).length() / a.distance(b),
    }
}

fn distance_to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let frame = glam::DMat3::from_cols(b - a, c - a, (b - a).cross(c - a).normalize());
    let local = frame.inverse() * (point - a);
    if local.x >= 0.0 && local.y >= 0.0 && local.x + local.y <= 1.0 {
        return local.z.abs();
    }
    [(a, b), (b, c), (c, a)]
        .into_iter()
        .map(|(a, b)| distance_to_segment(point, a, b))
        .fold(f64::MAX, f64::min)
}

/// `distance` is from a point to the convex shape, and 0 within it.
fn check_sweeps(
    shape: &Shape,
    dice: &mut Dice,
    size: f64,
    distance: impl Fn(DVec3) -> f64,
) -> usize {
    let tolerance = 1e-8 * size;
    let touches = (0..100).filter(|_| {
        let sweep = any_sweep(dice, 1.5 * size);
        let gap = |fraction: f64| distance(sweep.at(fraction).public()) - sweep.radius;
        let Some(touch) = shape.sweep(&sweep) else {
            assert!(least(gap) > -tolerance, "{sweep:?} passes through {shape:?}");
            return false;
        };
        let context = format!("{touch:?} of {sweep:?} with {shape:?}");
        if gap(0.0) < 0.0 {
            assert_eq!(touch.fraction, 0.0, "{context}");
        } else {
            assert!(
                least(|fraction| gap(fraction * touch.fraction)) > -tolerance,
                "late: {context}"
            );
        }
        // Only the true normal leads straight away from the shape.
        for out in [0.0, size] {
            let moved = sweep.at(touch.fraction) + touch.normal * (touch.depth + out);
            assert!((distance(moved.public()) - sweep.radius - out).abs() < tolerance, "{context}");
        }
        touch.fraction > 0.0
    });
    touches.count()
}

#[test]
fn each_sweep_stops_where_the_distance_first_equals_the_radius() {
    let (dice, mut touches) = (&mut Dice(3), [0; 5]);
    for _ in 0..60 {
        let size = any_size(dice, 1000.0);
        let (radius, axis) = (size * dice.between(0.0, 0.6), dice.vector(size));
        let (normal, half) =
            (axis.normalize(), axis.abs() * dice.pick(&[DVec3::ONE, DVec3::ONE - DVec3::Z]));
        let mesh = Mesh::new([(); 3].map(|()| dice.vector(size)), [[0, 1, 2]]).unwrap();
        let corners = mesh.triangle(0).0.map(Vector::public);
        let shapes: [(Shape, &dyn Fn(DVec3) -> f64); 5] = [
            (Shape::Plane { normal: normal.to_array() }, &|at| at.dot(normal).max(0.0)),
            (Shape::Sphere { radius }, &|at| (at.length() - radius).max(0.0)),
            (Shape::Capsule { half_axis: axis.to_array(), radius }, &|at| {
                (distance_to_segment(at, -axis, axis) - radius).max(0.0)
            }),
            (Shape::Box { size: (2.0 * half).to_array() }, &|at| {
                (at.abs() - half).max(DVec3::ZERO).length()
            }),
            (Shape::Mesh(mesh), &|at| distance_to_triangle(at, corners)),
        ];
        for ((shape, distance), touches) in shapes.iter().zip(&mut touches) {
            *touches += check_sweeps(shape, dice, size, distance);
        }
    }
    assert!(touches.iter().all(|&count| count > 50), "{touches:?}");
}

#[test]
fn a_level_heightfield_is_swept_as_the_box_that_it_is() {
    let (ground, dice) = (Heightfield::new(4, [0.5; 12], [4.0, 3.0]).unwrap(), &mut Dice(4));
    // It reaches a quarter of its longer side down, so it is centred on the origin.
    let (cuboid, mut touches) = (Shape::Box { size: [4.0, 1.0, 3.0] }, 0);
    let ground = Shape::Heightfield(ground);
    for sweep in (0..5000).map(|_| any_sweep(dice, 4.0)) {
        let [found, expected] = [ground.sweep(&sweep), cuboid.sweep(&sweep)];
        let fractions = [found, expected].map(|touch| touch.map_or(2.0, |it| it.fraction));
        assert!(
            (fractions[0] - fractions[1]).abs() < 1e-9,
            "{found:?} is not {expected:?} in {sweep:?}"
        );
        touches += usize::from(fractions[1] > 0.0 && expected.is_some());
    }
    assert!(touches > 200, "{touches}");
}
