//! Getting at bytes: standard input, and files by reading or mapping.

mod mapped;
mod source;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub use super::os::window::Window;
use super::os::{descriptors, stdio};
pub use mapped::{ALWAYS_MAPPED_LEN, Mapping};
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

    /// Opens it for reading, standard input at its current offset. A pipe is enlarged for speed.
    /// Opening a FIFO waits for its writer.
    pub fn open(&self) -> io::Result<File> {
        let file = match self {
            Self::Stdin => stdio::stdin()?,
            Self::Path(path) => File::open(path)?,
        };
        descriptors::grow_pipe(&file);
        Ok(file)
    }
}

/// The error for a file that lost bytes while they were being read.
pub fn truncated() -> io::Error {
    io::Error::other("file was truncated while it was being read")
}
