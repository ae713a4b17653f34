//! SipTreeHash, as google/highwayhash defines it: four SipHash lanes over interleaved words, and
//! a fifth state that combines their results.

use zeroize::Zeroize;

use super::{BlockHash, Digest, SipRounds, key_words};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::portable::sip::{self, SipState};
use crate::engine::hash::kernel::{SipTreeEntry, SipTreeState, Usable, tables};

#[derive(Clone)]
pub struct SipTreeHash {
    lanes: SipTreeState,
    combiner: SipState,
    rounds: SipRounds,
    kernel: Usable<SipTreeEntry>,
}

impl SipTreeHash {
    pub fn new(key: &[u8; 32], rounds: SipRounds, dispatch: Dispatch) -> Self {
        let key: [u64; 4] = key_words(key);
        let lanes = std::array::from_fn(|lane| {
            let lane_key = key[lane] ^ (4 + lane as u64);
            sip::start(lane_key, lane_key)
        });
        Self {
            lanes: sip::transpose(lanes),
            combiner: sip::start(key[0], key[1]),
            rounds,
            kernel: dispatch.best(tables::SIPTREE),
        }
    }

    /// Runs SipHash's finalisation on one state, and returns its 64-bit result.
    fn finalize(&self, mut state: SipState) -> u64 {
        state[2] ^= 0xff;
        sip::squeeze(&mut state, self.rounds.finalization)
    }
}

impl BlockHash for SipTreeHash {
    fn block_len(&self) -> usize {
        32
    }

    fn output_len(&self) -> usize {
        8
    }

    fn absorb(&mut self, blocks: &[u8]) {
        self.kernel.absorb(
            &mut self.lanes,
            blocks.as_chunks().0,
            self.rounds.compression,
        );
    }

    fn finish(&mut self, tail: &[u8], _length: u64) -> Digest {
        // The padding differs from SipHash's. The 0 to 3 bytes after the last multiple of four move
        // to the upper half of the block's last word, and the length byte counts only the tail.
        let (quads, odd) = tail.split_at(tail.len() & !3);
        let mut last = [0; 32];
        last[..quads.len()].copy_from_slice(quads);
        last[28..][..odd.len()].copy_from_slice(odd);
        last[31] = tail.len() as u8;
        self.absorb(&last);

        // The combiner absorbs the four results, without SipHash's usual final length word.
        let mut combiner = self.combiner;
        for lane in sip::transpose(self.lanes) {
            sip::absorb_word(&mut combiner, self.finalize(lane), self.rounds.compression);
        }
        Digest::from_le_words([self.finalize(combiner)])
    }
}

impl Drop for SipTreeHash {
    fn drop(&mut self) {
        self.lanes.zeroize();
        self.combiner.zeroize();
    }
}
