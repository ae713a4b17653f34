//! Streams every input through a selector, and says which could not be read.

use std::io;

use super::plan::Job;
use super::{Run, explain};
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Status, report};
use crate::cmd::records;
use crate::engine::input::{Content, Ending, InputError};
use crate::engine::records::{Consumer, RecordCounts, RecordLayout, RecordReader};
use crate::engine::sample::{SampleColumns, SampleError};

/// What the inputs turned out to hold.
pub struct Streamed {
    pub counts: RecordCounts,
    pub layout: RecordLayout,
}

impl Run<'_> {
    /// Offers the records of every input that can be opened. `begin` is called when the first is.
    pub(super) fn stream<S: Consumer<SampleColumns, Error = SampleError>>(
        &mut self,
        selector: &mut S,
        begin: impl FnOnce(&mut S) -> io::Result<()>,
    ) -> anyhow::Result<Streamed> {
        let (plan, mut begin) = (self.plan, Some(begin));
        let progress = self.context.progress();
        let meter = progress.meter();
        meter.queue_files(self.inputs.len() as u64);
        let mut reader =
            RecordReader::new(&plan.read, &plan.extractor, self.context.threads().get());
        for &input in &self.inputs {
            if self.ending == Ending::Stopped {
                let name = quote_path(input.name());
                report::message(format_args!(
                    "{name}: not read, since the run was stopped first"
                ));
                continue;
            }
            self.ending = match Content::open(input, &self.stop, meter) {
                Ok(mut content) => {
                    begin.take().map_or(Ok(()), |begin| begin(selector))?;
                    if self.context.allow_mapping && matches!(plan.job, Job::Fixed { .. }) {
                        content.allow_mapping();
                    }
                    reader.read(&content, selector, &|warning| {
                        records::warn(input, &plan.read, warning)
                    })
                }
                Err(InputError::Io(error)) => {
                    report::file_error(input.name_bytes(), &error);
                    self.status = Status::Trouble;
                    continue;
                }
                Err(error) => Err(error.into()),
            }
            .map_err(|error| explain::read_error(input, &plan.read, error))?;
        }
        Ok(Streamed {
            counts: reader.counts(),
            layout: reader.layout(),
        })
    }
}
