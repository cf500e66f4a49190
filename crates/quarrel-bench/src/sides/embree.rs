//! Rays in Intel's Embree 3, which the system provides.

#![expect(unsafe_code, reason = "Embree is a C library")]

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::OnceLock;

use quarrel::glam::{Vec3, Vec3A};

use super::struct_loop::{Contact, Scenery};
use crate::level::GROUND_TAG;
use crate::maps::Triangles;
use crate::{Error, Result};

/// A device, a scene or a geometry.
type Handle = *mut c_void;

const SCENE_FLAG_ROBUST: u32 = 1 << 2;
const GEOMETRY_TYPE_TRIANGLE: u32 = 0;
const BUFFER_TYPE_INDEX: u32 = 0;
const BUFFER_TYPE_VERTEX: u32 = 1;
const FORMAT_UINT3: u32 = 0x5003;
const FORMAT_FLOAT3: u32 = 0x9003;
const INVALID_ID: u32 = u32::MAX;

/// `RTCIntersectContext`, as Embree is built by default: with one level of instances.
#[repr(C)]
struct Context {
    flags: u32,
    filter: *const c_void,
    instance: u32,
}

/// `RTCRayHit`.
#[derive(Default)]
#[repr(C, align(16))]
struct RayHit {
    origin: [f32; 3],
    near: f32,
    direction: [f32; 3],
    time: f32,
    far: f32,
    mask: u32,
    id: u32,
    flags: u32,
    normal: [f32; 3],
    barycentric: [f32; 2],
    primitive: u32,
    geometry: u32,
    instance: u32,
}

#[link(name = "embree3")]
unsafe extern "C" {
    fn rtcNewDevice(config: *const c_char) -> Handle;
    fn rtcGetDeviceError(device: Handle) -> u32;
    fn rtcNewScene(device: Handle) -> Handle;
    fn rtcSetSceneFlags(scene: Handle, flags: u32);
    fn rtcCommitScene(scene: Handle);
    fn rtcReleaseScene(scene: Handle);
    fn rtcNewGeometry(device: Handle, geometry_type: u32) -> Handle;
    fn rtcSetNewGeometryBuffer(
        geometry: Handle,
        buffer_type: u32,
        slot: u32,
        format: u32,
        stride: usize,
        count: usize,
    ) -> *mut c_void;
    fn rtcCommitGeometry(geometry: Handle);
    fn rtcAttachGeometry(scene: Handle, geometry: Handle) -> u32;
    fn rtcReleaseGeometry(geometry: Handle);
    fn rtcIntersect1(scene: Handle, context: *mut Context, ray_hit: *mut RayHit);
}

struct Device(Handle);

// SAFETY: Embree lets any thread use a device, and keeps an error code for each thread.
unsafe impl Send for Device {}
// SAFETY: As above.
unsafe impl Sync for Device {}

/// One for the whole process, so that starting it is no part of building a scene.
fn device() -> Result<Handle> {
    static DEVICE: OnceLock<Device> = OnceLock::new();
    // SAFETY: The configuration is a C string.
    let device = DEVICE.get_or_init(|| Device(unsafe { rtcNewDevice(c"threads=1".as_ptr()) })).0;
    if device.is_null() { Err(Error::Setup("Embree does not start".into())) } else { Ok(device) }
}

/// Gives `geometry` a copy of `items`. If that fails, the device has the error.
///
/// # Safety
///
/// `geometry` must be alive, and `format` must be that of a `T`.
unsafe fn upload<T: Copy>(geometry: Handle, buffer_type: u32, format: u32, items: &[T]) {
    // SAFETY: A new buffer has room for the items, and is aligned to 16 bytes.
    unsafe {
        let buffer =
            rtcSetNewGeometryBuffer(geometry, buffer_type, 0, format, size_of::<T>(), items.len());
        if !buffer.is_null() {
            ptr::copy_nonoverlapping(items.as_ptr(), buffer.cast(), items.len());
        }
    }
}

/// A scene of one mesh.
pub(crate) struct Tracer {
    scene: Handle,
}

impl Tracer {
    /// What the report calls a baseline that casts with it, and one that builds it.
    pub(crate) const RAYS: &str = "an Embree ray each";
    pub(crate) const BUILD: &str = "Embree's commit";

    pub(crate) fn new(level: &Triangles) -> Result<Self> {
        let device = device()?;
        // SAFETY: Each handle is used before its release, and Embree answers a null one with an
        // error. It leaves out any triangle that has an index out of range.
        let (tracer, error) = unsafe {
            let tracer = Self { scene: rtcNewScene(device) };
            // Otherwise a bullet can slip between two triangles.
            rtcSetSceneFlags(tracer.scene, SCENE_FLAG_ROBUST);
            let geometry = rtcNewGeometry(device, GEOMETRY_TYPE_TRIANGLE);
            upload(geometry, BUFFER_TYPE_VERTEX, FORMAT_FLOAT3, &level.vertices);
            upload(geometry, BUFFER_TYPE_INDEX, FORMAT_UINT3, &level.faces);
            rtcCommitGeometry(geometry);
            rtcAttachGeometry(tracer.scene, geometry);
            rtcReleaseGeometry(geometry);
            rtcCommitScene(tracer.scene);
            (tracer, rtcGetDeviceError(device))
        };
        if error == 0 { Ok(tracer) } else { Err(Error::Setup(format!("Embree's error {error}"))) }
    }
}

impl Scenery for Tracer {
    #[inline]
    fn cast(&self, from: Vec3A, step: Vec3A) -> Option<Contact> {
        let mut context = Context { flags: 0, filter: ptr::null(), instance: INVALID_ID };
        let mut ray = RayHit {
            origin: from.into(),
            direction: step.into(),
            far: 1.0,
            mask: u32::MAX,
            geometry: INVALID_ID,
            ..RayHit::default()
        };
        // SAFETY: The scene is committed, and both structs have Embree's layout.
        unsafe { rtcIntersect1(self.scene, &mut context, &mut ray) };
        (ray.geometry != INVALID_ID).then(|| Contact {
            fraction: ray.far,
            normal: Vec3::from(ray.normal).normalize(),
            tag: GROUND_TAG,
        })
    }
}

impl Drop for Tracer {
    fn drop(&mut self) {
        // SAFETY: Nothing else holds the scene.
        unsafe { rtcReleaseScene(self.scene) }
    }
}
