//! A [`Midstate`] is the state of an unkeyed hash at a block boundary, in a form that can be stored
//! and resumed. Checkpoints are made of these.

use super::{Digest, Resumable};
use crate::engine::hash::kernel::ChainingValue;

/// The longest message whose length in bits fits the 64-bit length field of MD5, SHA-1 and SHA-256.
const MAX_OFFSET: u64 = u64::MAX / 8;

/// The whole chaining value after a message's first `offset` bytes.
///
/// Only an unkeyed hasher produces one, since a keyed chaining value is as secret as its key.
/// [`Self::from_bytes`] checks that a stored midstate is well formed, but cannot check that it
/// really belongs to the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Midstate {
    algorithm: Resumable,
    offset: u64,
    /// Zero after the algorithm's `state_len`.
    bytes: [u8; Digest::MAX_LEN],
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidMidstate {
    #[error("a chaining value of {0} has {len} bytes", len = .0.state_len())]
    Length(Resumable),
    #[error("no block ends at byte {0}")]
    Offset(u64),
    #[error("a message must start from the standard initial value")]
    Start,
}

impl Midstate {
    pub(super) fn new(algorithm: Resumable, offset: u64, value: &ChainingValue) -> Self {
        Self {
            algorithm,
            offset,
            bytes: algorithm.compression().encode(value),
        }
    }

    /// Parses the output of [`Self::as_bytes`].
    pub fn from_bytes(
        algorithm: Resumable,
        offset: u64,
        words: &[u8],
    ) -> Result<Self, InvalidMidstate> {
        if words.len() != algorithm.state_len() {
            return Err(InvalidMidstate::Length(algorithm));
        }
        if offset > MAX_OFFSET || !offset.is_multiple_of(algorithm.compression().block_len() as u64)
        {
            return Err(InvalidMidstate::Offset(offset));
        }
        let mut bytes = [0; Digest::MAX_LEN];
        bytes[..words.len()].copy_from_slice(words);
        let midstate = Self {
            algorithm,
            offset,
            bytes,
        };
        if offset == 0 && midstate.value() != algorithm.merkle_damgard().1 {
            return Err(InvalidMidstate::Start);
        }
        Ok(midstate)
    }

    pub fn algorithm(&self) -> Resumable {
        self.algorithm
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Returns the whole chaining value, in the byte order of the algorithm's digests.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.algorithm.state_len()]
    }

    pub(super) fn value(&self) -> ChainingValue {
        self.algorithm.compression().decode(&self.bytes)
    }
}
