//! Small values whose layout never changes, and the meaning of optional fields.

use quarrel::Curve;
use quarrel::glam::{DQuat, DVec3, Vec3};

use crate::memory::*;
use crate::status::*;

/// In a `double` of a definition, leaves it to its default. In a result, says that there is none.
pub const QUARREL_UNSET: f64 = -1e300;
/// As `QUARREL_UNSET`, for a `uint64_t` whose comment names it.
pub const QUARREL_NO_NUMBER: u64 = 0xffff_ffff_ffff_ffff;
/// As `QUARREL_UNSET`, for a `uint32_t` whose comment names it.
pub const QUARREL_NO_COUNT: u32 = 0xffff_ffff;

/// What a number that names a collider is: one of `QUARREL_COLLIDER_*`.
pub type QuarrelColliderType = u32;
/// There is no collider.
pub const QUARREL_COLLIDER_NONE: QuarrelColliderType = 0;
/// The id of a target.
pub const QUARREL_COLLIDER_TARGET: QuarrelColliderType = 1;
/// The id of an obstacle.
pub const QUARREL_COLLIDER_OBSTACLE: QuarrelColliderType = 2;
/// The game's own number, from a `QuarrelGameHit`.
pub const QUARREL_COLLIDER_GAME: QuarrelColliderType = 3;

/// A point or a vector.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct QuarrelVec3 {
    /// Along x.
    pub x: f64,
    /// Along y.
    pub y: f64,
    /// Along z.
    pub z: f64,
}

/// A point or a vector to draw with.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct QuarrelVec3f {
    /// Along x.
    pub x: f32,
    /// Along y.
    pub y: f32,
    /// Along z.
    pub z: f32,
}

/// A rotation. In a definition, all zeros leave it unset. In 2D it must be about z.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct QuarrelQuat {
    /// Along x.
    pub x: f64,
    /// Along y.
    pub y: f64,
    /// Along z.
    pub z: f64,
    /// The cosine of half the angle.
    pub w: f64,
}

/// One point of a curve or a table, which runs straight between points and is level beyond them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelCurvePoint {
    /// An age in seconds, a speed or a Reynolds number. It rises from point to point.
    pub at: f64,
    /// The value there.
    pub value: f64,
}

impl QuarrelVec3 {
    pub(crate) fn get(self) -> DVec3 {
        DVec3::new(self.x, self.y, self.z)
    }

    /// For a direction, where zero stands for the default.
    pub(crate) fn given(self) -> Option<DVec3> {
        (self != Self::default()).then(|| self.get())
    }
}

impl QuarrelVec3f {
    pub(crate) fn get(self) -> DVec3 {
        Vec3::new(self.x, self.y, self.z).into()
    }
}

impl From<Vec3> for QuarrelVec3f {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl QuarrelQuat {
    pub(crate) fn given(self) -> Option<DQuat> {
        (self != Self::default()).then(|| DQuat::from_xyzw(self.x, self.y, self.z, self.w))
    }
}

pub(crate) fn given(value: f64) -> Option<f64> {
    (value != QUARREL_UNSET).then_some(value)
}

pub(crate) fn given_number(value: u64) -> Option<u64> {
    (value != QUARREL_NO_NUMBER).then_some(value)
}

pub(crate) fn given_count(value: u32) -> Option<u32> {
    (value != QUARREL_NO_COUNT).then_some(value)
}

/// A value that counts only with its `sets_` flag.
pub(crate) fn flagged<T: Default + PartialEq>(
    field: &str,
    sets: u32,
    value: T,
) -> Outcome<Option<T>> {
    match sets {
        0 if value == T::default() => Ok(None),
        0 => Err(Refusal::invalid(
            field,
            format_args!("is set, but counts only with `sets_{field}`"),
        )),
        1 => Ok(Some(value)),
        _ => Err(no_such_choice(&format!("sets_{field}"), sets, 1)),
    }
}

pub(crate) fn word<T: quarrel::options::Words>(field: &str, value: u32) -> Outcome<T> {
    choice(field, value, T::ALL)
}

pub(crate) fn required(field: &str, value: f64) -> Outcome<f64> {
    given(value).ok_or_else(|| Refusal::invalid(field, "has no default, and must be set"))
}

#[inline]
pub(crate) fn flag(field: &str, value: u32) -> Outcome<bool> {
    choice(field, value, &[false, true])
}

/// `choices` are in the order of their constants, which count from 0.
#[inline]
pub(crate) fn choice<T: Copy>(field: &str, value: u32, choices: &[T]) -> Outcome<T> {
    choices
        .get(value as usize)
        .copied()
        .ok_or_else(|| no_such_choice(field, value, choices.len() as u32 - 1))
}

pub(crate) fn no_such_choice(field: &str, value: u32, last: u32) -> Refusal {
    Refusal::invalid(field, format_args!("must be from 0 to {last}, not {value}"))
}

pub(crate) unsafe fn pairs<'a>(
    field: &str,
    points: *const QuarrelCurvePoint,
    count: u32,
) -> Outcome<impl Iterator<Item = (f64, f64)> + 'a> {
    Ok(array(field, points, count)?.iter().map(|point| (point.at, point.value)))
}

/// `None` if it has no points.
pub(crate) unsafe fn curve(
    field: &str,
    points: *const QuarrelCurvePoint,
    count: u32,
) -> Outcome<Option<Curve>> {
    (count > 0).then(|| pairs(field, points, count).map(Curve::new)).transpose()
}

/// Calls a setter with the value of an `Option`, if it has one.
macro_rules! set {
    ($def:ident.$setter:ident($option:expr)) => {
        if let Some(value) = $option {
            $def = $def.$setter(value);
        }
    };
}
pub(crate) use set;

/// Refuses each field that has left its default, unless the condition holds that makes it count.
macro_rules! only_with {
    ($def:ident: $type:ty, { $($($field:ident),+ if $counts:expr => $what:literal;)+ }) => {$(
        if !$counts {$(
            if $def.$field != <$type>::default().$field {
                let cause = concat!("is set, but counts only with ", $what);
                return Err($crate::status::Refusal::invalid(stringify!($field), cause));
            }
        )+}
    )+};
}
pub(crate) use only_with;

impl quarrel::IntoVector for QuarrelVec3 {
    #[inline]
    fn into_vector(self) -> DVec3 {
        self.get().into_vector()
    }
}

impl quarrel::IntoRotation for QuarrelQuat {
    #[inline]
    fn into_rotation(self) -> DQuat {
        DQuat::from_xyzw(self.x, self.y, self.z, self.w)
    }
}
