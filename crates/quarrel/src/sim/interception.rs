//! Shots that shoot down shots. Before a tick is flown, the paths of those that take part are
//! foreseen and paired, and each shot of a pair is told when it ends.

use smallvec::SmallVec;

use super::buffer::{EventBuffer, Room};
use super::encounters::Encounters;
use super::mover::{Fate, Mover};
use super::simulation::Simulation;
use super::tracks::Tracks;
use crate::colliders::Downing;
use crate::defs::Response;
use crate::flight::{Bow, Position};
use crate::geometry::{Aabb, Care, ItemTree, Sweep};
use crate::limits;
use crate::math::{V3, Vector, greater, lesser};
use crate::shots::{COARSE, Cells, CellsMut, Group, KindRules, LIFE, REMAINDER, VELOCITY};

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

/// The stretches of the hunters, or of the prey.
#[derive(Clone, Debug, Default)]
struct Side {
    stretches: Vec<Stretch>,
    /// Of those that are foreseen before the filter: the two parts of the low corner, and the size, of a
    /// box round each.
    boxes: [[Vec<f32>; 3]; 3],
    slots: Vec<u32>,
}

impl Side {
    fn clear(&mut self) {
        self.stretches.clear();
        self.boxes.iter_mut().flatten().for_each(Vec::clear);
        self.slots.clear();
    }

    fn add(&mut self, stretch: Stretch) {
        let ([start, end], radius) = (stretch.ends, Vector::splat(stretch.radius));
        let low = Position::new(start.zip(end, lesser) - radius);
        let values = [low.coarse, low.remainder, ((end - start).abs() + radius * 2.0).narrow()]
            .into_iter()
            .flat_map(V3::to_array);
        self.boxes.iter_mut().flatten().zip(values).for_each(|(column, it)| column.push(it));
        self.slots.push(stretch.slot);
        self.stretches.push(stretch);
    }

    fn tracks(&self) -> Tracks<'_> {
        let [coarse, remainder, velocities] =
            self.boxes.each_ref().map(|[x, y, z]| V3::new(&x[..], y, z));
        Tracks {
            starts: Position { coarse, remainder },
            velocities,
            delays: &[],
            slots: &self.slots,
            bow: Bow::straight(1.0),
            radius: 0.0,
            is_boxed: true,
        }
    }
}

/// Working memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interceptions {
    /// The hunters and the prey.
    sides: [Side; 2],
    encounters: Encounters,
    tree: ItemTree,
    /// The time, and the slots in their order.
    pairs: Vec<(u64, [u32; 2])>,
    buffer: EventBuffer,
    is_down: Vec<bool>,
}

impl Group {
    /// Whether nothing but their own steering takes its shots off their free flight, until they end.
    fn flies_freely(&self) -> bool {
        let kind = &self.rules.def;
        kind.bounce.is_none()
            && kind.chain.is_none()
            && !self.rules.law.has_fields()
            && kind.penetration.is_none()
            && !kind.responses.has(Response::Stick)
    }

    /// Whether its columns bound their paths, so that the filter can read them.
    fn keeps_near_a_line(&self) -> bool {
        let KindRules { law, pilot, .. } = &*self.rules;
        self.flies_freely() && law.is_bounded() && pilot.as_ref().is_none_or(|it| it.only_homes())
    }

    fn tracks(&self) -> Tracks<'_> {
        let column = |at: usize| self.table.column(at, 0..self.len());
        let [coarse, remainder, velocities] = [COARSE, REMAINDER, VELOCITY]
            .map(|first| V3::new(0, 1, 2).map(|axis| column(first + axis)));
        Tracks {
            starts: Position { coarse, remainder },
            velocities,
            delays: self.layout.delay.map_or(&[], column),
            slots: &self.slots,
            bow: self.rules.law.bow(self.rules.pilot.is_some()),
            radius: self.widest.radius as f32,
            is_boxed: false,
        }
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

