//! What a back end draws: triangles and points with their light already in their colours.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck_derive::{Pod, Zeroable};
use quarrel::glam::Mat4;

use crate::Color;

/// One frame. Clear the colour and the depth, draw the batches in order, and then the labels.
///
/// One small shader draws every batch:
///
/// ```glsl
/// gl_Position = transform * vec4(position, 1.0);
/// float share = clamp((gl_Position.w - haze.start) * haze.density, 0.0, 1.0);
/// shade = vec4(mix(color.rgb, haze.color * color.a, share), color.a);
/// // A fragment is `shade`, times `texture(atlas, uv)` if the batch is textured.
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawList {
    /// Width and height, in pixels.
    pub size: [u32; 2],
    /// What shows where nothing is drawn.
    pub clear: Color,
    /// From first to last.
    pub batches: Vec<Batch>,
    /// The geometry that lasts for this frame alone.
    pub stream: Triangles,
    /// Text, over everything.
    pub labels: Vec<Label>,
}

/// A corner of a triangle, or a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Before the batch's transform.
    pub position: [f32; 3],
    /// Its place in the atlas, from 0 to 1.
    pub uv: [f32; 2],
    /// Lit already.
    pub color: Color,
}

/// A vertex buffer and an index buffer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Triangles {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

/// Geometry that never changes, which a GPU needs only once.
#[derive(Debug)]
pub struct StaticMesh {
    id: u64,
    triangles: Triangles,
}

impl StaticMesh {
    pub(crate) fn new(triangles: Triangles) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        Arc::new(Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), triangles })
    }

    /// No other mesh in the process has it.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// What to upload.
    pub fn triangles(&self) -> &Triangles {
        &self.triangles
    }
}

/// One draw call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// `None` stands for the list's [`stream`](DrawList::stream).
    pub mesh: Option<Arc<StaticMesh>>,
    /// Of indices for triangles, and of vertices for points.
    pub range: Range<u32>,
    /// What the range makes.
    pub primitive: Primitive,
    /// To OpenGL's clip space: y is up, and z runs from −w to w.
    pub transform: Mat4,
    /// How it uses the depth buffer.
    pub depth: Depth,
    /// Whether the atlas multiplies its colours.
    pub is_textured: bool,
    /// Whether it is laid over what is there, with the factors 1 and 1 − alpha.
    pub is_blended: bool,
    /// Whether triangles that are clockwise on the screen are left out.
    pub is_culled: bool,
    /// How it fades with distance.
    pub haze: Haze,
}

/// What a batch is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    /// Indexed triangles.
    Triangles,
    /// Untextured squares, for crowds.
    Points {
        /// Their edge, in pixels.
        size: f32,
    },
}

/// A use of the depth buffer. What is as near as the buffer's depth, or nearer, passes the test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Neither test nor write.
    Ignore,
    /// Test only.
    Test,
    /// Test and write.
    Write,
}

/// Fading toward a colour, in proportion to the depth past `start`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Haze {
    /// Red, green and blue, from 0 to 1.
    pub color: [f32; 3],
    /// Metres in front of the eye.
    pub start: f32,
    /// The share that each further metre adds.
    pub density: f32,
}

/// A line of text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// What it says.
    pub text: String,
    /// Pixels from the top left, at half the height of its letters.
    pub position: [f32; 2],
    /// The share of its width that is left of `position`: 0, a half or 1.
    pub anchor: f32,
    /// The font's size, in pixels.
    pub size: f32,
    /// Of its letters.
    pub color: Color,
}
