//! Vectors and placements, between Godot's two spaces and the engine's one.

use godot::prelude::*;
use quarrel::glam::{DAffine3, DQuat, DVec3};

use crate::failure::{Failure, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    Flat,
    Solid,
}

impl Space {
    pub fn pick<T>(self, flat: T, solid: T) -> T {
        if self == Self::Flat { flat } else { solid }
    }

    pub fn vector(self, vector: DVec3) -> Variant {
        match self {
            Self::Flat => Vector2::narrow(vector).to_variant(),
            Self::Solid => Vector3::narrow(vector).to_variant(),
        }
    }

    pub fn vectors(self, vectors: &[DVec3]) -> Variant {
        fn packed<V: Point + godot::meta::PackedElement>(vectors: &[DVec3]) -> PackedArray<V> {
            vectors.iter().map(|&it| V::narrow(it)).collect()
        }
        match self {
            Self::Flat => packed::<Vector2>(vectors).to_variant(),
            Self::Solid => packed::<Vector3>(vectors).to_variant(),
        }
    }

    /// The way that a node faces, by Godot's convention.
    pub fn forward(self, placement: DAffine3) -> DVec3 {
        placement.transform_vector3(self.pick(DVec3::X, DVec3::NEG_Z)).normalize_or_zero()
    }

    /// The name of one of Godot's physics settings for this space.
    pub fn setting(self, name: &str) -> Variant {
        let path = format!("physics/{}/{name}", self.pick("2d", "3d"));
        godot::classes::ProjectSettings::singleton().get_setting(&path)
    }

    pub fn project_gravity(self) -> Result<DVec3> {
        let direction = vector("default_gravity_vector", &self.setting("default_gravity_vector"))?;
        Ok(direction * number("default_gravity", &self.setting("default_gravity"))?)
    }
}

pub trait Point: Copy {
    fn wide(self) -> DVec3;
    fn narrow(vector: DVec3) -> Self;
}

impl Point for Vector2 {
    fn wide(self) -> DVec3 {
        DVec3::new(self.x.into(), self.y.into(), 0.0)
    }

    fn narrow(vector: DVec3) -> Self {
        Self::new(vector.x as f32, vector.y as f32)
    }
}

impl Point for Vector3 {
    fn wide(self) -> DVec3 {
        DVec3::new(self.x.into(), self.y.into(), self.z.into())
    }

    fn narrow(vector: DVec3) -> Self {
        Self::from_array(vector.as_vec3().to_array())
    }
}

pub fn number(name: &str, value: &Variant) -> Result<f64> {
    let whole = || value.try_to::<i64>().map(|it| it as f64);
    value.try_to().or_else(|_| whole()).map_err(|_| Failure::expected(name, "a number", value))
}

/// An array of numbers is taken too, since Godot's vectors hold only 32 bits.
pub fn vector(name: &str, value: &Variant) -> Result<DVec3> {
    match value.get_type() {
        VariantType::VECTOR2 => Ok(value.to::<Vector2>().wide()),
        VariantType::VECTOR3 => Ok(value.to::<Vector3>().wide()),
        _ => match value.try_to::<VarArray>().ok().filter(|it| matches!(it.len(), 2 | 3)) {
            Some(parts) => {
                let part = |axis| parts.get(axis).map_or(Ok(0.0), |it| number(name, &it));
                Ok(DVec3::new(part(0)?, part(1)?, part(2)?))
            }
            None => Err(Failure::expected(name, "a vector", value)),
        },
    }
}

pub fn from_2d(Transform2D { a, b, origin }: Transform2D) -> DAffine3 {
    DAffine3::from_cols(a.wide(), b.wide(), DVec3::Z, origin.wide())
}

pub fn from_3d(Transform3D { basis, origin }: Transform3D) -> DAffine3 {
    let [x, y, z] = basis.to_cols().map(Point::wide);
    DAffine3::from_cols(x, y, z, origin.wide())
}

/// A node's global transform, if it has one.
pub fn placement(node: &Gd<Node>) -> Option<DAffine3> {
    if !node.is_inside_tree() {
        return None;
    }
    match node.clone().try_cast::<Node2D>() {
        Ok(flat) => Some(from_2d(flat.get_global_transform())),
        Err(node) => Some(from_3d(node.try_cast::<Node3D>().ok()?.get_global_transform())),
    }
}

pub fn rotation(placement: DAffine3) -> DQuat {
    placement.to_scale_rotation_translation().1.normalize()
}

/// The object in a variant, unless it has been freed.
pub fn object_in(value: &Variant) -> Option<InstanceId> {
    let object = (value.get_type() == VariantType::OBJECT).then(|| value.try_to::<Gd<Object>>());
    object?.ok().map(|it| it.instance_id())
}

/// The node, unless it has been freed.
pub fn node_with(id: InstanceId) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(id).ok()
}
