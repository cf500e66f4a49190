//! Who kicks the ball, and where to.

use quarrel::glam::{DVec2, Vec3Swizzles, dvec2};
use quarrel::{ShotChange, ShotState, World};

use super::{MatchState, Player, PlayerRole, Rules};
use crate::Problem;

/// Seconds after a kick before anyone can kick again, and before the same player can.
const BALL_RECOVERY: f64 = 0.12;
const PLAYER_RECOVERY: f64 = 0.4;
/// A player shoots within this share of the pitch's length from the goal.
const SHOOTING_RANGE: f64 = 0.36;
/// A pass goes to a team-mate who is at least this share of the length farther up, and leads it by
/// as much.
const PASS_GAIN: f64 = 0.06;
/// A pass's speed, as a share of a shot's, is from this up to 1.
const SOFTEST: f64 = 0.7;

impl MatchState {
    pub(crate) fn kick_by_human(
        &mut self,
        world: &mut World,
        velocity: DVec2,
    ) -> Result<(), Problem> {
        let ball =
            self.ball(world).ok_or_else(|| Problem::new("there is no ball in play", None))?;
        self.kick(world, &ball, velocity).map_err(|error| Problem::new(error, None))
    }

    /// The nearest player who touches the ball, and is ready, kicks it.
    pub(super) fn kick_if_in_reach(&mut self, rules: &Rules, world: &mut World, ball: &ShotState) {
        let (now, at) = (world.time(), ball.position.xy());
        let is_tame = ball.velocity.xy().length() <= rules.control_speed;
        let can_kick = |it: &Player| {
            (is_tame || it.role == PlayerRole::Keeper)
                && it.ready_at <= now
                && it.at().distance(at) <= rules.reach()
        };
        let is_in_play = now >= self.kick_off_at && now >= self.ball_free_at;
        let Some(index) = self.nearest(at, can_kick).filter(|_| is_in_play) else { return };
        let team = self.players[index].team;
        let velocity = self.choose_kick(rules, index, rules.seen_by(team, at));
        if self.kick(world, ball, if team == 0 { velocity } else { -velocity }).is_ok() {
            self.players[index].ready_at = now + PLAYER_RECOVERY;
            self.kicks[usize::from(team)] += 1;
        }
    }

    /// Any kick puts the ball in play.
    pub(super) fn kick(
        &mut self,
        world: &mut World,
        ball: &ShotState,
        velocity: DVec2,
    ) -> quarrel::Result<()> {
        world.change_shot(ball.id, ShotChange::new().velocity(velocity))?;
        let now = world.time();
        (self.kick_off_at, self.ball_free_at, self.look_at) = (now, now + BALL_RECOVERY, now);
        Ok(())
    }

    /// A pass to a team-mate who is ahead, or a shot if there is none or the goal is near.
    /// `ball` and the result are as the kicker's team sees them.
    fn choose_kick(&mut self, rules: &Rules, kicker: usize, ball: DVec2) -> DVec2 {
        let [place, choice, power, slip] = [(); 4].map(|()| self.draw(rules));
        let goal = dvec2(rules.pitch.x, rules.center().y + place * rules.goal_width / 2.0);
        let (team, gain) = (self.players[kicker].team, PASS_GAIN * rules.pitch.x);
        let mates =
            self.players.iter().filter(|it| it.team == team && it.role != PlayerRole::Keeper);
        let ahead = mates.map(|it| rules.seen_by(team, it.at())).filter(|it| it.x > ball.x + gain);
        let ahead: Vec<_> = ahead.collect();
        let is_near = ball.distance(goal) < SHOOTING_RANGE * rules.pitch.x;
        let mate = ahead.get(((choice + 1.0) / 2.0 * ahead.len() as f64) as usize);
        let (aim, share) = match mate.filter(|_| !is_near) {
            Some(&mate) => (mate + DVec2::X * gain, SOFTEST + (1.0 - SOFTEST) * power.abs()),
            None => (goal, 1.0),
        };
        let heading = (aim - ball).normalize_or(DVec2::X);
        (heading + heading.perp() * (slip * rules.kick_spread)).normalize()
            * (share * rules.kick_speed)
    }
}
