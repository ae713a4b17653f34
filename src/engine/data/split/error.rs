//! The errors that end a split.

use crate::engine::data::hash_coverage::FilteredKeys;
use crate::engine::data::passes::PassError;

pub enum SplitError<'a> {
    Pass(PassError<'a>),
    /// The parts of fixed sizes and the shares need more records than there are.
    TooFewRecords {
        found: u64,
        needed: u128,
    },
    FilteredKeys(FilteredKeys),
    /// Balancing would have to track more than `limit` combinations of a group and a part.
    TooManyToBalance {
        limit: usize,
    },
}

impl<'a> From<PassError<'a>> for SplitError<'a> {
    fn from(error: PassError<'a>) -> Self {
        Self::Pass(error)
    }
}
