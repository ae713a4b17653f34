//! Puts records in a uniformly random order, in bounded memory, for `shuffle` and
//! `split --shuffle`.
//!
//! Each record draws a 64-bit word, and the records are written in the order of their words. That
//! order is fixed by the seed and the number of records, so the sort is free to adapt to the
//! memory. It is a radix sort:
//!
//! 1. [`piles`] deals the records into 256 piles by the first byte of their word. The piles are
//!    kept in a [`log`], which overflows from memory into a temporary file.
//! 2. Each pile in turn is loaded as a [`leaf`], sorted and written. A pile that is too large for
//!    that is first dealt into 256 more, by the next byte.

mod entry;
mod leaf;
mod log;
mod piles;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::thread;

use self::entry::Entry;
use self::leaf::Leaf;
use self::piles::{Limits, Piles, SortedPiles};
use super::passes::{CopyError, PassError, RecordInputs};
use super::records::{Consumer, Extractor, RecordLayout, Records, Row, RowError};
use super::writer::RecordWriter;
use crate::engine::hash::random::{Purpose, Random, Seed};
use crate::engine::io::text::strip_utf8_bom;
use crate::engine::sys::mutex::lock;
use crate::engine::sys::prefault::Prefault;

/// The memory that is allowed for each thread that reads, which is several times what it needs.
const MEMORY_PER_READER: u64 = 16 << 20;

/// Collects records, each bound for one of several outputs, and writes them in random order.
pub struct Shuffler<'a> {
    piles: Piles<'a>,
    seed: &'a Seed,
    words: Random,
}

impl<'a> Shuffler<'a> {
    /// Creates a shuffler for the records of `inputs`. It takes at most about 1.25 times `memory`,
    /// and then spills to files.
    pub fn new(seed: &'a Seed, memory: u64, inputs: &RecordInputs<'a>) -> Self {
        let mut shuffler = Self::with_limits(seed, Limits::of(memory), inputs.spool_directory);
        shuffler.piles.set_prefault(Prefault::new(inputs.threads));
        shuffler
    }

    fn with_limits(seed: &'a Seed, limits: Limits, directory: &'a Path) -> Self {
        Self {
            piles: Piles::new(limits, 0, directory),
            seed,
            words: seed.stream(Purpose::Order),
        }
    }

    /// Returns `inputs` with no more threads than `memory` has room for.
    pub fn fit_readers(inputs: RecordInputs<'_>, memory: u64) -> RecordInputs<'_> {
        let most = (memory / MEMORY_PER_READER).max(1);
        let threads = most.min(inputs.threads as u64) as usize;
        RecordInputs { threads, ..inputs }
    }

    /// Adds a record for the output with the index `part`. A BOM is dropped, since it would end up
    /// in the middle of that output.
    #[inline(always)]
    pub fn push(&mut self, part: usize, record: &[u8]) -> Result<(), CopyError> {
        let (word, record) = (self.words.word(), strip_utf8_bom(record));
        (self.piles.push(Entry { word, part, record })).map_err(CopyError::Spill)
    }

    /// Writes every record to its output.
    pub fn finish<W: Write + Send>(
        self,
        writers: &mut [RecordWriter<W>],
        threads: usize,
    ) -> Result<(), CopyError> {
        let is_large = self.piles.len() > 1 << 20;
        let stages = Stages {
            loading: Mutex::new(Some(self.piles.into_sorted().map_err(CopyError::Spill)?)),
            sorting: Mutex::new(self.seed),
            writing: Mutex::new(writers),
        };
        thread::scope(|scope| {
            let start = || thread::Builder::new().spawn_scoped(scope, || stages.work());
            // If the helper cannot be started, this thread does all the work.
            let helper = (threads > 1 && is_large).then(start).and_then(Result::ok);
            let outcome = stages.work();
            outcome.and(helper.map_or(Ok(()), |it| it.join().expect("a panic ends the process")))
        })
    }
}

/// The three steps of writing a pile. Two threads each take a pile through them. A thread locks the
/// next step before it unlocks the last, so neither can overtake the other.
struct Stages<'a, 'w, W> {
    /// `None` once a thread has failed.
    loading: Mutex<Option<SortedPiles<'a>>>,
    sorting: Mutex<&'a Seed>,
    writing: Mutex<&'w mut [RecordWriter<W>]>,
}

impl<W: Write> Stages<'_, '_, W> {
    fn work(&self) -> Result<(), CopyError> {
        let mut leaf = Leaf::default();
        while (self.write_next(&mut leaf)).inspect_err(|_| *lock(&self.loading) = None)? {}
        Ok(())
    }

    /// Returns false if no pile is left.
    fn write_next(&self, leaf: &mut Leaf) -> Result<bool, CopyError> {
        let mut piles = lock(&self.loading);
        let loaded: io::Result<bool> = piles.as_mut().map_or(Ok(false), |it| it.load_next(leaf));
        if !loaded.map_err(CopyError::Spill)? {
            return Ok(false);
        }
        let seed = lock(&self.sorting);
        drop(piles);
        leaf.sort(&seed);
        let mut writers = lock(&self.writing);
        drop(seed);
        leaf.try_for_each(|entry| writers[entry.part].copy_record(entry.record))?;
        Ok(true)
    }
}

/// Writes the heading of `inputs`, and then all their records in random order.
pub fn shuffle<'a, W: Write + Send>(
    inputs: RecordInputs<'a>,
    seed: &Seed,
    memory: u64,
    writer: &mut RecordWriter<W>,
) -> Result<(), PassError<'a>> {
    let shuffler = Shuffler::new(seed, memory, &inputs);
    let mut collector = Collector { shuffler, writer };
    Shuffler::fit_readers(inputs, memory).read_once(&NoFields, &mut collector)?;
    let writers = std::slice::from_mut(collector.writer);
    (collector.shuffler.finish(writers, inputs.threads)).map_err(PassError::AfterInputs)
}

struct NoFields;

impl Extractor for NoFields {
    type Columns = ();

    fn reads_rows(&self) -> bool {
        false
    }

    fn row(&self, _: &mut Row, (): &mut ()) -> Result<(), RowError> {
        Ok(())
    }
}

struct Collector<'a, W> {
    shuffler: Shuffler<'a>,
    writer: &'a mut RecordWriter<W>,
}

impl<W: Write + Send> Consumer<()> for Collector<'_, W> {
    type Error = CopyError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), CopyError> {
        Ok(self.writer.write_preamble(lines)?)
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), CopyError> {
        Ok(self.writer.write_header(record, layout)?)
    }

    fn offer(&mut self, records: &mut Records, (): &()) -> Result<(), CopyError> {
        (0..records.len()).try_for_each(|row| self.shuffler.push(0, records.get(row)?.bytes))
    }
}
