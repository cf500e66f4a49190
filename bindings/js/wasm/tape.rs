//! Values as runs of numbers, which cross in one call. `../src/tape.ts` is the other end, and
//! describes the form.

use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};

const NOT_A_NUMBER: u8 = 0;
const NULL: u8 = 1;
const FALSE: u8 = 2;
const TRUE: u8 = 3;
const HELD: u8 = 4;
const SHORT: u8 = 5;
const LIST: u8 = 6;
const OBJECT: u8 = 7;

#[wasm_bindgen(raw_module = "../tape.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn flatten(value: &JsValue, held: &Array) -> std::result::Result<Vec<f64>, JsValue>;

    #[wasm_bindgen(catch, js_name = flattenItems)]
    fn flatten_items(
        list: &JsValue,
        from: u32,
        to: u32,
        held: &Array,
    ) -> std::result::Result<Vec<f64>, JsValue>;

    #[wasm_bindgen(catch, js_name = lengthOf)]
    fn length_of(value: &JsValue) -> std::result::Result<f64, JsValue>;

    #[wasm_bindgen(js_name = defineShape)]
    pub(crate) fn define_shape(keys: &str) -> u32;

    fn unflatten(tape: &[f64], held: Vec<JsValue>) -> JsValue;
}

#[derive(Default)]
pub(crate) struct Tape {
    numbers: Vec<f64>,
    held: Vec<JsValue>,
}

/// A value of the game's.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    Number(f64),
    Flag(bool),
    Null,
    /// A list of up to four numbers.
    Short(&'a [f64]),
    Object(Cursor<'a>),
    /// Text, `undefined`, any other list, an object that lies deep, and what is none of these.
    Held(&'a JsValue),
}

/// What is left of a tape. It gives its values, or else those of an object with their keys.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    numbers: &'a [f64],
    held: &'a [JsValue],
}

impl Tape {
    pub(crate) fn of(value: &JsValue) -> Result<Self> {
        Self::taken(|held| flatten(value, held))
    }

    pub(crate) fn of_items(list: &JsValue, from: u32, to: u32) -> Result<Self> {
        Self::taken(|held| flatten_items(list, from, to, held))
    }

    fn taken(call: impl FnOnce(&Array) -> std::result::Result<Vec<f64>, JsValue>) -> Result<Self> {
        let held = Array::new();
        let mut numbers = call(&held).map_err(Failure::Thrown)?;
        let count = numbers.pop().unwrap_or(0.0) as u32;
        Ok(Self { numbers, held: (0..count).map(|index| held.get(index)).collect() })
    }

    pub(crate) fn values(&self) -> Cursor<'_> {
        Cursor { numbers: &self.numbers, held: &self.held }
    }

    fn mark(&mut self, mark: u8) {
        self.numbers.extend([f64::NAN, mark.into()]);
    }

    fn mark_with(&mut self, mark: u8, number: usize) {
        self.numbers.extend([f64::NAN, mark.into(), number as f64]);
    }

    pub(crate) fn number(&mut self, number: f64) {
        if number.is_nan() { self.mark(NOT_A_NUMBER) } else { self.numbers.push(number) }
    }

    pub(crate) fn flag(&mut self, flag: bool) {
        self.mark(if flag { TRUE } else { FALSE });
    }

    pub(crate) fn null(&mut self) {
        self.mark(NULL);
    }

    pub(crate) fn hold(&mut self, value: JsValue) {
        self.mark_with(HELD, self.held.len());
        self.held.push(value);
    }

    pub(crate) fn vector(&mut self, [x, y, z]: [f64; 3]) {
        self.numbers.extend([f64::NAN, SHORT.into(), 3.0, x, y, z]);
    }

    /// Its items follow.
    pub(crate) fn list(&mut self, length: usize) {
        self.mark_with(LIST, length);
    }

    /// Its values follow.
    pub(crate) fn object(&mut self, shape: u32) {
        self.mark_with(OBJECT, shape as usize);
    }

    /// The one value that has been written.
    pub(crate) fn into_value(self) -> JsValue {
        match self.numbers[..] {
            [number] => number.into(),
            _ => unflatten(&self.numbers, self.held),
        }
    }
}

impl<'a> Cursor<'a> {
    fn number(&mut self) -> Option<f64> {
        self.numbers.split_off_first().copied()
    }

    /// A count, and so many numbers.
    fn run(&mut self) -> Option<&'a [f64]> {
        let length = self.number()? as usize;
        self.numbers.split_off(..length)
    }

    /// Each with the UTF-16 units of its key.
    pub(crate) fn entries(mut self) -> impl Iterator<Item = (&'a [f64], Given<'a>)> {
        std::iter::from_fn(move || Some((self.run()?, self.value()?)))
    }

    pub(crate) fn value(&mut self) -> Option<Given<'a>> {
        let first = self.number()?;
        if !first.is_nan() {
            return Some(Given::Number(first));
        }
        Some(match self.number()? as u8 {
            NULL => Given::Null,
            mark @ (FALSE | TRUE) => Given::Flag(mark == TRUE),
            HELD => Given::Held(self.held.get(self.number()? as usize)?),
            SHORT => Given::Short(self.run()?),
            OBJECT => Given::Object(Self { numbers: self.run()?, ..*self }),
            _ => Given::Number(f64::NAN),
        })
    }
}

impl Given<'_> {
    pub(crate) fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub(crate) fn as_string(&self) -> Option<String> {
        if let Self::Held(value) = self { value.as_string() } else { None }
    }

    /// Such as a typed array.
    pub(crate) fn as_class<T: JsCast>(&self) -> Option<&T> {
        if let Self::Held(value) = self { value.dyn_ref() } else { None }
    }

    pub(crate) fn is_absent(&self) -> bool {
        matches!(self, Self::Null) || matches!(self, Self::Held(value) if value.is_undefined())
    }

    /// If it is a list.
    pub(crate) fn length(&self) -> Option<u64> {
        match self {
            Self::Short(numbers) => Some(numbers.len() as u64),
            Self::Held(value) => length_of(value).ok().filter(|it| *it >= 0.0).map(|it| it as u64),
            _ => None,
        }
    }

    pub(crate) fn is_list(&self) -> bool {
        self.length().is_some()
    }

    /// A list is not one.
    pub(crate) fn is_object(&self) -> bool {
        matches!(self, Self::Object(_))
            || matches!(self, Self::Held(value) if value.is_object() && !self.is_list())
    }
}
