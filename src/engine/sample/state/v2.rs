//! The body of a state file, version 2: that of version 1, and then what version 1 cannot say.
//!
//! As there, the order and types of the fields and variants below are the format, and never change.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{SampleState, v1};
use crate::engine::records::{FieldName, FieldSyntax, RecordStart};
use crate::engine::sample::{KeepRule, TimeField, TimeUnit, Windows};

#[derive(Serialize, Deserialize)]
pub struct StoredState {
    pub base: v1::StoredState,
    additions: Additions,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Additions {
    /// The format of the base is then blanks.
    logfmt: bool,
    escape: Option<u8>,
    record_start: Option<String>,
    skip_lines: u64,
    comment: Option<Vec<u8>>,
    preamble: Vec<u8>,
    time: Option<StoredTime>,
    keep_rules: Vec<Vec<u8>>,
    kept: Vec<u32>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StoredTime {
    field: Vec<u8>,
    window_seconds: u64,
    window_nanoseconds: u32,
    unit: StoredUnit,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum StoredUnit {
    Seconds,
    Milliseconds,
    Microseconds,
    Nanoseconds,
}

impl StoredState {
    pub fn of(state: &SampleState) -> Self {
        let SampleState { recipe, sample, .. } = state;
        let format = &recipe.format;
        let additions = Additions {
            logfmt: format.layout.syntax == FieldSyntax::Logfmt,
            escape: format.layout.escape,
            record_start: (format.record_start.as_ref()).map(|start| start.as_str().into()),
            skip_lines: format.skip_lines,
            comment: format.comment.clone(),
            preamble: sample.heading.preamble.clone(),
            time: recipe.time.as_ref().map(StoredTime::of),
            keep_rules: recipe.keep.iter().map(|rule| rule.text().into()).collect(),
            kept: sample.kept.clone(),
        };
        let base = v1::StoredState::of(state);
        Self { base, additions }
    }

    /// Whether the base alone says all of `state`, in a way that the first release reads.
    pub fn fits_version_1(&self, state: &SampleState) -> bool {
        let terminator = state.recipe.format.layout.terminator;
        self.additions == Additions::default()
            && terminator != b'\r'
            && state
                .whole_lines()
                .all(|bytes| bytes.ends_with(&[terminator]))
    }

    /// `None` if the parts do not fit together. The caller checks what they say.
    pub fn restore(self) -> Option<SampleState> {
        let (mut state, additions) = (self.base.restore()?, self.additions);
        let format = &mut state.recipe.format;
        format.layout.syntax = match (format.layout.syntax, additions.logfmt) {
            (syntax, false) => syntax,
            (FieldSyntax::Blanks, true) => FieldSyntax::Logfmt,
            (_, true) => return None,
        };
        format.layout.escape = additions.escape;
        format.record_start = additions
            .record_start
            .as_deref()
            .map(RecordStart::new)
            .transpose()
            .ok()?;
        format.skip_lines = additions.skip_lines;
        format.comment = additions.comment;
        if let Some(time) = additions.time {
            state.recipe.time = Some(time.restore()?);
        }
        let rules = additions
            .keep_rules
            .iter()
            .map(|text| KeepRule::new(text).ok());
        state.recipe.keep = rules.collect::<Option<_>>()?;
        state.sample.heading.preamble = additions.preamble;
        state.sample.kept = additions.kept;
        Some(state)
    }
}

impl StoredTime {
    fn of(TimeField { name, windows, .. }: &TimeField) -> Self {
        Self {
            field: name.0.clone(),
            window_seconds: windows.length.as_secs(),
            window_nanoseconds: windows.length.subsec_nanos(),
            unit: match windows.unit {
                TimeUnit::Seconds => StoredUnit::Seconds,
                TimeUnit::Milliseconds => StoredUnit::Milliseconds,
                TimeUnit::Microseconds => StoredUnit::Microseconds,
                TimeUnit::Nanoseconds => StoredUnit::Nanoseconds,
            },
        }
    }

    fn restore(self) -> Option<TimeField> {
        let fraction = Duration::from_nanos(self.window_nanoseconds.into());
        let length = Duration::from_secs(self.window_seconds).checked_add(fraction)?;
        let unit = match self.unit {
            StoredUnit::Seconds => TimeUnit::Seconds,
            StoredUnit::Milliseconds => TimeUnit::Milliseconds,
            StoredUnit::Microseconds => TimeUnit::Microseconds,
            StoredUnit::Nanoseconds => TimeUnit::Nanoseconds,
        };
        (!length.is_zero()).then_some(TimeField {
            name: FieldName(self.field),
            windows: Windows { length, unit },
            pattern: None,
        })
    }
}
