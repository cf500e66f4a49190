//! BulletML.

use quarrel::{Emitter, Kind, Pattern, Snapshot, World, WorldDef};

use super::{Target, texts};

const SEED: &str = r#"<?xml version="1.0"?><!DOCTYPE bulletml SYSTEM "bulletml.dtd">
<bulletml type="horizontal"><action label="top"><repeat><times>3+$rank</times><action>
<fireRef label="f"><param>(1-$rand)*90%7</param></fireRef><wait>1</wait></action></repeat></action>
<fire label="f"><direction type="sequence">$1</direction><bulletRef label="b"/></fire><!-- b -->
<bullet label="b"><speed type="relative">-1e0/2</speed><actionRef label="a"/></bullet>
<action label="a"><changeSpeed><speed>2</speed><term>3</term></changeSpeed><wait>2</wait>
<changeDirection><direction type="aim">&#48;</direction><term>2</term></changeDirection>
<accel><horizontal>1</horizontal><vertical type="absolute">1</vertical><term>2</term></accel>
<fire><bullet/></fire><wait><![CDATA[4]]></wait><vanish/></action></bulletml>"#;

pub const BULLETML: Target = Target {
    name: "bulletml",
    is_text: true,
    seeds: || {
        texts(&[SEED, "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>"])
    },
    feed: |input| {
        let mut world = World::new(WorldDef::default().tick_rate(25.0).max_shots(20)).unwrap();
        let Ok(script) = world.add_script(&String::from_utf8_lossy(input)) else { return false };
        let kind = world.add_kind(Kind::new().gravity_scale(0.0)).unwrap();
        world.add_emitter(Emitter::new(Pattern::ring(kind, 1), [0.0; 3]).script(script)).unwrap();
        world.step_ticks(4).unwrap();
        // Loading checks every number of a script's state.
        let copy = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap();
        assert_eq!(World::from_snapshot(&copy).hash(), world.hash());
        true
    },
};
