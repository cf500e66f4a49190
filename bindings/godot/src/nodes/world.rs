//! `QuarrelWorld2D` and `QuarrelWorld3D`: the calls that scripts make.

use std::sync::LazyLock;

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use quarrel::WorldDef;
use quarrel::glam::DVec3;

use super::host::{Host, Listeners, Setup};
use crate::aiming::{QuarrelSolution, best};
use crate::event::QuarrelEvent;
use crate::failure::{Result, logged};
use crate::is_in_editor;
use crate::kind::QuarrelKind;
use crate::options::{Options, Schema};
use crate::prediction::QuarrelPrediction;
use crate::shots::shot_id;
use crate::simulation::{Collisions, PIXELS_PER_METRE, Simulation};
use crate::snapshot::QuarrelSnapshot;
use crate::space::{Point, Space};

/// A world steps after the nodes of the default priority, which move things and fire.
const LATE: i32 = 1000;

/// Other nodes find a world in this group.
pub const GROUP: &str = "quarrel_worlds";

pub static SCHEMAS: LazyLock<[Schema; 2]> = LazyLock::new(|| {
    let [flat, solid] = [("QuarrelWorld2D", Space::Flat), ("QuarrelWorld3D", Space::Solid)].map(
        |(class, space)| {
            let schema = Schema::new(class, space).with::<WorldDef>(&["dimensions"]);
            schema.defaulting("gravity", None, "the project's").defaulting(
                "tick_rate",
                None,
                "the project's",
            )
        },
    );
    [
        flat.defaulting("units_per_meter", Some(PIXELS_PER_METRE), "100").defaulting(
            "up",
            None,
            "up the screen",
        ),
        solid,
    ]
});

type Kind = Option<Gd<QuarrelKind>>;

