//! One message in progress: cuts pieces of any size into the whole blocks that kernels take.

use super::state::FunctionState;
use super::{Compression, Digest, Midstate};
use crate::engine::kernel::ChainingValue;

#[derive(Clone)]
pub struct Hasher {
    state: FunctionState,
    /// The first `length % block_len` bytes are the unfinished block.
    partial: [u8; 128],
    length: u64,
}

impl Hasher {
    /// `state` has absorbed `length` bytes, in whole blocks.
    pub(super) fn new(state: FunctionState, length: u64) -> Self {
        Self {
            state,
            partial: [0; 128],
            length,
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
        self.finish_in_place()
    }

    /// As [`Self::finish`], with no copy of the hasher, which is of no use afterwards.
    pub(in crate::engine) fn finish_in_place(&mut self) -> Digest {
        let held = self.held();
        self.state.finish(&self.partial[..held], self.length)
    }

    /// Hashers with the same one can share a lane kernel. `None` if there is no such kernel.
    pub fn compression(&self) -> Option<Compression> {
        self.state.compression()
    }

    pub fn block_len(&self) -> usize {
        self.state.block_len()
    }

    /// How many more bytes would complete the unfinished block; 0 if there is none.
    pub fn gap(&self) -> usize {
        self.held().wrapping_neg() & (self.block_len() - 1)
    }

    /// `None` if the function is keyed, or the hasher is within a block.
    pub fn midstate(&self) -> Option<Midstate> {
        match &self.state {
            FunctionState::Plain(hash) if self.held() == 0 => {
                Some(Midstate::new(hash.algorithm, self.length, &hash.value))
            }
            _ => None,
        }
    }

    /// For a lane kernel to advance. The hasher must be of `compression`, and at a block boundary.
    pub(super) fn chaining_value(&mut self, compression: Compression) -> &mut ChainingValue {
        assert!(self.held() == 0 && self.compression() == Some(compression));
        match &mut self.state {
            FunctionState::Plain(hash) => &mut hash.value,
            FunctionState::Hmac(hmac) => &mut hmac.inner.value,
            _ => unreachable!("no other function has a compression"),
        }
    }

    /// Notes that a lane kernel has compressed `len` bytes into the chaining value.
    pub(super) fn count_absorbed(&mut self, len: usize) {
        self.length += len as u64;
    }

    fn held(&self) -> usize {
        self.length as usize & (self.block_len() - 1)
    }
}
