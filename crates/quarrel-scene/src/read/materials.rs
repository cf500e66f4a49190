//! `[material.NAME]`: what the triangles of meshes are made of.

use std::collections::{BTreeMap, BTreeSet};

use quarrel::Material;

use super::table::Table;
use super::value::Value;
use crate::problem::Result;
use crate::text::clipped;

#[derive(Default)]
pub(super) struct Materials {
    declared: BTreeMap<String, Material>,
    /// The names that the meshes have.
    met: BTreeSet<String>,
}

fn by_name(value: Value) -> Result<Table> {
    Table::of(value).map_err(|fault| fault.help("head each with `[material.NAME]`"))
}

impl Materials {
    pub(super) fn read(value: Option<Value>) -> Result<Self> {
        let mut materials = Self::default();
        if let Some(table) = value.map(by_name).transpose()? {
            for (name, value) in table.named_entries() {
                materials.declared.insert(name.into(), value.definition()?);
            }
        }
        Ok(materials)
    }

    /// The names of an array that has one for each triangle, and each triangle's place among those.
    pub(super) fn of_triangles(&self, array: &Value) -> Result<(Vec<String>, Vec<u32>)> {
        let names: Vec<String> = self.declared.keys().cloned().collect();
        let places = array.items()?.map(|item| {
            let name = item.text()?;
            names.binary_search_by(|it| it.as_str().cmp(name)).map(|place| place as u32).map_err(
                |_| {
                    item.fault(format_args!(
                        "is `{}`, but no material has that name",
                        clipped(name)
                    ))
                    .help("declare it with `[material.NAME]`")
                },
            )
        });
        let places = places.collect::<Result<_>>()?;
        Ok((names, places))
    }

    /// For each of a mesh's names, or nothing if none is declared. The others are `usual`.
    pub(super) fn for_mesh(&mut self, names: &[String], usual: Material) -> Vec<Material> {
        self.met.extend(names.iter().cloned());
        let has_any = names.iter().any(|name| self.declared.contains_key(name));
        names
            .iter()
            .filter(|_| has_any)
            .map(|name| self.declared.get(name).copied().unwrap_or(usual))
            .collect()
    }

    /// Once all meshes have been read: refuses a material that none of them has.
    pub(super) fn check_use(&self, value: Value) -> Result<()> {
        let table = by_name(value)?;
        let unknown = table.named_entries().into_iter().find(|(name, _)| !self.met.contains(*name));
        unknown.map_or(Ok(()), |(_, value)| {
            let known: Vec<_> = self
                .met
                .iter()
                .filter(|it| !it.is_empty())
                .take(12)
                .map(|it| format!("`{}`", clipped(it)))
                .collect();
            let help = if known.is_empty() {
                "they have none".into()
            } else {
                format!("they have {}", known.join(", "))
            };
            Err(value.fault("is not a material of any of the scene's meshes").help(help))
        })
    }
}
