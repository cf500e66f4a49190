//! Godot's three queries, in either space.

use godot::classes::{
    CircleShape2D, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D,
    PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D, PhysicsServer2D, PhysicsServer3D,
    PhysicsShapeQueryParameters2D, PhysicsShapeQueryParameters3D, SphereShape3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use quarrel::glam::DVec3;

use crate::space::{Point, Space, vector};

#[derive(Clone, Copy)]
pub struct Touch {
    /// The id of the body's or the area's RID.
    pub number: u64,
    pub node: Option<InstanceId>,
    /// On the collider.
    pub point: DVec3,
    pub normal: DVec3,
    pub velocity: DVec3,
}

impl Touch {
    fn read(found: &VarDictionary, point: &str) -> Option<Self> {
        if found.is_empty() {
            return None;
        }
        let part = |name| vector(name, &found.get(name)?).ok().filter(|it| it.is_finite());
        Some(Self {
            number: found.get("rid")?.try_to::<Rid>().ok()?.to_u64(),
            node: found.get("collider_id").and_then(|it| it.try_to().ok()),
            point: part(point)?,
            normal: part("normal")?,
            velocity: part("linear_velocity").unwrap_or_default(),
        })
    }
}

struct Queries<State: GodotClass, Ray: GodotClass, Shape: GodotClass, Ball: GodotClass> {
    state: Option<Gd<State>>,
    ray: Gd<Ray>,
    shape: Gd<Shape>,
    ball: Gd<Ball>,
}

enum Either {
    Flat(
        Queries<
            PhysicsDirectSpaceState2D,
            PhysicsRayQueryParameters2D,
            PhysicsShapeQueryParameters2D,
            CircleShape2D,
        >,
    ),
    Solid(
        Queries<
            PhysicsDirectSpaceState3D,
            PhysicsRayQueryParameters3D,
            PhysicsShapeQueryParameters3D,
            SphereShape3D,
        >,
    ),
}

/// The classes of the two spaces have the same methods, and no trait.
macro_rules! either {
    ($queries:expr, |$it:ident| $work:expr) => {
        match $queries {
            Either::Flat($it) => $work,
            Either::Solid($it) => $work,
        }
    };
}

/// Keeps its queries' parameters, and sets only those that change.
pub struct Probe {
    queries: Either,
    radius: f64,
    layers: Option<u32>,
    ignored: Vec<u64>,
}

impl Probe {
    pub fn new(space: Space) -> Self {
        fn queries<A: GodotClass, B: NewGd, C: NewGd, D: NewGd>() -> Queries<A, B, C, D> {
            Queries { state: None, ray: B::new_gd(), shape: C::new_gd(), ball: D::new_gd() }
        }
        let mut queries = match space {
            Space::Flat => Either::Flat(queries()),
            Space::Solid => Either::Solid(queries()),
        };
        either!(&mut queries, |it| {
            it.ray.set_collide_with_areas(true);
            it.ray.set_hit_from_inside(true);
            it.shape.set_collide_with_areas(true);
            it.shape.set_shape(&it.ball);
        });
        Self { queries, radius: 0.0, layers: None, ignored: Vec::new() }
    }

    pub fn enter(&mut self, host: &Gd<Node>) -> bool {
        let Some(viewport) = host.get_viewport() else { return false };
        match &mut self.queries {
            Either::Flat(it) => {
                it.state = viewport.find_world_2d().and_then(|it| it.get_direct_space_state())
            }
            Either::Solid(it) => {
                it.state = viewport.find_world_3d().and_then(|it| it.get_direct_space_state())
            }
        }
        either!(&self.queries, |it| it.state.is_some())
    }

    pub fn filter(&mut self, layers: u32, ignored: &[u64]) {
        if self.layers.replace(layers) == Some(layers) && self.ignored == ignored {
            return;
        }
        ignored.clone_into(&mut self.ignored);
        let excluded: Array<Rid> = ignored.iter().map(|&it| Rid::new(it)).collect();
        either!(&mut self.queries, |it| {
            it.ray.set_collision_mask(layers);
            it.ray.set_exclude(&excluded);
            it.shape.set_collision_mask(layers);
            it.shape.set_exclude(&excluded);
        });
    }

    pub fn layers_of(&self, node: &Gd<Node>, number: u64) -> u32 {
        // A tile map has its layers only on the bodies that it makes.
        node.get("collision_layer").try_to().unwrap_or_else(|_| match self.queries {
            Either::Flat(_) => {
                PhysicsServer2D::singleton().body_get_collision_layer(Rid::new(number))
            }
            Either::Solid(_) => {
                PhysicsServer3D::singleton().body_get_collision_layer(Rid::new(number))
            }
        })
    }

    /// From inside a shape, the normal is zero.
    pub fn ray(&mut self, from: DVec3, to: DVec3) -> Option<Touch> {
        let found = either!(&mut self.queries, |it| {
            it.ray.set_from(Point::narrow(from));
            it.ray.set_to(Point::narrow(to));
            it.state.as_mut()?.intersect_ray(&it.ray)
        });
        Touch::read(&found, "position")
    }

    pub fn overlap(&mut self, center: DVec3, radius: f64) -> Option<Touch> {
        self.place_ball(center, DVec3::ZERO, radius);
        let found = either!(&mut self.queries, |it| it.state.as_mut()?.get_rest_info(&it.shape));
        Touch::read(&found, "point").filter(|it| it.normal != DVec3::ZERO)
    }

    /// A fraction at which the sphere is clear, and one at which it touches.
    pub fn sweep(&mut self, from: DVec3, motion: DVec3, radius: f64) -> Option<[f64; 2]> {
        self.place_ball(from, motion, radius);
        let found = either!(&mut self.queries, |it| it.state.as_mut()?.cast_motion(&it.shape));
        let &[clear, touching] = found.as_slice() else { return None };
        (clear < 1.0).then_some([clear.into(), touching.into()])
    }

    fn place_ball(&mut self, center: DVec3, motion: DVec3, radius: f64) {
        if std::mem::replace(&mut self.radius, radius) != radius {
            either!(&mut self.queries, |it| it.ball.set_radius(radius as f32));
        }
        either!(&mut self.queries, |it| it.shape.set_motion(Point::narrow(motion)));
        match &mut self.queries {
            Either::Flat(it) => {
                it.shape.set_transform(Transform2D::IDENTITY.translated(Point::narrow(center)))
            }
            Either::Solid(it) => {
                it.shape.set_transform(Transform3D::IDENTITY.translated(Point::narrow(center)))
            }
        }
    }
}
