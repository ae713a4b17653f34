//! With replacement, for equal or unequal weights: every slot is an independent draw.
//!
//! A record of weight w that brings the total to W takes each slot with probability w/W. None
//! of k slots changes while the total grows from W to V with probability (W/V)^k, so the next
//! change comes where the total passes W·exp(E/k).

use super::Slots;
use crate::engine::data::sample::SampleError;
use crate::engine::data::sample::store::RecordId;
use crate::engine::hash::random::{Geometric, Random};

#[derive(Debug, Default)]
pub struct Replacing {
    /// The total weight of the records seen.
    pub total: f64,
    /// Empty until a record of positive weight has come.
    pub slots: Slots,
    /// The record that takes the total above this is admitted.
    next_change: f64,
}

impl Replacing {
    /// Rebuilds a saved reservoir. It can be merged, but cannot take new records.
    pub fn restored(total: f64, slots: Vec<RecordId>) -> Self {
        Self {
            total,
            slots: slots.into(),
            next_change: 0.0,
        }
    }

    /// Like [`Self::pass`], for records that all have weight 1.
    pub fn pass_equal(&mut self, records: usize) -> usize {
        let passed = ((self.next_change - self.total) as u64).min(records as u64);
        self.total += passed as f64;
        passed as usize
    }

    pub fn pass(&mut self, weights: &[f64]) -> usize {
        let mut total = self.total;
        let mut passed = 0;
        for &weight in weights {
            if total + weight > self.next_change {
                break;
            }
            total += weight;
            passed += 1;
        }
        self.total = total;
        passed
    }

    pub fn admit(
        &mut self,
        id: RecordId,
        weight: f64,
        size: u64,
        random: &mut Random,
    ) -> Result<(), SampleError> {
        self.add_weight(weight)?;
        if self.slots.is_empty() {
            self.slots = Slots::from_elem(id, size as usize);
        } else {
            // Each slot is taken independently, so the gaps between taken slots are geometric. The
            // first gap is conditioned on taking at least one slot, since the record was admitted.
            let gap = Geometric::new(weight / self.total);
            let mut slot = gap.failures_within(size, random);
            while slot < size {
                self.slots[slot as usize] = id;
                slot = gap.failures(random).saturating_add(slot + 1);
            }
        }
        // Kept finite, so that a total that overflows is admitted and reported.
        let growth = libm::exp(random.exponential() / size as f64);
        self.next_change = (self.total * growth).min(f64::MAX);
        Ok(())
    }

    /// Merges by taking each slot from one side or the other, in proportion to their total weights.
    pub fn merge(
        &mut self,
        mut other: Self,
        size: u64,
        random: &mut Random,
    ) -> Result<(), SampleError> {
        self.add_weight(other.total)?;
        other.slots.truncate(size as usize);
        if self.slots.is_empty() {
            self.slots = other.slots;
            return Ok(());
        }
        for (ours, theirs) in self.slots.iter_mut().zip(other.slots) {
            if random.chance(other.total / self.total) {
                *ours = theirs;
            }
        }
        Ok(())
    }

    fn add_weight(&mut self, weight: f64) -> Result<(), SampleError> {
        self.total += weight;
        if self.total.is_finite() {
            Ok(())
        } else {
            Err(SampleError::WeightOverflow)
        }
    }
}
