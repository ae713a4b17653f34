//! Getting at bytes. An [`Input`] becomes [`Opened`], which knows what it is and whether it has
//! been cut. That is read in one of three ways: as a [`Source`], from end to end or in ranges; as a
//! [`PlainFile`], at any offset; or as [`Content`], unpacked and decoded, by [`for_each_chunk`].

mod archive;
mod chunks;
mod content;
mod error;
mod gzip;
mod layers;
mod mapped;
mod opened;
mod plain;
mod signature;
mod source;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use chunks::{CHUNK_SIZE, for_each_chunk};
pub use content::{Content, Ending};
pub use error::InputError;
pub use mapped::{ALWAYS_MAPPED_LEN, Mapping};
pub use opened::{Opened, not_regular, truncated};
pub use plain::PlainFile;
pub use source::Source;

/// Where bytes come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Stdin,
    Path(PathBuf),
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

    /// The name as users write it.
    pub fn name(&self) -> &Path {
        match self {
            Self::Stdin => Path::new("-"),
            Self::Path(path) => path,
        }
    }

    pub fn name_bytes(&self) -> &[u8] {
        self.name().as_os_str().as_encoded_bytes()
    }
}
