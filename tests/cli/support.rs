//! What the tests share: a scratch directory to run the binary in, and the paths of outside inputs.
//!
//! Start every process through a [`Scratch`]. Its commands get the default signal actions, and a
//! [`watchdog`] bounds every wait for them, so a test needs no timeouts of its own.

pub mod watchdog;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

pub const HASHKIT: &str = env!("CARGO_BIN_EXE_hashkit");

/// Long enough for any loaded machine, so that only a hang reaches it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// When `assert_cmd` kills its own child. This matters only where the watchdog cannot find it.
const CHILD_TIMEOUT: Duration =
    Duration::from_secs(PATIENCE.as_secs() + watchdog::GRACE.as_secs() / 2);

/// A temporary working directory.
pub struct Scratch(TempDir);

impl Drop for Scratch {
    fn drop(&mut self) {
        // A failed test skips its own waits, and may have left a child hashing a huge file.
        if std::thread::panicking() {
            watchdog::kill_processes();
        }
        watchdog::fail_if_fired();
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn in_build_folder() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root().join(name)
    }

    /// Writes a file, and any folders above it.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn fifo(&self, name: impl AsRef<Path>) -> PathBuf {
        let path = self.path(name);
        assert!(
            self.program("mkfifo")
                .arg(&path)
                .status()
                .unwrap()
                .success()
        );
        path
    }

    /// Any program, set to run here.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        #[cfg(unix)]
        stop_passing_on_ignored_signals();
        let mut command = Command::new(program);
        command
            .current_dir(self.root())
            .env("LC_ALL", "C.UTF-8")
            .envs([watchdog::marker()])
            .env_remove("HASHKIT_BACKEND");
        command
    }

    /// Runs the binary here, with `.write_stdin()` and `.assert()` at hand.
    pub fn hashkit<A: AsRef<OsStr>>(
        &self,
        args: impl IntoIterator<Item = A>,
    ) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::from_std(self.program(HASHKIT));
        command.args(args).timeout(CHILD_TIMEOUT);
        command
    }

    /// Returns the output of a command that must succeed in silence. `words` are split at spaces.
    #[track_caller]
    pub fn output_of(&self, words: &str, stdin: impl AsRef<[u8]>) -> String {
        let mut command = self.hashkit(words.split_whitespace());
        let run = command
            .write_stdin(stdin.as_ref())
            .assert()
            .success()
            .stderr("");
        text(&run.get_output().stdout).to_owned()
    }

    /// Asserts that a command exits 2, says `why`, and leaves the same names in this folder.
    #[track_caller]
    pub fn assert_fails(&self, words: &str, stdin: impl AsRef<[u8]>, why: &str) {
        let (mut command, before) = (
            self.hashkit(words.split_whitespace()),
            names_in(self.root()),
        );
        let run = command.write_stdin(stdin.as_ref()).assert().code(2);
        let message = text(&run.get_output().stderr);
        assert!(message.contains(why), "{words}: {message}");
        assert_eq!(names_in(self.root()), before, "{words}");
    }

    /// Returns the peak resident memory of a command in bytes, as GNU time reports it.
    pub fn peak_memory_of(&self, words: &str) -> u64 {
        let script = format!("command time -f %M -o peak hashkit {words} > /dev/null");
        self.shell(&script).assert().success();
        1024 * text(&self.read("peak")).trim().parse::<u64>().unwrap()
    }

    /// Runs a bash script here with `hashkit` on its path, for redirections, pipes and limits.
    pub fn shell(&self, script: &str) -> assert_cmd::Command {
        let mut path = Path::new(HASHKIT).parent().unwrap().as_os_str().to_owned();
        path.push(":");
        path.push(std::env::var_os("PATH").unwrap());
        let mut command = assert_cmd::Command::from_std(self.program("bash"));
        command
            .env("PATH", path)
            .args(["-c", script])
            .timeout(CHILD_TIMEOUT);
        command
    }
}

/// Makes children start with the default action for the signals that the tests send.
///
/// A script's `cargo test &` ignores SIGINT and SIGQUIT, and `nohup` ignores SIGHUP. An ignored
/// signal stays ignored across exec, but a handled one is reset. So each ignored signal gets a
/// handler that does nothing. `pre_exec` would also work, but makes every spawn a slow fork.
#[cfg(unix)]
#[allow(unsafe_code, reason = "std cannot read or set a signal's action")]
fn stop_passing_on_ignored_signals() {
    extern "C" fn do_nothing(_signal: libc::c_int) {}

    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [libc::SIGINT, libc::SIGQUIT, libc::SIGHUP, libc::SIGTERM] {
            // SAFETY: an empty handler is async-signal-safe, and any other action is put back.
            unsafe {
                let previous = libc::signal(signal, do_nothing as *const () as libc::sighandler_t);
                if previous != libc::SIG_IGN {
                    libc::signal(signal, previous);
                }
            }
        }
    });
}

/// Captured output as text.
pub fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

/// The backends that this CPU can run.
pub fn backends() -> Vec<String> {
    let listed = Scratch::new()
        .hashkit(["backends", "--names"])
        .assert()
        .success();
    text(&listed.get_output().stdout)
        .lines()
        .map(str::to_owned)
        .collect()
}

/// A file or folder of the published vectors and cases, which must be there.
pub fn shared(relative: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(relative);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// A program in the folder that `HASHKIT_PEERS` names, which must be there.
pub fn peer(name: &str) -> PathBuf {
    let folder =
        std::env::var_os("HASHKIT_PEERS").expect("HASHKIT_PEERS must name the peers' folder");
    let path = Path::new(&folder).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The binary of an earlier release, from the folder that `HASHKIT_RELEASES` names.
pub fn released(version: &str) -> PathBuf {
    let folder = std::env::var_os("HASHKIT_RELEASES").expect("HASHKIT_RELEASES must be set");
    let path = Path::new(&folder).join(version).join("bin/hashkit");
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// What a folder holds, in order.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}
