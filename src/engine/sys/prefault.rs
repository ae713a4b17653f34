//! [`Prefault`]: has another core fetch the fresh pages of a large buffer that one thread fills.
//!
//! The system clears each page when it is first written, and in a virtual machine may have to get it
//! from the host first. That can take several times as long as filling the page.

/// How far ahead pages are fetched, and how many bytes at a time.
const WINDOW: usize = 16 << 20;

/// The default does nothing.
#[derive(Debug, Default)]
pub struct Prefault {
    /// The length of the buffer at which the next window is fetched.
    due_at: Option<usize>,
}

impl Prefault {
    /// Fetches pages only if the run has more than one of `threads`.
    pub fn new(threads: usize) -> Self {
        let due_at = (threads > 1 && cfg!(target_os = "linux")).then_some(WINDOW);
        Self { due_at }
    }

    /// Call this whenever `buffer` has grown. It never touches more than the buffer's capacity.
    #[inline(always)]
    pub fn keep_ahead_of(&mut self, buffer: &Vec<u8>) {
        if self.due_at.is_some_and(|len| buffer.len() >= len) {
            self.due_at = Some(buffer.len() + WINDOW);
            let address =
                |ahead: usize| buffer.as_ptr().addr() + buffer.capacity().min(buffer.len() + ahead);
            populate(address(WINDOW), address(2 * WINDOW));
        }
    }
}

/// Starts a thread that faults in the pages between two addresses. It works from the end, so that it
/// meets the thread that fills them only once.
#[cold]
#[cfg(target_os = "linux")]
fn populate(start: usize, end: usize) {
    use rustix::mm::{Advice, madvise};

    /// One huge page. A longer call would keep other threads from unmapping anything.
    const STEP: usize = 2 << 20;
    _ = std::thread::Builder::new().spawn(move || {
        for step in (start / STEP..end / STEP).rev() {
            let address = std::ptr::without_provenance_mut(step * STEP);
            // SAFETY: this advice changes no byte and no permission. If the buffer has moved or been
            // freed in the meantime, it fails, or faults in some other memory of this process.
            _ = unsafe { madvise(address, STEP, Advice::LinuxPopulateWrite) };
        }
    });
}

#[cfg(not(target_os = "linux"))]
fn populate(_start: usize, _end: usize) {}
