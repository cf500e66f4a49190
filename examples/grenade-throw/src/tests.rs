use quarrel::{EventType, Shot};

use crate::bot;
use crate::rules::{Game, TIME_LIMIT, Throw};

fn play(mut player: impl FnMut(&mut Game)) -> Game {
    let mut game = Game::new().unwrap();
    while game.is_won().is_none() {
        player(&mut game);
        game.tick().unwrap();
    }
    game
}

#[test]
fn the_bot_wins_with_one_grenade_for_each_guard() {
    let game = play(|game| _ = bot::play(game).unwrap());
    assert_eq!((game.is_won(), game.grenades), (Some(true), 3));
}

#[test]
fn an_idle_player_loses() {
    let game = play(|_| {});
    assert_eq!((game.is_won(), game.world.time()), (Some(false), TIME_LIMIT));
}

#[test]
fn the_flight_equals_the_preview() {
    let mut game = Game::new().unwrap();
    let throw = Throw { heading: -0.9, elevation: 0.3, speed: 13.0 };
    let preview = game.preview(throw).unwrap();
    game.throw(throw).unwrap();
    let mut events = Vec::new();
    while game.world.shot_count() > 0 {
        game.tick().unwrap();
        events.extend_from_slice(game.world.events());
    }
    assert_eq!(events, preview.events());
    assert!(events.iter().filter(|it| it.event_type() == EventType::Bounce).count() >= 3);
}

#[test]
fn only_bank_shots_reach_the_sheltered_guard() {
    let game = Game::new().unwrap();
    let hints = game.hints(&game.guards[1]).unwrap();
    assert!(!hints.is_empty() && hints.iter().all(|it| it.bank().is_some()), "{hints:?}");
}

#[test]
fn a_wall_shields_a_guard() {
    // Each burst is 3 m from the first guard's axis, and so 2.6 m from the guard.
    let health_after_burst_at = |x: f64| {
        let mut game = Game::new().unwrap();
        let grenade = Shot::new(game.grenade, [x, 1.0, 11.5], [0.0; 3]).lifetime(0.01);
        game.world.fire(grenade).unwrap();
        game.tick().unwrap();
        game.guards[0].health
    };
    assert_eq!(health_after_burst_at(7.5), 100.0);
    assert!((health_after_burst_at(13.5) - (100.0 - 160.0 * (1.0 - 2.6 / 4.0))).abs() < 0.01);
}
