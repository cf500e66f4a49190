//! `[match]`.

use quarrel::glam::{DVec2, dvec2};
use quarrel::{ColliderId, Obstacle, ObstacleId, limits};

use super::Reader;
use super::names::Layers;
use super::table::{Table, each_table};
use super::value::Value;
use crate::limits::OUTFIELD_PLAYERS;
use crate::problem::Result;
use crate::soccer::{Play, Rules, Team};

const PITCH: DVec2 = dvec2(600.0, 300.0);
const FORMATION: [DVec2; 4] =
    [dvec2(0.18, 0.3), dvec2(0.18, 0.7), dvec2(0.4, 0.25), dvec2(0.4, 0.75)];
const TEAMS: [&str; 2] = ["red", "blue"];
/// Of any length, speed or time. Half the engine's limit on speed leaves room for rounding.
const MOST: f64 = limits::SPEED / 2.0;

impl Reader<'_> {
    pub(super) fn soccer(&mut self, value: Value, seed: u64) -> Result<()> {
        let table = Table::of(value).map_err(|it| it.help("head it with `[match]`"))?;
        let number = |key, default| table.get(key).map_or(Ok(default), |it| it.positive(MOST));
        let name = table.require("ball")?;
        let ball = self.kinds.find(&name)?;
        let pitch = table.get("pitch").map_or(Ok(PITCH), |it| read_pitch(&it))?;
        let spread = table.get("kick_spread_deg").map(|it| it.radians([0.0, 80.0]));
        let rules = Rules {
            ball: ball.id,
            ball_radius: ball.radius,
            pitch,
            ends: self.walls(&value, pitch)?,
            goal_width: number("goal_width", pitch.y / 3.0)?,
            player_radius: number("player_radius", 8.0)?,
            player_speed: number("player_speed", 110.0)?,
            player_acceleration: number("player_acceleration", 600.0)?,
            kick_speed: number("kick_speed", 600.0)?,
            kick_spread: libm::tan(spread.unwrap_or(Ok(15f64.to_radians()))?),
            control_speed: number("control_speed", 240.0)?,
            keeper_range: number("keeper_range", 80.0)?,
            keeper_zone: number("keeper_zone", 200.0)?,
            loose_range: number("loose_range", 22.4)?,
            loose_speed: number("loose_speed", 120.0)?,
            pause: number("pause", 2.5)?,
            seed,
            teams: teams(table.get("team"))?,
        };
        table.finish()?;

        let world = &self.plan.world;
        if world.dimensions() != 2 || world.gravity().length() > 0.0 {
            let help = "give `[world]` the keys `dimensions = 2` and `gravity = [0, 0]`";
            return Err(value.fault("needs a world that is seen from above").help(help));
        }
        if !ball.bounces || ball.hits & Layers::DEFAULT == 0 {
            let help = "give it `bounce = { restitution = 1 }`, and let it hit the `default` layer";
            return Err(name.fault("must name a kind that bounces off the walls").help(help));
        }
        check_fit(&table, &rules)?;
        self.plan.soccer = Some(rules);
        Ok(())
    }

    /// Adds all four, and returns those at the ends.
    fn walls(&mut self, place: &Value, pitch: DVec2) -> Result<[ObstacleId; 2]> {
        let mut wall = |name: &str, point: DVec2, normal: DVec2| {
            let added = self.plan.world.add_obstacle(Obstacle::plane(point, normal));
            let id = added.map_err(|error| place.fault(format_args!("is refused: {error}")))?;
            self.colliders.define(name, place, ColliderId::from(id))?;
            self.plan.collider_names.insert(id.into(), name.into());
            Ok(id)
        };
        wall("wall_low", DVec2::ZERO, DVec2::Y)?;
        wall("wall_high", pitch, DVec2::NEG_Y)?;
        Ok([wall("wall_left", DVec2::ZERO, DVec2::X)?, wall("wall_right", pitch, DVec2::NEG_X)?])
    }
}

fn read_pitch(value: &Value) -> Result<DVec2> {
    let size = value.read::<[f64; 2]>()?;
    value.items()?.try_for_each(|side| side.positive(MOST).map(drop)).map(|()| size.into())
}

fn check_fit(table: &Table, rules: &Rules) -> Result<()> {
    let place = |key| table.get(key).or(table.get("pitch")).unwrap_or(table.value);
    if rules.goal_width > rules.pitch.y {
        return Err(place("goal_width").fault("must be no more than the width of the pitch"));
    }
    if 4.0 * rules.player_radius.max(rules.ball_radius) > rules.pitch.min_element() {
        let help = "make the `pitch` four times `player_radius` and `ball_radius` at least";
        let fault = place("player_radius").fault("leaves the players and the ball no room");
        return Err(fault.help(help));
    }
    let homes: Vec<_> = rules.line_up().map(|(.., home)| home).collect();
    for (index, home) in homes.iter().enumerate() {
        if homes[..index].iter().any(|it| it.distance(*home) < 2.0 * rules.player_radius) {
            let fault = table.value.fault(format_args!("has players who overlap at {home}"));
            return Err(fault.help("spread out the `formation`, or lower `player_radius`"));
        }
    }
    Ok(())
}

fn teams(value: Option<Value>) -> Result<[Team; 2]> {
    let mut teams = TEAMS.map(|name| Team {
        name: name.into(),
        play: Play::NearestToMark,
        formation: FORMATION.into(),
    });
    if let Some(value) = value.filter(|it| it.items().is_ok_and(|teams| teams.len() != 2)) {
        return Err(value.fault("must list two teams"));
    }
    let mut unread = teams.iter_mut();
    each_table(value, |table| unread.next().map_or(Ok(()), |team| read_team(table, team)))?;
    Ok(teams)
}

fn read_team(table: &Table, team: &mut Team) -> Result<()> {
    if let Some(name) = table.get("name") {
        name.check_name(name.text()?)?;
        team.name = name.text()?.into();
    }
    team.play = table.get("play").map_or(Ok(team.play), |it| it.choice(&Play::NAMES))?;
    if let Some(formation) = table.get("formation") {
        if !(1..=OUTFIELD_PLAYERS).contains(&formation.items()?.len()) {
            return Err(formation.fault(format_args!("must have 1 to {OUTFIELD_PLAYERS} places")));
        }
        let share = |place: Value| match place.read::<[f64; 2]>()? {
            [x @ 0.0..=0.5, y @ 0.0..=1.0] => Ok(dvec2(x, y)),
            _ => Err(place.fault("must be shares of the pitch, from `[0, 0]` to `[0.5, 1]`")),
        };
        team.formation = formation.items()?.map(share).collect::<Result<_>>()?;
    }
    table.finish()
}
