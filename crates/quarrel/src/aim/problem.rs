//! An [`Aim`] that has been checked and tied to its world.

use std::cell::Cell;
use std::f64::consts::FRAC_PI_2;

use super::request::Constraint;
use super::{Aim, Solution};
use crate::colliders::{Collider, Colliders};
use crate::defs::{KindId, Role, Shot};
use crate::error::{Error, Result};
use crate::fields::FieldView;
use crate::flight::{Body, Environment, Law, Position};
use crate::math::{Simd, Vector, greater, lesser};
use crate::options::Declared;
use crate::predict::Prediction;
use crate::shots::{Footprint, KindRules, ScalarShot};
use crate::sim::{Knot, Simulation};
use crate::{check, limits};

/// Seconds of flight to consider for a shot that lives for ever, unless its highest lob lasts longer.
const DEFAULT_HORIZON: f64 = 30.0;
/// Seconds that a lob may then last. In next to no gravity it would otherwise use up the search.
const LONGEST_LOB: f64 = 600.0;
/// Of a speed's range in a vacuum. The lob at a nearer target leaves within 3° of straight up, and
/// finding it would make each aim of a fast bullet a hundred times as slow.
const NEAREST_LOB: f64 = 0.1;

/// What aiming reads of a world.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub sim: &'a Simulation,
    pub environment: &'a Environment,
    pub colliders: &'a Colliders,
    pub tick: u64,
    pub simd: Simd,
}

/// Positions are from the barrel's pivot, and times are seconds of flight.
pub(crate) struct Problem<'a> {
    pub(super) aim: &'a Aim,
    pub(super) constraint: Constraint,
    pub(super) setting: &'a Setting<'a>,
    pub(super) rules: &'a KindRules,
    pub(super) target: Option<&'a Collider>,
    /// Whole ticks before the shot is fired, and the fraction of the next that passes too.
    pub(super) wait: u64,
    pub(super) fraction: f64,
    pub(super) horizon: f64,
    /// The sines of the least and greatest elevation.
    rise: [f64; 2],
    /// At the pivot, with the carrier's velocity alone.
    pub(super) unaimed: Body,
    /// Steps that the search has flown.
    spent: Cell<u64>,
    /// How many of those a tick counts for, with its substeps.
    step_cost: u32,
}

/// A place on a path of chords, and the velocity along the chord that it is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moving {
    pub position: Vector,
    pub velocity: Vector,
}

impl Aim {
    pub(crate) fn kind(&self) -> KindId {
        self.shot.kind
    }
}

