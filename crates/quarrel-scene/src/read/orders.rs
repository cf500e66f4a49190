//! What a scene tells a shot that steers: its goal, its station, its salvo and each `[[command]]`.

use quarrel::glam::DVec3;
use quarrel::{Command, Goal, Station};

use super::Reader;
use super::kind::KindFacts;
use super::steer::Steering;
use super::table::Table;
use super::value::{FromValue, Value};
use super::world::tick_at_or_after;
use crate::plan::{Briefing, PlannedCommand};
use crate::problem::Result;

/// What a command needs to know of its shot.
#[derive(Clone, Copy)]
pub(super) struct ShotFacts {
    /// Its place among the file's shots.
    pub index: usize,
    pub steers: bool,
}

impl Reader<'_> {
    /// For a shot that is fired at `moment`, a tick and a fraction.
    pub(super) fn briefing(
        &mut self,
        table: &Table,
        kind: KindFacts,
        moment: (u64, f64),
    ) -> Result<Option<Briefing>> {
        let [held, station, salvo] = ["held", "station", "salvo"].map(|key| table.get(key));
        let held = held.filter(|held| !matches!(held.read(), Ok(false)));
        if let Some(key) = held.or(station).or(salvo)
            && kind.steering != Some(Steering::Rocket)
        {
            let help = r#"give its kind `steer = { type = "rocket" }`"#;
            return Err(key.fault("is only for a rocket").help(help));
        }
        let (target, velocity) = (table.get("target"), table.get("target_velocity"));
        let point = target.filter(|it| it.is_array() && kind.steering.is_some());
        if let (Some(velocity), None) = (velocity, point) {
            return Err(velocity.fault("is only for a shot that steers for a point"));
        }
        if kind.steering.is_none() {
            return Ok(None);
        }
        let goal = match point {
            Some(point) => {
                let velocity = velocity.map_or(Ok(DVec3::ZERO), |it| it.read())?;
                Some(Goal::moving(point.read::<DVec3>()?, velocity))
            }
            None => target.map(|name| self.find_target(&name)).transpose()?.map(Goal::from),
        };
        Ok(Some(Briefing {
            goal,
            is_held: held.is_some(),
            station: station.map_or(Ok(Station::new()), |it| it.read())?,
            salvo: salvo.map(|name| self.salvo(&name, moment)).transpose()?,
        }))
    }

    fn salvo(&mut self, name: &Value, moment: (u64, f64)) -> Result<usize> {
        name.check_name(name.text()?)?;
        let next = (self.salvos.len(), moment);
        let (number, first) = *self.salvos.entry(name.text()?.into()).or_insert(next);
        if first != moment {
            let help = "to launch them later, use `held` and a `[[command]]`";
            return Err(name.fault("must be of shots with the same `at`").help(help));
        }
        Ok(number)
    }

    pub(super) fn command(&mut self, table: &Table) -> Result<()> {
        let at = table.require("at")?.not_negative()?;
        let tick = tick_at_or_after(at, self.plan.world.tick_rate());
        let (names, text) = (table.require("shot")?, table.require("text")?);
        let command: Command = line(&text)?;
        table.finish()?;

        let names = if names.is_array() { names.items()?.collect() } else { vec![names] };
        for name in &names {
            let ShotFacts { index, steers } = self.shots.find(name)?;
            if !steers {
                let help = "give its kind a `steer`";
                return Err(name.fault("must name a shot that steers").help(help));
            }
            if tick < self.plan.shots[index].tick {
                let warning = name.fault("is not fired until after this command");
                self.warn(warning.help("raise the command's `at`"));
            }
            let text = text.text()?.into();
            self.plan.commands.push(PlannedCommand { tick, place: index, text, command });
        }
        self.doubt_time(table, tick as f64, "the command is never given");
        Ok(())
    }

    /// Puts the shots in the order of firing, and the commands in that of giving.
    pub(super) fn sort_shots(&mut self) {
        let mut shots: Vec<_> = self.plan.shots.drain(..).enumerate().collect();
        shots.sort_by(|(_, a), (_, b)| a.tick.cmp(&b.tick).then(a.fraction.total_cmp(&b.fraction)));
        let mut places = vec![0; shots.len()];
        for (index, shot) in shots {
            places[index] = self.plan.shots.len();
            self.plan.shots.push(shot);
        }
        self.plan.commands.iter_mut().for_each(|it| it.place = places[it.place]);
        self.plan.commands.sort_by_key(|command| command.tick);
    }
}

/// A line of text that the engine reads.
fn line<T: std::str::FromStr<Err = quarrel::Error>>(value: &Value) -> Result<T> {
    value.text()?.parse().map_err(|error: quarrel::Error| value.fault(error.cause()))
}

impl FromValue for Station {
    fn from_value(value: &Value) -> Result<Self> {
        if value.text().is_ok() {
            return line(value);
        }
        let help = r#"try `"60,120,6,480,5"` or `{ wait_time = 2 }`"#;
        Table::of(*value).map_err(|it| it.help(help))?.value.definition()
    }
}
