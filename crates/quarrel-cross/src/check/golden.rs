//! The pinned hashes of the built-in scenes and of the crowd.

use quarrel::{SIMULATION_VERSION, Simd, Stepper, WorldDef};
use quarrel_cross::Crowd;
use quarrel_scene::{BuiltIn, Run, Scene};

use crate::Result;

/// Shot-ticks after which a scene gets an early hash, for the platforms that are emulated.
const EMULATED_WORK: usize = 3_000_000;
const CROWD_TICKS: u32 = 150;
const THREADS: &[usize] = if cfg!(feature = "threads") { &[1, 2] } else { &[1] };
const REMEDY: &str = "if the change is meant, run `cargo xtask golden`";

pub(crate) struct Pin {
    name: String,
    pub tick: u64,
    pub hash: u64,
}

impl Pin {
    /// Plays a run up to the pinned tick. `how` says what is special about it.
    pub(crate) fn check(&self, run: &mut Run, how: &str) -> Result {
        play_to(run, self.tick);
        self.expect(run.hash(), how)
    }

    fn expect(&self, found: u64, how: &str) -> Result {
        let Self { name, tick, hash } = self;
        let fault =
            || format!("{name} at tick {tick}, {how}: {found:016x}, not {hash:016x}; {REMEDY}");
        if found == *hash { Ok(()) } else { Err(fault().into()) }
    }
}

pub(crate) fn play_to(run: &mut Run, tick: u64) {
    while run.step_up_to(tick.saturating_sub(run.world().tick())) > 0 {}
}

pub(crate) fn scenes() -> Result<Vec<Scene>> {
    Ok(BuiltIn::all()
        .map(|it| Scene::parse(it.name(), it.text()))
        .collect::<std::result::Result<_, _>>()?)
}

fn header() -> String {
    format!(
        "# Simulation version {SIMULATION_VERSION}: scene, tick and hash. `cargo xtask golden` writes this file."
    )
}

/// The text of golden.txt.
pub(crate) fn pin() -> Result<String> {
    let mut text = format!("{}\ncrowd {CROWD_TICKS} {:016x}\n", header(), crowd_hash()?);
    for scene in scenes()? {
        let (mut run, mut work) = (Run::new(scene), 0);
        while !run.is_finished() {
            run.step();
            let was_light = work < EMULATED_WORK;
            work += run.world().shot_count();
            if run.is_finished() || (was_light && work >= EMULATED_WORK) {
                let (name, world) = (run.scene().name(), run.world());
                text += &format!("{name} {} {:016x}\n", world.tick(), run.hash());
            }
        }
    }
    Ok(text)
}

pub(crate) struct Pins(Vec<Pin>);

impl Pins {
    pub(crate) fn read() -> Result<Self> {
        let mut lines = include_str!("../../golden.txt").lines();
        if lines.next() != Some(&header()) {
            return Err(format!("golden.txt is of another simulation version; {REMEDY}").into());
        }
        let pin = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
            [name, tick, hash] => Ok(Pin {
                name: name.into(),
                tick: tick.parse()?,
                hash: u64::from_str_radix(hash, 16)?,
            }),
            _ => Err(format!("golden.txt has the line {line:?}").into()),
        };
        lines.map(pin).collect::<Result<_>>().map(Self)
    }

    /// The last is at this tick.
    fn named(&self, name: &str, end: u64) -> Result<Vec<&Pin>> {
        let pins: Vec<_> = self.0.iter().filter(|pin| pin.name == name).collect();
        if pins.last().is_none_or(|pin| pin.tick != end) {
            return Err(format!("{name} has no golden hash for its end; {REMEDY}").into());
        }
        Ok(pins)
    }

    pub(crate) fn of(&self, scene: &Scene) -> Result<Vec<&Pin>> {
        self.named(scene.name(), scene.ticks())
    }

    /// Unless `is_whole`, each scene runs only to its first pin.
    pub(crate) fn check(&self, is_whole: bool) -> Result {
        self.named("crowd", CROWD_TICKS.into())?[0].expect(crowd_hash()?, "under all steppers")?;
        for scene in scenes()? {
            let pins = self.of(&scene)?;
            for (simd, &threads) in
                Simd::available().flat_map(|it| THREADS.iter().map(move |n| (it, n)))
            {
                let mut run = Run::new(scene.clone());
                run.set_simd(simd)?;
                run.set_threads(threads);
                for pin in &pins[..if is_whole { pins.len() } else { 1 }] {
                    pin.check(&mut run, &format!("on {simd} with {threads} thread(s)"))?;
                }
            }
        }
        Ok(())
    }
}

/// In 3D and in 2D, under every stepper.
fn crowd_hash() -> Result<u64> {
    let mut hash = 0u64;
    for stepper in
        [Stepper::Quarrel, Stepper::Unity, Stepper::Unity2d, Stepper::Godot, Stepper::Rapier]
    {
        for dimensions in [3, 2] {
            let def = WorldDef::default()
                .stepper(stepper)
                .dimensions(dimensions)
                .air_thins(stepper == Stepper::Unity || dimensions == 2);
            hash = hash.rotate_left(7) ^ Crowd::new(def, 1500)?.hash_after(CROWD_TICKS)?;
        }
    }
    Ok(hash)
}
