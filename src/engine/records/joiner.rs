//! Joins the chunks of one input into records.
//!
//! A chunk begins and ends in the middle of a record. The thread that reads it guesses where the
//! first record starts, and parses from there. Chunks then come through a [`Joiner`] in order,
//! which finishes the record carried over from the last one and so learns where the next really
//! starts. A wrong guess, as inside a quoted CSV field, is parsed again.

use std::mem::take;

use memchr::{memchr, memrchr};

use super::batch::RecordsContext;
use super::consumer::Recipients;
use super::framing::Splitter;
use super::parser::{Parsed, Parser};
use super::returns::BareReturns;
use super::{Consumer, Doubt, Extractor, ReadError, ReadPlan, RecordError, RecordWarning, Records};
use crate::engine::input::CHUNK_SIZE;
use crate::engine::os::memory::recoverable;

/// A chunk as its thread parsed it.
#[derive(Default)]
pub struct Guess<C> {
    pub start: Option<usize>,
    pub parsed: Parsed<C>,
}

pub struct Joiner<'a, 'p, X: Extractor, C> {
    plan: &'p ReadPlan,
    parser: &'a Parser<'p, X>,
    to: Recipients<'a, C>,
    /// The line on which the next record starts.
    line: u64,
    splitter: Splitter<'p>,
    /// Watches a first line that was too long for the opening to see the end of.
    returns: Option<BareReturns>,
    carried: Carried,
    /// With a pattern that starts records, the line that has begun and cannot be matched yet.
    open_line: Vec<u8>,
    /// Whether that pattern has matched a line.
    has_matched: bool,
    /// With several lines to a record, empty lines that are a record only if more follows.
    empty_lines: Vec<u8>,
    gained_terminator: bool,
    /// For what is not a whole chunk.
    spare: Guess<X::Columns>,
    single: Parsed<X::Columns>,
}

/// The record that has begun and not yet ended.
#[derive(Default)]
struct Carried {
    bytes: Vec<u8>,
    lines: u64,
    /// `None` before the record's first byte.
    last_byte: Option<u8>,
    has_data: bool,
    /// The consumer has passed over it, so its bytes are no longer kept.
    passed: bool,
}

type Joined<E> = Result<(), ReadError<E>>;

impl<'a, 'p, X: Extractor, C: Consumer<X::Columns>> Joiner<'a, 'p, X, C> {
    /// The first record starts at `line`.
    pub fn new(
        plan: &'p ReadPlan,
        parser: &'a Parser<'p, X>,
        to: Recipients<'a, C>,
        line: u64,
    ) -> Self {
        let layout = parser.schema.layout;
        let watches = plan.format.guesses_line_end && layout.terminator == b'\n' && line == 1;
        Self {
            plan,
            parser,
            to,
            line,
            splitter: parser.splitter(),
            returns: watches.then(|| BareReturns::new(layout.syntax.is_csv())),
            carried: Carried::default(),
            open_line: Vec::new(),
            has_matched: false,
            empty_lines: Vec::new(),
            gained_terminator: false,
            spare: Guess::default(),
            single: Parsed::default(),
        }
    }

    pub fn take(&mut self, chunk: &[u8], guess: &mut Guess<X::Columns>) -> Joined<C::Error> {
        if let Some(returns) = &mut self.returns {
            returns.scan(chunk);
        }
        match self.plan.format.record_start {
            Some(_) => self.join_whole_lines(chunk, guess)?,
            None if self.parser.schema.joins_lines => self.join_up_to_empty_lines(chunk, guess)?,
            None => self.join(chunk, 0, guess)?,
        }
        self.to.pause()
    }

    /// Gives a last line its missing terminator, and checks that no record is left open.
    pub fn finish(&mut self) -> Joined<C::Error> {
        let is_one_line = |returns: &BareReturns| returns.found() && !returns.met_line_feed();
        if self.returns.as_ref().is_some_and(is_one_line) {
            return Err(RecordError::LateCarriageReturns.at(1));
        }
        let terminator = self.parser.schema.layout.terminator;
        let last_byte = self.open_line.last().copied().or(self.carried.last_byte);
        let is_unterminated = last_byte.is_some_and(|last| last != terminator);
        let ends_with_input = self.plan.format.record_start.is_some();
        if is_unterminated {
            self.gained_terminator = !ends_with_input;
            self.take(&[terminator], &mut Guess::default())?;
        }
        match self.carried.last_byte {
            Some(_) if ends_with_input && !self.has_matched && self.carried.has_data => {
                Err(RecordError::NoRecordStart.into())
            }
            Some(_) if ends_with_input => {
                self.gained_terminator = is_unterminated;
                self.complete(false)?;
                self.to.pause()
            }
            Some(_) => Err(self.splitter.unfinished().at(self.line)),
            None => Ok(()),
        }
    }

