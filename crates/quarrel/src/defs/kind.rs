//! What all shots of one kind share.

use super::bounce::Bounce;
use super::event::EventType;
use super::flight::{FlightDef, Wave};
use super::goal::Lost;
use super::pattern::Pattern;
use super::response::{Response, Responses, SparesOwner};
use super::stage::Steer;
use crate::error::Result;
use crate::options::{Curve, Declared, Layers};
use crate::{check, limits};

/// Each pattern, with the type of event on which it is fired.
type Releases = Vec<(EventType, Pattern)>;

options! {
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
    pub struct Kind: Record {
        @flatten flight: FlightDef;
        /// The age at which a shot expires.
        lifetime: Option<f64>, in "s" => positive(f64::INFINITY);
        /// How many targets a shot passes through before one stops it.
        pierce: u32;
        /// Makes shots bounce off obstacles, where they would end.
        bounce: Option<Bounce>;
        /// The collision layers that its shots touch.
        hits: Layers = u32::MAX, or "all" => layers();
        /// The layers that its shots are on, by which a [region](crate::Region) picks them. They are apart from
        /// the collision layers.
        layers: Layers = 1, or "the first" => layers();
        @own responses: Responses;
        /// When a shot ends by a hit or expires, each target within this of it gets a
        /// [burst event](crate::Event::caught). One that it struck gets a hit first, unless the kind steers and
        /// bursts on contact.
        burst_radius: Option<f64>, in "m" => distance();
        @own releases: Releases;
        /// Keeps each shot's last position (12 bytes more), and draws its [instances](crate::World::instances)
        /// straight from there, also where a call keeps no events.
        interpolate: bool;
        /// Makes its shots steer for their [goals](crate::Shot::goal).
        @other steer: Option<Steer>;
        /// What a shot that steers does when its target is removed.
        when_lost: Lost = Lost::FlyOn;
        /// For how long its shots pass through their [owner](crate::Shot::owner).
        spares_owner: SparesOwner = SparesOwner::UntilClear;
        /// The collision layers of the targets that its burst catches.
        burst_layers: Layers, or "those that it hits" => layers();
        /// A shot that finds its own goal takes none that is farther off than this.
        seek_range: Option<f64>, or "any", in "m" => distance();
        /// A shot that finds its own goal takes none that an obstacle on these collision layers hides.
        seek_sight: Layers, or "none" => layers();
        /// Keeps the time at which each shot was fired (16 bytes more), for [ages](crate::World::ages).
        keeps_age: bool;
        /// How much of obstacles a shot can go through, as thickness times resistance. It leaves each at its speed
        /// times the root of the share of this that is then left.
        penetration: Option<f64>, in "m" => positive(limits::COORDINATE);
        /// A shot bursts when the surface of a target that it may hit comes this near to its centre.
        trigger_radius: Option<f64>, in "m" => positive(limits::SHOT_SIZE);
        /// The collision layers of the obstacles that shield from its burst.
        burst_cover: Layers, or "none" => layers();
        /// Its shots shoot down those whose kinds are on these layers of shots, and end too.
        intercepts: Layers, or "none" => layers();
        /// Where a target would stop a shot, it turns toward another instead.
        chain: Option<Chain>;
        /// A shot that stays in a body which it passes through hits that again at this interval, and never sooner.
        rehit_time: Option<f64>, or "only once it has been clear", in "s" => within(1e-3, 1e6);
        /// What a shot is to targets. To obstacles it is always a sphere.
        shape: ShotShape = ShotShape::Sphere;
        /// The path that a shot has flown in so long touches targets too, as a curved laser does.
        tail_time: Option<f64>, in "s" => positive(1e6);
        /// Reserves memory for so many live shots, so that firing them does not allocate.
        @unstored capacity: usize => not_in_scenes();
    }
    set on Kind[];
}

options! {
    /// How a shot jumps from target to target. At each hit it turns, at the same speed, toward the nearest body
    /// that it has not struck, and leads it. It passes through those that it has struck.
    ///
    /// ```
    /// # use quarrel::*;
    /// let lightning = Kind::new().gravity_scale(0.0).chain(Chain::new(4, 6.0));
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Chain: Record {
        /// The most jumps that a shot makes.
        @required count: u32;
        /// The farthest that the surface of the next target may be.
        @required range: f64, in "m" => distance();
    }
    set on Chain[];
}

impl Chain {
    /// Up to `count` jumps, each of at most `range` metres.
    pub fn new(count: u32, range: f64) -> Self {
        Self { count, range }
    }
}

words! {
    /// What a shot is to the targets that it does not bounce off.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum ShotShape: Stored {
        /// A sphere of its radius.
        #[default]
        Sphere = "sphere",
        /// A capsule of its radius along its nose, or else its velocity, with its kind's length from tip to tip.
        Capsule = "capsule",
    }
}

impl Default for Kind {
    fn default() -> Self {
        Self::blank()
    }
}

impl Kind {
    /// The default kind.
    pub fn new() -> Self {
        Self::default()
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

    /// Swings a shot `amplitude` metres (by its age) to each side of its path, `frequency` times a
    /// second, first to the side that a positive turn goes. Its velocity reads as it would without.
    #[must_use]
    pub fn wave(mut self, amplitude: impl Into<Curve>, frequency: f64) -> Self {
        self.flight.course.wave = Some(Wave { amplitude: amplitude.into(), frequency });
        self
    }

    /// Metres from tip to tip, if it is a capsule.
    #[inline]
    pub(crate) fn capsule_length(&self) -> Option<f64> {
        self.flight.length.filter(|_| self.shape == ShotShape::Capsule)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_ranges()?;
        self.flight.check()?;
        if self.bounce.is_some_and(|bounce| bounce.ball) {
            check::within("radius", self.flight.radius, 1e-6, limits::SHOT_SIZE)?;
        }
        let has_length = self.shape != ShotShape::Capsule || self.flight.length.is_some();
        check::holds("length", has_length, "must be set for a capsule")?;
        let can_bounce = self.bounce.is_some() || !self.responses.has(Response::Bounce);
        check::holds("on_contact", can_bounce, "cannot bounce unless the kind has a `bounce`")
    }
}
