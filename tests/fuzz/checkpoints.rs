//! A checkpoints file. What is kept of it can be written and read again, and an intact one comes
//! back byte for byte.

use crate::engine::formats::checkpoints::format;

pub fn check(file: &[u8]) {
    let Ok(stored) = format::parse(file) else {
        return;
    };
    for (_, checkpoints) in &stored.records {
        let segments = checkpoints.input_len / checkpoints.segment_len;
        assert!(checkpoints.after(0).is_none() && checkpoints.after(segments + 1).is_none());
        assert_eq!(checkpoints.after(segments).is_some(), segments > 0);
    }

    let mut written = Vec::new();
    let records = stored
        .records
        .iter()
        .map(|(name, record)| (&name[..], record));
    format::write(records, &mut written).expect("memory takes it");
    assert_eq!(written == file, !stored.is_damaged);
    let again = format::parse(&written).expect("it was just written");
    assert!(!again.is_damaged && again.records == stored.records);
}
