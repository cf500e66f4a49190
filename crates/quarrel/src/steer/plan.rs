//! A checked stage, and what it does in one tick.

use super::homing::Chase;
use super::{
    Approach, Bearing, Circling, Craft, Due, GoalView, Polar, SteerState, Timestep, Track,
};
use crate::defs::{Arrive, MOST_GAIN, Maneuver, Stage, Until, Way};
use crate::error::{Error, Result};
use crate::flight::{At, Body, Environment, Law};
use crate::math::{Lanes, V3};
use crate::options::Declared;
use crate::{check, limits};

#[derive(Clone, Debug)]
pub(super) enum Guidance {
    Ride,
    Coast,
    Homing(Chase),
    Arrive(Approach),
    Craft(Craft),
    Orbit(Circling),
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub stage: Stage,
    pub(super) guidance: Guidance,
    /// At full thrust, in m/s².
    acceleration: f32,
}

impl Plan {
    pub(super) fn new(
        stage: &Stage,
        (mass, turn_rate): (f64, f64),
        law: &Law,
        world: &Environment,
    ) -> Result<Self> {
        check::count("name", stage.name.len(), limits::STAGE_NAME)?;
        check::within("thrust", stage.thrust, 0.0, limits::SPEED * mass)?;
        stage.check_ranges()?;
        check::within("kp", stage.gains.0, 0.0, MOST_GAIN)?;
        check::within("kd", stage.gains.1, 0.0, MOST_GAIN)?;
        stage.endings.iter().try_for_each(|ending| ending.check())?;
        let can_arrive =
            matches!(stage.way, Way::Arrive(_)) || !stage.endings.contains(&Until::Arrived);
        check::holds("until", can_arrive, "cannot be an arrival unless the stage arrives")?;
        let (acceleration, weight) = ((stage.thrust / mass) as f32, law.gravity().length());
        let must_lift = |field, acceleration: f64| match weight > 0.0 && acceleration <= weight {
            true => Err(Error::invalid(field, "must be more than holds the shot against gravity")),
            false => Ok(()),
        };
        let guidance = match &stage.way {
            Way::Ride => Guidance::Ride,
            Way::Coast => Guidance::Coast,
            Way::Homing(homing) => Guidance::Homing(homing.build(law, world)?),
            Way::Arrive(_) if stage.thrust > 0.0 => {
                return Err(Error::invalid("thrust", "cannot be set: arrive has an acceleration"));
            }
            Way::Arrive(arrive) => {
                let tolerance = world.scaled(arrive.tolerance, Arrive::blank().tolerance);
                let approach = arrive.tolerance(tolerance).build(law)?;
                must_lift("acceleration", arrive.acceleration)?;
                Guidance::Arrive(approach)
            }
            Way::Orbit(orbit) => {
                check::holds("thrust", stage.thrust == 0.0, "cannot be set for an orbit")?;
                Guidance::Orbit(orbit.build(world)?)
            }
            &Way::Maneuver(maneuver) => {
                if maneuver != Maneuver::Face {
                    check::positive("thrust", stage.thrust, f64::MAX)?;
                }
                must_lift("thrust", stage.thrust / mass)?;
                let (turn_rate, top_speed) = (turn_rate as f32, law.top_speed());
                Guidance::Craft(Craft {
                    maneuver,
                    acceleration,
                    turn_rate,
                    top_speed,
                    units_per_meter: world.units() as f32,
                })
            }
        };
        Ok(Self { stage: stage.clone(), guidance, acceleration })
    }

    /// Whether a shot passes through the target that is its goal.
    pub(crate) fn spares_goal(&self) -> bool {
        matches!(self.guidance, Guidance::Arrive(_) | Guidance::Orbit(_))
    }

    pub(crate) fn orbits(&self) -> bool {
        matches!(self.guidance, Guidance::Orbit(_))
    }

    /// Whether a shot sits on its station.
    pub(crate) fn rides(&self) -> bool {
        matches!(self.guidance, Guidance::Ride)
    }

    /// Whether a shot flies as one that does not steer, from here on.
    pub(crate) fn is_idle(&self) -> bool {
        let Stage { thrust, burst_distance, endings, .. } = &self.stage;
        matches!(self.guidance, Guidance::Coast)
            && *thrust == 0.0
            && *burst_distance == 0.0
            && endings.is_empty()
    }

    pub(crate) fn can_end(&self) -> bool {
        !self.stage.endings.is_empty()
    }

    pub(crate) fn armed(&self) -> Option<bool> {
        self.stage.armed
    }

    pub(crate) fn is_detonable(&self) -> bool {
        self.stage.detonable
    }

    pub(crate) fn awaits_launch(&self) -> bool {
        self.stage.endings.contains(&Until::Launch)
    }

    pub(crate) fn name(&self) -> &str {
        &self.stage.name
    }

    /// The least cosine, from the velocity, of a target in view.
    pub(crate) fn view(&self) -> Option<f32> {
        if let Guidance::Homing(chase) = &self.guidance { chase.view } else { None }
    }

