//! The caches against trying everything, and the exact sweeps against distance functions.

use glam::{DQuat, DVec3};

use super::{
    Broad, Cast, Colliders, Hit, Obstacle, Paths, Pose, Repeat, RowSet, Sieve, StripColumn, Target,
    Waypoints,
};
use crate::dice::Dice;
use crate::geometry::sweep::{Sweep, Touch};
use crate::geometry::{Aabb, Heightfield, Mesh, Shape, Tiles};
use crate::math::{V3, Vector};
use crate::{ColliderId, ObstacleId, Simd, TargetId};

/// Lanes in the widest register.
const BATCH: usize = 16;

/// From a thousandth of `most` up to it, evenly in the logarithm.
fn any_size(dice: &mut Dice, most: f64) -> f64 {
    most * 1e-3f64.powf(dice.between(0.0, 1.0))
}

fn any_vector(dice: &mut Dice, most: f64) -> DVec3 {
    let size = any_size(dice, most);
    // Moves along an axis and boxes with no thickness take branches of their own.
    dice.vector(size)
        * dice.pick(&[DVec3::ONE, DVec3::ONE, DVec3::ONE, DVec3::X, DVec3::ONE - DVec3::Y])
}

fn any_mesh(dice: &mut Dice, size: f64, triangles: u32) -> Mesh {
    let corners = (0..triangles).flat_map(|_| {
        let corner = dice.vector(size);
        [corner, corner + any_vector(dice, size), corner + dice.vector(size / 3.0)]
    });
    Mesh::new(corners, (0..triangles).map(|at| [3 * at, 3 * at + 1, 3 * at + 2])).unwrap()
}

fn any_ground(dice: &mut Dice, size: f64, [columns, rows]: [usize; 2]) -> Heightfield {
    let (relief, depth) = (any_size(dice, size), size * dice.between(0.2, 3.0));
    let heights = (0..columns * rows).map(|_| dice.between(-relief, relief) as f32);
    Heightfield::new(columns, heights, [2.0 * size + 0.01, depth + 0.01]).unwrap()
}

fn any_tiles(dice: &mut Dice, size: f64, counts: [usize; 2]) -> Tiles {
    let (tile_size, fill) = (size / counts[0] as f64, dice.pick(&[0.05, 0.3, 0.7]));
    Tiles::new(counts, tile_size.max(1e-3), |_| dice.between(0.0, 1.0) < fill).unwrap()
}

fn any_sweep(dice: &mut Dice, size: f64) -> Sweep {
    let (through, step) =
        (any_vector(dice, size).lerp(dice.vector(size), 0.5), any_vector(dice, 30.0 * size));
    let start = Vector::of(through - step * dice.between(0.0, 1.2));
    Sweep { start, step: Vector::of(step), radius: any_size(dice, size / 2.0), any_overlap: true }
}

struct Level {
    colliders: Colliders,
    broad: Broad,
    dice: Dice,
    center: DVec3,
    size: f64,
    tick: u64,
}

impl Level {
    fn new(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let (remoteness, size) = (dice.pick(&[0.0, 1e4, 1e6, 9e8]), any_size(&mut dice, 2000.0));
        let (colliders, center) =
            (Colliders::new(1.0 / 60.0, seed.is_multiple_of(3)), dice.vector(remoteness));
        let mut level = Self { colliders, broad: Broad::default(), dice, center, size, tick: 0 };
        (0..level.dice.pick(&[1, 6, 40, 200])).for_each(|_| level.add());
        level
    }

    fn any_rotation(&mut self) -> DQuat {
        let axis =
            if self.colliders.is_flat { DVec3::Z } else { self.dice.vector(1.0).normalize() };
        DQuat::from_axis_angle(axis, self.dice.pick(&[0.0, 0.01, 0.8, 2.5]))
    }

