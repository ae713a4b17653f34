//! The [`Consumer`] trait, through which a caller receives records, and the counts that the reader
//! keeps of them.

use super::{InputChecks, ReadError, RecordError, RecordLayout, Records, Warn};

/// Receives the records of a run in input order, with the columns `C` extracted from them.
pub trait Consumer<C>: Send {
    type Error: From<RecordError> + Send;

    /// Receives the preamble. Called at most once, before the header and any record.
    fn preamble(&mut self, lines: &[u8]) -> Result<(), Self::Error>;

    /// Receives the header. Called at most once, before any record.
    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), Self::Error>;

    /// Receives one batch, which may be empty. `columns` holds the values extracted from `records`,
    /// in the same order.
    fn offer(&mut self, records: &mut Records, columns: &C) -> Result<(), Self::Error>;

    /// Asks whether the next record can be discarded unread, so that a long one need not be
    /// buffered. Return true only if the record is not wanted, whatever it contains. It then counts
    /// as offered, and never appears in [`Self::offer`].
    ///
    /// Called only if [`Extractor::reads_rows`](super::Extractor::reads_rows) is false.
    fn try_discard_next(&mut self) -> bool {
        false
    }

    /// Lets the consumer flush its output or check the clock. Called whenever all the input so far
    /// has been offered, and periodically while a pipe is idle.
    fn pause(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// Counts of the records in all inputs so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RecordCounts {
    /// Records of every kind, including headers, empty rows and preamble lines. Record numbers come
    /// from this count.
    pub positions: u64,
    /// Records that were offered to the consumer.
    pub offered: u64,
    /// Records that were skipped because a field was missing or unusable.
    pub skipped: u64,
}

impl RecordCounts {
    /// Adds two sets of counts. Returns `None` on overflow.
    pub fn plus(self, other: Self) -> Option<Self> {
        Some(Self {
            positions: self.positions.checked_add(other.positions)?,
            offered: self.offered.checked_add(other.offered)?,
            skipped: self.skipped.checked_add(other.skipped)?,
        })
    }
}
/// The destinations of everything the reader produces: records, warnings and counts.
pub(super) struct Sinks<'a, C> {
    pub consumer: &'a mut C,
    pub warn: Warn<'a>,
    pub survey: &'a mut InputChecks,
    pub counts: &'a mut RecordCounts,
}

impl<C> Sinks<'_, C> {
    pub fn pause<T>(&mut self) -> Result<(), ReadError<C::Error>>
    where
        C: Consumer<T>,
    {
        (self.consumer.pause()).map_err(|error| ReadError::of_consumer(error, None))
    }
}
