//! From a run to a draw list.

mod backdrop;
mod canvas;
mod colliders;
mod fields;
mod ground;
mod guides;
mod lighting;
mod models;
mod particles;
mod pitch;
mod scenery;
mod shots;
mod solid;
mod tank;
mod tracks;

use std::collections::HashMap;
use std::sync::Arc;

use quarrel::glam::{DVec3, Vec3, Vec3A};
use quarrel::{ColliderId, ColliderState, Role, Shape, ShotState};
use quarrel_fx::Player;
use quarrel_scene::{Model, Run};

use self::canvas::Canvas;
use self::ground::Ground;
use self::lighting::Lighting;
use self::models::{Figure, least_points};
use self::scenery::Scenery;
use self::solid::facing;
use self::tracks::Tracks;
use crate::camera::{enclosure, widest};
use crate::color::opaque;
use crate::shown::shown;
use crate::{Camera, DrawList};

const MOST_SHADOWS: usize = 100;

/// Draws a run. It keeps baked scenery, which clones share, and the trails of shots.
///
/// ```
/// use quarrel_draw::{Camera, DrawList, Frame, Painter};
/// use quarrel_scene::{Run, Scene};
///
/// let mut run = Run::new(Scene::open("grenades")?);
/// let (camera, mut painter) = (Camera::of(&run), Painter::new(&run));
/// run.step();
/// painter.follow(&run);
///
/// let mut list = DrawList::default();
/// painter.draw(&Frame::new(&run, &camera, [160, 90]), &mut list);
/// assert_eq!(list.rasterize(2).size(), [160, 90]); // or hand the list to a GPU
/// # Ok::<(), quarrel_scene::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct Painter {
    scenery: Arc<HashMap<ColliderId, Scenery>>,
    tracks: Tracks,
    lighting: Lighting,
    /// The least distance that haze reckons with, so that a close camera still sees the scenery.
    scale: f32,
}

/// What one frame is to show.
pub struct Frame<'a> {
    run: &'a Run,
    camera: &'a Camera,
    size: [u32; 2],
    interpolation: f64,
    effects: Option<&'a Player>,
    arcs: Vec<&'a [DVec3]>,
    marks: Vec<DVec3>,
}

impl<'a> Frame<'a> {
    /// The run as it is now, in a picture of this width and height in pixels.
    pub fn new(run: &'a Run, camera: &'a Camera, size: [u32; 2]) -> Self {
        let (arcs, marks) = Default::default();
        Self { run, camera, size, interpolation: 1.0, effects: None, arcs, marks }
    }

    /// Adds the particles of the player's latest [`draw`](Player::draw).
    pub fn effects(self, effects: &'a Player) -> Self {
        Self { effects: Some(effects), ..self }
    }

    /// Shows the moment that is this share of the way through the last tick, from 0 to 1.
    pub fn interpolation(self, share: f64) -> Self {
        Self { interpolation: if share < 1.0 { share.max(0.0) } else { 1.0 }, ..self }
    }

    /// Adds a predicted path, with a ring at its end.
    pub fn arc(mut self, points: &'a [DVec3]) -> Self {
        self.arcs.push(points);
        self
    }

    /// Adds a cross.
    pub fn mark(mut self, at: DVec3) -> Self {
        self.marks.push(at);
        self
    }

    /// Seconds from the moment shown to the world's.
    fn lag(&self) -> f64 {
        ((1.0 - self.interpolation) / self.run.world().tick_rate()).min(self.run.world().time())
    }

    fn time(&self) -> f64 {
        self.run.world().time() - self.lag()
    }

    fn place_of(&self, shot: &ShotState) -> DVec3 {
        shot.position - shot.velocity * self.lag()
    }
}

impl Painter {
    /// Bakes the run's scenery.
    pub fn new(run: &Run) -> Self {
        let lighting = Lighting::of(run.world());
        let scale = widest(run) / 4.0;
        let (scenery, tracks) = Default::default();
        let mut painter = Self { scenery, tracks, lighting, scale: scale as f32 };
        painter.follow(run);
        painter
    }

    /// Catches up with the run. Call it after each tick, or trails will cut corners.
    pub fn follow(&mut self, run: &Run) {
        self.tracks.follow(run);
        let is_flat = run.world().dimensions() == 2;
        // Instances that are turned alike are lit alike.
        let mut twins = HashMap::new();
        for collider in shown(run.world()) {
            if self.scenery.get(&collider.id).is_some_and(|baked| baked.fits(&collider)) {
                continue;
            }
            let look = run.scene().collider_look(collider.id);
            let bake = || Scenery::bake(&collider, look, self.lighting, is_flat);
            let baked = match Scenery::likeness(&collider, look) {
                Some(likeness) => twins.entry(likeness).or_insert_with(bake).clone(),
                None => bake(),
            };
            if let Some(baked) = baked {
                Arc::make_mut(&mut self.scenery).insert(collider.id, baked);
            }
        }
    }

