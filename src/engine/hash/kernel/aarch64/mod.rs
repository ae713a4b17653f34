//! Kernels for little-endian 64-bit ARM.
//!
//! [`sha1`], [`sha256`] and [`sha512`] use the SHA instructions. [`neon`], [`crc`] and [`highway`]
//! implement the vector traits of the generic algorithms with NEON.

pub mod crc;
pub mod highway;
pub mod neon;
pub mod sha1;
pub mod sha256;
pub mod sha512;
