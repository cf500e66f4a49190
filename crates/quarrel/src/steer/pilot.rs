//! A kind's checked steering, and the one function that steers shots for a tick.

use super::plan::{Guidance, Plan};
use super::{Due, GoalView, Orders, SimpleHoming, SteerState, Timestep};
use crate::colliders::SampleRows;
use crate::defs::{Lost, Rocket, Station, Steer, Until};
use crate::error::{Error, Result};
use crate::flight::{At, Body, Environment, Law};
use crate::math::{Lanes, V3};
use crate::options::Declared;
use crate::{check, limits};

/// Below this time scale a shot does not steer: its goal would seem too fast for an `f32`.
const FROZEN_BELOW: f64 = 1e-4;
/// Seconds. Laws divide by the length of their step.
const SHORTEST_STEP: f32 = 1e-8;

#[derive(Clone, Debug)]
pub(crate) struct Pilot {
    pub plans: Vec<Plan>,
    pub lost: Lost,
    pub announces: bool,
    /// How many fields of a [`SteerState`] its shots keep.
    pub width: usize,
    /// Set if that is all its steering.
    pub simple: Option<SimpleHoming>,
    /// A rocket's settings.
    station: Option<[f32; 5]>,
    tick_rate: f64,
    is_flat: bool,
    /// Whether it needs more of a goal than its position.
    reads_motion: bool,
}

impl Pilot {
    pub(crate) fn new(
        steer: &Steer,
        lost: Lost,
        mass: f64,
        law: &Law,
        world: &Environment,
    ) -> Result<Self> {
        check::count("stages", steer.stages.len(), limits::STAGES)?;
        if steer.stages.is_empty() {
            return Err(Error::invalid("stages", "must list at least one stage"));
        }
        steer.rocket.as_ref().map_or(Ok(()), Rocket::check_ranges)?;
        let gyros = steer.gyros();
        steer.check_ranges()?;
        let plan = |(index, stage)| {
            let is_listed = steer.announces && steer.rocket.is_none();
            Plan::new(stage, (mass, gyros.unwrap_or(0.0)), law, world).map_err(|error| {
                if is_listed { error.about(format_args!("stage {index}")) } else { error }
            })
        };
        let plans = steer.stages.iter().enumerate().map(plan).collect::<Result<Vec<_>>>()?;
        let is_lone = !steer.announces && !law.has_pull && !law.has_nose && gyros.is_none();
        let lone_chase = match &plans[0].guidance {
            Guidance::Homing(chase) if is_lone => Some(chase),
            _ => None,
        };
        let burst_distance = plans[0].stage.burst_distance as f32;
        let simple = lone_chase.and_then(|chase| chase.simple(law, burst_distance));
        Ok(Self {
            lost,
            announces: steer.announces,
            width: match gyros {
                Some(_) => SteerState::MOST_WIDTH,
                None if lone_chase.is_some() => SteerState::HOMING_WIDTH,
                None => SteerState::STAGED_WIDTH,
            },
            station: steer.rocket.map(|rocket| rocket.settings().map(|value| value as f32)),
            tick_rate: world.tick_rate,
            is_flat: world.is_flat,
            reads_motion: lone_chase.is_none_or(|chase| chase.lead) || burst_distance > 0.0,
            simple: simple.filter(|_| law.tick.dt >= SHORTEST_STEP),
            plans,
        })
    }

    /// Checks the steering of a shot that was read from bytes.
    pub(crate) fn check_stored(&self, steering: &SteerState, orders: &Orders) -> Result<()> {
        let SteerState {
            goal,
            clock,
            latch,
            due,
            phase,
            stage,
            time_limit,
            error,
            lead,
            has_lead,
            ..
        } = *steering;
        check::holds("goal", goal == orders.track.number(), "is given as two different things")?;
        let is_stage = (0..self.plans.len()).any(|index| index as f32 == stage);
        check::holds("stage", is_stage && due == 0.0, "is not one of the kind's")?;
        for fraction in [latch, phase, has_lead] {
            check::within("steering", fraction.into(), 0.0, 1.0)?;
        }
        check::within("stage", clock.into(), 0.0, limits::STORED_TICK as f64)?;
        check::within("stage", time_limit.into(), 0.0, f64::INFINITY)?;
        check::bounded("steering", error.widen(), 4.0)?;
        check::bounded("steering", lead.widen(), 1e18)?;
        for settings in
            [orders.station, [0.0, 0.0, steering.kp, steering.kd, steering.burst_distance]]
        {
            Station::of(settings.map(Some)).check_ranges()?;
        }
        Ok(())
    }

