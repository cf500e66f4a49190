//! `[[target]]` and `[[obstacle]]`.

use quarrel::glam::{DQuat, DVec3};
use quarrel::options::Declared;
use quarrel::{ColliderId, Hull, Obstacle, Polygon, Target, Waypoints};

use super::Reader;
use super::names::Layers;
use super::table::Table;
use super::value::Value;
use super::world::tick_at_or_after;
use crate::level::PlacedLevel;
use crate::limits;
use crate::problem::Result;

fn round_target(table: &Table, shape: &str) -> Result<(Target, f64)> {
    let radius = table.optional("radius")?.unwrap_or(0.0);
    let target = match shape {
        "sphere" => Target::sphere(table.required::<DVec3>("position")?, radius),
        _ => table
            .required("ends")
            .map(|[from, to]: [DVec3; 2]| Target::capsule(from, to, radius))?,
    };
    Ok((target, radius))
}

/// A hull or a polygon.
fn of_points<T>(table: &Table, make: fn(Vec<DVec3>) -> quarrel::Result<T>) -> Result<T> {
    make(table.required("points")?).map_err(|error| table.blame(&error))
}

fn origin(table: &Table) -> Result<DVec3> {
    Ok(table.optional("position")?.unwrap_or_default())
}

/// The shapes that obstacles and regions share.
pub(super) enum Solid {
    Plane(DVec3, DVec3),
    Sphere(DVec3, f64),
    Box(DVec3, DVec3),
    Capsule([DVec3; 2], f64),
}

impl Solid {
    pub(super) const SHAPES: [&str; 4] = ["sphere", "box", "capsule", "plane"];

    /// `shape` is a place in [`Solid::SHAPES`].
    pub(super) fn read(table: &Table, shape: usize) -> Result<Self> {
        Ok(match Self::SHAPES[shape] {
            "sphere" => Self::Sphere(table.required("center")?, table.required("radius")?),
            "box" => Self::Box(table.required("center")?, table.required("size")?),
            "capsule" => Self::Capsule(table.required("ends")?, table.required("radius")?),
            _ => Self::Plane(table.required("point")?, table.required("normal")?),
        })
    }
}

/// What targets and obstacles have that is not a plain option.
struct Shared<'a> {
    name: Option<Value<'a>>,
    look: Option<Value<'a>>,
    layers: u32,
    /// With its points, which each piece of a level needs for itself.
    route: Option<(Waypoints, Vec<DVec3>)>,
    remove_at: Option<f64>,
}

impl Shared<'_> {
    fn waypoints(&self, map: impl Fn(DVec3) -> DVec3) -> impl Iterator<Item = Waypoints> {
        self.route
            .iter()
            .map(move |(route, points)| route.clone().points(points.iter().copied().map(&map)))
    }
}

fn route(value: Value) -> Result<(Waypoints, Vec<DVec3>)> {
    let table =
        Table::of(value).map_err(|it| it.help("try `{ points = [[5, 0], [5, 5]], speed = 2 }`"))?;
    let (points, route) = (table.required("points")?, table.options()?);
    table.finish().map(|()| (route, points))
}

