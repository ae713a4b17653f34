//! Kernels for x86-64.
//!
//! - [`sha_ni`] and [`sha1_ni`] use the SHA extensions.
//! - [`avx2`] and [`avx512`] implement the vector trait for the lane kernels. They also define
//!   single-stream SHA-2 kernels from [`sha2_single`] and [`sha2_round`].
//! - `asm` and [`md5`] are scalar, and run on any x86-64 CPU.
//! - [`crc`] uses carry-less multiplication.
//! - [`highway`] and [`siptree`] are the keyed hashes.
//! - [`opaque`] has the optimisation barriers that fix the order of additions.

#[cfg(unix)]
pub mod asm;
pub mod avx2;
pub mod avx512;
pub mod crc;
pub mod highway;
pub mod md5;
mod opaque;
pub mod sha1_ni;
mod sha2_round;
mod sha2_single;
pub mod sha_ni;
pub mod siptree;

/// Returns the `pshufb` mask that reverses the bytes of each `W`, for vectors of up to 512 bits.
const fn byte_reversal<W>() -> [u8; 64] {
    let mut order = [0; 64];
    let mut i = 0;
    while i < order.len() {
        order[i] = ((i % 16) ^ (size_of::<W>() - 1)) as u8;
        i += 1;
    }
    order
}
