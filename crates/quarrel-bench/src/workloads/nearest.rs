//! The nearest of thousands of moving targets, against a k-d tree that is built in each tick.

use kiddo::{ImmutableKdTree, SquaredEuclidean};
use quarrel::Search;

use super::Workload;
use crate::horde::{Horde, RADIUS};
use crate::timing::{mean_time, race};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[Workload::new("nearest", measure)];

const TARGETS: usize = 3000;
const QUERIES: usize = 1000;
const TICKS: u32 = 50;

fn measure(name: &'static str) -> Result<Vec<Row>> {
    let (mut horde, mut twin) = (Horde::new(TARGETS), Horde::new(TARGETS));
    let (mut world, ids) = horde.world()?;
    let towers: Vec<_> = (0..QUERIES).map(|_| horde.anywhere().0).collect();
    let (mut searches, mut found, mut points, mut distances) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut ours = || {
        horde.walk();
        world.move_all(&ids, &horde.positions)?;
        searches.clear();
        searches.extend(towers.iter().map(|&tower| Search::new(tower).count(1)));
        world.search_all(&searches, &mut found)?;
        world.step();
        Ok(())
    };
    let mut theirs = || {
        twin.walk();
        points.clear();
        points.extend(twin.positions.iter().map(|it| it.to_array()));
        let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&points);
        let tree = tree
            .map_err(|error| Error::Disagreement(format!("kiddo refuses the points: {error:?}")))?;
        distances.clear();
        distances.extend(towers.iter().map(|it| {
            tree.query(&it.to_array()).nearest_one::<SquaredEuclidean<f32>>().execute().distance
        }));
        Ok(())
    };
    let times =
        race(7, [&mut || mean_time(TICKS, &mut ours), &mut || mean_time(TICKS, &mut theirs)])?;
    let agrees = |(ours, theirs): (&quarrel::Found, &f32)| {
        (ours.distance as f32 - (theirs.sqrt() - RADIUS).max(0.0)).abs() < 1e-4
    };
    if found.len() != QUERIES || !found.iter().zip(&distances).all(agrees) {
        return Err(Error::Disagreement("the nearest targets differ".into()));
    }
    Ok(vec![Row::time(name, times, "tick", "kiddo, built in each tick")])
}
