//! Unweighted sampling without replacement: every subset of the records is equally likely.
//!
//! The first records fill the slots. After that, each admitted record replaces a random slot, and
//! [`skip`] draws how many records to pass over before the next.

use super::{Slots, skip};
use crate::engine::data::sample::store::RecordId;
use crate::engine::hash::random::Random;

#[derive(Debug, Default)]
pub struct Uniform {
    pub seen: u64,
    pub slots: Slots,
    /// The records still to pass over before the next is admitted.
    skip: u64,
}

impl Uniform {
    /// Rebuilds a saved reservoir. It can be merged, but cannot take new records.
    pub fn restored(seen: u64, slots: Vec<RecordId>) -> Self {
        Self {
            seen,
            slots: slots.into(),
            skip: 0,
        }
    }

    #[inline]
    pub fn pass(&mut self, records: usize) -> usize {
        let passed = self.skip.min(records as u64);
        self.skip -= passed;
        self.seen += passed;
        passed as usize
    }

    pub fn take_back(&mut self, records: u64) {
        self.skip += records;
        self.seen -= records;
    }

    #[inline]
    pub fn admit(&mut self, id: RecordId, size: u64, random: &mut Random) {
        if self.seen < size {
            self.slots.push(id);
        } else {
            self.slots[random.below(size) as usize] = id;
        }
        self.seen += 1;
        if self.seen >= size {
            self.skip = skip::draw(size, self.seen, random);
        }
    }

    /// Splits the sample between the two populations by a hypergeometric draw, then takes that
    /// many records from each side.
    pub fn merge(&mut self, mut other: Self, size: u64, random: &mut Random) {
        let seen = self.seen + other.seen;
        if seen > size {
            let mut ours = 0;
            for drawn in 0..size {
                ours += u64::from(random.below(seen - drawn) < self.seen - ours);
            }
            for (slots, count) in [(&mut self.slots, ours), (&mut other.slots, size - ours)] {
                random.shuffle_front(slots, count as usize);
                slots.truncate(count as usize);
            }
        }
        self.seen = seen;
        self.slots.append(&mut other.slots);
    }
}
