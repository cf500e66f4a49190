//! One shot as bytes, for a world whose clock and ids may differ from those of its own.

use super::container::SHOT;
use super::late::Late;
use crate::codec::{Stored, stored};
use crate::colliders::Ignored;
use crate::defs::{ColliderId, KindId, ShotId};
use crate::error::{Error, Result};
use crate::math::Vector;
use crate::predict::Prediction;
use crate::shots::ScalarShot;
use crate::sim::Simulation;
use crate::steer::Track;
use crate::{check, limits};

/// Bytes. A shot that has passed through thousands of sensors still fits.
pub(crate) const LONGEST_SHOT: usize = 1 << 20;

struct Exported {
    kind: KindId,
    tag: u64,
    scalar: ScalarShot,
    is_resting: bool,
    /// By its own world's clock.
    tick: u64,
    tick_rate: f64,
    /// Where its goal was.
    goal: Vector,
    /// The tag of each collider that it refers to, by id.
    tags: Vec<(ColliderId, u64)>,
}

stored! { struct Exported { kind, tag, scalar, is_resting, tick, tick_rate, goal, tags } }

impl Simulation {
    pub(crate) fn export_shot(&self, shot: ShotId) -> Result<Vec<u8>> {
        let (state, place) = (&self.state, self.state.slots.find(shot)?);
        let tag = state.slots.id_and_tag(shot.0.slot()).1;
        self.only_shot_with_tag(tag)?;
        let group = &state.groups[place.kind];
        let (mut scalar, mut tags) = (group.read(place.row), Vec::new());
        scalar.rename_colliders(|id| {
            tags.extend(state.colliders.find(id).map(|it| (id, it.tag)));
            Some(id)
        });
        tags.sort_unstable_by_key(|(id, _)| id.to_bits());
        tags.dedup();
        let exported = Exported {
            kind: group.rules.id,
            tag,
            is_resting: place.row >= group.awake,
            tick: state.tick,
            tick_rate: self.tick_rate(),
            goal: scalar.orders.track.chord(&state.colliders, state.tick).unwrap_or_default().0,
            scalar,
            tags,
        };
        Ok(SHOT.seal(|to| exported.put(to)))
    }

    pub(crate) fn import_shot(&mut self, bytes: &[u8], ticks: u64) -> Result<Prediction> {
        let exported = SHOT.open(bytes, Exported::take)?;
        Ok(self.catch_up(ticks, None, |world| Ok(vec![world.adopt(exported)?]))?.swap_remove(0))
    }

    fn only_shot_with_tag(&self, tag: u64) -> Result<Option<ShotId>> {
        let mut namesakes = self.state.slots.with_tag(tag);
        match (namesakes.next(), namesakes.next()) {
            (only, None) => Ok(only),
            _ => Err(Error::invalid("tag", format_args!("{tag} is that of several live shots"))),
        }
    }

    fn adopt(&self, exported: Exported) -> Result<Late> {
        let Exported { kind, tag, mut scalar, is_resting, tick, tick_rate, goal, tags } = exported;
        let (rules, now) = (&self.state.group(kind)?.rules, self.state.tick);
        let replaces = self.only_shot_with_tag(tag)?;
        check::holds(
            "tick_rate",
            tick_rate == self.tick_rate(),
            "must be the same in both worlds",
        )?;
        check::not_after("tick", tick, limits::STORED_TICK)?;
        check::bounded("goal", goal, limits::STORED_PLACE)?;

        let before = (scalar.anchor.is_some(), scalar.ground.supports.map(|it| it.is_some()));
        let keeps_goal = scalar.rename_colliders(|id| self.counterpart(id, &tags));
        let after = (scalar.anchor.is_some(), scalar.ground.supports.map(|it| it.is_some()));
        scalar.set_clock(tick, now, self.state.colliders.dt);
        scalar.note_birth(rules, now);
        scalar.check_stored(rules, &self.state.colliders)?;
        scalar.check_script(&self.state.scripts)?;
        if let Some(pilot) = rules.pilot.as_ref().filter(|_| !keeps_goal) {
            scalar.lose_goal(goal, pilot);
        }
        let is_resting = is_resting && before == after && !scalar.comes_free_to_burst();
        Ok(Late { kind, scalar, tag, is_resting, replaces })
    }

    /// This world's id for a collider of the exporting world.
    fn counterpart(&self, id: ColliderId, tags: &[(ColliderId, u64)]) -> Option<ColliderId> {
        if matches!(id, ColliderId::Game(_)) {
            return Some(id);
        }
        let tag = tags[tags.binary_search_by_key(&id.to_bits(), |it| it.0.to_bits()).ok()?].1;
        let colliders = &self.state.colliders;
        let by_tag = || {
            let mut alike = colliders.iter().filter(|it| it.id.field() == id.field());
            alike.find(|it| tag != 0 && it.tag == tag)
        };
        Some(colliders.find(id).filter(|it| it.tag == tag).or_else(by_tag)?.id)
    }
}

impl ScalarShot {
    /// Forgets each collider that has no new name. Returns false if its goal was one of those.
    fn rename_colliders(&mut self, mut name: impl FnMut(ColliderId) -> Option<ColliderId>) -> bool {
        let mut rename = |ignored: &mut Ignored| match ignored {
            Ignored::Always(id)
            | Ignored::Collider(id)
            | Ignored::Crusher(id)
            | Ignored::Owner(id) => name(*id).map(|new| *id = new).is_some(),
            Ignored::Body(_)
            | Ignored::OwnerBody(_)
            | Ignored::AlwaysBody(_)
            | Ignored::Tagged(_) => true,
            Ignored::Carrier(_) => false,
        };
        self.passing.ignored.retain(&mut rename);
        self.passing.recent.retain_mut(|it| rename(&mut it.struck));
        self.passing.inside.retain_mut(|it| name(it.id).map(|new| it.id = new).is_some());
        self.owner = self.owner.and_then(|owner| name(owner.into())?.target());
        if let Some(player) = self.script.as_mut().map(|runner| runner.player_mut()) {
            *player = player.and_then(|player| name(player.into())?.target());
        }
        self.ground.supports = self.ground.supports.map(|id| name(id?));
        self.anchor = self.anchor.and_then(|mut anchor| {
            anchor.host = name(anchor.host)?;
            Some(anchor)
        });
        let Some(goal) = self.orders.track.target() else { return true };
        self.orders.track = match name(goal.into()) {
            Some(ColliderId::Target(goal)) => Track::Target(goal),
            _ => Track::Nothing,
        };
        self.steering.goal = self.orders.track.number();
        self.orders.track != Track::Nothing
    }

    /// Makes what it remembers as old at the tick `now` as that was at `then`.
    fn set_clock(&mut self, then: u64, now: u64, dt: f64) {
        self.born = self.born.map(|born| now.saturating_sub(then.saturating_sub(born)));
        if let Track::Point { position, velocity, since } = &mut self.orders.track {
            let age = then.saturating_sub(*since);
            // It may be older than this world.
            if age > now {
                *position += velocity.widen() * dt * (age - now) as f64;
            }
            *since = now.saturating_sub(age);
        }
    }
}