    /// Whether all that it does is to turn the velocity.
    pub(crate) fn only_homes(&self) -> bool {
        self.width == SteerState::HOMING_WIDTH
    }

    /// Whether any of its stages does.
    pub(crate) fn spares_goal(&self) -> bool {
        self.plans.iter().any(Plan::spares_goal)
    }

    pub(crate) fn is_frozen(law: &Law) -> bool {
        law.time_scale < FROZEN_BELOW
    }

    pub(crate) fn plan(&self, steering: &SteerState) -> &Plan {
        &self.plans[steering.stage as usize]
    }

    /// The first stage and the settings of a shot that is fired so. `pilot` is its kind's.
    pub(crate) fn start(
        pilot: Option<&Self>,
        is_held: bool,
        station: Station,
    ) -> Result<(usize, [f32; 5])> {
        match pilot.and_then(|pilot| pilot.station) {
            Some(settings) => {
                Ok((if is_held { 0 } else { Rocket::BOOST }, station.over(settings)?))
            }
            None if is_held => Err(Error::invalid("held", "is only for a rocket")),
            None if station.sets_any() => Err(Error::invalid("station", "is only for a rocket")),
            None => Ok((0, [0.0; 5])),
        }
    }

    /// The same for a shot that has no settings of its own, and is not held.
    pub(crate) fn usual_start(&self) -> (usize, [f32; 5]) {
        self.station.map_or((0, [0.0; 5]), |settings| (Rocket::BOOST, settings))
    }

    /// Whether a shot's steering state means the same to both.
    pub(crate) fn has_stages_of(&self, other: &Self) -> bool {
        let [mine, theirs] = [self, other].map(|it| it.plans.iter().map(Plan::name));
        mine.eq(theirs)
            && (self.width, self.station.is_some()) == (other.width, other.station.is_some())
    }

    /// The seconds of wait among a shot's settings, if it is a rocket.
    pub(crate) fn wait(&self, orders: &Orders) -> Option<f64> {
        self.station.map(|_| orders.station[1].into())
    }

    /// Sets the steering state for the start of a stage.
    pub(crate) fn enter(&self, index: usize, steering: &mut SteerState, orders: &Orders) {
        let stage = &self.plans[index].stage;
        let mut seconds = stage.endings.iter().find_map(|ending| match ending {
            Until::Time(seconds) => Some(*seconds),
            _ => None,
        });
        (steering.stage, steering.clock, steering.latch, steering.error) =
            (index as f32, 0.0, 0.0, V3::default());
        (steering.kp, steering.kd) = (stage.gains.0 as f32, stage.gains.1 as f32);
        steering.burst_distance = stage.burst_distance as f32;
        if self.station.is_some() {
            let [boost, wait, kp, kd, burst_distance] = orders.station;
            (steering.kp, steering.kd) = (kp, kd);
            match index {
                Rocket::BOOST => seconds = Some(boost.into()),
                Rocket::WAIT => seconds = Some(wait.into()),
                _ => {}
            }
            if index > Rocket::BOOST {
                steering.burst_distance = burst_distance;
            }
        }
        steering.time_limit = seconds.map_or(f32::INFINITY, |it| (it * self.tick_rate) as f32);
    }

    /// Metres from its goal at which a shot in the stage of `plan` bursts; 0 for none.
    #[inline(always)]
    pub(crate) fn burst_distance<L: Lanes>(&self, plan: &Plan, steering: &SteerState<L>) -> L {
        match self.station {
            Some(_) => steering.burst_distance,
            None => steering.goal.splat(plan.stage.burst_distance as f32),
        }
    }

