//! Samples a share of the records, for `-p`.
//!
//! Each record is decided on as it arrives, by chance or by the hash of its key, and is written at
//! once. Chosen records go to the first output. The rest go to the second, if there is one
//! (`--rest`).

use std::io::Write;
use std::ops::Range;

use super::SampleError;
use super::columns::SampleColumns;
use crate::engine::data::hash_coverage::{FilteredKeys, HashCoverage};
use crate::engine::data::key::KeyRanges;
use crate::engine::data::records::{Consumer, RecordLayout, Records};
use crate::engine::data::share::reciprocals;
use crate::engine::data::writer::{RecordWriteError, RecordWriter};
use crate::engine::hash::random::{Geometric, Random};

/// How a record's part is decided. Part 0 is the sample, and part 1 is the rest.
enum Routing {
    /// Each record is chosen independently. Drawing the geometric gap to the next chosen record
    /// takes one random number for each chosen record, rather than one for every record. `skip` is
    /// what remains of the current gap.
    Independent {
        gap: Geometric,
        skip: u64,
        random: Box<Random>,
    },
    /// The coverage is checked only if the rest or the weights rely on the share. A plain sample of a
    /// sample is right, since the 1% of the keys lie within the 5%.
    Keyed(KeyRanges, Option<Box<HashCoverage>>),
}

pub struct RateSampler<'a, W> {
    routing: Routing,
    parts: Parts<'a, W>,
}

/// The outputs, indexed by part.
struct Parts<'a, W> {
    outputs: &'a mut [RecordWriter<W>],
    /// For each part, how many records of the population one of its records stands for.
    weights: [f64; 2],
}

impl<'a, W: Write> RateSampler<'a, W> {
    /// Returns a sampler that chooses each record independently, with probability `rate`.
    pub fn at_rate(rate: f64, mut random: Random, outputs: &'a mut [RecordWriter<W>]) -> Self {
        let gap = Geometric::new(rate);
        let routing = Routing::Independent {
            gap,
            skip: gap.failures(&mut random),
            random: Box::new(random),
        };
        Self::new(routing, outputs, rate)
    }

    /// Like [`Self::at_rate`], but the hash of each record's key decides, so that all records with
    /// the same key go to the same output.
    pub fn at_rate_by_key(rate: f64, outputs: &'a mut [RecordWriter<W>]) -> Self {
        let relies_on_share = outputs.len() > 1 || outputs[0].adds_weights();
        let coverage = relies_on_share.then(|| Box::new(HashCoverage::new()));
        Self::new(
            Routing::Keyed(KeyRanges::new([rate]), coverage),
            outputs,
            rate,
        )
    }

    fn new(routing: Routing, outputs: &'a mut [RecordWriter<W>], rate: f64) -> Self {
        let weights = reciprocals(rate);
        let parts = Parts { outputs, weights };
        Self { routing, parts }
    }

    /// Fails if the keys seen show that the outputs do not have their shares.
    pub fn check_keys(&self) -> Result<(), FilteredKeys> {
        match &self.routing {
            Routing::Keyed(_, Some(coverage)) => coverage.check(),
            _ => Ok(()),
        }
    }

    fn route(
        &mut self,
        records: &mut Records,
        columns: &SampleColumns,
        mut rows: Range<usize>,
    ) -> Result<(), SampleError> {
        let parts = &mut self.parts;
        match &mut self.routing {
            Routing::Independent { gap, skip, random } => loop {
                let passed = (*skip).min(rows.len() as u64) as usize;
                if parts.outputs.len() > 1 {
                    (rows.start..rows.start + passed)
                        .try_for_each(|row| parts.write(1, records, row))?;
                }
                *skip -= passed as u64;
                let Some(row) = rows.nth(passed) else {
                    return Ok(());
                };
                *skip = gap.failures(random);
                parts.write(0, records, row)?;
            },
            Routing::Keyed(ranges, coverage) => {
                let hashes = &columns.key_hashes()[rows.clone()];
                coverage.iter_mut().for_each(|it| it.note(hashes));
                (rows.zip(hashes))
                    .try_for_each(|(row, &hash)| parts.write(ranges.part(hash), records, row))
            }
        }
    }
}

impl<W: Write> Parts<'_, W> {
    /// Writes the record at `row` to its part, or drops it if that part has no output.
    #[inline(always)]
    fn write(&mut self, part: usize, records: &mut Records, row: usize) -> Result<(), SampleError> {
        if let Some(output) = self.outputs.get_mut(part) {
            let layout = records.layout();
            output.write_weighted(records.get(row)?, layout, self.weights[part])?;
        }
        Ok(())
    }

    /// Applies `act` to every output, last first. So by the time a reader sees a record on stdout,
    /// the file of `--rest` has all the earlier records that belong to it.
    fn each(
        &mut self,
        act: impl FnMut(&mut RecordWriter<W>) -> Result<(), RecordWriteError>,
    ) -> Result<(), SampleError> {
        Ok(self.outputs.iter_mut().rev().try_for_each(act)?)
    }
}

impl<W: Write + Send> Consumer<SampleColumns> for RateSampler<'_, W> {
    type Error = SampleError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), SampleError> {
        self.parts.each(|output| output.write_preamble(lines))
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), SampleError> {
        self.parts
            .each(|output| output.write_header(record, layout))
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), SampleError> {
        for (population, kept) in columns.segments(records.len()) {
            self.route(records, columns, population)?;
            if let Some(row) = kept {
                let layout = records.layout();
                self.parts.outputs[0].write_record(records.get(row)?, layout)?;
            }
        }
        Ok(())
    }

    fn try_discard_next(&mut self) -> bool {
        match &mut self.routing {
            Routing::Independent { skip, .. } if *skip > 0 && self.parts.outputs.len() == 1 => {
                *skip -= 1;
                true
            }
            _ => false,
        }
    }

    fn pause(&mut self) -> Result<(), SampleError> {
        self.parts.each(RecordWriter::flush)
    }
}
