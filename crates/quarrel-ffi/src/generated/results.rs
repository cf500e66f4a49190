//! The structs that the library fills. Written by `cargo xtask generate`.

use super::*;

/// A ball's state.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelBall {
    /// Of its centre.
    pub position: QuarrelVec3,
    /// In the units that it was given in.
    pub velocity: QuarrelVec3,
}

impl Export<QuarrelBall> for Ball<DVec3> {
    #[inline]
    fn export(&self) -> QuarrelBall {
        let it = self;
        QuarrelBall { position: it.position.export(), velocity: it.velocity.export() }
    }
}

/// The first thing that a `Cast` touches.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelCastHit {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// What `collider` is.
    pub collider_type: QuarrelColliderType,
    /// What it touches.
    pub collider: QuarrelColliderId,
    /// That collider's tag.
    pub tag: u64,
    /// How much of the way it has gone, from 0 to 1.
    pub fraction: f64,
    /// The same in metres.
    pub distance: f64,
    /// Where its centre is then.
    pub position: QuarrelVec3,
    /// The point of its surface that touches. For a ray, that is its position.
    pub contact_point: QuarrelVec3,
    /// The unit vector out of the collider.
    pub normal: QuarrelVec3,
    /// If the collider is a mesh, the index of the triangle. Without one, `QUARREL_NO_COUNT`.
    pub triangle: u32,
    /// That triangle's material, if the mesh has any. Without one, `QUARREL_NO_COUNT`.
    pub material: u32,
}

growable!(QuarrelCastHit.normal);

impl Export<QuarrelCastHit> for CastHit {
    #[inline]
    fn export(&self) -> QuarrelCastHit {
        let it = self;
        QuarrelCastHit {
            struct_size: Default::default(),
            collider_type: collider_type(Some(it.collider)),
            collider: it.collider.export(),
            tag: it.tag.export(),
            fraction: it.fraction.export(),
            distance: it.distance.export(),
            position: it.position.export(),
            contact_point: it.contact_point.export(),
            normal: it.normal.export(),
            triangle: it.triangle.export(),
            material: it.material.export(),
        }
    }
}

/// A target that a burst reaches. See `caught` and `quarrel_world_targets_within`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelCaught {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Of a body, the nearest hitbox.
    pub target: QuarrelColliderId,
    /// Its tag.
    pub tag: u64,
    /// Metres from the centre of the burst to its surface; 0 if the centre is inside it.
    pub distance: f64,
    /// The unit vector in which the burst pushes it.
    pub direction: QuarrelVec3,
}

growable!(QuarrelCaught.direction);

impl Export<QuarrelCaught> for Caught {
    #[inline]
    fn export(&self) -> QuarrelCaught {
        let it = self;
        QuarrelCaught {
            struct_size: Default::default(),
            reserved: Default::default(),
            target: it.target.export(),
            tag: it.tag.export(),
            distance: it.distance.export(),
            direction: it.direction.export(),
        }
    }
}

/// A target or an obstacle, as of the end of the last tick or else where the game has since moved
/// it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelColliderState {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Its shape.
    pub shape: QuarrelShape,
    /// What it is to shots.
    pub role: QuarrelRole,
    /// The collision layers that it is on.
    pub layers: u32,
    /// Its id.
    pub id: QuarrelColliderId,
    /// The game's own number for it.
    pub tag: u64,
    /// Of the shape's origin, in metres.
    pub position: QuarrelVec3,
    /// About that origin.
    pub rotation: QuarrelQuat,
    /// Metres a second.
    pub velocity: QuarrelVec3,
    /// Of a sphere or a capsule.
    pub radius: f64,
    /// Before it is turned: a box's full edges, a plane's normal, or half of a capsule's axis.
    pub extent: QuarrelVec3,
    /// Metres to go to the last of its `Waypoints`, and 0 once it is there. Unset if it has none, or
    /// repeats them. Without one, `QUARREL_UNSET`.
    pub route_left: f64,
    /// How many more hits it absorbs, if it counts them. Without one, `QUARREL_NO_COUNT`.
    pub absorbs: u32,
    /// Not used.
    pub reserved_12: u32,
}

growable!(QuarrelColliderState.route_left);

