//! What a contact does.

use crate::codec::stored_as;
use crate::options::Words;

words! {
    /// What happens to a shot that touches something. See [`Kind::on_contact`](crate::Kind::on_contact).
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Response: Stored {
        /// It ends, with a `Hit` event.
        End = "end",
        /// It bounces, as its kind's [`Bounce`](crate::Bounce) says.
        Bounce = "bounce",
        /// It flies on through, with a `Hit` event.
        Pierce = "pierce",
        /// It stays where it struck, with a `Stick` event, and rides along.
        Stick = "stick",
    }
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
        Response::ALL.iter().copied().find(|&response| self.0[response as usize] & lowest != 0)
    }
}

words! {
    /// What a collider is to a shot whose kind has no rule for its layers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Role: Stored {
        /// Shots bounce off it if their kind bounces, and otherwise end.
        #[default]
        Obstacle = "obstacle",
        /// Shots end on it unless they pierce.
        Target = "target",
        /// It reports each shot once, and stops none, whatever the kind's rules.
        Sensor = "sensor",
    }
}

words! {
    /// For how long a shot passes through its owner, and through the rest of that one's body.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum SparesOwner: Stored {
        /// Until it has once been clear of them.
        #[default]
        UntilClear = "until_clear",
        /// Until it has bounced, and then been clear of them.
        UntilBounce = "until_bounce",
        /// For good. Its burst leaves them out too.
        Always = "always",
    }
}
