//! Fills a sample of a fixed size in one pass. All groups draw from one stream, in record order.

use std::ops::Range;

use super::columns::SampleColumns;
use super::groups::{GroupId, GroupNames, LOOKAHEAD};
use super::reservoir::Run;
use super::{Annotations, Design, FixedSample, SampleError};
use crate::engine::random::{Random, StreamId};
use crate::engine::records::{Consumer, RecordLayout, Records};

pub struct FixedSampler {
    sample: FixedSample,
    max_groups: usize,
    /// The name of the one group of records that are not grouped.
    unnamed: GroupNames,
    /// The group of each record at hand.
    groups: Vec<GroupId>,
    /// For each group of equal weights, how many records its reservoir has passed over before they
    /// came. Most records then touch only this, which stays in the cache when reservoirs do not.
    booked: Vec<u32>,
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
            unnamed: GroupNames::of([&b""[..]]),
            groups: Vec::new(),
            booked: Vec::new(),
            random,
            annotations,
        }
    }

    pub fn stream(&self) -> StreamId {
        self.random.id()
    }

    /// The sample so far. The next has only its heading, and draws on from the same stream.
    pub fn take_sample(&mut self) -> FixedSample {
        let reservoirs = self.sample.groups.values_mut().iter_mut();
        for (reservoir, unused) in reservoirs.zip(self.booked.drain(..)) {
            reservoir.take_back(unused);
        }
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
            self.sample
                .find_groups(&self.unnamed, 0..1, &mut self.groups, 1)?;
            return self.offer_run(0, records, columns.weights(), rows);
        };
        let mut groups = std::mem::take(&mut self.groups);
        let found = self
            .sample
            .find_groups(names, rows.clone(), &mut groups, self.max_groups);
        match self.sample.design.weighted {
            true => self.offer_weighted(&groups, records, columns.weights(), rows.start)?,
            false => self.offer_equal(&groups, records, rows.start)?,
        }
        found.inspect_err(|_| records.point_at(rows.start + groups.len()))?;
        self.groups = groups;
        Ok(())
    }

    /// Offers the records from `first` on, each to its own group.
    fn offer_weighted(
        &mut self,
        groups: &[GroupId],
        records: &mut Records,
        weights: &[f64],
        first: usize,
    ) -> Result<(), SampleError> {
        for (index, &group) in groups.iter().enumerate() {
            if let Some(&later) = groups.get(index + LOOKAHEAD) {
                self.sample.groups.fetch(later);
            }
            let row = first + index;
            self.offer_run(group as usize, records, weights, row..row + 1)?;
        }
        Ok(())
    }

    /// As `offer_weighted`.
    fn offer_equal(
        &mut self,
        groups: &[GroupId],
        records: &mut Records,
        first: usize,
    ) -> Result<(), SampleError> {
        self.booked.resize(self.sample.groups.values().len(), 0);
        for (index, &group) in groups.iter().enumerate() {
            if let Some(&later) = groups.get(index + LOOKAHEAD) {
                // Without a branch, which could not be predicted: group 0 is in the cache.
                let is_due = self.booked[later as usize] == 0;
                self.sample.groups.fetch(later * GroupId::from(is_due));
            }
            let (group, row) = (group as usize, first + index);
            match self.booked[group].checked_sub(1) {
                Some(left) => self.booked[group] = left,
                None => {
                    self.offer_run(group, records, &[], row..row + 1)?;
                    let reservoir = &mut self.sample.groups.values_mut()[group];
                    self.booked[group] = reservoir.pass(Run::Equal(u32::MAX as usize)) as u32;
                }
            }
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
            let passed =
                self.sample.groups.values_mut()[group].pass(match self.sample.design.weighted {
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
        sample.groups.values_mut()[group].admit(
            id,
            weight,
            sample.design.size,
            &mut self.random,
        )?;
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
            || (self.sample.groups.values_mut().first_mut())
                .is_some_and(|all| all.pass(Run::Equal(1)) == 1);
        self.sample.eligible += u64::from(passed);
        passed
    }
}
