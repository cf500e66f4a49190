use quarrel::EventType;

use crate::bot;
use crate::rules::{Game, Weapon};

fn play(mut player: impl FnMut(&mut Game)) -> Game {
    let mut game = Game::new().unwrap();
    while game.is_won().is_none() {
        assert!(game.world.time() < 300.0, "the game does not end");
        player(&mut game);
        game.tick().unwrap();
    }
    game
}

#[test]
fn the_bot_wins() {
    assert_eq!(play(bot::play).is_won(), Some(true));
}

#[test]
fn an_idle_player_loses() {
    // Seven walkers come in the first wave, so the tenth life goes in the second.
    let game = play(|_| {});
    assert_eq!((game.is_won(), game.wave), (Some(false), 2));
}

#[test]
fn a_shell_meets_a_walker_and_splashes_the_next() {
    let mut game = Game::new().unwrap();
    game.build(Weapon::Mortar, [15, 9]).unwrap();
    while game.world.events().is_empty() {
        assert!(game.world.time() < 20.0, "no shell lands");
        game.tick().unwrap();
    }
    let first = game.world.events()[0];
    assert_eq!((first.event_type(), first.target()), (EventType::Hit, Some(game.walkers[0].id)));
    let health: Vec<f64> = game.walkers.iter().map(|it| it.health).collect();
    assert!(health[0] < health[1] && health[1] < 60.0 && health[3] == 60.0, "{health:?}");
}

#[test]
fn a_tower_needs_room_and_money() {
    let mut game = Game::new().unwrap();
    let cells = [[12, 9], [1, 1], [1, 1], [2, 1], [3, 1]];
    let built = cells.map(|cell| game.build(Weapon::Mortar, cell).is_ok());
    assert_eq!((built, game.money), ([false, true, false, true, false], 20));
}
