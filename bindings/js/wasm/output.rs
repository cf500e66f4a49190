//! The engine's values as plain JavaScript data.

use js_sys::{Array, Float64Array};
use quarrel::glam::DVec3;
use quarrel::{Event, EventType, FlightReport, Moment, ShotState};
use wasm_bindgen::JsValue;

use crate::ids::Id;

pub(crate) trait ToJs {
    fn to_js(&self) -> JsValue;
}

/// An object literal.
macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {{
        let object = wasm_bindgen::JsValue::from(js_sys::Object::new());
        // Setting a key of a new plain object cannot fail.
        $(let _ = js_sys::Reflect::set(
            &object,
            &stringify!($key).into(),
            &$crate::output::ToJs::to_js(&$value),
        );)+
        object
    }};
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
    Moment: |it| object! { time: it.time, position: it.position, velocity: it.velocity };
    FlightReport: |it| object! {
        launchVelocity: it.launch_velocity(),
        range: it.range(),
        distance: it.distance(),
        apex: it.apex(),
        flightTime: it.flight_time(),
        impactSpeed: it.impact_speed(),
        impactAngle: it.impact_angle(),
        drift: it.drift(),
    };
    ShotState: |it| object! {
        id: it.id,
        kind: it.kind,
        position: it.position,
        velocity: it.velocity,
        spin: it.spin,
        nose: it.nose,
        lifetime: it.lifetime,
        tag: it.tag,
        isResting: it.is_resting,
        stuckIn: it.stuck_in,
        stage: it.stage,
    };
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
pub(crate) fn flat_points(points: &[DVec3]) -> Vec<f64> {
    points.iter().flat_map(DVec3::to_array).collect()
}

/// In the order of `EVENT_TYPES` in `records.ts`.
const EVENT_TYPES: [EventType; 11] = {
    use EventType::*;
    [Hit, Bounce, Rest, Expire, Exit, Limit, Stick, Sense, Burst, Stage, Arrive]
};

impl crate::input::FromJs for EventType {
    fn from_js(value: &JsValue) -> crate::failure::Result<Self> {
        let word = value.as_string();
        let found = EVENT_TYPES.into_iter().find(|it| Some(it.to_string()) == word);
        found.ok_or_else(|| crate::input::expected("a type of event, such as \"hit\"", value))
    }
}

/// Events as one run of numbers, with NaN for what is absent. `records.ts` makes objects of them
/// many times as fast as calls from here would.
pub(crate) fn event_records<'a>(events: impl IntoIterator<Item = &'a Event>) -> Float64Array {
    let mut numbers = Vec::new();
    for event in events {
        let event_type = EVENT_TYPES.iter().position(|it| *it == event.event_type());
        numbers.extend([
            event_type.map_or(f64::NAN, |it| it as f64),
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
        ]);
        let vectors = [event.position(), event.contact_point(), event.normal(), event.velocity()];
        numbers.extend(vectors.iter().flat_map(DVec3::to_array));
    }
    numbers.as_slice().into()
}
