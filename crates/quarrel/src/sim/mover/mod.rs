//! One shot's way through one tick: a segment goes out, a hit comes in, until the tick is flown.
//!
//! Nothing here knows who answers the segments, so flight and prediction share it, with our
//! colliders or with the game's.

mod borders;
mod bounce;
mod burst;
mod chain;
mod contact;
mod context;
mod extent;
mod glide;
mod ignoring;
mod leap;
mod leg;
mod penetration;
mod record;
mod rest;
mod steering;
mod support;

pub(crate) use context::TickContext;
pub(crate) use leap::Knot;
pub(crate) use leg::{Leg, Lifespan};
pub(crate) use record::Touched;

use super::buffer::EventBuffer;
use super::inside::bored;
use crate::colliders::{Hit, Ignored, ShapeCast};
use crate::contact::Supports;
use crate::defs::{ColliderId, EventType, Handle, ShotId};
use crate::fields::{Chord, Crossing};
use crate::flight::Body;
use crate::geometry::Touch;
use crate::limits;
use crate::math::{Vector, greater, lesser};
use crate::shots::{Footprint, Inside, KindRules, Passing, ScalarShot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Flying,
    /// Or stuck.
    Resting,
    Ended,
    /// It has come to something that absorbs only so many hits, and waits to hear if it is in time.
    Claiming,
}

/// With `PLAIN` it is for a kind that [moves plainly](KindRules::moves_plainly), and is compiled without
/// all that such a kind has no use for.
#[derive(Clone, Debug)]
pub(crate) struct Mover<const PLAIN: bool = false> {
    /// As it is at the start of the leg.
    pub shot: ScalarShot,
    pub id: ShotId,
    pub tag: u64,
    /// Set once the tick is over for this shot.
    pub fate: Option<Fate>,
    leg: Leg,
    /// The body at the end of the tick, if it touches nothing more.
    end: Body,
    supports: Supports,
    /// The normal and the velocity of the latest surface that it met in this tick; zero before any.
    last_struck: [Vector; 2],
    /// How often in this tick it has met a surface.
    contacts: u32,
    /// How often it has gone on from anything else: a pierce, a sensor, or a leg that stopped short.
    passes: u32,
    /// It started the tick on supports.
    has_slid: bool,
    /// It has been flown anew since the start of the tick.
    has_turned: bool,
    /// Set while the leg is aimed at a point of the arc, so that `end` is off that.
    arc: Option<bounce::Arc>,
    /// Once it has had all the contacts that a tick allows, the velocity that it goes along at.
    waiting: Option<Vector>,
    events: u32,
    /// It was resting, and has not been seen to move since.
    was_resting: bool,
    /// The hit that it is [claiming](Fate::Claiming).
    claim: Option<Hit>,
    /// Set while it waits for the game to tell the way out of a collider.
    probe: Option<Box<penetration::Probe>>,
    /// Empty: see [`Mover::exchange_room`].
    room: Vec<Inside>,
    /// The target that sets it off at the end of the leg.
    trigger: Option<ColliderId>,
    /// The target that its capsule or its tail is about to touch, and where.
    afar: Option<(ColliderId, Vector)>,
    /// Among fields: the chord that it is on, and the border at the end of the leg.
    chord: Chord,
    crossing: Option<Crossing>,
}

impl<const PLAIN: bool> Default for Mover<PLAIN> {
    fn default() -> Self {
        Self::new(ScalarShot::default(), ShotId(Handle::new(0, 1)), 0)
    }
}

impl<const PLAIN: bool> Mover<PLAIN> {
    #[inline]
    pub(crate) fn new(shot: ScalarShot, id: ShotId, tag: u64) -> Self {
        Self {
            leg: Leg { from: shot.delay.into(), ..Leg::WHOLE },
            end: shot.body,
            shot,
            id,
            tag,
            fate: None,
            supports: Supports::default(),
            last_struck: [Vector::ZERO; 2],
            contacts: 0,
            passes: 0,
            has_slid: false,
            has_turned: false,
            arc: None,
            waiting: None,
            events: 0,
            was_resting: false,
            claim: None,
            probe: None,
            room: Vec::new(),
            trigger: None,
            afar: None,
            chord: Chord::WHOLE,
            crossing: None,
        }
    }

