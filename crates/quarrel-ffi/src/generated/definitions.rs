//! The structs that a game fills. Written by `cargo xtask generate`.

use super::*;

/// How a shot is to reach a mark. Set exactly one of `speed`, `time`, `apex` and `arrival_speed`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelAim {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag. Stops at the earliest direct solution, which is several times as fast.
    pub low_only: u32,
    /// Flag, set by default. Predicts each solution to see whether it is blocked, and lets obstacles
    /// stop the closest attempt. In a world with other colliders it costs more than the aim itself.
    pub check_obstacles: u32,
    /// Flag. Adds the solutions that bounce once off a plane, a box, a flat part of a mesh or a wall of
    /// tiles. It needs a `speed` and a kind that bounces.
    pub bank: u32,
    /// The target to aim at, or 0 to aim at a point.
    pub target: QuarrelColliderId,
    /// Of that point, or from the target's centre.
    pub position: QuarrelVec3,
    /// Of the point to aim at (m/s). On a target, it is added to the target's own.
    pub velocity: QuarrelVec3,
    /// Of the point to aim at (m/s^2). On a target, it is added to the target's own.
    pub acceleration: QuarrelVec3,
    /// Fixes the muzzle speed, without the carrier's (m/s). Unset, none.
    pub speed: f64,
    /// Fixes the flight time (s). Unset, none.
    pub time: f64,
    /// Fixes the greatest height above the muzzle (m). The shot arrives on its way down. Unset, none.
    pub apex: f64,
    /// Asks for a level pass that slides or rolls along the ground, and has this speed when it gets to
    /// the target (m/s). Heights are left out of its miss. Unset, none.
    pub arrival_speed: f64,
    /// The least angle of the barrel above level. Unset, straight down.
    pub least_elevation: f64,
    /// The greatest. Unset, straight up.
    pub most_elevation: f64,
    /// From the pivot, at the shot's position, to the muzzle, along the muzzle velocity (m).
    pub barrel: f64,
    /// The time from now until the shot is fired (s). The target moves on meanwhile, and the shot's
    /// position is where the shooter will be then.
    pub delay: f64,
    /// The longest flight to consider (s). It never reaches past the shot's lifetime. Unset, the
    /// lifetime; with none, 30, or up to 600 for a lob at a far target.
    pub horizon: f64,
    /// The `time` of an earlier solution to follow, such as last frame's. Unset, none.
    pub warm_start_time: f64,
    /// That solution's `velocity`.
    pub warm_start_velocity: QuarrelVec3,
    /// The farthest target that it picks (m). Unset, any.
    pub range: f64,
    /// Fixes the barrel's angle above level, as a club's loft does, and finds the speed (rad, from
    /// -1.58 to 1.57). Unset, none.
    pub angle: f64,
    /// Aims at the nearest target on these collision layers that has a clear solution, and gives only
    /// those. The mark's position is then from that target's centre.
    pub picks: u32,
    /// A solution is blocked if its shot would pierce, or its burst would catch, a target on these
    /// collision layers.
    pub spares: u32,
}

growable!(QuarrelAim.warm_start_velocity);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelAim {
    fn default() -> Self {
        QuarrelAim {
            struct_size: Default::default(),
            low_only: 0,
            check_obstacles: 1,
            bank: 0,
            target: Default::default(),
            position: Default::default(),
            velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            acceleration: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            speed: QUARREL_UNSET,
            time: QUARREL_UNSET,
            apex: QUARREL_UNSET,
            arrival_speed: QUARREL_UNSET,
            least_elevation: QUARREL_UNSET,
            most_elevation: QUARREL_UNSET,
            barrel: 0.0,
            delay: 0.0,
            horizon: QUARREL_UNSET,
            warm_start_time: QUARREL_UNSET,
            warm_start_velocity: Default::default(),
            range: QUARREL_UNSET,
            angle: QUARREL_UNSET,
            picks: 0,
            spares: 0,
        }
    }
}

impl QuarrelAim {
    pub(crate) fn fill_aim(&self, mut def: Aim) -> Outcome<Aim> {
        set!(def.speed(given(self.speed)));
        set!(def.time(given(self.time)));
        set!(def.apex(given(self.apex)));
        set!(def.arrival_speed(given(self.arrival_speed)));
        set!(def.barrel(given(self.barrel)));
        set!(def.delay(given(self.delay)));
        set!(def.horizon(given(self.horizon)));
        set!(def.low_only(Some(flag("low_only", self.low_only)?)));
        set!(def.check_obstacles(Some(flag("check_obstacles", self.check_obstacles)?)));
        set!(def.bank(Some(flag("bank", self.bank)?)));
        set!(def.picks(Some(self.picks as _)));
        set!(def.range(given(self.range)));
        set!(def.spares(Some(self.spares as _)));
        set!(def.angle(given(self.angle)));
        Ok(def)
    }

    pub(crate) fn fill_mark(&self, mut def: Mark) -> Outcome<Mark> {
        set!(def.velocity(Some(self.velocity.get())));
        set!(def.acceleration(Some(self.acceleration.get())));
        Ok(def)
    }
}

/// Fills a `QuarrelAim` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_aim(def: *mut QuarrelAim, struct_size: u32) -> QuarrelStatus {
    init(def, struct_size)
}

/// Steering that stops on the goal, as soon as its acceleration and the kind's `max_speed` allow,
/// and then stays with it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelArrive {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// The most acceleration of its own (m/s^2). Its top speed is the kind's `max_speed`. It must be
    /// set.
    pub acceleration: f64,
    /// Glides in, no faster than the distance over this time constant (s). Unset, none.
    pub ease: f64,
    /// It has arrived within so many metres, and metres a second, of the goal. Raise it for a goal that
    /// swerves. By default 0.001.
    pub tolerance: f64,
}

growable!(QuarrelArrive.tolerance);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelArrive {
    fn default() -> Self {
        QuarrelArrive {
            struct_size: Default::default(),
            reserved: Default::default(),
            acceleration: QUARREL_UNSET,
            ease: QUARREL_UNSET,
            tolerance: 0.001,
        }
    }
}

impl QuarrelArrive {
    pub(crate) fn fill_arrive(&self, mut def: Arrive) -> Outcome<Arrive> {
        set!(def.acceleration(Some(required("acceleration", self.acceleration)?)));
        set!(def.ease(given(self.ease)));
        set!(def.tolerance(given(self.tolerance)));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Arrive> {
        self.fill_arrive(Arrive::blank())
    }
}

/// Fills a `QuarrelArrive` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_arrive(
    def: *mut QuarrelArrive,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// The craft that an autopilot flies.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelAutopilotDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// At full thrust, in metres a second squared. It must be set.
    pub acceleration: f64,
    /// The limit of its gyros, in radians a second; pi by default.
    pub turn_rate: f64,
    /// Its top speed; 100 by default.
    pub max_speed: f64,
    /// The proportional gain of `QUARREL_MANEUVER_CRUISE`; 6 by default.
    pub kp: f64,
    /// Its derivative gain; 480 by default.
    pub kd: f64,
    /// The gravity to allow for.
    pub gravity: QuarrelVec3,
}

growable!(QuarrelAutopilotDef.gravity);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelAutopilotDef {
    fn default() -> Self {
        QuarrelAutopilotDef {
            struct_size: Default::default(),
            reserved: Default::default(),
            acceleration: QUARREL_UNSET,
            turn_rate: QuarrelRocket::default().turn_rate,
            max_speed: 100.0,
            kp: QuarrelRocket::default().kp,
            kd: QuarrelRocket::default().kd,
            gravity: Default::default(),
        }
    }
}

/// Fills a `QuarrelAutopilotDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_autopilot_def(
    def: *mut QuarrelAutopilotDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// How a kind of shot comes off obstacles: it bounces, then slides or rolls, then rests.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelBounce {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag. Makes friction trade spin and velocity, so that the shot rolls. It needs a radius.
    pub ball: u32,
    /// After so many bounces, the next impact is a hit that ends the shot. `QUARREL_NO_COUNT` by
    /// default: none.
    pub limit: u32,
    /// Not used.
    pub reserved: u32,
    /// The fraction of the normal speed that a bounce keeps (from 0 to 1). By default 0.5.
    pub restitution: f64,
    /// Coulomb's coefficient: a contact takes this much tangential speed for each unit of normal speed
    /// that it changes (from 0 to 1000).
    pub friction: f64,
    /// A slower rebound stays on the surface, and a slower shot rests once nothing would move it (m/s).
    /// At 0 the shot never rests. By default 0.05.
    pub rest_speed: f64,
    /// A ball's moment of inertia over mass x radius^2: 0.4 if it is solid, and 2/3 if it is hollow
    /// (from 0.01 to 100). By default 0.4.
    pub ball_inertia: f64,
    /// A rolling ball slows by this fraction of the acceleration that presses it to the surface (from 0
    /// to 1000).
    pub rolling_resistance: f64,
    /// A shot bounces only if it comes in at less than this to the surface (rad, from 0 to 1.57). Any
    /// other penetrates or ends. Unset, any.
    pub max_angle: f64,
}

growable!(QuarrelBounce.rolling_resistance);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelBounce {
    fn default() -> Self {
        QuarrelBounce {
            struct_size: Default::default(),
            ball: 0,
            limit: QUARREL_NO_COUNT,
            reserved: Default::default(),
            restitution: 0.5,
            friction: 0.0,
            rest_speed: 0.05,
            ball_inertia: 0.4,
            rolling_resistance: 0.0,
            max_angle: QUARREL_UNSET,
        }
    }
}

