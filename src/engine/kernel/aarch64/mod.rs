//! Kernels for little-endian 64-bit ARM.

pub mod highway;
pub mod sha256;
pub mod sha512;
