//! One random call on many things at once, or one that tunes a running world.

use quarrel::limits::{COORDINATE, SPEED};
use quarrel::*;

use super::Game;
use super::definitions::*;
use super::numbers::*;

impl Game {
    pub(super) fn batch(&mut self) -> Result<()> {
        let (like, colliders) = (self.new_shot(), [self.collider(), self.collider()]);
        let Self { dice, world, kinds, shots, targets, .. } = self;
        let places = [(); 2].map(|()| vector(dice, COORDINATE));
        let (velocities, kind) = ([(); 2].map(|()| vector(dice, SPEED)), dice.pick(kinds));
        match below(dice, 7) {
            0 => {
                let pair = places.map(|at| Target::sphere(at, number(dice, COORDINATE)).body(1));
                targets.extend(world.add_targets(&pair)?);
            }
            1 => world.remove_colliders(&colliders)?,
            2 => world.move_all(&colliders, &places)?,
            3 => shots.extend(world.fire_like(like, &places, &velocities, &[1, 2])?),
            4 => shots.extend(world.fire_all(places.map(|at| like.position(at)))?),
            5 => shots.extend(world.fire_pattern(like, pattern(dice, kind))?),
            _ => {
                let flights =
                    world.fire_pattern_late(like, pattern(dice, kind), dice.pick(&[0, 2]))?;
                flights.iter().for_each(|flight| assert_finite(flight.end()));
            }
        }
        Ok(())
    }

    pub(super) fn tune(&mut self) -> Result<()> {
        let (shot, collider) = (self.shot(), self.collider());
        let Self { dice, world, kinds, targets, obstacles, .. } = self;
        match below(dice, 16) {
            0..5 => world.change_kind(dice.pick(kinds), kind(dice)),
            5 => world.remove_kind(dice.pick(kinds)),
            6 => world.remove_releases(dice.pick(kinds)),
            7..10 => world.set_gravity(vector(dice, SPEED)),
            10..12 => world.resize(dice.pick(targets), number(dice, 1e9), number(dice, 1e9)),
            12 => world.set_absorbs(collider, dice.pick(&[None, Some(0), Some(u32::MAX)])),
            13 => {
                let ice = Material::new().friction_scale(number(dice, 1e3));
                world.set_materials(dice.pick(obstacles), &[ice.resistance(number(dice, 1e6))])
            }
            14 => world.set_station(shot, Station::new().kp(number(dice, 1e6))),
            _ => world.change_shot(shot, ShotChange::new().radius(number(dice, 1e6)).pierce(1)),
        }
    }

    pub(super) fn survey(&mut self) -> Result<()> {
        let (shot, unfired) = (self.shot(), self.new_shot());
        let Self { dice, world, kinds, targets, .. } = self;
        let (center, reach) = (vector(dice, COORDINATE), number(dice, COORDINATE));
        let (mut found, mut lines, kind) = (Vec::new(), Vec::new(), dice.pick(kinds));
        let search = Search::new(center).count(dice.pick(&[1, 3, u32::MAX]));
        let cone = search.direction(vector(dice, 1e300)).view(number(dice, 6.0));
        let search = [search, search.range(reach), cone, search.sight(1).owner(dice.pick(targets))];
        match below(dice, 12) {
            0 => assert_finite(world.nearest(dice.pick(&search))?),
            1 => world.search_all(&search, &mut found)?,
            2 => world.targets_in(&region(dice), &mut found)?,
            3 => world.debug_lines(center, reach, dice.pick(&[0, 0, 2]), &mut lines)?,
            4 => world.field_lines(center, reach, &mut lines)?,
            5 => assert_finite(world.tail(shot)?),
            6 => assert_finite(world.speeds(kind)?.chain(world.radii(kind)?).sum::<f64>()),
            7 => {
                assert_finite(world.cast(Cast::new(center, vector(dice, COORDINATE)).ticks_ago(2))?)
            }
            8 => world.search(dice.pick(&search), &mut found)?,
            9 => {
                let counters = world.counters();
                assert!(counters.flying + counters.resting <= limits::SHOTS, "{counters:?}");
                assert!(world.kinds().all(|kind| world.shots(kind).is_ok()));
                assert_finite((
                    world.field_count(),
                    world.stopped_scripts(),
                    world.units_per_meter(),
                ));
                assert_eq!(world.tags(kind)?.len(), world.shots(kind)?.len());
                assert!(world.ages(kind)?.all(|age| (0.0..f64::INFINITY).contains(&age)));
            }
            10 => {
                // Only a scene's text gives names.
                let key =
                    dice.pick(&["radius", "bounce.friction", "bounce.", "data.", ".", "é\0", ""]);
                assert!(world.find_kind(key).is_err() && world.find_collider(key).is_err());
                assert!(world.find_layer(key).is_err() && world.find_shot_layer(key).is_err());
                assert_eq!((world.kind_name(kind), world.kind_text(kind, key)?), (None, None));
                assert_finite(world.kind_number(kind, key)?);
            }
            _ => {
                let seconds = 8.0 / world.tick_rate();
                let aim = Aim::like(unfired.lifetime(seconds), center).horizon(seconds);
                let picking = aim.speed(number(dice, SPEED)).picks(1).spares(2).range(reach);
                let lofted = aim.angle(number(dice, 1.5));
                for it in world.aim(dice.pick(&[picking, lofted]))?.all() {
                    assert_finite((it.velocity(), it.time(), it.miss()));
                }
            }
        }
        assert_finite((found, lines.first(), lines.last()));
        Ok(())
    }
}
