//! `[kind.NAME.data]`: the designer's own keys.

use std::collections::BTreeMap;

use quarrel::Datum;
use toml::de::DeValue;

use super::table::Table;
use super::value::Value;
use crate::limits;
use crate::problem::Result;

/// Each value by its path, such as `data.damage` or `data.falloff.0`.
pub(super) fn read(table: Value) -> Result<BTreeMap<String, Datum>> {
    let mut data = BTreeMap::new();
    Table::of(table).map_err(|it| it.help("try `{ damage = 30 }`"))?;
    add("data", table, &mut data).map(|()| data)
}

fn add(path: &str, value: Value, data: &mut BTreeMap<String, Datum>) -> Result<()> {
    if path.chars().count() > limits::NAME_LENGTH {
        return Err(
            value.fault(format_args!("has a path of over {} characters", limits::NAME_LENGTH))
        );
    }
    let datum = match value.node.get_ref() {
        DeValue::Table(_) => {
            let table = Table::of(value)?;
            let mut entries = table.named_entries().into_iter();
            return entries.try_for_each(|(key, it)| add(&format!("{path}.{key}"), it, data));
        }
        DeValue::Array(_) => {
            let mut items = value.items()?.enumerate();
            return items.try_for_each(|(index, it)| add(&format!("{path}.{index}"), it, data));
        }
        DeValue::String(text) if text.contains('\0') => {
            return Err(value.fault("must not hold a zero character"));
        }
        DeValue::String(text) => Datum::Text(text.to_string()),
        DeValue::Datetime(date) => Datum::Text(date.to_string()),
        DeValue::Boolean(flag) => Datum::Number((*flag).into()),
        DeValue::Integer(_) | DeValue::Float(_) => Datum::Number(value.read()?),
    };
    if data.len() == limits::DATA_KEYS {
        return Err(value
            .fault(format_args!("is past the limit of {} values for a kind", limits::DATA_KEYS)));
    }
    data.insert(path.into(), datum).map_or(Ok(()), |_| Err(value.fault("is given twice")))
}
