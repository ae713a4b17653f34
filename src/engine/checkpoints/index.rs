//! Finds an input's checkpoints among the stored ones.

use std::collections::HashMap;

use super::format::NamedCheckpoints;
use super::{Checkpoints, record_name};
use crate::engine::hash::Computable;

/// For one algorithm, the places of the records by some key.
type RecordPositions = HashMap<Computable, HashMap<Vec<u8>, usize>>;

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
        for (places, key) in keys {
            (places.entry(checkpoints.algorithm).or_default()).insert(key, self.records.len());
        }
        self.records.push(checkpoints);
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The checkpoints of the content that has the `expected` digest, under whatever name, or else
    /// those last saved under `name`.
    pub fn find(
        &self,
        algorithm: Computable,
        name: &[u8],
        expected: Option<&[u8]>,
    ) -> Option<&Checkpoints> {
        let look_up =
            |places: &RecordPositions, key: &[u8]| places.get(&algorithm)?.get(key).copied();
        let place = expected
            .and_then(|digest| look_up(&self.by_digest, digest))
            .or_else(|| look_up(&self.by_name, record_name(name)))?;
        Some(&self.records[place])
    }
}
