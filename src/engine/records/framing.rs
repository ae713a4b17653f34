//! Where records end: after a number of lines, at a line end outside CSV quotes, or before a line
//! that begins the next.

use memchr::{memchr_iter, memchr2, memchr3};

use super::{FieldSyntax, RecordError, RecordLayout, RecordStart};
use crate::engine::text::UTF8_MARK;

/// Finds record ends in input that arrives in pieces. With a [`RecordStart`] each piece must begin
/// a line, and a part of a line at its end is ignored. Otherwise a piece may be cut anywhere.
#[derive(Clone, Debug)]
pub struct Splitter<'a> {
    layout: RecordLayout,
    record_start: Option<&'a RecordStart>,
    /// Lines of the current record that have ended.
    lines: u64,
    csv: CsvPlace,
    /// The quoted field has passed a line end. Its closing quote must then end the field, since
    /// otherwise that is likely the opening quote of a later record.
    spanning: bool,
    /// The last byte was the escape.
    escaped: bool,
    irregular: bool,
}

/// A quote opens a CSV field only at its start, after any blanks, so `5" disk` is plain text.
#[derive(Clone, Copy, Debug, PartialEq)]
enum CsvPlace {
    /// At the start of a record, past this many bytes of a byte-order mark.
    RecordStart(usize),
    FieldStart,
    Bare,
    Quoted,
    /// Just past a quote in a quoted field, where another reopens the field.
    Closed,
    /// Past that quote and a carriage return.
    ClosedReturn,
    /// Text followed that quote in a spanning field, at this offset in the latest piece. No record
    /// ends after it.
    Broken(usize),
}

/// Where a record ends in the latest piece.
#[derive(Clone, Copy, Debug)]
pub struct RecordEnd {
    pub length: usize,
    /// Whether it had a quote where RFC 4180 allows none.
    pub irregular: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(layout: RecordLayout, record_start: Option<&'a RecordStart>) -> Self {
        Self {
            layout,
            record_start,
            lines: 0,
            csv: CsvPlace::RecordStart(0),
            spanning: false,
            escaped: false,
            irregular: false,
        }
    }

    /// Where a record probably starts in a chunk that begins anywhere.
    pub fn guess_start(mut self, chunk: &[u8]) -> Option<usize> {
        if self.layout.lines_per_record > 1 {
            return None;
        }
        let line = memchr::memchr(self.layout.terminator, chunk)? + 1;
        let Some(pattern) = self.record_start else {
            return Some(line);
        };
        self.lines = 1;
        Some(line + self.find_next_start(&chunk[line..], pattern)?)
    }

    /// How many of `bytes` complete the current record, or `None` if it may go on past them.
    #[inline]
    pub fn find_end(&mut self, bytes: &[u8]) -> Option<RecordEnd> {
        let length = match (self.record_start, self.layout.syntax) {
            (Some(pattern), _) => self.find_next_start(bytes, pattern)?,
            (_, FieldSyntax::Csv(delimiter)) => self.find_csv_end(bytes, delimiter)? + 1,
            _ => self.find_last_line_end(bytes)? + 1,
        };
        let irregular = self.irregular;
        *self = Self::new(self.layout, self.record_start);
        Some(RecordEnd { length, irregular })
    }

    /// Where in the bytes last given to [`Self::find_end`] a quote proved to be unmatched.
    pub fn broken_at(&self) -> Option<usize> {
        match self.csv {
            CsvPlace::Broken(offset) => Some(offset),
            _ => None,
        }
    }

    /// What is wrong with a record that is still open when the input and its last line end.
    pub fn unfinished(&self) -> RecordError {
        match self.csv {
            CsvPlace::Quoted => RecordError::UnclosedQuote,
            _ if self.layout.syntax.is_csv() => RecordError::DanglingEscape,
            _ => RecordError::PartialRecord {
                lines: self.lines,
                expected: self.layout.lines_per_record,
            },
        }
    }

    fn find_last_line_end(&mut self, bytes: &[u8]) -> Option<usize> {
        memchr_iter(self.layout.terminator, bytes).find(|_| {
            self.lines += 1;
            self.lines == self.layout.lines_per_record
        })
    }

    fn find_next_start(&mut self, bytes: &[u8], pattern: &RecordStart) -> Option<usize> {
        let mut start = 0;
        for end in memchr_iter(self.layout.terminator, bytes) {
            if self.lines > 0 && pattern.matches(self.layout.content(&bytes[start..=end])) {
                return Some(start);
            }
            self.lines += 1;
            start = end + 1;
        }
        None
    }

