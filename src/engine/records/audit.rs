//! Checks the rows that may not be what they seem: those with odd quotes, with more fields than
//! the header, or with the header's own names.
//!
//! Looking at every row would halve the speed. So quick searches of a whole chunk list the offsets
//! of the suspects, and only their rows are judged.

use memchr::memchr;

use super::batch::Batch;
use super::odd_quotes::delimiters_among_quotes;
use super::repeats::Likeness;
use super::{Ambiguity, Doubt, FieldSyntax, ReadPurpose, RecordError, Schema};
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
}
