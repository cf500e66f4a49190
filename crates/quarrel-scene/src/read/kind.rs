//! `[kind.NAME]`.

use quarrel::{Bounce, DragTable, Kind, KindId, Lost, Response};

use super::Reader;
use super::names::Layers;
use super::steer::{self, Steering};
use super::table::{Table, set_keys};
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
        let mut tables = Vec::new();
        for (name, value) in kinds.named_entries() {
            let table = Table::of(value).map_err(|it| it.help("head each with `[kind.NAME]`"))?;
            tables.push((self.kind(name, &table)?, table));
        }
        tables.iter().try_for_each(|(id, table)| self.releases(*id, table.get("release")))
    }

    fn kind(&mut self, name: &str, table: &Table) -> Result<KindId> {
        let mut kind = Kind::new();
        set_keys!(table, kind, {
            radius: f64,
            mass: f64,
            length: f64,
            lifetime: f64,
            max_speed: f64,
            gravity_scale: f64,
            damping: f64,
            spin_decay: f64,
            pitch_coefficient: f64,
            drift_coefficient: f64,
            inertia: f64,
            angular_damping: f64,
            pierce: u32,
            bounce: Bounce,
            interpolate: bool,
            burst_radius: f64,
            max_distance: f64,
            time_scale: f64,
            when_lost: Lost,
        });
        let (steering, steer) = table.get("steer").map(steer::read).transpose()?.unzip();
        kind = steer.into_iter().fold(kind, Kind::steer);
        kind = with_curves(kind, table)?;
        if let Some(rules) = table.get("on_contact") {
            kind = self.with_responses(kind, rules)?;
        }
        let layers = table.get("layers").map(|names| self.shot_layers.define(&names));
        kind = kind.layers(layers.unwrap_or(Ok(Layers::DEFAULT))?);
        let airless = kind.clone();
        set_keys!(table, kind, { drag_coefficient: f64, drag_table: DragTable, lift_coefficient: f64 });
        // Releases are read once all kinds are known.
        table.get("release");
        table.get("look");
        let cues = ["effects", "sounds"].map(|key| table.get(key));
        let hits = table.get("hits").map_or(Ok(u32::MAX), |names| self.layers.find(&names))?;
        table.finish()?;

        let mut added = self.plan.world.add_kind(kind.hits(hits));
        if added.as_ref().is_err_and(|error| error.field() == "radius") {
            // The engine refuses drag and lift on a point. A scene only warns, so that it can be tuned.
            added = self.plan.world.add_kind(airless.hits(hits));
        }
        let id = added.map_err(|error| {
            let in_stage = table.get("steer").and_then(|it| steer::blame_stage(it, &error));
            in_stage.unwrap_or_else(|| table.blame(&error))
        })?;
        let has_fuse = |steer: Value| steer.node.get_ref().get("burst_distance").is_some();
        let must_touch = matches!(steering, None | Some(Steering::Homing))
            && !table.get("steer").is_some_and(has_fuse);
        self.attach_effects(id, cues)?;
        let radius = table.optional("radius")?.unwrap_or(0.0);
        let (is_point, bounces) = (must_touch && radius == 0.0, table.get("bounce").is_some());
        let has_lifetime = table.get("lifetime").is_some();
        self.kind_look(id, table)?;
        if radius == 0.0 {
            self.doubt_air(table);
        }
        let needs_goal = steering == Some(Steering::Homing)
            && table.optional("when_lost")? != Some(Lost::Nearest);
        self.plan.kinds.push((id, name.into()));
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

    /// One response for all layers, or a table of them by layer.
    fn with_responses(&self, kind: Kind, rules: Value) -> Result<Kind> {
        if rules.text().is_ok() {
            return Ok(kind.on_contact(u32::MAX, rules.read()?));
        }
        let rules = Table::of(rules).map_err(|it| it.help(r#"try `{ default = "stick" }`"#))?;
        rules.named_entries().into_iter().try_fold(kind, |kind, (layer, response)| {
            Ok(kind.on_contact(self.layers.find_key(layer, &response)?, response.read()?))
        })
    }
}

fn with_curves(mut kind: Kind, table: &Table) -> Result<Kind> {
    if let Some(factor) = table.get("speed_curve") {
        kind = kind.speed_curve(factor.curve(|factor| factor)?);
    }
    if let Some(rate) = table.get("turn_curve_deg") {
        kind = kind.turn_curve(rate.curve(f64::to_radians)?);
    }
    if let Some(wave) = table.get("wave") {
        let help = "try `{ amplitude = 1, frequency = 2 }`";
        let wave = Table::of(wave).map_err(|fault| fault.help(help))?;
        let amplitude = wave.require("amplitude")?.curve(|metres| metres)?;
        kind = kind.wave(amplitude, wave.required("frequency")?);
        wave.finish()?;
    }
    Ok(kind)
}

impl FromValue for Response {
    fn from_value(value: &Value) -> Result<Self> {
        value.choice(&[
            ("end", Self::End),
            ("bounce", Self::Bounce),
            ("pierce", Self::Pierce),
            ("stick", Self::Stick),
        ])
    }
}

impl FromValue for Bounce {
    fn from_value(value: &Value) -> Result<Self> {
        let table = Table::of(*value).map_err(|it| it.help("try `{ restitution = 0.5 }`"))?;
        let mut bounce = table.optional("restitution")?.map_or_else(Self::default, Self::new);
        set_keys!(table, bounce, {
            friction: f64,
            rest_speed: f64,
            ball: bool,
            ball_inertia: f64,
            rolling_resistance: f64,
            limit: u32,
        });
        table.finish().map(|()| bounce)
    }
}

impl FromValue for DragTable {
    fn from_value(value: &Value) -> Result<Self> {
        if value.text().is_ok() {
            return value.choice(&[("smooth_sphere", Self::smooth_sphere)]).map(|make| make());
        }
        let table = Table::of(*value).map_err(|it| it.help("try `{ by_speed = [[10, 0.5]] }`"))?;
        let (key, points) = table.one_of(&["by_speed", "by_reynolds"])?;
        table.finish()?;
        let points = points.read::<Vec<[f64; 2]>>()?.into_iter().map(Into::into);
        Ok(if key == "by_speed" { Self::by_speed(points) } else { Self::by_reynolds(points) })
    }
}
