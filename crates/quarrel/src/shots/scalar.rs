//! All of one shot's state, gathered from its columns.

use smallvec::SmallVec;

use super::rules::{KindRules, lifetime_in_ticks};
use super::tail::Tail;
use crate::codec::{stored, stored_as};
use crate::colliders::{Colliders, Ignored};
use crate::defs::{
    ColliderId, Response, Shot, ShotChange, ShotId, ShotState, SparesOwner, TargetId, Upgrades,
};
use crate::error::{Error, Result};
use crate::flight::{Body, Environment, FlightReport, Position};
use crate::math::{V3, Vector, greater, lesser};
use crate::options::Declared;
use crate::script::Runner;
use crate::steer::{Orders, SteerState};
use crate::{check, limits};

#[derive(Clone, Debug, Default)]
pub(crate) struct ScalarShot {
    pub body: Body,
    /// Ticks from the start of the next tick until it expires; above 0, and infinite for never.
    pub life: f32,
    /// The fraction of the next tick that passes before it is fired.
    pub delay: f32,
    pub passing: Passing,
    pub ground: GroundState,
    pub anchor: Option<Anchor>,
    pub report: Option<Box<FlightReport>>,
    /// These two mean nothing unless its kind steers.
    pub steering: SteerState,
    pub orders: Orders,
    /// The tick that it was fired in, if its kind keeps that.
    pub born: Option<u64>,
    /// For its events to tell.
    pub owner: Option<TargetId>,
    pub upgrades: Upgrades,
    pub tail: Option<Box<Tail>>,
    pub script: Option<Box<Runner>>,
}

stored! { struct ScalarShot { body, life, delay, passing, ground, anchor, report, steering, orders, born, owner, upgrades, tail, script } }

/// All that there is to a shot of a plain kind that was fired with no extras.
pub(crate) struct PlainShot {
    pub body: Body,
    pub life: f32,
    pub delay: f32,
}

/// What a shot has passed through.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Passing {
    pub ignored: SmallVec<[Ignored; 4]>,
    pub pierced: u32,
    /// Of its kind's penetration.
    pub spent: f64,
    pub inside: Vec<Inside>,
    /// Jumps that it has made.
    pub chained: u32,
    pub recent: Vec<Recent>,
}

stored! { struct Passing { ignored, pierced, spent, inside, chained, recent } }

/// What a shot has hit, and ignores until it may hit that again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Recent {
    pub struck: Ignored,
    /// When, in ticks of its own time from the start of the present one or, between ticks, of the next.
    pub until: f64,
}

stored! { struct Recent { struck, until } }

/// An obstacle that a shot is on its way through, and ignores meanwhile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Inside {
    pub id: ColliderId,
    pub tag: u64,
    /// Where it comes out.
    pub feature: u32,
    pub normal: Vector,
    /// When, as for [`Recent::until`].
    pub until: f64,
    /// The share of its speed that it then keeps.
    pub kept: f64,
    /// Until then.
    pub velocity: V3<f32>,
    /// The velocity that the game has given it meanwhile, which counts once it is out of all.
    pub turned: Option<V3<f32>>,
}

stored! { struct Inside { id, tag, feature, normal, until, kept, velocity, turned } }

impl Passing {
    #[inline]
    pub(crate) fn go_into(&mut self, inside: Inside) {
        self.ignored.push(Ignored::Always(inside.id));
        self.inside.push(inside);
    }

    /// From now on the shot ignores an obstacle that it was inside only until it is clear, or not at all.
    #[inline]
    pub(crate) fn come_out(&mut self, id: ColliderId, is_out: bool) {
        self.inside.retain(|it| it.id != id);
        self.ignored.retain(|it| *it != Ignored::Always(id));
        if !is_out && id.handle().is_some() {
            self.ignored.push(Ignored::Collider(id));
        }
    }

