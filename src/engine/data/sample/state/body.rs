//! The body of a state file, with conversions to and from [`SampleState`]. docs/sample-merging.md
//! describes the format.
//!
//! Each version appends fields to the one before, and postcard writes nothing between structs. So
//! an older body is a prefix of [`Body`], and the fields that it lacks take their defaults.
//!
//! Users keep these files. The order and types of the fields and variants below are the format, and
//! must never change. No other type is serialized, so all others can be reshaped freely.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::SampleState;
use crate::engine::data::groups::GroupNames;
use crate::engine::data::records::{
    FieldName, FieldSyntax, Record, RecordCounts, RecordFormat, RecordLayout, RecordStart,
};
use crate::engine::data::sample::reservoir::{
    KeyedRecord, Replacing, Reservoir, Uniform, Weighted,
};
use crate::engine::data::sample::store::RecordStore;
use crate::engine::data::sample::{
    FixedSample, KeepRule, ReservoirSpec, SampleSettings, TimeField, TimePattern, TimeUnit,
    TimeWindows,
};

/// The version that is written. Every version from 1 up to this one is read.
pub const CURRENT_VERSION: u32 = 3;

#[derive(Serialize)]
pub struct Body {
    base: Base,
    since_v2: SinceV2,
    since_v3: SinceV3,
}

/// The fields that every version has.
#[derive(Serialize, Deserialize)]
struct Base {
    terminator: u8,
    lines_per_record: u64,
    format: StoredFormat,
    has_header: bool,
    replace: bool,
    weight: Option<Vec<u8>>,
    group: Option<Vec<u8>>,
    streams: BTreeSet<[u8; 16]>,
    positions: u64,
    offered: u64,
    skipped: u64,
    size: u64,
    reservoirs_replace: bool,
    reservoirs_weighted: bool,
    eligible: u64,
    header: Option<Vec<u8>>,
    groups: Vec<(Vec<u8>, StoredReservoir)>,
    records: Vec<StoredRecord>,
    bytes: Vec<u8>,
}

/// The fields that version 2 added.
#[derive(Default, Serialize, Deserialize)]
struct SinceV2 {
    /// Whether the records are logfmt. [`Base::format`] is then `Blanks`.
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

/// The fields that version 3 added.
#[derive(Default, Serialize, Deserialize)]
struct SinceV3 {
    time_pattern: Option<String>,
    trims: bool,
    shape_rule: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredTime {
    field: Vec<u8>,
    window_seconds: u64,
    window_nanoseconds: u32,
    unit: StoredUnit,
}

#[derive(Serialize, Deserialize)]
enum StoredUnit {
    Seconds,
    Milliseconds,
    Microseconds,
    Nanoseconds,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum StoredFormat {
    Blanks,
    Delimited(u8),
    Csv(u8),
    JsonLines,
}

#[derive(Serialize, Deserialize)]
enum StoredReservoir {
    Uniform { seen: u64, slots: Vec<u32> },
    Weighted { log_keys_and_ids: Vec<(f64, u32)> },
    Replacing { total: f64, slots: Vec<u32> },
}

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    number: u64,
    end: u64,
}

impl Body {
    pub fn of(state: &SampleState) -> Self {
        let SampleState {
            settings, sample, ..
        } = state;
        let format = &settings.format;
        let since_v2 = SinceV2 {
            logfmt: format.layout.syntax == FieldSyntax::Logfmt,
            escape: format.layout.escape,
            record_start: (format.record_start.as_ref()).map(|start| start.as_str().into()),
            skip_lines: format.skip_lines,
            comment: format.comment.clone(),
            preamble: sample.heading.preamble.clone(),
            time: settings.time.as_ref().map(StoredTime::of),
            keep_rules: settings
                .keep
                .iter()
                .map(|rule| rule.text().into())
                .collect(),
            kept: sample.kept.clone(),
        };
        let pattern = (settings.time.as_ref()).and_then(|time| time.pattern.as_ref());
        let since_v3 = SinceV3 {
            time_pattern: pattern.map(|pattern| pattern.as_str().into()),
            trims: format.layout.trims,
            shape_rule: settings.shape_rule,
        };
        Self {
            base: Base::of(state),
            since_v2,
            since_v3,
        }
    }

