//! Kernels for x86-64.

#[cfg(unix)]
pub mod asm;
pub mod avx2;
pub mod avx512;
pub mod highway;
pub mod md5;
mod opaque;
pub mod sha1_ni;
mod sha2_round;
mod sha2_single;
pub mod sha_ni;
pub mod siptree;

/// The byte shuffle that reverses each `W` of a vector, for vectors of up to 512 bits.
const fn byte_reversal<W>() -> [u8; 64] {
    let mut order = [0; 64];
    let mut i = 0;
    while i < order.len() {
        order[i] = ((i % 16) ^ (size_of::<W>() - 1)) as u8;
        i += 1;
    }
    order
}
