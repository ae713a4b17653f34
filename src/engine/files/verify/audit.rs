//! `verify --ledger`: records each result, and with `--due` picks the files to read.
//!
//! Picking costs a `stat` of every listed file, which also finds the missing ones. The due files
//! are then read in the order of their last checks, so that a run that is cut short leaves the most
//! recently checked ones for the next.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::expected::{Expected, Target, actual_digests, is_match};
use super::step::Step;
use super::totals::Totals;
use crate::engine::files::ledger::{Ledger, stamp_at};
use crate::engine::formats::ledger::{Cause, Digests, Sighting};
use crate::engine::io::input::Input;
use crate::engine::schedule::{Hashed, sweep};

#[derive(Clone, Copy)]
pub struct Audit<'a> {
    pub ledger: &'a Ledger,
    /// `--due`: how long a match stays good. Without it, every file is read.
    pub period: Option<Duration>,
    /// `--duration`: when to stop starting files.
    pub deadline: Option<Instant>,
}

/// What becomes of a step under `--due`.
enum Triage {
    /// It reads no file, or one that is not there, so it costs next to nothing.
    Always(Box<Step>),
    /// It is due, and was last checked then, if ever.
    Due(Option<Timestamp>, Box<Target>),
    /// This many entries are not due, and were last checked then.
    NotDue(usize, Option<Timestamp>),
}

impl Audit<'_> {
    /// Returns the steps that are due within `period`, and counts the others in `totals`.
    pub(super) fn due_steps<I: Iterator<Item = Step> + Send>(
        self,
        steps: I,
        period: Duration,
        threads: Option<NonZeroUsize>,
        totals: &mut Totals,
    ) -> impl Iterator<Item = Step> + use<I> {
        // The order of the manifest is given up, so no finding has to wait for its place.
        let steps = steps.filter(|step| !matches!(step, Step::Held(_)));
        let now = Timestamp::now();
        let (triaged, ()) = sweep(steps, |step| self.triage(step, period, now), threads, || ());
        let (mut always, mut due) = (Vec::new(), Vec::new());
        for triage in triaged {
            match triage {
                Triage::Always(step) => always.push(step),
                Triage::Due(last_check, target) => due.push((last_check, target)),
                Triage::NotDue(count, last_check) => {
                    totals.not_due += count as u64;
                    totals.count_unread(count, last_check);
                }
            }
        }
        due.sort_by_key(|&(last_check, _)| last_check);
        let deadline = self.deadline;
        // The first file is read however late it is, so that every run makes progress.
        let due = due
            .into_iter()
            .enumerate()
            .map(
                move |(position, (_, target))| match deadline.filter(|_| position > 0) {
                    Some(deadline) => Step::CheckBefore(*target, deadline),
                    None => Step::Check(*target),
                },
            );
        always.into_iter().map(|step| *step).chain(due)
    }

    fn triage(self, step: Step, period: Duration, now: Timestamp) -> Triage {
        let target = match step {
            Step::Check(target) | Step::CheckAhead(target, _) => target,
            other => return Triage::Always(Box::new(other)),
        };
        let stamp = match &target.input {
            Input::Path(file) => stamp_at(file.path()),
            Input::Stdin => None,
        };
        let Some(stamp) = stamp else {
            return Triage::Always(Box::new(Step::Check(target)));
        };
        let listed = digests_of(&target.expected);
        let record = self.ledger.get(target.input.name_bytes()).settled(&listed);
        let has_other_size = |it: &Expected| it.size.is_some_and(|size| size != stamp.size);
        match record.is_due(&listed, stamp, period, now)
            || target.expected.iter().any(has_other_size)
        {
            true => Triage::Due(record.last_check(now), Box::new(target)),
            false => Triage::NotDue(target.expected.len(), record.last_check(now)),
        }
    }

    /// Counts a file that was due, and for which there was no time.
    pub(super) fn count_postponed(self, expected: &[Expected], input: &Input, totals: &mut Totals) {
        let record = self
            .ledger
            .get(input.name_bytes())
            .settled(&digests_of(expected));
        totals.still_due += expected.len() as u64;
        totals.count_unread(expected.len(), record.last_check(Timestamp::now()));
    }

    /// Records the result of a check. Returns the cause if the file differs.
    pub(super) fn record(self, expected: &[Expected], hashed: &Hashed) -> Option<Cause> {
        let (Input::Path(file), false) = (&hashed.input, hashed.is_postponed()) else {
            return Some(Cause::Unknown);
        };
        let (name, listed) = (file.name_bytes(), digests_of(expected));
        let reading = match &hashed.reading {
            Ok(reading) => reading,
            Err(error) => {
                self.ledger.note_unread(name, &listed, error);
                return None;
            }
        };
        let seen =
            (reading.revision).and_then(|it| Sighting::now(actual_digests(expected, reading), it));
        match seen {
            None => Some(Cause::Unknown),
            Some(seen) if is_match(expected, reading) => {
                self.ledger.note_match(name, seen);
                None
            }
            Some(seen) => Some(self.ledger.note_mismatch(file, &listed, seen)),
        }
    }
}

fn digests_of(expected: &[Expected]) -> Digests {
    expected
        .iter()
        .map(|it| (it.algorithm, it.digest))
        .collect()
}