impl QuarrelBounce {
    pub(crate) fn fill_bounce(&self, mut def: Bounce) -> Outcome<Bounce> {
        set!(def.restitution(given(self.restitution)));
        set!(def.friction(given(self.friction)));
        set!(def.rest_speed(given(self.rest_speed)));
        set!(def.ball(Some(flag("ball", self.ball)?)));
        set!(def.ball_inertia(given(self.ball_inertia)));
        set!(def.rolling_resistance(given(self.rolling_resistance)));
        set!(def.limit(given_count(self.limit).map(|it| it as _)));
        set!(def.max_angle(given(self.max_angle)));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Bounce> {
        self.fill_bounce(Bounce::blank())
    }
}

/// Fills a `QuarrelBounce` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_bounce(
    def: *mut QuarrelBounce,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// A question for `cast`: a ray, or a sphere, that goes straight between two points.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelCast {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The collision layers that it touches. By default all.
    pub hits: u32,
    /// Where it starts (m).
    pub from: QuarrelVec3,
    /// Where it stops (m).
    pub to: QuarrelVec3,
    /// Makes it a sphere (m). At 0 it is a ray.
    pub radius: f64,
    /// A target that it passes through, with the rest of its body: the one who looks or shoots. Or 0.
    pub owner: QuarrelColliderId,
    /// Casts among the colliders as they stood so many ticks ago, which needs a history of that length.
    pub ticks_ago: u32,
    /// Not used.
    pub reserved_6: u32,
}

growable!(QuarrelCast.owner);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelCast {
    fn default() -> Self {
        QuarrelCast {
            struct_size: Default::default(),
            hits: 4294967295,
            from: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            to: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            radius: 0.0,
            owner: Default::default(),
            ticks_ago: 0,
            reserved_6: Default::default(),
        }
    }
}

impl QuarrelCast {
    pub(crate) fn fill_cast(&self, mut def: Cast) -> Outcome<Cast> {
        set!(def.from(Some(self.from.get())));
        set!(def.to(Some(self.to.get())));
        set!(def.radius(given(self.radius)));
        set!(def.hits(Some(self.hits as _)));
        set!(def.owner(Id::optional("owner", self.owner)?));
        set!(def.ticks_ago(Some(self.ticks_ago as _)));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Cast> {
        self.fill_cast(Cast::blank())
    }
}

/// Fills a `QuarrelCast` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_cast(
    def: *mut QuarrelCast,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// How a shot jumps from target to target. At each hit it turns, at the same speed, toward the
/// nearest body that it has not struck, and leads it. It passes through those that it has struck.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelChain {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The most jumps that a shot makes.
    pub count: u32,
    /// The farthest that the surface of the next target may be (m). It must be set.
    pub range: f64,
}

growable!(QuarrelChain.range);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelChain {
    fn default() -> Self {
        QuarrelChain { struct_size: Default::default(), count: 0, range: QUARREL_UNSET }
    }
}

impl QuarrelChain {
    pub(crate) fn fill_chain(&self, mut def: Chain) -> Outcome<Chain> {
        set!(def.count(Some(self.count as _)));
        set!(def.range(Some(required("range", self.range)?)));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Chain> {
        self.fill_chain(Chain::blank())
    }
}

/// Fills a `QuarrelChain` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_chain(
    def: *mut QuarrelChain,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// A target or an obstacle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelColliderDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// `QUARREL_SHAPE_SPHERE` by default.
    pub shape: QuarrelShape,
    /// The collision layers that it is on. A shot touches it if its kind hits one of them. On none, it
    /// can only be aimed at. By default the first.
    pub layers: u32,
    /// Flag. Makes it report each shot once, with a sense event, and stop none.
    pub sensor: u32,
    /// Of a sphere's or a box's centre, a point of a plane, or a geometry's origin.
    pub position: QuarrelVec3,
    /// Of a sphere or a capsule.
    pub radius: f64,
    /// A box's full edges.
    pub size: QuarrelVec3,
    /// Out of a plane's solid side.
    pub normal: QuarrelVec3,
    /// One end of a capsule.
    pub from: QuarrelVec3,
    /// Its other end.
    pub to: QuarrelVec3,
    /// A heightfield, a mesh or a tile grid.
    pub geometry: QuarrelGeometry,
    /// Turns the shape about its position. If zero, as it is.
    pub rotation: QuarrelQuat,
    /// It keeps moving until the game says otherwise (m/s).
    pub velocity: QuarrelVec3,
    /// Gravity does not act on colliders (m/s^2).
    pub acceleration: QuarrelVec3,
    /// Multiplies the restitution of what bounces off it, up to a restitution of 1 (from 0 to 1000). By
    /// default 1.
    pub restitution_scale: f64,
    /// Multiplies the friction of what bounces or slides on it (from 0 to 1000). By default 1.
    pub friction_scale: f64,
    /// The game's own number for it, which events carry.
    pub tag: u64,
    /// Makes a target one hitbox of the body with this number; `QUARREL_NO_NUMBER` by default.
    pub body: u64,
    /// It keeps turning about its position, right-handed about this axis (rad/s). In 2D that is z.
    pub angular_velocity: QuarrelVec3,
    /// What a metre of an obstacle costs a shot that penetrates. Unset, 1.
    pub resistance: f64,
    /// Multiplies the rolling resistance of a ball on it (from 0 to 1000). Unset, 1.
    pub rolling_scale: f64,
    /// Only shots that come from this side touch it. The direction turns with it. If zero, none.
    pub one_way: QuarrelVec3,
    /// Flag. Makes a sensor report a shot each time that it comes in, and not only the first.
    pub each_entry: u32,
    /// After so many hits it lets shots pass, also later ones of the same tick. Bounces and bursts do
    /// not count. `QUARREL_NO_COUNT` by default: no limit.
    pub absorbs: u32,
}

growable!(QuarrelColliderDef.body);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelColliderDef {
    fn default() -> Self {
        QuarrelColliderDef {
            struct_size: Default::default(),
            shape: Default::default(),
            layers: 1,
            sensor: 0,
            position: Default::default(),
            radius: Default::default(),
            size: Default::default(),
            normal: Default::default(),
            from: Default::default(),
            to: Default::default(),
            geometry: Default::default(),
            rotation: Default::default(),
            velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            acceleration: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            restitution_scale: 1.0,
            friction_scale: 1.0,
            tag: 0,
            body: QUARREL_NO_NUMBER,
            angular_velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            resistance: QUARREL_UNSET,
            rolling_scale: QUARREL_UNSET,
            one_way: Default::default(),
            each_entry: 0,
            absorbs: QUARREL_NO_COUNT,
        }
    }
}

impl QuarrelColliderDef {
    pub(crate) fn fill_target(&self, mut def: Target) -> Outcome<Target> {
        set!(def.velocity(Some(self.velocity.get())));
        set!(def.acceleration(Some(self.acceleration.get())));
        set!(def.rotation(self.rotation.given()));
        set!(def.angular_velocity(Some(self.angular_velocity.get())));
        set!(def.layers(Some(self.layers as _)));
        set!(def.tag(Some(self.tag)));
        set!(def.sensor(Some(flag("sensor", self.sensor)?)));
        set!(def.restitution_scale(given(self.restitution_scale)));
        set!(def.friction_scale(given(self.friction_scale)));
        set!(def.resistance(given(self.resistance)));
        set!(def.rolling_scale(given(self.rolling_scale)));
        set!(def.each_entry(Some(flag("each_entry", self.each_entry)?)));
        set!(def.absorbs(given_count(self.absorbs).map(|it| it as _)));
        set!(def.one_way(self.one_way.given()));
        Ok(def)
    }

    pub(crate) fn fill_obstacle(&self, mut def: Obstacle) -> Outcome<Obstacle> {
        set!(def.velocity(Some(self.velocity.get())));
        set!(def.acceleration(Some(self.acceleration.get())));
        set!(def.rotation(self.rotation.given()));
        set!(def.angular_velocity(Some(self.angular_velocity.get())));
        set!(def.layers(Some(self.layers as _)));
        set!(def.tag(Some(self.tag)));
        set!(def.sensor(Some(flag("sensor", self.sensor)?)));
        set!(def.restitution_scale(given(self.restitution_scale)));
        set!(def.friction_scale(given(self.friction_scale)));
        set!(def.resistance(given(self.resistance)));
        set!(def.rolling_scale(given(self.rolling_scale)));
        set!(def.each_entry(Some(flag("each_entry", self.each_entry)?)));
        set!(def.absorbs(given_count(self.absorbs).map(|it| it as _)));
        set!(def.one_way(self.one_way.given()));
        Ok(def)
    }
}

/// Fills a `QuarrelColliderDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_collider_def(
    def: *mut QuarrelColliderDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Fires a `Pattern` once, or again and again, each volley at its exact time within a tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelEmitterDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Of the muzzle (m).
    pub position: QuarrelVec3,
    /// Volleys a second, without end unless `volleys` is set. Unset, one volley only.
    pub rate: f64,
    /// The time until the first volley (s).
    pub delay: f64,
    /// It is done after so many volleys, and its id goes stale. `QUARREL_NO_NUMBER` by default: no end.
    pub volleys: u64,
    /// After every so many volleys it pauses; `QUARREL_NO_NUMBER` by default.
    pub burst_volleys: u64,
    /// Seconds that such a pause adds.
    pub burst_pause: f64,
    /// Makes its position and heading relative to a target, which owns its shots. It is done when that
    /// target is removed. Or 0.
    pub ride: QuarrelColliderId,
    /// Heads each volley at where a target is then, for as long as that exists. Or 0.
    pub point_at: QuarrelColliderId,
    /// The tag of its shots.
    pub tag: u64,
    /// Decides its spread and its script's `$rand`, with the world's seed. `QUARREL_NO_NUMBER` by
    /// default: its own.
    pub seed: u64,
    /// A BulletML script, which runs in place of each shot of a volley. That shot's heading is then
    /// straight down the screen, its speed is what the script's speed of 1 comes to, and `point_at` is
    /// the player. Or 0.
    pub script: QuarrelScriptId,
    /// The script's `$rank`. Unset, 0.5.
    pub rank: f64,
}

growable!(QuarrelEmitterDef.seed);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelEmitterDef {
    fn default() -> Self {
        QuarrelEmitterDef {
            struct_size: Default::default(),
            reserved: Default::default(),
            position: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            rate: QUARREL_UNSET,
            delay: 0.0,
            volleys: QUARREL_NO_NUMBER,
            burst_volleys: QUARREL_NO_NUMBER,
            burst_pause: Default::default(),
            ride: Default::default(),
            point_at: Default::default(),
            tag: 0,
            seed: QUARREL_NO_NUMBER,
            script: Default::default(),
            rank: QUARREL_UNSET,
        }
    }
}

