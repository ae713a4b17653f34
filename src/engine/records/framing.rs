//! Where records end: after a number of lines, or at a line end outside CSV quotes.

use memchr::{memchr, memchr_iter, memchr2};

use super::{BYTE_ORDER_MARK, Format, Layout};
use crate::engine::sample::Fault;

/// Finds record ends in input that arrives in pieces of any size.
#[derive(Clone, Debug)]
pub struct Splitter {
    layout: Layout,
    /// Lines of the current record that have ended.
    lines: u64,
    csv: Csv,
}

/// A quote opens a CSV field only as its first byte, so `5" disk` is plain text.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Csv {
    /// At the start of a record, past this many bytes of a byte-order mark.
    RecordStart(usize),
    /// At the start of a field, or just past a closing quote, where another reopens the field.
    QuoteOpens,
    Bare,
    Quoted,
    /// In a quoted field that has passed a line end. Its closing quote must end the field, since
    /// otherwise that is likely the opening quote of a later record.
    Spanning,
    /// Just past a quote in such a field.
    SpanClosed,
    /// Past that quote and a carriage return.
    SpanClosedReturn,
    /// Text followed that quote, at this offset in the latest piece. No record ends after it.
    Broken(usize),
}

impl Splitter {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            lines: 0,
            csv: Csv::RecordStart(0),
        }
    }

    /// How many of `bytes` complete the current record, or `None` if it goes on past them.
    pub fn find_end(&mut self, bytes: &[u8]) -> Option<usize> {
        let end = match self.layout.format {
            Format::Csv(delimiter) => self.find_csv_end(bytes, delimiter),
            _ => memchr_iter(self.layout.terminator, bytes).find(|_| {
                self.lines += 1;
                self.lines == self.layout.lines_per_record
            }),
        }?;
        *self = Self::new(self.layout);
        Some(end + 1)
    }

    /// Where in the bytes last given to [`Self::find_end`] a quote proved to be unmatched.
    pub fn broken_at(&self) -> Option<usize> {
        match self.csv {
            Csv::Broken(offset) => Some(offset),
            _ => None,
        }
    }

    /// What is wrong with a record that is still open when the input and its last line end.
    pub fn unfinished(&self) -> Fault {
        match self.layout.format {
            Format::Csv(_) => Fault::UnclosedQuote,
            _ => Fault::PartialRecord {
                lines: self.lines,
                expected: self.layout.lines_per_record,
            },
        }
    }

    fn find_csv_end(&mut self, bytes: &[u8], delimiter: u8) -> Option<usize> {
        let terminator = self.layout.terminator;
        let mut at = 0;
        while at < bytes.len() {
            let rest = &bytes[at..];
            (self.csv, at) = match self.csv {
                Csv::RecordStart(seen) if BYTE_ORDER_MARK.get(seen) == Some(&rest[0]) => {
                    (Csv::RecordStart(seen + 1), at + 1)
                }
                Csv::RecordStart(1 | 2) => (Csv::Bare, at),
                Csv::RecordStart(_) | Csv::QuoteOpens if rest[0] == b'"' => (Csv::Quoted, at + 1),
                Csv::Quoted => match memchr2(b'"', terminator, rest)? {
                    found if rest[found] == b'"' => (Csv::QuoteOpens, at + found + 1),
                    found => (Csv::Spanning, at + found + 1),
                },
                Csv::Spanning => (Csv::SpanClosed, at + memchr(b'"', rest)? + 1),
                Csv::SpanClosed if rest[0] == b'"' => (Csv::Spanning, at + 1),
                Csv::SpanClosed if rest[0] == delimiter => (Csv::QuoteOpens, at + 1),
                Csv::SpanClosed | Csv::SpanClosedReturn => match rest[0] {
                    byte if byte == terminator => return Some(at),
                    b'\r' => (Csv::SpanClosedReturn, at + 1),
                    _ => (Csv::Broken(at), at),
                },
                Csv::Broken(_) => return None,
                _ => {
                    let found = memchr2(terminator, b'"', rest);
                    let bare = &rest[..found.unwrap_or(rest.len())];
                    let field_starts = bare.last() == Some(&delimiter);
                    match found.map(|index| rest[index]) {
                        Some(byte) if byte == terminator => return Some(at + bare.len()),
                        _ if field_starts => (Csv::QuoteOpens, at + bare.len()),
                        _ => (Csv::Bare, at + bare.len() + 1),
                    }
                }
            };
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The records of `input`, when it arrives `piece` bytes at a time.
    fn split(layout: Layout, input: &str, piece: usize) -> Vec<String> {
        let mut splitter = Splitter::new(layout);
        let (mut records, mut record) = (Vec::new(), Vec::new());
        for mut rest in input.as_bytes().chunks(piece) {
            while let Some(length) = splitter.find_end(rest) {
                record.extend(&rest[..length]);
                records.push(String::from_utf8(std::mem::take(&mut record)).unwrap());
                rest = &rest[length..];
            }
            record.extend(rest);
        }
        records
    }

    fn assert_splits(layout: Layout, records: &[&str]) {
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
            "a,\"comma is no delimiter here\n",
            "\n",
            "\"closed\" then \" bare\n",
            "\u{fec0}\"not a mark\n",
        ];
        assert_splits(Layout::of(Format::Csv(b';')), &records);
    }

    #[test]
    fn a_quote_that_spans_lines_must_end_its_field() {
        let layout = Layout::of(Format::Csv(b','));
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
        let layout = Layout {
            lines_per_record: 3,
            ..Layout::of(Format::Blanks)
        };
        assert_splits(layout, &["a\n\nb\n", "\n\n\n", "\"\nlonger line\nc\r\n"]);
    }
}
