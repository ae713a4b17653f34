//! The kind and the size of a reservoir. All the groups of a sample share them.

use crate::engine::data::sample::SampleError;

/// Whether to draw with replacement, whether by weight, and how many records.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReservoirSpec {
    /// The number of records to draw from each group.
    pub size: u64,
    pub replace: bool,
    pub weighted: bool,
}

impl ReservoirSpec {
    /// With replacement, all the slots are allocated at the first record, however short the input
    /// is. So the size needs a limit.
    pub const MAX_SIZE_WITH_REPLACEMENT: u64 = 100_000_000;

    /// Returns `self`, or an error if the size is over the limit.
    pub fn checked(self) -> Result<Self, SampleError> {
        match self.replace && self.size > Self::MAX_SIZE_WITH_REPLACEMENT {
            true => Err(SampleError::TooManyDraws {
                limit: Self::MAX_SIZE_WITH_REPLACEMENT,
            }),
            false => Ok(self),
        }
    }
}
