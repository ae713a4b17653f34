//! Reservoir sampling: algorithms that keep a random sample of a fixed size in one pass. They see
//! only weights and record ids, never the bytes of a record.
//!
//! A [`ReservoirSpec`] selects one of three: [`uniform`] (whose skips come from [`skip`]),
//! [`weighted`], or [`replacing`].
//!
//! All three draw in advance how far to skip. `pass` consumes the records that the current skip
//! covers, and the next record goes to `admit`, which draws a new skip. Only `admit` uses random
//! numbers, so the result does not depend on how the input was cut into batches.

mod replacing;
mod skip;
mod spec;
mod uniform;
mod weighted;

use smallvec::SmallVec;

pub use self::replacing::Replacing;
pub use self::spec::ReservoirSpec;
pub use self::uniform::Uniform;
pub use self::weighted::{KeyedRecord, Weighted};
use super::SampleError;
use super::store::RecordId;
use crate::engine::hash::random::Random;

/// The ids in a reservoir. Up to four are inline, so that many small groups need no allocations.
type Slots = SmallVec<[RecordId; 4]>;

#[derive(Debug)]
pub enum Reservoir {
    Uniform(Uniform),
    Weighted(Weighted),
    Replacing(Replacing),
}

/// Consecutive records as a reservoir sees them: a count, or the weight of each.
#[derive(Clone, Copy, Debug)]
pub enum Batch<'a> {
    Equal(usize),
    Weighted(&'a [f64]),
}

impl Reservoir {
    pub fn new(spec: ReservoirSpec) -> Self {
        match (spec.replace, spec.weighted) {
            (true, _) => Self::Replacing(Replacing::default()),
            (false, true) => Self::Weighted(Weighted::default()),
            (false, false) => Self::Uniform(Uniform::default()),
        }
    }

    /// Skips records at the start of `batch`, and returns how many. If any are left, the next call
    /// must be to [`Self::admit`], with the first of them.
    #[inline]
    pub fn pass(&mut self, batch: Batch) -> usize {
        match (self, batch) {
            (Self::Uniform(uniform), Batch::Equal(records)) => uniform.pass(records),
            (Self::Weighted(weighted), Batch::Weighted(weights)) => weighted.pass(weights),
            (Self::Replacing(replacing), Batch::Equal(records)) => replacing.pass_equal(records),
            (Self::Replacing(replacing), Batch::Weighted(weights)) => replacing.pass(weights),
            _ => unreachable!("records have weights exactly when the spec is weighted"),
        }
    }

    /// Undoes the skipping of `records` unweighted records that were passed in advance and never
    /// arrived.
    pub fn take_back(&mut self, records: u32) {
        match self {
            Self::Uniform(uniform) => uniform.take_back(records.into()),
            Self::Replacing(replacing) => replacing.total -= f64::from(records),
            Self::Weighted(_) => unreachable!("a weight cannot be passed over before it is known"),
        }
    }

    /// Adds the record at which [`Self::pass`] stopped, evicting others as needed.
    #[inline]
    pub fn admit(
        &mut self,
        id: RecordId,
        weight: f64,
        size: u64,
        random: &mut Random,
    ) -> Result<(), SampleError> {
        match self {
            Self::Uniform(uniform) => uniform.admit(id, size, random),
            Self::Weighted(weighted) => weighted.admit(id, weight, size, random),
            Self::Replacing(replacing) => replacing.admit(id, weight, size, random)?,
        }
        Ok(())
    }

    /// Makes this a sample of `size` from both populations. `other` must hold that many records or
    /// its whole population. Afterwards the reservoir can be merged again, but cannot take new
    /// records.
    pub fn merge(
        &mut self,
        other: Self,
        size: u64,
        random: &mut Random,
    ) -> Result<(), SampleError> {
        match (self, other) {
            (Self::Uniform(ours), Self::Uniform(theirs)) => ours.merge(theirs, size, random),
            (Self::Weighted(ours), Self::Weighted(theirs)) => ours.merge(theirs, size),
            (Self::Replacing(ours), Self::Replacing(theirs)) => ours.merge(theirs, size, random)?,
            _ => unreachable!("only samples of one spec are merged"),
        }
        Ok(())
    }

    /// Returns the total weight of the records that were offered, which without weights is their
    /// number, and the ids in the slots. A weighted reservoir without replacement has no total.
    pub fn population_and_slots(&self) -> Option<(f64, &[RecordId])> {
        match self {
            Self::Uniform(uniform) => Some((uniform.seen as f64, &uniform.slots)),
            Self::Replacing(replacing) => Some((replacing.total, &replacing.slots)),
            Self::Weighted(_) => None,
        }
    }

    /// Returns the number of slots in use.
    pub fn len(&self) -> usize {
        match self {
            Self::Uniform(Uniform { slots, .. }) | Self::Replacing(Replacing { slots, .. }) => {
                slots.len()
            }
            Self::Weighted(weighted) => weighted.kept.len(),
        }
    }

    /// Calls `visit` with the id in every slot. It may change the ids, if it keeps their order.
    pub fn visit_ids(&mut self, visit: impl FnMut(&mut RecordId)) {
        match self {
            Self::Uniform(Uniform { slots, .. }) | Self::Replacing(Replacing { slots, .. }) => {
                slots.iter_mut().for_each(visit);
            }
            Self::Weighted(weighted) => weighted.visit_ids(visit),
        }
    }

    /// Validates a reservoir that was read from a file. Returns the fewest records that it can have
    /// seen, or `None` if sampling by `spec` cannot have produced it.
    pub fn min_population(&self, spec: ReservoirSpec) -> Option<u64> {
        let filled = self.len() as u64;
        match (self, Self::new(spec)) {
            (Self::Uniform(uniform), Self::Uniform(_)) => {
                (filled == uniform.seen.min(spec.size)).then_some(uniform.seen)
            }
            (Self::Weighted(weighted), Self::Weighted(_)) => {
                let ordered = weighted.kept.iter().all(|keyed| !keyed.log_key.is_nan());
                (ordered && filled <= spec.size).then_some(filled)
            }
            (Self::Replacing(Replacing { total, .. }), Self::Replacing(_)) => {
                let expected = if *total > 0.0 { spec.size.max(1) } else { 0 };
                let in_range = (0.0..=f64::MAX).contains(total);
                (in_range && filled == expected).then_some(filled.min(1))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
