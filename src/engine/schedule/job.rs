//! The scheduler's interface. A [`Job`] goes in, with a [`Task`] that says what to hash. A
//! [`Hashed`] comes out through the caller's [`Sink`], with a [`Reading`] or an I/O error.

use std::fs::Metadata;
use std::num::NonZeroU64;
use std::path::Path;
use std::time::Instant;
use std::{io, iter};

use super::budget::LANE_BUFFER_LEN;
use crate::engine::formats::checkpoints::{
    CheckpointFit, CheckpointStore, Checkpoints, SEGMENT_LEN,
};
use crate::engine::hash::{Digest, HashFunction};
use crate::engine::io::input::{Input, Opened};
use crate::engine::sys::descriptors::FileClass;
use crate::engine::sys::identity::Revision;

/// One position in the output order.
pub struct Job<'f, T> {
    /// The caller's own data, which comes back with the result. Keep it small: thousands of
    /// payloads may be held at once, and only the input's name counts toward the memory limit.
    pub payload: T,
    /// `None` hashes nothing and only reserves the position, for example for a warning that must be
    /// printed in order with the results.
    pub task: Option<Task<'f>>,
}

/// An input, and the results that are wanted from one read of it.
pub struct Task<'f> {
    pub(super) input: Input,
    kind: FileKind,
    pub(super) function: &'f HashFunction,
    pub(super) other_functions: Vec<&'f HashFunction>,
    pub(super) plan: MessagePlan<'f>,
    start_by: Option<Instant>,
}

/// The error of a task that was not started, because its time had passed.
#[derive(Debug, thiserror::Error)]
#[error("not read, since the time was up")]
struct Postponed;

/// How the input's bytes are presented to the hash functions.
pub(super) enum MessagePlan<'f> {
    /// The whole input is one message.
    Plain,
    /// The message is a header followed by the input, as for a git blob.
    AfterHeader(Header),
    /// Each part of this many bytes is a message, and the result is the digest of their digests.
    InParts(NonZeroU64),
    /// The whole input is one message, and checkpoints are used or recorded along the way.
    InSegments(Segments<'f>),
}

/// Builds the bytes that are hashed before a file's content, given the file's length.
pub type Header = fn(u64) -> Vec<u8>;

/// How a task uses checkpoints. A segment is the bytes between one checkpoint and the next.
pub(super) struct Segments<'f> {
    /// The stored checkpoints for each function, all with the same segment and input lengths. Empty
    /// unless every function has such checkpoints.
    pub known: Vec<&'f Checkpoints>,
    /// Whether to record new checkpoints.
    pub record: bool,
    /// Whether to keep checking segments after one has missed its checkpoint, so that every damaged
    /// range can be reported.
    pub locate_damage: bool,
}

impl Segments<'_> {
    pub fn segment_len(&self) -> u64 {
        (self.known.first()).map_or(SEGMENT_LEN, |known| known.segment_len)
    }
}

/// What the caller already knows about an input's file type, or requires of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Anything readable. The worker finds out what it is.
    Unknown,
    /// Known to be a regular file, for example from a directory walk. This skips the `stat` before
    /// `open`, which exists to avoid opening a FIFO or a device out of turn.
    Regular,
    /// Known not to be a regular file. No later job starts until this one has ended, since the
    /// process that writes to it may still be creating the later files. Stdin is always treated
    /// this way.
    Stream,
    /// Anything but a regular file is an error, and is never opened.
    MustBeRegular,
}

impl FileKind {
    /// Finds the kind with a `stat` that follows symlinks. If the `stat` fails, the kind is
    /// `Unknown`, and the later attempt to open the file reports the error.
    pub fn of_path(path: &Path) -> Self {
        match FileClass::of_path(path) {
            Ok(FileClass::Regular) => Self::Regular,
            Ok(_) => Self::Stream,
            Err(_) => Self::Unknown,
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
            plan: MessagePlan::Plain,
            start_by: None,
        }
    }

    /// Adds a function, whose digest is computed from the same read of the input.
    pub fn also(mut self, function: &'f HashFunction) -> Self {
        self.other_functions.push(function);
        self
    }

    /// Leaves the input unread if its turn comes after `deadline`: see [`Hashed::is_postponed`]. A
    /// task that has started always runs to its end.
    pub fn starting_by(self, deadline: Option<Instant>) -> Self {
        Self {
            start_by: deadline,
            ..self
        }
    }

    pub(super) fn check_in_time(&self) -> io::Result<()> {
        match self.start_by {
            Some(deadline) if Instant::now() >= deadline => Err(io::Error::other(Postponed)),
            _ => Ok(()),
        }
    }

    /// Hashes `header(len)` before the content, where `len` is the length of the opened file. The
    /// input must be a regular file, and it is an error if its length changes.
    pub fn with_header(self, header: Header) -> Self {
        self.with_plan(MessagePlan::AfterHeader(header))
    }

    /// Asks for a part digest: each `part_len` bytes are hashed separately, and the result is the
    /// digest of those digests. The task must have only one function.
    pub fn in_parts(self, part_len: NonZeroU64) -> Self {
        self.with_plan(MessagePlan::InParts(part_len))
    }

