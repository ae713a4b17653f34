//! `hashkit sample`: runs the job that the flags describe over the inputs.

mod args;
mod explain;
mod files;
mod plan;
mod printer;
mod states;
mod summary;
pub mod values;

use std::io;
use std::path::Path;

use anyhow::{Context as _, bail};

pub use self::args::Args;
use self::args::Method;
use self::plan::{Job, Plan};
use self::printer::Printer;
use self::states::Destination;
use self::summary::{Summary, Taken};
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, Status, report};
use crate::cmd::records;
use crate::engine::input::{Content, Ending, Input, InputError, PlainFile};
use crate::engine::os::signal;
use crate::engine::random::Purpose;
use crate::engine::records::{Consumer, ReadError, RecordCounts, RecordLayout, RecordReader};
use crate::engine::sample::{
    Fault, FixedSampler, RateSampler, Rule, SampleColumns, SampleState, Seeker, Selection, Sink,
};
use crate::engine::stop::Stop;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let plan = Plan::new(args, context)?;
    let mut run = Run {
        plan: &plan,
        context,
        inputs: plan.inputs.iter().collect(),
        stop: Stop::after(plan.duration),
        ending: Ending::Complete,
        status: Status::Success,
    };
    let summary = match &plan.job {
        Job::Fixed { size, method } => run.fixed(*size, *method)?,
        Job::Rate { rate, rest } => run.rate(*rate, rest.as_deref())?,
        Job::Merge { size } => run.merge(*size)?,
    };
    let signal = signal::caught();
    summary.report(&plan, signal.filter(|_| run.ending == Ending::Stopped));
    if let Some(signal) = signal {
        signal.end_process();
    }
    Ok(run.status)
}

struct Run<'a> {
    plan: &'a Plan,
    context: &'a Context,
    /// Those that have not been reported as unreadable.
    inputs: Vec<&'a Input>,
    stop: Stop,
    ending: Ending,
    status: Status,
}

