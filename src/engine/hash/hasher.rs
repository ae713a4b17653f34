//! One message in progress: cuts pieces of any size into the whole blocks that kernels take.

use super::function::State;
use super::{Digest, Family};
use crate::engine::kernel::Word;

#[derive(Clone)]
pub struct Hasher {
    state: State,
    /// The first `length % block_len` bytes are the unfinished block.
    partial: [u8; 128],
    length: u64,
}

impl Hasher {
    pub(super) fn new(state: State) -> Self {
        Self {
            state,
            partial: [0; 128],
            length: 0,
        }
    }

    pub fn update(&mut self, mut bytes: &[u8]) {
        let block_len = self.state.block_len();
        let held = self.held();
        self.length += bytes.len() as u64;
        if held > 0 {
            let (head, rest) = bytes.split_at(bytes.len().min(block_len - held));
            self.partial[held..][..head.len()].copy_from_slice(head);
            if held + head.len() < block_len {
                return;
            }
            self.state.absorb(&self.partial[..block_len]);
            bytes = rest;
        }
        let (blocks, tail) = bytes.split_at(bytes.len() & !(block_len - 1));
        if !blocks.is_empty() {
            self.state.absorb(blocks);
        }
        self.partial[..tail.len()].copy_from_slice(tail);
    }

    pub fn finish(mut self) -> Digest {
        let held = self.held();
        self.state.finish(&self.partial[..held], self.length)
    }

    pub fn family(&self) -> Family {
        self.state.family()
    }

    pub fn block_len(&self) -> usize {
        self.state.block_len()
    }

    /// How many more bytes would complete the unfinished block; 0 if there is none.
    pub fn gap(&self) -> usize {
        self.held().wrapping_neg() & (self.block_len() - 1)
    }

    /// The chaining value, for a lane kernel to advance. The hasher must be of `W`'s family, and
    /// at a block boundary.
    pub fn chaining_value<W: LaneWord>(&mut self) -> [W; 8] {
        debug_assert_eq!(self.held(), 0);
        *W::chaining_value(self)
    }

    /// Takes back the chaining value after a lane kernel has compressed `bytes` into it.
    pub fn resume<W: LaneWord>(&mut self, chaining_value: [W; 8], bytes: usize) {
        *W::chaining_value(self) = chaining_value;
        self.length += bytes as u64;
    }

    fn held(&self) -> usize {
        self.length as usize & (self.block_len() - 1)
    }
}

/// Ties a SHA-2 word size to the hashers that use it.
pub trait LaneWord: Word {
    const FAMILY: Family;

    fn chaining_value(hasher: &mut Hasher) -> &mut [Self; 8];
}

impl LaneWord for u32 {
    const FAMILY: Family = Family::Sha256;

    fn chaining_value(hasher: &mut Hasher) -> &mut [Self; 8] {
        match &mut hasher.state {
            State::Sha256(sha2) => &mut sha2.words,
            State::Hmac256(hmac) => &mut hmac.inner.words,
            _ => unreachable!("lanes are grouped by family"),
        }
    }
}

impl LaneWord for u64 {
    const FAMILY: Family = Family::Sha512;

    fn chaining_value(hasher: &mut Hasher) -> &mut [Self; 8] {
        match &mut hasher.state {
            State::Sha512(sha2) => &mut sha2.words,
            State::Hmac512(hmac) => &mut hmac.inner.words,
            _ => unreachable!("lanes are grouped by family"),
        }
    }
}
