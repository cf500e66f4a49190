//! Meshes: written out, or read from files.

use quarrel::Mesh;
use quarrel::glam::DVec3;

use super::geometry::{Geometry, file_fault};
use super::table::Table;
use super::value::Value;
use crate::level::Refusal;
use crate::problem::Result;
use crate::text::clipped;
use crate::{Level, LevelDef, limits};

impl Geometry<'_> {
    pub(super) fn level(
        &mut self,
        table: &Table,
        materials: &super::materials::Materials,
    ) -> Result<Level> {
        let scale = table.optional("scale")?.unwrap_or(1.0);
        if scale <= 0.0 {
            return Err(table.require("scale")?.fault("must be above 0"));
        }
        let (key, source) = table.one_of(&["vertices", "file"])?;
        if key == "file" {
            let nodes = table.get("nodes").map(|nodes| node_names(&nodes)).transpose()?;
            return self.level_file(table, &source, LevelDef { scale, nodes });
        }
        let (vertices, triangles): (Vec<DVec3>, Vec<_>) =
            (source.read()?, table.required("triangles")?);
        self.count_triangles(&source, triangles.len())?;
        let mesh = Mesh::new(vertices.into_iter().map(|vertex| vertex * scale), triangles);
        let (names, places) =
            table.get("materials").map(|it| materials.of_triangles(&it)).transpose()?.unzip();
        let mesh = mesh.and_then(|mesh| places.into_iter().try_fold(mesh, Mesh::with_materials));
        Ok(Level::of_mesh(mesh.map_err(|error| table.blame(&error))?, names.unwrap_or_default()))
    }

    fn level_file(&mut self, table: &Table, file: &Value, def: LevelDef) -> Result<Level> {
        let key = (file.text()?.to_owned(), def.scale.to_bits(), def.nodes.clone());
        if let Some(level) = self.levels.get(&key) {
            return Ok(level.clone());
        }
        let level = match def.read_file(&self.locate(file)?, &mut self.files) {
            Ok(level) => level,
            Err(Refusal::File(cause)) => return Err(file_fault(file, &cause)),
            Err(Refusal::Node { name, help }) => {
                let cause = format!("has `{}`, but no node has that name", clipped(&name));
                return Err(table.require("nodes")?.fault(cause).help(help));
            }
        };
        self.count_triangles(file, level.triangles)?;
        self.levels.insert(key, level.clone());
        Ok(level)
    }

    fn count_triangles(&mut self, source: &Value, triangles: usize) -> Result<()> {
        self.triangles += triangles;
        if self.triangles <= limits::TRIANGLES {
            return Ok(());
        }
        let most = limits::TRIANGLES;
        Err(source.fault(format_args!("takes the scene past the limit of {most} triangles")))
    }
}

/// A name, or an array of names.
fn node_names(value: &Value) -> Result<Vec<String>> {
    if !value.is_array() {
        return Ok(vec![value.text()?.into()]);
    }
    if value.items()?.len() == 0 {
        return Err(value.fault("must name at least one node").help("leave it out to read all"));
    }
    value.items()?.map(|name| name.text().map(Into::into)).collect()
}