    /// Appends the body to `file`, in the current version.
    pub fn append_to(&self, file: Vec<u8>) -> Vec<u8> {
        postcard::to_extend(self, file).expect("every sequence has a length")
    }

    /// Decodes a body of the given version, or returns `None` if `bytes` are not exactly one.
    pub fn decode(version: u32, mut bytes: &[u8]) -> Option<Self> {
        let mut body = Self {
            base: take(&mut bytes)?,
            since_v2: SinceV2::default(),
            since_v3: SinceV3::default(),
        };
        if version >= 2 {
            body.since_v2 = take(&mut bytes)?;
        }
        if version >= 3 {
            body.since_v3 = take(&mut bytes)?;
        }
        bytes.is_empty().then_some(body)
    }

    /// Builds the in-memory state, or returns `None` if the fields cannot form one, as with a regex
    /// that does not compile. The caller must still validate the result.
    pub fn restore(self) -> Option<SampleState> {
        let Self {
            base,
            since_v2,
            since_v3,
        } = self;
        let mut state = base.restore()?;
        let format = &mut state.settings.format;
        format.layout.syntax = match (format.layout.syntax, since_v2.logfmt) {
            (syntax, false) => syntax,
            (FieldSyntax::Blanks, true) => FieldSyntax::Logfmt,
            (_, true) => return None,
        };
        format.layout.escape = since_v2.escape;
        format.record_start = since_v2
            .record_start
            .as_deref()
            .map(RecordStart::new)
            .transpose()
            .ok()?;
        format.skip_lines = since_v2.skip_lines;
        format.comment = since_v2.comment;
        if let Some(time) = since_v2.time {
            state.settings.time = Some(time.restore()?);
        }
        let rules = since_v2
            .keep_rules
            .iter()
            .map(|text| KeepRule::new(text).ok());
        state.settings.keep = rules.collect::<Option<_>>()?;
        state.sample.heading.preamble = since_v2.preamble;
        state.sample.kept = since_v2.kept;
        state.settings.format.layout.trims = since_v3.trims;
        state.settings.shape_rule = since_v3.shape_rule;
        if let Some(pattern) = since_v3.time_pattern {
            state.settings.time.as_mut()?.pattern = Some(TimePattern::new(&pattern).ok()?);
        }
        Some(state)
    }
}

/// Decodes one value from the start of `bytes`, and advances `bytes` past it.
fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let value;
    (value, *bytes) = postcard::take_from_bytes(bytes).ok()?;
    Some(value)
}

impl Base {
    fn of(state: &SampleState) -> Self {
        let SampleState {
            settings, sample, ..
        } = state;
        let (mut records, mut bytes) = (Vec::new(), Vec::new());
        for record in sample.store.iter() {
            bytes.extend_from_slice(record.bytes);
            records.push(StoredRecord {
                number: record.number,
                end: bytes.len() as u64,
            });
        }
        let group = |(name, reservoir): (&[u8], _)| (name.to_vec(), StoredReservoir::of(reservoir));
        Self {
            terminator: settings.format.layout.terminator,
            lines_per_record: settings.format.layout.lines_per_record,
            format: StoredFormat::of(settings.format.layout.syntax),
            has_header: settings.format.layout.has_header,
            replace: settings.replace,
            weight: settings.weight.clone().map(|name| name.0),
            group: settings.group.clone().map(|name| name.0),
            streams: state.streams.clone(),
            positions: state.counts.positions,
            offered: state.counts.offered,
            skipped: state.counts.skipped,
            size: sample.spec.size,
            reservoirs_replace: sample.spec.replace,
            reservoirs_weighted: sample.spec.weighted,
            eligible: sample.eligible,
            header: sample.heading.header.clone(),
            groups: sample
                .groups
                .names()
                .zip(sample.groups.values())
                .map(group)
                .collect(),
            records,
            bytes,
        }
    }

