//! The two 16-bit checksums of the Unix `sum` command. Each digest is the sum as a big-endian
//! integer.

use super::{Digest, StreamHash};
use crate::engine::sys::volatile::VolatileBytes;

#[derive(Clone, Copy)]
pub(super) enum UnixSumKind {
    /// `sum -r`: rotates the sum right by one bit before adding each byte.
    Bsd,
    /// `sum -s`: adds up the bytes modulo 2^32, and then folds that to 16 bits.
    SystemV,
}

#[derive(Clone)]
pub(super) struct UnixSum {
    kind: UnixSumKind,
    sum: u32,
}

impl UnixSum {
    pub fn new(kind: UnixSumKind) -> Self {
        Self { kind, sum: 0 }
    }
}

impl StreamHash for UnixSum {
    fn output_len(&self) -> usize {
        2
    }

    fn update(&mut self, bytes: VolatileBytes<'_>) {
        let rotate_and_add = |sum: u16, byte: u8| sum.rotate_right(1).wrapping_add(byte.into());
        let add = |sum: u32, byte: u8| sum.wrapping_add(byte.into());
        self.sum = match self.kind {
            UnixSumKind::Bsd => bytes.iter().fold(self.sum as u16, rotate_and_add).into(),
            UnixSumKind::SystemV => bytes.iter().fold(self.sum, add),
        };
    }

    fn finish(&mut self) -> Digest {
        // The second addition takes in the carry of the first. BSD's sum has no high half.
        let add_halves = |sum: u32| (sum & 0xffff) + (sum >> 16);
        Digest::copy_of(&(add_halves(add_halves(self.sum)) as u16).to_be_bytes())
    }
}
