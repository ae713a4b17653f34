//! A sample with all that a later merge needs. [`file`] has its envelope, and [`v1`] its body.

mod file;
mod v1;

use std::collections::BTreeSet;

use self::file::LATEST_VERSION;
pub(super) use self::file::MAGIC;
use super::{Design, Fault, Sample};
use crate::engine::random::{Purpose, Seed, StreamId};
use crate::engine::records::{FieldName, RecordCounts, RecordLayout};

#[derive(Debug)]
pub struct SampleState {
    pub recipe: Recipe,
    /// Every random stream that has had a say in the sample.
    streams: BTreeSet<StreamId>,
    pub tally: RecordCounts,
    pub sample: Sample,
}

/// How records were read. States merge only if theirs are equal.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub layout: RecordLayout,
    pub replace: bool,
    pub weight: Option<FieldName>,
    pub group: Option<FieldName>,
}

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error("this is not a saved sample")]
    NotAState,
    #[error(
        "this state has format version {0}, and this release reads up to version {LATEST_VERSION}"
    )]
    Version(u32),
    #[error("the state is damaged: {0}")]
    Damaged(&'static str),
    #[error("this state was saved with other flags than the first")]
    Incompatible {
        first: Box<Recipe>,
        this: Box<Recipe>,
    },
    #[error("this state kept only {saved} of its records, too few for a sample of {wanted}")]
    TooSmall { saved: u64, wanted: u64 },
    #[error("this state was drawn from the same random stream as an earlier one")]
    SharedStream,
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Recipe {
    pub fn design(&self, size: u64) -> Design {
        Design {
            size,
            replace: self.replace,
            weighted: self.weight.is_some(),
        }
    }
}

impl SampleState {
    pub fn new(recipe: Recipe, stream: StreamId, tally: RecordCounts, sample: Sample) -> Self {
        // With no record, nothing was drawn.
        let streams = (tally.offered > 0).then_some(stream).into_iter().collect();
        Self {
            recipe,
            streams,
            tally,
            sample,
        }
    }

    /// The state of no records at all, which others can be merged into.
    pub fn empty(recipe: Recipe, size: u64) -> Self {
        Self {
            sample: Sample::new(recipe.design(size)),
            recipe,
            streams: BTreeSet::new(),
            tally: RecordCounts::default(),
        }
    }

    pub fn size(&self) -> u64 {
        self.sample.design.size
    }

    /// Whether `other` saw records, and has no ancestor in common with this state.
    pub fn leaves_out(&self, other: &Self) -> bool {
        !other.streams.is_empty() && self.streams.is_disjoint(&other.streams)
    }

    /// Makes this an exact sample of both populations, with those of `other` coming last.
    pub fn merge(&mut self, other: Self, seed: &Seed, max_groups: usize) -> Result<(), StateError> {
        if other.recipe != self.recipe {
            let (first, this) = (Box::new(self.recipe.clone()), Box::new(other.recipe));
            return Err(StateError::Incompatible { first, this });
        }
        if !other.sample.can_give(self.size()) {
            let (saved, wanted) = (other.size(), self.size());
            return Err(StateError::TooSmall { saved, wanted });
        }
        if !self.streams.is_disjoint(&other.streams) {
            return Err(StateError::SharedStream);
        }
        let numbered_after = self.tally.positions;
        let total = self.tally.plus(other.tally);
        self.tally = total.ok_or(StateError::Damaged("its counts are too large"))?;
        // No two merges in a tree take in the same ancestors, so one seed serves the whole tree.
        let mut random = seed.stream(Purpose::Merge(&other.streams));
        if !other.streams.is_empty() {
            self.streams.insert(random.id());
            self.streams.extend(other.streams);
        }
        let layout = self.recipe.layout;
        Ok((self.sample).merge(
            other.sample,
            numbered_after,
            layout,
            max_groups,
            &mut random,
        )?)
    }

    /// For a state that was read from a file: whether sampling can have produced it.
    fn is_sound(&mut self) -> bool {
        let Self { recipe, tally, .. } = &*self;
        let (layout, positions) = (recipe.layout, tally.positions);
        let read = tally.offered.checked_add(tally.skipped);
        matches!(layout.terminator, b'\n' | 0)
            && layout.lines_per_record > 0
            && self.sample.design == recipe.design(self.size())
            && read.is_some_and(|read| read <= positions)
            && self.sample.eligible <= tally.offered
            && self.streams.is_empty() == (tally.offered == 0)
            && (layout.has_header || self.sample.heading.header.as_deref().is_none())
            && (recipe.group.is_some() || self.sample.groups().all(|(name, _)| name.is_empty()))
            && self.sample.is_sound(layout, positions)
    }
}
