use crate::bot;
use crate::rollback::Session;
use crate::rules::{Game, Input};

#[test]
fn the_bot_wins_and_the_follower_ends_with_the_same_hash() {
    let mut session = Session::new().unwrap();
    let mut ticks_astray = 0;
    while session.player.is_won().is_none() {
        assert!(session.player.world.time() < 120.0, "the game does not end");
        session.tick(bot::play(&session.player).unwrap()).unwrap();
        ticks_astray += u32::from(session.follower.game.hash() != session.player.hash());
    }
    assert_eq!(session.player.is_won(), Some(true));
    assert!(session.player.tally.grazes > 0);
    assert!(ticks_astray > 100, "the guesses must go wrong for this to test anything");
    session.deliver_all_but(0).unwrap();
    assert_eq!(session.follower.game.hash(), session.player.hash());
}

#[test]
fn a_wrong_guess_lasts_until_the_input_arrives() {
    let mut session = Session::new().unwrap();
    for tick in 0..3 * Session::LAG {
        session.tick(Input { steer: [1, 0], fire: true }).unwrap();
        let agree = session.follower.game.hash() == session.player.hash();
        assert_eq!(agree, tick >= Session::LAG, "in tick {tick}");
    }
    assert_eq!(session.follower.rollbacks, 1);
}

#[test]
fn an_idle_player_loses() {
    let mut game = Game::new().unwrap();
    while game.is_won().is_none() {
        assert!(game.world.time() < 120.0, "the game does not end");
        game.tick(Input::default()).unwrap();
    }
    assert_eq!(game.is_won(), Some(false));
}
