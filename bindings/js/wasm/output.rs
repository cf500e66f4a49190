//! The engine's values as plain JavaScript data.

use js_sys::Float64Array;
use quarrel::ShotId;
use quarrel::glam::{DQuat, DVec3};
use wasm_bindgen::JsValue;

use crate::ids::Id;
use crate::tape::Tape;

pub(crate) trait ToJs {
    fn write(&self, tape: &mut Tape);

    fn to_js(&self) -> JsValue {
        let mut tape = Tape::default();
        self.write(&mut tape);
        tape.into_value()
    }
}

/// The number of a shape, and a value for each of its keys.
pub(crate) struct Object<'a, const N: usize>(pub u32, pub [&'a dyn ToJs; N]);

impl<const N: usize> ToJs for Object<'_, N> {
    #[inline]
    fn write(&self, tape: &mut Tape) {
        tape.object(self.0);
        self.1.iter().for_each(|value| value.write(tape));
    }
}

/// An object literal, which lasts until the end of its statement.
macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {
        $crate::output::Object(
            {
                static SHAPE: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
                *SHAPE.get_or_init(|| $crate::tape::define_shape(concat!($(stringify!($key), ","),+)))
            },
            [$(&$value),+],
        )
    };
}

/// Says what a type is in JavaScript.
macro_rules! to_js {
    ($($type:ty: |$it:ident| $value:expr;)+) => {
        $(impl $crate::output::ToJs for $type {
            fn write(&self, tape: &mut $crate::tape::Tape) {
                let $it = self;
                $crate::output::ToJs::write(&$value, tape);
            }
        })+
    };
}

pub(crate) use {object, to_js};

to_js! {
    u32: |it| f64::from(*it);
    u64: |it| (*it as f64);
    usize: |it| (*it as f64);
    str: |it| JsValue::from(it);
    String: |it| it.as_str();
    DQuat: |it| it.to_array();
}

impl ToJs for f64 {
    fn write(&self, tape: &mut Tape) {
        tape.number(*self);
    }
}

impl ToJs for bool {
    fn write(&self, tape: &mut Tape) {
        tape.flag(*self);
    }
}

impl ToJs for DVec3 {
    fn write(&self, tape: &mut Tape) {
        tape.vector(self.to_array());
    }
}

impl ToJs for JsValue {
    fn write(&self, tape: &mut Tape) {
        tape.hold(self.clone());
    }
}

impl<T: ToJs + ?Sized> ToJs for &T {
    fn write(&self, tape: &mut Tape) {
        T::write(self, tape);
    }
}

impl<T: ToJs> ToJs for Option<T> {
    fn write(&self, tape: &mut Tape) {
        match self {
            Some(value) => value.write(tape),
            None => tape.null(),
        }
    }
}

impl<T: ToJs> ToJs for [T] {
    fn write(&self, tape: &mut Tape) {
        tape.list(self.len());
        self.iter().for_each(|item| item.write(tape));
    }
}

impl<T: ToJs, const N: usize> ToJs for [T; N] {
    fn write(&self, tape: &mut Tape) {
        self.as_slice().write(tape);
    }
}

impl<T: ToJs> ToJs for Vec<T> {
    fn write(&self, tape: &mut Tape) {
        self.as_slice().write(tape);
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
