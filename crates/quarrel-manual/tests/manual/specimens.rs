//! A small valid scene for each table of the format, and for each shape or type of it.

use serde_json::Value;

use crate::schema::as_json;

/// What the specimens refer to.
const SETTING: &str = "
    
version = 2
kind.ball.bounce = {}
    kind.rocket.steer.type = 'rocket'
";
const TARGET: &str = "target = [{ name = 't', position = [9, 0] }]";
const FLAT: &str = "world = { dimensions = 2, gravity = [0, 0] }";
const TILES: &str = "obstacle = [{ name = 'o', shape = 'tiles', tiles = '#', tile_size = 1 }]";
const SHOT: &str = "shot = [{ name = 's', kind = 'rocket', position = [0, 0] }]";
const SHAPES: [&str; 4] = [
    "shape = 'plane', point = [0, 0], normal = [0, 1]",
    "shape = 'sphere', center = [0, 0], radius = 1",
    "shape = 'box', center = [0, 0], size = [1, 1, 1]",
    "shape = 'capsule', ends = [[0, 0], [1, 0]], radius = 1",
];

pub(crate) struct Specimen {
    /// The JSON pointer of the table's definition in the schema.
    pub definition: String,
    /// The JSON pointer of the table in `scene`.
    pub place: &'static str,
    pub scene: Value,
}

impl Specimen {
    pub(crate) fn table(&self) -> &Value {
        self.scene.pointer(self.place).unwrap()
    }

    /// The scene with one key of the table set, or else removed.
    pub(crate) fn with(&self, key: &str, value: Option<Value>) -> Value {
        let mut scene = self.scene.clone();
        let table = scene.pointer_mut(self.place).unwrap().as_object_mut().unwrap();
        table.remove(key);
        table.extend(value.map(|value| (key.to_owned(), value)));
        scene
    }
}

/// One for each of the `variants`, which take the place of `@` in `scene`.
fn varied(name: &str, place: &'static str, scene: &str, variants: &[&str]) -> Vec<Specimen> {
    let specimen = |variant: &&str| Specimen {
        definition: if name.is_empty() { String::new() } else { format!("/definitions/{name}") },
        place,
        scene: as_json(&format!("{SETTING}{}", scene.replace('@', variant))),
    };
    variants.iter().map(specimen).collect()
}

fn single(name: &str, place: &'static str, scene: &str) -> Vec<Specimen> {
    varied(name, place, scene, &[""])
}

pub(crate) fn all() -> impl Iterator<Item = Specimen> {
    [kinds(), colliders(), firing(), actions(), presentation(), games()]
        .into_iter()
        .flatten()
        .flatten()
}

fn kinds() -> Vec<Vec<Specimen>> {
    let steer = "/kind/k/steer";
    let stages = "kind.k.steer = { type = 'stages', stages = [{ type = '@' }] }";
    let types = ["coast", "homing", "arrive"];
    let powered = stages.replace("'@'", "'@', thrust = 1");
    let maneuvers = ["brake", "face", "cruise", "intercept", "pursue"];
    let until = "kind.k.steer = { type = 'stages', stages = [{ type = 'coast', until = {} }] }";
    let wobble = "kind.k.steer = { type = 'homing', wobble = { angle_deg = 1, frequency = 1 } }";
    let orbit = "type = 'orbit', radius = 1, rate_deg = 1";
    let drag = "kind.k = { radius = 1, drag_table.@ = [[1, 1]] }";
    vec![
        single("", "", ""),
        single("world", "/world", "world = {}"),
        single("kind", "/kind/k", "kind.k = {}"),
        varied(
            "drag_table",
            "/kind/k/drag_table",
            drag,
            &["by_speed", "by_reynolds", "by_spin_ratio"],
        ),
        varied(
            "lift_table",
            "/kind/k/lift_table",
            &drag.replace("drag", "lift"),
            &["by_spin_ratio"],
        ),
        single("bounce", "/kind/k/bounce", "kind.k = { radius = 1, bounce = {} }"),
        single("wave", "/kind/k/wave", "kind.k.wave = { amplitude = 1, frequency = 1 }"),
        varied("steer", steer, "kind.k.steer.type = '@'", &["homing", "arrive", "rocket"]),
        varied("steer", steer, stages, &["coast"]),
        varied("steer", steer, "kind.k.steer = { @ }", &[orbit]),
        varied("stage", "/kind/k/steer/stages/0", &stages.replace("type = '@'", "@"), &[orbit]),
        single("chain", "/kind/k/chain", "kind.k.chain = { count = 1, range = 1 }"),
        single("wobble", "/kind/k/steer/wobble", wobble),
        varied("stage", "/kind/k/steer/stages/0", stages, &types),
        varied("stage", "/kind/k/steer/stages/0", &powered, &maneuvers),
        single("until", "/kind/k/steer/stages/0/until", until),
    ]
}

