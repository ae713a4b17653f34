//! The envelope of a state file: magic, version, length, body and checksum.

use std::io::{self, Read};

use super::{SampleState, StateError, v1, v2, v3};
use crate::engine::dispatch::Dispatch;
use crate::engine::hash::{Computable, Digest, HashFunction};
use crate::engine::input::STATE_MAGIC as MAGIC;

pub const LATEST_VERSION: u32 = 3;
const PREFIX_LENGTH: usize = MAGIC.len() + 4 + 8;
const CHECKSUM_LENGTH: usize = 32;

impl SampleState {
    /// Whether `input` begins as a state of any version does.
    pub fn begins(input: impl Read) -> io::Result<bool> {
        let mut start = Vec::new();
        input.take(MAGIC.len() as u64).read_to_end(&mut start)?;
        Ok(start == MAGIC)
    }

    /// In the earliest version that can say it, so that as many releases as possible read it.
    pub fn into_bytes(mut self, dispatch: Dispatch) -> Vec<u8> {
        self.sample.sweep();
        let stored = v3::StoredState::of(&self);
        let prefix = |version: u32| [&MAGIC[..], &version.to_le_bytes(), &[0; 8]].concat();
        let mut file = match (stored.fits_version_2(), stored.base.fits_version_1(&self)) {
            (true, true) => postcard::to_extend(&stored.base.base, prefix(1)),
            (true, false) => postcard::to_extend(&stored.base, prefix(2)),
            (false, _) => postcard::to_extend(&stored, prefix(3)),
        }
        .expect("every sequence has a length");
        let length = (file.len() - PREFIX_LENGTH) as u64;
        file[PREFIX_LENGTH - 8..PREFIX_LENGTH].copy_from_slice(&length.to_le_bytes());
        file.extend_from_slice(&checksum(&file, dispatch));
        file
    }

    /// The states that lie end to end in `input`, one at a time, up to the first error.
    pub fn all_in(
        mut input: impl Read,
        dispatch: Dispatch,
    ) -> impl Iterator<Item = Result<Self, StateError>> {
        let mut has_failed = false;
        std::iter::from_fn(move || {
            let next = (!has_failed).then(|| Self::read(&mut input, dispatch).transpose())??;
            has_failed = next.is_err();
            Some(next)
        })
    }

    /// Reads the next of the states that lie end to end in `input`. `None` after the last.
    pub fn read(input: &mut impl Read, dispatch: Dispatch) -> Result<Option<Self>, StateError> {
        let mut file = Vec::new();
        let mut read = |file: &mut Vec<u8>, count: u64| {
            let read = input.take(count).read_to_end(file)?;
            io::Result::Ok(read as u64 == count)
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
        if !(1..=LATEST_VERSION).contains(&version) {
            return Err(StateError::Version(version));
        }
        if !read(&mut file, length.saturating_add(CHECKSUM_LENGTH as u64))? {
            return Err(CUT_SHORT);
        }
        let (covered, expected) = file.split_at(file.len() - CHECKSUM_LENGTH);
        if *checksum(covered, dispatch) != *expected {
            return Err(StateError::Damaged("its checksum does not match"));
        }
        Self::from_body(version, &covered[PREFIX_LENGTH..]).map(Some)
    }

    /// Decodes what an envelope holds. A checksum shows damage, not that hashkit wrote the file,
    /// so `body` may be any bytes at all.
    pub fn from_body(version: u32, body: &[u8]) -> Result<Self, StateError> {
        let state = match version {
            1 => decode(body).and_then(v1::StoredState::restore),
            2 => decode(body).and_then(v2::StoredState::restore),
            3 => decode(body).and_then(v3::StoredState::restore),
            _ => return Err(StateError::Version(version)),
        };
        let sound = state.and_then(|mut state| state.is_sound().then_some(state));
        sound.ok_or(StateError::Damaged("its contents contradict each other"))
    }
}

fn decode<T: serde::de::DeserializeOwned>(body: &[u8]) -> Option<T> {
    let (stored, left_over) = postcard::take_from_bytes(body).ok()?;
    left_over.is_empty().then_some(stored)
}

fn checksum(bytes: &[u8], dispatch: Dispatch) -> Digest {
    HashFunction::plain(Computable::SHA256, dispatch).digest(bytes)
}
