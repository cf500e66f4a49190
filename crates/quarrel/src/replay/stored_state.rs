//! A world's state, as definitions and shots rather than as rules and columns.

use std::sync::Arc;

use crate::codec::{Reader, Stored, Writer};
use crate::colliders::Colliders;
use crate::defs::{Kind, KindId};
use crate::error::Result;
use crate::flight::Environment;
use crate::shots::{Edits, Group, KindRules, Slots};
use crate::sim::{Emitters, History, State};
use crate::{check, limits};

impl Stored for State {
    fn put(&self, to: &mut Writer) {
        let Self {
            environment,
            seed,
            max_shots,
            max_events,
            tick,
            wind_changed_in,
            groups,
            slots,
            colliders,
            emitters,
            event_hash,
            unspent_ticks,
            history,
            edits: _,
            disturbed: _,
            labels,
            scripts,
            births,
            fields,
        } = self;
        let record = to.begin_record();
        environment.put(to);
        [*max_shots, *max_events].put(to);
        [*seed, *tick, *wind_changed_in, *event_hash].put(to);
        unspent_ticks.put(to);
        colliders.put(to);
        slots.put(to);
        to.list_with(groups.len(), |kind, to| groups[kind].put(slots, to));
        emitters.put(to);
        history.put(to);
        labels.put(to);
        scripts.put(to);
        births.list.put(to);
        fields.put(to);
        to.end_record(record);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        let from = &mut from.record()?;
        let environment = Environment::take(from)?;
        let [max_shots, max_events] = Stored::take(from)?;
        Environment::new(&environment.definition().max_shots(max_shots).max_events(max_events))?;
        check::unit("up", environment.up)?;
        let [seed, tick, wind_changed_in, event_hash] = Stored::take(from)?;
        check::not_after("tick", tick, limits::STORED_TICK)?;
        check::not_after("wind", wind_changed_in, tick)?;
        let unspent_ticks = f64::take(from)?;
        check::carry(unspent_ticks)?;
        let colliders = Colliders::take(from, &environment, tick)?;
        let (slots, free) = Slots::take(from)?;
        let mut state = Self {
            environment,
            seed,
            max_shots,
            max_events,
            tick,
            wind_changed_in,
            groups: Vec::new(),
            slots,
            colliders,
            emitters: Emitters::default(),
            history: History::default(),
            edits: Default::default(),
            disturbed: Edits::everywhere(),
            labels: Arc::default(),
            scripts: Default::default(),
            fields: Arc::default(),
            births: Default::default(),
            event_hash,
            unspent_ticks,
        };
        let kinds = from.count()?;
        check::count("kind", kinds, limits::KINDS)?;
        for kind in 0..kinds {
            state.take_group(from).map_err(|error| error.about(format_args!("kind {kind}")))?;
        }
        check::count("shots", state.slots.live(), max_shots)?;
        state.slots.link(&free)?;
        state.emitters = Emitters::take(from)?;

        state.history = History::take(from, &state.colliders, tick)?;
        state.labels = Stored::take(from)?;
        (state.scripts, state.births.list) = (Stored::take(from)?, from.list("shots", max_shots)?);
        state.fields = Stored::take(from)?;
        state.fields.check_stored(&state.colliders)?;
        state.follow_fields();
        state.emitters.check_stored(&state)?;
        state.births.list.iter().try_for_each(|birth| birth.check_stored(&state.scripts))?;
        for group in state.groups.iter().filter(|group| group.cold.has_scripts()) {
            (0..group.len()).try_for_each(|row| group.read(row).check_script(&state.scripts))?;
        }
        for (_, pattern) in state.groups.iter().flat_map(|group| &group.rules.def.releases) {
            state.group(pattern.kind)?;
            pattern.check()?;
        }
        from.finish().map(|()| state)
    }
}

impl Group {
    fn put(&self, slots: &Slots, to: &mut Writer) {
        // Destructured, so that a new field must be thought of here.
        let Self {
            rules,
            layout,
            table: _,
            slots: _,
            cold,
            awake,
            has_timers: _,
            sleep: _,
            resting: _,
            widest: _,
            flown: _,
            is_removed,
        } = self;
        let record = to.begin_record();
        rules.def.put(to);
        // Which columns a kind has come to have is a part of the hash.
        (layout.delay.is_some(), cold.present()).put(to);
        awake.put(to);
        self.put_rows(slots, to);
        is_removed.put(to);
        to.end_record(record);
    }
}

impl State {
    fn take_group(&mut self, from: &mut Reader) -> Result<()> {
        let from = &mut from.record()?;
        let (id, def) = (KindId::at(self.groups.len()), Kind::take(from)?);
        check::count("release", def.releases.len(), limits::RELEASES)?;
        let mut group = Group::new(Arc::new(KindRules::new(id, def, &self.environment)?));
        let (has_delay, cold) = Stored::take(from)?;
        group.cold.add(cold, 0);
        if has_delay || group.cold.has_scripts() {
            group.add_columns(group.cold.has_scripts());
        }
        let (awake, rows) = (usize::take(from)?, from.count()?);
        check::count("awake", awake, rows)?;
        for row in 0..rows {
            group.take_row(from, row < awake, self)?;
        }
        group.is_removed = Stored::take(from)?;
        check::holds("kind", !group.is_removed || rows == 0, "is removed, but has shots")?;
        self.groups.push(group);
        from.finish()
    }
}
