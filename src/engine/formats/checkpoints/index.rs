//! Looks up an input's checkpoints among the stored ones, by expected digest or by name. The lookup
//! by digest lets a file that was renamed or copied still use its checkpoints.

use std::collections::HashMap;

use super::format::NamedCheckpoints;
use super::{Checkpoints, record_name};
use crate::engine::hash::Resumable;

/// For each algorithm, a map from a name or a digest to an index in `records`.
type RecordPositions = HashMap<Resumable, HashMap<Vec<u8>, usize>>;

#[derive(Default)]
pub struct CheckpointIndex {
    records: Vec<Checkpoints>,
    by_name: RecordPositions,
    by_digest: RecordPositions,
}

impl CheckpointIndex {
    pub fn add(&mut self, (name, checkpoints): NamedCheckpoints) {
        let keys = [
            (&mut self.by_name, name),
            (&mut self.by_digest, checkpoints.digest.to_vec()),
        ];
        for (positions, key) in keys {
            (positions.entry(checkpoints.algorithm).or_default()).insert(key, self.records.len());
        }
        self.records.push(checkpoints);
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Returns the checkpoints whose digest is `expected`, under any name, or else those that were
    /// last saved under `name`.
    pub fn find(
        &self,
        algorithm: Resumable,
        name: &[u8],
        expected: Option<&[u8]>,
    ) -> Option<&Checkpoints> {
        let look_up =
            |positions: &RecordPositions, key: &[u8]| positions.get(&algorithm)?.get(key).copied();
        let position = expected
            .and_then(|digest| look_up(&self.by_digest, digest))
            .or_else(|| look_up(&self.by_name, record_name(name)))?;
        Some(&self.records[position])
    }
}
