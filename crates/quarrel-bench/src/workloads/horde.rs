//! Piercing shots among thousands of enemies that the game moves, against a uniform grid.

use quarrel::glam::Vec2;
use quarrel::{EventType, Kind, KindId, Shot, TargetId, World};

use super::Workload;
use crate::horde::{DT, Horde, RADIUS};
use crate::timing::{race, time};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("horde", |name| measure([name, "horde-single", "horde-frames"], 3000)),
    Workload::new("horde-large", |name| {
        measure([name, "horde-large-single", "horde-large-frames"], 30_000)
    }),
    Workload::new("horde-upgraded", measure_upgraded),
];

const SHOT_RADIUS: f32 = 0.1;
const SHOT_SPEED: f32 = 25.0;
const SHOT_TICKS: usize = 50;
const ENEMIES_PER_SHOT: usize = 3;
const TICKS: usize = 200;
/// Metres.
const CELL: f32 = 2.0;

/// Plays a tick, and returns its hits.
trait Game {
    fn tick(&mut self) -> Result<usize>;
}

fn volley(horde: &mut Horde) -> impl Iterator<Item = (Vec2, Vec2)> {
    let count = horde.positions.len() / ENEMIES_PER_SHOT / SHOT_TICKS;
    (0..count).map(|_| horde.anywhere()).map(|(position, heading)| (position, heading * SHOT_SPEED))
}

struct Ours {
    horde: Horde,
    world: World,
    ids: Vec<TargetId>,
    kind: KindId,
    uses_batches: bool,
    /// Whether it advances by the time of a frame, and does not step.
    by_frames: bool,
    /// Whether each shot has a radius and a pierce of its own.
    upgrades: bool,
}

impl Ours {
    fn new(count: usize, uses_batches: bool) -> Result<Self> {
        let horde = Horde::new(count);
        let (mut world, ids) = horde.world()?;
        let kind = Kind::new()
            .radius(SHOT_RADIUS.into())
            .pierce(u32::MAX)
            .lifetime(SHOT_TICKS as f64 / 60.0);
        Ok(Self {
            kind: world.add_kind(kind)?,
            horde,
            world,
            ids,
            uses_batches,
            by_frames: false,
            upgrades: false,
        })
    }
}

impl Game for Ours {
    fn tick(&mut self) -> Result<usize> {
        let Self { horde, world, ids, kind, uses_batches, by_frames, upgrades } = self;
        horde.respawn();
        for &index in &horde.respawned {
            world.remove_collider(ids[index])?;
            ids[index] = world.add_target(horde.target(index))?;
        }
        horde.walk();
        if *uses_batches {
            world.move_all(ids, &horde.positions)?;
        } else {
            ids.iter()
                .zip(&horde.positions)
                .try_for_each(|(&id, &position)| world.move_to(id, position))?;
        }
        volley(horde).zip(0..).try_for_each(|((position, velocity), number)| {
            let mut shot = Shot::new(*kind, position, velocity);
            if *upgrades {
                // From half to one and a half times the kind's.
                shot = shot
                    .radius(f64::from(SHOT_RADIUS) * (0.5 + f64::from(number % 10) / 9.0))
                    .pierce(1000 + number);
            }
            world.fire(shot).map(drop)
        })?;
        if *by_frames {
            world.advance(1.0 / 60.0)?;
        } else {
            world.step();
        }
        Ok(world.events().iter().filter(|event| event.event_type() == EventType::Hit).count())
    }
}

struct Bullet {
    position: Vec2,
    velocity: Vec2,
    age: usize,
}

/// An enemy as the grid holds it.
#[derive(Clone, Copy, Default)]
struct Sorted {
    start: Vec2,
    step: Vec2,
    index: u32,
    is_new: bool,
}

struct Grid {
    horde: Horde,
    before: Vec<Vec2>,
    is_new: Vec<bool>,
    bullets: Vec<Bullet>,
    side: usize,
    cells: Vec<u32>,
    starts: Vec<u32>,
    sorted: Vec<Sorted>,
    /// The bullet, the enemy and the place.
    hits: Vec<(usize, u32, Vec2)>,
}

impl Grid {
    fn new(count: usize) -> Self {
        let (horde, (before, bullets, cells, starts, hits)) =
            (Horde::new(count), Default::default());
        let (side, sorted) = ((horde.size / CELL) as usize + 1, vec![Sorted::default(); count]);
        Self {
            horde,
            before,
            is_new: vec![false; count],
            bullets,
            side,
            cells,
            starts,
            sorted,
            hits,
        }
    }

    fn sort(&mut self) {
        let Self { horde, before, is_new, side, cells, starts, sorted, .. } = self;
        starts.clear();
        starts.resize(*side * *side + 1, 0);
        cells.clear();
        cells.extend(
            before.iter().map(|&at| (cell(at.y, *side) * *side + cell(at.x, *side)) as u32),
        );
        cells.iter().for_each(|&cell| starts[cell as usize] += 1);
        starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        for (index, &cell) in cells.iter().enumerate() {
            starts[cell as usize] -= 1;
            let (start, step) = (before[index], horde.positions[index] - before[index]);
            sorted[starts[cell as usize] as usize] =
                Sorted { start, step, index: index as u32, is_new: is_new[index] };
        }
    }
}

