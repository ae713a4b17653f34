//! Tells the lines of a preamble from the header, or from the first record.

use memchr::memchr;

use super::delimiter::{other_delimiter, pads_delimiters, rival_delimiter, stated_delimiter};
use super::{LOOK_AHEAD, Opening, OpeningStep};
use crate::engine::records::framing::Splitter;
use crate::engine::records::{Ambiguity, Doubt, FieldSyntax, RecordError, RecordLayout, Schema};
use crate::engine::text::strip_utf8_mark;

impl Opening<'_> {
    pub(super) fn read_preamble_line(&mut self) -> Result<OpeningStep, RecordError> {
        let (plan, format, layout) = (self.plan, &self.plan.format, self.layout);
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
        let guessed = self.guess_layout(line);
        // Without a header, a first `""` shows a table of one column.
        let is_empty = is_short
            && guessed.has_no_values(line)
            && (layout.has_header || !layout.is_one_empty_value(line));
        let is_comment = format.comment.as_ref().is_some_and(|prefix| {
            line.starts_with(prefix) || is_empty && !self.passed.heading.preamble.is_empty()
        });
        if is_title || is_comment || stated.is_some() {
            self.check_preamble(self.seen)?;
            if !is_whole {
                return Ok(OpeningStep::Wait);
            }
            self.refuse_other_terminator(&rest[..self.seen])?;
            if let Some(delimiter) = stated {
                self.adopt_stated(delimiter, is_title)?;
            }
            self.pass(length, true);
        } else if is_empty && layout.lines_per_record == 1 && plan.is_tabular() {
            self.pass_empty_row(length)?;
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

    /// The layout, with the delimiter that `record` shows if the flags have left that open.
    pub(super) fn guess_layout(&self, record: &[u8]) -> RecordLayout {
        let other = self.guesses_delimiter.then(|| other_delimiter(record));
        let syntax = other.flatten().map_or(self.layout.syntax, FieldSyntax::Csv);
        RecordLayout {
            syntax,
            ..self.layout
        }
    }

    /// `layout`, set to trim if the first row shows that blanks belong to the delimiter, and the run
    /// has a value that this changes.
    pub(super) fn settle_padding(&self, layout: RecordLayout, first_row: &[u8]) -> RecordLayout {
        let plan = self.plan;
        let matters = plan.masks() || plan.fields.iter().any(|field| field.is_compared);
        let trims =
            layout.trims || matters && !plan.keeps_padding && pads_delimiters(layout, first_row);
        RecordLayout { trims, ..layout }
    }

    /// A field that is found by name settles the delimiter, and a run without fields needs none.
    pub(super) fn refuse_rival_delimiter(&self, record: &[u8]) -> Result<(), Ambiguity> {
        let matters =
            self.guesses_delimiter && self.plan.splits_fields() && !self.plan.names_a_field();
        let rival = matters.then(|| rival_delimiter(record)).flatten();
        rival.map_or(Ok(()), |rival| Err(Ambiguity::Delimiter(rival)))
    }

    /// Whether the first `line` can be a record, given what comes `after` it. `None` until that is
    /// known. `line` is the whole of its line if it `is_short`.
    fn is_json_lines(&self, line: &[u8], is_short: bool, after: &[u8]) -> Option<bool> {
        match line.trim_ascii() {
            [b'#' | b'/' | b'`', ..] => Some(false),
            [.., b'[' | b'{' | b','] if is_short => Some(false),
            // An array of objects is a record if others follow, and else a whole document.
            [b'[', items @ ..]
                if items.trim_ascii_start().starts_with(b"{") && !self.plan.copies() =>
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

    /// A line that `--skip-lines` passes over contradicts no flag.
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

/// How many delimited fields a line has, unless its quotes leave that in doubt.
fn certain_width(layout: RecordLayout, line: &[u8]) -> Option<usize> {
    let syntax = FieldSyntax::Csv(layout.syntax.delimiter()?);
    let (quoted, width) = (RecordLayout { syntax, ..layout }, layout.width(line).all);
    let mut splitter = Splitter::new(quoted, None);
    splitter.find_end(line);
    splitter.find_end(&[layout.terminator])?;
    (quoted.width(line).all == width).then_some(width)
}

/// The content of the last line of a preamble that is not empty.
pub fn last_line(layout: RecordLayout, preamble: &[u8]) -> &[u8] {
    let lines = preamble.split_inclusive(|&byte| byte == layout.terminator);
    let mut contents = lines.map(|line| layout.content(line));
    contents
        .rfind(|line| !layout.has_no_values(line))
        .unwrap_or_default()
}