impl<'a> Problem<'a> {
    pub(crate) fn new(aim: &'a Aim, rules: &'a KindRules, setting: &'a Setting) -> Result<Self> {
        let Setting { environment, colliders, .. } = *setting;
        let rate = environment.tick_rate;
        check::position("from", aim.shot.position)?;
        let unaimed = match rules.law.is_plain() && !aim.shot.has_extras() {
            true => ScalarShot::launch_plain(&aim.shot, rules, environment)?.body,
            false => ScalarShot::launch(&aim.shot, rules, environment, colliders)?.body,
        };
        check::position("target", aim.mark.position)?;
        aim.mark.check_ranges()?;
        let target = aim.mark.target.map(|id| colliders.get(id.into())).transpose()?;
        aim.check_ranges()?;
        let room = limits::COORDINATE - aim.shot.position.largest();
        check::within("barrel", aim.barrel, 0.0, room)?;
        let longest = limits::AIM_TICKS as f64 / rate;
        check::within("delay", aim.delay, 0.0, longest)?;
        aim.horizon.map_or(Ok(()), |horizon| check::positive("horizon", horizon, longest))?;

        let pace = rules.law.time_scale;
        let lifetime = aim.shot.lifetime.unwrap_or(rules.lifetime / rate) / pace;
        let mut constraint = aim.constraint()?;
        let mut horizon = if lifetime.is_finite() { lifetime } else { DEFAULT_HORIZON / pace };
        match constraint {
            Constraint::Speed(speed) => {
                check::positive("speed", speed, Self::fastest(aim))?;
                // The search divides by it, and nothing so slow moves a shot anyway.
                constraint = Constraint::Speed(greater(speed, 1e-20));
            }
            Constraint::Time(time) => {
                horizon = time;
                check::positive("time", time, aim.horizon.unwrap_or(longest))?;
                if time > lifetime {
                    let cause =
                        format_args!("is past the shot's lifetime of {} s", check::Short(lifetime));
                    return Err(Error::invalid("time", cause));
                }
            }
            Constraint::ArrivalSpeed(speed) => {
                check::within("arrival_speed", speed, 0.0, Self::fastest(aim))?;
                if rules.def.bounce.is_none() && rules.law.gravity() != Vector::ZERO {
                    let cause = "needs a kind that bounces, so that it can slide or roll";
                    return Err(Error::invalid("arrival_speed", cause));
                }
                if aim.elevation.is_some_and(|[least, most]| least > 0.0 || most < 0.0) {
                    return Err(Error::invalid("elevation", "must allow a level pass"));
                }
            }
            Constraint::Angle(angle) => {
                let is_allowed =
                    aim.elevation.is_none_or(|[least, most]| (least..=most).contains(&angle));
                check::holds("angle", is_allowed, "must be within the limits of `elevation`")?;
            }
            Constraint::Apex(_) => {
                if rules.law.gravity().dot(environment.up) >= 0.0 {
                    return Err(Error::invalid("apex", "needs gravity that pulls the shot down"));
                }
            }
        }
        let rebounds = rules.def.bounce.is_some_and(|bounce| bounce.restitution > 0.0);
        if aim.bank && !(rebounds && matches!(constraint, Constraint::Speed(_))) {
            return Err(Error::invalid("bank", "needs a speed, and a kind with some restitution"));
        }
        let mut rise = [-1.0, 1.0];
        if let Some([least, most]) = aim.elevation {
            check::within("elevation", least, -FRAC_PI_2, FRAC_PI_2)?;
            check::within("elevation", most, least, FRAC_PI_2)?;
            rise = [least, most].map(libm::sin);
        }
        // A delay that is meant as whole ticks must not round to just short of them.
        let ticks = aim.delay * rate + aim.shot.fraction;
        let wait = (ticks + 1e-9) as u64;
        let fraction = lesser(greater(ticks - wait as f64, 0.0) as f32, 1f32.next_down());
        let mut problem = Self {
            aim,
            constraint,
            setting,
            rules,
            target,
            wait,
            fraction: fraction.into(),
            horizon: lesser(lesser(aim.horizon.unwrap_or(horizon), lifetime), longest),
            rise,
            unaimed,
            spent: Cell::new(0),
            step_cost: rules.law.steady_substeps(&unaimed),
        };
        if aim.horizon.is_none() && lifetime.is_infinite() {
            let lob = lesser(lesser(problem.longest_lob(), LONGEST_LOB) / pace, longest);
            problem.horizon = greater(problem.horizon, lob);
        }
        Ok(problem)
    }

    /// Seconds of its own in which the highest launch comes down to the target's height in a vacuum, and a
    /// quarter more for the air and the target's motion.
    fn longest_lob(&self) -> f64 {
        let gravity = -self.law().gravity().dot(self.up());
        let place = self.target_at(0.0).position;
        let climb = match self.constraint {
            _ if gravity <= 0.0 => return 0.0,
            Constraint::Speed(speed) if place.length() * gravity < NEAREST_LOB * speed * speed => {
                return 0.0;
            }
            Constraint::Speed(speed) => speed + self.aim.shot.carrier_velocity.length(),
            Constraint::Apex(height) => (2.0 * gravity * height).sqrt(),
            Constraint::Time(_) | Constraint::ArrivalSpeed(_) | Constraint::Angle(_) => return 0.0,
        };
        let drop = greater(-place.dot(self.up()), 0.0);
        1.25 * (climb + (climb * climb + 2.0 * gravity * drop).sqrt()) / gravity
    }

    /// Seconds within which the shot is taken to have ended, if it ever does.
    pub(super) fn lifespan(&self) -> f64 {
        let rate = self.setting.environment.tick_rate;
        let lifetime = self.aim.shot.lifetime.unwrap_or(self.rules.lifetime / rate);
        let seconds = if lifetime.is_finite() { lifetime } else { DEFAULT_HORIZON };
        lesser(seconds / self.pace() + 1.0 / rate, limits::AIM_TICKS as f64 / rate)
    }

    /// The greatest muzzle speed that a launch accepts in every direction, rounding included.
    pub(super) fn fastest(aim: &Aim) -> f64 {
        greater(0.999_999 * limits::SPEED - aim.shot.carrier_velocity.length(), 0.0)
    }

