//! What a contact does, and what a shot no longer touches.

use crate::ColliderId;
use crate::codec::{stored, stored_as};

/// What happens to a shot that touches something. See [`Kind::on_contact`](crate::Kind::on_contact).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// It ends, with a `Hit` event.
    End,
    /// It bounces, as its kind's [`Bounce`](crate::Bounce) says.
    Bounce,
    /// It flies on through, with a `Hit` event.
    Pierce,
    /// It stays where it struck, with a `Stick` event, and rides along.
    Stick,
}

/// For each [`Response`], the layers that get it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Responses([u32; 4]);

stored_as! { impl Responses: |it| it.0, Self; }

impl Responses {
    pub(crate) fn set(&mut self, layers: u32, response: Response) {
        self.0 = self.0.map(|held| held & !layers);
        self.0[response as usize] |= layers;
    }

    pub(crate) fn has(&self, response: Response) -> bool {
        self.0[response as usize] != 0
    }

    /// The response of the lowest of `layers` that has one.
    #[inline]
    pub(crate) fn to(&self, layers: u32) -> Option<Response> {
        let ruled = layers & self.0.iter().fold(0, |all, layers| all | layers);
        let lowest = ruled & ruled.wrapping_neg();
        let all = [Response::End, Response::Bounce, Response::Pierce, Response::Stick];
        all.into_iter().find(|&response| self.0[response as usize] & lowest != 0)
    }
}

/// What a collider is to a shot whose kind has no rule for its layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Shots bounce off it if their kind bounces, and otherwise end.
    #[default]
    Obstacle,
    /// Shots end on it unless they pierce.
    Target,
    /// It reports each shot once, and stops none, whatever the kind's rules.
    Sensor,
}

stored! { enum Role { 0 Obstacle, 1 Target, 2 Sensor } }

/// How a collider changes the bounce of what strikes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    pub restitution_scale: f64,
    pub friction_scale: f64,
}

stored! { struct Material { restitution_scale, friction_scale } }

impl Material {
    pub(crate) const PLAIN: Self = Self { restitution_scale: 1.0, friction_scale: 1.0 };

    pub(crate) fn check(&self) -> crate::Result<()> {
        crate::check::within("restitution_scale", self.restitution_scale, 0.0, 1e3)?;
        crate::check::within("friction_scale", self.friction_scale, 0.0, 1e3)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ignored {
    /// A sensor that has reported the shot, or a collider of the game's, whose shape we do not know.
    Always(ColliderId),
    /// Until the shot is clear of it.
    Collider(ColliderId),
    /// Until the shot is clear of the box round all its hitboxes.
    Body(u64),
    /// What would have crushed the shot: until the shot is clear of it, and if it is hollow, of the
    /// box round it.
    Crusher(ColliderId),
    /// What the shot goes along with for the rest of this tick, and so cannot meet.
    Carrier(ColliderId),
}

stored! { enum Ignored { 0 Always(value), 1 Collider(value), 2 Body(value), 3 Crusher(value), 4 Carrier(value) } }

impl Ignored {
    /// For a shot that starts in, or passes through, a collider of this body.
    pub(crate) fn passing(id: ColliderId, body: Option<u64>) -> Self {
        match (id, body) {
            (ColliderId::Game(_), _) => Self::Always(id),
            (_, Some(body)) => Self::Body(body),
            (_, None) => Self::Collider(id),
        }
    }

    /// Whether the shot needs the scalar path in every tick: to find when it is clear, or to tell
    /// the game.
    #[inline]
    pub(crate) fn needs_watching(self) -> bool {
        !matches!(self, Self::Always(ColliderId::Target(_) | ColliderId::Obstacle(_)))
    }

    #[inline]
    pub(crate) fn covers(self, id: ColliderId, body: Option<u64>) -> bool {
        match self {
            Self::Always(it) | Self::Collider(it) | Self::Crusher(it) | Self::Carrier(it) => {
                it == id
            }
            Self::Body(ignored) => Some(ignored) == body,
        }
    }
}
