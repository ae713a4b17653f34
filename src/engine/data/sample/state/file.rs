//! Reads and writes the envelope of a state file: magic bytes, version, length of the body, the
//! body, and a SHA-256 checksum. Several states may be concatenated in one file.

use std::io::{self, Read};

use super::body::{Body, CURRENT_VERSION};
use super::{SampleState, StateError};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::{Computable, Digest, HashFunction};
use crate::engine::io::input::STATE_MAGIC as MAGIC;

const PREFIX_LENGTH: usize = MAGIC.len() + 4 + 8;
const CHECKSUM_LENGTH: usize = 32;

impl SampleState {
    /// Returns whether `input` starts with the magic bytes, which are the same in every version.
    pub(super) fn has_magic(input: impl Read) -> io::Result<bool> {
        let mut start = Vec::new();
        input.take(MAGIC.len() as u64).read_to_end(&mut start)?;
        Ok(start == MAGIC)
    }

    /// Encodes the state as a whole file, in the current version.
    pub fn into_bytes(mut self, dispatch: Dispatch) -> Vec<u8> {
        self.sample.compact();
        let prefix = [&MAGIC[..], &CURRENT_VERSION.to_le_bytes(), &[0; 8]].concat();
        let mut file = Body::of(&self).append_to(prefix);
        let length = (file.len() - PREFIX_LENGTH) as u64;
        file[PREFIX_LENGTH - 8..PREFIX_LENGTH].copy_from_slice(&length.to_le_bytes());
        file.extend_from_slice(&checksum(&file, dispatch));
        file
    }

    /// Iterates over the concatenated states in `input`, and stops after the first error.
    pub(super) fn read_all(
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

    /// Reads the next state from `input`, or returns `None` at EOF.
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
        if !(1..=CURRENT_VERSION).contains(&version) {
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

    /// Decodes and validates a body. A checksum detects damage but does not prove that hashkit
    /// wrote the file, so this must cope with any bytes at all.
    pub fn from_body(version: u32, body: &[u8]) -> Result<Self, StateError> {
        if !(1..=CURRENT_VERSION).contains(&version) {
            return Err(StateError::Version(version));
        }
        let state = Body::decode(version, body).and_then(Body::restore);
        let valid = state.and_then(|mut state| state.is_valid().then_some(state));
        valid.ok_or(StateError::Damaged("its contents contradict each other"))
    }
}

fn checksum(bytes: &[u8], dispatch: Dispatch) -> Digest {
    HashFunction::plain(Computable::SHA256, dispatch).digest(bytes)
}
