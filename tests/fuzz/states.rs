//! Fuzzes the reader of saved samples. Any state that it accepts must survive being merged, saved,
//! read again and printed.

use crate::engine::data::records::FieldName;
use crate::engine::data::sample::{SampleState, SampleWriter};
use crate::engine::data::writer::{Annotations, RecordWriter};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::tables::MARK;
use crate::engine::hash::random::Seed;

const VERSION_OFFSET: usize = 12;
const BODY_OFFSET: usize = 24;
const CHECKSUM_LEN: usize = 32;

pub fn check(file: &[u8]) {
    let dispatch = Dispatch::detect();
    let _ = SampleState::read(&mut &file[..], dispatch);
    // A mutation almost always breaks the checksum, so the body is also decoded directly.
    let Some(body) = file.get(BODY_OFFSET..file.len().saturating_sub(CHECKSUM_LEN)) else {
        return;
    };
    let restore = || SampleState::from_body(file[VERSION_OFFSET].into(), body);
    let Ok(state) = restore() else { return };

    let seed = Seed::new(Some(b"1"), dispatch).expect("it needs no entropy");
    let merged = |size: Option<u64>| {
        let mut merged = state.empty_for_merge(size).ok()?;
        merged.merge(restore().ok()?, &seed, 1000).ok()?;
        Some(merged)
    };
    for merged in [None, Some(1)].into_iter().filter_map(merged) {
        let saved = merged.into_bytes(dispatch);
        let again = SampleState::read(&mut &saved[..], dispatch).expect("it was just saved");
        let again = again.expect("it is not empty");
        assert_eq!(again.settings.time, state.settings.time);
        print(again, dispatch);
    }
}

fn print(state: SampleState, dispatch: Dispatch) {
    let annotations = Annotations {
        numbers: true,
        weight: Some(FieldName(b"weight".into())),
    };
    let records = RecordWriter::new(std::io::sink(), annotations);
    let mut writer = SampleWriter::new(records, None, dispatch.best(MARK));
    let _ = writer.write(state.sample, &state.settings);
}
