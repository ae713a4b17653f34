//! A hash function together with the way that its results are presented.

use std::num::NonZeroU64;

use crate::engine::checkpoints::CheckpointStore;
use crate::engine::hash::{Digest, HashFunction};
use crate::engine::input::Input;
use crate::engine::manifest::writer::Naming;
use crate::engine::schedule::{FileKind, Task};

pub struct Scheme {
    pub function: HashFunction,
    /// What `--tag` writes, such as `SHA512/256`.
    pub label: String,
    /// What JSON and `sri` write, such as `sha512-256`.
    pub name: String,
    /// How many bytes of the function's output are kept.
    pub len: usize,
    reversed: bool,
    /// Set for `--part-size`.
    pub part_len: Option<NonZeroU64>,
    pub checkpoints: CheckpointStore,
}

impl Scheme {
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

    /// The task that gives the digest to print for `input`.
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

    /// Presents each result last byte first, if `reversed`.
    pub fn reversed(self, reversed: bool) -> Self {
        Self { reversed, ..self }
    }

    /// Turns the function's output into the value that users see and store.
    pub fn present(&self, mut digest: Digest) -> Digest {
        self.present_in_place(&mut digest);
        digest
    }

    #[inline]
    pub(super) fn present_in_place(&self, digest: &mut Digest) {
        digest.truncate(self.len);
        if self.reversed {
            digest.reverse();
        }
    }
}
