//! The records found in one chunk.
//!
//! The parser fills in a [`Batch`], which holds offsets but no bytes. The consumer sees it through
//! [`Records`], which pairs the batch with its bytes and returns single records on request. If the
//! lines were only counted, a record is located by counting bits in a bitmap of terminators.

use std::cell::Cell;
use std::ops::Range;

use memchr::memchr;

use super::{Doubt, RecordError, RecordLayout};
use crate::engine::io::input::ChunkBytes;

/// One record, as a consumer receives it.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// The record's position among all inputs, counting from 1. Headers, empty rows and preamble
    /// lines are counted too.
    pub number: u64,
    /// The record exactly as it was read, with its terminator.
    pub bytes: &'a [u8],
}

/// The records that a [`Parser`](super::parser::Parser) found in a slice. The buffers are reused.
#[derive(Debug, Default)]
pub(super) struct Batch {
    /// The total length of the whole records, in bytes.
    pub length: usize,
    pub lines: u64,
    /// The number of records of every kind, including empty and skipped ones.
    pub positions: u64,
    /// The number of records skipped because a field was missing or unusable.
    pub skipped: u64,
    /// The error that ended the batch early, in the record that starts at `length`.
    pub error: Option<RecordError>,
    pub doubts: Doubts,
    /// One bit for each byte, set at terminators.
    pub terminators: Vec<u64>,
    /// One bit for each byte, set at delimiters. Filled only if rows are checked for being wider
    /// than the header.
    pub delimiters: Vec<u64>,
    /// An offset within each suspect, that is, each record that `audit` must check.
    pub suspects: Vec<usize>,
    /// `Some(n)` if the records were only counted, and each has `n` lines. `ends` and `rows` are
    /// then unused.
    pub counted_lines: Option<u64>,
    /// The end offset of every record, including those that are not offered.
    pub ends: Vec<usize>,
    /// For each record that is offered to the consumer, its index in `ends`.
    pub rows: Vec<u32>,
    /// How many records the consumer requested when this batch was last delivered.
    requested: Cell<usize>,
}

/// The first doubt of each kind, with the offset of the record that raised it.
#[derive(Debug, Default)]
pub(super) struct Doubts(pub Vec<(usize, Doubt)>);

impl Doubts {
    #[cold]
    pub fn raise(&mut self, offset: usize, doubt: Doubt) {
        if self.0.iter().all(|&(_, earlier)| earlier != doubt) {
            self.0.push((offset, doubt));
        }
    }
}

impl Batch {
    /// Resets the batch for another chunk. `positions` and `requested` are kept, since
    /// [`Self::is_densely_requested`] reads them.
    pub fn clear(&mut self) {
        self.skipped = 0;
        self.error = None;
        self.counted_lines = None;
        self.doubts.0.clear();
        self.rows.clear();
        self.suspects.clear();
    }

    /// Whether the consumer requested more than one record in 16 last time. If so, it is faster for
    /// the parsing thread to list every record's end than for the consumer to search the bitmap.
    pub fn is_densely_requested(&self) -> bool {
        self.requested.get() as u64 * 16 > self.positions
    }
}

/// A consumer's view of a batch. Records must be requested in ascending order, and those that are
/// not requested cost nothing.
pub struct Records<'a> {
    batch: &'a Batch,
    bytes: ChunkBytes<'a>,
    /// Holds the record that was last asked for, if `bytes` are mapped.
    copy: Vec<u8>,
    context: RecordsContext,
    cursor: Cursor,
    current: usize,
}

/// The facts that [`Records`] needs beyond the batch and its bytes.
pub(super) struct RecordsContext {
    pub layout: RecordLayout,
    /// The number of positions before the batch, in all inputs.
    pub before: u64,
    /// The maximum length of a record, without its terminator.
    pub limit: usize,
    pub gained_terminator: bool,
}

impl<'a> Records<'a> {
    pub(super) fn new(batch: &'a Batch, bytes: ChunkBytes<'a>, context: RecordsContext) -> Self {
        batch.requested.set(0);
        Self {
            batch,
            bytes,
            copy: Vec::new(),
            context,
            cursor: Cursor::default(),
            current: 0,
        }
    }

    pub fn len(&self) -> usize {
        match self.batch.counted_lines {
            Some(_) => self.batch.positions as usize,
            None => self.batch.rows.len(),
        }
    }

