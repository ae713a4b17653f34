//! Signals that end the process: cleaning up before they do, and taking SIGINT and SIGTERM as a
//! request to stop, so that a sample can still be printed. One that the parent ignores stays ignored.
//!
//! This is the one place where the engine ends the process, and only as the signal would have.

use std::ffi::c_int;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

use super::cleanup;

/// `timeout` sends its signal twice in a row, and that is still one request. A repeat after this
/// long comes from someone who is tired of waiting, as on a stalled output, and ends the process.
const PATIENCE_MILLISECONDS: u64 = 1000;

/// When [`catch`] was first called.
static CATCHING_SINCE: OnceLock<Instant> = OnceLock::new();
static CAUGHT: AtomicI32 = AtomicI32::new(0);
static IMPATIENT_AFTER: AtomicU64 = AtomicU64::new(u64::MAX);
/// The signal that is to end the process as soon as the cleaning up can be done.
static ENDING: AtomicI32 = AtomicI32::new(0);

#[derive(Clone, Copy, Debug)]
pub struct Signal(c_int);

/// Call before any thread starts. A write to a closed pipe then ends the process, as in C, and a
/// mapped file that shrinks does not, as it would with SIGBUS blocked.
pub fn prepare() {
    #[cfg(unix)]
    {
        restore(libc::SIGPIPE);
        unblock(&[libc::SIGPIPE, libc::SIGBUS]);
    }
}

/// Call before starting a child. With SIGCHLD left ignored, its exit status would be lost.
pub fn keep_exit_statuses() {
    #[cfg(unix)]
    restore(libc::SIGCHLD);
}

/// From now on SIGINT and SIGTERM are recorded for [`caught`] instead of ending the process.
pub fn catch() -> io::Result<()> {
    CATCHING_SINCE.get_or_init(Instant::now);
    #[cfg(unix)]
    {
        static HANDLED: OnceLock<bool> = OnceLock::new();
        handle_once(&HANDLED, [SIGINT, SIGTERM])
    }
    #[cfg(windows)]
    handle_console_events()
}

pub fn caught() -> Option<Signal> {
    Some(CAUGHT.load(SeqCst))
        .filter(|&number| number != 0)
        .map(Signal)
}

/// From now on a signal cleans up before it ends the process.
pub(super) fn handle_endings() -> io::Result<()> {
    #[cfg(unix)]
    {
        static HANDLED: OnceLock<bool> = OnceLock::new();
        handle_once(&HANDLED, endings())
    }
    #[cfg(windows)]
    handle_console_events()
}

/// Whether a signal is about to end the process, on this thread or another.
pub fn is_ending() -> bool {
    ENDING.load(SeqCst) != 0
}

/// Ends the process if a signal has come that should, unless the list of leftovers is in use.
pub(super) fn end_if_asked() {
    let number = ENDING.load(SeqCst);
    if number != 0 && cleanup::run(number == SIGINT) {
        take_default_action(number);
    }
}

/// The number that `SIGPIPE` has on Unix.
#[cfg(windows)]
const CLOSED_PIPE: c_int = 13;

/// Windows has no `SIGPIPE`, so a failed write does its work.
#[cfg(windows)]
pub(super) fn end_by_closed_pipe() {
    Signal(CLOSED_PIPE).end_process();
}

impl Signal {
    pub fn name(self) -> &'static str {
        low_level::signal_name(self.0).unwrap_or("a signal")
    }

    /// Ends the process as the signal would have, which is how a shell knows to stop its script.
    pub fn end_process(self) {
        ENDING.store(self.0, SeqCst);
        end_if_asked();
    }
}

#[cfg(unix)]
fn handle_once(once: &OnceLock<bool>, numbers: impl IntoIterator<Item = c_int>) -> io::Result<()> {
    let handle = |number| {
        // SAFETY: The handler must be async-signal-safe. It uses atomics, `clock_gettime`,
        // `cleanup::run` and `take_default_action`, which all are. It neither allocates nor panics.
        unsafe { low_level::register(number, move || on_signal(number)) }.is_ok()
    };
    let mut unhandled = numbers
        .into_iter()
        .filter(|&number| has_default_action(number));
    // Emulators and debuggers keep a few signals for themselves, so only these two must work.
    match once.get_or_init(|| unhandled.all(|n| handle(n) || !matches!(n, SIGINT | SIGTERM))) {
        true => Ok(()),
        false => Err(io::Error::other("cannot handle signals")),
    }
}

