//! Our flight, their level: Quarrel flies the shots, and Rapier says what they touch.
//!
//! Each collider's `user_data` is its number, which events carry as their `other_tag`.

use quarrel::{Forecast, GameHit, Prediction, Result, Role, Segment, World};
use rapier3d::parry::query::{ShapeCastOptions, contact};
use rapier3d::prelude::*;

/// Metres. A shot that has bounced may start so far inside, by rounding.
const SKIN: f32 = 1e-3;

/// Runs one tick of `shots` against the colliders of `level`, as its last step left them.
pub fn step(shots: &mut World, level: &PhysicsWorld) -> Result<()> {
    let mut step = shots.begin_step();
    while !step.segments().is_empty() {
        step.reply(&cast_all(level, step.segments()))?;
    }
    step.finish();
    Ok(())
}

/// Completes predictions against the colliders of `level`, as if those stood still.
pub fn predict(mut forecast: Forecast, level: &PhysicsWorld) -> Result<Vec<Prediction>> {
    while !forecast.segments().is_empty() {
        forecast.reply(&cast_all(level, forecast.segments()))?;
    }
    Ok(forecast.finish())
}

fn cast_all(level: &PhysicsWorld, segments: &[Segment]) -> Vec<GameHit> {
    segments.iter().enumerate().filter_map(|(index, it)| cast(level, index, it)).collect()
}

fn cast(level: &PhysicsWorld, index: usize, segment: &Segment) -> Option<GameHit> {
    let counts = |_, collider: &Collider| {
        collider.collision_groups().memberships.bits() & segment.layers != 0
            && !segment.ignored().contains(&(collider.user_data as u64))
    };
    let (filter, ball) =
        (QueryFilter::default().predicate(&counts), Ball::new(segment.radius as f32));
    let (start, travel) =
        (Pose::from_translation(segment.start.as_vec3()), (segment.end - segment.start).as_vec3());
    // A collider may have stepped on to the shot since the last tick.
    let overlap = level.intersect_shape(start, &ball, filter).find_map(|(_, collider)| {
        let touch = contact(collider.position(), collider.shape(), &start, &ball, 0.0).ok()??;
        let (depth, (role, velocity)) = (-touch.dist, part(level, collider, touch.point1));
        let seconds =
            level.integration_parameters.dt * (segment.fractions[1] - segment.fractions[0]) as f32;
        let is_closing = (travel - velocity * seconds).dot(touch.normal1) < 0.0;
        let counts = depth > SKIN && (role != Role::Obstacle || depth > ball.radius || is_closing);
        counts.then(|| {
            reply(level, collider, (index, 0.0), [touch.point1, touch.normal1]).depth(depth.into())
        })
    });
    overlap.or_else(|| {
        // A shot that starts on a surface and moves away from it is free.
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let (handle, hit) = level.cast_shape(&start, travel, &ball, options, filter)?;
        let fraction = hit.time_of_impact.clamp(0.0, 1.0).into();
        Some(reply(level, &level.colliders[handle], (index, fraction), [hit.witness1, hit.normal1]))
    })
}

/// What a collider is to shots, and its velocity at a point.
fn part(level: &PhysicsWorld, collider: &Collider, point: Vector) -> (Role, Vector) {
    let body = collider.parent().map(|body| &level.bodies[body]);
    let role = match body {
        _ if collider.is_sensor() => Role::Sensor,
        Some(body) if !body.is_fixed() => Role::Target,
        _ => Role::Obstacle,
    };
    (role, body.map_or(Vector::ZERO, |body| body.velocity_at_point(point)))
}

fn reply(
    level: &PhysicsWorld,
    collider: &Collider,
    (index, fraction): (usize, f64),
    [point, normal]: [Vector; 2],
) -> GameHit {
    // From deep inside a shape, Rapier may find no normal.
    let ((role, velocity), normal) =
        (part(level, collider, point), normal.try_normalize().unwrap_or(Vector::Y));
    let layers = collider.collision_groups().memberships.bits();
    GameHit::new(index, collider.user_data as u64, fraction, normal)
        .role(role)
        .layers(layers)
        .surface_velocity(velocity)
}