    /// Lists the stretches of the hunters and of the prey that may meet.
    fn list_stretches(&self, hunted: u32, memory: &mut Interceptions) {
        let Interceptions { sides, encounters, buffer, .. } = memory;
        let takes_part = |group: &Group, side: usize| {
            group.len() > 0
                && [group.rules.def.intercepts, group.rules.def.layers][side] & hunted != 0
        };
        sides.iter_mut().for_each(Side::clear);
        for group in self.state.groups.iter().filter(|it| !it.keeps_near_a_line()) {
            let parts = [0, 1].map(|side| takes_part(group, side));
            for row in (0..group.len()).take_while(|_| parts.contains(&true)) {
                self.foresee(group, row, buffer, |stretch| {
                    sides.iter_mut().zip(parts).filter(|it| it.1).for_each(|it| it.0.add(stretch));
                });
            }
        }
        let lines = |side: usize| {
            self.state
                .groups
                .iter()
                .filter(move |it| takes_part(it, side) && it.keeps_near_a_line())
        };
        let [hunters, prey] = [0, 1].map(|side| -> SmallVec<[Tracks; 4]> {
            [sides[side].tracks()].into_iter().chain(lines(side).map(|it| it.tracks())).collect()
        });
        encounters.find([&hunters, &prey], self.state.colliders.is_flat, self.workers.simd);
        drop((hunters, prey));
        for (side, (Side { stretches, .. }, near)) in
            sides.iter_mut().zip(&encounters.near).enumerate()
        {
            let (mut near, mut first) = (near.iter().map(|&it| it as usize).peekable(), 0);
            stretches.retain(|_| {
                first += 1;
                near.next_if_eq(&(first - 1)).is_some()
            });
            for group in lines(side) {
                while let Some(number) = near.next_if(|&it| it < first + group.len()) {
                    self.foresee(group, number - first, buffer, |it| stretches.push(it));
                }
                first += group.len();
            }
        }
    }

    /// Visits the stretches of a shot's tick.
    fn foresee(
        &self,
        group: &Group,
        row: usize,
        buffer: &mut EventBuffer,
        mut visit: impl FnMut(Stretch),
    ) {
        let seen = |it: Vector| if self.state.colliders.is_flat { it.flat() } else { it };
        let (law, slot, kind, cells) = (
            &group.rules.law,
            group.slots[row],
            group.rules.id.index() as u32,
            group.table.row(row),
        );
        let mut body = group.layout.read::<f32, false>(&cells);
        let delay = group.layout.delay.map_or(0.0, |column| f64::from(cells.get(column)));
        let radius = group.rules.footprint(&group.cold.upgrades(row)).radius;
        let mut last = (delay, seen(body.position.get()));
        let mut add = |time: f64, end: Vector| {
            visit(Stretch { slot, kind, times: [last.0, time], ends: [last.1, seen(end)], radius });
            last = (time, seen(end));
        };
        if group.flies_freely() && group.rules.pilot.is_none() {
            law.advance_one(&mut body, &law.part_of_tick(1.0 - delay));
            add(1.0, body.position.get());
        } else {
            self.rehearse(slot, buffer);
            let pieces = buffer.path.iter().flat_map(|path| path.ticks.iter().zip(&path.points));
            pieces.for_each(|(&fraction, &end)| add(fraction, Vector::of(end)));
        }
    }

    /// Leaves the path of a shot's tick in `buffer`, and returns the fraction at which that stops.
    fn rehearse(&self, slot: u32, buffer: &mut EventBuffer) -> f64 {
        let (place, (id, tag)) = (self.state.slots.place(slot), self.state.slots.id_and_tag(slot));
        let group = &self.state.groups[place.kind];
        let context = self.context(&group.rules, &self.broad, self.state.tick);
        let mut mover: Mover = Mover::new(group.read(place.row), id, tag);
        mover.fate = Some(if place.row < group.awake { Fate::Flying } else { Fate::Resting });
        buffer.reset(Room::default());
        buffer.path.get_or_insert_default().restart(context.tick);
        mover.begin_next(None, &context, buffer);
        mover.complete(&context, buffer);
        buffer.path.as_ref().and_then(|path| path.ticks.last()).copied().unwrap_or(-1.0)
    }

    fn find_pairs(&self, Interceptions { sides, tree, pairs, .. }: &mut Interceptions) {
        let [hunters, prey] = sides.each_ref().map(|it| &it.stretches);
        pairs.clear();
        if prey.is_empty() {
            return;
        }
        let rules = |stretch: &Stretch| &self.state.groups[stretch.kind as usize].rules;
        // Far from the world's origin, boxes of `f32` would all overlap.
        let base = prey[prey.len() / 2].ends[0];
        let aabb = |it: &Stretch| {
            Aabb::between(it.ends[0] - base, it.ends[1] - base, Vector::splat(it.radius))
        };
        tree.rebuild(prey.iter().map(aabb), Care::Quick);
        for hunter in hunters.iter() {
            let ([start, end], radius, first) = (hunter.ends, hunter.radius, pairs.len());
            tree.parts().search(
                &Sweep { radius, ..Sweep::ray(start - base, end - start) },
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
