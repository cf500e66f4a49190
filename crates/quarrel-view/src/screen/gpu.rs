//! Draws a list with OpenGL 3, or WebGL 2.

#![allow(unsafe_code, reason = "every call to OpenGL is foreign")]

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::mem::offset_of;

use eframe::egui_glow::ShaderVersion;
use eframe::glow::{self, HasContext};
use quarrel_draw::{Batch, Depth, DrawList, Primitive, Triangles, Vertex};

const VERTEX_SHADER: &str = "
    uniform mat4 transform;
    uniform vec3 haze_color;
    uniform vec3 haze_start_density_size;
    in vec3 position;
    in vec2 uv;
    in vec4 color;
    out vec2 v_uv;
    out vec4 v_color;
    void main() {
        gl_Position = transform * vec4(position, 1.0);
        gl_PointSize = haze_start_density_size.z;
        float haze = (gl_Position.w - haze_start_density_size.x) * haze_start_density_size.y;
        v_color = vec4(mix(color.rgb, haze_color * color.a, clamp(haze, 0.0, 1.0)), color.a);
        v_uv = uv;
    }";
/// Plain and textured. A software renderer is much quicker when it need not sample.
const FRAGMENT_SHADERS: [&str; 2] = [
    "in vec4 v_color; out vec4 pixel; void main() { pixel = v_color; }",
    "uniform sampler2D atlas; in vec2 v_uv; in vec4 v_color; out vec4 pixel;
    void main() { pixel = v_color * texture(atlas, v_uv); }",
];
/// Each attribute's name, length, type and offset.
const ATTRIBUTES: [(&str, i32, u32, usize); 3] = [
    ("position", 3, glow::FLOAT, offset_of!(Vertex, position)),
    ("uv", 2, glow::FLOAT, offset_of!(Vertex, uv)),
    ("color", 4, glow::UNSIGNED_BYTE, offset_of!(Vertex, color)),
];

/// It lasts as long as its context, which frees what it holds.
pub(super) struct Gpu {
    programs: [glow::Program; 2],
    atlas: glow::Texture,
    stream: Buffers,
    /// By the id of a static mesh.
    meshes: HashMap<u64, Buffers>,
}

struct Buffers {
    layout: glow::VertexArray,
    vertices: glow::Buffer,
    indices: glow::Buffer,
}

// SAFETY, for this whole file: eframe calls in with its context current, each object is of that
// context, and a draw list's ranges and indices lie within the triangles that come with it.
impl Gpu {
    pub(super) fn new(gl: &glow::Context) -> Result<Self, String> {
        let [plain, textured] = FRAGMENT_SHADERS.map(|fragment| program(gl, fragment));
        let (programs, stream) = ([plain?, textured?], Buffers::new(gl)?);
        Ok(Self { programs, atlas: atlas(gl)?, stream, meshes: HashMap::new() })
    }

    /// Paints the viewport, which has the list's `clear` colour already. The caller resets its state.
    pub(super) fn paint(&mut self, gl: &glow::Context, list: &DrawList) {
        let used: HashSet<_> =
            list.batches.iter().flat_map(|it| &it.mesh).map(|it| it.id()).collect();
        self.meshes
            .extract_if(|id, _| !used.contains(id))
            .for_each(|(_, buffers)| buffers.free(gl));
        self.stream.upload(gl, &list.stream, glow::STREAM_DRAW);
        unsafe {
            // A software renderer is quick to clear only the whole of a buffer.
            gl.disable(glow::SCISSOR_TEST);
            gl.depth_mask(true);
            gl.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
            gl.depth_func(glow::LEQUAL);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.atlas));
            if !gl.version().is_embedded {
                gl.enable(glow::PROGRAM_POINT_SIZE);
            }
        }
        for batch in &list.batches {
            if let Some(buffers) = self.buffers_of(gl, batch) {
                unsafe { gl.bind_vertex_array(Some(buffers.layout)) };
                self.draw(gl, batch);
            }
        }
    }

    fn buffers_of(&mut self, gl: &glow::Context, batch: &Batch) -> Option<&Buffers> {
        let Some(mesh) = &batch.mesh else { return Some(&self.stream) };
        if let Entry::Vacant(entry) = self.meshes.entry(mesh.id()) {
            let buffers = Buffers::new(gl).ok()?;
            buffers.upload(gl, mesh.triangles(), glow::STATIC_DRAW);
            entry.insert(buffers);
        }
        self.meshes.get(&mesh.id())
    }

    fn draw(&self, gl: &glow::Context, batch: &Batch) {
        let program = self.programs[usize::from(batch.is_textured)];
        let (first, count) = (batch.range.start as i32, batch.range.len() as i32);
        let point_size =
            if let Primitive::Points { size } = batch.primitive { Some(size) } else { None };
        let switches = [
            (glow::DEPTH_TEST, batch.depth != Depth::Ignore),
            (glow::BLEND, batch.is_blended),
            (glow::CULL_FACE, batch.is_culled),
        ];
        unsafe {
            for (switch, is_on) in switches {
                if is_on { gl.enable(switch) } else { gl.disable(switch) }
            }
            gl.depth_mask(batch.depth == Depth::Write);
            gl.use_program(Some(program));
            let uniform = |name| gl.get_uniform_location(program, name);
            let transform = batch.transform.to_cols_array();
            gl.uniform_matrix_4_f32_slice(uniform("transform").as_ref(), false, &transform);
            gl.uniform_3_f32_slice(uniform("haze_color").as_ref(), &batch.haze.color);
            let numbers = [batch.haze.start, batch.haze.density, point_size.unwrap_or(1.0)];
            gl.uniform_3_f32_slice(uniform("haze_start_density_size").as_ref(), &numbers);
            match point_size {
                Some(_) => gl.draw_arrays(glow::POINTS, first, count),
                None => gl.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_INT, 4 * first),
            }
        }
    }
}

