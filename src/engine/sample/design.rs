//! The kind and the size of a fixed sample.

use super::SampleError;

/// Which of the four kinds of sample to draw, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Design {
    /// Records from each group.
    pub size: u64,
    pub replace: bool,
    pub weighted: bool,
}

impl Design {
    /// With replacement every slot exists from the first record on, whatever the input.
    pub const MOST_WITH_REPLACEMENT: u64 = 100_000_000;

    pub fn checked(self) -> Result<Self, SampleError> {
        match self.replace && self.size > Self::MOST_WITH_REPLACEMENT {
            true => Err(SampleError::TooManyDraws {
                limit: Self::MOST_WITH_REPLACEMENT,
            }),
            false => Ok(self),
        }
    }
}
