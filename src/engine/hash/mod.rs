//! The hash functions, behind one streaming interface.
//!
//! A [`HashFunction`] is an algorithm with its key, parameters and kernel already chosen. A
//! [`Hasher`] is one message on its way through it. Neither allocates.

mod algorithm;
mod batch;
mod digest;
mod function;
mod hasher;
pub mod highway;
mod hmac;
mod initial;
mod lanes;
pub mod midstate;
mod plain;
pub mod siphash;
pub mod siptree;
mod state;

pub use crate::engine::kernel::{Compression, SipRounds};
pub use algorithm::{Algorithm, Computable};
pub use batch::MessageBatch;
pub use digest::Digest;
pub use function::HashFunction;
pub use hasher::Hasher;
pub use highway::HighwayWidth;
pub use lanes::Plans;
pub use midstate::Midstate;
pub use siphash::SipWidth;

/// What an algorithm provides. Buffering is [`Hasher`]'s job.
trait BlockHash: Clone {
    /// A power of two, at most 128.
    fn block_len(&self) -> usize;

    fn output_len(&self) -> usize;

    /// Takes in any number of whole blocks.
    fn absorb(&mut self, blocks: &[u8]);

    /// Pads `tail`, which is shorter than a block and ends a message of `length` bytes.
    /// The state is of no further use.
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

/// Reads a key as `N` little-endian words.
fn key_words<const N: usize>(key: &[u8]) -> [u64; N] {
    let words = key.as_chunks().0;
    std::array::from_fn(|i| u64::from_le_bytes(words[i]))
}
