//! Fills a [`FixedSample`] in one pass, by offering each record to the reservoir of its group.
//!
//! All groups draw from one random stream, in record order, so a seed gives the same sample however
//! the input is cut into batches. A record's bytes are copied only if a reservoir admits it.

use std::ops::Range;

use super::columns::SampleColumns;
use super::reservoir::Batch;
use super::{FixedSample, ReservoirSpec, SampleError};
use crate::engine::data::groups::{GroupId, GroupNames, LOOKAHEAD};
use crate::engine::data::records::{Consumer, RecordLayout, Records};
use crate::engine::data::writer::Annotations;
use crate::engine::hash::random::{Random, StreamId};
use crate::engine::sys::prefault::Prefault;

pub struct FixedSampler {
    sample: FixedSample,
    max_groups: usize,
    /// The empty name, of the single group that an ungrouped sample has.
    unnamed: GroupNames,
    /// Scratch space for the group of each record in the current batch.
    groups: Vec<GroupId>,
    /// For unweighted groups, how many more records each will skip. Its reservoir has counted those
    /// in advance, so most records touch only this array, which fits in the cache when the
    /// reservoirs do not. [`Self::take_sample`] takes back the skips that were not used.
    skips: Vec<u32>,
    random: Random,
    /// What will be added to the records on output. A header row that clashes with it is refused at
    /// once, and not after the whole input has been read.
    annotations: Annotations,
}

impl FixedSampler {
    pub fn new(
        spec: ReservoirSpec,
        max_groups: usize,
        random: Random,
        annotations: Annotations,
    ) -> Self {
        Self {
            sample: FixedSample::new(spec),
            max_groups,
            unnamed: GroupNames::of([&b""[..]]),
            groups: Vec::new(),
            skips: Vec::new(),
            random,
            annotations,
        }
    }

    pub(super) fn set_prefault(&mut self, prefault: Prefault) {
        self.sample.store.prefault = prefault;
    }

    /// Returns the id of the random stream, which a saved state records.
    pub fn stream(&self) -> StreamId {
        self.random.id()
    }

    /// Returns the sample so far, and starts an empty one with the same heading. The random stream
    /// continues where it was.
    pub fn take_sample(&mut self) -> FixedSample {
        let reservoirs = self.sample.groups.values_mut().iter_mut();
        for (reservoir, unused) in reservoirs.zip(self.skips.drain(..)) {
            reservoir.take_back(unused);
        }
        let mut empty = FixedSample::new(self.sample.spec);
        empty.heading = self.sample.heading.clone();
        std::mem::replace(&mut self.sample, empty)
    }

    /// Offers `rows`, none of which a keep rule matched.
    fn offer_population(
        &mut self,
        records: &mut Records,
        columns: &SampleColumns,
        rows: Range<usize>,
    ) -> Result<(), SampleError> {
        let weights = columns.weights().get(rows.clone()).unwrap_or_default();
        let weightless = weights.iter().filter(|&&weight| weight == 0.0).count();
        self.sample.eligible += (rows.len() - weightless) as u64;
        if self.sample.spec.size == 0 || rows.is_empty() {
            return Ok(());
        }
        let Some(names) = columns.groups() else {
            self.sample
                .find_groups(&self.unnamed, 0..1, &mut self.groups, 1)?;
            return self.offer_rows(0, records, columns.weights(), rows);
        };
        let mut groups = std::mem::take(&mut self.groups);
        let found = self
            .sample
            .find_groups(names, rows.clone(), &mut groups, self.max_groups);
        match self.sample.spec.weighted {
            true => self.offer_weighted(&groups, records, columns.weights(), rows.start)?,
            false => self.offer_equal(&groups, records, rows.start)?,
        }
        found.inspect_err(|_| records.point_at(rows.start + groups.len()))?;
        self.groups = groups;
        Ok(())
    }

    /// Offers consecutive rows, starting at `first`, each to its group in `groups`.
    fn offer_weighted(
        &mut self,
        groups: &[GroupId],
        records: &mut Records,
        weights: &[f64],
        first: usize,
    ) -> Result<(), SampleError> {
        for (index, &group) in groups.iter().enumerate() {
            if let Some(&later) = groups.get(index + LOOKAHEAD) {
                self.sample.groups.prefetch_value(later);
            }
            let row = first + index;
            self.offer_rows(group as usize, records, weights, row..row + 1)?;
        }
        Ok(())
    }

    /// Like [`Self::offer_weighted`], for records without weights.
    fn offer_equal(
        &mut self,
        groups: &[GroupId],
        records: &mut Records,
        first: usize,
    ) -> Result<(), SampleError> {
        self.skips.resize(self.sample.groups.values().len(), 0);
        for (index, &group) in groups.iter().enumerate() {
            if let Some(&later) = groups.get(index + LOOKAHEAD) {
                // Prefetch the reservoir only if that record will reach it. A branch here would be
                // unpredictable, so the other records prefetch group 0, which is already cached.
                let is_due = self.skips[later as usize] == 0;
                self.sample
                    .groups
                    .prefetch_value(later * GroupId::from(is_due));
            }
            let (group, row) = (group as usize, first + index);
            match self.skips[group].checked_sub(1) {
                Some(left) => self.skips[group] = left,
                None => {
                    self.offer_rows(group, records, &[], row..row + 1)?;
                    let reservoir = &mut self.sample.groups.values_mut()[group];
                    self.skips[group] = reservoir.pass(Batch::Equal(u32::MAX as usize)) as u32;
                }
            }
        }
        Ok(())
    }

    /// Offers `rows`, which all belong to `group`.
    #[inline(always)]
    fn offer_rows(
        &mut self,
        group: usize,
        records: &mut Records,
        weights: &[f64],
        mut rows: Range<usize>,
    ) -> Result<(), SampleError> {
        loop {
            let passed =
                self.sample.groups.values_mut()[group].pass(match self.sample.spec.weighted {
                    true => Batch::Weighted(&weights[rows.clone()]),
                    false => Batch::Equal(rows.len()),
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
        sample.groups.values_mut()[group].admit(id, weight, sample.spec.size, &mut self.random)?;
        sample.compact_if_due();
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
        Ok(self.annotations.check(layout, Some(record))?)
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), SampleError> {
        for (population, kept) in columns.segments(records.len()) {
            self.offer_population(records, columns, population)?;
            if let Some(row) = kept {
                let id = self.sample.store.push(records.get(row)?)?;
                self.sample.kept.push(id);
            }
        }
        Ok(())
    }

    fn try_discard_next(&mut self) -> bool {
        let passed = self.sample.spec.size == 0
            || (self.sample.groups.values_mut().first_mut())
                .is_some_and(|all| all.pass(Batch::Equal(1)) == 1);
        self.sample.eligible += u64::from(passed);
        passed
    }
}
