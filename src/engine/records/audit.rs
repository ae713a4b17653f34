//! Checks the rows that may not be what they seem: those with odd quotes, with more fields than
//! the header, or with the header's own names.
//!
//! Looking at every row would halve the speed. So quick searches of a whole chunk list the offsets
//! of the suspects, and only their rows are judged.

use std::ops::ControlFlow;

use bstr::ByteSlice;
use memchr::memchr;

use super::batch::Batch;
use super::fields::columns::{closes_quote, leaves_quote_open};
use super::framing::Splitter;
use super::repeats::Likeness;
use super::{Ambiguity, Doubt, FieldSyntax, ReadPurpose, RecordError, RecordLayout, Schema};
use crate::engine::kernel::count::{Marker, WINDOW};

/// What a suspect turned out to be, with anything that is worth a warning.
pub(super) enum Verdict {
    Record(Option<Doubt>),
    /// The header again, which is dropped.
    Header(Option<Doubt>),
}

impl Schema {
    /// Whether a line that was found by seeking is a record.
    pub fn admits(&self, line: &[u8]) -> Result<bool, RecordError> {
        Ok(!self.is_no_record(line) && matches!(self.judge(line)?, Verdict::Record(_)))
    }

    /// Lists the suspects that can be found before `bytes` are split into records.
    pub(super) fn find_suspects(&self, bytes: &[u8], suspects: &mut Vec<usize>) {
        if let Some(repeats) = &self.repeats {
            suspects.extend(repeats.candidates(bytes));
        }
        let mut at = 0;
        while self.doubts_unread_quotes()
            && let Some(quote) = memchr(b'"', &bytes[at..])
        {
            at += quote;
            suspects.push(at);
            at += memchr(self.layout.terminator, &bytes[at..]).unwrap_or(bytes.len() - at);
        }
    }

    /// Lists the records of `batch` that have more delimiters than the header, quoted ones included.
    pub(super) fn find_wide_rows(&self, bytes: &[u8], marker: Marker, batch: &mut Batch) {
        let Some((delimiter, width)) = self.most_columns() else {
            return;
        };
        marker.mark(bytes, delimiter, &mut batch.delimiters);
        let (mut word, mut before_word, mut before_row) = (0, 0, 0);
        for &end in &batch.ends {
            while word < end / WINDOW {
                before_word += batch.delimiters[word].count_ones() as usize;
                word += 1;
            }
            let in_word = batch.delimiters[word] & !(u64::MAX << (end % WINDOW));
            let before_end = before_word + in_word.count_ones() as usize;
            if before_end - before_row >= width {
                batch.suspects.push(end - 1);
            }
            before_row = before_end;
        }
    }

    /// The delimiter and the header's width, if a wider row would shift a field that is in use.
    /// A log that is split at spaces ends in free text, and masking has a stricter check of its own.
    pub(super) fn most_columns(&self) -> Option<(u8, usize)> {
        let delimiter = self
            .layout
            .syntax
            .delimiter()
            .filter(|&byte| byte != b' ')?;
        let matters = self.purpose == ReadPurpose::Select && !self.used_columns.is_empty();
        Some((delimiter, self.header_width.filter(|_| matters)?.all))
    }

    /// A log that is split at spaces has quoted phrases, and those who sample it count the words.
    fn doubts_unread_quotes(&self) -> bool {
        match (self.layout.syntax, self.purpose) {
            (_, ReadPurpose::Search) | (FieldSyntax::Delimited(b' '), ReadPurpose::Select) => false,
            (FieldSyntax::Delimited(_), _) => !self.quotes_are_text,
            _ => false,
        }
    }

    /// `record` is whole, and is not an empty row.
    #[cold]
    pub(super) fn judge(&self, record: &[u8]) -> Result<Verdict, RecordError> {
        let (layout, mut doubt) = (self.layout, None);
        let text = self.fields_text(layout.content(record));
        if let Some(repeats) = &self.repeats {
            match repeats.compare(text) {
                // In a single column, the name may also be a value.
                Likeness::Same if layout.has_header => {
                    let doubt = repeats.has_one_name().then_some(Doubt::RepeatedName);
                    return Ok(Verdict::Header(doubt));
                }
                Likeness::Changed => return Err(RecordError::HeaderChanged),
                Likeness::Same | Likeness::Unlike => {}
            }
        }
        if self.doubts_unread_quotes() {
            self.check_unread_quotes(text)?;
        } else if !self.quotes_are_text && layout.has_stray_quotes(record) {
            self.check_stray_quotes(record, text)?;
            doubt = Some(Doubt::Quoting);
        }
        // Stray quotes that spoil no field in use may enclose the delimiters that are too many.
        let excused = doubt.map_or(0, |_| delimiters_among_quotes(layout, text));
        if let Some((_, expected)) = self.most_columns()
            && let found = layout.width(text).filled
            && found > expected + excused
        {
            return Err(Ambiguity::Width { found, expected }.into());
        }
        Ok(Verdict::Record(doubt))
    }

