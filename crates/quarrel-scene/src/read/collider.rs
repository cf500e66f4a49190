//! `[[target]]` and `[[obstacle]]`.

use quarrel::glam::{DQuat, DVec3};
use quarrel::{ColliderId, IntoRotation, Obstacle, Repeat, Target, Waypoints};

use super::Reader;
use super::geometry::Geometry;
use super::names::Layers;
use super::table::{Table, set_keys};
use super::value::{FromValue, Value};
use super::world::tick_at_or_after;
use crate::level::PlacedLevel;
use crate::problem::Result;
use crate::{Level, limits};

type ReadTarget = fn(&Table, f64) -> Result<Target>;
type ReadObstacle = fn(&Table, &mut Geometry) -> Result<Shaped>;

/// What the keys of an obstacle's shape give.
enum Shaped {
    One(Box<Obstacle>),
    /// With the position of its origin.
    Level(Level, DVec3),
}

fn one(obstacle: Obstacle) -> Result<Shaped> {
    Ok(Shaped::One(obstacle.into()))
}

const TARGET_SHAPES: [(&str, ReadTarget); 2] = [
    ("sphere", |table, radius| Ok(Target::sphere(table.required::<DVec3>("position")?, radius))),
    ("capsule", |table, radius| {
        table.required("ends").map(|[from, to]: [DVec3; 2]| Target::capsule(from, to, radius))
    }),
];

const OBSTACLE_SHAPES: [(&str, ReadObstacle); 7] = [
    ("plane", |table, _| {
        one(Obstacle::plane(table.required::<DVec3>("point")?, table.required::<DVec3>("normal")?))
    }),
    ("sphere", |table, _| {
        one(Obstacle::sphere(table.required::<DVec3>("center")?, table.required("radius")?))
    }),
    ("box", |table, _| {
        one(Obstacle::cuboid(table.required::<DVec3>("center")?, table.required::<DVec3>("size")?))
    }),
    ("capsule", |table, _| {
        let [from, to]: [DVec3; 2] = table.required("ends")?;
        one(Obstacle::capsule(from, to, table.required("radius")?))
    }),
    ("heightfield", |table, geometry| {
        placed(table, Obstacle::heightfield(geometry.heightfield(table)?))
    }),
    ("mesh", |table, geometry| {
        Ok(Shaped::Level(geometry.level(table)?, table.optional("position")?.unwrap_or_default()))
    }),
    ("tiles", |table, _| placed(table, Obstacle::tiles(super::tiles::read(table)?))),
];

fn placed(table: &Table, mut obstacle: Obstacle) -> Result<Shaped> {
    set_keys!(table, obstacle, { position: DVec3 });
    one(obstacle)
}

/// The keys that targets and obstacles share.
struct Shared<'a> {
    name: Option<Value<'a>>,
    look: Option<Value<'a>>,
    velocity: DVec3,
    acceleration: DVec3,
    rotation: DQuat,
    layers: u32,
    tag: u64,
    sensor: bool,
    restitution_scale: f64,
    friction_scale: f64,
    waypoints: Option<Route>,
    remove_at: Option<f64>,
}

/// Targets and obstacles have the same setters, but no trait in common.
macro_rules! with_shared {
    ($collider:expr, $shared:expr) => {
        with_shared!($collider.rotation($shared.rotation), $shared, |point| point)
    };
    // For one that is turned already, and whose waypoints are mapped.
    ($collider:expr, $shared:expr, $map:expr) => {{
        let collider = $collider
            .velocity($shared.velocity)
            .acceleration($shared.acceleration)
            .layers($shared.layers)
            .tag($shared.tag)
            .sensor($shared.sensor)
            .restitution_scale($shared.restitution_scale)
            .friction_scale($shared.friction_scale);
        match &$shared.waypoints {
            Some(route) => collider.waypoints(route.mapped($map)),
            None => collider,
        }
    }};
}