impl Export<QuarrelColliderState> for ColliderState<'_> {
    #[inline]
    fn export(&self) -> QuarrelColliderState {
        let it = self;
        QuarrelColliderState {
            struct_size: Default::default(),
            shape: measures(it.shape).0,
            role: it.role.export(),
            layers: it.layers.export(),
            id: it.id.export(),
            tag: it.tag.export(),
            position: it.position.export(),
            rotation: it.rotation.export(),
            velocity: it.velocity.export(),
            radius: measures(it.shape).1,
            extent: measures(it.shape).2,
            route_left: it.route_left.export(),
            absorbs: it.absorbs.export(),
            reserved_12: Default::default(),
        }
    }
}

/// What an `Autopilot` asks for in one step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelControls {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// The angular velocity for the gyros, in radians a second. In 2D only z is used.
    pub turn: QuarrelVec3,
    /// The fraction of full thrust, from 0 to 1.
    pub throttle: f64,
    /// From the craft to the lead point, in metres.
    pub lead: QuarrelVec3,
}

growable!(QuarrelControls.lead);

impl Export<QuarrelControls> for Controls {
    #[inline]
    fn export(&self) -> QuarrelControls {
        let it = self;
        QuarrelControls {
            struct_size: Default::default(),
            reserved: Default::default(),
            turn: it.turn.export(),
            throttle: it.throttle.export(),
            lead: it.lead.export(),
        }
    }
}

/// The work of one tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelCounters {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Shots that were in flight as it began.
    pub flying: u32,
    /// Shots that were at rest or stuck.
    pub resting: u32,
    /// Shots that needed an exact test, which costs many times their flight. It depends on caches, and
    /// so may differ between worlds that are otherwise the same.
    pub tested: u32,
    /// Changes to targets and obstacles since the tick before.
    pub collider_changes: u32,
    /// Not used.
    pub reserved: u32,
    /// Its events, kept or not.
    pub events: u64,
}

growable!(QuarrelCounters.events);

impl Export<QuarrelCounters> for Counters {
    #[inline]
    fn export(&self) -> QuarrelCounters {
        let it = self;
        QuarrelCounters {
            struct_size: Default::default(),
            flying: it.flying.export(),
            resting: it.resting.export(),
            tested: it.tested.export(),
            collider_changes: it.collider_changes.export(),
            reserved: Default::default(),
            events: it.events.export(),
        }
    }
}

/// A line for the game's own renderer. See `quarrel_world_debug_lines`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelDebugLine {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// What it shows.
    pub sort: QuarrelLineSort,
    /// One end.
    pub from: QuarrelVec3,
    /// The other.
    pub to: QuarrelVec3,
}

growable!(QuarrelDebugLine.to);

impl Export<QuarrelDebugLine> for DebugLine {
    #[inline]
    fn export(&self) -> QuarrelDebugLine {
        let it = self;
        QuarrelDebugLine {
            struct_size: Default::default(),
            sort: it.sort.export(),
            from: it.from.export(),
            to: it.to.export(),
        }
    }
}

/// Where a replay first differs from its recording.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelDivergence {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// The number of the tick. The cause lies in it, or in the calls just before it.
    pub tick: u64,
    /// A shot that differs, or had another event in that tick. Unset if the difference lies elsewhere,
    /// and about once in a hundred times when many shots differ at once. Without one, 0.
    pub shot: QuarrelShotId,
    /// That shot's tag, or 0.
    pub tag: u64,
    /// The hash that the recorded world had.
    pub recorded_hash: u64,
}

growable!(QuarrelDivergence.recorded_hash);

impl Export<QuarrelDivergence> for Divergence {
    #[inline]
    fn export(&self) -> QuarrelDivergence {
        let it = self;
        QuarrelDivergence {
            struct_size: Default::default(),
            reserved: Default::default(),
            tick: it.tick.export(),
            shot: it.shot.export(),
            tag: it.tag.export(),
            recorded_hash: it.recorded_hash.export(),
        }
    }
}

