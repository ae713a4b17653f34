//! [`Hasher`] hashes one message incrementally. It accepts input of any length, passes whole blocks
//! to the kernel, and buffers the remainder until the next call.

use super::state::FunctionState;
use super::{Compression, Digest, Midstate};
use crate::engine::hash::kernel::{ChainingValue, kernel_input};
use crate::engine::sys::volatile::VolatileBytes;

#[derive(Clone)]
pub struct Hasher {
    state: FunctionState,
    /// The first `length % block_len` bytes are the unfinished block.
    partial: [u8; 128],
    length: u64,
}

impl Hasher {
    /// Creates a hasher from a `state` that has already absorbed `length` bytes, in whole blocks.
    pub(super) fn new(state: FunctionState, length: u64) -> Self {
        Self {
            state,
            partial: [0; 128],
            length,
        }
    }

    /// Appends `bytes` to the message. They may be a slice or mapped bytes.
    #[inline]
    pub fn update<'a>(&mut self, bytes: impl Into<VolatileBytes<'a>>) {
        self.append(bytes.into());
    }

    fn append(&mut self, mut bytes: VolatileBytes<'_>) {
        let block_len = self.state.block_len();
        let buffered = self.buffered_len();
        self.length += bytes.len() as u64;
        if buffered > 0 {
            let (head, rest) = bytes.split_at(bytes.len().min(block_len - buffered));
            head.copy_to(&mut self.partial[buffered..]);
            if buffered + head.len() < block_len {
                return;
            }
            self.state.absorb(&self.partial[..block_len]);
            bytes = rest;
        }
        let (blocks, tail) = bytes.split_at(bytes.len() & !(block_len - 1));
        if !blocks.is_empty() {
            self.state.absorb(kernel_input(blocks));
        }
        tail.copy_to(&mut self.partial);
    }

    pub fn finish(mut self) -> Digest {
        self.finish_in_place()
    }

    /// Like [`Self::finish`], but avoids moving the hasher, which must not be used afterwards.
    pub(in crate::engine) fn finish_in_place(&mut self) -> Digest {
        let buffered = self.buffered_len();
        self.state.finish(&self.partial[..buffered], self.length)
    }

    /// Returns the compression function. Hashers with the same one can share a lane kernel.
    /// SipHash, SipTreeHash and HighwayHash have no lane kernels, and return `None`.
    pub fn compression(&self) -> Option<Compression> {
        self.state.compression()
    }

    pub fn block_len(&self) -> usize {
        self.state.block_len()
    }

    /// Returns how many more bytes would complete the unfinished block, or 0 if there is none.
    pub fn bytes_to_fill_block(&self) -> usize {
        self.buffered_len().wrapping_neg() & (self.block_len() - 1)
    }

    /// Returns the state in a form that can be stored, or `None` if the function is keyed or the
    /// hasher is not at a block boundary.
    pub fn midstate(&self) -> Option<Midstate> {
        match &self.state {
            FunctionState::Plain(hash) if self.buffered_len() == 0 => {
                Some(Midstate::new(hash.algorithm, self.length, &hash.value))
            }
            _ => None,
        }
    }

    /// Returns the chaining value, for a lane kernel to update. Panics unless the hasher uses
    /// `compression` and is at a block boundary.
    pub(super) fn chaining_value(&mut self, compression: Compression) -> &mut ChainingValue {
        assert!(self.buffered_len() == 0 && self.compression() == Some(compression));
        match &mut self.state {
            FunctionState::Plain(hash) => &mut hash.value,
            FunctionState::Hmac(hmac) => &mut hmac.inner.value,
            _ => unreachable!("no other function has a compression"),
        }
    }

    /// Adds `len` to the message length, after a lane kernel has compressed that many bytes into
    /// the chaining value.
    pub(super) fn count_absorbed(&mut self, len: usize) {
        self.length += len as u64;
    }

    fn buffered_len(&self) -> usize {
        self.length as usize & (self.block_len() - 1)
    }
}