fn colliders() -> Vec<Vec<Specimen>> {
    let hull = "shape = 'convex', points = [[0, 0], [1, 0], [0, 1], [0, 0, 1]]";
    let targets = [
        "position = [0, 0]",
        "shape = 'capsule', ends = [[0, 0], [1, 0]]",
        "shape = 'box', center = [0, 0], size = [1, 1]",
        hull,
    ];
    let polygon = "obstacle = [{ shape = 'polygon', points = [[0, 0], [1, 0], [0, 1]] }]";
    let material = "material.m = {}\nobstacle = [{ @, materials = ['m'] }]";
    let grounds = [
        "shape = 'heightfield', size = 1, heights = [0, 0]",
        "shape = 'heightfield', size = 1, hills.samples = 2",
        "shape = 'heightfield', size = 1, image = 'island.png', height = 1",
        "shape = 'heightfield', size = 1, image = 'terrain.r16', height = 1",
        "shape = 'mesh', file = 'fort.gltf'",
        "shape = 'mesh', file = 'level.obj'",
        "shape = 'mesh', vertices = [[0, 0], [0, 1], [1, 0]], triangles = [[0, 1, 2]]",
    ];
    let route = "target = [{ position = [0, 0], waypoints = { points = [[1, 0]], speed = 1 } }]";
    vec![
        varied("target", "/target/0", "target = [{ @ }]", &targets),
        varied("obstacle", "/obstacle/0", "obstacle = [{ @ }]", &[&SHAPES[..], &grounds].concat()),
        single("obstacle", "/obstacle/0", &[FLAT, TILES].join("\n")),
        varied("hills", "/obstacle/0/hills", "obstacle = [{ @ }]", &grounds[1..2]),
        varied("obstacle_look", "/obstacle/0/look", "obstacle = [{ @, look = {} }]", &grounds[..1]),
        single("waypoints", "/target/0/waypoints", route),
        varied("obstacle", "/obstacle/0", "obstacle = [{ @ }]", &[hull]),
        single("obstacle", "/obstacle/0", &[FLAT, polygon].join("\n")),
        varied("material", "/material/m", material, &grounds[6..]),
    ]
}

fn firing() -> Vec<Vec<Specimen>> {
    let shot = "shot = [{ position = [0, 0], @ }]";
    let aimed = ["kind = 'ball', target = [1, 0], aim = { speed = 9, horizon = 0.5 }"];
    let command = format!("{SHOT}\ncommand = [{{ at = 0, shot = 's', text = 'Detonate' }}]");
    let emitter = "emitter = [{ kind = 'ball', position = [0, 0], @ }]";
    let release = "kind.k.release = [{ on = 'hit', kind = 'ball', @ }]";
    let patterns = [
        "count = 1",
        "pattern = 'sphere'",
        "pattern = 'spiral', twist_deg = 1",
        "pattern = 'fan', angle_deg = 1",
        "pattern = 'cone', angle_deg = 1",
    ];
    let burst = ["rate = 1, burst = { volleys = 1, pause = 1 }"];
    vec![
        varied("shot", "/shot/0", shot, &["kind = 'ball', velocity = [1, 0]"]),
        varied("aim", "/shot/0/aim", shot, &aimed),
        varied("station", "/shot/0/station", shot, &["kind = 'rocket', station = {}"]),
        single("command", "/command/0", &command),
        varied("emitter", "/emitter/0", emitter, &patterns),
        varied("burst", "/emitter/0/burst", emitter, &burst),
        varied("release", "/kind/k/release/0", release, &patterns),
    ]
}

fn actions() -> Vec<Vec<Specimen>> {
    let action = [FLAT, TARGET, TILES, "action = [{ at = 0, type = @ }]"].join("\n");
    let types = [
        "'count'",
        "'end'",
        "'reflect', region = { center = [0, 0], radius = 1 }",
        "'change'",
        "'set_tile', obstacle = 'o', tile = [0, 0], solid = true",
        "'move', target = 't', position = [0, 0]",
        "'teleport', target = 't', position = [0, 0]",
        "'time_scale', kind = 'ball', time_scale = 1",
    ];
    let fields = [
        "'point', position = [0, 0], strength = 1",
        "'vortex', position = [0, 0], strength = 1",
        "'uniform', acceleration = [0, 1]",
        "'medium'",
    ];
    let region = "action = [{ at = 0, type = 'end', region = { @ } }]";
    vec![
        varied("action", "/action/0", &action, &types),
        varied("region", "/action/0/region", region, &SHAPES),
        varied("field", "/field/0", "field = [{ type = @ }]", &fields),
    ]
}

fn presentation() -> Vec<Vec<Specimen>> {
    let nested = "effect.e.system = [{ rate = 1, sub_emitter = [{ rate = 1 }] }]";
    vec![
        single("kind_look", "/kind/k/look", "kind.k.look = {}"),
        single("target_look", "/target/0/look", "target = [{ position = [0, 0], look = {} }]"),
        single("camera", "/camera", "camera = {}"),
        single("effects", "/kind/k/effects", "kind.k.effects = {}"),
        single("sounds", "/kind/k/sounds", "kind.k.sounds = {}"),
        single("sound", "/kind/k/sounds/hit", "kind.k.sounds.hit.preset = 'tone'"),
        single("effect", "/effect/e", "effect.e.preset = 'dust'"),
        single("system", "/effect/e/system/0", "effect.e.system = [{ rate = 1 }]"),
        single("sub_emitter", "/effect/e/system/0/sub_emitter/0", nested),
        single("listener", "/listener", "listener = {}"),
    ]
}

fn games() -> Vec<Vec<Specimen>> {
    let player = [TARGET, SHOT, "player.@"].join("\n");
    let steer = ["steer = { target = 't', speed = 1, acceleration = 1 }"];
    let soccer = [FLAT, "match = { ball = 'ball', team = [{}, {}] }"].join("\n");
    vec![
        single("player", "/player", "player = {}"),
        varied("player_move", "/player/move", &player, &["move = { target = 't', speed = 1 }"]),
        varied("player_place", "/player/place", &player, &["place.target = 't'"]),
        varied("player_steer", "/player/steer", &player, &steer),
        varied("player_kick", "/player/kick", &player, &["kick = { shot = 's', speed = 1 }"]),
        single("tank", "/tank", "tank = { kind = 'ball', position = [0, 0] }"),
        single("match", "/match", &soccer),
        single("team", "/match/team/0", &soccer),
    ]
}
