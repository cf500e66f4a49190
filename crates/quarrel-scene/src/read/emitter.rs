//! `[[emitter]]` and `[[kind.NAME.release]]`, and the keys of a volley that they share.

use std::collections::BTreeMap;

use quarrel::glam::DVec3;
use quarrel::{Emitter, EventType, KindId, Pattern, ScriptId, limits};

use super::Reader;
use super::geometry::file_fault;
use super::table::{Table, each_table};
use super::value::Value;
use crate::plan::PlannedEmitter;
use crate::problem::Result;
use crate::text::clipped;
use crate::{assets, encoding};

type LayOut = fn(&Table, KindId, usize) -> Result<Pattern>;

const PATTERNS: [(&str, LayOut); 5] = [
    ("ring", |_, kind, count| Ok(Pattern::ring(kind, count))),
    ("spiral", |table, kind, arms| table.require("twist_deg").map(|_| Pattern::ring(kind, arms))),
    ("fan", |table, kind, count| Ok(Pattern::fan(kind, count, opening(table)?))),
    ("cone", |table, kind, count| Ok(Pattern::cone(kind, count, opening(table)?))),
    ("sphere", |_, kind, count| Ok(Pattern::sphere(kind, count))),
];

fn opening(table: &Table) -> Result<f64> {
    table.require("angle_deg")?.radians([0.0, 360.0])
}

impl Reader<'_> {
    pub(super) fn emitter(&mut self, table: &Table) -> Result<()> {
        let (kind, pattern) = self.pattern(table)?;
        let ride = table.get("ride").map(|name| self.find_target(&name)).transpose()?;
        let position: DVec3 = match ride {
            Some(_) => table.optional("position")?.unwrap_or_default(),
            None => table.required("position")?,
        };
        let at = table.get("at").map_or(Ok(0.0), |at| at.not_negative())?;
        let emitter = Emitter::new(pattern, position).delay(at.min(limits::TICKS as f64));
        let mut emitter = self.fill(table, emitter, &["position", "script"])?;
        if let Some(script) = table.get("script") {
            emitter = emitter.script(self.script(&script)?);
        }
        table.finish()?;

        self.plan.world.add_emitter(emitter).map_err(|error| table.blame(&error))?;
        self.doubt_time(table, at * self.plan.world.tick_rate(), "the emitter never fires");
        self.doubt_goal(table, self.kinds.find(&table.require("kind")?)?);
        self.plan.emitters.push(PlannedEmitter { kind, position, ride });
        Ok(())
    }

    /// The name of a BulletML file, or else the XML itself.
    fn script(&mut self, value: &Value) -> Result<ScriptId> {
        let (mut text, mut named) = (value.text()?.to_owned(), String::new());
        if !text.trim_start().starts_with('<') {
            let bytes = assets::read_asset(&self.geometry.locate(value)?)
                .map_err(|it| file_fault(value, &it))?;
            named = format!("is `{}`, which ", clipped(&text));
            text = encoding::with_plain_line_ends(&encoding::decode(&bytes));
            self.plan.scripts.push(text.clone());
        }
        // Its bullets may fire others when no emitter is left.
        self.plan.has_releases = true;
        self.plan.world.add_script(&text).map_err(|error| value.fault(named + error.cause()))
    }

    /// Comes after all kinds are known, since one may release any other.
    pub(super) fn releases(&mut self, kind: KindId, releases: Option<Value>) -> Result<()> {
        each_table(releases, |table| {
            let on = table.require("on")?;
            let occasions = match on.is_array() {
                true => on.items()?.map(|it| it.word::<EventType>()).collect::<Result<_>>()?,
                false => vec![on.word()?],
            };
            let (_, pattern) = self.pattern(table)?;
            table.finish()?;
            if occasions.is_empty() {
                return Err(on.fault("must name at least one event"));
            }
            self.plan.has_releases = true;
            occasions.into_iter().try_for_each(|occasion| {
                let added = self.plan.world.add_release(kind, occasion, pattern);
                added.map_err(|error| table.blame(&error))
            })
        })
    }

    fn pattern(&self, table: &Table) -> Result<(KindId, Pattern)> {
        let kind = self.kinds.find(&table.require("kind")?)?.id;
        let lay_out = table.get("pattern").map_or(Ok(PATTERNS[0].1), |it| it.choice(&PATTERNS))?;
        Ok((kind, self.fill(table, lay_out(table, kind, 1)?, &[])?))
    }
}

/// The capacity of a world that does not give one. What can multiply without end refills any capacity
/// again and again, so its time grows with that too.
pub(super) fn usual_max_shots(kinds: Option<Value>, emitters: Option<Value>) -> usize {
    let mut emitters = emitters.and_then(|it| it.node.get_ref().as_array()).into_iter().flatten();
    if has_chain_reaction(kinds) {
        50_000
    } else if emitters.any(|it| it.get_ref().get("script").is_some()) {
        200_000
    } else {
        // Far below the engine's limit, so that a slip in an emitter's numbers costs little memory.
        1 << 20
    }
}

/// Whether some kind releases itself, at once or through others. The world's capacity depends on
/// it, so this looks ahead, and leaves faults to be found when the kinds are read.
fn has_chain_reaction(kinds: Option<Value>) -> bool {
    let Some(kinds) = kinds.and_then(|kinds| kinds.node.get_ref().as_table()) else { return false };
    let offspring = kinds.iter().take(limits::KINDS).map(|(name, kind)| {
        let releases = kind.get_ref().get("release").and_then(|it| it.get_ref().as_array());
        let releases = releases.into_iter().flatten().take(limits::RELEASES);
        let names =
            releases.filter_map(|release| release.get_ref().get("kind")?.get_ref().as_str());
        (name.get_ref().as_ref(), names.collect())
    });
    let mut fertile: BTreeMap<&str, Vec<&str>> = offspring.collect();
    // Strike out each kind whose line dies out. Only those that lead into a cycle are left.
    loop {
        let barren = fertile.iter().filter(|it| !it.1.iter().any(|kid| fertile.contains_key(kid)));
        let barren: Vec<&str> = barren.map(|(name, _)| *name).collect();
        if barren.is_empty() {
            return !fertile.is_empty();
        }
        barren.iter().for_each(|name| _ = fertile.remove(name));
    }
}
