//! Writes fields in a record's own syntax: appends a field to a record or a header, and quotes a
//! value where needed, so that parsing the output returns the same value.

use bstr::ByteSlice;

use super::column_names::ColumnNames;
use super::fields::columns::BLANKS;
use super::fields::{json, logfmt};
use super::layout::without_line_end;
use super::{FieldSyntax, RecordLayout};
use crate::engine::io::text::strip_utf8_bom;

impl RecordLayout {
    /// Whether a header has this column, or a JSON or logfmt record has this key.
    pub fn has_field(self, record: &[u8], name: &[u8]) -> bool {
        let content = self.content(record);
        match self.syntax {
            FieldSyntax::JsonLines => json::has_member(content, name),
            FieldSyntax::Logfmt => {
                (logfmt::words(content).flatten()).any(|word| word.key(content) == Some(name))
            }
            FieldSyntax::Delimited(_) => {
                ColumnNames::of(self, self.first_line(content)).contains(name)
            }
            FieldSyntax::Blanks | FieldSyntax::Csv(_) => {
                ColumnNames::of(self, content).contains(name)
            }
        }
    }

    /// Whether [`Self::push_value`] can write `value` so that it reads back unchanged. A syntax
    /// without quoting cannot hold a value that contains a separator.
    pub fn can_hold(self, value: &[u8]) -> bool {
        match self.syntax {
            FieldSyntax::Blanks | FieldSyntax::Delimited(_) => !self.needs_quotes(value),
            FieldSyntax::Csv(_) | FieldSyntax::JsonLines | FieldSyntax::Logfmt => true,
        }
    }

    /// Appends `value` to `out` as a field, quoted if necessary. In JSON it is always a string.
    #[inline]
    pub fn push_value(self, value: &[u8], out: &mut Vec<u8>) {
        match self.syntax {
            FieldSyntax::JsonLines => push_json_string(value, out),
            FieldSyntax::Logfmt if self.needs_quotes(value) => push_json_string(value, out),
            FieldSyntax::Csv(_) if self.needs_quotes(value) => {
                out.push(b'"');
                for &byte in value {
                    let is_doubled = byte == b'"' || Some(byte) == self.escape;
                    out.extend(std::iter::repeat_n(byte, 1 + usize::from(is_doubled)));
                }
                out.push(b'"');
            }
            _ => out.extend_from_slice(value),
        }
    }

    /// Returns the number of columns in `record`, or `None` if the syntax has no delimiter.
    pub fn count_columns(self, record: &[u8]) -> Option<usize> {
        let text = self.columns_text(self.content(record));
        self.syntax.delimiter().map(|_| self.width(text).all)
    }

    /// Writes `record` to `out` with `count` empty columns added after its last.
    pub fn append_empty_columns(self, record: &[u8], count: usize, out: &mut Vec<u8>) {
        let head = self.columns_text(without_line_end(record));
        out.extend_from_slice(head);
        out.extend(self.syntax.delimiter().into_iter().cycle().take(count));
        out.extend_from_slice(&record[head.len()..]);
    }

    /// Returns the part of `text` that holds columns: all of it in CSV, and otherwise its first
    /// line.
    fn columns_text(self, text: &[u8]) -> &[u8] {
        if self.syntax.is_csv() {
            text
        } else {
            self.first_line(text)
        }
    }

    /// Writes `header` to `out` with a new last column called `name`. If records have keys (JSON
    /// and logfmt), the header is written unchanged.
    pub fn append_name(self, header: &[u8], name: &[u8], out: &mut Vec<u8>) {
        match self.syntax.has_keys() {
            true => out.extend_from_slice(header),
            false => _ = self.append_field(header, name, name, out),
        }
    }

    /// Writes `record` to `out` with a new last field. In JSON, `value` is written unquoted, so it
    /// must be a number. In a multi-line record the field goes at the end of the first line, except
    /// in CSV and JSON. Returns false, and writes nothing, if a JSON record is not an object.
    #[must_use]
    pub fn append_field(self, record: &[u8], name: &[u8], value: &[u8], out: &mut Vec<u8>) -> bool {
        let body = without_line_end(record);
        let head = match self.syntax {
            FieldSyntax::JsonLines => {
                let unmarked = strip_utf8_bom(body);
                match body.trim_ascii_end().strip_suffix(b"}") {
                    Some(open) if unmarked.trim_ascii_start().starts_with(b"{") => {
                        open.trim_ascii_end()
                    }
                    _ => return false,
                }
            }
            _ => self.columns_text(body),
        };
        out.extend_from_slice(head);
        match self.syntax {
            FieldSyntax::JsonLines => {
                out.extend((!head.ends_with(b"{")).then_some(b','));
                push_json_string(name, out);
                out.push(b':');
                out.extend_from_slice(value);
            }
            syntax => {
                out.push(syntax.delimiter().unwrap_or(b' '));
                if syntax == FieldSyntax::Logfmt {
                    out.extend_from_slice(name);
                    out.push(b'=');
                }
                self.push_value(value, out);
            }
        }
        out.extend_from_slice(&record[head.len()..]);
        true
    }

    #[inline]
    fn needs_quotes(self, value: &[u8]) -> bool {
        let has_quotes = matches!(self.syntax, FieldSyntax::Csv(_) | FieldSyntax::Logfmt);
        // `fold` has no early exit, unlike `any`, which lets the compiler vectorise the loop.
        let has = |set: [u8; 4]| {
            let is_in_set = |byte: u8| set.iter().fold(false, |any, &it| any | (it == byte));
            value.iter().fold(false, |any, &byte| any | is_in_set(byte))
        };
        let separators = match self.syntax.delimiter() {
            Some(delimiter) => [delimiter, b'\r', b'\n', self.terminator],
            None => BLANKS,
        };
        let escape = self.escape.unwrap_or(b'"');
        has(separators) || has_quotes && has([b'"', escape, self.terminator, self.terminator])
    }
}

fn push_json_string(value: &[u8], out: &mut Vec<u8>) {
    serde_json::to_writer(out, &value.to_str_lossy()).expect("a Vec takes any string");
}
