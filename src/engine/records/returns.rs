//! Notices lines that end in a carriage return alone, which would all be read as one record.

use super::{Format, Layout};

/// Looks for a CR with text after it, outside CSV quotes, in one line that arrives in pieces.
#[derive(Debug)]
pub struct BareReturns {
    layout: Layout,
    in_quotes: bool,
    after_return: bool,
    found: bool,
}

impl BareReturns {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            in_quotes: false,
            after_return: false,
            found: false,
        }
    }

    /// Never true where lines end in NUL.
    pub fn found(&self) -> bool {
        self.found
    }

    pub fn scan(&mut self, mut piece: &[u8]) {
        while !self.found && self.layout.terminator == b'\n' && !piece.is_empty() {
            self.found =
                std::mem::take(&mut self.after_return) && !matches!(piece[0], b'\r' | b'\n');
            let next = match self.layout.format {
                Format::Csv(_) => memchr::memchr2(b'\r', b'"', piece),
                _ => memchr::memchr(b'\r', piece),
            };
            let Some(next) = next else { return };
            match piece[next] {
                b'"' => self.in_quotes = !self.in_quotes,
                _ => self.after_return = !self.in_quotes,
            }
            piece = &piece[next + 1..];
        }
    }
}
