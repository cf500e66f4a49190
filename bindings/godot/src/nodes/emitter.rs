//! `QuarrelEmitter2D` and `QuarrelEmitter3D`: patterns and BulletML.

use std::sync::LazyLock;

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use quarrel::glam::{DAffine3, DVec3};
use quarrel::{Emitter, ErrorKind, Pattern};

use super::link::{Link, Member};
use crate::failure::Result;
use crate::is_in_editor;
use crate::kind::QuarrelKind;
use crate::ledger::{Entry, Part};
use crate::options::{Schema, Settings};
use crate::simulation::Simulation;
use crate::space::Space;

/// In pixels a second. To a script it is a pixel in each frame, as most expect.
const FLAT_SPEED: f64 = 60.0;

pub static SCHEMAS: LazyLock<[Schema; 2]> = LazyLock::new(|| {
    let [flat, solid] = [("QuarrelEmitter2D", Space::Flat), ("QuarrelEmitter3D", Space::Solid)]
        .map(|(class, space)| {
            Schema::new(class, space)
                .with::<Pattern>(&["direction", "axis"])
                .with::<Emitter>(&["position"])
        });
    [flat.defaulting("speed", Some(FLAT_SPEED), "60"), solid]
});

#[derive(GodotConvert, Var, Export, Clone, Copy, Default)]
#[godot(via = i64)]
enum Arrangement {
    #[default]
    Ring,
    Fan,
    Cone,
    Sphere,
}

struct Plan<'a> {
    kind: Option<&'a Gd<QuarrelKind>>,
    arrangement: Arrangement,
    angle: f64,
    bulletml: &'a GString,
    point_at: &'a NodePath,
    settings: &'a Settings,
}

impl Plan<'_> {
    fn emitter(&self, simulation: &mut Simulation, member: &Member) -> Result<Emitter> {
        let (kind, space, placed) =
            (simulation.kind(self.kind)?, simulation.space, member.placement);
        let pattern = match self.arrangement {
            Arrangement::Ring => Pattern::ring(kind, 1),
            Arrangement::Fan => Pattern::fan(kind, 1, self.angle),
            Arrangement::Cone => Pattern::cone(kind, 1, self.angle),
            Arrangement::Sphere => Pattern::sphere(kind, 1),
        };
        let down = placed.transform_vector3(DVec3::Y);
        let mut pattern = match space {
            // A script's directions are measured from down the screen.
            Space::Flat if !self.bulletml.is_empty() => pattern.speed(FLAT_SPEED).direction(down),
            Space::Flat => pattern.speed(FLAT_SPEED).direction(space.forward(placed)),
            Space::Solid => pattern.direction(space.forward(placed)).axis(placed.matrix3.y_axis),
        };
        let mut reader = self.settings.reader();
        pattern = reader.fill(pattern)?;
        let mut emitter = reader.fill(Emitter::new(pattern, placed.translation))?;
        // A target that has been freed is ordinary: the volleys then go straight on.
        if let Some(node) = (!self.point_at.is_empty())
            .then(|| member.node.get_node_or_null(self.point_at))
            .flatten()
        {
            simulation.catch_up_with(&node.to_variant());
            emitter = emitter.point_at(simulation.target(&node.to_variant())?);
        }
        if !self.bulletml.is_empty() {
            emitter = emitter.script(simulation.script(self.bulletml)?);
        }
        Ok(emitter)
    }

    /// Returns whether it is still at work.
    fn follow(&self, simulation: &mut Simulation, member: &Member, emitting: bool) -> Result<bool> {
        let node = member.node.instance_id();
        let emitter = emitting.then(|| self.emitter(simulation, member));
        let Simulation { world, ledger, .. } = simulation;
        let outcome = match (emitter, ledger.entry(node).map(|it| &it.parts[..])) {
            (None, _) => Ok(false),
            (Some(Err(failure)), _) => Err(failure),
            (Some(Ok(emitter)), Some(&[Part::Emitter(id)])) => {
                match world.change_emitter(id, emitter) {
                    Err(error) if error.kind() == ErrorKind::StaleId => Ok(false),
                    changed => changed.map(|()| true).map_err(Into::into),
                }
            }
            (Some(Ok(emitter)), _) => {
                ledger.remove(world, node);
                let parts = vec![Part::Emitter(world.add_emitter(emitter)?)];
                ledger.insert(node, Entry { parts, stamp: 0, placement: DAffine3::IDENTITY });
                Ok(true)
            }
        };
        if outcome != Ok(true) {
            ledger.remove(world, node);
        }
        outcome
    }
}

macro_rules! emitter {
    ($Emitter:ident: $Base:ident, $Interface:ident, $space:ident) => {
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        struct $Emitter {
            #[export]
            kind: Option<Gd<QuarrelKind>>,
            /// It goes off by itself after the last volley.
            #[export]
            #[init(val = true)]
            emitting: bool,
            #[export]
            arrangement: Arrangement,
            /// Of a fan or a cone, from side to side.
            #[export(range = (0.0, 360.0, 0.1, radians_as_degrees))]
            #[init(val = 1.0)]
            angle: f64,
            #[export]
            point_at: NodePath,
            /// The XML itself, or the path of a file.
            #[export(multiline)]
            bulletml: GString,
            #[init(val = Settings::new(&SCHEMAS[Space::$space as usize]))]
            settings: Settings,
            link: Link,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Interface for $Emitter {
            fn on_validate_property(&self, property: &mut PropertyInfo) {
                self.settings.leave_out_unset(property);
            }

            fn physics_process(&mut self, _delta: f64) {
                let mut emitting = self.emitting;
                if !is_in_editor() {
                    self.link.each_frame(self.to_gd().upcast(), |it, member| {
                        self.plan().follow(it, member, emitting).map(|goes_on| emitting = goes_on)
                    });
                }
                if std::mem::replace(&mut self.emitting, emitting) != emitting {
                    // Deferred, so that a handler may start it again, or free it.
                    self.base_mut().call_deferred("emit_signal", &["finished".to_variant()]);
                }
            }
        }

        impl $Emitter {
            fn plan(&self) -> Plan<'_> {
                let Self { kind, arrangement, angle, bulletml, point_at, settings, .. } = self;
                Plan {
                    kind: kind.as_ref(),
                    arrangement: *arrangement,
                    angle: *angle,
                    bulletml,
                    point_at,
                    settings,
                }
            }
        }

        #[godot_api]
        impl $Emitter {
            #[signal]
            fn finished();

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

emitter!(QuarrelEmitter2D: Node2D, INode2D, Flat);
emitter!(QuarrelEmitter3D: Node3D, INode3D, Solid);
