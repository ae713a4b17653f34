//! Finds one field of a record, and decodes it.

use std::fmt;

use bstr::{BString, ByteSlice};
use memchr::memchr;

use super::{Format, Layout, json};
use crate::engine::kernel::count::{WINDOW, matches};
use crate::engine::sample::{Excerpt, Fault};

/// What separates fields by default. Line ends do, for records of several lines.
pub const BLANKS: [u8; 4] = *b" \t\r\n";

/// A FIELD argument: 0 for the whole record, a number from 1, a header name or a JSON path.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldName(pub Vec<u8>);

/// A [`FieldName`] once the format and the header have given it a meaning.
#[derive(Clone, Debug)]
pub enum Field {
    Whole,
    /// From 0.
    Column(usize),
    Path(Vec<u8>),
}

/// Why a record has no value to offer for a field.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unusable {
    #[error("is missing")]
    Absent,
    #[error("is null")]
    Null,
    #[error("is an object or an array, not a single value")]
    Nested,
    #[error("cannot be read from broken JSON ({0})")]
    BrokenJson(String),
    #[error("is {0}, which is not a number")]
    NotANumber(Excerpt),
}

impl fmt::Display for FieldName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.number() {
            Some(_) => self.0.as_bstr().fmt(formatter),
            None => Excerpt::of(&self.0).fmt(formatter),
        }
    }
}

impl FieldName {
    pub fn number(&self) -> Option<usize> {
        let digits = !self.0.is_empty() && self.0.iter().all(u8::is_ascii_digit);
        // A number too large to count to is a column that no record has.
        digits.then(|| self.0.to_str_lossy().parse().unwrap_or(usize::MAX))
    }

    pub fn is_whole_record(&self) -> bool {
        self.number() == Some(0)
    }

    /// `header` is the content of the header record, or empty if there is none.
    pub fn resolve(&self, layout: Layout, header: &[u8]) -> Result<Field, Fault> {
        match self.number() {
            Some(0) => return Ok(Field::Whole),
            _ if layout.format == Format::JsonLines => {
                return Ok(Field::Path(self.0.clone()));
            }
            _ => {}
        }
        let names = layout.column_names(header);
        let mut named = (0..names.len()).filter(|&index| names[index] == self.0);
        let name = self.clone();
        if let Some(number) = self.number() {
            return match named.next() {
                Some(index) if number > names.len() => Err(Fault::NumberAsName {
                    name,
                    column: index + 1,
                }),
                _ => Ok(Field::Column(number - 1)),
            };
        }
        match (named.next(), named.next()) {
            (Some(index), None) => Ok(Field::Column(index)),
            (Some(first), Some(second)) => Err(Fault::AmbiguousField {
                name,
                columns: [first + 1, second + 1],
            }),
            (None, _) => Err(Fault::UnknownField {
                name,
                names: names.iter().map(|name| Excerpt::of(name)).collect(),
            }),
        }
    }
}

impl Layout {
    /// The decoded value of `field`, which is built in `scratch` if it has quotes or escapes.
    #[inline(always)]
    pub fn value<'a>(
        self,
        content: &'a [u8],
        field: &Field,
        scratch: &'a mut Vec<u8>,
    ) -> Result<&'a [u8], Unusable> {
        match field {
            Field::Whole => Ok(content),
            Field::Path(path) => json::value(content, path, scratch),
            Field::Column(index) => self
                .column(content, *index, scratch)
                .ok_or(Unusable::Absent),
        }
    }

    #[inline(always)]
    fn column<'a>(
        self,
        content: &'a [u8],
        index: usize,
        scratch: &'a mut Vec<u8>,
    ) -> Option<&'a [u8]> {
        match self.format {
            Format::Delimited(delimiter) if self.lines_per_record > 1 => {
                let first_line = memchr(self.terminator, content)
                    .map_or(content, |end| self.content(&content[..=end]));
                delimited(first_line, delimiter, index)
            }
            Format::Csv(delimiter) if memchr(b'"', content).is_some() => {
                quoted(content, delimiter, index, scratch)
            }
            Format::Delimited(delimiter) | Format::Csv(delimiter) => {
                delimited(content, delimiter, index)
            }
            Format::Blanks | Format::JsonLines => blank_separated(content, index),
        }
    }

    /// The names in a header. Each is found from the start, so their number is capped at what
    /// a spreadsheet can hold, in case the "header" is one endless line.
    fn column_names(self, header: &[u8]) -> Vec<BString> {
        const MOST_COLUMNS: usize = 16_384;
        let mut scratch = Vec::new();
        (0..MOST_COLUMNS)
            .map_while(|index| {
                Some(
                    self.column(header, index, &mut scratch)?
                        .trim_ascii()
                        .into(),
                )
            })
            .collect()
    }
}

