//! The fields of records that were framed earlier and held, as a saved sample holds them.

use super::row::RowScratch;
use super::{ReadPlan, RecordError, Row, Schema};

pub struct LoneRows {
    schema: Schema,
    scratch: RowScratch,
}

impl LoneRows {
    /// The layout of `plan` is taken as it is: nothing is guessed.
    pub fn new(plan: &ReadPlan, header: Option<&[u8]>) -> Result<Self, RecordError> {
        Ok(Self {
            schema: Schema::new(plan, plan.format.layout, header)?,
            scratch: RowScratch::default(),
        })
    }

    /// `record` is whole, with its terminator.
    pub fn row<'a>(&'a mut self, record: &'a [u8]) -> Row<'a> {
        Row::new(
            &self.schema,
            record,
            0..record.len(),
            false,
            &mut self.scratch,
        )
    }
}
