//! The first lines of an input, which say how to read the rest: what ends a line, a preamble,
//! Excel's `sep=` line, and the header with its delimiter.
//!
//! Streaming and seeking both begin here. Nothing that is decided depends on how the input was cut
//! into pieces.

use memchr::memchr;

use super::framing::Splitter;
use super::names::ColumnNames;
use super::returns::BareReturns;
use super::{
    BYTE_ORDER_MARK, Doubt, FieldSyntax, Heading, ReadError, ReadPlan, RecordError, RecordLayout,
    RecordWarning, Schema,
};
use crate::engine::os::memory::recoverable;

/// How much of a line is looked at to learn what it is, so that a longer one need not be held.
const LOOK_AHEAD: usize = 1 << 20;
/// How long a line feed is waited for after a carriage return, as it comes after a progress bar.
const LONGEST_PROGRESS_BAR: usize = 8 << 20;

pub struct Opening<'a> {
    plan: &'a ReadPlan,
    layout: RecordLayout,
    guesses_delimiter: bool,
    stage: Stage,
    /// Of these bytes the first `taken` are dealt with, and `seen` more have been searched.
    held: Vec<u8>,
    taken: usize,
    seen: usize,
    ended: bool,
    passed: Passed,
}

enum Stage {
    LineEnd(BareReturns),
    Preamble,
    Header(Splitter<'static>),
}

/// What stood above the records of one input.
#[derive(Default)]
pub struct Passed {
    pub heading: Heading,
    pub bytes: u64,
    pub lines: u64,
    /// Lines of the preamble, empty rows and the header.
    pub positions: u64,
    pub warnings: Vec<RecordWarning>,
}

/// The outcome of an [`Opening`].
pub struct Body {
    pub passed: Passed,
    /// `None` if the input ended before any header or record.
    pub schema: Option<Schema>,
    /// The bytes after `passed` that the opening had been given.
    pub rest: Vec<u8>,
}

impl<'a> Opening<'a> {
    pub fn new(plan: &'a ReadPlan) -> Self {
        let (format, layout) = (&plan.format, plan.format.layout);
        Self {
            plan,
            layout,
            guesses_delimiter: format.guesses_delimiter,
            stage: match format.guesses_line_end && layout.terminator == b'\n' {
                true => Stage::LineEnd(BareReturns::new(layout.syntax.is_csv())),
                false => Stage::Preamble,
            },
            held: Vec::new(),
            taken: 0,
            seen: 0,
            ended: false,
            passed: Passed::default(),
        }
    }

    /// Takes the next piece of the input, or `None` at its end, where there is always an outcome.
    pub fn push<E>(&mut self, piece: Option<&[u8]>) -> Result<Option<Body>, ReadError<E>> {
        self.ended = piece.is_none();
        self.held.drain(..std::mem::take(&mut self.taken));
        let piece = piece.unwrap_or_default();
        let outcome = match recoverable(|| self.held.try_reserve(piece.len())) {
            Ok(()) => {
                self.held.extend_from_slice(piece);
                self.advance()
            }
            Err(_) => Err(RecordError::OutOfMemory),
        };
        outcome.map_err(|error| error.at(self.passed.lines + 1))
    }

    fn advance(&mut self) -> Result<Option<Body>, RecordError> {
        if !self.settle_line_end() {
            return Ok(None);
        }
        loop {
            if self.ended && self.taken == self.held.len() {
                return Ok(Some(self.body(None)));
            }
            let step = match self.stage {
                Stage::Header(_) => self.read_header()?,
                _ => self.read_preamble_line()?,
            };
            match step {
                Step::Wait => return Ok(None),
                Step::Again => {}
                Step::Done(schema) => return Ok(Some(self.body(Some(schema)))),
            }
        }
    }

    /// Lines end in CR if there is such a line, and no LF for a long way. False until that is known.
    fn settle_line_end(&mut self) -> bool {
        let Stage::LineEnd(returns) = &mut self.stage else {
            return true;
        };
        let reach = |returns: &BareReturns| match returns.found() {
            true => LONGEST_PROGRESS_BAR,
            false => LOOK_AHEAD,
        };
        while !returns.met_line_feed() && self.seen < reach(returns) {
            let end = self.held.len().min(reach(returns));
            if self.seen == end && self.ended {
                break;
            } else if self.seen == end {
                return false;
            }
            returns.scan(&self.held[self.seen..end]);
            self.seen = end;
        }
        match (returns.found(), returns.met_line_feed()) {
            (true, false) => self.layout.terminator = b'\r',
            (true, true) if self.plan.is_tabular() => self.warn(Doubt::InnerReturn),
            _ => {}
        }
        (self.stage, self.seen) = (Stage::Preamble, 0);
        true
    }

