//! Reads all the inputs of a job once or twice, for the jobs whose result would be wrong without
//! every record: `split`, `dedup` and `shuffle`.
//!
//! Any input that cannot be read in full ends the job. For two passes, a pipe is first copied to a
//! temporary file, and a file that changes in between is an error.

use std::io;
use std::path::Path;

use super::groups::TooManyGroups;
use super::records::{
    Consumer, Extractor, ReadError, ReadPlan, RecordCounts, RecordError, RecordReader,
    RecordWarning,
};
use super::writer::RecordWriteError;
use crate::engine::io::input::{Content, Input, Mapping, Opened, Source};
use crate::engine::io::meter::Meter;
use crate::engine::io::output::spool;
use crate::engine::sys::identity::Revision;
use crate::engine::sys::stop::Stop;

/// The inputs of a job, and how to read them.
#[derive(Clone, Copy)]
pub struct RecordInputs<'a> {
    pub files: &'a [Input],
    pub plan: &'a ReadPlan,
    pub threads: usize,
    pub allow_mapping: bool,
    /// The directory for temporary files.
    pub spool_directory: &'a Path,
    pub meter: &'a Meter,
    pub warn: fn(&Input, &ReadPlan, RecordWarning),
}

/// Why a job failed, with the input that was being read, if there was one.
pub enum PassError<'a> {
    Unreadable(&'a Input, io::Error),
    /// The input could not be copied to a temporary file for the second pass.
    NotSpooled(&'a Input, io::Error),
    InRecords(&'a Input, ReadError<CopyError>),
    /// The input was modified or replaced after the first pass opened it.
    Changed(&'a Input),
    /// The error showed only after the last input, so it belongs to none of them.
    AfterInputs(CopyError),
}

/// An error in counting records, or in copying them to their outputs.
#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Write(#[from] RecordWriteError),
    /// Records could not be written to a temporary file, or read back from it.
    #[error(transparent)]
    Spill(io::Error),
    #[error(transparent)]
    TooManyGroups(#[from] TooManyGroups),
    #[error("the input changed between the two passes over it")]
    InputChanged,
}

/// What the second pass needs to get back to the inputs of the first.
pub struct Revisits(Vec<Revisit>);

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
    First,
    Second,
}

impl<'a> RecordInputs<'a> {
    /// Offers every record to `consumer`.
    pub fn read_once<X: Extractor>(
        &self,
        extractor: &X,
        consumer: &mut impl Consumer<X::Columns, Error = CopyError>,
    ) -> Result<RecordCounts, PassError<'a>> {
        self.meter.queue_files(self.files.len() as u64);
        let mut reader = RecordReader::new(self.plan, extractor, self.threads);
        for input in self.files {
            self.read(&mut reader, input, &open(input)?, consumer, Pass::Only)?;
        }
        Ok(reader.counts())
    }

    /// Offers every record to `consumer`, which must write nothing, since files may be mapped.
    pub fn read_first<X: Extractor>(
        &self,
        extractor: &X,
        consumer: &mut impl Consumer<X::Columns, Error = CopyError>,
    ) -> Result<Revisits, PassError<'a>> {
        self.meter.queue_files(2 * self.files.len() as u64);
        let mut reader = RecordReader::new(self.plan, extractor, self.threads);
        let read = |input| {
            let opened = open(input)?;
            let can_reopen = *input != Input::Stdin && opened.has_length();
            let opened = self
                .rereadable(opened)
                .map_err(|error| PassError::NotSpooled(input, error))?;
            self.read(&mut reader, input, &opened, consumer, Pass::First)?;
            Ok(match can_reopen {
                true => Revisit::Closed(opened.revision()),
                false => Revisit::Held(opened),
            })
        };
        let revisits: Result<_, _> = self.files.iter().map(read).collect();
        revisits.map(Revisits)
    }

    /// Offers `consumer` the records of [`Self::read_first`] again, without their warnings.
    pub fn read_again<X: Extractor>(
        &self,
        revisits: Revisits,
        extractor: &X,
        consumer: &mut impl Consumer<X::Columns, Error = CopyError>,
    ) -> Result<RecordCounts, PassError<'a>> {
        let mut reader = RecordReader::new(self.plan, extractor, self.threads);
        for (input, revisit) in self.files.iter().zip(revisits.0) {
            let unreadable = |error| PassError::Unreadable(input, error);
            let opened = match revisit {
                Revisit::Held(opened) => Some(opened),
                Revisit::Closed(then) => (input.open_if_regular().map_err(unreadable)?)
                    .filter(|opened| opened.revision() == then),
            };
            let opened = opened.ok_or(PassError::Changed(input))?;
            let outcome = self.read(&mut reader, input, &opened, consumer, Pass::Second);
            // Checked before `outcome`, because a change is the likely cause of any other error.
            if opened.has_changed().map_err(unreadable)? {
                return Err(PassError::Changed(input));
            }
            outcome?;
        }
        Ok(reader.counts())
    }

    /// Returns `opened` if it is a regular file with a nonzero length, and otherwise a temporary
    /// copy of its contents.
    fn rereadable(&self, opened: Opened) -> io::Result<Opened> {
        if opened.has_length() {
            return Ok(opened);
        }
        let mut copy = spool(self.spool_directory)?;
        Source::new(opened, Mapping::NEVER).copy_to(&mut copy)?;
        Opened::of_spool(copy)
    }

    fn read<X: Extractor>(
        &self,
        reader: &mut RecordReader<X>,
        input: &'a Input,
        opened: &Opened,
        consumer: &mut impl Consumer<X::Columns, Error = CopyError>,
        pass: Pass,
    ) -> Result<(), PassError<'a>> {
        let (in_records, stop) = (|error| PassError::InRecords(input, error), Stop::never());
        let mut content =
            Content::of(opened, &stop, self.meter).map_err(|error| in_records(error.into()))?;
        if pass == Pass::First && self.allow_mapping {
            content.allow_mapping();
        }
        let warn = |warning| {
            if pass != Pass::Second {
                (self.warn)(input, self.plan, warning);
            }
        };
        (reader.read(&content, consumer, &warn).map(drop)).map_err(in_records)
    }
}

fn open(input: &Input) -> Result<Opened, PassError<'_>> {
    (input.open()).map_err(|error| PassError::Unreadable(input, error))
}
