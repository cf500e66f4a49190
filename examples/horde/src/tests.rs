use crate::bot;
use crate::rules::Game;

#[test]
fn the_bot_wins_with_upgrades_and_loses_without() {
    for has_upgrades in [true, false] {
        let mut game = Game::new().unwrap();
        game.has_upgrades = has_upgrades;
        while game.is_won().is_none() {
            game.tick(bot::play(&game)).unwrap();
        }
        assert_eq!(game.is_won(), Some(has_upgrades), "after {} kills", game.kills);
    }
}
