//! A kind's numbers and its world's, worked into the constants that a step needs.

use std::f64::consts::PI;

use super::course::Course;
use super::forces::{cylinder_inertia, pressure_force, spin_force};
use super::local::{At, Immersion};
use super::stepper::spin_ratio;
use super::substeps::ACCURATE_CHANGE;
use super::{Body, Environment};
use crate::defs::{FlightDef, Stepper};
use crate::limits;
use crate::math::{Lanes, V3, Vector, greater, lesser};
use crate::options::Pieces;

/// Bounds the constants per unit of mass, so that no product of the step overflows.
const MOST_RESPONSE: f64 = 1e6;
/// Rapier's default `normalized_max_linear_velocity`, in m/s.
const RAPIER_TOP_SPEED: f64 = 400.0;
/// The default of Godot's `physics/jolt_physics_3d/limits/max_linear_velocity`, in m/s.
const JOLT_TOP_SPEED: f64 = 500.0;

#[derive(Clone, Debug)]
pub(crate) struct Law {
    pub(super) stepper: Stepper,
    pub(super) gravity: V3<f32>,
    pub(super) wind: V3<f32>,
    /// Set if the air thins along it.
    pub(super) thinning_up: Option<V3<f32>>,
    /// Deceleration over airspeed squared, in 1/m; still to be multiplied by the curve, if any.
    pub(super) drag: f32,
    pub(super) drag_curve: Option<Pieces>,
    /// The rate at which spin turns the airspeed, over that spin.
    pub(super) lift: f32,
    pub(super) drift: f32,
    /// By spin ratio. `lift` is then the rate at which the airspeed turns, over that and this.
    pub(super) lift_curve: Option<Pieces>,
    /// Whether the drag curve goes by spin ratio too.
    pub(super) drags_by_spin: bool,
    pub(super) radius: f32,
    /// Metres in one of the world's units.
    pub(super) meters: f32,
    pub(super) immersion: Option<Immersion>,
    /// Angular acceleration of the nose over airspeed squared and angle of attack, in 1/m².
    pub(super) pitch: f32,
    pub(super) max_speed: Option<f32>,
    pub(super) course: Option<Course>,
    /// Seconds that pass for a shot in each second of the world.
    pub time_scale: f64,
    decay: Decay,
    /// Seconds of the world in a tick.
    pub dt: f64,
    pub tick: Span,
    pub has_spin: bool,
    /// Whether flight uses or changes the spin, and not contacts alone.
    pub(super) spins_in_flight: bool,
    /// See [`Law::flies_plainly`].
    flies_plainly: bool,
    /// See [`Law::is_bounded`].
    is_bounded: bool,
    /// Whether it would be plain, but for its fields.
    pub is_plain_in_fields: bool,
    pub has_nose: bool,
    /// Whether a body's own pull takes the place of gravity.
    pub has_pull: bool,
}

/// Rates in 1/s.
#[derive(Clone, Copy, Debug)]
struct Decay {
    velocity: f64,
    spin: f64,
    tumble: f64,
}

/// The constants that depend on the length of a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub dt: f32,
    /// The same in ticks. Both are in the shot's own time.
    pub ticks: f32,
    /// Over half the step for our stepper, over all of it for the others.
    pub(super) velocity_loss: f32,
    /// Our stepper's half steps of gravity and damping, folded together with the wind: the airspeed
    /// is `v · keep + into_air`, and the last velocity is `u · keep + out_of_air`.
    pub(super) keep: f32,
    pub(super) into_air: V3<f32>,
    pub(super) out_of_air: V3<f32>,
    /// The law's drag times `dt`.
    pub(super) drag: f32,
    /// Over half the step.
    pub(super) spin_loss: f32,
    /// Over half the step.
    pub(super) tumble_loss: f32,
    /// A shot that would keep less of its airspeed takes substeps. At 0 no shot does, for any cause.
    pub(super) least_kept: f32,
    /// Whether nothing acts on the velocity, which then keeps its bits.
    pub(crate) is_inert: bool,
}