    /// Replaces what `list` holds, and reuses its memory.
    pub fn draw(&self, frame: &Frame, list: &mut DrawList) {
        let (scene, world) = (frame.run.scene(), frame.run.world());
        list.size = frame.size;
        let canvas = &mut Canvas::new(list, frame.camera, self.lighting);
        let (ground, mut figures) = (Ground::of(world), Vec::new());
        let game = frame.run.match_view().map(|game| {
            let ids = scene.kinds().flat_map(|kind| world.shots(kind.0).into_iter().flatten());
            let mut shots = ids.filter_map(|id| world.shot(id).ok());
            let ball = shots.find(|it| it.position.truncate() == game.ball);
            let ball = ball.map(|it| frame.place_of(&it));
            (canvas.place(ball.unwrap_or(game.ball.extend(0.0))), game)
        });
        match &game {
            Some((ball, game)) => pitch::draw_ground(canvas, game, *ball, frame.lag()),
            None => backdrop::draw(canvas, backdrop::of(frame.run), self.scale),
        }

        fields::draw(canvas, world);

        // A pitch has drawn its own walls.
        let is_wall =
            |it: &ColliderState| game.is_some() && matches!(it.shape, Shape::Plane { .. });
        let colliders = || shown(world).filter(|it| !is_wall(it));
        for collider in colliders().filter(|it| it.role != Role::Sensor) {
            self.draw_collider(canvas, frame, collider, &mut figures);
        }
        frame.run.tank().iter().for_each(|tank| tank::draw(canvas, &ground, tank));
        shots::draw(canvas, frame, &self.tracks, &mut figures);
        // In 3D, bodies go first and depth sorts them. In 2D they go over their trails and flames.
        if !canvas.is_flat {
            figures.iter().for_each(|figure| figure.draw_body(canvas));
            cast_shadows(canvas, &ground, frame, &figures);
        }
        // Sensors are clear, so they come after all that can show through them.
        for collider in colliders().filter(|it| it.role == Role::Sensor) {
            let first = figures.len();
            self.draw_collider(canvas, frame, collider, &mut figures);
            if let Some(figure) = figures.get(first).filter(|_| !canvas.is_flat) {
                figure.draw_body(canvas);
            }
        }
        let head = |id| world.shot(id).ok().map(|shot| frame.place_of(&shot));
        self.tracks.draw(canvas, frame.time(), head, |kind| shots::color_of(scene, kind));
        frame.arcs.iter().for_each(|points| guides::arc(canvas, &ground, points));
        frame.effects.iter().for_each(|effects| particles::draw(canvas, effects));
        figures.iter().for_each(|figure| figure.draw_lights(canvas, frame.time()));
        if canvas.is_flat {
            stack(canvas, figures);
        }
        if let Some((ball, game)) = &game {
            pitch::draw_top(canvas, game, *ball, scene.unit());
        }
        frame.marks.iter().for_each(|&at| guides::cross(canvas, canvas.place(at), guides::MARK));
        canvas.end();
    }

    /// One that has a model is added to `figures` instead.
    fn draw_collider(
        &self,
        canvas: &mut Canvas,
        frame: &Frame,
        mut collider: ColliderState,
        figures: &mut Vec<Figure>,
    ) {
        collider.position -= collider.velocity * frame.lag();
        let look = frame.run.scene().collider_look(collider.id);
        let color = look.color.map_or_else(|| colliders::default_color(canvas, &collider), opaque);
        match (look.model, self.scenery.get(&collider.id)) {
            (Some(Model::Hidden), _) => {}
            (Some(model), _) => {
                let at = canvas.place(collider.position);
                let own = enclosure(collider.shape).map(|(low, high)| (high - low).max_element());
                let size = look.size.or(own).unwrap_or(0.0) as f32;
                let size = size.max(canvas.point_at(at) * least_points(model));
                let nose = collider.velocity.normalize_or(collider.rotation * DVec3::X).as_vec3();
                let place = facing(at, nose, self.lighting.zenith, size);
                let throttle = f32::from(collider.velocity != DVec3::ZERO);
                figures.push(Figure { model, place, color, throttle });
            }
            (None, Some(baked)) => {
                let is_closed = matches!(collider.shape, Shape::Heightfield(_)) && !canvas.is_flat;
                canvas.mesh(&baked.mesh, (collider.position, collider.rotation), is_closed);
            }
            (None, None) => colliders::draw(canvas, &collider, color),
        }
    }
}

/// Draws each body wholly over those before it, as suits a 2D world.
fn stack(canvas: &mut Canvas, figures: Vec<Figure>) {
    let mut height = 0.0;
    for mut figure in figures {
        let half = figure.place.x_axis.length().min(canvas.distance / 4.0) / 2.0;
        figure.place.translation += Vec3A::from(canvas.back * (height + half));
        figure.draw_body(canvas);
        height = (height + 2.0 * half) % (100.0 * canvas.distance);
    }
}

fn cast_shadows(canvas: &mut Canvas, ground: &Ground, frame: &Frame, figures: &[Figure]) {
    let targets = frame.run.world().colliders().filter(|it| it.role == Role::Target);
    let targets = targets.filter(|it| frame.run.scene().collider_look(it.id).model.is_none());
    let targets = targets.filter_map(|target| match *target.shape {
        Shape::Sphere { radius, .. } | Shape::Capsule { radius, .. } => Some((
            canvas.place(target.position - target.velocity * frame.lag()),
            1.3 * radius as f32,
        )),
        _ => None,
    });
    let models =
        figures.iter().map(|it| (it.place.translation.into(), it.place.x_axis.length() / 2.0));
    let casters: Vec<(Vec3, f32)> = targets.chain(models).take(MOST_SHADOWS).collect();
    for (at, radius) in casters {
        let axes = Ground::level(canvas, radius.max(4.0 * canvas.point_at(at)));
        ground.shadow(canvas, at, axes, 0.35);
    }
}
