//! Each way through the broad phase against trying everything.

use glam::{DQuat, DVec3};

use super::{
    Broad, Candidates, CastMemory, Colliders, Hit, LevelView, MovingFilter, PathCache, Paths,
    ShapeCast, StillFilter, Track,
};
use crate::defs::{
    ColliderId, Obstacle, ObstacleId, Pose, Repeat, Role, Target, TargetId, Waypoints,
};
use crate::dice::Dice;
use crate::flight::{Body, Position};
use crate::geometry::tests::{any_ground, any_mesh, any_size, any_slivers, any_tiles, any_vector};
use crate::geometry::{Aabb, Shape};
use crate::math::{RowSet, Simd, V3, Vector};

/// More than the lanes of the widest register.
const BATCH: usize = 19;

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
            0 if dice.pick(&[true, false]) => Target::capsule(origin, dice.vector(size), size).def,
            0 => Target::sphere(origin, size).def,
            1 => Obstacle::capsule(origin, dice.vector(size), any_size(dice, size)).def,
            2 | 3 => Obstacle::cuboid(origin, any_vector(dice, self.size).abs()).def,
            4 if !is_flat && dice.pick(&[true, false]) => {
                Obstacle::mesh(any_slivers(dice, size, 90)).def
            }
            4 if !is_flat => Obstacle::mesh(any_mesh(dice, size, 12)).def,
            4 => Obstacle::tiles(any_tiles(dice, size, [9, 6])).def,
            5 => {
                Obstacle::heightfield(any_ground(dice, size, [5, if is_flat { 1 } else { 4 }])).def
            }
            _ => Obstacle::plane(origin, dice.vector(1.0)).def,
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
        let rotation =
            Some(self.any_rotation().to_array()).filter(|_| self.dice.pick(&[true, false]));
        let Self { colliders, tick, dice, size, .. } = self;
        match dice.pick(&[0, 1, 2, 3, 4, 5, 6]) {
            0 => colliders.remove(id, *tick),
            1 => colliders.place(id, &pose, *tick),
            2 => colliders
                .check_move(id, Vector::of(nudged), rotation, *tick)
                .map(|it| colliders.make_move(&it, *tick)),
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

    fn any_cast(&mut self, radius: f64, layers: u32) -> ShapeCast<'static> {
        let near = self.any_collider().map_or(self.center, |(_, position)| position);
        let Self { dice, size, tick, .. } = self;
        let step = any_vector(dice, 4.0 * *size);
        let start = near + any_vector(dice, 2.0 * *size) - step * dice.between(0.0, 1.0);
        let (from, to) = dice.pick(&[(0.0, 1.0), (0.0, 1.0), (0.7, 1.0), (0.1, 0.3)]);
        ShapeCast {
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
            last_role: Role::Sensor,
            is_resting: false,
        }
    }

    fn try_everything(&self, cast: &ShapeCast) -> Option<Hit> {
        let mut best = None;
        for collider in self.colliders.iter() {
            self.colliders.try_slot(collider.id.handle().unwrap().slot(), cast, &mut best);
        }
        self.colliders.hit(best, cast.tick)
    }

    /// Cuts a cast into moves, of which none that is counted as clear may touch still geometry.
    fn check_track(&self, cast: &ShapeCast, seed: u64) {
        let (everywhere, mut track) =
            (Aabb { low: V3::splat(f32::MIN), high: V3::splat(f32::MAX) }, Track::default());
        for point in 0..=Track::MOVES {
            let position = cast.start.lerp(cast.end, point as f64 / Track::MOVES as f64);
            track.set(point, &Body::new(Position::new(position), V3::default()));
        }
        let mut path_cache =
            PathCache::new(&self.broad, &self.colliders, everywhere, cast.radius, cast.layers);
        for first in 0..path_cache.count_clear(0.0, &track, Track::MOVES) {
            let [start, end] = [first, first + 1].map(|point| track.position(point).get());
            let (piece, mut best) = (ShapeCast { start, end, ..*cast }, None);
            self.broad.sweep_still(&self.colliders, &piece, &mut best);
            assert_eq!(best, None, "seed {seed}: {piece:?}");
        }
    }

    /// Checks a batch of casts, alone and together at every instruction set. Returns how many hit.
    fn check_casts(
        &mut self,
        seed: u64,
        (filter, found, memory): &mut (StillFilter, Candidates, CastMemory),
    ) -> usize {
        let radius = any_size(&mut self.dice, self.size / 10.0) * self.dice.pick(&[0.0, 1.0]);
        let layers = self.dice.pick(&[u32::MAX, u32::MAX, 1, 2, 4]);
        let casts = [(); BATCH].map(|()| self.any_cast(radius, layers));
        let (expected, Self { broad, colliders, .. }) =
            (casts.map(|cast| self.try_everything(&cast)), &*self);
        let everywhere = Aabb { low: V3::splat(f32::MIN), high: V3::splat(f32::MAX) };
        let mut path_cache = PathCache::new(broad, colliders, everywhere, radius, layers);
        for (cast, expected) in casts.iter().zip(expected) {
            assert_eq!(broad.cast(colliders, cast), expected, "seed {seed}: {cast:?}");
            // The second piece of a cast is in the corridor that was made for the first.
            let middle = cast.start.lerp(cast.end, 0.3);
            for piece in [ShapeCast { end: middle, ..*cast }, ShapeCast { start: middle, ..*cast }]
            {
                let mut best = None;
                path_cache.sweep(0.0, &piece, &mut best);
                assert_eq!(
                    colliders.hit(best, piece.tick),
                    self.try_everything(&piece),
                    "seed {seed}: {piece:?}"
                );
            }
        }
        for cast in &casts {
            self.check_track(cast, seed);
        }
        for (ray, cast) in casts.iter().enumerate() {
            let (start, step) = (Position::new(cast.start), (cast.end - cast.start).narrow());
            filter.set(ray, start, step, radius as f32, layers);
        }
        for simd in Simd::available() {
            let moving_filter = sifted(broad, &casts, simd);
            filter.run(BATCH, broad, colliders, simd, found);
            for (at, cast) in casts.iter().enumerate() {
                let mut best = None;
                moving_filter.sweep(at, (broad, colliders), cast, &mut best);
                found.sweep(
                    (at, at % 2 == 0, |fraction| fraction as f32),
                    (broad, colliders),
                    cast,
                    &mut best,
                );
                assert_eq!(
                    colliders.hit(best, cast.tick),
                    expected[at],
                    "seed {seed} on {simd}: {cast:?}"
                );
            }
            LevelView { colliders, broad, tick: self.tick }.still_touches(
                &casts,
                memory,
                simd,
                |at, mut best| {
                    broad.sweep_others(colliders, &casts[at], &mut best);
                    let hit = colliders.hit(best, self.tick);
                    assert_eq!(hit, expected[at], "seed {seed} on {simd}: {:?}", casts[at]);
                },
            );
        }
        expected.iter().flatten().count()
    }
}