impl QuarrelEmitterDef {
    pub(crate) fn fill_emitter(&self, mut def: Emitter) -> Outcome<Emitter> {
        set!(def.position(Some(self.position.get())));
        set!(def.rate(given(self.rate)));
        set!(def.volleys(given_number(self.volleys)));
        set!(def.delay(given(self.delay)));
        set!(def.ride(Id::optional("ride", self.ride)?));
        set!(def.point_at(Id::optional("point_at", self.point_at)?));
        set!(def.tag(Some(self.tag)));
        set!(def.seed(given_number(self.seed)));
        set!(def.script(Id::optional("script", self.script)?));
        set!(def.rank(given(self.rank)));
        Ok(def)
    }
}

/// Fills a `QuarrelEmitterDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_emitter_def(
    def: *mut QuarrelEmitterDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// A pull, a push or a swirl that shots feel beside gravity, or a medium that takes the place of
/// the air. A shot is in a field's region while its centre is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelField {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// `QUARREL_FIELD_POINT` by default.
    pub field_type: QuarrelFieldType,
    /// 0, 1 or 2 (from 0 to 2). By default 2.
    pub falloff: u32,
    /// Only kinds on one of these layers of shots feel it. By default all.
    pub layers: u32,
    /// Of a point, or of a vortex's axis (m).
    pub position: QuarrelVec3,
    /// A point or a vortex gives this acceleration over distance to the power of its falloff. A
    /// negative one repels, or goes the other way round.
    pub strength: f64,
    /// Within this distance the acceleration falls in a straight line to 0 (m). One below the default
    /// counts as that. Unset, the least that a flight can follow.
    pub core: f64,
    /// What a vortex goes round, right-handed. In 2D it is always z. If zero, up.
    pub axis: QuarrelVec3,
    /// Of a uniform field (m/s^2).
    pub acceleration: QuarrelVec3,
    /// Of a medium, which then also buoys shots up by their volume (kg/m^3). Unset, the air's, for a
    /// zone of wind.
    pub density: f64,
    /// The velocity of a medium, in place of the wind (m/s).
    pub flow: QuarrelVec3,
    /// It moves at this, with its region, from when it is added or changed (m/s).
    pub velocity: QuarrelVec3,
    /// Makes its places and directions relative to a target. It is gone when that target is removed. Or
    /// 0.
    pub ride: QuarrelColliderId,
    /// Where it acts. May be NULL, for everywhere.
    pub region: *const QuarrelRegion,
}

growable!(QuarrelField.region);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelField {
    fn default() -> Self {
        QuarrelField {
            struct_size: Default::default(),
            field_type: Default::default(),
            falloff: 2,
            layers: 4294967295,
            position: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            strength: 0.0,
            core: QUARREL_UNSET,
            axis: Default::default(),
            acceleration: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            density: QUARREL_UNSET,
            flow: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            ride: Default::default(),
            region: std::ptr::null(),
        }
    }
}

impl QuarrelField {
    pub(crate) fn fill_field(&self, mut def: Field) -> Outcome<Field> {
        set!(def.position(Some(self.position.get())));
        set!(def.strength(given(self.strength)));
        set!(def.falloff(Some(self.falloff as _)));
        set!(def.core(given(self.core)));
        set!(def.axis(self.axis.given()));
        set!(def.acceleration(Some(self.acceleration.get())));
        set!(def.density(given(self.density)));
        set!(def.flow(Some(self.flow.get())));
        set!(def.layers(Some(self.layers as _)));
        set!(def.velocity(Some(self.velocity.get())));
        set!(def.ride(Id::optional("ride", self.ride)?));
        Ok(def)
    }
}

/// Fills a `QuarrelField` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_field(
    def: *mut QuarrelField,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// The first thing that a segment touches among the game's own colliders.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelGameHit {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The index of the segment in this round.
    pub segment: u32,
    /// What the collider is to shots. By default `QUARREL_ROLE_OBSTACLE`.
    pub role: QuarrelRole,
    /// The layers that the collider is on, for the kind's responses. By default the first.
    pub layers: u32,
    /// The game's own number for the collider.
    pub collider: u64,
    /// How far along the segment it touches, from 0 to 1.
    pub fraction: f64,
    /// Out of the collider.
    pub normal: QuarrelVec3,
    /// Of the surface at the contact (m/s).
    pub surface_velocity: QuarrelVec3,
    /// How far inside the shot is at the start (m). A shot that bounces is pushed out.
    pub depth: f64,
    /// Multiplies the restitution of what bounces off it, up to a restitution of 1 (from 0 to 1000). By
    /// default 1.
    pub restitution_scale: f64,
    /// Multiplies the friction of what bounces or slides on it (from 0 to 1000). By default 1.
    pub friction_scale: f64,
    /// What a metre of an obstacle costs a shot that penetrates. Unset, 1.
    pub resistance: f64,
    /// Multiplies the rolling resistance of a ball on it (from 0 to 1000). Unset, 1.
    pub rolling_scale: f64,
}

growable!(QuarrelGameHit.friction_scale);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelGameHit {
    fn default() -> Self {
        QuarrelGameHit {
            struct_size: Default::default(),
            segment: 0,
            role: 0,
            layers: 1,
            collider: 0,
            fraction: Default::default(),
            normal: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            surface_velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            depth: 0.0,
            restitution_scale: 1.0,
            friction_scale: 1.0,
            resistance: QUARREL_UNSET,
            rolling_scale: QUARREL_UNSET,
        }
    }
}

impl QuarrelGameHit {
    pub(crate) fn fill_game_hit(&self, mut def: GameHit) -> Outcome<GameHit> {
        set!(def.segment(Some(self.segment as _)));
        set!(def.collider(Some(self.collider)));
        set!(def.normal(Some(self.normal.get())));
        set!(def.role(Some(word("role", self.role)?)));
        set!(def.layers(Some(self.layers as _)));
        set!(def.surface_velocity(Some(self.surface_velocity.get())));
        set!(def.depth(given(self.depth)));
        set!(def.restitution_scale(given(self.restitution_scale)));
        set!(def.friction_scale(given(self.friction_scale)));
        set!(def.resistance(given(self.resistance)));
        set!(def.rolling_scale(given(self.rolling_scale)));
        Ok(def)
    }
}

/// Fills a `QuarrelGameHit` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_game_hit(
    def: *mut QuarrelGameHit,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Rolling hills from a seed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelHills {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Samples along x; 128 by default.
    pub columns: u32,
    /// Samples along z; 128 by default. One makes a 2D profile.
    pub rows: u32,
    /// Not used.
    pub reserved: u32,
    /// Metres along x. It must be set.
    pub width: f64,
    /// Metres along z. It must be set.
    pub depth: f64,
    /// The ground lies between 0 and this (m). By default 10.
    pub height: f64,
    /// Roughly how far neighbouring hills are apart (m). Unset, a quarter of the width.
    pub wavelength: f64,
    /// Picks the landscape.
    pub seed: u64,
}

growable!(QuarrelHills.seed);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelHills {
    fn default() -> Self {
        QuarrelHills {
            struct_size: Default::default(),
            columns: 128,
            rows: 128,
            reserved: Default::default(),
            width: QUARREL_UNSET,
            depth: QUARREL_UNSET,
            height: 10.0,
            wavelength: QUARREL_UNSET,
            seed: 0,
        }
    }
}

impl QuarrelHills {
    pub(crate) fn fill_hills(&self, mut def: Hills) -> Outcome<Hills> {
        set!(def.height(given(self.height)));
        set!(def.wavelength(given(self.wavelength)));
        set!(def.seed(Some(self.seed)));
        Ok(def)
    }
}

/// Fills a `QuarrelHills` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_hills(
    def: *mut QuarrelHills,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Steering that turns the velocity toward the goal, the short way round, and keeps the speed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelHoming {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag. Heads for where it can meet the goal, and not for where that is now.
    pub lead: u32,
    /// The length of `turn_rate_curve`.
    pub turn_rate_curve_count: u32,
    /// Not used.
    pub reserved: u32,
    /// Radians a second. It must be set, unless there is a curve.
    pub turn_rate: f64,
    /// How long it flies freely before it starts to turn (s).
    pub delay: f64,
    /// It turns only while the goal is in a cone ahead that is this wide, from side to side (rad).
    /// Unset, all round.
    pub view: f64,
    /// It bursts when its centre comes this near to the goal; at 0 it does not (m).
    pub burst_distance: f64,
    /// It weaves up to so many radians each way. Unset, it does not.
    pub wobble_angle: f64,
    /// About so many times a second; 1 by default.
    pub wobble_frequency: f64,
    /// The turn rate by the time since its stage began, in place of `turn_rate`. May be NULL.
    pub turn_rate_curve: *const QuarrelCurvePoint,
}

growable!(QuarrelHoming.turn_rate_curve);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelHoming {
    fn default() -> Self {
        QuarrelHoming {
            struct_size: Default::default(),
            lead: 0,
            turn_rate_curve_count: Default::default(),
            reserved: Default::default(),
            turn_rate: QUARREL_UNSET,
            delay: 0.0,
            view: QUARREL_UNSET,
            burst_distance: 0.0,
            wobble_angle: QUARREL_UNSET,
            wobble_frequency: 1.0,
            turn_rate_curve: std::ptr::null(),
        }
    }
}

impl QuarrelHoming {
    pub(crate) fn fill_homing(&self, mut def: Homing) -> Outcome<Homing> {
        set!(def.delay(given(self.delay)));
        set!(def.lead(Some(flag("lead", self.lead)?)));
        set!(def.view(given(self.view)));
        set!(def.burst_distance(given(self.burst_distance)));
        Ok(def)
    }
}

/// Fills a `QuarrelHoming` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_homing(
    def: *mut QuarrelHoming,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// A kind of shot. By default it is a point of 1 kg that feels only gravity, lives for ever, and
