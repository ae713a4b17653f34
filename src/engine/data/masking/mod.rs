//! Copies records with some of their values replaced by tags. A tag is the output of a keyed hash.
//!
//! The record reader runs a [`Tagger`] on each chunk of input, on any thread. The tagger marks the
//! byte ranges to replace, hashes their values in SIMD lanes, and builds the chunk's output. A
//! writer then only has to write the chunks in order. There are two uses:
//!
//! - [`lines`] writes one tag for each line.
//! - [`masks`] replaces chosen fields, and matches of [`patterns`], within each record.
//!   [`mask_writer`] writes the result.

pub mod lines;
pub mod mask_writer;
pub mod masks;
pub mod patterns;
mod tagger;

use std::io;

use crate::engine::data::records::RecordError;
pub use tagger::Tagger;

/// Why a writer stopped: a bad record in the input, or a failed write.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Output(#[from] io::Error),
}
