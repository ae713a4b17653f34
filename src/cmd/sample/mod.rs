//! `hashkit sample`: opens the outputs, has the engine draw the sample, and writes it.
//!
//! [`args`] defines the flags, and [`plan`] validates them. [`states`] handles `--save` and `--merge`.
//! [`explain`] turns errors into messages, and [`summary`] reports on stderr at the end.

mod args;
mod explain;
mod plan;
mod states;
mod summary;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, anyhow, bail};

pub use self::args::Args;
use self::plan::{Plan, SampleMode};
use self::states::StateFile;
use self::summary::{MethodUsed, Summary};
use crate::cmd::common::output::Output;
use crate::cmd::common::progress::Progress;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, Status, report};
use crate::cmd::records;
use crate::engine::data::records::ReadPlan;
use crate::engine::data::sample::{
    ClockSampler, Drawn, FixedJob, InputNotice, Population, RateSampler, ReadOptions, SampleError,
    SampleState, SampleWriter, Strategy,
};
use crate::engine::data::writer::RecordWriter;
use crate::engine::hash::random::Purpose;
use crate::engine::io::input::Input;
use crate::engine::io::meter::Meter;
use crate::engine::io::output::{Claims, CompressionPool, Delivery, OutputError};
use crate::engine::sys::signal;
use crate::engine::sys::stop::Stop;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let plan = Plan::new(args, context)?;
    let stop = Stop::after(plan.duration);
    let options = ReadOptions {
        plan: &plan.read,
        extractor: &plan.extractor,
        threads: context.threads().get(),
        allow_mapping: context.allow_mapping && matches!(plan.mode, SampleMode::Fixed { .. }),
        stop: &stop,
        start_progress: &|| Box::new(ProgressMeter(context.progress())),
        notify: &|input, notice| report_notice(input, &plan.read, notice),
    };
    let mut run = SampleRun {
        plan: &plan,
        context,
        stop: &stop,
        pool: context.compression_pool(),
        population: Population::new(&plan.inputs, options),
    };
    let summary = match plan.mode {
        SampleMode::Fixed { size, strategy } => run.fixed(size, strategy)?,
        SampleMode::Clock { size, every } => run.clock(size, every)?,
        SampleMode::Rate { rate, ref rest } => run.rate(rate, rest.as_deref())?,
        SampleMode::Merge { size } => run.merge(size)?,
    };
    let signal = signal::caught();
    summary.report(&plan, signal.filter(|_| run.population.was_stopped()));
    if let Some(signal) = signal {
        signal.end_process();
    }
    Ok(match run.population.has_unreadable_input() {
        true => Status::Trouble,
        false => Status::Success,
    })
}

/// Lends the engine the meter of a progress bar. Dropping it removes the bar.
struct ProgressMeter(Progress);

impl AsRef<Meter> for ProgressMeter {
    fn as_ref(&self) -> &Meter {
        self.0.meter()
    }
}

fn report_notice(input: &Input, plan: &ReadPlan, notice: InputNotice) {
    match notice {
        InputNotice::Warning(warning) => records::warn(input, plan, warning),
        InputNotice::Unreadable(error) => report::file_error(input.name_bytes(), &error),
        InputNotice::NotRead => report::message(format_args!(
            "{}: not read, since the run was stopped first",
            quote_path(input.name())
        )),
    }
}

/// One invocation. Each [`SampleMode`] has a method that opens the outputs, has the engine draw the
/// sample, and writes it.
struct SampleRun<'a> {
    plan: &'a Plan,
    context: &'a Context,
    stop: &'a Stop,
    pool: CompressionPool,
    population: Population<'a>,
}

impl<'a> SampleRun<'a> {
    fn fixed(&mut self, size: u64, strategy: Strategy) -> anyhow::Result<Summary> {
        let (state_file, file) = (self.state_file()?, self.file_if_named()?);
        catch_signals()?;
        let drawn = self.fixed_job(size).run(strategy, &mut self.population);
        match drawn.map_err(|error| explain::job_error(&self.plan.read, error))? {
            Drawn::BySeeking { selection, probes } => {
                let layout = self.plan.read.format.layout;
                Ok(Summary {
                    chosen: self
                        .print(file, |writer| writer.write_selection(&selection, layout))?,
                    method: MethodUsed::Seek { probes },
                })
            }
            Drawn::ByReading(state) => {
                let method = MethodUsed::Stream(state.counts);
                self.deliver(*state, state_file, file, method)
            }
        }
    }

    fn clock(&mut self, size: u64, every: Duration) -> anyhow::Result<Summary> {
        let plan = self.plan;
        let output = self.output(&mut Claims::new(&plan.inputs))?;
        catch_signals()?;
        let mut writer = self.sample_writer(output);
        let sampler = self.fixed_job(size).sampler();
        let mut sampler = ClockSampler::new(sampler, plan.settings.clone(), every, &mut writer);
        let read = self.population.stream(&mut sampler);
        let read = read.map_err(|error| explain::job_error(&plan.read, error))?;
        sampler.close_window().map_err(explain::sample_error)?;
        Ok(Summary {
            chosen: self.finish(writer.into_inner())?,
            method: MethodUsed::Stream(read.counts),
        })
    }

    fn merge(&mut self, size: Option<u64>) -> anyhow::Result<Summary> {
        let dispatch = self.context.dispatch;
        let (state_file, file) = (self.state_file()?, self.file_if_named()?);
        let state = states::merge(size, self.plan, dispatch)?;
        let method = MethodUsed::Merge(state.counts);
        self.deliver(state, state_file, file, method)
    }

