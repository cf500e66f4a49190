//! Flying a game's spacecraft, which has one thruster at its tail and gyros of a limited rate.

use super::bearing::reach;
use super::{Bearing, GoalView, Polar, SteerState, Turn};
use crate::defs::Maneuver;
use crate::flight::Body;
use crate::math::{Lanes, V3};

/// The turn rate over the error of the nose, in 1/s.
const POINTING_GAIN: f32 = 20.0;
/// Metres a second from which braking uses full thrust.
const FULL_BRAKE_SPEED: f32 = 4.0;
/// The greatest rate, in 1/s, at which tilting the thrust takes out a velocity.
const TILTING_GAIN: f32 = 3.0;
/// The cosine and sine of the farthest that a cruise turns the nose from the lead point: 75°.
/// The gains integrate the error, and without a stop they would spin a sluggish craft round.
const WIDEST: (f32, f32) = (0.258_819, 0.965_926);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Craft {
    pub maneuver: Maneuver,
    /// At full thrust, in m/s².
    pub acceleration: f32,
    pub turn_rate: f32,
    pub top_speed: f32,
    pub units_per_meter: f32,
}

/// What a craft does in one step.
pub(crate) struct Thrust<L: Lanes> {
    pub nose: V3<L>,
    /// Along that nose, in m/s².
    pub acceleration: L,
    /// Where the nose is wanted.
    pub wanted: V3<L>,
    /// From the craft to the lead point, in the lanes that have one.
    pub lead: V3<L>,
    pub has_lead: L::Mask,
}

impl Craft {
    /// `ambient` is what gravity and the air do, and `hovers` says that it is not zero at rest.
    #[inline(always)]
    pub(crate) fn steer<L: Lanes>(
        &self,
        body: &Body<L>,
        steering: &mut SteerState<L>,
        view: &GoalView<L>,
        (ambient, hovers): (V3<L>, bool),
        dt: L,
    ) -> Thrust<L> {
        let (full, velocity) = (dt.splat(self.acceleration), Polar::of(body.velocity));
        let (lead, has_lead) = self.lead(body, velocity.length, steering, view);
        let aim = V3::select(has_lead, Polar::of(lead).unit_or(body.nose), body.nose);
        // Faster than this, the gyros or the tick could not keep up, and the craft would swing.
        let tilting = (dt.recip() * 0.25).min(dt.splat(TILTING_GAIN.min(0.6 * self.turn_rate)));
        let (mut wanted, mut acceleration, mut fraction) = (aim, full, dt * POINTING_GAIN);
        match self.maneuver {
            Maneuver::Face if !hovers => acceleration = dt.splat(0.0),
            Maneuver::Brake | Maneuver::Face => {
                let most_gain = if hovers { tilting } else { dt.recip() };
                let slowing = velocity.length
                    * most_gain.min(full * (1.0 / (FULL_BRAKE_SPEED * self.units_per_meter)));
                let room = reach(-velocity.unit, -ambient, full);
                let thrust = Polar::of(-velocity.unit * slowing.min(room) - ambient);
                wanted = thrust.unit_or(body.nose);
                // Thrust waits until the nose is within 25°, or it would push the craft aside.
                let cosine = wanted.dot(body.nose);
                acceleration = thrust.length.min(full) * ((cosine - 0.9) * 12.0).clamped(0.0, 1.0);
            }
            Maneuver::Cruise => {
                wanted =
                    V3::select(has_lead, self.cruise(body.nose, velocity, aim, steering, dt), aim);
                fraction = dt.splat(1.0);
            }
            Maneuver::Intercept => {
                let aside = Polar::of((-body.velocity * tilting - ambient).across(aim));
                let sine = (aside.length / full.max(dt.splat(1e-9))).clamped(0.0, 0.95);
                let tilted = aside.unit * sine + aim * (-sine * sine + 1.0).sqrt();
                wanted = V3::select(has_lead, tilted, aim);
            }
            Maneuver::Pursue => {}
        }
        let bearing = Bearing::new(body.nose, wanted);
        let angle = (bearing.angle() * fraction.clamped(0.0, 1.0)).min(dt * self.turn_rate);
        let nose = body.nose + Turn::new(angle).change(body.nose, bearing.side);
        Thrust { nose, acceleration, wanted, lead, has_lead }
    }

    /// Where it can meet the goal, else where it last could until that is behind it, else the goal itself.
    #[inline(always)]
    fn lead<L: Lanes>(
        &self,
        body: &Body<L>,
        speed: L,
        steering: &mut SteerState<L>,
        view: &GoalView<L>,
    ) -> (V3<L>, L::Mask) {
        let twice = speed.splat(2.0 * self.acceleration);
        let reached = (speed * speed + view.offset.size() * twice).sqrt();
        let reached = reached.min(speed.splat(self.top_speed));
        // It gets there as if it stood for this long, and then flew at the speed that it reaches.
        let lag = (reached - speed) * (reached - speed) / (reached * twice).max(speed.splat(1e-9));
        let later = view.offset + view.velocity * lag.min(speed.splat(1e6));
        let toward = Polar::of(later);
        let closing = reach(toward.unit, view.velocity, reached);
        let time = toward.length / closing.max(speed.splat(1e-6));
        let meeting = later + view.velocity * time.min(speed.splat(1e6));

        let can_meet = view.exists & (reached * 1e-4).lt(closing);
        let remembered = steering.lead - body.position.coarse;
        if !matches!(self.maneuver, Maneuver::Brake | Maneuver::Face) {
            // To turn back for a point that it has passed would be to circle it for ever.
            let is_passed = remembered.dot(body.velocity).below(0.0);
            steering.has_lead = L::select(is_passed, speed.splat(0.0), steering.has_lead);
        }
        let fallback = V3::select(steering.has_lead.above(0.0), remembered, view.offset);
        steering.lead = V3::select(can_meet, body.position.coarse + meeting, steering.lead);
        steering.has_lead = L::select(can_meet, speed.splat(1.0), steering.has_lead);
        (V3::select(can_meet, meeting, fallback), view.exists | steering.has_lead.above(0.0))
    }

    /// Where the gains want the nose after this step.
    #[inline(always)]
    fn cruise<L: Lanes>(
        &self,
        nose: V3<L>,
        velocity: Polar<L>,
        aim: V3<L>,
        steering: &mut SteerState<L>,
        dt: L,
    ) -> V3<L> {
        let gained = (dt * self.acceleration).max(dt.splat(1e-9));
        let heading = V3::select(velocity.length.lt(gained * 0.5), nose, velocity.unit);
        let bearing = Bearing::new(heading, aim);
        let error = (heading.cross(bearing.side) * bearing.angle()).flushed();
        // One step of thrust swings a slow craft's velocity so far that the full gain would ring.
        let kd = (steering.kd * (1.0 / 60.0)).min(velocity.length / gained * 0.5);
        let swing =
            Polar::of((error * (steering.kp * dt) + (error - steering.error) * kd).cross(nose));
        steering.error = error;
        let turn = Turn::new(swing.length.min(dt * self.turn_rate));
        let wanted = nose + turn.change(nose, swing.unit);
        let off = Bearing::new(aim, wanted);
        let widest = aim.scaled(WIDEST.0) + off.side.scaled(WIDEST.1);
        V3::select(off.cosine.below(WIDEST.0), widest, wanted)
    }
}
