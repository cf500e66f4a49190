//! How a scene asks to be drawn. Nothing here affects a run.

use std::collections::HashMap;

use quarrel::glam::DVec3;
use quarrel::{ColliderId, KindId};

use crate::Scene;

/// How a kind, a target or an obstacle is drawn. What is `None` is the renderer's to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// What stands for it, in place of its own shape.
    pub model: Option<Model>,
    /// Red, green and blue, in sRGB.
    pub color: Option<[u8; 3]>,
    /// The model's length, in metres. A kind always has one.
    pub size: Option<f64>,
    /// For how many seconds a shot's path stays behind it.
    pub trail: Option<f64>,
    /// How many trees stand on a heightfield.
    pub trees: u32,
    /// A kind's own radius. Its model is larger for a shot that is.
    pub radius: f64,
    /// From tip to tip, if a kind is a capsule and has no model.
    pub capsule_length: Option<f64>,
}

/// A shape that renderers know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// A glowing spot.
    Dot,
    /// A sphere.
    Ball,
    /// A pointed cylinder.
    Shell,
    /// A shaft with a head and fletching.
    Arrow,
    /// A slim body with fins and a flame.
    Missile,
    /// A stout body, whose flame follows its stages.
    Rocket,
    /// A small winged flier.
    Craft,
    /// A large spacecraft.
    Ship,
    /// A launch platform with solar panels.
    Station,
    /// A ring with four ticks, which faces the camera.
    Reticle,
    /// Nothing.
    Hidden,
}

/// What is drawn behind everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backdrop {
    /// Daylight, with haze.
    Sky,
    /// Stars.
    Space,
    /// A dark ground, ruled in 2D.
    Grid,
}

/// What a camera keeps up with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A target or an obstacle.
    Collider(ColliderId),
    /// The shot with this name.
    Shot(String),
    /// The scene's tank.
    Tank,
}

/// The `[camera]` table. What is `None` is the renderer's to choose.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CameraDef {
    /// Where it stands at first, in a 3D world.
    pub position: Option<DVec3>,
    /// The point in the middle of the picture at first.
    pub focus: Option<DVec3>,
    /// The angle from the bottom of the picture to its top, in radians.
    pub fov: Option<f64>,
    /// The least width and height that it shows of a 2D world.
    pub size: Option<[f64; 2]>,
    /// It moves as this does.
    pub follow: Option<Subject>,
    /// Radians a second round the focus.
    pub orbit: f64,
    /// What is behind everything.
    pub backdrop: Option<Backdrop>,
}

#[derive(Debug, Default)]
pub(crate) struct Looks {
    pub kinds: HashMap<KindId, Look>,
    pub colliders: HashMap<ColliderId, Look>,
    pub camera: CameraDef,
}

impl Scene {
    /// How a kind's shots are drawn.
    #[doc(hidden)]
    pub fn kind_look(&self, kind: KindId) -> Look {
        self.0.looks.kinds.get(&kind).copied().unwrap_or_default()
    }

    /// How a target or an obstacle is drawn.
    #[doc(hidden)]
    pub fn collider_look(&self, id: ColliderId) -> Look {
        self.0.looks.colliders.get(&id).copied().unwrap_or_default()
    }

    /// From where it is seen.
    #[doc(hidden)]
    pub fn camera(&self) -> &CameraDef {
        &self.0.looks.camera
    }
}
