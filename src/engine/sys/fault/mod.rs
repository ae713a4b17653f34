//! Keeps the process alive when it reads a mapped page whose file has shrunk or whose device has
//! failed. Such a read faults: it raises SIGBUS on Unix, and an exception on Windows.
//!
//! Each of our mappings has a slot in a global table, which this file keeps. The handler, in
//! `unix.rs` or `win32.rs`, looks up the faulting address there, maps zero pages over that mapping,
//! marks the slot and returns. The reader carries on to the end, sees [`Guarded::faulted`] and
//! discards its result. A fault at any other address goes to the previous handler.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "win32.rs")]
mod handler;

use std::io;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use memmap2::Mmap;

/// One mapping's address range. The handler reads it without a lock, so every field is atomic.
struct MappingSlot {
    taken: AtomicBool,
    /// How many times the slot has been released.
    generation: AtomicUsize,
    /// Zero while the slot is unused. It is set after `end`, and cleared before `end` changes.
    start: AtomicUsize,
    end: AtomicUsize,
    faulted: AtomicBool,
}

/// One block of the table, which is a linked list. A block is added when every slot is taken. None
/// is ever freed, so the handler can walk the list at any time.
struct MappingSlots {
    slots: [MappingSlot; 256],
    more: OnceLock<Box<MappingSlots>>,
}

static TABLE: MappingSlots = MappingSlots::new();

impl MappingSlots {
    const fn new() -> Self {
        Self {
            slots: [const {
                MappingSlot {
                    taken: AtomicBool::new(false),
                    generation: AtomicUsize::new(0),
                    start: AtomicUsize::new(0),
                    end: AtomicUsize::new(0),
                    faulted: AtomicBool::new(false),
                }
            }; 256],
            more: OnceLock::new(),
        }
    }

    /// Claims a free slot, and grows the table if there is none.
    fn take(&self) -> &MappingSlot {
        (self.slots.iter())
            .find(|slot| !slot.taken.load(SeqCst) && !slot.taken.swap(true, SeqCst))
            .unwrap_or_else(|| self.more.get_or_init(|| Box::new(Self::new())).take())
    }

    /// Returns the slot and the range of the mapping that contains `address`. This never blocks.
    fn find(&self, address: usize) -> Option<(&MappingSlot, Range<usize>)> {
        let parts = std::iter::successors(Some(self), |part| part.more.get().map(Box::as_ref));
        parts.flat_map(|part| &part.slots).find_map(|slot| {
            // Another thread may be reusing this slot. Seeing the same generation before and after
            // rules out a mixture of two mappings' bounds.
            let generation = slot.generation.load(SeqCst);
            let range = slot.start.load(SeqCst)..slot.end.load(SeqCst);
            (range.start != 0
                && range.contains(&address)
                && slot.generation.load(SeqCst) == generation)
                .then_some((slot, range))
        })
    }
}

/// A mapping that is registered with the fault handler. This owns the `Mmap`, which guarantees that
/// the handler replaces only pages that are ours, read-only and still mapped.
pub struct Guarded {
    slot: &'static MappingSlot,
    mapping: Mmap,
}

impl Guarded {
    pub fn new(mapping: Mmap) -> io::Result<Self> {
        static INSTALLED: OnceLock<bool> = OnceLock::new();
        if !INSTALLED.get_or_init(handler::install) {
            return Err(io::Error::other("cannot handle faults"));
        }
        let slot = TABLE.take();
        let range = mapping.as_ptr_range();
        slot.faulted.store(false, SeqCst);
        slot.end.store(range.end.addr(), SeqCst);
        slot.start.store(range.start.addr(), SeqCst);
        Ok(Self { slot, mapping })
    }

    /// Returns whether a read has faulted, in which case some bytes read may be zeros, not data.
    pub fn faulted(&self) -> bool {
        // A read of the mapping may run the handler, which sets the flag. The fence keeps the
        // compiler from moving such a read to after the load below.
        std::sync::atomic::compiler_fence(SeqCst);
        self.slot.faulted.load(SeqCst)
    }
}

impl std::ops::Deref for Guarded {
    type Target = Mmap;

    #[inline]
    fn deref(&self) -> &Mmap {
        &self.mapping
    }
}

/// Releases the slot. This runs before the `Mmap` field is dropped, and so before the unmapping.
impl Drop for Guarded {
    fn drop(&mut self) {
        self.slot.start.store(0, SeqCst);
        self.slot.generation.fetch_add(1, SeqCst);
        self.slot.taken.store(false, SeqCst);
    }
}