    /// Uses the input's checkpoints in `store` to hash its segments in parallel, if every function
    /// has some, and records new ones if `store` is saving. `expected` holds the digest that each
    /// function should produce, where the caller knows it. Does nothing unless every function is
    /// resumable.
    pub fn with_checkpoints<'e>(
        self,
        store: &'f CheckpointStore,
        expected: impl IntoIterator<Item = &'e [u8]>,
    ) -> Self {
        if (store.index.is_empty() && !store.is_saving())
            || !self.functions().all(|it| it.resumable().is_some())
        {
            return self;
        }
        let mut expected = expected.into_iter();
        let mut locate_damage = store.locates_damage;
        let find = |function: &HashFunction| {
            let expected = expected.next();
            let name = self.input.name_bytes();
            let known = store.index.find(function.resumable()?, name, expected)?;
            // Checkpoints can show where the file differs from the expected content only if they
            // were recorded from that content.
            locate_damage &= expected == Some(&known.digest);
            Some(known)
        };
        let segments = |known: &&Checkpoints| (known.segment_len, known.input_len);
        let known: Option<Vec<&Checkpoints>> = self.functions().map(find).collect();
        let known = known.filter(|all| all.iter().all(|one| segments(one) == segments(&all[0])));
        self.with_plan(MessagePlan::InSegments(Segments {
            known: known.unwrap_or_default(),
            record: store.is_saving(),
            locate_damage,
        }))
    }

    fn with_plan(self, plan: MessagePlan<'f>) -> Self {
        debug_assert!(matches!(self.plan, MessagePlan::Plain));
        Self { plan, ..self }
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = &'f HashFunction> {
        iter::once(self.function).chain(self.other_functions.iter().copied())
    }

    pub(super) fn may_have_pieces(&self) -> bool {
        matches!(
            self.plan,
            MessagePlan::InParts(_) | MessagePlan::InSegments(_)
        ) || self.combines_ranges()
    }

    pub(super) fn combines_ranges(&self) -> bool {
        self.functions().all(HashFunction::combines_ranges)
    }

    /// Whether the input is a regular file that fits in one buffer. This costs a `stat`.
    pub(super) fn is_small_file(&self) -> bool {
        let is_small = |it: Metadata| it.is_file() && it.len() < LANE_BUFFER_LEN as u64;
        matches!(&self.input, Input::Path(file) if file.path().metadata().is_ok_and(is_small))
    }

    pub(super) fn is_stream(&self) -> bool {
        self.input == Input::Stdin || self.kind == FileKind::Stream
    }

    /// Opens the input if it is a regular file, and never blocks on a FIFO. Any other input returns
    /// `None`, or an error if the task's kind says that it is regular.
    pub(super) fn open_regular(&self) -> io::Result<Option<Opened>> {
        match self.kind {
            FileKind::Regular | FileKind::MustBeRegular => self.open().map(Some),
            FileKind::Unknown | FileKind::Stream => self.input.open_if_regular(),
        }
    }

    /// Opens any input that the task's kind allows. This may block, as on a FIFO with no writer.
    pub(super) fn open(&self) -> io::Result<Opened> {
        self.check_in_time()?;
        match (&self.input, self.kind) {
            (Input::Path(file), FileKind::Regular) => Opened::seen_regular(file.path()),
            (Input::Path(file), FileKind::MustBeRegular) => Opened::regular(file.path()),
            _ => self.input.open(),
        }
    }

    pub(super) fn failed(self, error: io::Error) -> Hashed {
        Hashed {
            input: self.input,
            reading: Err(error),
        }
    }
}

/// The outcome of a [`Task`].
pub struct Hashed {
    pub input: Input,
    pub reading: io::Result<Reading>,
}

impl Hashed {
    /// Whether the input was left unread because of [`Task::starting_by`].
    pub fn is_postponed(&self) -> bool {
        let cause = self.reading.as_ref().err().and_then(io::Error::get_ref);
        cause.is_some_and(|cause| cause.is::<Postponed>())
    }
}

/// The results of reading an input to EOF.
pub struct Reading {
    /// The digest from the task's first function.
    pub digest: Digest,
    pub(super) other_digests: Vec<Digest>,
    /// How many bytes were read.
    pub len: u64,
    /// Whether the input is a regular file that its owner may execute.
    pub executable: bool,
    /// The metadata that a regular file had when it was opened.
    pub revision: Option<Revision>,
    /// The number of parts, if [`Self::digest`] is a part digest.
    pub part_count: Option<NonZeroU64>,
    /// New checkpoints for each function, if they were asked for and the input is long enough.
    pub recorded: Vec<Checkpoints>,
    /// How the input compared with its stored checkpoints.
    pub fit: CheckpointFit,
}

impl Reading {
    /// Returns one digest for each of the task's functions, in order.
    pub fn digests(&self) -> impl Iterator<Item = Digest> {
        iter::once(self.digest).chain(self.other_digests.iter().copied())
    }
}

/// Receives results in order, on one thread at a time.
pub trait Sink<T>: Send {
    type Error: Send;

    /// Receives the next job's payload and result. `hashed` is `None` for a job without a task.
    fn accept(&mut self, payload: T, hashed: Option<Hashed>) -> Result<(), Self::Error>;

    /// Writes out any buffered output. It is called after each batch of results, and before a read
    /// that may block.
    fn flush(&mut self) -> Result<(), Self::Error>;

    /// Shows the results that are waiting behind a slow job, about once a second, so that a sink can
    /// save them early. Each is shown at most once, and is still passed to [`Self::accept`] later.
    fn preview(&mut self, _waiting: &mut dyn Iterator<Item = (&T, &Hashed)>) {}
}