    /// Returns the bytes that were passed to [`Extractor::finish`](super::Extractor::finish).
    ///
    /// # Panics
    /// If the batch was counted in place in a mapped file. That happens only if the caller allowed
    /// mapping and its extractor reads no rows.
    pub fn bytes(&self) -> &'a [u8] {
        match self.bytes {
            ChunkBytes::Buffered(bytes) => &bytes[..self.batch.length],
            ChunkBytes::Mapped(_) => panic!("mapped records are copied one at a time"),
        }
    }

    /// Returns the layout, with the delimiter and terminator detected in this input.
    pub fn layout(&self) -> RecordLayout {
        self.context.layout
    }

    /// Whether this batch is the last record of an input, and the reader added its missing
    /// terminator.
    pub fn gained_terminator(&self) -> bool {
        self.context.gained_terminator
    }

    /// Selects the record whose line number is reported if the consumer returns an error.
    /// [`Self::get`] does this too.
    #[inline]
    pub fn point_at(&mut self, index: usize) {
        self.current = index;
    }

    /// Returns the offered record at `index`, or an error if it is longer than the limit.
    ///
    /// It is always inlined, since copying its result out of memory would have to wait for every
    /// earlier store, and a consumer's stores often miss the cache.
    #[inline(always)]
    pub fn get(&mut self, index: usize) -> Result<Record<'_>, RecordError> {
        self.point_at(index);
        self.batch.requested.update(|requested| requested + 1);
        let (position, range) = self.locate(index);
        // A record that spans chunks has this limit, so apply it here too. Otherwise the result
        // would depend on where the chunks end.
        let limit = self.context.limit;
        if range.len() - 1 > limit {
            return Err(RecordError::RecordTooLong { limit });
        }
        let bytes = match self.bytes {
            ChunkBytes::Buffered(bytes) => &bytes[range],
            ChunkBytes::Mapped(bytes) => {
                // The line's bounds were found before this copy, so check that they still hold.
                let line = bytes.slice(range).copy_into(&mut self.copy);
                if memchr(self.context.layout.terminator, line) != Some(line.len() - 1) {
                    return Err(RecordError::ChangedWhileRead);
                }
                line
            }
        };
        let number = self.context.before + position + 1;
        Ok(Record { number, bytes })
    }

    /// Counts the lines of the batch above the record that the consumer last asked about.
    pub(super) fn lines_before_current(mut self) -> u64 {
        match self.batch.counted_lines {
            _ if self.len() == 0 => 0,
            Some(lines) => self.current as u64 * lines,
            None => {
                let start = self.locate(self.current).1.start;
                self.context.layout.count_lines(&self.bytes()[..start])
            }
        }
    }

    /// Returns the position within the batch, and the byte range, of the offered record at `index`.
    #[inline(always)]
    fn locate(&mut self, index: usize) -> (u64, Range<usize>) {
        let Some(lines) = self.batch.counted_lines else {
            let (position, ends) = (self.batch.rows[index] as usize, &self.batch.ends);
            let start = position.checked_sub(1).map_or(0, |last| ends[last]);
            return (position as u64, start..ends[position]);
        };
        let position = index as u64;
        let bits = &self.batch.terminators;
        let start = self.cursor.end_of_lines(bits, position * lines);
        let end = self.cursor.end_of_lines(bits, (position + 1) * lines);
        (position, start..end)
    }
}

/// Moves forward through a bitmap of terminators by counting bits, 64 bytes of input per step.
#[derive(Default)]
pub(super) struct Cursor {
    word: usize,
    lines_before: u64,
}

impl Cursor {
    /// Returns the offset just past the first `lines` lines. Panics if there are not that many.
    #[inline]
    pub(super) fn end_of_lines(&mut self, terminators: &[u64], lines: u64) -> usize {
        if lines == 0 {
            return 0;
        }
        loop {
            let mut bits = terminators[self.word];
            let lines_after = self.lines_before + u64::from(bits.count_ones());
            if lines_after >= lines {
                for _ in self.lines_before + 1..lines {
                    bits &= bits - 1;
                }
                return self.word * 64 + bits.trailing_zeros() as usize + 1;
            }
            self.lines_before = lines_after;
            self.word += 1;
        }
    }
}

/// Fills `ends` with the offset just past each set bit of `terminators`, of which there are
/// `count`.
pub(super) fn list_line_ends(terminators: &[u64], count: usize, ends: &mut Vec<usize>) {
    ends.resize(count + 1, 0);
    let mut listed = 0;
    for (word, mut bits) in terminators.iter().copied().enumerate() {
        // The number of lines per 64 bytes is unpredictable, so a branch on it would often be
        // mispredicted. Instead, always write two ends, and advance only past those that are real.
        loop {
            for _ in 0..2 {
                ends[listed] = word * 64 + bits.trailing_zeros() as usize + 1;
                listed += usize::from(bits != 0);
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }
    ends.truncate(count);
}
