//! Joins the chunks of one input into records, and delivers them to the consumer.
//!
//! A chunk usually begins and ends in the middle of a record. The thread that reads it guesses
//! where the first record starts, and parses from there. The chunks then pass through a [`Joiner`]
//! in order. It finishes the record carried over from the previous chunk, and so learns where the
//! next one really starts. If the guess was wrong, as it is inside a quoted CSV field, the joiner
//! parses the chunk again. The [parent module](super) has a worked example.

use std::mem::take;
use std::ops::Range;

use memchr::{memchr, memrchr};

use super::bare_cr::BareCrDetector;
use super::batch::RecordsContext;
use super::consumer::Sinks;
use super::framing::Splitter;
use super::parser::{Parsed, Parser};
use super::{Consumer, Doubt, Extractor, ReadError, ReadPlan, RecordError, RecordWarning, Records};
use crate::engine::io::input::{CHUNK_SIZE, ChunkBytes};
use crate::engine::sys::memory::recoverable;
use crate::engine::sys::volatile::VolatileBytes;

/// The result of parsing a chunk from a guessed record start.
#[derive(Default)]
pub struct Guess<C> {
    /// The offset at which parsing began. `None` if no guess was made, or it has been used.
    pub start: Option<usize>,
    pub parsed: Parsed<C>,
}

pub struct Joiner<'a, 'p, X: Extractor, C> {
    plan: &'p ReadPlan,
    parser: &'a Parser<'p, X>,
    sinks: Sinks<'a, C>,
    /// The line on which the next record starts.
    line: u64,
    splitter: Splitter<'p>,
    /// Detects CR line endings when the first line is too long for the opening to have seen its
    /// end.
    bare_cr: Option<BareCrDetector>,
    carried: Carried,
    /// With a record-start pattern: the incomplete last line, which cannot be matched until it
    /// ends.
    open_line: Vec<u8>,
    /// Whether the record-start pattern has matched any line.
    has_matched: bool,
    /// With a fixed number of lines per record: trailing empty lines, which are held back because
    /// they count only if more text follows.
    empty_lines: Vec<u8>,
    /// Whether the record being delivered is the last, and its terminator was added at EOF.
    gained_terminator: bool,
    /// Reusable buffers for parsing pieces that come with no guess, such as a joined line.
    spare: Guess<X::Columns>,
    /// Reusable buffers for parsing the carried record.
    single: Parsed<X::Columns>,
}

/// The incomplete record at the end of the bytes joined so far.
#[derive(Default)]
struct Carried {
    bytes: Vec<u8>,
    lines: u64,
    /// `None` before the record's first byte.
    last_byte: Option<u8>,
    /// Whether the bytes so far prove that this is not an empty row.
    has_data: bool,
    /// Whether the consumer has declined this record, so that its bytes need not be kept.
    is_discarded: bool,
}

type JoinResult<E> = Result<(), ReadError<E>>;

impl<'a, 'p, X: Extractor, C: Consumer<X::Columns>> Joiner<'a, 'p, X, C> {
    /// Creates a joiner whose first record starts on line number `line`.
    pub fn new(
        plan: &'p ReadPlan,
        parser: &'a Parser<'p, X>,
        sinks: Sinks<'a, C>,
        line: u64,
    ) -> Self {
        let layout = parser.schema.layout;
        let watches = plan.format.guesses_line_end && layout.terminator == b'\n' && line == 1;
        Self {
            plan,
            parser,
            sinks,
            line,
            splitter: parser.splitter(),
            bare_cr: watches.then(|| BareCrDetector::new(layout.syntax.is_csv())),
            carried: Carried::default(),
            open_line: Vec::new(),
            has_matched: false,
            empty_lines: Vec::new(),
            gained_terminator: false,
            spare: Guess::default(),
            single: Parsed::default(),
        }
    }

