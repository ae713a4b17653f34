//! Replaces marked stretches of a chunk with text made from their digests.

use std::io::{self, Write};
use std::ops::Range;

use super::Scheme;
use crate::engine::dispatch::Dispatch;
use crate::engine::hash::{Digest, MessageBatch, Plans};
use crate::engine::records::{Columns, Extractor, RecordLayout, Row, RowError};

/// Output can be a hundred times its input, so the threads together compose only about twice this
/// much ahead. What is left of a chunk is composed in its turn.
const MOST_COMPOSED_AHEAD: usize = 32 << 20;
const LEAST_COMPOSED_AHEAD: usize = 2 << 20;
/// How many values are hashed between looks at that limit.
const STRIDE: usize = 1024;

/// What to replace, and with what.
pub trait Tagging: Sync {
    /// What a thread keeps from row to row of a chunk.
    type Notes: Columns;

    /// Adds the row's marks, in order and without overlaps.
    fn mark(
        &self,
        row: &mut Row,
        marks: &mut Marks,
        notes: &mut Self::Notes,
    ) -> Result<(), RowError>;

    /// Appends the text that takes the place of `written`.
    fn push(&self, replaced: Replaced<'_>, tag: &Digest, out: &mut Vec<u8>);
}

#[derive(Clone)]
pub struct Mark {
    /// The bytes of the chunk that go.
    pub written: Range<usize>,
    /// What is hashed: bytes of [`Marks::decoded`] if `is_decoded`, and else of the chunk.
    pub value: Range<usize>,
    pub is_decoded: bool,
    pub extent: Extent,
}

/// How much of a record a mark takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// A field or a line, with any quotes.
    Whole,
    /// Some of the text within one.
    Part,
    /// A record that is dropped, and has no tag.
    Dropped,
}

/// A mark's bytes and their meaning.
pub struct Replaced<'a> {
    pub written: &'a [u8],
    pub value: &'a [u8],
    pub extent: Extent,
    pub layout: RecordLayout,
}

#[derive(Clone, Default)]
pub struct Marks {
    pub list: Vec<Mark>,
    /// Room for values that differ from the way they are written.
    pub decoded: Vec<u8>,
    pub layout: Option<RecordLayout>,
}

/// One chunk, with as much of its output as was composed ahead.
#[derive(Default)]
pub struct TaggedChunk<N> {
    pub(super) marks: Marks,
    pub(super) notes: N,
    output: Vec<u8>,
    /// How many of the marks `output` covers.
    done: usize,
}

impl<N: Columns> Columns for TaggedChunk<N> {
    /// A row that fails takes back its own marks.
    fn truncate(&mut self, _: usize) {}

    fn clear(&mut self) {
        self.marks.list.clear();
        self.marks.decoded.clear();
        self.notes.clear();
    }
}

pub struct Tagger<'s, T> {
    pub(super) tagging: T,
    scheme: &'s Scheme,
    plans: Plans,
    most_ahead: usize,
}

impl<'s, T: Tagging> Tagger<'s, T> {
    pub fn new(tagging: T, scheme: &'s Scheme, dispatch: Dispatch, threads: usize) -> Self {
        Self {
            tagging,
            scheme,
            plans: Plans::measured(dispatch),
            most_ahead: (MOST_COMPOSED_AHEAD / threads).max(LEAST_COMPOSED_AHEAD),
        }
    }

    /// Writes `bytes`, which `chunk` was made from, with every mark replaced.
    pub(super) fn write(
        &self,
        bytes: &[u8],
        chunk: &TaggedChunk<T::Notes>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        out.write_all(&chunk.output)?;
        self.write_from(chunk.done, bytes, &chunk.marks, out)
    }

    /// Composes and writes all that follows the first `done` marks.
    pub(super) fn write_from(
        &self,
        mut done: usize,
        bytes: &[u8],
        marks: &Marks,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut output = Vec::new();
        while done < marks.list.len() {
            output.clear();
            done = self.compose(done, bytes, marks, &mut output);
            out.write_all(&output)?;
        }
        out.write_all(&bytes[marks.end_of(done)..])
    }

    /// Appends the output from the end of the first `done` marks to the end of a later one, and
    /// returns how many are then done.
    fn compose(&self, mut done: usize, bytes: &[u8], marks: &Marks, out: &mut Vec<u8>) -> usize {
        let Some(layout) = marks.layout.filter(|_| done < marks.list.len()) else {
            return done;
        };
        let mut batch = MessageBatch::new(&self.scheme.function, &self.plans);
        let mut copied = marks.end_of(done);
        for stride in marks.list[done..].chunks(STRIDE) {
            let values = stride.iter().map(|mark| {
                &(if mark.is_decoded {
                    &marks.decoded
                } else {
                    bytes
                })[mark.value.clone()]
            });
            batch.digest_each(values, |value, digest| {
                let (range, extent) = (marks.list[done].written.clone(), marks.list[done].extent);
                if copied < range.start {
                    out.extend_from_slice(&bytes[copied..range.start]);
                }
                (copied, done) = (range.end, done + 1);
                let replaced = Replaced {
                    written: &bytes[range],
                    value,
                    extent,
                    layout,
                };
                self.scheme.present_in_place(digest);
                self.tagging.push(replaced, digest, out);
            });
            if out.len() >= self.most_ahead {
                break;
            }
        }
        done
    }
}

impl Marks {
    /// Where the first `count` marks end in their chunk.
    fn end_of(&self, count: usize) -> usize {
        self.list[..count].last().map_or(0, |mark| mark.written.end)
    }
}

impl<T: Tagging> Extractor for Tagger<'_, T> {
    type Columns = TaggedChunk<T::Notes>;

    #[inline]
    fn row(
        &self,
        row: &mut Row,
        TaggedChunk { marks, notes, .. }: &mut Self::Columns,
    ) -> Result<(), RowError> {
        let before = marks.list.len();
        if before == 0 {
            marks.layout = Some(row.layout());
        }
        self.tagging
            .mark(row, marks, notes)
            .inspect_err(|_| marks.list.truncate(before))
    }

    fn repeated_header(
        &self,
        range: Range<usize>,
        layout: RecordLayout,
        chunk: &mut Self::Columns,
    ) {
        chunk.marks.layout = Some(layout);
        chunk.marks.list.push(Mark {
            written: range,
            value: 0..0,
            is_decoded: false,
            extent: Extent::Dropped,
        });
    }

    fn finish(&self, bytes: &[u8], chunk: &mut Self::Columns) {
        chunk.output.clear();
        chunk.done = self.compose(0, bytes, &chunk.marks, &mut chunk.output);
    }
}
