//! Counts the findings of a run by outcome, and derives the verdict from those counts.

use super::finding::Outcome;
use super::rules::Rules;

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub ok: u64,
    /// How many of `ok` were link lines, for which no content is read.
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Matched,
    Differs,
    /// Something that was asked for could not be checked. This outranks a difference.
    Incomplete,
}

impl Totals {
    pub(super) fn count(&mut self, outcome: &Outcome, rules: Rules) {
        self.ok_links += u64::from(matches!(outcome, Outcome::LinkOk));
        *match outcome {
            Outcome::Ok(_) | Outcome::LinkOk | Outcome::Mentioned { .. } | Outcome::Signed(_) => {
                &mut self.ok
            }
            Outcome::Failed(_) | Outcome::LinkFailed(_) => &mut self.failed,
            Outcome::Unmentioned(_) | Outcome::Empty | Outcome::NotSigned(_) => &mut self.failed,
            Outcome::Missing if rules.ignore_missing => &mut self.ignored,
            Outcome::Missing => &mut self.missing,
            Outcome::Added => &mut self.added,
            Outcome::Moved(_) => &mut self.moved,
            Outcome::Unchecked => &mut self.unchecked,
            Outcome::Error(_) => &mut self.errors,
        } += 1;
    }

    /// Whether no listed file was checked. If `--ignore-missing` skipped a file, matching symlinks
    /// do not count, so that a tree that has lost all its files cannot pass.
    pub fn checked_nothing(&self) -> bool {
        let ok = if self.ignored > 0 {
            self.ok - self.ok_links
        } else {
            self.ok
        };
        ok + self.failed + self.missing + self.moved == 0
    }

    /// Returns the verdict. `Matched` requires at least one match.
    pub fn verdict(&self) -> Verdict {
        match self.failed + self.missing + self.added + self.moved {
            _ if self.errors > 0 || self.checked_nothing() => Verdict::Incomplete,
            0 => Verdict::Matched,
            _ => Verdict::Differs,
        }
    }
}
