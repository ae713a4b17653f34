//! Detects lines that end in a bare CR, that is, a carriage return with no LF after it. Classic Mac
//! OS and some Excel exports write such files.

use memchr::{memchr2, memchr3};

/// Searches input that arrives in pieces for a CR that is outside CSV quotes and followed by text.
/// The search stops at the first LF that ends a line.
#[derive(Debug)]
pub struct BareCrDetector {
    is_csv: bool,
    in_quotes: bool,
    after_cr: bool,
    found: bool,
    line_feed: bool,
}

impl BareCrDetector {
    pub fn new(is_csv: bool) -> Self {
        Self {
            is_csv,
            in_quotes: false,
            after_cr: false,
            found: false,
            line_feed: false,
        }
    }

    /// Whether a bare CR has been found.
    pub fn found(&self) -> bool {
        self.found
    }

    /// Whether an LF has ended the search.
    pub fn saw_line_feed(&self) -> bool {
        self.line_feed
    }

    pub fn scan(&mut self, mut piece: &[u8]) {
        while !self.line_feed && !piece.is_empty() {
            self.found |= std::mem::take(&mut self.after_cr) && !matches!(piece[0], b'\r' | b'\n');
            let next = match self.is_csv {
                true => memchr3(b'\r', b'\n', b'"', piece),
                false => memchr2(b'\r', b'\n', piece),
            };
            let Some(next) = next else { return };
            match piece[next] {
                b'"' => self.in_quotes = !self.in_quotes,
                b'\r' => self.after_cr = !self.in_quotes,
                // Excel on the Mac ends rows with CR, and the lines within a cell with LF.
                _ => self.line_feed = !(self.found && self.in_quotes),
            }
            piece = &piece[next + 1..];
        }
    }
}
