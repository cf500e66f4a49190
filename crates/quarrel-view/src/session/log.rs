//! What happens in a session, as lines of JSON for scripts.

use quarrel::glam::DVec3;
use quarrel_scene::{Input, Run};
use serde_json::{Map, Value, json};

use super::Session;

/// Crowds would drown the log.
const MOST_EVENTS_A_TICK: usize = 32;
const MOST_TARGETS: usize = 16;

type Writer = Box<dyn Fn(&str)>;

#[derive(Default)]
pub(crate) struct Log(Option<Writer>);

impl Log {
    pub(crate) fn to(write: impl Fn(&str) + 'static) -> Self {
        Self(Some(Box::new(write)))
    }

    pub(super) fn write(&self, line: impl FnOnce() -> Value) {
        if let Some(write) = &self.0 {
            write(&line().to_string());
        }
    }

    pub(super) fn tick(&self, run: &Run) {
        for shot in run.latest_launches().take(MOST_EVENTS_A_TICK) {
            self.write(|| {
                json!({
                    "type": "launch",
                    "time": shot.launch_time,
                    "shot": shot.name,
                    "position": shot.launch_position.to_array(),
                    "velocity": shot.launch_velocity.to_array(),
                })
            });
        }
        run.latest_events().take(MOST_EVENTS_A_TICK).for_each(|event| self.write(|| json!(event)));
    }
}

pub(super) fn load(session: &Session) -> Value {
    let named = [
        (Input::Drive { throttle: 0.0, turn: 0.0 }, "drive"),
        (Input::Turret { turn: 0.0, raise: 0.0 }, "aim"),
        (Input::Steer(DVec3::ZERO), "steer"),
        (Input::Fire, "fire"),
        (Input::Launch, "launch"),
        (Input::Detonate, "detonate"),
    ];
    let offered = named.into_iter().filter(|it| session.now().run.accepts(it.0));
    let controls: Vec<_> = offered.map(|it| it.1).collect();
    json!({ "type": "load", "scene": session.scene.name(), "controls": controls })
}

pub(super) fn problem(message: &str, line: Option<usize>) -> Value {
    json!({ "type": "problem", "message": message, "line": line })
}

pub(super) fn status(session: &Session) -> Value {
    let (now, run) = (session.now(), &session.now().run);
    let targets =
        run.world().colliders().filter(|it| matches!(it.id, quarrel::ColliderId::Target(_)));
    let targets: Map<_, _> = (targets.take(MOST_TARGETS))
        .filter_map(|it| {
            Some((run.scene().collider_name(it.id)?.into(), json!(it.position.to_array())))
        })
        .collect();
    let tank = run.tank().map(|tank| {
        json!({
            "position": tank.position.to_array(),
            "turret_yaw": tank.turret_yaw,
            "barrel_elevation": tank.barrel_elevation,
        })
    });
    json!({
        "type": "status",
        "time": run.world().time(),
        "paused": session.is_paused,
        "shots": run.world().shot_count(),
        "particles": now.effects.particles().count(),
        "frame_rate": session.meter.frame_rate,
        "tick_ms": session.meter.tick_time,
        "targets": targets,
        "tank": tank,
        "ball": run.subject(Input::Kick(DVec3::ZERO)).map(|ball| ball.to_array()),
        "up": run.world().up().to_array(),
        "focus": session.rig.camera.focus().to_array(),
        "reach": session.rig.reach(),
        "slider_problem": session.slider_problem,
        "arc_end": session.arcs().first().map(|arc| arc.end().position.to_array()),
    })
}
