//! Handles the two failures that no command can recover from: a panic, and running out of memory.
//!
//! Both remove temporary files, print a one-line message, and exit with the command's own failure
//! status instead of aborting.

use std::io::Write;
use std::panic::Location;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::common::{Status, report};
use crate::engine::sys::memory::Allocator;
use crate::engine::sys::{cleanup, stdio};

static STATUS: AtomicU8 = AtomicU8::new(Status::Trouble.code());

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { exhausted };

extern "C" fn exhausted() -> ! {
    die(format_args!("out of memory"))
}

/// Installs the panic hook, and sets the exit status for both kinds of failure.
pub fn install(status: Status) {
    STATUS.store(status.code(), Relaxed);
    std::panic::set_hook(Box::new(|panic| {
        // Rust's runtime panics when it cannot allocate a new thread's signal stack. That means
        // that memory ran out, and is not a bug.
        if panic
            .payload_as_str()
            .is_some_and(|text| text.contains("alternative stack"))
        {
            exhausted();
        }
        let place = panic.location().unwrap_or(Location::caller());
        die(format_args!(
            "internal error at {place}; please report this bug"
        ))
    }));
}

/// Cleans up, prints `message` and exits. It does not allocate, and does not take the progress
/// bar's lock, which this thread may already hold.
fn die(message: std::fmt::Arguments<'_>) -> ! {
    let is_interrupted = false;
    cleanup::run(is_interrupted);
    let mut line = ArrayVec::<u8, 512>::new();
    let _ = writeln!(line, "{}: {message}", report::program());
    let _ = stdio::write_stderr(&line);
    cleanup::exit_at_once(STATUS.load(Relaxed))
}
