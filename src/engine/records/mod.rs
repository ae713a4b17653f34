//! From bytes to records and their fields. Nothing here knows how records are chosen.

mod batch;
mod field;
mod framing;
mod header;
mod json;
mod parser;
mod returns;
mod shortcut;

pub use self::batch::{Batch, Records};
pub use self::field::{FieldName, Unusable};
pub use self::framing::Splitter;
pub use self::header::{Header, check_comma};
pub use self::parser::{Fields, Parser, Reading};
pub use self::returns::BareReturns;

/// UTF-8's. It is looked for before every record, since files that have one get concatenated.
pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// How a record splits into fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// At runs of blanks, as in awk.
    Blanks,
    Delimited(u8),
    Csv(u8),
    JsonLines,
}

/// How input splits into records and fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub terminator: u8,
    pub lines_per_record: u64,
    pub format: Format,
    pub has_header: bool,
}

impl Layout {
    /// A whole record without its byte-order mark, its terminator and that terminator's CR.
    #[inline]
    pub fn content(self, record: &[u8]) -> &[u8] {
        let record = record.strip_prefix(BYTE_ORDER_MARK).unwrap_or(record);
        match record {
            [content @ .., b'\r', b'\n'] | [content @ .., _] => content,
            [] => record,
        }
    }

    pub fn count_lines(self, bytes: &[u8]) -> u64 {
        memchr::memchr_iter(self.terminator, bytes).count() as u64
    }

    /// Whether a record has nothing but blanks between its delimiters.
    #[inline]
    pub fn is_empty_row(self, record: &[u8]) -> bool {
        if self.starts_with_data(record) {
            return false;
        }
        let content = self.content(record);
        let is_empty = |field: &[u8]| matches!(field.trim_ascii(), b"" | b"\"\"");
        match self.format {
            Format::Csv(delimiter) => content.split(|&byte| byte == delimiter).all(is_empty),
            _ => content.iter().all(|&byte| self.is_filler(byte)),
        }
    }

    /// A quick test that most records pass, and no empty row or byte-order mark does.
    #[inline(always)]
    fn starts_with_data(self, record: &[u8]) -> bool {
        let is_data =
            |&byte: &u8| byte > b'"' && byte != BYTE_ORDER_MARK[0] && !self.is_delimiter(byte);
        record.first().is_some_and(is_data)
    }

    /// Whether this part of a record is enough to show that it is not an empty row.
    #[inline]
    pub fn has_data(self, part: &[u8]) -> bool {
        let is_data =
            |&byte: &u8| !matches!(byte, b'"' | 0xef | 0xbb | 0xbf) && !self.is_filler(byte);
        part.iter().any(is_data)
    }

    fn is_filler(self, byte: u8) -> bool {
        byte.is_ascii_whitespace() || byte == self.terminator || self.is_delimiter(byte)
    }

    #[inline(always)]
    fn is_delimiter(self, byte: u8) -> bool {
        matches!(self.format, Format::Delimited(it) | Format::Csv(it) if it == byte)
    }

    #[cfg(test)]
    pub fn of(format: Format) -> Self {
        Self {
            terminator: b'\n',
            lines_per_record: 1,
            format,
            has_header: false,
        }
    }
}
