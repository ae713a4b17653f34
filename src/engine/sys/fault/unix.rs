//! The fault handler on Unix, where reading an unavailable page raises `SIGBUS`.
//!
//! `mmap` with `MAP_FIXED` replaces the mapping with zero pages in one step. When the handler
//! returns, the CPU retries the read, which then succeeds.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;

use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous};

use super::TABLE;

/// Values that the handler needs, which are stored before it is installed.
struct Setup {
    previous: libc::sigaction,
    page_len: usize,
}

static SETUP: OnceLock<Setup> = OnceLock::new();

/// Installs the handler, and returns whether that worked.
pub fn install() -> bool {
    // SAFETY: all-zero bytes are a valid `sigaction`, the pointers are to live locals, and
    // `handle` has the signature that `SA_SIGINFO` calls for.
    unsafe {
        let mut previous: libc::sigaction = MaybeUninit::zeroed().assume_init();
        if libc::sigaction(libc::SIGBUS, std::ptr::null(), &mut previous) != 0 {
            return false;
        }
        let page_len = rustix::param::page_size();
        SETUP.get_or_init(|| Setup { previous, page_len });

        let mut action: libc::sigaction = MaybeUninit::zeroed().assume_init();
        action.sa_sigaction = handle as *const () as libc::sighandler_t;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigemptyset(&mut action.sa_mask);
        libc::sigaction(libc::SIGBUS, &action, null_mut()) == 0
    }
}

/// The `SIGBUS` handler. It uses only atomics and bare syscalls, so it is async-signal-safe.
extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, _context: *mut c_void) {
    let Some(setup) = SETUP.get() else { return };
    // SAFETY: with `SA_SIGINFO`, the kernel passes a valid `siginfo_t`.
    let (address, code) = unsafe { ((*info).si_addr().addr(), (*info).si_code) };
    // A signal that a process sent, as with `kill`, is not a fault and has no address.
    let was_sent = code <= 0;
    if was_sent && setup.previous.sa_sigaction == libc::SIG_IGN {
        return;
    }
    if !was_sent && let Some((slot, Range { start, end })) = TABLE.find(address) {
        let first_page = start - start % setup.page_len;
        let flags = MapFlags::FIXED | MapFlags::PRIVATE;
        slot.faulted.store(true, SeqCst);
        // SAFETY: these pages belong to a mapping that the interrupted code is reading, so it
        // is alive. They stay readable, and its owner unmaps them as before.
        let zeros = unsafe {
            mmap_anonymous(
                first_page as *mut c_void,
                end - first_page,
                ProtFlags::READ,
                flags,
            )
        };
        if zeros.is_ok() {
            return;
        }
    }
    // Pass the signal on to the previous action, which receives it once this handler returns.
    // SAFETY: `previous` came from `sigaction`.
    unsafe {
        libc::sigaction(signal, &setup.previous, null_mut());
        libc::raise(signal);
    }
}
