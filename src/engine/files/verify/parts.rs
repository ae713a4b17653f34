//! Checks an input against a part digest, such as an S3 multipart ETag: the digest of the digests
//! of its parts. That value does not include the part size, so the likely sizes are tried unless
//! the user gives one.
//!
//! The entries of a manifest go through the scheduler together, each with its likeliest size. Only
//! an input that does not match then is hashed again, with its parts on every core.

use std::io;
use std::num::NonZeroU64;

use super::expected::{Expected, judge};
use super::finding::{Finding, Outcome, PartFacts, Problem};
use crate::engine::files::catalog::content::Functions;
use crate::engine::formats::part_digest;
use crate::engine::hash::HashFunction;
use crate::engine::io::input::Input;
use crate::engine::schedule::{FileKind, Hashed, Options, Task, hash_and_copy, hash_opened};

pub struct PartTarget {
    pub input: Input,
    pub kind: FileKind,
    pub expected: Expected,
}

/// The part size with which the scheduler hashes a [`PartTarget`].
#[derive(Clone, Copy)]
pub(super) enum FirstTry {
    Given(NonZeroU64),
    Guessed(NonZeroU64),
}

impl PartTarget {
    /// Returns the task for `given`, or else for the likeliest size. Returns `None` if no size can
    /// be guessed from the input's path.
    pub(super) fn first_try<'f>(
        &self,
        given: Option<NonZeroU64>,
        functions: &'f Functions,
    ) -> Option<(FirstTry, Task<'f>)> {
        let guess = || {
            let Input::Path(file) = &self.input else {
                return None;
            };
            let metadata = file.path().metadata().ok().filter(|it| it.is_file())?;
            let lens = part_digest::likely_lens(metadata.len(), self.expected.part_count?);
            lens.first().copied().map(FirstTry::Guessed)
        };
        let first @ (FirstTry::Given(part_len) | FirstTry::Guessed(part_len)) =
            given.map(FirstTry::Given).or_else(guess)?;
        let function = functions.get(self.expected.algorithm);
        Some((first, self.task(function, part_len)))
    }

    /// Returns the finding, given the result of any [`Self::first_try`]. If a guess does not match,
    /// the other likely sizes are tried. If none does, the outcome is an error rather than a
    /// mismatch, since the real size may be another.
    pub(super) fn finish(
        &self,
        first: Option<(FirstTry, &Hashed)>,
        options: Options<'_>,
    ) -> Finding {
        match first {
            Some((FirstTry::Given(part_len), hashed)) => self.judge(hashed, part_len),
            Some((FirstTry::Guessed(part_len), hashed)) => self
                .judge_guess(hashed, part_len)
                .unwrap_or_else(|| self.try_sizes(Some(part_len), options)),
            None => self.try_sizes(None, options),
        }
    }

    /// Hashes the input with each likely size but `done`, until one matches.
    fn try_sizes(&self, done: Option<NonZeroU64>, options: Options<'_>) -> Finding {
        let (opened, count) = match (self.input.open_if_regular(), self.expected.part_count) {
            (Ok(Some(opened)), Some(count)) => (opened, count),
            (Ok(_), _) => return self.unhashed(Outcome::Error(Problem::PartSizeNeeded)),
            (Err(error), _) => return self.unhashed(Outcome::of_error(&error)),
        };
        let function = self.function(options);
        let tried = part_digest::likely_lens(opened.len().unwrap_or(0), count);
        let mut others = tried.iter().filter(|&&part_len| Some(part_len) != done);
        let settled = others.find_map(|&part_len| {
            let hashed = hash_opened(self.task(&function, part_len), opened.clone(), options);
            self.judge_guess(&hashed, part_len)
        });
        settled
            .unwrap_or_else(|| self.unhashed(Outcome::Error(Problem::NoPartSizeMatched { tried })))
    }

    /// Like [`Self::judge`], but returns `None` for a mismatch that may be the guess's fault. With
    /// one part it cannot be, since every size gives the same digest.
    fn judge_guess(&self, hashed: &Hashed, part_len: NonZeroU64) -> Option<Finding> {
        let mut finding = self.judge(hashed, part_len);
        (finding.parts.iter_mut()).for_each(|facts| facts.len_was_guessed = true);
        let is_one_part = self.expected.part_count == Some(NonZeroU64::MIN);
        (is_one_part || !matches!(finding.outcome, Outcome::Failed(_))).then_some(finding)
    }

    /// Checks the input, and passes to `copy` exactly the bytes that were hashed. An error is
    /// `copy`'s.
    pub fn check_and_copy(
        &self,
        part_len: NonZeroU64,
        options: Options<'_>,
        copy: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<Finding> {
        let function = self.function(options);
        let hashed = hash_and_copy(self.task(&function, part_len), options, copy)?;
        Ok(self.judge(&hashed, part_len))
    }

    fn function(&self, options: Options<'_>) -> HashFunction {
        HashFunction::plain(self.expected.algorithm, options.dispatch)
    }

    fn task<'f>(&self, function: &'f HashFunction, part_len: NonZeroU64) -> Task<'f> {
        Task::new(self.input.clone(), self.kind, function).in_parts(part_len)
    }

    fn judge(&self, hashed: &Hashed, part_len: NonZeroU64) -> Finding {
        let actual_count = hashed.reading.as_ref().ok().and_then(|it| it.part_count);
        let (expected, count) = ([self.expected], self.expected.part_count);
        let finding = judge(&expected, hashed).next().expect("one is expected");
        let outcome = match finding.outcome {
            Outcome::Ok(actual) if count.is_some() && count != actual_count => {
                Outcome::differs(actual)
            }
            outcome => outcome,
        };
        self.finding(outcome, actual_count, Some(part_len))
    }

    fn unhashed(&self, outcome: Outcome) -> Finding {
        self.finding(outcome, None, None)
    }

    fn finding(
        &self,
        outcome: Outcome,
        actual_count: Option<NonZeroU64>,
        part_len: Option<NonZeroU64>,
    ) -> Finding {
        let expected = Some(self.expected.checksum());
        Finding {
            parts: Some(PartFacts {
                actual_count,
                part_len,
                len_was_guessed: false,
            }),
            ..Finding::new(self.input.name_bytes(), expected, outcome)
        }
    }
}
