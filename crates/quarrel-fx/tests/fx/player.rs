//! From a world's launches and events to effects.

use quarrel::glam::Vec3;
use quarrel::{Bounce, Command, Kind, KindId, Obstacle, Rocket, Shot, World, WorldDef};
use quarrel_fx::{Cue, Effect, Player, Sound, System, Texture, limits};

use crate::place;

/// A kind that leaves one lasting mark on a cue, or 100 a second in flight. A wall is at x = 10.
struct Range {
    world: World,
    kind: KindId,
    player: Player,
}

impl Range {
    fn new(kind: Kind, cue: Cue) -> Self {
        let mut world = World::new(WorldDef::default().gravity(Vec3::ZERO)).unwrap();
        world.add_obstacle(Obstacle::plane(Vec3::X * 10.0, Vec3::NEG_X)).unwrap();
        let (kind, mut player) = (world.add_kind(kind).unwrap(), Player::new(&world, 0));
        let mark = System::new().lifetime([60.0; 2]);
        let mark = if cue == Cue::Flight { mark.rate([100.0; 2]) } else { mark.burst(0.0, 1) };
        player.attach(kind, cue, &Effect::new().system(mark)).unwrap();
        Self { world, kind, player }
    }

    fn fire(&mut self, x: f32, speed: f32) {
        self.world.fire(Shot::new(self.kind, Vec3::X * x, Vec3::X * speed)).unwrap();
    }

    /// Runs some ticks, and gives each mark's x in centimetres.
    fn marks(&mut self, ticks: u32) -> Vec<i32> {
        for _ in 0..ticks {
            self.world.step();
            self.player.watch(&self.world);
        }
        self.player.draw(self.world.time());
        let marks = self.player.batches().flat_map(|batch| batch.instances);
        marks.map(|mark| (place(mark).x * 100.0).round() as i32).collect()
    }
}

#[test]
fn each_launch_is_seen_once_at_its_muzzle_as_others_come_and_go() {
    let mut range = Range::new(Kind::new(), Cue::Launch);
    for tick in 0..60u8 {
        // Some end in their first tick, and the others out of order.
        range.fire(f32::from(tick) / 100.0, [30.0, 5000.0, 90.0][usize::from(tick % 3)]);
        assert_eq!(range.marks(1), Vec::from_iter(0..=tick.into()));
    }
    assert_eq!(range.marks(60).len(), 60);
}

#[test]
fn events_play_their_cues_where_they_happen() {
    let ball = Kind::new().bounce(Bounce::new(1.0)).lifetime(1.5);
    for (kind, cue, wanted) in [
        (Kind::new(), Cue::Hit, &[1000][..]),
        (Kind::new(), Cue::Bounce, &[]),
        (ball.clone(), Cue::Hit, &[]),
        (ball.clone(), Cue::Bounce, &[1000]),
        (ball, Cue::Expire, &[350]),
    ] {
        let mut range = Range::new(kind, cue);
        range.fire(0.0, 11.0);
        assert_eq!(range.marks(120), wanted, "{cue:?}");
    }
}

#[test]
fn a_trail_is_even_from_the_muzzle_to_the_hit() {
    let mut range = Range::new(Kind::new(), Cue::Flight);
    range.fire(0.0, 70.0);
    assert_eq!(range.marks(30), Vec::from_iter((0..1000).step_by(70)));
}

#[test]
fn a_held_rocket_is_launched_when_it_leaves() {
    let mut range = Range::new(Kind::new().steer(Rocket::new(10.0)), Cue::Launch);
    let rocket = range.world.fire(Shot::new(range.kind, Vec3::X, Vec3::ZERO).held(true)).unwrap();
    assert!(range.marks(10).is_empty());
    range.world.command(rocket, Command::Launch).unwrap();
    assert_eq!(range.marks(10), [100]);
}

#[test]
fn a_hundred_thousand_shots_play_a_bounded_number() {
    for (cue, most) in [(Cue::Launch, limits::CUES), (Cue::Flight, limits::FOLLOWED * 2)] {
        let mut range = Range::new(Kind::new(), cue);
        (0..100_000).for_each(|_| range.fire(0.0, 1.0));
        assert_eq!(range.marks(1).len(), most);
        assert!(range.player.particles().dropped() > 99_000);
    }
}

#[test]
fn a_clone_goes_on_to_the_same_picture_and_sound() {
    let mut range = Range::new(Kind::new(), Cue::Launch);
    range.player.attach(range.kind, Cue::Hit, &Effect::preset("burst").unwrap()).unwrap();
    range.player.attach_sound(range.kind, Cue::Flight, &Sound::preset("flight").unwrap()).unwrap();
    range.fire(0.0, 70.0);
    range.fire(0.0, 20.0);
    range.marks(20);
    let copy = Range { world: range.world.clone(), player: range.player.clone(), ..range };
    let [first, second] = [range, copy].map(|mut range| {
        let (marks, mut samples) = (range.marks(30), Vec::new());
        range.player.mix(&mut samples);
        assert!(range.player.batches().any(|batch| batch.look.texture == Texture::Smoke));
        (marks, samples)
    });
    assert!(first == second && first.1.iter().any(|sample| sample.abs() > 0.1));
    // The last shot hit at 0.5 s.
    assert!(first.1[2 * 28_800..].iter().all(|&sample| sample == 0.0));
}
