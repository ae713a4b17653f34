//! Survives touching a mapped page after its file has shrunk, or its device has failed.
//!
//! Each of our mappings has a slot in a table that only grows. The handler looks the address up
//! there, lays zero pages over that mapping, marks the slot and returns, so that the reader runs
//! on to the end and its result can be thrown away. Any other fault goes to the previous action.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod handler;

use std::io;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use memmap2::Mmap;

struct MappingSlot {
    taken: AtomicBool,
    /// How many mappings have left the slot.
    generation: AtomicUsize,
    /// Zero while the slot describes no mapping. Set after `end`, and cleared before it changes.
    start: AtomicUsize,
    end: AtomicUsize,
    faulted: AtomicBool,
}

/// Part of the table. Another is chained on when every slot is taken, and none is ever freed.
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

    fn take(&self) -> &MappingSlot {
        (self.slots.iter())
            .find(|slot| !slot.taken.load(SeqCst) && !slot.taken.swap(true, SeqCst))
            .unwrap_or_else(|| self.more.get_or_init(|| Box::new(Self::new())).take())
    }

    /// The mapping that holds `address`. This never blocks.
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

/// A watched mapping. Owning it is what makes sure that the handler lays zeros only over pages that
/// are ours, read-only and still mapped.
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

    pub fn faulted(&self) -> bool {
        // The handler runs between this thread's instructions, so earlier reads must stay earlier.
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

/// This runs before the mapping is dropped.
impl Drop for Guarded {
    fn drop(&mut self) {
        self.slot.start.store(0, SeqCst);
        self.slot.generation.fetch_add(1, SeqCst);
        self.slot.taken.store(false, SeqCst);
    }
}
