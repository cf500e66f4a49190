//! `QuarrelArc2D` and `QuarrelArc3D`: the flight of the next shot of the launcher above them.

use godot::classes::mesh::PrimitiveType;
use godot::classes::{ImmediateMesh, Line2D, MeshInstance3D};
use godot::prelude::*;
use quarrel::glam::{DAffine3, DVec3};

use super::launcher::{Muzzle, QuarrelLauncher2D, QuarrelLauncher3D};
use super::link::{Link, Member};
use crate::drawing::{adopt, unshaded};
use crate::failure::Result;
use crate::simulation::Simulation;
use crate::space::{Point, Space, node_with, placement};

const NO_LAUNCHER: &str = "it must be the child of a launcher";

fn path(
    simulation: &mut Simulation,
    launcher: Option<(Gd<Node>, Muzzle)>,
    seconds: f64,
) -> Result<Vec<DVec3>> {
    let (node, muzzle) = launcher.ok_or(NO_LAUNCHER)?;
    let member = Member { placement: placement(&node).unwrap_or(DAffine3::IDENTITY), node };
    simulation.catch_up();
    let shot = muzzle.shot(simulation, &member, &VarDictionary::new())?;
    Ok(simulation.flight_of(shot, seconds)?.points().to_vec())
}

fn new_line(space: Space) -> Gd<Node> {
    if space == Space::Flat {
        return Line2D::new_alloc().upcast();
    }
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&ImmediateMesh::new_gd());
    node.set_material_override(&unshaded());
    node.upcast()
}

fn show(line: Gd<Node>, points: &[DVec3], color: Color, width: f64) {
    match line.try_cast::<Line2D>() {
        Ok(mut line) => {
            line.set_points(&Space::Flat.vectors(points).to());
            line.set_default_color(color);
            line.set_width(width as f32);
        }
        Err(line) => show_ribbons(line.get("mesh").to(), points, color, width),
    }
}

/// Two that cross, so that the arc has a width from any side.
fn show_ribbons(mut mesh: Gd<ImmediateMesh>, points: &[DVec3], color: Color, width: f64) {
    mesh.clear_surfaces();
    for is_level in [true, false].into_iter().filter(|_| points.len() > 1) {
        mesh.surface_begin(PrimitiveType::TRIANGLE_STRIP);
        mesh.surface_set_color(color);
        for (index, &point) in points.iter().enumerate() {
            let ahead = (points[index.max(1)] - points[index.max(1) - 1]).normalize_or(DVec3::Z);
            let level = ahead.cross(DVec3::Y).normalize_or(DVec3::X);
            let side = if is_level { level } else { level.cross(ahead) } * (width / 2.0);
            [point - side, point + side]
                .into_iter()
                .for_each(|it| mesh.surface_add_vertex(Point::narrow(it)));
        }
        mesh.surface_end();
    }
}

macro_rules! arc {
    ($Arc:ident: $Base:ident, $Interface:ident, $Launcher:ident, $Vectors:ident, $space:ident, $width:expr) => {
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        struct $Arc {
            #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "s"))]
            #[init(val = 3.0)]
            seconds: f64,
            #[export]
            #[init(val = Color::WHITE)]
            color: Color,
            #[export(range = (0.0, 20.0, 0.001, or_greater))]
            #[init(val = $width)]
            width: f64,
            points: Vec<DVec3>,
            line: Option<InstanceId>,
            link: Link,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Interface for $Arc {
            fn physics_process(&mut self, _delta: f64) {
                let (mut node, mut points) = (self.to_gd().upcast::<Node>(), Vec::new());
                if self.base().is_visible_in_tree() {
                    let launcher =
                        self.launcher().map(|it| (it.clone().upcast(), it.bind().muzzle()));
                    self.link.each_frame(node.clone(), |it, _| {
                        path(it, launcher, self.seconds).map(|it| points = it)
                    });
                }
                let line =
                    *self.line.get_or_insert_with(|| adopt(&mut node, new_line(Space::$space)));
                node_with(line)
                    .into_iter()
                    .for_each(|it| show(it, &points, self.color, self.width));
                self.points = points;
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.launcher().is_none().then(|| GString::from(NO_LAUNCHER)).into_iter().collect()
            }
        }

        impl $Arc {
            fn launcher(&self) -> Option<Gd<$Launcher>> {
                self.base().get_parent()?.try_cast().ok()
            }
        }

        #[godot_api]
        impl $Arc {
            #[func]
            fn get_points(&self) -> $Vectors {
                Space::$space.vectors(&self.points).to()
            }
        }
    };
}

arc!(QuarrelArc2D: Node2D, INode2D, QuarrelLauncher2D, PackedVector2Array, Flat, 2.0);
arc!(QuarrelArc3D: Node3D, INode3D, QuarrelLauncher3D, PackedVector3Array, Solid, 0.04);
