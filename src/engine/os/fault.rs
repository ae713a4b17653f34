//! Survives the `SIGBUS` that comes of touching a mapped page after its file has shrunk.
//!
//! Each of our mappings has a slot in a table that only grows. The handler looks the address up
//! there, lays zero pages over that mapping, marks the slot and returns, so that the reader runs
//! on to the end and its result can be thrown away. Any other fault goes to the previous action.

use std::ffi::{c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use memmap2::Mmap;

struct Slot {
    taken: AtomicBool,
    /// Zero while the slot describes no mapping. Set after `end`, and cleared before it changes.
    start: AtomicUsize,
    end: AtomicUsize,
    faulted: AtomicBool,
}

/// Part of the table. Another is chained on when every slot is taken, and none is ever freed.
struct Slots {
    slots: [Slot; 256],
    more: OnceLock<Box<Slots>>,
}

static TABLE: Slots = Slots::new();

impl Slots {
    const fn new() -> Self {
        Self {
            slots: [const {
                Slot {
                    taken: AtomicBool::new(false),
                    start: AtomicUsize::new(0),
                    end: AtomicUsize::new(0),
                    faulted: AtomicBool::new(false),
                }
            }; 256],
            more: OnceLock::new(),
        }
    }

    fn take(&self) -> &Slot {
        (self.slots.iter())
            .find(|slot| !slot.taken.load(SeqCst) && !slot.taken.swap(true, SeqCst))
            .unwrap_or_else(|| self.more.get_or_init(|| Box::new(Self::new())).take())
    }

    /// Never blocks.
    fn all(&self) -> impl Iterator<Item = &Slot> {
        std::iter::successors(Some(self), |part| part.more.get().map(Box::as_ref))
            .flat_map(|part| &part.slots)
    }
}

/// What the handler needs, fixed before it is installed.
struct Setup {
    previous: libc::sigaction,
    page_len: usize,
}

static SETUP: OnceLock<Setup> = OnceLock::new();

/// A watched mapping. Owning it is what makes sure that the handler lays zeros only over pages that
/// are ours, read-only and still mapped.
pub struct Guarded {
    slot: &'static Slot,
    mapping: Mmap,
}

impl Guarded {
    pub fn new(mapping: Mmap) -> io::Result<Self> {
        static INSTALLED: OnceLock<bool> = OnceLock::new();
        if !INSTALLED.get_or_init(install) {
            return Err(io::Error::other("cannot handle SIGBUS"));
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
        self.slot.taken.store(false, SeqCst);
    }
}

fn install() -> bool {
    // SAFETY: all-zero bytes are a valid `sigaction`, the pointers are to live locals, and
    // `handle` has the signature that `SA_SIGINFO` calls for.
    unsafe {
        let mut previous: libc::sigaction = MaybeUninit::zeroed().assume_init();
        if libc::sigaction(libc::SIGBUS, std::ptr::null(), &mut previous) != 0 {
            return false;
        }
        let page_len = libc::sysconf(libc::_SC_PAGESIZE) as usize;
        SETUP.get_or_init(|| Setup { previous, page_len });

        let mut action: libc::sigaction = MaybeUninit::zeroed().assume_init();
        action.sa_sigaction = handle as *const () as libc::sighandler_t;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigemptyset(&mut action.sa_mask);
        libc::sigaction(libc::SIGBUS, &action, null_mut()) == 0
    }
}

/// Touches only atomics and makes only bare system calls, so it is safe at any instruction.
extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, _context: *mut c_void) {
    let Some(setup) = SETUP.get() else { return };
    // SAFETY: with `SA_SIGINFO`, the kernel passes a valid `siginfo_t`.
    let (address, code) = unsafe { ((*info).si_addr().addr(), (*info).si_code) };
    let was_sent = code <= 0;
    if was_sent && setup.previous.sa_sigaction == libc::SIG_IGN {
        return;
    }
    for slot in TABLE.all() {
        // Another thread may be reusing this slot. Seeing the same start twice rules out a
        // mixture of two mappings' bounds.
        let (start, end) = (slot.start.load(SeqCst), slot.end.load(SeqCst));
        if start == 0 || !(start..end).contains(&address) || slot.start.load(SeqCst) != start {
            continue;
        }
        let first_page = start - start % setup.page_len;
        let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        slot.faulted.store(true, SeqCst);
        // SAFETY: these pages belong to a mapping that the interrupted code is reading, so it
        // is alive. They stay readable, and its owner unmaps them as before.
        let zeros = unsafe {
            libc::mmap(
                first_page as *mut c_void,
                end - first_page,
                libc::PROT_READ,
                flags,
                -1,
                0,
            )
        };
        if zeros != libc::MAP_FAILED {
            return;
        }
    }
    // SAFETY: `previous` came from `sigaction`. The signal is delivered to it once we return.
    unsafe {
        libc::sigaction(signal, &setup.previous, null_mut());
        libc::raise(signal);
    }
}
