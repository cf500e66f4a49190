//! Words and results. Written by `cargo xtask generate`.

use super::*;

words!(
    Blend,
    Cue,
    Diagonal,
    EventType,
    Form,
    LineSort,
    Lost,
    Maneuver,
    Repeat,
    Response,
    Role,
    ShotShape,
    SparesOwner,
    Stepper,
    Texture
);

impl ToJs for Ball<DVec3> {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([("position", it.position.to_js()), ("velocity", it.velocity.to_js())])
    }
}

impl ToJs for CastHit {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("collider", it.collider.to_js()),
            ("tag", it.tag.to_js()),
            ("fraction", it.fraction.to_js()),
            ("distance", it.distance.to_js()),
            ("position", it.position.to_js()),
            ("contactPoint", it.contact_point.to_js()),
            ("normal", it.normal.to_js()),
            ("triangle", it.triangle.to_js()),
            ("material", it.material.to_js()),
            ("target", it.target().to_js()),
            ("obstacle", it.obstacle().to_js()),
        ])
    }
}

impl ToJs for Caught {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("target", it.target.to_js()),
            ("tag", it.tag.to_js()),
            ("distance", it.distance.to_js()),
            ("direction", it.direction.to_js()),
        ])
    }
}

impl ToJs for ColliderState<'_> {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("id", it.id.to_js()),
            ("shape", it.shape.to_js()),
            ("position", it.position.to_js()),
            ("rotation", it.rotation.to_js()),
            ("velocity", it.velocity.to_js()),
            ("routeLeft", it.route_left.to_js()),
            ("role", it.role.to_js()),
            ("layers", it.layers.to_js()),
            ("tag", it.tag.to_js()),
            ("absorbs", it.absorbs.to_js()),
        ])
    }
}

impl ToJs for Controls {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("turn", it.turn.to_js()),
            ("throttle", it.throttle.to_js()),
            ("lead", it.lead.to_js()),
        ])
    }
}

impl ToJs for Counters {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("flying", it.flying.to_js()),
            ("resting", it.resting.to_js()),
            ("tested", it.tested.to_js()),
            ("events", it.events.to_js()),
            ("colliderChanges", it.collider_changes.to_js()),
        ])
    }
}

impl ToJs for DebugLine {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([("sort", it.sort.to_js()), ("from", it.from.to_js()), ("to", it.to.to_js())])
    }
}

impl ToJs for Divergence {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([("tick", it.tick.to_js()), ("shot", it.shot.to_js()), ("tag", it.tag.to_js())])
    }
}

impl ToJs for FlightReport {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("launchVelocity", it.launch_velocity().to_js()),
            ("range", it.range().to_js()),
            ("distance", it.distance().to_js()),
            ("apex", it.apex().to_js()),
            ("flightTime", it.flight_time().to_js()),
            ("impactSpeed", it.impact_speed().to_js()),
            ("impactAngle", it.impact_angle().to_js()),
            ("drift", it.drift().to_js()),
        ])
    }
}

impl ToJs for Found {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("search", it.search.to_js()),
            ("target", it.target.to_js()),
            ("tag", it.tag.to_js()),
            ("position", it.position.to_js()),
            ("distance", it.distance.to_js()),
        ])
    }
}

impl ToJs for Interception {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("runner", it.runner.to_js()),
            ("time", it.time.to_js()),
            ("position", it.position.to_js()),
        ])
    }
}

impl ToJs for Launch<DVec3> {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([("velocity", it.velocity.to_js()), ("time", it.time.to_js())])
    }
}

impl ToJs for Moment {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("time", it.time.to_js()),
            ("position", it.position.to_js()),
            ("velocity", it.velocity.to_js()),
        ])
    }
}

impl ToJs for Range {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([("distance", it.distance.to_js()), ("elevation", it.elevation.to_js())])
    }
}

impl ToJs for ShotState {
    fn to_js(&self) -> JsValue {
        let it = self;
        object_of([
            ("id", it.id.to_js()),
            ("kind", it.kind.to_js()),
            ("position", it.position.to_js()),
            ("velocity", it.velocity.to_js()),
            ("spin", it.spin.to_js()),
            ("nose", it.nose.to_js()),
            ("lifetime", it.lifetime.to_js()),
            ("tag", it.tag.to_js()),
            ("isResting", it.is_resting.to_js()),
            ("stuckIn", it.stuck_in.to_js()),
            ("stage", it.stage.to_js()),
            ("radius", it.radius.to_js()),
        ])
    }
}
