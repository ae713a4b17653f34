//! [`HashFunction`]: any algorithm with its key and kernel chosen. Callers pass this one type
//! around, so reading, scheduling and output are written once for all algorithms.

use super::algorithm::Definition;
use super::blake2b::Blake2b;
use super::crc::Crc;
use super::highway::HighwayHash;
use super::hmac::Hmac;
use super::merkle_damgard::MerkleDamgard;
use super::sha3::Sha3;
use super::siphash::SipHash;
use super::siptree::SipTreeHash;
use super::sm3::Sm3;
use super::state::{FunctionState, with_algorithm};
use super::stream::Buffered;
use super::unix_sum::UnixSum;
use super::xxhash::XxHash;
use super::{
    Computable, Digest, Hasher, HighwayWidth, Keyable, Midstate, Resumable, SipRounds, SipWidth,
    StreamHash,
};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::KernelSet;

/// A hash function in its initial state. Each message starts from a copy, so a key is processed
/// only once.
#[derive(Clone)]
pub struct HashFunction {
    pub(super) initial: FunctionState,
    /// `None` for a keyed function.
    algorithm: Option<Computable>,
}

impl HashFunction {
    /// Creates an unkeyed hash function.
    pub fn plain(algorithm: Computable, dispatch: Dispatch) -> Self {
        let digest_len = algorithm.digest_len();
        let initial = match algorithm.definition() {
            Definition::MerkleDamgard(..) => {
                FunctionState::MerkleDamgard(Buffered::new(MerkleDamgard::new(algorithm, dispatch)))
            }
            Definition::Sha3 => FunctionState::Sha3(Sha3::new(digest_len, dispatch)),
            Definition::Blake2b => FunctionState::Blake2b(Blake2b::new(digest_len)),
            Definition::Sm3 => FunctionState::Sm3(Sm3::default()),
            Definition::Crc(model) => FunctionState::Crc(Crc::new(model, dispatch)),
            Definition::XxHash(kind) => FunctionState::XxHash(XxHash::new(kind)),
            Definition::UnixSum(kind) => FunctionState::UnixSum(UnixSum::new(kind)),
        };
        let algorithm = Some(algorithm);
        Self { initial, algorithm }
    }

    pub fn hmac(algorithm: Keyable, key: &[u8], dispatch: Dispatch) -> Self {
        let hmac = Hmac::new(&MerkleDamgard::new(*algorithm, dispatch), key);
        Self::keyed(FunctionState::Hmac(Buffered::new(hmac)))
    }

    /// Creates SipHash. Its digest is the reference implementation's output bytes: little-endian
    /// words.
    pub fn siphash(key: &[u8; 16], rounds: SipRounds, width: SipWidth) -> Self {
        let hash = SipHash::new(key, rounds, width);
        Self::keyed(FunctionState::Sip(Buffered::new(hash)))
    }

    /// Creates SipTreeHash. Its digest is the 64-bit result as little-endian bytes.
    pub fn siptree(key: &[u8; 32], rounds: SipRounds, dispatch: Dispatch) -> Self {
        let hash = SipTreeHash::new(key, rounds, dispatch);
        Self::keyed(FunctionState::SipTree(Buffered::new(hash)))
    }

    /// Creates HighwayHash. Its digest is the result's words in order, each as little-endian bytes.
    pub fn highway(key: &[u8; 32], width: HighwayWidth, dispatch: Dispatch) -> Self {
        let hash = HighwayHash::new(key, width, dispatch);
        Self::keyed(FunctionState::Highway(Buffered::new(hash)))
    }

    fn keyed(initial: FunctionState) -> Self {
        let algorithm = None;
        Self { initial, algorithm }
    }

    pub fn output_len(&self) -> usize {
        with_algorithm!(&self.initial, state => state.output_len())
    }

    /// Returns the algorithm of an unkeyed function, or `None` for a keyed one.
    pub fn algorithm(&self) -> Option<Computable> {
        self.algorithm
    }

    /// Returns the algorithm, if this function can be resumed from a checkpoint.
    pub fn resumable(&self) -> Option<Resumable> {
        self.algorithm()?.resumable()
    }

    /// Whether the ranges of a message can be hashed separately, and then joined with
    /// [`Hasher::append`].
    pub fn combines_ranges(&self) -> bool {
        matches!(self.initial, FunctionState::Crc(_))
    }

    /// Returns the set that this function's kernels come from.
    pub fn kernel_set(&self) -> KernelSet {
        match &self.initial {
            FunctionState::MerkleDamgard(it) => KernelSet::Compression(it.hash.compression),
            FunctionState::Hmac(it) => KernelSet::Compression(it.hash.inner.compression),
            FunctionState::Sip(_) => KernelSet::Sip,
            FunctionState::SipTree(_) => KernelSet::SipTree,
            FunctionState::Highway(_) => KernelSet::Highway,
            FunctionState::Sha3(_) => KernelSet::Sha3,
            FunctionState::Blake2b(_) => KernelSet::Blake2b,
            FunctionState::Sm3(_) => KernelSet::Sm3,
            FunctionState::Crc(_) => KernelSet::Crc,
            FunctionState::XxHash(_) => KernelSet::XxHash,
            FunctionState::UnixSum(_) => KernelSet::UnixSum,
        }
    }

    /// Calls [`Hmac::iterate`]. Panics unless this function was created by [`Self::hmac`].
    pub(in crate::engine) fn iterate_hmac(
        &self,
        value: &mut [u8],
        output: &mut [u8],
        dispatch: Dispatch,
    ) {
        match &self.initial {
            FunctionState::Hmac(hmac) => hmac.hash.iterate(value, output, dispatch),
            _ => unreachable!("only the DRBG calls this, with its HMAC"),
        }
    }

    /// Returns a hasher for a message that arrives incrementally.
    pub fn hasher(&self) -> Hasher {
        Hasher(self.initial.clone())
    }

    /// Returns a hasher that continues a message from `midstate`, or `None` if this function is
    /// keyed or has a different algorithm.
    pub fn resume(&self, midstate: &Midstate) -> Option<Hasher> {
        match &self.initial {
            FunctionState::MerkleDamgard(it) if it.hash.algorithm == *midstate.algorithm() => {
                let mut resumed = it.clone();
                (resumed.hash.value, resumed.length) = (midstate.value(), midstate.offset());
                Some(Hasher(FunctionState::MerkleDamgard(resumed)))
            }
            _ => None,
        }
    }

    /// Hashes a message that is all in memory.
    #[inline]
    pub fn digest(&self, message: &[u8]) -> Digest {
        with_algorithm!(&self.initial, state => state.digest(message))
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
