//! Adding, changing and removing fields.

use std::sync::Arc;

use super::history::Change;
use super::simulation::Simulation;
use super::state::State;
use crate::defs::{Field, FieldId};
use crate::error::Result;
use crate::fields::Fields;
use crate::flight::Environment;

impl Simulation {
    /// With no id, it adds one.
    pub(crate) fn set_field(&mut self, id: Option<FieldId>, field: Field) -> Result<FieldId> {
        let (id, tick) =
            (self.state.fields.admit(id, &field, &self.state.colliders)?, self.state.tick);
        self.edit_fields(|fields| fields.set(id, field, tick));
        Ok(id)
    }

    pub(crate) fn remove_field(&mut self, id: FieldId) -> Result<()> {
        self.state.fields.has(id)?;
        self.edit_fields(|fields| fields.remove(id));
        Ok(())
    }

    /// Removes those whose hosts are gone.
    #[inline]
    pub(super) fn drop_orphaned_fields(&mut self) {
        while let Some(id) =
            self.state.fields.orphan(&self.state.colliders, &self.state.environment)
        {
            self.edit_fields(|fields| fields.remove(id));
        }
    }

    fn edit_fields(&mut self, edit: impl FnOnce(&mut Fields)) {
        let state = &mut self.state;
        let before =
            Change::Fields { fields: state.fields.clone(), changed_in: state.wind_changed_in };
        state.history.keep(state.tick, before);
        edit(Arc::make_mut(&mut state.fields));
        // Like a new wind, it may move what rests.
        state.wind_changed_in = state.tick;
        state.follow_fields();
    }
}

impl State {
    /// Gives the kinds the laws that its fields call for.
    pub(crate) fn follow_fields(&mut self) {
        let environment = Environment { field_layers: self.fields.layers(), ..self.environment };
        if environment.field_layers != self.environment.field_layers {
            let changed = self.set_environment(environment);
            debug_assert!(changed.is_ok(), "no check of a kind reads the fields");
            self.groups.iter_mut().for_each(|group| group.sleep.clear());
        }
    }
}
