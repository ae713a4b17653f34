//! Getting at bytes. An [`Input`] becomes [`Opened`], which knows what it is and whether it has
//! been cut. That is read in one of three ways: as a [`Source`], from end to end or in ranges; as a
//! [`PlainFile`], at any offset; or as [`Content`], unpacked and decoded, by [`for_each_chunk`].

mod archive;
mod buffer;
mod chunks;
mod content;
mod error;
mod foreign;
mod gzip;
mod layers;
mod magic;
mod mapped;
mod opened;
mod plain;
mod signature;
mod source;

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::identity::FileId;
use super::os::descriptors::FileClass;
pub use buffer::ReadBuffer;
pub use chunks::for_each_chunk;
pub use content::{Content, Ending};
pub use error::InputError;
pub use mapped::{ALWAYS_MAPPED_LEN, Mapping};
pub use opened::{Opened, not_regular, truncated};
pub use plain::PlainFile;
pub use signature::STATE_MAGIC;
pub use source::Source;

/// Small enough to stay in a core's second-level cache between reading and parsing.
pub const CHUNK_SIZE: usize = 256 << 10;

type Stream<'a> = Box<dyn Read + Send + 'a>;

/// Where bytes come from.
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

/// A name that starts from the working folder.
impl<P: Into<PathBuf>> From<P> for NamedPath {
    fn from(name: P) -> Self {
        Self {
            name: name.into(),
            path: None,
        }
    }
}

impl Input {
    /// A command-line operand, where `-` is standard input.
    pub fn from_operand(operand: impl Into<OsString>) -> Self {
        let operand = operand.into();
        if operand == "-" {
            Self::Stdin
        } else {
            Self::Path(operand.into())
        }
    }

    /// Whether reading it would read this file.
    pub fn is(&self, file: &FileId) -> bool {
        match self {
            Self::Stdin => FileId::of_stdin().as_ref() == Some(file),
            Self::Path(named) => file.is_at(named.path()),
        }
    }

    /// Whether it is standard input under any name, such as `/dev/stdin`.
    pub fn is_stdin(&self) -> bool {
        *self == Self::Stdin || FileId::of_stdin().is_some_and(|stdin| self.is(&stdin))
    }

    /// Whether reading it leaves less of standard input for any other reader. Another name for a
    /// regular file or a device does not.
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

    /// The name as users write it.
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
