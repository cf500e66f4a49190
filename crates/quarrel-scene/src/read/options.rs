//! Reading any definition from a table, by the declarations of its options.

use quarrel::Curve;
use quarrel::options::{self, Declared, Key, Need, Range, Sort, Source, Words};

use super::Reader;
use super::table::Table;
use super::value::Value;
use crate::problem::{Fault, Result};

struct Options<'a> {
    table: &'a Table<'a>,
    /// For the names of kinds, targets and layers.
    reader: Option<&'a Reader<'a>>,
    /// The keys that the caller reads.
    by_hand: &'a [&'a str],
}

impl Table<'_> {
    /// `def`, with each of its options that the table has, but for those that are read by hand.
    pub(super) fn fill<T: Declared>(&self, mut def: T, by_hand: &[&str]) -> Result<T> {
        def.fill(&mut Options { table: self, reader: None, by_hand }).map(|()| def)
    }

    pub(super) fn options<T: Declared>(&self) -> Result<T> {
        self.fill(T::blank(), &[])
    }
}

impl Reader<'_> {
    /// As [`Table::fill`], for options that may name something.
    pub(super) fn fill<T: Declared>(
        &self,
        table: &Table,
        mut def: T,
        by_hand: &[&str],
    ) -> Result<T> {
        def.fill(&mut Options { table, reader: Some(self), by_hand }).map(|()| def)
    }
}

impl Value<'_> {
    /// A table that is a whole definition.
    pub(super) fn definition<T: Declared>(self) -> Result<T> {
        let table = Table::of(self).map_err(|fault| fault.help(example::<T>()))?;
        let def: T = table.options()?;
        table.finish()?;
        def.check_ranges().map(|()| def).map_err(|error| table.blame(&error))
    }

    pub(super) fn word<T: Words>(&self) -> Result<T> {
        self.place_among(T::WORDS.words.iter().copied()).map(|place| T::ALL[place])
    }

    /// An angle in degrees, as radians. The engine checks the range too, but would answer in those.
    fn degrees(&self, key: &Key) -> Result<f64> {
        let shown = |radians: f64| (radians.to_degrees() * 100.0).trunc() / 100.0;
        let angle = self.read::<f64>()?.to_radians();
        key.check_number(angle).map(|()| angle).map_err(|error| match key.range {
            Range::Within(least, most) => {
                self.fault(format!("must be from {} to {}", shown(least), shown(most)))
            }
            Range::Positive(most) => {
                self.fault(format!("must be above 0, and at most {}", shown(most)))
            }
            _ => self.fault(error.cause()),
        })
    }
}

/// Its keys that are required, or else its first.
fn example<T: Declared>() -> String {
    let fields = T::fields().into_iter().enumerate();
    let shown = fields.filter(|(place, it)| *place == 0 || it.key.need == Need::Always);
    let pairs = shown.map(|(_, it)| {
        format!("{} = {}", it.key.in_scenes(it.sort), it.default.map_or(0.0, |it| it[0]).max(0.5))
    });
    format!("try `{{ {} }}`", pairs.collect::<Vec<_>>().join(", "))
}

impl Options<'_> {
    fn get(&self, key: &Key, sort: Sort) -> Result<Option<Value<'_>>> {
        if !key.is_in_scenes || self.by_hand.contains(&key.name) {
            return Ok(None);
        }
        let name = key.in_scenes(sort);
        if key.need == Need::Always {
            self.table.require(name).map(Some)
        } else {
            Ok(self.table.get(name))
        }
    }
}

impl Source for Options<'_> {
    type Error = Fault;

    fn value(&mut self, key: &Key, sort: Sort) -> Result<Option<options::Value>> {
        use options::Value::{Number, Rotation, Span, Vector, Whole};
        let Some(value) = self.get(key, sort)? else { return Ok(None) };
        let number = |it: Value| if key.is_in_degrees(sort) { it.degrees(key) } else { it.read() };
        let reader = || self.reader.ok_or_else(|| value.fault("cannot name anything here"));
        Ok(Some(match sort {
            Sort::Number => Number(number(value)?),
            Sort::Span if value.is_array() => Span(value.pair(number, number)?.into()),
            Sort::Span => Span([number(value)?; 2]),
            Sort::Count => Whole(value.read::<u32>()?.into()),
            Sort::Tag => Whole(value.read()?),
            Sort::Flag => Whole(value.read::<bool>()?.into()),
            Sort::Layers if key.name == "intercepts" => {
                Whole(reader()?.shot_layers.find(&value)?.into())
            }
            Sort::Layers => Whole(reader()?.layers.find(&value)?.into()),
            Sort::Kind => Whole(reader()?.kinds.find(&value)?.id.to_bits()),
            Sort::Target => Whole(reader()?.find_target(&value)?.to_bits()),
            Sort::Word(all) => Whole(value.place_among(all.words.iter().copied())? as u64),
            // In 2D, it can only be about z.
            Sort::Vector if key.name == "angular_velocity" && !value.is_array() => {
                Vector(quarrel::glam::dvec3(0.0, 0.0, value.read()?))
            }
            Sort::Vector => Vector(value.read()?),
            Sort::Rotation => Rotation(value.read()?),
            Sort::Curve if value.is_array() => {
                let points = value.items()?.map(|point| point.pair(|age| age.read(), number));
                options::Value::Curve(Curve::new(points.collect::<Result<Vec<_>>>()?))
            }
            Sort::Curve => options::Value::Curve(number(value)?.into()),
            Sort::Script | Sort::Table(..) | Sort::Other(_) => return Ok(None),
        }))
    }

    fn table<T: Declared>(&mut self, key: &Key) -> Result<Option<T>> {
        self.get(key, Sort::Other(T::NAME))?.map(Value::definition).transpose()
    }
}
