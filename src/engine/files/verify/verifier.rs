//! Runs checks through the scheduler, and reports their findings in order.
//!
//! Callers describe the work as a sequence of [`Step`]s. Files are hashed in parallel, but findings
//! reach the observer in the order of the steps.

use std::collections::{HashMap, VecDeque};
use std::io;

use super::audit::Audit;
use super::expected::{Expectations, Expected, Target, judge, keep_checkpoints};
use super::finding::{Finding, Note, Observer, Outcome, Problem};
use super::parts::{FirstTry, PartTarget};
use super::rules::Rules;
use super::step::Step;
use super::totals::Totals;
use crate::engine::files::catalog::content::Functions;
use crate::engine::files::catalog::{Catalog, Unresolved};
use crate::engine::formats::checkpoints::CheckpointStore;
use crate::engine::schedule::{self, Hashed, Job, Sink, hash_and_copy, hash_in_order};

/// The payload of a scheduler job: a [`Step`] without its task.
enum Pending {
    Check(Expectations),
    CheckAhead(Expectations, usize),
    Held(usize),
    CheckParts(Box<PartTarget>, Option<FirstTry>),
    Found(Box<Finding>),
}

/// The state of one run of `verify`.
pub struct Verifier<'a> {
    pub rules: Rules,
    pub totals: Totals,
    pub schedule: schedule::Options<'a>,
    pub audit: Option<Audit<'a>>,
    checkpoints: &'a CheckpointStore,
    pub(super) observer: &'a mut dyn Observer,
    held: HashMap<usize, VecDeque<Finding>>,
    /// With `--moved`, collects the MISSING findings, which may turn out to be moves.
    missing: Option<Vec<Finding>>,
}

impl<'a> Verifier<'a> {
    pub fn new(
        rules: Rules,
        schedule: schedule::Options<'a>,
        checkpoints: &'a CheckpointStore,
        observer: &'a mut dyn Observer,
    ) -> Self {
        Self {
            rules,
            totals: Totals::default(),
            schedule,
            audit: None,
            checkpoints,
            observer,
            held: HashMap::new(),
            missing: None,
        }
    }

    /// Counts `finding` and passes it to the observer. Every finding goes through here, so none is
    /// shown without being counted.
    pub fn report(&mut self, finding: &Finding) -> io::Result<()> {
        self.totals.count(&finding.outcome, self.rules);
        self.observer.finding(finding)
    }

    /// Reports an error for each entry whose file could not be determined.
    pub(super) fn report_unresolved(&mut self, catalog: &Catalog<'_>) -> io::Result<()> {
        catalog
            .unresolved
            .iter()
            .try_for_each(|(entry, unresolved)| {
                let line = entry.line;
                let problem = match unresolved {
                    Unresolved::NoFile(manifest) => Problem::NoFileForEntry {
                        line,
                        manifest: manifest.clone(),
                    },
                    Unresolved::TwoReadings(other) => Problem::TwoReadings {
                        line,
                        other: other.clone(),
                    },
                };
                self.report(&Finding::new(
                    entry.name,
                    entry.checksum(),
                    Outcome::Error(problem),
                ))
            })
    }

    pub(super) fn note(&mut self, note: Note<'_>) -> io::Result<()> {
        self.observer.note(note)
    }

