//! The hash functions, the CPU-specific code that computes them, and the random generators built on
//! them. This layer works on bytes in memory, and opens no files.
//!
//! Most callers need two types. A [`HashFunction`] is an algorithm with its key, parameters and
//! kernel already chosen. A [`Hasher`] is one message being hashed by that function, and finishes
//! with a [`Digest`]. None of them allocates.
//!
//! From the bottom up:
//!
//! 1. [`kernel`] has the inner loops, one for each algorithm and instruction set. A kernel takes
//!    whole blocks and updates a state. All of this layer's `unsafe` code is there.
//! 2. [`dispatch`] selects the kernels that the CPU and `--backend` allow. A function picks its
//!    kernel when it is created, so nothing is decided for each block.
//! 3. [`plain`] (MD5, SHA-1 and SHA-2), [`hmac`], [`siphash`], [`siptree`] and [`highway`] add
//!    keying, padding and finalisation, each by implementing [`BlockHash`]. [`algorithm`] is the
//!    table of unkeyed algorithms, and [`initial`] has their initial values.
//! 4. [`state`] wraps those five in one enum, on which [`function`] and [`hasher`] are built. A
//!    [`Midstate`] saves an unkeyed hasher so that it can be resumed, as checkpoints do.
//! 5. [`lanes`] hashes several messages with one kernel call, each in its own *lane*. The scheduler
//!    uses it for files, and [`batch`] for short messages in memory.
//! 6. [`drbg`] is HMAC-DRBG, a CSPRNG. [`random`] uses it to turn a seed into the reproducible
//!    streams behind `sample`, `split` and `draw`.
//!
//! A *compression function* is the core of MD5, SHA-1 or SHA-2: it mixes one block into a
//! fixed-size state, the *chaining value*. A *run* is a slice of whole blocks from one message, and
//! a *tail* is the end of a message, which still needs padding.

mod algorithm;
mod batch;
mod digest;
pub mod dispatch;
pub mod drbg;
mod function;
mod hasher;
pub mod highway;
mod hmac;
mod initial;
#[allow(unsafe_code, reason = "intrinsics and calls into feature-gated code")]
pub mod kernel;
mod lanes;
pub mod midstate;
mod plain;
pub mod random;
pub mod siphash;
pub mod siptree;
mod state;

pub use crate::engine::hash::kernel::{Compression, SipRounds};
pub use algorithm::{Algorithm, Computable};
pub use batch::MessageBatch;
pub use digest::Digest;
pub use function::HashFunction;
pub use hasher::Hasher;
pub use highway::HighwayWidth;
pub use lanes::KernelSelector;
pub use midstate::Midstate;
pub use siphash::SipWidth;

/// A hash algorithm that consumes whole blocks. [`Hasher`] buffers partial blocks for it.
trait BlockHash: Clone {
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

/// Reads a key as `N` little-endian words.
fn key_words<const N: usize>(key: &[u8]) -> [u64; N] {
    let words = key.as_chunks().0;
    std::array::from_fn(|i| u64::from_le_bytes(words[i]))
}
