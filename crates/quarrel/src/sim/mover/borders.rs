//! A shot among fields, whose legs end with its chords and at borders.

use super::{Mover, TickContext};
use crate::defs::{Event, EventType, Part};
use crate::fields::{Crossing, FieldView, Spare};
use crate::flight::Local;
use crate::math::V3;
use crate::sim::buffer::EventBuffer;

impl<const PLAIN: bool> Mover<PLAIN> {
    /// Stops the leg where its chord no longer holds.
    #[inline(never)]
    pub(super) fn cut_leg(&mut self, fields: &FieldView) {
        let times = [self.leg.from, self.leg.to.min(self.chord.to)];
        self.crossing = fields.crossing([&self.shot.body, &self.end], times, &self.chord);
        let to = self.crossing.map_or(times[1], |it| it.at);
        if to < self.leg.to {
            (self.leg.to, self.leg.ending) = (to, None);
        }
    }

    /// For a shot that has come to the end of its leg. Returns whether it needs a new chord.
    #[inline]
    pub(super) fn cross_border(&mut self, context: &TickContext, buffer: &mut EventBuffer) -> bool {
        if PLAIN {
            return false;
        }
        let crossing = self.crossing.take().filter(|it| it.at == self.leg.from);
        if let Some(Crossing { medium: Some(medium), enters, normal, .. }) = crossing {
            let event =
                self.event(if enters { EventType::Enter } else { EventType::Leave }, None, context);
            let (part, part_number) = (Part::Field, medium.to_bits());
            self.publish(
                Event { part, part_number, normal: normal.narrow(), reach: 0.0, ..event },
                context,
                buffer,
            );
        }
        crossing.is_some() || self.leg.from >= self.chord.to
    }

    /// What it feels where it is, if it moves at `velocity`.
    #[inline]
    pub(super) fn local(&self, velocity: V3<f32>, context: &TickContext) -> Option<Local> {
        Some(
            context
                .fields()?
                .local(&crate::flight::Body { velocity, ..self.shot.body }, &mut Spare::default()),
        )
    }
}
