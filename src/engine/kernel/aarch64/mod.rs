//! Kernels for little-endian 64-bit ARM.

pub mod highway;
pub mod neon;
pub mod sha1;
pub mod sha256;
pub mod sha512;