impl Run<'_> {
    fn fixed(&mut self, size: u64, method: Method) -> anyhow::Result<Summary> {
        let plan = self.plan;
        let destination = self.destination(&plan.inputs)?;
        catch_signals()?;
        if let Some(summary) = self.seek(size, method)? {
            return Ok(summary);
        }
        let random = plan.seed.stream(Purpose::Sample);
        let stream = random.id();
        let max_groups = plan.recipe.group.as_ref().map(|_| plan.max_groups);
        let design = plan.recipe.design(size);
        let mut sampler = FixedSampler::new(design, max_groups, random);
        let (tally, found) = self.stream(&mut sampler, || Ok(()))?;
        let mut recipe = plan.recipe.clone();
        recipe.layout.syntax = found.syntax;
        let state = SampleState::new(recipe, stream, tally, sampler.into_sample());
        self.deliver(state, destination, Taken::Stream(tally))
    }

    fn merge(&mut self, size: Option<u64>) -> anyhow::Result<Summary> {
        // A running total may be saved over the state that it grew from.
        let destination = self.destination(&[])?;
        let state = states::merge(size, self.plan, self.context.dispatch)?;
        // Until here a signal just ends the run. From here it would leave a temporary file.
        catch_signals()?;
        let method = Taken::Merge(state.tally);
        let loses_a_state = (destination.as_ref())
            .is_some_and(|destination| destination.holds_other_than(&state, self.context.dispatch));
        let summary = self.deliver(state, destination, method)?;
        if loses_a_state && let Some(path) = &self.plan.save {
            report::message(format_args!(
                "{}: the state that was here has been replaced, not merged; \
                 to add to a state, name it as an input too",
                quote_path(path)
            ));
        }
        Ok(summary)
    }

    fn rate(&mut self, rate: f64, rest: Option<&Path>) -> anyhow::Result<Summary> {
        let plan = self.plan;
        let mut chosen = Printer::stdout(plan)?;
        if files::is_among(chosen.file(), &plan.inputs) {
            bail!("standard output is also an input, so -p would sample its own sample");
        }
        let (mut rest, empty_rest) = rest
            .map(|path| Printer::rest(path, chosen.file(), plan))
            .transpose()?
            .unzip();
        catch_signals()?;
        let rule = match plan.fields.key {
            Some(_) => Rule::keyed(rate),
            None => Rule::independent(rate, plan.seed.stream(Purpose::Sample)),
        };
        let rest_sink = rest.as_mut().map(|rest| rest as &mut dyn Sink);
        let mut sampler = RateSampler::new(rule, &mut chosen, rest_sink);
        let tally = self.stream(&mut sampler, || empty_rest.map_or(Ok(()), |empty| empty()));
        // The records before a fault are written, wherever in a chunk the fault was.
        let count = chosen.records;
        let finished = rest
            .map_or(Ok(()), |rest| rest.finish())
            .and(chosen.finish());
        let method = Taken::Stream(tally?.0);
        finished?;
        Ok(Summary {
            chosen: count,
            method,
        })
    }

    /// Offers the records of every input that can be opened. `begin` is called when the first is.
    fn stream(
        &mut self,
        sampler: &mut impl Consumer<SampleColumns, Error = Fault>,
        begin: impl FnOnce() -> io::Result<()>,
    ) -> anyhow::Result<(RecordCounts, RecordLayout)> {
        let mut begin = Some(begin);
        let progress = self.context.progress();
        let meter = progress.meter();
        meter.queue_files(self.inputs.len() as u64);
        let Plan {
            reading, fields, ..
        } = self.plan;
        let mut reader = RecordReader::new(reading, fields, self.context.threads().get());
        for input in self.inputs.clone() {
            self.ending = match Content::open(input, &self.stop, meter) {
                Ok(mut source) => {
                    begin.take().map_or(Ok(()), |begin| begin())?;
                    if self.context.allow_mapping && matches!(self.plan.job, Job::Fixed { .. }) {
                        source.allow_mapping();
                    }
                    reader.read(&source, sampler, &|warning| {
                        records::warn(input, reading, warning)
                    })
                }
                Err(InputError::Io(error)) => {
                    report::file_error(input.name_bytes(), &error);
                    self.status = Status::Trouble;
                    continue;
                }
                Err(fault) => Err(fault.into()),
            }
            .map_err(|failure| explain::failure(input, reading, failure))?;
            if self.ending == Ending::Stopped {
                break;
            }
        }
        Ok((reader.counts(), reader.layout()))
    }

    /// Prints a sample found by seeking, unless it is better to stream.
    fn seek(&mut self, size: u64, method: Method) -> anyhow::Result<Option<Summary>> {
        let plan = self.plan;
        let files = match method {
            Method::Stream => None,
            Method::Auto => self
                .inputs
                .iter()
                .map(|input| open_plain(input).ok()?)
                .collect(),
            Method::Seek => Some(self.open_all_plain()?),
        };
        let Some(files) = files else {
            return Ok(None);
        };
        let explain = |(index, fault): (usize, ReadError<Fault>)| {
            explain::failure(self.inputs[index], &plan.reading, fault)
        };
        let seeker = Seeker::new(&plan.reading, files).map_err(explain)?;
        let budget = match method {
            Method::Seek => Some(seeker.full_budget()),
            _ => seeker.pilot(size, &mut plan.seed.stream(Purpose::Pilot)),
        };
        let Some(budget) = budget else {
            return Ok(None);
        };
        let random = &mut plan.seed.stream(Purpose::Seek);
        let sought = seeker.draw(plan.recipe.design(size), budget, &self.stop, random);
        let Some(sought) = sought.map_err(explain)? else {
            return Ok(None);
        };
        for &(index, warning) in &sought.warnings {
            records::warn(self.inputs[index], &plan.reading, warning);
        }
        self.ending = sought.ending;
        Ok(Some(Summary {
            chosen: self.print(&sought.selection)?,
            method: Taken::Seek {
                probes: sought.probes,
            },
        }))
    }

    fn open_all_plain(&mut self) -> anyhow::Result<Vec<PlainFile>> {
        let mut files = Vec::new();
        for input in std::mem::take(&mut self.inputs) {
            match open_plain(input) {
                Ok(Some(file)) => {
                    files.push(file);
                    self.inputs.push(input);
                }
                Ok(None) => bail!(
                    "{}: --method seek needs a regular file, neither compressed nor UTF-16",
                    quote_path(input.name())
                ),
                // The file is sound, so going on would sample only part of the population.
                Err(error) if files::is_out_of_descriptors(&error) => bail!(
                    "{}; --method seek holds every file open, so raise ulimit -n or use --method stream",
                    files::named(input.name(), &error)
                ),
                Err(error) => {
                    report::file_error(input.name_bytes(), &error);
                    self.status = Status::Trouble;
                }
            }
        }
        Ok(files)
    }

    fn destination(&self, protected: &[Input]) -> anyhow::Result<Option<Destination>> {
        let path = self.plan.save.as_deref();
        path.map(|path| Destination::new(path, protected))
            .transpose()
    }

    fn deliver(
        &self,
        state: SampleState,
        destination: Option<Destination>,
        method: Taken,
    ) -> anyhow::Result<Summary> {
        let chosen = state.sample.chosen();
        match destination {
            None => _ = self.print(&state.sample.into_selection())?,
            // A later merge could not tell that part of the population is missing.
            Some(_) if self.status != Status::Success => {
                bail!("no state was saved, since an input could not be read");
            }
            Some(destination) => destination.write(&state.into_bytes(self.context.dispatch))?,
        }
        Ok(Summary { chosen, method })
    }

    /// Returns how many records there were.
    fn print(&self, selection: &Selection) -> io::Result<u64> {
        let mut printer = Printer::stdout(self.plan)?;
        let shuffle = self
            .plan
            .shuffle
            .then(|| self.plan.seed.stream(Purpose::Shuffle));
        selection.write(&mut printer, shuffle)?;
        let count = printer.records;
        printer.finish().map(|()| count)
    }
}

fn catch_signals() -> anyhow::Result<()> {
    signal::catch().context("cannot handle signals")
}

fn open_plain(input: &Input) -> io::Result<Option<PlainFile>> {
    input
        .open_if_regular()?
        .map_or(Ok(None), |file| PlainFile::new(&file))
}
