//! A player's inputs.

use quarrel::glam::DVec3;
use quarrel_scene::{Input, Run, Scene};

use crate::{assert_near, finished, parse};

/// Left alone, its target jumps at 0.5 s and is gone at 0.8 s.
fn scene(player: &str) -> Scene {
    parse(&format!(
        "[world]\nduration = 1\ngravity = [0, 0]\n[kind.ball]
        [[target]]\nname = 't'\nposition = [0, 0]\nvelocity = [3, 0]\nradius = 1\nremove_at = 0.8
        [[shot]]\nname = 'b'\nkind = 'ball'\nposition = [0, 50]\nvelocity = [0, 0]
        [[action]]\nat = 0.5\ntype = 'teleport'\ntarget = 't'\nposition = [-9, -9]
        [player]\n{player}"
    ))
}

/// Where the input's subject is after so many ticks.
fn after(run: &mut Run, input: Input, ticks: u64) -> DVec3 {
    assert!(run.play(input));
    let end = run.world().tick() + ticks;
    while run.step_up_to(end - run.world().tick()) > 0 {}
    run.subject(input).unwrap()
}

#[test]
fn a_moved_target_goes_at_its_speed_past_the_duration_and_stops() {
    let run = &mut Run::new(scene("move = { target = 't', speed = 5 }"));
    let input = Input::Move(DVec3::new(9.0, 12.0, 0.0));
    assert_near(after(run, input, 120), [6.0, 8.0, 0.0]);
    assert_near(after(run, input, 120), [9.0, 12.0, 0.0]);
}

#[test]
fn a_placed_target_stays_put() {
    let run = &mut Run::new(scene("place = { target = 't' }"));
    assert_near(after(run, Input::Place(DVec3::X), 90), [1.0, 0.0, 0.0]);
}

#[test]
fn a_steered_target_gains_speed_up_to_its_limit_and_coasts() {
    let run = &mut Run::new(scene("steer = { target = 't', speed = 8, acceleration = 2 }"));
    for (way, ticks, speed) in [(9.0, 60, 5.0), (0.0, 60, 5.0), (1.0, 200, 8.0), (-1.0, 60, 6.0)] {
        after(run, Input::Steer(DVec3::X * way), ticks);
        assert_near(run.world().colliders().next().unwrap().velocity, [speed, 0.0, 0.0]);
    }
}

#[test]
fn a_kick_sends_the_ball_toward_the_point() {
    let run = &mut Run::new(scene("kick = { shot = 'b', speed = 10 }"));
    run.step();
    assert_near(after(run, Input::Kick(DVec3::new(3.0, 54.0, 0.0)), 60), [6.0, 58.0, 0.0]);
}

#[test]
fn inputs_that_are_not_offered_or_not_numbers_change_nothing() {
    let mut run = Run::new(scene("move = { target = 't', speed = 5 }"));
    for input in [Input::Fire, Input::Launch, Input::Place(DVec3::X), Input::Move(DVec3::NAN)] {
        assert!(!run.play(input));
    }
    (0..100).for_each(|_| run.step());
    assert_eq!(run.world().hash(), finished(scene("")).world().hash());
}

#[test]
fn rockets_wait_for_the_player_burst_on_demand_and_are_replaced() {
    let mut run = Run::new(Scene::open("salvo").unwrap());
    let steps = |run: &mut Run, ticks| (0..ticks).for_each(|_| run.step());
    run.start_playing();
    steps(&mut run, 120);
    assert!(run.shots().all(|it| it.velocity == DVec3::ZERO) && !run.play(Input::Detonate));
    assert!(run.play(Input::Launch));
    steps(&mut run, 600);
    assert!(run.play(Input::Detonate));
    run.step();
    let bursts = run.latest_events().filter(|it| it.event.ended()).count();
    assert!(bursts > 0 && run.world().shot_count() == 11 - bursts);
    assert!(run.play(Input::Launch));
    run.step();
    assert_eq!((run.latest_launches().count(), run.world().shot_count()), (bursts, 11));
}

#[test]
fn a_stroke_waits_for_the_ball_and_a_holed_one_starts_again() {
    let mut run = Run::new(Scene::open("golf").unwrap());
    run.step();
    assert!(!run.play(Input::Kick(DVec3::Y * 50.0)));
    run.finish();
    let tee = DVec3::new(0.0, 2.03, 0.0);
    assert_eq!(run.subject(Input::Kick(tee)), Some(tee));
    // A twelfth of the reach gives a twelfth of the speed and of the spin.
    assert!(run.play(Input::Kick(tee + DVec3::new(3.0, 4.0, 0.0))));
    let ball = run.world().shot(run.shot_id("ball").unwrap()).unwrap();
    assert_near(ball.velocity, [3.0, 4.0, 0.0]);
    assert_near(ball.spin, [0.0, 0.0, 500.0 / 12.0]);
}

#[test]
fn the_gunner_answers_each_shot_and_hits_in_the_end() {
    let mut run = Run::new(Scene::open("planets").unwrap());
    run.start_playing();
    (0..3000).for_each(|_| run.step());
    assert!(run.play(Input::Kick(DVec3::new(-80.0, 40.0, 0.0))));
    assert!((0..720).any(|_| {
        run.step();
        run.latest_events().any(|it| (it.shot, it.other) == (Some("theirs"), Some("you")))
    }));
}
