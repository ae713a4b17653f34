//! BLAKE2b (RFC 7693), from the blake2b_simd crate. The crate does its own buffering, chooses its own
//! instructions, and can advance several messages at once.

use super::{Digest, StreamHash};
use crate::engine::hash::kernel::kernel_input;
use crate::engine::sys::volatile::VolatileBytes;

#[derive(Clone)]
pub(super) struct Blake2b {
    pub state: blake2b_simd::State,
    digest_len: usize,
}

impl Blake2b {
    pub fn new(digest_len: usize) -> Self {
        let state = blake2b_simd::Params::new()
            .hash_length(digest_len)
            .to_state();
        Self { state, digest_len }
    }
}

impl StreamHash for Blake2b {
    fn output_len(&self) -> usize {
        self.digest_len
    }

    fn update(&mut self, bytes: VolatileBytes<'_>) {
        self.state.update(kernel_input(bytes));
    }

    fn finish(&mut self) -> Digest {
        Digest::copy_of(self.state.finalize().as_bytes())
    }
}
