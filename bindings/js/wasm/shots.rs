//! Firing, reading and changing shots, one at a time, in bulk and by region.

use js_sys::{Float32Array, Float64Array};
use quarrel::glam::{DQuat, DVec3};
use quarrel::{Goal, IntoVector, KindId, Region, Shot, ShotChange, ShotId, TargetId, World};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::ids::Id;
use crate::input::{
    Fields, Layers, MAX_SAFE_INTEGER, Numbers, arguments, from_object, from_word, set_keys, whole,
};
use crate::output::ToJs;
use crate::world::RawWorld;

/// Reads all of a shot but its velocity.
pub(crate) fn shot_with(velocity: DVec3, fields: &mut Fields) -> Result<Shot> {
    let (kind, position) = (fields.required("kind")?, fields.required::<DVec3>("position")?);
    let mut shot = Shot::new(kind, position, velocity);
    set_keys!(fields, shot, {
        carrier_velocity: DVec3, spin: DVec3, nose: DVec3, fraction, lifetime, owner, ignore, tag,
        report, held, station, seed, goal: Goal,
    });
    Ok(shot)
}

from_object!(Shot, |fields| shot_with(fields.required("velocity")?, fields)?);

from_object!(ShotChange, |fields| {
    let mut change = ShotChange::new();
    set_keys!(fields, change, {
        kind, position: DVec3, velocity: DVec3, spin: DVec3, nose: DVec3, lifetime, owner, tag,
    });
    change
});

/// Many shots of one kind, as columns.
struct Volley {
    kind: KindId,
    positions: Vec<f64>,
    velocities: Vec<f64>,
    stride: usize,
    /// One for each shot, or none.
    tags: Vec<u64>,
    owner: Option<TargetId>,
    goal: Option<Goal>,
}

from_object!(Volley, |fields| {
    let kind = fields.required("kind")?;
    let (Numbers(positions), Numbers(velocities)) =
        (fields.required("positions")?, fields.required("velocities")?);
    let stride: usize = fields.optional("stride")?.unwrap_or(3);
    let refuse = |field, cause: &str| Err(Failure::of("invalid", field, cause));
    if !matches!(stride, 2 | 3) {
        return refuse("stride", "must be 2 or 3");
    } else if positions.len() % stride != 0 {
        return refuse("positions", &format!("must hold {stride} numbers for each shot"));
    } else if velocities.len() != positions.len() {
        return refuse("velocities", "must be as long as `positions`");
    }
    let tags = fields.optional("tags")?.map(|Numbers(tags)| tags);
    if let Some(tags) = &tags {
        if tags.len() != positions.len() / stride {
            return refuse("tags", "must hold one number for each shot");
        } else if tags.iter().any(|tag| whole(Some(*tag), 0.0, MAX_SAFE_INTEGER).is_none()) {
            return refuse("tags", "must be whole numbers, from 0");
        }
    }
    let tags = tags.unwrap_or_default().into_iter().map(|tag| tag as u64).collect();
    let (owner, goal) = (fields.optional("owner")?, fields.optional("goal")?);
    Self { kind, positions, velocities, stride, tags, owner, goal }
});

impl Volley {
    /// `STRIDE` is its own.
    fn fire<const STRIDE: usize>(&self, world: &mut World) -> Result<Float64Array>
    where
        [f64; STRIDE]: IntoVector,
    {
        let like = Shot::new(self.kind, DVec3::ZERO, DVec3::ZERO);
        let like = self.owner.map_or(like, |owner| like.owner(owner));
        let like = self.goal.map_or(like, |goal| like.goal(goal));
        let [positions, velocities] =
            [&self.positions, &self.velocities].map(|it| it.as_chunks::<STRIDE>().0);
        Ok(id_numbers(world.fire_like(like, positions, velocities, &self.tags)?))
    }
}

enum RegionShape {
    Everywhere,
    Sphere,
    Box,
    Capsule,
    Behind,
}

from_word!(RegionShape {
    "everywhere" => Everywhere, "sphere" => Sphere, "box" => Box, "capsule" => Capsule, "behind" => Behind,
});

from_object!(Region, |fields| {
    let mut region = match fields.required("shape")? {
        RegionShape::Everywhere => Region::everywhere(),
        RegionShape::Sphere => Region::sphere(fields.vector("center")?, fields.required("radius")?),
        RegionShape::Box => Region::cuboid(fields.vector("center")?, fields.vector("size")?),
        RegionShape::Capsule => Region::capsule(
            fields.vector("from")?,
            fields.vector("to")?,
            fields.required("radius")?,
        ),
        RegionShape::Behind => Region::behind(fields.vector("point")?, fields.vector("normal")?),
    };
    set_keys!(fields, region, { rotation: DQuat });
    match fields.optional("layers")? {
        Some(Layers(layers)) => region.layers(layers),
        None => region,
    }
});

