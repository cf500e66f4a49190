//! Rays and swept spheres, for lines of sight, cover and instant hits.

use glam::DVec3;

use super::World;
use crate::builder::setters;
use crate::colliders::{Collider, Ignored, Standing};
use crate::math::Vector;
use crate::{ColliderId, Error, IntoVector, Result, Role, TargetId, check, limits};

/// A question for [`World::cast`]: a ray, or a sphere, that goes straight between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    from: Vector,
    to: Vector,
    radius: f64,
    hits: u32,
    owner: Option<TargetId>,
}

impl Cast {
    /// A ray that starts at `from` and stops at `to`.
    pub fn new(from: impl IntoVector, to: impl IntoVector) -> Self {
        let (from, to) = (Vector::of(from), Vector::of(to));
        Self { from, to, radius: 0.0, hits: u32::MAX, owner: None }
    }

    setters! {
        /// Metres. Makes it a sphere; 0, the default, is a ray.
        radius: f64,
        /// The collision layers that it touches, a bit each; all by default.
        hits: u32,
        /// A target that it passes through, with the rest of its [body](crate::Target::body): the
        /// one who looks or shoots.
        owner: Some(TargetId),
    }
}

/// The first thing that a [`Cast`] touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What it touches.
    pub collider: ColliderId,
    /// That collider's tag.
    pub tag: u64,
    /// How much of the way it has gone, from 0 to 1.
    pub fraction: f64,
    /// The same in metres.
    pub distance: f64,
    /// Where its centre is then.
    pub position: DVec3,
    /// The point of its surface that touches. For a ray, that is its position.
    pub contact_point: DVec3,
    /// The unit vector out of the collider.
    pub normal: DVec3,
    /// If the collider is a mesh, the index of the triangle.
    pub triangle: Option<u32>,
    /// That triangle's [material](crate::Mesh::with_materials), if the mesh has any.
    pub material: Option<u32>,
}

impl World {
    /// The first target or obstacle on a straight way, among the colliders as they stand now.
    ///
    /// Sensors do not stop it. If it starts in a target or a solid obstacle it hits that at once,
    /// but it is free to leave an obstacle that it only lies on, as a shot is.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let guard = world.add_target(Target::sphere([0.0, 0.0], 0.5))?;
    /// let thief = world.add_target(Target::sphere([10.0, 0.0], 0.5))?;
    /// let look = Cast::new([0.0, 0.0], [10.0, 0.0]).owner(guard);
    /// assert_eq!(world.cast(look)?.and_then(|hit| hit.collider.target()), Some(thief));
    ///
    /// let wall = world.add_obstacle(Obstacle::cuboid([5.0, 0.0], [2.0, 2.0, 2.0]))?;
    /// let hit = world.cast(look)?.unwrap();
    /// assert!(hit.collider.obstacle() == Some(wall) && (hit.distance - 4.0).abs() < 1e-6);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast(&self, cast: Cast) -> Result<Option<CastHit>> {
        let (Cast { from, to, radius, hits, owner }, colliders) = (cast, &self.state.colliders);
        check::position("from", from)?;
        check::position("to", to)?;
        check::within("radius", radius, 0.0, limits::SHOT_SIZE)?;
        let owner = owner
            .map(|id| colliders.find(id.into()).ok_or_else(|| Error::stale("owner")))
            .transpose()?
            .map(|owner| Ignored::passing(owner.id, owner.body));
        let counts = |it: &Collider| {
            it.role != Role::Sensor && !owner.is_some_and(|owner| owner.covers(it.id, it.body))
        };
        let hit =
            self.standing_at(self.state.tick, |it| it.first_hit([from, to], radius, hits, counts));
        let way = if colliders.is_flat { (to - from).flat() } else { to - from };
        Ok(hit.map(|hit| {
            let position = from.lerp(to, hit.share);
            let shape = colliders.find(hit.id).map(|collider| &collider.shape);
            CastHit {
                triangle: shape.and_then(|shape| shape.triangle_of(hit.feature)),
                material: shape.and_then(|shape| shape.material_of(hit.feature)),
                collider: hit.id,
                tag: hit.tag,
                fraction: hit.share,
                distance: hit.share * way.length(),
                position: position.public(),
                contact_point: (position - hit.normal * radius).public(),
                // Adding zero turns −0 into 0.
                normal: (hit.normal + Vector::ZERO).public(),
            }
        }))
    }

    /// Asks about the colliders as they will stand at the start of `tick`.
    pub(crate) fn standing_at<T>(&self, tick: u64, ask: impl FnOnce(&Standing) -> T) -> T {
        let mut broad = self.borrow_lookahead();
        self.prepare_lookahead(&mut broad, &(tick..tick + 1), 1);
        let answer = ask(&Standing { colliders: &self.state.colliders, broad: &broad, tick });
        self.return_lookahead(broad);
        answer
    }
}
