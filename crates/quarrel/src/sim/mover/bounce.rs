//! A bouncing shot's answer to a surface: gather all that it touches, get clear of them, and solve
//! its velocity against them together.

use super::{Mover, TickContext};
use crate::colliders::{Hit, Ignored, WayOut};
use crate::contact::{Manifold, Supports, Surface, Twist};
use crate::defs::{Bounce, ColliderId, EventType, SparesOwner};
use crate::flight::Position;
use crate::math::{Vector, greater, lesser};
use crate::sim::buffer::EventBuffer;
use crate::tolerances::{
    CHORD_ERROR, CHORD_SAG, COPLANAR, SQUEEZE, clearance, farthest_lift, game_clearance, gentlest,
    margin, settling, solid_radius,
};

/// What a leg that is aimed at a point of its arc keeps of the whole.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    /// Where it really is at the end of the tick.
    end: Vector,
    /// Of the plane that the point is in.
    normal: Vector,
}

impl<const PLAIN: bool> Mover<PLAIN> {
    /// A chord cuts the corner of its arc, and so meets a surface at the wrong time and speed, or at
    /// once after a small rebound. If that matters, this aims the leg at the point where the arc
    /// meets the plane of the hit, and returns true. So bounces are the same at every tick rate.
    pub(super) fn aim_along_arc(
        &mut self,
        hit: &Hit,
        bounce: &Bounce,
        context: &TickContext,
    ) -> bool {
        let law = &context.kind.law;
        let is_the_games = matches!(hit.id, ColliderId::Game(_));
        let is_aimed = self.arc.is_some_and(|it| it.normal.dot(hit.normal) > COPLANAR);
        if is_aimed
            || is_the_games
            || context.turns(hit.id)
            || self.leg.ending.is_some()
            || !law.flies_arcs()
        {
            return false;
        }
        let (start, rest) = (&self.shot.body, 1.0 - self.leg.from);
        let (seconds, aimed) = (rest * law.dt, self.end.position.get());
        let (end, on_chord) =
            (self.arc.map_or(aimed, |it| it.end), self.leg.of_rest(self.leg.at(hit.fraction)));
        let rise = |to: Vector| {
            (to - start.position.get() - hit.surface_velocity * seconds).dot(hit.normal)
        };
        // At a fraction u of the rest of the tick, the arc is bulge·u·(1 − u) short of the chord.
        let bulge = (self.end.velocity - start.velocity).widen() * (0.5 * seconds * law.time_scale);
        // Its height over the plane is a·u² + b·u + c.
        let (a, c) = (bulge.dot(hit.normal), -rise(aimed) * on_chord);
        let b = rise(end) - a;
        let closing = greater(b * b - 4.0 * a * c, 0.0).sqrt();
        let on_arc = if b < 0.0 { 2.0 * c / (closing - b) } else { (b + closing) / (-2.0 * a) };
        let sag = bulge.across(hit.normal).largest() * on_arc * (1.0 - on_arc);
        let matters = closing > self.slowest_impact(hit.id, hit.normal, bounce, context) * seconds
            && ((2.0 * a * (on_arc - on_chord)).abs() > CHORD_ERROR * closing || sag > CHORD_SAG);
        if !(matters && on_arc > 0.0 && on_arc < self.leg.of_rest(self.leg.to)) {
            return false;
        }
        self.end.position = Position::new(end - bulge * (1.0 - on_arc));
        // A little farther, so that this very sweep touches.
        self.leg.to = lesser(self.leg.from + rest * on_arc * (1.0 + CHORD_ERROR), self.leg.to);
        self.arc = Some(Arc { end, normal: hit.normal });
        true
    }

