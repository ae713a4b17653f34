//! Writes a finished sample of a fixed size, in input order, shuffled or group by group.
//!
//! For `--add-weight`, it also computes each record's weight, which is the number of records in the
//! population that the record stands for.

use std::io::Write;
use std::iter::repeat_n;

use super::columns::window_in;
use super::store::{RecordId, RecordStore};
use super::{FixedSample, SampleError, SampleSettings};
use crate::engine::data::records::{FieldRequest, Heading, ReadPlan, RecordLayout, StoredRows};
use crate::engine::data::writer::RecordWriter;
use crate::engine::hash::kernel::count::Marker;
use crate::engine::hash::random::Random;

/// The chosen records, without the reservoirs that chose them.
pub struct Selection {
    pub(super) heading: Heading,
    pub(super) store: RecordStore,
    /// How often each record of the store was chosen.
    pub(super) uses: Vec<u32>,
}

/// Writes one sample, or a series of samples below a single preamble and header row.
pub struct SampleWriter<W> {
    records: RecordWriter<W>,
    shuffle: Option<Random>,
    sorts_groups: bool,
    marker: Marker,
    is_heading_written: bool,
}

impl<W: Write> SampleWriter<W> {
    pub fn new(records: RecordWriter<W>, shuffle: Option<Random>, marker: Marker) -> Self {
        Self {
            records,
            shuffle,
            sorts_groups: false,
            marker,
            is_heading_written: false,
        }
    }

    /// Sets whether to write each sample group by group, the largest first.
    pub fn sorting_groups(self, sorts_groups: bool) -> Self {
        Self {
            sorts_groups,
            ..self
        }
    }

    pub fn into_inner(self) -> RecordWriter<W> {
        self.records
    }

    /// Returns the underlying writer, for a caller that writes the preamble and the header row
    /// itself. Later samples are then written without them.
    pub(super) fn for_heading(&mut self) -> &mut RecordWriter<W> {
        self.is_heading_written = true;
        &mut self.records
    }

    /// Writes `sample` and flushes. If weights are added, every record is checked first, so that an
    /// error leaves none of the sample written.
    pub fn write(
        &mut self,
        mut sample: FixedSample,
        settings: &SampleSettings,
    ) -> Result<(), SampleError> {
        let layout = settings.format.layout;
        let mut uses = vec![0; sample.store.len()];
        sample.visit_ids(|id| uses[*id as usize] += 1);
        let mut weights = Vec::new();
        if self.records.adds_weights() {
            self.records
                .prepare(layout, sample.heading.header.as_deref())?;
            for (record, _) in sample
                .store
                .iter()
                .zip(&uses)
                .filter(|&(_, &uses)| uses > 0)
            {
                self.records.check_record(record, layout)?;
            }
            weights = self.weights(&sample, settings)?;
        }
        let ranks = match self.sorts_groups {
            true => ranks(&sample, settings)?,
            false => Vec::new(),
        };
        let FixedSample {
            mut heading, store, ..
        } = sample;
        if self.is_heading_written {
            heading = Heading::default();
        }
        self.write_weighted(
            &Selection {
                heading,
                store,
                uses,
            },
            layout,
            &weights,
            &ranks,
        )
    }

    /// Writes a sample that was found by seeking. It has no weights, since the size of its
    /// population is unknown.
    pub fn write_selection(
        &mut self,
        selection: &Selection,
        layout: RecordLayout,
    ) -> Result<(), SampleError> {
        self.write_weighted(selection, layout, &[], &[])
    }

    /// `weights` and `ranks` have a value for each record of the store, or else are empty.
    fn write_weighted(
        &mut self,
        Selection {
            heading,
            store,
            uses,
        }: &Selection,
        layout: RecordLayout,
        weights: &[f64],
        ranks: &[u32],
    ) -> Result<(), SampleError> {
        let records = &mut self.records;
        records.write_preamble(&heading.preamble)?;
        if let Some(header) = &heading.header {
            records.write_header(header, layout)?;
        }
        let repeated = |(id, &uses): (usize, &u32)| repeat_n(id as RecordId, uses as usize);
        let mut in_order = uses.iter().enumerate().flat_map(repeated);
        let write = |id: RecordId| {
            let weight = weights.get(id as usize).copied().unwrap_or(1.0);
            records.write_weighted(store.get(id), layout, weight)
        };
        if self.shuffle.is_none() && ranks.is_empty() {
            in_order.try_for_each(write)?;
        } else {
            let mut ids: Vec<_> = in_order.collect();
            let count = ids.len();
            if let Some(random) = &mut self.shuffle {
                random.shuffle_front(&mut ids, count);
            }
            if !ranks.is_empty() {
                ids.sort_by_key(|&id| ranks[id as usize]);
            }
            ids.into_iter().try_for_each(write)?;
        }
        Ok(records.flush()?)
    }

    /// Returns the output weight of each record, by id. It is the group's total weight, divided by
    /// the number of draws and by the record's own `-w` weight, which is 1 without `-w`. A state
    /// does not store the `-w` weights, so they are parsed from the records again.
    fn weights(
        &self,
        sample: &FixedSample,
        settings: &SampleSettings,
    ) -> Result<Vec<f64>, SampleError> {
        let mut weights = vec![1.0; sample.store.len()];
        let fields = settings
            .weight
            .iter()
            .cloned()
            .map(FieldRequest::one)
            .collect();
        let plan = ReadPlan::new(settings.format.clone(), fields, u64::MAX, self.marker);
        let mut drawn_by = match settings.weight.is_some() && sample.store.len() > 0 {
            true => Some(StoredRows::new(&plan, sample.heading.header.as_deref())?),
            false => None,
        };
        for group in sample.groups.values() {
            let (population, slots) = group
                .population_and_slots()
                .ok_or(SampleError::UnknownChances)?;
            for &id in slots {
                let record = sample.store.get(id);
                let own = drawn_by
                    .as_mut()
                    .map_or(Ok(1.0), |rows| rows.row(record.bytes).weight(0));
                let own = own.ok().filter(|&weight| weight > 0.0);
                let own = own.ok_or(SampleError::WeightLost {
                    number: record.number,
                })?;
                weights[id as usize] = match slots.len() as f64 {
                    draws if (draws * own).is_finite() => population / (draws * own),
                    draws => population / own / draws,
                };
            }
        }
        Ok(weights)
    }
}

/// Returns the place of each record's group in the output, by id. Time windows go in order, and
/// within each the groups go from the largest to the smallest, or in first-seen order if equal. Kept
/// records come last.
fn ranks(sample: &FixedSample, settings: &SampleSettings) -> Result<Vec<u32>, SampleError> {
    let mut groups = Vec::new();
    for (name, group) in sample.groups.names().zip(sample.groups.values()) {
        let (size, slots) = group
            .population_and_slots()
            .ok_or(SampleError::UnknownGroupSizes)?;
        groups.push((
            settings.time.as_ref().and_then(|_| window_in(name)),
            size,
            slots,
        ));
    }
    groups.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
    let mut ranks = vec![u32::MAX; sample.store.len()];
    for (rank, (.., slots)) in (0..).zip(groups) {
        slots.iter().for_each(|&id| ranks[id as usize] = rank);
    }
    Ok(ranks)
}
