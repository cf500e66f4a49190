//! Accelerations and media that vary by place.

use quarrel::{Field, Region};

use crate::input::{from_object, set_keys};

from_object!(Field, |fields| {
    let mut field = match fields.word("type", &["point", "uniform", "vortex", "medium"], None)? {
        "point" => Field::point([0.0; 3], fields.required("strength")?),
        "uniform" => Field::uniform(fields.vector("acceleration")?),
        "vortex" => Field::vortex([0.0; 3], fields.required("strength")?),
        _ => Field::medium(),
    };
    set_keys!(fields, field, { region: Region });
    fields.fill(field)?
});
