//! Late join: the calls since a snapshot was taken.

use super::call::Call;
use super::container::INPUTS;
use super::recording::{Check, Entry, Recording, last_entry};
use crate::check;
use crate::codec::{Stored, Writer};
use crate::error::{Error, Result};

/// The calls of a recording from one tick on. [Applied](crate::World::apply) to the world as it was then,
/// they give the world as it is now.
///
/// ```
/// # use quarrel::*;
/// # let mut host = World::new(WorldDef::default())?;
/// # let stone = host.add_kind(Kind::new())?;
/// host.start_recording(1 << 20)?;
/// host.step();
/// let snapshot = host.snapshot();
/// host.fire(Shot::new(stone, [0.0, 0.0], [10.0, 20.0]))?;
/// host.step_ticks(30)?;
/// let sent = host.recording().unwrap().inputs_since(snapshot.tick())?.to_bytes();
///
/// let mut guest = World::from_snapshot(&snapshot);
/// guest.apply(&Inputs::from_bytes(&sent)?)?;
/// assert_eq!(guest.hash(), host.hash());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The tick that they start at, and then the entries.
    pub(crate) content: Writer,
    pub(crate) simulation_version: u32,
}

impl Recording {
    /// The calls since the world last came to `tick`, by a step or a restore, or since the recording
    /// began in it. They suit a snapshot that was taken right then, before any other call.
    pub fn inputs_since(&self, tick: u64) -> Result<Inputs> {
        let rule = "was cut short at its `max_bytes`, and lacks the latest calls";
        check::holds("recording", !self.is_cut_short(), rule)?;
        // The place of the entry, and how many ticks before it the inputs start.
        let (mut start, mut ticks) = (None, 1);
        for (place, entry) in self.entries().enumerate() {
            match entry {
                Entry::Call(Call::Ticks(count)) => ticks = count,
                Entry::Call(_) => ticks = 1,
                Entry::Arrival(check) => {
                    let early = check.tick.checked_sub(tick).filter(|&early| early < ticks);
                    start = early.map(|early| (place, early)).or(start);
                }
                Entry::End(_) | Entry::CutShort => {}
            }
        }
        let missing = || Error::invalid("tick", format_args!("is {tick}, which is not recorded"));
        let (first, early) = start.ok_or_else(missing)?;
        let wait = (early > 0).then_some(Entry::Call(Call::Ticks(early)));
        let mut content = Writer::default();
        tick.put(&mut content);
        for mut entry in wait.into_iter().chain(self.entries().skip(first)) {
            if let Entry::Arrival(Check { sketch, .. }) | Entry::End(Check { sketch, .. }) =
                &mut entry
            {
                *sketch = None;
            }
            entry.put(&mut content);
        }
        Ok(Inputs { content, simulation_version: self.simulation_version() })
    }
}

impl Inputs {
    /// Their stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        INPUTS.wrap(&self.content, self.simulation_version)
    }

    /// Reads a stored form. One that is cut, altered, foreign or inconsistent is refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let simulation_version = INPUTS.simulation_version(bytes)?;
        INPUTS.open(bytes, |from| {
            let content = Writer::holding(from);
            u64::take(from)?;
            last_entry(from).map(|_| Self { content, simulation_version })
        })
    }
}
