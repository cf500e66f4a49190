//! A boss fight, and beside it a second machine that gets the inputs late and rolls back.
//!
//! `rules.rs` has all that uses the engine to play. This file has the keys and the drawing.

mod bot;
mod rollback;
mod rules;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use game_terminal::{App, Color, Key, Result, Screen};
use quarrel::glam::DVec2;
use rollback::Session;
use rules::{FIELD, Game, Input, Tally};

/// Terminals do not say when a key comes up, so each press steers for this many ticks.
const NUDGE: u64 = 5;

struct Ui {
    session: Session,
    input: Input,
    steers_until: u64,
}

fn main() -> ExitCode {
    game_terminal::run(|| {
        Ok(Ui { session: Session::new()?, input: Input::default(), steers_until: 0 })
    })
}

fn draw_game(screen: &mut Screen, game: &Game, left: f64, title: &str) -> Result<()> {
    let on_screen = |point: DVec2| [left + 1.0 + 2.0 * point.x, 2.0 + point.y];
    let looks = [
        (game.bolt, "|", Color::Cyan),
        (game.pellet, "•", Color::Yellow),
        (game.snake, "§", Color::Magenta),
        (game.bomb, "O", Color::Red),
    ];
    for (kind, symbol, color) in looks {
        for shot in game.world.instances(kind, 1.0)? {
            screen.put(on_screen(shot.position.truncate().as_dvec2()), symbol, color);
        }
    }
    screen.put(on_screen(game.position(game.boss)? - DVec2::X), "<[W]>", Color::Red);
    screen.put(on_screen(game.position(game.ship)?), "A", Color::Green);
    for row in 0..FIELD.y as u8 {
        for column in [left, left + 1.0 + 2.0 * FIELD.x] {
            screen.put([column, 2.0 + f64::from(row)], "│", Color::DarkGrey);
        }
    }
    let Tally { lives, grazes, boss_health, .. } = game.tally;
    screen.put([left, 0.0], title, Color::Grey);
    let status = format!("Lives {lives}   Grazes {grazes}   Boss {boss_health}");
    screen.put([left, 1.0], &status, Color::White);
    Ok(())
}

impl App for Ui {
    fn press(&mut self, key: Key) -> Result<()> {
        self.input.fire ^= key == Key::Char(' ');
        self.input.steer = match key {
            Key::Left => [-1, 0],
            Key::Right => [1, 0],
            Key::Up => [0, -1],
            Key::Down => [0, 1],
            _ => return Ok(()),
        };
        self.steers_until = self.session.player.world.tick() + NUDGE;
        Ok(())
    }

    fn autoplay(&mut self) -> Result<()> {
        (self.input, self.steers_until) = (bot::play(&self.session.player)?, u64::MAX);
        Ok(())
    }

    fn tick(&mut self) -> Result<Option<String>> {
        if self.session.player.world.tick() >= self.steers_until {
            self.input.steer = [0, 0];
        }
        self.session.tick(self.input)?;
        let Some(is_won) = self.session.player.is_won() else { return Ok(None) };

        self.session.deliver_all_but(0)?;
        let Session { player, follower, .. } = &self.session;
        if follower.game.hash() != player.hash() {
            return Err("the two machines disagree".into());
        }
        let Tally { lives, grazes, boss_health, .. } = player.tally;
        let outcome = match is_won {
            true => format!("Won: {lives} lives left"),
            false => format!("Lost: the boss has {boss_health} health left"),
        };
        let rollbacks = follower.rollbacks;
        Ok(Some(format!(
            "{outcome}, {grazes} grazes. Both machines agree after {rollbacks} rollbacks."
        )))
    }

    fn draw(&self, screen: &mut Screen) -> Result<()> {
        let Session { player, follower, .. } = &self.session;
        draw_game(screen, player, 0.0, "You")?;
        let title = format!("Inputs {} ticks late: {} rollbacks", Session::LAG, follower.rollbacks);
        draw_game(screen, &follower.game, 40.0, &title)?;
        screen.put([0.0, 23.0], "arrows: move   space: guns on or off   q: quit", Color::Grey);
        Ok(())
    }
}
