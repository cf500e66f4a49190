//! A snapshot, and its stored form. Loading rebuilds all that is derived, and checks all the rest.

use super::container::SNAPSHOT;
use crate::codec::{Stored, stored_as};
use crate::error::Result;
use crate::sim::State;

/// A world's state at one moment, in memory. Meshes and heightfields are shared, not copied.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// let (before, hash) = (world.snapshot(), world.hash());
/// world.step_ticks(8)?;
/// world.restore(&before);
/// assert_eq!(world.hash(), hash);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapshot(pub(crate) State);

impl Snapshot {
    /// The world's [tick](crate::World::tick) when it was taken.
    pub fn tick(&self) -> u64 {
        self.0.tick
    }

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

stored_as! {
    impl Snapshot: |it| it.0, Self;
}
