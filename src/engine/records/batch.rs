//! The whole records of one chunk of input, in the form that consumers take.

use std::cell::Cell;
use std::ops::Range;

use super::{Doubt, RecordError, RecordLayout};

#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// Its place among all the records of all inputs, from 1. Headers, empty rows and the lines
    /// of a preamble have one.
    pub number: u64,
    /// As they came in, with the terminator.
    pub bytes: &'a [u8],
}

/// What a [`Parser`](super::parser::Parser) found in some bytes. Its buffers are reused.
#[derive(Debug, Default)]
pub(super) struct Batch {
    /// The bytes that whole records fill.
    pub length: usize,
    pub lines: u64,
    /// Records of every kind, empty and skipped ones included.
    pub positions: u64,
    /// Records left out for want of a usable field.
    pub skipped: u64,
    /// The error that ended the batch early, in the record that starts at `length`.
    pub error: Option<RecordError>,
    pub doubts: Doubts,
    /// One bit for each byte, set at terminators.
    pub terminators: Vec<u64>,
    /// The same for delimiters, where rows must be no wider than the header.
    pub delimiters: Vec<u64>,
    /// An offset within each record that the audit must judge.
    pub suspects: Vec<usize>,
    /// Records are listed in `rows` if `None`. Otherwise they were only counted, and each has
    /// this many lines.
    pub counted_lines: Option<u64>,
    /// Where each of the `positions` ends.
    pub ends: Vec<usize>,
    /// The positions of the records that are offered.
    pub rows: Vec<u32>,
    /// How many records the consumer asked for.
    lent: Cell<usize>,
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
    pub fn clear(&mut self) {
        self.skipped = 0;
        self.error = None;
        self.counted_lines = None;
        self.doubts.0.clear();
        self.rows.clear();
        self.suspects.clear();
    }

    /// Whether the consumer asked for so many records last time that the next chunk had better be
    /// listed by the thread that reads it, rather than searched by the one that consumes.
    pub fn is_in_demand(&mut self) -> bool {
        self.lent.take() as u64 * 16 > self.positions
    }
}

/// Lends a consumer the records that it asks for, in rising order. The others cost nothing.
pub struct Records<'a> {
    batch: &'a Batch,
    bytes: &'a [u8],
    context: RecordsContext,
    cursor: Cursor,
    current: usize,
}

/// What the bytes of a batch do not show.
pub(super) struct RecordsContext {
    pub layout: RecordLayout,
    /// The positions before the batch.
    pub before: u64,
    pub limit: usize,
    pub gained_terminator: bool,
}

impl<'a> Records<'a> {
    pub(super) fn new(batch: &'a Batch, bytes: &'a [u8], context: RecordsContext) -> Self {
        Self {
            batch,
            bytes,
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

    /// The bytes that [`Extractor::finish`](super::Extractor::finish) was given.
    pub fn bytes(&self) -> &'a [u8] {
        &self.bytes[..self.batch.length]
    }

    /// With the delimiter and the terminator that this input turned out to have.
    pub fn layout(&self) -> RecordLayout {
        self.context.layout
    }

    /// Whether this is the last record of an input, which came without its terminator.
    pub fn gained_terminator(&self) -> bool {
        self.context.gained_terminator
    }

    /// Makes this the record whose line an error of the consumer is reported with.
    #[inline]
    pub fn point_at(&mut self, index: usize) {
        self.current = index;
    }

    #[inline]
    pub fn get(&mut self, index: usize) -> Result<Record<'a>, RecordError> {
        self.point_at(index);
        self.batch.lent.update(|lent| lent + 1);
        let (position, range) = self.locate(index);
        // The same limit as on a record that spans chunks, so that chunking never shows.
        let limit = self.context.limit;
        if range.len() - 1 > limit {
            return Err(RecordError::RecordTooLong { limit });
        }
        Ok(Record {
            number: self.context.before + position + 1,
            bytes: &self.bytes[range],
        })
    }

    /// Where the record starts that the consumer last asked about.
    pub(super) fn current_offset(mut self) -> usize {
        self.cursor = Cursor::default();
        match self.len() {
            0 => 0,
            _ => self.locate(self.current).1.start,
        }
    }

    #[inline]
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

/// Moves forward through a bitmap of terminators by counting bits, 64 bytes at a step.
#[derive(Default)]
pub(super) struct Cursor {
    word: usize,
    lines_before: u64,
}

impl Cursor {
    /// The offset just past the first `lines` lines, which must be there.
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

/// Lists the offset past each of the `count` set bits of `terminators`.
pub(super) fn list_line_ends(terminators: &[u64], count: usize, ends: &mut Vec<usize>) {
    ends.resize(count + 1, 0);
    let mut listed = 0;
    for (word, mut bits) in terminators.iter().copied().enumerate() {
        // How many lines end in 64 bytes is too random to branch on. So two ends are written
        // whether they are there or not, and only a real one moves the next write along.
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
