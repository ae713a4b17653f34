//! Reads the first lines of an input, which determine how the rest is parsed.
//!
//! An [`Opening`] buffers input and works through these stages:
//!
//! 1. `line_ends`: skip leading NULs, and detect whether lines end in LF or in CR alone.
//! 2. `preamble`: consume titles, comments and Excel's `sep=` line.
//! 3. `header`: parse the header, if there is one, and build the [`Schema`].
//!
//! `delimiter` has the heuristics that the last two use. Both the streaming reader and sampling by
//! seeking start here. No decision depends on how the input was divided into pieces.

mod delimiter;
mod header;
mod line_ends;
mod preamble;

pub(super) use self::delimiter::{other_delimiter, stated_delimiter};
pub(super) use self::preamble::last_line;
use super::bare_cr::BareCrDetector;
use super::framing::Splitter;
use super::{
    Doubt, Heading, ReadError, ReadPlan, RecordError, RecordLayout, RecordWarning, Schema,
};
use crate::engine::sys::memory::recoverable;

/// How many bytes of a line are examined to classify it, so that a longer line need not be
/// buffered.
const LOOK_AHEAD: usize = 1 << 20;

/// An incremental parser for the start of one input: everything above the first record. Call
/// [`Self::push`] with successive pieces until it returns the [`FirstRows`].
pub struct Opening<'a> {
    plan: &'a ReadPlan,
    layout: RecordLayout,
    /// Whether the delimiter is still to be detected.
    guesses_delimiter: bool,
    stage: OpeningStage,
    /// The buffered input. The first `cursor` bytes have been consumed, and the next `searched`
    /// have been searched for the end of the current line or record.
    buffer: Vec<u8>,
    cursor: usize,
    searched: usize,
    /// Whether EOF has been reached.
    ended: bool,
    /// Whether the last byte of `buffer` is a terminator that was added at EOF.
    gained_terminator: bool,
    consumed: ConsumedPrefix,
}

enum OpeningStage {
    /// Skipping the NULs at the start.
    Hole,
    /// Detecting whether lines end in LF or in CR alone.
    LineEnd(BareCrDetector),
    Preamble,
    /// Finding the end of the header, or of a first row whose width all other rows must have.
    Header(Splitter<'static>),
}

/// The part of an input above its first record, which the opening has consumed.
#[derive(Default)]
pub struct ConsumedPrefix {
    pub heading: Heading,
    /// The length of this part, which is the offset of the first record.
    pub bytes: u64,
    /// How many of those bytes were NULs at the very start.
    pub hole: u64,
    pub lines: u64,
    /// The number of positions in this part: preamble lines, empty rows and the header.
    pub positions: u64,
    pub warnings: Vec<RecordWarning>,
}

/// The outcome of an [`Opening`].
pub struct FirstRows {
    pub passed: ConsumedPrefix,
    /// `None` if the input ended before any header or record.
    pub schema: Option<Schema>,
    /// The bytes after `passed` that were pushed to the opening. They start with the first record.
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
                true => OpeningStage::Hole,
                false => OpeningStage::Preamble,
            },
            buffer: Vec::new(),
            cursor: 0,
            searched: 0,
            ended: false,
            gained_terminator: false,
            consumed: ConsumedPrefix::default(),
        }
    }

    /// Adds the next piece of input, or signals EOF if `piece` is `None`. Returns `Ok(None)` if
    /// more input is needed, which never happens at EOF.
    pub fn push<E>(&mut self, piece: Option<&[u8]>) -> Result<Option<FirstRows>, ReadError<E>> {
        self.ended = piece.is_none();
        self.buffer.drain(..std::mem::take(&mut self.cursor));
        let piece = piece.unwrap_or_default();
        let outcome = match recoverable(|| self.buffer.try_reserve(piece.len())) {
            Ok(()) => {
                self.buffer.extend_from_slice(piece);
                self.advance()
            }
            Err(_) => Err(RecordError::OutOfMemory),
        };
        outcome.map_err(|error| error.at(self.consumed.lines + 1))
    }

    fn advance(&mut self) -> Result<Option<FirstRows>, RecordError> {
        if !(self.skip_hole()? && self.settle_line_end()?) {
            return Ok(None);
        }
        loop {
            if self.ended && self.cursor == self.buffer.len() {
                return Ok(Some(self.finish(None)));
            }
            let step = match self.stage {
                OpeningStage::Header(_) => self.read_header()?,
                _ => self.read_preamble_line()?,
            };
            match step {
                OpeningStep::Wait => return Ok(None),
                OpeningStep::Again => {}
                OpeningStep::Done(schema) => return Ok(Some(self.finish(Some(*schema)))),
            }
        }
    }

    /// Consumes an empty row. If the whole input is copied to the output, it joins the preamble.
    fn consume_empty_row(&mut self, length: usize) -> Result<(), RecordError> {
        if self.plan.copies_input() {
            self.check_preamble(length - 1)?;
        }
        self.consume(length, self.plan.copies_input());
        Ok(())
    }

    /// Fails if `more` bytes would make the preamble longer than the limit on a record.
    fn check_preamble(&self, more: usize) -> Result<(), RecordError> {
        let limit = self.plan.max_record;
        match self.consumed.heading.preamble.len() + more > limit {
            true => Err(RecordError::PreambleTooLong { limit }),
            false => Ok(()),
        }
    }

    /// Consumes the next `length` bytes as one position. If `kept`, they are added to the preamble.
    fn consume(&mut self, length: usize, kept: bool) {
        let (bytes, consumed) = (&self.buffer[self.cursor..][..length], &mut self.consumed);
        if kept {
            let terminator = self.layout.terminator;
            let preamble = &mut consumed.heading.preamble;
            preamble.extend_from_slice(bytes);
            preamble.extend((bytes.last() != Some(&terminator)).then_some(terminator));
        }
        consumed.bytes += length as u64;
        consumed.lines += self.layout.count_lines(bytes);
        consumed.positions += 1;
        (self.cursor, self.searched) = (self.cursor + length, 0);
    }

    fn warn(&mut self, doubt: Doubt) {
        let (line, warnings) = (self.consumed.lines + 1, &mut self.consumed.warnings);
        if warnings.last().is_none_or(|last| last.doubt != doubt) {
            warnings.push(RecordWarning { line, doubt });
        }
    }

    fn finish(&mut self, schema: Option<Schema>) -> FirstRows {
        self.buffer.drain(..self.cursor);
        FirstRows {
            passed: std::mem::take(&mut self.consumed),
            schema,
            rest: std::mem::take(&mut self.buffer),
        }
    }
}

/// What the opening should do after one step.
enum OpeningStep {
    /// Wait for more input.
    Wait,
    /// Run the next step on the input that is already buffered.
    Again,
    Done(Box<Schema>),
}
