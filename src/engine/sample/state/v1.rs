//! The body of a state file, version 1, with a conversion each way (docs/sample-state.md).
//!
//! Users keep these files. The order and types of the fields and variants below are the format,
//! and never change. Only they and those of later versions are serialized, so all other types can be
//! reshaped freely.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::SampleState;
use crate::engine::records::{
    FieldName, FieldSyntax, Record, RecordCounts, RecordFormat, RecordLayout,
};
use crate::engine::sample::groups::GroupNames;
use crate::engine::sample::reservoir::{Keyed, Replacing, Reservoir, Uniform, Weighted};
use crate::engine::sample::store::Store;
use crate::engine::sample::{Design, FixedSample, Recipe};

#[derive(Serialize, Deserialize)]
pub struct StoredState {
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

impl StoredState {
    pub fn of(state: &SampleState) -> Self {
        let SampleState { recipe, sample, .. } = state;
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
            terminator: recipe.format.layout.terminator,
            lines_per_record: recipe.format.layout.lines_per_record,
            format: StoredFormat::of(recipe.format.layout.syntax),
            has_header: recipe.format.layout.has_header,
            replace: recipe.replace,
            weight: recipe.weight.clone().map(|name| name.0),
            group: recipe.group.clone().map(|name| name.0),
            streams: state.streams.clone(),
            positions: state.counts.positions,
            offered: state.counts.offered,
            skipped: state.counts.skipped,
            size: sample.design.size,
            reservoirs_replace: sample.design.replace,
            reservoirs_weighted: sample.design.weighted,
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

    /// `None` if the parts do not fit together. The caller checks what they say.
    pub fn restore(self) -> Option<SampleState> {
        let layout = RecordLayout {
            terminator: self.terminator,
            lines_per_record: self.lines_per_record,
            syntax: self.format.restore(),
            escape: None,
            trims: false,
            has_header: self.has_header,
        };
        let mut sample = FixedSample::new(Design {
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
            recipe: Recipe {
                format: RecordFormat::of(layout),
                replace: self.replace,
                weight: self.weight.map(FieldName),
                group: self.group.map(FieldName),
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

fn restore_records(records: &[StoredRecord], bytes: &[u8]) -> Option<Store> {
    let (mut store, mut start) = (Store::default(), 0);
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
            // Version 2 tells these apart.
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
                let keyed = |(log_key, id)| Keyed { log_key, id };
                Reservoir::Weighted(Weighted::restored(log_keys_and_ids.into_iter().map(keyed)))
            }
            Self::Replacing { total, slots } => {
                Reservoir::Replacing(Replacing::restored(total, slots))
            }
        }
    }
}
