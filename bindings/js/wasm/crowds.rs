//! Moving and removing many colliders at once, from typed arrays.

use quarrel::glam::{DQuat, DVec3};
use quarrel::{ColliderId, IntoRotation};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::ids::Id;
use crate::input::{Numbers, arguments};
use crate::objects::RawWorld;

fn ids(Numbers(numbers): Numbers) -> Result<Vec<ColliderId>> {
    let id = |(index, number)| {
        let field = || format!("colliders[{index}]");
        ColliderId::from_number(number).ok_or_else(|| {
            Failure::of("invalid", &field(), "must be the id of a target or an obstacle")
        })
    };
    numbers.into_iter().enumerate().map(id).collect()
}

/// So many items, each of one of two lengths.
fn items<T>(
    field: &str,
    Numbers(all): Numbers,
    count: usize,
    lengths: [usize; 2],
    item: fn(&[f64]) -> T,
) -> Result<Vec<T>> {
    let length =
        lengths.into_iter().find(|length| all.len() == length * count).ok_or_else(|| {
            Failure::of(
                "invalid",
                field,
                format_args!(
                    "must hold {} or {} numbers for each collider",
                    lengths[0], lengths[1]
                ),
            )
        })?;
    Ok(all.chunks(length).map(item).collect())
}

fn points(numbers: Numbers, count: usize) -> Result<Vec<DVec3>> {
    items("positions", numbers, count, [2, 3], |it| {
        DVec3::new(it[0], it[1], it.get(2).copied().unwrap_or(0.0))
    })
}

#[wasm_bindgen]
impl RawWorld {
    pub fn remove_colliders(&mut self, colliders: &JsValue) -> Result {
        arguments!(colliders);
        Ok(self.world_mut()?.remove_colliders(&ids(colliders)?)?)
    }

    pub fn move_all(&mut self, colliders: &JsValue, positions: &JsValue) -> Result {
        arguments!(colliders, positions);
        let ids = ids(colliders)?;
        Ok(self.world_mut()?.move_all(&ids, &points(positions, ids.len())?)?)
    }

    pub fn pose_all(
        &mut self,
        colliders: &JsValue,
        positions: &JsValue,
        rotations: &JsValue,
    ) -> Result {
        arguments!(colliders, positions, rotations);
        let ids = ids(colliders)?;
        let rotation = |it: &[f64]| {
            if let [angle] = *it { angle.into_rotation() } else { DQuat::from_slice(it) }
        };
        let rotations = items("rotations", rotations, ids.len(), [1, 4], rotation)?;
        Ok(self.world_mut()?.pose_all(&ids, &points(positions, ids.len())?, &rotations)?)
    }
}
