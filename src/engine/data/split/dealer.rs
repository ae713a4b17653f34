//! Writes each record of a split to its part as the record arrives. The part comes either from
//! the hash of the record's key, or from the quotas that a first pass has set.

use std::io::Write;

use super::DealError;
use super::hash_coverage::HashCoverage;
use super::quota::Quotas;
use crate::engine::data::key::KeyRanges;
use crate::engine::data::records::{Consumer, RecordLayout, Records};
use crate::engine::data::sample::SampleColumns;
use crate::engine::data::share::{Share, Shares};
use crate::engine::data::writer::{RecordWriteError, RecordWriter};

pub struct Dealer<'a, W> {
    rule: Rule,
    /// One writer for each part.
    outputs: &'a mut [RecordWriter<W>],
}

/// How a record's part is decided.
enum Rule {
    /// The parts get their shares only if the hashes are uniform, so that is checked too.
    ByKey(KeyRanges, Box<HashCoverage>),
    ByQuota(Box<Quotas>),
}

impl<'a, W: Write> Dealer<'a, W> {
    /// Returns a dealer that gives each output about its share of the distinct keys.
    pub fn by_key(shares: &Shares, outputs: &'a mut [RecordWriter<W>]) -> Self {
        let ranges = KeyRanges::new(shares.running_totals().map(Share::nearest_float));
        let rule = Rule::ByKey(ranges, Box::new(HashCoverage::new()));
        Self { rule, outputs }
    }

    /// Returns a dealer that gives each output exactly its quota of the counted records.
    pub fn by_quota(quotas: Quotas, outputs: &'a mut [RecordWriter<W>]) -> Self {
        let rule = Rule::ByQuota(Box::new(quotas));
        Self { rule, outputs }
    }

    /// Checks that the parts got their shares. They did not if fewer records arrived than were
    /// counted, or if the keys had already been filtered by the same hash.
    pub fn finish(self) -> Result<(), DealError> {
        match self.rule {
            Rule::ByQuota(quotas) if quotas.are_filled() => Ok(()),
            Rule::ByQuota(_) => Err(DealError::InputChanged),
            Rule::ByKey(_, coverage) => match coverage.suspicious_range() {
                Some((from, to)) => Err(DealError::PrefilteredKeys { from, to }),
                None => Ok(()),
            },
        }
    }

    fn for_each_output(
        &mut self,
        act: impl FnMut(&mut RecordWriter<W>) -> Result<(), RecordWriteError>,
    ) -> Result<(), DealError> {
        Ok(self.outputs.iter_mut().rev().try_for_each(act)?)
    }
}

/// Writes the record at `row` to its part. When the shares add up to less than 100%, the remainder
/// is a last part with no output, and its records are dropped.
#[inline(always)]
fn write_to_part<W: Write>(
    outputs: &mut [RecordWriter<W>],
    part: usize,
    records: &mut Records,
    row: usize,
) -> Result<(), DealError> {
    if let Some(output) = outputs.get_mut(part) {
        let layout = records.layout();
        output.write_record(records.get(row)?, layout)?;
    }
    Ok(())
}

impl<W: Write + Send> Consumer<SampleColumns> for Dealer<'_, W> {
    type Error = DealError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), DealError> {
        self.for_each_output(|output| output.write_preamble(lines))
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), DealError> {
        self.for_each_output(|output| output.write_header(record, layout))
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), DealError> {
        let (outputs, rows) = (&mut *self.outputs, 0..records.len());
        match &mut self.rule {
            Rule::ByKey(ranges, coverage) => {
                let hashes = &columns.key_hashes()[rows];
                coverage.note(hashes);
                (hashes.iter().enumerate()).try_for_each(|(row, &hash)| {
                    write_to_part(outputs, ranges.part(hash), records, row)
                })
            }
            Rule::ByQuota(quotas) => quotas.deal(columns.groups(), rows, |row, part| {
                records.point_at(row);
                write_to_part(outputs, part.ok_or(DealError::InputChanged)?, records, row)
            }),
        }
    }

    fn pause(&mut self) -> Result<(), DealError> {
        self.for_each_output(RecordWriter::flush)
    }
}
