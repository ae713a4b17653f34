//! Compares digests, prints the verdicts, and sums up each manifest in GNU's words.

use std::io::{self, ErrorKind, Write};

use subtle::ConstantTimeEq;

use super::{Ending, Policy, Step};
use crate::cmd::common::Status;
use crate::cmd::common::quote::quote;
use crate::cmd::digests::Scheme;
use crate::cmd::digests::args::Verbosity;
use crate::cmd::digests::results::Results;
use crate::engine::hash::Digest;
use crate::engine::input::Input;
use crate::engine::manifest::LineError;
use crate::engine::schedule::{Hashed, Sink};

pub(super) struct Judge<'a> {
    /// The current manifest, and those after it.
    manifests: &'a [Input],
    tally: Tally,
    scheme: &'a Scheme,
    policy: Policy,
    results: Results,
}

/// What became of the current manifest's entries.
#[derive(Default)]
struct Tally {
    entries: u64,
    matched: u64,
    mismatched: u64,
    unread: u64,
}

impl<'a> Judge<'a> {
    pub fn new(manifests: &'a [Input], scheme: &'a Scheme, policy: Policy) -> io::Result<Self> {
        Ok(Self {
            manifests,
            tally: Tally::default(),
            scheme,
            policy,
            results: Results::new()?,
        })
    }

    pub fn finish(self) -> io::Result<Status> {
        self.results.finish()
    }

    fn entry(&mut self, expected: &Digest, Hashed { input, reading }: Hashed) -> io::Result<()> {
        self.tally.entries += 1;
        let (verdict, shown_from) = match reading.map(|read| self.scheme.present(read.digest)) {
            Ok(actual) if actual.ct_eq(expected).into() => {
                self.tally.matched += 1;
                ("OK", Verbosity::Normal)
            }
            Ok(_) => {
                self.tally.mismatched += 1;
                self.results.raise(Status::Failed);
                ("FAILED", Verbosity::Quiet)
            }
            Err(error) => {
                self.results.raise(match error.kind() {
                    ErrorKind::NotFound if self.policy.ignore_missing => return Ok(()),
                    ErrorKind::NotFound => Status::Failed,
                    _ => Status::Trouble,
                });
                self.tally.unread += 1;
                self.results.explain(&input, &error)?;
                ("FAILED open or read", Verbosity::Quiet)
            }
        };
        if self.policy.verbosity >= shown_from {
            self.results.verdict(input.name_bytes(), verdict)?;
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> io::Result<()> {
        let manifest = &self.manifests[0];
        let problem = match ending {
            Ending::NotOpened(error) => return self.results.unreadable(manifest, &error),
            Ending::Broken(LineError::Read(error)) => {
                self.results.note_closed_stdin(manifest, &error);
                "read error".to_owned()
            }
            Ending::Broken(error @ LineError::TooLong { line }) => format!("{line}: {error}"),
            Ending::Complete { .. } if self.tally.entries == 0 => {
                "no properly formatted checksum lines found".to_owned()
            }
            Ending::Complete { malformed_lines } => return self.sum_up(malformed_lines),
        };
        self.results.raise(Status::Trouble);
        self.say_of_manifest(&problem)
    }

    fn sum_up(&mut self, malformed_lines: u64) -> io::Result<()> {
        let Tally {
            matched,
            mismatched,
            unread,
            ..
        } = self.tally;
        if (self.policy.strict && malformed_lines > 0) || matched + mismatched + unread == 0 {
            self.results.raise(Status::Trouble);
        }
        if self.policy.verbosity == Verbosity::Status {
            return Ok(());
        }
        self.warn(
            malformed_lines,
            ["line is", "lines are"],
            "improperly formatted",
        )?;
        self.warn(unread, ["listed file", "listed files"], "could not be read")?;
        self.warn(
            mismatched,
            ["computed checksum", "computed checksums"],
            "did NOT match",
        )?;
        if self.policy.ignore_missing && matched == 0 {
            self.say_of_manifest("no file was verified")?;
        }
        Ok(())
    }

    fn warn(&mut self, count: u64, [one, many]: [&str; 2], predicate: &str) -> io::Result<()> {
        let subject = match count {
            0 => return Ok(()),
            1 => one,
            _ => many,
        };
        self.results
            .say(format_args!("WARNING: {count} {subject} {predicate}"))
    }

    fn say_of_manifest(&mut self, message: &str) -> io::Result<()> {
        let name = match &self.manifests[0] {
            Input::Stdin => b"standard input",
            path => path.name_bytes(),
        };
        self.results.say(format_args!("{}: {message}", quote(name)))
    }
}

impl Sink<Step> for Judge<'_> {
    type Error = io::Error;

    fn accept(&mut self, step: Step, hashed: Option<Hashed>) -> io::Result<()> {
        match step {
            Step::Entry(expected) => self.entry(&expected, hashed.expect("an entry has a task")),
            Step::Malformed { line } => {
                let label = &self.scheme.label;
                self.say_of_manifest(&format!(
                    "{line}: improperly formatted {label} checksum line"
                ))
            }
            Step::End(ending) => {
                self.end(ending)?;
                (self.manifests, self.tally) = (&self.manifests[1..], Tally::default());
                Ok(())
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.results.output.flush()
    }
}
