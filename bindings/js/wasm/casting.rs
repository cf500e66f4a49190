//! Rays and swept spheres.

use quarrel::glam::DVec3;
use quarrel::{Cast, CastHit};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::input::{Layers, arguments, from_object, set_keys};
use crate::output::{ToJs, object, to_js};
use crate::world::RawWorld;

from_object!(Cast, |fields| {
    let mut cast = Cast::new(fields.required::<DVec3>("from")?, fields.required::<DVec3>("to")?);
    set_keys!(fields, cast, { radius, owner });
    fields.optional("hits")?.map_or(cast, |Layers(hits)| cast.hits(hits))
});

to_js! {
    CastHit: |it| object! {
        collider: it.collider,
        target: it.collider.target(),
        obstacle: it.collider.obstacle(),
        tag: it.tag,
        fraction: it.fraction,
        distance: it.distance,
        position: it.position,
        contactPoint: it.contact_point,
        normal: it.normal,
        triangle: it.triangle,
        material: it.material,
    };
}

#[wasm_bindgen]
impl RawWorld {
    pub fn cast(&self, cast: &JsValue) -> Result<JsValue> {
        arguments!(cast);
        Ok(self.world()?.cast(cast)?.to_js())
    }

    pub fn cast_all(&self, casts: &JsValue) -> Result<JsValue> {
        arguments!(casts: Vec<Cast>);
        let mut hits = Vec::new();
        self.world()?.cast_all(&casts, &mut hits)?;
        Ok(hits.to_js())
    }
}
