//! Tells the lines of a preamble from the header, or from the first record.

use memchr::memchr;

use super::{LOOK_AHEAD, Opening, OpeningStep, other_delimiter};
use crate::engine::records::{Doubt, FieldSyntax, RecordError, RecordLayout, Schema};
use crate::engine::text::strip_utf8_mark;

impl Opening<'_> {
    pub(super) fn read_preamble_line(&mut self) -> Result<OpeningStep, RecordError> {
        let (format, layout) = (&self.plan.format, self.layout);
        let rest = &self.held[self.taken..];
        let end = memchr(layout.terminator, &rest[self.seen..]).map(|end| self.seen + end);
        self.seen = end.unwrap_or(rest.len());
        let (is_whole, is_short) = (end.is_some() || self.ended, self.seen <= LOOK_AHEAD);
        if !is_whole && is_short {
            return Ok(OpeningStep::Wait);
        }
        let length = self.seen + usize::from(end.is_some());
        let line = &rest[..self.seen.min(LOOK_AHEAD)];
        let line = strip_utf8_mark(line);
        let line = (line
            .strip_suffix(b"\r")
            .filter(|_| layout.terminator == b'\n'))
        .unwrap_or(line);

        let stated = stated_delimiter(line, layout);
        let is_title = self.passed.lines < format.skip_lines;
        // Without a header, a first `""` shows a table of one column.
        let is_empty = is_short
            && layout.has_no_values(line)
            && (layout.has_header || !layout.is_one_empty_value(line));
        let is_comment = format.comment.as_ref().is_some_and(|prefix| {
            line.starts_with(prefix) || is_empty && !self.passed.heading.preamble.is_empty()
        });
        if is_title || is_comment || stated.is_some() {
            if let Some(delimiter) = stated {
                self.adopt_stated(delimiter);
            }
            self.check_preamble(self.seen)?;
            if !is_whole {
                return Ok(OpeningStep::Wait);
            }
            self.pass(length, true);
        } else if is_empty && layout.lines_per_record == 1 && self.plan.is_tabular() {
            self.pass_empty_row(length)?;
        } else if layout.has_header {
            self.frame_header();
        } else {
            let mut schema = Schema::new(self.plan, layout, None)?;
            schema.is_one_column = layout.syntax.is_csv() && layout.width(line).all == 1;
            if let Some(doubt) = self.doubt_first_record(line, is_short) {
                self.warn(doubt);
            }
            return Ok(OpeningStep::Done(schema));
        }
        Ok(OpeningStep::Again)
    }

    /// `line` begins the first record, and is the whole of its line if it `is_short`.
    fn doubt_first_record(&self, line: &[u8], is_short: bool) -> Option<Doubt> {
        if self.layout.syntax == FieldSyntax::JsonLines && !self.plan.format.joins_lines() {
            let is_other_text = match line.trim_ascii() {
                [b'[', b'{', ..] | [b'#' | b'/' | b'`', ..] => true,
                [.., b'[' | b'{' | b','] => is_short,
                _ => false,
            };
            return is_other_text.then_some(Doubt::NotJsonLines);
        }
        let matters = self.guesses_delimiter && self.plan.splits_fields();
        matters
            .then(|| other_delimiter(line))?
            .map(Doubt::OtherDelimiter)
    }

    fn adopt_stated(&mut self, delimiter: u8) {
        if std::mem::take(&mut self.guesses_delimiter) {
            self.layout.syntax = FieldSyntax::Csv(delimiter);
        } else if self.layout.syntax.delimiter() != Some(delimiter) {
            self.warn(Doubt::OverruledDelimiter(delimiter));
        }
    }
}

/// The delimiter that Excel's `sep=;` line states. Without `--csv` only the flag's own counts.
fn stated_delimiter(line: &[u8], layout: RecordLayout) -> Option<u8> {
    let line = match line {
        [b'"', inside @ .., b'"'] => inside,
        _ => line,
    };
    let (&delimiter, prefix) = line.split_last()?;
    let fits = match layout.syntax {
        FieldSyntax::Csv(_) => {
            (delimiter.is_ascii_punctuation() || matches!(delimiter, b'\t' | b' '))
                && delimiter != b'"'
                && Some(delimiter) != layout.escape
        }
        syntax => syntax.delimiter() == Some(delimiter),
    };
    (fits && prefix.eq_ignore_ascii_case(b"sep=")).then_some(delimiter)
}
