//! The whole records of one chunk of input, in the form that samplers consume.

use std::cell::Cell;
use std::ops::Range;

use crate::engine::sample::{Fault, Record};

/// What a [`Parser`](super::Parser) found in some bytes. Its buffers are reused.
#[derive(Debug, Default)]
pub struct Batch {
    /// The bytes that whole records fill.
    pub length: usize,
    pub lines: u64,
    /// Records of every kind, empty and skipped ones included.
    pub positions: u64,
    /// Records left out for want of a usable field.
    pub skipped: u64,
    /// The fault that ended the batch early, in the record that starts at `length`.
    pub fault: Option<Fault>,
    /// One bit for each byte, set at terminators.
    pub(super) terminators: Vec<u64>,
    /// Records are listed in `rows` if `None`. Otherwise they were only counted, and each has
    /// this many lines.
    pub(super) counted_lines: Option<u64>,
    /// Where each of the `positions` ends.
    pub(super) ends: Vec<usize>,
    /// The positions of the records that are in the population. The columns below, where they
    /// are in use, have one value for each.
    pub(super) rows: Vec<u32>,
    pub(super) weights: Vec<f64>,
    pub(super) key_hashes: Vec<u64>,
    pub(super) group_ends: Vec<usize>,
    pub(super) group_names: Vec<u8>,
    /// How many records the sampler asked for.
    lent: Cell<usize>,
}

impl Batch {
    pub(super) fn clear(&mut self) {
        self.skipped = 0;
        self.fault = None;
        self.rows.clear();
        self.weights.clear();
        self.key_hashes.clear();
        self.group_ends.clear();
        self.group_names.clear();
    }

    pub(super) fn push_group(&mut self, name: &[u8]) {
        self.group_names.extend_from_slice(name);
        self.group_ends.push(self.group_names.len());
    }

    /// Whether the sampler asked for so many records last time that the next chunk had better be
    /// listed by the thread that reads it, rather than searched by the one that samples.
    pub(super) fn is_in_demand(&mut self) -> bool {
        self.lent.take() as u64 * 16 > self.positions
    }

    /// The records in `bytes`, which were parsed into this batch and follow `before` positions.
    pub fn records<'a>(&'a self, bytes: &'a [u8], before: u64, limit: usize) -> Records<'a> {
        Records {
            batch: self,
            bytes,
            before,
            limit,
            cursor: Cursor::default(),
            current: 0,
        }
    }
}

/// The `index`-th of the ranges that lie end to end from 0.
fn span(ends: &[usize], index: usize) -> Range<usize> {
    index.checked_sub(1).map_or(0, |last| ends[last])..ends[index]
}

/// Lends a sampler the records that it asks for, in rising order. The others cost nothing.
pub struct Records<'a> {
    batch: &'a Batch,
    bytes: &'a [u8],
    before: u64,
    limit: usize,
    cursor: Cursor,
    current: usize,
}

impl<'a> Records<'a> {
    pub fn len(&self) -> usize {
        match self.batch.counted_lines {
            Some(_) => self.batch.positions as usize,
            None => self.batch.rows.len(),
        }
    }

    pub fn weights(&self) -> &'a [f64] {
        &self.batch.weights
    }

    pub fn key_hashes(&self) -> &'a [u64] {
        &self.batch.key_hashes
    }

    pub fn group(&mut self, index: usize) -> &'a [u8] {
        self.current = index;
        &self.batch.group_names[span(&self.batch.group_ends, index)]
    }

    #[inline]
    pub fn get(&mut self, index: usize) -> Result<Record<'a>, Fault> {
        self.current = index;
        self.batch.lent.update(|lent| lent + 1);
        let (position, range) = self.locate(index);
        // The same limit as on a record that spans chunks, so that chunking never shows.
        if range.len() - 1 > self.limit {
            return Err(Fault::RecordTooLong { limit: self.limit });
        }
        Ok(Record {
            number: self.before + position + 1,
            bytes: &self.bytes[range],
        })
    }

    /// Where the record starts that the sampler last asked about.
    pub fn current_offset(mut self) -> usize {
        self.cursor = Cursor::default();
        match self.len() {
            0 => 0,
            _ => self.locate(self.current).1.start,
        }
    }

    #[inline]
    fn locate(&mut self, index: usize) -> (u64, Range<usize>) {
        let Some(lines) = self.batch.counted_lines else {
            let position = self.batch.rows[index];
            return (position.into(), span(&self.batch.ends, position as usize));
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
