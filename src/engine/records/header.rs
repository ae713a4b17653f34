//! The one header that all inputs must share.

use super::{BareReturns, Layout};
use crate::engine::sample::{Excerpt, Fault};

/// The header record of the first input that had one.
#[derive(Debug, Default)]
pub struct Header(Option<Vec<u8>>);

impl Header {
    pub fn record(&self) -> Option<&[u8]> {
        self.0.as_deref()
    }

    /// Takes note of one input's header, and says whether it is the first. Later ones may
    /// differ from that in their byte-order mark and line end, and in nothing else.
    pub fn note(&mut self, record: &[u8], layout: Layout) -> Result<bool, Fault> {
        let found = layout.content(record);
        match self.record().map(|first| layout.content(first)) {
            Some(expected) if expected == found => Ok(false),
            Some(expected) => Err(Fault::HeadersDiffer {
                expected: Excerpt::of(expected),
                found: Excerpt::of(found),
            }),
            // It would swallow the whole file, and be printed as if it were a sample.
            None if has_bare_carriage_return(found, layout) => Err(Fault::CarriageReturns),
            None => {
                self.0 = Some(record.to_vec());
                Ok(true)
            }
        }
    }
}

fn has_bare_carriage_return(content: &[u8], layout: Layout) -> bool {
    let mut returns = BareReturns::new(layout);
    returns.scan(content);
    returns.found()
}

/// Refuses a CSV header that has no comma outside quotes, but a semicolon or a tab. Quotes after
/// those would not open fields, so records would be cut at quoted line ends.
pub fn check_comma(header: &[u8]) -> Result<(), Fault> {
    let outside_quotes = || header.split(|&byte| byte == b'"').step_by(2).flatten();
    match outside_quotes().find(|byte| matches!(byte, b';' | b'\t')) {
        Some(&other) if outside_quotes().all(|&byte| byte != b',') => {
            Err(Fault::OtherDelimiter(other))
        }
        _ => Ok(()),
    }
}
