//! Effects and sounds in scene files.

use quarrel_fx::{Blend, Form, Texture};
use quarrel_scene::{Run, Scene};

use crate::parse;

const SYSTEM: &str = "[[effect.e.system]]\nrate = 5\n";

#[test]
fn a_system_in_a_file_plays_as_it_is_written() {
    let mut run = Run::new(parse(
        r##"
        [effect.pop]
        scale = 2
        [[effect.pop.system]]
        bursts = [[0, 7]]
        shape = "cone"
        angle_deg = 0
        speed = 3
        size = 4
        size_curve = [[0, 1], [1, 2]]
        spin_deg = 90
        gradient = [[0, "#ff0000"], [1, "#ff000000"]]
        form = "flat"
        texture = "ring"
        blend = "additive"
        [[effect.pop.system.sub_emitter]]
        bursts = [[0, 2]]
        order = -1
        [kind.k]
        gravity_scale = 0
        effects = { launch = "pop" }
        [[shot]]
        kind = "k"
        position = [1, 0]
        velocity = [0, 0, 9]
        "##,
    ));
    let mut effects = run.scene().effects();
    for _ in 0..15 {
        run.step();
        effects.watch(run.world());
    }
    effects.draw(0.25);
    let batches: Vec<_> = effects.batches().collect();
    assert_eq!(batches.iter().map(|it| it.instances.len()).collect::<Vec<_>>(), [14, 7]);
    let (look, it) = (batches[1].look, batches[1].instances[0]);
    assert_eq!((look.form, look.texture, look.blend), (Form::Flat, Texture::Ring, Blend::Additive));
    crate::assert_near(it.position.map(f64::from).into(), [1.0, 0.0, 2.0 * 3.0 * 0.25]);
    assert!((it.size - 2.0 * 4.0 * 1.25).abs() < 1e-4);
    assert!((it.angle().to_degrees() - 22.5).abs() < 1e-3);
    assert_eq!(it.color, [255, 0, 0, 191]);
}

#[test]
fn the_cannon_flashes_trails_and_bursts() {
    let mut run = Run::new(Scene::open("cannon").unwrap());
    let (mut effects, mut seen) = (run.scene().effects(), std::collections::HashSet::new());
    while !run.is_finished() {
        run.step();
        effects.watch(run.world());
        effects.draw(run.world().time());
        seen.extend(effects.batches().map(|batch| batch.look.texture));
    }
    for texture in [Texture::Flame, Texture::Smoke, Texture::Spark, Texture::Ring] {
        assert!(seen.contains(&texture), "{texture:?}");
    }
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    for (head, line, message) in [
        (SYSTEM, "lifetime = [2, 1]", "`effect.e.system[0].lifetime` must give its least first"),
        (SYSTEM, "angle_deg = 200", "angle_deg` must be from 0 to 180"),
        (SYSTEM, "gradient = '#ff00'", "must be a colour"),
        (SYSTEM, "gradient = [[1, '#ffffff'], [0, '#000000']]", "must list rising fractions"),
        (SYSTEM, "bursts = [[0, 2e6]]", "past the limit"),
        (SYSTEM, "texture = 'smok'", "`smoke`"),
        (SYSTEM, "order = 0.5", "must be a whole number"),
        (SYSTEM, "sub_emitter = [{ rate = -1 }]", "sub_emitter[0].rate` must be from 0"),
        ("[effect.e]\n", "system = [{ lifetime = 1 }]", "needs `bursts` or `rate`"),
        ("[effect.e]\npreset = 'burst'\n", "scale = 0", "`effect.e.scale` must be from"),
        ("[kind.k.effects]\n", "hit = 'brust'", "did you mean `burst`?"),
        ("[kind.k.effects]\n", "lanch = 'burst'", "did you mean `launch`?"),
        ("[kind.k.effects]\n", "hit = 3", "must be a name in quotes, or a table"),
        ("[kind.k.sounds]\n", "hit = { preset = 'burst', pitch = 0 }", "hit.pitch` must be from"),
        ("[listener]\n", "right = [0, 0]", "`listener.right` must not be zero"),
    ] {
        let shown = Scene::parse("s.toml", &format!("{head}{line}")).unwrap_err().to_string();
        let place = format!("s.toml:{}:", head.lines().count() + 1);
        assert!(shown.contains(message) && shown.contains(&place), "{shown}");
    }
}
