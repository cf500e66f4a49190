//! The engine's values as plain JavaScript data.

use js_sys::{Array, Float64Array};
use quarrel::glam::{DQuat, DVec3};
use quarrel::{Event, ShotId};
use wasm_bindgen::JsValue;

use crate::ids::Id;

pub(crate) trait ToJs {
    fn to_js(&self) -> JsValue;
}

pub(crate) fn object_of<const N: usize>(entries: [(&str, JsValue); N]) -> JsValue {
    let object = JsValue::from(js_sys::Object::new());
    // Setting a key of a new plain object cannot fail.
    entries
        .iter()
        .for_each(|(key, value)| _ = js_sys::Reflect::set(&object, &(*key).into(), value));
    object
}

/// An object literal.
macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {
        $crate::output::object_of([$((stringify!($key), $crate::output::ToJs::to_js(&$value))),+])
    };
}

/// Says what a type is in JavaScript.
macro_rules! to_js {
    ($($type:ty: |$it:ident| $value:expr;)+) => {
        $(impl $crate::output::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                let $it = self;
                $value
            }
        })+
    };
}

pub(crate) use {object, to_js};

to_js! {
    JsValue: |it| it.clone();
    bool: |it| (*it).into();
    f64: |it| (*it).into();
    u32: |it| (*it).into();
    u64: |it| (*it as f64).into();
    usize: |it| (*it as f64).into();
    str: |it| it.into();
    String: |it| it.into();
    DVec3: |it| it.to_array().to_js();
    DQuat: |it| it.to_array().to_js();

}

impl<T: ToJs + ?Sized> ToJs for &T {
    fn to_js(&self) -> JsValue {
        T::to_js(self)
    }
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::to_js)
    }
}

impl<T: ToJs> ToJs for [T] {
    fn to_js(&self) -> JsValue {
        self.iter().map(T::to_js).collect::<Array>().into()
    }
}

impl<T: ToJs, const N: usize> ToJs for [T; N] {
    fn to_js(&self) -> JsValue {
        self.as_slice().to_js()
    }
}

impl<T: ToJs> ToJs for Vec<T> {
    fn to_js(&self) -> JsValue {
        self.as_slice().to_js()
    }
}

/// Points as x, y, z, x, y, z and so on.
pub(crate) fn flat_points(points: impl AsRef<[DVec3]>) -> Float64Array {
    points.as_ref().iter().flat_map(DVec3::to_array).collect::<Vec<_>>().as_slice().into()
}

pub(crate) fn id_numbers(ids: impl IntoIterator<Item = ShotId>) -> Float64Array {
    ids.into_iter().map(Id::number).collect::<Vec<_>>().as_slice().into()
}

pub(crate) fn tag_numbers(tags: &[u64]) -> Float64Array {
    tags.iter().map(|&tag| tag as f64).collect::<Vec<_>>().as_slice().into()
}

/// Events as one run of numbers, with NaN for what is absent. `records.ts` makes objects of them
/// many times as fast as calls from here would.
pub(crate) fn event_records<'a>(events: impl IntoIterator<Item = &'a Event>) -> Float64Array {
    let mut numbers = Vec::new();
    for event in events {
        numbers.extend([
            (event.event_type() as u8).into(),
            event.ended().into(),
            event.tick() as f64,
            event.fraction(),
            event.time(),
            event.shot().number(),
            event.kind().number(),
            event.tag() as f64,
            event.other().map_or(f64::NAN, Id::number),
            event.target().map_or(f64::NAN, Id::number),
            event.obstacle().map_or(f64::NAN, Id::number),
            event.other_tag() as f64,
            event.stage().map_or(f64::NAN, |it| it as f64),
            event.caught().map_or(f64::NAN, |it| it.distance),
            event.exposure(),
            event.other_shot().map_or(f64::NAN, Id::number),
            event.field().map_or(f64::NAN, Id::number),
            event.owner().map_or(f64::NAN, Id::number),
            event.body().map_or(f64::NAN, |it| it as f64),
            event.distance().unwrap_or(f64::NAN),
            event.triangle().map_or(f64::NAN, f64::from),
            event.material().map_or(f64::NAN, f64::from),
        ]);
        let vectors = [event.position(), event.contact_point(), event.normal(), event.velocity()];
        numbers.extend(vectors.iter().flat_map(DVec3::to_array));
    }
    numbers.as_slice().into()
}
