//! The opening's middle stage: classifies each leading line as preamble (a skipped title, a comment
//! or a `sep=` line), an empty row, or the start of the table. If no header is expected, this stage
//! also builds the [`Schema`] from the first record.

use memchr::memchr;

use super::delimiter::{other_delimiter, pads_delimiters, rival_delimiter, stated_delimiter};
use super::{LOOK_AHEAD, Opening, OpeningStep};
use crate::engine::data::records::framing::Splitter;
use crate::engine::data::records::{
    Ambiguity, Doubt, FieldSyntax, RecordError, RecordLayout, Schema,
};
use crate::engine::io::text::strip_utf8_bom;

impl Opening<'_> {
    /// Classifies the next line, and consumes it if it is preamble or an empty row.
    pub(super) fn read_preamble_line(&mut self) -> Result<OpeningStep, RecordError> {
        let (plan, format, layout) = (self.plan, &self.plan.format, self.layout);
        let rest = &self.buffer[self.cursor..];
        let end = memchr(layout.terminator, &rest[self.searched..]).map(|end| self.searched + end);
        self.searched = end.unwrap_or(rest.len());
        let (is_whole, is_short) = (end.is_some() || self.ended, self.searched <= LOOK_AHEAD);
        if !is_whole && is_short {
            return Ok(OpeningStep::Wait);
        }
        let length = self.searched + usize::from(end.is_some());
        let line = &rest[..self.searched.min(LOOK_AHEAD)];
        let line = strip_utf8_bom(line);
        let line = (line
            .strip_suffix(b"\r")
            .filter(|_| layout.terminator == b'\n'))
        .unwrap_or(line);

        let stated = stated_delimiter(line, layout);
        let is_title = self.consumed.lines < format.skip_lines;
        let guessed = self.guess_layout(line);
        // Without a header, a first line of `""` is a row in a one-column table, not an empty row.
        let is_empty = is_short
            && guessed.has_no_values(line)
            && (layout.has_header || !layout.is_one_empty_value(line));
        let is_comment = format.comment.as_ref().is_some_and(|prefix| {
            line.starts_with(prefix) || is_empty && !self.consumed.heading.preamble.is_empty()
        });
        if is_title || is_comment || stated.is_some() {
            self.check_preamble(self.searched)?;
            if !is_whole {
                return Ok(OpeningStep::Wait);
            }
            self.refuse_other_terminator(&rest[..self.searched])?;
            if let Some(delimiter) = stated {
                self.adopt_stated(delimiter, is_title)?;
            }
            self.consume(length, true);
        } else if is_empty && layout.lines_per_record == 1 && plan.is_tabular() {
            self.consume_empty_row(length)?;
        } else if layout.has_header || plan.masks() && layout.syntax.delimiter().is_some() {
            self.frame_header();
        } else {
            if layout.syntax == FieldSyntax::JsonLines && !format.joins_lines() {
                match self.is_json_lines(line, is_short, &rest[length..]) {
                    None => return Ok(OpeningStep::Wait),
                    Some(false) => return Err(Ambiguity::NotJsonLines.into()),
                    Some(true) => {}
                }
            }
            self.refuse_rival_delimiter(line)?;
            let mut schema = Schema::new(plan, self.settle_padding(guessed, line), None)?;
            schema.row_width = certain_width(guessed, line).filter(|_| is_short);
            return Ok(OpeningStep::Done(Box::new(schema)));
        }
        Ok(OpeningStep::Again)
    }

    /// Returns the current layout, with the delimiter detected in `record` if none has been
    /// specified.
    pub(super) fn guess_layout(&self, record: &[u8]) -> RecordLayout {
        let other = self.guesses_delimiter.then(|| other_delimiter(record));
        let syntax = other.flatten().map_or(self.layout.syntax, FieldSyntax::Csv);
        RecordLayout {
            syntax,
            ..self.layout
        }
    }

    /// Returns `layout`, with trimming turned on if the first row has a space after every delimiter
    /// and the run masks or compares values. Other runs are not affected by the spaces.
    pub(super) fn settle_padding(&self, layout: RecordLayout, first_row: &[u8]) -> RecordLayout {
        let plan = self.plan;
        let matters = plan.masks() || plan.fields.iter().any(|field| field.is_compared);
        let trims =
            layout.trims || matters && !plan.keeps_padding && pads_delimiters(layout, first_row);
        RecordLayout { trims, ..layout }
    }

    /// Fails if `record` could be split at commas or at another delimiter. The check is skipped if
    /// the run uses no fields, or uses one by name, since finding that name confirms the delimiter.
    pub(super) fn refuse_rival_delimiter(&self, record: &[u8]) -> Result<(), Ambiguity> {
        let matters =
            self.guesses_delimiter && self.plan.splits_fields() && !self.plan.names_a_field();
        let rival = matters.then(|| rival_delimiter(record)).flatten();
        rival.map_or(Ok(()), |rival| Err(Ambiguity::Delimiter(rival)))
    }

    /// Whether the first `line` can be a JSON Lines record, rather than a comment or the start of a
    /// larger document. `after` is the input that follows it. `is_short` is false if `line` is only
    /// the start of a very long line. Returns `None` if more input is needed to decide.
    fn is_json_lines(&self, line: &[u8], is_short: bool, after: &[u8]) -> Option<bool> {
        match line.trim_ascii() {
            [b'#' | b'/' | b'`', ..] => Some(false),
            [.., b'[' | b'{' | b','] if is_short => Some(false),
            // An array of objects is a record if more lines follow. Alone, it is a JSON document.
            [b'[', items @ ..]
                if items.trim_ascii_start().starts_with(b"{") && !self.plan.copies_input() =>
            {
                let after = &after[..after.len().min(LOOK_AHEAD)];
                match is_short && !after.trim_ascii_start().is_empty() {
                    false if is_short && !self.ended && after.len() < LOOK_AHEAD => None,
                    has_more => Some(has_more),
                }
            }
            _ => Some(true),
        }
    }

    /// Applies the delimiter named by a `sep=` line. If the flags name another, that is an error
    /// when fields are used, and otherwise a warning. A line skipped by `--skip-lines` causes
    /// neither.
    fn adopt_stated(&mut self, delimiter: u8, is_skipped: bool) -> Result<(), Ambiguity> {
        if std::mem::take(&mut self.guesses_delimiter) {
            self.layout.syntax = FieldSyntax::Csv(delimiter);
        } else if self.layout.syntax.delimiter() != Some(delimiter) && !is_skipped {
            if self.plan.splits_fields() {
                return Err(Ambiguity::OverruledDelimiter(delimiter));
            }
            self.warn(Doubt::OverruledDelimiter(delimiter));
        }
        Ok(())
    }
}

/// Returns the number of delimited fields in `line`. Returns `None` if the layout has no delimiter,
/// a quote is left open, or the number depends on whether quotes are interpreted.
fn certain_width(layout: RecordLayout, line: &[u8]) -> Option<usize> {
    let syntax = FieldSyntax::Csv(layout.syntax.delimiter()?);
    let (quoted, width) = (RecordLayout { syntax, ..layout }, layout.width(line).all);
    let mut splitter = Splitter::new(quoted, None);
    splitter.find_end(line);
    splitter.find_end(&[layout.terminator])?;
    (quoted.width(line).all == width).then_some(width)
}

/// Returns the content of the last non-empty line of `preamble`, or an empty slice if it has none.
pub fn last_line(layout: RecordLayout, preamble: &[u8]) -> &[u8] {
    let lines = preamble.split_inclusive(|&byte| byte == layout.terminator);
    let mut contents = lines.map(|line| layout.content(line));
    contents
        .rfind(|line| !layout.has_no_values(line))
        .unwrap_or_default()
}
