//! Checks in which a file passes if it matches any one of many digests: those that a search found
//! in a document, or a list given to `--expect`. In other checks, every expected digest must match.

use std::io;

use super::expected::{Expected, judge};
use super::finding::{Finding, Outcome};
use super::search::DocumentDigests;
use super::verifier::Verifier;
use crate::engine::files::catalog::content::Functions;
use crate::engine::formats::manifest::Checksum;
use crate::engine::hash::Computable;
use crate::engine::io::input::Input;
use crate::engine::schedule::{
    FileKind, Hashed, Job, Reading, Sink, Task, hash_and_copy, hash_in_order,
};

#[derive(Clone, Copy)]
pub enum Alternatives<'a> {
    /// The digests of `--expect`. There is at least one, and all have the same algorithm.
    Pinned(&'a [Expected]),
    InDocument(&'a DocumentDigests),
}

impl Alternatives<'_> {
    /// Reports one finding for each of `inputs`, in order.
    pub fn check(self, inputs: Vec<Input>, verifier: &mut Verifier<'_>) -> io::Result<()> {
        let options = verifier.schedule;
        let functions = Functions::new(options.dispatch);
        let jobs = inputs.into_iter().map(|input| Job {
            payload: self,
            task: Some(self.task(input, &functions)),
        });
        hash_in_order(jobs, options, &mut Reporter(verifier))
    }

    /// Checks `input`, and passes to `copy` exactly the bytes that were hashed. An error is
    /// `copy`'s.
    pub fn check_and_copy<E>(
        self,
        input: Input,
        verifier: &Verifier<'_>,
        copy: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<Finding, E> {
        let functions = Functions::new(verifier.schedule.dispatch);
        let hashed = hash_and_copy(self.task(input, &functions), verifier.schedule, copy)?;
        Ok(self.judge(&hashed))
    }

    fn task(self, input: Input, functions: &Functions) -> Task<'_> {
        let algorithms = match self {
            Self::Pinned(digests) => std::slice::from_ref(&digests[0].algorithm),
            Self::InDocument(document) => document.algorithms(),
        };
        functions.task(input, FileKind::Unknown, algorithms.iter().copied())
    }

    fn judge(self, hashed: &Hashed) -> Finding {
        let document = match self {
            Self::InDocument(document) => document,
            Self::Pinned(digests) => {
                let findings = judge(digests, hashed);
                let best = findings.min_by_key(|it| !matches!(it.outcome, Outcome::Ok(_)));
                return best.expect("a list has a digest");
            }
        };
        let (expected, outcome) = match &hashed.reading {
            Ok(reading) => look_up(document, reading),
            Err(error) => (None, Outcome::of_error(error)),
        };
        Finding::new(hashed.input.name_bytes(), expected, outcome)
    }
}

fn look_up(document: &DocumentDigests, reading: &Reading) -> (Option<Checksum>, Outcome) {
    // Many documents contain the digest of the empty string, and a failed download is often empty.
    if reading.len == 0 {
        return (None, Outcome::Empty);
    }
    let checksum = |(algorithm, digest): (&Computable, _)| Checksum::new(**algorithm, digest);
    let actual = document.algorithms().iter().zip(reading.digests());
    let actual: Vec<Checksum> = actual.map(checksum).collect();
    let mention = |&it: &Checksum| Some((it, document.line_of(&it.digest)?));
    match actual.iter().find_map(mention) {
        Some((found, line)) => (Some(found), Outcome::Mentioned { line }),
        None => (None, Outcome::Unmentioned(actual)),
    }
}

struct Reporter<'v, 'a>(&'v mut Verifier<'a>);

impl Sink<Alternatives<'_>> for Reporter<'_, '_> {
    type Error = io::Error;

    fn accept(&mut self, payload: Alternatives<'_>, hashed: Option<Hashed>) -> io::Result<()> {
        self.0
            .report(&payload.judge(&hashed.expect("a check has a task")))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.observer.flush()
    }
}
