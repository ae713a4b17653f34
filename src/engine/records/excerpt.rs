//! Input as a message may show it.

use std::fmt;

use bstr::BString;

/// The start of some input, which displays in quotes with control characters escaped.
#[derive(Debug, PartialEq)]
pub struct Excerpt {
    start: BString,
    cut: bool,
}

impl Excerpt {
    pub fn of(bytes: &[u8]) -> Self {
        let shown = bytes.len().min(100);
        Self {
            start: bytes[..shown].into(),
            cut: shown < bytes.len(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.start
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let ellipsis = if self.cut { "..." } else { "" };
        write!(formatter, "{:?}{ellipsis}", self.start)
    }
}
