//! From where a world is seen.

mod framing;

use quarrel::glam::{DMat4, DQuat, DVec2, DVec3, DVec4, dvec2};
use quarrel::limits::COORDINATE;
use quarrel_scene::{Run, Subject};

pub(crate) use self::framing::{enclosure, widest};

/// Seconds in which a following camera closes all but 1/e of its lag.
const EASING: f64 = 0.25;
/// The nearest and the farthest that is drawn, in distances to the focus.
const DEPTHS: [f64; 2] = [0.005, 200.0];
/// Radians above or below the level that an orbit stops at.
const STEEPEST: f64 = 1.54;
const LEAST_LENGTH: f64 = 1e-3;

/// A flat view of a 2D world, or one in perspective.
///
/// ```
/// # use quarrel_draw::Camera;
/// let camera = Camera::flat([300.0, 150.0, 0.0].into(), [600.0, 300.0], true);
/// assert_eq!(camera.project([150.0, 0.0, 0.0].into(), [1200, 600]), Some([300.0, 0.0]));
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    focus: DVec3,
    /// The unit vector from the focus to the eye.
    back: DVec3,
    up: DVec3,
    /// To the eye. A flat camera shows at least this height.
    distance: f64,
    lens: Lens,
    /// What it follows, and where that was when it had last caught up.
    subject: Option<(Subject, DVec3)>,
    /// Radians a second.
    orbit_rate: f64,
}

#[derive(Clone, Copy, Debug)]
enum Lens {
    /// It shows at least `aspect` times as much across as up.
    Flat { aspect: f64 },
    /// `slope` is the tangent of half the angle from bottom to top. A picture that is less than
    /// `aspect` times as wide as high shows more than that.
    Perspective { slope: f64, aspect: f64 },
}

/// All the points that one pixel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// The eye, or a point in front of a 2D world.
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

/// The nearest length that a camera can work with. Unlike `clamp`, it mends NaN.
fn usable(length: f64) -> f64 {
    if length > LEAST_LENGTH { length.min(100.0 * COORDINATE) } else { LEAST_LENGTH }
}

/// The level direction nearest to +x, or to +y if that is up.
pub(crate) fn east(up: DVec3) -> DVec3 {
    let axis = if up.x.abs() < 0.99 { DVec3::X } else { DVec3::Y };
    axis.reject_from_normalized(up).normalize()
}

impl Camera {
    /// Shows at least a rectangle of this width and height, with +x to the right.
    pub fn flat(center: DVec3, extent: [f64; 2], y_down: bool) -> Self {
        let [width, height] = extent.map(usable);
        // With y down, it looks at the plane from behind, so nothing is mirrored.
        let side = if y_down { -1.0 } else { 1.0 };
        let lens = Lens::Flat { aspect: width / height };
        Self::new(center.with_z(0.0), DVec3::Z * side * height, DVec3::Y * side, lens)
    }

    /// `fov` is the angle from the bottom of the picture to its top, in radians.
    pub fn perspective(eye: DVec3, focus: DVec3, up: DVec3, fov: f64) -> Self {
        let slope = (usable(fov).min(3.0) / 2.0).tan();
        Self::new(focus, eye - focus, up, Lens::Perspective { slope, aspect: 0.0 })
    }

    fn new(focus: DVec3, to_eye: DVec3, up: DVec3, lens: Lens) -> Self {
        Self {
            focus: if focus.is_finite() { focus } else { DVec3::ZERO },
            back: to_eye.normalize_or(DVec3::Z),
            up: up.normalize_or(DVec3::Y),
            distance: usable(to_eye.length()),
            lens,
            subject: None,
            orbit_rate: 0.0,
        }
    }

    /// In a narrower picture, it still shows all that it would in one of this width over height. A
    /// flat one always shows its whole rectangle.
    #[must_use]
    pub fn at_least_as_wide_as(mut self, shape: f64) -> Self {
        if let Lens::Perspective { aspect, .. } = &mut self.lens {
            *aspect = shape;
        }
        self
    }

    /// Whether it has no perspective.
    pub fn is_flat(&self) -> bool {
        matches!(self.lens, Lens::Flat { .. })
    }

    /// The point in the middle of the picture.
    pub fn focus(&self) -> DVec3 {
        self.focus
    }

    /// Where it stands.
    pub fn eye(&self) -> DVec3 {
        self.focus + self.back * self.distance
    }

    /// Goes round the focus by `yaw`, to its right, and rises by `pitch`. A flat one stays put.
    pub fn orbit(&mut self, yaw: f64, pitch: f64) {
        if self.is_flat() || !(yaw + pitch).is_finite() {
            return;
        }
        let level = DQuat::from_axis_angle(self.up, yaw) * self.axes()[0].cross(self.up);
        let pitch = self.back.dot(self.up).clamp(-1.0, 1.0).asin() + pitch;
        let (sine, cosine) = pitch.clamp(-STEEPEST, STEEPEST).sin_cos();
        self.back = (level * cosine + self.up * sine).normalize();
    }

    /// Shows `factor` times as much across.
    pub fn zoom(&mut self, factor: f64) {
        if factor > 0.0 {
            self.distance = usable(self.distance * factor);
        }
    }

    /// Drags what is at the focus by so many pixels, right and down, in a picture of this size.
    pub fn pan(&mut self, pixels: [f32; 2], size: [u32; 2]) {
        let [right, up, _] = self.axes();
        let pixel = 2.0 * self.half_extent(size).y / f64::from(size[1].max(1));
        self.shift((up * f64::from(pixels[1]) - right * f64::from(pixels[0])) * pixel);
    }

