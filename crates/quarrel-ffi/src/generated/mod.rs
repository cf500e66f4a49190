//! What `cargo xtask generate` writes from the engine's declarations, and the names that it uses.

mod calls;
mod definitions;
mod enums;
mod results;

use std::ffi::c_char;

use quarrel::formulas::{Ball, Controls, Launch};
use quarrel::glam::DVec3;
use quarrel::options::Declared;
use quarrel::*;
use quarrel_fx::{Cue, Listener, Sound};

pub use self::{calls::*, definitions::*, enums::*, results::*};
use crate::export::*;
use crate::rollback::{QuarrelRollbackCheck, RollbackCheck};
use crate::{
    collider::*, effects::*, emitter::*, field::*, geometry::*, goal::*, handles::*, kind::*,
    memory::*,
};
use crate::{prediction::*, session::*, snapshot::*, status::*, steer::*, values::*, world::*};
