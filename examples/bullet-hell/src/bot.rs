//! A player who keeps under the boss, and away from where the bullets near by will be.

use quarrel::glam::{DVec2, dvec2};
use quarrel::{Region, Result};

use crate::rules::{FIELD, Game, HOSTILE, Input};

/// Seconds from now at which a move is judged.
const LOOKS: [f64; 4] = [0.03, 0.08, 0.15, 0.25];

pub(crate) fn play(game: &Game) -> Result<Input> {
    let (ship, boss) = (game.position(game.ship)?, game.world.collider(game.boss)?);
    let post = dvec2(boss.position.x + 0.45 * boss.velocity.x, 17.0);
    let mut threats: Vec<(f64, DVec2)> = Vec::new();
    for bullet in game.world.shots_in(&Region::sphere(ship, 3.5).layers(HOSTILE))? {
        // A prediction knows of waves and fuses, which the velocity does not show.
        let path = game.world.predict_shot(bullet.id, 0.25)?;
        threats.extend(
            LOOKS.map(|it| (it, path.position_at(it).unwrap_or(path.end().position).truncate())),
        );
    }
    let cost = |input: &Input| {
        let after =
            |time: f64| (ship + input.velocity() * time).clamp(DVec2::splat(0.5), FIELD - 0.5);
        let danger =
            threats.iter().map(|&(time, at)| (0.9 - after(time).distance(at)).max(0.0) / time);
        3.0 * danger.sum::<f64>() + after(0.1).distance(post)
    };
    let moves = [0, -1, 1].into_iter().flat_map(|x| [0, -1, 1].map(|y| [x, y]));
    let inputs = moves.map(|steer| Input { steer, fire: true });
    Ok(inputs.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default())
}