    /// Joins the next chunk, and delivers the records that end in it.
    pub fn push(&mut self, chunk: &[u8], guess: &mut Guess<X::Columns>) -> JoinResult<C::Error> {
        if let Some(bare_cr) = &mut self.bare_cr {
            bare_cr.scan(chunk);
        }
        match self.plan.format.record_start {
            Some(_) => self.join_whole_lines(chunk, guess)?,
            None if self.parser.schema.joins_lines => self.join_up_to_empty_lines(chunk, guess)?,
            None => self.join(chunk, 0, guess)?,
        }
        self.sinks.pause()
    }

    /// Like [`Self::push`], for a mapped chunk whose whole lines, in the range `lines`, were
    /// counted into `counted`. Only the partial lines at the two ends are copied, using `copy` as
    /// the buffer.
    pub fn push_mapped(
        &mut self,
        chunk: VolatileBytes<'_>,
        lines: Range<usize>,
        counted: &mut Parsed<X::Columns>,
        copy: &mut Vec<u8>,
    ) -> JoinResult<C::Error> {
        let mut spare = take(&mut self.spare);
        let head = chunk.take(lines.start).copy_into(copy);
        // If its terminator has been overwritten, the head would be joined to the chunk's tail.
        if head.last() != Some(&self.parser.schema.layout.terminator) {
            return Err(RecordError::ChangedWhileRead.at(self.line));
        }
        self.push(head, &mut spare)?;
        self.deliver(ChunkBytes::Mapped(chunk.slice(lines.clone())), counted)?;
        self.push(chunk.slice(lines.end..).copy_into(copy), &mut spare)?;
        self.spare = spare;
        Ok(())
    }

    /// Handles EOF: adds a terminator to the last line if it lacks one, delivers the last record,
    /// and fails if a record is left incomplete.
    pub fn finish(&mut self) -> JoinResult<C::Error> {
        let is_one_line = |bare_cr: &BareCrDetector| bare_cr.found() && !bare_cr.saw_line_feed();
        if self.bare_cr.as_ref().is_some_and(is_one_line) {
            return Err(RecordError::LateCarriageReturns.at(1));
        }
        let terminator = self.parser.schema.layout.terminator;
        let last_byte = self.open_line.last().copied().or(self.carried.last_byte);
        let is_unterminated = last_byte.is_some_and(|last| last != terminator);
        let ends_with_input = self.plan.format.record_start.is_some();
        if is_unterminated {
            self.gained_terminator = !ends_with_input;
            self.push(&[terminator], &mut Guess::default())?;
        }
        match self.carried.last_byte {
            Some(_) if ends_with_input && !self.has_matched && self.carried.has_data => {
                Err(RecordError::NoRecordStart.into())
            }
            Some(_) if ends_with_input => {
                self.gained_terminator = is_unterminated;
                self.finish_carried(false)?;
                self.sinks.pause()
            }
            Some(_) => Err(self.splitter.unfinished().at(self.line)),
            None => Ok(()),
        }
    }

    /// Joins a chunk when records have a fixed number of lines. Empty lines after the last record
    /// are held back, since they are dropped if the input ends there.
    fn join_up_to_empty_lines(
        &mut self,
        chunk: &[u8],
        guess: &mut Guess<X::Columns>,
    ) -> JoinResult<C::Error> {
        let terminator = self.parser.schema.layout.terminator;
        let is_text = |&byte: &u8| byte != terminator && byte != b'\r';
        let mut end = chunk.iter().rposition(is_text).map_or(0, |last| last + 1);
        if end > 0 || self.empty_lines.len() > self.plan.max_record {
            let held = take(&mut self.empty_lines);
            held.chunks(CHUNK_SIZE)
                .try_for_each(|part| self.join(part, 0, guess))?;
            self.join(&chunk[..end], 0, guess)?;
        }
        while self.carried.last_byte.is_some() && end < chunk.len() {
            self.join(&chunk[end..=end], 0, guess)?;
            end += 1;
        }
        append(&mut self.empty_lines, &chunk[end..]).map_err(|error| error.at(self.line))
    }

