//! The reporting half of `-c`: receives the jobs' results in order, compares the digests, and tells
//! the observer. It keeps the counts for the current list, and the outcome of the whole run.

use std::io::{self, ErrorKind};
use std::mem;

use subtle::ConstantTimeEq;

use super::{
    CheckObserver, CheckOutcome, FileVerdict, ListCounts, ListFault, ListRules, ListStep, Lists,
    Malformed,
};
use crate::engine::files::catalog::LinkCoverage;
use crate::engine::hash::Digest;
use crate::engine::io::input::Input;
use crate::engine::schedule::{DigestSpec, Hashed, Sink};

pub(super) struct ListJudge<'a, O> {
    /// The current list, and those after it.
    lists: &'a [Input],
    counts: ListCounts,
    has_digests: bool,
    has_links: bool,
    matched_links: u64,
    coverage: LinkCoverage<'a>,
    has_unread_list: bool,
    spec: &'a DigestSpec,
    rules: ListRules,
    observer: &'a mut O,
    outcome: CheckOutcome,
}

impl<'a, O: CheckObserver> ListJudge<'a, O> {
    pub fn new(
        lists: Lists<'a>,
        spec: &'a DigestSpec,
        rules: ListRules,
        observer: &'a mut O,
    ) -> Self {
        Self {
            lists: lists.inputs,
            counts: ListCounts::default(),
            has_digests: false,
            has_links: false,
            matched_links: 0,
            coverage: LinkCoverage::new(lists.root),
            has_unread_list: false,
            spec,
            rules,
            observer,
            outcome: CheckOutcome::AllMatched,
        }
    }

    /// Checks that digests cover the listed symlinks, and returns the outcome of the run. Call it
    /// after all the `lists` have ended.
    pub fn finish(self, lists: &[Input]) -> io::Result<CheckOutcome> {
        // The run has already failed, and the unread list may have the digests that seem to be
        // lacking.
        if self.has_unread_list {
            return Ok(self.outcome);
        }
        let links = self.coverage.uncovered(lists.iter());
        self.observer.uncovered_links(&links)?;
        Ok(match links.to_files.is_empty() {
            true => self.outcome,
            false => CheckOutcome::Incomplete,
        })
    }

    fn entry(
        &mut self,
        expected: Option<Digest>,
        Hashed { input, reading }: Hashed,
    ) -> io::Result<()> {
        let is_match = reading.map(|read| {
            let is_match = expected.is_some_and(|expected| {
                let mut actual = read.digest;
                actual.truncate(expected.len());
                if self.spec.is_reversed {
                    actual.reverse();
                }
                actual.ct_eq(&expected).into()
            });
            if is_match {
                (self.spec.checkpoints).accept(&input, read.len, &read.fit, &read.recorded);
            }
            is_match
        });
        self.count(&input, false, is_match)
    }

    fn count(
        &mut self,
        input: &Input,
        is_link: bool,
        is_match: io::Result<bool>,
    ) -> io::Result<()> {
        *if is_link {
            &mut self.has_links
        } else {
            &mut self.has_digests
        } = true;
        // A symlink that has changed already fails the run, so its coverage is not checked as well.
        if *input != Input::Stdin && (!is_link || matches!(is_match, Ok(true))) {
            self.coverage.add(input.name_bytes(), is_link);
        }
        let (verdict, outcome) = match is_match {
            Ok(true) => {
                *if is_link {
                    &mut self.matched_links
                } else {
                    &mut self.counts.matched
                } += 1;
                (FileVerdict::Matched, CheckOutcome::AllMatched)
            }
            Ok(false) => {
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
        self.observer.file(input, verdict)
    }

    fn end(&mut self, end: Result<Malformed, ListFault>) -> io::Result<()> {
        let list = self.lists.split_off_first().expect("each list ends once");
        let (mut counts, matched_links) = (
            mem::take(&mut self.counts),
            mem::take(&mut self.matched_links),
        );
        let (has_digests, has_links) = (
            mem::take(&mut self.has_digests),
            mem::take(&mut self.has_links),
        );
        let end = end.and_then(|malformed| {
            // A list with only link lines is accepted only if no line is malformed. Otherwise
            // `sha512sum -c` would pass a list of SHA-256 digests because its symlinks match.
            if !has_digests && (!has_links || malformed.count > 0) {
                return Err(ListFault::NoEntries);
            }
            if !has_digests {
                counts.matched = matched_links;
            }
            Ok(ListCounts {
                malformed,
                ..counts
            })
        });
        let is_complete = end.as_ref().is_ok_and(|counts| {
            counts.matched + counts.mismatched + counts.unread > 0
                && !(self.rules.strict && counts.malformed.count > 0)
                && counts.malformed.first_damaged.is_none()
        });
        self.has_unread_list |= end.is_err();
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
            ListStep::Entry(digest) => self.entry(digest, hashed.expect("an entry has a task")),
            ListStep::Judged(it) => self.count(&it.file, it.is_link, it.is_match),
            ListStep::Malformed { line, label } => {
                self.observer.malformed_line(&self.lists[0], line, label)
            }
            ListStep::End(end) => self.end(end),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.observer.flush()
    }
}
