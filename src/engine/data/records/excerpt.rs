//! [`Excerpt`]: a piece of input that is safe to quote in an error message, because its length is
//! limited and its control characters are escaped.

use std::fmt;

use bstr::BString;

/// Up to 100 bytes of input. It displays in quotes, followed by `...` if it was truncated.
#[derive(Debug, PartialEq)]
pub struct Excerpt {
    start: BString,
    is_truncated: bool,
}

impl Excerpt {
    pub fn of(bytes: &[u8]) -> Self {
        let shown = bytes.len().min(100);
        Self {
            start: bytes[..shown].into(),
            is_truncated: shown < bytes.len(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.start
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let ellipsis = if self.is_truncated { "..." } else { "" };
        write!(formatter, "{:?}{ellipsis}", self.start)
    }
}
