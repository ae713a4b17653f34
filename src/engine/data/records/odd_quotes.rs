//! Checks quotes that the format does not allow: any quote in a format without quoting, such as
//! TSV, and a quote in CSV that breaks RFC 4180.
//!
//! Such quotes are read as plain text. But if the program that wrote them may have meant them as
//! quoting, and that would change the records or the fields in use, they are an [`Ambiguity`].

use std::ops::ControlFlow;

use bstr::ByteSlice;

use super::fields::columns::{closes_quote, leaves_quote_open};
use super::framing::Splitter;
use super::{Ambiguity, ReadPurpose, RecordLayout, Schema};

impl Schema {
    /// Checks a row in a format without quoting, whose writer may have quoted fields anyway. Fails
    /// if a quoted field seems to span lines, if a column in use is enclosed in quotes, or if a
    /// quoted delimiter may have shifted or split a column in use.
    pub(super) fn check_unparsed_quotes(&self, text: &[u8]) -> Result<(), Ambiguity> {
        let (mut width, mut open, mut first_split) = (0, None, None);
        let (mut is_enclosed, mut ends_earlier_line) = (false, false);
        let _ = self.layout.each_column::<()>(text, |column| {
            let written = &text[column];
            match open {
                Some(_) if closes_quote(written) => {
                    (first_split, open) = (first_split.or(open), None)
                }
                Some(_) => {}
                None if leaves_quote_open(written) => open = Some(width),
                None => {
                    ends_earlier_line |= closes_quote(written);
                    is_enclosed |= matches!(written, [b'"', .., b'"'])
                        && self.used_columns.binary_search(&width).is_ok();
                }
            }
            width += 1;
            ControlFlow::Continue(())
        });
        // If the row has the expected width, no quoted field was split at a delimiter or a line
        // ending, except perhaps a line ending in the last field.
        let has_right_width = self.row_width == Some(width) && self.purpose != ReadPurpose::Mask;
        let is_short = self.row_width.is_some_and(|expected| width < expected);
        if open.is_some_and(|column| !has_right_width || column + 1 == width)
            || ends_earlier_line && is_short
        {
            Err(Ambiguity::RecordEnd)
        } else if is_enclosed
            || !has_right_width && first_split.is_some_and(|it| self.uses_from(it))
        {
            Err(Ambiguity::FieldEnds)
        } else {
            Ok(())
        }
    }

    /// Checks a CSV record that has a quote which RFC 4180 does not allow. `text` is its content.
    pub(super) fn check_stray_quotes(&self, record: &[u8], text: &[u8]) -> Result<(), Ambiguity> {
        let has_wrong_width = || {
            self.row_width
                .is_some_and(|it| it != self.layout.width(text).all)
        };
        match self.purpose {
            ReadPurpose::Search => Ok(()),
            ReadPurpose::Mask => Err(Ambiguity::FieldEnds),
            _ if self.layout.escape.is_none() && text.contains_str(r#"\""#) => {
                self.compare_with_escapes(record, text)
            }
            _ if has_wrong_width() => self.check_wrong_width_row(text),
            ReadPurpose::Select => Ok(()),
        }
    }

    /// Fails if the record would read differently with `--escape '\'`.
    fn compare_with_escapes(&self, record: &[u8], text: &[u8]) -> Result<(), Ambiguity> {
        let escaped = RecordLayout {
            escape: Some(b'\\'),
            ..self.layout
        };
        let end = Splitter::new(escaped, None).find_end(record);
        let value = |layout: RecordLayout, column: usize| {
            let written = layout.column(text, column)?;
            Some(layout.decode_column(written, &mut Vec::new()).to_vec())
        };
        let differs = |&column: &usize| value(self.layout, column) != value(escaped, column);
        if end.is_none_or(|end| end.length != record.len()) {
            Err(Ambiguity::RecordEnd)
        } else if self.used_columns.iter().any(differs) {
            Err(Ambiguity::FieldEnds)
        } else {
            Ok(())
        }
    }

    /// Fails if stray quotes may be why the row has the wrong width.
    fn check_wrong_width_row(&self, text: &[u8]) -> Result<(), Ambiguity> {
        let (mut index, mut first_quoted, mut may_be_torn) = (0, None, false);
        let _ = self.layout.each_column::<()>(text, |column| {
            let written = text[column].trim_ascii();
            if written.contains(&b'"') {
                first_quoted.get_or_insert(index);
                may_be_torn |= leaves_quote_open(written) || closes_quote(written);
            }
            index += 1;
            ControlFlow::Continue(())
        });
        // One quote in the middle of a field, as in `5" disk`, cannot enclose anything.
        let quotes = text.find_iter("\"").count();
        if may_be_torn && quotes % 2 == 1 {
            Err(Ambiguity::RecordEnd)
        } else if quotes > 1 && first_quoted.is_some_and(|it| self.uses_from(it)) {
            Err(Ambiguity::FieldEnds)
        } else {
            Ok(())
        }
    }

    /// Whether the run uses this column or a later one.
    fn uses_from(&self, column: usize) -> bool {
        self.used_columns.last().is_some_and(|&last| last >= column)
    }
}

/// Counts the field delimiters between the first quote in `text` and the last.
pub(super) fn delimiters_among_quotes(layout: RecordLayout, text: &[u8]) -> usize {
    let columns_up_to = |quote: Option<usize>| layout.width(&text[..quote.unwrap_or(0)]).all;
    columns_up_to(text.rfind_byte(b'"')).saturating_sub(columns_up_to(text.find_byte(b'"')))
}
