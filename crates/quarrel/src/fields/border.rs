//! The border of a field's region, as lanes measure it.

use crate::colliders::{Collider, Placed};
use crate::flight::Position;
use crate::geometry::Shape;
use crate::math::{Lanes, V3, Vector};

#[derive(Clone, Copy, Debug)]
enum Solid {
    Plane(V3<f32>),
    Sphere(f32),
    /// Half of the line, over its length squared too, and the radius.
    Capsule([V3<f32>; 2], f32),
    /// Its half edges.
    Box(V3<f32>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    center: Position,
    solid: Solid,
    /// Those of a box that is turned.
    axes: Option<[V3<f32>; 3]>,
    is_flat: bool,
}

impl Border {
    /// Of a region that is given in a frame.
    pub(super) fn new(region: &Collider, frame: &Placed, is_flat: bool) -> Self {
        let turned = |local: Vector| frame.turn_out(region.turn_out(local));
        let (mut axes, is_turned) = (None, region.rotation.is_some() || frame.rotation.is_some());
        let solid = match region.shape {
            Shape::Plane { normal } => Solid::Plane(turned(V3::from_array(normal)).narrow()),
            Shape::Sphere { radius } => Solid::Sphere(radius as f32),
            Shape::Box { size } => {
                axes = is_turned
                    .then(|| [Vector::X, Vector::Y, Vector::Z].map(|it| turned(it).narrow()));
                // In 2D no shot is near a face along z.
                let half =
                    Vector::new(size[0], size[1], if is_flat { 1e12 } else { size[2] }) * 0.5;
                Solid::Box(half.narrow())
            }
            _ => {
                let (half, radius) = region.shape.core().unwrap_or_default();
                let half = turned(half);
                Solid::Capsule(
                    [half, half * (1.0 / (half.length_squared() + 1e-20))].map(Vector::narrow),
                    radius as f32,
                )
            }
        };
        let center =
            Position::new(frame.position + frame.turn_out(region.position_in(0, 0.0, 0.0)));
        Self { center, solid, axes, is_flat }
    }

    /// The distance to it, below 0 inside, once it has moved by `shift`. Along any line it is convex.
    #[inline(always)]
    pub(super) fn height<L: Lanes>(&self, position: Position<L>, shift: V3<f32>) -> L {
        let lanes = position.coarse.x;
        self.height_at(position.offset_from(self.center) - shift.spread(lanes))
    }

    #[inline(always)]
    fn height_at<L: Lanes>(&self, mut offset: V3<L>) -> L {
        let zero = offset.x.splat(0.0);
        if self.is_flat {
            offset.z = zero;
        }
        match self.solid {
            Solid::Plane(normal) => offset.dot(normal.spread(zero)),
            Solid::Sphere(radius) => offset.size() - radius,
            Solid::Capsule([half, over], radius) => {
                let along = offset.dot(over.spread(zero)).within(1.0);
                (offset - half.spread(zero) * along).size() - radius
            }
            Solid::Box(half) => {
                if let Some([x, y, z]) = self.axes {
                    offset = V3::new(
                        offset.dot(x.spread(zero)),
                        offset.dot(y.spread(zero)),
                        offset.dot(z.spread(zero)),
                    );
                }
                let V3 { x, y, z } = offset.sizes() - half.spread(zero);
                // The sign of a zero is lost in the squares and in the sum.
                let outside = V3::new(x.quick_max(zero), y.quick_max(zero), z.quick_max(zero));
                outside.size() + x.quick_max(y).quick_max(z).quick_min(zero)
            }
        }
    }

    /// Out of the region, at a point on it.
    pub(super) fn normal(&self, position: Position, shift: V3<f32>) -> Vector {
        let offset = position.offset_from(self.center) - shift;
        let outward = match self.solid {
            Solid::Plane(normal) => normal,
            Solid::Sphere(_) => offset,
            Solid::Capsule([half, over], _) => offset - half * offset.dot(over).clamp(-1.0, 1.0),
            Solid::Box(half) => {
                let axes =
                    self.axes.unwrap_or([Vector::X, Vector::Y, Vector::Z].map(Vector::narrow));
                let height = |&axis: &usize| offset.dot(axes[axis]).abs() - half.axis(axis);
                let axis = axes[(0..3).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0)];
                axis * offset.dot(axis).signum()
            }
        };
        let outward = outward.widen();
        if self.is_flat { outward.flat() } else { outward }.unit().unwrap_or(Vector::Y)
            + Vector::ZERO
    }
}