    fn rate(&mut self, rate: f64, rest: Option<&Path>) -> anyhow::Result<Summary> {
        let plan = self.plan;
        let mut claims = Claims::new(&plan.inputs).sharing_pipes();
        let mut outputs = vec![self.output(&mut claims)?];
        outputs.extend(rest.map(|path| self.rest(&mut claims, path)).transpose()?);
        catch_signals()?;
        let annotated = |output| RecordWriter::new(output, plan.annotations.clone());
        let mut writers: Vec<_> = outputs.into_iter().map(annotated).collect();
        let mut sampler = match plan.is_keyed {
            true => RateSampler::at_rate_by_key(rate, &mut writers),
            false => RateSampler::at_rate(rate, plan.seed.stream(Purpose::Sample), &mut writers),
        };
        let read = self.population.stream(&mut sampler);
        let read = read.map_err(|error| explain::job_error(&plan.read, error));
        let read = read.and_then(|read| Ok(sampler.check_keys().map(|()| read)?));
        // Flush even after a read error, so that every record before the error is written. If the
        // run failed before any, the writer of `--rest` is dropped and its file stays as it was.
        let has_begun = read.as_ref().is_ok_and(|it| it.has_opened_any)
            || writers.iter().any(|it| it.written() > 0);
        let rest = writers.split_off(1).pop().filter(|_| has_begun);
        let rest_finished = rest.map_or(Ok(()), |rest| rest.into_output().finish());
        let mut chosen = writers.remove(0);
        let read = read.and_then(|read| Ok(rest_finished.map(|()| read)?));
        let method = MethodUsed::Stream(read.inspect_err(|_| _ = chosen.flush())?.counts);
        let chosen = self.finish(chosen)?;
        Ok(Summary { chosen, method })
    }

    fn fixed_job(&self, size: u64) -> FixedJob<'a> {
        let plan = self.plan;
        FixedJob {
            size,
            settings: &plan.settings,
            annotations: &plan.annotations,
            max_groups: plan.max_groups,
            seed: &plan.seed,
            dispatch: self.context.dispatch,
        }
    }

    fn output(&self, claims: &mut Claims) -> anyhow::Result<Output> {
        self.plan.output.open(claims, self.stop, &self.pool)
    }

    /// Opens the file of `-o`, if there is one, for a mode that writes after it has read. Stdout can
    /// wait until then, and may even be one of the inputs.
    fn file_if_named(&self) -> anyhow::Result<Option<Output>> {
        let open = |_| self.output(&mut Claims::new(&self.plan.inputs));
        self.plan.output.file().map(open).transpose()
    }

    /// Opens the file of `--rest`.
    fn rest(&self, claims: &mut Claims, path: &Path) -> anyhow::Result<Output> {
        let name = quote_path(path);
        let destination = claims.path(path).map_err(|error| match error {
            OutputError::IsInput => anyhow!("{name}: --rest would overwrite an input"),
            OutputError::NamedTwice => {
                anyhow!("{name}: --rest and the sample would overwrite each other")
            }
            error => records::named(path, &error),
        })?;
        Ok(Output::for_records(
            destination,
            Delivery::Streamed,
            self.stop,
            &self.pool,
        )?)
    }

    fn state_file(&self) -> anyhow::Result<Option<StateFile>> {
        let path = self.plan.save.as_deref();
        path.map(|path| StateFile::new(path, self.plan, self.stop))
            .transpose()
    }

    /// Saves the sample to `state_file`, or prints it if there is none.
    fn deliver(
        &self,
        state: SampleState,
        state_file: Option<StateFile>,
        file: Option<Output>,
        method: MethodUsed,
    ) -> anyhow::Result<Summary> {
        let chosen = state.sample.chosen();
        match state_file {
            None => _ = self.print(file, |writer| writer.write(state.sample, &state.settings))?,
            // A later merge could not tell that part of the population is missing.
            Some(_) if self.population.has_unreadable_input() => {
                bail!("no state was saved, since an input could not be read");
            }
            Some(state_file) => state_file.write(state, self.context.dispatch)?,
        }
        Ok(Summary { chosen, method })
    }

    /// Calls `write` with a writer on `file` or else stdout, and returns the number of records
    /// written.
    fn print(
        &self,
        file: Option<Output>,
        write: impl FnOnce(&mut SampleWriter<Output>) -> Result<(), SampleError>,
    ) -> anyhow::Result<u64> {
        let mut writer = self.sample_writer(file.map_or_else(Output::stdout, Ok)?);
        write(&mut writer).map_err(explain::sample_error)?;
        self.finish(writer.into_inner())
    }

    /// Closes the output, and returns the number of records written. A sample that misses an input
    /// makes no file, and one that a signal cut short replaces none.
    fn finish(&self, writer: RecordWriter<Output>) -> anyhow::Result<u64> {
        let (count, output) = (writer.written(), writer.into_output());
        if output.is_staged() && self.population.has_unreadable_input() {
            output.abandon("an input could not be read");
        } else if output.would_replace() && signal::caught().is_some() {
            output.abandon("the run was stopped, and a file of that name exists");
        } else {
            output.finish()?;
        }
        Ok(count)
    }

    fn sample_writer(&self, output: Output) -> SampleWriter<Output> {
        let plan = self.plan;
        let shuffle = plan.shuffle.then(|| plan.seed.stream(Purpose::Shuffle));
        let records = RecordWriter::new(output, plan.annotations.clone());
        SampleWriter::new(records, shuffle, plan.read.marker).sorting_groups(plan.sorts_groups)
    }
}

fn catch_signals() -> anyhow::Result<()> {
    signal::catch().context("cannot handle signals")
}
