//! What all shots of one kind share.

use crate::builder::setters;
use crate::codec::stored;
use crate::colliders::Responses;
use crate::flight::{Environment, Law, Traits};
use crate::steer::Pilot;
use crate::{
    Bounce, Curve, DragTable, Error, EventType, KindId, Lost, Pattern, Response, Result, Steer,
    check, limits,
};

/// The definition of a kind of shot. By default it is a point of 1 kg that feels only gravity,
/// lives for ever, and ends at the first thing it touches.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// let arrow = world.add_kind(Kind::new().radius(0.02).mass(0.03).drag_coefficient(0.4))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Kind {
    pub(crate) traits: Traits,
    pub(crate) lifetime: Option<f64>,
    pub(super) pierce: u32,
    pub(crate) bounce: Option<Bounce>,
    pub(crate) hits: u32,
    pub(super) layers: u32,
    pub(crate) responses: Responses,
    pub(super) burst_radius: Option<f64>,
    pub(super) releases: Vec<(EventType, Pattern)>,
    pub(super) interpolate: bool,
    steer: Option<Steer>,
    when_lost: Lost,
    pub(super) capacity: usize,
}

stored! {
    struct Kind {
        traits, lifetime, pierce, bounce, hits, layers, responses, burst_radius, releases,
        interpolate, steer, when_lost,
    } without { capacity }
}

impl Default for Kind {
    fn default() -> Self {
        let traits = Traits::default();
        Self {
            traits,
            lifetime: None,
            pierce: 0,
            bounce: None,
            hits: u32::MAX,
            layers: 1,
            responses: Responses::default(),
            burst_radius: None,
            releases: Vec::new(),
            interpolate: false,
            steer: None,
            when_lost: Lost::FlyOn,
            capacity: 0,
        }
    }
}

macro_rules! trait_setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, value: $type) -> Self {
            self.traits.$name = value.into();
            self
        }
    )*};
}

impl Kind {
    /// The default kind.
    pub fn new() -> Self {
        Self::default()
    }

    trait_setters! {
        /// Metres. A shot collides as a sphere of this radius, and the air acts on π × radius²,
        /// so a kind with drag or lift must have one.
        radius: f64,
        /// Kilograms; 1 by default.
        mass: f64,
        /// Metres, for lift and attitude; twice the radius by default.
        length: f64,
        /// Metres a second. A faster shot is slowed to this at once.
        max_speed: f64,
        /// Multiplies the world's gravity; 1 by default, but 0 for a kind that steers.
        gravity_scale: f64,
        /// The rate at which velocity decays, in 1/s. See [`damping_from_factor`](crate::damping_from_factor).
        damping: f64,
        /// The constant `Cd` in the drag `½ ρ u² · πr² · Cd`.
        drag_coefficient: f64,
        /// A `Cd` that changes with speed, in place of the constant one.
        drag_table: DragTable,
        /// The `c` in the spin lift `c · l · ρ · 2πr² · (ω × u)`; 0.785 suits a cylinder.
        lift_coefficient: f64,
        /// The rate at which spin decays, in 1/s.
        spin_decay: f64,
        /// Gives the shot a nose that the air swings, with the moment `ρ u² · volume · α` times
        /// this. Positive turns the nose into the wind, as on an arrow.
        pitch_coefficient: f64,
        /// Gives the shot a nose, and makes spin about it push sideways with a force of the lift
        /// law's size. Positive sends right-handed spin to the right.
        drift_coefficient: f64,
        /// The moment of inertia that resists the nose's swing, in kg·m²; a solid cylinder's by
        /// default.
        inertia: f64,
        /// The rate at which the nose's swing decays, in 1/s.
        angular_damping: f64,
        /// Seconds that pass for its shots in each second of the world: below 1 is slow motion, and
        /// 0 freezes them. Their velocities, lifetimes and curves are all in their own time.
        time_scale: f64,
    }

    setters! {
        /// Seconds after which a shot expires.
        lifetime: Some(f64),
        /// How many targets a shot passes through before one stops it.
        pierce: u32,
        /// Makes shots bounce off obstacles, where they would end.
        bounce: Some(Bounce),
        /// The collision layers that its shots touch, a bit each; all by default.
        hits: u32,
        /// The layers that its shots are on, by which a [`Region`](crate::Region) picks them; the
        /// lowest alone by default.
        layers: u32,
        /// Metres. When a shot ends by a hit or expires, each target within this of it, on a layer
        /// that it hits, gets a `Burst` event: see [`Event::caught`](crate::Event::caught). One
        /// that it struck gets a `Hit` first, unless the kind steers and bursts on contact.
        burst_radius: Some(f64),
        /// Keeps each shot's last position (12 bytes more), so that
        /// [`instances`](crate::World::instances) are right across bounces too.
        interpolate: bool,
        /// What a shot that steers does when its target is removed.
        when_lost: Lost,
        /// Reserves memory for so many live shots, so that firing them does not allocate.
        capacity: usize,
    }

