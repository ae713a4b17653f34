//! A sample with all that a later merge needs. [`file`] has its envelope, and [`v1`], [`v2`]
//! and [`v3`] its body.

mod file;
mod soundness;
mod v1;
mod v2;
mod v3;

use std::collections::BTreeSet;
use std::io::{self, Read};

use self::file::LATEST_VERSION;
use super::{FixedSample, Recipe, SampleError};
use crate::engine::dispatch::Dispatch;
use crate::engine::random::{Purpose, Seed, StreamId};
use crate::engine::records::RecordCounts;

#[derive(Debug)]
pub struct SampleState {
    pub recipe: Recipe,
    /// Every random stream that has had a say in the sample.
    streams: BTreeSet<StreamId>,
    pub counts: RecordCounts,
    pub sample: FixedSample,
}

/// How a saved state stands to the result of a merge, from nearest to furthest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    /// It has seen no record.
    Blank,
    /// It went into the merge.
    Part,
    /// They have an ancestor in common, as an earlier run of the same merge has.
    Related,
    Apart,
}

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error(transparent)]
    Read(#[from] io::Error),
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
    Sample(#[from] SampleError),
}

impl SampleState {
    pub fn new(
        recipe: Recipe,
        stream: StreamId,
        counts: RecordCounts,
        sample: FixedSample,
    ) -> Self {
        // With no record, nothing was drawn.
        let streams = (counts.offered > 0).then_some(stream).into_iter().collect();
        Self {
            recipe,
            streams,
            counts,
            sample,
        }
    }

    /// The state of no records at all, which this one and its like can be merged into.
    /// `size` is by default this one's.
    pub fn start_of_merge(&self, size: Option<u64>) -> Result<Self, SampleError> {
        let design = self.recipe.design(size.unwrap_or(self.size())).checked()?;
        Ok(Self {
            sample: FixedSample::new(design),
            recipe: self.recipe.clone(),
            streams: BTreeSet::new(),
            counts: RecordCounts::default(),
        })
    }

    fn size(&self) -> u64 {
        self.sample.design.size
    }

    /// How the least akin of the states in `file` stands to this one.
    pub fn kinship(&self, file: impl Read, dispatch: Dispatch) -> Kinship {
        let of_one = |other: Result<Self, _>| match other {
            Ok(other) if other.streams.is_empty() => Kinship::Blank,
            Ok(other) if other.streams.is_subset(&self.streams) => Kinship::Part,
            Ok(other) if !other.streams.is_disjoint(&self.streams) => Kinship::Related,
            _ => Kinship::Apart,
        };
        (Self::all_in(file, dispatch).map(of_one).max()).unwrap_or(Kinship::Blank)
    }

    /// Makes this an exact sample of both populations, with those of `other` coming last.
    pub fn merge(
        &mut self,
        mut other: Self,
        seed: &Seed,
        max_groups: usize,
    ) -> Result<(), StateError> {
        other.settle_as(self);
        self.settle_as(&other);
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
        let (ours, theirs) = (&mut self.sample.heading, &mut other.sample.heading);
        if ours.preamble.is_empty() && ours.header.is_none() && self.counts.offered == 0 {
            ours.preamble = std::mem::take(&mut theirs.preamble);
        }
        if let Some(header) = &theirs.header {
            let noted = ours.note_header(header, self.recipe.format.layout);
            noted.map_err(SampleError::Record)?;
        }
        let numbered_after = self.counts.positions;
        let total = self.counts.plus(other.counts);
        self.counts = total.ok_or(StateError::Damaged("its counts are too large"))?;
        // No two merges in a tree take in the same ancestors, so one seed serves the whole tree.
        let mut random = seed.stream(Purpose::Merge(&other.streams));
        if !other.streams.is_empty() {
            self.streams.insert(random.id());
            self.streams.extend(other.streams);
        }
        Ok((self.sample).merge(other.sample, numbered_after, max_groups, &mut random)?)
    }

    /// An empty input shows no delimiter or line end, so its state goes with any that `other` found.
    fn settle_as(&mut self, other: &Self) {
        let is_blank =
            |state: &Self| state.counts.offered == 0 && state.sample.heading.header.is_none();
        if is_blank(self) && !is_blank(other) {
            self.recipe.format.guesses_delimiter =
                self.recipe.format.layout.syntax.delimiter() == Some(b',');
            self.recipe = self.recipe.settled_as(other.recipe.format.layout);
        }
    }
}
