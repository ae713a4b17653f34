//! Finds the fields of a record that has them in columns.

use std::ops::{ControlFlow, Range};

use super::csv;
use super::positions::Positions;
use crate::engine::kernel::count::{WINDOW, matches};
use crate::engine::records::RecordLayout;

/// What separates fields by default. Line ends do, for records of several lines.
pub const BLANKS: [u8; 4] = *b" \t\r\n";

impl RecordLayout {
    /// A column as it is written, quotes included.
    #[inline(always)]
    pub(in crate::engine::records) fn column(self, text: &[u8], index: usize) -> Option<&[u8]> {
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

    /// Gives `visit` the bounds of each column in turn, quotes included, until it breaks.
    #[inline]
    pub(in crate::engine::records) fn each_column<B>(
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

    /// The value of a column, which is built in `scratch` if it has quotes or escapes.
    #[inline]
    pub(in crate::engine::records) fn decode_column<'a>(
        self,
        written: &'a [u8],
        scratch: &'a mut Vec<u8>,
    ) -> &'a [u8] {
        match self.syntax.is_csv() {
            true => csv::decode(written, self.escape, scratch),
            false => written,
        }
    }

    /// A column without the blanks around it, or `None` if it has none. Those before an opening
    /// quote do not count, since they are never part of a value.
    #[inline]
    pub(in crate::engine::records) fn without_padding(self, written: &[u8]) -> Option<&[u8]> {
        if !may_be_padded(written) {
            return None;
        }
        let trimmed = written.trim_ascii();
        let is_quoted = self.syntax.is_csv() && csv::from_quote(written).is_some();
        (trimmed.len() < written.len() && !(is_quoted && written.ends_with(b"\"")))
            .then_some(trimmed)
    }

    pub(in crate::engine::records) fn width(self, text: &[u8]) -> Width {
        let mut width = Width::default();
        let _ = self.each_column::<()>(text, |column| {
            width.add(&text[column]);
            ControlFlow::Continue(())
        });
        width
    }
}

/// Lists the bounds of the `wanted` columns, in rising order, of a record with no quoting. Returns
/// how many columns it has.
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
    /// Up to the last that is not empty. Spreadsheets pad every row to the widest.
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

/// Whether a column that is read without quoting looks like the first part of a quoted one.
#[inline]
pub fn leaves_quote_open(written: &[u8]) -> bool {
    written.first() == Some(&b'"') && has_unpaired_quote(written)
}

/// Whether such a column looks like the last part of a quoted one.
#[inline]
pub fn closes_quote(written: &[u8]) -> bool {
    written.last() == Some(&b'"') && has_unpaired_quote(written)
}

fn has_unpaired_quote(text: &[u8]) -> bool {
    memchr::memchr_iter(b'"', text).count() % 2 == 1
}

#[inline(always)]
pub fn may_be_padded(written: &[u8]) -> bool {
    matches!(written, [..=b' ', ..] | [.., ..=b' '])
}

#[inline(always)]
fn delimiters<'a>(text: &'a [u8], delimiter: u8) -> Positions<'a, impl FnMut(&'a [u8]) -> u64> {
    Positions::new(text, move |window: &[u8]| matches(window, [delimiter]))
}

/// Starts and ends of words alternate, wherever a byte differs in kind from the last.
#[inline(always)]
fn word_edges<'a>(text: &'a [u8]) -> Positions<'a, impl FnMut(&'a [u8]) -> u64> {
    let mut last_was_word = 0;
    Positions::new(text, move |window: &[u8]| {
        let present = u64::MAX >> (WINDOW - window.len());
        let words = !matches(window, BLANKS) & present;
        let edges = words ^ (words << 1 | last_was_word);
        last_was_word = words >> 63;
        edges
    })
}
