//! [`InputChecks`]: the checks that span all the inputs of a run.
//!
//! Every input must have the same header, delimiter and terminator as the first. The first rows of
//! the run are also compared with the header, to catch a title that was mistaken for it.

use std::mem::{Discriminant, discriminant};

use super::opening::{last_line, other_delimiter};
use super::repeats::HeaderMatch;
use super::{
    Ambiguity, Doubt, FieldSyntax, FirstRows, Heading, ReadError, ReadPlan, ReadPurpose,
    RecordError, RecordLayout, RecordWarning, Schema, Warn,
};

/// How many rows are compared with the header. If it is really a title, that shows early.
const SURVEYED_ROWS: usize = 1000;

/// Within this many rows of the header, any wider row suggests that the header is a title.
const ROWS_BELOW_A_TITLE: usize = 3;

/// The state that a run keeps across its inputs: the first heading and layout, which later inputs
/// must match, and the kinds of warning that have been reported.
pub struct InputChecks {
    heading: Heading,
    /// The layout of the first input that had a header or a record.
    layout: Option<RecordLayout>,
    /// When masking tables without a header, the width of the first one.
    row_width: Option<usize>,
    guesses_delimiter: bool,
    /// Whether a field was found by name, so that the header cannot be a title.
    is_header_proven: bool,
    /// How many more rows [`Self::check_rows`] will check.
    rows_left: usize,
    warned: Vec<Discriminant<Doubt>>,
}

/// The parts of an input's heading that no earlier input supplied, and that should be written.
#[derive(Default)]
pub struct NewHeading<'a> {
    pub preamble: Option<&'a [u8]>,
    pub header: Option<&'a [u8]>,
}

impl InputChecks {
    pub fn new(plan: &ReadPlan) -> Self {
        Self {
            heading: Heading::default(),
            layout: None,
            row_width: None,
            guesses_delimiter: plan.format.guesses_delimiter,
            is_header_proven: plan.names_a_field(),
            rows_left: if plan.copies_input() {
                0
            } else {
                SURVEYED_ROWS
            },
            warned: Vec::new(),
        }
    }

    pub fn layout(&self) -> Option<RecordLayout> {
        self.layout
    }

    pub fn into_heading(self) -> Heading {
        self.heading
    }

    /// Checks the start of one input against the earlier inputs, and reports its warnings. Returns
    /// the parts of its heading that are new. A preamble is new only if no preamble, header or
    /// record came before it.
    pub fn note<'b, E>(
        &mut self,
        first_rows: &'b FirstRows,
        warn: Warn,
    ) -> Result<NewHeading<'b>, ReadError<E>> {
        let (passed, mut new_heading) = (&first_rows.passed, NewHeading::default());
        for &warning in &passed.warnings {
            self.warn(warning, warn);
        }
        let Heading { preamble, header } = &passed.heading;
        if self.layout.is_none() && self.heading.preamble.is_empty() && !preamble.is_empty() {
            self.heading.preamble.clone_from(preamble);
            new_heading.preamble = Some(preamble);
        }
        let Some(schema) = &first_rows.schema else {
            return Ok(new_heading);
        };
        let layout = schema.layout;
        let line = passed.lines + 1 - header.as_ref().map_or(0, |it| layout.count_lines(it));
        self.check_layout(schema).map_err(|error| error.at(line))?;
        match header {
            Some(header) => {
                let is_first =
                    self.heading.note_header(header, layout).map_err(|error| {
                        match schema.purpose {
                            ReadPurpose::Select => error,
                            ReadPurpose::Search | ReadPurpose::Mask => RecordError::HeaderChanged,
                        }
                    });
                new_heading.header = is_first.map_err(|error| error.at(line))?.then_some(header);
            }
            None => self.check_columns(schema).map_err(|error| error.at(line))?,
        }
        Ok(new_heading)
    }

    /// Checks that this input has the same delimiter and terminator as the first. Records are
    /// copied byte for byte, so inputs that differ would not combine into one output.
    fn check_layout(&mut self, schema: &Schema) -> Result<(), RecordError> {
        let form = |layout: RecordLayout| (layout.syntax.delimiter(), layout.terminator);
        let is_alike = form(*self.layout.get_or_insert(schema.layout)) == form(schema.layout);
        is_alike.then_some(()).ok_or(RecordError::MixedInputs)
    }

    /// When masking by column number, checks that this input seems to have the same columns as the
    /// first: the same width, and the same names in any header that was skipped as preamble.
    fn check_columns(&mut self, schema: &Schema) -> Result<(), RecordError> {
        let (ReadPurpose::Mask, Some(found)) = (schema.purpose, schema.row_width) else {
            return Ok(());
        };
        let expected = *self.row_width.get_or_insert(found);
        let first_names = last_line(schema.layout, &self.heading.preamble);
        match schema.repeats.as_ref().map(|it| it.compare(first_names)) {
            Some(HeaderMatch::Changed) => Err(RecordError::HeaderChanged),
            _ if found != expected => Err(Ambiguity::Width { found, expected }.into()),
            _ => Ok(()),
        }
    }

    /// Checks the first rows of the run for one that is wider than the header, which suggests that
    /// the header is really a title. `records` start on line `line`. An error is returned with the
    /// index of the offending record.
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
        // A title has no delimiter to detect, so detect it from the first rows instead.
        if is_early && self.guesses_delimiter && header.all == 1 && !self.is_header_proven {
            layout.syntax = other_delimiter(text).map_or(layout.syntax, FieldSyntax::Csv);
        }
        let (found, expected) = (layout.width(text).filled, header.filled);
        // Stray or unparsed quotes would explain the width, and they have their own message.
        let has_unparsed_quotes =
            || !layout.syntax.is_csv() && !schema.quotes_are_text && text.contains(&b'"');
        if found <= expected || layout.has_stray_quotes(record) || has_unparsed_quotes() {
            return Ok(None);
        }
        // A spreadsheet pads a title with empty fields.
        let may_be_title = expected == 1 || is_early && found > header.all;
        if may_be_title && !self.is_header_proven {
            return Err(Ambiguity::Title { found, expected });
        }
        // If columns are in use, the audit rejects or skips a wide row, so no warning is needed.
        let is_harmless = found <= header.all || schema.width_limit().is_none();
        Ok(is_harmless.then_some(Doubt::NarrowHeader { found, expected }))
    }

    pub(super) fn has_warned(&self, doubt: Doubt) -> bool {
        self.warned.contains(&discriminant(&doubt))
    }

    /// Reports `warning`, unless one of the same kind has already been reported.
    pub(super) fn warn(&mut self, warning: RecordWarning, warn: Warn) {
        if !self.has_warned(warning.doubt) {
            self.warned.push(discriminant(&warning.doubt));
            warn(warning);
        }
    }
}
