//! Adding, changing and removing kinds.

use std::sync::Arc;

use super::simulation::Simulation;
use super::state::State;
use crate::defs::{Kind, KindId};
use crate::error::Result;
use crate::shots::{Group, KindRules};

impl Simulation {
    pub(crate) fn add_kind(&mut self, kind: Kind) -> Result<KindId> {
        let id = KindId::at(self.state.groups.len());
        let rules = self.rules_for(id, kind)?;
        self.state.groups.push(Group::new(rules));
        self.reserve_slots();
        Ok(id)
    }

    fn rules_for(&self, id: KindId, kind: Kind) -> Result<Arc<KindRules>> {
        for (_, pattern) in &kind.releases {
            self.state.group(pattern.kind)?;
            pattern.check()?;
        }
        KindRules::new(id, kind, &self.state.environment).map(Arc::new)
    }

    fn reserve_slots(&mut self) {
        let State { groups, slots, max_shots, .. } = &mut self.state;
        let capacity: u64 = groups.iter().map(|group| group.rules.def.capacity as u64).sum();
        slots.reserve(capacity.min(*max_shots as u64) as usize);
    }

    pub(crate) fn change_kind(&mut self, id: KindId, kind: Kind) -> Result<()> {
        let releases = self.state.group(id)?.rules.def.releases.clone();
        let rules = self.rules_for(id, Kind { releases, ..kind })?;
        let State { groups, slots, environment, tick, wind_changed_in, .. } = &mut self.state;
        let group = &mut groups[id.index()];
        group.retune(rules, environment, *tick, slots);
        if group.awake < group.len() {
            *wind_changed_in = *tick;
        }
        self.reserve_slots();
        Ok(())
    }

    pub(crate) fn remove_kind(&mut self, id: KindId) -> Result<()> {
        self.state.group(id)?;
        let blank = self.rules_for(id, Kind::new())?;
        let State { groups, slots, emitters, labels, .. } = &mut self.state;
        let removed = Group { is_removed: true, ..Group::new(blank) };
        std::mem::replace(&mut groups[id.index()], removed)
            .slots
            .iter()
            .for_each(|&slot| slots.free(slot));
        for group in
            groups.iter_mut().filter(|it| it.rules.def.releases.iter().any(|it| it.1.kind == id))
        {
            Arc::make_mut(&mut group.rules).def.releases.retain(|it| it.1.kind != id);
        }
        emitters.remove_all_of(id);
        if labels.kinds.values().any(|&kind| kind == id) || labels.data.contains_key(&id) {
            let labels = Arc::make_mut(labels);
            labels.kinds.retain(|_, kind| *kind != id);
            labels.data.remove(&id);
        }
        Ok(())
    }

    pub(crate) fn remove_releases(&mut self, id: KindId) -> Result<()> {
        self.state.group(id)?;
        Arc::make_mut(&mut self.state.groups[id.index()].rules).def.releases.clear();
        Ok(())
    }

    pub(crate) fn set_time_scale(&mut self, id: KindId, time_scale: f64) -> Result<()> {
        let rules =
            self.rules_for(id, self.state.group(id)?.rules.def.clone().time_scale(time_scale))?;
        let group = &mut self.state.groups[id.index()];
        group.sleep.wake_all();
        if std::mem::replace(&mut group.rules, rules).law.time_scale == 0.0 {
            // Like a new wind, this may move a shot that lost its support while nothing pulled on it.
            self.state.wind_changed_in = self.state.tick;
        }
        Ok(())
    }
}