    /// Returns `None` if a group's name is repeated, or the records do not match their bytes.
    fn restore(self) -> Option<SampleState> {
        let layout = RecordLayout {
            terminator: self.terminator,
            lines_per_record: self.lines_per_record,
            syntax: self.format.restore(),
            escape: None,
            trims: false,
            has_header: self.has_header,
        };
        let mut sample = FixedSample::new(ReservoirSpec {
            size: self.size,
            replace: self.reservoirs_replace,
            weighted: self.reservoirs_weighted,
        });
        sample.eligible = self.eligible;
        sample.store = restore_records(&self.records, &self.bytes)?;
        sample.heading.header = self.header;
        let names = GroupNames::of(self.groups.iter().map(|(name, _)| &name[..]));
        sample
            .find_groups(&names, 0..names.len(), &mut Vec::new(), usize::MAX)
            .ok()?;
        if sample.groups.values().len() < names.len() {
            return None;
        }
        for (group, (_, stored)) in sample.groups.values_mut().iter_mut().zip(self.groups) {
            *group = stored.restore();
        }
        Some(SampleState {
            settings: SampleSettings {
                format: RecordFormat::of(layout),
                replace: self.replace,
                weight: self.weight.map(FieldName),
                group: self.group.map(FieldName),
                shape_rule: None,
                time: None,
                keep: Vec::new(),
            },
            streams: self.streams,
            counts: RecordCounts {
                positions: self.positions,
                offered: self.offered,
                skipped: self.skipped,
            },
            sample,
        })
    }
}

fn restore_records(records: &[StoredRecord], bytes: &[u8]) -> Option<RecordStore> {
    let (mut store, mut start) = (RecordStore::default(), 0);
    for &StoredRecord { number, end } in records {
        let end = usize::try_from(end).ok()?;
        let bytes = bytes.get(start..end)?;
        store.push(Record { number, bytes }).ok()?;
        start = end;
    }
    (start == bytes.len()).then_some(store)
}

impl StoredFormat {
    fn of(format: FieldSyntax) -> Self {
        match format {
            // `SinceV2::logfmt` tells these apart.
            FieldSyntax::Blanks | FieldSyntax::Logfmt => Self::Blanks,
            FieldSyntax::Delimited(delimiter) => Self::Delimited(delimiter),
            FieldSyntax::Csv(delimiter) => Self::Csv(delimiter),
            FieldSyntax::JsonLines => Self::JsonLines,
        }
    }

    fn restore(self) -> FieldSyntax {
        match self {
            Self::Blanks => FieldSyntax::Blanks,
            Self::Delimited(delimiter) => FieldSyntax::Delimited(delimiter),
            Self::Csv(delimiter) => FieldSyntax::Csv(delimiter),
            Self::JsonLines => FieldSyntax::JsonLines,
        }
    }
}

impl StoredReservoir {
    fn of(reservoir: &Reservoir) -> Self {
        match reservoir {
            Reservoir::Uniform(uniform) => Self::Uniform {
                seen: uniform.seen,
                slots: uniform.slots.to_vec(),
            },
            Reservoir::Weighted(weighted) => Self::Weighted {
                log_keys_and_ids: (weighted.kept.iter())
                    .map(|keyed| (keyed.log_key, keyed.id))
                    .collect(),
            },
            Reservoir::Replacing(replacing) => Self::Replacing {
                total: replacing.total,
                slots: replacing.slots.to_vec(),
            },
        }
    }

    fn restore(self) -> Reservoir {
        match self {
            Self::Uniform { seen, slots } => Reservoir::Uniform(Uniform::restored(seen, slots)),
            Self::Weighted { log_keys_and_ids } => {
                let keyed = |(log_key, id)| KeyedRecord { log_key, id };
                Reservoir::Weighted(Weighted::restored(log_keys_and_ids.into_iter().map(keyed)))
            }
            Self::Replacing { total, slots } => {
                Reservoir::Replacing(Replacing::restored(total, slots))
            }
        }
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
            windows: TimeWindows { length, unit },
            pattern: None,
        })
    }
}
