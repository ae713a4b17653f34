//! The one-pass samplers of a fixed size. They see weights and record ids, never bytes.
//!
//! All work the same way: `pass` goes over as many records as the current skip covers, and the
//! record after those is given to `admit`, which draws the next skip. Randomness is spent only
//! there, so the result does not depend on how the input was cut into batches.

mod replacing;
mod skip;
mod uniform;
mod weighted;

use smallvec::SmallVec;

pub use self::replacing::Replacing;
pub use self::uniform::Uniform;
pub use self::weighted::{Keyed, Weighted};
use super::store::RecordId;
use super::{Design, SampleError};
use crate::engine::random::Random;

/// Many groups have few slots each, which then need no allocation of their own.
type Slots = SmallVec<[RecordId; 4]>;

#[derive(Debug)]
pub enum Reservoir {
    Uniform(Uniform),
    Weighted(Weighted),
    Replacing(Replacing),
}

/// A run of consecutive records, as a reservoir sees it.
#[derive(Clone, Copy, Debug)]
pub enum Run<'a> {
    Equal(usize),
    Weighted(&'a [f64]),
}

impl Reservoir {
    pub fn new(design: Design) -> Self {
        match (design.replace, design.weighted) {
            (true, _) => Self::Replacing(Replacing::default()),
            (false, true) => Self::Weighted(Weighted::default()),
            (false, false) => Self::Uniform(Uniform::default()),
        }
    }

    /// Passes over the start of `run`, and returns how many records that was. If any are left,
    /// the next call must be to `admit` the first of them.
    #[inline]
    pub fn pass(&mut self, run: Run) -> usize {
        match (self, run) {
            (Self::Uniform(uniform), Run::Equal(records)) => uniform.pass(records),
            (Self::Weighted(weighted), Run::Weighted(weights)) => weighted.pass(weights),
            (Self::Replacing(replacing), Run::Equal(records)) => replacing.pass_equal(records),
            (Self::Replacing(replacing), Run::Weighted(weights)) => replacing.pass(weights),
            _ => unreachable!("records have weights exactly when the design is weighted"),
        }
    }

    /// Undoes the passing over of so many records of equal weight, which never came.
    pub fn take_back(&mut self, records: u32) {
        match self {
            Self::Uniform(uniform) => uniform.take_back(records.into()),
            Self::Replacing(replacing) => replacing.total -= f64::from(records),
            Self::Weighted(_) => unreachable!("a weight cannot be passed over before it is known"),
        }
    }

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

    /// Makes this a sample of `size` from both populations. `other` must hold that many records
    /// or its whole population. Afterwards the reservoir can be merged again, but not fed.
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
            _ => unreachable!("only samples of one design are merged"),
        }
        Ok(())
    }

    /// The slots in use.
    pub fn len(&self) -> usize {
        match self {
            Self::Uniform(Uniform { slots, .. }) | Self::Replacing(Replacing { slots, .. }) => {
                slots.len()
            }
            Self::Weighted(weighted) => weighted.kept.len(),
        }
    }

    /// Visits the record of every slot. `visit` may renumber them, if it keeps their order.
    pub fn visit_ids(&mut self, visit: impl FnMut(&mut RecordId)) {
        match self {
            Self::Uniform(Uniform { slots, .. }) | Self::Replacing(Replacing { slots, .. }) => {
                slots.iter_mut().for_each(visit);
            }
            Self::Weighted(weighted) => weighted.visit_ids(visit),
        }
    }

    /// For a reservoir that was read from a file: the fewest records that it can have come from,
    /// or `None` if sampling by `design` cannot have produced it.
    pub fn least_population(&self, design: Design) -> Option<u64> {
        let filled = self.len() as u64;
        match (self, Self::new(design)) {
            (Self::Uniform(uniform), Self::Uniform(_)) => {
                (filled == uniform.seen.min(design.size)).then_some(uniform.seen)
            }
            (Self::Weighted(weighted), Self::Weighted(_)) => {
                let ordered = weighted.kept.iter().all(|keyed| !keyed.log_key.is_nan());
                (ordered && filled <= design.size).then_some(filled)
            }
            (Self::Replacing(Replacing { total, .. }), Self::Replacing(_)) => {
                let expected = if *total > 0.0 { design.size.max(1) } else { 0 };
                let in_range = (0.0..=f64::MAX).contains(total);
                (in_range && filled == expected).then_some(filled.min(1))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