    /// Eases the focus toward a point for so many seconds, keeping the angle and the distance.
    pub fn follow(&mut self, point: DVec3, seconds: f64) {
        self.shift((point - self.focus) * eased(seconds));
    }

    /// Follows and orbits for so many seconds, as the scene's `[camera]` asks.
    pub fn advance(&mut self, run: &Run, seconds: f64) {
        if let Some((subject, anchor)) = &mut self.subject
            && let Some(place) = framing::place_of(subject, run)
        {
            let step = (place - *anchor) * eased(seconds);
            *anchor += step;
            self.shift(step);
        }
        if self.orbit_rate != 0.0 {
            self.orbit(self.orbit_rate * seconds, 0.0);
        }
    }

    /// Backs off and moves aside, by the least that brings a point into the middle of the picture,
    /// and keeps all that was there. `fraction` is the middle's part of the width and the height.
    pub fn include(&mut self, point: DVec3, fraction: f64, size: [u32; 2]) {
        let [right, up, back] = self.axes();
        let slopes = self.half_extent(size) / self.distance * fraction;
        for (axis, slope) in [(right, slopes.x), (up, slopes.y)] {
            let offset = point - self.focus;
            let depth = self.distance - if self.is_flat() { 0.0 } else { offset.dot(back) };
            let excess = offset.dot(axis).abs() - slope * depth;
            if excess > 0.0 {
                self.shift(axis * (excess / 2.0).copysign(offset.dot(axis)));
                self.distance = usable(self.distance + excess / 2.0 / slope);
            }
        }
    }

    fn shift(&mut self, step: DVec3) {
        if step.is_finite() {
            self.focus += if self.is_flat() { step.with_z(0.0) } else { step };
        }
    }

    /// What a pixel shows, counting from the top left of a picture of this size.
    pub fn ray(&self, pixel: [f32; 2], size: [u32; 2]) -> Ray {
        let [right, up, back] = self.axes();
        let share = dvec2(pixel[0].into(), pixel[1].into()) / pixels(size) * 2.0 - 1.0;
        let half = self.half_extent(size);
        let aside = right * share.x * half.x - up * share.y * half.y;
        if self.is_flat() {
            return Ray { origin: self.eye() + aside, direction: -back };
        }
        Ray { origin: self.eye(), direction: (aside - back * self.distance).normalize_or(-back) }
    }

    /// Where a pixel's ray meets the plane through `point`, if it does.
    pub fn pick(
        &self,
        pixel: [f32; 2],
        size: [u32; 2],
        point: DVec3,
        normal: DVec3,
    ) -> Option<DVec3> {
        let Ray { origin, direction } = self.ray(pixel, size);
        let reach = (point - origin).dot(normal) / direction.dot(normal);
        let is_ahead = reach >= 0.0 || self.is_flat();
        Some(origin + direction * reach).filter(|met| is_ahead && met.is_finite())
    }

    /// Where a point shows, in pixels from the top left. `None` if it is behind the eye.
    pub fn project(&self, point: DVec3, size: [u32; 2]) -> Option<[f32; 2]> {
        let clip = self.matrix(size) * (point - self.focus).extend(1.0);
        let at = (dvec2(clip.x, -clip.y) / clip.w + 1.0) * pixels(size) / 2.0;
        (clip.w > 0.0 && at.is_finite()).then(|| at.as_vec2().to_array())
    }

    /// Right, up and back, as the picture has them.
    pub(crate) fn axes(&self) -> [DVec3; 3] {
        let right = self.up.cross(self.back).try_normalize().unwrap_or_else(|| east(self.up));
        [right, self.back.cross(right), self.back]
    }

    pub(crate) fn distance(&self) -> f64 {
        self.distance
    }

    /// Half the width and height that it shows at the focus.
    pub(crate) fn half_extent(&self, size: [u32; 2]) -> DVec2 {
        let shape = pixels(size).x / pixels(size).y;
        let slope = match self.lens {
            Lens::Flat { aspect } => 0.5 * (aspect / shape).max(1.0),
            Lens::Perspective { slope, aspect } => slope * (aspect / shape).max(1.0),
        };
        dvec2(shape, 1.0) * slope * self.distance
    }

    /// From an offset from the focus to clip space. Offsets keep `f32` exact far from the origin.
    pub(crate) fn matrix(&self, size: [u32; 2]) -> DMat4 {
        let [right, up, back] = self.axes();
        let (half, [near, far]) = (self.half_extent(size), DEPTHS.map(|it| it * self.distance));
        let (x, y) = ((right / half.x).extend(0.0), (up / half.y).extend(0.0));
        let rows = if self.is_flat() {
            DMat4::from_cols(x, y, (-back / far).extend(0.0), DVec4::W)
        } else {
            let w = (-back).extend(self.distance);
            let z = (w * (far + near) - DVec4::W * 2.0 * far * near) / (far - near);
            DMat4::from_cols(x * self.distance, y * self.distance, z, w)
        };
        rows.transpose()
    }
}

fn pixels(size: [u32; 2]) -> DVec2 {
    DVec2::from(size.map(|edge| f64::from(edge.max(1))))
}

fn eased(seconds: f64) -> f64 {
    1.0 - (-seconds.max(0.0) / EASING).exp()
}
