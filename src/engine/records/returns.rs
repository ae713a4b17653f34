//! Notices lines that end in a carriage return alone.

use memchr::{memchr2, memchr3};

/// Looks for a CR with text after it, outside CSV quotes, in input that arrives in pieces, until
/// a line feed shows that lines end in those.
#[derive(Debug)]
pub struct BareReturns {
    is_csv: bool,
    in_quotes: bool,
    after_return: bool,
    found: bool,
    line_feed: bool,
}

impl BareReturns {
    pub fn new(is_csv: bool) -> Self {
        Self {
            is_csv,
            in_quotes: false,
            after_return: false,
            found: false,
            line_feed: false,
        }
    }

    pub fn found(&self) -> bool {
        self.found
    }

    pub fn met_line_feed(&self) -> bool {
        self.line_feed
    }

    pub fn scan(&mut self, mut piece: &[u8]) {
        while !self.line_feed && !piece.is_empty() {
            self.found |=
                std::mem::take(&mut self.after_return) && !matches!(piece[0], b'\r' | b'\n');
            let next = match self.is_csv {
                true => memchr3(b'\r', b'\n', b'"', piece),
                false => memchr2(b'\r', b'\n', piece),
            };
            let Some(next) = next else { return };
            match piece[next] {
                b'"' => self.in_quotes = !self.in_quotes,
                b'\r' => self.after_return = !self.in_quotes,
                // Excel on the Mac ends rows with CR, and the lines within a cell with LF.
                _ => self.line_feed = !(self.found && self.in_quotes),
            }
            piece = &piece[next + 1..];
        }
    }
}