/// ends at the first thing it touches. Of `homing`, `arrive`, `orbit`, `rocket` and `stages`, at
/// most one may be set.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelKindDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// How many targets a shot passes through before one stops it.
    pub pierce: u32,
    /// The collision layers that its shots touch. By default all.
    pub hits: u32,
    /// The layers that its shots are on, by which a region picks them. They are apart from the
    /// collision layers. By default the first.
    pub layers: u32,
    /// Its shots end on colliders on these layers. A layer in none of these four sets bounces shots off
    /// obstacles if they can, and ends them otherwise. Of several sets, the later one counts.
    pub ends_on: u32,
    /// Its shots bounce off colliders on these layers.
    pub bounces_on: u32,
    /// Its shots fly on through colliders on these layers.
    pub pierces_on: u32,
    /// Its shots stay in colliders on these layers, and ride along.
    pub sticks_on: u32,
    /// Flag. Keeps each shot's last position (12 bytes more), and draws its instances straight from
    /// there, also where a call keeps no events.
    pub interpolate: u32,
    /// Reserves memory for so many live shots, so that firing them does not allocate.
    pub capacity: u32,
    /// `QUARREL_DRAG_CONSTANT` by default.
    pub drag: QuarrelDrag,
    /// What a shot that steers does when its target is removed. By default `QUARREL_LOST_FLY_ON`.
    pub when_lost: QuarrelLost,
    /// The length of `drag_table`.
    pub drag_table_count: u32,
    /// The length of `speed_curve`.
    pub speed_curve_count: u32,
    /// The length of `turn_curve`.
    pub turn_curve_count: u32,
    /// The length of `wave_amplitude`.
    pub wave_amplitude_count: u32,
    /// The length of `stages`.
    pub stage_count: u32,
    /// Not used.
    pub reserved: u32,
    /// A shot collides as a sphere of this radius, and the air acts on pi x radius^2, so a kind with
    /// drag or lift must have one (m).
    pub radius: f64,
    /// The mass of a shot (kg). Unset, 1.
    pub mass: f64,
    /// From tip to tip: for lift and attitude, and of a capsule (m). Unset, twice the radius.
    pub length: f64,
    /// The age at which a shot expires (s). Unset, none.
    pub lifetime: f64,
    /// The length of path after which a shot expires (m). Unset, none.
    pub max_distance: f64,
    /// A faster shot is slowed to this at once (m/s). Unset, none, but 100 for a rocket.
    pub max_speed: f64,
    /// Multiplies the world's gravity (from -1000 to 1000). Unset, 1, but 0 for a kind that steers.
    pub gravity_scale: f64,
    /// The rate at which velocity decays (1/s).
    pub damping: f64,
    /// The constant Cd in the drag 1/2 rho u^2 * pir^2 * Cd.
    pub drag_coefficient: f64,
    /// The c in the spin lift c * l * rho * 2pir^2 * (omega x u); 0.785 suits a cylinder.
    pub lift_coefficient: f64,
    /// The rate at which spin decays (1/s).
    pub spin_decay: f64,
    /// Gives the shot a nose that the air swings, with the moment rho u^2 * volume * alpha times this.
    /// Positive turns the nose into the wind, as on an arrow.
    pub pitch_coefficient: f64,
    /// Gives the shot a nose, and makes spin about it push sideways with a force of the lift law's
    /// size. Positive sends right-handed spin to the right; in left-handed axes, give the opposite
    /// spin.
    pub drift_coefficient: f64,
    /// The moment of inertia that resists the nose's swing (kg*m^2). Unset, a solid cylinder's.
    pub inertia: f64,
    /// The rate at which the nose's swing decays (1/s).
    pub angular_damping: f64,
    /// Seconds that pass for its shots in each second of the world: below 1 is slow motion, and 0
    /// freezes them (from 0 to 100). Their velocities, lifetimes and curves are all in their own time.
    /// Unset, 1.
    pub time_scale: f64,
    /// When a shot ends by a hit or expires, each target within this of it gets a burst event (m). One
    /// that it struck gets a hit first, unless the kind steers and bursts on contact. Unset, none.
    pub burst_radius: f64,
    /// Swings a second of `wave_amplitude`.
    pub wave_frequency: f64,
    /// With `stages`, the limit of the gyros in radians a second. Unset, pi if a stage needs them.
    pub turn_rate: f64,
    /// Makes shots bounce off obstacles, where they would end. May be NULL.
    pub bounce: *const QuarrelBounce,
    /// Drag coefficients, as `drag` says. May be NULL.
    pub drag_table: *const QuarrelCurvePoint,
    /// Multiplies how far a shot moves, by its age (from 0 to 1000). Its velocity reads as it would
    /// without, so a shot that is brought to a stop keeps its heading. May be NULL.
    pub speed_curve: *const QuarrelCurvePoint,
    /// Turns the velocity at this rate, by the shot's age: about up, or in 2D from +x toward +y (rad/s,
    /// from -6283.19 to 6283.18). May be NULL.
    pub turn_curve: *const QuarrelCurvePoint,
    /// Swings a shot so many metres to each side of its path, by its age. May be NULL.
    pub wave_amplitude: *const QuarrelCurvePoint,
    /// Makes its shots turn toward their goals. May be NULL.
    pub homing: *const QuarrelHoming,
    /// Makes its shots stop on their goals. May be NULL.
    pub arrive: *const QuarrelArrive,
    /// Makes its shots rockets. May be NULL.
    pub rocket: *const QuarrelRocket,
    /// Makes its shots go through these stages in order, and burst after the last. May be NULL.
    pub stages: *const QuarrelStage,
    /// A shot that finds its own goal takes none that is farther off than this (m). Unset, any.
    pub seek_range: f64,
    /// How much of obstacles a shot can go through, as thickness times resistance (m). It leaves each
    /// at its speed times the root of the share of this that is then left. Unset, none.
    pub penetration: f64,
    /// A shot bursts when the surface of a target that it may hit comes this near to its centre (m).
    /// Unset, none.
    pub trigger_radius: f64,
    /// A shot that stays in a body which it passes through hits that again at this interval, and never
    /// sooner (s). Unset, only once it has been clear.
    pub rehit_time: f64,
    /// The path that a shot has flown in so long touches targets too, as a curved laser does (s).
    /// Unset, none.
    pub tail_time: f64,
    /// The length of `lift_table`.
    pub lift_table_count: u32,
    /// Flag. Makes events tell the length of the path so far (8 bytes more). A `max_distance` or a
    /// `penetration` does so too.
    pub keeps_distance: u32,
    /// For how long its shots pass through their owner. By default `QUARREL_SPARES_OWNER_UNTIL_CLEAR`.
    pub spares_owner: QuarrelSparesOwner,
    /// The collision layers of the targets that its burst catches.
    pub burst_layers: u32,
    /// A shot that finds its own goal takes none that an obstacle on these collision layers hides.
    pub seek_sight: u32,
    /// Flag. Keeps the time at which each shot was fired (16 bytes more), for ages.
    pub keeps_age: u32,
    /// The collision layers of the obstacles that shield from its burst.
    pub burst_cover: u32,
    /// Its shots shoot down those whose kinds are on these layers of shots, and end too.
    pub intercepts: u32,
    /// What a shot is to targets. To obstacles it is always a sphere. By default
    /// `QUARREL_SHOT_SHAPE_SPHERE`.
    pub shape: QuarrelShotShape,
    /// Not used.
    pub reserved_46: u32,
    /// Lift coefficients by radius x spin ÷ airspeed, in place of `lift_coefficient`. May be NULL.
    pub lift_table: *const QuarrelCurvePoint,
    /// Makes its shots circle their goals. May be NULL.
    pub orbit: *const QuarrelOrbit,
    /// Where a target would stop a shot, it turns toward another instead. May be NULL.
    pub chain: *const QuarrelChain,
}

growable!(QuarrelKindDef.stages);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelKindDef {
    fn default() -> Self {
        QuarrelKindDef {
            struct_size: Default::default(),
            pierce: 0,
            hits: 4294967295,
            layers: 1,
            ends_on: Default::default(),
            bounces_on: Default::default(),
            pierces_on: Default::default(),
            sticks_on: Default::default(),
            interpolate: 0,
            capacity: 0,
            drag: Default::default(),
            when_lost: 0,
            drag_table_count: Default::default(),
            speed_curve_count: Default::default(),
            turn_curve_count: Default::default(),
            wave_amplitude_count: Default::default(),
            stage_count: Default::default(),
            reserved: Default::default(),
            radius: 0.0,
            mass: QUARREL_UNSET,
            length: QUARREL_UNSET,
            lifetime: QUARREL_UNSET,
            max_distance: QUARREL_UNSET,
            max_speed: QUARREL_UNSET,
            gravity_scale: QUARREL_UNSET,
            damping: 0.0,
            drag_coefficient: 0.0,
            lift_coefficient: 0.0,
            spin_decay: 0.0,
            pitch_coefficient: 0.0,
            drift_coefficient: 0.0,
            inertia: QUARREL_UNSET,
            angular_damping: 0.0,
            time_scale: QUARREL_UNSET,
            burst_radius: QUARREL_UNSET,
            wave_frequency: Default::default(),
            turn_rate: QUARREL_UNSET,
            bounce: std::ptr::null(),
            drag_table: std::ptr::null(),
            speed_curve: std::ptr::null(),
            turn_curve: std::ptr::null(),
            wave_amplitude: std::ptr::null(),
            homing: std::ptr::null(),
            arrive: std::ptr::null(),
            rocket: std::ptr::null(),
            stages: std::ptr::null(),
            seek_range: QUARREL_UNSET,
            penetration: QUARREL_UNSET,
            trigger_radius: QUARREL_UNSET,
            rehit_time: QUARREL_UNSET,
            tail_time: QUARREL_UNSET,
            lift_table_count: Default::default(),
            keeps_distance: 0,
            spares_owner: 0,
            burst_layers: 0,
            seek_sight: 0,
            keeps_age: 0,
            burst_cover: 0,
            intercepts: 0,
            shape: 0,
            reserved_46: Default::default(),
            lift_table: std::ptr::null(),
            orbit: std::ptr::null(),
            chain: std::ptr::null(),
        }
    }
}

