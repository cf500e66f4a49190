//! The camera, and what it keeps in view.

use quarrel::Prediction;
use quarrel::glam::DVec3;
use quarrel_draw::Camera;
use quarrel_scene::{Input, Phase, Run, Scene, Tank};

use super::Moment;

/// How much nearer a camera goes to follow a shot.
const CLOSE_UP: f64 = 0.4;
/// A tank is seen from close by, where its burst would fill the picture, so there it backs off.
const STAND_OFF: f64 = 2.5;
/// A chase camera's eye and focus, as lengths of the hull ahead of the turret and above it.
const CHASE: [[f64; 2]; 2] = [[-5.0, 2.0], [4.0, 1.0]];
/// Seconds in which a chase camera closes all but 1/e of its lag.
const CHASE_LAG: f64 = 0.3;
/// The width over the height that a scene's camera shows at least, and that a chase does.
const SHAPES: [f64; 2] = [16.0 / 9.0, 0.9];
/// The part of the picture's width and height that the action is kept within.
const MIDDLE: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The scene's own camera, which the mouse turns round its focus.
    Orbit,
    /// It keeps the latest shot in the middle.
    Follow,
    /// It rides behind the tank's turret.
    Chase,
}

pub(crate) struct Rig {
    pub camera: Camera,
    pub mode: Mode,
    home: Camera,
    up: DVec3,
    /// Whether the user has chosen a view, which a reload then keeps.
    is_chosen: bool,
    /// Whether the user has turned, zoomed or panned this view, which is then left alone.
    is_moved: bool,
    /// The yaw, pitch and zoom that the user has added to a chase.
    offsets: [f64; 3],
    /// The level direction in which a chase looks.
    ahead: DVec3,
}

impl Rig {
    pub(super) fn new(scene: &Scene) -> Self {
        let run = Run::new(scene.clone());
        let (home, up) = (Camera::of(&run).at_least_as_wide_as(SHAPES[0]), run.world().up());
        let (offsets, ahead) = ([0.0, 0.0, 1.0], DVec3::X);
        let (camera, is_chosen, is_moved) = (home.clone(), false, false);
        Self { camera, mode: Mode::Orbit, home, up, is_chosen, is_moved, offsets, ahead }
    }

    pub(super) fn reload(&mut self, scene: &Scene) {
        let new = Self::new(scene);
        if self.is_chosen && (new.home.is_flat(), new.up) == (self.home.is_flat(), self.up) {
            self.home = new.home;
        } else {
            *self = new;
        }
    }

    pub(crate) fn next_mode(&mut self, run: &Run) {
        self.mode = match self.mode {
            Mode::Orbit => Mode::Follow,
            Mode::Follow if run.tank().is_some() => Mode::Chase,
            Mode::Follow | Mode::Chase => Mode::Orbit,
        };
        (self.camera, self.offsets) = (self.home.clone(), [0.0, 0.0, 1.0]);
        (self.is_chosen, self.is_moved) = (true, false);
        if self.mode == Mode::Follow {
            self.camera.zoom(if run.tank().is_some() { STAND_OFF } else { CLOSE_UP });
        }
    }

    /// A player who drives off, or aims aside, would leave the picture.
    pub(super) fn notice(&mut self, input: Input) {
        if !self.is_chosen && matches!(input, Input::Drive { .. } | Input::Turret { .. }) {
            (self.mode, self.is_chosen) = (Mode::Chase, true);
        }
    }

    pub(crate) fn orbit(&mut self, yaw: f64, pitch: f64) {
        self.camera.orbit(yaw, pitch);
        self.offsets[0] += yaw;
        self.offsets[1] = (self.offsets[1] + pitch).clamp(-0.2, 1.4);
        (self.is_chosen, self.is_moved) = (true, true);
    }

