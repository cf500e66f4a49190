//! What a shot no longer touches.

use super::Collider;
use crate::codec::stored;
use crate::defs::ColliderId;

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
    /// What the shot cannot meet for the rest of this tick: it goes along with that, or that is spent.
    Carrier(ColliderId),
    /// Its owner, or its owner's body, while it is spared even by a shot that is clear of it.
    Owner(ColliderId),
    OwnerBody(u64),
    /// As `Always`, for all hitboxes of a body.
    AlwaysBody(u64),
    /// And for all colliders with this tag.
    Tagged(u64),
}

stored! {
    enum Ignored {
        0 Always(value), 1 Collider(value), 2 Body(value), 3 Crusher(value), 4 Carrier(value),
        5 Owner(value), 6 OwnerBody(value), 7 AlwaysBody(value), 8 Tagged(value),
    }
}

impl Ignored {
    /// For a shot that starts in, or passes through, a collider of this body.
    pub(crate) fn passing(id: ColliderId, body: Option<u64>) -> Self {
        match (id, body) {
            (ColliderId::Game(_), _) => Self::Always(id),
            (_, Some(body)) => Self::Body(body),
            (_, None) => Self::Collider(id),
        }
    }

    /// For a shot that spares a collider of this body even once it is clear of that.
    pub(crate) fn always(id: ColliderId, body: Option<u64>) -> Self {
        body.map_or(Self::Always(id), Self::AlwaysBody)
    }

    /// What it is [passing](Self::passing), as an owner that it goes on sparing.
    pub(crate) fn as_owner(self) -> Self {
        match self {
            Self::Collider(id) => Self::Owner(id),
            Self::Body(body) => Self::OwnerBody(body),
            other => other,
        }
    }

    /// The reverse.
    pub(crate) fn until_clear(self) -> Self {
        match self {
            Self::Owner(id) => Self::Collider(id),
            Self::OwnerBody(body) => Self::Body(body),
            other => other,
        }
    }

    #[inline]
    pub(crate) fn is_passing_a_target(self) -> bool {
        matches!(self, Self::Collider(ColliderId::Target(_)) | Self::Body(_))
    }

    #[inline]
    pub(crate) fn is_owner(self) -> bool {
        matches!(self, Self::Owner(_) | Self::OwnerBody(_))
    }

    /// Whether the shot needs the scalar path in every tick: to find when it is clear, or to tell
    /// the game.
    #[inline]
    pub(crate) fn needs_watching(self) -> bool {
        !(self.is_owner()
            || matches!(
                self,
                Self::Always(ColliderId::Target(_) | ColliderId::Obstacle(_))
                    | Self::AlwaysBody(_)
                    | Self::Tagged(_)
            ))
    }

    #[inline]
    pub(crate) fn covers(self, collider: &Collider) -> bool {
        match self {
            Self::Tagged(tag) => tag == collider.tag,
            Self::Always(it)
            | Self::Collider(it)
            | Self::Crusher(it)
            | Self::Carrier(it)
            | Self::Owner(it) => it == collider.id,
            Self::Body(ignored) | Self::OwnerBody(ignored) | Self::AlwaysBody(ignored) => {
                Some(ignored) == collider.body
            }
        }
    }
}
