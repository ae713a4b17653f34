//! Decides when to stop waiting for more input, or for the other end of a FIFO.
//!
//! Nothing wakes a waiting thread when it is time to stop. Instead each wait is limited to
//! [`Stop::patience`], and the thread checks [`Stop::is_due`] before it waits again.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::engine::sys::signal;

/// The longest single wait. A signal interrupts only the thread that it is delivered to, so this is
/// how long the other threads may take to notice it.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// The condition for stopping early. It becomes due when SIGINT or SIGTERM is caught, the deadline
/// passes, or [`Self::abandon`] is called, and then stays due.
#[derive(Debug)]
pub struct Stop {
    deadline: Option<Instant>,
    abandoned: AtomicBool,
}

impl Stop {
    /// Returns a stop whose deadline is `duration` from now, if a duration is given.
    pub fn after(duration: Option<Duration>) -> Self {
        Self {
            deadline: duration.and_then(|duration| Instant::now().checked_add(duration)),
            abandoned: AtomicBool::new(false),
        }
    }

    /// Returns a stop with no deadline. A caught signal still makes it due.
    pub fn never() -> Self {
        Self::after(None)
    }

    pub fn is_due(&self) -> bool {
        signal::caught().is_some() || self.abandoned.load(Relaxed) || self.patience().is_zero()
    }

    /// Makes the stop due, so that the other threads give up after one has failed.
    pub fn abandon(&self) {
        self.abandoned.store(true, Relaxed);
    }

    /// Returns how long to wait before checking [`Self::is_due`] again.
    pub fn patience(&self) -> Duration {
        let left = |deadline: Instant| deadline.saturating_duration_since(Instant::now());
        self.deadline.map_or(LONGEST_WAIT, left).min(LONGEST_WAIT)
    }
}
