//! Reads inputs from end to end as one population, and offers their records to a sampler.
//!
//! A chunk begins and ends in the middle of a record. The thread that reads it guesses that a
//! record starts after its first terminator, and parses from there. Chunks then come through
//! [`Joiner`] in order, which finishes the record carried over from the last one and so learns
//! where the next really starts. A wrong guess, as inside a quoted CSV field, is parsed again.

use std::sync::OnceLock;

use memchr::memchr;

use super::{Failure, Fault};
use crate::engine::input::{CHUNK_SIZE, Content, Ending, for_each_chunk};
use crate::engine::os::memory::recoverable;
use crate::engine::records::{
    BareReturns, Batch, Header, Parser, Reading, Records, Splitter, check_comma,
};

/// A one-pass method of choosing records.
pub trait Sampler: Send {
    /// Called once, before any record.
    fn header(&mut self, record: &[u8]) -> Result<(), Fault>;

    fn offer(&mut self, records: &mut Records) -> Result<(), Fault>;

    /// Passes over the next record if it is sure not to be wanted, so that it need not be held.
    /// Called only where records have no weight, group or key.
    fn pass_unseen(&mut self) -> bool;

    /// Called whenever all the input that has arrived has been offered.
    fn pause(&mut self) -> Result<(), Fault> {
        Ok(())
    }
}

/// Counts of the records in all inputs so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Records of every kind, headers and empty rows included. They are numbered by this count.
    pub positions: u64,
    /// Records that were offered to the sampler.
    pub offered: u64,
    /// Records left out for want of a usable field.
    pub skipped: u64,
}

impl Tally {
    pub(super) fn plus(self, other: Self) -> Option<Self> {
        Some(Self {
            positions: self.positions.checked_add(other.positions)?,
            offered: self.offered.checked_add(other.offered)?,
            skipped: self.skipped.checked_add(other.skipped)?,
        })
    }
}

pub struct Population<'a> {
    reading: &'a Reading,
    threads: usize,
    /// Set once the header, if there is one, has been read.
    parser: OnceLock<Parser<'a>>,
    header: Header,
    tally: Tally,
}

/// A chunk as its thread parsed it.
#[derive(Default)]
struct Guess {
    start: Option<usize>,
    batch: Batch,
}

impl<'a> Population<'a> {
    pub fn new(reading: &'a Reading, threads: usize) -> Result<Self, Fault> {
        let parser = match reading.layout.has_header {
            true => OnceLock::new(),
            false => Parser::new(reading, b"")?.into(),
        };
        Ok(Self {
            reading,
            threads,
            parser,
            header: Header::default(),
            tally: Tally::default(),
        })
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Offers every record of `source`. If it is stopped, an unfinished last record is left out.
    pub fn read(&mut self, source: &Content, sampler: &mut dyn Sampler) -> Result<Ending, Failure> {
        let (reading, parser) = (self.reading, &self.parser);
        let layout = reading.layout;
        let mut joiner = Joiner {
            reading,
            parser,
            sampler,
            header: &mut self.header,
            tally: &mut self.tally,
            header_pending: layout.has_header,
            line: 1,
            splitter: Splitter::new(layout),
            first_line: Some(BareReturns::new(layout)),
            carried: Carried::default(),
            single: Batch::default(),
        };
        let guess = |chunk: &[u8], guess: &mut Guess| {
            guess.start = None;
            if layout.lines_per_record == 1
                && let Some(parser) = parser.get()
                && let Some(end) = memchr(layout.terminator, chunk)
            {
                parser.parse(&chunk[end + 1..], &mut guess.batch);
                guess.start = Some(end + 1);
            }
        };
        // One thread counts lines faster than a pipe can bring them.
        let idle = source.is_pipe() && reading.only_counts();
        let threads = if idle { 1 } else { self.threads };
        let ending = for_each_chunk(source, threads, guess, |chunk, guess| {
            joiner.take(chunk, guess)
        })?;
        if ending == Ending::Complete {
            joiner.finish()?;
        }
        Ok(ending)
    }
}

/// Joins the chunks of one input into records.
struct Joiner<'a, 'p> {
    reading: &'p Reading,
    parser: &'a OnceLock<Parser<'p>>,
    sampler: &'a mut dyn Sampler,
    header: &'a mut Header,
    tally: &'a mut Tally,
    header_pending: bool,
    /// The line on which the next record starts.
    line: u64,
    splitter: Splitter,
    /// Watches the input until its first terminator.
    first_line: Option<BareReturns>,
    carried: Carried,
    /// For parsing a carried record.
    single: Batch,
}

/// The record that has begun and not yet ended.
#[derive(Default)]
struct Carried {
    bytes: Vec<u8>,
    lines: u64,
    /// `None` before the record's first byte.
    last_byte: Option<u8>,
    has_data: bool,
    /// The sampler has passed over it, so its bytes are no longer kept.
    passed: bool,
}

impl Joiner<'_, '_> {
    fn take(&mut self, chunk: &[u8], guess: &mut Guess) -> Result<(), Failure> {
        if let Some(returns) = &mut self.first_line {
            match memchr(self.reading.layout.terminator, chunk) {
                Some(_) => self.first_line = None,
                None => returns.scan(chunk),
            }
        }
        let mut start = 0;
        while let Some(length) = self.splitter.find_end(&chunk[start..]) {
            self.carry(&chunk[start..start + length], true)?;
            start += length;
            if let Some(parser) = self.parser.get().filter(|_| !self.header_pending) {
                if guess.start != Some(start) {
                    parser.parse(&chunk[start..], &mut guess.batch);
                }
                self.offer(&chunk[start..], &mut guess.batch)?;
                start += guess.batch.length;
            }
        }
        if let Some(length) = self.splitter.broken_at() {
            // A record that was too long before this point is that, wherever the chunks end.
            self.carry(&chunk[start..start + length], false)?;
            return Err(Fault::StrayQuote.at(self.line));
        }
        self.carry(&chunk[start..], false)?;
        Ok(self.sampler.pause()?)
    }

