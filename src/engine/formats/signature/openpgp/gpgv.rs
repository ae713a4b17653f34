//! Runs `gpgv` with a temporary home directory, so that it finds the trusted keys and no others.
//! The directory is removed afterwards, even if a signal ends the process.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;

use bstr::ByteSlice;
use tempfile::TempDir;

use super::super::{Refusal, SignatureError};
use super::keyring::Keyring;
use super::status::{self, GpgvVerdict};
use crate::engine::sys::cleanup::Leftovers;
use crate::engine::sys::signal;

const KEYRING: &str = "keyring.gpg";
const SIGNATURE: &str = "signature";
const LOG: &str = "log";

pub struct Gpgv {
    home: TempDir,
}

/// The output of one `gpgv` process. Its exit status is not kept, because it is misleading: it is 0
/// for a revoked key, and 2 for a good signature next to one by an unknown key.
struct Answer {
    output: Vec<u8>,
    status_lines: Vec<u8>,
    complaint: String,
}

impl Gpgv {
    pub fn trusting(keyring: &Keyring) -> Result<Self, SignatureError> {
        if keyring.is_empty() {
            return Err(Refusal::OtherScheme { scheme: "OpenPGP" }.into());
        }
        Self::prepare(keyring).map_err(SignatureError::NoWorkspace)
    }

    fn prepare(keyring: &Keyring) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut leftovers = Leftovers::hold()?;
        let home = builder.prefix("hashkit-gpgv-").tempdir()?;
        let gpgv = Self { home };
        gpgv.own_paths().for_each(|path| leftovers.add(&path));
        drop(leftovers);
        let mut file = BufWriter::new(File::create_new(gpgv.path(KEYRING))?);
        keyring.write(&mut file)?;
        file.flush()?;
        Ok(gpgv)
    }

    pub fn check_detached(
        &self,
        signature: &[u8],
        document: &[u8],
    ) -> Result<Vec<GpgvVerdict>, SignatureError> {
        fs::write(self.path(SIGNATURE), signature).map_err(SignatureError::NoWorkspace)?;
        let answer = self.run(self.command().arg(self.path(SIGNATURE)).arg("-"), document)?;
        Ok(status::read(&answer.status_lines, 0, &answer.complaint))
    }

    /// Checks a clearsigned message, and returns the signed text with the verdicts.
    pub fn check_clearsigned(
        &self,
        message: &[u8],
    ) -> Result<(Vec<u8>, Vec<GpgvVerdict>), SignatureError> {
        let answer = self.run(self.command().args(["--output", "-"]), message)?;
        let verdicts = status::read(&answer.status_lines, 1, &answer.complaint);
        Ok((answer.output, verdicts))
    }

    /// Builds the command. The signed text goes to stdout, status lines to stderr and messages to a
    /// log file, so that none can be mistaken for another.
    fn command(&self) -> Command {
        let mut command = Command::new("gpgv");
        command.arg("--homedir").arg(self.home.path());
        command.arg("--keyring").arg(self.path(KEYRING));
        command.arg("--log-file").arg(self.path(LOG));
        command.args(["--status-fd", "2"]).env("LC_ALL", "C");
        command
    }

    fn run(&self, command: &mut Command, input: &[u8]) -> Result<Answer, SignatureError> {
        fs::write(self.path(LOG), "").map_err(SignatureError::NoWorkspace)?;
        let (reader, mut writer) = io::pipe().map_err(SignatureError::CannotRunGpgv)?;
        // Keep the read end open, so that a gpgv that exits early cannot kill this process with
        // SIGPIPE.
        let mut unread = reader.try_clone().map_err(SignatureError::CannotRunGpgv)?;
        let command = command.stdin(reader).stdout(Stdio::piped());
        signal::keep_exit_statuses();
        let child = command.stderr(Stdio::piped()).spawn();
        let child = child.map_err(|error| match error.kind() {
            ErrorKind::NotFound => SignatureError::NoGpgv,
            _ => SignatureError::CannotRunGpgv(error),
        })?;
        let ended = thread::scope(|scope| {
            let feeder = thread::Builder::new();
            let feeder = feeder.spawn_scoped(scope, move || writer.write_all(input));
            let ended = child.wait_with_output();
            io::copy(&mut unread, &mut io::sink())?;
            feeder?.join().expect("writing does not panic")?;
            ended
        });
        let ended = ended.map_err(SignatureError::CannotRunGpgv)?;
        if ended.status.code().is_none() {
            return Err(SignatureError::NoVerdict(ended.status.to_string()));
        }
        let log = fs::read(self.path(LOG)).map_err(SignatureError::NoWorkspace)?;
        // A gpgv that cannot start says why before it opens the log.
        let messages = if log.is_empty() { &ended.stderr } else { &log };
        Ok(Answer {
            complaint: first_complaint(messages),
            output: ended.stdout,
            status_lines: ended.stderr,
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Returns the temporary files and then their directory, the order in which they can be
    /// removed.
    fn own_paths(&self) -> impl Iterator<Item = PathBuf> {
        let files = [KEYRING, SIGNATURE, LOG].map(|name| self.path(name));
        files.into_iter().chain([self.home.path().to_owned()])
    }
}

/// Returns the first log message that does more than describe a signature. It is shown to the user,
/// and never affects the verdict.
fn first_complaint(log: &[u8]) -> String {
    let messages = log.lines().map(|line| {
        let after_date_and_process = line.split_once_str("] ");
        after_date_and_process.map_or(line, |(_, message)| message)
    });
    let descriptions = [
        " ",
        "Signature made",
        "Good signature",
        "Can't check signature: No public",
    ];
    let mut complaints =
        messages.filter(|message| !descriptions.iter().any(|it| message.starts_with_str(it)));
    complaints.next().unwrap_or_default().to_str_lossy().into()
}

impl Drop for Gpgv {
    fn drop(&mut self) {
        if let Ok(mut leftovers) = Leftovers::hold() {
            let _ = fs::remove_dir_all(self.home.path());
            self.own_paths().for_each(|path| leftovers.forget(&path));
        }
    }
}