    fn read_preamble_line(&mut self) -> Result<Step, RecordError> {
        let (format, layout) = (&self.plan.format, self.layout);
        let rest = &self.held[self.taken..];
        let end = memchr(layout.terminator, &rest[self.seen..]).map(|end| self.seen + end + 1);
        self.seen = end.map_or(rest.len(), |end| end - 1);
        let is_whole = end.is_some() || self.ended;
        if !is_whole && rest.len() <= LOOK_AHEAD {
            return Ok(Step::Wait);
        }
        let length = end.unwrap_or(rest.len());
        // As much of the line as is looked at, with a terminator.
        let is_short = is_whole && length <= LOOK_AHEAD;
        let line = match end.filter(|_| is_short) {
            Some(end) => std::borrow::Cow::Borrowed(&rest[..end]),
            None => [&rest[..length.min(LOOK_AHEAD)], &[layout.terminator]]
                .concat()
                .into(),
        };
        let content = layout.content(&line);
        let stated = stated_delimiter(content, layout);
        let is_comment =
            (format.comment.as_ref()).is_some_and(|prefix| content.starts_with(prefix));
        // Without a header, a first `""` shows a table of one column.
        let is_empty = is_short
            && layout.is_empty_row(&line)
            && (layout.has_header || !layout.is_one_empty_value(&line));
        let is_among_comments =
            is_empty && format.comment.is_some() && !self.passed.heading.preamble.is_empty();
        let is_no_record = is_empty && layout.lines_per_record == 1 && self.plan.is_tabular();
        let is_title = self.passed.lines < format.skip_lines;
        if is_title || is_comment || is_among_comments || stated.is_some() {
            if let Some(delimiter) = stated {
                self.adopt_stated(delimiter);
            }
            self.check_preamble(length - usize::from(end.is_some()))?;
            if !is_whole {
                return Ok(Step::Wait);
            }
            self.pass(length, true);
        } else if is_no_record {
            self.pass_empty_row(length)?;
        } else if layout.has_header {
            self.frame_header();
        } else {
            let mut schema = Schema::new(self.plan, layout, None)?;
            schema.is_one_column = layout.syntax.is_csv() && layout.width(content).all == 1;
            let other = other_delimiter(content).filter(|_| self.guesses_delimiter);
            if let Some(delimiter) = other.filter(|_| self.plan.splits_fields()) {
                self.warn(Doubt::OtherDelimiter(delimiter));
            }
            return Ok(Step::Done(schema));
        }
        Ok(Step::Again)
    }

    fn adopt_stated(&mut self, delimiter: u8) {
        if std::mem::take(&mut self.guesses_delimiter) {
            self.layout.syntax = FieldSyntax::Csv(delimiter);
        } else if self.layout.syntax.delimiter() != Some(delimiter) {
            self.warn(Doubt::OverruledDelimiter(delimiter));
        }
    }

    fn frame_header(&mut self) {
        (self.stage, self.seen) = (Stage::Header(Splitter::new(self.layout, None)), 0);
    }

    fn read_header(&mut self) -> Result<Step, RecordError> {
        let Stage::Header(splitter) = &mut self.stage else {
            return Ok(Step::Again);
        };
        let (layout, rest) = (self.layout, &self.held[self.taken..]);
        let end = splitter.find_end(&rest[self.seen..]);
        let broken = splitter.broken_at().map(|at| at + 1);
        let found = end.map(|end| end.length).or(broken);
        let length = found.map_or(rest.len(), |length| self.seen + length);
        let (record, limit) = (&rest[..length], self.plan.max_record);
        if length - 1 > limit {
            return Err(RecordError::RecordTooLong { limit });
        }
        if found.is_none() {
            self.seen = length;
            return match record.last() {
                _ if !self.ended => Ok(Step::Wait),
                Some(&last) if last == layout.terminator => Err(splitter.unfinished()),
                _ => {
                    self.held.push(layout.terminator);
                    Ok(Step::Again)
                }
            };
        }
        let other = other_delimiter(record).filter(|_| self.guesses_delimiter);
        let guessed = RecordLayout {
            syntax: other.map_or(layout.syntax, FieldSyntax::Csv),
            ..layout
        };
        if self.plan.is_tabular() && end.is_some() && guessed.is_empty_row(record) {
            self.pass_empty_row(length)?;
            self.stage = Stage::Preamble;
            return Ok(Step::Again);
        }
        if other.is_some() {
            // Quotes after this delimiter open fields, so the header may end elsewhere.
            (self.layout, self.guesses_delimiter) = (guessed, false);
            self.frame_header();
            return Ok(Step::Again);
        }
        let mut returns = BareReturns::new(layout.syntax.is_csv());
        returns.scan(record);
        match end {
            // The header would swallow rows, and be printed as if they were a sample.
            _ if layout.terminator == b'\n' && returns.found() => Err(RecordError::MixedLineEnds),
            Some(end) => self.take_header(length, end.irregular).map(Step::Done),
            None => Err(RecordError::StrayQuote),
        }
    }