    pub(super) fn rebound(
        &mut self,
        hit: &Hit,
        bounce: &Bounce,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let arrival = self.shot.body.position;
        let mut manifold = Manifold::default();
        let Some(normal) = self.leave_solid(hit, context) else { return self.fly_on(context) };
        let hit = &Hit { normal, ..*hit };
        self.gather_round(hit, bounce, context, &mut manifold);
        if !self.yield_to_crush(&mut manifold, context) {
            return self.wait_out(context, buffer);
        }
        self.get_clear(hit, bounce, context, &mut manifold);

        let Some(struck) = nearest_to(hit, &manifold) else { return self.fly_on(context) };
        let mut twist = Twist::of(&self.shot.body, &context.kind.law);
        let closing = struck.closing(twist.velocity);
        let slowest = self.slowest_impact(struck.id, struck.normal, bounce, context);
        let is_impact = closing >= slowest && !self.supports.has(&struck);
        self.choose_supports(struck, &manifold, twist.velocity, bounce, context);
        let mut rebound = 0.0;
        if is_impact {
            let lifted = std::mem::replace(&mut self.shot.body.position, arrival);
            let Surface { id, feature, tag, normal, .. } = struck;
            if !self.count_bounce(
                &Hit { id, feature, tag, normal, ..*hit },
                bounce,
                context,
                buffer,
            ) {
                return;
            }
            self.shot.body.position = lifted;
            rebound = self.rebound_speed(&struck, twist.velocity, slowest, context);
            self.supports.strike(bounce, self.radius(context), &mut twist, rebound);
        } else {
            self.supports.press(bounce, self.radius(context), &mut twist);
        }
        twist.apply(&mut self.shot.body, bounce, &context.kind.law);
        self.last_struck = [struck.normal, struck.velocity];

        // Its top speed may keep a shot from leaving, and then the surface goes on pushing it.
        let velocity = Twist::of(&self.shot.body, &context.kind.law).velocity;
        self.supports.retain(|it| match it.normal == struck.normal {
            true => rebound == 0.0 || it.closing(velocity) >= 0.0,
            false => it.closing(velocity) > -slowest,
        });
        self.keep_up_with_turns(bounce, context);
        self.forget_cleared(context);
        if rebound == 0.0 && self.leg.ending.is_none() && self.try_to_rest(context, buffer) {
            // It stands for the rest of the tick, in which something may still come to it.
            (self.end, self.was_resting, self.arc) = (self.shot.body, true, None);
            return self.find_ending(context);
        }
        self.fly_on(context);
    }

    /// Takes a centre out of the solid that it is in, if it is, and returns the normal where it then
    /// touches. With no way out, the shot stays and no longer feels that solid.
    fn leave_solid(&mut self, hit: &Hit, context: &TickContext) -> Option<Vector> {
        // The second is at least the first.
        if hit.depth < self.radius(context) || hit.depth < self.standing(context).solid_radius {
            return Some(hit.normal);
        }
        let here = self.standing(context);
        match context.broad.way_out(context.colliders, &here, hit.id) {
            WayOut::Outside => Some(hit.normal),
            WayOut::By { offset, normal } => {
                self.shot.body.position = Position::new(here.start + offset);
                self.supports.clear();
                Some(normal)
            }
            WayOut::Barred => {
                self.shot.passing.ignored.push(Ignored::Collider(hit.id));
                None
            }
        }
    }

    /// What a search finds, the supports that it cannot find, and a hit that the game has told of.
    fn gather_round(
        &self,
        hit: &Hit,
        bounce: &Bounce,
        context: &TickContext,
        manifold: &mut Manifold,
    ) {
        self.gather(margin(self.shot.body.position.get()), bounce, context, manifold);
        if self.supports.is_empty() && hit.id.handle().is_some() {
            return;
        }
        let here = self.standing(context);
        let velocity = Twist::of(&self.shot.body, &context.kind.law).velocity;
        // In a crease, the clearance takes a point past the end of one side before it meets the other.
        let is_just_past = |held: &Surface| {
            context.colliders.contact(held.id, held.feature, &here).is_some_and(|it| {
                let past = (here.solid_radius - it.depth) * it.normal.across(held.normal).length();
                greater(past, -it.depth) <= settling(here.start)
            })
        };
        for held in self.supports.surfaces() {
            let is_found = manifold.surfaces().iter().any(|it| it.is_in_plane_of(held));
            if !is_found
                && held.closing(velocity) >= -gentlest(velocity)
                && (held.is_the_games() || (!held.is_edge && is_just_past(held)))
            {
                manifold.add(Surface { gap: 0.0, ..*held });
            }
        }
        let told = Surface::new(hit, bounce, game_clearance(here.start));
        if told.is_the_games() {
            manifold.retain(|it| !it.is_in_plane_of(&told));
            manifold.add(told);
        }
    }

    /// Moves the shot to its clearance from all that it touches, as far as nothing is in the way.
    fn get_clear(
        &mut self,
        hit: &Hit,
        bounce: &Bounce,
        context: &TickContext,
        manifold: &mut Manifold,
    ) {
        let start = self.shot.body.position.get();
        let (clearance, radius) = (clearance(start), solid_radius(self.radius(context), start));
        let is_the_games = matches!(hit.id, ColliderId::Game(_));
        let told = if is_the_games { hit.depth + 1e2 * game_clearance(start) } else { 0.0 };
        let Some(mut lift) = manifold.lift(farthest_lift(radius + told, start)) else { return };
        // Nothing is nearer to the centre than the first, so a shorter move needs no sweep.
        let nearest = manifold.surfaces().first().map_or(0.0, |it| lesser(it.gap + clearance, 0.0));
        if 2.0 * lift.length() > radius + nearest {
            lift = lift
                * context.broad.room_to_shift(context.colliders, &self.standing(context), lift);
        }
        self.shot.body.position = Position::new(start + lift);
        manifold.note_shift(lift);
        // After a long move along a curve, the planes are no longer those of the surfaces.
        if !is_the_games && lift.length() > 1e2 * clearance {
            self.gather_round(hit, bounce, context, manifold);
        }
    }

