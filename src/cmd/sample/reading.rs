//! Streams every input through a selector, and says which could not be read.

use std::io;

use super::plan::SampleMode;
use super::{SampleRun, explain};
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Status, report};
use crate::cmd::records;
use crate::engine::input::{Content, Ending, Input, InputError};
use crate::engine::random::Seed;
use crate::engine::records::{Consumer, RecordCounts, RecordLayout, RecordReader};
use crate::engine::sample::{Apart, SampleColumns, SampleError, SampleState};

/// What the inputs turned out to hold.
pub struct Streamed {
    pub counts: RecordCounts,
    pub layout: RecordLayout,
}

impl SampleRun<'_> {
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
        let mut probed = std::mem::take(&mut self.probed).into_iter();
        for &input in &self.inputs {
            if self.ending == Ending::Stopped {
                report_unread(input);
                continue;
            }
            let content = match probed.next() {
                Some(opened) => Content::of(&opened, &self.stop, meter),
                None => Content::open(input, &self.stop, meter),
            };
            self.ending = match content {
                Ok(mut content) => {
                    begin.take().map_or(Ok(()), |begin| begin(selector))?;
                    if self.context.allow_mapping && matches!(plan.mode, SampleMode::Fixed { .. }) {
                        content.allow_mapping();
                    }
                    let warn = |warning| records::warn(input, &plan.read, warning);
                    let ending = reader.read(&content, selector, &warn);
                    let is_stopped = matches!(ending, Ok(Ending::Stopped));
                    if is_stopped && *input != Input::Stdin && content.has_been_silent() {
                        report_unread(input);
                    }
                    ending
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

    /// A sample of several archives, read at the same time. `None` if they are to be streamed.
    pub(super) fn archives_apart(&mut self, size: u64) -> Option<SampleState> {
        let (plan, dispatch) = (self.plan, self.context.dispatch);
        // What a deadline leaves unread should be the end of the inputs.
        if plan.is_repeatable || plan.duration.is_some() || !self.probed.is_empty() {
            return None;
        }
        let progress = self.context.progress();
        let apart = Apart {
            read: &plan.read,
            extractor: &plan.extractor,
            recipe: &plan.recipe,
            size,
            max_groups: plan.max_groups,
            seed: &plan.seed,
            new_sampler: &|| Some(self.fixed_sampler(size, &Seed::new(None, dispatch).ok()?)),
            meter: progress.meter(),
        };
        let sampled = apart.sample(&self.inputs, self.context.threads().get())?;
        for (input, warning) in sampled.warnings {
            records::warn(input, &plan.read, warning);
        }
        sampled.unread.into_iter().for_each(report_unread);
        self.ending = sampled.ending;
        Some(sampled.state)
    }
}

fn report_unread(input: &Input) {
    let name = quote_path(input.name());
    report::message(format_args!(
        "{name}: not read, since the run was stopped first"
    ));
}
