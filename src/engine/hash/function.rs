//! [`HashFunction`]: any algorithm with its key and kernel chosen. Callers pass this one type
//! around, so reading, scheduling and output are written once for all algorithms.

use super::highway::HighwayHash;
use super::hmac::Hmac;
use super::plain::PlainHash;
use super::siphash::SipHash;
use super::siptree::SipTreeHash;
use super::state::{FunctionState, with_algorithm};
use super::{BlockHash, Computable, Digest, Hasher, HighwayWidth, Midstate, SipRounds, SipWidth};
use crate::engine::hash::dispatch::Dispatch;

/// A hash function in its initial state. Each message starts from a copy, so a key is processed
/// only once.
#[derive(Clone)]
pub struct HashFunction(pub(super) FunctionState);

impl HashFunction {
    /// Creates an unkeyed hash function.
    pub fn plain(algorithm: Computable, dispatch: Dispatch) -> Self {
        Self(FunctionState::Plain(PlainHash::new(algorithm, dispatch)))
    }

    pub fn hmac(algorithm: Computable, key: &[u8], dispatch: Dispatch) -> Self {
        Self(FunctionState::Hmac(Hmac::new(
            &PlainHash::new(algorithm, dispatch),
            key,
        )))
    }

    /// Creates SipHash. Its digest is the reference implementation's output bytes: little-endian
    /// words.
    pub fn siphash(key: &[u8; 16], rounds: SipRounds, width: SipWidth) -> Self {
        Self(FunctionState::Sip(SipHash::new(key, rounds, width)))
    }

    /// Creates SipTreeHash. Its digest is the 64-bit result as little-endian bytes.
    pub fn siptree(key: &[u8; 32], rounds: SipRounds, dispatch: Dispatch) -> Self {
        Self(FunctionState::SipTree(SipTreeHash::new(
            key, rounds, dispatch,
        )))
    }

    /// Creates HighwayHash. Its digest is the result's words in order, each as little-endian bytes.
    pub fn highway(key: &[u8; 32], width: HighwayWidth, dispatch: Dispatch) -> Self {
        Self(FunctionState::Highway(HighwayHash::new(
            key, width, dispatch,
        )))
    }

    pub fn output_len(&self) -> usize {
        with_algorithm!(&self.0, state => state.output_len())
    }

    /// Returns the algorithm of an unkeyed function, or `None` for a keyed one.
    pub fn algorithm(&self) -> Option<Computable> {
        match &self.0 {
            FunctionState::Plain(hash) => Some(hash.algorithm),
            _ => None,
        }
    }

    /// Calls [`Hmac::iterate`]. Panics unless this function was created by [`Self::hmac`].
    pub(in crate::engine) fn iterate_hmac(
        &self,
        value: &mut [u8],
        output: &mut [u8],
        dispatch: Dispatch,
    ) {
        match &self.0 {
            FunctionState::Hmac(hmac) => hmac.iterate(value, output, dispatch),
            _ => unreachable!("only the DRBG calls this, with its HMAC"),
        }
    }

    /// Returns a hasher for a message that arrives incrementally.
    pub fn hasher(&self) -> Hasher {
        Hasher::new(self.0.clone(), 0)
    }

    /// Returns a hasher that continues a message from `midstate`, or `None` if this function is
    /// keyed or has a different algorithm.
    pub fn resume(&self, midstate: &Midstate) -> Option<Hasher> {
        match &self.0 {
            FunctionState::Plain(hash) if hash.algorithm == midstate.algorithm() => {
                let mut hash = hash.clone();
                hash.value = midstate.value();
                Some(Hasher::new(FunctionState::Plain(hash), midstate.offset()))
            }
            _ => None,
        }
    }

    /// Hashes a message that is all in memory.
    #[inline]
    pub fn digest(&self, message: &[u8]) -> Digest {
        with_algorithm!(&self.0, state => state.digest(message))
    }
}

/// Omits the state, since a keyed state is as secret as its key.
impl std::fmt::Debug for HashFunction {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("HashFunction")
            .finish_non_exhaustive()
    }
}
