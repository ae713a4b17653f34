//! Memory: an allocator that reports exhaustion in an orderly way, and huge pages for large
//! buffers.
//!
//! When an allocation fails, Rust aborts, which leaves temporary files behind and gives no useful
//! exit status. [`Allocator`] calls a handler instead, unless the caller is inside [`recoverable`].

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static CALLER_RECOVERS: Cell<bool> = const { Cell::new(false) };
    #[cfg(test)]
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

/// Runs `reserve`, which makes a fallible allocation such as `Vec::try_reserve`. If that fails, the
/// caller gets the error, where any other failed allocation would end the process.
pub fn recoverable<T>(reserve: impl FnOnce() -> T) -> T {
    let before = CALLER_RECOVERS.replace(true);
    let result = reserve();
    CALLER_RECOVERS.set(before);
    result
}

/// As `Vec::reserve`, for a buffer that is going to be filled. A large one asks for huge pages,
/// which save most page faults, and most TLB misses in a table that is accessed at random.
#[inline]
pub fn reserve_in_huge_pages<T>(buffer: &mut Vec<T>, more: usize) {
    if buffer.capacity() - buffer.len() < more {
        buffer.reserve(more);
        offer_huge_pages(buffer.as_ptr().addr(), buffer.capacity() * size_of::<T>());
    }
}

/// Returns an empty buffer with room for `len` bytes, or for a half or a quarter of that and so on
/// if the system refuses. Only the part that gets filled takes up memory, in huge pages.
pub fn reserve_up_to(mut len: usize) -> Vec<u8> {
    let mut buffer: Vec<u8> = Vec::new();
    while recoverable(|| buffer.try_reserve_exact(len)).is_err() {
        len /= 2;
    }
    offer_huge_pages(buffer.as_ptr().addr(), buffer.capacity());
    buffer
}

#[cold]
fn offer_huge_pages(start: usize, len: usize) {
    /// Two huge pages, so that a whole one lies within.
    const WORTHWHILE: usize = 4 << 20;
    if len < WORTHWHILE {
        return;
    }
    #[cfg(target_os = "linux")]
    // SAFETY: this advice changes no byte and no permission, wherever it points. The range includes
    // the partly used first page, since `mremap` cannot grow a mapping that is advised only in
    // part.
    unsafe {
        let before = start % rustix::param::page_size();
        let address = std::ptr::without_provenance_mut(start - before);
        let _ = rustix::mm::madvise(address, before + len, rustix::mm::Advice::LinuxHugepage);
    }
    let _ = start;
}

/// The system allocator, with a handler for when memory runs out.
pub struct Allocator {
    /// Called when memory runs out outside [`recoverable`]. An allocator must never unwind, and a
    /// panic in an `extern "C"` function aborts instead.
    pub exhausted: extern "C" fn() -> !,
}

impl Allocator {
    #[inline]
    fn checked(&self, pointer: *mut u8) -> *mut u8 {
        #[cfg(test)]
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        if pointer.is_null() && !CALLER_RECOVERS.get() {
            (self.exhausted)();
        }
        pointer
    }
}

// SAFETY: every call goes to `System` unchanged, and its result comes back unchanged or not at all.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        self.checked(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        self.checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        self.checked(unsafe { System.realloc(pointer, layout, new_size) })
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How many times `work` allocates on this thread.
#[cfg(test)]
pub fn count_allocations(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}
