//! A scene whose shots have names, and so flight reports, against the same scene with none.

use std::fmt::Write;

use quarrel_scene::{Run, Scene};

use super::Workload;
use crate::timing::{race, time};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("named", |name| measure(name, 50_000)),
    Workload::new("named-few", |name| measure(name, 1000)),
];

fn scene(count: u32, has_names: bool) -> Result<Scene> {
    let mut text = String::from(
        "[world]\nduration = 5\n[kind.stone]\nradius = 0.02\nmass = 0.05\ndrag_coefficient = 0.4\n",
    );
    for index in 0..count {
        let rise = 10 + index % 30;
        _ = writeln!(
            text,
            "[[shot]]\nkind = 'stone'\nposition = [0, 0, {index}]\nvelocity = [40, {rise}]"
        );
        if has_names {
            _ = writeln!(text, "name = 's{index}'");
        }
    }
    Scene::parse("named", &text).map_err(|it| Error::Setup(it.to_string()))
}

fn measure(name: &'static str, count: u32) -> Result<Vec<Row>> {
    let shot_tick_time = |scene: &Scene| {
        let mut run = Run::new(scene.clone());
        run.set_threads(1);
        let whole = time(|| {
            run.finish();
            Ok(())
        })?;
        Ok(whole / f64::from(count) / scene.ticks() as f64)
    };
    let (named, unnamed) = (scene(count, true)?, scene(count, false)?);
    let times = race(5, [&mut || shot_tick_time(&named), &mut || shot_tick_time(&unnamed)])?;
    Ok(vec![Row::time(name, times, "shot-tick", "the same scene, with no names")])
}