    fn any_pose(&mut self) -> Pose {
        let (rotation, Self { dice, center, size, .. }) = (self.any_rotation(), self);
        let pose = Pose::at(*center + dice.vector(*size)).rotation(rotation);
        let moving = pose.velocity(any_vector(dice, 10.0 * *size));
        let speeding = moving.acceleration(any_vector(dice, 100.0 * *size));
        dice.pick(&[pose, pose, pose, moving, speeding])
    }

    fn add(&mut self) {
        let (pose, is_flat, dice) = (self.any_pose(), self.colliders.is_flat, &mut self.dice);
        let (size, origin) = (any_size(dice, self.size), DVec3::ZERO);
        let sort = dice.between(0.0, 6.1) as u32;
        let mut def = match sort {
            0 => Target::sphere(origin, size).0,
            1 => Obstacle::capsule(origin, dice.vector(size), any_size(dice, size)).0,
            2 | 3 => Obstacle::cuboid(origin, any_vector(dice, self.size).abs()).0,
            4 if !is_flat => Obstacle::mesh(any_mesh(dice, size, 12)).0,
            4 => Obstacle::tiles(any_tiles(dice, size, [9, 6])).0,
            5 => Obstacle::heightfield(any_ground(dice, size, [5, if is_flat { 1 } else { 4 }])).0,
            _ => Obstacle::plane(origin, dice.vector(1.0)).0,
        };
        (def.pose, def.layers) = (pose, dice.pick(&[1, 1, 2, 3]));
        let id: ColliderId = match sort {
            0 => self.colliders.add(def, TargetId, self.tick).unwrap().into(),
            _ => self.colliders.add(def, ObstacleId, self.tick).unwrap().into(),
        };
        self.broad.note_change(id.handle().unwrap().slot());
    }

    /// A collider, and where it is.
    fn any_collider(&mut self) -> Option<(ColliderId, DVec3)> {
        let index = self.dice.between(0.0, self.colliders.iter().count() as f64) as usize;
        let collider = self.colliders.iter().nth(index)?;
        Some((collider.id, collider.motion.position_at(self.tick, self.colliders.dt).public()))
    }

    fn edit(&mut self) {
        let Some((id, position)) = self.any_collider() else { return self.add() };
        let (pose, nudged) = (self.any_pose(), position + any_vector(&mut self.dice, self.size));
        let Self { colliders, tick, dice, size, .. } = self;
        match dice.pick(&[0, 1, 2, 3, 4, 5, 6]) {
            0 => colliders.remove(id, *tick),
            1 => colliders.place(id, &pose, *tick),
            2 => colliders.move_to(id, Vector::of(nudged), *tick),
            3 => colliders.change(id, *tick, |it| it.layers = dice.pick(&[0, 1, 2, 4])),
            4 => {
                let points = [(); 3].map(|()| position + any_vector(dice, *size));
                let repeat = dice.pick(&[Repeat::Never, Repeat::Loop, Repeat::BackAndForth]);
                let route = Waypoints::new(points, any_size(dice, 100.0 * *size)).repeat(repeat);
                colliders.follow(id, &route, *tick)
            }
            5 => colliders.change(id, *tick, |it| {
                if let Shape::Tiles(tiles) = &mut it.shape {
                    tiles.flip([9.0, 6.0].map(|count| dice.between(0.0, count) as usize));
                }
            }),
            _ => return self.add(),
        }
        .unwrap();
        self.broad.note_change(id.handle().unwrap().slot());
    }

