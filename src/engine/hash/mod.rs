//! The hash functions, the CPU-specific code that computes them, and the random generators built on
//! them. This layer works on bytes in memory, and opens no files.
//!
//! Most callers need two types. A [`HashFunction`] is an algorithm with its key, parameters and
//! kernel already chosen. A [`Hasher`] is one message being hashed by that function, and finishes
//! with a [`Digest`]. None of them allocates, except for XXH3 and a CRC's first use.
//!
//! From the bottom up:
//!
//! 1. [`kernel`] has the inner loops, one for each algorithm and instruction set. A kernel takes
//!    whole blocks and updates a state. All of this layer's `unsafe` code is there.
//! 2. [`dispatch`] selects the kernels that the CPU and `--backend` allow. A function picks its
//!    kernel when it is created, so nothing is decided for each block.
//! 3. One module for each construction adds keying, buffering, padding and finalisation, through
//!    the traits in [`stream`]: [`merkle_damgard`] (MD5, SHA-1 and SHA-2, with the IVs in
//!    [`initial`]), [`sha3`], [`blake2b`], [`crc`], [`unix_sum`], [`hmac`], [`siphash`],
//!    [`siptree`] and [`highway`]. [`sm3`] and [`xxhash`] wrap crates.
//! 4. [`algorithm`] is the table of unkeyed algorithms, and [`capability`] says what each can do.
//! 5. [`state`] wraps the constructions in one enum, on which [`function`] and [`hasher`] are
//!    built. A [`Midstate`] saves an unkeyed hasher so that it can be resumed, as checkpoints do.
//! 6. [`lanes`] hashes several messages with one kernel call, each in its own *lane*, and
//!    [`selector`] picks that kernel. The scheduler uses them for files, and [`batch`] for short
//!    messages in memory.
//! 7. [`drbg`] is HMAC-DRBG, a CSPRNG. [`random`] uses it to turn a seed into the reproducible
//!    streams behind `sample`, `split`, `shuffle` and `draw`.
//!
//! A *compression function* is the core of MD5, SHA-1 or SHA-2: it mixes one block into a
//! fixed-size state, the *chaining value*. A *run* is a slice of whole blocks from one message, and
//! a *tail* is the end of a message, which still needs padding.

mod algorithm;
mod batch;
mod blake2b;
mod capability;
mod crc;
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
mod merkle_damgard;
pub mod midstate;
pub mod random;
mod selector;
mod sha3;
pub mod siphash;
pub mod siptree;
mod sm3;
mod state;
mod stream;
mod unix_sum;
mod xxhash;

pub use crate::engine::hash::kernel::{Compression, SipRounds};
pub use algorithm::Algorithm;
pub use batch::MessageBatch;
pub use capability::{Computable, Keyable, Resumable};
pub use digest::Digest;
pub use function::HashFunction;
pub use hasher::{Hasher, LaneFamily};
pub use highway::HighwayWidth;
pub use midstate::Midstate;
pub use selector::KernelSelector;
pub use siphash::SipWidth;
use stream::{BlockHash, StreamHash};

/// Reads a key as `N` little-endian words.
fn key_words<const N: usize>(key: &[u8]) -> [u64; N] {
    let words = key.as_chunks().0;
    std::array::from_fn(|i| u64::from_le_bytes(words[i]))
}
