//! A bar on standard error, for a run that takes a while on a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A run that is over sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    pub(crate) fn new(ticks: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} tick {pos}/{len}, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(ticks).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, start: Instant::now() }
    }

    /// Takes the bar off the terminal while `write` runs.
    pub(crate) fn suspend(&self, write: impl FnOnce()) {
        if self.start.elapsed() > PATIENCE { self.bar.suspend(write) } else { write() }
    }

    pub(crate) fn show(&self, tick: u64) {
        if self.start.elapsed() > PATIENCE {
            self.bar.set_position(tick);
        }
    }
}
