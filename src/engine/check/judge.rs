//! Compares digests, counts the results of each list, and keeps the outcome of the run.

use std::io::{self, ErrorKind};
use std::mem;

use subtle::ConstantTimeEq;

use super::{
    CheckObserver, CheckOutcome, FileVerdict, ListCounts, ListFault, ListRules, ListStep,
    ListedFunction,
};
use crate::engine::hash::Digest;
use crate::engine::input::Input;
use crate::engine::schedule::{Hashed, Sink};

pub(super) struct ListJudge<'a, O> {
    /// The current list, and those after it.
    lists: &'a [Input],
    counts: ListCounts,
    has_entries: bool,
    listed: ListedFunction<'a>,
    rules: ListRules,
    observer: &'a mut O,
    pub outcome: CheckOutcome,
}

impl<'a, O: CheckObserver> ListJudge<'a, O> {
    pub fn new(
        lists: &'a [Input],
        listed: ListedFunction<'a>,
        rules: ListRules,
        observer: &'a mut O,
    ) -> Self {
        Self {
            lists,
            counts: ListCounts::default(),
            has_entries: false,
            listed,
            rules,
            observer,
            outcome: CheckOutcome::AllMatched,
        }
    }

    fn entry(&mut self, expected: &Digest, Hashed { input, reading }: Hashed) -> io::Result<()> {
        self.has_entries = true;
        let (verdict, outcome) = match reading {
            Ok(read) if (self.listed.present)(read.digest).ct_eq(expected).into() => {
                (self.listed.checkpoints).accept(&input, read.len, &read.fit, &read.recorded);
                self.counts.matched += 1;
                (FileVerdict::Matched, CheckOutcome::AllMatched)
            }
            Ok(_) => {
                self.counts.mismatched += 1;
                (FileVerdict::Mismatched, CheckOutcome::Mismatch)
            }
            Err(error) => {
                let outcome = match error.kind() {
                    ErrorKind::NotFound if self.rules.ignore_missing => return Ok(()),
                    ErrorKind::NotFound => CheckOutcome::Mismatch,
                    _ => CheckOutcome::Incomplete,
                };
                self.counts.unread += 1;
                (FileVerdict::Unread(error), outcome)
            }
        };
        self.outcome = self.outcome.max(outcome);
        self.observer.file(&input, verdict)
    }

    fn end(&mut self, end: Result<u64, ListFault>) -> io::Result<()> {
        let list = self.lists.split_off_first().expect("each list ends once");
        let counts = mem::take(&mut self.counts);
        let end = match (end, mem::take(&mut self.has_entries)) {
            (Ok(malformed_lines), true) => Ok(ListCounts {
                malformed_lines,
                ..counts
            }),
            (Ok(_), false) => Err(ListFault::NoEntries),
            (Err(fault), _) => Err(fault),
        };
        let is_complete = end.as_ref().is_ok_and(|counts| {
            counts.matched + counts.mismatched + counts.unread > 0
                && !(self.rules.strict && counts.malformed_lines > 0)
        });
        if !is_complete {
            self.outcome = CheckOutcome::Incomplete;
        }
        self.observer.list_ended(list, end)
    }
}

impl<O: CheckObserver> Sink<ListStep> for ListJudge<'_, O> {
    type Error = io::Error;

    fn accept(&mut self, step: ListStep, hashed: Option<Hashed>) -> io::Result<()> {
        match step {
            ListStep::Entry(digest) => self.entry(&digest, hashed.expect("an entry has a task")),
            ListStep::Malformed { line } => self.observer.malformed_line(&self.lists[0], line),
            ListStep::End(end) => self.end(end),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.observer.flush()
    }
}
