//! Accelerations and media that vary by place.

use quarrel::Field;

use crate::generated::*;
use crate::memory::*;
use crate::status::*;
use crate::values::*;

/// What a field does: one of `QUARREL_FIELD_*`.
pub type QuarrelFieldType = u32;
/// It pulls toward its `position`.
pub const QUARREL_FIELD_POINT: QuarrelFieldType = 0;
/// It gives a constant `acceleration`.
pub const QUARREL_FIELD_UNIFORM: QuarrelFieldType = 1;
/// It pushes round an `axis` through its `position`.
pub const QUARREL_FIELD_VORTEX: QuarrelFieldType = 2;
/// Its `density` and `flow` take the place of the air and the wind.
pub const QUARREL_FIELD_MEDIUM: QuarrelFieldType = 3;

impl QuarrelField {
    pub(crate) unsafe fn build(self) -> Outcome<Field> {
        let field = self.fill_field(match self.field_type {
            QUARREL_FIELD_POINT => Field::point(self.position.get(), self.strength),
            QUARREL_FIELD_UNIFORM => Field::uniform(self.acceleration.get()),
            QUARREL_FIELD_VORTEX => Field::vortex(self.position.get(), self.strength),
            QUARREL_FIELD_MEDIUM => Field::medium(),
            other => return Err(no_such_choice("field_type", other, QUARREL_FIELD_MEDIUM)),
        })?;
        let region = read_optional("region", self.region)?.map(QuarrelRegion::build).transpose()?;
        Ok(region.into_iter().fold(field, Field::region))
    }
}
