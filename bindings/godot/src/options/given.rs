//! The dictionary of options that a call may end with.

use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

/// Godot's own type cannot be a parameter's default, because a callee could change it.
#[derive(Clone, Debug, Default)]
pub struct Options(VarDictionary);

impl Options {
    pub fn values(&self) -> &VarDictionary {
        &self.0
    }
}

#[expect(unsafe_code, reason = "the trait is a promise")]
// SAFETY: the dictionary is only ever read, and is never handed back to a script.
unsafe impl GodotImmutable for Options {}

impl GodotConvert for Options {
    type Via = VarDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for Options {
    type Pass = ByValue;

    fn to_godot(&self) -> VarDictionary {
        self.0.clone()
    }
}

impl FromGodot for Options {
    fn try_from_godot(values: VarDictionary) -> Result<Self, ConvertError> {
        Ok(Self(values))
    }
}
