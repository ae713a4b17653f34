//! Reads an early column of an ordinary line with one look at its first 64 bytes.
//!
//! Anything out of the ordinary gives `None` and is left to the general code, which this module
//! is tested against: empty rows, byte-order marks, quotes, missing fields, fractions.

use std::ops::Range;

use super::field::{BLANKS, Field};
use super::{Format, Layout};
use crate::engine::kernel::count::{WINDOW, matches};

#[derive(Clone, Copy, Debug)]
pub struct Shortcut {
    layout: Layout,
    column: usize,
}

impl Shortcut {
    pub fn new(layout: Layout, field: &Field) -> Option<Self> {
        let lines = layout.terminator == b'\n' && layout.lines_per_record == 1;
        match *field {
            Field::Column(column @ ..WINDOW) if lines => Some(Self { layout, column }),
            _ => None,
        }
    }

    /// Where the field is in the record that fills the first `length` bytes of `ahead`. What
    /// follows the record is loaded with it, which saves a branch on its length.
    #[inline(always)]
    pub fn find(self, ahead: &[u8], length: usize) -> Option<Range<usize>> {
        let window: &[u8; WINDOW] = ahead.first_chunk()?;
        if !self.layout.starts_with_data(window) {
            return None;
        }
        let (start, stop) = match self.layout.format {
            Format::Delimited(delimiter) => self.between(matches(window, [delimiter])),
            Format::Csv(delimiter) => {
                let (start, stop) = self.between(matches(window, [delimiter]));
                let first_quote = matches(window, [b'"']).trailing_zeros() as usize;
                (first_quote >= stop.min(length)).then_some((start, stop))?
            }
            Format::Blanks | Format::JsonLines => {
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

/// The value of `field` in `ahead` if it is one to eight digits, read all at once.
#[inline(always)]
pub fn small_integer(ahead: &[u8], field: Range<usize>) -> Option<u32> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let unused = 8usize
        .checked_sub(field.len())
        .filter(|&unused| unused < 8)?;
    let text = u64::from_le_bytes(*ahead[field.start..].first_chunk()?);
    // The shift drops what follows the field, and brings in leading zeros.
    let digits = (text ^ (EACH_BYTE * u64::from(b'0'))) << (8 * unused);
    let above_nine = (digits | digits.wrapping_add(EACH_BYTE * (0x80 - 10))) & (EACH_BYTE * 0x80);
    if above_nine != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let quads = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(quads as u32 * 10_000 + (quads >> 32) as u32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::random::fit::seeded_cases;
    use crate::engine::records::Splitter;

    #[test]
    fn an_ordinary_line_takes_the_shortcut() {
        let line = format!("GET\t/a\t512\r\n{:64}", "");
        for format in [Format::Blanks, Format::Delimited(b'\t'), Format::Csv(b'\t')] {
            let shortcut = Shortcut::new(Layout::of(format), &Field::Column(2)).unwrap();
            assert_eq!(shortcut.find(line.as_bytes(), 12), Some(7..10));
        }
        assert_eq!(small_integer(line.as_bytes(), 7..10), Some(512));
    }

    proptest! {
        #![proptest_config(seeded_cases(2000))]

        #[test]
        fn the_general_code_agrees(text in "\u{feff}?(a{0,20}[ ,,,\t\"\r\n]){40}\n", column in 0..8usize) {
            let (ahead, field) = (text.as_bytes(), Field::Column(column));
            for layout in [Format::Blanks, Format::Delimited(b','), Format::Csv(b',')].map(Layout::of) {
                let Some(length) = Splitter::new(layout).find_end(ahead) else { continue };
                if let Some(found) = Shortcut::new(layout, &field).unwrap().find(ahead, length) {
                    let (record, mut scratch) = (&ahead[..length], Vec::new());
                    prop_assert!(!layout.is_empty_row(record));
                    let general = layout.value(layout.content(record), &field, &mut scratch);
                    prop_assert_eq!(Ok(&ahead[found]), general);
                }
            }
        }

        #[test]
        fn small_integers_agree_with_the_standard_library(text in "[0-9]{0,9}|[0-9/:. ÿ]{1,4}", after in ".{8}") {
            let expected = text.parse().ok().filter(|_| text.len() <= 8);
            prop_assert_eq!(small_integer((text.clone() + &after).as_bytes(), 0..text.len()), expected);
        }
    }
}
