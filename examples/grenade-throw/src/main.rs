//! Lob and bank grenades at guards behind cover, in a mesh level.
//!
//! `rules.rs` has all that uses the engine to play. This file has the keys and the drawing.

mod bot;
mod level;
mod rules;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use game_terminal::{App, Color, Key, Result, Screen};
use level::{COVER, HAND, WALLS};
use quarrel::glam::{DVec3, dvec3};
use quarrel::{EventType, Prediction};
use rules::{Game, TIME_LIMIT, TOP_SPEED, Throw};

const HELP: &str = "arrows: aim   w, s: strength   h: next hint   space: throw   q: quit";

struct Ui {
    game: Game,
    throw: Throw,
    preview: Prediction,
    hints_taken: usize,
    /// Where the last grenade burst, and when.
    burst: Option<(DVec3, f64)>,
}

fn main() -> ExitCode {
    game_terminal::run(|| {
        let (game, throw) = (Game::new()?, Throw { heading: 0.0, elevation: 0.5, speed: 10.0 });
        Ok(Ui { preview: game.preview(throw)?, game, throw, hints_taken: 0, burst: None })
    })
}

fn from_above(point: DVec3) -> [f64; 2] {
    [3.0 * point.x, point.z + 1.0]
}

/// Draws in the map and, if it fits, in the view from the side below that.
fn plot(screen: &mut Screen, point: DVec3, symbol: &str, color: Color) {
    if (0.0..14.0).contains(&point.z) {
        screen.put(from_above(point), symbol, color);
    }
    if (0.0..7.0).contains(&point.y) {
        screen.put([3.0 * point.x, 21.0 - point.y.floor()], symbol, color);
    }
}

impl Ui {
    fn take_hint(&mut self) -> Result<()> {
        let Some(guard) = self.game.guards.first() else { return Ok(()) };
        let hints = self.game.hints(guard)?;
        if let Some(&hint) = hints.iter().cycle().nth(self.hints_taken) {
            (self.throw, self.hints_taken) = (hint.into(), self.hints_taken + 1);
        }
        Ok(())
    }

    fn draw_level(screen: &mut Screen) {
        for (index, [least, most]) in WALLS.iter().chain(&COVER).enumerate() {
            let symbol = if least[1] > 0.0 { "░░░" } else { "███" };
            let metres = |axis: usize| (least[axis] as u8..most[axis].ceil() as u8).map(f64::from);
            for (x, z) in metres(0).flat_map(|x| metres(2).map(move |z| (x, z))) {
                screen.put(from_above(dvec3(x, 0.0, z)), symbol, Color::DarkGrey);
                // The two long walls would hide all else from the side.
                for y in metres(1).filter(|_| index >= 2) {
                    screen.put([3.0 * x, 21.0 - y], symbol, Color::DarkGrey);
                }
            }
        }
        screen.put([0.0, 22.0], &"▀".repeat(78), Color::DarkGrey);
    }
}

impl App for Ui {
    fn press(&mut self, key: Key) -> Result<()> {
        let Throw { heading, elevation, speed } = &mut self.throw;
        match key {
            Key::Left => *heading -= 0.03,
            Key::Right => *heading += 0.03,
            Key::Up => *elevation = (*elevation + 0.03).min(1.5),
            Key::Down => *elevation = (*elevation - 0.03).max(-1.5),
            Key::Char('w') => *speed = (*speed + 0.5).min(TOP_SPEED),
            Key::Char('s') => *speed = (*speed - 0.5).max(2.0),
            Key::Char('h') => self.take_hint()?,
            Key::Char(' ') => self.game.throw(self.throw)?,
            _ => {}
        }
        self.preview = self.game.preview(self.throw)?;
        Ok(())
    }

    fn autoplay(&mut self) -> Result<()> {
        if let Some(throw) = bot::play(&mut self.game)? {
            (self.throw, self.preview) = (throw, self.game.preview(throw)?);
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<Option<String>> {
        self.game.tick()?;
        if let Some(end) = self.game.world.events().iter().find(|it| it.ended()) {
            self.burst = Some((end.position(), end.time()));
            // A guard who stood in the way may have fallen.
            self.preview = self.game.preview(self.throw)?;
        }
        let Game { guards, grenades, .. } = &self.game;
        Ok(self.game.is_won().map(|is_won| match is_won {
            true => format!("Won: the yard is clear, with {grenades} grenades left."),
            false => format!("Lost: {} of the guards raised the alarm.", guards.len()),
        }))
    }

    fn draw(&self, screen: &mut Screen) -> Result<()> {
        let Game { world, grenade, grenades, guards, .. } = &self.game;
        Self::draw_level(screen);
        for dot in self.preview.every(0.7)? {
            plot(screen, dot, "·", Color::Cyan);
        }
        for bounce in self.preview.events().iter().filter(|it| it.event_type() == EventType::Bounce)
        {
            plot(screen, bounce.position(), "+", Color::Cyan);
        }
        plot(screen, HAND.into(), "@", Color::Green);
        for guard in guards {
            let label = format!("G{:.0}", guard.health.ceil());
            plot(screen, world.collider(guard.id)?.position, &label, Color::Red);
        }
        plot(screen, self.preview.end().position, "X", Color::Cyan);
        for grenade in world.instances(*grenade, 1.0)? {
            plot(screen, grenade.position.as_dvec3(), "●", Color::Yellow);
        }
        if let Some((at, _)) = self.burst.filter(|(_, time)| world.time() < time + 0.4) {
            plot(screen, at - DVec3::X * 0.7, "*****", Color::Yellow);
        }
        let (left, speed) = (TIME_LIMIT - world.time(), self.throw.speed);
        let status =
            format!("Alarm in {left:.0} s   Grenades {grenades}   Strength {speed:.1} m/s");
        screen.put([0.0, 0.0], &status, Color::White);
        screen.put([0.0, 23.0], HELP, Color::Grey);
        Ok(())
    }
}
