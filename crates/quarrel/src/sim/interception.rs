//! Shots that shoot down shots. Before a tick is flown, the paths of those that take part are
//! foreseen and paired, and each shot of a pair is told when it ends.

use super::buffer::{EventBuffer, Room};
use super::mover::{Fate, Mover};
use super::simulation::Simulation;
use crate::colliders::Downing;
use crate::defs::Response;
use crate::geometry::{Aabb, ItemTree, Sweep};
use crate::limits;
use crate::math::{Vector, greater, lesser};
use crate::shots::{Cells, CellsMut, Group, LIFE};

/// A straight piece of a shot's path.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    slot: u32,
    kind: u32,
    /// The fractions of the tick at its ends.
    times: [f64; 2],
    ends: [Vector; 2],
    radius: f64,
}

impl Stretch {
    fn at(&self, time: f64) -> Vector {
        let [from, to] = self.times;
        self.ends[0].lerp(self.ends[1], (time - from) / greater(to - from, 1e-300))
    }

    /// When two shots come within `reach` of each other. Those that already are must be closing, so
    /// that shots from one muzzle can part.
    fn meets(&self, other: &Self, reach: f64) -> Option<f64> {
        let (from, to) =
            (greater(self.times[0], other.times[0]), lesser(self.times[1], other.times[1]));
        let [start, end] = [from, to].map(|time| self.at(time) - other.at(time));
        let sweep = Sweep { start, step: end - start, radius: reach, any_overlap: true };
        let touch = sweep
            .sphere(0.0)
            .filter(|_| from < to && reach > 0.0 && start.dot(sweep.step) < 0.0)?;
        Some(from + (to - from) * touch.fraction)
    }
}

/// Working memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interceptions {
    hunters: Vec<Stretch>,
    prey: Vec<Stretch>,
    tree: ItemTree,
    /// The time, and the slots in their order.
    pairs: Vec<(u64, [u32; 2])>,
    buffer: EventBuffer,
    is_down: Vec<bool>,
}

impl Group {
    /// Whether its shots fly their free flight until they end.
    fn flies_straight(&self) -> bool {
        let kind = &self.rules.def;
        kind.bounce.is_none()
            && kind.steer.is_none()
            && kind.chain.is_none()
            && !self.rules.law.has_fields()
            && kind.penetration.is_none()
            && !kind.responses.has(Response::Stick)
    }
}

impl Simulation {
    /// The broad phase must be ready for the tick.
    #[inline]
    pub(super) fn settle_interceptions(&mut self) {
        self.broad.downings.clear();
        let live = || self.state.groups.iter().filter(|group| group.len() > 0);
        let hunted = live().fold(0, |layers, group| layers | group.rules.def.intercepts);
        let hunted = hunted & live().fold(0, |layers, group| layers | group.rules.def.layers);
        if hunted != 0 {
            let mut memory = std::mem::take(&mut self.interceptions);
            self.list_stretches(hunted, &mut memory);
            self.find_pairs(&mut memory);
            self.down_pairs(&mut memory);
            self.interceptions = memory;
        }
    }

    fn list_stretches(&self, hunted: u32, memory: &mut Interceptions) {
        let Interceptions { hunters, prey, buffer, .. } = memory;
        hunters.clear();
        prey.clear();
        let seen = |it: Vector| if self.state.colliders.is_flat { it.flat() } else { it };
        for (kind, group) in (0..).zip(&self.state.groups) {
            let (def, law, flies_straight) =
                (&group.rules.def, &group.rules.law, group.flies_straight());
            let (hunts, is_prey) = (def.intercepts & hunted != 0, def.layers & hunted != 0);
            for (row, &slot) in group.slots.iter().enumerate().take_while(|_| hunts || is_prey) {
                let cells = group.table.row(row);
                let mut body = group.layout.read::<f32, false>(&cells);
                let delay = group.layout.delay.map_or(0.0, |column| f64::from(cells.get(column)));
                let radius = group.rules.footprint(&group.cold.upgrades(row)).radius;
                let mut last = (delay, seen(body.position.get()));
                let mut add = |time: f64, end: Vector| {
                    let stretch = Stretch {
                        slot,
                        kind,
                        times: [last.0, time],
                        ends: [last.1, seen(end)],
                        radius,
                    };
                    hunters.extend(hunts.then_some(stretch));
                    prey.extend(is_prey.then_some(stretch));
                    last = (time, seen(end));
                };
                if flies_straight {
                    law.advance_one(
                        &mut body,
                        &if delay > 0.0 { law.part_of_tick(1.0 - delay) } else { law.tick },
                    );
                    add(1.0, body.position.get());
                } else {
                    self.rehearse(slot, buffer);
                    buffer.path.iter().flatten().for_each(|piece| add(piece.fraction, piece.end));
                }
            }
        }
    }

