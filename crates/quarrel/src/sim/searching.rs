//! Finding targets, where the game last put them.

use super::simulation::Simulation;
use crate::colliders::{Broad, Collider, Ignored, LevelView, Lookup, Near, Nearby, Placed, When};
use crate::defs::{Caught, Found, Region, Search, TargetId};
use crate::error::{Error, Result};
use crate::math::Vector;
use crate::options::Declared;
use crate::{check, limits};

/// A broad phase for queries between two ticks, and their working memory.
#[derive(Debug)]
pub(crate) struct Present {
    pub broad: Broad,
    nearby: Nearby,
    /// The latest tick that it has served, and the queries before that one and the one before it.
    tick: u64,
    queries: [usize; 2],
}

impl Near {
    #[inline]
    fn found_by(&self, search: usize) -> Found {
        let Self { target, tag, position, distance, .. } = *self;
        Found { search, target, tag, position: position.public(), distance: distance.max(0.0) }
    }
}

impl Simulation {
    /// Makes so many queries of the colliders as they stand.
    #[inline]
    pub(crate) fn level_now<T>(
        &self,
        queries: usize,
        ask: impl FnOnce(&LevelView, &mut Nearby) -> T,
    ) -> T {
        let (colliders, tick) = (&self.state.colliders, self.state.tick);
        let mut present = self.presents.lend(|| Present {
            broad: Broad::of(colliders),
            nearby: Nearby::default(),
            tick,
            queries: [0; 2],
        });
        if std::mem::replace(&mut present.tick, tick) != tick {
            present.queries = [0, present.queries[0]];
        }
        let Present { broad, nearby, queries: [asked, earlier], .. } = &mut *present;
        *asked = asked.saturating_add(queries);
        broad.prepare(colliders, &(tick..tick + 1), (*asked).max(*earlier).min(limits::SHOTS));
        ask(&LevelView { colliders, broad, tick }, nearby)
    }

    /// What a query passes through for its owner.
    #[inline]
    pub(crate) fn spared(&self, owner: Option<TargetId>) -> Result<Option<Ignored>> {
        let find = |id: TargetId| {
            self.state.colliders.find(id.into()).ok_or_else(|| Error::stale("owner"))
        };
        Ok(owner.map(find).transpose()?.map(|it| Ignored::passing(it.id, it.body)))
    }

    #[inline(always)]
    fn lookup(&self, search: &Search) -> Result<(Lookup, Option<Ignored>)> {
        search.check_ranges()?;
        let is_flat = self.state.colliders.is_flat;
        let cone = match (search.direction, search.view) {
            (Some(direction), Some(view)) => {
                let direction = check::direction(
                    "direction",
                    if is_flat { direction.flat() } else { direction },
                )?;
                Some((direction, libm::cos(view / 2.0) - f64::EPSILON * 4.0))
            }
            (None, None) => None,
            _ => return Err(Error::invalid("view", "and `direction` must be set together")),
        };
        let (when, range) = (When::Latest(self.state.tick), search.range.unwrap_or(f64::INFINITY));
        let count = search.count.map_or(usize::MAX, |count| count as usize);
        let lookup = Lookup {
            count,
            cone,
            sight: search.sight,
            ..Lookup::new(search.center, when, range, search.layers)
        };
        Ok((lookup, self.spared(search.owner)?))
    }

    /// Gives `take` all that each search finds, in order.
    #[inline]
    pub(crate) fn search(&self, searches: &[Search], mut take: impl FnMut(Found)) -> Result<()> {
        self.level_now(searches.len(), |level, memory| {
            for (index, search) in searches.iter().enumerate() {
                let (lookup, owner) = self.lookup(search)?;
                let is_other =
                    |it: &Collider, _: &Placed| owner.is_none_or(|owner| !owner.covers(it));
                level
                    .nearby(&lookup, &is_other, memory)
                    .iter()
                    .for_each(|near| take(near.found_by(index)));
            }
            Ok(())
        })
    }

    /// `found` is as it was if one is refused.
    pub(crate) fn search_all(&self, searches: &[Search], found: &mut Vec<Found>) -> Result<()> {
        for (index, search) in searches.iter().enumerate() {
            self.lookup(search).map_err(|error| error.about(format_args!("search {index}")))?;
        }
        found.clear();
        self.search(searches, |it| found.push(it))
    }

    pub(crate) fn targets_in(&self, region: &Region, found: &mut Vec<Found>) -> Result<()> {
        let (colliders, tick) = (&self.state.colliders, self.state.tick);
        let (shape, aabb) = region.build(colliders)?;
        let center = shape.as_ref().map_or(Vector::ZERO, |it| it.position_in(0, 0.0, colliders.dt));
        let size = aabb.size().widen();
        let range = if colliders.is_flat { size.flat() } else { size }.length() / 2.0;
        let overlaps = |target: &Collider, placed: &Placed| {
            shape.as_ref().is_none_or(|it| it.overlaps_target(target, placed, colliders.is_flat))
        };
        found.clear();
        self.level_now(1, |level, memory| {
            let lookup = Lookup::new(center, When::Latest(tick), range, region.layers);
            found.extend(
                level.nearby(&lookup, &overlaps, memory).iter().map(|near| near.found_by(0)),
            );
        });
        Ok(())
    }

    pub(crate) fn targets_within(
        &self,
        center: Vector,
        radius: f64,
        layers: u32,
    ) -> Result<Vec<Caught>> {
        check::position("center", center)?;
        check::within("radius", radius, 0.0, limits::COORDINATE)?;
        let lookup = Lookup::new(center, When::Latest(self.state.tick), radius, layers);
        let caught = |&Near { target, tag, distance, normal, .. }: &Near| Caught {
            target,
            tag,
            distance: distance.max(0.0),
            direction: (Vector::ZERO - normal).public(),
        };
        Ok(self.level_now(1, |level, memory| {
            level.nearby(&lookup, &|_, _| true, memory).iter().map(caught).collect()
        }))
    }
}
