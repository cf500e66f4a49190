//! What happened to a shot, as a script reads it.

use godot::prelude::*;
use quarrel::Event;
use quarrel::options::Words;

use crate::kind::QuarrelKind;
use crate::simulation::Simulation;
use crate::space::{Space, node_with};

/// Its properties are worked out when they are read, since most never are.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct QuarrelEvent {
    event: Event,
    space: Space,
    /// Not a reference, because an earlier handler may free the node.
    node: Option<InstanceId>,
    owner_node: Option<InstanceId>,
    #[var(no_set)]
    kind: Option<Gd<QuarrelKind>>,
    #[var(get, no_set)]
    collider: PhantomVar<Option<Gd<Node>>>,
    #[var(rename = type, get = get_type, no_set)]
    event_type: PhantomVar<GString>,
    #[var(get, no_set)]
    position: PhantomVar<Variant>,
    #[var(get, no_set)]
    contact_point: PhantomVar<Variant>,
    #[var(get, no_set)]
    normal: PhantomVar<Variant>,
    #[var(get, no_set)]
    velocity: PhantomVar<Variant>,
    #[var(get, no_set)]
    owner: PhantomVar<Option<Gd<Node>>>,
    #[var(get, no_set)]
    distance: PhantomVar<Variant>,
    #[var(get, no_set)]
    caught_distance: PhantomVar<Variant>,
    #[var(no_set)]
    exposure: f64,
    /// These two are −1 and 0 if there is none, as an index and an id are in Godot.
    #[var(no_set)]
    triangle: i64,
    #[var(no_set)]
    other_shot: i64,
    #[var(no_set)]
    shot: i64,
    #[var(no_set)]
    tag: i64,
    /// The id of the target that it names, or 0.
    #[var(no_set)]
    target: i64,
    #[var(no_set)]
    time: f64,
    #[var(no_set)]
    ended: bool,
}

#[godot_api]
impl QuarrelEvent {
    #[func]
    fn get_collider(&self) -> Option<Gd<Node>> {
        self.node.and_then(node_with)
    }

    #[func]
    fn get_owner(&self) -> Option<Gd<Node>> {
        self.owner_node.and_then(node_with)
    }

    #[func]
    fn get_distance(&self) -> Variant {
        self.event.distance().map(Variant::from).unwrap_or_default()
    }

    #[func]
    fn get_caught_distance(&self) -> Variant {
        self.event.caught_distance().map(Variant::from).unwrap_or_default()
    }

    #[func]
    fn get_type(&self) -> GString {
        quarrel::EventType::WORDS.words[self.event.event_type().number()].into()
    }

    #[func]
    fn get_position(&self) -> Variant {
        self.space.vector(self.event.position())
    }

    #[func]
    fn get_contact_point(&self) -> Variant {
        self.space.vector(self.event.contact_point())
    }

    #[func]
    fn get_normal(&self) -> Variant {
        self.space.vector(self.event.normal())
    }

    #[func]
    fn get_velocity(&self) -> Variant {
        self.space.vector(self.event.velocity())
    }
}

impl Simulation {
    pub fn event(&self, event: &Event) -> Gd<QuarrelEvent> {
        Gd::from_object(QuarrelEvent {
            event: *event,
            space: self.space,
            node: self.node_of(event.other()),
            owner_node: self.node_of(event.owner().map(Into::into)),
            kind: self.kinds.resource(event.kind()),
            collider: PhantomVar::default(),
            event_type: PhantomVar::default(),
            position: PhantomVar::default(),
            contact_point: PhantomVar::default(),
            normal: PhantomVar::default(),
            velocity: PhantomVar::default(),
            owner: PhantomVar::default(),
            distance: PhantomVar::default(),
            caught_distance: PhantomVar::default(),
            exposure: event.exposure(),
            triangle: event.triangle().map_or(-1, i64::from),
            other_shot: event.other_shot().map_or(0, |it| it.to_bits() as i64),
            shot: event.shot().to_bits() as i64,
            tag: event.tag() as i64,
            target: event.target().map_or(0, |it| it.to_bits() as i64),
            time: event.time(),
            ended: event.ended(),
        })
    }

    pub fn events(&self, events: &[Event]) -> Array<Gd<QuarrelEvent>> {
        events.iter().map(|it| self.event(it)).collect()
    }
}
