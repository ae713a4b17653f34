//! Assigns records to parts by the hash of a key field, for `sample -p -k` and `split -k`.
//!
//! No random numbers are involved, so a key lands in the same part in every file and every run.
//! [`KeyHasher`] maps the key to 64 bits, and [`KeyRanges`] maps those to a part.

use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::siphash::{SipHash, SipWidth};
use crate::engine::hash::{Computable, HashFunction, SipRounds};

/// Hashes keys with SipHash-2-4. Its own 128-bit key is the first half of the salt's SHA-256.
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

/// Divides the 64-bit hashes into consecutive ranges, one for each part.
pub struct KeyRanges {
    /// The exclusive end of each part's range, in rising order. An end may be 2^64.
    ends: Vec<u128>,
}

impl KeyRanges {
    /// Creates ranges that end at `boundaries`, which are rising fractions from 0 to 1. For
    /// example, `[0.8, 0.9]` gives the first part 80% of the hashes and the second 10%.
    pub fn new(boundaries: impl IntoIterator<Item = f64>) -> Self {
        let end = |boundary: f64| (boundary * (1u128 << 64) as f64).ceil() as u128;
        Self {
            ends: boundaries.into_iter().map(end).collect(),
        }
    }

    /// Returns the index of the part for `hash`, or the number of parts if it is beyond every
    /// range.
    #[inline]
    pub fn part(&self, hash: u64) -> usize {
        self.ends.partition_point(|&end| end <= hash.into())
    }
}
