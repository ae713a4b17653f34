//! Reads the inputs of a split, in one pass or in two.
//!
//! Any input that cannot be read in full ends the job, since the parts would be incomplete. For two
//! passes, a pipe is first copied to a temporary file, and a file that changes in between is an
//! error.

use std::io::{self, Write};
use std::path::Path;

use super::dealer::Dealer;
use super::quota::RecordCounter;
use super::{DealError, SplitError};
use crate::engine::data::records::{Consumer, ReadPlan, RecordCounts, RecordReader, RecordWarning};
use crate::engine::data::sample::{SampleColumns, SampleExtractor};
use crate::engine::data::share::Shares;
use crate::engine::data::writer::RecordWriter;
use crate::engine::hash::random::Random;
use crate::engine::io::input::{Content, Input, Mapping, Opened, Source};
use crate::engine::io::meter::Meter;
use crate::engine::io::output::spool;
use crate::engine::sys::identity::Revision;
use crate::engine::sys::stop::Stop;

/// The inputs of a split, and how to read them.
pub struct SplitJob<'a> {
    pub inputs: &'a [Input],
    pub plan: &'a ReadPlan,
    pub extractor: &'a SampleExtractor,
    pub threads: usize,
    pub allow_mapping: bool,
    /// The directory in which a pipe is copied to a temporary file, so that it can be read twice.
    pub spool_directory: &'a Path,
    pub meter: &'a Meter,
    pub warn: &'a (dyn Fn(&Input, RecordWarning) + Sync),
}

/// How the second pass gets back to an input.
enum Revisit {
    /// The file stays open. This is for stdin and for temporary copies, which have no path.
    Held(Opened),
    /// The file is opened again, and must still have this revision. Closing it in between allows
    /// more inputs than there are file descriptors.
    Closed(Option<Revision>),
}

/// Which pass over the inputs is under way.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Only,
    Counting,
    Dealing,
}

impl<'a> SplitJob<'a> {
    /// Splits in one pass, by the hash of each record's key.
    pub fn by_key<W: Write + Send>(
        &self,
        shares: &Shares,
        writers: &mut [RecordWriter<W>],
    ) -> Result<RecordCounts, SplitError<'a>> {
        let (mut reader, mut dealer) = (self.reader(1), Dealer::by_key(shares, writers));
        for input in self.inputs {
            self.read(&mut reader, input, &open(input)?, &mut dealer, Pass::Only)?;
        }
        dealer.finish().map_err(SplitError::Other)?;
        Ok(reader.counts())
    }

    /// Splits in two passes. The first counts the records, so that each part gets exactly its share
    /// of every group.
    pub fn exactly<W: Write + Send>(
        &self,
        shares: &Shares,
        max_groups: usize,
        random: Random,
        writers: &mut [RecordWriter<W>],
    ) -> Result<RecordCounts, SplitError<'a>> {
        let mut counter = RecordCounter::new(max_groups);
        let counted = self.count(&mut counter)?;
        let mut dealer = Dealer::by_quota(counter.into_quotas(shares, random), writers);
        let counts = self.deal(counted, &mut dealer)?;
        dealer.finish().map_err(SplitError::Other)?;
        Ok(counts)
    }

    fn count(&self, counter: &mut RecordCounter) -> Result<Vec<Revisit>, SplitError<'a>> {
        let mut reader = self.reader(2);
        let count = |input| {
            let opened = open(input)?;
            let can_reopen = *input != Input::Stdin && matches!(opened.len(), Some(1..));
            let opened = self
                .rereadable(opened)
                .map_err(|error| SplitError::NotSpooled(input, error))?;
            self.read(&mut reader, input, &opened, counter, Pass::Counting)?;
            Ok(match can_reopen {
                true => Revisit::Closed(opened.revision()),
                false => Revisit::Held(opened),
            })
        };
        self.inputs.iter().map(count).collect()
    }

    /// Returns `opened` if it is a regular file with a nonzero length, and otherwise a temporary
    /// copy of its contents.
    fn rereadable(&self, opened: Opened) -> io::Result<Opened> {
        if matches!(opened.len(), Some(1..)) {
            return Ok(opened);
        }
        let mut copy = spool(self.spool_directory)?;
        Source::new(opened, Mapping::NEVER).copy_to(&mut copy)?;
        Opened::of_spool(copy)
    }

    fn deal(
        &self,
        counted: Vec<Revisit>,
        dealer: &mut Dealer<impl Write + Send>,
    ) -> Result<RecordCounts, SplitError<'a>> {
        let mut reader = self.reader(0);
        for (input, counted) in self.inputs.iter().zip(counted) {
            let unreadable = |error| SplitError::Unreadable(input, error);
            let opened = match counted {
                Revisit::Held(opened) => Some(opened),
                Revisit::Closed(then) => (input.open_if_regular().map_err(unreadable)?)
                    .filter(|opened| opened.revision() == then),
            };
            let opened = opened.ok_or(SplitError::Changed(input))?;
            let outcome = self.read(&mut reader, input, &opened, dealer, Pass::Dealing);
            // Checked before `outcome`, because a change is the likely cause of any other error.
            if opened.has_changed().map_err(unreadable)? {
                return Err(SplitError::Changed(input));
            }
            outcome?;
        }
        Ok(reader.counts())
    }

    /// Returns a new reader, and adds `passes` passes over the inputs to the meter's total. The
    /// first of two passes announces both, and the second none.
    fn reader(&self, passes: usize) -> RecordReader<'a, SampleExtractor> {
        (self.meter).queue_files((passes * self.inputs.len()) as u64);
        RecordReader::new(self.plan, self.extractor, self.threads)
    }

    fn read(
        &self,
        reader: &mut RecordReader<SampleExtractor>,
        input: &'a Input,
        opened: &Opened,
        consumer: &mut impl Consumer<SampleColumns, Error = DealError>,
        pass: Pass,
    ) -> Result<(), SplitError<'a>> {
        let (in_records, stop) = (|error| SplitError::InRecords(input, error), Stop::never());
        let mut content =
            Content::of(opened, &stop, self.meter).map_err(|error| in_records(error.into()))?;
        if pass == Pass::Counting && self.allow_mapping {
            content.allow_mapping();
        }
        let warn = |warning| {
            if pass != Pass::Dealing {
                (self.warn)(input, warning);
            }
        };
        (reader.read(&content, consumer, &warn).map(drop)).map_err(in_records)
    }
}

fn open(input: &Input) -> Result<Opened, SplitError<'_>> {
    (input.open()).map_err(|error| SplitError::Unreadable(input, error))
}