    /// Gives a last line its missing terminator, and checks that no record is left open.
    fn finish(&mut self) -> Result<(), Failure> {
        if self.first_line.as_ref().is_some_and(BareReturns::found) {
            return Err(Fault::CarriageReturns.at(1));
        }
        let terminator = self.reading.layout.terminator;
        if self
            .carried
            .last_byte
            .is_some_and(|last| last != terminator)
        {
            self.take(&[terminator], &mut Guess::default())?;
        }
        match self.carried.last_byte {
            Some(_) => Err(self.splitter.unfinished().at(self.line)),
            None => Ok(()),
        }
    }

    /// Adds `part` to the carried record, and deals with that record if this `completes` it.
    fn carry(&mut self, part: &[u8], completes: bool) -> Result<(), Failure> {
        let line = self.line;
        self.hold(part, completes).map_err(|fault| fault.at(line))?;
        if !completes {
            return Ok(());
        }
        let Carried {
            mut bytes,
            lines,
            passed,
            ..
        } = std::mem::take(&mut self.carried);
        match self.parser.get() {
            Some(parser) if !passed && !self.header_pending => {
                let mut batch = std::mem::take(&mut self.single);
                parser.parse(&bytes, &mut batch);
                self.offer(&bytes, &mut batch)?;
                self.single = batch;
            }
            _ => {
                if !passed {
                    self.take_header(&bytes).map_err(|fault| fault.at(line))?;
                }
                self.tally.positions += 1;
                self.line += lines;
            }
        }
        bytes.clear();
        self.carried.bytes = bytes;
        Ok(())
    }

    fn hold(&mut self, part: &[u8], completes: bool) -> Result<(), Fault> {
        let Reading {
            layout,
            max_record: limit,
            ..
        } = *self.reading;
        let carried = &mut self.carried;
        carried.lines += layout.count_lines(part);
        carried.last_byte = part.last().copied().or(carried.last_byte);
        if carried.passed {
            return Ok(());
        }
        carried.has_data = carried.has_data || layout.has_data(part);
        let length = carried.bytes.len() + part.len() - usize::from(completes);
        let needs_no_look = !self.header_pending
            && !self.reading.needs_fields()
            && (carried.has_data || !self.reading.is_tabular());
        if length > limit.min(CHUNK_SIZE) && needs_no_look && self.sampler.pass_unseen() {
            carried.passed = true;
            self.tally.offered += 1;
        } else if length > limit {
            return Err(Fault::RecordTooLong { limit });
        } else {
            recoverable(|| carried.bytes.try_reserve(part.len()))
                .map_err(|_| Fault::OutOfMemory)?;
            carried.bytes.extend_from_slice(part);
        }
        Ok(())
    }

    fn take_header(&mut self, record: &[u8]) -> Result<(), Fault> {
        if self.reading.is_no_record(record) {
            return Ok(());
        }
        self.header_pending = false;
        if self.header.note(record, self.reading.layout)? {
            if self.reading.assumes_comma {
                check_comma(record)?;
            }
            let parser = Parser::new(self.reading, record)?;
            self.parser.get_or_init(|| parser);
            self.sampler.header(record)?;
        }
        Ok(())
    }

    fn offer(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<(), Failure> {
        let mut records = batch.records(bytes, self.tally.positions, self.reading.max_record);
        if let Err(fault) = self.sampler.offer(&mut records) {
            let before = &bytes[..records.current_offset()];
            return Err(fault.at(self.line + self.reading.layout.count_lines(before)));
        }
        self.tally.offered += records.len() as u64;
        self.tally.positions += batch.positions;
        self.tally.skipped += batch.skipped;
        self.line += batch.lines;
        batch
            .fault
            .take()
            .map_or(Ok(()), |fault| Err(fault.at(self.line)))
    }
}
