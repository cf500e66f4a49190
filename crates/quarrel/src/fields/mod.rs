//! Fields: accelerations and media that vary by place.
//!
//! A step feels the fields at the middle of its way, and takes them as constant. That is the
//! drift-kick-drift leapfrog, under which an orbit keeps its energy. Lanes fly a whole tick so. A shot for
//! which that is too coarse, or which comes near a border, is left to the scalar pass, which flies it
//! [chord](FieldView::chord) by chord.

mod border;
mod central;
mod chords;
mod grid;
mod set;
mod sketch;
mod source;
mod strip;
mod view;

pub(crate) use chords::{Chord, Crossing};
pub(crate) use set::Fields;
pub(crate) use strip::FeltStrip;
pub(crate) use view::{FieldView, Spare};