    /// Returns those of `steps` that are due, which is all of them without `--due`.
    pub fn due<'s>(
        &mut self,
        steps: impl Iterator<Item = Step> + Send + 's,
    ) -> Box<dyn Iterator<Item = Step> + 's> {
        match self.audit.and_then(|audit| Some((audit, audit.period?))) {
            None => Box::new(steps),
            Some((audit, period)) => {
                Box::new(audit.due_steps(steps, period, self.schedule.threads, &mut self.totals))
            }
        }
    }

    pub fn run(&mut self, steps: impl Iterator<Item = Step>) -> io::Result<()> {
        let (functions, checkpoints) = (Functions::new(self.schedule.dispatch), self.checkpoints);
        let part_len = self.rules.part_len;
        let jobs = steps.map(|step| {
            let (payload, task) = match step {
                Step::Check(target) => {
                    let (task, expected) = target.into_task(&functions, checkpoints);
                    (Pending::Check(expected), Some(task))
                }
                Step::CheckBefore(target, deadline) => {
                    let (task, expected) = target.into_task(&functions, checkpoints);
                    (
                        Pending::Check(expected),
                        Some(task.starting_by(Some(deadline))),
                    )
                }
                Step::CheckAhead(target, key) => {
                    let (task, expected) = target.into_task(&functions, checkpoints);
                    (Pending::CheckAhead(expected, key), Some(task))
                }
                Step::Held(key) => (Pending::Held(key), None),
                Step::CheckParts(target) => {
                    let (first, task) = target.first_try(part_len, &functions).unzip();
                    (Pending::CheckParts(target, first), task)
                }
                Step::Found(finding) => (Pending::Found(finding), None),
            };
            Job { payload, task }
        });
        hash_in_order(jobs, self.schedule, self)
    }

    /// Like [`Self::run`], but returns the MISSING findings instead of reporting them.
    pub(super) fn run_holding_missing(
        &mut self,
        steps: impl Iterator<Item = Step>,
    ) -> io::Result<Vec<Finding>> {
        self.missing = Some(Vec::new());
        self.run(steps)?;
        Ok(self.missing.take().unwrap_or_default())
    }

    fn deliver(&mut self, finding: Finding) -> io::Result<()> {
        match (&mut self.missing, &finding.outcome) {
            (Some(missing), Outcome::Missing) => missing.push(finding),
            _ => self.report(&finding)?,
        }
        Ok(())
    }

    /// Checks `target`, and passes to `copy` exactly the bytes that were hashed. The outer error is
    /// `copy`'s, and the inner one is the observer's.
    pub fn check_and_copy<E>(
        &mut self,
        target: Target,
        copy: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<io::Result<()>, E> {
        let (functions, checkpoints) = (Functions::new(self.schedule.dispatch), self.checkpoints);
        let (task, expected) = target.into_task(&functions, checkpoints);
        let hashed = hash_and_copy(task, self.schedule, copy)?;
        Ok(self.accept(Pending::Check(expected), Some(hashed)))
    }

    /// Saves what a check has learnt of its file, and yields its findings.
    fn conclude<'h>(
        &self,
        expected: &'h [Expected],
        hashed: &'h Hashed,
    ) -> impl Iterator<Item = Finding> + use<'h> {
        keep_checkpoints(expected, hashed, self.checkpoints);
        let cause = self.audit.and_then(|audit| audit.record(expected, hashed));
        judge(expected, hashed).map(move |mut finding| {
            if let Outcome::Failed(mismatch) = &mut finding.outcome {
                mismatch.cause = cause;
            }
            finding
        })
    }

    fn release(&mut self, key: usize) -> io::Result<()> {
        let held = self.held.get_mut(&key).expect("its check came first");
        let finding = held.pop_front().expect("each finding has one step");
        if held.is_empty() {
            self.held.remove(&key);
        }
        self.deliver(finding)
    }
}

impl Sink<Pending> for Verifier<'_> {
    type Error = io::Error;

    fn accept(&mut self, pending: Pending, hashed: Option<Hashed>) -> io::Result<()> {
        let result = hashed.as_ref();
        let hashed = || result.expect("a check has a task");
        match pending {
            Pending::Check(expected) if hashed().is_postponed() => {
                let audit = self.audit.expect("only an audit has a deadline");
                audit.count_postponed(&expected, &hashed().input, &mut self.totals);
                Ok(())
            }
            Pending::Check(expected) => {
                (self.conclude(&expected, hashed())).try_for_each(|finding| self.deliver(finding))
            }
            Pending::CheckAhead(expected, key) => {
                self.held
                    .insert(key, self.conclude(&expected, hashed()).collect());
                self.release(key)
            }
            Pending::Held(key) => self.release(key),
            Pending::CheckParts(target, first) => {
                self.deliver(target.finish(first.zip(result), self.schedule))
            }
            Pending::Found(finding) => self.deliver(*finding),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.audit.inspect(|audit| audit.ledger.save_in_time());
        self.observer.flush()
    }

    fn preview(&mut self, waiting: &mut dyn Iterator<Item = (&Pending, &Hashed)>) {
        let Some(audit) = self.audit else { return };
        for (pending, hashed) in waiting {
            if let Pending::Check(expected) | Pending::CheckAhead(expected, _) = pending {
                audit.record(expected, hashed);
            }
        }
        audit.ledger.save();
    }
}
