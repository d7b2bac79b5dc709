//! A progress bar that appears on a terminal after a delay, and is cleared when it is dropped.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};

const PROGRESS_DELAY: Duration = Duration::from_secs(1);
const RESOLUTION: u64 = 1000;

pub struct DelayedProgressBar {
    bar: ProgressBar,
    start_time: Instant,
    is_visible: bool,
}

impl DelayedProgressBar {
    pub fn new() -> Result<Self> {
        let bar = ProgressBar::with_draw_target(Some(RESOLUTION), ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template("counting {wide_bar} {percent}%")?)
            .with_finish(ProgressFinish::AndClear);
        Ok(Self { bar, start_time: Instant::now(), is_visible: false })
    }

    pub fn set_fraction(&mut self, fraction: f64) {
        if !self.is_visible && self.start_time.elapsed() > PROGRESS_DELAY {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.is_visible = true;
        }
        if self.is_visible {
            self.bar.set_position((RESOLUTION as f64 * fraction) as u64);
        }
    }
}