    /// See [`Inside::turned`].
    #[inline]
    pub(crate) fn turned(&self) -> Option<V3<f32>> {
        self.inside.iter().find_map(|it| it.turned)
    }

    /// For a shot that does not go on along its line.
    pub(crate) fn stop_boring(&mut self) {
        while let Some(inside) = self.inside.first() {
            self.come_out(inside.id, false);
        }
    }

    /// Whether it is due to come out of an obstacle, or to stop sparing a target.
    #[inline(always)]
    pub(crate) fn is_timed(&self) -> bool {
        !(self.inside.is_empty() && self.recent.is_empty())
    }

    /// Lets the shot hit again what it has spared for long enough.
    #[inline]
    pub(crate) fn end_waits(&mut self, is_over: impl Fn(f64) -> bool) {
        for Recent { struck, .. } in self.recent.extract_if(.., |it| is_over(it.until)) {
            self.ignored.retain(|it| *it != struck);
        }
    }

    pub(crate) fn check_stored(&self) -> Result<()> {
        self.recent.iter().try_for_each(|it| check::within("rehit_time", it.until, 0.0, 1e15))?;
        check::within("penetration", self.spent, 0.0, limits::COORDINATE)?;
        self.inside.iter().try_for_each(|it| {
            check::within("penetration", it.until, -1.0, f64::MAX)?;
            check::within("penetration", it.kept, 1e-6, 1.0)?;
            check::bounded("velocity", it.velocity.widen(), 2.0 * limits::SPEED)?;
            check::bounded("velocity", it.turned.unwrap_or_default().widen(), 2.0 * limits::SPEED)?;
            check::bounded("normal", it.normal, 1.01)
        })
    }

    /// From now on the shot spares its owner only until it is clear.
    #[inline]
    pub(crate) fn release_owner(&mut self) {
        self.ignored.iter_mut().for_each(|it| *it = it.until_clear());
    }
}

/// What a shot that bounces remembers of the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GroundState {
    /// What it lies or slides on, and which feature of each.
    pub supports: [Option<ColliderId>; 3],
    pub features: [u32; 3],
    /// Whether its next tick starts on those, and not in free flight.
    pub is_sliding: bool,
    pub bounces: u32,
}

/// The first two fields are in the files of earlier releases, and mean nothing now.
struct StoredGroundState {
    normal: V3<f32>,
    tick: u64,
    supports: [Option<ColliderId>; 3],
    bounces: u32,
    features: [u32; 3],
    is_sliding: bool,
}

stored! { struct StoredGroundState { normal, tick, supports, bounces, features, is_sliding } }

stored_as! {
    impl GroundState:
        |it| {
            let GroundState { supports, features, is_sliding, bounces } = *it;
            StoredGroundState { normal: V3::default(), tick: 0, supports, bounces, features, is_sliding }
        },
        |StoredGroundState { supports, bounces, features, is_sliding, .. }| {
            GroundState { supports, features, is_sliding, bounces }
        };
}

/// How a shot is stuck in something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Anchor {
    pub host: ColliderId,
    /// In the frame of the host.
    pub offset: Vector,
    pub local_nose: Vector,
    pub nose: Vector,
    /// Whether the host may move without the game changing an obstacle.
    pub rides: bool,
}

stored! { struct Anchor { host, offset, local_nose, nose, rides } }

impl ScalarShot {
    /// Checks a shot, and gives what every kind stores of it.
    #[inline(always)]
    pub(crate) fn launch_plain(
        shot: &Shot,
        rules: &KindRules,
        world: &Environment,
    ) -> Result<PlainShot> {
        shot.check_ranges()?;
        check::rate("velocity", shot.velocity + shot.carrier_velocity)?;
        let lifetime = shot
            .lifetime
            .map_or(Ok(rules.lifetime), |it| lifetime_in_ticks(it, world.tick_rate))?;
        let velocity = rules.law.capped((shot.velocity + shot.carrier_velocity).narrow());
        let delay = lesser(shot.fraction as f32, 1f32.next_down());
        let life = life(f64::from(delay) * rules.law.time_scale + lifetime);
        Ok(PlainShot { body: Body::new(Position::new(shot.position), velocity), life, delay })
    }