impl QuarrelKindDef {
    pub(crate) unsafe fn fill_kind(&self, mut def: Kind) -> Outcome<Kind> {
        set!(def.radius(given(self.radius)));
        set!(def.mass(given(self.mass)));
        set!(def.length(given(self.length)));
        set!(def.max_speed(given(self.max_speed)));
        set!(def.gravity_scale(given(self.gravity_scale)));
        set!(def.damping(given(self.damping)));
        set!(def.drag_coefficient(given(self.drag_coefficient)));
        set!(def.lift_coefficient(given(self.lift_coefficient)));
        set!(def.spin_decay(given(self.spin_decay)));
        set!(def.pitch_coefficient(given(self.pitch_coefficient)));
        set!(def.drift_coefficient(given(self.drift_coefficient)));
        set!(def.inertia(given(self.inertia)));
        set!(def.angular_damping(given(self.angular_damping)));
        set!(def.time_scale(given(self.time_scale)));
        set!(def.speed_curve(curve("speed_curve", self.speed_curve, self.speed_curve_count)?));
        set!(def.turn_curve(curve("turn_curve", self.turn_curve, self.turn_curve_count)?));
        set!(def.max_distance(given(self.max_distance)));
        set!(def.keeps_distance(Some(flag("keeps_distance", self.keeps_distance)?)));
        set!(def.lifetime(given(self.lifetime)));
        set!(def.pierce(Some(self.pierce as _)));
        set!(
            def.bounce(
                read_optional("bounce", self.bounce)?.map(QuarrelBounce::build).transpose()?
            )
        );
        set!(def.hits(Some(self.hits as _)));
        set!(def.layers(Some(self.layers as _)));
        set!(def.burst_radius(given(self.burst_radius)));
        set!(def.interpolate(Some(flag("interpolate", self.interpolate)?)));
        set!(def.when_lost(Some(word("when_lost", self.when_lost)?)));
        set!(def.spares_owner(Some(word("spares_owner", self.spares_owner)?)));
        set!(def.burst_layers(Some(self.burst_layers as _)));
        set!(def.seek_range(given(self.seek_range)));
        set!(def.seek_sight(Some(self.seek_sight as _)));
        set!(def.keeps_age(Some(flag("keeps_age", self.keeps_age)?)));
        set!(def.penetration(given(self.penetration)));
        set!(def.trigger_radius(given(self.trigger_radius)));
        set!(def.burst_cover(Some(self.burst_cover as _)));
        set!(def.intercepts(Some(self.intercepts as _)));
        set!(def.chain(read_optional("chain", self.chain)?.map(QuarrelChain::build).transpose()?));
        set!(def.rehit_time(given(self.rehit_time)));
        set!(def.shape(Some(word("shape", self.shape)?)));
        set!(def.tail_time(given(self.tail_time)));
        set!(def.capacity(Some(self.capacity as _)));
        Ok(def)
    }
}

/// Fills a `QuarrelKindDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_kind_def(
    def: *mut QuarrelKindDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Where sounds are heard from.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelListener {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag. Makes sound take time to reach it.
    pub delay: u32,
    /// Where it hears from.
    pub position: QuarrelVec3,
    /// It shifts pitches, and does not move the listener.
    pub velocity: QuarrelVec3,
    /// The direction of its right ear. If zero, +x.
    pub right: QuarrelVec3,
    /// Multiplies all that it hears (from 0 to 100). Unset, 1.
    pub volume: f64,
    /// Multiplies the speeds in Doppler's law: 0 for no shift (from 0 to 10). Unset, 1.
    pub doppler: f64,
    /// In the world's units. Unset, 343.
    pub speed_of_sound: f64,
}

growable!(QuarrelListener.speed_of_sound);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelListener {
    fn default() -> Self {
        QuarrelListener {
            struct_size: Default::default(),
            delay: 0,
            position: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            right: Default::default(),
            volume: QUARREL_UNSET,
            doppler: QUARREL_UNSET,
            speed_of_sound: QUARREL_UNSET,
        }
    }
}

impl QuarrelListener {
    pub(crate) fn fill_listener(&self, mut def: Listener) -> Outcome<Listener> {
        set!(def.position(Some(self.position.get())));
        set!(def.velocity(Some(self.velocity.get())));
        set!(def.right(self.right.given()));
        set!(def.volume(given(self.volume)));
        set!(def.doppler(given(self.doppler)));
        set!(def.speed_of_sound(given(self.speed_of_sound)));
        set!(def.delay(Some(flag("delay", self.delay)?)));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Listener> {
        self.fill_listener(Listener::blank())
    }
}

/// Fills a `QuarrelListener` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_listener(
    def: *mut QuarrelListener,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// What a surface is made of: how it changes the bounce of what strikes it. Targets, obstacles, the
/// triangles of a mesh and the game's own hits have one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelMaterial {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Multiplies the restitution of what bounces off it, up to a restitution of 1 (from 0 to 1000). By
    /// default 1.
    pub restitution_scale: f64,
    /// Multiplies the friction of what bounces or slides on it (from 0 to 1000). By default 1.
    pub friction_scale: f64,
    /// What a metre of an obstacle costs a shot that penetrates. Unset, 1.
    pub resistance: f64,
    /// Multiplies the rolling resistance of a ball on it (from 0 to 1000). Unset, 1.
    pub rolling_scale: f64,
}

growable!(QuarrelMaterial.friction_scale);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelMaterial {
    fn default() -> Self {
        QuarrelMaterial {
            struct_size: Default::default(),
            reserved: Default::default(),
            restitution_scale: 1.0,
            friction_scale: 1.0,
            resistance: QUARREL_UNSET,
            rolling_scale: QUARREL_UNSET,
        }
    }
}

impl QuarrelMaterial {
    pub(crate) fn fill_material(&self, mut def: Material) -> Outcome<Material> {
        set!(def.restitution_scale(given(self.restitution_scale)));
        set!(def.friction_scale(given(self.friction_scale)));
        set!(def.resistance(given(self.resistance)));
        set!(def.rolling_scale(given(self.rolling_scale)));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Material> {
        self.fill_material(Material::blank())
    }
}

/// Fills a `QuarrelMaterial` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_material(
    def: *mut QuarrelMaterial,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Steering that circles the goal, from the bearing at which the shot was fired: about up, or in 2D
/// from +x toward +y. A shot with no goal circles its owner. It never hits what it circles.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelOrbit {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The length of `radius_curve`.
    pub radius_curve_count: u32,
    /// The length of `rate_curve`.
    pub rate_curve_count: u32,
    /// Not used.
    pub reserved: u32,
    /// Metres. It must be set, unless there is a curve.
    pub radius: f64,
    /// Radians a second. It must be set, unless there is a curve.
    pub rate: f64,
    /// The radius by the time since its stage began, in place of `radius`. May be NULL.
    pub radius_curve: *const QuarrelCurvePoint,
    /// The rate by the time since its stage began, in place of `rate`. May be NULL.
    pub rate_curve: *const QuarrelCurvePoint,
}

growable!(QuarrelOrbit.rate_curve);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelOrbit {
    fn default() -> Self {
        QuarrelOrbit {
            struct_size: Default::default(),
            radius_curve_count: Default::default(),
            rate_curve_count: Default::default(),
            reserved: Default::default(),
            radius: QUARREL_UNSET,
            rate: QUARREL_UNSET,
            radius_curve: std::ptr::null(),
            rate_curve: std::ptr::null(),
        }
    }
}

/// Fills a `QuarrelOrbit` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_orbit(
    def: *mut QuarrelOrbit,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// One volley: shots of one kind, laid out round a heading.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelPattern {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// `QUARREL_LAYOUT_RING` by default.
    pub layout: QuarrelLayout,
    /// Shots in a volley.
    pub count: u32,
    /// Not used.
    pub reserved: u32,
    /// The kind of its shots. It must be set.
    pub kind: QuarrelKindId,
    /// Radians from side to side, of a fan or a cone.
    pub angle: f64,
    /// The heading's turn about the axis from each volley to the next: on a ring, a spiral (rad, from
    /// -6.29 to 6.28).
    pub twist: f64,
    /// At the muzzle (m/s). By default 10.
    pub speed: f64,
    /// Each shot's speed is changed at random by up to this, either way (m/s).
    pub speed_spread: f64,
    /// Each shot's direction is changed at random by up to this (rad, from 0 to 3.14).
    pub spread: f64,
    /// How far from the muzzle, along its own direction, each shot starts (m).
    pub offset: f64,
    /// The fraction of the velocity of what fires it that is added to each shot's (from -1000 to 1000).
    pub inherit_velocity: f64,
    /// The heading: a ring's first shot, or the middle of a fan or a cone. If zero, +x; for a release,
    /// out of the obstacle that the shot touched, or else along its velocity.
    pub direction: QuarrelVec3,
    /// What rings, fans and twists turn about in 3D. In 2D it is always z. If zero, up.
    pub axis: QuarrelVec3,
    /// A shot's own radius, for what it touches (m). The air still acts on its kind's. Unset,
    /// unchanged.
    pub radius: f64,
    /// Heads each volley at where a target is then, for as long as that exists. Or 0.
    pub point_at: QuarrelColliderId,
    /// How many targets it passes through in all, in place of its kind's number. `QUARREL_NO_COUNT` by
    /// default: unchanged.
    pub pierce: u32,
    /// How often it bounces in all, in place of its kind's limit. The kind must bounce.
    /// `QUARREL_NO_COUNT` by default: unchanged.
    pub bounce_limit: u32,
    /// Flag: `hits` counts.
    pub sets_hits: u32,
    /// The collision layers that it touches, in place of its kind's.
    pub hits: u32,
}

growable!(QuarrelPattern.axis);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelPattern {
    fn default() -> Self {
        QuarrelPattern {
            struct_size: Default::default(),
            layout: Default::default(),
            count: 1,
            reserved: Default::default(),
            kind: Default::default(),
            angle: Default::default(),
            twist: 0.0,
            speed: 10.0,
            speed_spread: 0.0,
            spread: 0.0,
            offset: 0.0,
            inherit_velocity: 0.0,
            direction: Default::default(),
            axis: Default::default(),
            radius: QUARREL_UNSET,
            point_at: Default::default(),
            pierce: QUARREL_NO_COUNT,
            bounce_limit: QUARREL_NO_COUNT,
            sets_hits: Default::default(),
            hits: Default::default(),
        }
    }
}

