//! What the inputs of one run must agree on, and what the run has already warned of.

use std::mem::{Discriminant, discriminant};
use std::ops::ControlFlow;

use super::fields::columns::{Width, leaves_quote_open};
use super::framing::Splitter;
use super::opening::other_delimiter;
use super::schema::Field;
use super::{
    Doubt, FieldSyntax, FirstRows, Heading, ReadError, ReadPlan, RecordError, RecordLayout,
    RecordWarning, Schema, Warn,
};

/// A table that is misread shows it soon, and looking at every row would halve the speed.
const SURVEYED_ROWS: usize = 1000;

const ROWS_BELOW_A_TITLE: usize = 3;

pub struct Survey {
    heading: Heading,
    /// Of the first input with a header or a record.
    layout: Option<RecordLayout>,
    guesses_delimiter: bool,
    strict: bool,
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
            guesses_delimiter: plan.format.guesses_delimiter,
            strict: plan.strict,
            rows_left: SURVEYED_ROWS,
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
            let may_miss_values = matches!(
                warning.doubt,
                Doubt::OtherDelimiter(_) | Doubt::CommentedHeader
            );
            if self.strict && may_miss_values {
                return Err(RecordError::Doubted(warning.doubt).at(warning.line));
            }
            self.warn(warning, warn);
        }
        let Heading { preamble, header } = &passed.heading;
        if self.layout.is_none() && self.heading.preamble.is_empty() && !preamble.is_empty() {
            self.heading.preamble.clone_from(preamble);
            news.preamble = Some(preamble);
        }
        let Some(Schema { layout, .. }) = body.schema else {
            return Ok(news);
        };
        if let Some(header) = header {
            let line = passed.lines + 1 - layout.count_lines(header);
            let is_first = self.heading.note_header(header, layout);
            news.header = is_first.map_err(|error| error.at(line))?.then_some(header);
        }
        if *self.layout.get_or_insert(layout) != layout {
            let doubt = Doubt::MixedInputs;
            self.warn(RecordWarning { line: 1, doubt }, warn);
        }
        Ok(news)
    }

    /// Warns of what looks misread among the run's first rows. `records` start at `line`.
    pub fn check_rows<'r>(
        &mut self,
        schema: &Schema,
        records: impl Iterator<Item = &'r [u8]>,
        mut line: u64,
        warn: Warn,
    ) {
        if schema.layout.syntax.delimiter().is_none() {
            return;
        }
        for record in records.take(self.rows_left) {
            self.rows_left -= 1;
            if let Some(doubt) = self.doubt_row(schema, record) {
                self.warn(RecordWarning { line, doubt }, warn);
            }
            line += schema.layout.count_lines(record);
        }
    }

    fn doubt_row(&self, schema: &Schema, record: &[u8]) -> Option<Doubt> {
        let layout = schema.layout;
        let text = schema.fields_text(layout.content(record));
        let header = schema.header_width;
        // A title has no delimiter to guess from, so the first rows must show it.
        let is_early = self.rows_left + ROWS_BELOW_A_TITLE >= SURVEYED_ROWS;
        if is_early
            && self.guesses_delimiter
            && let Some(header) = header.filter(|header| header.all == 1)
            && let Some(syntax) = other_delimiter(text).map(FieldSyntax::Csv)
        {
            return doubt_width(RecordLayout { syntax, ..layout }.width(text), header);
        }
        // Stray quotes have a warning of their own, and explain whatever else is amiss.
        let end = Splitter::new(layout, None).find_end(record);
        if end.is_some_and(|end| end.irregular) || schema.is_no_record(record) {
            return None;
        }
        doubt_values(schema, text).or_else(|| {
            let (header, row) = (header?, layout.width(text));
            let is_error = self.strict && row.filled > header.all;
            doubt_width(row, header).filter(|_| !is_error)
        })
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

fn doubt_width(row: Width, header: Width) -> Option<Doubt> {
    let (found, expected) = (row.filled, header.filled);
    (found > expected).then_some(Doubt::NarrowHeader { found, expected })
}

/// Looks for quotes that are not read as such, and for blanks that set a value apart from its like.
fn doubt_values(schema: &Schema, text: &[u8]) -> Option<Doubt> {
    // A log that is split at spaces has quoted phrases, and its users count the words.
    let ignores_quotes = matches!(schema.layout.syntax, FieldSyntax::Delimited(it) if it != b' ');
    let compared = schema.fields.iter().filter(|list| list.is_compared);
    let compared = compared.flat_map(|list| &list.parts);
    let mut index = 0;
    let outcome = schema.layout.each_column(text, |column| {
        let written = &text[column];
        let is_compared =
            (compared.clone()).any(|(_, part)| matches!(*part, Field::Column(it) if it == index));
        index += 1;
        let is_enclosed = is_compared && matches!(written, [b'"', .., b'"']);
        if ignores_quotes && (is_enclosed || leaves_quote_open(written, b'"')) {
            ControlFlow::Break(Doubt::UnreadQuotes)
        } else if is_compared && written.trim_ascii().len() < written.len() {
            ControlFlow::Break(Doubt::PaddedValue)
        } else {
            ControlFlow::Continue(())
        }
    });
    outcome.break_value()
}
