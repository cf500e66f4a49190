//! `[tank]`, and the shots that it fires.

use quarrel::glam::{DQuat, DVec3};
use quarrel::{Shape, limits};

use super::Reader;
use super::orders::ShotFacts;
use super::table::Table;
use super::value::Value;
use crate::plan::PlannedShot;
use crate::problem::Result;
use crate::tank::{PlannedTank, Stance};

/// What a run calls the latest shell that the player has fired.
const SHELL_NAME: &str = "player";
/// The least and the greatest of a tank's lengths, in metres.
const LENGTHS: [f64; 2] = [1e-3, 1e4];

impl Reader<'_> {
    pub(super) fn tank(&mut self, value: Value) -> Result<()> {
        let table = &Table::of(value).map_err(|fault| fault.help("head it with `[tank]`"))?;
        if self.plan.world.dimensions() != 3 || self.plan.world.up() != DVec3::Y {
            return Err(value.fault("needs a world of 3 dimensions, with +y up"));
        }
        let position: DVec3 = table.required("position")?;
        let size = table.optional("size")?.unwrap_or(DVec3::new(6.0, 1.5, 3.6));
        if size.min_element() < LENGTHS[0] || size.max_element() > LENGTHS[1] {
            let cause = format!("must have 3 numbers from {} to {}", LENGTHS[0], LENGTHS[1]);
            return Err(table.require("size")?.fault(cause));
        }
        let number =
            |key, default, range| table.get(key).map_or(Ok(default), |it| it.within(range));
        let (speeds, turns) = ([0.0, 0.5 * limits::SPEED], [-3600.0, 3600.0]);
        let heading = number("heading_deg", 0.0, turns)?.to_radians();
        let mut tank = PlannedTank {
            start: Stance {
                x: position.x,
                z: position.z,
                heading,
                elevation: 0.4,
                ..Stance::default()
            },
            ground: None,
            origin: position,
            size,
            barrel_length: number("barrel_length", 0.75 * size.x, LENGTHS)?,
            speed: number("speed", 10.0, speeds)?,
            turn_rate: number("turn_rate_deg", 50.0, [0.0, turns[1]])?.to_radians(),
            kind: self.kinds.find(&table.require("kind")?)?.id,
            muzzle_speed: number("muzzle_speed", 50.0, speeds)?,
            spin: table.optional("spin")?.unwrap_or(0.0),
            reload: number("reload", 0.5, [0.0, 3600.0])?,
            script: Vec::new(),
        };
        if let Some(name) = table.get("ground") {
            let ground = self.plan.world.collider(self.colliders.find(&name)?).ok();
            let ground =
                ground.filter(|it| it.rotation == DQuat::IDENTITY && it.velocity == DVec3::ZERO);
            let Some((Shape::Heightfield(field), origin)) =
                ground.map(|it| (it.shape, it.position))
            else {
                return Err(name.fault("must name a heightfield that is neither turned nor moving"));
            };
            (tank.ground, tank.origin) = (Some(field.clone()), origin);
        }
        table.finish()?;

        let kept = tank.keep_on_ground(tank.start);
        if (kept.x, kept.z) != (position.x, position.z) {
            return Err(table
                .require("position")?
                .fault("is past the edge of the tank's `ground`"));
        }
        let pose = tank.pose(&tank.start);
        let shot = tank.shell(&pose);
        self.plan.world.tick_rate_needed(&shot).map_err(|error| table.blame(&error))?;
        let facts = ShotFacts { index: self.plan.shots.len(), steers: false };
        self.shots.define(SHELL_NAME, &value, facts)?;
        self.plan.shots.push(PlannedShot {
            name: Some(SHELL_NAME.into()),
            kind: tank.kind,
            tick: PlannedShot::BY_THE_PLAYER,
            fraction: 0.0,
            shot,
            owner: None,
            position: pose.muzzle,
            launch_velocity: DVec3::ZERO,
            aiming: None,
            briefing: None,
            is_from_tank: true,
        });
        self.plan.tank = Some(tank);
        Ok(())
    }

    /// Where a shot with `position = "tank"` starts. The barrel will point along it by then.
    pub(super) fn muzzle_for(&mut self, table: &Table, at: f64) -> Result<DVec3> {
        let position = table.require("position")?;
        position.choice(&[("tank", ())]).map_err(|it| it.help(r#"try `[0, 0]`, or `"tank"`"#))?;
        let Some(tank) = &mut self.plan.tank else {
            return Err(position.fault("is `tank`, but the scene has no `[tank]`"));
        };
        let velocity: DVec3 = table.required("velocity")?;
        tank.script.push((at, velocity));
        Ok(tank.pose(&tank.pointing(velocity)).muzzle)
    }
}
