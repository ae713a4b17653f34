//! What the samplers need from each record: its weight, its group and the hash of its key.

use super::KeyHasher;
use crate::engine::records::{Columns, Extractor, Row, RowError};

/// Each is the index of a field in the plan.
#[derive(Default)]
pub struct SampleFields {
    pub weight: Option<usize>,
    pub group: Option<usize>,
    pub key: Option<(usize, KeyHasher)>,
}

/// Those in use have one value for each record.
#[derive(Default)]
pub struct SampleColumns {
    pub weights: Vec<f64>,
    pub key_hashes: Vec<u64>,
    group_ends: Vec<usize>,
    group_names: Vec<u8>,
}

impl SampleColumns {
    pub fn group(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |last| self.group_ends[last]);
        &self.group_names[start..self.group_ends[index]]
    }
}

impl Columns for SampleColumns {
    fn truncate(&mut self, rows: usize) {
        self.weights.truncate(rows);
        self.key_hashes.truncate(rows);
        self.group_ends.truncate(rows);
        (self.group_names).truncate(self.group_ends.last().copied().unwrap_or(0));
    }
}

impl Extractor for SampleFields {
    type Columns = SampleColumns;

    fn reads_rows(&self) -> bool {
        self.weight.is_some() || self.group.is_some() || self.key.is_some()
    }

    #[inline(always)]
    fn row(&self, row: &mut Row, columns: &mut SampleColumns) -> Result<(), RowError> {
        if let Some(field) = self.weight {
            columns.weights.push(row.weight(field)?);
        }
        if let Some(field) = self.group {
            columns.group_names.extend_from_slice(row.value(field)?);
            columns.group_ends.push(columns.group_names.len());
        }
        if let Some((field, hasher)) = &self.key {
            columns.key_hashes.push(hasher.hash(row.value(*field)?));
        }
        Ok(())
    }
}
