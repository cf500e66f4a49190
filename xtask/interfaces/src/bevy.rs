//! The jobs that have a form with entities. For all others a Bevy game calls the engine itself.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_quarrel::{Quarrel, QuarrelPlugin, QuarrelShot, QuarrelTarget, ShotEvent};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use interfaces::{Outcome, arena, launch, place};
use quarrel::glam::DVec3;
use quarrel::{Shot, Target};

#[derive(Resource, Default)]
struct Figure(f64);

pub(crate) fn prepare(job: &str, count: usize) -> Outcome<impl FnMut() -> Outcome<f64>> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, QuarrelPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Figure>();
    app.update();
    let world = arena()?;
    let (mote, spark) = (world.find_kind("mote")?, world.find_kind("spark")?);
    **app.world_mut().resource_mut::<Quarrel>() = world;
    match job {
        "draw" => {
            let shot = move |it| QuarrelShot::new(Shot::new(mote, place(it), launch(it)));
            app.world_mut().spawn_batch((0..count).map(shot));
        }
        "fire" => {
            let (places, launches): (Vec<_>, Vec<_>) =
                (0..count).map(|it| (place(it), launch(it))).unzip();
            let like = Shot::new(spark, DVec3::ZERO, DVec3::ZERO);
            let fire = move |mut quarrel: ResMut<Quarrel>| -> Result {
                Ok(quarrel.fire_like(like, &places, &launches, &[]).map(drop)?)
            };
            app.add_systems(FixedUpdate, fire).add_systems(Update, read);
        }
        "move" => {
            let body = QuarrelTarget(Target::sphere(DVec3::ZERO, 0.4));
            let at = |it| Transform::from_translation(place(it).as_vec3());
            app.world_mut().spawn_batch((0..count).map(move |it| (body.clone(), at(it))));
            app.add_systems(FixedUpdate, pace);
        }
        _ => return Err(format!("Bevy has no job {job:?}").into()),
    }
    Ok(move || {
        app.update();
        Ok(app.world().resource::<Figure>().0)
    })
}

fn read(mut events: MessageReader<ShotEvent>, mut figure: ResMut<Figure>) {
    figure.0 = events.read().map(|it| it.event.position().x).sum();
}

fn pace(mut bodies: Query<&mut Transform>, mut is_back: Local<bool>) {
    let step = if *is_back { -1.0 } else { 1.0 } / 16.0;
    bodies.iter_mut().for_each(|mut body| body.translation.x += step);
    *is_back = !*is_back;
}