    /// What a shot does on touching a target or an obstacle on one of `layers`.
    ///
    /// A later call for the same layer replaces an earlier one, and a collider on several layers
    /// gets the response of the lowest that has one. With none, a shot bounces off obstacles if it
    /// can, and ends otherwise. [`pierce`](Self::pierce) comes before ending on or sticking in a
    /// target.
    ///
    /// ```
    /// # use quarrel::{Bounce, Kind, Response};
    /// const PLAYERS: u32 = 0b10;
    /// let grenade = Kind::new().bounce(Bounce::new(0.4)).on_contact(PLAYERS, Response::Bounce);
    /// let arrow = Kind::new().on_contact(u32::MAX, Response::Stick);
    /// ```
    #[must_use]
    pub fn on_contact(mut self, layers: u32, response: Response) -> Self {
        self.responses.set(layers, response);
        self
    }

    /// Makes its shots steer for their [goals](crate::Shot::goal).
    #[must_use]
    pub fn steer(mut self, steer: impl Into<Steer>) -> Self {
        self.steer = Some(steer.into());
        self
    }

    /// Metres of path after which a shot expires.
    #[must_use]
    pub fn max_distance(mut self, max_distance: f64) -> Self {
        self.traits.course.max_distance = Some(max_distance);
        self
    }

    /// Multiplies how far a shot moves, by its age. Its velocity reads as it would without, so a
    /// shot that is brought to a stop keeps its heading.
    #[must_use]
    pub fn speed_curve(mut self, factor: impl Into<Curve>) -> Self {
        self.traits.course.speed_curve = Some(factor.into());
        self
    }

    /// Turns the velocity by so many radians a second, by the shot's age: about up, or in 2D from
    /// +x toward +y.
    #[must_use]
    pub fn turn_curve(mut self, rate: impl Into<Curve>) -> Self {
        self.traits.course.turn_curve = Some(rate.into());
        self
    }

    /// Swings a shot `amplitude` metres (by its age) to each side of its path, `frequency` times a
    /// second, first to the side that a positive turn goes. Its velocity reads as it would without.
    #[must_use]
    pub fn wave(mut self, amplitude: impl Into<Curve>, frequency: f64) -> Self {
        self.traits.course.wave = Some((amplitude.into(), frequency));
        self
    }
}

/// A checked kind, with all that follows from it and its world.
#[derive(Clone, Debug)]
pub(crate) struct KindRules {
    pub id: KindId,
    pub def: Kind,
    pub law: Law,
    pub pilot: Option<Box<Pilot>>,
    /// In ticks; infinite if the kind has none.
    pub lifetime: f64,
}

impl KindRules {
    pub(super) fn new(id: KindId, def: Kind, environment: &Environment) -> Result<Self> {
        def.traits.check()?;
        check_area(&def.traits)?;
        def.bounce.map_or(Ok(()), |bounce| bounce.check(def.traits.radius))?;
        check::within("burst_radius", def.burst_radius.unwrap_or(0.0), 0.0, limits::COORDINATE)?;
        if def.responses.has(Response::Bounce) && def.bounce.is_none() {
            return Err(Error::invalid(
                "on_contact",
                "cannot bounce unless the kind has a `bounce`",
            ));
        }
        let lifetime =
            lifetime_in_ticks(def.lifetime.unwrap_or(f64::INFINITY), environment.tick_rate)?;
        let steered = def.steer.as_ref().map(|steer| steer.flight(&def.traits));
        let law = Law::new(
            steered.as_ref().unwrap_or(&def.traits),
            environment,
            def.bounce.is_some_and(|bounce| bounce.ball),
        );
        let mass = def.traits.mass.unwrap_or(1.0);
        let pilot =
            def.steer.as_ref().map(|it| Pilot::new(it, def.when_lost, mass, &law, environment));
        let pilot = pilot.transpose()?.map(Box::new);
        Ok(Self { id, def, law, pilot, lifetime })
    }

    #[inline]
    pub(crate) fn radius(&self) -> f64 {
        self.def.traits.radius
    }
}

/// The air acts on an area, so on a point these would silently do nothing.
fn check_area(traits: &Traits) -> Result<()> {
    let forces = [
        ("drag_coefficient", traits.drag_coefficient != 0.0),
        ("drag_table", traits.drag_table.is_some()),
        ("lift_coefficient", traits.lift_coefficient != 0.0),
    ];
    match forces.iter().find(|(_, is_set)| *is_set && traits.radius == 0.0) {
        Some((name, _)) => Err(Error::invalid(
            "radius",
            format_args!("must be above 0 with a `{name}`, which does nothing to a point"),
        )),
        None => Ok(()),
    }
}

/// Infinity stands for no lifetime.
#[inline]
pub(super) fn lifetime_in_ticks(seconds: f64, tick_rate: f64) -> Result<f64> {
    let ticks = seconds * tick_rate;
    if ticks > limits::LIFETIME_TICKS as f64 && seconds.is_finite() {
        let most = limits::LIFETIME_TICKS;
        return Err(Error::limit("lifetime", format_args!("is past the limit of {most} ticks")));
    }
    check::positive("lifetime", seconds, f64::INFINITY).map(|()| ticks)
}
