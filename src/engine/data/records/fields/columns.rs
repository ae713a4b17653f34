//! Finds fields by position, in whitespace-separated, delimited and CSV records.
//!
//! A CSV record with no quote or escape is split like any delimited record. Only the others go
//! through the slower [`csv`] module.

use std::ops::{ControlFlow, Range};

use super::csv;
use super::positions::Positions;
use crate::engine::data::records::RecordLayout;
use crate::engine::hash::kernel::count::{BITMAP_BLOCK_LEN, match_bitmap};

/// The default field separators. CR and LF are included for the sake of multi-line records.
pub const BLANKS: [u8; 4] = *b" \t\r\n";

impl RecordLayout {
    /// Returns the column at the 0-based `index` as it is written, including any quotes.
    #[inline(always)]
    pub(in crate::engine::data::records) fn column(
        self,
        text: &[u8],
        index: usize,
    ) -> Option<&[u8]> {
        match self.syntax.delimiter() {
            Some(delimiter) if self.has_quoting(text) => {
                Some(&text[csv::fields(text, delimiter, self.escape).nth(index)?])
            }
            Some(delimiter) => {
                let mut delimiters = delimiters(text, delimiter);
                let start = match index.checked_sub(1) {
                    Some(before) => delimiters.nth(before)? + 1,
                    None => 0,
                };
                Some(&text[start..delimiters.next().unwrap_or(text.len())])
            }
            None => {
                let mut edges = word_edges(text);
                let start = edges.nth(index.checked_mul(2)?)?;
                Some(&text[start..edges.next().unwrap_or(text.len())])
            }
        }
    }

    /// Calls `visit` with the range of each column, including any quotes, until it returns `Break`.
    #[inline]
    pub(in crate::engine::data::records) fn each_column<B>(
        self,
        text: &[u8],
        mut visit: impl FnMut(Range<usize>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self.syntax.delimiter() {
            Some(delimiter) if self.has_quoting(text) => {
                csv::fields(text, delimiter, self.escape).try_for_each(visit)
            }
            Some(delimiter) => {
                let (mut delimiters, mut start) = (delimiters(text, delimiter), 0);
                while let Some(end) = delimiters.next() {
                    visit(start..end)?;
                    start = end + 1;
                }
                visit(start..text.len())
            }
            None => {
                let mut edges = word_edges(text);
                while let Some(start) = edges.next() {
                    visit(start..edges.next().unwrap_or(text.len()))?;
                }
                ControlFlow::Continue(())
            }
        }
    }

    /// Returns the value of a column without its CSV quotes and escapes, using `scratch` if needed.
    #[inline]
    pub(in crate::engine::data::records) fn decode_column<'a>(
        self,
        written: &'a [u8],
        scratch: &'a mut Vec<u8>,
    ) -> &'a [u8] {
        match self.syntax.is_csv() {
            true => csv::decode(written, self.escape, scratch),
            false => written,
        }
    }

    /// Returns the column without the blanks around it, or `None` if there are none. Spaces before
    /// an opening CSV quote do not count, since they are never part of the value.
    #[inline]
    pub(in crate::engine::data::records) fn without_padding(self, written: &[u8]) -> Option<&[u8]> {
        if !may_be_padded(written) {
            return None;
        }
        let trimmed = written.trim_ascii();
        let is_quoted = self.syntax.is_csv() && csv::from_quote(written).is_some();
        (trimmed.len() < written.len() && !(is_quoted && written.ends_with(b"\"")))
            .then_some(trimmed)
    }

    pub(in crate::engine::data::records) fn width(self, text: &[u8]) -> Width {
        let mut width = Width::default();
        let _ = self.each_column::<()>(text, |column| {
            width.add(&text[column]);
            ControlFlow::Continue(())
        });
        width
    }
}

/// Appends the ranges of the `wanted` columns to `bounds`, and returns the total number of columns.
/// `wanted` must be in ascending order, and the record must have no quoting.
#[inline(always)]
pub fn pick_plain_columns(
    text: &[u8],
    delimiter: u8,
    wanted: &[usize],
    bounds: &mut Vec<Range<usize>>,
) -> usize {
    let (mut delimiters, mut column, mut start) = (delimiters(text, delimiter), 0, 0);
    for &next in wanted {
        while column <= next {
            let end = delimiters.next();
            if column == next {
                bounds.push(start..end.unwrap_or(text.len()));
            }
            column += 1;
            let Some(end) = end else { return column };
            start = end + 1;
        }
    }
    column + 1 + delimiters.count()
}

/// How many columns a record has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Width {
    pub all: usize,
    /// The count without trailing empty columns. Spreadsheets pad every row to the widest.
    pub filled: usize,
}

impl Width {
    #[inline]
    pub fn add(&mut self, written: &[u8]) {
        self.all += 1;
        if !matches!(written.trim_ascii(), b"" | b"\"\"") {
            self.filled = self.all;
        }
    }
}

/// Whether a column that was split without regard to quotes looks like the first part of a quoted
/// field, like `"a` in `"a,b"`.
#[inline]
pub fn leaves_quote_open(written: &[u8]) -> bool {
    written.first() == Some(&b'"') && has_unpaired_quote(written)
}

/// Whether a column that was split without regard to quotes looks like the last part of a quoted
/// field, like `b"` in `"a,b"`.
#[inline]
pub fn closes_quote(written: &[u8]) -> bool {
    written.last() == Some(&b'"') && has_unpaired_quote(written)
}

fn has_unpaired_quote(text: &[u8]) -> bool {
    memchr::memchr_iter(b'"', text).count() % 2 == 1
}

/// A fast test for blanks around a value: whether it starts or ends with a space or a byte below
/// it.
#[inline(always)]
pub fn may_be_padded(written: &[u8]) -> bool {
    matches!(written, [..=b' ', ..] | [.., ..=b' '])
}

#[inline(always)]
fn delimiters<'a>(text: &'a [u8], delimiter: u8) -> Positions<'a, impl FnMut(&'a [u8]) -> u64> {
    Positions::new(text, move |block: &[u8]| match_bitmap(block, [delimiter]))
}

/// Returns the offsets at which `text` changes between blanks and other bytes. These alternate
/// between the start of a word and its end.
#[inline(always)]
fn word_edges<'a>(text: &'a [u8]) -> Positions<'a, impl FnMut(&'a [u8]) -> u64> {
    let mut last_was_word = 0;
    Positions::new(text, move |block: &[u8]| {
        let present = u64::MAX >> (BITMAP_BLOCK_LEN - block.len());
        let words = !match_bitmap(block, BLANKS) & present;
        let edges = words ^ (words << 1 | last_was_word);
        last_was_word = words >> 63;
        edges
    })
}
