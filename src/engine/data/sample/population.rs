//! The inputs of one sample, read as a single sequence of records.
//!
//! An input that cannot be opened is reported and left out. An error within an input ends the job,
//! since some of its records may already be in the sample. After a signal or a deadline, the
//! remaining inputs are reported as not read, and the sample is of the records read so far.

use std::io;

use super::{JobError, SampleColumns, SampleError, SampleExtractor};
use crate::engine::data::records::{
    Consumer, ReadPlan, RecordCounts, RecordLayout, RecordReader, RecordWarning,
};
use crate::engine::io::input::{Content, Ending, Input, InputError, Opened, PlainFile};
use crate::engine::io::meter::Meter;
use crate::engine::sys::descriptors::is_out_of_descriptors;
use crate::engine::sys::stop::Stop;

/// How to read the inputs, and where to report on them.
#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    pub plan: &'a ReadPlan,
    pub extractor: &'a SampleExtractor,
    pub threads: usize,
    /// Whether large files may be memory-mapped. A mapped file that is truncated reads as zeros
    /// until that is noticed, so this is only for samplers that write nothing before the end.
    pub allow_mapping: bool,
    pub stop: &'a Stop,
    /// Starts a progress display, which lasts until the result is dropped. It is called for each
    /// attempt to read the inputs, so that a second attempt counts from zero.
    pub start_progress: &'a dyn Fn() -> Box<dyn AsRef<Meter>>,
    pub notify: &'a (dyn Fn(&Input, InputNotice) + Sync),
}

/// Something about an input that the user should hear, but that does not end the job.
pub enum InputNotice {
    Warning(RecordWarning),
    /// The input could not be opened, and is left out.
    Unreadable(io::Error),
    /// The job was stopped before any of the input was read.
    NotRead,
}

/// The inputs, and what has happened in reading them so far.
pub struct Population<'a> {
    pub(super) options: ReadOptions<'a>,
    /// The inputs, less any that opening them for seeking found unreadable.
    pub(super) inputs: Vec<&'a Input>,
    /// Empty, or the file of each input as it was opened for seeking. If seeking gives up, these
    /// very files are streamed, even if their names have been given to others in the meantime.
    pub(super) opened: Vec<Opened>,
    pub(super) ending: Ending,
    has_unreadable_input: bool,
}

/// What streaming found in the inputs.
pub struct Streamed {
    pub counts: RecordCounts,
    pub layout: RecordLayout,
    pub has_opened_any: bool,
}

impl<'a> Population<'a> {
    pub fn new(inputs: &'a [Input], options: ReadOptions<'a>) -> Self {
        Self {
            options,
            inputs: inputs.iter().collect(),
            opened: Vec::new(),
            ending: Ending::Complete,
            has_unreadable_input: false,
        }
    }

    /// Returns whether a signal or the deadline cut the reading short.
    pub fn was_stopped(&self) -> bool {
        self.ending == Ending::Stopped
    }

    pub fn has_unreadable_input(&self) -> bool {
        self.has_unreadable_input
    }

    /// Offers `sampler` the records of every input that can be opened, in order.
    pub fn stream<S: Consumer<SampleColumns, Error = SampleError>>(
        &mut self,
        sampler: &mut S,
    ) -> Result<Streamed, JobError<'a>> {
        let (options, mut has_opened_any) = (self.options, false);
        let (notify, progress) = (options.notify, (options.start_progress)());
        let meter: &Meter = (*progress).as_ref();
        meter.queue_files(self.inputs.len() as u64);
        let mut reader = RecordReader::new(options.plan, options.extractor, options.threads);
        let mut opened = std::mem::take(&mut self.opened).into_iter();
        for &input in &self.inputs {
            if self.ending == Ending::Stopped {
                notify(input, InputNotice::NotRead);
                continue;
            }
            let content = match opened.next() {
                Some(opened) => Content::of(&opened, options.stop, meter),
                None => Content::open(input, options.stop, meter),
            };
            let mut content = match content {
                Ok(content) => content,
                Err(InputError::Io(error)) => {
                    notify(input, InputNotice::Unreadable(error));
                    self.has_unreadable_input = true;
                    continue;
                }
                Err(error) => return Err(JobError::Read(input, error.into())),
            };
            has_opened_any = true;
            if options.allow_mapping {
                content.allow_mapping();
            }
            let warn = |warning| notify(input, InputNotice::Warning(warning));
            let ending = reader.read(&content, sampler, &warn);
            self.ending = ending.map_err(|error| JobError::Read(input, error))?;
            if self.was_stopped() && *input != Input::Stdin && content.has_been_silent() {
                notify(input, InputNotice::NotRead);
            }
        }
        Ok(Streamed {
            counts: reader.counts(),
            layout: reader.layout(),
            has_opened_any,
        })
    }

    /// Opens every input for seeking, or returns `None` if any is not a plain regular file. An
    /// input that cannot be opened also causes `None`, and is left for streaming to report.
    pub(super) fn open_if_all_plain(&self) -> Option<Vec<PlainFile>> {
        let opened = (self.inputs.iter()).map(|input| input.open_if_regular().ok()?);
        let opened = opened.collect::<Option<Vec<Opened>>>()?;
        if !opened.iter().any(Opened::has_length) {
            return None;
        }
        (opened.iter().map(|file| PlainFile::new(file).ok()?)).collect()
    }

    /// Opens every input for seeking, and fails if any is not a plain regular file. An input that
    /// cannot be opened is reported and left out.
    pub(super) fn open_all_plain(&mut self) -> Result<Vec<PlainFile>, JobError<'a>> {
        let mut files = Vec::new();
        for input in std::mem::take(&mut self.inputs) {
            match open_plain(input) {
                Ok(Some(file)) => {
                    files.push(file);
                    self.inputs.push(input);
                }
                Ok(None) => return Err(JobError::NotSeekable(input)),
                // Nothing is wrong with the file, so it must not be left out of the population.
                Err(error) if is_out_of_descriptors(&error) => {
                    return Err(JobError::OutOfDescriptors(input, error));
                }
                Err(error) => {
                    (self.options.notify)(input, InputNotice::Unreadable(error));
                    self.has_unreadable_input = true;
                }
            }
        }
        Ok(files)
    }
}

fn open_plain(input: &Input) -> io::Result<Option<PlainFile>> {
    (input.open_if_regular()?).map_or(Ok(None), |file| PlainFile::new(&file))
}