impl Buffers {
    fn new(gl: &glow::Context) -> Result<Self, String> {
        unsafe {
            let (layout, vertices) = (gl.create_vertex_array()?, gl.create_buffer()?);
            let indices = gl.create_buffer()?;
            gl.bind_vertex_array(Some(layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(vertices));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            for (index, (_, length, sort, offset)) in (0..).zip(ATTRIBUTES) {
                let (stride, is_share) = (size_of::<Vertex>() as i32, sort != glow::FLOAT);
                gl.enable_vertex_attrib_array(index);
                gl.vertex_attrib_pointer_f32(index, length, sort, is_share, stride, offset as i32);
            }
            gl.bind_vertex_array(None);
            Ok(Self { layout, vertices, indices })
        }
    }

    fn upload(&self, gl: &glow::Context, triangles: &Triangles, usage: u32) {
        let Triangles { vertices, indices, .. } = triangles;
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(vertices), usage);
            gl.buffer_data_u8_slice(
                glow::ELEMENT_ARRAY_BUFFER,
                bytemuck::cast_slice(indices),
                usage,
            );
        }
    }

    fn free(self, gl: &glow::Context) {
        unsafe {
            gl.delete_vertex_array(self.layout);
            gl.delete_buffer(self.vertices);
            gl.delete_buffer(self.indices);
        }
    }
}

fn program(gl: &glow::Context, fragment: &str) -> Result<glow::Program, String> {
    let version = ShaderVersion::get(gl);
    if !version.is_new_shader_interface() {
        return Err("the viewer needs OpenGL 3.1 or WebGL 2".into());
    }
    let heading = version.version_declaration();
    unsafe {
        let program = gl.create_program()?;
        for (sort, body) in
            [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, fragment)]
        {
            let shader = gl.create_shader(sort)?;
            gl.shader_source(shader, &format!("{heading}precision highp float;\n{body}"));
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(gl.get_shader_info_log(shader));
            }
            gl.attach_shader(program, shader);
        }
        for (index, (name, ..)) in (0..).zip(ATTRIBUTES) {
            gl.bind_attrib_location(program, index, name);
        }
        gl.link_program(program);
        let is_linked = gl.get_program_link_status(program);
        if is_linked { Ok(program) } else { Err(gl.get_program_info_log(program)) }
    }
}

fn atlas(gl: &glow::Context) -> Result<glow::Texture, String> {
    let image = quarrel_draw::atlas();
    let [width, height] = image.size().map(|edge| edge as i32);
    let pixels = glow::PixelUnpackData::Slice(Some(image.pixels().as_flattened()));
    // Smoothing is much of what a burst costs a software renderer.
    let renderer = unsafe { gl.get_parameter_string(glow::RENDERER) };
    let filter = if renderer.contains("llvmpipe") { glow::NEAREST } else { glow::LINEAR };
    let settings = [
        (glow::TEXTURE_MIN_FILTER, filter),
        (glow::TEXTURE_MAG_FILTER, filter),
        (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
        (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
    ];
    unsafe {
        let (texture, flat) = (gl.create_texture()?, glow::TEXTURE_2D);
        gl.bind_texture(flat, Some(texture));
        for (setting, value) in settings {
            gl.tex_parameter_i32(flat, setting, value as i32);
        }
        let (stored, given) = (glow::RGBA8 as i32, glow::RGBA);
        gl.tex_image_2d(flat, 0, stored, width, height, 0, given, glow::UNSIGNED_BYTE, pixels);
        Ok(texture)
    }
}
