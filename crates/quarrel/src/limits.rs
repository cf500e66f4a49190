//! The bounds on what a world accepts. Input past one is refused with an error that names it.

/// Greatest size of any coordinate, in metres. A shot that flies past it leaves the world.
pub const COORDINATE: f64 = 1e9;
/// Greatest speed, in metres a second. Also bounds accelerations (m/s²) and spins (rad/s).
pub const SPEED: f64 = 1e6;
/// Greatest radius or length of a shot, in metres.
pub const SHOT_SIZE: f64 = 1e6;
/// Greatest tick rate, in ticks a second. The least is 1.
pub const TICK_RATE: f64 = 10_000.0;
/// Most ticks that one call may run.
pub const TICKS: u64 = 100_000_000;
/// Longest lifetime, in ticks: the range in which an `f32` counts exactly.
pub const LIFETIME_TICKS: u64 = 1 << 24;
/// Most live shots in one world.
pub const SHOTS: usize = 16_000_000;
/// Most kinds in one world.
pub const KINDS: usize = 4095;
/// Most targets and obstacles together in one world.
pub const COLLIDERS: usize = 1_000_000;
/// Most triangles in one mesh.
pub const TRIANGLES: usize = 4_000_000;
/// Most materials that one mesh is given.
pub const MATERIALS: usize = 65_536;
/// Most samples in one heightfield: 8,193 a side, if it is square.
pub const HEIGHTFIELD_SAMPLES: usize = 8193 * 8193;
/// Most tiles in one grid.
pub const TILES: usize = 4_000_000;
/// Most points that a hull is made from.
pub const HULL_POINTS: usize = 8192;
/// Most corners of a polygon.
pub const POLYGON_POINTS: usize = 16_384;
/// Fastest that a collider turns by itself, in rad/s.
pub const ANGULAR_SPEED: f64 = 1000.0;
/// Metres of thickness that a surface with no inside has for a shot that penetrates.
pub const SHEET_THICKNESS: f64 = 0.1;
/// Most metres of one obstacle that a shot penetrates, however little it resists.
pub const THICKNESS: f64 = 1000.0;
/// Most shots, the earliest, that one straight piece of an intercepting shot's path is paired with.
pub const INTERCEPTS: usize = 256;
/// Longest tail of a shot, in ticks.
pub const TAIL_TICKS: usize = 4096;
/// Most waypoints in one route.
pub const WAYPOINTS: usize = 65_536;
/// Most emitters in one world.
pub const EMITTERS: usize = 65_536;
/// Most fields in one world.
pub const FIELDS: usize = 16_384;
/// Most scripts in one world.
pub const SCRIPTS: usize = 4096;
/// Longest text of a script, in bytes.
pub const SCRIPT_BYTES: usize = 1 << 20;
/// Deepest nesting of a script's elements.
pub const SCRIPT_NESTING: usize = 128;
/// Most numbers, signs and brackets in one of its expressions.
pub const SCRIPT_TERMS: usize = 256;
/// Most steps that one action takes in one frame. Past this, its script is
/// [stopped](crate::World::stopped_scripts).
pub const SCRIPT_STEPS: u32 = 1 << 18;
/// The same for all scripts of a tick together, beyond 64 steps for each action's frame.
pub const SCRIPT_STEPS_IN_A_TICK: u32 = 1 << 22;
/// The same for the references, repeats and parameters that one action is in the middle of.
pub const SCRIPT_STACK: usize = 1024;
/// Most runs of its script that one emitter has going at once, times that script's top actions.
pub const SCRIPT_RUNS: usize = 4096;
/// Most patterns that one kind releases.
pub const RELEASES: usize = 16;
/// Most stages of one kind.
pub const STAGES: usize = 64;
/// Longest name of a stage, in bytes.
pub const STAGE_NAME: usize = 256;
/// Longest history of colliders, in ticks.
pub const HISTORY_TICKS: usize = 10_000;
/// Most ticks that a [`RollbackCheck`](crate::RollbackCheck) rolls back by.
pub const ROLLBACK_DEPTH: usize = 256;
/// Most ticks that one call may predict, over all its shots together.
pub const PREDICTED_TICKS: usize = 16_000_000;
/// Most points in a table or a curve.
pub const TABLE_POINTS: usize = 64;
/// Most events that one call can keep.
pub const EVENTS: usize = 16_000_000;
/// Most contacts of one shot with surfaces in one tick. The shot waits out the rest of that tick, and
/// an [`EventType::Limit`](crate::EventType::Limit) says so.
pub const CONTACTS: u32 = 64;
/// The same for what it pierces and what senses it.
pub const PASSES: u32 = 4096;
/// Most colliders of the game's that the search for a way out of another looks past. With more, the shot has a
/// [`Limit`](crate::EventType::Limit) event, and does not penetrate.
pub const IN_THE_WAY: usize = 1024;
/// Longest flight or delay that an aim considers, in ticks.
pub const AIM_TICKS: u64 = 1 << 20;
/// Steps of flight after which one aim stops searching, and
/// [says so](crate::Solutions::is_cut_short).
pub const AIM_WORK: u64 = 1 << 22;
/// Most direct solutions of one aim.
pub const AIM_SOLUTIONS: usize = 16;
/// Most targets that one aim tries, when it picks its own.
pub const AIM_PICKS: usize = 32;
/// Most faces that one aim tries to bank off.
pub const BANK_FACES: usize = 32;
/// Most triangles that one aim reads to find such faces. It feels for those of further meshes
/// with rays.
pub const BANK_TRIANGLES: usize = 16_384;
/// Greatest size of a recording, in bytes.
pub const RECORDING_BYTES: usize = 1 << 30;
/// Latest tick of a snapshot that is read from bytes: 580 years at 60 ticks a second.
pub const STORED_TICK: u64 = 1 << 40;
/// Metres. The farthest that a collider can have drifted by then.
pub(crate) const STORED_PLACE: f64 = SPEED * STORED_TICK as f64 * STORED_TICK as f64;
