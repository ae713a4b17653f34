//! Prints and checks the digests of files, for both the sum commands and the keyed hashes.
//!
//! A command describes its hash function with a
//! [`DigestSpec`](crate::engine::schedule::DigestSpec), and nothing here depends on which command
//! it is. [`args`] has the shared flags, [`print`](mod@print) prints a line for each file, and
//! [`gnu_check`] is `-c`.

pub mod args;
pub mod gnu_check;
pub mod print;
