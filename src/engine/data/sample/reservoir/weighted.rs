//! Weighted sampling without replacement, by the exponential jumps of Efraimidis and Spirakis.
//!
//! Each record has the key E/w, for an exponential random number E and its weight w, and the sample
//! is the records with the smallest keys. Keys are held as logarithms, so that no finite weight
//! makes them overflow and tie.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use libm::{exp, expm1, log, log1p};

use crate::engine::data::sample::store::RecordId;
use crate::engine::hash::random::Random;

#[derive(Debug, Default)]
pub struct Weighted {
    /// The sample. The record with the largest key is on top, and is the next to be evicted.
    pub kept: BinaryHeap<KeyedRecord>,
    /// `None` until the reservoir is full.
    jump: Option<Jump>,
}

#[derive(Clone, Copy, Debug)]
pub struct KeyedRecord {
    pub log_key: f64,
    pub id: RecordId,
}

/// The skip to the next record to admit.
///
/// A record of weight w beats the largest kept key T with probability 1 − exp(−wT). Call wT its
/// hazard. The next record to beat T is the one at which the sum of the hazards passes a fresh
/// exponential random number.
#[derive(Clone, Copy, Debug)]
struct Jump {
    /// √T, which is finite and not zero even where T is beyond the range of a float.
    root_threshold: f64,
    hazard_left: f64,
}

impl Jump {
    fn hazard(self, weight: f64) -> f64 {
        weight * self.root_threshold * self.root_threshold
    }
}

impl Weighted {
    /// Rebuilds a saved reservoir. It can be merged, but cannot take new records.
    pub fn restored(kept: impl Iterator<Item = KeyedRecord>) -> Self {
        Self {
            kept: kept.collect(),
            jump: None,
        }
    }

    pub fn pass(&mut self, weights: &[f64]) -> usize {
        let Some(mut jump) = self.jump else {
            return weights.iter().take_while(|&&weight| weight == 0.0).count();
        };
        let mut passed = 0;
        for &weight in weights {
            let hazard = jump.hazard(weight);
            if hazard > jump.hazard_left {
                break;
            }
            jump.hazard_left -= hazard;
            passed += 1;
        }
        self.jump = Some(jump);
        passed
    }

    pub fn admit(&mut self, id: RecordId, weight: f64, size: u64, random: &mut Random) {
        let exponential = match self.jump {
            None => random.exponential(),
            Some(jump) => {
                self.kept.pop();
                // The record is known to beat the threshold, so its key is drawn from below that.
                -log1p(random.open_unit() * expm1(-jump.hazard(weight)))
            }
        };
        let log_key = log(exponential) - log(weight);
        self.kept.push(KeyedRecord { log_key, id });
        if self.kept.len() as u64 == size {
            self.jump = self.kept.peek().map(|largest| Jump {
                root_threshold: exp(largest.log_key / 2.0),
                hazard_left: random.exponential(),
            });
        }
    }

    pub fn merge(&mut self, mut other: Self, size: u64) {
        self.kept.append(&mut other.kept);
        while self.kept.len() as u64 > size {
            self.kept.pop();
        }
    }

    pub fn visit_ids(&mut self, visit: impl FnMut(&mut RecordId)) {
        let mut kept = std::mem::take(&mut self.kept).into_vec();
        kept.iter_mut().map(|keyed| &mut keyed.id).for_each(visit);
        self.kept = kept.into();
    }
}

/// Ties are broken by input order, so that no result depends on how the heap is laid out.
impl Ord for KeyedRecord {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.log_key.total_cmp(&other.log_key)).then(self.id.cmp(&other.id))
    }
}

impl PartialOrd for KeyedRecord {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for KeyedRecord {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for KeyedRecord {}
