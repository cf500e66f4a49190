//! A player who backs away from the nearest foes, and keeps off the edges.

use quarrel::glam::DVec2;

use crate::rules::{FIELD, Game};

pub(crate) fn play(game: &Game) -> DVec2 {
    let away = game.foes.iter().map(|foe| game.position - foe.position);
    let push: DVec2 = away.map(|offset| offset / offset.length_squared().max(0.1).powi(2)).sum();
    (push + (FIELD / 2.0 - game.position) * 0.002).normalize_or_zero()
}
