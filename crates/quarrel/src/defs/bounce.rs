//! How a kind comes off surfaces, and how a surface changes that.

use super::cast::GameHit;
use super::collider::{Obstacle, Target};
use crate::limits;
use crate::options::Declared;

options! {
    /// How a kind of shot comes off obstacles: it bounces, then slides or rolls, then rests.
    ///
    /// ```
    /// # use quarrel::{Bounce, Kind};
    /// let grenade = Kind::new().radius(0.05).bounce(Bounce::new(0.4).friction(0.6));
    /// let football = Kind::new().radius(0.11).bounce(Bounce::new(0.7).friction(0.5).ball(true));
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Bounce: Record {
        /// The fraction of the normal speed that a bounce keeps.
        restitution: f64 = 0.5 => within(0.0, 1.0);
        /// Coulomb's coefficient: a contact takes this much tangential speed for each unit of normal speed
        /// that it changes.
        friction: f64 => within(0.0, 1e3);
        /// A slower rebound stays on the surface, and a slower shot rests once nothing would move it. At 0
        /// the shot never rests.
        rest_speed: f64 = 0.05, in "m/s" => within(0.0, limits::SPEED);
        /// Makes friction trade spin and velocity, so that the shot rolls. It needs a radius.
        ball: bool;
        /// A ball's moment of inertia over mass × radius²: 0.4 if it is solid, and ⅔ if it is hollow.
        ball_inertia: f64 = 0.4 => within(0.01, 100.0);
        /// A rolling ball slows by this fraction of the acceleration that presses it to the surface.
        rolling_resistance: f64 => within(0.0, 1e3);
        /// After so many bounces, the next impact is a hit that ends the shot.
        limit: Option<u32>;
        /// A shot bounces only if it comes in at less than this to the surface. Any other penetrates or ends.
        max_angle: Option<f64>, or "any", in "rad" => within(0.0, std::f64::consts::FRAC_PI_2);
    }
    set on Bounce[];
}

impl Default for Bounce {
    fn default() -> Self {
        Self::blank()
    }
}

impl Bounce {
    /// `restitution` is the fraction of the normal speed that a bounce keeps, from 0 to 1.
    pub fn new(restitution: f64) -> Self {
        Self { restitution, ..Self::blank() }
    }
}

options! {
    /// What a surface is made of: how it changes the bounce of what strikes it. Targets, obstacles, the
    /// [triangles of a mesh](crate::World::set_materials) and the game's own [hits](crate::GameHit) have one.
    ///
    /// ```
    /// # use quarrel::*;
    /// let ice = Material::new().friction_scale(0.05);
    /// let rink = Obstacle::plane([0.0, 0.0], [0.0, 1.0]).material(ice);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Material: Record {
        /// Multiplies the restitution of what bounces off it, up to a restitution of 1.
        restitution_scale: f64 = 1.0 => within(0.0, 1e3);
        /// Multiplies the friction of what bounces or slides on it.
        friction_scale: f64 = 1.0 => within(0.0, 1e3);
        /// What a metre of an obstacle costs a shot that [penetrates](crate::Kind::penetration).
        resistance: Option<f64>, or "1" => within(0.0, 1e9);
        /// Multiplies the rolling resistance of a ball on it.
        rolling_scale: Option<f32>, or "1" => within(0.0, 1e3);
    }
    set on Material[], Target[def.material], Obstacle[def.material], GameHit[material];
}

impl Default for Material {
    fn default() -> Self {
        Self::blank()
    }
}

impl Material {
    #[inline]
    pub(crate) fn cost_per_metre(&self) -> f64 {
        self.resistance.unwrap_or(1.0)
    }

    /// One that changes nothing.
    pub fn new() -> Self {
        Self::blank()
    }
}
