//! [`RecordLayout`]: the terminator that ends records and the syntax that separates their fields.
//!
//! This file also has the basic tests on a record's bytes, such as whether it is an empty row.
//! Methods that find fields are in `fields`, and those that write them in `edit`.

use memchr::memchr;

use crate::engine::io::text::{UTF8_BOM, strip_utf8_bom};

/// How a record splits into fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldSyntax {
    /// Fields are separated by whitespace, as in awk.
    Blanks,
    /// Fields are separated by this byte, with no quoting, as in TSV.
    Delimited(u8),
    /// Fields are separated by this byte, and may be quoted.
    Csv(u8),
    JsonLines,
    Logfmt,
}

impl FieldSyntax {
    /// Whether each record names its own fields, rather than having them in columns.
    pub fn has_keys(self) -> bool {
        matches!(self, Self::JsonLines | Self::Logfmt)
    }

    #[inline(always)]
    pub fn delimiter(self) -> Option<u8> {
        match self {
            Self::Delimited(delimiter) | Self::Csv(delimiter) => Some(delimiter),
            Self::Blanks | Self::JsonLines | Self::Logfmt => None,
        }
    }

    pub fn is_csv(self) -> bool {
        matches!(self, Self::Csv(_))
    }
}

/// How input splits into records and fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordLayout {
    pub terminator: u8,
    pub lines_per_record: u64,
    pub syntax: FieldSyntax,
    /// The CSV escape character. It makes the next byte literal, both inside and outside quotes.
    pub escape: Option<u8>,
    pub has_header: bool,
    /// Whether blanks around a delimited value are removed.
    pub trims: bool,
}

impl RecordLayout {
    /// Returns a layout with one newline-terminated line per record, and no header.
    pub fn of(syntax: FieldSyntax) -> Self {
        Self {
            terminator: b'\n',
            lines_per_record: 1,
            syntax,
            escape: None,
            has_header: false,
            trims: false,
        }
    }

    /// Returns a whole record without its BOM and its terminator. CRLF is removed as a pair.
    #[inline]
    pub fn content(self, record: &[u8]) -> &[u8] {
        without_line_end(strip_utf8_bom(record))
    }

    /// Returns the first line of a record's content, without its line ending.
    pub(super) fn first_line(self, content: &[u8]) -> &[u8] {
        memchr(self.terminator, content).map_or(content, |end| without_line_end(&content[..=end]))
    }

    pub fn count_lines(self, bytes: &[u8]) -> u64 {
        memchr::memchr_iter(self.terminator, bytes).count() as u64
    }

    /// Whether a whole record has no values, like a blank line or `,,`.
    #[inline]
    pub(super) fn is_empty_row(self, record: &[u8]) -> bool {
        !self.has_data(record) && self.has_no_values(self.content(record))
    }

    /// Whether the content of a record has nothing but blanks between its delimiters.
    pub(super) fn has_no_values(self, content: &[u8]) -> bool {
        let is_empty = |field: &[u8]| matches!(field.trim_ascii(), b"" | b"\"\"");
        match self.syntax {
            FieldSyntax::Csv(delimiter) => content.split(|&byte| byte == delimiter).all(is_empty),
            _ => content.iter().all(|&byte| self.is_filler(byte)),
        }
    }

    /// Whether the content of a record is `""`, which is how CSV writes a row of one empty value.
    pub(super) fn is_one_empty_value(self, content: &[u8]) -> bool {
        self.syntax.is_csv()
            && content.trim_ascii() == b"\"\""
            && !content.iter().any(|&byte| self.is_delimiter(byte))
    }

    /// A fast test of the first byte, which most records pass. A record that passes is not an empty
    /// row, and does not start with a BOM.
    #[inline(always)]
    pub(super) fn starts_with_data(self, record: &[u8]) -> bool {
        let is_data = |&byte: &u8| byte > b'"' && byte != UTF8_BOM[0] && !self.is_delimiter(byte);
        record.first().is_some_and(is_data)
    }

    /// Whether this part of a record is enough to show that it is not an empty row.
    #[inline]
    pub(super) fn has_data(self, part: &[u8]) -> bool {
        let is_data =
            |&byte: &u8| !matches!(byte, b'"' | 0xef | 0xbb | 0xbf) && !self.is_filler(byte);
        part.iter().any(is_data)
    }

    /// Whether this is CSV and `bytes` contain a quote or escape. If not, they can be split at
    /// every delimiter and terminator.
    #[inline]
    pub(super) fn has_quoting(self, bytes: &[u8]) -> bool {
        self.syntax.is_csv()
            && match self.escape {
                Some(escape) => memchr::memchr2(b'"', escape, bytes).is_some(),
                None => memchr(b'"', bytes).is_some(),
            }
    }

    fn is_filler(self, byte: u8) -> bool {
        byte.is_ascii_whitespace() || byte == self.terminator || self.is_delimiter(byte)
    }

    #[inline(always)]
    fn is_delimiter(self, byte: u8) -> bool {
        self.syntax.delimiter() == Some(byte)
    }
}

/// Removes a final CRLF, or else the last byte. `line` must end with its terminator.
#[inline]
pub(super) fn without_line_end(line: &[u8]) -> &[u8] {
    match line {
        [content @ .., b'\r', b'\n'] | [content @ .., _] => content,
        [] => line,
    }
}
