//! `QuarrelField2D` and `QuarrelField3D`: a pull, a swirl, a wind or water.

use std::sync::LazyLock;

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use quarrel::glam::DVec3;
use quarrel::{Field, Region};

use super::link::{Link, Member};
use crate::failure::Result;
use crate::ledger::{Entry, Part, stamp};
use crate::options::{Schema, Settings};
use crate::simulation::Simulation;
use crate::space::{Point, Space, rotation};

pub static SCHEMAS: LazyLock<[Schema; 2]> = LazyLock::new(|| {
    [("QuarrelField2D", Space::Flat), ("QuarrelField3D", Space::Solid)]
        .map(|(class, space)| Schema::new(class, space).with::<Field>(&["position", "velocity"]))
});

#[derive(GodotConvert, Var, Export, Clone, Copy, Default, Hash)]
#[godot(via = i64)]
enum Nature {
    #[default]
    Point,
    Vortex,
    Uniform,
    Medium,
}

struct Plan<'a> {
    field_type: Nature,
    radius: f64,
    size: DVec3,
    settings: &'a Settings,
}

impl Plan<'_> {
    fn field(&self, member: &Member) -> Result<Field> {
        let center = member.placement.translation;
        let field = self.settings.reader().fill(match self.field_type {
            Nature::Point => Field::point(center, 0.0),
            Nature::Vortex => Field::vortex(center, 0.0),
            Nature::Uniform => Field::uniform(DVec3::ZERO),
            Nature::Medium => Field::medium(),
        })?;
        match (self.radius != 0.0, self.size != DVec3::ZERO) {
            (false, false) => Ok(field),
            (true, false) => Ok(field.region(Region::sphere(center, self.radius))),
            (false, true) => Ok(field
                .region(Region::cuboid(center, self.size).rotation(rotation(member.placement)))),
            (true, true) => Err("give it a `radius` or a `size`, not both".into()),
        }
    }

    fn follow(&self, simulation: &mut Simulation, member: &Member) -> Result {
        let Simulation { world, ledger, .. } = simulation;
        let (node, placement) = (member.node.instance_id(), member.placement);
        let extent = self.size.extend(self.radius).to_array().map(f64::to_bits);
        let stamp = stamp((self.field_type, extent, self.settings.stamp()));
        match ledger.entry(node).map(|it| ((it.stamp, it.placement), &it.parts[..])) {
            Some((made_from, _)) if made_from == (stamp, placement) => {}
            Some((_, &[Part::Field(id)])) => {
                world.change_field(id, self.field(member)?)?;
                ledger.note(node, stamp, placement);
            }
            _ => {
                ledger.remove(world, node);
                let parts = vec![Part::Field(world.add_field(self.field(member)?)?)];
                ledger.insert(node, Entry { parts, stamp, placement });
            }
        }
        Ok(())
    }
}

macro_rules! field {
    ($Field:ident: $Base:ident, $Interface:ident, $Vector:ident, $space:ident) => {
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        struct $Field {
            #[export]
            field_type: Nature,
            /// Of a round region. With neither this nor a size, it acts everywhere.
            #[export(range = (0.0, 100.0, 0.001, or_greater))]
            radius: f64,
            /// Of a region that is a box.
            #[export]
            size: $Vector,
            #[init(val = Settings::new(&SCHEMAS[Space::$space as usize]))]
            settings: Settings,
            link: Link,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Interface for $Field {
            fn on_validate_property(&self, property: &mut PropertyInfo) {
                self.settings.leave_out_unset(property);
            }

            // In the editor too, so that arcs bend there.
            fn physics_process(&mut self, _delta: f64) {
                let plan = Plan {
                    field_type: self.field_type,
                    radius: self.radius,
                    size: self.size.wide(),
                    settings: &self.settings,
                };
                self.link.each_frame(self.to_gd().upcast(), |it, member| plan.follow(it, member));
            }
        }

        #[godot_api]
        impl $Field {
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

field!(QuarrelField2D: Node2D, INode2D, Vector2, Flat);
field!(QuarrelField3D: Node3D, INode3D, Vector3, Solid);
