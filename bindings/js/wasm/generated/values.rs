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

pub(crate) fn pack_events<'a>(all: impl IntoIterator<Item = &'a Event>) -> Float64Array {
    let all = all.into_iter();
    let mut numbers = Vec::with_capacity(34 * all.size_hint().0);
    for it in all {
        (it.event_type() as u32).pack(&mut numbers);
        it.ended().pack(&mut numbers);
        it.tick().pack(&mut numbers);
        it.fraction().pack(&mut numbers);
        it.time().pack(&mut numbers);
        it.shot().pack(&mut numbers);
        it.kind().pack(&mut numbers);
        it.tag().pack(&mut numbers);
        it.other().pack(&mut numbers);
        it.target().pack(&mut numbers);
        it.obstacle().pack(&mut numbers);
        it.caught_distance().pack(&mut numbers);
        it.other_tag().pack(&mut numbers);
        it.other_shot().pack(&mut numbers);
        it.field().pack(&mut numbers);
        it.owner().pack(&mut numbers);
        it.body().pack(&mut numbers);
        it.triangle().pack(&mut numbers);
        it.material().pack(&mut numbers);
        it.distance().pack(&mut numbers);
        it.exposure().pack(&mut numbers);
        it.stage().pack(&mut numbers);
        it.position().pack(&mut numbers);
        it.contact_point().pack(&mut numbers);
        it.normal().pack(&mut numbers);
        it.velocity().pack(&mut numbers);
    }
    numbers.as_slice().into()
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

pub(crate) fn pack_segments<'a>(all: impl IntoIterator<Item = &'a Segment>) -> Float64Array {
    let all = all.into_iter();
    let mut numbers = Vec::with_capacity(13 * all.size_hint().0);
    for it in all {
        it.start.pack(&mut numbers);
        it.end.pack(&mut numbers);
        it.radius.pack(&mut numbers);
        it.layers.pack(&mut numbers);
        it.tick.pack(&mut numbers);
        it.fractions.pack(&mut numbers);
        it.shot.pack(&mut numbers);
        it.tag.pack(&mut numbers);
        it.ignored().pack(&mut numbers);
    }
    numbers.as_slice().into()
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

to_js! {
    Solution: |it| object! {
        tick: it.tick(),
        fraction: it.fraction(),
        velocity: it.velocity(),
        muzzle: it.muzzle(),
        elevation: it.elevation(),
        target: it.target(),
        time: it.time(),
        position: it.position(),
        miss: it.miss(),
        bank: it.bank(),
        isBlocked: it.is_blocked(),
        blocker: it.blocker(),
    };
}
