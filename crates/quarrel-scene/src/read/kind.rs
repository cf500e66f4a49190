//! `[kind.NAME]`.

use quarrel::{DragTable, Kind, KindId, Lost};

use super::Reader;
use super::names::Layers;
use super::steer::{self, Steering};
use super::table::Table;
use super::value::{FromValue, Value};
use crate::problem::Result;

/// What a shot needs to know of its kind.
#[derive(Clone, Copy)]
pub(super) struct KindFacts {
    pub id: KindId,
    /// Whether it has no size, and must touch a target to have reached it.
    pub is_point: bool,
    pub steering: Option<Steering>,
    /// Whether it homes, and never finds a goal by itself.
    pub needs_goal: bool,
    pub radius: f64,
    pub bounces: bool,
    pub hits: u32,
    pub has_lifetime: bool,
}

impl Reader<'_> {
    pub(super) fn kinds(&mut self, kinds: Value) -> Result<()> {
        let kinds = Table::of(kinds).map_err(|fault| fault.help("head each with `[kind.NAME]`"))?;
        // A kind may intercept those that come after it.
        for (_, value) in kinds.named_entries() {
            if let Ok(table) = Table::of(value) {
                table.get("layers").map(|names| self.shot_layers.define(&names)).transpose()?;
            }
        }
        let mut tables = Vec::new();
        for (name, value) in kinds.named_entries() {
            let table = Table::of(value).map_err(|it| it.help("head each with `[kind.NAME]`"))?;
            tables.push((self.kind(name, &table)?, table));
        }
        tables.iter().try_for_each(|(id, table)| self.releases(*id, table.get("release")))
    }

    fn kind(&mut self, name: &str, table: &Table) -> Result<KindId> {
        let radius = table.optional("radius")?.unwrap_or(0.0);
        let dropped = self.migrate_air(table, radius);
        let mut kind = self.fill(table, Kind::new(), dropped)?;
        if let Some(drag) = table.get("drag_table").filter(|_| !dropped.contains(&"drag_table")) {
            kind = kind.drag_table(drag.read()?);
        }
        let (steering, steer) = table.get("steer").map(steer::read).transpose()?.unzip();
        kind = steer.into_iter().fold(kind, Kind::steer);

        if let Some(rules) = table.get("on_contact") {
            kind = self.with_responses(kind, rules)?;
        }
        let layers = table.get("layers").map(|names| self.shot_layers.define(&names));
        kind = kind.layers(layers.unwrap_or(Ok(Layers::DEFAULT))?);
        // Releases are read once all kinds are known.
        table.get("release");
        table.get("look");
        let data = table.get("data").map(super::data::read).transpose()?;
        let cues = ["effects", "sounds"].map(|key| table.get(key));
        let hits = table.get("hits").map_or(Ok(u32::MAX), |names| self.layers.find(&names))?;
        table.finish()?;

        let id = self.add_or_change(name, kind).map_err(|error| {
            let in_stage = table.get("steer").and_then(|it| steer::blame_stage(it, &error));
            in_stage.unwrap_or_else(|| table.blame(&error))
        })?;
        let has_fuse = |steer: Value| steer.node.get_ref().get("burst_distance").is_some();
        let must_touch = matches!(steering, None | Some(Steering::Homing))
            && !table.get("steer").is_some_and(has_fuse)
            && table.get("trigger_radius").is_none();
        self.attach_effects(id, cues)?;
        let (is_point, bounces) = (must_touch && radius == 0.0, table.get("bounce").is_some());
        let has_lifetime = table.get("lifetime").is_some();
        self.kind_look(id, table)?;

        let needs_goal = steering == Some(Steering::Homing)
            && table.get("when_lost").map(|it| it.word()).transpose()? != Some(Lost::Nearest);
        self.plan.kinds.push((id, name.into()));
        self.labels.kinds.insert(name.into(), id);
        self.labels.data.remove(&id);
        self.labels.data.extend(data.map(|data| (id, data)));
        self.kinds
            .define(
                name,
                &table.value,
                KindFacts {
                    id,
                    is_point,
                    steering,
                    needs_goal,
                    radius,
                    bounces,
                    hits,
                    has_lifetime,
                },
            )
            .map(|()| id)
    }

    fn add_or_change(&mut self, name: &str, kind: Kind) -> quarrel::Result<KindId> {
        let world = &mut self.plan.world;
        let Some(&id) = self.labels.kinds.get(name).filter(|_| self.reloads) else {
            return world.add_kind(kind);
        };
        world.remove_releases(id)?;
        world.change_kind(id, kind).map(|()| id)
    }

    /// In version 1 a point could have drag and lift, which did nothing. The engine refuses them, so
    /// they are left out of such a file. Returns the keys that are not to be read as options.
    fn migrate_air(&mut self, table: &Table, radius: f64) -> &'static [&'static str] {
        const KEYS: [&str; 4] = ["layers", "drag_coefficient", "drag_table", "lift_coefficient"];
        if self.version > 1 || radius != 0.0 {
            return &KEYS[..1];
        }
        for key in KEYS[1..]
            .iter()
            .filter_map(|key| table.get(key))
            .filter(|it| !matches!(it.read(), Ok(0.0)))
        {
            self.warn(key.fault("does nothing to a point").help("give the kind a `radius`"));
        }
        &KEYS
    }

    /// One response for all layers, or a table of them by layer.
    fn with_responses(&self, kind: Kind, rules: Value) -> Result<Kind> {
        if rules.text().is_ok() {
            return Ok(kind.on_contact(u32::MAX, rules.word()?));
        }
        let rules = Table::of(rules).map_err(|it| it.help(r#"try `{ default = "stick" }`"#))?;
        rules.named_entries().into_iter().try_fold(kind, |kind, (layer, response)| {
            Ok(kind.on_contact(self.layers.find_key(layer, &response)?, response.word()?))
        })
    }
}

impl FromValue for DragTable {
    fn from_value(value: &Value) -> Result<Self> {
        if value.text().is_ok() {
            return value.choice(&[("smooth_sphere", Self::smooth_sphere)]).map(|make| make());
        }
        let table = Table::of(*value).map_err(|it| it.help("try `{ by_speed = [[10, 0.5]] }`"))?;
        let (key, points) = table.one_of(&["by_speed", "by_reynolds", "by_spin_ratio"])?;
        table.finish()?;
        let points = points.read::<Vec<[f64; 2]>>()?.into_iter().map(Into::into);
        Ok(match key {
            "by_speed" => Self::by_speed(points),
            "by_reynolds" => Self::by_reynolds(points),
            _ => Self::by_spin_ratio(points),
        })
    }
}
