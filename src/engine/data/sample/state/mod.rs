//! Saved samples, called states: a fixed sample with everything that a later merge needs.
//!
//! - This file merges two states into an exact sample of both populations.
//! - [`mod@file`] reads and writes the envelope of a state file, and [`body`] its contents.
//! - [`validate`] checks a state that has been read.
//! - [`merger`] merges all the states in a list of files.
//! - [`overwrite`] decides whether saving a state may replace an existing file.

mod body;
mod file;
mod merger;
mod overwrite;
mod validate;

use std::collections::BTreeSet;
use std::io;

use self::body::CURRENT_VERSION;
pub use self::merger::{MergeError, Merger};
pub use self::overwrite::{OverwriteError, OverwriteGuard, Overwritten};
use super::{FixedSample, SampleError, SampleSettings};
use crate::engine::data::records::RecordCounts;
use crate::engine::hash::random::{Purpose, Seed, StreamId};

#[derive(Debug)]
pub struct SampleState {
    pub settings: SampleSettings,
    /// The id of every random stream that has influenced the sample. States that share one are not
    /// independent, and cannot be merged.
    streams: BTreeSet<StreamId>,
    pub counts: RecordCounts,
    pub sample: FixedSample,
}

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("this is not a saved sample")]
    NotAState,
    #[error(
        "this state has format version {0}, and this release reads up to version {CURRENT_VERSION}"
    )]
    Version(u32),
    #[error("the state is damaged: {0}")]
    Damaged(&'static str),
    #[error("this state was saved with other flags than the first")]
    Incompatible {
        first: Box<SampleSettings>,
        this: Box<SampleSettings>,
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
        settings: SampleSettings,
        stream: StreamId,
        counts: RecordCounts,
        sample: FixedSample,
    ) -> Self {
        // With no record, nothing was drawn.
        let streams = (counts.offered > 0).then_some(stream).into_iter().collect();
        Self {
            settings,
            streams,
            counts,
            sample,
        }
    }

    /// Returns a state of no records, into which this one and others with the same settings can be
    /// merged. Its size is `size`, or by default this state's.
    pub fn empty_for_merge(&self, size: Option<u64>) -> Result<Self, SampleError> {
        let spec = self.settings.spec(size.unwrap_or(self.size())).checked()?;
        Ok(Self {
            sample: FixedSample::new(spec),
            settings: self.settings.clone(),
            streams: BTreeSet::new(),
            counts: RecordCounts::default(),
        })
    }

    fn size(&self) -> u64 {
        self.sample.spec.size
    }

    /// Makes this an exact sample of both populations, with those of `other` coming last.
    pub fn merge(
        &mut self,
        mut other: Self,
        seed: &Seed,
        max_groups: usize,
    ) -> Result<(), StateError> {
        other.adopt_layout_if_blank(self);
        self.adopt_layout_if_blank(&other);
        if other.settings != self.settings {
            let (first, this) = (Box::new(self.settings.clone()), Box::new(other.settings));
            return Err(StateError::Incompatible { first, this });
        }
        if !other.sample.can_supply(self.size()) {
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
            let noted = ours.note_header(header, self.settings.format.layout);
            noted.map_err(SampleError::Record)?;
        }
        let numbered_after = self.counts.positions;
        let total = self.counts.plus(other.counts);
        self.counts = total.ok_or(StateError::Damaged("its counts are too large"))?;
        // The stream is derived from the ancestors of `other`, which differ for every merge in a
        // tree of merges. So one seed can serve the whole tree.
        let mut random = seed.stream(Purpose::Merge(&other.streams));
        if !other.streams.is_empty() {
            self.streams.insert(random.id());
            self.streams.extend(other.streams);
        }
        Ok((self.sample).merge(other.sample, numbered_after, max_groups, &mut random)?)
    }

    /// If this state saw no header row and no record, takes the delimiter and the line ending from
    /// `other`. An empty input shows neither, and its defaults must not prevent the merge.
    fn adopt_layout_if_blank(&mut self, other: &Self) {
        let is_blank =
            |state: &Self| state.counts.offered == 0 && state.sample.heading.header.is_none();
        if is_blank(self) && !is_blank(other) {
            self.settings.format.guesses_delimiter =
                self.settings.format.layout.syntax.delimiter() == Some(b',');
            self.settings = self.settings.resolved_by(other.settings.format.layout);
        }
    }
}