fn sifted(broad: &Broad, casts: &[ShapeCast], simd: Simd) -> MovingFilter {
    let columns = |point: fn(&ShapeCast) -> Vector| {
        let part =
            |row: usize, axis| casts.get(row).map_or(0.0, |it| point(it).narrow().axis(axis));
        [0, 1, 2].map(|axis| std::array::from_fn(|row| part(row, axis)))
    };
    let (from, to, mut moving_filter) =
        (columns(|cast| cast.start), columns(|cast| cast.end), MovingFilter::default());
    let (rows, radius, layers) = (casts.len(), casts[0].radius as f32, casts[0].layers);
    let everywhere = Aabb { low: V3::splat(f32::MIN), high: V3::splat(f32::MAX) };
    let (clear, mut near_planes) =
        (broad.keep_off_planes(everywhere, radius, layers), RowSet::default());
    for (row, cast) in casts.iter().enumerate() {
        near_planes.add(row, u32::from(!clear.holds_path(cast.start.narrow(), cast.end.narrow())));
    }
    moving_filter.filter(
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
    moving_filter
}

#[test]
fn the_broad_phase_finds_what_brute_force_finds_in_a_changing_level() {
    let (mut casts, mut hits, mut memory) = (0, 0, Default::default());
    for seed in 0..60 {
        let mut level = Level::new(seed);
        let (mut saved, shots) = ((level.colliders.clone(), 0), level.dice.pick(&[1, 500, 50_000]));
        let busyness = level.dice.pick(&[1, 3, 20, 60]);
        for _ in 0..40 {
            (0..level.dice.pick(&[0, 0, busyness])).for_each(|_| level.edit());
            match level.dice.between(0.0, 16.0) as u32 {
                0 => saved = (level.colliders.clone(), level.tick),
                1 => {
                    level
                        .colliders
                        .copy_from(&saved.0, Some(&mut |slot| level.broad.note_change(slot)));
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
            (casts, hits) = (casts + BATCH, hits + level.check_casts(seed, &mut memory));
            level.tick = now + 1;
        }
    }
    assert!((casts / 10..casts * 9 / 10).contains(&hits), "{hits} of {casts} casts hit");
}
