//! Pictures of Quarrel's scenes, with no window, GPU or system fonts.
//!
//! A [`Film`] makes frames and GIFs. A [`Plot`] is a labelled chart of a whole run:
//!
//! ```
//! use quarrel_draw::Plot;
//! use quarrel_scene::{Run, Scene};
//!
//! let plot = Plot::record(&mut Run::new(Scene::open("cannon")?), |_| {});
//! assert!(plot.to_svg().contains("hills"));
//! # Ok::<(), quarrel_scene::Problem>(())
//! ```

mod atlas;
mod camera;
mod color;
mod content;
mod film;
mod image;
pub mod limits;
mod list;
mod paint;
mod plays;
mod plot;
mod raster;
mod record;
mod sheet;
mod shown;
mod thinned;

pub use color::Color;
pub use content::Plot;
pub use film::Film;
pub use image::Image;

// These serve the viewer, and may change in any release.
#[doc(hidden)]
pub use {
    atlas::atlas,
    camera::{Camera, Ray},
    list::{Batch, Depth, DrawList, Haze, Label, Primitive, StaticMesh, Triangles, Vertex},
    paint::{Frame, Painter},
};
