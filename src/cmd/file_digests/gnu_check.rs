//! `-c`: checks the files in checksum lists, and prints the results as GNU's `sha256sum -c` does.
//!
//! [`check_lists`] does the checking. [`CheckPrinter`] observes it, and prints a line for each file
//! and a summary for each list. `hashkit verify` is a separate, stricter checker.

use std::io::{self, Write};

use anyhow::ensure;

use super::args::{FileArgs, Verbosity};
use crate::cmd::common::quote::quote;
use crate::cmd::common::results::Results;
use crate::cmd::common::{Context, Status};
use crate::cmd::name_messages::{BROKEN_LINK, ONLY_LINK};
use crate::engine::files::catalog::UncoveredLinks;
use crate::engine::files::gnu_check::{
    CheckObserver, CheckOutcome, FileVerdict, ListCounts, ListFault, ListRules, Lists, check_lists,
};
use crate::engine::formats::manifest::LineError;
use crate::engine::formats::manifest::gnu::DigestSyntax;
use crate::engine::io::input::Input;
use crate::engine::io::output::Claims;
use crate::engine::schedule::DigestSpec;

pub fn run(
    spec: &DigestSpec,
    syntax: &mut dyn DigestSyntax,
    files: &FileArgs,
    rules: ListRules,
    verbosity: Verbosity,
    context: &Context,
) -> anyhow::Result<Status> {
    let progress = context.progress();
    let options = context.schedule_options(progress.meter());
    let mut printer = CheckPrinter {
        results: Results::new()?,
        label: &spec.label,
        verbosity,
        rules,
    };
    let lists = files.inputs(false);
    ensure!(
        verbosity != Verbosity::Warn || !Claims::new(&lists).reads_stderr(),
        "standard error is also a list, so --warn would warn of its own warnings"
    );
    let lists = Lists {
        inputs: &lists,
        root: &files.choice.root()?,
    };
    let outcome = check_lists(lists, syntax, spec, rules, options, &mut printer)?;
    printer.results.raise(match outcome {
        CheckOutcome::AllMatched => Status::Success,
        CheckOutcome::Mismatch => Status::Failed,
        CheckOutcome::Incomplete => Status::Trouble,
    });
    Ok(printer.results.finish()?)
}

struct CheckPrinter<'a> {
    results: Results,
    label: &'a str,
    verbosity: Verbosity,
    rules: ListRules,
}

impl CheckObserver for CheckPrinter<'_> {
    fn file(&mut self, file: &Input, verdict: FileVerdict) -> io::Result<()> {
        let (text, shown_from) = match verdict {
            FileVerdict::Matched => ("OK", Verbosity::Normal),
            FileVerdict::Mismatched => ("FAILED", Verbosity::Quiet),
            FileVerdict::Unread(error) => {
                self.results.explain(file, &error)?;
                ("FAILED open or read", Verbosity::Quiet)
            }
        };
        if self.verbosity >= shown_from {
            self.results.verdict(file.name_bytes(), text)?;
        }
        Ok(())
    }

    fn malformed_line(&mut self, list: &Input, line: u64, label: Option<&str>) -> io::Result<()> {
        let label = label.unwrap_or(self.label);
        let message = format!("{line}: improperly formatted {label} checksum line");
        self.say_about_list(list, &message)
    }

    fn list_ended(&mut self, list: &Input, end: Result<ListCounts, ListFault>) -> io::Result<()> {
        match end {
            Ok(_) if self.verbosity == Verbosity::Status => Ok(()),
            Ok(counts) => self.summarize(list, counts),
            Err(ListFault::NotOpened(error)) => self.results.explain(list, &error),
            Err(ListFault::Broken(LineError::Read(error))) => {
                self.results.note_closed_stdin(list, &error);
                self.say_about_list(list, "read error")
            }
            Err(ListFault::Broken(error @ LineError::TooLong { line })) => {
                self.say_about_list(list, &format!("{line}: {error}"))
            }
            Err(ListFault::NoEntries) => {
                self.say_about_list(list, "no properly formatted checksum lines found")
            }
        }
    }

    fn uncovered_links(&mut self, links: &UncoveredLinks) -> io::Result<()> {
        if self.verbosity == Verbosity::Status {
            return Ok(());
        }
        let errors = links.to_files.iter().map(|link| (link, ONLY_LINK));
        let note = links.broken.iter().map(|link| (link, BROKEN_LINK));
        (errors.chain(note))
            .try_for_each(|(link, why)| self.results.say(format_args!("{}: {why}", quote(link))))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.results.output.flush()
    }
}

impl CheckPrinter<'_> {
    /// Prints the warnings that follow a list, in GNU's order.
    fn summarize(&mut self, list: &Input, counts: ListCounts) -> io::Result<()> {
        self.warn(
            counts.malformed.count,
            ["line is", "lines are"],
            "improperly formatted",
        )?;
        self.warn(
            counts.unread,
            ["listed file", "listed files"],
            "could not be read",
        )?;
        self.warn(
            counts.mismatched,
            ["computed checksum", "computed checksums"],
            "did NOT match",
        )?;
        if self.rules.ignore_missing && counts.matched == 0 {
            self.say_about_list(list, "no file was verified")?;
        }
        // GNU has no such message. Print it only when the damaged entry is the sole reason for
        // failing, so that stderr matches GNU's in every other case.
        if let Some(line) = counts.malformed.first_damaged
            && !self.rules.strict
            && counts.matched > 0
            && counts.mismatched + counts.unread == 0
        {
            let why =
                "this entry is damaged, so its file was not checked; `hashkit verify` says how";
            self.say_about_list(list, &format!("{line}: {why}"))?;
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

    /// Writes `LIST: MESSAGE` to stderr.
    fn say_about_list(&mut self, list: &Input, message: &str) -> io::Result<()> {
        let name = match list {
            Input::Stdin => b"standard input",
            path => path.name_bytes(),
        };
        self.results.say(format_args!("{}: {message}", quote(name)))
    }
}
