//! A finished sample on its way out: in input order or shuffled, and with its weights if wanted.

use std::io::Write;
use std::iter::repeat_n;

use super::reservoir::Reservoir;
use super::store::{RecordId, Store};
use super::{FixedSample, Recipe, RecordWriter, SampleError};
use crate::engine::kernel::count::Marker;
use crate::engine::random::Random;
use crate::engine::records::{FieldRequest, Heading, LoneRows, ReadPlan, RecordLayout};

pub struct Selection {
    pub(super) heading: Heading,
    pub(super) store: Store,
    /// How often each record of the store was chosen.
    pub(super) uses: Vec<u32>,
}

/// Writes one sample, or several that share a heading.
pub struct SampleWriter<W> {
    records: RecordWriter<W>,
    shuffle: Option<Random>,
    marker: Marker,
    heading_is_out: bool,
}

impl<W: Write> SampleWriter<W> {
    pub fn new(records: RecordWriter<W>, shuffle: Option<Random>, marker: Marker) -> Self {
        Self {
            records,
            shuffle,
            marker,
            heading_is_out: false,
        }
    }

    pub fn into_inner(self) -> RecordWriter<W> {
        self.records
    }

    /// For a caller that writes the heading itself, ahead of its samples.
    pub(super) fn for_heading(&mut self) -> &mut RecordWriter<W> {
        self.heading_is_out = true;
        &mut self.records
    }

    /// Writes nothing of a sample in which some record cannot take its weight.
    pub fn write(&mut self, mut sample: FixedSample, recipe: &Recipe) -> Result<(), SampleError> {
        let layout = recipe.format.layout;
        let mut uses = vec![0; sample.store.len()];
        sample.visit_ids(|id| uses[*id as usize] += 1);
        let mut weights = Vec::new();
        if self.records.adds_weights() {
            self.records
                .expect(layout, sample.heading.header.as_deref())?;
            for (record, _) in sample
                .store
                .iter()
                .zip(&uses)
                .filter(|&(_, &uses)| uses > 0)
            {
                self.records.compose(record, layout, 1.0)?;
            }
            weights = self.weights(&sample, recipe)?;
        }
        let FixedSample {
            mut heading, store, ..
        } = sample;
        if self.heading_is_out {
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
        )
    }

    /// For a sample whose population is not known, and which so can have no weights.
    pub fn write_selection(
        &mut self,
        selection: &Selection,
        layout: RecordLayout,
    ) -> Result<(), SampleError> {
        self.write_weighted(selection, layout, &[])
    }

    fn write_weighted(
        &mut self,
        Selection {
            heading,
            store,
            uses,
        }: &Selection,
        layout: RecordLayout,
        weights: &[f64],
    ) -> Result<(), SampleError> {
        let records = &mut self.records;
        records.preamble(&heading.preamble)?;
        if let Some(header) = &heading.header {
            records.header(header, layout)?;
        }
        let repeated = |(id, &uses): (usize, &u32)| repeat_n(id as RecordId, uses as usize);
        let mut in_order = uses.iter().enumerate().flat_map(repeated);
        let write = |id: RecordId| {
            let weight = weights.get(id as usize).copied().unwrap_or(1.0);
            records.record(store.get(id), layout, weight)
        };
        match &mut self.shuffle {
            None => in_order.try_for_each(write)?,
            Some(random) => {
                let mut ids: Vec<_> = in_order.collect();
                let count = ids.len();
                random.shuffle_front(&mut ids, count);
                ids.into_iter().try_for_each(write)?;
            }
        }
        records.pause()
    }

    /// How many records of its group each stands for, by id. A state does not hold the weights that
    /// records were drawn by, so those are read from the records again.
    fn weights(&self, sample: &FixedSample, recipe: &Recipe) -> Result<Vec<f64>, SampleError> {
        let mut weights = vec![1.0; sample.store.len()];
        let fields = recipe
            .weight
            .iter()
            .cloned()
            .map(FieldRequest::one)
            .collect();
        let plan = ReadPlan::new(recipe.format.clone(), fields, u64::MAX, self.marker);
        let mut drawn_by = match recipe.weight.is_some() && sample.store.len() > 0 {
            true => Some(LoneRows::new(&plan, sample.heading.header.as_deref())?),
            false => None,
        };
        for group in sample.groups.values() {
            let (population, slots) = match group {
                Reservoir::Uniform(uniform) => (uniform.seen as f64, &uniform.slots),
                Reservoir::Replacing(replacing) => (replacing.total, &replacing.slots),
                Reservoir::Weighted(_) => return Err(SampleError::UnknownChances),
            };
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
