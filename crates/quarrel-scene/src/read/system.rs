//! `[[effect.NAME.system]]`: a particle system.

use quarrel_fx::{System, Trigger};

use super::look::hexadecimal;
use super::table::{Table, each_table};
use super::value::{FromValue, Value};
use crate::problem::Result;

pub(super) fn read(table: &Table) -> Result<System> {
    let mut system = table.options::<System>()?.order(table.optional("order")?.unwrap_or(0));
    for Timed(at, count) in table.optional::<Vec<_>>("bursts")?.unwrap_or_default() {
        system = system.burst(at, count);
    }
    if let Some(points) = table.optional::<Vec<[f64; 2]>>("size_curve")? {
        system = system.size_curve(points.into_iter().map(Into::into));
    }
    if let Some(colors) = table.get("gradient") {
        let points =
            if colors.is_array() { colors.read()? } else { vec![Timed(0.0, colors.read()?)] };
        system = system.gradient(points.into_iter().map(|Timed(at, Rgba(color))| (at, color)));
    }
    each_table(table.get("sub_emitter"), |child| {
        let on = child.get("on").map_or(Ok(Trigger::Birth), |on| on.word())?;
        system = std::mem::take(&mut system).sub_emitter(on, read(child)?);
        Ok(())
    })?;
    table.finish()?;
    if table.get("bursts").is_none() && table.get("rate").is_none() {
        return Err(table.value.fault("needs `bursts` or `rate`"));
    }
    system.check().map(|()| system).map_err(|error| table.blame(&error))
}

/// `[when, what]`.
struct Timed<T>(f64, T);

impl<T: FromValue> FromValue for Timed<T> {
    fn from_value(value: &Value) -> Result<Self> {
        value.pair(|when| when.read(), |what| what.read()).map(|(when, what)| Self(when, what))
    }
}

struct Rgba([f64; 4]);

impl FromValue for Rgba {
    fn from_value(value: &Value) -> Result<Self> {
        let color = hexadecimal(value.text()?).filter(|bytes| (3..=4).contains(&bytes.len()));
        let color =
            color.ok_or_else(|| value.fault("must be a colour, `#rrggbb` or `#rrggbbaa`"))?;
        Ok(Self(std::array::from_fn(|at| color.get(at).map_or(1.0, |&it| f64::from(it) / 255.0))))
    }
}

impl FromValue for i32 {
    fn from_value(value: &Value) -> Result<Self> {
        let number: f64 = value.read()?;
        let whole = Some(number as Self).filter(|&whole| f64::from(whole) == number);
        whole.ok_or_else(|| value.fault("must be a whole number of up to 9 digits"))
    }
}
