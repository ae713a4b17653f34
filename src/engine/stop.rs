//! When to stop waiting: for more input, or for the other end of a FIFO.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::engine::os::signal;

/// The longest wait for input. A signal cuts a wait short only on the thread that it lands on.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Due once a signal has come, the time is up, or the run has failed. It then stays due.
#[derive(Debug)]
pub struct Stop {
    deadline: Option<Instant>,
    abandoned: AtomicBool,
}

impl Stop {
    pub fn after(duration: Option<Duration>) -> Self {
        Self {
            deadline: duration.and_then(|duration| Instant::now().checked_add(duration)),
            abandoned: AtomicBool::new(false),
        }
    }

    /// With no deadline.
    pub fn never() -> Self {
        Self::after(None)
    }

    pub fn is_due(&self) -> bool {
        signal::caught().is_some() || self.abandoned.load(Relaxed) || self.patience().is_zero()
    }

    pub fn abandon(&self) {
        self.abandoned.store(true, Relaxed);
    }

    /// How long to wait for input before asking again.
    pub fn patience(&self) -> Duration {
        let left = |deadline: Instant| deadline.saturating_duration_since(Instant::now());
        self.deadline.map_or(LONGEST_WAIT, left).min(LONGEST_WAIT)
    }
}
