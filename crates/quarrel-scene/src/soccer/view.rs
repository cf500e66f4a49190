//! The match as a game or a picture shows it.

use quarrel::glam::{DVec2, Vec3Swizzles, dvec2};
use quarrel::{KindId, World};

use super::{MatchState, Play, PlayerRole, Rules, tactics};

/// A match at one moment. See [`Run::match_view`](crate::Run::match_view).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchView {
    /// The pitch reaches from the origin to this corner.
    pub pitch: DVec2,
    /// The first defends x = 0.
    pub teams: [TeamView; 2],
    /// Those of the first team, and then those of the second.
    pub players: Vec<PlayerView>,
    /// The ball's centre.
    pub ball: DVec2,
    /// The ball's kind, in the run's world.
    pub ball_kind: KindId,
    /// The ball's radius.
    pub ball_radius: f64,
    /// In units of length a second.
    pub ball_speed: f64,
    /// Where the ball will be in a second, unless it is kicked or scores.
    pub mark: DVec2,
    /// Whether play has paused for a kick-off.
    pub is_kick_off: bool,
    /// The goals so far, in order.
    pub goals: Vec<ScoredGoal>,
}

/// One side of a [`MatchView`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TeamView {
    /// Its name in the scene.
    pub name: String,
    /// How it plays.
    pub play: Play,
    /// The goals that count for it.
    pub score: u32,
    /// How often its players have kicked the ball.
    pub kicks: u32,
    /// The posts of the goal that it defends.
    pub goal: [DVec2; 2],
}

/// One player of a [`MatchView`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerView {
    /// 0 or 1.
    pub team: usize,
    /// Its job.
    pub role: PlayerRole,
    /// Its centre.
    pub position: DVec2,
    /// In units of length a second.
    pub velocity: DVec2,
    /// Its radius.
    pub radius: f64,
    /// Whether it is going for the ball.
    pub is_chasing: bool,
}

/// One goal of a [`MatchView`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScoredGoal {
    /// The team that it counts for: 0 or 1.
    pub team: usize,
    /// Seconds since the run began.
    pub time: f64,
    /// The ball's centre, as it touched the goal line.
    pub position: DVec2,
}

impl MatchState {
    pub(crate) fn view(&self, rules: &Rules, world: &World) -> MatchView {
        let team = |team: u8| TeamView {
            name: rules.teams[usize::from(team)].name.clone(),
            play: rules.teams[usize::from(team)].play,
            score: self.goals.iter().filter(|goal| goal.0 == team).count() as u32,
            kicks: self.kicks[usize::from(team)],
            goal: [-0.5, 0.5].map(|side| {
                dvec2(f64::from(team) * rules.pitch.x, rules.center().y + side * rules.goal_width)
            }),
        };
        let players = self.players.iter().map(|player| PlayerView {
            team: player.team.into(),
            role: player.role,
            position: player.at(),
            velocity: player.velocity.into(),
            radius: rules.player_radius,
            is_chasing: player.is_chasing,
        });
        let goals = self.goals.iter().map(|&(team, time, position)| ScoredGoal {
            team: team.into(),
            time,
            position: position.into(),
        });
        let ball = self.ball(world);
        MatchView {
            pitch: rules.pitch,
            teams: [0, 1].map(team),
            players: players.collect(),
            ball: ball.map_or(rules.center(), |ball| ball.position.xy()),
            ball_kind: rules.ball,
            ball_radius: rules.ball_radius,
            ball_speed: ball.map_or(0.0, |ball| ball.velocity.length()),
            mark: ball.map_or(rules.center(), |ball| tactics::mark(world, &ball)),
            is_kick_off: ball.is_none() || world.time() < self.kick_off_at,
            goals: goals.collect(),
        }
    }
}