    /// Forgets the last tick, and keeps the shot.
    #[inline]
    pub(crate) fn restart(&mut self, id: ShotId, tag: u64) {
        (self.id, self.tag, self.fate, self.leg.from) = (id, tag, None, self.shot.delay.into());
        (self.contacts, self.passes, self.events) = (0, 0, 0);
        (self.has_turned, self.waiting) = (false, None);
        if !PLAIN {
            (self.has_slid, self.arc, self.was_resting) = (false, None, false);
            (self.last_struck, self.trigger, self.afar) = ([Vector::ZERO; 2], None, None);
            self.supports.clear();
            (self.chord, self.crossing) = (Chord::WHOLE, None);
        }
    }

    /// A copy that serves any kind.
    pub(crate) fn general(&self) -> Mover {
        macro_rules! copy {
            ($($field:ident),*) => { Mover { $($field: self.$field.clone()),* } };
        }
        copy!(
            shot,
            id,
            tag,
            fate,
            leg,
            end,
            supports,
            last_struck,
            contacts,
            passes,
            has_slid,
            has_turned,
            arc,
            waiting,
            events,
            was_resting,
            claim,
            probe,
            room,
            trigger,
            afar,
            chord,
            crossing
        )
    }

    /// Starts the tick of a flying shot. `flown` is its body after a whole tick of free flight, if
    /// the caller has that already.
    #[inline(always)]
    pub(crate) fn begin(&mut self, flown: Option<Body>, context: &TickContext) {
        self.forget_cleared(context);
        match flown.filter(|_| PLAIN || !context.kind.law.has_fields()) {
            Some(flown) if self.leg.from == 0.0 && self.shot.passing.inside.is_empty() => {
                self.end = flown
            }
            _ => self.fly_freely(context),
        }
        if !PLAIN {
            self.has_slid = self.shot.ground.is_sliding;
            if let Some(bounce) = context.kind.def.bounce.as_ref().filter(|_| self.has_slid)
                && self.regain_supports(bounce, context)
            {
                self.fly_freely(context);
            }
            self.slide(context);
        }
        self.plan_leg(context);
    }

    /// Starts the next tick of a shot that has not ended. `flown` is as for [`Mover::begin`].
    #[inline]
    pub(crate) fn begin_next(
        &mut self,
        flown: Option<Body>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let is_resting = self.fate == Some(Fate::Resting);
        self.restart(self.id, self.tag);
        if is_resting {
            return self.begin_at_rest(context, buffer);
        }
        if let Some(pilot) = &context.kind.pilot {
            self.steer(pilot, context);
        }
        self.begin(flown, context);
    }

    #[inline]
    pub(crate) fn footprint(&self, context: &TickContext) -> Footprint {
        context.kind.footprint(&self.shot.upgrades)
    }

    #[inline]
    fn radius(&self, context: &TickContext) -> f64 {
        self.footprint(context).radius
    }

