//! The stored form of a snapshot. Loading rebuilds all that is derived, and checks all the rest.

mod shot;
mod state;

use super::Snapshot;
use super::state::State;
use crate::Result;
use crate::codec::Stored;
use crate::world::container::SNAPSHOT;

impl Snapshot {
    /// Its stored form, which every platform and every later release can read.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let bytes = world.snapshot().to_bytes();
    /// let copy = World::from_snapshot(&Snapshot::from_bytes(&bytes)?);
    /// assert_eq!(copy.hash(), world.hash());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes_with(&[])
    }

    /// As [`Snapshot::to_bytes`], with bytes of the game's own under the same checksum.
    pub fn to_bytes_with(&self, attachment: &[u8]) -> Vec<u8> {
        SNAPSHOT.seal(|to| {
            self.0.put(to);
            to.blob(attachment);
        })
    }

    /// Reads a stored form. One that is cut, altered, foreign or inconsistent is refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with(bytes).map(|(snapshot, _)| snapshot)
    }

    /// As [`Snapshot::from_bytes`], with what [`Snapshot::to_bytes_with`] attached.
    pub fn from_bytes_with(bytes: &[u8]) -> Result<(Self, Vec<u8>)> {
        SNAPSHOT.open(bytes, |from| Ok((Self(State::take(from)?), from.blob()?.to_vec())))
    }

    /// The [simulation version](crate::SIMULATION_VERSION) of the release that stored a snapshot.
    pub fn simulation_version_of(bytes: &[u8]) -> Result<u32> {
        SNAPSHOT.simulation_version(bytes)
    }
}
