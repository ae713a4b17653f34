//! What goes into the scheduler, and what comes out.

use std::fs::Metadata;
use std::{io, iter};

use crate::engine::hash::{Digest, HashFunction};
use crate::engine::input::{Input, Opened};

/// One place in the order of results.
pub struct Job<'f, T> {
    /// The caller's own data, which comes back with the result. Thousands of tags may be held at
    /// once, and only the input's name counts toward the bound on memory, so keep them small.
    pub tag: T,
    /// `None` only holds a place, for a message that must come out in order.
    pub task: Option<Task<'f>>,
}

/// An input, and the results that are wanted from one read of it.
pub struct Task<'f> {
    pub(super) input: Input,
    kind: FileKind,
    pub(super) function: &'f HashFunction,
    pub(super) other_functions: Vec<&'f HashFunction>,
    pub(super) header: Option<Header>,
}

/// Makes the bytes that are hashed before a file's content, from its length.
pub type Header = fn(u64) -> Vec<u8>;

/// What the caller knows of an input, or demands of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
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

impl FileKind {
    /// The kind of a path whose metadata, with links followed, is at hand.
    pub fn of(metadata: &Metadata) -> Self {
        if metadata.is_file() {
            Self::Regular
        } else {
            Self::Stream
        }
    }
}

impl<'f> Task<'f> {
    pub fn new(input: Input, kind: FileKind, function: &'f HashFunction) -> Self {
        Self {
            input,
            kind,
            function,
            other_functions: Vec::new(),
            header: None,
        }
    }

    /// Asks for one more digest of the same bytes.
    pub fn also(mut self, function: &'f HashFunction) -> Self {
        self.other_functions.push(function);
        self
    }

    /// Hashes `header` of the opened file's length before its content. The input must be a regular
    /// file, and must keep that length.
    pub fn with_header(mut self, header: Header) -> Self {
        self.header = Some(header);
        self
    }

    pub(super) fn is_stream(&self) -> bool {
        self.input == Input::Stdin || self.kind == FileKind::Stream
    }

    /// Opens the input if it is a regular file. This never waits for a writer.
    pub(super) fn open_regular(&self) -> io::Result<Option<Opened>> {
        match self.kind {
            _ if self.is_stream() => Ok(None),
            FileKind::Regular | FileKind::MustBeRegular => self.open().map(Some),
            FileKind::Unknown | FileKind::Stream => self.input.open_if_regular(),
        }
    }

    /// Opens any input that the task allows, and waits for it if need be.
    pub(super) fn open(&self) -> io::Result<Opened> {
        match (&self.input, self.kind) {
            (Input::Path(path), FileKind::Regular) => Opened::seen_regular(path),
            (Input::Path(path), FileKind::MustBeRegular) => Opened::regular(path),
            _ => self.input.open(),
        }
    }
}

/// The outcome of a [`Task`].
pub struct Hashed {
    pub input: Input,
    pub reading: io::Result<Reading>,
}

/// What was learned from reading an input to its end.
pub struct Reading {
    /// By the task's first function.
    pub digest: Digest,
    pub(super) other_digests: Vec<Digest>,
    /// How many bytes were read.
    pub len: u64,
    /// Whether the input is a regular file that its owner may execute.
    pub executable: bool,
}

impl Reading {
    /// One digest for each of the task's functions, in order.
    pub fn digests(&self) -> impl Iterator<Item = Digest> {
        iter::once(self.digest).chain(self.other_digests.iter().copied())
    }
}

/// Receives results in order, on one thread at a time.
pub trait Sink<T>: Send {
    type Error: Send;

    /// `hashed` is `None` for a job without a task.
    fn accept(&mut self, tag: T, hashed: Option<Hashed>) -> Result<(), Self::Error>;

    /// No further result is ready, so what is buffered should go out now.
    fn flush(&mut self) -> Result<(), Self::Error>;
}