impl Span {
    #[inline]
    pub(super) fn new(law: &Law, ticks: f64) -> Self {
        let (stepper, decay, dt) = (law.stepper, law.decay, law.dt * ticks);
        let half_loss = |rate: f64| if rate == 0.0 { 0.0 } else { -libm::expm1(-rate * dt / 2.0) };
        let damped = decay.velocity * dt;
        let velocity_loss = match stepper {
            Stepper::Quarrel => half_loss(decay.velocity),
            Stepper::Unity | Stepper::Godot | Stepper::GodotJolt => lesser(damped, 1.0),
            Stepper::Unity2d | Stepper::Rapier => damped / (1.0 + damped),
        };
        let gravity = if law.has_pull { Vector::ZERO } else { law.gravity.widen() };
        let (keep, half_kick) = (1.0 - velocity_loss, gravity * (dt / 2.0));
        // A shot that the air does not act on is spared the rounding of the wind.
        let wind = if law.feels_wind() { law.wind.widen() } else { Vector::ZERO };
        Self {
            is_inert: law.flies_plainly
                && gravity == Vector::ZERO
                && decay.velocity == 0.0
                && law.drag == 0.0,
            dt: dt as f32,
            ticks: ticks as f32,
            velocity_loss: velocity_loss as f32,
            keep: keep as f32,
            into_air: (half_kick * keep - wind).narrow(),
            out_of_air: (wind * keep + half_kick).narrow(),
            drag: (f64::from(law.drag) * dt) as f32,
            spin_loss: half_loss(decay.spin) as f32,
            tumble_loss: half_loss(decay.tumble) as f32,
            least_kept: match f64::from(ACCURATE_CHANGE) - damped {
                _ if stepper != Stepper::Quarrel => 0.0,
                left_for_drag if left_for_drag > 0.0 => (keep / (1.0 + left_for_drag)) as f32,
                // More than any shot keeps.
                _ => 2.0,
            },
        }
    }
}

impl Law {
    /// `rolls` says that contacts use the spin, even if the air does not.
    pub(crate) fn new(traits: &FlightDef, world: &Environment, rolls: bool) -> Self {
        let (radius, mass) = (traits.radius, traits.mass.unwrap_or(1.0));
        let length = traits.length.unwrap_or(2.0 * radius);
        let area = PI * radius * radius;
        let (units, has_fields) = (world.units(), traits.shot_layers & world.field_layers != 0);
        let is_a_vacuum = has_fields && world.air_density == 0.0;
        let reference = if is_a_vacuum { 1.0 } else { world.air_density };
        let density = reference / (units * units * units);
        let inertia = traits.inertia.unwrap_or(cylinder_inertia(mass, radius, length));
        // `Cm` is 2α times the coefficient.
        let pitch = pressure_force(density, area * length, 2.0 * traits.pitch_coefficient);
        let response = |force: f64, inertia: f64| {
            (force / greater(inertia, 1e-200)).clamp(-MOST_RESPONSE, MOST_RESPONSE) as f32
        };
        let drag_coefficient = traits.drag_table.as_ref().map_or(traits.drag_coefficient, |_| 1.0);
        let speed_per_reynolds =
            world.air_viscosity * (units * units) / greater(2.0 * radius, 1e-9);
        let decay = Decay {
            velocity: traits.damping,
            spin: traits.spin_decay,
            tumble: traits.angular_damping,
        };
        let has_nose =
            traits.has_gyros || traits.pitch_coefficient != 0.0 || traits.drift_coefficient != 0.0;
        // Thrust and explicit lift add speed without end, so they always have a cap.
        let cap = match world.stepper {
            Stepper::Quarrel if !traits.is_driven => None,
            Stepper::Rapier => Some(lesser(RAPIER_TOP_SPEED * units, limits::SPEED)),
            Stepper::GodotJolt => Some(lesser(JOLT_TOP_SPEED * units, limits::SPEED)),
            _ => Some(limits::SPEED),
        };

        let time_scale = traits.time_scale.unwrap_or(1.0);
        let dt = 1.0 / world.tick_rate;
        let drags_by_spin = traits.drag_table.as_ref().is_some_and(|it| it.by_spin_ratio);
        let uses_spin = has_nose
            || traits.lift_coefficient != 0.0
            || traits.lift_table.is_some()
            || drags_by_spin;
        let lift = match traits.lift_table {
            Some(_) => pressure_force(density, area, 1.0),
            None => spin_force(density, area, length, traits.lift_coefficient),
        };
        let mut law = Self {
            stepper: world.stepper,
            lift_curve: traits.lift_table.as_ref().map(|it| it.by_spin_ratio.pieces(1.0)),
            drags_by_spin,
            radius: radius as f32,
            meters: (1.0 / units) as f32,
            immersion: None,
            is_bounded: false,
            is_plain_in_fields: false,
            gravity: (world.gravity * traits.gravity_scale.unwrap_or(1.0)).narrow(),
            wind: world.wind.narrow(),
            thinning_up: world.air_thins.then(|| world.up.narrow()),
            drag: response(pressure_force(density, area, drag_coefficient), mass),
            drag_curve: traits
                .drag_table
                .as_ref()
                .map(|table| table.by_airspeed(speed_per_reynolds)),
            lift: response(lift, mass),
            drift: response(spin_force(density, area, length, traits.drift_coefficient), mass),
            pitch: response(pitch, inertia),
            max_speed: traits.max_speed.or(cap).map(|speed| speed as f32),
            decay,
            dt,
            course: traits.course.build(world),
            time_scale,
            tick: Span::default(),
            has_spin: rolls || uses_spin,
            spins_in_flight: uses_spin || (rolls && traits.spin_decay != 0.0),
            flies_plainly: false,
            has_pull: traits.is_driven,
            has_nose,
        };
        let strongest = [law.drag, law.lift, law.drift, law.pitch]
            .into_iter()
            .fold(1e-6, |most, it| greater(it.abs(), most));
        let volume = 4.0 / 3.0 * area * radius / (units * units * units);
        law.immersion = has_fields.then(|| Immersion {
            layers: traits.shot_layers,
            air: f32::from(!is_a_vacuum),
            per_density: lesser(1.0 / reference, 1e20) as f32,
            most_density: MOST_RESPONSE as f32 / strongest,
            buoyancy: response(volume, mass),
        });
        law.with_tick()
    }

