//! The parts of a closing report on stderr that several commands share.

use crate::cmd::common::quote::quote;
use crate::cmd::common::report;
use crate::engine::hash::random::Seed;

pub fn report_skipped(skipped: u64) {
    if skipped > 0 {
        report::message(format_args!(
            "skipped {} with no usable field",
            records(skipped)
        ));
    }
}

/// Returns what `--stats` prints after "repeat with".
pub fn repeating_flags(seed: &Seed, is_keyed: bool) -> String {
    match is_keyed {
        true => "the same flags".into(),
        false => format!("-s {}", quote(seed.text())),
    }
}

/// Returns `1 record`, `2 records` and so on.
pub fn records(count: u64) -> String {
    format!("{count} record{}", if count == 1 { "" } else { "s" })
}
