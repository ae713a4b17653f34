//! The first lines of an input, which say how to read the rest: what ends a line, a preamble,
//! Excel's `sep=` line, and the header or first row with its delimiter.
//!
//! Streaming and seeking both begin here. Nothing that is decided depends on how the input was cut
//! into pieces.

mod delimiter;
mod header;
mod line_ends;
mod preamble;

pub(super) use self::delimiter::{other_delimiter, stated_delimiter};
pub(super) use self::preamble::last_line;
use super::framing::Splitter;
use super::returns::BareReturns;
use super::{
    Doubt, Heading, ReadError, ReadPlan, RecordError, RecordLayout, RecordWarning, Schema,
};
use crate::engine::os::memory::recoverable;

/// How much of a line is looked at to learn what it is, so that a longer one need not be held.
const LOOK_AHEAD: usize = 1 << 20;

pub struct Opening<'a> {
    plan: &'a ReadPlan,
    layout: RecordLayout,
    guesses_delimiter: bool,
    stage: OpeningStage,
    /// Of these bytes the first `taken` are dealt with, and `seen` more have been searched.
    held: Vec<u8>,
    taken: usize,
    seen: usize,
    ended: bool,
    /// Whether the last byte of `held` is a terminator that the input lacked.
    gained_terminator: bool,
    passed: Passed,
}

enum OpeningStage {
    /// Passing the NULs at the start.
    Hole,
    LineEnd(BareReturns),
    Preamble,
    /// Framing the header, or a first row whose width all others must have.
    Header(Splitter<'static>),
}

/// What stood above the records of one input.
#[derive(Default)]
pub struct Passed {
    pub heading: Heading,
    pub bytes: u64,
    /// How many of those bytes were NULs at the very start.
    pub hole: u64,
    pub lines: u64,
    /// Lines of the preamble, empty rows and the header.
    pub positions: u64,
    pub warnings: Vec<RecordWarning>,
}

/// The outcome of an [`Opening`].
pub struct FirstRows {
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
                true => OpeningStage::Hole,
                false => OpeningStage::Preamble,
            },
            held: Vec::new(),
            taken: 0,
            seen: 0,
            ended: false,
            gained_terminator: false,
            passed: Passed::default(),
        }
    }

    /// Takes the next piece of the input, or `None` at its end, where there is always an outcome.
    pub fn push<E>(&mut self, piece: Option<&[u8]>) -> Result<Option<FirstRows>, ReadError<E>> {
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

    fn advance(&mut self) -> Result<Option<FirstRows>, RecordError> {
        if !(self.pass_hole()? && self.settle_line_end()?) {
            return Ok(None);
        }
        loop {
            if self.ended && self.taken == self.held.len() {
                return Ok(Some(self.body(None)));
            }
            let step = match self.stage {
                OpeningStage::Header(_) => self.read_header()?,
                _ => self.read_preamble_line()?,
            };
            match step {
                OpeningStep::Wait => return Ok(None),
                OpeningStep::Again => {}
                OpeningStep::Done(schema) => return Ok(Some(self.body(Some(*schema)))),
            }
        }
    }

    fn pass_empty_row(&mut self, length: usize) -> Result<(), RecordError> {
        if self.plan.copies() {
            self.check_preamble(length - 1)?;
        }
        self.pass(length, self.plan.copies());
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

    fn body(&mut self, schema: Option<Schema>) -> FirstRows {
        self.held.drain(..self.taken);
        FirstRows {
            passed: std::mem::take(&mut self.passed),
            schema,
            rest: std::mem::take(&mut self.held),
        }
    }
}

enum OpeningStep {
    /// For more input.
    Wait,
    Again,
    Done(Box<Schema>),
}
