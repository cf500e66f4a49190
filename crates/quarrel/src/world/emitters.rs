//! The calls for emitters and releases.

use super::World;
use crate::defs::{Emitter, EmitterId, EventType, KindId, Pattern, ScriptId};
use crate::error::Result;
use crate::replay::Call;

impl World {
    /// Compiles the text of a BulletML file, for an [emitter](Emitter::script) to run. A text that the world
    /// has already gives the same id again. A fault is refused with its line.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default().dimensions(2))?;
    /// # let orb = world.add_kind(Kind::new().gravity_scale(0.0))?;
    /// let script = world.add_script(
    ///     "<bulletml><action label='top'><repeat><times>12</times><action>
    ///          <fire><direction type='sequence'>30</direction><bullet/></fire>
    ///      </action></repeat></action></bulletml>",
    /// )?;
    /// world.add_emitter(Emitter::new(Pattern::ring(orb, 1).speed(60.0), [0.0, 0.0]).script(script))?;
    /// world.step_ticks(2)?;
    /// assert_eq!(world.shot_count(), 12);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_script(&mut self, text: &str) -> Result<ScriptId> {
        self.record(|| Call::AddScript(text.into()));
        self.sim.state.scripts.add(text)
    }

    /// How many scripts were stopped in the latest call that stepped or advanced, because they took too many
    /// [steps](crate::limits::SCRIPT_STEPS) without a wait, or called themselves too
    /// [deeply](crate::limits::SCRIPT_STACK). A bullet whose script is stopped flies on.
    pub fn stopped_scripts(&self) -> u64 {
        self.sim.output.stopped_scripts
    }

    /// Adds an emitter, whose time starts with the next tick.
    pub fn add_emitter(&mut self, emitter: Emitter) -> Result<EmitterId> {
        self.record(|| Call::AddEmitter(emitter));
        self.sim.add_emitter(emitter)
    }

    /// Changes an emitter's position, pattern or anything else, and keeps its place in its schedule:
    /// a new rate applies to what is left of the wait for the next volley. Another script starts from its beginning.
    pub fn change_emitter(&mut self, id: EmitterId, emitter: Emitter) -> Result<()> {
        self.record(|| Call::ChangeEmitter(id, emitter));
        self.sim.change_emitter(id, emitter)
    }

    /// Stops an emitter. Its shots fly on.
    pub fn remove_emitter(&mut self, emitter: EmitterId) -> Result<()> {
        self.record(|| Call::RemoveEmitter(emitter));
        self.sim.remove_emitter(emitter)
    }

    /// How many emitters are not done yet.
    pub fn emitter_count(&self) -> usize {
        self.sim.state.emitters.count()
    }

    /// Makes every shot of `kind` fire `pattern` at each of its events of type `on`.
    ///
    /// The new shots have its tag, and set off from the event's position at the start of the next
    /// tick, moved along with what it touched. They are owned by the target that it touched, and
    /// pass through its own owner as long as it would have. Their offset stops at an obstacle.
    /// A kind may release itself.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let rocket = world.add_kind(Kind::new().lifetime(1.0))?;
    /// let spark = world.add_kind(Kind::new().lifetime(2.0))?;
    /// world.add_release(rocket, EventType::Expire, Pattern::sphere(spark, 200).speed(15.0))?;
    /// world.fire(Shot::new(rocket, [0.0, 0.0, 0.0], [0.0, 40.0, 0.0]))?;
    /// world.step_ticks(60)?;
    /// assert_eq!(world.shot_count(), 200);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_release(&mut self, kind: KindId, on: EventType, pattern: Pattern) -> Result<()> {
        self.record(|| Call::AddRelease(kind, on, pattern));
        self.sim.add_release(kind, on, pattern)
    }

    /// How many shots emitters, scripts and releases could not fire in the latest call that stepped or
    /// advanced, because the world had [`max_shots`](crate::WorldDef::max_shots) already, or they
    /// were past another limit. A volley stops at its first such shot, and so does an emitter's tick.
    pub fn refused_shots(&self) -> u64 {
        self.sim.output.refused_shots
    }
}
