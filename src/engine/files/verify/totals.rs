//! Counts the findings of a run by outcome, and derives the verdict from those counts.

use jiff::Timestamp;
use serde::Serialize;

use super::finding::{Mismatch, Outcome};
use super::rules::Rules;
use crate::engine::formats::ledger::Cause;

/// The counts are written to the file of `--summary` under these names.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Totals {
    pub ok: u64,
    /// How many of `ok` were link lines, for which no content is read.
    #[serde(skip)]
    pub ok_links: u64,
    pub failed: u64,
    pub missing: u64,
    pub added: u64,
    pub moved: u64,
    /// Checks that could not be made, and damaged lines.
    pub errors: u64,
    /// Missing files that `--ignore-missing` skipped.
    pub ignored: u64,
    /// Files with no digest that `--allow-unchecked` accepted.
    pub unchecked: u64,
    /// How many of `failed` have each cause, in a run with a ledger.
    pub edited: u64,
    pub damaged: u64,
    pub unknown: u64,
    /// Entries that `--due` left unread.
    pub not_due: u64,
    /// Entries that were due, and that `--duration` left unread.
    pub still_due: u64,
    /// How many of the unread entries have never been checked.
    pub never_checked: u64,
    /// The earliest of the last checks of the other unread entries.
    #[serde(skip)]
    pub oldest_unread: Option<Timestamp>,
    /// Whether a run with no entry can succeed, as that of a bag with no payload does.
    #[serde(skip)]
    pub may_be_empty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Matched,
    /// Nothing is wrong so far, but some files are still due.
    Unfinished,
    Differs,
    /// Something that was asked for could not be checked. This outranks a difference.
    Incomplete,
}

impl Totals {
    pub(super) fn count(&mut self, outcome: &Outcome, rules: Rules) {
        self.ok_links += u64::from(matches!(outcome, Outcome::LinkOk));
        if let Outcome::Failed(Mismatch {
            cause: Some(cause), ..
        }) = outcome
        {
            *match cause {
                Cause::Edited => &mut self.edited,
                Cause::Damaged => &mut self.damaged,
                Cause::Unknown => &mut self.unknown,
            } += 1;
        }
        *match outcome {
            Outcome::Ok(_) | Outcome::LinkOk | Outcome::Mentioned { .. } | Outcome::Signed(_) => {
                &mut self.ok
            }
            Outcome::Failed(_) | Outcome::LinkFailed(_) | Outcome::Invalid(_) => &mut self.failed,
            Outcome::Unmentioned(_) | Outcome::Empty | Outcome::NotSigned(_) => &mut self.failed,
            Outcome::Missing if rules.ignore_missing => &mut self.ignored,
            Outcome::Missing => &mut self.missing,
            Outcome::Added => &mut self.added,
            Outcome::Moved { .. } => &mut self.moved,
            Outcome::Unchecked => &mut self.unchecked,
            Outcome::Error(_) => &mut self.errors,
        } += 1;
    }

    pub(super) fn count_unread(&mut self, entries: usize, last_check: Option<Timestamp>) {
        match last_check {
            Some(time) => {
                self.oldest_unread = Some(self.oldest_unread.map_or(time, |it| it.min(time)))
            }
            None => self.never_checked += entries as u64,
        }
    }

    /// Returns the time of the oldest last check among the entries. Those that this run has read
    /// count as checked at `started`.
    pub fn oldest_check(&self, started: Timestamp) -> Option<Timestamp> {
        self.oldest_unread
            .or((self.ok + self.failed > 0).then_some(started))
    }

    /// Whether no listed file was checked, now or within the time of `--due`. If `--ignore-missing`
    /// skipped a file, matching symlinks do not count, so that a tree that has lost all its files
    /// cannot pass.
    pub fn checked_nothing(&self) -> bool {
        let ok = if self.ignored > 0 {
            self.ok - self.ok_links
        } else {
            self.ok
        };
        !self.may_be_empty && ok + self.failed + self.missing + self.moved + self.not_due == 0
    }

    /// Returns the verdict. `Matched` requires at least one match.
    pub fn verdict(&self) -> Verdict {
        match self.failed + self.missing + self.added + self.moved {
            _ if self.errors > 0 || self.checked_nothing() => Verdict::Incomplete,
            0 if self.still_due > 0 => Verdict::Unfinished,
            0 => Verdict::Matched,
            _ => Verdict::Differs,
        }
    }
}
