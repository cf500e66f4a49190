//! The calls for fields.

use super::World;
use crate::defs::{DebugLine, Field, FieldId, LineSort};
use crate::error::Result;
use crate::math::{IntoVector, Vector};
use crate::replay::Call;
use crate::sim::State;
use crate::{check, limits};

impl World {
    /// Adds a field, which shots feel from the next tick on. Those at rest wake if it moves them.
    pub fn add_field(&mut self, field: Field) -> Result<FieldId> {
        self.record(|| Call::AddField(Box::new(field.clone())));
        self.sim.set_field(None, field)
    }

    /// Changes all about a field but its id.
    pub fn change_field(&mut self, id: FieldId, field: Field) -> Result<()> {
        self.record(|| Call::ChangeField(id, Box::new(field.clone())));
        self.sim.set_field(Some(id), field).map(drop)
    }

    /// Removes a field. Shots that were in it get no event.
    pub fn remove_field(&mut self, id: FieldId) -> Result<()> {
        self.record(|| Call::RemoveField(id));
        self.sim.remove_field(id)
    }

    /// How many fields there are.
    pub fn field_count(&self) -> usize {
        self.sim.state.fields.len()
    }

    /// Lists lines that show the fields within `radius` of a point: their borders, and arrows along their pull
    /// or flow in the upright plane through that point.
    pub fn field_lines(
        &self,
        center: impl IntoVector,
        radius: f64,
        lines: &mut Vec<DebugLine>,
    ) -> Result<()> {
        let center = Vector::of(center);
        check::position("center", center)?;
        check::within("radius", radius, 0.0, limits::COORDINATE)?;
        lines.clear();
        self.sketch_fields(center, radius, lines);
        Ok(())
    }

    pub(super) fn sketch_fields(&self, center: Vector, radius: f64, lines: &mut Vec<DebugLine>) {
        let State { fields, colliders, environment, tick, .. } = &self.sim.state;
        fields.sketch((center, radius), *tick, (colliders, environment), &mut |[from, to]| {
            lines.push(DebugLine { sort: LineSort::Field, from: from.public(), to: to.public() });
        });
    }
}
