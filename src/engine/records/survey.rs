//! What the inputs of one run must agree on, and what the run has already warned of.

use std::mem::{Discriminant, discriminant};

use super::opening::{last_line, other_delimiter};
use super::repeats::Likeness;
use super::{
    Ambiguity, Doubt, FieldSyntax, FirstRows, Heading, ReadError, ReadPlan, ReadPurpose,
    RecordError, RecordLayout, RecordWarning, Schema, Warn,
};

/// A title that was taken for the header shows it soon.
const SURVEYED_ROWS: usize = 1000;

const ROWS_BELOW_A_TITLE: usize = 3;

pub struct Survey {
    heading: Heading,
    /// Of the first input with a header or a record.
    layout: Option<RecordLayout>,
    row_width: Option<usize>,
    guesses_delimiter: bool,
    /// Whether a field was found by name, so that the header cannot be a title.
    is_header_proven: bool,
    rows_left: usize,
    warned: Vec<Discriminant<Doubt>>,
}

/// The parts of an input's heading that the run has not had yet, and so is to write.
#[derive(Default)]
pub struct News<'a> {
    pub preamble: Option<&'a [u8]>,
    pub header: Option<&'a [u8]>,
}

impl Survey {
    pub fn new(plan: &ReadPlan) -> Self {
        Self {
            heading: Heading::default(),
            layout: None,
            row_width: None,
            guesses_delimiter: plan.format.guesses_delimiter,
            is_header_proven: plan.names_a_field(),
            rows_left: if plan.copies() { 0 } else { SURVEYED_ROWS },
            warned: Vec::new(),
        }
    }

    pub fn layout(&self) -> Option<RecordLayout> {
        self.layout
    }

    pub fn into_heading(self) -> Heading {
        self.heading
    }

    /// Takes note of how one input begins. A preamble counts only if nothing has come before it.
    pub fn note<'b, E>(
        &mut self,
        body: &'b FirstRows,
        warn: Warn,
    ) -> Result<News<'b>, ReadError<E>> {
        let (passed, mut news) = (&body.passed, News::default());
        for &warning in &passed.warnings {
            self.warn(warning, warn);
        }
        let Heading { preamble, header } = &passed.heading;
        if self.layout.is_none() && self.heading.preamble.is_empty() && !preamble.is_empty() {
            self.heading.preamble.clone_from(preamble);
            news.preamble = Some(preamble);
        }
        let Some(schema) = &body.schema else {
            return Ok(news);
        };
        let layout = schema.layout;
        let line = passed.lines + 1 - header.as_ref().map_or(0, |it| layout.count_lines(it));
        self.check_layout(schema, warn)
            .map_err(|error| error.at(line))?;
        match header {
            Some(header) => {
                let is_first =
                    self.heading.note_header(header, layout).map_err(|error| {
                        match schema.purpose {
                            ReadPurpose::Select => error,
                            ReadPurpose::Search | ReadPurpose::Mask => RecordError::HeaderChanged,
                        }
                    });
                news.header = is_first.map_err(|error| error.at(line))?.then_some(header);
            }
            None => self.check_columns(schema).map_err(|error| error.at(line))?,
        }
        Ok(news)
    }

    /// Records are copied byte for byte, so tables that are saved differently would not make one.
    fn check_layout(&mut self, schema: &Schema, warn: Warn) -> Result<(), RecordError> {
        let form = |layout: RecordLayout| (layout.syntax.delimiter(), layout.terminator);
        if form(*self.layout.get_or_insert(schema.layout)) == form(schema.layout) {
            Ok(())
        } else if schema.is_tabular {
            Err(RecordError::MixedInputs)
        } else {
            let doubt = Doubt::MixedLineEnds;
            self.warn(RecordWarning { line: 1, doubt }, warn);
            Ok(())
        }
    }

    /// Columns that are masked by number must be the same in every input, as far as that shows.
    fn check_columns(&mut self, schema: &Schema) -> Result<(), RecordError> {
        let (ReadPurpose::Mask, Some(found)) = (schema.purpose, schema.row_width) else {
            return Ok(());
        };
        let expected = *self.row_width.get_or_insert(found);
        let first_names = last_line(schema.layout, &self.heading.preamble);
        match schema.repeats.as_ref().map(|it| it.compare(first_names)) {
            Some(Likeness::Changed) => Err(RecordError::HeaderChanged),
            _ if found != expected => Err(Ambiguity::Width { found, expected }.into()),
            _ => Ok(()),
        }
    }

    /// Looks among the run's first rows for one that is wider than the header, which may then be a
    /// title. `records` start at `line`, and an error comes with the index of its record.
    pub fn check_rows<'r>(
        &mut self,
        schema: &Schema,
        records: impl Iterator<Item = &'r [u8]>,
        mut line: u64,
        warn: Warn,
    ) -> Result<(), (usize, RecordError)> {
        for (index, record) in records.take(self.rows_left).enumerate() {
            self.rows_left -= 1;
            let doubt = self.check_row(schema, record);
            if let Some(doubt) = doubt.map_err(|it| (index, it.into()))? {
                self.warn(RecordWarning { line, doubt }, warn);
            }
            line += schema.layout.count_lines(record);
        }
        Ok(())
    }

    fn check_row(&self, schema: &Schema, record: &[u8]) -> Result<Option<Doubt>, Ambiguity> {
        let (Some(header), mut layout) = (schema.header_width, schema.layout) else {
            return Ok(None);
        };
        let text = schema.fields_text(layout.content(record));
        let is_early = self.rows_left + ROWS_BELOW_A_TITLE >= SURVEYED_ROWS;
        // A title has no delimiter to guess from, so the first rows must show it.
        if is_early && self.guesses_delimiter && header.all == 1 && !self.is_header_proven {
            layout.syntax = other_delimiter(text).map_or(layout.syntax, FieldSyntax::Csv);
        }
        let (found, expected) = (layout.width(text).filled, header.filled);
        // Quotes that are stray or not read have a message of their own, and explain the width.
        let has_unread_quotes =
            || !layout.syntax.is_csv() && !schema.quotes_are_text && text.contains(&b'"');
        if found <= expected || layout.has_stray_quotes(record) || has_unread_quotes() {
            return Ok(None);
        }
        // A spreadsheet pads a title with empty fields.
        let may_be_title = expected == 1 || is_early && found > header.all;
        if may_be_title && !self.is_header_proven {
            return Err(Ambiguity::Title { found, expected });
        }
        // The audit refuses or skips a wide row whose fields are in use.
        let is_harmless = found <= header.all || schema.most_columns().is_none();
        Ok(is_harmless.then_some(Doubt::NarrowHeader { found, expected }))
    }

    pub(super) fn has_warned(&self, doubt: Doubt) -> bool {
        self.warned.contains(&discriminant(&doubt))
    }

    pub(super) fn warn(&mut self, warning: RecordWarning, warn: Warn) {
        if !self.has_warned(warning.doubt) {
            self.warned.push(discriminant(&warning.doubt));
            warn(warning);
        }
    }
}
