//! Scalar assembly from the sha2-asm crate, which needs nothing beyond baseline x86-64.

use crate::engine::hash::kernel::ChainingValue;

pub fn sha256(state: &mut ChainingValue, blocks: &[u8]) {
    sha2_asm::compress256(state.words(), blocks.as_chunks().0);
}

pub fn sha512(state: &mut ChainingValue, blocks: &[u8]) {
    sha2_asm::compress512(state.words(), blocks.as_chunks().0);
}