/// Something that happened to a shot, at an exact time within a tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelEvent {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// What happened.
    pub event_type: QuarrelEventType,
    /// Flag. Whether the shot ended here. If so, its id is now stale.
    pub ended: u32,
    /// What `other` is.
    pub other_type: QuarrelColliderType,
    /// The stage that the shot entered, from 0. See `quarrel_world_stage_name`. Without one,
    /// `QUARREL_NO_COUNT`.
    pub stage: u32,
    /// Not used.
    pub reserved: u32,
    /// The number of the tick that it happened in.
    pub tick: u64,
    /// How far into that tick, from 0 to 1.
    pub fraction: f64,
    /// Seconds since the world began.
    pub time: f64,
    /// The shot that it happened to.
    pub shot: QuarrelShotId,
    /// The shot's kind.
    pub kind: QuarrelKindId,
    /// The shot's tag.
    pub tag: u64,
    /// What the shot touched or came to rest on.
    pub other: u64,
    /// The tag of what the shot touched or met, the number of a collider of the game's, or 0.
    pub other_tag: u64,
    /// The shot's centre.
    pub position: QuarrelVec3,
    /// The point of the shot's surface that touched; its centre if nothing did. For a burst, the
    /// nearest point of the target.
    pub contact_point: QuarrelVec3,
    /// The unit vector out of what the shot touched, or zero.
    pub normal: QuarrelVec3,
    /// The shot's velocity as the event found it: before a bounce, not after.
    pub velocity: QuarrelVec3,
    /// Metres to the surface of a target that a burst caught, which it pushes against `normal`. Without
    /// one, `QUARREL_UNSET`.
    pub caught_distance: f64,
    /// The shot that an intercept event's own has met. Without one, 0.
    pub other_shot: QuarrelShotId,
    /// The medium that the shot has entered or left. Without one, 0.
    pub field: QuarrelFieldId,
    /// The target that fired the shot, or the shot that released it. It may have been removed since.
    /// Without one, 0.
    pub owner: QuarrelColliderId,
    /// The body of the hitbox that the shot touched or caught. Without one, `QUARREL_NO_NUMBER`.
    pub body: u64,
    /// The length of the shot's path so far, in metres, if its kind keeps that. Without one,
    /// `QUARREL_UNSET`.
    pub distance: f64,
    /// The share of the body that a burst caught which no cover hides, from 0 to 1. Otherwise it is 1.
    pub exposure: f64,
    /// The index of the mesh's triangle that the shot touched. Without one, `QUARREL_NO_COUNT`.
    pub triangle: u32,
    /// The number of that triangle's material, if its mesh has materials. Without one,
    /// `QUARREL_NO_COUNT`.
    pub material: u32,
}

growable!(QuarrelEvent.caught_distance);

impl Export<QuarrelEvent> for Event {
    #[inline]
    fn export(&self) -> QuarrelEvent {
        let it = self;
        QuarrelEvent {
            struct_size: Default::default(),
            event_type: it.event_type().export(),
            ended: it.ended().export(),
            other_type: collider_type(it.other()),
            stage: it.stage().export(),
            reserved: Default::default(),
            tick: it.tick().export(),
            fraction: it.fraction().export(),
            time: it.time().export(),
            shot: it.shot().export(),
            kind: it.kind().export(),
            tag: it.tag().export(),
            other: it.other().export(),
            other_tag: it.other_tag().export(),
            position: it.position().export(),
            contact_point: it.contact_point().export(),
            normal: it.normal().export(),
            velocity: it.velocity().export(),
            caught_distance: it.caught_distance().export(),
            other_shot: it.other_shot().export(),
            field: it.field().export(),
            owner: it.owner().export(),
            body: it.body().export(),
            distance: it.distance().export(),
            exposure: it.exposure().export(),
            triangle: it.triangle().export(),
            material: it.material().export(),
        }
    }
}

/// How a shot has flown so far. Ask for one with `report`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelFlightReport {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// The muzzle velocity plus the carrier's, in m/s.
    pub launch_velocity: QuarrelVec3,
    /// Level distance in metres to where the shot first came back down to muzzle height, if it has.
    /// Without one, `QUARREL_UNSET`.
    pub range: f64,
    /// Level distance in metres from the muzzle to where the shot is, or ended.
    pub distance: f64,
    /// Greatest height above the muzzle at any tick or contact, in metres; 0 if fired downward.
    pub apex: f64,
    /// Seconds that the shot has been moving.
    pub flight_time: f64,
    /// Speed at the first hit or bounce, in m/s. Without one, `QUARREL_UNSET`.
    pub impact_speed: f64,
    /// How far below level the shot was heading at the first hit or bounce, in radians. Without one,
    /// `QUARREL_UNSET`.
    pub impact_angle: f64,
    /// Metres to the right of the upright plane that the shot was fired in; negative to the left. A
    /// shot fired straight up or down has no such plane, and no drift.
    pub drift: f64,
}

