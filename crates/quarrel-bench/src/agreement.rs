//! The check that two sides do the same work.

use quarrel::glam::Vec3;

use crate::population::{Launch, Zone};
use crate::sides::{Ending, Side};
use crate::{Error, Result};

pub(crate) const SHOTS: usize = 2000;
/// Long enough for the targets to turn back once.
pub(crate) const TICKS: u32 = 75;

/// How far two sides may differ.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    /// Metres between two shots that still fly.
    pub flying: f32,
    /// Metres between the places where two shots ended.
    pub ended: f32,
    /// The shots that may differ, as a share of those that ended.
    pub outliers: f32,
}

impl Tolerance {
    /// For the same law in plain `f32`. Parry's casts are iterative, and their error of millimetres
    /// grows along a shallow path or decides a graze.
    pub(crate) const SAME_LAW: Self = Self { flying: 0.005, ended: 0.1, outliers: 0.01 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Lost,
    Flying,
    Expired,
    Hit(u64),
}

/// What became of each of [`SHOTS`] shots, and where, by its tag.
pub(crate) struct Fates(Vec<(Fate, Vec3)>);

impl Fates {
    pub(crate) fn new(endings: &[Ending], flying: &[(u64, Vec3)]) -> Self {
        let mut fates = vec![(Fate::Lost, Vec3::ZERO); SHOTS];
        for &Ending { tag, struck, position, .. } in endings {
            fates[tag as usize] = (struck.map_or(Fate::Expired, Fate::Hit), position);
        }
        for &(tag, position) in flying {
            fates[tag as usize] = (Fate::Flying, position);
        }
        Self(fates)
    }

    fn hits(&self) -> usize {
        self.0.iter().filter(|(fate, _)| matches!(fate, Fate::Hit(_))).count()
    }

    fn expiries(&self) -> usize {
        self.0.iter().filter(|(fate, _)| *fate == Fate::Expired).count()
    }

    pub(crate) fn compare(&self, baseline: &Self, tolerance: Tolerance) -> Result<()> {
        let differing: Vec<_> = (self.0.iter().zip(&baseline.0))
            .filter(|((fate, place), (their_fate, their_place))| {
                let most = if *fate == Fate::Flying { tolerance.flying } else { tolerance.ended };
                !(fate == their_fate && place.distance(*their_place) <= most)
            })
            .collect();
        if differing.len() as f32 <= tolerance.outliers * (self.hits() + self.expiries()) as f32 {
            return Ok(());
        }
        let (count, (ours, theirs)) = (differing.len(), differing[0]);
        Err(Error::Disagreement(format!(
            "{count} of {SHOTS} shots differ, such as {ours:?} against the baseline's {theirs:?}"
        )))
    }
}

/// Fires the same shots in two empty sides, and compares what becomes of each.
pub(crate) fn check(
    ours: impl Side,
    baseline: impl Side,
    zone: Zone,
    tolerance: Tolerance,
) -> Result<()> {
    let launches = zone.launches(SHOTS);
    let (ours, theirs) = (fates(ours, &launches)?, fates(baseline, &launches)?);
    let (hits, expiries) = (ours.hits(), ours.expiries());
    if hits == 0 || expiries == 0 {
        return Err(Error::Disagreement(format!("only {hits} shots hit and {expiries} expired")));
    }
    ours.compare(&theirs, tolerance)
}

fn fates(mut side: impl Side, launches: &[Launch]) -> Result<Fates> {
    launches.iter().zip(0..).try_for_each(|(&launch, tag)| side.fire(launch, tag))?;
    let mut endings = Vec::new();
    for _ in 0..TICKS {
        side.tick()?;
        endings.extend(side.endings());
    }
    Ok(Fates::new(&endings, &side.positions()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Level, Terrain};
    use crate::sides::{BvhScenery, Engine, GroundPlane, StructLoop};

    #[test]
    fn the_plain_loop_agrees_with_the_engine() -> Result<()> {
        let baseline = StructLoop::new(GroundPlane);
        check(Engine::over_plane(SHOTS)?, baseline, Zone::Sky, Tolerance::SAME_LAW)
    }

    #[test]
    fn the_bvh_agrees_with_the_engine() -> Result<()> {
        let level = Level::new()?;
        for terrain in [Terrain::Heightfield, Terrain::Mesh] {
            for zone in [Zone::Air(&level), Zone::Ground(&level)] {
                let baseline = StructLoop::new(BvhScenery::new(&level, terrain)?);
                let ours = Engine::in_level(&level, terrain, SHOTS)?;
                check(ours, baseline, zone, Tolerance::SAME_LAW)?;
            }
        }
        Ok(())
    }

    #[test]
    fn a_baseline_without_targets_is_caught() -> Result<()> {
        let mut level = Level::new()?;
        let ours = Engine::in_level(&level, Terrain::Heightfield, SHOTS)?;
        level.patrols.clear();
        let baseline = StructLoop::new(BvhScenery::new(&level, Terrain::Heightfield)?);
        let verdict = check(ours, baseline, Zone::Ground(&level), Tolerance::SAME_LAW);
        assert!(matches!(verdict, Err(Error::Disagreement(_))));
        Ok(())
    }
}