impl Reader<'_> {
    pub(super) fn target(&mut self, table: &Table) -> Result<()> {
        let shared = self.shared(table)?;
        let shapes = ["sphere", "capsule", "box", "convex", "polygon"];
        let shape = table.get("shape").map_or(Ok(0), |it| it.place_among(shapes.into_iter()))?;
        let (target, is_point) = match shapes[shape] {
            "box" => (
                Target::cuboid(
                    table.required::<DVec3>("center")?,
                    table.required::<DVec3>("size")?,
                ),
                false,
            ),
            "convex" => {
                (Target::convex(of_points(table, Hull::new)?).position(origin(table)?), false)
            }
            "polygon" => {
                (Target::polygon(of_points(table, Polygon::new)?).position(origin(table)?), false)
            }
            round => round_target(table, round).map(|(target, radius)| (target, radius == 0.0))?,
        };
        let target = table.fill(target, &["layers"])?;
        let mut target =
            shared.waypoints(|point| point).fold(target.layers(shared.layers), Target::waypoints);
        if let Some(body) = table.get("body") {
            let (name, names) = (body.text()?, &mut self.plan.body_names);
            body.check_name(name)?;
            target = target.body(*self.bodies.entry(name.into()).or_insert_with(|| {
                names.push(name.into());
                names.len() as u64 - 1
            }));
        }
        table.finish()?;
        let added = self.plan.world.add_target(target);
        let id = ColliderId::from(added.map_err(|error| table.blame(&error))?);
        self.register(table, &shared, &[id])?;
        let seen = self.point_targets.iter().fold(0, |seen, target| seen | target.0);
        if is_point && shared.layers & !seen != 0 {
            self.point_targets.push((shared.layers, self.plan.collider_names[&id].clone()));
        }
        Ok(())
    }

    pub(super) fn obstacle(&mut self, table: &Table) -> Result<()> {
        let shared = self.shared(table)?;
        let shapes =
            Solid::SHAPES.into_iter().chain(["convex", "polygon", "heightfield", "tiles", "mesh"]);
        let shape = table.require("shape")?;
        let placed = |obstacle: Obstacle| Ok(obstacle.position(origin(table)?));
        let obstacle = match (shape.place_among(shapes)?, shape.text()?) {
            (_, "mesh") => return self.level(table, &shared),
            (_, "heightfield") => placed(Obstacle::heightfield(self.geometry.heightfield(table)?))?,
            (_, "convex") => placed(Obstacle::convex(of_points(table, Hull::new)?))?,
            (_, "polygon") => placed(Obstacle::polygon(of_points(table, Polygon::new)?))?,
            (_, "tiles") => placed(Obstacle::tiles(super::tiles::read(table)?))?,
            (solid, _) => match Solid::read(table, solid)? {
                Solid::Plane(point, normal) => Obstacle::plane(point, normal),
                Solid::Sphere(center, radius) => Obstacle::sphere(center, radius),
                Solid::Box(center, size) => Obstacle::cuboid(center, size),
                Solid::Capsule([from, to], radius) => Obstacle::capsule(from, to, radius),
            },
        };
        let obstacle = table.fill(obstacle.layers(shared.layers), &["layers"])?;
        table.finish()?;
        let added = self
            .plan
            .world
            .add_obstacle(shared.waypoints(|point| point).fold(obstacle, Obstacle::waypoints));
        self.register(table, &shared, &[added.map_err(|error| table.blame(&error))?.into()])
    }

    fn level(&mut self, table: &Table, shared: &Shared) -> Result<()> {
        let (mut level, origin) = (self.geometry.level(table, &self.materials)?, origin(table)?);
        if ["angular_velocity", "one_way"].into_iter().any(|key| table.get(key).is_some()) {
            level = level.in_one_frame().map_err(|error| table.blame(&error))?;
        }
        let materials = self.materials.for_mesh(level.materials(), table.options()?);
        let turn: DQuat = table.optional("rotation_deg")?.unwrap_or_default();
        let like = table.fill(Obstacle::blank().layers(shared.layers), &["layers"])?;
        table.finish()?;
        let (pieces, most) = (level.pieces().len(), limits::LEVEL_WAYPOINTS);
        if shared.route.as_ref().is_some_and(|(_, points)| points.len() > most / pieces) {
            let cause = format!("times the level's {pieces} pieces is past the limit of {most}");
            return Err(table.require("waypoints")?.fault(cause));
        }
        let added = level.add_with(&mut self.plan.world, |piece| {
            let (position, rotation) = piece.pose_in(origin, turn);
            let obstacle =
                like.clone().shaped_as(piece.obstacle()).position(position).rotation(rotation);
            shared
                .waypoints(|point| piece.pose_in(point, turn).0)
                .fold(obstacle, Obstacle::waypoints)
        });
        let ids = added.map_err(|error| table.blame(&error))?;
        for &id in ids.iter().filter(|_| !materials.is_empty()) {
            self.plan.world.set_materials(id, &materials).map_err(|error| table.blame(&error))?;
        }
        self.register(table, shared, &Vec::from_iter(ids.iter().map(|&id| id.into())))?;
        self.plan.levels.add(PlacedLevel { level, ids });
        Ok(())
    }

    fn shared<'a>(&mut self, table: &'a Table) -> Result<Shared<'a>> {
        Ok(Shared {
            name: table.get("name"),
            look: table.get("look"),
            layers: table
                .get("layers")
                .map_or(Ok(Layers::DEFAULT), |it| self.layers.define(&it))?,
            route: table.get("waypoints").map(route).transpose()?,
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
