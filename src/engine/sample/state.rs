//! A sample with all that a later merge needs, and its file format (docs/sample-state.md).

use std::collections::BTreeSet;
use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use super::records::{FieldName, Layout, Reading};
use super::{Design, Fault, Sample, Tally};
use crate::engine::dispatch::Dispatch;
use crate::engine::hash::{Digest, HashFunction, Sha2Variant};
use crate::engine::random::{Purpose, Seed, StreamId};

/// The first and the last two bytes show a transfer that took the file for text.
pub(super) const MAGIC: &[u8; 12] = b"\x89hksample\0\r\n";
const VERSION: u32 = 1;
const PREFIX_LENGTH: usize = MAGIC.len() + 4 + 8;
const CHECKSUM_LENGTH: usize = 32;

/// The fields, in this order, are version 1 of the format.
#[derive(Debug, Serialize, Deserialize)]
pub struct State {
    pub recipe: Recipe,
    /// Every random stream that has had a say in the sample.
    streams: BTreeSet<StreamId>,
    pub tally: Tally,
    pub sample: Sample,
}

/// How records were read. States merge only if theirs are equal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub layout: Layout,
    pub replace: bool,
    pub weight: Option<FieldName>,
    pub group: Option<FieldName>,
}

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error("this is not a saved sample")]
    NotAState,
    #[error("this state has format version {0}, and this release reads version {VERSION}")]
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
    pub fn of(reading: &Reading, replace: bool) -> Self {
        Self {
            layout: reading.layout,
            replace,
            weight: reading.fields.weight.clone(),
            group: reading.fields.group.clone(),
        }
    }

    pub fn design(&self, size: u64) -> Design {
        Design {
            size,
            replace: self.replace,
            weighted: self.weight.is_some(),
        }
    }
}

impl State {
    pub fn new(recipe: Recipe, stream: StreamId, tally: Tally, sample: Sample) -> Self {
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
            tally: Tally::default(),
        }
    }

    pub fn size(&self) -> u64 {
        self.sample.design.size
    }

    /// Whether `other` saw records, and has no ancestor in common with this state.
    pub fn leaves_out(&self, other: &Self) -> bool {
        !other.streams.is_empty() && self.streams.is_disjoint(&other.streams)
    }

    /// Whether `input` begins as a state of any version does.
    pub fn begins(input: impl Read) -> io::Result<bool> {
        let mut start = Vec::new();
        input.take(MAGIC.len() as u64).read_to_end(&mut start)?;
        Ok(start == MAGIC)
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

    pub fn into_bytes(mut self, dispatch: Dispatch) -> Vec<u8> {
        self.sample.sweep();
        let prefix = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 8]].concat();
        let mut file = postcard::to_extend(&self, prefix).expect("every sequence has a length");
        let length = (file.len() - PREFIX_LENGTH) as u64;
        file[PREFIX_LENGTH - 8..PREFIX_LENGTH].copy_from_slice(&length.to_le_bytes());
        file.extend_from_slice(&checksum(&file, dispatch));
        file
    }

    /// Reads the next of the states that lie end to end in `input`. `None` after the last.
    pub fn read(input: &mut impl Read, dispatch: Dispatch) -> Result<Option<Self>, StateError> {
        let mut file = Vec::new();
        let mut read = |file: &mut Vec<u8>, count: u64| {
            let read = input.take(count).read_to_end(file).map_err(Fault::Read)?;
            Ok::<_, Fault>(read as u64 == count)
        };
        const CUT_SHORT: StateError = StateError::Damaged("it is cut short");
        let whole_prefix = read(&mut file, PREFIX_LENGTH as u64)?;
        if file.is_empty() {
            return Ok(None);
        }
        if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
            return Err(StateError::NotAState);
        }
        if !whole_prefix {
            return Err(CUT_SHORT);
        }
        let field = |at: usize, width: usize| {
            let bytes = file[at..at + width].iter().rev();
            bytes.fold(0, |value, &byte| value << 8 | u64::from(byte))
        };
        let (version, length) = (field(MAGIC.len(), 4) as u32, field(MAGIC.len() + 4, 8));
        if version != VERSION {
            return Err(StateError::Version(version));
        }
        if !read(&mut file, length.saturating_add(CHECKSUM_LENGTH as u64))? {
            return Err(CUT_SHORT);
        }
        let (covered, expected) = file.split_at(file.len() - CHECKSUM_LENGTH);
        if *checksum(covered, dispatch) != *expected {
            return Err(StateError::Damaged("its checksum does not match"));
        }
        let decoded = match postcard::take_from_bytes::<Self>(&covered[PREFIX_LENGTH..]) {
            Ok((mut state, [])) => state.is_sound().then_some(state),
            _ => None,
        };
        let contradictory = StateError::Damaged("its contents contradict each other");
        decoded.map(Some).ok_or(contradictory)
    }

    /// A checksum shows damage, not that hashkit wrote the file.
    fn is_sound(&mut self) -> bool {
        self.sample.design == self.recipe.design(self.size())
            && self
                .sample
                .is_sound(self.recipe.layout, self.tally.positions)
    }
}

fn checksum(bytes: &[u8], dispatch: Dispatch) -> Digest {
    HashFunction::sha2(Sha2Variant::Sha256, dispatch).digest(bytes)
}
