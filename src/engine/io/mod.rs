//! Reading and writing bytes. Every job uses these modules, so they all handle pipes, truncated
//! files and failed writes in the same way.
//!
//! - [`input`] opens files and streams, and reads, maps or decompresses them.
//! - [`output`] writes files, compresses them, and replaces them atomically.
//! - [`compression`] describes the compressed formats, for both of those.
//! - [`root`] turns a listed name into a path.
//! - [`text`] handles byte-order marks, UTF-16 and line endings.
//! - [`meter`] counts bytes and files for the progress bar.

pub mod compression;
pub mod input;
pub mod meter;
pub mod output;
pub mod root;
pub mod text;
