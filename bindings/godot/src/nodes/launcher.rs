//! `QuarrelLauncher2D` and `QuarrelLauncher3D`: a muzzle that fires the way it faces.

use godot::prelude::*;
use quarrel::Shot;

use super::link::{Link, Member};
use crate::aiming::best;
use crate::casts::number_of;
use crate::failure::{Result, logged};
use crate::kind::QuarrelKind;
use crate::options::Options;
use crate::simulation::Simulation;

#[derive(Clone)]
pub struct Muzzle {
    pub kind: Option<Gd<QuarrelKind>>,
    pub speed: f64,
}

/// `options`, with the nearest body above the node as the shooter unless they name one.
fn with_shooter(member: &Member, options: &VarDictionary) -> VarDictionary {
    let mut options = options.duplicate_shallow();
    let mut ancestors = std::iter::successors(member.node.get_parent(), |it| it.get_parent());
    if let Some(body) =
        ancestors.find(|it| number_of(it).is_some() || it.get_class().begins_with("QuarrelTarget"))
    {
        options.get_or_insert("shooter", &body.to_variant());
    }
    options
}

impl Muzzle {
    pub fn shot(
        &self,
        simulation: &mut Simulation,
        member: &Member,
        options: &VarDictionary,
    ) -> Result<Shot> {
        let velocity = simulation.space.forward(member.placement) * self.speed;
        simulation.shot(
            self.kind.as_ref(),
            member.placement.translation,
            velocity,
            &with_shooter(member, options),
        )
    }

    /// 0 if the target is out of reach.
    fn fire_at(
        &self,
        simulation: &mut Simulation,
        member: &Member,
        target: &Variant,
        options: &VarDictionary,
    ) -> Result<i64> {
        let mut options = with_shooter(member, options);
        if !["time", "apex", "angle", "arrival_speed"].iter().any(|it| options.contains_key(*it)) {
            options.get_or_insert("speed", self.speed);
        }
        let solutions =
            simulation.aim(self.kind.as_ref(), member.placement.translation, target, &options)?;
        best(solutions).map_or(Ok(0), |it| simulation.fire_solution(Some(it)))
    }
}

macro_rules! launcher {
    ($Launcher:ident: $Base:ident, $Interface:ident, $speed:expr) => {
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Launcher {
            #[export]
            kind: Option<Gd<QuarrelKind>>,
            #[export(range = (0.0, 1000.0, 0.01, or_greater))]
            #[init(val = $speed)]
            speed: f64,
            /// After a shot it fires no other for so long.
            #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
            cooldown: f64,
            wait: f64,
            link: Link,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Interface for $Launcher {
            fn physics_process(&mut self, delta: f64) {
                self.wait -= delta;
            }
        }

        impl $Launcher {
            pub fn muzzle(&self) -> Muzzle {
                Muzzle { kind: self.kind.clone(), speed: self.speed }
            }

            fn launch(
                &mut self,
                fire: impl FnOnce(Muzzle, &mut Simulation, &Member) -> Result<i64>,
            ) -> i64 {
                let is_ready = self.wait < crate::simulation::ROUNDING;
                let fired =
                    || {
                        logged(self.link.with(self.to_gd().upcast(), |it, member| {
                            fire(self.muzzle(), it, member)
                        }))
                    };
                let shot = is_ready.then(fired).flatten().unwrap_or(0);
                if shot != 0 {
                    self.wait = self.cooldown;
                }
                shot
            }
        }

        #[godot_api]
        impl $Launcher {
            #[func]
            fn fire(&mut self, #[opt(default = Options::default())] options: Options) -> i64 {
                self.launch(|muzzle, it, member| {
                    let shot = muzzle.shot(it, member, options.values())?;
                    it.fire(shot)
                })
            }

            #[func]
            fn fire_at(
                &mut self,
                target: Variant,
                #[opt(default = Options::default())] options: Options,
            ) -> i64 {
                self.launch(|muzzle, it, member| {
                    muzzle.fire_at(it, member, &target, options.values())
                })
            }
        }
    };
}

launcher!(QuarrelLauncher2D: Node2D, INode2D, 600.0);
launcher!(QuarrelLauncher3D: Node3D, INode3D, 20.0);
