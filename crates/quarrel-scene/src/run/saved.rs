//! The stored form of a run: a snapshot of its world, with its own state attached.
//!
//! That state is MessagePack with the fields' names, so it can gain fields.

use std::fmt;

use quarrel::{Recording, SIMULATION_VERSION, Snapshot, World};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::state::State;
use super::{Logged, Run};
use crate::{Problem, Scene};

/// Far more than a run can count, and far less than overflows.
pub(super) const MOST_COUNTED: u64 = 1 << 50;
const MOST_NESTING: usize = 32;

#[derive(Serialize, Deserialize)]
struct Saved<S> {
    scene: u64,
    state: S,
}

impl Run {
    /// Its stored form, which is also one of its world's [`Snapshot`].
    ///
    /// ```
    /// # use quarrel_scene::{Run, Scene};
    /// let mut run = Run::new(Scene::open("cannon")?);
    /// run.step();
    /// let resumed = Run::from_bytes(Scene::open("cannon")?, &run.to_bytes())?;
    /// assert_eq!(resumed.world().hash(), run.world().hash());
    /// # Ok::<(), quarrel_scene::Problem>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let saved = Saved { scene: self.scene.fingerprint(), state: &self.state };
        // The events are many, so they go without names.
        let parts = [rmp_serde::to_vec_named(&saved), rmp_serde::to_vec(&self.log)];
        let parts = parts.map(|part| part.expect("plain data can be written to memory"));
        self.world.snapshot().to_bytes_with(&parts.concat())
    }

    /// The run that [`Run::to_bytes`] stored. It is refused unless it is a run of this very scene.
    pub fn from_bytes(scene: Scene, bytes: &[u8]) -> Result<Self, Problem> {
        let refusal = |cause: &str, help: Option<&str>| {
            Problem::new(format_args!("the saved run {cause}"), help.map(Into::into))
        };
        let (snapshot, attached) =
            Snapshot::from_bytes_with(bytes).map_err(|error| refusal(error.cause(), None))?;
        let unreadable = |error| refusal(&format!("holds a world, but no run: {error}"), None);
        let (Saved { scene: fingerprint, mut state }, log) = read(&attached).map_err(unreadable)?;
        if fingerprint != scene.fingerprint() {
            let help = "give the scene that it was saved from, unedited, with the same files";
            return Err(refusal("is of a different scene", Some(help)));
        }
        state.ids = state.live.iter().map(|(&id, &place)| (place, id)).collect();
        let (world, first_fired) = (World::from_snapshot(&snapshot), state.next_shot);
        let run = Self { scene, world, state, log, latest: Vec::new(), first_fired };
        if !run.suits_its_scene() {
            return Err(refusal("is inconsistent: it does not suit its scene", None));
        }
        Ok(run)
    }

    /// A warning, if a release with another simulation version stored these bytes.
    #[doc(hidden)]
    pub fn version_warning(bytes: &[u8]) -> Option<Problem> {
        let version = Snapshot::simulation_version_of(bytes).ok()?;
        let message = format!(
            "the run was saved with simulation version {version}, and this is {SIMULATION_VERSION}: \
             it may not go on to the same bits"
        );
        (version != SIMULATION_VERSION).then(|| Problem::new(message, None))
    }

    fn suits_its_scene(&self) -> bool {
        let (plan, world) = (&*self.scene.0, &self.world);
        let is_sound = |Logged { event, named }: &Logged| {
            event.time().is_finite() && named.is_none_or(|at| (at as usize) < plan.shots.len())
        };
        (world.tick_rate(), world.dimensions()) == (plan.world.tick_rate(), plan.world.dimensions())
            && world.tick()
                <= if self.state.play.is_on { quarrel::limits::TICKS } else { plan.ticks }
            && self.scene.kinds().all(|(kind, _)| world.shots(kind).is_ok())
            && self.log.len() <= plan.max_events
            && self.log.iter().all(is_sound)
            && self.state.suits(plan)
    }

    /// See [`World::start_recording`].
    pub fn start_recording(&mut self, max_bytes: usize) -> quarrel::Result<()> {
        self.world.start_recording(max_bytes)
    }

    /// See [`World::stop_recording`].
    pub fn stop_recording(&mut self) -> Option<Recording> {
        self.world.stop_recording()
    }
}

fn read(bytes: &[u8]) -> Result<(Saved<State>, Vec<Logged>), rmp_serde::decode::Error> {
    let reader = || rmp_serde::Deserializer::from_read_ref(bytes);
    let (mut numbers, mut values) = (reader(), reader());
    numbers.set_max_depth(MOST_NESTING);
    (0..2).try_for_each(|_| Finite::deserialize(&mut numbers).map(drop))?;
    Ok((Saved::deserialize(&mut values)?, Vec::deserialize(&mut values)?))
}

/// Any value with no NaN or infinity in it.
struct Finite;

impl<'de> Deserialize<'de> for Finite {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($type:ty)?),)*) => {$(
        fn $visit<E>(self $(, _: $type)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Finite {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("plain data")
    }

    accept! { visit_unit(), visit_bool(bool), visit_u64(u64), visit_i64(i64), visit_str(&str), }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        if number.is_finite() { Ok(self) } else { Err(E::custom("a number is not finite")) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        while entries.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}