    /// Steers a shot whose only stage this is, if it is homing with no thrust, gravity or ending.
    #[inline(always)]
    pub(super) fn home<L: Lanes>(
        &self,
        velocity: &mut V3<L>,
        steering: &mut SteerState<L>,
        view: &GoalView<L>,
        step: &Timestep<L>,
    ) -> L::Mask {
        let Guidance::Homing(chase) = &self.guidance else { return view.exists };
        let is_homing = chase.steer(velocity, steering, view, step);
        let seeks_last_place = steering.goal.below(Track::LAST_PLACE + 0.5);
        if L::bits(seeks_last_place) != 0 {
            let is_there = view.offset.size().le(velocity.size() * step.dt);
            steering.note(Due::NewGoal, seeks_last_place & is_there);
        }
        is_homing
    }

    /// Steers every lane as if it were in this stage.
    #[inline(always)]
    pub(super) fn steer<L: Lanes>(
        &self,
        (law, at): (&Law, At<L>),
        body: &mut Body<L>,
        steering: &mut SteerState<L>,
        view: &GoalView<L>,
        step: &Timestep<L>,
    ) {
        let dt = step.dt;
        let (gravity, air) = (law.gravity_in(dt), law.resistance(body, at));
        let (zero, ambient) = (V3::splat(dt.splat(0.0)), gravity + air);
        let mut reference =
            Reference { exists: view.exists, offset: view.offset, velocity: view.velocity };
        let mut pointing = None;
        body.pull = match &self.guidance {
            Guidance::Ride => -air,
            Guidance::Coast if law.has_nose => gravity + body.nose.scaled(self.acceleration),
            Guidance::Coast | Guidance::Homing(_) => {
                let mut weight = gravity;
                if let Guidance::Homing(_) = self.guidance {
                    let is_homing = self.home(&mut body.velocity, steering, view, step);
                    weight = V3::select(is_homing, zero, gravity);
                }
                let from_rest = V3::select(view.exists, Polar::of(view.offset).unit, zero);
                let heading = Polar::of(body.velocity);
                if law.has_nose {
                    body.nose = heading.unit_or(body.nose);
                }
                weight + heading.unit_or(from_rest).scaled(self.acceleration)
            }
            Guidance::Arrive(approach) => {
                let whole = approach.acceleration(body.velocity, view, ambient, dt);
                let had_arrived = steering.latch.above(0.0);
                let has_arrived =
                    approach.has_arrived(body.velocity, view, (whole, dt), had_arrived);
                steering.note(Due::Arrival, has_arrived & !had_arrived);
                steering.set_latch(has_arrived);
                whole - air
            }
            Guidance::Orbit(circling) => {
                body.velocity = law.capped(circling.velocity(body.velocity, steering, view, step));
                if law.has_nose {
                    body.nose = Polar::of(body.velocity).unit_or(body.nose);
                }
                V3::select(view.exists, -law.resistance(body, at), gravity)
            }
            Guidance::Craft(craft) => {
                let controls =
                    craft.steer(body, steering, view, (ambient, law.moves_from_rest()), dt);
                reference =
                    Reference { exists: controls.has_lead, offset: controls.lead, velocity: zero };
                (body.nose, pointing) = (controls.nose, Some(controls.wanted));
                gravity + controls.nose * controls.acceleration
            }
        };
        body.pull = body.pull.flushed();

        let after = law.capped(body.velocity + (body.pull + air) * dt);
        let travel = ((body.velocity + after).scaled(0.5) - reference.velocity) * dt;
        // A hundredth of a tick allows for rounding in the time limit.
        let mut is_over = steering.time_limit.le(steering.clock + step.ticks * 1.01);
        for ending in &self.stage.endings {
            let holds = match *ending {
                Until::Time(_) | Until::Launch => continue,
                Until::Nearer(most) => {
                    reference.exists & reference.least_distance(travel).below(most as f32)
                }
                Until::Farther(least) => {
                    reference.exists & (reference.offset - travel).size().above(least as f32)
                }
                Until::Slower(most) => after.size().below(most as f32),
                Until::Faster(least) => after.size().above(least as f32),
                Until::Aligned(most) => {
                    let (from, to) = match pointing {
                        Some(wanted) => (body.nose, wanted),
                        None => (Polar::of(after).unit, Polar::of(reference.offset).unit),
                    };
                    let has_heading = from.length_squared().above(0.5);
                    reference.exists
                        & has_heading
                        & Bearing::new(from, to).angle().below(most as f32)
                }
                Until::Arrived => steering.latch.above(0.0),
            };
            is_over = is_over | holds;
        }
        steering.note(Due::StageEnd, is_over);
    }
}

/// What a stage measures its distances to.
struct Reference<L: Lanes> {
    exists: L::Mask,
    offset: V3<L>,
    velocity: V3<L>,
}

impl<L: Lanes> Reference<L> {
    #[inline(always)]
    fn least_distance(&self, travel: V3<L>) -> L {
        let length_squared = travel.length_squared().max(travel.x.splat(1e-20));
        let fraction = (self.offset.dot(travel) / length_squared).clamped(0.0, 1.0);
        (self.offset - travel * fraction).size()
    }
}
