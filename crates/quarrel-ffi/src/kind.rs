//! What all shots of one kind share.

use quarrel::{DragTable, Kind, LiftTable, Response};

use crate::export::*;
use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

/// Where a kind's drag coefficient comes from: one of `QUARREL_DRAG_*`.
pub type QuarrelDrag = u32;
/// Its `drag_coefficient`.
pub const QUARREL_DRAG_CONSTANT: QuarrelDrag = 0;
/// Its `drag_table`, by speed through the air.
pub const QUARREL_DRAG_BY_SPEED: QuarrelDrag = 1;
/// Its `drag_table`, by Reynolds number.
pub const QUARREL_DRAG_BY_REYNOLDS: QuarrelDrag = 2;
/// The built-in table of a smooth sphere.
pub const QUARREL_DRAG_SMOOTH_SPHERE: QuarrelDrag = 3;
/// Its `drag_table`, by radius × spin ÷ airspeed.
pub const QUARREL_DRAG_BY_SPIN_RATIO: QuarrelDrag = 4;

impl QuarrelKindDef {
    pub(crate) unsafe fn build(self) -> Outcome<Kind> {
        only_with!(self: Self, {
            turn_rate if self.stage_count > 0 => "`stages`";
            wave_frequency if self.wave_amplitude_count > 0 => "`wave_amplitude`";
        });
        let mut kind = self.fill_kind(Kind::new())?;
        for (layers, response) in [
            (self.ends_on, Response::End),
            (self.bounces_on, Response::Bounce),
            (self.pierces_on, Response::Pierce),
            (self.sticks_on, Response::Stick),
        ] {
            kind = kind.on_contact(layers, response);
        }
        set!(kind.drag_table(self.table()?));
        if self.lift_table_count > 0 {
            kind = kind.lift_table(LiftTable::new(pairs(
                "lift_table",
                self.lift_table,
                self.lift_table_count,
            )?));
        }
        set!(kind.steer(self.steer()?));
        Ok(match curve("wave_amplitude", self.wave_amplitude, self.wave_amplitude_count)? {
            Some(amplitude) => kind.wave(amplitude, self.wave_frequency),
            None => kind,
        })
    }

    unsafe fn table(&self) -> Outcome<Option<DragTable>> {
        let points = pairs("drag_table", self.drag_table, self.drag_table_count)?;
        match self.drag {
            QUARREL_DRAG_BY_SPEED => Ok(Some(DragTable::by_speed(points))),
            QUARREL_DRAG_BY_REYNOLDS => Ok(Some(DragTable::by_reynolds(points))),
            QUARREL_DRAG_BY_SPIN_RATIO => Ok(Some(DragTable::by_spin_ratio(points))),
            QUARREL_DRAG_CONSTANT | QUARREL_DRAG_SMOOTH_SPHERE if self.drag_table_count > 0 => {
                Err(Refusal::invalid("drag", "must say what `drag_table` goes by"))
            }
            QUARREL_DRAG_CONSTANT => Ok(None),
            QUARREL_DRAG_SMOOTH_SPHERE => Ok(Some(DragTable::smooth_sphere())),
            other => Err(no_such_choice("drag", other, QUARREL_DRAG_BY_SPIN_RATIO)),
        }
    }
}

/// Adds a kind of shot. `kind` must not be NULL, since nothing else finds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_kind(
    world: QuarrelWorld,
    def: *const QuarrelKindDef,
    kind: *mut QuarrelKindId,
) -> QuarrelStatus {
    changing(world, |it| {
        Out::new("kind", kind)?.put(it.add_kind(read("def", def)?.build()?)?.export())
    })
}
