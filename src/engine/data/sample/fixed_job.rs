//! Draws a sample of a fixed size in the fastest way that the [`Strategy`] and the inputs allow.
//!
//! It tries seeking first, and then reading compressed files in parallel. Either may decline or
//! give up partway, and then the inputs are streamed from the start.

use super::parallel_files::ParallelFiles;
use super::seek::{SeekFailure, Seeker};
use super::{
    FixedSampler, InputNotice, JobError, Method, Population, SampleSettings, SampleState,
    Selection, Strategy,
};
use crate::engine::data::writer::Annotations;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::random::{Purpose, Seed};
use crate::engine::sys::prefault::Prefault;

/// The sample to draw.
pub struct FixedJob<'a> {
    /// The number of records to draw from each group.
    pub size: u64,
    pub settings: &'a SampleSettings,
    pub annotations: &'a Annotations,
    pub max_groups: usize,
    pub seed: &'a Seed,
    pub dispatch: Dispatch,
}

/// A finished sample.
pub enum Drawn {
    /// Seeking found the records. The size of the population is unknown, so they cannot be saved.
    BySeeking { selection: Selection, probes: u64 },
    /// The inputs were read, so the sample comes with the counts that weights and merges need.
    ByReading(Box<SampleState>),
}

impl FixedJob<'_> {
    pub fn run<'p>(
        &self,
        strategy: Strategy,
        population: &mut Population<'p>,
    ) -> Result<Drawn, JobError<'p>> {
        if let Some(drawn) = self.seek(strategy.method, population)? {
            return Ok(drawn);
        }
        // Files that were opened for seeking are not compressed.
        if strategy.allows_parallel_files
            && population.opened.is_empty()
            && let Some(state) = self.read_in_parallel(population)
        {
            return Ok(Drawn::ByReading(Box::new(state)));
        }
        Ok(Drawn::ByReading(Box::new(self.stream(population)?)))
    }

    /// Returns an empty sampler for this job, for a caller that feeds it records itself.
    pub fn sampler(&self) -> FixedSampler {
        self.sampler_with_seed(self.seed)
    }

    fn sampler_with_seed(&self, seed: &Seed) -> FixedSampler {
        let (spec, random) = (self.settings.spec(self.size), seed.stream(Purpose::Sample));
        FixedSampler::new(spec, self.max_groups, random, self.annotations.clone())
    }

    /// Returns `None` if the inputs do not allow seeking, if streaming promises to be about as
    /// fast, or if the probes run out.
    fn seek<'p>(
        &self,
        method: Method,
        population: &mut Population<'p>,
    ) -> Result<Option<Drawn>, JobError<'p>> {
        let files = match method {
            Method::Stream => None,
            Method::Auto => population.open_if_all_plain(),
            Method::Seek => Some(population.open_all_plain()?),
        };
        let Some(files) = files else {
            return Ok(None);
        };
        population.opened = files.iter().map(|file| file.opened().clone()).collect();
        let (options, inputs) = (population.options, &population.inputs);
        let in_input = |(index, error): SeekFailure| JobError::Read(inputs[index], error);
        let seeker = Seeker::new(options.plan, files).map_err(in_input)?;
        let budget = match method {
            Method::Seek => Some(seeker.full_budget()),
            _ => seeker.pilot(self.size, &mut self.seed.stream(Purpose::Pilot)),
        };
        let Some(budget) = budget else {
            return Ok(None);
        };
        let random = &mut self.seed.stream(Purpose::Seek);
        let found = seeker.draw(self.settings.spec(self.size), budget, options.stop, random);
        let Some(found) = found.map_err(in_input)? else {
            return Ok(None);
        };
        population.opened.clear();
        population.ending = found.ending;
        for (index, warning) in found.warnings {
            (options.notify)(inputs[index], InputNotice::Warning(warning));
        }
        Ok(Some(Drawn::BySeeking {
            selection: found.selection,
            probes: found.probes,
        }))
    }

    /// Returns `None` unless the inputs are several compressed files and all went well.
    fn read_in_parallel(&self, population: &mut Population) -> Option<SampleState> {
        let options = population.options;
        let progress = (options.start_progress)();
        let files = ParallelFiles {
            plan: options.plan,
            extractor: options.extractor,
            settings: self.settings,
            size: self.size,
            max_groups: self.max_groups,
            seed: self.seed,
            new_sampler: &|| Some(self.sampler_with_seed(&Seed::new(None, self.dispatch).ok()?)),
            meter: (*progress).as_ref(),
        };
        let sampled = files.sample(&population.inputs, options.threads)?;
        for (input, warning) in sampled.warnings {
            (options.notify)(input, InputNotice::Warning(warning));
        }
        for input in sampled.unread {
            (options.notify)(input, InputNotice::NotRead);
        }
        population.ending = sampled.ending;
        Some(sampled.state)
    }

    fn stream<'p>(&self, population: &mut Population<'p>) -> Result<SampleState, JobError<'p>> {
        let mut sampler = self.sampler();
        sampler.set_prefault(Prefault::new(population.options.threads));
        let read = population.stream(&mut sampler)?;
        let (settings, stream) = (self.settings.with_layout(read.layout), sampler.stream());
        Ok(SampleState::new(
            settings,
            stream,
            read.counts,
            sampler.take_sample(),
        ))
    }
}
