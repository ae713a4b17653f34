//! The opening's last stage: finds the end of the header, detects its delimiter and quoting, and
//! builds the [`Schema`]. When masking a table that has no header, the first row is parsed in the
//! same way, to learn its width.

use super::{Opening, OpeningStage, OpeningStep, last_line};
use crate::engine::data::records::column_names::ColumnNames;
use crate::engine::data::records::framing::Splitter;
use crate::engine::data::records::{
    Ambiguity, Doubt, FieldSyntax, RecordError, RecordLayout, Schema,
};

impl Opening<'_> {
    /// Starts, or restarts, the search for the end of the header with the current layout.
    pub(super) fn frame_header(&mut self) {
        (self.stage, self.searched) = (OpeningStage::Header(Splitter::new(self.layout, None)), 0);
    }

    pub(super) fn read_header(&mut self) -> Result<OpeningStep, RecordError> {
        let OpeningStage::Header(splitter) = &mut self.stage else {
            return Ok(OpeningStep::Again);
        };
        let (layout, rest) = (self.layout, &self.buffer[self.cursor..]);
        let end = splitter.find_end(&rest[self.searched..]);
        let broken = splitter.broken_at().map(|at| at + 1);
        let found = end.map(|end| end.length).or(broken);
        let length = found.map_or(rest.len(), |length| self.searched + length);
        let (record, limit) = (&rest[..length], self.plan.max_record);
        if length - 1 > limit {
            return Err(RecordError::RecordTooLong { limit });
        }
        if found.is_none() {
            self.searched = length;
            return match record.last() {
                _ if !self.ended => Ok(OpeningStep::Wait),
                Some(&last) if last == layout.terminator => Err(splitter.unfinished()),
                _ => {
                    self.buffer.push(layout.terminator);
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
            self.consume_empty_row(length)?;
            self.stage = OpeningStage::Preamble;
            return Ok(OpeningStep::Again);
        }
        if guessed != layout {
            // With the new delimiter, different quotes open fields, so the header may end
            // elsewhere.
            (self.layout, self.guesses_delimiter) = (guessed, false);
            self.frame_header();
            return Ok(OpeningStep::Again);
        }
        // If a bare CR is really a line ending, this "header" includes data rows, which would be
        // printed as if they had been sampled.
        if layout.terminator == b'\n' && self.has_bare_cr(record) {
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

    /// Builds the schema from the first row of a table without a header. The row is not consumed,
    /// so it is read again as a record.
    fn take_first_row(&mut self, length: usize) -> Result<Schema, RecordError> {
        let (layout, row) = (self.layout, &self.buffer[self.cursor..][..length]);
        let mut schema = Schema::new(self.plan, layout, None)?;
        schema.row_width = Some(layout.width(layout.content(row)).all);
        // The user may have skipped the header in order to give columns by number. Watch for it
        // anyway, since it may appear again with its columns in another order.
        schema.watch_for_header(last_line(layout, &self.consumed.heading.preamble));
        if self.gained_terminator {
            // With `-z`, newline-terminated input has no NUL, and would be mistaken for a single
            // row.
            self.refuse_other_terminator(&row[..length - 1])?;
            self.buffer.pop();
        }
        Ok(schema)
    }

    /// Consumes the header, which is the next `length` bytes, and builds the schema from it.
    fn take_header(&mut self, length: usize, is_irregular: bool) -> Result<Schema, RecordError> {
        let (plan, layout) = (self.plan, self.layout);
        let header = self.buffer[self.cursor..][..length].to_vec();
        if plan.masks() {
            self.refuse_other_terminator(&header[..length - 1])?;
            check_masked_header(layout, layout.content(&header), is_irregular)?;
        } else if is_irregular {
            self.warn(Doubt::Quoting);
        }
        let mut schema = Schema::new(plan, layout, Some(&header));
        // If a name is found only once its quotes are removed, the values are quoted too, so read
        // the input as CSV.
        if let (Err(_), FieldSyntax::Delimited(delimiter)) = (&schema, layout.syntax)
            && !plan.format.joins_lines()
            && !plan.quotes_are_text
        {
            let syntax = FieldSyntax::Csv(delimiter);
            schema = Schema::new(plan, RecordLayout { syntax, ..layout }, Some(&header)).or(schema);
        }
        let schema = schema?;
        if !plan.names_a_field() && !plan.copies_input() && self.follows_commented_header(&schema) {
            return Err(Ambiguity::CommentedHeader.into());
        }
        self.consume(length, false);
        self.consumed.heading.header = Some(header);
        Ok(schema)
    }

    /// Whether the last comment line may be the real header, like `#CHROM` in a VCF file. That is
    /// assumed if it has as many fields as the supposed header.
    fn follows_commented_header(&self, schema: &Schema) -> bool {
        // Ordinary comments often have a comma or two, so a match on fewer columns proves nothing.
        const MIN_COLUMNS: usize = 4;
        let (layout, format) = (schema.layout, &self.plan.format);
        let last = last_line(layout, &self.consumed.heading.preamble);
        self.consumed.lines > format.skip_lines
            && (format.comment.as_ref()).is_some_and(|prefix| last.starts_with(prefix))
            && schema.header_width.is_some_and(|header| {
                header.filled >= MIN_COLUMNS && header.filled == layout.width(last).filled
            })
    }
}

/// Rejects a header that could make masking leak data. The header is copied to the output unmasked,
/// and it determines which columns are masked, so it must have only one reading.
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
