//! Living with a cap on memory: doing without threads, and an orderly end where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static CALLER_RECOVERS: Cell<bool> = const { Cell::new(false) };
    #[cfg(test)]
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

/// Runs `reserve`, a call such as `Vec::try_reserve`, so that a failure reaches it as an error
/// instead of ending the process.
pub fn recoverable<T>(reserve: impl FnOnce() -> T) -> T {
    let before = CALLER_RECOVERS.replace(true);
    let result = reserve();
    CALLER_RECOVERS.set(before);
    result
}

/// Whether the address space has room for `count` more threads and their work. A thread that only
/// just gets its stack would fail on its first allocation, when it is too late to do without it.
pub fn has_room_for_threads(count: usize) -> bool {
    /// A stack of 2 MiB, and as much again for buffers.
    const EACH: usize = 4 << 20;
    memmap2::MmapOptions::new()
        .len((count + 1) * EACH)
        .no_reserve_swap()
        .map_anon()
        .is_ok()
}

/// As `Vec::reserve`, for a buffer that will be filled. A large one is offered huge pages, which
/// save most of the page faults, and of the address translations in a table that is read at random.
#[inline]
pub fn reserve_in_huge_pages<T>(buffer: &mut Vec<T>, more: usize) {
    if buffer.capacity() - buffer.len() < more {
        buffer.reserve(more);
        offer_huge_pages(buffer.as_ptr().addr(), buffer.capacity() * size_of::<T>());
    }
}

#[cold]
fn offer_huge_pages(start: usize, len: usize) {
    /// Two huge pages, so that a whole one lies within.
    const WORTHWHILE: usize = 4 << 20;
    if len < WORTHWHILE {
        return;
    }
    #[cfg(target_os = "linux")]
    // SAFETY: this advice changes no byte and no permission, wherever it points. It takes in the
    // partly used first page, since a mapping that is advised in part can no longer grow in place.
    unsafe {
        let before = start % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let address = std::ptr::without_provenance_mut(start - before);
        libc::madvise(address, before + len, libc::MADV_HUGEPAGE);
    }
    let _ = start;
}

/// The system allocator, with a last resort.
pub struct Allocator {
    /// Called when memory runs out outside [`recoverable`]. An allocator must never unwind, and a
    /// function of this type cannot: it would abort.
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
