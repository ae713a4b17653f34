//! A fast path that finds a column within the first 64 bytes of a line, using bit masks.
//!
//! It returns `None` for anything unusual, such as quotes, a missing field or a field that ends too
//! far into the line. The caller then uses the general code, which this module is tested against.

use std::ops::Range;

use super::columns::BLANKS;
use crate::engine::data::records::{FieldSyntax, RecordLayout};
use crate::engine::hash::kernel::count::{BITMAP_BLOCK_LEN, match_bitmap};

#[derive(Clone, Copy, Debug)]
pub struct Shortcut {
    syntax: FieldSyntax,
    pub column: usize,
}

impl Shortcut {
    /// Returns a shortcut to the 0-based `column` of single-line records, or `None` if the layout
    /// or the column rules it out.
    pub fn new(layout: RecordLayout, column: usize) -> Option<Self> {
        let syntax = layout.syntax;
        (layout.terminator == b'\n' && layout.escape.is_none() && column < BITMAP_BLOCK_LEN)
            .then_some(Self { syntax, column })
    }

    /// Returns the range of the field in the record `ahead[..length]`, which must have no BOM. A
    /// full 64 bytes of `ahead` are loaded even if the record is shorter, which saves a branch on
    /// its length.
    #[inline(always)]
    pub fn find(self, ahead: &[u8], length: usize) -> Option<Range<usize>> {
        let block: &[u8; BITMAP_BLOCK_LEN] = ahead.first_chunk()?;
        let (start, stop) = match self.syntax {
            FieldSyntax::Delimited(delimiter) => self.between(match_bitmap(block, [delimiter])),
            FieldSyntax::Csv(delimiter) => {
                let (start, stop) = self.between(match_bitmap(block, [delimiter]));
                let first_quote = match_bitmap(block, [b'"']).trailing_zeros() as usize;
                (first_quote >= stop.min(length)).then_some((start, stop))?
            }
            _ => {
                let words = !match_bitmap(block, BLANKS);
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
        (start <= end && end < BITMAP_BLOCK_LEN).then_some(start..end)
    }

    /// Returns the start and end of the column, given the mask of delimiters. If a delimiter is not
    /// in the mask, the corresponding offset is [`BITMAP_BLOCK_LEN`] or more.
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

/// Clears the lowest `count` set bits.
#[inline(always)]
fn clear_lowest(bits: u64, count: usize) -> u64 {
    (0..count).fold(bits, |bits, _| bits & bits.wrapping_sub(1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::data::records::FieldSyntax::{Blanks, Csv, Delimited};
    use crate::engine::data::records::framing::Splitter;
    use crate::engine::hash::random::fit::seeded_cases;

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
