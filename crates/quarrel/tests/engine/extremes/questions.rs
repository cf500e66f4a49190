//! One random call that only asks.

use std::f64::consts::FRAC_PI_2;

use quarrel::limits::{COORDINATE, SPEED};
use quarrel::*;
use quarrel_cross::{SHEETS, Sheet};

use super::Game;
use super::definitions::*;
use super::numbers::*;

impl Game {
    pub(super) fn look(&mut self) -> Result<()> {
        let (shot, collider, unfired) = (self.shot(), self.collider(), self.new_shot());
        let Self { dice, world, kinds, .. } = self;
        match below(dice, 10) {
            0 => {
                let (center, radius) = (vector(dice, COORDINATE), number(dice, COORDINATE));
                assert_finite(world.targets_within(center, radius, u32::MAX)?);
            }
            1 => assert_finite(world.shots_in(&region(dice))?.first()),
            2 => {
                let instances = world.instances(dice.pick(kinds), number(dice, 1.0))?;
                instances.for_each(|it| assert!(it.transform().is_finite(), "{it:?}"));
            }
            3 => assert_finite(world.flight_report(shot)?),
            4 => assert_finite(world.goal(shot)?),
            5 => assert_finite(
                world.collider(collider).map(|it| (it.position, it.velocity, it.route_left))?,
            ),
            6 => assert_finite(world.tick_rate_needed(&unfired)?),
            7 => assert_finite(world.time_salvo(&[unfired; 2], few_ticks(dice, world))?),
            8 => {
                let cast = Cast::new(vector(dice, COORDINATE), vector(dice, COORDINATE));
                let (cast, mut hits) = (cast.radius(number(dice, 1e6)), Vec::new());
                let alone = world.cast(cast)?;
                world.cast_all(&[cast; 9], &mut hits)?;
                assert_eq!(hits, [alone; 9]);
                assert_finite(alone);
            }
            _ => {
                world.events().iter().for_each(|event| _ = world.tile_of(event));
                world.stage_name(dice.pick(kinds), dice.pick(&[0, 6, usize::MAX]))?;
            }
        }
        Ok(())
    }

    pub(super) fn predict(&mut self) -> Result<()> {
        let (live, shot) = (self.shot(), self.new_shot());
        let Self { dice, world, .. } = self;
        let seconds = few_ticks(dice, world);
        let path = match below(dice, 7) {
            0 => world.predict(&shot, seconds)?,
            1 => world.predict_all(&[shot; 3], seconds)?.remove(2),
            2 => world.predict_from(dice.pick(&[0, 900, 1 << 40, u64::MAX]), &shot, seconds)?,
            3 => Sheet::predict(&SHEETS, world.begin_prediction(&[shot], &[], seconds)?)?.remove(0),
            4 => {
                let mut forecast = world.begin_prediction(&[], &[live], seconds)?;
                forecast.reply(&[game_hit(dice)])?;
                forecast.finish().remove(0)
            }
            _ => world.predict_shot(live, seconds)?,
        };
        assert!(path.points().iter().all(|point| point.is_finite()), "{path:?}");
        assert_finite((path.end(), path.length(), path.rest(), path.report()));
        assert_finite(path.at(number(dice, 1.0) * path.duration()));
        let point = vector(dice, COORDINATE);
        match below(dice, 4) {
            0 => path.crossings(point, vector(dice, 1e300))?.for_each(assert_finite),
            1 => assert_finite(path.evenly_spaced(dice.pick(&[0, 1, 5, usize::MAX]))?),
            2 => assert_finite(path.every(dice.pick(&[0.3, 1e-40, f64::NAN]) * path.length())?),
            _ => {
                let runner = Runner::new(point, number(dice, SPEED)).reach(number(dice, 1e9));
                let slow = runner.acceleration(number(dice, SPEED)).reach_height(number(dice, 1e9));
                let runners = [runner.reaction_time(number(dice, 1e9)), slow];
                assert_finite(world.intercept(&path, &runners)?);
            }
        }
        Ok(())
    }

    pub(super) fn aim(&mut self) -> Result<()> {
        let shot = self.new_shot();
        let Self { dice, world, targets, .. } = self;
        let point = Mark::at(vector(dice, COORDINATE));
        let moving = point.velocity(vector(dice, SPEED)).acceleration(vector(dice, SPEED));
        let target = Mark::on(dice.pick(targets), vector(dice, COORDINATE));
        let aim = Aim::like(shot, dice.pick(&[point, moving, target]));
        let aim = match below(dice, 6) {
            0 => aim.time(few_ticks(dice, world)),
            1 => aim.apex(number(dice, COORDINATE)),
            2 => aim.arrival_speed(number(dice, SPEED)),
            _ => aim.speed(number(dice, SPEED)),
        };
        let variants = [
            aim,
            aim.bank(true),
            aim.low_only(true).check_obstacles(false),
            aim.barrel(number(dice, 1e6)),
            aim.delay(few_ticks(dice, world)),
            aim.elevation(-number(dice, FRAC_PI_2), number(dice, FRAC_PI_2)),
        ];
        let aim =
            dice.pick(&variants).horizon(dice.pick(&[0.5, 8.0, 8.0, 40.0]) / world.tick_rate());
        let mut found = vec![world.aim(aim)?];
        if let Some(earlier) = found[0].low() {
            found.extend(world.aim_all(&[aim.warm_start(&earlier)])?);
        }
        for it in found.iter().flat_map(|found| found.all().iter().copied().chain(found.closest()))
        {
            assert_finite((it.velocity(), it.muzzle(), it.position(), it.bank()));
            assert_finite([it.elevation(), it.time(), it.miss()]);
        }
        Ok(())
    }
}
