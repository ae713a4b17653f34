//! SHA-3 (FIPS 202): padding and output, around a kernel that absorbs whole blocks.
//!
//! The sponge is its own buffer: the bytes of an unfinished block are XORed straight into it.

use super::{Digest, StreamHash};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{CompressEntry, Sponge, Usable, kernel_input, tables};
use crate::engine::sys::volatile::VolatileBytes;

const STATE_LEN: usize = 200;

#[derive(Clone)]
pub(super) struct Sha3 {
    pub sponge: Sponge,
    /// How many bytes of the unfinished block are in the sponge. It is less than the rate.
    position: usize,
    kernel: Usable<CompressEntry<Sponge>>,
}

impl Sha3 {
    pub fn new(digest_len: usize, dispatch: Dispatch) -> Self {
        Self {
            // §6.1: the part of the state that the message never touches is twice the digest.
            sponge: Sponge {
                words: [0; 25],
                rate: STATE_LEN - 2 * digest_len,
            },
            position: 0,
            kernel: dispatch.best(tables::KECCAK),
        }
    }

    /// Adds `bytes`, which must fit, to the unfinished block.
    fn add_to_block(&mut self, bytes: VolatileBytes<'_>) {
        for byte in bytes.iter() {
            self.xor_byte(self.position, byte);
            self.position += 1;
        }
        if self.position == self.sponge.rate {
            self.end_block();
        }
    }

    fn xor_byte(&mut self, position: usize, byte: u8) {
        self.sponge.words[position / 8] ^= u64::from(byte) << (8 * (position % 8));
    }

    /// Permutes the state. The block is already in it, so the kernel is given zeros to add.
    fn end_block(&mut self) {
        let zeros = &[0; STATE_LEN][..self.sponge.rate];
        self.kernel.compress(&mut self.sponge, zeros);
        self.position = 0;
    }
}

impl StreamHash for Sha3 {
    fn output_len(&self) -> usize {
        (STATE_LEN - self.sponge.rate) / 2
    }

    fn update(&mut self, bytes: VolatileBytes<'_>) {
        let (head, rest) = bytes.split_at(self.bytes_to_fill_block().min(bytes.len()));
        let (blocks, tail) = rest.split_at(rest.len() - rest.len() % self.sponge.rate);
        self.add_to_block(head);
        self.kernel.compress(&mut self.sponge, kernel_input(blocks));
        self.add_to_block(tail);
    }

    fn finish(&mut self) -> Digest {
        // §B.2: the two bits that mark SHA-3, and the two ends of the padding.
        self.xor_byte(self.position, 0x06);
        self.xor_byte(self.sponge.rate - 1, 0x80);
        self.end_block();
        let mut digest = Digest::from_le_words::<8>(std::array::from_fn(|i| self.sponge.words[i]));
        digest.truncate(self.output_len());
        digest
    }

    fn block_len(&self) -> usize {
        self.sponge.rate
    }

    fn bytes_to_fill_block(&self) -> usize {
        match self.position {
            0 => 0,
            position => self.sponge.rate - position,
        }
    }
}
