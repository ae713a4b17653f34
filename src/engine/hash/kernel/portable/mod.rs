//! Plain Rust for every algorithm, written to read like its specification.
//! It runs on any CPU, and every other kernel is tested against it.

#![deny(unsafe_code)]

pub mod blake2b;
pub mod crc;
pub mod highway;
pub mod keccak;
pub mod md5;
pub mod sha1;
pub mod sha2;
pub mod sip;
