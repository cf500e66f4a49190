use std::io::{self, Write};

use crossterm::style::{Color, Print, ResetColor, SetForegroundColor};
use crossterm::{cursor, execute, queue, terminal};

const COLUMNS: usize = 80;
const ROWS: usize = 24;

type Cells = [[(char, Color); COLUMNS]; ROWS];
const EMPTY: Cells = [[(' ', Color::Reset); COLUMNS]; ROWS];

/// 80 × 24 characters. It holds the terminal, and gives it back when it is dropped.
pub struct Screen {
    cells: Cells,
    shown: Cells,
}

impl Screen {
    pub(crate) fn open() -> io::Result<Self> {
        let (columns, rows) = terminal::size()?;
        if usize::from(columns) < COLUMNS || usize::from(rows) < ROWS {
            let cause = format!("the terminal is {columns} × {rows}, and needs {COLUMNS} × {ROWS}");
            return Err(io::Error::other(cause));
        }
        terminal::enable_raw_mode()?;
        let screen = Self { cells: EMPTY, shown: EMPTY };
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    /// Writes from the cell that holds `[column, row]`. What is off the screen is left out.
    pub fn put(&mut self, [column, row]: [f64; 2], text: &str, color: Color) {
        if column >= 0.0 && (0.0..ROWS as f64).contains(&row) {
            let cells = self.cells[row as usize].iter_mut().skip(column as usize);
            cells.zip(text.chars()).for_each(|(cell, symbol)| *cell = (symbol, color));
        }
    }

    /// Sends the cells that have changed, and starts an empty frame.
    pub(crate) fn show(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (row, (new, old)) in (0..).zip(self.cells.iter().zip(&self.shown)) {
            for (column, (&(symbol, color), &old)) in (0..).zip(new.iter().zip(old)) {
                if (symbol, color) != old {
                    let place = cursor::MoveTo(column, row);
                    queue!(bytes, place, SetForegroundColor(color), Print(symbol))?;
                }
            }
        }
        self.shown = std::mem::replace(&mut self.cells, EMPTY);
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nowhere to report that.
        let _ = execute!(io::stdout(), ResetColor, cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
