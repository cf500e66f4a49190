//! A player who builds inside the road's bends, as soon as there is money.

use crate::rules::{Cell, Game, Weapon};

const SITES: [Cell; 10] =
    [[15, 9], [17, 12], [18, 8], [24, 8], [10, 6], [27, 8], [15, 12], [25, 10], [17, 10], [9, 9]];

pub(crate) fn play(game: &mut Game) {
    let built = game.towers.len();
    let weapon = [Weapon::Launcher, Weapon::Mortar][built % 2];
    if let Some(&site) = SITES.get(built) {
        // If it costs too much, the next tick tries again.
        game.build(weapon, site).ok();
    }
}
