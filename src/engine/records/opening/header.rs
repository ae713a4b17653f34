//! Finds the header, and the delimiter and quoting that it shows.

use super::{Opening, OpeningStage, OpeningStep};
use crate::engine::records::framing::Splitter;
use crate::engine::records::returns::BareReturns;
use crate::engine::records::{Doubt, FieldSyntax, RecordError, RecordLayout, Schema};
use crate::engine::text::strip_utf8_mark;

impl Opening<'_> {
    pub(super) fn frame_header(&mut self) {
        (self.stage, self.seen) = (OpeningStage::Header(Splitter::new(self.layout, None)), 0);
    }

    pub(super) fn read_header(&mut self) -> Result<OpeningStep, RecordError> {
        let OpeningStage::Header(splitter) = &mut self.stage else {
            return Ok(OpeningStep::Again);
        };
        let (layout, rest) = (self.layout, &self.held[self.taken..]);
        let end = splitter.find_end(&rest[self.seen..]);
        let broken = splitter.broken_at().map(|at| at + 1);
        let found = end.map(|end| end.length).or(broken);
        let length = found.map_or(rest.len(), |length| self.seen + length);
        let (record, limit) = (&rest[..length], self.plan.max_record);
        if length - 1 > limit {
            return Err(RecordError::RecordTooLong { limit });
        }
        if found.is_none() {
            self.seen = length;
            return match record.last() {
                _ if !self.ended => Ok(OpeningStep::Wait),
                Some(&last) if last == layout.terminator => Err(splitter.unfinished()),
                _ => {
                    self.held.push(layout.terminator);
                    Ok(OpeningStep::Again)
                }
            };
        }
        let other = other_delimiter(record).filter(|_| self.guesses_delimiter);
        let guessed = RecordLayout {
            syntax: other.map_or(layout.syntax, FieldSyntax::Csv),
            ..layout
        };
        if self.plan.is_tabular() && end.is_some() && guessed.is_empty_row(record) {
            self.pass_empty_row(length)?;
            self.stage = OpeningStage::Preamble;
            return Ok(OpeningStep::Again);
        }
        if other.is_some() {
            // Quotes after this delimiter open fields, so the header may end elsewhere.
            (self.layout, self.guesses_delimiter) = (guessed, false);
            self.frame_header();
            return Ok(OpeningStep::Again);
        }
        let mut returns = BareReturns::new(layout.syntax.is_csv());
        returns.scan(record);
        match end {
            // The header would swallow rows, and be printed as if they were a sample.
            _ if layout.terminator == b'\n' && returns.found() => Err(RecordError::MixedLineEnds),
            Some(end) => self
                .take_header(length, end.irregular)
                .map(OpeningStep::Done),
            None => Err(RecordError::StrayQuote),
        }
    }

    fn take_header(&mut self, length: usize, irregular: bool) -> Result<Schema, RecordError> {
        let (plan, layout) = (self.plan, self.layout);
        let header = self.held[self.taken..][..length].to_vec();
        let mut schema = Schema::new(plan, layout, Some(&header));
        // A name that is found only within quotes shows that the values are quoted too.
        if let (Err(_), FieldSyntax::Delimited(delimiter)) = (&schema, layout.syntax)
            && !plan.format.joins_lines()
        {
            let syntax = FieldSyntax::Csv(delimiter);
            schema = Schema::new(plan, RecordLayout { syntax, ..layout }, Some(&header)).or(schema);
        }
        match irregular {
            true if plan.strict => return Err(RecordError::DoubtfulQuoting),
            true => self.warn(Doubt::Quoting),
            false => {}
        }
        let schema = schema?;
        if self.follows_commented_header(&schema) {
            self.warn(Doubt::CommentedHeader);
        }
        self.pass(length, false);
        self.passed.heading.header = Some(header);
        Ok(schema)
    }

    /// Whether the last comment may be the true header, as `#CHROM` is in VCF.
    fn follows_commented_header(&self, schema: &Schema) -> bool {
        // Prose often has a comma or two.
        const LEAST_COLUMNS: usize = 4;
        let (layout, preamble) = (schema.layout, &self.passed.heading.preamble);
        let mut lines = preamble.split_inclusive(|&byte| byte == layout.terminator);
        let last = layout.content(lines.next_back().unwrap_or_default());
        (self.plan.format.comment.as_ref()).is_some_and(|prefix| last.starts_with(prefix))
            && schema.header_width.is_some_and(|header| {
                header.filled >= LEAST_COLUMNS && header.filled == layout.width(last).filled
            })
    }
}

/// The commoner of semicolon and tab, in a CSV record that has no comma outside quotes.
pub fn other_delimiter(record: &[u8]) -> Option<u8> {
    let record = strip_utf8_mark(record);
    let outside_quotes = || record.split(|&byte| byte == b'"').step_by(2).flatten();
    let count = |wanted: u8| outside_quotes().filter(|&&byte| byte == wanted).count();
    let (count, delimiter) = (count(b'\t'), b'\t').max((count(b';'), b';'));
    (count > 0 && outside_quotes().all(|&byte| byte != b',')).then_some(delimiter)
}
