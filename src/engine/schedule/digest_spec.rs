//! A [`DigestSpec`] describes the digest that a command prints: the hash function, its names in the
//! output, any truncation or byte reversal, and whether parts or checkpoints are used. `cksum` can
//! add more algorithms, whose digests come from the same read.

use std::num::NonZeroU64;

use super::{FileKind, Reading, Task};
use crate::engine::formats::checkpoints::CheckpointStore;
use crate::engine::formats::manifest::decimal::DecimalLine;
use crate::engine::formats::manifest::writer::{LineStyle, Naming};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::{Computable, Digest, HashFunction};
use crate::engine::io::input::Input;

pub struct DigestSpec {
    pub function: HashFunction,
    /// The name that `--tag` writes, such as `SHA512/256`.
    pub label: String,
    /// The name that the JSON and `sri` formats write, such as `sha512-256`.
    pub name: String,
    /// How many bytes of the function's output are kept.
    pub len: usize,
    pub is_reversed: bool,
    /// The further algorithms, each of which gets a line of its own.
    others: Vec<(Computable, HashFunction)>,
    /// Set if the lines are the traditional ones of `cksum` and `sum`.
    pub decimal: Option<DecimalLine>,
    /// Set for `--part-size`.
    pub part_len: Option<NonZeroU64>,
    pub checkpoints: CheckpointStore,
}

impl DigestSpec {
    pub fn new(function: HashFunction, label: String) -> Self {
        Self {
            name: label.to_ascii_lowercase().replace('/', "-"),
            len: function.output_len(),
            is_reversed: false,
            others: Vec::new(),
            decimal: None,
            part_len: None,
            checkpoints: CheckpointStore::default(),
            function,
            label,
        }
    }

    /// Creates the spec of `first`, and of `others` from the same read.
    pub fn unkeyed(first: Computable, others: &[Computable], dispatch: Dispatch) -> Self {
        let function = |algorithm| HashFunction::plain(algorithm, dispatch);
        Self {
            others: others.iter().map(|&it| (it, function(it))).collect(),
            ..Self::new(function(first), first.label().to_owned())
        }
    }

    pub fn functions(&self) -> impl Iterator<Item = &HashFunction> {
        let others = self.others.iter().map(|(_, function)| function);
        std::iter::once(&self.function).chain(others)
    }

    /// Returns the task that computes this digest of `input`.
    pub fn task(&self, input: Input, kind: FileKind) -> Task<'_> {
        let first = Task::new(input, kind, &self.function);
        let task = self.functions().skip(1).fold(first, Task::also);
        match self.part_len {
            Some(part_len) => task.in_parts(part_len),
            None => task.with_checkpoints(&self.checkpoints, []),
        }
    }

    /// Appends the line for each digest in `reading`, which came from [`Self::task`].
    pub fn push_lines(
        &self,
        lines: &mut Vec<u8>,
        style: LineStyle,
        name: &[u8],
        reading: &Reading,
    ) {
        let digest = self.present(reading.digest);
        match self.decimal {
            Some(decimal) => decimal.push(lines, name, &digest, reading.len, style.terminator),
            None => style.push_parts(lines, self.naming(), name, &digest, reading.part_count),
        }
        for ((algorithm, _), digest) in self.others.iter().zip(&reading.other_digests) {
            style.push_file(lines, Naming::of(**algorithm), name, digest);
        }
    }

    pub fn naming(&self) -> Naming<'_> {
        let Self { label, name, .. } = self;
        Naming { label, name }
    }

    /// Keeps only the first `len` bytes of each result.
    pub fn truncated(self, len: usize) -> Self {
        Self { len, ..self }
    }

    /// Sets whether the bytes of each result are reversed, to print a little-endian value as
    /// big-endian.
    pub fn reversed(self, is_reversed: bool) -> Self {
        Self {
            is_reversed,
            ..self
        }
    }

    /// Turns the function's output into the value that users see and store.
    pub fn present(&self, mut digest: Digest) -> Digest {
        self.present_in_place(&mut digest);
        digest
    }

    #[inline]
    pub fn present_in_place(&self, digest: &mut Digest) {
        digest.truncate(self.len);
        if self.is_reversed {
            digest.reverse();
        }
    }
}