    pub(crate) fn launch(
        shot: &Shot,
        rules: &KindRules,
        world: &Environment,
        colliders: &Colliders,
    ) -> Result<Self> {
        let PlainShot { body, life, delay } = Self::launch_plain(shot, rules, world)?;
        let nose = shot.nose.and_then(Vector::unit);
        rules.check_upgrades(&shot.upgrades)?;
        let mut scalar = Self { body, life, delay, upgrades: shot.upgrades, ..Self::default() };
        scalar.start_tail(rules);
        scalar.orient(rules, nose, shot.spin, world.up);
        scalar.set_owner(shot.owner, rules, colliders)?;
        scalar.start_course(rules);
        if let Some(collider) = shot.ignore {
            scalar.passing.ignored.push(Ignored::Always(ColliderId::Game(collider)));
        }
        scalar.passing.ignored.extend(shot.ignore_tag.map(Ignored::Tagged));
        if shot.report {
            scalar.report = Some(Box::new(FlightReport::new(
                scalar.body.position.get(),
                body.velocity.widen(),
                world.up,
            )));
        }
        Ok(scalar)
    }

    /// This shot with `change` made, as a shot of the kind with these rules.
    pub(crate) fn changed(
        mut self,
        change: &ShotChange,
        rules: &KindRules,
        world: &Environment,
        colliders: &Colliders,
    ) -> Result<Self> {
        change.check_ranges()?;
        self.upgrades = change.upgrades.over(self.upgrades);
        rules.check_upgrades(&self.upgrades)?;
        if change.position.is_some() || change.kind.is_some() {
            self.start_tail(rules);
        }
        if let Some(position) = change.position {
            self.body.position = Position::new(position);
            self.passing.stop_boring();
        }
        if let Some(velocity) = change.velocity {
            self.body.velocity = velocity.narrow();
        }
        if let Some(lifetime) = change.lifetime {
            self.life = life(
                f64::from(self.delay) * rules.law.time_scale
                    + lifetime_in_ticks(lifetime, world.tick_rate)?,
            );
        }
        if change.velocity.is_some() || change.kind.is_some() {
            self.body.velocity = rules.law.capped(self.body.velocity);
        }
        if change.velocity.is_some() {
            self.passing.inside.iter_mut().for_each(|it| it.turned = Some(self.body.velocity));
        }
        if change.spin.is_some() || change.nose.is_some() || change.kind.is_some() {
            let nose = change.nose.and_then(Vector::unit);
            let spin = change.spin.unwrap_or(self.body.whole_spin());
            self.orient(rules, nose.or(self.body.nose.widen().unit()), spin, world.up);
        }
        if change.kind.is_some() {
            self.start_course(rules);
            self.script = None;
        }
        if change.moves_the_shot() {
            self.ground = GroundState { bounces: self.ground.bounces, ..GroundState::default() };
            // Pulled out, it must not stick again at once.
            if let Some(host) = self
                .anchor
                .take()
                .and_then(|anchor| colliders.find(anchor.host))
                .filter(|it| it.is_target())
            {
                self.passing.ignored.push(Ignored::passing(host.id, host.body));
            }
        }
        self.set_owner(change.owner, rules, colliders)?;
        if change.goal.is_some_and(|goal| colliders.find(goal.into()).is_none()) {
            return Err(Error::stale("goal"));
        }
        Ok(self)
    }

