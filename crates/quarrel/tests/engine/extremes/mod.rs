//! Random calls with numbers at the edges of their ranges and past them: no panic, no hang and no
//! NaN, and a refused call changes nothing.

mod changes;
mod closed_forms;
mod copies;
mod crowds;
mod definitions;
mod numbers;
mod questions;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use quarrel::limits::{COORDINATE, SPEED};
use quarrel::*;
use quarrel_cross::Dice;

use self::numbers::*;
use crate::range::{O, X, Y};

const CALLS_A_GAME: u64 = 200;

type Call = fn(&mut Game) -> Result<()>;

/// Each sort of call, and how often it is made.
const CALLS: [(&str, Call, u32); 15] = [
    ("add_kind", Game::add_kind, 1),
    ("fire", Game::fire, 12),
    ("change_level", Game::change_level, 6),
    ("change_shots", Game::change_shots, 4),
    ("change_emitters", Game::change_emitters, 1),
    ("batch", Game::batch, 2),
    ("tune", Game::tune, 2),
    ("survey", Game::survey, 2),
    ("step", Game::step, 5),
    ("copy", Game::copy, 1),
    ("catch_up", Game::catch_up, 1),
    ("look", Game::look, 2),
    ("predict", Game::predict, 2),
    ("aim", Game::aim, 1),
    ("formula", Game::formula, 3),
];

/// It keeps every id that it was given, so some are stale.
struct Game {
    dice: Dice,
    world: World,
    kinds: Vec<KindId>,
    shots: Vec<ShotId>,
    targets: Vec<TargetId>,
    obstacles: Vec<ObstacleId>,
    emitters: Vec<EmitterId>,
    fields: Vec<FieldId>,
    scripts: [ScriptId; 2],
    exported: Vec<u8>,
    /// With the hash that the world then had.
    saved: (Snapshot, u64),
}

impl Game {
    fn new(seed: u64) -> Result<Self> {
        let mut dice = Dice(seed);
        let mut worlds = std::iter::repeat_with(|| World::new(definitions::world_def(&mut dice)));
        let mut world = worlds.find_map(Result::ok).unwrap();
        let kinds = vec![world.add_kind(Kind::new())?];
        let mut game = Self {
            shots: vec![world.fire(Shot::new(kinds[0], O, X))?],
            targets: vec![world.add_target(Target::sphere(9.0 * X, 1.0))?],
            obstacles: vec![world.add_obstacle(Obstacle::sphere(-9.0 * Y, 1.0))?],
            emitters: Vec::new(),
            fields: Vec::new(),
            scripts: [
                world.add_script(quarrel_cross::SCRIPT)?,
                world.add_script(&definitions::script(&mut dice))?,
            ],
            exported: Vec::new(),
            saved: (world.snapshot(), 0),
            kinds,
            dice,
            world,
        };
        while game.kinds.len() < 6 {
            _ = game.add_kind();
        }
        game.saved = (game.world.snapshot(), game.world.hash());
        Ok(game)
    }

    /// Mostly a live one.
    fn shot(&mut self) -> ShotId {
        let kind = self.dice.pick(&self.kinds);
        let live = self.world.shots(kind).ok().and_then(|mut shots| shots.next());
        live.unwrap_or_else(|| self.dice.pick(&self.shots))
    }

    fn collider(&mut self) -> ColliderId {
        let both = [self.dice.pick(&self.targets).into(), self.dice.pick(&self.obstacles).into()];
        self.dice.pick(&both)
    }

    fn goal(&mut self) -> Goal {
        let dice = &mut self.dice;
        let (position, velocity) = (vector(dice, COORDINATE), vector(dice, SPEED));
        let goals = [
            dice.pick(&self.targets).into(),
            Goal::point(position),
            Goal::moving(position, velocity),
        ];
        dice.pick(&goals)
    }

    fn new_shot(&mut self) -> Shot {
        let goal = self.goal();
        let dice = &mut self.dice;
        let shot = Shot::new(dice.pick(&self.kinds), vector(dice, COORDINATE), vector(dice, SPEED));
        let shot = shot.spin(vector(dice, SPEED)).fraction(number(dice, 1f64.next_down()));
        let station = Station::new().boost_time(number(dice, 1e6)).kd(number(dice, 1e6));
        let shot = match below(dice, 12) {
            0 => shot.report(true),
            1 => shot.lifetime(number(dice, COORDINATE)),
            2 => shot.owner(dice.pick(&self.targets)).ignore(9),
            3 => shot.carrier_velocity(vector(dice, SPEED)).nose(vector(dice, 1e300)),
            4 => shot.station(station).held(flip(dice)),
            5 => {
                shot.radius(number(dice, 1e6)).pierce(1).bounce_limit(0).hits(dice.pick(&[0, 1, 3]))
            }
            _ => shot,
        };
        if flip(dice) { shot.goal(goal) } else { shot }
    }

    fn formula(&mut self) -> Result<()> {
        closed_forms::ask(&mut self.dice);
        Ok(())
    }

    /// Counts the calls of each sort that were accepted.
    fn play(&mut self, accepted: &mut [u64; CALLS.len()]) {
        let sorts: Vec<_> =
            (0..CALLS.len()).flat_map(|it| vec![it; CALLS[it].2 as usize]).collect();
        let mut before = self.world.hash();
        for call in 0..CALLS_A_GAME {
            let sort = self.dice.pick(&sorts);
            let outcome = CALLS[sort].1(self);

            // In a debug build the hash refuses a NaN in any column, those that no call shows too.
            let after = self.world.hash();
            match outcome {
                Ok(()) => accepted[sort] += 1,
                Err(error) => assert_eq!(after, before, "a refusal changed the world: {error}"),
            }
            if std::mem::replace(&mut before, after) != after {
                self.assert_sound();
            }
            if call % 10 == 9 {
                assert_eq!(self.stored_copy().hash(), after);
            }
        }
    }

    fn assert_sound(&self) {
        for it in self.world.events() {
            let sum = it.contact_point() + it.velocity() + it.normal() + it.time();
            assert!(sum.is_finite(), "{it:?}");
        }
        for it in self.world.shots_in(&Region::everywhere()).unwrap() {
            assert!((it.position + it.velocity + it.spin + it.nose).is_finite(), "{it:?}");
            assert!(it.position.abs().max_element() <= 1.001 * COORDINATE, "{it:?}");
        }
    }
}

fn play_games(seeds: Range<u64>) {
    let (games, mut accepted) = (seeds.end - seeds.start, [0; CALLS.len()]);
    let fails = |&seed: &u64| {
        let outcome =
            catch_unwind(AssertUnwindSafe(|| Game::new(seed).unwrap().play(&mut accepted)));
        outcome.inspect_err(|_| println!("that was seed {seed}")).is_err()
    };
    assert_eq!(seeds.filter(fails).take(20).collect::<Vec<_>>(), [0; 0], "these seeds fail");
    let weights: u32 = CALLS.iter().map(|call| call.2).sum();
    for ((name, _, weight), accepted) in CALLS.into_iter().zip(accepted) {
        let made = games * CALLS_A_GAME * u64::from(weight) / u64::from(weights);
        println!("{name}: {accepted} of about {made} calls were accepted");
        assert!(10 * accepted > made, "too few calls of {name} get past the checks");
    }
}

#[test]
fn extreme_numbers_never_become_nan() {
    play_games(0..150);
}

#[test]
#[ignore = "`cargo xtask soak` runs it"]
fn soak_a_million_calls() {
    play_games(200..200 + 1_000_000 / CALLS_A_GAME);
}