fn cell(coordinate: f32, side: usize) -> usize {
    ((coordinate / CELL) as usize).min(side - 1)
}

impl Game for Grid {
    fn tick(&mut self) -> Result<usize> {
        self.horde.respawned.iter().for_each(|&index| self.is_new[index] = false);
        self.horde.respawn();
        self.horde.respawned.iter().for_each(|&index| self.is_new[index] = true);
        self.before.clone_from(&self.horde.positions);
        self.horde.walk();
        self.bullets.extend(volley(&mut self.horde).map(|(position, velocity)| Bullet {
            position,
            velocity,
            age: 0,
        }));
        self.sort();

        let Self { bullets, side, starts, sorted, hits, .. } = self;
        const REACH: f32 = RADIUS + SHOT_RADIUS;
        hits.clear();
        for (number, bullet) in bullets.iter_mut().enumerate() {
            let (start, step) = (bullet.position, bullet.velocity * DT);
            let (low, high) =
                (start.min(start + step) - 1.2 * REACH, start.max(start + step) + 1.2 * REACH);
            for row in (cell(low.y, *side)..=cell(high.y, *side)).map(|row| row * *side) {
                let [first, end] = [cell(low.x, *side), cell(high.x, *side) + 1]
                    .map(|it| starts[row + it] as usize);
                for enemy in &sorted[first..end] {
                    let (offset, closing) = (start - enemy.start, step - enemy.step);
                    let (a, b, c) = (
                        closing.length_squared(),
                        offset.dot(closing),
                        offset.length_squared() - REACH * REACH,
                    );
                    // One that it starts in has had its hit, unless either is new.
                    if c <= 0.0 && (enemy.is_new || bullet.age == 0) {
                        hits.push((number, enemy.index, start));
                    } else if c > 0.0 && b < 0.0 && b * b >= a * c {
                        let fraction = (-b - (b * b - a * c).sqrt()) / a;
                        hits.extend((fraction <= 1.0).then_some((
                            number,
                            enemy.index,
                            start + step * fraction,
                        )));
                    }
                }
            }
            (bullet.position, bullet.age) = (start + step, bullet.age + 1);
        }
        bullets.retain(|bullet| bullet.age < SHOT_TICKS);
        Ok(hits.len())
    }
}

/// The mean time of a tick. It adds each to `ticks`, and its hits to `hits`.
fn sample(game: &mut impl Game, (ticks, hits): &mut (Vec<f64>, usize)) -> Result<f64> {
    for _ in 0..TICKS {
        ticks.push(time(|| game.tick().map(|count| *hits += count))?);
    }
    Ok(ticks[ticks.len() - TICKS..].iter().sum::<f64>() / TICKS as f64)
}

fn measure(names: [&'static str; 3], count: usize) -> Result<Vec<Row>> {
    let (mut batched, mut single, mut grid) =
        (Ours::new(count, true)?, Ours::new(count, false)?, Grid::new(count));
    let mut framed = Ours { by_frames: true, ..Ours::new(count, true)? };
    let [mut first, mut second, mut third, mut theirs] = Default::default();
    let [together, singly, by_frames, baseline] = race(
        6,
        [
            &mut || sample(&mut batched, &mut first),
            &mut || sample(&mut single, &mut second),
            &mut || sample(&mut framed, &mut third),
            &mut || sample(&mut grid, &mut theirs),
        ],
    )?;
    if [second.1, third.1] != [first.1; 2] || first.1.abs_diff(theirs.1) > theirs.1 / 1000 {
        return Err(Error::Disagreement(format!(
            "the hits are {}, {}, {} and {}",
            first.1, second.1, third.1, theirs.1
        )));
    }
    // The first sample has the ticks in which memory is first used.
    let row = |name, ours, ticks: &[f64]| {
        Row::time(name, [ours, baseline], "tick", "a uniform grid").with_ticks(&ticks[TICKS..])
    };
    Ok(vec![
        row(names[0], together, &first.0),
        row(names[1], singly, &second.0),
        row(names[2], by_frames, &third.0),
    ])
}

fn measure_upgraded(name: &'static str) -> Result<Vec<Row>> {
    let (mut upgraded, mut plain) =
        (Ours { upgrades: true, ..Ours::new(3000, true)? }, Ours::new(3000, true)?);
    let [mut first, mut second] = Default::default();
    let times = race(
        6,
        [&mut || sample(&mut upgraded, &mut first), &mut || sample(&mut plain, &mut second)],
    )?;
    if first.1.abs_diff(second.1) > second.1 / 50 {
        return Err(Error::Disagreement(format!("the hits are {} and {}", first.1, second.1)));
    }
    Ok(vec![
        Row::time(name, times, "tick", "`horde`, with no upgrades").with_ticks(&first.0[TICKS..]),
    ])
}