impl QuarrelPattern {
    pub(crate) fn fill_pattern(&self, mut def: Pattern) -> Outcome<Pattern> {
        set!(def.kind(Some(Id::from_c("kind", self.kind)?)));
        set!(def.count(Some(self.count as _)));
        set!(def.twist(given(self.twist)));
        set!(def.speed(given(self.speed)));
        set!(def.speed_spread(given(self.speed_spread)));
        set!(def.spread(given(self.spread)));
        set!(def.offset(given(self.offset)));
        set!(def.inherit_velocity(given(self.inherit_velocity)));
        set!(def.direction(self.direction.given()));
        set!(def.axis(self.axis.given()));
        set!(def.radius(given(self.radius)));
        set!(def.pierce(given_count(self.pierce).map(|it| it as _)));
        set!(def.bounce_limit(given_count(self.bounce_limit).map(|it| it as _)));
        set!(def.hits(flagged("hits", self.sets_hits, self.hits)?));
        set!(def.point_at(Id::optional("point_at", self.point_at)?));
        Ok(def)
    }
}

/// Fills a `QuarrelPattern` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_pattern(
    def: *mut QuarrelPattern,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Where a target or an obstacle is now, and how it moves from here on.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelPose {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Of the shape's origin.
    pub position: QuarrelVec3,
    /// It keeps moving until the game says otherwise (m/s).
    pub velocity: QuarrelVec3,
    /// Gravity does not act on colliders (m/s^2).
    pub acceleration: QuarrelVec3,
    /// Turns the shape about its position. If zero, as it is.
    pub rotation: QuarrelQuat,
    /// It keeps turning about its position, right-handed about this axis (rad/s). In 2D that is z.
    pub angular_velocity: QuarrelVec3,
}

growable!(QuarrelPose.rotation);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelPose {
    fn default() -> Self {
        QuarrelPose {
            struct_size: Default::default(),
            reserved: Default::default(),
            position: Default::default(),
            velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            acceleration: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            rotation: Default::default(),
            angular_velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
        }
    }
}

impl QuarrelPose {
    pub(crate) fn fill_pose(&self, mut def: Pose) -> Outcome<Pose> {
        set!(def.velocity(Some(self.velocity.get())));
        set!(def.acceleration(Some(self.acceleration.get())));
        set!(def.rotation(self.rotation.given()));
        set!(def.angular_velocity(Some(self.angular_velocity.get())));
        Ok(def)
    }
}

/// Fills a `QuarrelPose` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_pose(
    def: *mut QuarrelPose,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Picks the shots that overlap a shape and are on certain layers. By default, all shots.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelRegion {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// `QUARREL_SHAPE_EVERYWHERE` by default. A plane picks all that is behind it.
    pub shape: QuarrelShape,
    /// Picks only shots whose kind is on one of these layers. By default all.
    pub layers: u32,
    /// Not used.
    pub reserved: u32,
    /// Of a sphere's or a box's centre, or a point of a plane.
    pub position: QuarrelVec3,
    /// Of a sphere or a capsule.
    pub radius: f64,
    /// A box's full edges.
    pub size: QuarrelVec3,
    /// Away from what a plane picks.
    pub normal: QuarrelVec3,
    /// One end of a capsule.
    pub from: QuarrelVec3,
    /// Its other end.
    pub to: QuarrelVec3,
    /// Turns the shape about its centre.
    pub rotation: QuarrelQuat,
}

growable!(QuarrelRegion.rotation);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelRegion {
    fn default() -> Self {
        QuarrelRegion {
            struct_size: Default::default(),
            shape: QUARREL_SHAPE_EVERYWHERE,
            layers: 4294967295,
            reserved: Default::default(),
            position: Default::default(),
            radius: Default::default(),
            size: Default::default(),
            normal: Default::default(),
            from: Default::default(),
            to: Default::default(),
            rotation: Default::default(),
        }
    }
}

impl QuarrelRegion {
    pub(crate) fn fill_region(&self, mut def: Region) -> Outcome<Region> {
        set!(def.layers(Some(self.layers as _)));
        Ok(def)
    }
}

/// Fills a `QuarrelRegion` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_region(
    def: *mut QuarrelRegion,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// A craft with one thruster and gyros that leaves its station, stops, turns, waits, and flies to
/// meet its goal. Its kind's `max_speed` is 100 m/s by default.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelRocket {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag. In its last stage it points straight at the lead point.
    pub classic_terminal: u32,
    /// The force of its thruster, so set the kind's `mass` (N). It must be set.
    pub thrust: f64,
    /// The limit of its gyros (rad/s). By default pi.
    pub turn_rate: f64,
    /// How long it has full thrust straight ahead, unarmed (s). By default 1.
    pub boost_time: f64,
    /// How long it holds before the cruise (s).
    pub wait_time: f64,
    /// How far from the lead point the cruise ends (m). By default 1000.
    pub terminal_distance: f64,
    /// Once armed, it bursts this near to its goal (m). By default 5.
    pub burst_distance: f64,
    /// The proportional gain of the cruise. By default 6.
    pub kp: f64,
    /// The derivative gain of the cruise. By default 480.
    pub kd: f64,
    /// The time after which braking and turning each end, done or not (s). Unset, none.
    pub timeout: f64,
}

growable!(QuarrelRocket.timeout);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelRocket {
    fn default() -> Self {
        QuarrelRocket {
            struct_size: Default::default(),
            classic_terminal: 0,
            thrust: QUARREL_UNSET,
            turn_rate: std::f64::consts::PI,
            boost_time: 1.0,
            wait_time: 0.0,
            terminal_distance: 1000.0,
            burst_distance: 5.0,
            kp: 6.0,
            kd: 480.0,
            timeout: QUARREL_UNSET,
        }
    }
}