    /// In a format without quoting, such as TSV, the writer may have quoted fields all the same.
    fn check_unread_quotes(&self, text: &[u8]) -> Result<(), Ambiguity> {
        let (mut width, mut open, mut first_split) = (0, None, None);
        let (mut is_enclosed, mut ends_earlier_line) = (false, false);
        let _ = self.layout.each_column::<()>(text, |column| {
            let written = &text[column];
            match open {
                Some(_) if closes_quote(written) => {
                    (first_split, open) = (first_split.or(open), None)
                }
                Some(_) => {}
                None if leaves_quote_open(written, b'"') => open = Some(width),
                None => {
                    ends_earlier_line |= closes_quote(written);
                    is_enclosed |= matches!(written, [b'"', .., b'"'])
                        && self.used_columns.binary_search(&width).is_ok();
                }
            }
            width += 1;
            ControlFlow::Continue(())
        });
        // A row with the right width has not been torn at a line end, or split at a quoted
        // delimiter, unless that happened in its last field.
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

    /// A CSV quote that RFC 4180 does not allow is plain text, unless the record reads otherwise
    /// with backslash escapes, or has the wrong number of fields.
    fn check_stray_quotes(&self, record: &[u8], text: &[u8]) -> Result<(), Ambiguity> {
        let layout = self.layout;
        match self.purpose {
            ReadPurpose::Search => return Ok(()),
            ReadPurpose::Mask => return Err(Ambiguity::FieldEnds),
            ReadPurpose::Select => {}
        }
        let (may_be_torn, fields_differ) = if layout.escape.is_none() && text.contains_str(r#"\""#)
        {
            let escaped = RecordLayout {
                escape: Some(b'\\'),
                ..layout
            };
            let end = Splitter::new(escaped, None).find_end(record);
            let value = |layout: RecordLayout, column| {
                let written = layout.column(text, column)?;
                Some(layout.decode_column(written, &mut Vec::new()).to_vec())
            };
            let differs = |&column: &usize| value(layout, column) != value(escaped, column);
            (
                end.is_none_or(|end| end.length != record.len()),
                self.used_columns.iter().any(differs),
            )
        } else if self
            .row_width
            .is_some_and(|width| width != layout.width(text).all)
        {
            let (mut index, mut first_quoted, mut may_be_torn) = (0, None, false);
            let _ = layout.each_column::<()>(text, |column| {
                let written = text[column].trim_ascii();
                if written.contains(&b'"') {
                    first_quoted.get_or_insert(index);
                    may_be_torn |= leaves_quote_open(written, b'"') || closes_quote(written);
                }
                index += 1;
                ControlFlow::Continue(())
            });
            let quotes = text.find_iter("\"").count();
            // A single quote within a field, as in `5" disk`, can enclose nothing.
            let may_enclose = quotes > 1 && first_quoted.is_some_and(|it| self.uses_from(it));
            (may_be_torn && quotes % 2 == 1, may_enclose)
        } else {
            (false, false)
        };
        match (may_be_torn, fields_differ) {
            (true, _) => Err(Ambiguity::RecordEnd),
            (_, true) => Err(Ambiguity::FieldEnds),
            _ => Ok(()),
        }
    }

    /// Whether the run uses this column or a later one.
    fn uses_from(&self, column: usize) -> bool {
        self.used_columns.last().is_some_and(|&last| last >= column)
    }
}

/// How many delimiters that part fields lie between the first quote and the last.
fn delimiters_among_quotes(layout: RecordLayout, text: &[u8]) -> usize {
    let columns_up_to = |quote: Option<usize>| layout.width(&text[..quote.unwrap_or(0)]).all;
    columns_up_to(text.rfind_byte(b'"')).saturating_sub(columns_up_to(text.find_byte(b'"')))
}
