//! What a world's node holds.

use std::cell::RefCell;

use godot::prelude::*;
use quarrel::EventType;
use quarrel::glam::DVec3;

use crate::drawing::Drawing;
use crate::event::QuarrelEvent;
use crate::failure::{Complaint, Result};
use crate::options::{Schema, Settings};
use crate::simulation::{Collisions, Simulation};
use crate::space::Space;

/// The properties of the node that the simulation follows.
pub struct Setup {
    pub node: InstanceId,
    pub collisions: Collisions,
    pub bounds: Option<[DVec3; 2]>,
}

pub struct Host {
    space: Space,
    pub settings: Settings,
    /// Made at its first use, when a scene's properties have all been set.
    simulation: RefCell<Option<Simulation>>,
    drawing: RefCell<Drawing>,
    complaints: [RefCell<Complaint>; 2],
}

impl Host {
    pub fn new(schema: &'static Schema) -> Self {
        Self {
            space: schema.space,
            settings: Settings::new(schema),
            simulation: RefCell::default(),
            drawing: RefCell::default(),
            complaints: Default::default(),
        }
    }

    pub fn with<T>(
        &self,
        setup: Setup,
        work: impl FnOnce(&mut Simulation) -> Result<T>,
    ) -> Result<T> {
        let mut slot =
            self.simulation.try_borrow_mut().map_err(|_| "the world is in the middle of a step")?;
        let simulation = match &mut *slot {
            Some(simulation) => simulation,
            none => {
                none.insert(Simulation::new(self.space, setup.node, &self.settings, setup.bounds)?)
            }
        };
        simulation.collisions = setup.collisions;
        work(simulation)
    }

    pub fn reset(&mut self) {
        *self.simulation.get_mut() = None;
    }

    pub fn set_option(&mut self, index: i64, value: &Variant) -> Result {
        let before = self.settings.get(index);
        self.settings.set(index, value);
        if crate::is_in_editor() {
            self.reset();
        }
        let is_new = before != self.settings.get(index);
        match (self.simulation.get_mut().as_mut().filter(|_| is_new), self.settings.name(index)) {
            (None, _) => {}
            (Some(simulation), "gravity" | "wind") => simulation.change_weather(&self.settings)?,
            (_, name) => godot_warn!("Quarrel: `{name}` takes effect when the world is `reset()`"),
        }
        Ok(())
    }

    /// Flies a frame, and returns what its signals carry, if anybody listens.
    pub fn advance(&self, setup: Setup, seconds: f64, listeners: Listeners) -> Signals {
        let mut signals = Signals::default();
        let outcome = self.with(setup, |simulation| {
            for event in simulation.advance(seconds)? {
                let is_hit = matches!(
                    event.event_type(),
                    EventType::Hit | EventType::Stick | EventType::Burst
                );
                let is_hit = is_hit && listeners.of_hits && event.other().is_some();
                if is_hit || listeners.of_batches {
                    let event = simulation.event(&event);
                    signals.hits.extend(is_hit.then(|| event.clone()));
                    signals.batch.extend(listeners.of_batches.then_some(event));
                }
            }
            Ok(())
        });
        self.complaints[0].borrow_mut().log_if_new(outcome);
        signals
    }

    pub fn draw(&self) {
        if let Some(simulation) = &*self.simulation.borrow() {
            self.complaints[1].borrow_mut().log_if_new(self.drawing.borrow_mut().draw(simulation));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Listeners {
    of_hits: bool,
    of_batches: bool,
}

impl Listeners {
    pub fn of(node: &Node) -> Self {
        Self { of_hits: node.has_connections("hit"), of_batches: node.has_connections("events") }
    }
}

#[derive(Default)]
pub struct Signals {
    hits: Vec<Gd<QuarrelEvent>>,
    batch: Vec<Gd<QuarrelEvent>>,
}

impl Signals {
    /// The node must not be borrowed, since a handler may fire a shot, or even free the world.
    pub fn emit(self, mut node: Gd<Node>) {
        let hits = self.hits.iter().map(|it| ("hit", it.to_variant()));
        let batch =
            (!self.batch.is_empty()).then(|| ("events", Array::from(&self.batch[..]).to_variant()));
        for (signal, argument) in hits.chain(batch) {
            if node.is_instance_valid() {
                node.emit_signal(signal, &[argument]);
            }
        }
    }
}