#[inline(always)]
fn delimited(content: &[u8], delimiter: u8, index: usize) -> Option<&[u8]> {
    let mut delimiters = Positions::new(content, |window| matches(window, [delimiter]));
    let start = match index.checked_sub(1) {
        Some(before) => delimiters.nth(before)? + 1,
        None => 0,
    };
    Some(&content[start..delimiters.next().unwrap_or(content.len())])
}

#[inline(always)]
fn blank_separated(content: &[u8], index: usize) -> Option<&[u8]> {
    // Starts and ends of fields alternate, wherever a byte differs in kind from the last.
    let mut last_was_word = 0;
    let mut edges = Positions::new(content, |window: &[u8]| {
        let present = u64::MAX >> (WINDOW - window.len());
        let words = !matches(window, BLANKS) & present;
        let edges = words ^ (words << 1 | last_was_word);
        last_was_word = words >> 63;
        edges
    });
    let start = edges.nth(index.checked_mul(2)?)?;
    Some(&content[start..edges.next().unwrap_or(content.len())])
}

/// The positions of the bits that `mark` sets, asking it about one window of bytes at a time.
struct Positions<'a, F> {
    windows: std::slice::Chunks<'a, u8>,
    mark: F,
    bits: u64,
    next_window: usize,
}

impl<'a, F: FnMut(&'a [u8]) -> u64> Positions<'a, F> {
    #[inline(always)]
    fn new(bytes: &'a [u8], mark: F) -> Self {
        Self {
            windows: bytes.chunks(WINDOW),
            mark,
            bits: 0,
            next_window: 0,
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.nth(0)
    }

    #[inline(always)]
    fn nth(&mut self, mut before: usize) -> Option<usize> {
        loop {
            while self.bits == 0 {
                self.bits = (self.mark)(self.windows.next()?);
                self.next_window += WINDOW;
            }
            let lowest = self.bits.trailing_zeros() as usize;
            self.bits &= self.bits - 1;
            if before == 0 {
                return Some(self.next_window - WINDOW + lowest);
            }
            before -= 1;
        }
    }
}

/// A field of a CSV record that has quotes somewhere.
fn quoted<'a>(
    mut rest: &[u8],
    delimiter: u8,
    index: usize,
    decoded: &'a mut Vec<u8>,
) -> Option<&'a [u8]> {
    for _ in 0..index {
        rest = take_csv_field(rest, delimiter, |_| {})?;
    }
    decoded.clear();
    take_csv_field(rest, delimiter, |part| decoded.extend_from_slice(part));
    Some(decoded)
}

/// Hands the first field to `emit` in decoded parts, and returns what follows its delimiter.
fn take_csv_field(mut rest: &[u8], delimiter: u8, mut emit: impl FnMut(&[u8])) -> Option<&[u8]> {
    while let Some(inside) = rest.strip_prefix(b"\"") {
        let close = memchr(b'"', inside)?;
        rest = &inside[close + 1..];
        // A quote straight after the closing one stands for itself, and reopens the field.
        emit(&inside[..close + usize::from(rest.starts_with(b"\""))]);
    }
    let end = memchr(delimiter, rest);
    emit(&rest[..end.unwrap_or(rest.len())]);
    Some(&rest[end? + 1..])
}

#[cfg(test)]
mod tests;
