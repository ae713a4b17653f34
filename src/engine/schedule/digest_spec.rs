//! A [`DigestSpec`] describes the digest that a command prints: the hash function, its names in the
//! output, any truncation or byte reversal, and whether parts or checkpoints are used.

use std::num::NonZeroU64;

use super::{FileKind, Task};
use crate::engine::formats::checkpoints::CheckpointStore;
use crate::engine::formats::manifest::writer::Naming;
use crate::engine::hash::{Digest, HashFunction};
use crate::engine::io::input::Input;

pub struct DigestSpec {
    pub function: HashFunction,
    /// The name that `--tag` writes, such as `SHA512/256`.
    pub label: String,
    /// The name that the JSON and `sri` formats write, such as `sha512-256`.
    pub name: String,
    /// How many bytes of the function's output are kept.
    pub len: usize,
    reversed: bool,
    /// Set for `--part-size`.
    pub part_len: Option<NonZeroU64>,
    pub checkpoints: CheckpointStore,
}

impl DigestSpec {
    pub fn new(function: HashFunction, label: String) -> Self {
        Self {
            name: label.to_ascii_lowercase().replace('/', "-"),
            len: function.output_len(),
            reversed: false,
            part_len: None,
            checkpoints: CheckpointStore::default(),
            function,
            label,
        }
    }

    /// Returns the task that computes this digest of `input`.
    pub fn task(&self, input: Input, kind: FileKind) -> Task<'_> {
        let task = Task::new(input, kind, &self.function);
        match self.part_len {
            Some(part_len) => task.in_parts(part_len),
            None => task.with_checkpoints(&self.checkpoints, []),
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
    pub fn reversed(self, reversed: bool) -> Self {
        Self { reversed, ..self }
    }

    /// Turns the function's output into the value that users see and store.
    pub fn present(&self, mut digest: Digest) -> Digest {
        self.present_in_place(&mut digest);
        digest
    }

    #[inline]
    pub fn present_in_place(&self, digest: &mut Digest) {
        digest.truncate(self.len);
        if self.reversed {
            digest.reverse();
        }
    }
}
