//! Opens and reads inputs.
//!
//! An [`Input`] names a file or stdin. Opening it returns an [`Opened`], which knows the file's
//! type and length, and can detect truncation. There are three ways to read that:
//!
//! - [`Source`] returns the raw bytes in order, from the whole input or a range of it, for hashing.
//! - [`PlainFile`] reads an uncompressed regular file at any offset.
//! - [`Content`] decompresses the input and decodes UTF-16, for parsing. [`for_each_chunk`] reads
//!   it on several threads.
//!
//! `mapped` memory-maps large files one region at a time, and `buffer` provides aligned buffers.
//! `sniff`, `magic` and `foreign` identify a format from its first bytes. `decoding` converts it,
//! with the decoders in `decompress` and `members`, which read from a `lookahead` buffer.

mod buffer;
mod chunks;
mod content;
mod decoding;
mod decompress;
mod error;
mod foreign;
mod lookahead;
mod magic;
mod mapped;
mod members;
mod opened;
mod plain;
mod sniff;
mod source;

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::engine::sys::descriptors::FileClass;
use crate::engine::sys::identity::FileId;
use crate::engine::sys::mutex::lock;
pub use buffer::ReadBuffer;
pub use chunks::for_each_chunk;
pub use content::{ChunkBytes, Content, Ending};
pub use error::InputError;
pub use mapped::{ALWAYS_MAPPED_LEN, Mapping};
pub use opened::{Opened, not_regular, truncated};
pub use plain::PlainFile;
pub use sniff::STATE_MAGIC;
pub use source::Source;

/// The usual length of a chunk of [`Content`]. It is small enough to stay in a core's L2 cache
/// between reading and parsing. Only a chunk that is one whole zstd frame can be longer.
pub const CHUNK_SIZE: usize = 256 << 10;

type Stream<'a> = Box<dyn Read + Send + 'a>;

/// An input that has not been opened yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Stdin,
    Path(NamedPath),
}

/// A file's name as it is listed and printed, and the path that opens it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedPath {
    name: PathBuf,
    /// `None` if the name is the path, as it is without `-C`.
    path: Option<PathBuf>,
}

impl NamedPath {
    pub fn new(name: PathBuf, path: PathBuf) -> Self {
        Self {
            name,
            path: Some(path),
        }
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn name_bytes(&self) -> &[u8] {
        self.name.as_os_str().as_encoded_bytes()
    }

    pub fn path(&self) -> &Path {
        self.path.as_ref().unwrap_or(&self.name)
    }
}

/// Uses the name as the path, so a relative name is resolved against the working directory.
impl<P: Into<PathBuf>> From<P> for NamedPath {
    fn from(name: P) -> Self {
        Self {
            name: name.into(),
            path: None,
        }
    }
}

impl Input {
    /// Converts a command-line operand, where `-` means stdin.
    pub fn from_operand(operand: impl Into<OsString>) -> Self {
        let operand = operand.into();
        if operand == "-" {
            Self::Stdin
        } else {
            Self::Path(operand.into())
        }
    }

    /// Whether this input is the same file as `file`.
    pub fn is(&self, file: &FileId) -> bool {
        match self {
            Self::Stdin => FileId::of_stdin().as_ref() == Some(file),
            Self::Path(named) => file.is_at(named.path()),
        }
    }

    /// Whether this input is stdin under any name, such as `/dev/stdin`.
    pub fn is_stdin(&self) -> bool {
        *self == Self::Stdin || FileId::of_stdin().is_some_and(|stdin| self.is(&stdin))
    }

    /// Whether reading this input consumes stdin. That is true of `-`, and of a path such as
    /// `/dev/stdin` if stdin is a pipe or a socket. It is false for a path to a regular file or a
    /// device, even if stdin is the same file.
    pub fn drains_stdin(&self) -> bool {
        let is_stream = |path| {
            matches!(
                FileClass::of_path(path),
                Ok(FileClass::Pipe | FileClass::Socket)
            )
        };
        match self {
            Self::Stdin => true,
            Self::Path(file) => is_stream(file.path()) && self.is_stdin(),
        }
    }

    /// Returns the name to show to the user, which is `-` for stdin.
    pub fn name(&self) -> &Path {
        match self {
            Self::Stdin => Path::new("-"),
            Self::Path(file) => file.name(),
        }
    }

    pub fn name_bytes(&self) -> &[u8] {
        self.name().as_os_str().as_encoded_bytes()
    }
}
