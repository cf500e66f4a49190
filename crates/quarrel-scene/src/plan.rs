//! What the reader makes of a scene's text, and a run plays.

use std::collections::HashMap;
use std::path::PathBuf;

use quarrel::glam::DVec3;
use quarrel::{ColliderId, Command, FieldId, Goal, KindId, Shot, Station, TargetId, World};

use crate::Problem;
use crate::action::Action;
use crate::aiming::Aiming;
use crate::level::Levels;
use crate::look::Looks;
use crate::player::Controls;
use crate::soccer::Rules;
use crate::tank::PlannedTank;

#[derive(Debug)]
pub(crate) struct Plan {
    pub name: String,
    pub text: String,
    /// Where the files that it names are.
    pub folder: Option<PathBuf>,
    pub world: World,
    pub effects: quarrel_fx::Player,
    pub ticks: u64,
    pub unit: String,
    /// How many events a run keeps.
    pub max_events: usize,
    pub looks: Looks,
    /// In the order of their ids.
    pub kinds: Vec<(KindId, String)>,
    pub collider_names: HashMap<ColliderId, String>,
    pub field_names: HashMap<FieldId, String>,
    /// By their numbers.
    pub body_names: Vec<String>,
    pub levels: Levels,
    /// In the order of firing.
    pub shots: Vec<PlannedShot>,
    /// Where each named shot is among those.
    pub places: HashMap<String, usize>,
    /// By tick.
    pub removals: Vec<(u64, ColliderId)>,
    /// By tick.
    pub actions: Vec<Action>,
    /// By tick.
    pub commands: Vec<PlannedCommand>,
    /// They are in the world already.
    pub emitters: Vec<PlannedEmitter>,
    pub has_releases: bool,
    /// The texts of the BulletML files that it names.
    pub scripts: Vec<String>,
    pub files: Vec<PathBuf>,
    pub controls: Controls,
    pub tank: Option<PlannedTank>,
    pub soccer: Option<Rules>,
    pub warnings: Vec<Problem>,
}

#[derive(Debug)]
pub(crate) struct PlannedEmitter {
    pub kind: KindId,
    pub position: DVec3,
    pub ride: Option<TargetId>,
}

#[derive(Debug)]
pub(crate) struct PlannedShot {
    pub name: Option<String>,
    pub kind: KindId,
    pub tick: u64,
    pub fraction: f64,
    /// Without its owner and its goal, which may be gone by the time that it is fired.
    pub shot: Shot,
    pub owner: Option<TargetId>,
    pub position: DVec3,
    /// With the carrier's. For a shot that is yet to be aimed, the carrier's alone.
    pub launch_velocity: DVec3,
    pub aiming: Option<Box<Aiming>>,
    pub is_from_tank: bool,
    /// If its kind steers.
    pub briefing: Option<Box<Briefing>>,
}

#[derive(Debug)]
pub(crate) struct Briefing {
    pub goal: Option<Goal>,
    pub is_held: bool,
    pub station: Station,
    /// The number that the rockets of one salvo share.
    pub salvo: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct PlannedCommand {
    /// It is given before this tick runs.
    pub tick: u64,
    /// Of its shot, in the plan.
    pub place: usize,
    pub text: String,
    pub command: Command,
}

impl PlannedShot {
    /// The tick of a shot whose time never comes, as only the player fires it.
    pub(crate) const BY_THE_PLAYER: u64 = u64::MAX;
}
