//! `[effect.NAME]`, `[listener]`, and the `effects` and `sounds` of kinds.

use std::collections::BTreeMap;

use quarrel::options::Words;
use quarrel::{KindId, World};
use quarrel_fx::{Cue, Effect, Listener, Player, Sound, limits};

use super::Reader;
use super::table::{Table, each_table};
use super::value::Value;
use crate::problem::{Fault, Result};
use crate::text::clipped;

/// The effects that a scene has named.
pub(super) type Library = BTreeMap<String, Effect>;

pub(super) fn library(effects: Option<Value>) -> Result<Library> {
    let mut library = Library::new();
    let Some(effects) = effects else { return Ok(library) };
    let help = |fault: Fault| fault.help("head each with `[effect.NAME]`");
    for (name, value) in Table::of(effects).map_err(help)?.named_entries() {
        value.check_name(name)?;
        if library.len() == limits::EFFECTS {
            let most = limits::EFFECTS;
            return Err(value.fault(format_args!("is past the limit of {most} effects")));
        }
        let effect = effect_table(&Table::of(value).map_err(help)?, &library)?;
        library.insert(name.into(), effect);
    }
    Ok(library)
}

impl Reader<'_> {
    pub(super) fn attach_effects(
        &mut self,
        id: KindId,
        [effects, sounds]: [Option<Value>; 2],
    ) -> Result<()> {
        let player = &mut self.plan.effects;
        each_cue(effects, |cue, value| {
            let effect = match value.text() {
                Ok(_) => named_effect(&value, &self.effects)?,
                Err(_) => effect_table(&name_or_table(value)?, &self.effects)?,
            };
            player.attach(id, cue, &effect).map_err(|it| value.fault(format!("is refused: {it}")))
        })?;
        each_cue(sounds, |cue, value| {
            if value.text().is_ok() {
                let sound = named_sound(&value)?;
                return player.attach_sound(id, cue, &sound).map_err(|it| value.fault(it.cause()));
            }
            let table = name_or_table(value)?;
            let sound = table.fill(named_sound(&table.require("preset")?)?, &[])?;
            table.finish()?;
            player.attach_sound(id, cue, &sound).map_err(|error| table.blame(&error))
        })
    }
}

/// With the world's seed and the scene's listener, and nothing attached yet.
pub(super) fn player(world: &World, seed: u64, ears: Option<Value>) -> Result<Player> {
    let mut player = Player::new(world, seed);
    let Some(ears) = ears else { return Ok(player) };
    player
        .set_listener(ears.definition::<Listener>()?)
        .map(|()| player)
        .map_err(|error| ears.fault(error))
}

fn each_cue(cues: Option<Value>, mut read: impl FnMut(Cue, Value) -> Result<()>) -> Result<()> {
    let Some(cues) = cues else { return Ok(()) };
    let table = Table::of(cues).map_err(|fault| fault.help(r#"try `{ hit = "burst" }`"#))?;
    for (&key, &cue) in Cue::WORDS.words.iter().zip(Cue::ALL) {
        table.get(key).map_or(Ok(()), |value| read(cue, value))?;
    }
    table.finish()
}

fn name_or_table(value: Value) -> Result<Table> {
    Table::of(value).map_err(|_| value.mismatch("a name in quotes, or a table"))
}

fn effect_table(table: &Table, library: &Library) -> Result<Effect> {
    let preset = table.get("preset").map(|name| named_effect(&name, library));
    let mut effect = table.fill(preset.transpose()?.unwrap_or_default(), &[])?;
    each_table(table.get("system"), |system| {
        effect = std::mem::take(&mut effect).system(super::system::read(system)?);
        Ok(())
    })?;
    table.finish()?;
    if table.get("preset").is_none() && table.get("system").is_none() {
        return Err(table.value.fault("needs `preset` or `system`"));
    }
    effect.check().map(|()| effect).map_err(|error| table.blame(&error))
}

fn named_effect(value: &Value, library: &Library) -> Result<Effect> {
    let name = value.text()?;
    library.get(name).cloned().or_else(|| Effect::preset(name).ok()).ok_or_else(|| {
        let known = library.keys().map(String::as_str).chain(Effect::PRESETS.iter().copied());
        let cause = format!("is `{}`, but no effect has that name", clipped(name));
        value.fault(cause).suggest(name, known)
    })
}

fn named_sound(value: &Value) -> Result<Sound> {
    let names: Vec<_> = Sound::PRESETS.iter().map(|&name| (name, name)).collect();
    Sound::preset(value.choice(&names)?).map_err(|error| value.fault(error.cause()))
}
