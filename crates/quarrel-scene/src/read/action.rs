//! `[[action]]`: the calls that a game would make, each at its time.

use quarrel::glam::{DQuat, DVec3};
use quarrel::{ColliderId, Pose, Region, ShotChange, World};

use super::Reader;
use super::collider::Solid;
use super::table::Table;
use super::value::Value;
use super::world::tick_at_or_after;
use crate::action::{Action, Call, Teleport};
use crate::problem::Result;

type ReadCall = fn(&Reader, &Table) -> Result<Call>;

const CALLS: [(&str, ReadCall); 8] = [
    ("count", |reader, table| Ok(Call::Count(reader.region(table)?))),
    ("end", |reader, table| Ok(Call::End(reader.region(table)?))),
    ("reflect", |reader, table| Ok(Call::Reflect(reader.region(table)?, reader.change(table)?))),
    ("change", |reader, table| {
        let change = table
            .optional::<DVec3>("velocity")?
            .into_iter()
            .fold(reader.change(table)?, ShotChange::velocity);
        Ok(Call::Change(reader.region(table)?, change))
    }),
    ("set_tile", |reader, table| {
        let name = table.require("obstacle")?;
        let ColliderId::Obstacle(grid) = reader.present(table, &name)? else {
            return Err(name.fault("must name a tile grid, not a target"));
        };
        Ok(Call::SetTile(grid, table.required("tile")?, table.required("solid")?))
    }),
    ("move", |reader, table| {
        Ok(Call::Move(
            reader.mover(table)?,
            table.required("position")?,
            table.optional("rotation_deg")?,
        ))
    }),
    ("teleport", |reader, table| {
        let teleport = Teleport {
            position: table.required("position")?,
            velocity: table.optional("velocity")?.unwrap_or_default(),
            acceleration: table.optional("acceleration")?.unwrap_or_default(),
            rotation: table.optional("rotation_deg")?,
        };
        Ok(Call::Teleport(reader.mover(table)?, teleport))
    }),
    ("time_scale", |reader, table| {
        let kind = reader.kinds.find(&table.require("kind")?)?.id;
        Ok(Call::TimeScale(kind, table.required("time_scale")?))
    }),
];

impl Reader<'_> {
    /// The engine checks each call on `trial`, a copy of the world that is then thrown away.
    pub(super) fn action(&mut self, table: &Table, trial: &mut World) -> Result<()> {
        let word = table.require("type")?;
        let call = word.choice(&CALLS)?(self, table)?;
        let tick = self.action_tick(table)?;
        table.finish()?;

        // How far a move goes depends on when it is made, so only its end is checked.
        if let Call::Move(id, position, _) = call {
            trial.place(id, Pose::at(position)).map_err(|error| table.blame(&error))?;
        }
        call.make(trial).map_err(|error| table.blame(&error))?;
        self.doubt_time(table, tick as f64, "the action is never taken");
        let call = self.on_whole_level(call);
        self.plan.actions.push(Action { tick, name: word.text()?.into(), call });
        Ok(())
    }

    /// A call that names a level has been tried on its first piece, and is made on them all.
    fn on_whole_level(&self, call: Call) -> Call {
        let level = |id| self.plan.levels.level(id).cloned();
        let whole = match call {
            Call::Move(id, to, turn) => level(id).map(|level| Call::MoveLevel(level, to, turn)),
            Call::Teleport(id, to) => level(id).map(|level| Call::TeleportLevel(level, to)),
            _ => None,
        };
        whole.unwrap_or(call)
    }

    fn action_tick(&self, table: &Table) -> Result<u64> {
        Ok(tick_at_or_after(table.require("at")?.not_negative()?, self.plan.world.tick_rate()))
    }

    pub(super) fn shaped_region(&self, table: &Table) -> Result<Option<Region>> {
        let Some(value) = table.get("region") else { return Ok(None) };
        let help = "try `{ center = [0, 0], radius = 5 }`";
        let shape = Table::of(value).map_err(|fault| fault.help(help))?;
        let solid =
            shape.get("shape").map_or(Ok(0), |it| it.place_among(Solid::SHAPES.into_iter()))?;
        let region = match Solid::read(&shape, solid)? {
            Solid::Plane(point, normal) => Region::behind(point, normal),
            Solid::Sphere(center, radius) => Region::sphere(center, radius),
            Solid::Box(center, size) => Region::cuboid(center, size),
            Solid::Capsule([from, to], radius) => Region::capsule(from, to, radius),
        };
        let rotation = shape.optional::<DQuat>("rotation_deg")?.unwrap_or_default();
        shape.finish().map(|()| Some(region.rotation(rotation)))
    }

    fn region(&self, table: &Table) -> Result<Region> {
        let region = self.shaped_region(table)?.unwrap_or_else(Region::everywhere);
        let layers = table.get("layers").map_or(Ok(u32::MAX), |it| self.shot_layers.find(&it))?;
        Ok(region.layers(layers))
    }

    fn change(&self, table: &Table) -> Result<ShotChange> {
        self.fill(table, ShotChange::new(), &[])
    }

    fn mover(&self, table: &Table) -> Result<ColliderId> {
        self.present(table, &table.one_of(&["target", "obstacle"])?.1)
    }

    /// The collider with this name, which must not have been removed by the time of the action.
    fn present(&self, table: &Table, name: &Value) -> Result<ColliderId> {
        let (id, tick) = (self.colliders.find(name)?, self.action_tick(table)?);
        if self.removal_ticks.get(&id).is_some_and(|&removal| removal <= tick) {
            return Err(name.fault("has been removed by then").help("raise its `remove_at`"));
        }
        Ok(id)
    }
}
