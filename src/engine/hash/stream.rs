//! The two interfaces that algorithms implement.
//!
//! Every algorithm is a [`StreamHash`], which takes input in pieces of any length and does its own
//! buffering. An algorithm that only needs whole blocks and a padded tail implements the simpler
//! [`BlockHash`], and [`Buffered`] makes a stream hash of it.

use super::Digest;
use crate::engine::hash::kernel::kernel_input;
use crate::engine::sys::volatile::VolatileBytes;

pub(super) trait StreamHash: Clone {
    fn output_len(&self) -> usize;

    fn update(&mut self, bytes: VolatileBytes<'_>);

    /// Returns the digest. The state must not be used afterwards.
    fn finish(&mut self) -> Digest;

    /// Hashes a whole message from a copy of this state, which must be the initial one.
    #[inline(never)]
    fn digest(&self, message: &[u8]) -> Digest {
        let mut state = self.clone();
        state.update(message.into());
        state.finish()
    }

    /// Returns the unit in which a lane kernel takes this algorithm's input. It is 1 if any length
    /// will do.
    fn block_len(&self) -> usize {
        1
    }

    /// Returns how many more bytes would complete the unfinished block, or 0 if there is none.
    fn bytes_to_fill_block(&self) -> usize {
        0
    }
}

pub(super) trait BlockHash: Clone {
    /// Returns the block length in bytes, which is a power of two and at most 128.
    fn block_len(&self) -> usize;

    fn output_len(&self) -> usize;

    /// Updates the state with any number of whole blocks.
    fn absorb(&mut self, blocks: &[u8]);

    /// Pads and hashes `tail`, and returns the digest. `tail` is shorter than a block, and ends a
    /// message of `length` bytes. The state must not be used afterwards.
    fn finish(&mut self, tail: &[u8], length: u64) -> Digest;

    /// Hashes a whole message from a copy of this state.
    #[inline(never)]
    fn digest(&self, message: &[u8]) -> Digest {
        let (blocks, tail) = message.split_at(message.len() & !(self.block_len() - 1));
        let mut state = self.clone();
        if !blocks.is_empty() {
            state.absorb(blocks);
        }
        state.finish(tail, message.len() as u64)
    }
}

/// Passes whole blocks to a [`BlockHash`], and keeps the remainder until the next call.
#[derive(Clone)]
pub(super) struct Buffered<H> {
    pub hash: H,
    /// The length of the message so far, including the unfinished block.
    pub length: u64,
    /// The first `length % block_len` bytes are the unfinished block.
    partial: [u8; 128],
}

impl<H: BlockHash> Buffered<H> {
    pub fn new(hash: H) -> Self {
        Self {
            hash,
            length: 0,
            partial: [0; 128],
        }
    }

    fn buffered_len(&self) -> usize {
        self.length as usize & (self.block_len() - 1)
    }
}

impl<H: BlockHash> StreamHash for Buffered<H> {
    fn output_len(&self) -> usize {
        self.hash.output_len()
    }

    fn update(&mut self, mut bytes: VolatileBytes<'_>) {
        let (block_len, buffered) = (self.block_len(), self.buffered_len());
        self.length += bytes.len() as u64;
        if buffered > 0 {
            let (head, rest) = bytes.split_at(bytes.len().min(block_len - buffered));
            head.copy_to(&mut self.partial[buffered..]);
            if buffered + head.len() < block_len {
                return;
            }
            self.hash.absorb(&self.partial[..block_len]);
            bytes = rest;
        }
        let (blocks, tail) = bytes.split_at(bytes.len() & !(block_len - 1));
        if !blocks.is_empty() {
            self.hash.absorb(kernel_input(blocks));
        }
        tail.copy_to(&mut self.partial);
    }

    fn finish(&mut self) -> Digest {
        let buffered = self.buffered_len();
        self.hash.finish(&self.partial[..buffered], self.length)
    }

    #[inline]
    fn digest(&self, message: &[u8]) -> Digest {
        self.hash.digest(message)
    }

    #[inline]
    fn block_len(&self) -> usize {
        self.hash.block_len()
    }

    #[inline]
    fn bytes_to_fill_block(&self) -> usize {
        self.buffered_len().wrapping_neg() & (self.block_len() - 1)
    }
}
