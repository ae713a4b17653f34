//! Replaces byte ranges of a chunk with the tags of their values.
//!
//! A [`Tagging`] adds a [`Mark`] for each range as the rows are parsed. Once the chunk is parsed,
//! the [`Tagger`] hashes the marked values in batches, and builds the output from the tags and the
//! unchanged bytes between the marks.

use std::io::{self, Write};
use std::ops::Range;

use crate::engine::data::records::{Columns, Extractor, RecordLayout, Row, RowError};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::{Digest, KernelSelector, MessageBatch};
use crate::engine::schedule::DigestSpec;

/// How much output the threads together may build before it can be written. Output can be a hundred
/// times as large as its input, so it needs a limit. The real total is about twice this. The rest
/// of a chunk's output is built when that chunk's turn comes to be written.
const TOTAL_OUTPUT_AHEAD: usize = 32 << 20;
/// The smallest share of that limit that one thread gets.
const MIN_OUTPUT_AHEAD: usize = 2 << 20;
/// How many values are hashed between checks of that limit.
const MARKS_PER_BATCH: usize = 1024;

/// Decides which bytes of a row to replace, and how to write their tag.
pub trait Tagging: Sync {
    /// State that is kept from one row of a chunk to the next.
    type Scratch: Columns;

    /// Adds the row's marks, in order and without overlaps.
    fn mark(
        &self,
        row: &mut Row,
        marks: &mut Marks,
        scratch: &mut Self::Scratch,
    ) -> Result<(), RowError>;

    /// Appends the text that takes the place of `replaced.written`.
    fn push(&self, replaced: Replaced<'_>, tag: &Digest, out: &mut Vec<u8>);
}

/// A range of a chunk to replace, and the value whose tag replaces it. For the CSV field `"a""b"`,
/// `written` covers all six bytes, and `value` is the decoded `a"b`.
#[derive(Clone)]
pub struct Mark {
    /// The bytes of the chunk that are replaced.
    pub written: Range<usize>,
    /// The bytes to hash: a range of [`Marks::decoded`] if `is_decoded`, or else of the chunk.
    pub value: Range<usize>,
    pub is_decoded: bool,
    pub extent: Extent,
}

/// How much of a record a mark covers.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// A whole field, including any quotes, or a whole line.
    Whole,
    /// Part of a field or a line, such as an address that a pattern matched.
    Part,
    /// A repeated header row, which is removed and gets no tag.
    Dropped,
}

/// A [`Mark`] with its ranges resolved to bytes.
pub struct Replaced<'a> {
    pub written: &'a [u8],
    pub value: &'a [u8],
    pub extent: Extent,
    pub layout: RecordLayout,
}

/// The marks of one chunk.
#[derive(Clone, Default)]
pub struct Marks {
    pub list: Vec<Mark>,
    /// Storage for the values that differ from their written form, because of quotes or escapes.
    pub decoded: Vec<u8>,
    pub layout: Option<RecordLayout>,
}

/// The marks of one chunk, and as much of its output as was built ahead of writing.
#[derive(Default)]
pub struct TaggedChunk<N> {
    pub(super) marks: Marks,
    pub(super) scratch: N,
    output: Vec<u8>,
    /// How many of the marks `output` covers.
    done: usize,
}

impl<N: Columns> Columns for TaggedChunk<N> {
    /// Does nothing, since [`Tagger`] removes the marks of a row as soon as that row fails.
    fn truncate(&mut self, _: usize) {}

    fn clear(&mut self) {
        self.marks.list.clear();
        self.marks.decoded.clear();
        self.scratch.clear();
    }
}

/// The record reader's [`Extractor`] that computes tags and puts them in place.
pub struct Tagger<'s, T> {
    pub(super) tagging: T,
    spec: &'s DigestSpec,
    selector: KernelSelector,
    max_output_ahead: usize,
}

impl<'s, T: Tagging> Tagger<'s, T> {
    pub fn new(tagging: T, spec: &'s DigestSpec, dispatch: Dispatch, threads: usize) -> Self {
        Self {
            tagging,
            spec,
            selector: KernelSelector::measured(dispatch),
            max_output_ahead: (TOTAL_OUTPUT_AHEAD / threads).max(MIN_OUTPUT_AHEAD),
        }
    }

    /// Writes `bytes` with every mark replaced. `chunk` must have been made from `bytes`.
    pub(super) fn write(
        &self,
        bytes: &[u8],
        chunk: &TaggedChunk<T::Scratch>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        out.write_all(&chunk.output)?;
        self.write_from(chunk.done, bytes, &chunk.marks, out)
    }

    /// Builds and writes the output for everything after the first `done` marks.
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

    /// Appends the output that follows the first `done` marks, up to the last mark or until `out`
    /// reaches its limit. Returns the new number of finished marks.
    fn compose(&self, mut done: usize, bytes: &[u8], marks: &Marks, out: &mut Vec<u8>) -> usize {
        let Some(layout) = marks.layout.filter(|_| done < marks.list.len()) else {
            return done;
        };
        let mut batch = MessageBatch::new(&self.spec.function, &self.selector);
        let mut copied = marks.end_of(done);
        for batch_marks in marks.list[done..].chunks(MARKS_PER_BATCH) {
            let values = batch_marks.iter().map(|mark| {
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
                self.spec.present_in_place(digest);
                self.tagging.push(replaced, digest, out);
            });
            if out.len() >= self.max_output_ahead {
                break;
            }
        }
        done
    }
}

impl Marks {
    /// Returns the offset in the chunk at which the first `count` marks end.
    fn end_of(&self, count: usize) -> usize {
        self.list[..count].last().map_or(0, |mark| mark.written.end)
    }
}

impl<T: Tagging> Extractor for Tagger<'_, T> {
    type Columns = TaggedChunk<T::Scratch>;

    #[inline]
    fn row(
        &self,
        row: &mut Row,
        TaggedChunk { marks, scratch, .. }: &mut Self::Columns,
    ) -> Result<(), RowError> {
        let before = marks.list.len();
        if before == 0 {
            marks.layout = Some(row.layout());
        }
        self.tagging
            .mark(row, marks, scratch)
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
