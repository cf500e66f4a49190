//! A hero whose weapons grow with each level, against a horde that the game moves itself.
//!
//! `rules.rs` has all that uses the engine to play. This file has the keys and the drawing.

mod bot;
mod rules;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use game_terminal::{App, Color, Key, Result, Screen};
use quarrel::glam::DVec2;
use rules::{FIELD, Game, SECONDS};

struct Ui {
    game: Game,
    heading: DVec2,
}

fn main() -> ExitCode {
    game_terminal::run(|| Ok(Ui { game: Game::new()?, heading: DVec2::ZERO }))
}

impl App for Ui {
    fn press(&mut self, key: Key) -> Result<()> {
        self.heading = match key {
            Key::Left => DVec2::NEG_X,
            Key::Right => DVec2::X,
            Key::Up => DVec2::NEG_Y,
            Key::Down => DVec2::Y,
            _ => DVec2::ZERO,
        };
        Ok(())
    }

    fn autoplay(&mut self) -> Result<()> {
        self.heading = bot::play(&self.game);
        Ok(())
    }

    fn tick(&mut self) -> Result<Option<String>> {
        self.game.tick(self.heading)?;
        let (kills, level) = (self.game.kills, self.game.level());
        let outcome = self.game.is_won().map(|is_won| if is_won { "Won" } else { "Lost" });
        Ok(outcome.map(|outcome| format!("{outcome}: {kills} kills, level {level}.")))
    }

    fn draw(&self, screen: &mut Screen) -> Result<()> {
        let Game { world, weapons: [knife, lightning, blade, aura], .. } = &self.game;
        let mut put = |point: DVec2, symbol, color| {
            if point == point.clamp(DVec2::ZERO, FIELD) {
                screen.put([2.0 * point.x, 1.0 + point.y], symbol, color);
            }
        };
        for radius in world.radii(*aura)? {
            let rim = (0..21).map(|step| DVec2::from_angle(0.3 * f64::from(step)) * radius);
            rim.for_each(|offset| put(self.game.position + offset, "·", Color::DarkGreen));
        }
        self.game.foes.iter().for_each(|foe| put(foe.position, "z", Color::Red));
        for (kind, symbol, color) in
            [(knife, "+", Color::White), (lightning, "*", Color::Cyan), (blade, "x", Color::Yellow)]
        {
            world
                .instances(*kind, 1.0)?
                .for_each(|it| put(it.position.truncate().as_dvec2(), symbol, color));
        }
        put(self.game.position, "@", Color::Green);
        let (health, level, left) = (self.game.health, self.game.level(), SECONDS - world.time());
        screen.put(
            [0.0, 0.0],
            &format!("Health {health}   Level {level}   {left:.0} s left"),
            Color::White,
        );
        screen.put([0.0, 23.0], "arrows: walk   space: stand   q: quit", Color::Grey);
        Ok(())
    }
}
