//! What a plot shows, in the world's coordinates.

use quarrel::glam::{DQuat, DVec3};
use quarrel::{ColliderId, ColliderState, Event, EventType, Prediction, Role, Shape, World};
use quarrel_scene::Scene;

use crate::plays::Plays;
use crate::shown::shown;
use crate::thinned::Thinned;

const MOST_MARKS: usize = 512;

/// A labelled picture of paths, obstacles and hits. Make one of a whole run with [`Plot::record`],
/// or lay your own paths over a scene.
///
/// ```
/// # use quarrel_draw::Plot;
/// # use quarrel_scene::{Run, Scene};
/// let run = Run::new(Scene::open("cannon")?);
/// let mut plot = Plot::new("Line of sight", run.scene(), run.world());
/// plot.add_path("lookout", &[[-120.0, 15.0, 0.0].into(), [80.0, 9.0, 10.0].into()]);
/// assert!(plot.to_png().starts_with(b"\x89PNG"));
/// # Ok::<(), quarrel_scene::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plot {
    pub(crate) title: String,
    pub(crate) notes: Vec<String>,
    pub(crate) unit: String,
    pub(crate) up: DVec3,
    pub(crate) is_flat: bool,
    pub(crate) figures: Vec<Figure>,
    pub(crate) series: Vec<Series>,
    pub(crate) marks: Vec<Marks>,
    pub(crate) plays: Option<Plays>,
    /// The world, if it has fields.
    pub(crate) fields: Option<World>,
}

/// A target or an obstacle.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub id: ColliderId,
    pub name: String,
    pub shape: Shape,
    pub role: Role,
    pub position: DVec3,
    pub rotation: DQuat,
    /// Where it has been, if it has moved.
    pub trail: Thinned,
}

/// What shares a colour and a line of the legend: one shot, or those of one kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Series {
    pub label: String,
    pub is_crowd: bool,
    pub paths: Vec<Vec<DVec3>>,
    /// Shots that are still live.
    pub dots: Vec<DVec3>,
}

/// The events of one type.
#[derive(Clone, Debug)]
pub(crate) struct Marks {
    pub event_type: EventType,
    pub count: u64,
    /// Of the shots that have a series of their own, and of the others.
    pub singled: Thinned,
    pub crowd: Thinned,
}

impl Figure {
    /// Whether two that are side by side in a plot are pieces of one level.
    pub(crate) fn goes_with(&self, other: &Self) -> bool {
        !self.name.is_empty() && self.name == other.name
    }

    pub(crate) fn follow(&mut self, state: &ColliderState) {
        if state.position != self.position {
            self.trail.offer(self.position);
        }
        (self.position, self.rotation) = (state.position, state.rotation);
        self.shape.clone_from(state.shape);
    }

    pub(crate) fn to_world(&self, local: DVec3) -> DVec3 {
        self.position + self.rotation * local
    }
}

impl Plot {
    /// The targets and obstacles as they stand in `world`, under their names in `scene`.
    pub fn new(title: &str, scene: &Scene, world: &World) -> Self {
        let figures = shown(world).map(|state| Figure {
            id: state.id,
            name: scene.collider_name(state.id).unwrap_or_default().into(),
            shape: state.shape.clone(),
            role: state.role,
            position: state.position,
            rotation: state.rotation,
            trail: Thinned::path(),
        });
        let figures: Vec<_> = figures.collect();
        let unshown = world.colliders().count() - figures.len();
        let note = (unshown > 0).then(|| format!("{unshown} targets and obstacles are left out"));
        Self {
            title: title.into(),
            notes: note.into_iter().collect(),
            unit: scene.unit().into(),
            up: world.up(),
            is_flat: world.dimensions() == 2,
            figures,
            series: Vec::new(),
            marks: Vec::new(),
            plays: None,
            fields: (world.field_count() > 0).then(|| world.clone()),
        }
    }

    /// Adds a line through these points, with its own colour. Those past the engine's limit on
    /// coordinates, or not finite, are left out.
    pub fn add_path(&mut self, label: &str, points: &[DVec3]) {
        let reach = DVec3::splat(2.0 * quarrel::limits::COORDINATE);
        let mut path = Thinned::path();
        let sound = points.iter().filter(|point| point.abs().cmple(reach).all());
        sound.clone().for_each(|&point| path.offer(point));
        sound.rev().take(1).for_each(|&end| path.push(end));
        let paths = vec![path.points];
        self.series.push(Series { label: label.into(), paths, ..Series::default() });
    }

    /// Adds a predicted path, and marks its events.
    pub fn add_prediction(&mut self, label: &str, prediction: &Prediction) {
        self.add_path(label, prediction.points());
        prediction.events().iter().for_each(|event| self.mark(event, true));
    }

    pub(crate) fn mark(&mut self, event: &Event, is_singled: bool) {
        let event_type = event.event_type();
        let known = self.marks.iter().position(|marks| marks.event_type == event_type);
        let index = known.unwrap_or_else(|| {
            let [singled, crowd] = [MOST_MARKS; 2].map(Thinned::new);
            self.marks.push(Marks { event_type, count: 0, singled, crowd });
            self.marks.len() - 1
        });
        let marks = &mut self.marks[index];
        marks.count += 1;
        // A burst is about whom it reached.
        let is_burst = event_type == EventType::Burst;
        let point = if is_burst { event.contact_point() } else { event.position() };
        if is_singled { marks.singled.offer(point) } else { marks.crowd.offer(point) }
    }
}
