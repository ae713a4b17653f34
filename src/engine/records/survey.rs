//! What the inputs of one run must agree on, and what the run has already warned of.

use std::mem::{Discriminant, discriminant};

use super::framing::Splitter;
use super::opening::other_delimiter;
use super::{
    Body, Doubt, FieldSyntax, Heading, ReadError, ReadPlan, RecordLayout, RecordWarning, Schema,
    Warn,
};

/// Rows that are held against the header's width. Those of a real table soon show it.
const SURVEYED_ROWS: usize = 1000;

pub struct Survey {
    heading: Heading,
    /// Of the first input with a header or a record.
    layout: Option<RecordLayout>,
    guesses_delimiter: bool,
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
    pub fn note<'b, E>(&mut self, body: &'b Body, warn: Warn) -> Result<News<'b>, ReadError<E>> {
        let (passed, mut news) = (&body.passed, News::default());
        for &warning in &passed.warnings {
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

    /// Warns of a row that is wider than the header, among `records`, which start at `line`.
    pub fn check_rows<'r>(
        &mut self,
        schema: &Schema,
        records: impl Iterator<Item = &'r [u8]>,
        mut line: u64,
        warn: Warn,
    ) {
        let (layout, Some(header)) = (schema.layout, schema.header_width) else {
            return;
        };
        for record in records.take(self.rows_left) {
            self.rows_left -= 1;
            let text = schema.fields_text(layout.content(record));
            // A title has no delimiter to guess from, so the first rows must show it.
            let is_early = self.rows_left + 3 >= SURVEYED_ROWS;
            let other = (self.guesses_delimiter && header.all == 1 && is_early)
                .then(|| other_delimiter(text).map(FieldSyntax::Csv));
            let syntax = other.flatten().unwrap_or(layout.syntax);
            let (found, expected) = (
                RecordLayout { syntax, ..layout }.width(text).filled,
                header.filled,
            );
            // Stray quotes make a row wide too, and have a warning of their own.
            let end = || Splitter::new(layout, None).find_end(record);
            if found > expected
                && !(syntax == layout.syntax && end().is_some_and(|end| end.irregular))
            {
                self.rows_left = 0;
                let doubt = Doubt::NarrowHeader { found, expected };
                return self.warn(RecordWarning { line, doubt }, warn);
            }
            line += layout.count_lines(record);
        }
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