growable!(QuarrelFlightReport.drift);

impl Export<QuarrelFlightReport> for FlightReport {
    #[inline]
    fn export(&self) -> QuarrelFlightReport {
        let it = self;
        QuarrelFlightReport {
            struct_size: Default::default(),
            reserved: Default::default(),
            launch_velocity: it.launch_velocity().export(),
            range: it.range().export(),
            distance: it.distance().export(),
            apex: it.apex().export(),
            flight_time: it.flight_time().export(),
            impact_speed: it.impact_speed().export(),
            impact_angle: it.impact_angle().export(),
            drift: it.drift().export(),
        }
    }
}

/// A target that a `Search` has found.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelFound {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The index of its search in a batch, and otherwise 0.
    pub search: u32,
    /// Of a body, the nearest hitbox that the search allows.
    pub target: QuarrelColliderId,
    /// Its tag.
    pub tag: u64,
    /// Of its centre.
    pub position: QuarrelVec3,
    /// Metres to its surface; 0 from inside it.
    pub distance: f64,
}

growable!(QuarrelFound.distance);

impl Export<QuarrelFound> for Found {
    #[inline]
    fn export(&self) -> QuarrelFound {
        let it = self;
        QuarrelFound {
            struct_size: Default::default(),
            search: it.search.export(),
            target: it.target.export(),
            tag: it.tag.export(),
            position: it.position.export(),
            distance: it.distance.export(),
        }
    }
}

/// When and where a runner can first touch a shot.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelInterception {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The runner's place in the list that was given.
    pub runner: u32,
    /// Seconds since the prediction's start.
    pub time: f64,
    /// Of the shot's centre.
    pub position: QuarrelVec3,
}

growable!(QuarrelInterception.position);

impl Export<QuarrelInterception> for Interception {
    #[inline]
    fn export(&self) -> QuarrelInterception {
        let it = self;
        QuarrelInterception {
            struct_size: Default::default(),
            runner: it.runner.export(),
            time: it.time.export(),
            position: it.position.export(),
        }
    }
}

/// A way to reach a point.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelLaunch {
    /// Metres a second.
    pub velocity: QuarrelVec3,
    /// Seconds of flight.
    pub time: f64,
}

impl Export<QuarrelLaunch> for Launch<DVec3> {
    #[inline]
    fn export(&self) -> QuarrelLaunch {
        let it = self;
        QuarrelLaunch { velocity: it.velocity.export(), time: it.time.export() }
    }
}

/// A shot at one time on its predicted path.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelMoment {
    /// Seconds since the prediction's start.
    pub time: f64,
    /// Of its centre, in metres.
    pub position: QuarrelVec3,
    /// Metres a second.
    pub velocity: QuarrelVec3,
}

impl Export<QuarrelMoment> for Moment {
    #[inline]
    fn export(&self) -> QuarrelMoment {
        let it = self;
        QuarrelMoment {
            time: it.time.export(),
            position: it.position.export(),
            velocity: it.velocity.export(),
        }
    }
}

/// A prediction's path. Its arrays are the prediction's own, and last until that is freed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelPath {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The length of `points` and of `times`.
    pub count: u32,
    /// Flag. Whether the shot ends within the time predicted.
    pub has_ended: u32,
    /// Not used.
    pub reserved: u32,
    /// The world's time at the start.
    pub start_time: f64,
    /// Seconds until the shot ends, or else until the end of the last tick predicted.
    pub duration: f64,
    /// Metres along the path.
    pub length: f64,
    /// When it first comes to rest or sticks, or `QUARREL_UNSET`.
    pub rest_time: f64,
    /// The shot's centre at the start, at every contact and at the end of every tick.
    pub points: *const QuarrelVec3,
    /// When it is at each point.
    pub times: *const f64,
}

growable!(QuarrelPath.times);

impl Export<QuarrelPath> for Prediction {
    #[inline]
    fn export(&self) -> QuarrelPath {
        let it = self;
        QuarrelPath {
            struct_size: Default::default(),
            count: it.points().len().export(),
            has_ended: it.has_ended().export(),
            reserved: Default::default(),
            start_time: it.start_time().export(),
            duration: it.duration().export(),
            length: it.length().export(),
            rest_time: it.rest().map(|rest| rest.time).export(),
            points: it.points().as_ptr().cast(),
            times: it.times().as_ptr(),
        }
    }
}

