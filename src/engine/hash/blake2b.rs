//! Unkeyed BLAKE2b (RFC 7693): buffering and output, around its compression function.
//!
//! The last block is compressed with a flag, even if it is full. So a full block waits in the buffer
//! until more input shows that it is not the last.

use super::{Digest, StreamHash};
use crate::engine::hash::kernel::kernel_input;
use crate::engine::hash::kernel::portable::blake2b::{self, BLOCK_LEN, Blake2bState};
use crate::engine::sys::volatile::VolatileBytes;

#[derive(Clone)]
pub(super) struct Blake2b {
    state: Blake2bState,
    buffer: [u8; BLOCK_LEN],
    buffered_len: usize,
    digest_len: usize,
}

impl Blake2b {
    pub fn new(digest_len: usize) -> Self {
        let mut words = blake2b::IV;
        // §2.5: the parameters are the digest's length, no key, and sequential mode.
        words[0] ^= 0x0101_0000 ^ digest_len as u64;
        Self {
            state: Blake2bState { words, length: 0 },
            buffer: [0; BLOCK_LEN],
            buffered_len: 0,
            digest_len,
        }
    }

    /// Compresses any block that is waiting, and returns the state for a kernel to continue from.
    /// The message so far must be whole blocks, and more of it must follow the kernel's.
    pub fn state_for_more(&mut self) -> &mut Blake2bState {
        blake2b::absorb(&mut self.state, &self.buffer[..self.buffered_len]);
        self.buffered_len = 0;
        &mut self.state
    }

    fn add_to_buffer(&mut self, bytes: VolatileBytes<'_>) {
        bytes.copy_to(&mut self.buffer[self.buffered_len..]);
        self.buffered_len += bytes.len();
    }
}

impl StreamHash for Blake2b {
    fn output_len(&self) -> usize {
        self.digest_len
    }

    fn update(&mut self, bytes: VolatileBytes<'_>) {
        let (head, rest) = bytes.split_at(self.bytes_to_fill_block().min(bytes.len()));
        self.add_to_buffer(head);
        if !rest.is_empty() {
            let (blocks, tail) = rest.split_at((rest.len() - 1) / BLOCK_LEN * BLOCK_LEN);
            blake2b::absorb(self.state_for_more(), kernel_input(blocks));
            self.add_to_buffer(tail);
        }
    }

    fn finish(&mut self) -> Digest {
        self.buffer[self.buffered_len..].fill(0);
        self.state.length += self.buffered_len as u64;
        blake2b::compress(&mut self.state, &self.buffer, true);
        let mut digest = Digest::from_le_words(self.state.words);
        digest.truncate(self.digest_len);
        digest
    }

    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn bytes_to_fill_block(&self) -> usize {
        (BLOCK_LEN - self.buffered_len) % BLOCK_LEN
    }
}
