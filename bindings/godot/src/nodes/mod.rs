//! The nodes. Each is a macro that is used once for 2D and once for 3D, over logic that serves both.

mod arc;
mod emitter;
mod field;
mod host;
mod launcher;
mod link;
mod target;
mod world;

use crate::options::Schema;

pub fn schemas() -> impl IntoIterator<Item = &'static Schema> {
    [&world::SCHEMAS, &emitter::SCHEMAS, &field::SCHEMAS, &target::SCHEMAS]
        .into_iter()
        .flat_map(|it| it.iter())
}
