//! SipHash-C-D with a 64-bit or 128-bit result: keying, padding and finalisation. C is the number
//! of rounds for each message word, and D for each result word. The rounds are in [`sip`].

use zeroize::Zeroize;

use super::{BlockHash, Digest, SipRounds, key_words};
use crate::engine::hash::kernel::portable::sip::{self, SipState};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SipWidth {
    Bits64,
    Bits128,
}

#[derive(Clone)]
pub struct SipHash {
    state: SipState,
    rounds: SipRounds,
    width: SipWidth,
}

/// Evaluates `$body` with `$rounds` bound to `$value`. For SipHash-2-4 and SipHash-1-3 it is bound
/// to a constant, so that the compiler unrolls the rounds.
macro_rules! unrolled {
    ($value:expr, $rounds:ident => $body:expr) => {
        match $value {
            SipRounds::STANDARD => {
                let $rounds = SipRounds::STANDARD;
                $body
            }
            SipRounds::FAST => {
                let $rounds = SipRounds::FAST;
                $body
            }
            $rounds => $body,
        }
    };
}

impl SipHash {
    pub fn new(key: &[u8; 16], rounds: SipRounds, width: SipWidth) -> Self {
        let [k0, k1] = key_words(key);
        let mut state = sip::start(k0, k1);
        if width == SipWidth::Bits128 {
            state[1] ^= 0xee;
        }
        Self {
            state,
            rounds,
            width,
        }
    }

    /// Hashes `message`, and returns the first 64 bits of the result as an integer.
    #[inline]
    pub fn hash64(&self, message: &[u8]) -> u64 {
        self.words(message)[0]
    }

    #[inline(always)]
    fn words(&self, message: &[u8]) -> [u64; 2] {
        let (words, tail) = message.as_chunks();
        unrolled!(self.rounds, rounds => {
            let mut state = self.state;
            sip::absorb(&mut state, words, rounds.compression);
            self.finalize(state, tail, message.len() as u64, rounds)
        })
    }

    /// Absorbs the tail and the length, and returns the result. The second word is 0 for a 64-bit
    /// hash.
    #[inline(always)]
    fn finalize(
        &self,
        mut state: SipState,
        tail: &[u8],
        length: u64,
        rounds: SipRounds,
    ) -> [u64; 2] {
        sip::absorb_word(
            &mut state,
            length << 56 | read_short(tail),
            rounds.compression,
        );
        state[2] ^= match self.width {
            SipWidth::Bits64 => 0xff,
            SipWidth::Bits128 => 0xee,
        };
        let first = sip::squeeze(&mut state, rounds.finalization);
        if self.width == SipWidth::Bits64 {
            return [first, 0];
        }
        state[1] ^= 0xdd;
        [first, sip::squeeze(&mut state, rounds.finalization)]
    }

    #[inline]
    fn to_digest(&self, words: [u64; 2]) -> Digest {
        let mut digest = Digest::from_le_words(words);
        digest.truncate(self.output_len());
        digest
    }
}

/// Reads up to seven bytes as a little-endian integer, with overlapping loads instead of a loop.
#[inline(always)]
fn read_short(bytes: &[u8]) -> u64 {
    let len = bytes.len();
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u64::from(u32::from_le_bytes(*first))
            | u64::from(u32::from_le_bytes(*last)) << (8 * (len - 4))
    } else if len > 0 {
        let in_place = |i: usize| u64::from(bytes[i]) << (8 * i);
        in_place(0) | in_place(len / 2) | in_place(len - 1)
    } else {
        0
    }
}

impl BlockHash for SipHash {
    fn block_len(&self) -> usize {
        8
    }

    fn output_len(&self) -> usize {
        match self.width {
            SipWidth::Bits64 => 8,
            SipWidth::Bits128 => 16,
        }
    }

    fn absorb(&mut self, blocks: &[u8]) {
        let words = blocks.as_chunks().0;
        unrolled!(self.rounds, rounds => sip::absorb(&mut self.state, words, rounds.compression));
    }

    fn finish(&mut self, tail: &[u8], length: u64) -> Digest {
        self.to_digest(self.finalize(self.state, tail, length, self.rounds))
    }

    /// Overrides the default so that the state stays in registers. Moving it through memory would
    /// be most of the cost of a short message.
    #[inline(never)]
    fn digest(&self, message: &[u8]) -> Digest {
        self.to_digest(self.words(message))
    }
}

impl Drop for SipHash {
    fn drop(&mut self) {
        self.state.zeroize();
    }
}
