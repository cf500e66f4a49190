//! Patterns, and the emitters that fire them.

use quarrel::{Emitter, KindId, Pattern};

use crate::input::from_object;

from_object!(Pattern, |fields| {
    let kind: KindId = fields.required("kind")?;
    let pattern = match fields.word("type", &["ring", "fan", "cone", "sphere"], None)? {
        "ring" => Pattern::ring(kind, 1),
        "fan" => Pattern::fan(kind, 1, fields.required("angle")?),
        "cone" => Pattern::cone(kind, 1, fields.required("angle")?),
        _ => Pattern::sphere(kind, 1),
    };
    fields.fill_but(pattern, &["kind"])?
});

from_object!(Emitter, |fields| {
    let emitter = Emitter::new(fields.required("pattern")?, [0.0; 3]);
    fields.fill(emitter)?
});
