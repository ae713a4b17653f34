//! Scalar assembly from the sha2-asm crate, which needs nothing beyond baseline x86-64.

pub fn sha256(state: &mut [u32; 8], blocks: &[u8]) {
    sha2_asm::compress256(state, blocks.as_chunks().0);
}

pub fn sha512(state: &mut [u64; 8], blocks: &[u8]) {
    sha2_asm::compress512(state, blocks.as_chunks().0);
}
