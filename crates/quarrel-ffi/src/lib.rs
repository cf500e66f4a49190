//! The C library. `include/quarrel.h` is generated from this source, so the comments on public
//! items are written for C. Only the header is promised: the Rust paths may change in any release.
//!
//! # Safety
//!
//! Every `unsafe` function here has one contract: each pointer, in its arguments or in the structs
//! that they point to, is null or is valid for as many items as the call says.

#![expect(unsafe_code, reason = "the crate is a foreign boundary")]
#![expect(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "see the one contract")]

// The header lists them in this order.
pub mod status;

pub mod handles;

pub mod values;

pub mod world;

pub mod generated;

pub mod kind;

pub mod steer;
mod table;

pub mod scene;

pub mod geometry;

pub mod collider;

pub mod crowds;
pub mod level;

pub mod emitter;

pub mod goal;

pub mod field;
pub mod firing;

pub mod drawing;

pub mod game;

pub mod prediction;

pub mod aim;

pub mod orders;

pub mod recording;

pub mod snapshot;

pub mod rollback;

pub mod effects;

pub mod sound;

pub mod autopilot;

pub mod formulas;

pub mod shell;

mod export;
mod memory;
mod session;
#[cfg(test)]
mod tests;
