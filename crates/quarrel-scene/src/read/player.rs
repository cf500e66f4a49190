//! `[player]`: what a player may do to the scene.

use quarrel::limits;

use super::Reader;
use super::table::Table;
use super::value::Value;
use crate::plan::PlannedShot;
use crate::player::{Controls, Kick, Mover};
use crate::problem::Result;

const SPEEDS: [f64; 2] = [0.0, 0.5 * limits::SPEED];

impl Reader<'_> {
    pub(super) fn player(&mut self, value: Value) -> Result<()> {
        let table = Table::of(value).map_err(|fault| fault.help("head it with `[player]`"))?;
        let placed = |table: &Table| self.find_target(&table.require("target")?);
        let moved = |table: &Table| {
            let (target, speed) = (placed(table)?, table.require("speed")?.within(SPEEDS)?);
            Ok(Mover { target, speed, acceleration: 0.0 })
        };
        let steered = |table: &Table| {
            let mover = moved(table)?;
            Ok(Mover { acceleration: table.require("acceleration")?.within(SPEEDS)?, ..mover })
        };
        let controls = Controls {
            moved: control(table.get("move"), moved)?,
            placed: control(table.get("place"), placed)?,
            steered: control(table.get("steer"), steered)?,
            kick: control(table.get("kick"), |table| self.kick(table))?,
            has_rockets: table.optional("rockets")?.unwrap_or(false),
        };
        table.finish()?;
        self.plan.controls = controls;
        Ok(())
    }

    fn kick(&self, table: &Table) -> Result<Kick> {
        let has_match = self.plan.soccer.is_some();
        let shot = if has_match { table.get("shot") } else { Some(table.require("shot")?) };
        let shot = shot.map(|name| self.shots.find(&name).and(name.text())).transpose()?;
        let amount = |key| table.get(key).map(|it| it.within(SPEEDS)).transpose();
        let answer =
            table.get("answer").map(|name| self.shots.find(&name).and(name.text())).transpose()?;
        let is_answer = |it: &PlannedShot| answer.is_some() && it.name.as_deref() == answer;
        Ok(Kick {
            shot: shot.map(String::from),
            speed: table.require("speed")?.within(SPEEDS)?,
            reach: amount("reach")?.unwrap_or(0.0),
            backspin: amount("backspin")?,
            takes_turns: table.optional("takes_turns")?.unwrap_or(false),
            answer: self.plan.shots.iter().position(is_answer).map(|place| place as u32),
        })
    }
}

fn control<T>(value: Option<Value>, read: impl Fn(&Table) -> Result<T>) -> Result<Option<T>> {
    let Some(value) = value else { return Ok(None) };
    let table = Table::of(value)?;
    let control = read(&table)?;
    table.finish().map(|()| Some(control))
}
