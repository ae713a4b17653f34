//! Samples several compressed files at once.
//!
//! Decompressing a file keeps only one core busy. So the files are divided into shards of
//! consecutive files, each shard is sampled on a thread of its own, and the samples are merged as
//! saved states are.
//!
//! No error is reported from here: on any failure this gives up. The caller then streams the files
//! in order, which finds the first error and reports it in the usual way.

use std::sync::Mutex;
use std::thread;

use super::{FixedSampler, SampleExtractor, SampleSettings, SampleState};
use crate::engine::data::records::{ReadPlan, RecordReader, RecordWarning};
use crate::engine::hash::random::Seed;
use crate::engine::io::input::{Content, Ending, Input, Opened};
use crate::engine::io::meter::Meter;
use crate::engine::sys::stop::Stop;

/// Each shard fills and holds a whole sample, so this and [`MAX_SAMPLE_SIZE`] bound the extra work
/// and memory.
const MAX_SHARDS: usize = 16;
const MAX_SAMPLE_SIZE: u64 = 100_000;

pub struct ParallelFiles<'a> {
    pub plan: &'a ReadPlan,
    pub extractor: &'a SampleExtractor,
    pub settings: &'a SampleSettings,
    pub size: u64,
    pub max_groups: usize,
    /// The seed for merging the samples of the shards.
    pub seed: &'a Seed,
    /// Returns the sampler for one shard. Each must have a random stream of its own.
    pub new_sampler: &'a (dyn Fn() -> Option<FixedSampler> + Sync),
    pub meter: &'a Meter,
}

/// The sample of one shard, or of several that have been merged.
pub struct ShardSample<'i> {
    pub state: SampleState,
    pub ending: Ending,
    /// The inputs that were not started, because a signal came first.
    pub unread: Vec<&'i Input>,
    /// The first warning of each kind.
    pub warnings: Vec<(&'i Input, RecordWarning)>,
}

impl ParallelFiles<'_> {
    /// Samples `inputs`, or returns `None` if they should be streamed instead.
    pub fn sample<'i>(&self, inputs: &[&'i Input], threads: usize) -> Option<ShardSample<'i>> {
        if inputs.len() < 2 || threads < 2 || self.size > MAX_SAMPLE_SIZE {
            return None;
        }
        let lengths: Vec<u64> = inputs
            .iter()
            .map(|input| compressed_len(input))
            .collect::<Option<_>>()?;
        let counts = balanced_shards(&lengths, threads.min(MAX_SHARDS))?;
        self.meter.queue_files(inputs.len() as u64);
        let (stop, mut rest, threads_each) = (&Stop::never(), inputs, threads / counts.len());
        let parts: Option<Vec<ShardSample>> = thread::scope(|scope| {
            let give_up = || {
                stop.abandon();
                None
            };
            let start = |&count: &usize| {
                let shard = rest.split_off(..count)?;
                let work = move || {
                    self.sample_shard(shard, threads_each, stop)
                        .or_else(give_up)
                };
                let started = thread::Builder::new().spawn_scoped(scope, work);
                started.inspect_err(|_| stop.abandon()).ok()
            };
            let started: Vec<_> = counts.iter().map(start).collect();
            (started.into_iter().map(|thread| thread?.join().ok()?)).collect()
        });
        let mut parts = parts?.into_iter();
        let first = parts.next()?;
        let nothing = ShardSample {
            state: first.state.empty_for_merge(None).ok()?,
            ending: Ending::Complete,
            unread: Vec::new(),
            warnings: Vec::new(),
        };
        let mut parts = [first].into_iter().chain(parts);
        parts.try_fold(nothing, |whole, part| self.join(whole, part))
    }

    fn sample_shard<'i>(
        &self,
        shard: &[&'i Input],
        threads: usize,
        stop: &Stop,
    ) -> Option<ShardSample<'i>> {
        let mut sampler = (self.new_sampler)()?;
        let mut reader = RecordReader::new(self.plan, self.extractor, threads);
        let (mut unread, mut ending, warnings) = (shard, Ending::Complete, Mutex::new(Vec::new()));
        while ending == Ending::Complete
            && let Some(&input) = unread.split_off_first()
        {
            let opened = Opened::regular(input.name()).ok()?;
            let content = Content::of(&opened, stop, self.meter).ok()?;
            let warn = |warning| _ = warnings.lock().map(|mut all| all.push((input, warning)));
            ending = reader.read(&content, &mut sampler, &warn).ok()?;
        }
        let (settings, stream) = (self.settings.with_layout(reader.layout()), sampler.stream());
        Some(ShardSample {
            state: SampleState::new(settings, stream, reader.counts(), sampler.take_sample()),
            ending,
            unread: unread.into(),
            warnings: warnings.into_inner().ok()?,
        })
    }

    fn join<'i>(
        &self,
        mut whole: ShardSample<'i>,
        mut part: ShardSample<'i>,
    ) -> Option<ShardSample<'i>> {
        (whole.state.merge(part.state, self.seed, self.max_groups)).ok()?;
        if part.ending == Ending::Stopped {
            whole.ending = Ending::Stopped;
        }
        whole.unread.extend(part.unread);
        let kind = |(_, warning): &(_, RecordWarning)| std::mem::discriminant(&warning.doubt);
        (part.warnings).retain(|new| whole.warnings.iter().all(|old| kind(old) != kind(new)));
        whole.warnings.extend(part.warnings);
        Some(whole)
    }
}

/// Returns the size of `input` on disk, or `None` unless it is a named, regular, compressed file.
fn compressed_len(input: &Input) -> Option<u64> {
    let opened = (*input != Input::Stdin).then(|| input.open_if_regular().ok()?)??;
    opened.len().filter(|_| opened.is_compressed())
}

/// Divides files of these lengths into at most `most` shards of about equal size, and returns the
/// number of files in each. Returns `None` if one shard would have over three quarters of the
/// bytes, since streaming, which gives that shard every thread, is then better.
fn balanced_shards(lengths: &[u64], most: usize) -> Option<Vec<usize>> {
    let total: u128 = lengths.iter().map(|&len| u128::from(len)).sum();
    let (mut shards, mut before) = (vec![(0, 0); most], 0);
    for len in lengths.iter().map(|&len| u128::from(len)) {
        // A file goes to the shard that its middle byte falls in.
        let index = ((before + len / 2) * most as u128).checked_div(total)?;
        let (count, bytes) = &mut shards[index as usize];
        (*count, *bytes, before) = (*count + 1, *bytes + len, before + len);
    }
    let is_even = shards.iter().all(|&(_, bytes)| bytes * 4 <= total * 3);
    let counts = shards.into_iter().map(|(count, _)| count);
    is_even.then(|| counts.filter(|&count| count > 0).collect())
}

#[cfg(test)]
mod tests {
    use super::balanced_shards;

    #[test]
    fn shards_are_about_equally_large() {
        assert_eq!(balanced_shards(&[10, 11, 9, 10], 2), Some(vec![2, 2]));
        assert_eq!(
            balanced_shards(&[10, 11, 9, 10], 16),
            Some(vec![1, 1, 1, 1])
        );
        assert_eq!(balanced_shards(&[30, 10, 10, 10], 2), Some(vec![1, 3]));
        assert_eq!(balanced_shards(&[1, 100, 1], 4), None);
    }
}
