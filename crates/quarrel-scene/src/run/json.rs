//! A run's result, in the shape that scripts rely on. It is streamed, never built in memory.

use quarrel::FlightReport;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{NamedEvent, NamedShot, Run};
use crate::{MatchView, PlayerRole, PlayerView, ScoredGoal, TeamView};

/// Serializes these keys and values as a map. A key with an `if` is there only when that holds.
macro_rules! object {
    ($serializer:expr, { $($key:ident $(if ($has:expr))?: $value:expr,)* }) => {{
        let mut map = $serializer.serialize_map(None)?;
        $($(if $has)? { map.serialize_entry(stringify!($key), &$value)?; })*
        map.end()
    }};
}

impl Serialize for Run {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, {
            ticks: self.world.tick(),
            hash: format_args!("{:016x}", self.hash()),
            shots: Map(|| self.shots().map(|shot| (shot.name, shot))),
            events: Events(self),
            dropped_events: self.dropped_events(),
            event_counts: Map(|| self.event_counts().map(|(name, count)| (name.to_string(), count))),
            kinds: Map(|| self.tallies()),
            fired_shots: self.fired_shots(),
            refused_shots: self.refused_shots(),
            actions: self.actions().collect::<Vec<_>>(),
            commands: self.commands().collect::<Vec<_>>(),
            match if (self.state.soccer.is_some()): self.match_view(),
        })
    }
}

/// Serializes the pairs that its function gives.
struct Map<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Map<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

struct Events<'a>(&'a Run);

impl Serialize for Events<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.events())
    }
}

impl Serialize for NamedShot<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let flight = self.flight.as_ref();
        object!(serializer, {
            kind: self.kind,
            state: format_args!("{}", self.phase),
            position: self.position.to_array(),
            velocity: self.velocity.to_array(),
            launch_velocity: self.launch_velocity.to_array(),
            apex: flight.map_or(0.0, FlightReport::apex),
            range: flight.and_then(FlightReport::range),
            distance: flight.map_or(0.0, FlightReport::distance),
            flight_time: flight.map_or(0.0, FlightReport::flight_time),
            impact_speed: flight.and_then(FlightReport::impact_speed),
            impact_angle_deg: flight.and_then(FlightReport::impact_angle).map(f64::to_degrees),
            drift: flight.map_or(0.0, FlightReport::drift),
        })
    }
}

impl Serialize for NamedEvent<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let event = self.event;
        object!(serializer, {
            type: format_args!("{}", event.event_type()),
            time: event.time(),
            shot: self.shot,
            other if (self.stage.is_none()): self.other,
            name if (self.stage.is_some()): self.stage,
            position: event.position().to_array(),
            normal: event.normal().to_array(),
            velocity: event.velocity().to_array(),
            contact_point: event.contact_point().to_array(),
            kind: self.kind,
            tag: event.tag(),
            other_tag: event.other_tag(),
            ended: event.ended(),
            owner if (self.owner.is_some()): self.owner,
            body if (self.body.is_some()): self.body,
            distance if (event.distance().is_some()): event.distance(),
            triangle if (event.triangle().is_some()): event.triangle(),
            material if (self.material.is_some()): self.material,
            exposure if (event.caught().is_some()): event.exposure(),
        })
    }
}

impl Serialize for MatchView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, {
            score: self.teams.each_ref().map(|team| team.score),
            teams: self.teams,
            goals: self.goals,
            players: self.players,
            ball: self.ball.extend(0.0).to_array(),
            ball_speed: self.ball_speed,
            mark: self.mark.extend(0.0).to_array(),
        })
    }
}

impl Serialize for TeamView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, {
            name: self.name,
            play: format_args!("{}", self.play),
            score: self.score,
            kicks: self.kicks,
        })
    }
}

impl Serialize for ScoredGoal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, {
            team: self.team,
            time: self.time,
            position: self.position.extend(0.0).to_array(),
        })
    }
}

impl Serialize for PlayerView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, {
            team: self.team,
            role: if self.role == PlayerRole::Keeper { "keeper" } else { "outfield" },
            position: self.position.extend(0.0).to_array(),
            velocity: self.velocity.extend(0.0).to_array(),
        })
    }
}