    pub(crate) fn zoom(&mut self, factor: f64) {
        self.camera.zoom(factor);
        self.offsets[2] = (self.offsets[2] * factor).clamp(0.05, 20.0);
        (self.is_chosen, self.is_moved) = (true, true);
    }

    pub(crate) fn pan(&mut self, pixels: [f32; 2], size: [u32; 2]) {
        self.camera.pan(pixels, size);
        (self.mode, self.is_chosen, self.is_moved) = (Mode::Orbit, true, true);
    }

    pub(super) fn advance(&mut self, now: &Moment, seconds: f64, is_paused: bool) {
        match (self.mode, now.run.tank()) {
            (Mode::Chase, Some(tank)) => self.chase(&tank, seconds),
            (Mode::Follow, _) => {
                followed(now).into_iter().for_each(|point| self.camera.follow(point, seconds));
            }
            _ if is_paused => {}
            _ if self.is_moved => self.camera.advance(&now.run, seconds),
            _ => self.home.advance(&now.run, seconds),
        }
    }

    /// Backs off as far as it takes to show the steered target, or where the tank's shell will land.
    pub(super) fn keep_in_view(&mut self, run: &Run, arcs: &[Prediction], size: [u32; 2]) {
        let action = match self.mode {
            _ if self.is_moved => None,
            Mode::Orbit => {
                self.camera = self.home.clone();
                run.subject(Input::Steer(DVec3::ZERO))
            }
            Mode::Chase => {
                let lands =
                    |arc: &&Prediction| arc.report().is_some_and(|it| it.impact_speed().is_some());
                arcs.first().filter(lands).map(|arc| arc.end().position)
            }
            Mode::Follow => None,
        };
        action.into_iter().for_each(|point| self.camera.include(point, MIDDLE, size));
    }

    /// About how far the picture reaches from its middle.
    pub(crate) fn reach(&self) -> f64 {
        self.camera.eye().distance(self.camera.focus())
    }

    fn chase(&mut self, tank: &Tank, seconds: f64) {
        let wanted = tank.direction().with_y(0.0).normalize_or(self.ahead);
        self.ahead = wanted.lerp(self.ahead, (-seconds / CHASE_LAG).exp()).normalize_or(wanted);
        let [eye, focus] =
            CHASE.map(|[ahead, up]| tank.pivot + (self.ahead * ahead + self.up * up) * tank.size.x);
        self.camera = Camera::perspective(eye, focus, self.up, 0.9).at_least_as_wide_as(SHAPES[1]);
        // From a little to the side, the arc shows as an arc.
        self.camera.orbit(self.offsets[0] + 0.2, self.offsets[1] + 0.1);
        self.camera.zoom(self.offsets[2]);
    }

    /// The level directions that the picture shows as right and as up.
    pub(crate) fn bearings(&self) -> [DVec3; 2] {
        let ahead = self.camera.focus() - self.camera.eye();
        if self.camera.is_flat() {
            return [DVec3::X, DVec3::Y * -ahead.z.signum()];
        }
        let right = ahead.cross(self.up).normalize_or(DVec3::X);
        [right, self.up.cross(right)]
    }

    /// The point under a pixel that is level with `subject`.
    pub(crate) fn pick(&self, pixel: [f32; 2], size: [u32; 2], subject: DVec3) -> Option<DVec3> {
        let normal = if self.camera.is_flat() { DVec3::Z } else { self.up };
        self.camera.pick(pixel, size, subject, normal)
    }
}

/// The latest named shot, or else any that is live.
fn followed(now: &Moment) -> Option<DVec3> {
    let (run, world) = (&now.run, now.run.world());
    let latest = now.latest_shot.as_ref().and_then(|name| run.shot(name));
    latest.filter(|shot| shot.phase != Phase::Unfired).map(|shot| shot.position).or_else(|| {
        let first = run.scene().kinds().find_map(|(kind, _)| world.shots(kind).ok()?.next())?;
        Some(world.shot(first).ok()?.position)
    })
}
