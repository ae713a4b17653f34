//! HMAC (FIPS 198-1) over SHA-2, kept as the two states that follow the padded key.

use zeroize::{Zeroize, Zeroizing};

use super::sha2::{Sha2, pad};
use super::{BlockHash, Digest};
use crate::engine::dispatch::Dispatch;
use crate::engine::kernel::{Word, tables};

const INNER_PAD: u8 = 0x36;
const OUTER_PAD: u8 = 0x5c;

#[derive(Clone)]
pub struct Hmac<W: Word> {
    pub(super) inner: Sha2<W>,
    outer: Sha2<W>,
}

impl<W: Word> Hmac<W> {
    /// `hash` is the underlying function in its initial state.
    pub fn new(hash: &Sha2<W>, key: &[u8]) -> Self {
        // Steps 1 to 3: K0 is the key, hashed if it is longer than a block, then zero-filled.
        let mut k0 = Zeroizing::new([0; 128]);
        if key.len() > W::BLOCK_LEN {
            let mut hashed = hash.digest(key);
            k0[..hashed.len()].copy_from_slice(&hashed);
            hashed.zeroize();
        } else {
            k0[..key.len()].copy_from_slice(key);
        }
        let after_padded_key = |pad: u8| {
            let block = Zeroizing::new(k0.map(|byte| byte ^ pad));
            let mut state = hash.clone();
            state.absorb(&block[..W::BLOCK_LEN]);
            state
        };
        Self {
            inner: after_padded_key(INNER_PAD),
            outer: after_padded_key(OUTER_PAD),
        }
    }

    /// Sets `value` to its own tag again and again, and fills `output` with the successive
    /// values. The last is cut short if need be. `value` is as long as a tag.
    ///
    /// This is the inner loop of HMAC-DRBG. Both hashes of each tag take one block with the same
    /// padding, so that is laid out only once.
    pub fn iterate(&self, value: &mut [u8], output: &mut [u8]) {
        let len = value.len();
        let mut buffer = Zeroizing::new([0; 256]);
        buffer[..len].copy_from_slice(value);
        let block = pad::<W>(&mut buffer, len, (W::BLOCK_LEN + len) as u64);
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
}

impl Hmac<u32> {
    /// [`Self::iterate`], with the whole tags from a kernel made for it if there is one.
    pub fn iterate_fast(&self, value: &mut [u8], mut output: &mut [u8], dispatch: Dispatch) {
        if let Some(kernel) = dispatch.candidates(tables::HMAC_CHAIN).next()
            && let Ok(value) = <&mut [u8; 32]>::try_from(&mut *value)
        {
            let tags;
            (tags, output) = output.as_chunks_mut();
            kernel.chain(
                &Zeroizing::new([self.inner.words, self.outer.words]),
                value,
                tags,
            );
        }
        if !output.is_empty() {
            self.iterate(value, output);
        }
    }
}

impl<W: Word> BlockHash for Hmac<W> {
    const BLOCK_LEN: usize = W::BLOCK_LEN;

    fn output_len(&self) -> usize {
        self.inner.output_len()
    }

    fn absorb(&mut self, blocks: &[u8]) {
        self.inner.absorb(blocks);
    }

    fn finish(&mut self, tail: &[u8], length: u64) -> Digest {
        let key_len = W::BLOCK_LEN as u64;
        let inner = self.inner.finish(tail, key_len + length);
        self.outer.finish(&inner, key_len + inner.len() as u64)
    }
}

impl<W: Word> Drop for Hmac<W> {
    fn drop(&mut self) {
        self.inner.words.zeroize();
        self.outer.words.zeroize();
    }
}
