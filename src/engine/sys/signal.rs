//! Handles the signals that would end the process.
//!
//! The handler removes temporary files and erases the progress bar, and then lets the signal take
//! its default action. After [`catch`], SIGINT and SIGTERM are instead recorded as a request to
//! stop, so that `sample` can print what it has so far. Windows's console events are mapped to
//! those two signals. A signal that the parent left ignored gets no handler, and stays ignored.
//!
//! This is the one place where the engine ends the process, and only as the signal would have.

use std::ffi::c_int;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

use super::registry;

/// Caught signals within this long of the first count as one request, since the `timeout` command
/// sends its signal twice in a row. A later one ends the process: the user is tired of waiting,
/// perhaps because the output has stalled.
const REPEAT_MILLISECONDS: u64 = 1000;

/// When [`catch`] was first called.
static CATCHING_SINCE: OnceLock<Instant> = OnceLock::new();
/// The signal that [`caught`] returns, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);
/// When a repeated signal starts to end the process, in milliseconds after [`CATCHING_SINCE`].
static REPEAT_IS_FATAL_AFTER: AtomicU64 = AtomicU64::new(u64::MAX);
/// The signal that will end the process as soon as the list of temporary files is unlocked, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);

/// A signal number.
#[derive(Clone, Copy, Debug)]
pub struct Signal(c_int);

/// Resets the signal state that the process inherited. Call it before any thread starts.
///
/// SIGPIPE gets its default action, so that a write to a closed pipe ends the process, as in C.
/// SIGBUS is unblocked, since otherwise a mapped file that shrinks would kill the process without
/// running our handler.
pub fn prepare() {
    #[cfg(unix)]
    {
        restore(libc::SIGPIPE);
        unblock(&[libc::SIGPIPE, libc::SIGBUS]);
    }
}

/// Makes SIGINT and SIGTERM be recorded for [`caught`], instead of ending the process.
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

/// Returns the signal that has asked the process to stop since [`catch`], if there is one.
pub fn caught() -> Option<Signal> {
    Some(CAUGHT.load(SeqCst))
        .filter(|&number| number != 0)
        .map(Signal)
}

/// Installs the handlers that clean up before a signal ends the process, if not yet installed.
pub(super) fn handle_fatal_signals() -> io::Result<()> {
    #[cfg(unix)]
    {
        static HANDLED: OnceLock<bool> = OnceLock::new();
        handle_once(&HANDLED, fatal_signals())
    }
    #[cfg(windows)]
    handle_console_events()
}

/// Returns whether a signal is about to end the process, on this thread or another.
pub fn is_ending() -> bool {
    PENDING.load(SeqCst) != 0
}

/// Cleans up and ends the process if a fatal signal has arrived. If the list of temporary files is
/// locked, this returns instead, and the holder of the lock calls it again after unlocking.
pub(super) fn end_if_pending() {
    let number = PENDING.load(SeqCst);
    if number != 0 && registry::clean_up(number == SIGINT) {
        take_default_action(number);
    }
}

/// The number that `SIGPIPE` has on Unix.
#[cfg(windows)]
const CLOSED_PIPE: c_int = 13;

/// Ends the process as `SIGPIPE` would. Windows has no such signal, so a failed write calls this.
#[cfg(windows)]
pub(super) fn end_by_closed_pipe() {
    Signal(CLOSED_PIPE).end_process();
}

impl Signal {
    pub fn name(self) -> &'static str {
        low_level::signal_name(self.0).unwrap_or("a signal")
    }

    /// Cleans up and ends the process as the signal would have. A shell stops its script only if
    /// the child died of the signal, so an exit status would not do. This returns if the list of
    /// temporary files is locked, and the holder of the lock then ends the process.
    pub fn end_process(self) {
        PENDING.store(self.0, SeqCst);
        end_if_pending();
    }
}

/// Installs [`on_signal`] for those of `numbers` that still have their default action. `once` keeps
/// the outcome, so that later calls do nothing.
#[cfg(unix)]
fn handle_once(once: &OnceLock<bool>, numbers: impl IntoIterator<Item = c_int>) -> io::Result<()> {
    let handle = |number| {
        // SAFETY: The handler must be async-signal-safe. It uses atomics, `clock_gettime`,
        // `registry::clean_up` and `take_default_action`, which all are. It neither allocates nor
        // panics.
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

/// Installs one handler for all console events, which Windows calls on a new thread. Windows itself
/// withholds Ctrl-C from a process whose parent ignores it.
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

/// The signal handler. It records a request to stop if [`catch`] applies, or else ends the process.
fn on_signal(number: c_int) {
    if let (SIGINT | SIGTERM, Some(start)) = (number, CATCHING_SINCE.get()) {
        let now = start.elapsed().as_millis() as u64;
        if now <= REPEAT_IS_FATAL_AFTER.fetch_min(now + REPEAT_MILLISECONDS, SeqCst) {
            return CAUGHT.store(number, SeqCst);
        }
    }
    Signal(number).end_process();
}

/// Returns the signals that can be handled and that end a process by default, except those that a
/// bad instruction raises: SIGSEGV, SIGBUS, SIGILL and SIGFPE.
#[cfg(unix)]
fn fatal_signals() -> impl Iterator<Item = c_int> {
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

/// Returns false for a signal that is ignored, or already has a handler.
#[cfg(unix)]
fn has_default_action(number: c_int) -> bool {
    // SAFETY: all-zero bytes are a valid `sigaction`, and with no new action the call only
    // inspects.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

/// Restores the default action of a signal.
#[cfg(unix)]
fn restore(number: c_int) {
    // SAFETY: the default action runs none of our code.
    unsafe { libc::signal(number, libc::SIG_DFL) };
}

/// Unblocks signals for this thread, and for the threads that it starts afterwards.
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
        // PID 1, as in a container, survives a signal that has its default action.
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
