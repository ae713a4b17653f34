//! Turns SIGINT and SIGTERM into a request to stop, so that a sample can still be printed.

use std::ffi::c_int;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

/// `timeout` sends its signal twice in a row, and that is still one request. A repeat after this
/// long comes from someone who is tired of waiting, as on a stalled output, and ends the process.
const PATIENCE_MILLISECONDS: u64 = 1000;

static CAUGHT: AtomicI32 = AtomicI32::new(0);
static IMPATIENT_AFTER: AtomicU64 = AtomicU64::new(u64::MAX);

#[derive(Clone, Copy, Debug)]
pub struct Signal(c_int);

/// From now on the two signals are recorded for [`caught`] instead of ending the process.
pub fn catch() -> io::Result<()> {
    static EPOCH: OnceLock<Instant> = OnceLock::new();
    let epoch = *EPOCH.get_or_init(Instant::now);
    for number in [SIGINT, SIGTERM] {
        let handler = move || {
            let now = epoch.elapsed().as_millis() as u64;
            if now > IMPATIENT_AFTER.fetch_min(now + PATIENCE_MILLISECONDS, SeqCst) {
                Signal(number).end_process();
            }
            CAUGHT.store(number, SeqCst);
        };
        // SAFETY: The handler must be async-signal-safe. It uses atomics, `clock_gettime`, which
        // POSIX lists as safe, and `emulate_default_handler`, which signal-hook documents as
        // safe. It neither allocates nor panics.
        unsafe { low_level::register(number, handler) }?;
    }
    Ok(())
}

pub fn caught() -> Option<Signal> {
    Some(CAUGHT.load(SeqCst))
        .filter(|&number| number != 0)
        .map(Signal)
}

impl Signal {
    pub fn name(self) -> &'static str {
        low_level::signal_name(self.0).unwrap_or("a signal")
    }

    /// Ends the process as the signal would have, which is how a shell knows to stop its script.
    pub fn end_process(self) {
        // It fails only for a signal that it does not know.
        _ = low_level::emulate_default_handler(self.0);
    }
}
