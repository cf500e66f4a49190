//! Bad input is refused by its field.

use quarrel::{Kind, World, WorldDef};
use quarrel_fx::*;

#[test]
fn every_number_of_a_system_is_checked_even_in_a_sub_emitter() {
    let mut particles = crate::playing(&Effect::new());
    for bad in [f64::NAN, f64::INFINITY, -1e30] {
        let new = System::new;
        for (field, system) in [
            ("bursts", new().burst(bad, 1)),
            ("bursts", new().burst(0.0, u32::MAX)),
            ("rate", new().rate([bad; 2])),
            ("duration", new().duration(bad)),
            ("capacity", new().capacity(0)),
            ("radius", new().radius(bad)),
            ("angle", new().angle(bad)),
            ("lifetime", new().lifetime([1.0, bad])),
            ("lifetime", new().lifetime([0.0; 2])),
            ("speed", new().speed([bad, 1.0])),
            ("speed_limit", new().speed_limit(bad)),
            ("dampen", new().dampen(bad)),
            ("damping", new().damping(bad)),
            ("gravity_scale", new().gravity_scale(bad)),
            ("size", new().size([2.0, 1.0])),
            ("rotation", new().rotation([bad; 2])),
            ("spin", new().spin([bad; 2])),
            ("stretch", new().stretch(bad)),
            ("size_curve", new().size_curve([])),
            ("size_curve", new().size_curve([(bad, 1.0)])),
            ("size_curve", new().size_curve(std::iter::repeat((0.0, 1.0)))),
            ("gradient", new().gradient([(0.0, [bad; 4])])),
        ] {
            let effect = Effect::new().system(new().sub_emitter(Trigger::Death, system));
            assert_eq!(particles.add(&effect).unwrap_err().field(), field);
        }
    }
}

#[test]
fn every_call_checks_its_arguments() {
    let mut world = World::new(WorldDef::default()).unwrap();
    let (kind, mut player) = (world.add_kind(Kind::new()).unwrap(), Player::new(&world, 0));
    let (mut particles, tone) = (Particles::new(&world, 0), Sound::preset("tone").unwrap());
    let (effect, nan) = (particles.add(&Effect::new()).unwrap(), f64::NAN);
    let crowded = (0..33).fold(Effect::new(), |effect, _| effect.system(System::new()));
    let listener = Listener::default();
    for (field, result) in [
        ("preset", Effect::preset("bang").map(drop)),
        ("preset", Sound::preset("bang").map(drop)),
        ("scale", player.attach(kind, Cue::Hit, &Effect::new().scale(nan))),
        ("system", player.attach(kind, Cue::Hit, &crowded)),
        ("position", particles.play(effect, [nan, 0.0], [0.0, 0.0])),
        ("direction", particles.play(effect, [0.0, 0.0], [nan, 0.0])),
        ("effect", particles.play(EffectId::from_bits(9).unwrap(), [0.0, 0.0], [0.0, 0.0])),
        ("seconds", particles.advance(-1.0)),
        ("side", Texture::Ring.pixels(0).map(drop)),
        ("volume", player.attach_sound(kind, Cue::Hit, &tone.clone().volume(nan))),
        ("pitch", player.attach_sound(kind, Cue::Hit, &tone.clone().pitch(0.0))),
        ("min_distance", player.attach_sound(kind, Cue::Hit, &tone.clone().min_distance(0.0))),
        ("time", Mixer::default().play(&tone, nan, [0.0, 0.0])),
        ("sample_rate", player.set_sample_rate(0)),
        ("position", player.set_listener(listener.position([nan, 0.0]))),
        ("velocity", player.set_listener(listener.velocity([nan, 0.0]))),
        ("right", player.set_listener(listener.right([0.0, 0.0]))),
        ("doppler", player.set_listener(listener.doppler(-1.0))),
        ("speed_of_sound", player.set_listener(listener.speed_of_sound(0.0))),
    ] {
        assert_eq!(result.unwrap_err().field(), field);
    }
    assert_eq!(player.listener(), listener);
}
