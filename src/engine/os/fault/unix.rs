//! The handler on Unix, where a page that cannot be read raises `SIGBUS`.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;

use super::TABLE;

/// What the handler needs, fixed before it is installed.
struct Setup {
    previous: libc::sigaction,
    page_len: usize,
}

static SETUP: OnceLock<Setup> = OnceLock::new();

pub fn install() -> bool {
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
    // A signal that was sent has no address.
    if !was_sent && let Some((slot, Range { start, end })) = TABLE.find(address) {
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
