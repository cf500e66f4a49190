//! Small values whose layout never changes, and the meaning of optional fields.

use quarrel::glam::{DQuat, DVec3, Vec3};
use quarrel::{ColliderId, Curve};

use crate::handles::Id;
use crate::memory::array;
use crate::status::{Outcome, Refusal};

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

impl From<DVec3> for QuarrelVec3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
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

impl From<DQuat> for QuarrelQuat {
    fn from(DQuat { x, y, z, w }: DQuat) -> Self {
        Self { x, y, z, w }
    }
}

pub(crate) fn given(value: f64) -> Option<f64> {
    (value != QUARREL_UNSET).then_some(value)
}

pub(crate) fn given_number(value: u64) -> Option<u64> {
    (value != QUARREL_NO_NUMBER).then_some(value)
}

pub(crate) fn required(field: &str, value: f64) -> Outcome<f64> {
    given(value).ok_or_else(|| Refusal::invalid(field, "has no default, and must be set"))
}

pub(crate) fn or_unset(value: Option<f64>) -> f64 {
    value.unwrap_or(QUARREL_UNSET)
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

/// The reverse of [`choice`].
pub(crate) fn number_of<T: PartialEq>(choice: T, choices: &[T]) -> u32 {
    choices.iter().position(|it| *it == choice).map_or(QUARREL_NO_COUNT, |index| index as u32)
}

pub(crate) fn type_and_number(collider: Option<ColliderId>) -> (QuarrelColliderType, u64) {
    let collider_type = match collider {
        Some(ColliderId::Target(_)) => QUARREL_COLLIDER_TARGET,
        Some(ColliderId::Obstacle(_)) => QUARREL_COLLIDER_OBSTACLE,
        Some(ColliderId::Game(_)) => QUARREL_COLLIDER_GAME,
        _ => QUARREL_COLLIDER_NONE,
    };
    (collider_type, collider.map_or(0, Id::to_c))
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

/// Calls the builder's method of each name with the definition's field of that name, in one of these
/// ways, or with the value of an `Option`.
macro_rules! set {
    ($builder:ident.$method:ident($option:expr)) => {
        if let Some(value) = $option {
            $builder = $builder.$method(value);
        }
    };
    ($builder:ident, $def:expr, { $($way:ident: $($field:ident),+;)+ }) => {$($(
        set!($builder.$field(set!(@$way $def.$field, stringify!($field))));
    )+)+};
    (@numbers $value:expr, $name:expr) => { $crate::values::given($value) };
    (@integers $value:expr, $name:expr) => { Some($value as _) };
    (@optional_integers $value:expr, $name:expr) => { $crate::values::given_number($value) };
    (@flags $value:expr, $name:expr) => { Some($crate::values::flag($name, $value)?) };
    (@vectors $value:expr, $name:expr) => { Some($value.get()) };
    (@orientations $value:expr, $name:expr) => { $value.given() };
    (@ids $value:expr, $name:expr) => { $crate::handles::Id::optional($name, $value)? };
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
