//! `hashkit sample`: runs the job that the flags describe over the inputs.

mod args;
pub mod explain;
mod plan;
mod reading;
mod seeking;
mod states;
pub mod summary;
pub mod values;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, anyhow, bail};

pub use self::args::Args;
use self::args::Method;
use self::plan::{Plan, SampleMode};
use self::states::StateFile;
use self::summary::{Summary, Taken};
use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, Status};
use crate::engine::input::{Ending, Input, Opened};
use crate::engine::os::signal;
use crate::engine::output::{Claims, Delivery, OutputError};
use crate::engine::random::{Purpose, Seed};
use crate::engine::sample::{
    ClockSampler, FixedSampler, RecordWriter, Router, SampleError, SampleState, SampleWriter,
};
use crate::engine::stop::Stop;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let plan = Plan::new(args, context)?;
    let mut run = SampleRun {
        plan: &plan,
        context,
        inputs: plan.inputs.iter().collect(),
        probed: Vec::new(),
        stop: Stop::after(plan.duration),
        ending: Ending::Complete,
        status: Status::Success,
    };
    let summary = match plan.mode {
        SampleMode::Fixed { size, method } => run.fixed(size, method)?,
        SampleMode::Clock { size, every } => run.clock(size, every)?,
        SampleMode::Rate { rate, ref rest } => run.rate(rate, rest.as_deref())?,
        SampleMode::Merge { size } => run.merge(size)?,
    };
    let signal = signal::caught();
    summary.report(&plan, signal.filter(|_| run.ending == Ending::Stopped));
    if let Some(signal) = signal {
        signal.end_process();
    }
    Ok(run.status)
}

struct SampleRun<'a> {
    plan: &'a Plan,
    context: &'a Context,
    /// Those that have not been reported as unreadable.
    inputs: Vec<&'a Input>,
    /// The same, as seeking has left them open if it gave up. What it opened is what is streamed.
    probed: Vec<Opened>,
    stop: Stop,
    ending: Ending,
    status: Status,
}

