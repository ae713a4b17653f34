//! Checks rows that may be misread: those with odd quotes, with more fields than the header, or
//! with the header's own names.
//!
//! Checking every row would halve the speed. So fast searches of a whole chunk list the offsets of
//! suspects, and only the rows at those offsets go to [`Schema::judge`].

use memchr::memchr;

use super::batch::Batch;
use super::odd_quotes::delimiters_among_quotes;
use super::repeats::HeaderMatch;
use super::{Ambiguity, Doubt, FieldSyntax, ReadPurpose, RecordError, Schema};
use crate::engine::hash::kernel::count::{BITMAP_BLOCK_LEN, Marker};

/// The result of checking a suspect, with a doubt to warn of, if there is one.
pub(super) enum Verdict {
    Record(Option<Doubt>),
    /// A repeat of the header, which is dropped.
    Header,
}

impl Schema {
    /// Checks a line that was found by seeking. Returns true if it is a record, and false if it is
    /// an empty row or a repeated header.
    pub fn admits(&self, line: &[u8]) -> Result<bool, RecordError> {
        Ok(!self.is_empty_table_row(line) && matches!(self.judge(line)?, Verdict::Record(_)))
    }

    /// Whether [`Self::find_suspects`] has anything to search for.
    pub(super) fn has_suspects(&self) -> bool {
        self.repeats.is_some() || self.checks_unparsed_quotes()
    }

    /// Appends the offsets of the suspects that can be found before `bytes` are split into records:
    /// possible repeats of the header, and lines with quotes in a format that has no quoting.
    pub(super) fn find_suspects(&self, bytes: &[u8], suspects: &mut Vec<usize>) {
        if let Some(repeats) = &self.repeats {
            suspects.extend(repeats.candidates(bytes));
        }
        let mut at = 0;
        while self.checks_unparsed_quotes()
            && let Some(quote) = memchr(b'"', &bytes[at..])
        {
            at += quote;
            suspects.push(at);
            at += memchr(self.layout.terminator, &bytes[at..]).unwrap_or(bytes.len() - at);
        }
    }

    /// Adds to the batch's suspects each record that has more delimiters than the header. Quoted
    /// delimiters are counted too, and [`Self::judge`] sorts those out.
    pub(super) fn find_wide_rows(&self, bytes: &[u8], marker: Marker, batch: &mut Batch) {
        let Some((delimiter, width)) = self.width_limit() else {
            return;
        };
        marker.mark(bytes, delimiter, &mut batch.delimiters);
        let (mut word, mut before_word, mut before_row) = (0, 0, 0);
        for &end in &batch.ends {
            while word < end / BITMAP_BLOCK_LEN {
                before_word += batch.delimiters[word].count_ones() as usize;
                word += 1;
            }
            let in_word = batch.delimiters[word] & !(u64::MAX << (end % BITMAP_BLOCK_LEN));
            let before_end = before_word + in_word.count_ones() as usize;
            if before_end - before_row >= width {
                batch.suspects.push(end - 1);
            }
            before_row = before_end;
        }
    }

    /// Returns the delimiter and the header's width, if rows must be no wider than the header. That
    /// is so when the run selects by a column, which an extra delimiter could shift.
    ///
    /// Space-delimited input is exempt, since log lines end in free text. So is masking, which has
    /// a stricter check of its own.
    pub(super) fn width_limit(&self) -> Option<(u8, usize)> {
        let delimiter = self
            .layout
            .syntax
            .delimiter()
            .filter(|&byte| byte != b' ')?;
        let matters = self.purpose == ReadPurpose::Select && !self.used_columns.is_empty();
        Some((delimiter, self.header_width.filter(|_| matters)?.all))
    }

    /// Whether to check for quotes in a delimited format that has no quoting, such as TSV.
    /// Selecting from space-delimited input is exempt: logs have quoted phrases, and users who
    /// sample them number the fields by counting words.
    fn checks_unparsed_quotes(&self) -> bool {
        match (self.layout.syntax, self.purpose) {
            (_, ReadPurpose::Search) | (FieldSyntax::Delimited(b' '), ReadPurpose::Select) => false,
            (FieldSyntax::Delimited(_), _) => !self.quotes_are_text,
            _ => false,
        }
    }

    /// Runs every check on `record`, which must be whole and not an empty row.
    #[cold]
    pub(super) fn judge(&self, record: &[u8]) -> Result<Verdict, RecordError> {
        let (layout, mut doubt) = (self.layout, None);
        let text = self.fields_text(layout.content(record));
        if let Some(repeats) = &self.repeats {
            match repeats.compare(text) {
                // With only one column, a line equal to the header could also be data.
                HeaderMatch::Same if layout.has_header && repeats.has_one_name() => {
                    return Err(Ambiguity::RepeatedName.into());
                }
                HeaderMatch::Same if layout.has_header => return Ok(Verdict::Header),
                HeaderMatch::Changed => return Err(RecordError::HeaderChanged),
                HeaderMatch::Same | HeaderMatch::NotHeader => {}
            }
        }
        if self.checks_unparsed_quotes() {
            self.check_unparsed_quotes(text)?;
        } else if !self.quotes_are_text && layout.has_stray_quotes(record) {
            self.check_stray_quotes(record, text)?;
            doubt = Some(Doubt::Quoting);
        }
        // Extra delimiters are tolerated between stray quotes, since the check above showed that
        // those quotes affect no field in use.
        let excused = doubt.map_or(0, |_| delimiters_among_quotes(layout, text));
        if let Some((_, expected)) = self.width_limit()
            && let found = layout.width(text).filled
            && found > expected + excused
        {
            return Err(Ambiguity::Width { found, expected }.into());
        }
        Ok(Verdict::Record(doubt))
    }
}
