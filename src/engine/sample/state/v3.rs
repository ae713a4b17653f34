//! The body of a state file, version 3: that of version 2, and then what version 2 cannot say.
//!
//! As there, the order and types of the fields below are the format, and never change.

use serde::{Deserialize, Serialize};

use super::{SampleState, v2};
use crate::engine::sample::TimePattern;

#[derive(Serialize, Deserialize)]
pub struct StoredState {
    pub base: v2::StoredState,
    time_pattern: Option<String>,
    trims: bool,
}

impl StoredState {
    pub fn of(state: &SampleState) -> Self {
        let pattern = (state.recipe.time.as_ref()).and_then(|time| time.pattern.as_ref());
        Self {
            base: v2::StoredState::of(state),
            time_pattern: pattern.map(|pattern| pattern.as_str().into()),
            trims: state.recipe.format.layout.trims,
        }
    }

    /// Whether the base alone says it all.
    pub fn fits_version_2(&self) -> bool {
        self.time_pattern.is_none() && !self.trims
    }

    /// `None` if the parts do not fit together. The caller checks what they say.
    pub fn restore(self) -> Option<SampleState> {
        let mut state = self.base.restore()?;
        state.recipe.format.layout.trims = self.trims;
        if let Some(pattern) = self.time_pattern {
            state.recipe.time.as_mut()?.pattern = Some(TimePattern::new(&pattern).ok()?);
        }
        Some(state)
    }
}