impl SampleRun<'_> {
    fn fixed(&mut self, size: u64, method: Method) -> anyhow::Result<Summary> {
        let plan = self.plan;
        let state_file = self.state_file()?;
        catch_signals()?;
        if let Some(summary) = self.seek(size, method)? {
            return Ok(summary);
        }
        if let Some(state) = self.archives_apart(size) {
            let method = Taken::Stream(state.counts);
            return self.deliver(state, state_file, method);
        }
        let mut sampler = self.fixed_sampler(size, &plan.seed);
        let read = self.stream(&mut sampler, |_| Ok(()))?;
        let (recipe, stream) = (plan.recipe.as_found(read.layout), sampler.stream());
        let state = SampleState::new(recipe, stream, read.counts, sampler.take_sample());
        self.deliver(state, state_file, Taken::Stream(read.counts))
    }

    fn clock(&mut self, size: u64, every: Duration) -> anyhow::Result<Summary> {
        let plan = self.plan;
        let stdout = self.stdout_while_reading(&mut Claims::new(&plan.inputs), "--every")?;
        catch_signals()?;
        let mut writer = self.sample_writer(stdout);
        let mut sampler = ClockSampler::new(
            self.fixed_sampler(size, &plan.seed),
            plan.recipe.clone(),
            every,
            &mut writer,
        );
        let read = self.stream(&mut sampler, |_| Ok(()))?;
        sampler.close_window().map_err(explain::sample_error)?;
        Ok(Summary {
            chosen: finish(writer)?,
            method: Taken::Stream(read.counts),
        })
    }

    fn merge(&mut self, size: Option<u64>) -> anyhow::Result<Summary> {
        let dispatch = self.context.dispatch;
        let state_file = self.state_file()?;
        let state = states::merge(size, self.plan, dispatch)?;
        let method = Taken::Merge(state.counts);
        self.deliver(state, state_file, method)
    }

    fn rate(&mut self, rate: f64, rest: Option<&Path>) -> anyhow::Result<Summary> {
        let plan = self.plan;
        let mut claims = Claims::new(&plan.inputs).sharing_pipes();
        let mut outputs = vec![self.stdout_while_reading(&mut claims, "-p")?];
        outputs.extend(rest.map(|path| self.rest(&mut claims, path)).transpose()?);
        catch_signals()?;
        let annotated = |output| RecordWriter::new(output, plan.annotations.clone());
        let mut writers: Vec<_> = outputs.into_iter().map(annotated).collect();
        let mut router = match plan.is_keyed {
            true => Router::at_rate_by_key(rate, &mut writers),
            false => Router::at_rate(rate, plan.seed.stream(Purpose::Sample), &mut writers),
        };
        let mut has_begun = false;
        let read = self.stream(&mut router, |router| {
            has_begun = true;
            router.outputs().try_for_each(Output::begin)
        });
        // The records before a fault are written, wherever in a chunk the fault was. If no input
        // opened, the file of --rest stays as it was.
        let chosen = writers[0].written();
        writers.truncate(if has_begun { 2 } else { 1 });
        let finished: Vec<_> = (writers.into_iter().rev())
            .map(|writer| writer.into_output().finish())
            .collect();
        let method = Taken::Stream(read?.counts);
        finished.into_iter().try_for_each(|outcome| outcome)?;
        Ok(Summary { chosen, method })
    }

    fn fixed_sampler(&self, size: u64, seed: &Seed) -> FixedSampler {
        let plan = self.plan;
        let (design, random) = (plan.recipe.design(size), seed.stream(Purpose::Sample));
        FixedSampler::new(design, plan.max_groups, random, plan.annotations.clone())
    }

    fn stdout_while_reading(&self, claims: &mut Claims, flag: &str) -> anyhow::Result<Output> {
        match claims.stdout() {
            Err(OutputError::IsInput) => {
                bail!("standard output is also an input, so {flag} would sample its own sample")
            }
            _ => Ok(Output::stdout()?),
        }
    }

    fn rest(&self, claims: &mut Claims, path: &Path) -> anyhow::Result<Output> {
        let name = quote_path(path);
        let destination = claims.path(path).map_err(|error| match error {
            OutputError::IsInput => anyhow!("{name}: --rest would overwrite an input"),
            OutputError::NamedTwice => {
                anyhow!("{name}: --rest and standard output would overwrite each other")
            }
            error => explain::named(path, &error),
        })?;
        Ok(Output::open(destination, Delivery::Streamed, &self.stop)?)
    }

    fn state_file(&self) -> anyhow::Result<Option<StateFile>> {
        let path = self.plan.save.as_deref();
        path.map(|path| StateFile::new(path, self.plan, &self.stop))
            .transpose()
    }

    fn deliver(
        &self,
        state: SampleState,
        state_file: Option<StateFile>,
        method: Taken,
    ) -> anyhow::Result<Summary> {
        let chosen = state.sample.chosen();
        match state_file {
            None => _ = self.print(|writer| writer.write(state.sample, &state.recipe))?,
            // A later merge could not tell that part of the population is missing.
            Some(_) if self.status != Status::Success => {
                bail!("no state was saved, since an input could not be read");
            }
            Some(file) => file.write(state, self.context.dispatch)?,
        }
        Ok(Summary { chosen, method })
    }

    /// Returns how many records there were.
    fn print(
        &self,
        write: impl FnOnce(&mut SampleWriter<Output>) -> Result<(), SampleError>,
    ) -> anyhow::Result<u64> {
        let mut writer = self.sample_writer(Output::stdout()?);
        write(&mut writer).map_err(explain::sample_error)?;
        finish(writer)
    }

    fn sample_writer(&self, output: Output) -> SampleWriter<Output> {
        let plan = self.plan;
        let shuffle = plan.shuffle.then(|| plan.seed.stream(Purpose::Shuffle));
        let records = RecordWriter::new(output, plan.annotations.clone());
        SampleWriter::new(records, shuffle, plan.read.marker)
    }
}

/// Returns how many records there were.
fn finish(writer: SampleWriter<Output>) -> anyhow::Result<u64> {
    let records = writer.into_inner();
    let count = records.written();
    records.into_output().finish()?;
    Ok(count)
}

fn catch_signals() -> anyhow::Result<()> {
    signal::catch().context("cannot handle signals")
}
