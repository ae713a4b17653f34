//! Gives each record, as it arrives, to one of any number of outputs or to none: `-p` and `split`.

use std::io::Write;
use std::ops::Range;

use super::columns::SampleColumns;
use super::key::KeyRanges;
use super::quota::Quotas;
use super::share::reciprocals;
use super::thinning::HashEnds;
use super::{RecordWriter, SampleError, Shares};
use crate::engine::random::{Geometric, Random};
use crate::engine::records::{Consumer, RecordLayout, Records};

/// How a record's part is decided. A part that has no output is dropped.
enum Routing {
    /// Part 0 after each skip, and part 1 during it.
    Independent {
        gap: Geometric,
        skip: u64,
        random: Box<Random>,
    },
    /// A split also watches the hashes, since its shares rely on their being uniform.
    Keyed(KeyRanges, Option<Box<HashEnds>>),
    Exact(Box<Quotas>),
}

pub struct Router<'a, W> {
    routing: Routing,
    parts: Parts<'a, W>,
}

struct Parts<'a, W> {
    outputs: &'a mut [RecordWriter<W>],
    /// How many records of the population one in each of the first parts stands for.
    weights: [f64; 2],
}

impl<'a, W: Write> Router<'a, W> {
    /// Each record goes by itself to the first output with probability `rate`, or else to the
    /// second if there is one.
    pub fn at_rate(rate: f64, mut random: Random, outputs: &'a mut [RecordWriter<W>]) -> Self {
        let gap = Geometric::new(rate);
        let routing = Routing::Independent {
            gap,
            skip: gap.failures(&mut random),
            random: Box::new(random),
        };
        Self::new(routing, outputs, reciprocals(rate))
    }

    /// As `at_rate`, with all the records of one key going the same way.
    pub fn at_rate_by_key(rate: f64, outputs: &'a mut [RecordWriter<W>]) -> Self {
        Self::new(
            Routing::Keyed(KeyRanges::new([rate]), None),
            outputs,
            reciprocals(rate),
        )
    }

    /// Each output gets about its share of the keys.
    pub fn split_by_key(shares: &Shares, outputs: &'a mut [RecordWriter<W>]) -> Self {
        let boundaries = shares.running_totals().map(|total| total.nearest_float());
        Self::new(
            Routing::Keyed(KeyRanges::new(boundaries), Some(Box::new(HashEnds::new()))),
            outputs,
            [1.0; 2],
        )
    }

    /// Each output gets exactly its share of the records that were counted.
    pub fn split_exactly(quotas: Quotas, outputs: &'a mut [RecordWriter<W>]) -> Self {
        Self::new(Routing::Exact(Box::new(quotas)), outputs, [1.0; 2])
    }

    fn new(routing: Routing, outputs: &'a mut [RecordWriter<W>], weights: [f64; 2]) -> Self {
        let parts = Parts { outputs, weights };
        Self { routing, parts }
    }

    pub fn outputs(&mut self) -> impl Iterator<Item = &mut W> {
        self.parts.outputs.iter_mut().map(RecordWriter::output)
    }

    /// Fails if records that were counted have not come, or if the keys of a split had been thinned out.
    pub fn finish(self) -> Result<(), SampleError> {
        match self.routing {
            Routing::Exact(quotas) if !quotas.are_filled() => Err(SampleError::InputChanged),
            Routing::Keyed(_, Some(ends)) => match ends.thinned_range() {
                Some((from, to)) => Err(SampleError::ThinnedKeys { from, to }),
                None => Ok(()),
            },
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
                        .try_for_each(|row| parts.give(1, records, row))?;
                }
                *skip -= passed as u64;
                let Some(row) = rows.nth(passed) else {
                    return Ok(());
                };
                *skip = gap.failures(random);
                parts.give(0, records, row)?;
            },
            Routing::Keyed(ranges, ends) => {
                let hashes = &columns.key_hashes()[rows.clone()];
                if let Some(ends) = ends {
                    ends.note(hashes);
                }
                (rows.zip(hashes))
                    .try_for_each(|(row, &hash)| parts.give(ranges.part(hash), records, row))
            }
            Routing::Exact(quotas) => quotas.deal(columns.groups(), rows, |row, part| {
                records.point_at(row);
                parts.give(part.ok_or(SampleError::InputChanged)?, records, row)
            }),
        }
    }
}

impl<W: Write> Parts<'_, W> {
    #[inline(always)]
    fn give(&mut self, part: usize, records: &mut Records, row: usize) -> Result<(), SampleError> {
        match self.outputs.get_mut(part) {
            Some(output) => output.record(
                records.get(row)?,
                records.layout(),
                self.weights[part.min(1)],
            ),
            None => Ok(()),
        }
    }

    /// From the last, so that `--rest` is never behind what a reader of the first has seen.
    fn each(
        &mut self,
        act: impl FnMut(&mut RecordWriter<W>) -> Result<(), SampleError>,
    ) -> Result<(), SampleError> {
        self.outputs.iter_mut().rev().try_for_each(act)
    }
}

impl<W: Write + Send> Consumer<SampleColumns> for Router<'_, W> {
    type Error = SampleError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), SampleError> {
        self.parts.each(|output| output.preamble(lines))
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), SampleError> {
        self.parts.each(|output| output.header(record, layout))
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), SampleError> {
        for (population, kept) in columns.runs(records.len()) {
            self.route(records, columns, population)?;
            if let Some(row) = kept {
                self.parts.outputs[0].record(records.get(row)?, records.layout(), 1.0)?;
            }
        }
        Ok(())
    }

    fn pass_unseen(&mut self) -> bool {
        match &mut self.routing {
            Routing::Independent { skip, .. } if *skip > 0 && self.parts.outputs.len() == 1 => {
                *skip -= 1;
                true
            }
            _ => false,
        }
    }

    fn pause(&mut self) -> Result<(), SampleError> {
        self.parts.each(RecordWriter::pause)
    }
}