    /// Leaves the path of a shot's tick in `buffer`, and returns the fraction at which that stops.
    fn rehearse(&self, slot: u32, buffer: &mut EventBuffer) -> f64 {
        let (place, (id, tag)) = (self.state.slots.place(slot), self.state.slots.id_and_tag(slot));
        let group = &self.state.groups[place.kind];
        let context = self.context(&group.rules, &self.broad, self.state.tick);
        let mut mover = Mover::new(group.read(place.row), id, tag);
        mover.fate = Some(if place.row < group.awake { Fate::Flying } else { Fate::Resting });
        buffer.reset(Room::default());
        buffer.path.get_or_insert_default().clear();
        mover.begin_next(&context, buffer);
        mover.complete(&context, buffer);
        buffer.path.iter().flatten().last().map_or(-1.0, |piece| piece.fraction)
    }

    fn find_pairs(&self, Interceptions { hunters, prey, tree, pairs, .. }: &mut Interceptions) {
        pairs.clear();
        if prey.is_empty() {
            return;
        }
        let rules = |stretch: &Stretch| &self.state.groups[stretch.kind as usize].rules;
        tree.rebuild(
            prey.iter().map(|it| Aabb::between(it.ends[0], it.ends[1], Vector::splat(it.radius))),
        );
        for hunter in hunters.iter() {
            let ([start, end], radius, first) = (hunter.ends, hunter.radius, pairs.len());
            tree.parts().search(
                &Sweep { radius, ..Sweep::ray(start, end - start) },
                1.0,
                &mut |index, _| {
                    let other = &prey[index as usize];
                    if other.slot != hunter.slot
                        && rules(hunter).def.intercepts & rules(other).def.layers != 0
                    {
                        let slots = [hunter.slot.min(other.slot), hunter.slot.max(other.slot)];
                        let time = hunter.meets(other, radius + other.radius);
                        pairs.extend(time.map(|time| (time.to_bits(), slots)));
                    }
                    1.0
                },
            );
            if pairs.len() > first + limits::INTERCEPTS {
                pairs[first..].select_nth_unstable(limits::INTERCEPTS);
                pairs.truncate(first + limits::INTERCEPTS);
            }
        }
        pairs.sort_unstable();
    }

    /// The earliest pairs get their way, unless a shot has ended by then.
    fn down_pairs(&mut self, Interceptions { pairs, buffer, is_down, .. }: &mut Interceptions) {
        let mut downings = Vec::new();
        is_down.resize(is_down.len().max(self.state.slots.count()), false);
        for &(time, slots) in pairs.iter() {
            let fraction = f64::from_bits(time);
            if slots.iter().any(|&slot| is_down[slot as usize])
                || slots.iter().any(|&slot| self.rehearse(slot, buffer) < fraction)
            {
                continue;
            }
            for (slot, other) in [(slots[0], slots[1]), (slots[1], slots[0])] {
                let (other, tag) = self.state.slots.id_and_tag(other);
                is_down[slot as usize] = true;
                downings.push(Downing { slot, fraction, other, tag });
            }
        }
        downings.sort_unstable_by_key(|it| it.slot);
        for &Downing { slot, .. } in &downings {
            is_down[slot as usize] = false;
            // A life below 0 asks for the scalar pass.
            let place = self.state.slots.place(slot);
            let group = &mut self.state.groups[place.kind];
            let life = group.table.row(place.row).get(LIFE);
            group.table.row_mut(place.row).set(LIFE, -life.abs());
            group.has_timers |= place.row >= group.awake;
        }
        self.broad.downings = downings;
    }
}
