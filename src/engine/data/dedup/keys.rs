//! Turns the key of each record into its 128-bit HighwayHash.
//!
//! The hash function's own key is drawn anew for each run, so no input can be crafted to make two
//! keys collide. No output depends on it otherwise.

use crate::engine::data::records::{Columns, Extractor, FieldName, FieldRequest, Row, RowError};
use crate::engine::hash::HighwayWidth;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::highway::{HighwayBatch, HighwayHash};

pub struct KeyExtractor {
    /// `None` if the key is the whole record, without its BOM and line ending.
    fields: Option<FieldName>,
    function: HighwayHash,
}

/// The hash of each row's key.
#[derive(Default)]
pub struct KeyHashes(HighwayBatch);

impl KeyHashes {
    pub(super) fn hashes(&self) -> &[u128] {
        self.0.hashes()
    }
}

impl Columns for KeyHashes {
    fn truncate(&mut self, rows: usize) {
        self.0.truncate(rows);
    }
}

impl KeyExtractor {
    pub fn new(fields: Option<FieldName>, dispatch: Dispatch) -> Result<Self, getrandom::Error> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret)?;
        Ok(Self {
            fields: fields.filter(|name| !name.is_whole_record()),
            function: HighwayHash::new(&secret, HighwayWidth::Bits128, dispatch),
        })
    }

    pub fn takes_whole_records(&self) -> bool {
        self.fields.is_none()
    }

    pub fn has_numbered_field(&self) -> bool {
        let mut names = self
            .requests()
            .into_iter()
            .flat_map(|request| request.parts());
        names.any(|name| name.number().is_some())
    }

    /// Returns the fields to put in the `ReadPlan` that this extractor is used with.
    pub fn requests(&self) -> Vec<FieldRequest> {
        self.fields.iter().cloned().map(FieldRequest::key).collect()
    }
}

impl Extractor for KeyExtractor {
    type Columns = KeyHashes;

    #[inline(always)]
    fn row(&self, row: &mut Row, columns: &mut KeyHashes) -> Result<(), RowError> {
        let key = match self.fields {
            Some(_) => row.value(0)?,
            None => row.content(),
        };
        columns.0.push(&self.function, key);
        Ok(())
    }

    fn finish(&self, _: &[u8], columns: &mut KeyHashes) {
        columns.0.finish(&self.function);
    }
}