    /// Joins a chunk when a pattern starts records. The pattern is matched against whole lines, so
    /// a line that spans chunks is assembled in `open_line` first.
    fn join_whole_lines(
        &mut self,
        chunk: &[u8],
        guess: &mut Guess<X::Columns>,
    ) -> JoinResult<C::Error> {
        let terminator = self.parser.schema.layout.terminator;
        let (Some(first), Some(last)) = (memchr(terminator, chunk), memrchr(terminator, chunk))
        else {
            return self.extend_open_line(chunk);
        };
        self.extend_open_line(&chunk[..first])?;
        self.open_line.push(terminator);
        let (mut line, mut spare) = (take(&mut self.open_line), take(&mut self.spare));
        let (pattern, layout) = (&self.plan.format.record_start, self.parser.schema.layout);
        self.has_matched =
            self.has_matched || pattern.iter().any(|it| it.matches(layout.content(&line)));
        self.join(&line, 0, &mut spare)?;
        line.clear();
        (self.open_line, self.spare) = (line, spare);
        let end = last.max(first) + 1;
        self.join(&chunk[..end], first + 1, guess)?;
        self.extend_open_line(&chunk[end..])
    }

    fn extend_open_line(&mut self, part: &[u8]) -> JoinResult<C::Error> {
        let limit = self.plan.max_record;
        match self.open_line.len() + part.len() > limit.max(CHUNK_SIZE) {
            true => Err(RecordError::RecordTooLong { limit }),
            false => append(&mut self.open_line, part),
        }
        .map_err(|error| error.at(self.line + self.carried.lines))
    }

    /// Joins `chunk[start..]`: finishes the carried record, delivers the whole records after it,
    /// and carries the remainder. `guess` is used only if it began where the carried record ends.
    fn join(
        &mut self,
        chunk: &[u8],
        mut start: usize,
        guess: &mut Guess<X::Columns>,
    ) -> JoinResult<C::Error> {
        while let Some(end) = self.splitter.find_end(&chunk[start..]) {
            self.carry(&chunk[start..start + end.length])?;
            self.finish_carried(end.irregular)?;
            self.has_matched = true;
            start += end.length;
            if guess.start.take() != Some(start) {
                self.parser.parse(&chunk[start..], &mut guess.parsed);
            }
            // The guess covered the whole chunk, but the caller may have passed only a prefix.
            guess.parsed.batch.length = guess.parsed.batch.length.min(chunk.len() - start);
            self.offer(&chunk[start..], &mut guess.parsed)?;
            start += guess.parsed.batch.length;
        }
        if let Some(length) = self.splitter.broken_at() {
            // Check the length first. A record that exceeded the limit before the stray quote must
            // be reported as too long, wherever the chunk boundaries fall.
            self.carry(&chunk[start..start + length])?;
            return Err(RecordError::StrayQuote.at(self.line));
        }
        self.carry(&chunk[start..])
    }

    /// Appends `part` to the carried record. Once that record is long, the consumer is asked
    /// whether it can be discarded, so that a huge unwanted record costs no memory and is not an
    /// error.
    fn carry(&mut self, part: &[u8]) -> JoinResult<C::Error> {
        let (schema, limit) = (&self.parser.schema, self.plan.max_record);
        let (layout, carried) = (schema.layout, &mut self.carried);
        carried.lines += layout.count_lines(part);
        carried.last_byte = part.last().copied().or(carried.last_byte);
        if carried.is_discarded {
            return Ok(());
        }
        carried.has_data = carried.has_data || layout.has_data(part);
        let is_ended = carried.last_byte == Some(layout.terminator);
        let length = carried.bytes.len() + part.len() - usize::from(is_ended);
        let can_skip_unread =
            self.parser.can_skip_unread() && (carried.has_data || !schema.is_tabular);
        let longest_header = schema.repeats.as_ref().map_or(0, |repeats| repeats.longest);
        if length > limit.min(CHUNK_SIZE.max(longest_header))
            && can_skip_unread
            && self.sinks.consumer.try_discard_next()
        {
            carried.is_discarded = true;
            self.sinks.counts.offered += 1;
            return Ok(());
        }
        match length > limit {
            true => Err(RecordError::RecordTooLong { limit }),
            false => append(&mut carried.bytes, part),
        }
        .map_err(|error| error.at(self.line))
    }