    fn any_cast(&mut self, radius: f64, layers: u32) -> Cast<'static> {
        let near = self.any_collider().map_or(self.center, |(_, position)| position);
        let Self { dice, size, tick, .. } = self;
        let step = any_vector(dice, 4.0 * *size);
        let start = near + any_vector(dice, 2.0 * *size) - step * dice.between(0.0, 1.0);
        let (from, to) = dice.pick(&[(0.0, 1.0), (0.0, 1.0), (0.7, 1.0), (0.1, 0.3)]);
        Cast {
            start: Vector::of(start),
            end: Vector::of(start + step),
            radius,
            solid_radius: radius.max(2e-6),
            tick: *tick,
            from,
            to,
            layers,
            responses: Default::default(),
            ignored: &[],
            is_resting: false,
        }
    }

    fn try_everything(&self, cast: &Cast) -> Option<Hit> {
        let mut best = None;
        for collider in self.colliders.iter() {
            self.colliders.try_slot(collider.id.handle().unwrap().slot(), cast, &mut best);
        }
        self.colliders.hit(best, cast.tick)
    }

    /// Checks a batch of casts, alone and at every instruction set. Returns how many hit.
    fn check_casts(&mut self, seed: u64) -> usize {
        let radius = any_size(&mut self.dice, self.size / 10.0) * self.dice.pick(&[0.0, 1.0]);
        let layers = self.dice.pick(&[u32::MAX, u32::MAX, 1, 2, 4]);
        let casts = [(); BATCH].map(|()| self.any_cast(radius, layers));
        let (expected, Self { broad, colliders, .. }) =
            (casts.map(|cast| self.try_everything(&cast)), &*self);
        for (cast, expected) in casts.iter().zip(expected) {
            assert_eq!(broad.cast(colliders, cast), expected, "seed {seed}: {cast:?}");
        }
        for simd in Simd::available() {
            let sieve = sifted(broad, &casts, simd);
            for at in 0..casts.len() {
                let found = broad.cast_among(sieve.nearby(at), colliders, &casts[at]);
                assert_eq!(found, expected[at], "seed {seed} on {simd}: {:?}", casts[at]);
            }
        }
        expected.iter().flatten().count()
    }
}

fn sifted(broad: &Broad, casts: &[Cast], simd: Simd) -> Sieve {
    let columns = |point: fn(&Cast) -> Vector| {
        let part =
            |row: usize, axis| casts.get(row).map_or(0.0, |it| point(it).narrow().axis(axis));
        [0, 1, 2].map(|axis| StripColumn(std::array::from_fn(|row| part(row, axis))))
    };
    let (from, to, mut sieve) =
        (columns(|cast| cast.start), columns(|cast| cast.end), Sieve::default());
    let (rows, radius, layers) = (casts.len(), casts[0].radius as f32, casts[0].layers);
    let everywhere = Aabb { low: V3::splat(f32::MIN), high: V3::splat(f32::MAX) };
    let (clear, mut near_planes) =
        (broad.keep_off_planes(everywhere, radius, layers), RowSet::default());
    for (row, cast) in casts.iter().enumerate() {
        near_planes.add(row, u32::from(!clear.holds_path(cast.start.narrow(), cast.end.narrow())));
    }
    sieve.sift(
        broad,
        Paths {
            from: from.each_ref(),
            to: to.each_ref(),
            rows,
            radius,
            layers,
            are_resting: false,
            near_planes,
        },
        simd,
    );
    sieve
}

#[test]
fn the_broad_phase_finds_what_brute_force_finds_in_a_changing_level() {
    let (mut casts, mut hits) = (0, 0);
    for seed in 0..60 {
        let mut level = Level::new(seed);
        let (mut saved, shots) = ((level.colliders.clone(), 0), level.dice.pick(&[1, 500, 50_000]));
        let busyness = level.dice.pick(&[1, 3, 20]);
        for _ in 0..40 {
            (0..level.dice.pick(&[0, 0, busyness])).for_each(|_| level.edit());
            match level.dice.between(0.0, 16.0) as u32 {
                0 => saved = (level.colliders.clone(), level.tick),
                1 => {
                    level.colliders.copy_from(&saved.0, |slot| level.broad.note_change(slot));
                    level.tick = saved.1;
                }
                // A world with no shots lets ticks pass without preparing.
                2 => level.tick += 9,
                _ => {}
            }
            // A prediction prepares for many ticks at once, and then the world runs one.
            let (now, ahead) = (level.tick, level.dice.pick(&[1, 1, 1, 7, 300]));
            level.broad.prepare(&level.colliders, &(now..now + ahead), shots);
            level.tick += level.dice.between(0.0, ahead as f64) as u64;
            (casts, hits) = (casts + BATCH, hits + level.check_casts(seed));
            level.tick = now + 1;
        }
    }
    assert!((casts / 10..casts * 9 / 10).contains(&hits), "{hits} of {casts} casts hit");
}

