//! A player who takes the first hint, one grenade at a time.

use quarrel::Result;

use crate::rules::{Game, Throw};

/// Returns the throw that it has made, if any.
pub(crate) fn play(game: &mut Game) -> Result<Option<Throw>> {
    let is_ready = game.world.shot_count() == 0 && game.world.tick() % 120 == 60;
    let Some(guard) = game.guards.first().filter(|_| is_ready) else { return Ok(None) };
    let Some(&hint) = game.hints(guard)?.first() else { return Ok(None) };
    game.throw(hint.into())?;
    Ok(Some(hint.into()))
}