    /// Parses and delivers the carried record, which has just ended. `irregular` says whether it
    /// has a quote that RFC 4180 does not allow.
    fn finish_carried(&mut self, irregular: bool) -> JoinResult<C::Error> {
        let mut carried = take(&mut self.carried);
        if carried.is_discarded {
            if irregular {
                self.warn(self.line, Doubt::Quoting);
            }
            self.sinks.counts.positions += 1;
            self.line += carried.lines;
        } else {
            let mut single = take(&mut self.single);
            self.parser
                .parse_one(&carried.bytes, irregular, &mut single);
            self.offer(&carried.bytes, &mut single)?;
            self.single = single;
        }
        carried.bytes.clear();
        self.carried.bytes = carried.bytes;
        Ok(())
    }

    /// Runs the survey on a batch, reports its doubts, and delivers it.
    fn offer(&mut self, bytes: &[u8], parsed: &mut Parsed<X::Columns>) -> JoinResult<C::Error> {
        self.survey(bytes, parsed);
        self.report_doubts(bytes, parsed);
        self.deliver(ChunkBytes::Buffered(bytes), parsed)
    }

    /// Passes the records of a batch to the consumer, and adds them to the counts. If an error
    /// ended the batch early, returns that error after the records before it have been delivered.
    fn deliver(
        &mut self,
        bytes: ChunkBytes<'_>,
        parsed: &mut Parsed<X::Columns>,
    ) -> JoinResult<C::Error> {
        let batch = &mut parsed.batch;
        let context = RecordsContext {
            layout: self.parser.schema.layout,
            before: self.sinks.counts.positions,
            limit: self.plan.max_record,
            gained_terminator: self.gained_terminator && batch.length > 0,
        };
        let mut records = Records::new(batch, bytes, context);
        if let Err(error) = self.sinks.consumer.offer(&mut records, &parsed.columns) {
            let line = self.line + records.lines_before_current();
            return Err(ReadError::of_consumer(error, Some(line)));
        }
        self.sinks.counts.offered += records.len() as u64;
        self.sinks.counts.positions += batch.positions;
        self.sinks.counts.skipped += batch.skipped;
        self.line += batch.lines;
        (batch.error.take()).map_or(Ok(()), |error| Err(error.at(self.line)))
    }

    /// Warns of the batch's doubts. This includes a doubt about the record whose error ended the
    /// batch, since the warning may explain the error.
    fn report_doubts(&mut self, bytes: &[u8], parsed: &Parsed<X::Columns>) {
        let (schema, batch) = (&self.parser.schema, &parsed.batch);
        for &(offset, doubt) in &batch.doubts.0 {
            if offset <= batch.length && !self.sinks.survey.has_warned(doubt) {
                self.warn(
                    self.line + schema.layout.count_lines(&bytes[..offset]),
                    doubt,
                );
            }
        }
    }

    /// Lets the survey check the first rows of the run. If it rejects one, the batch ends there.
    fn survey(&mut self, bytes: &[u8], parsed: &mut Parsed<X::Columns>) {
        let (schema, batch) = (&self.parser.schema, &parsed.batch);
        if batch.counted_lines.is_some() {
            return;
        }
        let starts = [0].iter().chain(&batch.ends);
        let ranges = (starts.zip(&batch.ends)).take_while(|&(&start, _)| start <= batch.length);
        let records = ranges.filter_map(|(&start, &end)| bytes.get(start..end));
        if let Err((position, error)) =
            (self.sinks.survey).check_rows(schema, records, self.line, self.sinks.warn)
        {
            self.parser.truncate_batch(bytes, position, error, parsed);
        }
    }

    fn warn(&mut self, line: u64, doubt: Doubt) {
        (self.sinks.survey).warn(RecordWarning { line, doubt }, self.sinks.warn);
    }
}

/// Appends `part` to `held`, and returns an error instead of aborting if memory runs out.
fn append(held: &mut Vec<u8>, part: &[u8]) -> Result<(), RecordError> {
    recoverable(|| held.try_reserve(part.len())).map_err(|_| RecordError::OutOfMemory)?;
    held.extend_from_slice(part);
    Ok(())
}