    fn take_header(&mut self, length: usize, irregular: bool) -> Result<Schema, RecordError> {
        let (plan, layout) = (self.plan, self.layout);
        let header = self.held[self.taken..][..length].to_vec();
        let mut schema = Schema::new(plan, layout, Some(&header));
        if let FieldSyntax::Delimited(delimiter) = layout.syntax
            && plan.splits_fields()
            && !plan.format.joins_lines()
        {
            let syntax = FieldSyntax::Csv(delimiter);
            if schema.is_err() {
                let quoted = Schema::new(plan, RecordLayout { syntax, ..layout }, Some(&header));
                schema = quoted.or(schema);
            } else if ColumnNames::of(layout, layout.content(&header)).are_quoted() {
                self.warn(Doubt::QuotedHeader);
            }
        }
        match irregular {
            true if plan.strict => return Err(RecordError::DoubtfulQuoting),
            true => self.warn(Doubt::Quoting),
            false => {}
        }
        let schema = schema?;
        self.pass(length, false);
        self.passed.heading.header = Some(header);
        Ok(schema)
    }

    fn pass_empty_row(&mut self, length: usize) -> Result<(), RecordError> {
        if self.plan.strict {
            self.check_preamble(length - 1)?;
        }
        self.pass(length, self.plan.strict);
        Ok(())
    }

    fn check_preamble(&self, more: usize) -> Result<(), RecordError> {
        let limit = self.plan.max_record;
        match self.passed.heading.preamble.len() + more > limit {
            true => Err(RecordError::PreambleTooLong { limit }),
            false => Ok(()),
        }
    }

    /// Moves past one position, which may be `kept` for the preamble.
    fn pass(&mut self, length: usize, kept: bool) {
        let (bytes, passed) = (&self.held[self.taken..][..length], &mut self.passed);
        if kept {
            let terminator = self.layout.terminator;
            let preamble = &mut passed.heading.preamble;
            preamble.extend_from_slice(bytes);
            preamble.extend((bytes.last() != Some(&terminator)).then_some(terminator));
        }
        passed.bytes += length as u64;
        passed.lines += self.layout.count_lines(bytes);
        passed.positions += 1;
        (self.taken, self.seen) = (self.taken + length, 0);
    }

    fn warn(&mut self, doubt: Doubt) {
        let (line, warnings) = (self.passed.lines + 1, &mut self.passed.warnings);
        if warnings.last().is_none_or(|last| last.doubt != doubt) {
            warnings.push(RecordWarning { line, doubt });
        }
    }

    fn body(&mut self, schema: Option<Schema>) -> Body {
        self.held.drain(..self.taken);
        Body {
            passed: std::mem::take(&mut self.passed),
            schema,
            rest: std::mem::take(&mut self.held),
        }
    }
}

enum Step {
    /// For more input.
    Wait,
    Again,
    Done(Schema),
}

/// The delimiter that Excel's `sep=;` line states. Without `--csv` only the flag's own counts.
fn stated_delimiter(line: &[u8], layout: RecordLayout) -> Option<u8> {
    let line = match line {
        [b'"', inside @ .., b'"'] => inside,
        _ => line,
    };
    let (&delimiter, prefix) = line.split_last()?;
    let fits = match layout.syntax {
        FieldSyntax::Csv(_) => {
            (delimiter.is_ascii_punctuation() || matches!(delimiter, b'\t' | b' '))
                && delimiter != b'"'
                && Some(delimiter) != layout.escape
        }
        syntax => syntax.delimiter() == Some(delimiter),
    };
    (fits && prefix.eq_ignore_ascii_case(b"sep=")).then_some(delimiter)
}

/// The commoner of semicolon and tab, in a CSV record that has no comma outside quotes.
pub(super) fn other_delimiter(record: &[u8]) -> Option<u8> {
    let record = record.strip_prefix(BYTE_ORDER_MARK).unwrap_or(record);
    let outside_quotes = || record.split(|&byte| byte == b'"').step_by(2).flatten();
    let count = |wanted: u8| outside_quotes().filter(|&&byte| byte == wanted).count();
    let (count, delimiter) = (count(b'\t'), b'\t').max((count(b';'), b';'));
    (count > 0 && outside_quotes().all(|&byte| byte != b',')).then_some(delimiter)
}
