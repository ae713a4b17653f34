//! HMAC (FIPS 198-1).
//!
//! The key is not stored. [`Hmac`] holds the inner and outer hash states after each has absorbed
//! its padded key block, so the key is processed once for any number of messages.

use zeroize::{Zeroize, Zeroizing};

use super::merkle_damgard::MerkleDamgard;
use super::{BlockHash, Digest};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{Compression, tables};

const INNER_PAD: u8 = 0x36;
const OUTER_PAD: u8 = 0x5c;

#[derive(Clone)]
pub(super) struct Hmac {
    pub inner: MerkleDamgard,
    pub outer: MerkleDamgard,
}

impl Hmac {
    /// Keys an HMAC. `hash` is the underlying function in its initial state.
    pub fn new(hash: &MerkleDamgard, key: &[u8]) -> Self {
        // Steps 1 to 3: K0 is the key, hashed if it is longer than a block, then zero-filled.
        let mut k0 = Zeroizing::new([0; 128]);
        if key.len() > hash.block_len() {
            let mut hashed = hash.digest(key);
            k0[..hashed.len()].copy_from_slice(&hashed);
            hashed.zeroize();
        } else {
            k0[..key.len()].copy_from_slice(key);
        }
        let after_padded_key = |pad: u8| {
            let block = Zeroizing::new(k0.map(|byte| byte ^ pad));
            let mut state = hash.clone();
            state.absorb(&block[..hash.block_len()]);
            state
        };
        Self {
            inner: after_padded_key(INNER_PAD),
            outer: after_padded_key(OUTER_PAD),
        }
    }

    /// Repeats `value = HMAC(value)`, and fills `output` with the successive values, truncating the
    /// last to fit. `value` must be as long as a tag.
    ///
    /// This is the inner loop of HMAC-DRBG. The inner and outer hashes each take one block with the
    /// same padding, so the padding is written only once.
    fn iterate_by_blocks(&self, value: &mut [u8], output: &mut [u8]) {
        let len = value.len();
        let mut buffer = Zeroizing::new([0; 256]);
        buffer[..len].copy_from_slice(value);
        let block = self
            .inner
            .compression
            .pad(&mut *buffer, len, (self.block_len() + len) as u64);
        for piece in output.chunks_mut(len) {
            for start in [&self.inner, &self.outer] {
                let mut state = start.clone();
                state.absorb(block);
                block[..len].copy_from_slice(&state.to_bytes()[..len]);
            }
            piece.copy_from_slice(&block[..piece.len()]);
        }
        value.copy_from_slice(&block[..len]);
    }

    /// Does the same as [`Self::iterate_by_blocks`], but computes the whole tags with a dedicated
    /// kernel if one is available.
    pub fn iterate(&self, value: &mut [u8], mut output: &mut [u8], dispatch: Dispatch) {
        if self.inner.compression == Compression::Sha256
            && let Some(kernel) = dispatch.candidates(tables::HMAC_CHAIN).next()
            && let Ok(value) = <&mut [u8; 32]>::try_from(&mut *value)
        {
            let tags;
            (tags, output) = output.as_chunks_mut();
            kernel.chain(
                &Zeroizing::new([self.inner.value, self.outer.value]),
                value,
                tags,
            );
        }
        if !output.is_empty() {
            self.iterate_by_blocks(value, output);
        }
    }
}

impl BlockHash for Hmac {
    fn block_len(&self) -> usize {
        self.inner.block_len()
    }

    fn output_len(&self) -> usize {
        self.inner.output_len()
    }

    fn absorb(&mut self, blocks: &[u8]) {
        self.inner.absorb(blocks);
    }

    fn finish(&mut self, tail: &[u8], length: u64) -> Digest {
        let key_len = self.block_len() as u64;
        let inner = self.inner.finish(tail, key_len + length);
        self.outer.finish(&inner, key_len + inner.len() as u64)
    }
}

impl Drop for Hmac {
    fn drop(&mut self) {
        self.inner.value.zeroize();
        self.outer.value.zeroize();
    }
}
