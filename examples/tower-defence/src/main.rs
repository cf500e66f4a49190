//! Mortars and homing missiles hold a road against waves of walkers.
//!
//! `rules.rs` has all that uses the engine to play. This file has the keys and the drawing.

mod bot;
mod rules;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use game_terminal::{App, Color, Key, Result, Screen};
use quarrel::glam::DVec3;
use rules::{Cell, FIELD, Game, ROAD, SPLASH_RADIUS, WAVES, Weapon, is_road, middle};

struct Ui {
    game: Game,
    cursor: Cell,
    refusal: &'static str,
    /// Where shells have lately burst, and when.
    bursts: Vec<(DVec3, f64)>,
}

fn main() -> ExitCode {
    game_terminal::run(|| {
        Ok(Ui { game: Game::new()?, cursor: [16, 9], refusal: "", bursts: Vec::new() })
    })
}

/// Seen from above, two columns to the metre.
fn on_screen(point: DVec3) -> [f64; 2] {
    [2.0 * point.x.floor(), point.z + 1.0]
}

impl App for Ui {
    fn press(&mut self, key: Key) -> Result<()> {
        let [x, z] = &mut self.cursor;
        let mut built = Ok(());
        match key {
            Key::Left => *x = (*x - 1).max(0),
            Key::Right => *x = (*x + 1).min(FIELD[0] - 1),
            Key::Up => *z = (*z - 1).max(0),
            Key::Down => *z = (*z + 1).min(FIELD[1] - 1),
            Key::Char('m') => built = self.game.build(Weapon::Mortar, self.cursor),
            Key::Char('l') => built = self.game.build(Weapon::Launcher, self.cursor),
            _ => {}
        }
        self.refusal = built.err().unwrap_or_default();
        Ok(())
    }

    fn autoplay(&mut self) -> Result<()> {
        bot::play(&mut self.game);
        Ok(())
    }

    fn tick(&mut self) -> Result<Option<String>> {
        self.game.tick()?;
        let Game { world, shell, lives, wave, .. } = &self.game;
        let bursts = world.events().iter().filter(|it| it.kind() == *shell && it.ended());
        self.bursts.extend(bursts.map(|it| (it.position(), it.time())));
        self.bursts.retain(|(_, time)| world.time() < time + 0.2);
        Ok(self.game.is_won().map(|is_won| match is_won {
            true => format!("Won: held all {WAVES} waves, with {lives} lives left."),
            false => format!("Lost: the gate fell in wave {wave}."),
        }))
    }

    fn draw(&self, screen: &mut Screen) -> Result<()> {
        let Game { world, money, lives, wave, .. } = &self.game;
        for cell in (0..FIELD[0]).flat_map(|x| (0..FIELD[1]).map(move |z| [x, z])) {
            let at = middle(cell);
            if self.bursts.iter().any(|(burst, _)| burst.distance(at) < SPLASH_RADIUS) {
                screen.put(on_screen(at), "**", Color::DarkYellow);
            } else if is_road(cell) {
                screen.put(on_screen(at), "░░", Color::DarkGrey);
            }
        }
        screen.put(on_screen(middle(ROAD[ROAD.len() - 1])), "▐█", Color::Green);
        screen.put(on_screen(middle(self.cursor)), "[]", Color::White);
        for tower in &self.game.towers {
            let symbol = if tower.weapon == Weapon::Mortar { "M" } else { "L" };
            screen.put(on_screen(middle(tower.cell)), symbol, Color::Cyan);
        }
        for walker in &self.game.walkers {
            let symbol = if walker.health > 40.0 { "@" } else { "a" };
            screen.put(on_screen(world.collider(walker.id)?.position), symbol, Color::Red);
        }
        for shell in world.instances(self.game.shell, 1.0)? {
            let symbol = if shell.position.y > 4.0 { "O" } else { "o" };
            screen.put(on_screen(shell.position.as_dvec3()), symbol, Color::Yellow);
        }
        for missile in world.instances(self.game.missile, 1.0)? {
            screen.put(on_screen(missile.position.as_dvec3()), "+", Color::Magenta);
        }
        let status = format!("Wave {wave}/{WAVES}   Lives {lives}   ${money}   {}", self.refusal);
        screen.put([0.0, 0.0], &status, Color::White);
        let [mortar, launcher] = [Weapon::Mortar, Weapon::Launcher].map(Weapon::price);
        let help =
            format!("arrows: move   m: mortar ${mortar}   l: launcher ${launcher}   q: quit");
        screen.put([0.0, 23.0], &help, Color::Grey);
        Ok(())
    }
}
