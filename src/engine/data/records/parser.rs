//! Parses a slice of input into a [`Batch`] of records and the columns extracted from them. This is
//! the part of reading that runs in parallel.
//!
//! Parsing has three steps: search for suspects, find where the records end, and pass each row to
//! the caller's [`Extractor`]. If nothing is needed from the rows, lines are only counted.

use std::ops::Range;

use memchr::memchr;

use super::audit::Verdict;
use super::batch::{Batch, Cursor, list_line_ends};
use super::framing::Splitter;
use super::row::RowScratch;
use super::{PlainRows, ReadPlan, RecordError, RecordLayout, Row, RowError, Schema, Unusable};
use crate::engine::sys::volatile::VolatileBytes;

/// After this many consecutive rows that the [`PlainRows`] fast path cannot handle, it is not tried
/// again in the same chunk.
const MAX_MISSES: u32 = 8;

/// Extracts the values that a caller needs from the rows of a chunk. It runs on any thread, and its
/// results are discarded if the chunk was split at the wrong place. So it must have no side effects
/// other than on `columns`.
pub trait Extractor: Sync {
    type Columns: Columns;

    /// Whether anything is needed from the rows. If false, [`Self::row`] is never called, and plain
    /// lines are only counted.
    fn reads_rows(&self) -> bool {
        true
    }

    /// Appends the values of one row to `columns`.
    fn row(&self, row: &mut Row, columns: &mut Self::Columns) -> Result<(), RowError>;

    /// An optional fast path, tried when the plan has a single field. It must produce the same
    /// columns as [`Self::row`], which is called for the rows that this method does not take.
    fn plain_rows(&self, _rows: &mut PlainRows, _columns: &mut Self::Columns) {}

    /// Called between rows with the byte range of a repeated header, which the caller should drop.
    fn repeated_header(
        &self,
        _range: Range<usize>,
        _layout: RecordLayout,
        _columns: &mut Self::Columns,
    ) {
    }

    /// Called after the last row. `bytes` are the whole records of the chunk up to any error,
    /// including empty and skipped rows. Not called for a mapped chunk that is counted in place.
    fn finish(&self, _bytes: &[u8], _columns: &mut Self::Columns) {}
}

/// The values extracted from the rows of one chunk. The buffers are reused for later chunks.
pub trait Columns: Default + Send {
    /// Keeps only the values of the first `rows` rows. This also undoes a row that failed halfway.
    fn truncate(&mut self, rows: usize);

    /// Empties the columns for the next chunk.
    fn clear(&mut self) {
        self.truncate(0);
    }
}

impl Columns for () {
    fn truncate(&mut self, _: usize) {}
}

/// The output of a [`Parser`] for one slice of input. The buffers are reused.
#[derive(Default)]
pub(super) struct Parsed<C> {
    pub batch: Batch,
    pub columns: C,
    scratch: RowScratch,
}

/// Parses the chunks of one input. It is immutable, and shared by all threads.
pub(super) struct Parser<'a, X> {
    plan: &'a ReadPlan,
    extractor: &'a X,
    pub schema: Schema,
}

impl<'a, X: Extractor> Parser<'a, X> {
    pub fn new(plan: &'a ReadPlan, extractor: &'a X, schema: Schema) -> Self {
        Self {
            plan,
            extractor,
            schema,
        }
    }