impl Reader<'_> {
    pub(super) fn target(&mut self, table: &Table) -> Result<()> {
        let shared = self.shared(table)?;
        let radius = table.optional("radius")?.unwrap_or(0.0);
        let shape = table.get("shape").map(|shape| shape.choice(&TARGET_SHAPES)).transpose()?;
        let mut target = shape.unwrap_or(TARGET_SHAPES[0].1)(table, radius)?;
        if let Some(body) = table.get("body") {
            let (name, next) = (body.text()?, self.bodies.len() as u64);
            body.check_name(name)?;
            target = target.body(*self.bodies.entry(name.into()).or_insert(next));
        }
        table.finish()?;
        let added = self.plan.world.add_target(with_shared!(target, shared));
        let id = ColliderId::from(added.map_err(|error| table.blame(&error))?);
        self.register(table, &shared, &[id])?;
        let seen = self.point_targets.iter().fold(0, |seen, target| seen | target.0);
        if radius == 0.0 && shared.layers & !seen != 0 {
            self.point_targets.push((shared.layers, self.plan.collider_names[&id].clone()));
        }
        Ok(())
    }

    pub(super) fn obstacle(&mut self, table: &Table) -> Result<()> {
        let shared = self.shared(table)?;
        let read_shape = table.require("shape")?.choice(&OBSTACLE_SHAPES)?;
        let shaped = read_shape(table, &mut self.geometry)?;
        table.finish()?;
        match shaped {
            Shaped::One(obstacle) => {
                let added = self.plan.world.add_obstacle(with_shared!(obstacle, shared));
                self.register(table, &shared, &[added.map_err(|error| table.blame(&error))?.into()])
            }
            Shaped::Level(level, position) => self.level(table, &shared, level, position),
        }
    }

    fn level(&mut self, table: &Table, shared: &Shared, level: Level, origin: DVec3) -> Result<()> {
        let (pieces, most) = (level.pieces().len(), limits::LEVEL_WAYPOINTS);
        if shared.waypoints.as_ref().is_some_and(|route| route.points.len() > most / pieces) {
            let cause = format!("times the level's {pieces} pieces is past the limit of {most}");
            return Err(table.require("waypoints")?.fault(cause));
        }
        let added = level.add_with(&mut self.plan.world, |piece| {
            let (position, rotation) = piece.pose_in(origin, shared.rotation);
            let obstacle = piece.obstacle().position(position).rotation(rotation);
            with_shared!(obstacle, shared, |point| piece.pose_in(point, shared.rotation).0)
        });
        let ids = added.map_err(|error| table.blame(&error))?;
        self.register(table, shared, &Vec::from_iter(ids.iter().map(|&id| id.into())))?;
        self.plan.levels.add(PlacedLevel { level, ids });
        Ok(())
    }

    fn shared<'a>(&mut self, table: &'a Table) -> Result<Shared<'a>> {
        Ok(Shared {
            name: table.get("name"),
            look: table.get("look"),
            velocity: table.optional("velocity")?.unwrap_or_default(),
            acceleration: table.optional("acceleration")?.unwrap_or_default(),
            rotation: table.optional("rotation_deg")?.unwrap_or_default(),
            layers: table
                .get("layers")
                .map_or(Ok(Layers::DEFAULT), |it| self.layers.define(&it))?,
            tag: table.optional("tag")?.unwrap_or_default(),
            sensor: table.optional("sensor")?.unwrap_or(false),
            restitution_scale: table.optional("restitution_scale")?.unwrap_or(1.0),
            friction_scale: table.optional("friction_scale")?.unwrap_or(1.0),
            waypoints: table.optional("waypoints")?,
            remove_at: table.get("remove_at").map(|time| time.not_negative()).transpose()?,
        })
    }

    /// The name stands for the first of the ids, and all of them go by it.
    fn register(&mut self, table: &Table, shared: &Shared, ids: &[ColliderId]) -> Result<()> {
        let name = match &shared.name {
            Some(value) => value.text()?.to_owned(),
            None => table.value.path.to_string(),
        };
        self.colliders.define(&name, shared.name.as_ref().unwrap_or(&table.value), ids[0])?;
        for &id in ids {
            self.plan.collider_names.insert(id, name.clone());
            self.collider_look(id, shared.look)?;
            if let Some(seconds) = shared.remove_at {
                let tick = tick_at_or_after(seconds, self.plan.world.tick_rate());
                self.plan.removals.push((tick, id));
                self.removal_ticks.insert(id, tick);
            }
        }
        Ok(())
    }
}

/// Waypoints, of which each piece of a level needs its own.
struct Route {
    points: Vec<DVec3>,
    speed: f64,
    repeat: Repeat,
}

impl Route {
    fn mapped(&self, map: impl Fn(DVec3) -> DVec3) -> Waypoints {
        Waypoints::new(self.points.iter().copied().map(map), self.speed).repeat(self.repeat)
    }
}

impl FromValue for Route {
    fn from_value(value: &Value) -> Result<Self> {
        let help = "try `{ points = [[5, 0], [5, 5]], speed = 2 }`";
        let table = Table::of(*value).map_err(|fault| fault.help(help))?;
        let repeats = [
            ("never", Repeat::Never),
            ("loop", Repeat::Loop),
            ("back_and_forth", Repeat::BackAndForth),
        ];
        let repeat = table.get("repeat").map_or(Ok(Repeat::Never), |it| it.choice(&repeats))?;
        let (points, speed) = (table.required("points")?, table.required("speed")?);
        table.finish().map(|()| Self { points, speed, repeat })
    }
}

/// Degrees about z, or about the world's x, then y, then z.
impl FromValue for DQuat {
    fn from_value(value: &Value) -> Result<Self> {
        let degrees = if value.is_array() { value.read()? } else { [0.0, 0.0, value.read()?] };
        // The engine's sine and cosine of the half angle, and a product that is written out, are
        // the same on every platform. Those of `std` and `glam` are not.
        let [(sx, cx), (sy, cy), (sz, cz)] = degrees.map(|angle: f64| {
            let about_z = angle.to_radians().into_rotation();
            (about_z.z, about_z.w)
        });
        Ok(Self::from_xyzw(
            sx * cy * cz - cx * sy * sz,
            cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz,
        ))
    }
}
