//! Deals records out to several outputs, in one pass over the inputs or in two. An input that
//! cannot be read whole ends the run, since the parts would not be complete.

use std::io::{self, Write};
use std::path::Path;

use super::quota::Census;
use super::{RecordWriter, Router, SampleColumns, SampleError, SampleExtractor, Shares};
use crate::engine::identity::Revision;
use crate::engine::input::{Content, Input, Mapping, Opened, Source};
use crate::engine::meter::Meter;
use crate::engine::output::spool;
use crate::engine::random::Random;
use crate::engine::records::{
    Consumer, ReadError, ReadPlan, RecordCounts, RecordReader, RecordWarning,
};
use crate::engine::stop::Stop;

trait Selector: Consumer<SampleColumns, Error = SampleError> {}

impl<S: Consumer<SampleColumns, Error = SampleError>> Selector for S {}

pub struct SplitJob<'a> {
    pub inputs: &'a [Input],
    pub plan: &'a ReadPlan,
    pub extractor: &'a SampleExtractor,
    pub threads: usize,
    pub allow_mapping: bool,
    /// Where a stream is held between two passes.
    pub spool_folder: &'a Path,
    pub meter: &'a Meter,
    pub warn: &'a (dyn Fn(&Input, RecordWarning) + Sync),
}

pub enum SplitError<'a> {
    Unreadable(&'a Input, io::Error),
    NotSpooled(&'a Input, io::Error),
    InRecords(&'a Input, ReadError<SampleError>),
    Changed(&'a Input),
    /// No one input is to blame.
    Other(SampleError),
}

/// How to get at an input again.
enum Counted {
    /// Standard input, or the copy of a pipe.
    Held(Opened),
    /// It is opened again, so that there can be more inputs than descriptors.
    Closed(Option<Revision>),
}

#[derive(Clone, Copy, PartialEq)]
enum Sweep {
    Only,
    Counting,
    Dealing,
}

impl<'a> SplitJob<'a> {
    pub fn by_key<W: Write + Send>(
        &self,
        shares: &Shares,
        writers: &mut [RecordWriter<W>],
    ) -> Result<RecordCounts, SplitError<'a>> {
        let (mut reader, mut router) = (self.reader(1), Router::split_by_key(shares, writers));
        for input in self.inputs {
            self.read(&mut reader, input, &open(input)?, &mut router, Sweep::Only)?;
        }
        router.finish().map_err(SplitError::Other)?;
        Ok(reader.counts())
    }

    /// Counts the records first, so that each part gets exactly its share of every group.
    pub fn exactly<W: Write + Send>(
        &self,
        shares: &Shares,
        max_groups: usize,
        random: Random,
        writers: &mut [RecordWriter<W>],
    ) -> Result<RecordCounts, SplitError<'a>> {
        let mut census = Census::new(max_groups);
        let counted = self.count(&mut census)?;
        let mut router = Router::split_exactly(census.into_quotas(shares, random), writers);
        let counts = self.deal(counted, &mut router)?;
        router.finish().map_err(SplitError::Other)?;
        Ok(counts)
    }

    fn count(&self, census: &mut Census) -> Result<Vec<Counted>, SplitError<'a>> {
        let mut reader = self.reader(2);
        let count = |input| {
            let opened = open(input)?;
            let can_reopen = *input != Input::Stdin && matches!(opened.len(), Some(1..));
            let opened = self
                .rereadable(opened)
                .map_err(|error| SplitError::NotSpooled(input, error))?;
            self.read(&mut reader, input, &opened, census, Sweep::Counting)?;
            Ok(match can_reopen {
                true => Counted::Closed(opened.revision()),
                false => Counted::Held(opened),
            })
        };
        self.inputs.iter().map(count).collect()
    }

    /// A regular file itself, or else a copy of all that there is to read.
    fn rereadable(&self, opened: Opened) -> io::Result<Opened> {
        if matches!(opened.len(), Some(1..)) {
            return Ok(opened);
        }
        let mut copy = spool(self.spool_folder)?;
        Source::new(opened, Mapping::NEVER).copy_to(&mut copy)?;
        Opened::of_spool(copy)
    }

    fn deal(
        &self,
        counted: Vec<Counted>,
        router: &mut impl Selector,
    ) -> Result<RecordCounts, SplitError<'a>> {
        let mut reader = self.reader(0);
        for (input, counted) in self.inputs.iter().zip(counted) {
            let unreadable = |error| SplitError::Unreadable(input, error);
            let opened = match counted {
                Counted::Held(opened) => Some(opened),
                Counted::Closed(then) => (input.open_if_regular().map_err(unreadable)?)
                    .filter(|opened| opened.revision() == then),
            };
            let opened = opened.ok_or(SplitError::Changed(input))?;
            let outcome = self.read(&mut reader, input, &opened, router, Sweep::Dealing);
            // A change explains whatever else went wrong.
            if opened.has_changed().map_err(unreadable)? {
                return Err(SplitError::Changed(input));
            }
            outcome?;
        }
        Ok(reader.counts())
    }

    /// `announced` is how many passes the meter is to be told of.
    fn reader(&self, announced: usize) -> RecordReader<'a, SampleExtractor> {
        (self.meter).queue_files((announced * self.inputs.len()) as u64);
        RecordReader::new(self.plan, self.extractor, self.threads)
    }

    fn read(
        &self,
        reader: &mut RecordReader<SampleExtractor>,
        input: &'a Input,
        opened: &Opened,
        selector: &mut impl Selector,
        sweep: Sweep,
    ) -> Result<(), SplitError<'a>> {
        let (blame, stop) = (|error| SplitError::InRecords(input, error), Stop::never());
        let mut content =
            Content::of(opened, &stop, self.meter).map_err(|error| blame(error.into()))?;
        if sweep == Sweep::Counting && self.allow_mapping {
            content.allow_mapping();
        }
        let warn = |warning| {
            if sweep != Sweep::Dealing {
                (self.warn)(input, warning);
            }
        };
        (reader.read(&content, selector, &warn).map(drop)).map_err(blame)
    }
}

fn open(input: &Input) -> Result<Opened, SplitError<'_>> {
    (input.open()).map_err(|error| SplitError::Unreadable(input, error))
}
