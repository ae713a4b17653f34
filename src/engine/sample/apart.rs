//! Samples several archives at once. Unpacking one takes a single core, so each thread takes a run
//! of them, and the samples are merged as saved states are.
//!
//! Whatever goes wrong, this only gives up. The caller then reads the files as one stream, which
//! finds the first fault in their order and reports it as ever.

use std::sync::Mutex;
use std::thread;

use super::{FixedSampler, Recipe, SampleExtractor, SampleState};
use crate::engine::input::{Content, Ending, Input, Opened};
use crate::engine::meter::Meter;
use crate::engine::os::memory::has_room_for_threads;
use crate::engine::random::Seed;
use crate::engine::records::{ReadPlan, RecordReader, RecordWarning};
use crate::engine::stop::Stop;

/// Each run holds a whole sample, and fills it anew.
const MOST_RUNS: usize = 16;
const LARGEST_SIZE: u64 = 100_000;

pub struct Apart<'a> {
    pub read: &'a ReadPlan,
    pub extractor: &'a SampleExtractor,
    pub recipe: &'a Recipe,
    pub size: u64,
    pub max_groups: usize,
    /// For merging.
    pub seed: &'a Seed,
    /// Each sampler must have a random stream of its own.
    pub new_sampler: &'a (dyn Fn() -> Option<FixedSampler> + Sync),
    pub meter: &'a Meter,
}

pub struct Sampled<'i> {
    pub state: SampleState,
    pub ending: Ending,
    /// The inputs that a signal kept from being begun.
    pub unread: Vec<&'i Input>,
    /// The first of each kind.
    pub warnings: Vec<(&'i Input, RecordWarning)>,
}

impl Apart<'_> {
    /// `None` if `inputs` are to be read as one stream.
    pub fn sample<'i>(&self, inputs: &[&'i Input], threads: usize) -> Option<Sampled<'i>> {
        if inputs.len() < 2 || threads < 2 || self.size > LARGEST_SIZE {
            return None;
        }
        let lengths: Vec<u64> = inputs
            .iter()
            .map(|input| archive_len(input))
            .collect::<Option<_>>()?;
        let counts = even_runs(&lengths, threads.min(MOST_RUNS))?;
        if !has_room_for_threads(counts.len()) {
            return None;
        }
        self.meter.queue_files(inputs.len() as u64);
        let (stop, mut rest, threads_each) = (&Stop::never(), inputs, threads / counts.len());
        let parts: Option<Vec<Sampled>> = thread::scope(|scope| {
            let give_up = || {
                stop.abandon();
                None
            };
            let start = |&count: &usize| {
                let run = rest.split_off(..count)?;
                let work = move || self.sample_run(run, threads_each, stop).or_else(give_up);
                let started = thread::Builder::new().spawn_scoped(scope, work);
                started.inspect_err(|_| stop.abandon()).ok()
            };
            let started: Vec<_> = counts.iter().map(start).collect();
            (started.into_iter().map(|thread| thread?.join().ok()?)).collect()
        });
        let mut parts = parts?.into_iter();
        let first = parts.next()?;
        let nothing = Sampled {
            state: first.state.start_of_merge(None).ok()?,
            ending: Ending::Complete,
            unread: Vec::new(),
            warnings: Vec::new(),
        };
        let mut parts = [first].into_iter().chain(parts);
        parts.try_fold(nothing, |whole, part| self.join(whole, part))
    }

    fn sample_run<'i>(
        &self,
        run: &[&'i Input],
        threads: usize,
        stop: &Stop,
    ) -> Option<Sampled<'i>> {
        let mut sampler = (self.new_sampler)()?;
        let mut reader = RecordReader::new(self.read, self.extractor, threads);
        let (mut unread, mut ending, warnings) = (run, Ending::Complete, Mutex::new(Vec::new()));
        while ending == Ending::Complete
            && let Some(&input) = unread.split_off_first()
        {
            let opened = Opened::regular(input.name()).ok()?;
            let content = Content::of(&opened, stop, self.meter).ok()?;
            let warn = |warning| _ = warnings.lock().map(|mut all| all.push((input, warning)));
            ending = reader.read(&content, &mut sampler, &warn).ok()?;
        }
        let (recipe, stream) = (self.recipe.as_found(reader.layout()), sampler.stream());
        Some(Sampled {
            state: SampleState::new(recipe, stream, reader.counts(), sampler.take_sample()),
            ending,
            unread: unread.into(),
            warnings: warnings.into_inner().ok()?,
        })
    }

    fn join<'i>(&self, mut whole: Sampled<'i>, mut part: Sampled<'i>) -> Option<Sampled<'i>> {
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

/// `None` for anything but a named regular file that is an archive.
fn archive_len(input: &Input) -> Option<u64> {
    let opened = (*input != Input::Stdin).then(|| input.open_if_regular().ok()?)??;
    opened.len().filter(|_| opened.is_archive())
}

/// How many files each of at most `most` runs takes, so that the runs are about as long.
/// `None` if one would have nearly all the work, which is then better done with every thread.
fn even_runs(lengths: &[u64], most: usize) -> Option<Vec<usize>> {
    let total: u128 = lengths.iter().map(|&len| u128::from(len)).sum();
    let (mut runs, mut before) = (vec![(0, 0); most], 0);
    for len in lengths.iter().map(|&len| u128::from(len)) {
        // A file goes to the run that its middle falls in.
        let index = ((before + len / 2) * most as u128).checked_div(total)?;
        let (count, bytes) = &mut runs[index as usize];
        (*count, *bytes, before) = (*count + 1, *bytes + len, before + len);
    }
    let is_even = runs.iter().all(|&(_, bytes)| bytes * 4 <= total * 3);
    let counts = runs.into_iter().map(|(count, _)| count);
    is_even.then(|| counts.filter(|&count| count > 0).collect())
}

#[cfg(test)]
mod tests {
    use super::even_runs;

    #[test]
    fn runs_are_about_as_long() {
        assert_eq!(even_runs(&[10, 11, 9, 10], 2), Some(vec![2, 2]));
        assert_eq!(even_runs(&[10, 11, 9, 10], 16), Some(vec![1, 1, 1, 1]));
        assert_eq!(even_runs(&[30, 10, 10, 10], 2), Some(vec![1, 3]));
        assert_eq!(even_runs(&[1, 100, 1], 4), None);
    }
}
