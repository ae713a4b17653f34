//! Decides, before any input is opened, which ways of drawing a fixed sample are allowed.
//!
//! Streaming, which reads every record in order, always works. Seeking never sees most records, so
//! it cannot serve a request that depends on them. And every way draws different records from the
//! same seed, so the faster ways are not chosen automatically where that would break a seed's
//! promise. [`FixedJob`](super::FixedJob) picks among the allowed ways once it sees the files.

use super::SampleSettings;
use crate::engine::data::writer::Annotations;
use crate::engine::io::input::Input;

/// Whether to seek.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Seek if the inputs allow it and it promises to be faster.
    Auto,
    Stream,
    /// Seek, and fail if the inputs do not allow it.
    Seek,
}

/// What the user can do with the seed, which limits the choices that may depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeedUse {
    /// The seed is random and never shown, so the sample need not be repeatable.
    Hidden,
    /// The seed is random, and is reported afterwards together with whether the job seeked.
    Reported,
    /// The user gave the seed, and it alone must decide the sample.
    Given,
}

/// A part of a request that rules out seeking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeekObstacle {
    Weights,
    Groups,
    Windows,
    KeepRules,
    AddedWeights,
    RecordNumbers,
    SavedState,
    Deadline,
    StdinTwice,
    // With these a record may span several lines, so a line found at random need not start one.
    Csv,
    LinesPerRecord,
    RecordStart,
}

/// Everything about a request that bears on how its sample may be drawn.
pub struct MethodRequest<'a> {
    pub method: Method,
    pub seed_use: SeedUse,
    pub settings: &'a SampleSettings,
    pub annotations: &'a Annotations,
    pub inputs: &'a [Input],
    /// Whether there are time windows, either of the wall clock or of a field.
    pub has_windows: bool,
    pub saves_state: bool,
    pub has_deadline: bool,
}

/// The ways in which a [`FixedJob`](super::FixedJob) may draw its sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strategy {
    /// [`Method::Stream`] wherever seeking is ruled out.
    pub(super) method: Method,
    pub(super) allows_parallel_files: bool,
}

impl MethodRequest<'_> {
    /// Returns the allowed ways, or the first obstacle if seeking is both required and ruled out.
    pub fn strategy(&self) -> Result<Strategy, SeekObstacle> {
        let method = match (self.method, self.seek_obstacle()) {
            (Method::Seek, Some(obstacle)) => return Err(obstacle),
            (Method::Auto, Some(_)) => Method::Stream,
            // The automatic choice depends on how fast the disk answers.
            (Method::Auto, None) if self.seed_use == SeedUse::Given => Method::Stream,
            (method, _) => method,
        };
        Ok(Strategy {
            method,
            // No seed repeats a sample of files that were read in parallel. And a deadline should
            // cut off the end of the inputs, not the end of each thread's share of them.
            allows_parallel_files: self.seed_use == SeedUse::Hidden && !self.has_deadline,
        })
    }

    fn seek_obstacle(&self) -> Option<SeekObstacle> {
        let Self {
            settings,
            annotations,
            ..
        } = self;
        let stdin_count = self.inputs.iter().filter(|it| **it == Input::Stdin).count();
        let format = &settings.format;
        let obstacles = [
            (settings.weight.is_some(), SeekObstacle::Weights),
            (settings.has_groups(), SeekObstacle::Groups),
            (self.has_windows, SeekObstacle::Windows),
            (!settings.keep.is_empty(), SeekObstacle::KeepRules),
            (annotations.weight.is_some(), SeekObstacle::AddedWeights),
            (annotations.numbers, SeekObstacle::RecordNumbers),
            (self.saves_state, SeekObstacle::SavedState),
            (self.has_deadline, SeekObstacle::Deadline),
            (stdin_count > 1, SeekObstacle::StdinTwice),
            (format.layout.syntax.is_csv(), SeekObstacle::Csv),
            (
                format.layout.lines_per_record > 1,
                SeekObstacle::LinesPerRecord,
            ),
            (format.record_start.is_some(), SeekObstacle::RecordStart),
        ];
        (obstacles.into_iter()).find_map(|(applies, obstacle)| applies.then_some(obstacle))
    }
}
