//! The calls that make colliders follow the game's own objects.

use super::World;
use crate::check;
use crate::colliders::{Move, SureMoves};
use crate::defs::ColliderId;
use crate::error::Result;
use crate::math::{IntoRotation, IntoVector, Vector};
use crate::options::Quaternion;
use crate::replay::Call;
use crate::sim::State;

/// A collider, where it is to go, and its rotation there if that is to change.
type Asked = (ColliderId, Vector, Option<Quaternion>);

impl World {
    /// Moves a target or an obstacle in a straight line to `position`, touching the shots on its way.
    /// That takes the next tick or, if the game [advances](World::advance) by frames, the next frame's
    /// time. Queries see it there at once.
    ///
    /// It then stands, unless it is moved again. But aims and predictions take a target that has been
    /// moved in the last two ticks to go on at that velocity.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let player = world.add_target(Target::sphere([0.0, 0.0], 0.5))?;
    /// world.move_to(player, [0.25, 0.0])?;
    /// world.step_ticks(2)?;
    /// assert_eq!(world.collider(player)?.position.x, 0.25);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn move_to(
        &mut self,
        collider: impl Into<ColliderId>,
        position: impl IntoVector,
    ) -> Result<()> {
        self.move_one(collider.into(), Vector::of(position))
    }

    /// As [`World::move_to`] for each collider and its position. If one is refused, none is moved.
    pub fn move_all<Id: Into<ColliderId> + Copy, V: IntoVector + Copy>(
        &mut self,
        colliders: &[Id],
        positions: &[V],
    ) -> Result<()> {
        check::holds(
            "positions",
            positions.len() == colliders.len(),
            "must be as many as `colliders`",
        )?;
        let (count, positions) = (colliders.len(), &positions[..colliders.len()]);
        self.move_each(count, move |at| (colliders[at].into(), Vector::of(positions[at]), None))
    }

    /// As [`World::move_all`], and turns each to its rotation by the shorter way: one call poses the
    /// hitboxes of any number of animated bodies.
    ///
    /// Each touches what it sweeps as it turns.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default().gravity([0.0, 0.0]))?;
    /// # let mine = world.add_kind(Kind::new())?;
    /// let arm = world.add_target(Target::capsule([-1.0, 0.0], [1.0, 0.0], 0.05))?;
    /// world.fire(Shot::new(mine, [0.6, 0.6], [0.0, 0.0]))?;
    /// world.pose_all(&[arm], &[[0.0, 0.0]], &[1.5])?;
    /// world.step();
    /// assert_eq!(world.events()[0].target(), Some(arm));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn pose_all<Id: Into<ColliderId> + Copy, V: IntoVector + Copy, R: IntoRotation + Copy>(
        &mut self,
        colliders: &[Id],
        positions: &[V],
        rotations: &[R],
    ) -> Result<()> {
        check::holds(
            "positions",
            positions.len() == colliders.len(),
            "must be as many as `colliders`",
        )?;
        check::holds(
            "rotations",
            rotations.len() == colliders.len(),
            "must be as many as `colliders`",
        )?;
        self.move_each(colliders.len(), move |at| {
            let rotation = rotations[at].into_rotation().to_array();
            (colliders[at].into(), Vector::of(positions[at]), Some(rotation))
        })
    }

    #[doc(hidden)]
    #[inline]
    pub fn sure_moves(&self) -> SureMoves<'_> {
        self.sim.state.colliders.sure_moves(self.sim.state.tick)
    }

    fn move_one(&mut self, id: ColliderId, to: Vector) -> Result<()> {
        if self.is_unobserved() && self.sim.lead_one_on(id, &Move::new(id, to, None)) {
            Ok(())
        } else {
            self.move_any(id, to)
        }
    }

    #[inline(never)]
    fn move_any(&mut self, id: ColliderId, to: Vector) -> Result<()> {
        self.record(|| Call::MoveTo(id, to));
        let (is_framed, State { colliders, tick, .. }) =
            (self.sim.is_framed(), &mut self.sim.state);
        if is_framed
            && colliders.screen_moves(*tick, false)(id, to)
            && self.sim.drive_on(std::iter::once(Move::new(id, to, None))) == 1
        {
            return Ok(());
        }
        let State { colliders, tick, .. } = &mut self.sim.state;
        let asked =
            colliders.check_move(id, to, None, *tick).inspect_err(|_| colliders.forget_leads())?;
        self.sim.ask_move(&asked);
        Ok(())
    }

    /// The usual moves have short loops of their own. What the others need is kept out of those.
    #[inline]
    fn move_each(&mut self, count: usize, nth: impl Fn(usize) -> Asked + Copy) -> Result<()> {
        let (is_unobserved, mut next) = (self.is_unobserved(), 0);
        while next < count {
            let State { colliders, tick, .. } = &mut self.sim.state;
            let mut is_usual = colliders.screen_moves(*tick, is_unobserved);
            for (id, to, rotation) in (next..count).map(nth) {
                if rotation.is_some() || !is_usual(id, to) {
                    break;
                }
                next += 1;
            }
            drop(is_usual);
            if next < count {
                self.check_nth(next, nth)?;
            }
            next += 1;
        }
        next = 0;
        while next < count {
            let moves = (next..count).map(nth).map(|(id, to, turn)| Move::new(id, to, turn));
            if is_unobserved {
                next += self.sim.lead_on(moves);
            } else if self.recorder.is_none() && self.sim.is_framed() {
                next += self.sim.drive_on(moves);
            }
            if next < count {
                self.move_checked(nth(next));
            }
            next += 1;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn check_nth(&mut self, index: usize, nth: impl Fn(usize) -> Asked) -> Result<()> {
        let (State { colliders, tick, .. }, (id, to, rotation)) = (&mut self.sim.state, nth(index));
        colliders.check_move(id, to, rotation, *tick).map(drop).map_err(|error| {
            colliders.forget_leads();
            error.about(format_args!("collider {index}"))
        })
    }

    #[inline(never)]
    fn move_checked(&mut self, (id, to, rotation): Asked) {
        self.record(|| rotation.map_or(Call::MoveTo(id, to), |it| Call::MoveAndTurn(id, to, it)));
        self.sim.ask_move(&Move::new(id, to, rotation));
    }

    /// Whether a move needs no more than to be made.
    #[inline(always)]
    fn is_unobserved(&self) -> bool {
        self.recorder.is_none() && self.sim.moves_at_once()
    }
}
