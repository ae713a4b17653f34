//! Merges the states in any number of files, as `sample --merge` does.
//!
//! States are read and merged one at a time, so memory use follows the size of the sample and not
//! the number of states. The first state supplies the settings, and the default sample size.

use super::{SampleState, StateError};
use crate::engine::data::sample::{SampleError, SampleSettings, Setting};
use crate::engine::data::writer::Annotations;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::random::Seed;
use crate::engine::io::input::Input;

/// The merge to perform.
pub struct Merger<'a> {
    /// The size of the merged sample, or `None` for the size of the first state.
    pub size: Option<u64>,
    /// The settings that the user gave. None are needed, but any that are given must be those of
    /// the states.
    pub requested: &'a SampleSettings,
    /// What will be added to the merged records when they are written.
    pub annotations: &'a Annotations,
    pub max_groups: usize,
    pub seed: &'a Seed,
    pub dispatch: Dispatch,
}

pub enum MergeError<'a> {
    /// A state in this input could not be read, or does not go with the earlier ones.
    State(&'a Input, StateError),
    EmptyInput(&'a Input),
    NoInputs,
    /// The first state, in `input`, was saved without a setting that was requested.
    SettingNotSaved {
        input: &'a Input,
        requested: Setting,
        saved: Box<SampleSettings>,
    },
    /// The requested size or annotations are impossible for this kind of sample.
    Request(SampleError),
}

impl Merger<'_> {
    /// Returns the merge of every state in every input, in order.
    pub fn merge<'i>(&self, inputs: &'i [Input]) -> Result<SampleState, MergeError<'i>> {
        let mut merged = None;
        for input in inputs {
            let in_input = |error| MergeError::State(input, error);
            let file = input.open().map_err(|error| in_input(error.into()))?;
            let mut states = SampleState::read_all(file, self.dispatch).peekable();
            if states.peek().is_none() {
                return Err(MergeError::EmptyInput(input));
            }
            for state in states {
                let state = state.map_err(in_input)?;
                let merged = match &mut merged {
                    Some(merged) => merged,
                    None => merged.insert(self.start(&state, input)?),
                };
                (merged.merge(state, self.seed, self.max_groups)).map_err(in_input)?;
            }
        }
        merged.ok_or(MergeError::NoInputs)
    }

    /// Checks the request against the first state, and returns an empty state to merge into.
    fn start<'i>(
        &self,
        first: &SampleState,
        input: &'i Input,
    ) -> Result<SampleState, MergeError<'i>> {
        if let Some(requested) = self.requested.first_missing_from(&first.settings) {
            let saved = Box::new(first.settings.clone());
            return Err(MergeError::SettingNotSaved {
                input,
                requested,
                saved,
            });
        }
        (first.settings.check_annotations(self.annotations)).map_err(MergeError::Request)?;
        first
            .empty_for_merge(self.size)
            .map_err(MergeError::Request)
    }
}