    fn find_csv_end(&mut self, bytes: &[u8], delimiter: u8) -> Option<usize> {
        use CsvPlace::*;
        let RecordLayout {
            terminator, escape, ..
        } = self.layout;
        let next_special = |rest: &[u8]| match escape {
            Some(escape) => memchr3(b'"', terminator, escape, rest),
            None => memchr2(b'"', terminator, rest),
        };
        let is_blank = |&byte: &u8| byte == b' ' && byte != delimiter;
        let mut at = 0;
        while at < bytes.len() {
            let rest = &bytes[at..];
            (self.csv, at) = match self.csv {
                place if self.escaped => {
                    self.escaped = false;
                    (place, at + 1)
                }
                RecordStart(seen) if UTF8_MARK.get(seen) == Some(&rest[0]) => {
                    (RecordStart(seen + 1), at + 1)
                }
                RecordStart(1 | 2) => (Bare, at),
                RecordStart(_) | FieldStart | Closed if rest[0] == b'"' => (Quoted, at + 1),
                RecordStart(_) | FieldStart if is_blank(&rest[0]) => (FieldStart, at + 1),
                Quoted => {
                    let found = next_special(rest)?;
                    self.spanning |= rest[found] == terminator;
                    self.escaped = Some(rest[found]) == escape;
                    let place = if rest[found] == b'"' { Closed } else { Quoted };
                    (place, at + found + 1)
                }
                Closed if rest[0] == delimiter => {
                    self.spanning = false;
                    (FieldStart, at + 1)
                }
                Closed | ClosedReturn => match rest[0] {
                    byte if byte == terminator => return Some(at),
                    b'\r' => (ClosedReturn, at + 1),
                    _ if self.spanning => (Broken(at), at),
                    _ => {
                        self.irregular = true;
                        (Bare, at)
                    }
                },
                Broken(_) => return None,
                RecordStart(_) | FieldStart | Bare => {
                    let found = next_special(rest);
                    let bare = &rest[..found.unwrap_or(rest.len())];
                    let (special, end) = (found.map(|index| rest[index]), at + bare.len());
                    match special {
                        Some(byte) if byte == terminator => return Some(end),
                        _ if bare.iter().rfind(|byte| !is_blank(byte)) == Some(&delimiter) => {
                            (FieldStart, end)
                        }
                        _ => {
                            self.irregular |= special == Some(b'"');
                            self.escaped = special.is_some() && special == escape;
                            (Bare, end + 1)
                        }
                    }
                }
            };
        }
        None
    }
}

impl RecordLayout {
    /// Whether a whole CSV record has a quote where RFC 4180 allows none.
    pub(super) fn has_stray_quotes(self, record: &[u8]) -> bool {
        let is_irregular = |end: RecordEnd| end.irregular;
        self.has_quoting(record)
            && (Splitter::new(self, None).find_end(record)).is_some_and(is_irregular)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The records of `input`, when it arrives `piece` bytes at a time.
    fn split(layout: RecordLayout, input: &str, piece: usize) -> Vec<String> {
        let mut splitter = Splitter::new(layout, None);
        let (mut records, mut record) = (Vec::new(), Vec::new());
        for mut rest in input.as_bytes().chunks(piece) {
            while let Some(RecordEnd { length, .. }) = splitter.find_end(rest) {
                record.extend(&rest[..length]);
                records.push(String::from_utf8(std::mem::take(&mut record)).unwrap());
                rest = &rest[length..];
            }
            record.extend(rest);
        }
        records
    }

    fn assert_splits(layout: RecordLayout, records: &[&str]) {
        let input = records.concat();
        for piece in 1..=input.len() {
            assert_eq!(split(layout, &input, piece), records, "pieces of {piece}");
        }
    }

    #[test]
    fn csv_records_end_outside_quotes() {
        let records = [
            "\u{feff}\"a\nb\";c\r\n",
            "x;\"say \"\"hi\"\"\n;\";y\n",
            "5\" disk;\"\"\n",
            " \"a\nb\";  \"c\n;\"; d \"\n",
            "a,\"comma is no delimiter here\n",
            "\n",
            "\"closed\" then \" bare\n",
            "\u{fec0}\"not a mark\n",
        ];
        assert_splits(RecordLayout::of(FieldSyntax::Csv(b';')), &records);
    }

    #[test]
    fn a_quote_that_spans_lines_must_end_its_field() {
        let layout = RecordLayout::of(FieldSyntax::Csv(b','));
        assert_splits(layout, &["\"a\nb\"\r\n", "\"a\n\"\"b\",\"c\"d\n"]);
        for input in [
            "a\n\"b\nc,\"d\"\ne\n",
            "a\n\"b\n\"\"\" \ne\n",
            "a\n\"b\n\"\r,\ne\n",
        ] {
            for piece in 1..=input.len() {
                assert_eq!(split(layout, input, piece), ["a\n"], "pieces of {piece}");
            }
        }
    }

    #[test]
    fn lines_are_counted_across_pieces() {
        let layout = RecordLayout {
            lines_per_record: 3,
            ..RecordLayout::of(FieldSyntax::Blanks)
        };
        assert_splits(layout, &["a\n\nb\n", "\n\n\n", "\"\nlonger line\nc\r\n"]);
    }
}
