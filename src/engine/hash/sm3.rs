//! SM3 (GB/T 32905-2016), from the sm3 crate.

pub(super) use ::sm3::Sm3;
use ::sm3::digest::{FixedOutputReset, OutputSizeUser, Update};

use super::{Digest, StreamHash};
use crate::engine::hash::kernel::kernel_input;
use crate::engine::sys::volatile::VolatileBytes;

impl StreamHash for Sm3 {
    fn output_len(&self) -> usize {
        Self::output_size()
    }

    fn update(&mut self, bytes: VolatileBytes<'_>) {
        Update::update(self, kernel_input(bytes));
    }

    fn finish(&mut self) -> Digest {
        Digest::copy_of(&self.finalize_fixed_reset())
    }
}
