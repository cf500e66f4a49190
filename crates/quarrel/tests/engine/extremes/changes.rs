//! One random call that changes the world.

use quarrel::glam::DQuat;
use quarrel::limits::{COORDINATE, SPEED};
use quarrel::*;
use quarrel_cross::{SHEETS, Sheet};

use super::Game;
use super::definitions::*;
use super::numbers::*;

impl Game {
    pub(super) fn add_kind(&mut self) -> Result<()> {
        self.kinds.push(self.world.add_kind(kind(&mut self.dice))?);
        Ok(())
    }

    pub(super) fn fire(&mut self) -> Result<()> {
        let shot = self.new_shot();
        self.shots.push(self.world.fire(shot)?);
        Ok(())
    }

    pub(super) fn change_level(&mut self) -> Result<()> {
        let collider = self.collider();
        let Self { dice, world, targets, obstacles, fields, .. } = self;
        let [a, b, c] = [(); 3].map(|()| vector(dice, COORDINATE));
        let ([u, v], size) = ([(); 2].map(|()| vector(dice, SPEED)), number(dice, COORDINATE));
        match below(dice, 20) {
            18 => fields.push(world.add_field(field(dice, targets))?),
            19 if !fields.is_empty() && flip(dice) => world.remove_field(dice.pick(fields))?,
            19 if !fields.is_empty() => {
                world.change_field(dice.pick(fields), field(dice, targets))?
            }
            0 if flip(dice) => {
                targets.push(world.add_target(Target::cuboid(a, b.abs()).absorbs(2))?)
            }
            0 => targets.push(world.add_target(Target::capsule(a, b, size).acceleration(u))?),
            1 | 2 => {
                let target = Target::sphere(a, size).velocity(u).sensor(flip(dice));
                targets.push(world.add_target(target.body(below(dice, 2).into()))?);
            }
            3..6 => world.remove_collider(collider)?,
            6 if flip(dice) => world.pose_all(&[collider], &[a], &[u.x])?,
            6 => world.move_to(collider, a)?,
            7 => {
                let turn = DQuat::from_xyzw(u.x, v.y, a.z, number(dice, 1e300));
                world.place(collider, Pose::at(a).velocity(u).acceleration(v).rotation(turn))?;
            }
            8 => {
                let repeat = dice.pick(&[Repeat::Never, Repeat::Loop, Repeat::BackAndForth]);
                let route = Waypoints::new([a, b, c], number(dice, SPEED)).repeat(repeat);
                world.follow(collider, &route)?;
            }
            9 => world.set_wind(u)?,
            10 => world.set_layers(collider, below(dice, 4))?,
            11 => {
                let tile = [(); 2].map(|()| dice.pick(&[0, 1, 2, usize::MAX]));
                world.set_tile(dice.pick(obstacles), tile, flip(dice))?;
            }
            _ => obstacles.push(world.add_obstacle(obstacle(dice)?)?),
        }
        Ok(())
    }

    pub(super) fn change_shots(&mut self) -> Result<()> {
        let (shot, goal) = (self.shot(), self.goal());
        let Self { dice, world, kinds, targets, .. } = self;
        let (position, velocity) = (vector(dice, COORDINATE), vector(dice, SPEED));
        let none = ShotChange::new();
        let changes = [
            none.kind(dice.pick(kinds)),
            none.velocity(velocity).nose(position),
            none.position(position).spin(velocity),
            none.lifetime(number(dice, 1e6)).owner(dice.pick(targets)),
        ];
        let change = dice.pick(&changes);
        match below(dice, 16) {
            0 => world.remove_shot(shot)?,
            1 => assert_finite(world.end_shots_in(&region(dice))?.first()),
            2 => assert_finite(world.change_shots_in(&region(dice), change)?.first()),
            3 => assert_finite(world.reflect_shots_in(&region(dice), change)?.first()),
            4 => world.set_time_scale(dice.pick(kinds), number(dice, 100.0))?,
            5 | 6 => world.set_goal(shot, goal)?,
            7 => world.clear_goal(shot)?,
            8..11 => {
                let aim = Command::Target { position, velocity };
                world.command(shot, dice.pick(&[Command::Launch, Command::Detonate, aim]))?;
            }
            11 => world.wake_shots_on(dice.pick(&[0, 9])),
            _ => world.change_shot(shot, change)?,
        }
        Ok(())
    }

    pub(super) fn change_emitters(&mut self) -> Result<()> {
        let Self { dice, world, kinds, targets, emitters, .. } = self;
        let (kind, host) = (dice.pick(kinds), dice.pick(targets));
        let pattern = pattern(dice, kind);
        let gun = Emitter::new(pattern, vector(dice, COORDINATE)).rate(number(dice, 1e6));
        let burst = gun.point_at(host).burst(2, number(dice, COORDINATE));
        let gun = dice.pick(&[gun, gun.ride(host), burst]).volleys(40);
        let scripts = [None, Some(self.scripts[below(dice, 2) as usize])];
        let gun =
            dice.pick(&scripts).map_or(gun, |script| gun.script(script).rank(number(dice, 1e6)));
        match below(dice, 6) {
            0 if !emitters.is_empty() => world.remove_emitter(dice.pick(emitters))?,
            1 if !emitters.is_empty() => world.change_emitter(dice.pick(emitters), gun)?,
            2 | 3 => {
                use EventType::*;
                let on = dice.pick(&[Hit, Bounce, Expire, Exit, Burst, Stage, Limit]);
                world.add_release(dice.pick(kinds), on, pattern)?;
            }
            _ => emitters.push(world.add_emitter(gun)?),
        }
        Ok(())
    }

    pub(super) fn step(&mut self) -> Result<()> {
        let Self { dice, world, .. } = self;
        match below(dice, 8) {
            0 => Sheet::step(&SHEETS, world)?,
            1 => {
                let hit = game_hit(dice);
                let mut unanswered = world.clone();
                if world.begin_step().reply(&[hit]).is_err() {
                    unanswered.begin_step().finish();
                    assert_eq!(world.hash(), unanswered.hash(), "a refused reply had an effect");
                }
            }
            2 => _ = world.advance(few_ticks(dice, world))?,
            _ => world.step_ticks(dice.pick(&[1, 1, 1, 1, 8, 8, 0, u64::MAX]))?,
        }
        Ok(())
    }
}