    fn with_tick(self) -> Self {
        let flies_plainly = self.stepper == Stepper::Quarrel
            && !self.spins_in_flight
            && !self.has_pull
            && self.thinning_up.is_none()
            && self.drag_curve.is_none()
            && self.max_speed.is_none();
        let only_measures = self.course.as_ref().is_none_or(Course::only_measures);
        let is_bounded = flies_plainly && only_measures && !self.has_fields();
        let flies_plainly = flies_plainly && !self.has_course();
        let is_plain_in_fields = flies_plainly && !self.has_spin;
        let flies_plainly = flies_plainly && !self.has_fields();
        let law = Self { flies_plainly, is_bounded, is_plain_in_fields, ..self };
        Self { tick: Span::new(&law, law.time_scale), ..law }
    }

    pub(crate) fn set_wind(&mut self, wind: Vector) {
        self.wind = wind.narrow();
        self.tick = Span::new(self, self.time_scale);
    }

    /// The last `fraction` of a tick.
    #[inline]
    pub(crate) fn part_of_tick(&self, fraction: f64) -> Span {
        if fraction >= 1.0 { self.tick } else { Span::new(self, fraction * self.time_scale) }
    }

    /// Whether gravity, damping and constant drag are all that acts.
    #[inline(always)]
    pub(crate) fn flies_plainly(&self) -> bool {
        self.flies_plainly
    }

    /// Whether its paths are those of plain flight, which have [bounds](super::bounds).
    #[inline(always)]
    pub(crate) fn is_bounded(&self) -> bool {
        self.is_bounded
    }

