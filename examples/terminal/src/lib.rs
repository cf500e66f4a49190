//! The screen, the keys and the loop that the example games share. Nothing here knows of Quarrel.

mod screen;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};

pub use crossterm::event::KeyCode as Key;
use crossterm::event::{self, KeyModifiers};
pub use crossterm::style::Color;
pub use screen::Screen;

/// What a game's calls give.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A game, as the loop sees it.
pub trait App {
    /// Takes a key that the player has pressed.
    fn press(&mut self, key: Key) -> Result<()>;
    /// Lets a bot choose in place of the player, before a tick.
    fn autoplay(&mut self) -> Result<()>;
    /// Plays 1/60 s, and says how the game has ended once it has.
    fn tick(&mut self) -> Result<Option<String>>;
    /// Draws on an empty screen.
    fn draw(&self, screen: &mut Screen) -> Result<()>;
}

/// Plays a game to its end, and prints the outcome.
///
/// With `--demo` the bot plays. With no terminal it does too, unseen and as fast as it can.
pub fn run<A: App>(start: impl FnOnce() -> Result<A>) -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if let Some(unknown) = arguments.iter().find(|it| *it != "--demo") {
        eprintln!("error: {unknown:?} is not an option; the only one is --demo");
        return ExitCode::from(2);
    }
    let is_seen = io::stdin().is_terminal() && io::stdout().is_terminal();
    let is_demo = !arguments.is_empty();
    match start().and_then(|app| if is_seen { play(app, is_demo) } else { play_unseen(app) }) {
        Ok(outcome) => {
            println!("{outcome}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn play_unseen(mut app: impl App) -> Result<String> {
    loop {
        app.autoplay()?;
        if let Some(outcome) = app.tick()? {
            return Ok(outcome);
        }
    }
}

fn play(mut app: impl App, is_demo: bool) -> Result<String> {
    let mut screen = Screen::open()?;
    loop {
        let next_tick = Instant::now() + TICK;
        if is_demo {
            app.autoplay()?;
        }
        if let Some(outcome) = app.tick()? {
            return Ok(outcome);
        }
        app.draw(&mut screen)?;
        screen.show()?;
        while event::poll(next_tick.saturating_duration_since(Instant::now()))? {
            let Some(key) = event::read()?.as_key_press_event() else { continue };
            let is_interrupt = key.code == Key::Char('c') && key.modifiers == KeyModifiers::CONTROL;
            if is_interrupt || matches!(key.code, Key::Esc | Key::Char('q')) {
                return Ok("Gave up.".into());
            }
            if !is_demo {
                app.press(key.code)?;
            }
        }
    }
}
