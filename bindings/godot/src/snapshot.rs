//! Rolling a world back, and saving it.

use godot::classes::ResourceLoader;
use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use quarrel::glam::DAffine3;
use quarrel::{ColliderId, EmitterId, FieldId, KindId, ObstacleId, Snapshot, TargetId};

use crate::failure::Result;
use crate::kind::QuarrelKind;
use crate::kinds::{Kinds, Known};
use crate::ledger::{Entry, Ledger, Part};
use crate::simulation::Simulation;
use crate::space::node_with;

const DAMAGED: &str = "the bytes are not those of `save`";

#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct QuarrelSnapshot {
    #[var(no_set)]
    tick: i64,
    world: Snapshot,
    kinds: Kinds,
    ledger: Ledger,
}

impl Simulation {
    pub fn snapshot(&self) -> Gd<QuarrelSnapshot> {
        let (world, kinds, ledger) =
            (self.world.snapshot(), self.kinds.clone(), self.ledger.clone());
        Gd::from_object(QuarrelSnapshot { tick: world.tick() as i64, world, kinds, ledger })
    }

    pub fn restore(&mut self, snapshot: Option<Gd<QuarrelSnapshot>>) -> Result {
        let snapshot = snapshot.ok_or("`snapshot` must be a QuarrelSnapshot, not null")?;
        let snapshot = snapshot.bind();
        self.world.restore(&snapshot.world);
        self.scripts.clear();
        (self.kinds, self.ledger) = (snapshot.kinds.clone(), snapshot.ledger.clone());
        Ok(())
    }

    /// Kinds and nodes are saved by their paths, beside the engine's own bytes.
    pub fn save(&self) -> PackedByteArray {
        let kinds = self.kinds.0.iter().map(|Known { resource, id, .. }| {
            varray![id.to_bits() as i64, &resource.get_path(), resource.bind().settings.values()]
        });
        let nodes = self.ledger.entries().map(|(node, entry)| {
            let path = node_with(node).filter(|it| it.is_inside_tree()).map(|it| it.get_path());
            let parts: PackedInt64Array = entry.parts.iter().flat_map(part_to_numbers).collect();
            varray![&path.unwrap_or_default(), entry.stamp as i64, &parts]
        });
        let lists = varray![&kinds.collect::<Array<_>>(), &nodes.collect::<Array<_>>()];
        self.world.snapshot().to_bytes_with(var_to_bytes(&lists.to_variant()).as_slice()).into()
    }

    pub fn load(&mut self, bytes: &[u8]) -> Result {
        let (snapshot, attachment) = Snapshot::from_bytes_with(bytes)?;
        let lists: VarArray = bytes_to_var(&attachment.into()).try_to().map_err(|_| DAMAGED)?;
        let rows = |index| {
            item::<Array<VarArray>>(&lists, index).map(|it| it.iter_shared().collect::<Vec<_>>())
        };
        let kinds = rows(0)?.iter().map(|row| self.saved_kind(row)).collect::<Result<_>>()?;
        let (mut ledger, mut orphans) = (Ledger::default(), Vec::new());
        for row in rows(1)? {
            let numbers = item::<PackedInt64Array>(&row, 2)?;
            let parts = numbers.as_slice().chunks(PART_NUMBERS).map(part_from_numbers);
            let parts = parts.collect::<Option<Vec<_>>>().ok_or(DAMAGED)?;
            let (path, stamp) = (item::<NodePath>(&row, 0)?, item::<i64>(&row, 1)? as u64);
            let node =
                self.host().and_then(|it| it.get_node_or_null(&path)).map(|it| it.instance_id());
            match node.filter(|it| ledger.entry(*it).is_none()) {
                // No placement equals this, so the node's own is taken in the next frame.
                Some(node) => ledger.insert(node, Entry { parts, stamp, placement: DAffine3::NAN }),
                None => orphans.extend(parts),
            }
        }
        self.world.restore(&snapshot);
        self.scripts.clear();
        orphans.into_iter().for_each(|it| it.remove_from(&mut self.world));
        (self.kinds, self.ledger) = (Kinds(kinds), ledger);
        Ok(())
    }

    /// The resource at its path, or else one in use with the same options, or else a new one.
    fn saved_kind(&self, row: &VarArray) -> Result<Known> {
        let id = KindId::from_bits(item::<i64>(row, 0)? as u64).ok_or(DAMAGED)?;
        let (path, options) = (item::<GString>(row, 1)?, item::<VarDictionary>(row, 2)?);
        // A resource can run scripts, so a saved game may name only those of the game itself.
        let is_ours = path.begins_with("res://") && !path.contains("..");
        let stored = (is_ours && ResourceLoader::singleton().exists(&path))
            .then(|| try_load::<QuarrelKind>(&path).ok());
        let mut in_use =
            self.kinds.0.iter().filter(|it| *it.resource.bind().settings.values() == options);
        let alike = in_use.clone().find(|it| it.id == id).or_else(|| in_use.next());
        let resource =
            stored.flatten().or_else(|| alike.map(|it| it.resource.clone())).unwrap_or_else(|| {
                let mut fresh = QuarrelKind::new_gd();
                fresh.bind_mut().settings.replace(options.clone());
                fresh
            });
        Ok(Known::new(resource, id))
    }
}

fn item<T: FromGodot>(row: &VarArray, index: usize) -> Result<T> {
    Ok(row.get(index).and_then(|it| it.try_to().ok()).ok_or(DAMAGED)?)
}

/// Its sort, its id, and the bits of its placement.
const PART_NUMBERS: usize = 14;

fn part_to_numbers(part: &Part) -> impl Iterator<Item = i64> + use<> {
    let (sort, id, local) = match *part {
        Part::Collider(ColliderId::Target(id), local) => (0, id.to_bits(), local),
        Part::Collider(id, local) => (1, id.obstacle().map_or(0, ObstacleId::to_bits), local),
        Part::Emitter(id) => (2, id.to_bits(), DAffine3::IDENTITY),
        Part::Field(id) => (3, id.to_bits(), DAffine3::IDENTITY),
    };
    [sort, id].into_iter().chain(local.to_cols_array().map(f64::to_bits)).map(|it| it as i64)
}

fn part_from_numbers(numbers: &[i64]) -> Option<Part> {
    let [sort, id, local @ ..] = <[i64; PART_NUMBERS]>::try_from(numbers).ok()?.map(|it| it as u64);
    let local = DAffine3::from_cols_array(&local.map(f64::from_bits));
    match sort {
        0 => TargetId::from_bits(id).map(|it| Part::Collider(it.into(), local)),
        1 => ObstacleId::from_bits(id).map(|it| Part::Collider(it.into(), local)),
        2 => EmitterId::from_bits(id).map(Part::Emitter),
        3 => FieldId::from_bits(id).map(Part::Field),
        _ => None,
    }
}
