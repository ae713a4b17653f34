//! The two ends that no command can handle, a bug and exhausted memory, as a plain message and
//! the command's own failure status.

use std::io::Write;
use std::panic::Location;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::common::{Status, report};
use crate::engine::os::memory::Allocator;
use crate::engine::os::{cleanup, stdio};

static STATUS: AtomicU8 = AtomicU8::new(Status::Trouble as u8);

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { exhausted };

extern "C" fn exhausted() -> ! {
    die(format_args!("out of memory"))
}

pub fn install(status: Status) {
    STATUS.store(status as u8, Relaxed);
    std::panic::set_hook(Box::new(|panic| {
        // The runtime panics when a new thread cannot have its signal stack.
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

/// Does not allocate, and does not take the progress bar's lock, which this thread may hold.
fn die(message: std::fmt::Arguments<'_>) -> ! {
    let is_interrupted = false;
    cleanup::run(is_interrupted);
    let mut line = ArrayVec::<u8, 512>::new();
    let _ = writeln!(line, "{}: {message}", report::program());
    let _ = stdio::write_stderr(&line);
    std::process::exit(STATUS.load(Relaxed).into())
}
