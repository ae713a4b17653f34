//! A saved sample. One that is accepted can be merged and printed, and then saved and read again.

use crate::engine::dispatch::Dispatch;
use crate::engine::kernel::tables::MARK;
use crate::engine::random::Seed;
use crate::engine::records::FieldName;
use crate::engine::sample::{Annotations, RecordWriter, SampleState, SampleWriter};

const VERSION_OFFSET: usize = 12;
const BODY_OFFSET: usize = 24;
const CHECKSUM_LEN: usize = 32;

pub fn check(file: &[u8]) {
    let dispatch = Dispatch::detect();
    let _ = SampleState::read(&mut &file[..], dispatch);
    // No mutation keeps the checksum right, so the body is also read without it.
    let Some(body) = file.get(BODY_OFFSET..file.len().saturating_sub(CHECKSUM_LEN)) else {
        return;
    };
    let restore = || SampleState::from_body(file[VERSION_OFFSET].into(), body);
    let Ok(state) = restore() else { return };

    let seed = Seed::new(Some(b"1"), dispatch).expect("it needs no entropy");
    let merged = |size: Option<u64>| {
        let mut merged = state.start_of_merge(size).ok()?;
        merged.merge(restore().ok()?, &seed, 1000).ok()?;
        Some(merged)
    };
    for merged in [None, Some(1)].into_iter().filter_map(merged) {
        let saved = merged.into_bytes(dispatch);
        let again = SampleState::read(&mut &saved[..], dispatch).expect("it was just saved");
        let again = again.expect("it is not empty");
        assert_eq!(again.recipe.time, state.recipe.time);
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
    let _ = writer.write(state.sample, &state.recipe);
}