impl QuarrelRocket {
    pub(crate) fn fill_rocket(&self, mut def: Rocket) -> Outcome<Rocket> {
        set!(def.thrust(Some(required("thrust", self.thrust)?)));
        set!(def.turn_rate(given(self.turn_rate)));
        set!(def.boost_time(given(self.boost_time)));
        set!(def.wait_time(given(self.wait_time)));
        set!(def.terminal_distance(given(self.terminal_distance)));
        set!(def.burst_distance(given(self.burst_distance)));
        set!(def.kp(given(self.kp)));
        set!(def.kd(given(self.kd)));
        set!(def.classic_terminal(Some(flag("classic_terminal", self.classic_terminal)?)));
        set!(def.timeout(given(self.timeout)));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Rocket> {
        self.fill_rocket(Rocket::blank())
    }
}

/// Fills a `QuarrelRocket` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_rocket(
    def: *mut QuarrelRocket,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Someone who waits, then runs from a standstill straight to wherever the shot will be.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelRunner {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Of its feet, when the prediction starts (m).
    pub position: QuarrelVec3,
    /// Its top speed (m/s). It must be set.
    pub speed: f64,
    /// How fast it gains speed (m/s^2). Unset, at top speed at once.
    pub acceleration: f64,
    /// The level distance from which it can touch the shot's centre (m).
    pub reach: f64,
    /// The greatest height of the shot's centre above its feet (m). Unset, any.
    pub reach_height: f64,
    /// The time before it starts to run (s). It touches what comes within reach meanwhile.
    pub reaction_time: f64,
}

growable!(QuarrelRunner.reaction_time);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelRunner {
    fn default() -> Self {
        QuarrelRunner {
            struct_size: Default::default(),
            reserved: Default::default(),
            position: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            speed: QUARREL_UNSET,
            acceleration: QUARREL_UNSET,
            reach: 0.0,
            reach_height: QUARREL_UNSET,
            reaction_time: 0.0,
        }
    }
}

impl QuarrelRunner {
    pub(crate) fn fill_runner(&self, mut def: Runner) -> Outcome<Runner> {
        set!(def.position(Some(self.position.get())));
        set!(def.speed(Some(required("speed", self.speed)?)));
        set!(def.acceleration(given(self.acceleration)));
        set!(def.reach(given(self.reach)));
        set!(def.reach_height(given(self.reach_height)));
        set!(def.reaction_time(given(self.reaction_time)));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Runner> {
        self.fill_runner(Runner::blank())
    }
}

/// Fills a `QuarrelRunner` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_runner(
    def: *mut QuarrelRunner,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// A question for `nearest` and `search`: which targets are round a point.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelSearch {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The collision layers of the targets. By default all.
    pub layers: u32,
    /// The most targets to list. `QUARREL_NO_COUNT` by default: all.
    pub count: u32,
    /// Leaves out each target whose centre an obstacle on these collision layers hides.
    pub sight: u32,
    /// Where it looks from (m).
    pub center: QuarrelVec3,
    /// The farthest that a target's surface may be (m). Unset, any.
    pub range: f64,
    /// The middle of the cone that `view` gives. If zero, none.
    pub direction: QuarrelVec3,
    /// A target's centre must be in a cone that is this wide, from side to side (rad). Unset, all
    /// round.
    pub view: f64,
    /// A target to leave out, with the rest of its body: the one who looks. Or 0.
    pub owner: QuarrelColliderId,
}

growable!(QuarrelSearch.owner);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelSearch {
    fn default() -> Self {
        QuarrelSearch {
            struct_size: Default::default(),
            layers: 4294967295,
            count: QUARREL_NO_COUNT,
            sight: 0,
            center: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            range: QUARREL_UNSET,
            direction: Default::default(),
            view: QUARREL_UNSET,
            owner: Default::default(),
        }
    }
}

impl QuarrelSearch {
    pub(crate) fn fill_search(&self, mut def: Search) -> Outcome<Search> {
        set!(def.center(Some(self.center.get())));
        set!(def.range(given(self.range)));
        set!(def.layers(Some(self.layers as _)));
        set!(def.count(given_count(self.count).map(|it| it as _)));
        set!(def.direction(self.direction.given()));
        set!(def.view(given(self.view)));
        set!(def.sight(Some(self.sight as _)));
        set!(def.owner(Id::optional("owner", self.owner)?));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Search> {
        self.fill_search(Search::blank())
    }
}

/// Fills a `QuarrelSearch` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_search(
    def: *mut QuarrelSearch,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// A shot that is about to be fired.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelShot {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag. Keeps a flight report. Such a shot flies the same path, but takes the slow way through
    /// every tick.
    pub report: u32,
    /// Flag. Keeps a rocket ready, at its velocity, until it is launched.
    pub held: u32,
    /// Not used.
    pub reserved: u32,
    /// Its kind. It must be set.
    pub kind: QuarrelKindId,
    /// Of the muzzle (m).
    pub position: QuarrelVec3,
    /// At the muzzle (m/s).
    pub velocity: QuarrelVec3,
    /// The game's own number for it, which its events carry.
    pub tag: u64,
    /// The shooter's own velocity, which is added to the muzzle velocity (m/s).
    pub carrier_velocity: QuarrelVec3,
    /// Right-handed (rad/s). Only kinds with lift, a nose or a rolling ball keep it.
    pub spin: QuarrelVec3,
    /// Where a kind with a nose points at first. If zero, along its velocity, or up.
    pub nose: QuarrelVec3,
    /// How far into the next tick it is fired, from 0 up to but without 1.
    pub fraction: f64,
    /// The age at which it expires: a fuse (s). Unset, its kind's.
    pub lifetime: f64,
    /// A target that it passes through for as long as its kind says. Or 0.
    pub owner: QuarrelColliderId,
    /// One of the game's own colliders that it never hits, such as its shooter's. `QUARREL_NO_NUMBER`
    /// by default: none.
    pub ignore: u64,
    /// With the world's seed, decides its wobble.
    pub seed: u64,
    /// What it steers for, if its kind steers.
    pub goal: QuarrelGoal,
    /// A rocket's own settings.
    pub station: QuarrelStation,
    /// A shot's own radius, for what it touches (m). The air still acts on its kind's. Unset,
    /// unchanged.
    pub radius: f64,
    /// It never hits a target or an obstacle with this tag, such as the turret that it starts in.
    /// `QUARREL_NO_NUMBER` by default: none.
    pub ignore_tag: u64,
    /// How many targets it passes through in all, in place of its kind's number. `QUARREL_NO_COUNT` by
    /// default: unchanged.
    pub pierce: u32,
    /// How often it bounces in all, in place of its kind's limit. The kind must bounce.
    /// `QUARREL_NO_COUNT` by default: unchanged.
    pub bounce_limit: u32,
    /// Flag: `hits` counts.
    pub sets_hits: u32,
    /// The collision layers that it touches, in place of its kind's.
    pub hits: u32,
}

growable!(QuarrelShot.station);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelShot {
    fn default() -> Self {
        QuarrelShot {
            struct_size: Default::default(),
            report: 0,
            held: 0,
            reserved: Default::default(),
            kind: Default::default(),
            position: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            tag: 0,
            carrier_velocity: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            spin: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            nose: Default::default(),
            fraction: 0.0,
            lifetime: QUARREL_UNSET,
            owner: Default::default(),
            ignore: QUARREL_NO_NUMBER,
            seed: 0,
            goal: Default::default(),
            station: Default::default(),
            radius: QUARREL_UNSET,
            ignore_tag: QUARREL_NO_NUMBER,
            pierce: QUARREL_NO_COUNT,
            bounce_limit: QUARREL_NO_COUNT,
            sets_hits: Default::default(),
            hits: Default::default(),
        }
    }
}

impl QuarrelShot {
    pub(crate) fn fill_shot(&self, mut def: Shot) -> Outcome<Shot> {
        set!(def.kind(Some(Id::from_c("kind", self.kind)?)));
        set!(def.position(Some(self.position.get())));
        set!(def.velocity(Some(self.velocity.get())));
        set!(def.carrier_velocity(Some(self.carrier_velocity.get())));
        set!(def.spin(Some(self.spin.get())));
        set!(def.nose(self.nose.given()));
        set!(def.fraction(given(self.fraction)));
        set!(def.lifetime(given(self.lifetime)));
        set!(def.owner(Id::optional("owner", self.owner)?));
        set!(def.ignore(given_number(self.ignore)));
        set!(def.tag(Some(self.tag)));
        set!(def.report(Some(flag("report", self.report)?)));
        set!(def.held(Some(flag("held", self.held)?)));
        set!(def.seed(Some(self.seed)));
        set!(def.radius(given(self.radius)));
        set!(def.pierce(given_count(self.pierce).map(|it| it as _)));
        set!(def.bounce_limit(given_count(self.bounce_limit).map(|it| it as _)));
        set!(def.hits(flagged("hits", self.sets_hits, self.hits)?));
        set!(def.ignore_tag(given_number(self.ignore_tag)));
        Ok(def)
    }
}

/// Fills a `QuarrelShot` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_shot(
    def: *mut QuarrelShot,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// What `quarrel_world_change_shot` sets. All else stays as it is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelShotChange {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: `position` counts.
    pub sets_position: u32,
    /// Flag: `velocity` counts.
    pub sets_velocity: u32,
    /// Flag: `spin` counts.
    pub sets_spin: u32,
    /// Flag: `tag` counts.
    pub sets_tag: u32,
    /// Not used.
    pub reserved: u32,
    /// The shot keeps its id and what is left of its lifetime; its curves and range start anew, and its
    /// script ends. Or 0.
    pub kind: QuarrelKindId,
    /// Teleports the shot: it touches nothing on the way (m).
    pub position: QuarrelVec3,
    /// Its new velocity (m/s).
    pub velocity: QuarrelVec3,
    /// Its new spin (rad/s).
    pub spin: QuarrelVec3,
    /// Where a kind with a nose points. If zero, as it is.
    pub nose: QuarrelVec3,
    /// The time from now until it expires; infinity for never (s). Unset, as it is.
    pub lifetime: f64,
    /// A target that it passes through for as long as its kind says. Or 0.
    pub owner: QuarrelColliderId,
    /// The game's own number for it.
    pub tag: u64,
    /// The target that it steers for, if its kind steers. Or 0.
    pub goal: QuarrelColliderId,
    /// A shot's own radius, for what it touches (m). The air still acts on its kind's. Unset,
    /// unchanged.
    pub radius: f64,
    /// How many targets it passes through in all, in place of its kind's number. `QUARREL_NO_COUNT` by
    /// default: unchanged.
    pub pierce: u32,
    /// How often it bounces in all, in place of its kind's limit. The kind must bounce.
    /// `QUARREL_NO_COUNT` by default: unchanged.
    pub bounce_limit: u32,
    /// Flag: `hits` counts.
    pub sets_hits: u32,
    /// The collision layers that it touches, in place of its kind's.
    pub hits: u32,
}

growable!(QuarrelShotChange.tag);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelShotChange {
    fn default() -> Self {
        QuarrelShotChange {
            struct_size: Default::default(),
            sets_position: Default::default(),
            sets_velocity: Default::default(),
            sets_spin: Default::default(),
            sets_tag: Default::default(),
            reserved: Default::default(),
            kind: Default::default(),
            position: Default::default(),
            velocity: Default::default(),
            spin: Default::default(),
            nose: Default::default(),
            lifetime: QUARREL_UNSET,
            owner: Default::default(),
            tag: Default::default(),
            goal: Default::default(),
            radius: QUARREL_UNSET,
            pierce: QUARREL_NO_COUNT,
            bounce_limit: QUARREL_NO_COUNT,
            sets_hits: Default::default(),
            hits: Default::default(),
        }
    }
}

impl QuarrelShotChange {
    pub(crate) fn fill_shot_change(&self, mut def: ShotChange) -> Outcome<ShotChange> {
        set!(def.kind(Id::optional("kind", self.kind)?));
        set!(def.position(
            flagged("position", self.sets_position, self.position)?.map(QuarrelVec3::get)
        ));
        set!(def.velocity(
            flagged("velocity", self.sets_velocity, self.velocity)?.map(QuarrelVec3::get)
        ));
        set!(def.spin(flagged("spin", self.sets_spin, self.spin)?.map(QuarrelVec3::get)));
        set!(def.nose(self.nose.given()));
        set!(def.lifetime(given(self.lifetime)));
        set!(def.owner(Id::optional("owner", self.owner)?));
        set!(def.tag(flagged("tag", self.sets_tag, self.tag)?));
        set!(def.goal(Id::optional("goal", self.goal)?));
        set!(def.radius(given(self.radius)));
        set!(def.pierce(given_count(self.pierce).map(|it| it as _)));
        set!(def.bounce_limit(given_count(self.bounce_limit).map(|it| it as _)));
        set!(def.hits(flagged("hits", self.sets_hits, self.hits)?));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<ShotChange> {
        self.fill_shot_change(ShotChange::blank())
    }
}

/// Fills a `QuarrelShotChange` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_shot_change(
    def: *mut QuarrelShotChange,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// What an autopilot is told in one step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelSituation {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// What to fly. It must be set.
    pub maneuver: QuarrelManeuver,
    /// The craft's.
    pub position: QuarrelVec3,
    /// The craft's.
    pub velocity: QuarrelVec3,
    /// The direction in which it pushes.
    pub nose: QuarrelVec3,
    /// The goal's.
    pub goal_position: QuarrelVec3,
    /// The goal's.
    pub goal_velocity: QuarrelVec3,
}

growable!(QuarrelSituation.goal_velocity);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelSituation {
    fn default() -> Self {
        QuarrelSituation {
            struct_size: Default::default(),
            maneuver: Default::default(),
            position: Default::default(),
            velocity: Default::default(),
            nose: Default::default(),
            goal_position: Default::default(),
            goal_velocity: Default::default(),
        }
    }
}

/// Fills a `QuarrelSituation` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_situation(
    def: *mut QuarrelSituation,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// A synthesised sound, and how loudly it is played. Carried by a shot, it loops.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelSound {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Multiplies the samples (from 0 to 100). Unset, 1.
    pub volume: f64,
    /// Multiplies the speed of playing (from 0.1 to 10). Unset, 1.
    pub pitch: f64,
    /// Within it the gain is 1, and beyond it this over the distance. Unset, 10.
    pub min_distance: f64,
    /// "launch", "burst", "bounce", "flight", "rocket" or "tone". It must be set.
    pub preset: *const c_char,
}

growable!(QuarrelSound.preset);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelSound {
    fn default() -> Self {
        QuarrelSound {
            struct_size: Default::default(),
            reserved: Default::default(),
            volume: QUARREL_UNSET,
            pitch: QUARREL_UNSET,
            min_distance: QUARREL_UNSET,
            preset: std::ptr::null(),
        }
    }
}

