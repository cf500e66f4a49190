//! What is kept for each shot: its columns, its id, and its state as one value.

mod attention;
mod cold;
mod cues;
mod expiry;
mod group;
mod layout;
mod lookups;
mod resting;
mod rules;
mod scalar;
mod shot_grid;
mod sleep;
mod slots;
mod steering;
mod table;
mod tags;
mod tail;

pub(crate) use attention::signed;
pub(crate) use cold::ColdRows;
pub(crate) use cues::{Bullet, CUE_WIDTH, coast, read_cue, update_cues};
pub(crate) use expiry::{Expiry, NEVER};
pub(crate) use group::{Group, write_row};
pub(crate) use layout::{
    COARSE, Cells, CellsMut, LIFE, Layout, MOST_FLOWN_WIDTH, MOST_WIDTH, PLAIN_WIDTH, REMAINDER,
    VELOCITY, read_steering, write_steering,
};
pub(crate) use resting::NEAR_SUPPORT;
pub(crate) use rules::{Footprint, KindRules};
pub(crate) use scalar::{Anchor, GroundState, Inside, Passing, PlainShot, Recent, ScalarShot};
pub(crate) use sleep::{Corridors, Countdown, Edits, SleepRows};
pub(crate) use slots::{Place, Slots};
pub(crate) use table::LINE;
