//! Aiming shots, and Godot's own rigid bodies.

use godot::prelude::*;
use quarrel::glam::DVec3;
use quarrel::{Aim, Kind, Mark, Shot, Solution, Stepper, World, WorldDef};

use crate::failure::{Failure, Result};
use crate::kind::QuarrelKind;
use crate::simulation::{Simulation, physics_rate};
use crate::space::{Space, number, object_in, placement, vector};

/// `DAMP_MODE_COMBINE`, in both spaces.
const COMBINE: f64 = 0.0;

#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct QuarrelSolution {
    #[var(no_set)]
    velocity: Variant,
    /// Where the shot meets its target.
    #[var(no_set)]
    position: Variant,
    #[var(no_set)]
    time: f64,
    #[var(no_set)]
    elevation: f64,
    #[var(no_set)]
    blocked: bool,
    /// In all its bits, with the node of the world whose kinds it names.
    shot: Option<(Shot, InstanceId)>,
}

impl QuarrelSolution {
    fn new(space: Space, found: &Solution, blocked: bool, host: Option<InstanceId>) -> Gd<Self> {
        Gd::from_object(Self {
            velocity: space.vector(found.velocity()),
            position: space.vector(found.position()),
            time: found.time(),
            elevation: found.elevation(),
            blocked,
            shot: host.map(|it| (found.shot(), it)),
        })
    }
}

/// The first that is clear, or else the first.
pub fn best(solutions: Vec<Gd<QuarrelSolution>>) -> Option<Gd<QuarrelSolution>> {
    solutions.into_iter().min_by_key(|it| it.bind().blocked)
}

/// A node's or a point's place, with a body's velocity.
fn plain_mark(target: &Variant) -> Result<Mark> {
    let Ok(node) = target.try_to::<Gd<Node>>() else {
        return vector("target", target).map(Mark::at);
    };
    let placed = placement(&node).ok_or("`target` must be a 2D or 3D node in the tree")?;
    let velocity =
        ["linear_velocity", "velocity"].iter().find_map(|it| vector(it, &node.get(*it)).ok());
    Ok(Mark::at(placed.translation).velocity(velocity.unwrap_or_default()))
}

fn fill_aim(shot: Shot, mut mark: Mark, reader: &mut crate::options::Reader) -> Result<Aim> {
    if let Some(velocity) = reader.take("target_velocity") {
        mark = mark.velocity(vector("target_velocity", &velocity)?);
    }
    reader.fill(Aim::like(shot, mark))
}

impl Simulation {
    pub fn aim(
        &mut self,
        kind: Option<&Gd<QuarrelKind>>,
        from: DVec3,
        target: &Variant,
        options: &VarDictionary,
    ) -> Result<Vec<Gd<QuarrelSolution>>> {
        self.catch_up();
        let mark = self.target(target).map(Mark::from).or_else(|_| plain_mark(target))?;
        let shot = self.plain_shot(kind, from, DVec3::ZERO, options)?;
        let aim =
            self.read(options, |reader| fill_aim(self.fill_shot(shot, reader)?, mark, reader))?;
        let checks =
            options.get("check_obstacles").is_none_or(|it| it.booleanize()) && self.begin_casts();
        let solutions = self.world.aim(aim)?;
        let each = solutions.all().iter().map(|it| {
            let blocked =
                it.is_blocked() || (checks && self.meets_the_scene(it, object_in(target))?);
            Ok(QuarrelSolution::new(self.space, it, blocked, Some(self.host)))
        });
        each.collect()
    }

    /// The engine cannot see Godot's colliders, so the arc is flown among them.
    fn meets_the_scene(&mut self, solution: &Solution, target: Option<InstanceId>) -> Result<bool> {
        let path = self.flight_of(solution.shot(), solution.time())?;
        let is_early = |it: &quarrel::Event| {
            // A sphere that is aimed at a spot on a surface touches that a little short of it.
            let reach = 4.0 * it.position().distance(it.contact_point()) + self.caster.skin;
            it.position().distance(solution.position()) > reach
        };
        Ok(path.first_hit().is_some_and(|it| {
            is_early(it) && (target.is_none() || self.node_of(it.other()) != target)
        }))
    }

    pub fn fire_solution(&mut self, solution: Option<Gd<QuarrelSolution>>) -> Result<i64> {
        let shot = solution.and_then(|it| it.bind().shot).filter(|(_, host)| *host == self.host);
        self.fire(shot.ok_or("`solution` must come from this world's `aim`")?.0)
    }

    /// Flies the body as Godot would, in a world of its own.
    pub fn aim_body(
        &self,
        body: Option<Gd<Node>>,
        target: &Variant,
        options: &VarDictionary,
    ) -> Result<Vec<Gd<QuarrelSolution>>> {
        let (space, class) = (self.space, self.space.pick("RigidBody2D", "RigidBody3D"));
        let placed =
            body.filter(|it| it.is_class(class)).and_then(|it| Some((placement(&it)?, it)));
        let (placed, body) =
            placed.ok_or_else(|| Failure(format!("`body` must be a {class} in the tree")))?;
        let property = |name| number(name, &body.get(name));
        let mut damping = property("linear_damp")?;
        if property("linear_damp_mode")? == COMBINE {
            damping += number("default_linear_damp", &space.setting("default_linear_damp"))?;
        }
        let def = WorldDef::default().stepper(Stepper::Godot).tick_rate(physics_rate());
        let mut world =
            World::new(def.dimensions(self.world.dimensions()).gravity(space.project_gravity()?))?;
        let kind = world
            .add_kind(Kind::new().damping(damping).gravity_scale(property("gravity_scale")?))?;
        let (shot, mark) = (Shot::new(kind, placed.translation, DVec3::ZERO), plain_mark(target)?);
        let solutions = world.aim(self.read(options, |reader| fill_aim(shot, mark, reader))?)?;
        Ok(solutions.all().iter().map(|it| QuarrelSolution::new(space, it, false, None)).collect())
    }
}
