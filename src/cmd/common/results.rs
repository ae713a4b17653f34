//! Keeps a run's stdout, stderr and exit status together. Stdout is flushed before each message, so
//! that results and messages stay in order when both go to the same place.

use std::fmt::Display;
use std::io::{self, Write};

use super::output::Output;
use super::quote::quote_result;
use super::{Status, report};
use crate::engine::io::input::Input;

pub struct Results {
    pub output: Output,
    status: Status,
    /// The error text, if stdin turned out to be closed. GNU reports that once more when it exits.
    closed_stdin: Option<String>,
}

impl Results {
    pub fn new() -> io::Result<Self> {
        Output::stdout().map(Self::to)
    }

    pub fn to(output: Output) -> Self {
        Self {
            output,
            status: Status::Success,
            closed_stdin: None,
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// Makes the exit status at least `status`.
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Prints `NAME: VERDICT`.
    pub fn verdict(&mut self, name: &[u8], verdict: &str) -> io::Result<()> {
        self.output
            .write_line(|line| push_verdict(line, name, verdict))
    }

    /// Flushes the results so far, and writes a message to stderr.
    pub fn say(&mut self, message: impl Display) -> io::Result<()> {
        self.output.flush()?;
        report::message(message);
        Ok(())
    }

    /// Reports an error and fails the run, but keeps the results so far.
    pub fn fail(&mut self, error: &anyhow::Error) -> io::Result<()> {
        self.raise(Status::Trouble);
        self.output.flush()?;
        report::error(error);
        Ok(())
    }

    /// Reports an input that could not be read, and fails the run.
    pub fn unreadable(&mut self, input: &Input, error: &io::Error) -> io::Result<()> {
        self.raise(Status::Trouble);
        self.explain(input, error)
    }

    /// Reports an input that could not be read, leaving the exit status to the caller.
    pub fn explain(&mut self, input: &Input, error: &io::Error) -> io::Result<()> {
        self.note_closed_stdin(input, error);
        self.output.flush()?;
        report::file_error(input.name_bytes(), error);
        Ok(())
    }

    /// Remembers `error` for [`Self::finish`] if it means that stdin is closed.
    pub fn note_closed_stdin(&mut self, input: &Input, error: &io::Error) {
        if *input == Input::Stdin && error.raw_os_error() == Some(libc::EBADF) {
            self.closed_stdin = Some(report::cause(error));
        }
    }

    /// Flushes and closes the output, and returns the exit status. A run that has failed puts no
    /// file in place.
    pub fn finish(mut self) -> io::Result<Status> {
        if let Some(cause) = self.closed_stdin.take() {
            self.say(format_args!("standard input: {cause}"))?;
        }
        match self.output.is_staged() && self.status != Status::Success {
            true => self.output.abandon("an input could not be read"),
            false => self.output.finish()?,
        }
        Ok(self.status)
    }
}

/// Appends `NAME: VERDICT` and a newline to `line`.
pub fn push_verdict(line: &mut Vec<u8>, name: &[u8], verdict: &str) {
    for piece in [&quote_result(name), ": ", verdict, "\n"] {
        line.extend_from_slice(piece.as_bytes());
    }
}
