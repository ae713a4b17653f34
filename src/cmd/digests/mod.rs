//! What the sum commands and the keyed hashes share: listing digests in each format, and checking
//! them with `-c`. A command supplies a [`Scheme`], and nothing here knows which one it is.

pub mod args;
pub mod check;
pub mod list;
pub mod results;

pub use crate::engine::tags::Scheme;
