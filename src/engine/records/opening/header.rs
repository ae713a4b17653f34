//! Frames the header, and finds the delimiter and quoting that it shows. For masking, a table
//! without a header has its first row framed in the same way, to learn its width.

use super::{Opening, OpeningStage, OpeningStep, last_line};
use crate::engine::records::column_names::ColumnNames;
use crate::engine::records::framing::Splitter;
use crate::engine::records::{Ambiguity, Doubt, FieldSyntax, RecordError, RecordLayout, Schema};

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
                    self.gained_terminator = true;
                    Ok(OpeningStep::Again)
                }
            };
        }
        let guessed = self.guess_layout(record);
        if layout.has_header
            && self.plan.is_tabular()
            && end.is_some()
            && guessed.is_empty_row(record)
        {
            self.pass_empty_row(length)?;
            self.stage = OpeningStage::Preamble;
            return Ok(OpeningStep::Again);
        }
        if guessed != layout {
            // Quotes after this delimiter open fields, so the header may end elsewhere.
            (self.layout, self.guesses_delimiter) = (guessed, false);
            self.frame_header();
            return Ok(OpeningStep::Again);
        }
        // The header would swallow rows, and be printed as if they were a sample.
        if layout.terminator == b'\n' && self.has_bare_return(record) {
            return Err(RecordError::MixedLineEnds);
        }
        self.refuse_rival_delimiter(record)?;
        let is_irregular =
            end.ok_or(RecordError::StrayQuote)?.irregular && !self.plan.quotes_are_text;
        self.layout = self.settle_padding(layout, layout.content(record));
        match layout.has_header {
            true => self.take_header(length, is_irregular),
            false => self.take_first_row(length),
        }
        .map(|schema| OpeningStep::Done(Box::new(schema)))
    }

    /// The row stays where it is, to be read as a record.
    fn take_first_row(&mut self, length: usize) -> Result<Schema, RecordError> {
        let (layout, row) = (self.layout, &self.held[self.taken..][..length]);
        let mut schema = Schema::new(self.plan, layout, None)?;
        schema.row_width = Some(layout.width(layout.content(row)).all);
        // A header that was skipped, to give columns by number, may come again in another order.
        schema.watch_for(last_line(layout, &self.passed.heading.preamble));
        if self.gained_terminator {
            // Under `-z`, an input of ordinary lines has no NUL, and would be taken for one row.
            self.refuse_other_terminator(&row[..length - 1])?;
            self.held.pop();
        }
        Ok(schema)
    }

    fn take_header(&mut self, length: usize, is_irregular: bool) -> Result<Schema, RecordError> {
        let (plan, layout) = (self.plan, self.layout);
        let header = self.held[self.taken..][..length].to_vec();
        if plan.masks() {
            self.refuse_other_terminator(&header[..length - 1])?;
            check_masked_header(layout, layout.content(&header), is_irregular)?;
        } else if is_irregular {
            self.warn(Doubt::Quoting);
        }
        let mut schema = Schema::new(plan, layout, Some(&header));
        // A name that is found only within quotes shows that the values are quoted too.
        if let (Err(_), FieldSyntax::Delimited(delimiter)) = (&schema, layout.syntax)
            && !plan.format.joins_lines()
            && !plan.quotes_are_text
        {
            let syntax = FieldSyntax::Csv(delimiter);
            schema = Schema::new(plan, RecordLayout { syntax, ..layout }, Some(&header)).or(schema);
        }
        let schema = schema?;
        if !plan.names_a_field() && !plan.copies() && self.follows_commented_header(&schema) {
            return Err(Ambiguity::CommentedHeader.into());
        }
        self.pass(length, false);
        self.passed.heading.header = Some(header);
        Ok(schema)
    }

    /// Whether the last comment may be the true header, as `#CHROM` is in VCF.
    fn follows_commented_header(&self, schema: &Schema) -> bool {
        // Prose often has a comma or two.
        const LEAST_COLUMNS: usize = 4;
        let (layout, format) = (schema.layout, &self.plan.format);
        let last = last_line(layout, &self.passed.heading.preamble);
        self.passed.lines > format.skip_lines
            && (format.comment.as_ref()).is_some_and(|prefix| last.starts_with(prefix))
            && schema.header_width.is_some_and(|header| {
                header.filled >= LEAST_COLUMNS && header.filled == layout.width(last).filled
            })
    }
}

/// The header is copied in the clear, and says where every masked value is.
fn check_masked_header(
    layout: RecordLayout,
    text: &[u8],
    is_irregular: bool,
) -> Result<(), RecordError> {
    let names = ColumnNames::of(layout, text);
    let delimiters_in_a_row = (names.iter().count().saturating_sub(1)).max(1);
    let holds_a_row = |name: &[u8]| {
        let later_lines = name.iter().skip_while(|&&byte| byte != layout.terminator);
        let delimiters = later_lines.filter(|&&byte| Some(byte) == layout.syntax.delimiter());
        delimiters.count() >= delimiters_in_a_row
    };
    if is_irregular {
        Err(Ambiguity::FieldEnds.into())
    } else if layout.syntax == FieldSyntax::Blanks && text.contains(&b'\t') {
        Err(Ambiguity::TabsInHeader.into())
    } else if names.iter().any(holds_a_row) {
        Err(RecordError::RowInHeader)
    } else {
        Ok(())
    }
}