    /// The surface that it struck comes first, then those that it was on, then any other that it
    /// neither leaves nor is about to bounce off, or that squeezes it against the first.
    fn choose_supports(
        &mut self,
        struck: Surface,
        manifold: &Manifold,
        velocity: Vector,
        bounce: &Bounce,
        context: &TickContext,
    ) {
        if manifold.surfaces().len() == 1 {
            self.supports.clear();
            return self.supports.add(struck);
        }
        let mut chosen = Supports::default();
        chosen.add(struck);
        for held in self.supports.surfaces() {
            let is_it = |it: &&Surface| it.is_in_plane_of(held);
            manifold.surfaces().iter().filter(is_it).for_each(|it| chosen.add(*it));
        }
        let is_gentle = |it: &&Surface| {
            it.closing(velocity).abs() < self.slowest_impact(it.id, it.normal, bounce, context)
        };
        // Met in turns, friction would send it from one to the other for ever, and in no time.
        let squeezes = |it: &Surface| {
            it.normal.dot(struck.normal) < 0.0
                && it.closing(struck.velocity) + struck.closing(it.velocity) > gentlest(it.velocity)
        };
        manifold
            .surfaces()
            .iter()
            .filter(|it| is_gentle(it) || squeezes(it))
            .for_each(|it| chosen.add(*it));
        self.supports = chosen;
    }

    /// Emits the event of an impact, and returns whether the shot lives on.
    fn count_bounce(
        &mut self,
        hit: &Hit,
        bounce: &Bounce,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) -> bool {
        if self
            .shot
            .upgrades
            .bounce_limit
            .or(bounce.limit)
            .is_some_and(|limit| self.shot.ground.bounces >= limit)
        {
            self.end_with(EventType::Hit, Some(hit), context, buffer);
            return false;
        }
        self.record(EventType::Bounce, Some(hit), context, buffer);
        self.shot.ground.bounces = self.shot.ground.bounces.saturating_add(1);
        self.was_resting = false;
        if context.kind.def.spares_owner != SparesOwner::Always {
            self.shot.passing.release_owner();
        }
        true
    }

    /// The speed at which the shot parts from what it strikes; 0 if it stays on it.
    fn rebound_speed(
        &self,
        struck: &Surface,
        velocity: Vector,
        slowest: f64,
        context: &TickContext,
    ) -> f64 {
        let closing = struck.closing(velocity);
        let mut rebound = closing * struck.restitution;
        // Rattling in a gap that closes, it would gain speed without end. Once it has a few times
        // that of the squeeze, it comes off as if the surface stood still.
        let [normal, frame] = self.last_struck;
        let squeeze = struck.closing(frame);
        if normal.dot(struck.normal) < 0.0
            && squeeze > 0.0
            && struck.velocity.length_squared() >= frame.length_squared()
            && (velocity - frame).length() + 2.0 * squeeze > SQUEEZE * squeeze
        {
            rebound = lesser(rebound, closing - 2.0 * squeeze);
        }
        if rebound < slowest {
            return 0.0;
        }
        // It pays for being lifted to its clearance, and so lands again at just this speed.
        greater(rebound * rebound - self.fall_squared(struck.id, struck.normal, context), 0.0)
            .sqrt()
    }

    /// In the world's time. A slower approach only presses the shot to the surface.
    pub(super) fn slowest_impact(
        &self,
        id: ColliderId,
        normal: Vector,
        bounce: &Bounce,
        context: &TickContext,
    ) -> f64 {
        let time_scale = context.kind.law.time_scale;
        let rounding = gentlest(self.shot.body.velocity.widen() * time_scale);
        let drop = (2.0 * self.fall_squared(id, normal, context)).sqrt();
        greater(bounce.rest_speed * time_scale, greater(rounding, drop))
    }

    /// The square of the speed of a fall from the clearance on to a surface: 2gh.
    #[inline(always)]
    fn fall_squared(&self, id: ColliderId, normal: Vector, context: &TickContext) -> f64 {
        let (law, position) = (&context.kind.law, self.shot.body.position.get());
        let height = match id {
            ColliderId::Game(_) => game_clearance(position),
            _ => clearance(position),
        };
        let weight = law.gravity() + self.chord.pull.widen();
        2.0 * greater(-weight.dot(normal), 0.0) * law.time_scale * law.time_scale * height
    }
}

/// The surface of a hit, or the one that stands for it if it was on an inner edge.
fn nearest_to(hit: &Hit, manifold: &Manifold) -> Option<Surface> {
    let likeness = |it: &&Surface| {
        it.normal.dot(hit.normal) + f64::from((it.id, it.feature) == (hit.id, hit.feature))
    };
    manifold.surfaces().iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).copied()
}
