//! Reads an early column of an ordinary line with one look at its first 64 bytes.
//!
//! Anything out of the ordinary gives `None` and is left to the general code, which this module
//! is tested against: quotes, missing fields, long lines.

use std::ops::Range;

use super::columns::BLANKS;
use crate::engine::kernel::count::{WINDOW, matches};
use crate::engine::records::{FieldSyntax, RecordLayout};

#[derive(Clone, Copy, Debug)]
pub struct Shortcut {
    syntax: FieldSyntax,
    pub column: usize,
}

impl Shortcut {
    /// For records of one line.
    pub fn new(layout: RecordLayout, column: usize) -> Option<Self> {
        let syntax = layout.syntax;
        (layout.terminator == b'\n' && layout.escape.is_none() && column < WINDOW)
            .then_some(Self { syntax, column })
    }

    /// Where the field is in the record that fills the first `length` bytes of `ahead`, and has
    /// no byte-order mark. What follows the record is loaded with it, which saves a branch on
    /// its length.
    #[inline(always)]
    pub fn find(self, ahead: &[u8], length: usize) -> Option<Range<usize>> {
        let window: &[u8; WINDOW] = ahead.first_chunk()?;
        let (start, stop) = match self.syntax {
            FieldSyntax::Delimited(delimiter) => self.between(matches(window, [delimiter])),
            FieldSyntax::Csv(delimiter) => {
                let (start, stop) = self.between(matches(window, [delimiter]));
                let first_quote = matches(window, [b'"']).trailing_zeros() as usize;
                (first_quote >= stop.min(length)).then_some((start, stop))?
            }
            _ => {
                let words = !matches(window, BLANKS);
                let starts = clear_lowest(words & !(words << 1), self.column);
                let ends = clear_lowest(!words & (words << 1), self.column);
                (
                    starts.trailing_zeros() as usize,
                    ends.trailing_zeros() as usize,
                )
            }
        };
        let line_end = length - 1 - usize::from(ahead[..length].ends_with(b"\r\n"));
        let end = stop.min(line_end);
        (start <= end && end < WINDOW).then_some(start..end)
    }

    /// The bounds of the column. A delimiter that is not there lies past the window.
    #[inline(always)]
    fn between(self, delimiters: u64) -> (usize, usize) {
        let Some(earlier) = self.column.checked_sub(1) else {
            return (0, delimiters.trailing_zeros() as usize);
        };
        let from_start = clear_lowest(delimiters, earlier);
        let from_stop = clear_lowest(from_start, 1);
        (
            from_start.trailing_zeros() as usize + 1,
            from_stop.trailing_zeros() as usize,
        )
    }
}

#[inline(always)]
fn clear_lowest(bits: u64, count: usize) -> u64 {
    (0..count).fold(bits, |bits, _| bits & bits.wrapping_sub(1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::random::fit::seeded_cases;
    use crate::engine::records::FieldSyntax::{Blanks, Csv, Delimited};
    use crate::engine::records::framing::Splitter;

    #[test]
    fn an_ordinary_line_takes_the_shortcut() {
        let line = format!("GET\t/a\t512\r\n{:64}", "");
        for syntax in [Blanks, Delimited(b'\t'), Csv(b'\t')] {
            let shortcut = Shortcut::new(RecordLayout::of(syntax), 2).unwrap();
            assert_eq!(shortcut.find(line.as_bytes(), 12), Some(7..10));
        }
    }

    proptest! {
        #![proptest_config(seeded_cases(1000))]

        #[test]
        fn the_general_code_agrees(text in "(a{0,20}[ ,,,\t\"\r\n]){40}\n", column in 0..8usize) {
            let ahead = text.as_bytes();
            for layout in [Blanks, Delimited(b','), Csv(b',')].map(RecordLayout::of) {
                let Some(end) = Splitter::new(layout, None).find_end(ahead) else { continue };
                if let Some(found) = Shortcut::new(layout, column).unwrap().find(ahead, end.length) {
                    let content = layout.content(&ahead[..end.length]);
                    prop_assert_eq!(Some(&ahead[found]), layout.column(content, column));
                }
            }
        }
    }
}
