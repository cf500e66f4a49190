//! `QuarrelTarget2D` and `QuarrelTarget3D`: a hitbox that needs no physics.

use std::sync::LazyLock;

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use quarrel::Target;
use quarrel::glam::DAffine3;

use super::link::{Link, Member};
use crate::failure::Result;
use crate::is_in_editor;
use crate::ledger::{Entry, Part, stamp};
use crate::options::{Schema, Settings};
use crate::simulation::Simulation;
use crate::space::Space;

pub static SCHEMAS: LazyLock<[Schema; 2]> = LazyLock::new(|| {
    let of_the_node = ["velocity", "acceleration", "rotation", "angular_velocity"];
    [("QuarrelTarget2D", Space::Flat), ("QuarrelTarget3D", Space::Solid)]
        .map(|(class, space)| Schema::new(class, space).with::<Target>(&of_the_node))
});

fn follow(
    simulation: &mut Simulation,
    member: &Member,
    radius: f64,
    settings: &Settings,
) -> Result {
    let Simulation { world, ledger, .. } = simulation;
    let (node, placement) = (member.node.instance_id(), member.placement);
    let stamp = stamp((radius.to_bits(), settings.stamp()));
    if ledger.entry(node).is_some_and(|it| it.stamp == stamp) {
        return ledger.carry(world, node, placement, false);
    }
    let target =
        Target::sphere(placement.translation, radius).rotation(crate::space::rotation(placement));
    let id = world.add_target(settings.reader().fill(target)?)?;
    ledger.remove(world, node);
    ledger.insert(
        node,
        Entry { parts: vec![Part::Collider(id.into(), DAffine3::IDENTITY)], stamp, placement },
    );
    Ok(())
}

macro_rules! target {
    ($Target:ident: $Base:ident, $Interface:ident, $space:ident, $radius:expr) => {
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        struct $Target {
            #[export(range = (0.0, 100.0, 0.001, or_greater))]
            #[init(val = $radius)]
            radius: f64,
            #[init(val = Settings::new(&SCHEMAS[Space::$space as usize]))]
            settings: Settings,
            link: Link,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Interface for $Target {
            fn on_validate_property(&self, property: &mut PropertyInfo) {
                self.settings.leave_out_unset(property);
            }

            // So that a script can name it as a goal at once. The world may yet be to come.
            fn ready(&mut self) {
                if !is_in_editor() {
                    let _ = self.link.with(self.to_gd().upcast(), |it, member| {
                        follow(it, member, self.radius, &self.settings)
                    });
                }
            }

            fn physics_process(&mut self, _delta: f64) {
                if !is_in_editor() {
                    self.link.each_frame(self.to_gd().upcast(), |it, member| {
                        follow(it, member, self.radius, &self.settings)
                    });
                }
            }
        }

        #[godot_api]
        impl $Target {
            #[func]
            fn _get_option(&self, index: i64) -> Variant {
                self.settings.get(index)
            }

            #[func]
            fn _set_option(&mut self, index: i64, value: Variant) {
                self.settings.set(index, &value);
            }
        }
    };
}

target!(QuarrelTarget2D: Node2D, INode2D, Flat, 8.0);
target!(QuarrelTarget3D: Node3D, INode3D, Solid, 0.5);