    pub fn splitter(&self) -> Splitter<'a> {
        Splitter::new(self.schema.layout, self.plan.format.record_start.as_ref())
    }

    /// Whether a record can be counted without examining its bytes, once it is known not to be an
    /// empty row. Records that end in CR must always be checked for a stray LF.
    pub fn can_skip_unread(&self) -> bool {
        !self.extractor.reads_rows() && self.schema.layout.terminator != b'\r'
    }

    /// Parses the whole records in `bytes`, which must begin at the start of a record. An
    /// incomplete record at the end is ignored.
    pub fn parse(&self, bytes: &[u8], parsed: &mut Parsed<X::Columns>) {
        parsed.batch.clear();
        self.schema.find_suspects(bytes, &mut parsed.batch.suspects);
        self.split(bytes, &mut parsed.batch);
        self.extract(bytes, parsed);
    }

    /// Counts the whole lines of a mapped chunk without copying it, and returns their range. That
    /// leaves out the line that the chunk starts in, and the one that it ends in.
    ///
    /// Returns `None` if the chunk must be copied and parsed instead: the records are not simply
    /// lines, or something must be read from each, or the consumer is asking for many of them.
    pub fn count_mapped(
        &self,
        chunk: VolatileBytes<'_>,
        parsed: &mut Parsed<X::Columns>,
    ) -> Option<Range<usize>> {
        /// How far to search for the first and last terminator. The search goes a byte at a time,
        /// so with longer lines it is faster to copy the chunk.
        const MAX_SEARCH_LEN: usize = 8 << 10;
        let (schema, batch) = (&self.schema, &mut parsed.batch);
        batch.clear();
        parsed.columns.clear();
        if !self.offers_every_record(batch)
            || schema.joins_lines
            || schema.has_suspects()
            || batch.is_densely_requested()
        {
            return None;
        }
        let terminator = schema.layout.terminator;
        let is_terminator = |byte: u8| byte == terminator;
        let start = chunk.take(MAX_SEARCH_LEN).iter().position(is_terminator)? + 1;
        let rest = chunk.slice(start..);
        batch.length = rest.len()
            - rest
                .iter()
                .rev()
                .take(MAX_SEARCH_LEN)
                .position(is_terminator)?;
        let lines = rest.take(batch.length);
        batch.lines = (self.plan.marker).mark(lines, terminator, &mut batch.terminators);
        (batch.positions, batch.counted_lines) = (batch.lines, Some(1));
        Some(start..start + batch.length)
    }

    /// Parses exactly one whole record. `irregular` says whether it has a quote that RFC 4180 does
    /// not allow.
    pub fn parse_one(&self, record: &[u8], irregular: bool, parsed: &mut Parsed<X::Columns>) {
        let batch = &mut parsed.batch;
        batch.clear();
        batch.ends.clear();
        batch.ends.push(record.len());
        self.schema.find_suspects(record, &mut batch.suspects);
        batch.suspects.extend(irregular.then_some(0));
        (batch.length, batch.positions) = (record.len(), 1);
        batch.lines = self.schema.layout.count_lines(record);
        self.extract(record, parsed);
    }

    /// Whether every record of the batch goes to the consumer, so that none needs to be examined.
    fn offers_every_record(&self, batch: &Batch) -> bool {
        self.can_skip_unread() && !self.schema.is_tabular && batch.suspects.is_empty()
    }

    /// Finds where the records in `bytes` end, or only counts them if that is enough.
    fn split(&self, bytes: &[u8], batch: &mut Batch) {
        let layout = self.schema.layout;
        let lines = (self.plan.marker).mark(bytes, layout.terminator, &mut batch.terminators);
        let lines_per_record = layout.lines_per_record;
        batch.positions = lines / lines_per_record;
        batch.lines = batch.positions * lines_per_record;
        if self.offers_every_record(batch)
            && self.plan.format.record_start.is_none()
            && !batch.is_densely_requested()
        {
            batch.counted_lines = Some(lines_per_record);
            batch.length = match lines_per_record {
                1 => memchr::memrchr(layout.terminator, bytes).map_or(0, |last| last + 1),
                _ => Cursor::default().end_of_lines(&batch.terminators, batch.lines),
            };
            return;
        }
        if self.schema.joins_lines || layout.has_quoting(bytes) {
            let (mut splitter, mut start) = (self.splitter(), 0);
            batch.ends.clear();
            while let Some(end) = splitter.find_end(&bytes[start..]) {
                batch.suspects.extend(end.irregular.then_some(start));
                start += end.length;
                batch.ends.push(start);
            }
            batch.positions = batch.ends.len() as u64;
            batch.lines = lines - layout.count_lines(&bytes[start..]);
        } else {
            list_line_ends(&batch.terminators, lines as usize, &mut batch.ends);
        }
        batch.length = batch.ends.last().copied().unwrap_or(0);
    }

    /// Decides which records of a split batch are offered, and runs the extractor on them.
    fn extract(&self, bytes: &[u8], parsed: &mut Parsed<X::Columns>) {
        parsed.columns.clear();
        let batch = &mut parsed.batch;
        match batch.counted_lines {
            Some(_) => {}
            None if self.offers_every_record(batch) => batch.rows.extend(0..batch.positions as u32),
            None => {
                if self.schema.layout.terminator == b'\r' {
                    self.refuse_line_feeds(bytes, batch);
                }
                self.schema.find_wide_rows(bytes, self.plan.marker, batch);
                batch.suspects.sort_unstable_by(|one, other| other.cmp(one));
                match self.extractor.reads_rows() {
                    true => self.read_rows::<true>(bytes, parsed),
                    false => self.read_rows::<false>(bytes, parsed),
                }
            }
        }
        (self.extractor).finish(&bytes[..parsed.batch.length], &mut parsed.columns);
    }

    /// Loops over the records: drops empty rows, audits suspects and, if `EXTRACTS`, calls the
    /// extractor. Stops at the first error that the plan does not allow to be skipped.
    #[inline(never)]
    fn read_rows<const EXTRACTS: bool>(&self, bytes: &[u8], parsed: &mut Parsed<X::Columns>) {
        let Parsed {
            batch,
            columns,
            scratch,
        } = parsed;
        let (schema, limit) = (&self.schema, self.plan.max_record);
        let (layout, ends) = (schema.layout, std::mem::take(&mut batch.ends));
        let sole_shortcut = match &schema.fields[..] {
            [only] if EXTRACTS && bytes.len() <= limit => only.shortcut,
            _ => None,
        };
        let (mut next, mut left, mut misses) = (0, &ends[..], 0);
        let position = |left: &[usize]| (ends.len() - left.len()) as u32;
        // The suspects are sorted in descending order, so `pop` returns the next one.
        let mut suspect = batch.suspects.pop().unwrap_or(usize::MAX);
        loop {
            if let Some(shortcut) = sole_shortcut
                && misses < MAX_MISSES
            {
                let unsuspected = left.partition_point(|&end| end <= suspect);
                let mut rows = PlainRows {
                    layout,
                    column: shortcut.column,
                    bytes,
                    start: next,
                    ends: &left[..unsuspected],
                };
                self.extractor.plain_rows(&mut rows, columns);
                let taken = unsuspected - rows.ends.len();
                batch.rows.extend(position(left)..position(&left[taken..]));
                misses = if taken == 0 { misses + 1 } else { 0 };
                (next, left) = (rows.start, &left[taken..]);
            }
            let position = position(left);
            let Some(&end) = left.split_off_first() else {
                break;
            };
            let start = std::mem::replace(&mut next, end);
            let record = &bytes[start..end];
            let starts_with_data = layout.starts_with_data(record);
            let is_suspect = suspect < end;
            while suspect < end {
                suspect = batch.suspects.pop().unwrap_or(usize::MAX);
            }
            if !starts_with_data && schema.is_empty_table_row(record) {
                continue;
            }
            if EXTRACTS && record.len() - 1 > limit {
                self.end_early(bytes, start, RecordError::RecordTooLong { limit }, batch);
                break;
            }
            let mut outcome = Ok(());
            if is_suspect {
                match self.audit(bytes, start..end, batch, columns) {
                    Ok(true) => {}
                    Ok(false) => continue,
                    Err(error) => outcome = Err(error.into()),
                }
            }
            if EXTRACTS && outcome.is_ok() {
                let mut row = Row::new(schema, bytes, start..end, starts_with_data, scratch);
                outcome = self.extractor.row(&mut row, columns);
            }
            if let Err(error) = outcome {
                columns.truncate(batch.rows.len());
                let Some(error) = self.error_unless_skipped(error) else {
                    batch.skipped += 1;
                    continue;
                };
                self.end_early(bytes, start, error, batch);
                break;
            }
            batch.rows.push(position);
        }
        batch.ends = ends;
        batch.doubts.0.append(&mut scratch.doubts.0);
    }

    /// Checks the suspect at `range`. Returns true if it is a record, and false if it is a repeated
    /// header.
    #[cold]
    fn audit(
        &self,
        bytes: &[u8],
        range: Range<usize>,
        batch: &mut Batch,
        columns: &mut X::Columns,
    ) -> Result<bool, RecordError> {
        let verdict = self.schema.judge(&bytes[range.clone()])?;
        if let Verdict::Record(Some(doubt)) = verdict {
            batch.doubts.raise(range.start, doubt);
        }
        let is_record = matches!(verdict, Verdict::Record(_));
        if !is_record {
            self.extractor
                .repeated_header(range, self.schema.layout, columns);
        }
        Ok(is_record)
    }

    /// Shortens a parsed batch so that it ends before the record at index `position`, and stores
    /// `error` as the reason.
    pub fn truncate_batch(
        &self,
        bytes: &[u8],
        position: usize,
        error: RecordError,
        parsed: &mut Parsed<X::Columns>,
    ) {
        let batch = &mut parsed.batch;
        batch.rows.retain(|&row| (row as usize) < position);
        parsed.columns.truncate(batch.rows.len());
        let start = position.checked_sub(1).map_or(0, |last| batch.ends[last]);
        self.end_early(bytes, start, error, batch);
    }

    /// For input whose lines end in CR alone: ends the batch with an error at the first record that
    /// contains an LF. Records with CSV quoting are exempt, since the LF may be inside a cell.
    fn refuse_line_feeds(&self, bytes: &[u8], batch: &mut Batch) {
        let mut start = 0;
        for index in 0..batch.ends.len() {
            let record = &bytes[start..batch.ends[index]];
            if memchr(b'\n', record).is_some() && !self.schema.layout.has_quoting(record) {
                batch.ends.truncate(index);
                return self.end_early(bytes, start, RecordError::MixedLineEnds, batch);
            }
            start += record.len();
        }
    }

    /// Ends the batch with `error`, before the record that starts at offset `start`.
    #[cold]
    fn end_early(&self, bytes: &[u8], start: usize, error: RecordError, batch: &mut Batch) {
        batch.length = start;
        batch.lines = self.schema.layout.count_lines(&bytes[..start]);
        batch.error = Some(error);
    }

    /// Converts an extractor's error to the error to report. Returns `None` if the plan says to
    /// skip such a row instead.
    #[cold]
    fn error_unless_skipped(&self, error: RowError) -> Option<RecordError> {
        let name = |field: usize| self.plan.fields[field].name.clone();
        Some(match error {
            RowError::Unusable { field, why } => {
                let (name, why) = match why {
                    Unusable::Listed { name, why } => (name, *why),
                    why => (name(field), why),
                };
                if self.plan.skip_unusable && why != Unusable::Padded {
                    return None;
                }
                RecordError::UnusableField { name, why }
            }
            RowError::Invalid { field, why } => {
                let name = name(field);
                RecordError::InvalidField { name, why }
            }
            RowError::Refused(error) => match *error {
                RecordError::Ambiguous(it) if it.is_skippable() && self.plan.skip_unusable => {
                    return None;
                }
                error => error,
            },
        })
    }
}