macro_rules! world {
    ($World:ident: $Base:ident, $Interface:ident, $Vector:ident, $Vectors:ident, $Bounds:ident, $space:ident) => {
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $World {
            #[export]
            collisions: Collisions,
            /// A shot that leaves these ends. With no size there are none.
            #[export]
            bounds: $Bounds,
            /// Turn it off to call `step` yourself.
            #[export]
            #[init(val = true)]
            auto_step: bool,
            #[init(val = Host::new(&SCHEMAS[Space::$space as usize]))]
            host: Host,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Interface for $World {
            fn on_validate_property(&self, property: &mut PropertyInfo) {
                self.host.settings.leave_out_unset(property);
            }

            fn enter_tree(&mut self) {
                let mut base = self.base_mut();
                base.add_to_group(GROUP);
                if !is_in_editor() && base.get_physics_process_priority() == 0 {
                    base.set_physics_process_priority(LATE);
                }
            }

            #[func(gd_self)]
            fn physics_process(this: Gd<Self>, delta: f64) {
                let world = this.bind();
                if world.auto_step && !is_in_editor() {
                    let signals = world.host.advance(world.setup(), delta, Listeners::of(&this));
                    drop(world);
                    signals.emit(this.upcast());
                }
            }

            #[func(gd_self)]
            fn process(this: Gd<Self>, _delta: f64) {
                if !is_in_editor() {
                    this.bind().host.draw();
                }
            }
        }

        impl $World {
            fn setup(&self) -> Setup {
                let corners = [self.bounds.position.wide(), self.bounds.end().wide()];
                let bounds = (self.bounds.size != $Vector::ZERO).then_some(corners);
                Setup { node: self.base().instance_id(), collisions: self.collisions, bounds }
            }

            pub fn with<T>(&self, work: impl FnOnce(&mut Simulation) -> Result<T>) -> Result<T> {
                self.host.with(self.setup(), work)
            }

            /// A refusal is logged, and the script gets null, 0 or an empty array.
            fn or_log<T: Default>(&self, work: impl FnOnce(&mut Simulation) -> Result<T>) -> T {
                logged(self.with(work)).unwrap_or_default()
            }
        }

        #[godot_api]
        impl $World {
            #[signal]
            fn hit(event: Gd<QuarrelEvent>);

            #[signal]
            fn events(batch: Array<Gd<QuarrelEvent>>);

            #[func]
            fn _get_option(&self, index: i64) -> Variant {
                self.host.settings.get(index)
            }

            #[func]
            fn _set_option(&mut self, index: i64, value: Variant) {
                logged(self.host.set_option(index, &value));
            }

            #[func]
            fn reset(&mut self) {
                self.host.reset();
            }

            #[func]
            fn add_kind(&self, kind: Kind) {
                self.or_log(|it| it.kind(kind.as_ref()).map(drop));
            }

            #[func]
            fn fire(
                &self,
                kind: Kind,
                position: $Vector,
                velocity: $Vector,
                #[opt(default = Options::default())] options: Options,
            ) -> i64 {
                self.or_log(|it| {
                    let shot =
                        it.shot(kind.as_ref(), position.wide(), velocity.wide(), options.values())?;
                    it.fire(shot)
                })
            }

            #[func]
            fn fire_many(
                &self,
                kind: Kind,
                positions: $Vectors,
                velocities: $Vectors,
                #[opt(default = Options::default())] options: Options,
            ) -> PackedInt64Array {
                let wide =
                    |all: $Vectors| all.as_slice().iter().map(|it| it.wide()).collect::<Vec<_>>();
                self.or_log(|it| {
                    let like =
                        it.shot(kind.as_ref(), DVec3::ZERO, DVec3::ZERO, options.values())?;
                    it.fire_many(like, &wide(positions), &wide(velocities))
                })
            }

            #[func]
            fn fire_solution(&self, solution: Option<Gd<QuarrelSolution>>) -> i64 {
                self.or_log(|it| it.fire_solution(solution))
            }

            #[func]
            fn get_shot(&self, shot: i64) -> VarDictionary {
                self.or_log(|it| Ok(it.shot_state(shot)))
            }

            #[func]
            fn change_shot(&self, shot: i64, changes: VarDictionary) {
                self.or_log(|it| it.change_shot(shot, &changes));
            }

            #[func]
            fn remove_shot(&self, shot: i64) -> bool {
                self.or_log(|it| Ok(shot_id(shot).is_ok_and(|id| it.world.remove_shot(id).is_ok())))
            }

            #[func]
            fn get_shot_count(&self) -> i64 {
                self.or_log(|it| Ok(it.world.shot_count() as i64))
            }

            #[func]
            fn get_positions(&self, kind: Kind) -> $Vectors {
                self.or_log(|it| Ok(it.positions(kind.as_ref())?.to()))
            }

            #[func]
            fn get_shots_within(&self, center: $Vector, radius: f64) -> PackedInt64Array {
                self.or_log(|it| it.shots_within(center.wide(), radius))
            }

            #[func]
            fn remove_shots_within(&self, center: $Vector, radius: f64) -> $Vectors {
                self.or_log(|it| Ok(it.remove_shots_within(center.wide(), radius)?.to()))
            }

            #[func]
            fn aim(
                &self,
                kind: Kind,
                from: $Vector,
                target: Variant,
                options: VarDictionary,
            ) -> Option<Gd<QuarrelSolution>> {
                best(self.or_log(|it| it.aim(kind.as_ref(), from.wide(), &target, &options)))
            }

            #[func]
            fn aim_all(
                &self,
                kind: Kind,
                from: $Vector,
                target: Variant,
                options: VarDictionary,
            ) -> Array<Gd<QuarrelSolution>> {
                self.or_log(|it| it.aim(kind.as_ref(), from.wide(), &target, &options))
                    .into_iter()
                    .collect()
            }

            #[func]
            fn aim_body(
                &self,
                body: Option<Gd<Node>>,
                target: Variant,
                options: VarDictionary,
            ) -> Option<Gd<QuarrelSolution>> {
                best(self.or_log(|it| it.aim_body(body, &target, &options)))
            }

            #[func]
            fn predict(
                &self,
                kind: Kind,
                position: $Vector,
                velocity: $Vector,
                seconds: f64,
                #[opt(default = Options::default())] options: Options,
            ) -> Option<Gd<QuarrelPrediction>> {
                self.or_log(|it| {
                    let shot =
                        it.shot(kind.as_ref(), position.wide(), velocity.wide(), options.values())?;
                    it.predict(shot, seconds).map(Some)
                })
            }

            #[func]
            fn cast(
                &self,
                from: $Vector,
                to: $Vector,
                #[opt(default = 0.0)] radius: f64,
                #[opt(default = u32::MAX)] layers: u32,
            ) -> VarDictionary {
                self.or_log(|it| it.cast(from.wide(), to.wide(), radius, layers))
            }

            #[func]
            fn find_targets(
                &self,
                center: $Vector,
                #[opt(default = Options::default())] options: Options,
            ) -> Array<VarDictionary> {
                self.or_log(|it| it.find_targets(center.wide(), options.values()))
            }

            #[func]
            fn add_target(
                &self,
                position: $Vector,
                radius: f64,
                #[opt(default = Options::default())] options: Options,
            ) -> i64 {
                self.or_log(|it| it.add_target(position.wide(), radius, options.values()))
            }

            #[func]
            fn move_target(&self, target: i64, position: $Vector) {
                self.or_log(|it| {
                    Ok(it.world.move_to(it.target(&target.to_variant())?, position.wide())?)
                });
            }

            #[func]
            fn remove_target(&self, target: i64) {
                self.or_log(|it| Ok(it.world.remove_collider(it.target(&target.to_variant())?)?));
            }

            #[func]
            fn add_terrain(&self, columns: u32, heights: PackedFloat32Array, size: Vector2) {
                self.or_log(|it| it.add_terrain(columns, heights.as_slice(), size.wide()));
            }

            #[func]
            fn teleport(&self, node: Option<Gd<Node>>) {
                self.or_log(|it| it.teleport(node));
            }

            #[func]
            fn step(&self, #[opt(default = 1)] ticks: u32) -> Array<Gd<QuarrelEvent>> {
                self.or_log(|it| it.step(ticks.into(), None).map(|events| it.events(&events)))
            }

            #[func]
            fn step_with(&self, cast: Callable) -> Array<Gd<QuarrelEvent>> {
                self.or_log(|it| it.step(1, Some(&cast)).map(|events| it.events(&events)))
            }

            #[func]
            fn get_tick(&self) -> i64 {
                self.or_log(|it| Ok(it.world.tick() as i64))
            }

            #[func]
            fn get_hash(&self) -> GString {
                self.or_log(|it| Ok(format!("{:016x}", it.world.hash()).as_str().into()))
            }

            #[func]
            fn snapshot(&self) -> Option<Gd<QuarrelSnapshot>> {
                self.or_log(|it| Ok(Some(it.snapshot())))
            }

            #[func]
            fn restore(&self, snapshot: Option<Gd<QuarrelSnapshot>>) {
                self.or_log(|it| it.restore(snapshot));
            }

            #[func]
            fn save(&self) -> PackedByteArray {
                self.or_log(|it| Ok(it.save()))
            }

            #[func]
            fn load(&self, bytes: PackedByteArray) -> bool {
                self.or_log(|it| it.load(bytes.as_slice()).map(|()| true))
            }
        }
    };
}

world!(QuarrelWorld2D: Node2D, INode2D, Vector2, PackedVector2Array, Rect2, Flat);
world!(QuarrelWorld3D: Node3D, INode3D, Vector3, PackedVector3Array, Aabb, Solid);
