//! MD5, SHA-1 and the SHA-2 family, which share the Merkle–Damgård construction. One type serves
//! them all, since they differ only in their compression function, initial value and digest length.

use super::{BlockHash, Computable, Digest};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{ChainingValue, CompressEntry, Compression, Usable};

/// A chaining value and the kernel that advances it.
#[derive(Clone)]
pub(super) struct MerkleDamgard {
    pub value: ChainingValue,
    pub algorithm: Computable,
    pub compression: Compression,
    pub kernel: Usable<CompressEntry>,
}

impl MerkleDamgard {
    pub fn new(algorithm: Computable, dispatch: Dispatch) -> Self {
        let (compression, value) = algorithm.merkle_damgard();
        Self {
            value,
            algorithm,
            compression,
            kernel: dispatch.best(compression.kernels()),
        }
    }

    /// Returns the chaining value as bytes, not yet truncated to the digest length.
    #[inline]
    pub fn to_bytes(&self) -> [u8; Digest::MAX_LEN] {
        self.compression.encode(&self.value)
    }
}

impl BlockHash for MerkleDamgard {
    #[inline]
    fn block_len(&self) -> usize {
        self.compression.block_len()
    }

    fn output_len(&self) -> usize {
        self.algorithm.digest_len()
    }

    #[inline]
    fn absorb(&mut self, blocks: &[u8]) {
        self.kernel.compress(&mut self.value, blocks);
    }

    fn finish(&mut self, tail: &[u8], length: u64) -> Digest {
        let mut buffer = [0; 256];
        buffer[..tail.len()].copy_from_slice(tail);
        self.absorb(self.compression.pad(&mut buffer, tail.len(), length));
        Digest::new(self.to_bytes(), self.output_len())
    }
}
