//! Turns a hung test into a failure, whichever call it is blocked in.
//!
//! The first command that a test builds starts a watchdog thread for that test, and each further
//! command resets its timer. If the timer runs out, the watchdog prints the test's name and kills
//! the test's processes. That ends a wait for a child or its pipes, and the test fails. A test that
//! is still blocked after a grace period, say in opening a FIFO, ends the whole test binary.
//!
//! A test's processes are those that have its [`marker`] in their environment. Unlike a process
//! group, that includes daemons and the jobs of a shell with job control. The search needs Linux's
//! `/proc`; elsewhere a hang is reported all the same, but its processes may be left running.

use std::cell::OnceCell;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError::Timeout, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::PATIENCE;

/// The environment variable that marks a test's processes. Its value is `PID/SERIAL/`.
const MARKER: &str = "CLI_TEST_ID";

/// How long a test has to end once its processes have been killed.
pub const GRACE: Duration = Duration::from_secs(20);

thread_local! {
    /// The harness runs each test on a thread of its own, so this is dropped when the test ends.
    static WATCHDOG: OnceCell<Watchdog> = const { OnceCell::new() };
}

struct Watchdog {
    id: String,
    /// Sending resets the timer, and dropping this stops the watchdog thread.
    reset: Sender<()>,
    has_fired: Arc<AtomicBool>,
}

impl Watchdog {
    fn start(limit: Duration) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let id = format!("{}{}/", id_prefix(), SERIAL.fetch_add(1, SeqCst));
        let test = thread::current().name().unwrap_or("(unnamed)").to_owned();
        let (reset, resets) = channel();
        let has_fired = Arc::new(AtomicBool::new(false));
        let watchdog = Self {
            id: id.clone(),
            reset,
            has_fired: has_fired.clone(),
        };
        thread::spawn(move || watch(&test, &id, limit, &resets, &has_fired));
        watchdog
    }
}

/// The start of the ID of every test in this process.
fn id_prefix() -> String {
    format!("{}/", std::process::id())
}

fn watch(test: &str, id: &str, limit: Duration, resets: &Receiver<()>, has_fired: &AtomicBool) {
    // Not `eprintln!`, whose output the harness would capture, and lose if the process exits.
    let report = |what: &str| _ = writeln!(std::io::stderr(), "\ntest {test} {what}");
    if !times_out(resets, limit) {
        return;
    }
    has_fired.store(true, SeqCst);
    report(&format!("has hung for {limit:?}: killing its processes"));
    kill_marked(id);
    if times_out(resets, GRACE.min(limit)) {
        report("is still blocked: ending all tests");
        kill_marked(&id_prefix());
        std::process::exit(101);
    }
}

/// Returns true once `limit` has passed without a reset, or false once the test has ended.
fn times_out(resets: &Receiver<()>, limit: Duration) -> bool {
    loop {
        if let Err(error) = resets.recv_timeout(limit) {
            return error == Timeout;
        }
    }
}

/// Resets this test's timer, and returns the environment variable to set for a new command.
pub fn marker() -> (&'static str, String) {
    fail_if_fired();
    WATCHDOG.with(|watchdog| {
        let watchdog = watchdog.get_or_init(|| Watchdog::start(PATIENCE));
        _ = watchdog.reset.send(());
        (MARKER, watchdog.id.clone())
    })
}

/// Fails a test that has hung, even if it takes a killed child for the failure that it expected.
pub fn fail_if_fired() {
    let has_fired = WATCHDOG.with(|it| it.get().is_some_and(|it| it.has_fired.load(SeqCst)));
    assert!(!has_fired || thread::panicking(), "this test hung");
}

/// Kills every process that this test has started, directly or not.
pub fn kill_processes() {
    WATCHDOG.with(|it| it.get().map(|watchdog| kill_marked(&watchdog.id)));
}

/// Kills the processes whose marker starts with `id`. It searches until it has found none for a
/// moment, since a process may fork during the search, and shows no environment during an exec.
fn kill_marked(id: &str) {
    let wanted = format!("{MARKER}={id}");
    let (start, mut last_found) = (Instant::now(), Instant::now());
    while last_found.elapsed() < Duration::from_millis(50) && start.elapsed() < GRACE {
        if kill_with_variable(wanted.as_bytes()) > 0 {
            last_found = Instant::now();
        }
        thread::sleep(Duration::from_millis(5));
    }
}

/// Kills the processes with an environment entry that starts with `wanted`, and returns how many.
#[cfg(target_os = "linux")]
fn kill_with_variable(wanted: &[u8]) -> usize {
    use rustix::process::{Pid, Signal, kill_process};

    let kill = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let environment = std::fs::read(entry.path().join("environ")).ok()?;
        (environment.split(|&byte| byte == 0)).find(|variable| variable.starts_with(wanted))?;
        kill_process(pid, Signal::KILL).ok()
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(kill).count()
}

#[cfg(not(target_os = "linux"))]
fn kill_with_variable(_wanted: &[u8]) -> usize {
    0
}

/// Each test runs a second copy of the test binary, in which it hangs on purpose. The copy's
/// children inherit its stderr, so reading that to EOF proves that none is left.
#[cfg(target_os = "linux")]
mod tests {
    use super::*;
    use crate::expect::{Exits, Ran};
    use crate::support::Scratch;

    /// Runs `hang` with a short limit in the copy, which must fail. Returns `None` in the copy.
    fn in_a_copy(hang: fn(&Scratch)) -> Option<Ran> {
        let scratch = Scratch::new();
        if std::env::var_os("CLI_TEST_HANG").is_some() {
            WATCHDOG.with(|it| _ = it.set(Watchdog::start(Duration::from_secs(3))));
            hang(&scratch);
            return None;
        }
        let test = thread::current().name().unwrap().to_owned();
        let mut copy = scratch.program(std::env::current_exe().unwrap());
        copy.args(["--exact", &test]).env("CLI_TEST_HANG", "1");
        // A copy that exits cannot remove its own scratch directory.
        copy.env("TMPDIR", scratch.root());
        let ran = assert_cmd::Command::from_std(copy).exits(101);
        Some(ran.says(&format!("test {test} has hung")))
    }

    #[test]
    fn a_hung_script_fails_its_test_and_leaves_no_process() {
        in_a_copy(|scratch| {
            let script = "set -m; sleep 300 & (sleep 300 &); while sleep 0.01; do :; done";
            _ = scratch.program("bash").args(["-c", script]).status();
        });
    }

    #[test]
    fn a_test_that_stays_blocked_ends_the_binary() {
        let hang = |scratch: &Scratch| _ = std::fs::File::open(scratch.fifo("no writer"));
        if let Some(ran) = in_a_copy(hang) {
            ran.says("is still blocked");
        }
    }
}
