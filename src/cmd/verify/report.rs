//! Prints each finding, keeps the count, and turns it into the exit status.

use std::fmt::Display;
use std::io::{self, Write};

use base16ct::HexDisplay;
use bstr::ByteSlice;

use super::Args;
use super::finding::{Expected, Outcome};
use super::hints::{self, Hints};
use crate::cmd::common::quote::quote;
use crate::cmd::common::{Status, report};
use crate::cmd::digests::results::{Results, push_verdict};
use crate::engine::manifest::json;

pub struct Report {
    pub hints: Hints,
    results: Results,
    counts: Counts,
    json: bool,
    quiet: bool,
    ignore_missing: bool,
    /// Standard output is kept for the data of `--pass`.
    on_stderr: bool,
}

#[derive(Default)]
struct Counts {
    ok: u64,
    failed: u64,
    missing: u64,
    added: u64,
    errors: u64,
    /// Missing, under `--ignore-missing`.
    ignored: u64,
}

impl Report {
    pub fn new(args: &Args) -> io::Result<Self> {
        Ok(Self {
            hints: Hints::default(),
            results: Results::new()?,
            counts: Counts::default(),
            json: args.json,
            quiet: args.quiet,
            ignore_missing: args.ignore_missing,
            on_stderr: args.pass,
        })
    }

    /// Says something that does not bear on the exit status.
    pub fn note(&mut self, message: impl Display) -> io::Result<()> {
        self.results.say(message)
    }

    /// Counts lines of the manifest that could not be read.
    pub fn count_damage(&mut self, lines: u64) {
        self.counts.errors += lines;
    }

    /// Fails the run for a file that was asked for and has no finding of its own.
    pub fn left_unchecked(&mut self) {
        self.results.raise(Status::Trouble);
    }

    pub fn finding(
        &mut self,
        name: &[u8],
        expected: Option<Expected<'_>>,
        outcome: &Outcome,
    ) -> io::Result<()> {
        let (count, is_shown) = match outcome {
            Outcome::Ok(_) => (&mut self.counts.ok, !self.quiet),
            Outcome::Failed(_) => (&mut self.counts.failed, true),
            Outcome::Missing if self.ignore_missing => (&mut self.counts.ignored, false),
            Outcome::Missing => (&mut self.counts.missing, true),
            Outcome::Added => (&mut self.counts.added, true),
            Outcome::Error(_) => (&mut self.counts.errors, self.json),
        };
        *count += 1;
        if is_shown {
            self.print(name, expected, outcome)?;
        }
        self.explain(name, expected, outcome)
    }

    fn print(
        &mut self,
        name: &[u8],
        expected: Option<Expected<'_>>,
        outcome: &Outcome,
    ) -> io::Result<()> {
        let compose = |line: &mut Vec<u8>| match self.json {
            true => push_json(line, name, expected, outcome),
            false => push_verdict(line, name, word(outcome)),
        };
        if !self.on_stderr {
            return self.results.output.write_line(compose);
        }
        let mut line = Vec::new();
        compose(&mut line);
        report::line(line.trim_ascii_end().as_bstr());
        Ok(())
    }

    fn explain(
        &mut self,
        name: &[u8],
        expected: Option<Expected<'_>>,
        outcome: &Outcome,
    ) -> io::Result<()> {
        let hint = match (outcome, expected) {
            (Outcome::Failed(actual), Some(Expected { algorithm, digest })) => {
                let (quoted, digest) = (quote(name), HexDisplay(digest));
                self.note(format_args!(
                    "{quoted}: {algorithm} mismatch\n  expected {digest:x}\n  actual   {actual}"
                ))?;
                self.hints.for_mismatch(name)
            }
            (Outcome::Missing, _) => self.hints.for_missing(name),
            (Outcome::Added, _) => hints::for_added(name),
            (Outcome::Error(cause), _) => Some(cause.clone()),
            _ => None,
        };
        hint.map_or(Ok(()), |hint| {
            self.note(format_args!("{}: {hint}", quote(name)))
        })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.results.output.flush()
    }

    /// Prints the summary, and settles the exit status. Success takes at least one match.
    pub fn close(mut self) -> io::Result<Results> {
        let Counts {
            ok,
            failed,
            missing,
            added,
            errors,
            ignored,
        } = self.counts;
        let checked_nothing = ok + failed + missing == 0;
        self.results.raise(match failed + missing + added {
            _ if errors > 0 || checked_nothing => Status::Trouble,
            0 => Status::Success,
            _ => Status::Failed,
        });
        if checked_nothing && errors == 0 {
            self.note("nothing was checked, since none of the files exists")?;
        }
        let plural = if errors == 1 { "" } else { "s" };
        let mut summary = format!(
            "{ok} ok, {failed} failed, {missing} missing, {added} added, {errors} error{plural}"
        );
        if ignored > 0 {
            summary += &format!(", {ignored} absent and ignored");
        }
        self.note(summary)?;
        Ok(self.results)
    }
}

fn word(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Ok(_) => "OK",
        Outcome::Failed(_) => "FAILED",
        Outcome::Missing => "MISSING",
        Outcome::Added => "ADDED",
        Outcome::Error(_) => "ERROR",
    }
}

fn push_json(line: &mut Vec<u8>, name: &[u8], expected: Option<Expected<'_>>, outcome: &Outcome) {
    let hex = base16ct::lower::encode_string;
    let status = word(outcome).to_ascii_lowercase();
    let expected_hex = expected.map(|expected| hex(expected.digest));
    let actual_hex = match outcome {
        Outcome::Ok(actual) | Outcome::Failed(actual) => Some(hex(actual)),
        _ => None,
    };
    let mut fields = vec![
        ("status", Some(&*status)),
        (
            "algorithm",
            expected.map(|expected| expected.algorithm.name()),
        ),
        ("expected", expected_hex.as_deref()),
        ("actual", actual_hex.as_deref()),
    ];
    if let Outcome::Error(cause) = outcome {
        fields.push(("error", Some(cause)));
    }
    json::push_object(line, json::PATH, name, &fields);
    line.push(b'\n');
}
