//! Sends each record of a split to its part as the record arrives. The part comes from the hash of
//! the record's key, or from what a first pass has worked out.

use std::io::Write;

use super::SplitError;
use super::balance::Assignment;
use super::quota::Quotas;
use crate::engine::data::hash_coverage::HashCoverage;
use crate::engine::data::key::KeyRanges;
use crate::engine::data::passes::{CopyError, PassError};
use crate::engine::data::records::{Consumer, RecordLayout, Records};
use crate::engine::data::sample::SampleColumns;
use crate::engine::data::share::Shares;
use crate::engine::data::shuffle::Shuffler;
use crate::engine::data::writer::{RecordWriteError, RecordWriter};

pub struct Dealer<'a, W> {
    rule: Rule,
    parts: Parts<'a, W>,
}

/// How a record's part is decided.
pub enum Rule {
    /// The parts get their shares only if the hashes are uniform, so that is checked too.
    ByKey(KeyRanges, Box<HashCoverage>),
    ByQuota(Box<Quotas>),
    Assigned(Box<Assignment>),
}

impl Rule {
    /// Returns a rule that gives each part about its share of the distinct keys.
    pub fn by_key(shares: &Shares) -> Self {
        let ranges = KeyRanges::new(shares.boundaries());
        Self::ByKey(ranges, Box::new(HashCoverage::new()))
    }
}

struct Parts<'a, W> {
    writers: &'a mut [RecordWriter<W>],
    /// Holds the records until the end, if the parts are to be in random order.
    shuffler: Option<Shuffler<'a>>,
}

impl<'a, W: Write + Send> Dealer<'a, W> {
    pub fn new(
        rule: Rule,
        writers: &'a mut [RecordWriter<W>],
        shuffler: Option<Shuffler<'a>>,
    ) -> Self {
        let parts = Parts { writers, shuffler };
        Self { rule, parts }
    }

    /// Checks that the parts got their shares, and writes the records that were held for shuffling.
    /// The shares are missed if fewer records arrived than were counted, or if the keys had already
    /// been filtered by the same hash.
    pub fn finish<'i>(self, threads: usize) -> Result<(), SplitError<'i>> {
        let is_complete = match self.rule {
            Rule::ByQuota(quotas) => quotas.are_filled(),
            Rule::Assigned(assignment) => assignment.is_filled(),
            Rule::ByKey(_, coverage) => coverage
                .check()
                .map(|()| true)
                .map_err(SplitError::FilteredKeys)?,
        };
        let outcome = match self.parts.shuffler {
            _ if !is_complete => Err(CopyError::InputChanged),
            Some(shuffler) => shuffler.finish(self.parts.writers, threads),
            None => Ok(()),
        };
        Ok(outcome.map_err(PassError::AfterInputs)?)
    }
}

impl<W: Write> Parts<'_, W> {
    /// Sends the record at `row` to its part. The remainder that the shares leave is a last part,
    /// whose records are dropped if it has no writer.
    #[inline(always)]
    fn write(&mut self, part: usize, records: &mut Records, row: usize) -> Result<(), CopyError> {
        match (self.writers.get_mut(part), &mut self.shuffler) {
            (None, _) => Ok(()),
            (Some(writer), None) => Ok(writer.copy_record(records.get(row)?.bytes)?),
            (Some(_), Some(shuffler)) => shuffler.push(part, records.get(row)?.bytes),
        }
    }

    /// Like [`Self::write`], where `None` means that the first pass did not count this record.
    #[inline(always)]
    fn write_counted(
        &mut self,
        part: Option<usize>,
        records: &mut Records,
        row: usize,
    ) -> Result<(), CopyError> {
        records.point_at(row);
        self.write(part.ok_or(CopyError::InputChanged)?, records, row)
    }

    fn each(
        &mut self,
        act: impl FnMut(&mut RecordWriter<W>) -> Result<(), RecordWriteError>,
    ) -> Result<(), CopyError> {
        Ok(self.writers.iter_mut().rev().try_for_each(act)?)
    }
}

impl<W: Write + Send> Consumer<SampleColumns> for Dealer<'_, W> {
    type Error = CopyError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), CopyError> {
        self.parts.each(|writer| writer.write_preamble(lines))
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), CopyError> {
        (self.parts).each(|writer| writer.write_header(record, layout))
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), CopyError> {
        let (parts, rows) = (&mut self.parts, 0..records.len());
        match &mut self.rule {
            Rule::ByKey(ranges, coverage) => {
                let hashes = &columns.key_hashes()[rows];
                coverage.note(hashes);
                (hashes.iter().enumerate())
                    .try_for_each(|(row, &hash)| parts.write(ranges.part(hash), records, row))
            }
            Rule::ByQuota(quotas) => quotas.deal(columns.groups(), rows, |row, part| {
                parts.write_counted(part, records, row)
            }),
            Rule::Assigned(assignment) => (assignment.parts_of(columns).enumerate())
                .try_for_each(|(row, part)| parts.write_counted(part, records, row)),
        }
    }

    fn pause(&mut self) -> Result<(), CopyError> {
        self.parts.each(RecordWriter::flush)
    }
}