    /// This shot under new rules for its own kind. It keeps all that those still have a use for.
    /// Returns whether it can stay at rest.
    pub(crate) fn retune(&mut self, old: &KindRules, new: &KindRules, world: &Environment) -> bool {
        self.body.velocity = new.law.capped(self.body.velocity);
        if (old.law.has_spin, old.law.has_nose) != (new.law.has_spin, new.law.has_nose) {
            self.orient(new, self.body.nose.widen().unit(), self.body.whole_spin(), world.up);
        }
        let age = if new.law.has_course() { self.body.age } else { 0.0 };
        (self.body.age, self.body.range) =
            (age, new.law.range_after(old.law.distance(&self.body).unwrap_or(0.0)));
        self.retune_steering(old, new);
        if old.def.tail_time.is_some() != new.def.tail_time.is_some() {
            self.start_tail(new);
        }
        if new.check_upgrades(&self.upgrades).is_err() {
            self.upgrades.radius = None;
        }
        if new.def.bounce.is_none() {
            self.ground = GroundState::default();
        }
        self.anchor = self.anchor.filter(|_| new.def.responses.has(Response::Stick));
        self.anchor.is_some() || self.ground.supports[0].is_some()
    }

    /// Starts or stops keeping its age, as its kind has it.
    #[inline]
    pub(crate) fn note_birth(&mut self, rules: &KindRules, tick: u64) {
        self.born = rules.def.keeps_age.then(|| self.born.unwrap_or(tick));
    }

    #[inline]
    fn orient(&mut self, rules: &KindRules, nose: Option<Vector>, spin: Vector, up: Vector) {
        let body = &mut self.body;
        (body.spin, body.nose, body.tumble, body.roll) = Default::default();
        if rules.law.has_nose {
            body.nose = nose.or(body.velocity.widen().unit()).unwrap_or(up).narrow();
        }
        if rules.law.has_spin {
            body.set_whole_spin(spin);
        }
    }

    #[inline]
    fn start_tail(&mut self, rules: &KindRules) {
        self.tail = rules.def.tail_time.map(|_| Box::default());
    }

    #[inline]
    fn start_course(&mut self, rules: &KindRules) {
        (self.body.age, self.body.range) = (0.0, rules.law.range_after(0.0));
    }

    pub(crate) fn state(
        &self,
        id: ShotId,
        tag: u64,
        rules: &KindRules,
        is_resting: bool,
        world: &Environment,
    ) -> ShotState {
        let Self { body, life, anchor, .. } = self;
        let nose = anchor
            .map(|anchor| anchor.nose)
            .or(body.nose.widen().unit())
            .or(body.velocity.widen().unit());
        ShotState {
            id,
            kind: rules.id,
            position: body.position.get().public(),
            velocity: body.velocity.public(),
            spin: body.whole_spin().public(),
            nose: nose.unwrap_or(world.up).public(),
            lifetime: life.is_finite().then(|| f64::from(*life) / world.tick_rate),
            tag,
            is_resting,
            stuck_in: anchor.map(|anchor| anchor.host),
            stage: rules.pilot.as_ref().map(|_| self.steering.stage as usize),
            radius: rules.footprint(&self.upgrades).radius,
        }
    }

    #[inline]
    fn set_owner(
        &mut self,
        owner: Option<TargetId>,
        rules: &KindRules,
        colliders: &Colliders,
    ) -> Result<()> {
        self.owner = owner.or(self.owner);
        let Some(owner) = owner.map(ColliderId::Target) else { return Ok(()) };
        let owner = Ignored::passing(
            owner,
            colliders.find(owner).ok_or_else(|| Error::stale("owner"))?.body,
        );
        self.orders.owner = Some(owner).filter(|_| rules.pilot.is_some());
        self.passing.release_owner();
        let owner = if rules.def.spares_owner == SparesOwner::UntilClear {
            owner
        } else {
            owner.as_owner()
        };
        if !self.passing.ignored.contains(&owner) {
            self.passing.ignored.push(owner);
        }
        Ok(())
    }
}

#[inline]
fn life(ticks: f64) -> f32 {
    greater(ticks as f32, f32::MIN_POSITIVE)
}
