//! Reads the inputs of a split once or twice. Any that cannot be read whole ends the run, since the
//! parts would not be complete.

use anyhow::anyhow;

use crate::cmd::common::Context;
use crate::cmd::common::progress::Progress;
use crate::cmd::common::quote::quote_path;
use crate::cmd::records;
use crate::cmd::sample::explain;
use crate::engine::identity::Revision;
use crate::engine::input::{Content, Input, Opened};
use crate::engine::output::spool;
use crate::engine::records::{Consumer, ReadPlan, RecordCounts, RecordReader};
use crate::engine::sample::{SampleColumns, SampleError, SampleExtractor};
use crate::engine::stop::Stop;

pub trait Selector: Consumer<SampleColumns, Error = SampleError> {}

impl<S: Consumer<SampleColumns, Error = SampleError>> Selector for S {}

pub struct Passes<'a> {
    inputs: &'a [Input],
    plan: &'a ReadPlan,
    extractor: &'a SampleExtractor,
    context: &'a Context,
    progress: Progress,
}

/// How to get at an input again.
pub enum Counted {
    /// Standard input, or the copy of a pipe.
    Held(Opened),
    /// It is opened again, so that there can be more inputs than descriptors.
    Closed(Option<Revision>),
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Only,
    First,
    Second,
}

impl<'a> Passes<'a> {
    pub fn new(
        inputs: &'a [Input],
        plan: &'a ReadPlan,
        extractor: &'a SampleExtractor,
        context: &'a Context,
    ) -> Self {
        Self {
            inputs,
            plan,
            extractor,
            context,
            progress: context.progress(),
        }
    }

    pub fn only(&self, selector: &mut impl Selector) -> anyhow::Result<RecordCounts> {
        let mut reader = self.reader(1);
        for input in self.inputs {
            self.read(&mut reader, input, &open(input)?, selector, Pass::Only)?;
        }
        Ok(reader.counts())
    }

    pub fn first(&self, selector: &mut impl Selector) -> anyhow::Result<Vec<Counted>> {
        let mut reader = self.reader(2);
        let count = |input| {
            let opened = open(input)?;
            let can_reopen = *input != Input::Stdin && matches!(opened.len(), Some(1..));
            let opened = rereadable(input, opened)?;
            self.read(&mut reader, input, &opened, selector, Pass::First)?;
            Ok(match can_reopen {
                true => Counted::Closed(opened.revision()),
                false => Counted::Held(opened),
            })
        };
        self.inputs.iter().map(count).collect()
    }

    pub fn second(
        &self,
        counted: Vec<Counted>,
        selector: &mut impl Selector,
    ) -> anyhow::Result<RecordCounts> {
        let mut reader = self.reader(0);
        for (input, counted) in self.inputs.iter().zip(counted) {
            let unreadable = |error| explain::named(input.name(), &error);
            let opened = match counted {
                Counted::Held(opened) => Some(opened),
                Counted::Closed(then) => (input.open_if_regular().map_err(unreadable)?)
                    .filter(|opened| opened.revision() == then),
            };
            let opened = opened.ok_or_else(|| changed(input))?;
            let outcome = self.read(&mut reader, input, &opened, selector, Pass::Second);
            // A change explains whatever else went wrong.
            if opened.has_changed().map_err(unreadable)? {
                return Err(changed(input));
            }
            outcome?;
        }
        Ok(reader.counts())
    }

    /// `announced` is how many passes the progress bar is to be told of.
    fn reader(&self, announced: usize) -> RecordReader<'a, SampleExtractor> {
        self.progress
            .meter()
            .queue_files((announced * self.inputs.len()) as u64);
        RecordReader::new(self.plan, self.extractor, self.context.threads().get())
    }

    fn read(
        &self,
        reader: &mut RecordReader<SampleExtractor>,
        input: &Input,
        opened: &Opened,
        selector: &mut impl Selector,
        pass: Pass,
    ) -> anyhow::Result<()> {
        let explain = |error| explain::read_error(input, self.plan, error);
        let stop = Stop::never();
        let mut content = Content::of(opened, &stop, self.progress.meter())
            .map_err(|error| explain(error.into()))?;
        if pass == Pass::First && self.context.allow_mapping {
            content.allow_mapping();
        }
        let warn = |warning| {
            if pass != Pass::Second {
                records::warn(input, self.plan, warning);
            }
        };
        reader
            .read(&content, selector, &warn)
            .map(drop)
            .map_err(explain)
    }
}

fn open(input: &Input) -> anyhow::Result<Opened> {
    input
        .open()
        .map_err(|error| explain::named(input.name(), &error))
}

fn rereadable(input: &Input, opened: Opened) -> anyhow::Result<Opened> {
    let folder = std::env::temp_dir();
    opened.rereadable(|| spool(&folder)).map_err(|error| {
        let (error, folder) = (explain::named(input.name(), &error), quote_path(&folder));
        anyhow!("{error}, while copying it to a temporary file in {folder} (TMPDIR moves that)")
    })
}

fn changed(input: &Input) -> anyhow::Error {
    let error = explain::sample_error(SampleError::InputChanged);
    anyhow!("{}: {error}", quote_path(input.name()))
}
