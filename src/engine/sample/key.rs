//! The keyed rule: a hash of a record's key, and not chance, decides where it goes.

use crate::engine::dispatch::Dispatch;
use crate::engine::hash::siphash::{SipHash, SipWidth};
use crate::engine::hash::{Computable, HashFunction, SipRounds};

/// Maps a key to the number that decides it: SipHash-2-4 under a key made from the salt.
#[derive(Clone)]
pub struct KeyHasher(SipHash);

impl KeyHasher {
    pub fn new(salt: &[u8], dispatch: Dispatch) -> Self {
        let digest = HashFunction::plain(Computable::SHA256, dispatch).digest(salt);
        let key = std::array::from_fn(|index| digest[index]);
        Self(SipHash::new(&key, SipRounds::STANDARD, SipWidth::Bits64))
    }

    #[inline]
    pub fn hash(&self, value: &[u8]) -> u64 {
        self.0.hash64(value)
    }
}

/// Divides the hashes into runs, one for each part.
pub struct KeyRanges {
    /// Each part takes the hashes below its end that no earlier one has. The last may be 2^64.
    ends: Vec<u128>,
}

impl KeyRanges {
    /// `boundaries` rise from 0 to 1.
    pub fn new(boundaries: impl IntoIterator<Item = f64>) -> Self {
        let end = |boundary: f64| (boundary * (1u128 << 64) as f64).ceil() as u128;
        Self {
            ends: boundaries.into_iter().map(end).collect(),
        }
    }

    /// One past the last part, for a hash beyond every boundary.
    #[inline]
    pub fn part(&self, hash: u64) -> usize {
        self.ends.partition_point(|&end| end <= hash.into())
    }
}