impl QuarrelSound {
    pub(crate) fn fill_sound(&self, mut def: Sound) -> Outcome<Sound> {
        set!(def.volume(given(self.volume)));
        set!(def.pitch(given(self.pitch)));
        set!(def.min_distance(given(self.min_distance)));
        Ok(def)
    }
}

/// Fills a `QuarrelSound` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_sound(
    def: *mut QuarrelSound,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// One part of a flight. It coasts unless one of `homing`, `arrive`, `orbit` and `maneuver` is set.
/// The first `until_*` that comes true ends it; by default none is set.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelStage {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// `QUARREL_MANEUVER_NONE` by default.
    pub maneuver: QuarrelManeuver,
    /// Flag, or by default `QUARREL_NO_COUNT`: as for any shot. Armed, a contact that ends the shot is
    /// a burst. Unarmed, it is a hit with no burst radius: a dud.
    pub armed: u32,
    /// Flag, set by default. It obeys the command to detonate.
    pub detonable: u32,
    /// Flag. Its arrive has arrived.
    pub until_arrived: u32,
    /// Flag. The game sends the command to launch.
    pub until_launch: u32,
    /// So long of the stage has passed (s). Unset, none.
    pub until_time: f64,
    /// It comes this near to the goal, or in a maneuver to the lead point (m). Unset, none.
    pub until_nearer: f64,
    /// It is farther away than this (m). Unset, none.
    pub until_farther: f64,
    /// Its speed is below this (m/s). Unset, none.
    pub until_slower: f64,
    /// Its speed is above this (m/s). Unset, none.
    pub until_faster: f64,
    /// It heads within this angle of the goal (rad). Unset, none.
    pub until_aligned: f64,
    /// A force along the nose, or along the velocity of a shot that has none (N).
    pub thrust: f64,
    /// It bursts when its centre comes this near to the goal; at 0 it does not (m).
    pub burst_distance: f64,
    /// The proportional gain of `QUARREL_MANEUVER_CRUISE`; 6 by default.
    pub kp: f64,
    /// Its derivative gain; 480 by default.
    pub kd: f64,
    /// It must be set.
    pub name: *const c_char,
    /// May be NULL.
    pub homing: *const QuarrelHoming,
    /// May be NULL.
    pub arrive: *const QuarrelArrive,
    /// Not used.
    pub reserved_wide_19: u64,
    /// May be NULL.
    pub orbit: *const QuarrelOrbit,
}

growable!(QuarrelStage.arrive);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelStage {
    fn default() -> Self {
        QuarrelStage {
            struct_size: Default::default(),
            maneuver: Default::default(),
            armed: QUARREL_NO_COUNT,
            detonable: 1,
            until_arrived: 0,
            until_launch: 0,
            until_time: QUARREL_UNSET,
            until_nearer: QUARREL_UNSET,
            until_farther: QUARREL_UNSET,
            until_slower: QUARREL_UNSET,
            until_faster: QUARREL_UNSET,
            until_aligned: QUARREL_UNSET,
            thrust: 0.0,
            burst_distance: 0.0,
            kp: QuarrelRocket::default().kp,
            kd: QuarrelRocket::default().kd,
            name: std::ptr::null(),
            homing: std::ptr::null(),
            arrive: std::ptr::null(),
            reserved_wide_19: Default::default(),
            orbit: std::ptr::null(),
        }
    }
}

impl QuarrelStage {
    pub(crate) fn fill_stage(&self, mut def: Stage) -> Outcome<Stage> {
        set!(def.thrust(given(self.thrust)));
        set!(def.burst_distance(given(self.burst_distance)));
        set!(def.armed(given_count(self.armed).map(|it| flag("armed", it)).transpose()?));
        set!(def.detonable(Some(flag("detonable", self.detonable)?)));
        Ok(def)
    }

    pub(crate) fn fill_endings(&self, mut def: Endings) -> Outcome<Endings> {
        set!(def.time(given(self.until_time)));
        set!(def.nearer(given(self.until_nearer)));
        set!(def.farther(given(self.until_farther)));
        set!(def.slower(given(self.until_slower)));
        set!(def.faster(given(self.until_faster)));
        set!(def.aligned(given(self.until_aligned)));
        set!(def.arrived(Some(flag("until_arrived", self.until_arrived)?)));
        set!(def.launch(Some(flag("until_launch", self.until_launch)?)));
        Ok(def)
    }
}

/// Fills a `QuarrelStage` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_stage(
    def: *mut QuarrelStage,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// One rocket's own settings, in place of its kind's. Those that are not set stay the kind's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelStation {
    /// How long it boosts (s). Unset, its kind's.
    pub boost_time: f64,
    /// How long it holds before the cruise (s). Unset, its kind's.
    pub wait_time: f64,
    /// The proportional gain of the cruise. Unset, its kind's.
    pub kp: f64,
    /// The derivative gain of the cruise. Unset, its kind's.
    pub kd: f64,
    /// Once armed, it bursts this near to its goal (m). Unset, its kind's.
    pub burst_distance: f64,
}

#[allow(clippy::derivable_impls)]
impl Default for QuarrelStation {
    fn default() -> Self {
        QuarrelStation {
            boost_time: QUARREL_UNSET,
            wait_time: QUARREL_UNSET,
            kp: QUARREL_UNSET,
            kd: QUARREL_UNSET,
            burst_distance: QUARREL_UNSET,
        }
    }
}

impl QuarrelStation {
    pub(crate) fn fill_station(&self, mut def: Station) -> Outcome<Station> {
        set!(def.boost_time(given(self.boost_time)));
        set!(def.wait_time(given(self.wait_time)));
        set!(def.kp(given(self.kp)));
        set!(def.kd(given(self.kd)));
        set!(def.burst_distance(given(self.burst_distance)));
        Ok(def)
    }

    pub(crate) fn build(self) -> Outcome<Station> {
        self.fill_station(Station::blank())
    }
}

/// What a `World` is made from.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelWorldDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// 3 or 2 (from 2 to 3). In 2D, shapes have no end in z and collisions ignore it. By default 3.
    pub dimensions: u32,
    /// Whose order of operations a tick follows. By default `QUARREL_STEPPER_QUARREL`.
    pub stepper: QuarrelStepper,
    /// Flag. Makes the air's density fall with height.
    pub air_thins: u32,
    /// Firing is refused while so many shots are live. By default 16 million.
    pub max_shots: u32,
    /// A call keeps so many events, and counts the later ones as dropped. By default 1,048,576.
    pub max_events: u32,
    /// Reserves memory for so many events in one call, so that ticks need not allocate.
    pub event_capacity: u32,
    /// The most threads that a tick uses; 0, the default, is one for each core.
    pub threads: u32,
    /// Ticks a second (from 1 to 10000). By default 60.
    pub tick_rate: f64,
    /// The acceleration of free fall (m/s^2). By default 9.81 along -y.
    pub gravity: QuarrelVec3,
    /// Which way heights are measured. If zero, against gravity, or +y without it.
    pub up: QuarrelVec3,
    /// The velocity of the air (m/s).
    pub wind: QuarrelVec3,
    /// The density of the air at height 0 (kg/m^3). By default 1.206.
    pub air_density: f64,
    /// Kinematic viscosity, for drag tables by Reynolds number (m^2/s). By default 1.5e-5.
    pub air_viscosity: f64,
    /// Decides all that is random in the world.
    pub seed: u64,
    /// The least corner of a box that shots end on leaving.
    pub bounds_min: QuarrelVec3,
    /// Its greatest corner.
    pub bounds_max: QuarrelVec3,
    /// Remembers so many ticks of the colliders and the wind, to fire late.
    pub history_ticks: u64,
    /// How many of the world's units a metre is, for a game in pixels (from 0.001 to 10000). All
    /// lengths are then in those units, but densities and viscosity stay in metres. It scales the air,
    /// the default gravity and rest speed, and aim's tolerance. By default 1.
    pub units_per_meter: f64,
}

growable!(QuarrelWorldDef.history_ticks);

#[allow(clippy::derivable_impls)]
impl Default for QuarrelWorldDef {
    fn default() -> Self {
        QuarrelWorldDef {
            struct_size: Default::default(),
            dimensions: 3,
            stepper: 0,
            air_thins: 0,
            max_shots: 16000000,
            max_events: 1048576,
            event_capacity: 0,
            threads: Default::default(),
            tick_rate: 60.0,
            gravity: QuarrelVec3 { x: 0.0, y: -9.81, z: 0.0 },
            up: Default::default(),
            wind: QuarrelVec3 { x: 0.0, y: 0.0, z: 0.0 },
            air_density: 1.206,
            air_viscosity: 1.5e-5,
            seed: 0,
            bounds_min: DVec3::splat(-limits::COORDINATE).export(),
            bounds_max: DVec3::splat(limits::COORDINATE).export(),
            history_ticks: 0,
            units_per_meter: 1.0,
        }
    }
}

impl QuarrelWorldDef {
    pub(crate) fn fill_world_def(&self, mut def: WorldDef) -> Outcome<WorldDef> {
        set!(def.tick_rate(given(self.tick_rate)));
        set!(def.gravity(Some(self.gravity.get())));
        set!(def.up(self.up.given()));
        set!(def.dimensions(Some(self.dimensions as _)));
        set!(def.wind(Some(self.wind.get())));
        set!(def.air_density(given(self.air_density)));
        set!(def.air_viscosity(given(self.air_viscosity)));
        set!(def.air_thins(Some(flag("air_thins", self.air_thins)?)));
        set!(def.stepper(Some(word("stepper", self.stepper)?)));
        set!(def.seed(Some(self.seed)));
        set!(def.max_shots(Some(self.max_shots as _)));
        set!(def.max_events(Some(self.max_events as _)));
        set!(def.history_ticks(Some(self.history_ticks)));
        set!(def.event_capacity(Some(self.event_capacity as _)));
        set!(def.units_per_meter(given(self.units_per_meter)));
        Ok(def)
    }
}

/// Fills a `QuarrelWorldDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_world_def(
    def: *mut QuarrelWorldDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}
