//! `[[field]]`.

use quarrel::Field;
use quarrel::glam::DVec3;

use super::Reader;
use super::table::Table;
use crate::problem::Result;

type Start = fn(&Table) -> Result<Field>;

/// Each type, and the options that are its own.
const TYPES: [(&str, (Start, &[&str])); 4] = [
    ("point", (|table| central(table, Field::point), &["falloff", "core"])),
    ("uniform", (|table| table.required::<DVec3>("acceleration").map(Field::uniform), &[])),
    ("vortex", (|table| central(table, Field::vortex), &["falloff", "core", "axis"])),
    ("medium", (|_| Ok(Field::medium()), &["density", "flow"])),
];
const BY_TYPE: [&str; 8] =
    ["position", "strength", "falloff", "core", "axis", "acceleration", "density", "flow"];

fn central(table: &Table, make: fn(DVec3, f64) -> Field) -> Result<Field> {
    let position = match table.get("ride") {
        Some(_) => table.optional("position")?.unwrap_or_default(),
        None => table.required("position")?,
    };
    Ok(make(position, table.required("strength")?))
}

impl Reader<'_> {
    pub(super) fn field(&mut self, table: &Table) -> Result<()> {
        let (start, own) = table.require("type")?.choice(&TYPES)?;
        let others: Vec<_> =
            BY_TYPE.into_iter().filter(|key| !own.contains(key)).chain(["layers"]).collect();
        let mut field = self.fill(table, start(table)?, &others)?;
        field = self.shaped_region(table)?.into_iter().fold(field, Field::region);
        if let Some(layers) = table.get("layers") {
            field = field.layers(self.shot_layers.find(&layers)?);
        }
        let name = table.get("name");
        table.finish()?;

        let id = self.plan.world.add_field(field).map_err(|error| table.blame(&error))?;
        if let Some(name) = &name {
            self.fields.define(name.text()?, name, ())?;
        }
        let name =
            name.map_or(Ok(table.value.path.to_string()), |it| it.text().map(String::from))?;
        self.plan.field_names.insert(id, name);
        Ok(())
    }
}
