//! The list of workloads. To add some, write a file with a `WORKLOADS` and name it in `FAMILIES`.

mod aim;
mod aim_checked;
mod arena;
mod barrage;
mod cast;
mod churn;
mod cliff;
mod few;
mod fields;
mod firefight;
mod fly;
mod growth;
mod homing;
mod horde;
mod level;
mod memory;
mod mesh_build;
mod named;
#[cfg(feature = "kiddo")]
mod nearest;
mod particles;
#[cfg(feature = "rapier")]
mod predict;
#[cfg(feature = "rapier")]
mod rapier;
mod rollback;
mod scale;
#[cfg(feature = "bulletml")]
mod script;
mod shooters;
mod threads;

use std::path::Path;
use std::sync::Arc;

use crate::maps::{self, Map, ROOMS, indoor};
use crate::{Error, Result, Row};

const FAMILIES: &[&[Workload]] = &[
    // First, while the allocator has no freed memory to hand out again.
    memory::WORKLOADS,
    firefight::WORKLOADS,
    cast::WORKLOADS,
    cliff::WORKLOADS,
    mesh_build::WORKLOADS,
    fly::WORKLOADS,
    fields::WORKLOADS,
    level::WORKLOADS,
    barrage::WORKLOADS,
    named::WORKLOADS,
    threads::WORKLOADS,
    churn::WORKLOADS,
    few::WORKLOADS,
    homing::WORKLOADS,
    horde::WORKLOADS,
    #[cfg(feature = "kiddo")]
    nearest::WORKLOADS,
    arena::WORKLOADS,
    shooters::WORKLOADS,
    #[cfg(feature = "bulletml")]
    script::WORKLOADS,
    rollback::WORKLOADS,
    scale::WORKLOADS,
    growth::WORKLOADS,
    aim::WORKLOADS,
    aim_checked::WORKLOADS,
    particles::WORKLOADS,
    #[cfg(feature = "rapier")]
    predict::WORKLOADS,
    #[cfg(feature = "rapier")]
    rapier::WORKLOADS,
];

/// A job that is done both by Quarrel and by a baseline.
#[derive(Clone, Debug)]
pub struct Workload {
    name: &'static str,
    measure: Measure,
    /// The user's level, in place of the generated building.
    map: Option<Arc<Map>>,
}

/// Is given the workload's name.
#[derive(Clone, Copy, Debug)]
enum Measure {
    Alone(fn(&'static str) -> Result<Vec<Row>>),
    InMap(fn(&'static str, &Map) -> Result<Vec<Row>>),
}

impl Workload {
    const fn new(name: &'static str, measure: fn(&'static str) -> Result<Vec<Row>>) -> Self {
        Self { name, measure: Measure::Alone(measure), map: None }
    }

    /// One that can run in any map.
    const fn in_map(
        name: &'static str,
        measure: fn(&'static str, &Map) -> Result<Vec<Row>>,
    ) -> Self {
        Self { name, measure: Measure::InMap(measure), map: None }
    }

    /// The name that selects it, and that its first row has.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Checks it and times it, which takes a few seconds in a release build.
    pub fn run(&self) -> Result<Vec<Row>> {
        match (self.measure, &self.map) {
            (Measure::Alone(measure), _) => measure(self.name),
            (Measure::InMap(measure), Some(map)) => measure(self.name, map),
            (Measure::InMap(measure), None) => measure(self.name, &indoor(ROOMS)?),
        }
    }

    fn takes_map(&self) -> bool {
        matches!(self.measure, Measure::InMap(_))
    }
}

/// The workloads that `filters` name, or all if there are none. A filter that is not a whole name
/// selects every workload whose name contains it.
pub fn select(filters: &[impl AsRef<str>]) -> Result<Vec<Workload>> {
    let mut workloads = FAMILIES.concat();
    let names: Vec<_> = workloads.iter().map(Workload::name).collect();
    let selects = |filter: &str, name: &str| {
        if names.contains(&filter) { name == filter } else { name.contains(filter) }
    };
    let filters: Vec<&str> = filters.iter().map(AsRef::as_ref).collect();
    match filters.iter().find(|filter| !names.iter().any(|name| selects(filter, name))) {
        Some(&name)
            if name.contains("rapier")
                || ["predict", "nearest"].contains(&name)
                || name.starts_with("script") =>
        {
            return Err(Error::NeedsPeers(name.into()));
        }
        Some(&name) => {
            return Err(Error::UnknownWorkload { name: name.into(), known: names.join(", ") });
        }
        None => {}
    }
    if !filters.is_empty() {
        workloads.retain(|workload| filters.iter().any(|filter| selects(filter, workload.name)));
    }
    Ok(workloads)
}

/// As [`select`], of the workloads that can run in the level in a glTF, GLB or OBJ `file`.
pub fn select_in_level(filters: &[impl AsRef<str>], file: &Path) -> Result<Vec<Workload>> {
    for filter in filters {
        if !select(&[filter])?.iter().any(Workload::takes_map) {
            let able = FAMILIES.iter().copied().flatten().filter(|it| it.takes_map());
            let able = able.map(Workload::name).collect::<Vec<_>>().join(", ");
            return Err(Error::TakesNoLevel { name: filter.as_ref().into(), able });
        }
    }
    let map = Arc::new(maps::load(file)?);
    let chosen = select(filters)?.into_iter().filter(Workload::takes_map);
    Ok(chosen.map(|workload| Workload { map: Some(map.clone()), ..workload }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(filters: &[&str]) -> Result<Vec<&'static str>> {
        Ok(select(filters)?.iter().map(Workload::name).collect())
    }

    #[test]
    fn selects_by_a_whole_name_or_by_a_part() -> Result<()> {
        assert_eq!(names(&["fly"])?, ["fly"]);
        assert_eq!(names(&["level-air-", "fly", "few-"])?, ["fly", "level-air-mesh", "few-moved"]);
        assert_eq!(names(&[])?.len(), FAMILIES.concat().len());
        assert!(names(&["fly", "swim"]).is_err_and(|error| error.is_bad_input()));
        Ok(())
    }
}
