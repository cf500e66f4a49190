//! The bounds on scene files, on top of [the engine's](quarrel::limits).

/// Largest scene file, in bytes.
pub const SCENE_BYTES: u64 = 64 << 20;
/// Most memory that parsing a scene may be estimated to take, in bytes: less in a browser.
pub const PARSING_BYTES: u64 = if usize::BITS > 32 { 8 << 30 } else { 2 << 30 };
/// Largest file of a mesh, a buffer or a heightfield, in bytes.
pub const ASSET_BYTES: u64 = 256 << 20;
/// Longest line of an OBJ file, with those that continue it, in bytes.
pub const OBJ_LINE_BYTES: usize = 64 << 20;
/// Most bytes in all the buffers that one glTF file needs, apart from a GLB's own.
pub const GLTF_BUFFER_BYTES: u64 = 512 << 20;
/// Most objects in the JSON of a glTF file.
pub const GLTF_OBJECTS: usize = 1_000_000;
/// Most values in the JSON of a glTF file.
pub const GLTF_VALUES: usize = 16_000_000;
/// Most values that are read for the skins, morph targets and sparse accessors of a glTF file.
pub const GLTF_LOOKUPS: usize = 64_000_000;
/// Most meshes of a level. A shared one counts once for each of its scales.
pub const LEVEL_MESHES: usize = 100_000;
/// Most waypoints of a moving level, times its pieces.
pub const LEVEL_WAYPOINTS: usize = 4_000_000;
/// Most tables and arrays inside one another.
pub const NESTING: usize = 32;
/// Most values among one kind's own keys.
pub const DATA_KEYS: usize = 512;
/// Longest name, in characters.
pub const NAME_LENGTH: usize = 200;
/// Most triangles in all the meshes of a scene or a level. A shared mesh counts once.
pub const TRIANGLES: usize = 16_000_000;
/// Most samples in all the heightfields of a scene.
pub const HEIGHTFIELD_SAMPLES: usize = 2 * quarrel::limits::HEIGHTFIELD_SAMPLES;
/// Most corners of an OBJ face that is not convex.
pub const CONCAVE_CORNERS: usize = 256;
/// Most players in a team, besides its keeper.
pub const OUTFIELD_PLAYERS: usize = 10;
/// Most warnings that are given about one scene.
pub const WARNINGS: usize = 32;
/// Largest table of ranges, in bytes.
pub const TABLE_BYTES: u64 = 1 << 20;
/// Most rows in a table of ranges.
pub const TABLE_ROWS: usize = 1000;
/// Longest flight in a fit, in ticks.
pub const FIT_FLIGHT_TICKS: u64 = 1 << 20;
/// Most ticks that one fit flies in all.
pub const FIT_TICKS: u64 = 200_000_000;

/// Seconds of its path that a shot may trail.
pub const TRAIL_SECONDS: f64 = 30.0;

/// Trees on one heightfield.
pub const TREES: u32 = 2000;