/// One handler takes every event of the console, on a thread of its own. Windows itself withholds
/// Ctrl-C from a process whose parent ignores it.
#[cfg(windows)]
fn handle_console_events() -> io::Result<()> {
    use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};

    extern "system" fn handle(event: u32) -> windows_sys::core::BOOL {
        match event {
            CTRL_C_EVENT => on_signal(SIGINT),
            _ => Signal(SIGTERM).end_process(),
        }
        true.into()
    }
    static HANDLED: OnceLock<bool> = OnceLock::new();
    // SAFETY: `handle` has the signature of a handler routine, and lives as long as the process.
    match HANDLED.get_or_init(|| unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) } != 0) {
        true => Ok(()),
        false => Err(io::Error::other("cannot handle Ctrl-C")),
    }
}

fn on_signal(number: c_int) {
    if let (SIGINT | SIGTERM, Some(start)) = (number, CATCHING_SINCE.get()) {
        let now = start.elapsed().as_millis() as u64;
        if now <= IMPATIENT_AFTER.fetch_min(now + PATIENCE_MILLISECONDS, SeqCst) {
            return CAUGHT.store(number, SeqCst);
        }
    }
    Signal(number).end_process();
}

/// The signals that end a process and can be caught, apart from those of a faulty instruction.
#[cfg(unix)]
fn endings() -> impl Iterator<Item = c_int> {
    use libc::{SIGABRT, SIGALRM, SIGHUP, SIGPIPE, SIGPROF, SIGQUIT, SIGSYS, SIGTRAP};
    use libc::{SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ};
    let posix = [
        SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGPIPE, SIGPROF, SIGQUIT, SIGSYS, SIGTERM, SIGTRAP,
        SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ,
    ];
    #[cfg(target_os = "linux")]
    let others =
        (libc::SIGRTMIN()..=libc::SIGRTMAX()).chain([libc::SIGIO, libc::SIGPWR, libc::SIGSTKFLT]);
    #[cfg(not(target_os = "linux"))]
    let others = [];
    posix.into_iter().chain(others)
}

/// False for a signal that is ignored, or has a handler already.
#[cfg(unix)]
fn has_default_action(number: c_int) -> bool {
    // SAFETY: all-zero bytes are a valid `sigaction`, and with no new action the call only inspects.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

/// Gives a signal its default action.
#[cfg(unix)]
fn restore(number: c_int) {
    // SAFETY: the default action runs none of our code.
    unsafe { libc::signal(number, libc::SIG_DFL) };
}

/// Lets signals reach this thread, and those that it starts.
#[cfg(unix)]
fn unblock(numbers: &[c_int]) {
    // SAFETY: the set is initialised by `sigemptyset` before it is used.
    unsafe {
        let mut set = std::mem::MaybeUninit::uninit();
        libc::sigemptyset(set.as_mut_ptr());
        for &number in numbers {
            libc::sigaddset(set.as_mut_ptr(), number);
        }
        libc::pthread_sigmask(libc::SIG_UNBLOCK, set.as_ptr(), std::ptr::null_mut());
    }
}

fn take_default_action(number: c_int) -> ! {
    #[cfg(unix)]
    {
        restore(number);
        unblock(&[number]);
        _ = low_level::raise(number);
        // The first process of a container is immune to default actions.
        low_level::exit(128 + number)
    }
    #[cfg(not(unix))]
    {
        /// `STATUS_CONTROL_C_EXIT`, with which Windows ends a process on Ctrl-C or Ctrl-Break.
        const INTERRUPTED: u32 = 0xC000_013A;
        low_level::exit(match number {
            CLOSED_PIPE => 128 + number,
            _ => INTERRUPTED.cast_signed(),
        })
    }
}