    #[inline]
    pub(super) fn law(&self) -> &'a Law {
        &self.rules.law
    }

    #[inline]
    pub(super) fn footprint(&self) -> Footprint {
        self.rules.footprint(&self.aim.shot.upgrades)
    }

    /// How many metres a second of the world each of the shot's own is.
    #[inline]
    pub(super) fn pace(&self) -> f64 {
        self.rules.law.time_scale
    }

    /// In the world's time, as is all that the search follows but the muzzle velocity.
    #[inline]
    pub(super) fn gravity(&self) -> Vector {
        self.law().gravity() * (self.pace() * self.pace())
    }

    /// The carrier's velocity, likewise.
    #[inline]
    pub(super) fn carrier(&self) -> Vector {
        self.aim.shot.carrier_velocity * self.pace()
    }

    /// Whether curves or fields bend its flight, so that only its own ticks can tell where it goes.
    #[inline]
    pub(super) fn has_curves(&self) -> bool {
        self.rules.def.flight.course.has_curves() || self.law().has_fields()
    }

    /// In a tick that is counted from the shot's first, if it feels any.
    #[inline]
    pub(super) fn fields(&self, ticks: u32) -> Option<FieldView<'a>> {
        let Setting { sim, environment, colliders, tick, .. } = *self.setting;
        let law = Some(self.law()).filter(|law| law.has_fields())?;
        Some(sim.state.fields.view(
            law,
            (colliders, environment),
            tick + self.wait + u64::from(ticks),
        ))
    }

    #[inline]
    pub(super) fn up(&self) -> Vector {
        self.setting.environment.up
    }

    /// Drops z in a 2D world.
    #[inline]
    pub(super) fn seen(&self, vector: Vector) -> Vector {
        if self.setting.colliders.is_flat { vector.flat() } else { vector }
    }

    /// The part along the ground. A shot that feels no gravity has no ground, and keeps it all.
    pub(super) fn level(&self, vector: Vector) -> Vector {
        let is_weightless = self.law().gravity() == Vector::ZERO;
        self.seen(if is_weightless { vector } else { vector.across(self.up()) })
    }

    /// Kept off zero, since the depth of a target's image is divided by it.
    pub(super) fn restitution(&self) -> f64 {
        greater(self.rules.def.bounce.map_or(1.0, |bounce| bounce.restitution), 0.01)
    }

    pub(super) fn may_bank_off(&self, collider: &Collider) -> bool {
        collider.role == Role::Obstacle && collider.layers & self.footprint().hits != 0
    }

    /// Whether the world holds anything but the target that could stop a shot.
    pub(super) fn may_be_blocked(&self) -> bool {
        let is_other = |other: &Collider| self.target.is_none_or(|target| target.id != other.id);
        let is_bounded = self
            .setting
            .environment
            .bounds
            .iter()
            .any(|it| !it.all(|part| part.abs() >= limits::COORDINATE));
        self.law().has_course() || is_bounded || self.setting.colliders.iter().any(is_other)
    }

    /// The flight of this launch among the obstacles, with no target in its way.
    pub(super) fn rehearse(&self, velocity: Vector, seconds: f64) -> Option<Prediction> {
        self.rehearse_along(velocity, seconds, &[])
    }

    /// The same with its outline.
    pub(super) fn rehearse_along(
        &self,
        velocity: Vector,
        seconds: f64,
        outline: &[Knot],
    ) -> Option<Prediction> {
        let Setting { sim, tick, .. } = *self.setting;
        // A tick among obstacles costs a few of free flight.
        self.spend(self.moment(seconds).0 * 4);
        let (shot, target) = (self.shot(velocity), self.target.map(|target| target.id));
        sim.predict_past_targets((tick + self.wait, &shot, seconds), target, outline).ok()
    }

    /// The tick, counted from the shot's first, in which a flight ends, and the fraction of it.
    #[inline]
    pub(super) fn moment(&self, time: f64) -> (u32, f64) {
        let ticks = self.fraction + time * self.setting.environment.tick_rate;
        (ticks as u32, ticks - f64::from(ticks as u32))
    }

    /// The target at the start of a tick, counted from the shot's first.
    #[inline(always)]
    pub(super) fn target_at_tick(&self, ticks: u32) -> Vector {
        let (mark, dt, ticks) = (&self.aim.mark, self.law().dt, self.wait + u64::from(ticks));
        let seconds = ticks as i64 as f64 * dt;
        let place = self.target.map_or(mark.position, |target| self.on_target(target, ticks));
        place - self.aim.shot.position
            + (mark.velocity + mark.acceleration * (seconds / 2.0)) * seconds
    }

    /// Where the mark's own position puts it, so many ticks from now.
    #[inline(never)]
    fn on_target(&self, target: &Collider, ticks: u64) -> Vector {
        target.motion.position_at(self.setting.tick + ticks, self.law().dt) + self.aim.mark.position
    }

    #[inline]
    pub(super) fn target_at(&self, time: f64) -> Moving {
        let (tick, fraction) = self.moment(time);
        let start = self.seen(self.target_at_tick(tick));
        let travel = self.seen(self.target_at_tick(tick + 1)) - start;
        let velocity = travel * self.setting.environment.tick_rate;
        Moving { position: start + travel * fraction, velocity }
    }

    /// Where the target is, if it never moves.
    pub(super) fn standing_target(&self) -> Option<Vector> {
        let is_still = [self.aim.mark.velocity, self.aim.mark.acceleration] == [Vector::ZERO; 2]
            && self.target.is_none_or(|it| !it.motion.moves_in(self.setting.tick));
        is_still.then(|| self.target_at(0.0).position)
    }

    /// Whether the target goes straight at one speed, or stands.
    pub(super) fn has_steady_target(&self) -> bool {
        self.aim.mark.acceleration == Vector::ZERO
            && self.target.is_none_or(|it| it.motion.is_steady(self.setting.tick))
    }

    /// From the pivot to the muzzle.
    #[inline]
    pub(super) fn barrel(&self, muzzle_velocity: Vector) -> Vector {
        if self.aim.barrel == 0.0 {
            return Vector::ZERO;
        }
        muzzle_velocity.unit().unwrap_or(self.up()) * self.aim.barrel
    }

    #[inline]
    pub(super) fn shot(&self, velocity: Vector) -> Shot {
        let position = self.aim.shot.position + self.barrel(velocity);
        Shot { position, velocity, fraction: self.fraction, ..self.aim.shot }
    }

    /// The body that firing with this muzzle velocity makes.
    #[inline]
    pub(super) fn launch(&self, velocity: Vector) -> Body {
        let Setting { environment, colliders, .. } = *self.setting;
        // Only a nudge past the limit on speed can be refused here, and it then finds nothing.
        ScalarShot::launch(&self.shot(velocity), self.rules, environment, colliders)
            .map_or(self.unaimed, |scalar| scalar.body)
    }

    /// As [`Problem::launch`] with the pivot at `pivot`. Without a nose, only the position and the
    /// velocity depend on the aim, so the rest is taken from the launch that checked the question.
    #[inline(always)]
    pub(super) fn launch_from(&self, pivot: Vector, velocity: Vector) -> Body {
        let position = Position::new(pivot + self.barrel(velocity));
        if self.law().has_nose {
            return Body { position, ..self.launch(velocity) };
        }
        let velocity = self.law().capped((velocity + self.aim.shot.carrier_velocity).narrow());
        Body { position, velocity, ..self.unaimed }
    }

    /// Whether the barrel can point along `velocity`.
    #[inline]
    pub(super) fn allows(&self, velocity: Vector) -> bool {
        self.aim.elevation.is_none()
            || velocity.unit().is_none_or(|direction| {
                (self.rise[0] - 1e-9..=self.rise[1] + 1e-9).contains(&direction.dot(self.up()))
            })
    }

    /// The nearest muzzle velocity of the same size that the barrel can point along.
    pub(super) fn allowed(&self, velocity: Vector) -> Vector {
        if self.allows(velocity) {
            return velocity;
        }
        let (up, speed) = (self.up(), velocity.length());
        let rise = lesser(greater(velocity.dot(up) / speed, self.rise[0]), self.rise[1]);
        let level = velocity.across(up).unit().unwrap_or(super::probe::sideways(up)[0]);
        (level * (1.0 - rise * rise).sqrt() + up * rise) * speed
    }

    /// The greatest miss that counts as a hit on a target at `position`: 1 mm, and 1 mm in 100 m.
    #[inline]
    pub(super) fn tolerance(&self, position: Vector) -> f64 {
        1e-3 * self.setting.environment.units() + 1e-5 * position.length()
    }

    #[inline]
    pub(super) fn solution(&self, velocity: Vector, time: f64, miss: f64) -> Solution {
        Solution {
            shot: self.shot(velocity),
            tick: self.setting.tick + self.wait,
            time,
            position: self.aim.shot.position + self.target_at(time).position,
            miss,
            up: self.up(),
            bank: None,
            is_blocked: false,
            blocker: None,
            target: self.aim.mark.target,
        }
    }

    #[inline]
    pub(super) fn spend(&self, steps: u32) {
        // Setting a flight up costs about as much as this many steps.
        self.spent.set(self.spent.get() + u64::from(steps) * u64::from(self.step_cost) + 16);
    }

    #[inline]
    pub(super) fn spend_substeps(&self, substeps: u32) {
        self.spent.set(self.spent.get() + u64::from(substeps));
    }

    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        self.spent.get() > limits::AIM_WORK
    }
}