fn id_numbers(ids: impl IntoIterator<Item = ShotId>) -> Float64Array {
    ids.into_iter().map(Id::number).collect::<Vec<_>>().as_slice().into()
}

#[wasm_bindgen]
impl RawWorld {
    pub fn fire(&mut self, shot: &JsValue) -> Result<f64> {
        arguments!(shot);
        Ok(self.world_mut()?.fire(shot)?.number())
    }

    pub fn fire_all(&mut self, volley: &JsValue) -> Result<Float64Array> {
        arguments!(volley: Volley);
        let world = self.world_mut()?;
        if volley.stride == 2 { volley.fire::<2>(world) } else { volley.fire::<3>(world) }
    }

    pub fn tick_rate_needed(&self, shot: &JsValue) -> Result<f64> {
        arguments!(shot);
        Ok(self.world()?.tick_rate_needed(&shot)?)
    }

    pub fn shot(&self, shot: &JsValue) -> Result<JsValue> {
        arguments!(shot);
        Ok(self.world()?.shot(shot)?.to_js())
    }

    pub fn is_live(&self, shot: &JsValue) -> Result<bool> {
        arguments!(shot);
        Ok(self.world()?.shot(shot).is_ok())
    }

    pub fn change_shot(&mut self, shot: &JsValue, change: &JsValue) -> Result {
        arguments!(shot, change);
        Ok(self.world_mut()?.change_shot(shot, change)?)
    }

    pub fn remove_shot(&mut self, shot: &JsValue) -> Result {
        arguments!(shot);
        Ok(self.world_mut()?.remove_shot(shot)?)
    }

    pub fn wake_shots_on(&mut self, collider: &JsValue) -> Result {
        arguments!(collider);
        self.world_mut().map(|world| world.wake_shots_on(collider))
    }

    pub fn flight_report(&self, shot: &JsValue) -> Result<JsValue> {
        arguments!(shot);
        Ok(self.world()?.flight_report(shot)?.to_js())
    }

    pub fn shots(&self, kind: &JsValue) -> Result<Float64Array> {
        arguments!(kind);
        Ok(id_numbers(self.world()?.shots(kind)?))
    }

    pub fn count_of(&self, kind: &JsValue) -> Result<usize> {
        arguments!(kind);
        Ok(self.world()?.shots(kind)?.len())
    }

    /// Each array has room for exactly [`Self::count_of`] numbers.
    pub fn copy_positions(
        &self,
        kind: &JsValue,
        x: &Float32Array,
        y: &Float32Array,
        z: &Float32Array,
    ) -> Result {
        arguments!(kind: KindId);
        let positions = self.world()?.positions(kind)?;
        x.copy_from(positions.x);
        y.copy_from(positions.y);
        z.copy_from(positions.z);
        Ok(())
    }

    /// Each array has room for exactly three times [`Self::count_of`] numbers.
    pub fn copy_instances(
        &self,
        kind: &JsValue,
        interpolation: &JsValue,
        positions: &Float32Array,
        noses: &Float32Array,
    ) -> Result {
        arguments!(kind, interpolation);
        let instances = self.world()?.instances(kind, interpolation)?;
        let columns: (Vec<_>, Vec<_>) =
            instances.map(|it| (it.position.to_array(), it.nose.to_array())).unzip();
        positions.copy_from(columns.0.as_flattened());
        noses.copy_from(columns.1.as_flattened());
        Ok(())
    }

    pub fn shots_in(&self, region: &JsValue) -> Result<JsValue> {
        arguments!(region);
        Ok(self.world()?.shots_in(&region)?.to_js())
    }

    pub fn end_shots_in(&mut self, region: &JsValue) -> Result<JsValue> {
        arguments!(region);
        Ok(self.world_mut()?.end_shots_in(&region)?.to_js())
    }

    pub fn change_shots_in(&mut self, region: &JsValue, change: &JsValue) -> Result<JsValue> {
        arguments!(region, change);
        Ok(self.world_mut()?.change_shots_in(&region, change)?.to_js())
    }

    pub fn reflect_shots_in(&mut self, region: &JsValue, change: &JsValue) -> Result<JsValue> {
        arguments!(region, change);
        Ok(self.world_mut()?.reflect_shots_in(&region, change)?.to_js())
    }
}
