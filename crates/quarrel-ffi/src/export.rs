//! The engine's values as C holds them.

use quarrel::ColliderId;
use quarrel::glam::{DQuat, DVec3};

use crate::handles::Id;
use crate::values::*;

pub(crate) trait Export<C> {
    fn export(&self) -> C;
}

macro_rules! exports {
    ($($type:ty => $c:ty, |$it:pat_param| $value:expr;)*) => {$(
        impl Export<$c> for $type {
            #[inline]
            fn export(&self) -> $c {
                let $it = *self;
                $value
            }
        }
    )*};
}

exports! {
    bool => u32, |it| it.into();
    u8 => u8, |it| it;
    u32 => u32, |it| it;
    usize => u32, |it| it as u32;
    u64 => u64, |it| it;
    f64 => f64, |it| it;
    Option<u32> => u32, |it| it.unwrap_or(QUARREL_NO_COUNT);
    Option<usize> => u32, |it| it.map_or(QUARREL_NO_COUNT, |count| count as u32);
    Option<u64> => u64, |it| it.unwrap_or(QUARREL_NO_NUMBER);
    Option<f64> => f64, |it| it.unwrap_or(QUARREL_UNSET);
    DVec3 => QuarrelVec3, |DVec3 { x, y, z }| QuarrelVec3 { x, y, z };
    DQuat => QuarrelQuat, |DQuat { x, y, z, w }| QuarrelQuat { x, y, z, w };
}

impl<T: Id> Export<u64> for T {
    fn export(&self) -> u64 {
        self.to_c()
    }
}

impl<T: Id> Export<u64> for Option<T> {
    fn export(&self) -> u64 {
        self.map_or(0, Id::to_c)
    }
}

pub(crate) fn collider_type(collider: Option<ColliderId>) -> QuarrelColliderType {
    match collider {
        Some(ColliderId::Target(_)) => QUARREL_COLLIDER_TARGET,
        Some(ColliderId::Obstacle(_)) => QUARREL_COLLIDER_OBSTACLE,
        Some(ColliderId::Game(_)) => QUARREL_COLLIDER_GAME,
        _ => QUARREL_COLLIDER_NONE,
    }
}
