//! Fills a sample of a fixed size in one pass. All groups draw from one stream, in record order.

use std::ops::Range;

use super::columns::SampleColumns;
use super::groups::GroupNames;
use super::reservoir::Run;
use super::{Annotations, Design, FixedSample, SampleError};
use crate::engine::random::{Random, StreamId};
use crate::engine::records::{Consumer, RecordLayout, Records};

pub struct FixedSampler {
    sample: FixedSample,
    max_groups: usize,
    /// The name of the one group of records that are not grouped.
    unnamed: GroupNames,
    random: Random,
    /// What will be added to the records. A header that rules it out is refused at once.
    annotations: Annotations,
}

impl FixedSampler {
    pub fn new(
        design: Design,
        max_groups: usize,
        random: Random,
        annotations: Annotations,
    ) -> Self {
        Self {
            sample: FixedSample::new(design),
            max_groups,
            unnamed: GroupNames::of(b""),
            random,
            annotations,
        }
    }

    pub fn stream(&self) -> StreamId {
        self.random.id()
    }

    /// The sample so far. The next has only its heading, and draws on from the same stream.
    pub fn take_sample(&mut self) -> FixedSample {
        let mut empty = FixedSample::new(self.sample.design);
        empty.heading = self.sample.heading.clone();
        std::mem::replace(&mut self.sample, empty)
    }

    fn offer_population(
        &mut self,
        records: &mut Records,
        columns: &SampleColumns,
        rows: Range<usize>,
    ) -> Result<(), SampleError> {
        let weights = columns.weights().get(rows.clone()).unwrap_or_default();
        let weightless = weights.iter().filter(|&&weight| weight == 0.0).count();
        self.sample.eligible += (rows.len() - weightless) as u64;
        if self.sample.design.size == 0 || rows.is_empty() {
            return Ok(());
        }
        let Some(names) = columns.groups() else {
            let group = self.sample.group(&self.unnamed, 0, 1)?;
            return self.offer_run(group, records, columns.weights(), rows);
        };
        for row in rows {
            let group = self.sample.group(names, row, self.max_groups);
            let group = group.inspect_err(|_| records.point_at(row))?;
            self.offer_run(group, records, columns.weights(), row..row + 1)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_run(
        &mut self,
        group: usize,
        records: &mut Records,
        weights: &[f64],
        mut rows: Range<usize>,
    ) -> Result<(), SampleError> {
        loop {
            let passed = self.sample.groups[group].pass(match self.sample.design.weighted {
                true => Run::Weighted(&weights[rows.clone()]),
                false => Run::Equal(rows.len()),
            });
            let Some(row) = rows.nth(passed) else {
                return Ok(());
            };
            self.admit(
                group,
                records,
                row,
                weights.get(row).copied().unwrap_or(1.0),
            )?;
        }
    }

    #[inline(never)]
    fn admit(
        &mut self,
        group: usize,
        records: &mut Records,
        row: usize,
        weight: f64,
    ) -> Result<(), SampleError> {
        let sample = &mut self.sample;
        let id = sample.store.push(records.get(row)?)?;
        sample.groups[group].admit(id, weight, sample.design.size, &mut self.random)?;
        sample.sweep_if_due();
        Ok(())
    }
}

impl Consumer<SampleColumns> for FixedSampler {
    type Error = SampleError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), SampleError> {
        self.sample.heading.preamble.extend_from_slice(lines);
        Ok(())
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), SampleError> {
        self.sample.heading.header = Some(record.to_vec());
        self.annotations.check(layout, Some(record))
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), SampleError> {
        for (population, kept) in columns.runs(records.len()) {
            self.offer_population(records, columns, population)?;
            if let Some(row) = kept {
                let id = self.sample.store.push(records.get(row)?)?;
                self.sample.kept.push(id);
            }
        }
        Ok(())
    }

    fn pass_unseen(&mut self) -> bool {
        let passed = self.sample.design.size == 0
            || (self.sample.groups.iter_mut().next())
                .is_some_and(|(_, all)| all.pass(Run::Equal(1)) == 1);
        self.sample.eligible += u64::from(passed);
        passed
    }
}
