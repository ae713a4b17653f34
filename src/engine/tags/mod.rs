//! Keyed hashes as users see them, and the copying of records with tags in place of their values.
//!
//! A [`Tagger`] is a record reader's extractor: on any thread it marks the values of a chunk, hashes
//! them in lanes and composes the output. A writer then only has to put the chunks out in order.
//! [`lines`] tags whole lines, and [`masks`] the fields and [`patterns`] in each record.

pub mod lines;
pub mod mask_writer;
pub mod masks;
pub mod patterns;
mod scheme;
mod tagger;

use std::io;

use super::records::RecordError;
pub use scheme::Scheme;
pub use tagger::Tagger;

/// What stops a writer.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Output(#[from] io::Error),
}