/// What came of playing a recording.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelReplay {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: the recording reached its `max_bytes`, and ends there.
    pub is_cut_short: u32,
    /// Flag: the replay differs from the recorded world, as the last three fields tell.
    pub diverged: u32,
    /// That of the release which recorded it. Under another, a replay is expected to diverge.
    pub simulation_version: u32,
    /// The tick in which, or just before which, it first differs.
    pub tick: u64,
    /// A shot that differs, or 0.
    pub shot: QuarrelShotId,
    /// That shot's tag.
    pub tag: u64,
}

growable!(QuarrelReplay.tag);

/// A sphere's straight move, for the game to cast against its own colliders.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelSegment {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The layers that the shot hits.
    pub layers: u32,
    /// The length of `ignored`.
    pub ignored_count: u32,
    /// Not used.
    pub reserved: u32,
    /// The centre at the start.
    pub start: QuarrelVec3,
    /// The centre at the end. It may equal `start`.
    pub end: QuarrelVec3,
    /// Metres; at 0 the cast is a ray.
    pub radius: f64,
    /// The number of the tick, which in a prediction lies ahead.
    pub tick: u64,
    /// How far into the tick the shot is at `start`, for colliders that move.
    pub start_fraction: f64,
    /// How far it is at `end`.
    pub end_fraction: f64,
    /// The shot.
    pub shot: QuarrelShotId,
    /// Its tag.
    pub tag: u64,
    /// The game's colliders that the cast must leave out. They last until the round ends.
    pub ignored: *const u64,
}

growable!(QuarrelSegment.ignored);

impl Export<QuarrelSegment> for Segment {
    #[inline]
    fn export(&self) -> QuarrelSegment {
        let it = self;
        QuarrelSegment {
            struct_size: Default::default(),
            layers: it.layers.export(),
            ignored_count: it.ignored().len().export(),
            reserved: Default::default(),
            start: it.start.export(),
            end: it.end.export(),
            radius: it.radius.export(),
            tick: it.tick.export(),
            start_fraction: it.fractions[0],
            end_fraction: it.fractions[1],
            shot: it.shot.export(),
            tag: it.tag.export(),
            ignored: it.ignored().as_ptr(),
        }
    }
}

/// A live shot, as of the end of the last tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelShotState {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag. Whether it has come to rest, or is stuck.
    pub is_resting: u32,
    /// What `stuck_in` is.
    pub stuck_in_type: QuarrelColliderType,
    /// Its stage, if its kind steers. See `quarrel_world_stage_name`. Without one, `QUARREL_NO_COUNT`.
    pub stage: u32,
    /// Its id.
    pub id: QuarrelShotId,
    /// Its kind.
    pub kind: QuarrelKindId,
    /// The game's own number for it.
    pub tag: u64,
    /// What it is stuck in.
    pub stuck_in: u64,
    /// Of its centre, in metres.
    pub position: QuarrelVec3,
    /// Metres a second.
    pub velocity: QuarrelVec3,
    /// Radians a second.
    pub spin: QuarrelVec3,
    /// A unit vector. If its kind has no nose, along the velocity, or up.
    pub nose: QuarrelVec3,
    /// Seconds until it expires. Without one, `QUARREL_UNSET`.
    pub lifetime: f64,
    /// Metres: its own, or else its kind's.
    pub radius: f64,
}

growable!(QuarrelShotState.lifetime);

impl Export<QuarrelShotState> for ShotState {
    #[inline]
    fn export(&self) -> QuarrelShotState {
        let it = self;
        QuarrelShotState {
            struct_size: Default::default(),
            is_resting: it.is_resting.export(),
            stuck_in_type: collider_type(it.stuck_in),
            stage: it.stage.export(),
            id: it.id.export(),
            kind: it.kind.export(),
            tag: it.tag.export(),
            stuck_in: it.stuck_in.export(),
            position: it.position.export(),
            velocity: it.velocity.export(),
            spin: it.spin.export(),
            nose: it.nose.export(),
            lifetime: it.lifetime.export(),
            radius: it.radius.export(),
        }
    }
}

