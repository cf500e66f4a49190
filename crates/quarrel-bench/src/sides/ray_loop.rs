//! The usual way to fly bullets in a level: a loop that casts one ray for each, in each tick.

use quarrel::glam::{Vec3, Vec3A};

use super::{Ending, Scenery, Tracer};
use crate::Result;
use crate::fight::{Guns, Volley};
use crate::population::{DT, GRAVITY};

struct Bullet {
    position: Vec3A,
    velocity: Vec3A,
    tag: u64,
}

pub(crate) struct RayLoop<'a> {
    tracer: &'a Tracer,
    bounds: [Vec3A; 2],
    bullets: Vec<Bullet>,
}

impl<'a> RayLoop<'a> {
    pub(crate) fn new(tracer: &'a Tracer, bounds: [Vec3; 2]) -> Self {
        Self { tracer, bounds: bounds.map(Vec3A::from), bullets: Vec::new() }
    }
}

impl Guns for RayLoop<'_> {
    fn frame(&mut self, volley: Volley, endings: &mut Vec<Ending>) -> Result<()> {
        self.bullets.extend(volley.shots().map(|(from, velocity, tag)| Bullet {
            position: from.into(),
            velocity: velocity.into(),
            tag,
        }));
        let (kick, [least, greatest]) = (Vec3A::from(GRAVITY * DT), self.bounds);
        // Backward, so that the bullet that fills a gap has already moved.
        for index in (0..self.bullets.len()).rev() {
            let Bullet { position, velocity, tag } = &mut self.bullets[index];
            let step = (*velocity + 0.5 * kick) * DT;
            let hit = self.tracer.cast(*position, step);
            *position += step * hit.as_ref().map_or(1.0, |hit| hit.fraction);
            *velocity += kick;
            if hit.is_some() || (position.cmplt(least) | position.cmpgt(greatest)).any() {
                let (struck, normal) =
                    hit.map_or((None, Vec3::ZERO), |it| (Some(it.tag), it.normal));
                endings.push(Ending { tag: *tag, struck, position: (*position).into(), normal });
                self.bullets.swap_remove(index);
            }
        }
        Ok(())
    }

    fn positions(&self) -> Result<Vec<(u64, Vec3)>> {
        Ok(self.bullets.iter().map(|bullet| (bullet.tag, bullet.position.into())).collect())
    }
}