    /// The next straight piece of the shot's path.
    #[inline(always)]
    pub(crate) fn segment(&self, context: &TickContext) -> ShapeCast<'_> {
        if !PLAIN && let Some(probe) = &self.probe {
            return probe.segment(self.standing(context));
        }
        let cast = self.leg.cast([&self.shot.body, &self.end], self.footprint(context), context);
        ShapeCast { ignored: &self.shot.passing.ignored, ..cast }
    }

    /// Whether it has touched anything in this tick, and so may have left its free flight.
    #[inline]
    pub(crate) fn has_touched(&self) -> bool {
        self.contacts > 0
            || self.passes > 0
            || (!PLAIN && (self.has_slid || self.chord.to < 1.0))
            || !self.shot.passing.inside.is_empty()
    }

    /// Whether its segment is a part of the move that it began the tick with.
    #[inline]
    pub(crate) fn is_on_first_chord(&self) -> bool {
        !self.has_turned && self.contacts == 0 && self.arc.is_none() && self.waiting.is_none()
    }

    /// What our own colliders answer to the segment.
    pub(crate) fn own_hit(&mut self, context: &TickContext) -> Option<Hit> {
        let mut hit = context.broad.cast(context.colliders, &self.segment(context));
        self.correct(&mut hit, context);
        hit
    }

    /// Makes that of the first that the segment touches of them.
    #[inline]
    fn correct(&mut self, hit: &mut Option<Hit>, context: &TickContext) {
        if let Some(edge) = hit.as_ref().filter(|it| it.is_edge && self.is_surface(it, context)) {
            *hit = context.broad.past_seams(context.colliders, &self.segment(context), *edge);
        }
        if !PLAIN && self.has_extent(context) {
            *hit = self.hit_of_extent(*hit, context);
        }
    }

    /// Takes the first touch of the segment with our own colliders.
    #[inline(always)]
    pub(crate) fn respond_to(
        &mut self,
        first: &Option<(Touch, u32)>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        if first.is_none() && self.probe.is_none() && !self.has_extent(context) {
            self.end_leg(context, buffer);
        } else {
            self.respond_to_touch(first, context, buffer);
        }
    }

    #[inline(never)]
    fn respond_to_touch(
        &mut self,
        first: &Option<(Touch, u32)>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let mut hit = context.colliders.hit(*first, context.tick);
        self.correct(&mut hit, context);
        self.respond(hit.as_ref(), context, buffer);
    }

    /// Takes the answer to the segment. Until there is a fate, another segment follows.
    #[inline]
    pub(crate) fn respond(
        &mut self,
        hit: Option<&Hit>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        self.announce_stage(context, buffer);
        match hit {
            _ if !PLAIN && self.probe.is_some() => self.hear_way_out(hit, context, buffer),
            Some(hit) => self.touch(hit, context, buffer),
            None => self.end_leg(context, buffer),
        }
    }

    #[inline(always)]
    fn announce_stage(&mut self, context: &TickContext, buffer: &mut EventBuffer) {
        if !PLAIN && self.shot.orders.is_unannounced {
            self.announce(context, buffer);
        }
    }

    /// For a segment that has touched nothing.
    #[inline(never)]
    fn end_leg(&mut self, context: &TickContext, buffer: &mut EventBuffer) {
        self.announce_stage(context, buffer);
        if self.leg.to < 1.0 && self.leg.ending.is_none() {
            self.advance(self.leg.to, context, buffer);
            self.passes += 1;
            let has_left = self.leave_due(context, buffer) | self.cross_border(context, buffer);
            self.forget_cleared(context);
            if has_left { self.fly_on(context) } else { self.resume(context) }
        } else {
            self.finish(context, buffer);
        }
    }

    /// Answers every remaining segment with our own colliders.
    pub(crate) fn complete(&mut self, context: &TickContext, buffer: &mut EventBuffer) -> Fate {
        loop {
            match self.fate {
                Some(fate) => return fate,
                None => {
                    let mut first = None;
                    context.sweep(&self.segment(context), &mut first);
                    self.respond_to(&first, context, buffer)
                }
            }
        }
    }

    /// Flies the rest of the tick from where the shot is, along its supports.
    fn fly_on(&mut self, context: &TickContext) {
        self.has_turned = true;
        self.fly_freely(context);
        if !PLAIN {
            self.slide(context);
        }
        self.plan_leg(context);
    }

    /// Goes on after something that has not turned the shot.
    fn resume(&mut self, context: &TickContext) {
        if !PLAIN && self.arc.is_some() { self.fly_on(context) } else { self.plan_leg(context) }
    }

    #[inline]
    fn fly_freely(&mut self, context: &TickContext) {
        let law = &context.kind.law;
        (self.end, self.arc) = (self.shot.body, None);
        if !PLAIN && let Some(fields) = context.fields() {
            (self.end, self.chord) = fields.chord(&self.shot.body, self.leg.from, self.passes);
        } else if self.shot.passing.inside.is_empty() {
            law.advance_one(&mut self.end, &law.part_of_tick(1.0 - self.leg.from));
        }
        if let Some(inside) = self.shot.passing.inside.first() {
            // Steering and scripts do not turn it either.
            self.shot.body.velocity = inside.velocity;
            self.end = bored(&self.shot.body, self.leg.from, law);
        }
    }

    #[inline]
    fn slide(&mut self, context: &TickContext) {
        let KindRules { law, def, .. } = context.kind;
        if let Some(bounce) = def.bounce.as_ref().filter(|_| !self.supports.is_empty()) {
            let radius = self.radius(context);
            let (ends, seconds) =
                ((&self.shot.body, &mut self.end), (1.0 - self.leg.from) * law.dt);
            self.supports.slide(bounce, law, radius, ends, seconds);
        }
    }

    /// Finds where the leg of a flying shot stops: at its ending, or before that where it comes out
    /// of a collider that it may meet again.
    #[inline(always)]
    fn plan_leg(&mut self, context: &TickContext) {
        self.find_ending(context);
        if !PLAIN && let Some(fields) = context.fields() {
            self.cut_leg(&fields);
        }
        let Passing { ignored, inside, recent, .. } = &self.shot.passing;
        if ignored.is_empty() || self.passes >= limits::PASSES {
            return;
        }
        let (from, mut to) = (self.leg.from, self.leg.to);
        for ignored in ignored {
            if let Ignored::Collider(id) = *ignored
                && context.colliders.may_meet_again(*ignored)
            {
                to = self.exit(id, context).filter(|&it| it > from).map_or(to, |it| lesser(it, to));
            }
        }
        inside.iter().for_each(|it| to = lesser(greater(it.due(&context.kind.law), from), to));
        let waits = recent.iter().map(|it| it.until / context.kind.law.time_scale);
        waits.filter(|&it| it > from).for_each(|it| to = lesser(it, to));
        if to < self.leg.to {
            (self.leg.to, self.leg.ending) = (to, None);
        }
    }

    /// Finds where the leg stops.
    #[inline(always)]
    fn find_ending(&mut self, context: &TickContext) {
        self.leg =
            context.lifespan().leg(self.leg.from, self.shot.life, [&self.shot.body, &self.end]);
        if !PLAIN && let Some(pilot) = &context.kind.pilot {
            self.find_burst(pilot, context);
        }
        if !PLAIN && let Some(radius) = context.kind.def.trigger_radius {
            self.find_trigger(radius, context);
        }
        if let Some(downing) =
            context.broad.downing(self.id).filter(|it| it.fraction <= self.leg.to)
        {
            (self.leg.to, self.leg.ending) =
                (downing.fraction.max(self.leg.from), Some(EventType::Intercept));
        }
    }

    /// Moves the shot along its leg to a fraction of the tick.
    #[inline(always)]
    fn advance(&mut self, to: f64, context: &TickContext, buffer: &mut EventBuffer) {
        let Body { position: start, velocity: leaving, .. } = self.shot.body;
        self.shot.body.go_toward::<PLAIN>(&self.end, self.leg.of_rest(to));
        let Body { position, velocity, .. } = self.shot.body;
        if let Some(report) = &mut self.shot.report {
            report.extend(position.get(), (to - self.leg.from) * context.kind.law.dt);
        }
        if !PLAIN && let Some(tail) = &mut self.shot.tail {
            let pace = context.kind.law.time_scale;
            tail.extend([start.get(), position.get()], [self.leg.from * pace, to * pace]);
        }
        if !PLAIN && let Some(path) = buffer.path.as_mut().filter(|_| to > self.leg.from) {
            path.push((context.tick, to), position.get(), [leaving, velocity]);
        }
        self.leg.from = to;
    }

    #[inline(always)]
    fn finish(&mut self, context: &TickContext, buffer: &mut EventBuffer) {
        if self.run_out(context, buffer)
            && (PLAIN || self.shot.steering.due == 0.0 || self.review(context, buffer))
        {
            self.forget_cleared(context);
            let rests = !PLAIN && self.try_to_rest(context, buffer);
            if !PLAIN && (rests || self.has_touched()) {
                self.remember_supports(rests, context);
            }
            self.close(if rests { Fate::Resting } else { Fate::Flying }, context);
        }
    }

    /// Moves the shot to the end of its segment, and returns whether it lives on.
    #[inline(always)]
    fn run_out(&mut self, context: &TickContext, buffer: &mut EventBuffer) -> bool {
        self.advance(self.leg.to, context, buffer);
        self.cross_border(context, buffer);
        if let Some(ending) = self.leg.ending {
            self.end_with(ending, None, context, buffer);
        }
        self.leg.ending.is_none()
    }

    #[inline(always)]
    fn close(&mut self, fate: Fate, context: &TickContext) {
        self.shot.life = context.kind.expiry().aged(self.shot.life);
        let pace = context.kind.law.time_scale;
        self.shot.passing.inside.iter_mut().for_each(|it| it.until = (it.until - pace).max(0.0));
        self.shot.passing.recent.iter_mut().for_each(|it| it.until = (it.until - pace).max(0.0));
        // The game reads back what it gave, so that its changes add up.
        self.shot.body.velocity = self.shot.passing.turned().unwrap_or(self.shot.body.velocity);
        match &mut self.shot.tail {
            _ if PLAIN => {}
            Some(tail) if fate == Fate::Resting => **tail = Default::default(),
            Some(tail) => tail.age(pace, context.kind.tail_length()),
            None => {}
        }
        (self.shot.delay, self.shot.steering.due, self.fate) = (0.0, 0.0, Some(fate));
    }
}
