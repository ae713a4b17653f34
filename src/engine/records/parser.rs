//! Turns a run of bytes into a [`Batch`] and its columns. This is the work that threads share.

use std::ops::Range;

use memchr::memchr;

use super::audit::Verdict;
use super::batch::{Batch, Cursor, list_line_ends};
use super::framing::Splitter;
use super::row::RowScratch;
use super::{PlainRows, ReadPlan, RecordError, RecordLayout, Row, RowError, Schema, Unusable};

/// After this many rows in a row that are not plain, the rest of a chunk is taken to be alike.
const MOST_MISSES: u32 = 8;

/// Takes what a caller needs from the rows of a chunk. It runs on any thread, and may be run on
/// a chunk that was split at the wrong place, so it must have no effect but on `columns`.
pub trait Extractor: Sync {
    type Columns: Columns;

    /// If not, [`Self::row`] is never called, and plain lines are only counted.
    fn reads_rows(&self) -> bool {
        true
    }

    fn row(&self, row: &mut Row, columns: &mut Self::Columns) -> Result<(), RowError>;

    /// A quicker way to the same columns, which is offered where the plan has one field. The rows
    /// that it does not take go to [`Self::row`].
    fn plain_rows(&self, _rows: &mut PlainRows, _columns: &mut Self::Columns) {}

    /// Called between rows with the bounds of a repeated header, which is to be dropped.
    fn repeated_header(
        &self,
        _range: Range<usize>,
        _layout: RecordLayout,
        _columns: &mut Self::Columns,
    ) {
    }

    /// Called after the last row. `bytes` are the whole records of the chunk up to any error,
    /// empty and skipped rows included.
    fn finish(&self, _bytes: &[u8], _columns: &mut Self::Columns) {}
}

/// What was extracted from the rows of one chunk. It is reused for later chunks.
pub trait Columns: Default + Send {
    /// Keeps what came of the first `rows` rows, which also undoes a row that failed half-way.
    fn truncate(&mut self, rows: usize);

    /// Makes ready for another chunk.
    fn clear(&mut self) {
        self.truncate(0);
    }
}

impl Columns for () {
    fn truncate(&mut self, _: usize) {}
}

/// Some bytes, as a [`Parser`] left them.
#[derive(Default)]
pub(super) struct Parsed<C> {
    pub batch: Batch,
    pub columns: C,
    scratch: RowScratch,
}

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

    /// Whether a record that is known not to be an empty row can be passed over unseen.
    pub fn needs_no_look(&self) -> bool {
        !self.extractor.reads_rows() && self.schema.layout.terminator != b'\r'
    }

    /// Parses the whole records of `bytes`, which begin at the start of a record.
    pub fn parse(&self, bytes: &[u8], parsed: &mut Parsed<X::Columns>) {
        parsed.batch.clear();
        self.schema.find_suspects(bytes, &mut parsed.batch.suspects);
        self.split(bytes, &mut parsed.batch);
        self.extract(bytes, parsed);
    }

    /// Parses a record whose end is known, as is whether its quoting is `irregular`.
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

    /// Whether every record of the batch is offered, whatever it holds.
    fn takes_all(&self, batch: &Batch) -> bool {
        self.needs_no_look() && !self.schema.is_tabular && batch.suspects.is_empty()
    }

    fn split(&self, bytes: &[u8], batch: &mut Batch) {
        let layout = self.schema.layout;
        let lines = (self.plan.marker).mark(bytes, layout.terminator, &mut batch.terminators);
        let lines_per_record = layout.lines_per_record;
        batch.positions = lines / lines_per_record;
        batch.lines = batch.positions * lines_per_record;
        if self.takes_all(batch) && self.plan.format.record_start.is_none() && !batch.is_in_demand()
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
            // Mapped bytes can have changed since they were counted.
            batch.lines = lines.saturating_sub(layout.count_lines(&bytes[start..]));
        } else {
            list_line_ends(&batch.terminators, lines as usize, &mut batch.ends);
        }
        batch.length = batch.ends.last().copied().unwrap_or(0);
    }

    fn extract(&self, bytes: &[u8], parsed: &mut Parsed<X::Columns>) {
        parsed.columns.clear();
        let batch = &mut parsed.batch;
        match batch.counted_lines {
            Some(_) => {}
            None if self.takes_all(batch) => batch.rows.extend(0..batch.positions as u32),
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
        // The suspects are in falling order, so the next is the last.
        let mut suspect = batch.suspects.pop().unwrap_or(usize::MAX);
        loop {
            if let Some(shortcut) = sole_shortcut
                && misses < MOST_MISSES
            {
                let unsuspected = left.partition_point(|&end| end <= suspect);
                let mut rows = PlainRows {
                    layout,
                    column: shortcut.column,
                    bytes,
                    start: next,
                    ends: &left[..unsuspected],
                    scratch: &mut scratch.number,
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
            let ordinary = layout.starts_with_data(record);
            let is_suspect = suspect < end;
            while suspect < end {
                suspect = batch.suspects.pop().unwrap_or(usize::MAX);
            }
            if !ordinary && schema.is_no_record(record) {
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
                let mut row = Row::new(schema, bytes, start..end, ordinary, scratch);
                outcome = self.extractor.row(&mut row, columns);
            }
            if let Err(error) = outcome {
                columns.truncate(batch.rows.len());
                let Some(error) = self.unless_skipped(error) else {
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

    /// Whether the suspect at `range` is a record.
    #[cold]
    fn audit(
        &self,
        bytes: &[u8],
        range: Range<usize>,
        batch: &mut Batch,
        columns: &mut X::Columns,
    ) -> Result<bool, RecordError> {
        let verdict = self.schema.judge(&bytes[range.clone()])?;
        if let Verdict::Record(Some(doubt)) | Verdict::Header(Some(doubt)) = verdict {
            batch.doubts.raise(range.start, doubt);
        }
        let is_record = matches!(verdict, Verdict::Record(_));
        if !is_record {
            self.extractor
                .repeated_header(range, self.schema.layout, columns);
        }
        Ok(is_record)
    }

    /// Ends a batch that was parsed whole before the record at `position`, which has `error`.
    pub fn cut(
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

    /// Where lines end in CR alone, a line feed belongs only within CSV quotes.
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

    #[cold]
    fn end_early(&self, bytes: &[u8], start: usize, error: RecordError, batch: &mut Batch) {
        batch.length = start;
        batch.lines = self.schema.layout.count_lines(&bytes[..start]);
        batch.error = Some(error);
    }

    #[cold]
    fn unless_skipped(&self, error: RowError) -> Option<RecordError> {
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
