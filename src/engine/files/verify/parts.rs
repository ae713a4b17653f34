//! Checks an input against a part digest, such as an S3 multipart ETag: the digest of the digests
//! of its parts. That value does not include the part size, so the likely sizes are tried unless
//! the user gives one.

use std::io;
use std::num::NonZeroU64;

use super::expected::{Expected, judge};
use super::finding::{Finding, Outcome, PartFacts, Problem};
use crate::engine::formats::part_digest;
use crate::engine::hash::HashFunction;
use crate::engine::io::input::Input;
use crate::engine::schedule::{
    FileKind, Hashed, Options, Task, hash_and_copy, hash_one, hash_opened,
};

pub struct PartTarget {
    pub input: Input,
    pub expected: Expected,
    /// The number of parts, if the digest came with it.
    pub count: Option<NonZeroU64>,
}

impl PartTarget {
    /// Checks the input. With no `part_len`, tries each likely size. If none matches, the outcome
    /// is an error rather than a mismatch, since the real size may be another.
    pub fn check(&self, part_len: Option<NonZeroU64>, options: Options<'_>) -> Finding {
        let function = self.function(options);
        if let Some(part_len) = part_len {
            return self.judge(&hash_one(self.task(&function, part_len), options), part_len);
        }
        let (opened, count) = match (self.input.open_if_regular(), self.count) {
            (Ok(Some(opened)), Some(count)) => (opened, count),
            (Ok(_), _) => return self.unhashed(Outcome::Error(Problem::PartSizeNeeded)),
            (Err(error), _) => return self.unhashed(Outcome::of_error(&error)),
        };
        let tried = part_digest::likely_lens(opened.len().unwrap_or(0), count);
        for &part_len in &tried {
            let hashed = hash_opened(self.task(&function, part_len), opened.clone(), options);
            let mut finding = self.judge(&hashed, part_len);
            if !matches!(finding.outcome, Outcome::Failed(_)) {
                (finding.parts.iter_mut()).for_each(|facts| facts.len_was_guessed = true);
                return finding;
            }
        }
        self.unhashed(Outcome::Error(Problem::NoPartSizeMatched { tried }))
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
        Task::new(self.input.clone(), FileKind::Unknown, function).in_parts(part_len)
    }

    fn judge(&self, hashed: &Hashed, part_len: NonZeroU64) -> Finding {
        let actual_count = hashed.reading.as_ref().ok().and_then(|it| it.part_count);
        let expected = [self.expected];
        let finding = judge(&expected, hashed).next().expect("one is expected");
        let outcome = match finding.outcome {
            Outcome::Ok(actual) if self.count.is_some() && self.count != actual_count => {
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
                expected_count: self.count,
                actual_count,
                part_len,
                len_was_guessed: false,
            }),
            ..Finding::new(self.input.name_bytes(), expected, outcome)
        }
    }
}
