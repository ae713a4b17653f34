//! A ledger, and the text files of a bag. A record that is read can be written and read again.

use crate::engine::formats::ledger::{self, line};
use crate::engine::formats::manifest::bag;

pub fn check(file: &[u8]) {
    let _ = (
        bag::payload_oxum(file, true),
        bag::fetch_paths(file).count(),
    );
    let _ = ledger::read(file, file.len() as u64);
    // A changed line has the wrong CRC, so the parser is also tried without that check.
    for text in file.split(|&byte| byte == b'\n') {
        if let (Some(name), Some(record)) = (line::name_of(text), line::parse(text)) {
            let written = line::format(&name, &record);
            assert!(line::is_intact(&written));
            assert_eq!(line::has_latest(&written), record.latest.is_some());
            assert_eq!(
                (line::name_of(&written), line::parse(&written)),
                (Some(name), Some(record))
            );
        }
    }
}
