//! The player's kicks, strokes and throws.

use quarrel::glam::DVec3;
use quarrel::{ShotChange, ShotId};

use super::Run;

impl Run {
    /// Where the next kick starts.
    pub(super) fn ball(&self) -> Option<DVec3> {
        let Some(name) = &self.scene.0.controls.kick.as_ref()?.shot else {
            return Some(self.match_view()?.ball.extend(0.0));
        };
        match self.shot_id(name) {
            Some(id) => Some(self.world.shot(id).ok()?.position),
            None => Some(self.scene.0.shots[self.spent_ball()?].position),
        }
    }

    /// The place in the plan of a ball that has ended, and may be played again.
    fn spent_ball(&self) -> Option<usize> {
        let kick = self.scene.0.controls.kick.as_ref().filter(|it| it.takes_turns)?;
        let place = self.scene.place_of_shot(kick.shot.as_ref()?).ok()?;
        self.state.has_ended(place as u32).then_some(place)
    }

    pub(super) fn kick_toward(&mut self, point: DVec3) -> Option<()> {
        let scene = self.scene.clone();
        let (kick, way) = (scene.0.controls.kick.as_ref()?, point - self.ball()?);
        let power = (way.length() / kick.reach).min(1.0);
        let velocity = way.try_normalize()? * kick.speed * power;
        let Some(name) = &kick.shot else { return self.kick(velocity.truncate()).ok() };
        let ball = match self.shot_id(name) {
            Some(id) if kick.takes_turns && !self.world.shot(id).ok()?.is_resting => return None,
            Some(id) => id,
            None => self.fire_anew(self.spent_ball()? as u32)?,
        };
        let axis = velocity.cross(self.world.up()).normalize_or_zero();
        let spin = kick.backspin.map(|rate| axis * rate * power);
        let change = spin.into_iter().fold(ShotChange::new().velocity(velocity), ShotChange::spin);
        self.world.change_shot(ball, change).ok()?;
        kick.answer.and_then(|place| self.fire_anew(place));
        Some(())
    }

    pub(super) fn fire_anew(&mut self, place: u32) -> Option<ShotId> {
        let id = self.state.fire(&self.scene.0, place as usize, &mut self.world)?;
        self.name_anew(id, place);
        Some(id)
    }
}
