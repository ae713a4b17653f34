//! What takes the records of a run, and how many it has been given.

use super::{ReadError, RecordError, RecordLayout, Records, Survey, Warn};

/// Takes the records of a run in order, with the columns `C` that were extracted from them.
pub trait Consumer<C>: Send {
    type Error: From<RecordError> + Send;

    /// Called at most once, before the header and any record.
    fn preamble(&mut self, lines: &[u8]) -> Result<(), Self::Error>;

    /// Called at most once, before any record.
    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), Self::Error>;

    fn offer(&mut self, records: &mut Records, columns: &C) -> Result<(), Self::Error>;

    /// Passes over the next record if it is sure not to be wanted, so that it need not be held.
    /// Called only where rows are not read.
    fn pass_unseen(&mut self) -> bool {
        false
    }

    /// Called whenever all the input that has arrived has been offered, and now and then while a
    /// pipe is silent.
    fn pause(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// Counts of the records in all inputs so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RecordCounts {
    /// Records of every kind, headers, empty rows and the lines of preambles included. They are
    /// numbered by this count.
    pub positions: u64,
    /// Records that were offered to the consumer.
    pub offered: u64,
    /// Records left out for want of a usable field.
    pub skipped: u64,
}

impl RecordCounts {
    pub fn plus(self, other: Self) -> Option<Self> {
        Some(Self {
            positions: self.positions.checked_add(other.positions)?,
            offered: self.offered.checked_add(other.offered)?,
            skipped: self.skipped.checked_add(other.skipped)?,
        })
    }
}
/// Where records, warnings and counts go.
pub(super) struct Recipients<'a, C> {
    pub consumer: &'a mut C,
    pub warn: Warn<'a>,
    pub survey: &'a mut Survey,
    pub counts: &'a mut RecordCounts,
}

impl<C> Recipients<'_, C> {
    pub fn pause<T>(&mut self) -> Result<(), ReadError<C::Error>>
    where
        C: Consumer<T>,
    {
        (self.consumer.pause()).map_err(|error| ReadError::of_consumer(error, None))
    }
}