    /// Holds back the empty lines after the chunk's last record, since the input may end there.
    fn join_up_to_empty_lines(
        &mut self,
        chunk: &[u8],
        guess: &mut Guess<X::Columns>,
    ) -> Joined<C::Error> {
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

    /// A pattern is matched against whole lines, so a line that spans chunks is joined first.
    fn join_whole_lines(
        &mut self,
        chunk: &[u8],
        guess: &mut Guess<X::Columns>,
    ) -> Joined<C::Error> {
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

    fn extend_open_line(&mut self, part: &[u8]) -> Joined<C::Error> {
        let limit = self.plan.max_record;
        match self.open_line.len() + part.len() > limit.max(CHUNK_SIZE) {
            true => Err(RecordError::RecordTooLong { limit }),
            false => append(&mut self.open_line, part),
        }
        .map_err(|error| error.at(self.line + self.carried.lines))
    }

    /// Deals with `chunk` from `start` on.
    fn join(
        &mut self,
        chunk: &[u8],
        mut start: usize,
        guess: &mut Guess<X::Columns>,
    ) -> Joined<C::Error> {
        while let Some(end) = self.splitter.find_end(&chunk[start..]) {
            self.hold(&chunk[start..start + end.length])?;
            self.complete(end.irregular)?;
            self.has_matched = true;
            start += end.length;
            if guess.start.take() != Some(start) {
                self.parser.parse(&chunk[start..], &mut guess.parsed);
            }
            // The guess saw the whole chunk, whose mapped bytes can have changed since.
            guess.parsed.batch.length = guess.parsed.batch.length.min(chunk.len() - start);
            self.offer(&chunk[start..], &mut guess.parsed)?;
            start += guess.parsed.batch.length;
        }
        if let Some(length) = self.splitter.broken_at() {
            // A record that was too long before this point is that, wherever the chunks end.
            self.hold(&chunk[start..start + length])?;
            return Err(RecordError::StrayQuote.at(self.line));
        }
        self.hold(&chunk[start..])
    }

    /// Adds `part` to the carried record.
    fn hold(&mut self, part: &[u8]) -> Joined<C::Error> {
        let (schema, limit) = (&self.parser.schema, self.plan.max_record);
        let (layout, carried) = (schema.layout, &mut self.carried);
        carried.lines += layout.count_lines(part);
        carried.last_byte = part.last().copied().or(carried.last_byte);
        if carried.passed {
            return Ok(());
        }
        carried.has_data = carried.has_data || layout.has_data(part);
        let is_ended = carried.last_byte == Some(layout.terminator);
        let length = carried.bytes.len() + part.len() - usize::from(is_ended);
        let needs_no_look = self.parser.needs_no_look() && (carried.has_data || !schema.is_tabular);
        let longest_header = schema.repeats.as_ref().map_or(0, |repeats| repeats.longest);
        if length > limit.min(CHUNK_SIZE.max(longest_header))
            && needs_no_look
            && self.to.consumer.pass_unseen()
        {
            carried.passed = true;
            self.to.counts.offered += 1;
            return Ok(());
        }
        match length > limit {
            true => Err(RecordError::RecordTooLong { limit }),
            false => append(&mut carried.bytes, part),
        }
        .map_err(|error| error.at(self.line))
    }

    /// Deals with the carried record, which has ended.
    fn complete(&mut self, irregular: bool) -> Joined<C::Error> {
        let mut carried = take(&mut self.carried);
        if carried.passed {
            if irregular {
                self.warn(self.line, Doubt::Quoting);
            }
            self.to.counts.positions += 1;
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

    fn offer(&mut self, bytes: &[u8], parsed: &mut Parsed<X::Columns>) -> Joined<C::Error> {
        let (layout, first_line) = (self.parser.schema.layout, self.line);
        let line_at = |offset: usize| first_line + layout.count_lines(&bytes[..offset]);
        self.survey(bytes, parsed);
        self.warn_of(bytes, parsed);
        let batch = &mut parsed.batch;
        let context = RecordsContext {
            layout,
            before: self.to.counts.positions,
            limit: self.plan.max_record,
            gained_terminator: self.gained_terminator && batch.length > 0,
        };
        let mut records = Records::new(batch, bytes, context);
        if let Err(error) = self.to.consumer.offer(&mut records, &parsed.columns) {
            let line = line_at(records.current_offset());
            return Err(ReadError::of_consumer(error, Some(line)));
        }
        self.to.counts.offered += records.len() as u64;
        self.to.counts.positions += batch.positions;
        self.to.counts.skipped += batch.skipped;
        self.line += batch.lines;
        (batch.error.take()).map_or(Ok(()), |error| Err(error.at(self.line)))
    }

    /// A record that ends the run is warned of too, since the warning may explain the error.
    fn warn_of(&mut self, bytes: &[u8], parsed: &Parsed<X::Columns>) {
        let (schema, batch) = (&self.parser.schema, &parsed.batch);
        for &(offset, doubt) in &batch.doubts.0 {
            if offset <= batch.length && !self.to.survey.has_warned(doubt) {
                self.warn(
                    self.line + schema.layout.count_lines(&bytes[..offset]),
                    doubt,
                );
            }
        }
    }

    /// Shows the run's first rows to the survey, which may end the batch early.
    fn survey(&mut self, bytes: &[u8], parsed: &mut Parsed<X::Columns>) {
        let (schema, batch) = (&self.parser.schema, &parsed.batch);
        if batch.counted_lines.is_some() {
            return;
        }
        let starts = [0].iter().chain(&batch.ends);
        let ranges = (starts.zip(&batch.ends)).take_while(|&(&start, _)| start <= batch.length);
        let records = ranges.filter_map(|(&start, &end)| bytes.get(start..end));
        if let Err((position, error)) =
            (self.to.survey).check_rows(schema, records, self.line, self.to.warn)
        {
            self.parser.cut(bytes, position, error, parsed);
        }
    }

    fn warn(&mut self, line: u64, doubt: Doubt) {
        (self.to.survey).warn(RecordWarning { line, doubt }, self.to.warn);
    }
}

fn append(held: &mut Vec<u8>, part: &[u8]) -> Result<(), RecordError> {
    recoverable(|| held.try_reserve(part.len())).map_err(|_| RecordError::OutOfMemory)?;
    held.extend_from_slice(part);
    Ok(())
}
