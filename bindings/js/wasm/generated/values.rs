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

to_js! {
    Ball<DVec3>: |it| object! {
        position: it.position,
        velocity: it.velocity,
    };
}

to_js! {
    CastHit: |it| object! {
        collider: it.collider,
        tag: it.tag,
        fraction: it.fraction,
        distance: it.distance,
        position: it.position,
        contactPoint: it.contact_point,
        normal: it.normal,
        triangle: it.triangle,
        material: it.material,
        target: it.target(),
        obstacle: it.obstacle(),
    };
}

to_js! {
    Caught: |it| object! {
        target: it.target,
        tag: it.tag,
        distance: it.distance,
        direction: it.direction,
    };
}

to_js! {
    ColliderState<'_>: |it| object! {
        id: it.id,
        shape: it.shape,
        position: it.position,
        rotation: it.rotation,
        velocity: it.velocity,
        routeLeft: it.route_left,
        role: it.role,
        layers: it.layers,
        tag: it.tag,
        absorbs: it.absorbs,
    };
}

to_js! {
    Controls: |it| object! {
        turn: it.turn,
        throttle: it.throttle,
        lead: it.lead,
    };
}

to_js! {
    Counters: |it| object! {
        flying: it.flying,
        resting: it.resting,
        tested: it.tested,
        events: it.events,
        colliderChanges: it.collider_changes,
    };
}

to_js! {
    DebugLine: |it| object! {
        sort: it.sort,
        from: it.from,
        to: it.to,
    };
}

to_js! {
    Divergence: |it| object! {
        tick: it.tick,
        shot: it.shot,
        tag: it.tag,
    };
}

to_js! {
    FlightReport: |it| object! {
        launchVelocity: it.launch_velocity(),
        range: it.range(),
        distance: it.distance(),
        apex: it.apex(),
        flightTime: it.flight_time(),
        impactSpeed: it.impact_speed(),
        impactAngle: it.impact_angle(),
        drift: it.drift(),
    };
}

to_js! {
    Found: |it| object! {
        search: it.search,
        target: it.target,
        tag: it.tag,
        position: it.position,
        distance: it.distance,
    };
}

to_js! {
    Interception: |it| object! {
        runner: it.runner,
        time: it.time,
        position: it.position,
    };
}

to_js! {
    Launch<DVec3>: |it| object! {
        velocity: it.velocity,
        time: it.time,
    };
}

to_js! {
    Moment: |it| object! {
        time: it.time,
        position: it.position,
        velocity: it.velocity,
    };
}

to_js! {
    Range: |it| object! {
        distance: it.distance,
        elevation: it.elevation,
    };
}

to_js! {
    ShotState: |it| object! {
        id: it.id,
        kind: it.kind,
        position: it.position,
        velocity: it.velocity,
        spin: it.spin,
        nose: it.nose,
        lifetime: it.lifetime,
        tag: it.tag,
        isResting: it.is_resting,
        stuckIn: it.stuck_in,
        stage: it.stage,
        radius: it.radius,
    };
}
