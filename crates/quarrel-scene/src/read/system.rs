//! `[[effect.NAME.system]]`: a particle system.

use quarrel_fx::{Blend, Form, Shape, System, Texture, Trigger};

use super::look::hexadecimal;
use super::table::{Table, each_table, set_keys};
use super::value::{FromValue, Value};
use crate::problem::Result;

type RangeSetter = fn(System, [f64; 2]) -> System;

const RANGES: [(&str, RangeSetter); 6] = [
    ("rate", System::rate),
    ("lifetime", System::lifetime),
    ("speed", System::speed),
    ("size", System::size),
    ("rotation_deg", |system, range| system.rotation(range.map(f64::to_radians))),
    ("spin_deg", |system, range| system.spin(range.map(f64::to_radians))),
];

pub(super) fn read(table: &Table) -> Result<System> {
    let mut system = System::new();
    set_keys!(table, system, {
        duration: f64,
        capacity: usize,
        shape: Shape,
        radius: f64,
        speed_limit: f64,
        dampen: f64,
        damping: f64,
        gravity_scale: f64,
        stretch: f64,
        form: Form,
        texture: Texture,
        blend: Blend,
        order: i32,
    });
    for (key, set) in RANGES {
        if let Some(value) = table.get(key) {
            let range = if value.is_array() { value.read()? } else { [value.read()?; 2] };
            system = set(system, range);
        }
    }
    if let Some(angle) = table.optional::<f64>("angle_deg")? {
        system = system.angle(angle.to_radians());
    }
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
        let on = child.optional("on")?.unwrap_or(Trigger::Birth);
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
        match value.items()?.collect::<Vec<_>>()[..] {
            [when, what] => Ok(Self(when.read()?, what.read()?)),
            ref items => Err(value.fault(format_args!("must have 2 items, not {}", items.len()))),
        }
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

impl FromValue for Shape {
    fn from_value(value: &Value) -> Result<Self> {
        value.choice(&[("sphere", Self::Sphere), ("cone", Self::Cone), ("circle", Self::Circle)])
    }
}

impl FromValue for Form {
    fn from_value(value: &Value) -> Result<Self> {
        value.choice(&[
            ("facing", Self::Facing),
            ("stretched", Self::Stretched),
            ("flat", Self::Flat),
            ("mesh", Self::Mesh),
        ])
    }
}

impl FromValue for Texture {
    fn from_value(value: &Value) -> Result<Self> {
        value.choice(&Self::ALL.iter().map(|&it| (it.name(), it)).collect::<Vec<_>>())
    }
}

impl FromValue for Blend {
    fn from_value(value: &Value) -> Result<Self> {
        value.choice(&[("alpha", Self::Alpha), ("additive", Self::Additive)])
    }
}

impl FromValue for Trigger {
    fn from_value(value: &Value) -> Result<Self> {
        value.choice(&[("birth", Self::Birth), ("death", Self::Death)])
    }
}
