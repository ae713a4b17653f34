//! [`Hasher`] hashes one message incrementally, with any algorithm.

use super::state::{FunctionState, with_algorithm};
use super::{Digest, Midstate, StreamHash};
use crate::engine::hash::kernel::Compression;
use crate::engine::sys::volatile::VolatileBytes;

#[derive(Clone)]
pub struct Hasher(pub(super) FunctionState);

/// A group of algorithms whose messages can share the lanes of one kernel call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneFamily {
    /// All that are built on one compression function, such as SHA-224, SHA-256 and their HMACs.
    Compression(Compression),
    /// The SHA-3 with this block length.
    Sha3 { rate: u8 },
    /// BLAKE2b with any digest length.
    Blake2b,
}

impl Hasher {
    /// Appends `bytes` to the message. They may be a slice or mapped bytes.
    #[inline]
    pub fn update<'a>(&mut self, bytes: impl Into<VolatileBytes<'a>>) {
        self.update_volatile(bytes.into());
    }

    fn update_volatile(&mut self, bytes: VolatileBytes<'_>) {
        with_algorithm!(&mut self.0, state => state.update(bytes));
    }

    /// Continues the message with the bytes that `next` has hashed. Panics unless the function
    /// [combines ranges](super::HashFunction::combines_ranges). Both must be hashers of it.
    pub fn append(&mut self, next: &Self) {
        match (&mut self.0, &next.0) {
            (FunctionState::Crc(crc), FunctionState::Crc(next)) => crc.append(next),
            _ => unreachable!("no other function combines ranges"),
        }
    }

    pub fn finish(mut self) -> Digest {
        self.finish_in_place()
    }

    /// Like [`Self::finish`], but avoids moving the hasher, which must not be used afterwards.
    pub(in crate::engine) fn finish_in_place(&mut self) -> Digest {
        with_algorithm!(&mut self.0, state => state.finish())
    }

    /// Returns `None` if the algorithm has no lane kernels.
    #[inline]
    pub fn lane_family(&self) -> Option<LaneFamily> {
        Some(match &self.0 {
            FunctionState::MerkleDamgard(it) => LaneFamily::Compression(it.hash.compression),
            FunctionState::Hmac(it) => LaneFamily::Compression(it.hash.inner.compression),
            FunctionState::Sha3(it) => LaneFamily::Sha3 {
                rate: it.sponge.rate as u8,
            },
            FunctionState::Blake2b(_) => LaneFamily::Blake2b,
            _ => return None,
        })
    }

    /// Returns the unit in which a lane kernel takes this hasher's input.
    pub fn block_len(&self) -> usize {
        with_algorithm!(&self.0, state => state.block_len())
    }

    /// Returns how many more bytes would complete the unfinished block, or 0 if there is none.
    pub fn bytes_to_fill_block(&self) -> usize {
        with_algorithm!(&self.0, state => state.bytes_to_fill_block())
    }

    /// Returns the state in a form that can be stored, or `None` if the function is keyed or not
    /// resumable, or the hasher is not at a block boundary.
    pub fn midstate(&self) -> Option<Midstate> {
        match &self.0 {
            FunctionState::MerkleDamgard(it) if it.bytes_to_fill_block() == 0 => Some(
                Midstate::new(it.hash.algorithm.resumable()?, it.length, &it.hash.value),
            ),
            _ => None,
        }
    }
}
