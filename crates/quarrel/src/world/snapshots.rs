//! The calls that copy and hash a world.

use super::World;
use crate::replay::{Call, Snapshot};

impl World {
    /// Copies all that decides the world's future.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.sim.state.clone())
    }

    /// As [`World::snapshot`], reusing the memory of an earlier one.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.0.copy_from(&self.sim.state, None);
    }

    /// Makes this the world that the snapshot was taken of, ids included, with no events.
    ///
    /// Ids handed out after the snapshot will be handed out again.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.sim.restore(&snapshot.0);
        self.record_arrival(|_| Call::Restore(Box::new(snapshot.clone())));
    }

    /// A hash of the state and of every event so far. Worlds that were given the same calls have
    /// the same hash on every platform, instruction set and thread count.
    pub fn hash(&self) -> u64 {
        self.sim.hash()
    }
}
