//! What goes into the scheduler, and what comes out.

use std::fs::{File, Metadata};
use std::io;

use crate::engine::hash::{Digest, HashFunction};
use crate::engine::input::Input;
use crate::engine::os::descriptors::open_without_waiting;

/// One place in the order of results.
pub struct Job<'f, T> {
    /// The caller's own data, which comes back with the result. Thousands of tags may be held at
    /// once, and only the input's name counts toward the bound on memory, so keep them small.
    pub tag: T,
    /// `None` only holds a place, for a message that must come out in order.
    pub task: Option<Task<'f>>,
}

pub struct Task<'f> {
    pub input: Input,
    pub kind: Kind,
    pub function: &'f HashFunction,
}

/// What the caller knows of an input, or demands of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Anything readable. The worker finds out what it is.
    Unknown,
    /// Seen to be a regular file, as by a folder walk. That saves a lookup.
    Regular,
    /// Seen not to be a regular file. No later job starts until this one has ended, since its
    /// writer may still be making the later files. Standard input is always treated so.
    Stream,
    /// Anything but a regular file is an error, and is never opened.
    MustBeRegular,
}

impl Kind {
    /// The kind of a path whose metadata, with links followed, is at hand.
    pub fn of(metadata: &Metadata) -> Self {
        if metadata.is_file() {
            Self::Regular
        } else {
            Self::Stream
        }
    }
}

impl Task<'_> {
    pub(super) fn is_stream(&self) -> bool {
        self.input == Input::Stdin || self.kind == Kind::Stream
    }

    /// Looks the input up without opening it, which for a FIFO would release a waiting writer.
    /// Gives its length if it is a regular file.
    pub(super) fn regular_len(&self) -> io::Result<Option<u64>> {
        match &self.input {
            Input::Stdin => Ok(None),
            Input::Path(path) => self.judge(&path.metadata()?),
        }
    }

    /// Opens the input, with its length, if it is a regular file. This never waits for a writer.
    pub(super) fn open_regular(&self) -> io::Result<Option<(File, u64)>> {
        let path = self.input.name();
        if self.kind == Kind::Regular {
            let file = open_without_waiting(path)?;
            return Ok(self.judge(&file.metadata()?)?.map(|len| (file, len)));
        }
        self.regular_len()?
            .map(|len| Ok((open_without_waiting(path)?, len)))
            .transpose()
    }

    fn judge(&self, metadata: &Metadata) -> io::Result<Option<u64>> {
        match self.kind {
            _ if metadata.is_file() => Ok(Some(metadata.len())),
            Kind::Unknown | Kind::Stream => Ok(None),
            _ if metadata.is_dir() => Err(io::Error::new(
                io::ErrorKind::IsADirectory,
                "Is a directory",
            )),
            _ => Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "not a regular file",
            )),
        }
    }
}

/// The outcome of a [`Task`].
pub struct Hashed {
    pub input: Input,
    pub digest: io::Result<Digest>,
}

/// Receives results in order, on one thread at a time.
pub trait Sink<T>: Send {
    type Error: Send;

    /// `hashed` is `None` for a job without a task.
    fn accept(&mut self, tag: T, hashed: Option<Hashed>) -> Result<(), Self::Error>;

    /// No further result is ready, so what is buffered should go out now.
    fn flush(&mut self) -> Result<(), Self::Error>;
}