/// One launch. To fire it, give the aimed shot its `muzzle` as position, its `velocity` and its
/// `fraction`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelSolution {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The index of the aim that it answers.
    pub aim: u32,
    /// Flag: it reaches the mark. If not, it is the closest attempt, and its aim's only answer.
    pub reaches: u32,
    /// Flag. Whether the shot would end, stick or be turned aside before it gets there, or its barrel
    /// reaches into an obstacle. Always false if the check is off.
    pub is_blocked: u32,
    /// Flag: it bounces once, at `bank`.
    pub is_bank: u32,
    /// Flag: the search met a bound, so that there may be more solutions.
    pub is_cut_short: u32,
    /// Fire the shot when the world's tick is this. Without a delay, that is now.
    pub tick: u64,
    /// How far into that tick the shot is fired.
    pub fraction: f64,
    /// Where the shot starts: at the end of the barrel.
    pub muzzle: QuarrelVec3,
    /// At the muzzle and without the carrier's, in m/s.
    pub velocity: QuarrelVec3,
    /// The angle of the muzzle velocity above level, in radians.
    pub elevation: f64,
    /// Seconds of flight.
    pub time: f64,
    /// Where the target's centre is after that flight.
    pub position: QuarrelVec3,
    /// Metres between the shot's centre and the target's after that flight.
    pub miss: f64,
    /// Where the shot's centre is when it bounces.
    pub bank: QuarrelVec3,
    /// The obstacle or other target that blocks it, or 0.
    pub blocker: QuarrelColliderId,
    /// The target that it is aimed at, if the mark is on one. Without one, 0.
    pub target: QuarrelColliderId,
}

growable!(QuarrelSolution.blocker);

impl Export<QuarrelSolution> for Solution {
    #[inline]
    fn export(&self) -> QuarrelSolution {
        let it = self;
        QuarrelSolution {
            struct_size: Default::default(),
            aim: Default::default(),
            reaches: Default::default(),
            is_blocked: it.is_blocked().export(),
            is_bank: it.bank().is_some().export(),
            is_cut_short: Default::default(),
            tick: it.tick().export(),
            fraction: it.fraction().export(),
            muzzle: it.muzzle().export(),
            velocity: it.velocity().export(),
            elevation: it.elevation().export(),
            time: it.time().export(),
            position: it.position().export(),
            miss: it.miss().export(),
            bank: it.bank().unwrap_or_default().export(),
            blocker: it.blocker().export(),
            target: it.target().export(),
        }
    }
}

/// A world's clock, counts and settings.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelWorldState {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// 2 or 3.
    pub dimensions: u32,
    /// How many shots are live, resting ones included.
    pub shot_count: u32,
    /// How many emitters are not done yet.
    pub emitter_count: u32,
    /// How many ticks have run, which is also the number of the next.
    pub tick: u64,
    /// How many events of that call came after the first `max_events`, and were not kept.
    pub dropped_events: u64,
    /// How many shots emitters, scripts and releases could not fire in the latest call that stepped or
    /// advanced, because the world had `max_shots` already, or they were past another limit. A volley
    /// stops at its first such shot, and so does an emitter's tick.
    pub refused_shots: u64,
    /// Seconds since the world began.
    pub time: f64,
    /// How much of a tick `quarrel_world_advance` has carried over, from 0 to 1. Draw things this far
    /// from their last place to their present one.
    pub interpolation: f64,
    /// Ticks a second.
    pub tick_rate: f64,
    /// Gravity, in m/s^2.
    pub gravity: QuarrelVec3,
    /// The unit vector along which heights are measured.
    pub up: QuarrelVec3,
    /// The wind, in m/s.
    pub wind: QuarrelVec3,
}

growable!(QuarrelWorldState.wind);

impl Export<QuarrelWorldState> for World {
    #[inline]
    fn export(&self) -> QuarrelWorldState {
        let it = self;
        QuarrelWorldState {
            struct_size: Default::default(),
            dimensions: it.dimensions().export(),
            shot_count: it.shot_count().export(),
            emitter_count: it.emitter_count().export(),
            tick: it.tick().export(),
            dropped_events: it.dropped_events().export(),
            refused_shots: it.refused_shots().export(),
            time: it.time().export(),
            interpolation: it.interpolation().export(),
            tick_rate: it.tick_rate().export(),
            gravity: it.gravity().export(),
            up: it.up().export(),
            wind: it.wind().export(),
        }
    }
}
