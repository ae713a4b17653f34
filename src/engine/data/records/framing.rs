//! Finds where records end. Depending on the format, a record ends after a fixed number of lines,
//! at a terminator outside CSV quotes, or just before a line that matches a [`RecordStart`].
//!
//! [`Splitter`] is a state machine, so a record can be fed to it in several pieces.

use memchr::{memchr_iter, memchr2, memchr3};

use super::{FieldSyntax, RecordError, RecordLayout, RecordStart};
use crate::engine::io::text::UTF8_BOM;

/// Finds record ends in input that arrives in pieces. A piece may start and end anywhere, except
/// with a [`RecordStart`]: each piece must then begin at the start of a line, and a partial line at
/// its end is ignored.
#[derive(Clone, Debug)]
pub struct Splitter<'a> {
    layout: RecordLayout,
    record_start: Option<&'a RecordStart>,
    /// How many complete lines the current record has so far. Unused when CSV quotes decide its
    /// end.
    lines: u64,
    csv: CsvState,
    /// Whether the current quoted field contains a line ending. If so, its closing quote must end
    /// the field. Otherwise that quote is probably the opening quote of a later record.
    spanning: bool,
    /// Whether the previous byte was the escape character.
    escaped: bool,
    /// Whether the current record has a quote that RFC 4180 does not allow.
    irregular: bool,
}

/// Where the splitter is within a CSV record. A quote opens a quoted field only at the start of the
/// field, after any spaces, so `5" disk` is plain text.
#[derive(Clone, Copy, Debug, PartialEq)]
enum CsvState {
    /// At the start of a record, after this many bytes of a BOM.
    RecordStart(usize),
    FieldStart,
    /// In an unquoted field.
    Bare,
    Quoted,
    /// Just after a quote in a quoted field. The field is closed unless a second quote follows.
    Closed,
    /// After a closing quote and a CR.
    ClosedCr,
    /// Text followed the closing quote of a multi-line field, at this offset in the latest piece.
    /// This is an error, and no more record ends are found.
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
            csv: CsvState::RecordStart(0),
            spanning: false,
            escaped: false,
            irregular: false,
        }
    }

    /// Guesses where the first record starts in a chunk that begins at an arbitrary byte: just
    /// after the first terminator, or with a [`RecordStart`], at the first later line that matches.
    /// Returns `None` if there is no such place.
    ///
    /// Also returns `None` if `lines_per_record` is more than one, since nothing in the chunk shows
    /// which line of a record it starts in.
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

    /// Returns how many bytes of `bytes` complete the current record, and resets for the next
    /// record. Returns `None` if the record may continue past `bytes`.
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

    /// If [`Self::find_end`] found that a quote is unmatched, returns the offset in the latest
    /// piece at which that became clear.
    pub fn broken_at(&self) -> Option<usize> {
        match self.csv {
            CsvState::Broken(offset) => Some(offset),
            _ => None,
        }
    }

    /// Returns the error for a record that is still incomplete at EOF, after its last line has
    /// ended.
    pub fn unfinished(&self) -> RecordError {
        match self.csv {
            CsvState::Quoted => RecordError::UnclosedQuote,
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
        use CsvState::*;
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
                state if self.escaped => {
                    self.escaped = false;
                    (state, at + 1)
                }
                RecordStart(seen) if UTF8_BOM.get(seen) == Some(&rest[0]) => {
                    (RecordStart(seen + 1), at + 1)
                }
                RecordStart(1 | 2) => (Bare, at),
                RecordStart(_) | FieldStart | Closed if rest[0] == b'"' => (Quoted, at + 1),
                RecordStart(_) | FieldStart if is_blank(&rest[0]) => (FieldStart, at + 1),
                Quoted => {
                    let found = next_special(rest)?;
                    self.spanning |= rest[found] == terminator;
                    self.escaped = Some(rest[found]) == escape;
                    let state = if rest[found] == b'"' { Closed } else { Quoted };
                    (state, at + found + 1)
                }
                Closed if rest[0] == delimiter => {
                    self.spanning = false;
                    (FieldStart, at + 1)
                }
                Closed | ClosedCr => match rest[0] {
                    byte if byte == terminator => return Some(at),
                    b'\r' => (ClosedCr, at + 1),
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