/// Checks random sweeps against a surface, and its occupancy. Returns how many touch.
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
        let path = crate::geometry::aabb::Aabb::of_path(
            sweep.start.narrow(),
            sweep.at(1.0).narrow(),
            sweep.radius as f32,
        );
        assert!(expected.is_none() || shape.test(&path) != 0, "{sweep:?}");
        expected.is_some()
    });
    touches.count()
}

#[test]
fn a_mesh_finds_what_trying_every_triangle_finds() {
    let (mut dice, mut touches) = (Dice(1), 0);
    for triangles in [1, 2, 4, 5, 16, 17, 70, 300].repeat(4) {
        let size = any_size(&mut dice, 1000.0);
        let mesh = any_mesh(&mut dice, size, triangles);
        touches += check_surface(&Shape::Mesh(mesh.clone()), &mut dice, size, |sweep| {
            let mut best = None;
            (0..triangles)
                .for_each(|at| Touch::keep_first(&mut best, mesh.triangle(at).sweep(sweep), at));
            best.map(|(touch, feature)| Touch { feature, ..touch })
        });
    }
    assert!(touches > 500, "{touches}");
}

#[test]
fn a_heightfield_finds_what_trying_every_cell_finds() {
    let (mut dice, mut touches) = (Dice(2), 0);
    for samples in [[2, 1], [2, 2], [40, 1], [3, 30], [17, 17]].repeat(6) {
        let size = any_size(&mut dice, 1000.0);
        let ground = any_ground(&mut dice, size, samples);
        let shape = Shape::Heightfield(ground.clone());
        touches += check_surface(&shape, &mut dice, size, |it| ground.sweep_by_brute_force(it));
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
            let expected = each.filter_map(|it| cuboid.sweep(&it)).fold(2.0, |a, b| b.share.min(a));
            let found = shape.sweep(&sweep).map_or(2.0, |touch| touch.share);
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
        let gap = |share: f64| distance(sweep.at(share).public()) - sweep.radius;
        let Some(touch) = shape.sweep(&sweep) else {
            assert!(least(gap) > -tolerance, "{sweep:?} passes through {shape:?}");
            return false;
        };
        let context = format!("{touch:?} of {sweep:?} with {shape:?}");
        if gap(0.0) < 0.0 {
            assert_eq!(touch.share, 0.0, "{context}");
        } else {
            assert!(least(|share| gap(share * touch.share)) > -tolerance, "late: {context}");
        }
        // Only the true normal leads straight away from the shape.
        for out in [0.0, size] {
            let moved = sweep.at(touch.share) + touch.normal * (touch.depth + out);
            assert!((distance(moved.public()) - sweep.radius - out).abs() < tolerance, "{context}");
        }
        touch.share > 0.0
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
    for sweep in (0..5000).map(|_| any_sweep(dice, 4.0)) {
        let [found, expected] = [ground.sweep(&sweep), cuboid.sweep(&sweep)];
        let shares = [found, expected].map(|touch| touch.map_or(2.0, |it| it.share));
        assert!((shares[0] - shares[1]).abs() < 1e-9, "{found:?} is not {expected:?} in {sweep:?}");
        touches += usize::from(shares[1] > 0.0 && expected.is_some());
    }
    assert!(touches > 200, "{touches}");
}