    /// Whether it flies plainly, and a body is a position and a velocity alone.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.flies_plainly && !self.has_spin
    }

    /// How much of a change in velocity during a step shows in that step's movement.
    pub(crate) fn end_weight(&self) -> f64 {
        match self.stepper {
            Stepper::Quarrel => 0.5,
            // The mean of ¼, ½, ¾ and 1.
            Stepper::Rapier => 0.625,
            _ => 1.0,
        }
    }

    /// Whether a step is the chord of the parabola that its two velocities give.
    pub(crate) fn flies_arcs(&self) -> bool {
        self.stepper == Stepper::Quarrel && !self.course.as_ref().is_some_and(Course::moves_shots)
    }

    /// In 1/s.
    #[inline(always)]
    pub(super) fn damping(&self) -> f32 {
        self.decay.velocity as f32
    }

    /// Gravity as this kind feels it, in m/s².
    pub(crate) fn gravity(&self) -> Vector {
        self.gravity.widen()
    }

    /// Roughly: the rate, in 1/s, at which a shot of this speed loses it, and the velocity that it
    /// is drawn toward.
    #[inline]
    pub(crate) fn slowing_and_drift(&self, speed: f64) -> (f64, Vector) {
        let drag = f64::from(self.drag * self.drag_coefficient_at(speed as f32, 0.0)) * speed;
        let slowing = drag + self.decay.velocity;
        (slowing, self.wind.widen() * (drag / (slowing + 1e-30)))
    }

    #[inline(always)]
    pub(crate) fn gravity_in<L: Lanes>(&self, lanes: L) -> V3<L> {
        self.gravity.spread(lanes)
    }

    /// The acceleration that damping, drag and fields give a body now.
    #[inline(always)]
    pub(crate) fn resistance<L: Lanes>(&self, body: &Body<L>, at: At<L>) -> V3<L> {
        let mut sum = body.velocity.scaled(-self.decay.velocity as f32);
        if let Some(at) = at {
            sum += at.pull;
        }
        if self.drag == 0.0 {
            return sum;
        }
        let through_air = self.through_air(body.velocity, at);
        let airspeed = through_air.size();
        let rate = airspeed
            * self.density_at(body.position.coarse, at)
            * self.drag_coefficient_at(airspeed, self.rim_speed(body))
            * self.drag;
        sum - through_air * rate.clamped(0.0, MOST_RESPONSE as f32)
    }

    /// Whether gravity, a field or the wind may move a body that stands still.
    pub(crate) fn moves_from_rest(&self) -> bool {
        self.gravity != V3::default()
            || self.has_fields()
            || (self.drag > 0.0 && self.wind != V3::default())
    }

    /// In m/s.
    pub(crate) fn top_speed(&self) -> f32 {
        self.max_speed.unwrap_or(limits::SPEED as f32)
    }

    /// Whether the flight depends on where it starts.
    pub(crate) fn feels_height(&self) -> bool {
        self.thinning_up.is_some() || self.has_fields()
    }

    /// A step of any length and with no substeps, for a rough flight in few steps.
    #[inline]
    pub(crate) fn stride(&self, seconds: f64) -> Span {
        Span { least_kept: 0.0, ..Span::new(self, seconds / self.dt * self.time_scale) }
    }

    /// Under an engine's stepper, the law whose long strides come nearest to this one's ticks.
    pub(crate) fn smoothed(&self) -> Option<Self> {
        (self.stepper != Stepper::Quarrel).then(|| {
            let loss = lesser(f64::from(self.tick.velocity_loss), 0.999);
            let decay = Decay {
                velocity: -libm::log1p(-loss) / greater(self.dt * self.time_scale, 1e-30),
                ..self.decay
            };
            let max_speed = self.max_speed.filter(|&most| f64::from(most) < limits::SPEED);

            Self { stepper: Stepper::Quarrel, decay, max_speed, ..self.clone() }.with_tick()
        })
    }

    /// Radians a second by which spin may turn this airspeed, at the density of height 0.
    #[inline]
    pub(super) fn most_turning(&self, body: &Body, airspeed: f32) -> f32 {
        let spin = body.whole_spin().length() as f32;
        let lift = self.lift_curve.as_ref().map_or(spin, |curve| {
            let at = |share: f32| {
                share * curve.at(spin_ratio(self.radius * spin, share * airspeed)).abs()
            };
            airspeed * greater(at(1.0), 2.0 * at(0.5))
        });
        self.lift.abs() * lift + self.drift.abs() * spin
    }

    /// A generous rate, in 1/s, at which anything but plain gravity changes the flight of a body
    /// that is launched in any direction at up to `speed`.
    pub(crate) fn liveliness(&self, body: &Body, speed: f64) -> f64 {
        let density = f64::from(self.density_at(body.position.coarse, None));
        let (airspeed, gravity) = (speed + self.wind.widen().length(), self.gravity().length());
        let coefficient = self.drag_curve.as_ref().map_or(1.0, |_| {
            // Twice over, for the corners of the table.
            let at = |fraction: f64| {
                f64::from(
                    self.drag_coefficient_at((airspeed * fraction) as f32, self.rim_speed(body)),
                )
            };
            2.0 * [0.25, 0.5, 0.75, 1.0].map(at).into_iter().fold(0.0, greater)
        });
        let drag = f64::from(self.drag) * coefficient * density;
        // A slow shot falls until it reaches its terminal speed, √(g / drag).
        let mut rate = greater(drag * airspeed, (drag * gravity).sqrt()) + self.decay.velocity;
        if self.has_spin {
            rate += f64::from(self.most_turning(body, airspeed as f32)) * density + self.decay.spin;
            rate += (f64::from(self.pitch.abs()) * density).sqrt() * airspeed;
        }
        rate + self.max_speed.map_or(0.0, |most| 8.0 * gravity / f64::from(most))
    }
}
