//! A world's scripts, and the bullets that they have fired.

use std::sync::Arc;

use super::program::Program;
use super::runner::Runner;
use crate::codec::{Digest, Reader, Stored, Writer, stored};
use crate::defs::{KindId, ScriptId, TargetId, Upgrades};
use crate::error::{Error, Result};
use crate::math::{V3, Vector};
use crate::options::Declared;
use crate::{check, limits};

/// Each is compiled once, and kept with the hash of its text less the spaces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scripts(Arc<Vec<(u64, Arc<Program>)>>);

impl Scripts {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same text gives the same id.
    pub(crate) fn add(&mut self, text: &str) -> Result<ScriptId> {
        check::count("script", text.len(), limits::SCRIPT_BYTES)?;
        // Players whose copies differ only in their line endings play the same game.
        let words: String = text.trim_start_matches('\u{feff}').split_whitespace().collect();
        let hash = xxhash_rust::xxh3::xxh3_64(words.as_bytes());
        if let Some(place) = self.0.iter().position(|it| it.0 == hash && it.1.text == text) {
            return Ok(ScriptId::at(place));
        }
        check::count("scripts", self.0.len() + 1, limits::SCRIPTS)?;
        let program = Arc::new(Program::compile(text)?);
        Arc::make_mut(&mut self.0).push((hash, program));
        Ok(ScriptId::at(self.0.len() - 1))
    }

    #[inline]
    pub(crate) fn get(&self, id: ScriptId) -> Result<&Program> {
        let found = self.0.get(id.0.slot() as usize).filter(|_| id.0.generation() == 1);
        found.map(|it| &*it.1).ok_or_else(|| Error::stale("script"))
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        self.0.iter().for_each(|it| digest.value(&it.0));
    }
}

impl Stored for Scripts {
    fn put(&self, to: &mut Writer) {
        to.list_with(self.0.len(), |place, to| self.0[place].1.text.put(to));
    }

    fn take(from: &mut Reader) -> Result<Self> {
        let (texts, mut scripts) =
            (from.list::<String>("scripts", limits::SCRIPTS)?, Self::default());
        texts.iter().try_for_each(|text| scripts.add(text).map(drop))?;
        check::holds("scripts", scripts.0.len() == texts.len(), "must differ").map(|()| scripts)
    }
}

/// What a bullet takes over from the emitter or the bullet that fires it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lineage {
    pub kind: KindId,
    pub tag: u64,
    pub owner: Option<TargetId>,
    pub upgrades: Upgrades,
}

stored! { struct Lineage { kind, tag, owner, upgrades } }

/// A bullet that has been fired. As in libbulletml, it sets off when that frame is over.
#[derive(Clone, Debug)]
pub(crate) struct Birth {
    /// Ticks until then, from the start of the present one or, between ticks, of the next.
    pub wait: f64,
    pub position: Vector,
    pub velocity: V3<f32>,
    pub lineage: Lineage,
    pub runner: Option<Box<Runner>>,
}

stored! { struct Birth { wait, position, velocity, lineage, runner } }

impl Birth {
    pub(crate) fn check_stored(&self, scripts: &Scripts) -> Result<()> {
        check::within("script", self.wait, -1.0, 1e9)?;
        check::bounded("position", self.position, limits::STORED_PLACE)?;
        check::bounded("velocity", self.velocity.widen(), f64::from(f32::MAX))?;
        self.lineage.upgrades.check_ranges()?;
        self.runner.as_ref().map_or(Ok(()), |runner| runner.check_stored(scripts))
    }
}

/// What the scripts of one tick have done, and may still do.
#[derive(Clone, Debug, Default)]
pub(crate) struct Births {
    pub list: Vec<Birth>,
    /// How many more the world has room for.
    pub room: usize,
    pub refused: u64,
    /// Steps that have counted toward [`limits::SCRIPT_STEPS_IN_A_TICK`].
    pub steps: u32,
    pub stopped: u64,
}