    /// Steers shots for the coming tick, and notes what is due in it.
    ///
    /// Their goals are `rows` of `target_samples`, and `delay` is the fraction of the tick before they are
    /// fired. `ONLY_HOMES` promises [`Pilot::only_homes`]; it only drops dead code.
    #[inline(always)]
    pub(crate) fn steer<L: Lanes, const ONLY_HOMES: bool>(
        &self,
        (law, at): (&Law, At<L>),
        (body, steering): (&mut Body<L>, &mut SteerState<L>),
        (target_samples, rows): (SampleRows, &[u32]),
        delay: L,
    ) {
        let fraction = -delay + 1.0;
        let step = Timestep {
            dt: (fraction * law.tick.dt).max(fraction.splat(SHORTEST_STEP)),
            ticks: fraction * law.tick.ticks,
            is_whole: L::bits(delay.above(0.0)) == 0 && law.tick.dt >= SHORTEST_STEP,
        };
        let seen = target_samples.gather(delay, rows, self.is_flat, self.reads_motion);
        let offset = seen.offset_from(body.position, self.is_flat);
        let slowness = (1.0 / law.time_scale) as f32;
        let velocity = seen.velocity.scaled(slowness);
        let view = GoalView {
            exists: steering.goal.abs().above(0.5),
            offset: (offset + velocity * (delay * law.tick.dt)).flushed(),
            velocity,
            acceleration: seen.acceleration.scaled(slowness * slowness),
        };
        if ONLY_HOMES {
            self.plans[0].home(&mut body.velocity, steering, &view, &step);
            if self.plans[0].stage.burst_distance > 0.0 {
                self.watch_fuse(&self.plans[0], body, steering, &view, step.dt);
            }
        } else {
            self.steer_by_stage((law, at), body, steering, &view, &step);
        }
        if self.lost == Lost::Nearest {
            steering.note(Due::NewGoal, !view.exists);
        }
        steering.pass(step.ticks);
    }

    /// Runs each stage that some lane is in, and keeps its result in those lanes.
    #[inline(always)]
    fn steer_by_stage<L: Lanes>(
        &self,
        law: (&Law, At<L>),
        body: &mut Body<L>,
        steering: &mut SteerState<L>,
        view: &GoalView<L>,
        step: &Timestep<L>,
    ) {
        for (index, plan) in self.plans.iter().enumerate() {
            let lanes = (steering.stage - index as f32).abs().below(0.5);
            if L::bits(lanes) == 0 {
                continue;
            }
            let (mut steered, mut next) = (*body, *steering);
            plan.steer(law, &mut steered, &mut next, view, step);
            self.watch_fuse(plan, &steered, &mut next, view, step.dt);
            body.velocity = V3::select(lanes, steered.velocity, body.velocity);
            body.nose = V3::select(lanes, steered.nose, body.nose);
            body.pull = V3::select(lanes, steered.pull, body.pull);
            let mut fields = steering.to_array();
            for (field, next) in fields.iter_mut().zip(next.to_array()) {
                *field = L::select(lanes, next, *field);
            }
            *steering = SteerState::from_array(fields);
        }
    }

    /// A generous test; the scalar path finds whether and when a shot bursts.
    #[inline(always)]
    fn watch_fuse<L: Lanes>(
        &self,
        plan: &Plan,
        body: &Body<L>,
        steering: &mut SteerState<L>,
        view: &GoalView<L>,
        dt: L,
    ) {
        let distance = self.burst_distance(plan, steering);
        let rate = (body.velocity - view.velocity).sizes() + body.pull.sizes() * dt;
        let near = distance + (rate.x + rate.y + rate.z) * (dt * 1.01);
        let is_near = view.offset.length_squared().le(near * near);
        steering.note(Due::Fuse, view.exists & distance.above(0.0) & is_near);
    }
}
