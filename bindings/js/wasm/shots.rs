//! Shots, volleys and regions, and the arrays that a game draws from.

use js_sys::{Float32Array, Float64Array};
use quarrel::glam::{DQuat, Mat4};
use quarrel::options::Declared;
use quarrel::{Goal, IntoVector, KindId, Region, Shot, World};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::input::{Fields, MAX_SAFE_INTEGER, Numbers, arguments, from_object, set_keys, whole};
use crate::objects::RawWorld;
use crate::output::id_numbers;

/// Reads all of a shot but some of its options.
pub(crate) fn shot_but(but: &[&str], fields: &mut Fields) -> Result<Shot> {
    let mut shot = fields.fill_but(Shot::blank(), but)?;
    set_keys!(fields, shot, { station, goal: Goal });
    Ok(shot)
}

from_object!(Shot, |fields| shot_but(&[], fields)?);

/// Many shots that are alike but for their columns.
struct Volley {
    like: Shot,
    positions: Vec<f64>,
    velocities: Vec<f64>,
    stride: usize,
    /// One for each shot, or none.
    tags: Vec<u64>,
}

from_object!(Volley, |fields| {
    let like = shot_but(&["position", "velocity"], fields)?;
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
    Self { like, positions, velocities, stride, tags }
});

impl Volley {
    /// `STRIDE` is its own.
    fn fire<const STRIDE: usize>(&self, world: &mut World) -> Result<Float64Array>
    where
        [f64; STRIDE]: IntoVector,
    {
        let [positions, velocities] =
            [&self.positions, &self.velocities].map(|it| it.as_chunks::<STRIDE>().0);
        Ok(id_numbers(world.fire_like(self.like, positions, velocities, &self.tags)?))
    }
}

from_object!(Region, |fields| {
    let mut region =
        match fields.word("shape", &["everywhere", "sphere", "box", "capsule", "behind"], None)? {
            "everywhere" => Region::everywhere(),
            "sphere" => Region::sphere(fields.vector("center")?, fields.required("radius")?),
            "box" => Region::cuboid(fields.vector("center")?, fields.vector("size")?),
            "capsule" => Region::capsule(
                fields.vector("from")?,
                fields.vector("to")?,
                fields.required("radius")?,
            ),
            _ => Region::behind(fields.vector("point")?, fields.vector("normal")?),
        };
    set_keys!(fields, region, { rotation: DQuat });
    fields.fill(region)?
});

#[wasm_bindgen]
impl RawWorld {
    pub fn fire_all(&mut self, volley: &JsValue) -> Result<Float64Array> {
        arguments!(volley: Volley);
        let world = self.world_mut()?;
        if volley.stride == 2 { volley.fire::<2>(world) } else { volley.fire::<3>(world) }
    }

    pub fn is_live(&self, shot: &JsValue) -> Result<bool> {
        arguments!(shot);
        Ok(self.world()?.shot(shot).is_ok())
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

    /// The array has room for exactly 16 times [`Self::count_of`] numbers.
    pub fn copy_transforms(
        &self,
        kind: &JsValue,
        interpolation: &JsValue,
        matrices: &Float32Array,
    ) -> Result {
        arguments!(kind, interpolation);
        let instances = self.world()?.instances(kind, interpolation)?;
        let all: Vec<_> = instances.map(|it| Mat4::from(it.transform()).to_cols_array()).collect();
        matrices.copy_from(all.as_flattened());
        Ok(())
    }
}
