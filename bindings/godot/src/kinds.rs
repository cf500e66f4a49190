//! Which of a world's kinds each resource is.

use godot::prelude::*;
use quarrel::{KindId, World};

use crate::failure::{Result, logged};
use crate::kind::QuarrelKind;

#[derive(Clone, Default)]
pub struct Kinds(pub Vec<Known>);

#[derive(Clone)]
pub struct Known {
    pub resource: Gd<QuarrelKind>,
    pub id: KindId,
    /// Of the resource, when the world was last told of it.
    version: (u64, u32, bool),
}

impl Known {
    pub fn new(resource: Gd<QuarrelKind>, id: KindId) -> Self {
        let version = resource.bind().version();
        Self { resource, id, version }
    }

    fn refresh(&mut self, world: &mut World) -> Result {
        let resource = self.resource.bind();
        if std::mem::replace(&mut self.version, resource.version()) != self.version {
            world.change_kind(self.id, resource.definition()?)?;
        }
        Ok(())
    }
}

impl Kinds {
    /// A resource joins the world when it is first used.
    pub fn id(&mut self, world: &mut World, resource: Option<&Gd<QuarrelKind>>) -> Result<KindId> {
        let resource = resource.ok_or("`kind` must be a QuarrelKind, not null")?;
        if let Some(known) = self.0.iter_mut().find(|it| it.resource == *resource) {
            return known.refresh(world).map(|()| known.id);
        }
        let id = world.add_kind(resource.bind().definition()?)?;
        self.0.push(Known::new(resource.clone(), id));
        Ok(id)
    }

    pub fn resource(&self, id: KindId) -> Option<Gd<QuarrelKind>> {
        self.0.iter().find(|it| it.id == id).map(|it| it.resource.clone())
    }

    pub fn refresh(&mut self, world: &mut World) {
        for known in &mut self.0 {
            logged(known.refresh(world));
        }
    }
}
