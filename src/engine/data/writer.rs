//! Writes a preamble, a header row and records to one output.
//!
//! By default every record is written byte for byte, except for a BOM that would land anywhere but at
//! the start of the output. [`Annotations`] can add each record's number in front of it and a weight
//! as its last field, and the header row then gains names for both. The writer does not buffer, so
//! its output should.

use std::io::{self, Write};

use crate::engine::data::records::{FieldName, FieldSyntax, Record, RecordLayout};
use crate::engine::io::text::strip_utf8_bom;

#[derive(Debug, thiserror::Error)]
pub enum RecordWriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("field {0} exists already")]
    NameTaken(FieldName),
    #[error("{0} cannot be written as the name of a field in this format")]
    NameUnfit(FieldName),
    #[error("a weight cannot be written between these delimiters")]
    DelimiterInNumbers,
    #[error("record {number} is no JSON object, so no key can be added to it")]
    NoObject { number: u64 },
    #[error(
        "record {number} has {found} fields and the header only {expected}, \
         so its weight would not be under its name"
    )]
    WiderThanHeader {
        number: u64,
        found: usize,
        expected: usize,
    },
}

/// What is added to each record. The default adds nothing.
#[derive(Clone, Default)]
pub struct Annotations {
    /// Whether to put the record's number and a tab before it.
    pub numbers: bool,
    /// The name of a field to append. Its value is the record's weight: the number of records in
    /// the population that it stands for.
    pub weight: Option<FieldName>,
}

impl Annotations {
    /// Checks that the weight field can be added to records of this layout, under this header row.
    pub fn check(
        &self,
        layout: RecordLayout,
        header: Option<&[u8]>,
    ) -> Result<(), RecordWriteError> {
        let Some(name) = &self.weight else {
            return Ok(());
        };
        let fits = match layout.syntax {
            FieldSyntax::Logfmt => name
                .0
                .iter()
                .all(|&byte| byte > b' ' && !b"=\"".contains(&byte)),
            _ => !layout.has_header || layout.can_hold(&name.0),
        };
        let names = header.filter(|_| !layout.syntax.has_keys());
        if !fits {
            Err(RecordWriteError::NameUnfit(name.clone()))
        } else if !layout.can_hold(b".0123456789") {
            Err(RecordWriteError::DelimiterInNumbers)
        } else if names.is_some_and(|names| layout.has_field(names, &name.0)) {
            Err(RecordWriteError::NameTaken(name.clone()))
        } else {
            Ok(())
        }
    }
}

pub struct RecordWriter<W> {
    output: W,
    annotations: Annotations,
    /// The number of columns in a delimited header row. Shorter records are padded to it, so that
    /// the weight lands under its name.
    columns: Option<usize>,
    /// The last weight and its text, cached because the next weight is usually the same.
    weight: (f64, String),
    /// Scratch space for the annotated record.
    line: Vec<u8>,
    /// Scratch space for a record that needs empty columns before its weight.
    padded: Vec<u8>,
    written: u64,
    has_heading: bool,
}

impl<W: Write> RecordWriter<W> {
    pub fn new(output: W, annotations: Annotations) -> Self {
        Self {
            output,
            annotations,
            columns: None,
            weight: (f64::NAN, String::new()),
            line: Vec::new(),
            padded: Vec::new(),
            written: 0,
            has_heading: false,
        }
    }

    /// Returns the number of records written so far, not counting the header row.
    pub fn written(&self) -> u64 {
        self.written
    }

    pub fn into_output(self) -> W {
        self.output
    }

    pub fn adds_weights(&self) -> bool {
        self.annotations.weight.is_some()
    }

    pub fn write_preamble(&mut self, lines: &[u8]) -> Result<(), RecordWriteError> {
        self.has_heading |= !lines.is_empty();
        Ok(self.output.write_all(lines)?)
    }

    /// Writes the header row, with names for the annotations. A BOM stays at the very start.
    pub fn write_header(
        &mut self,
        record: &[u8],
        layout: RecordLayout,
    ) -> Result<(), RecordWriteError> {
        let record = self.placed(record);
        self.has_heading = true;
        self.prepare(layout, Some(record))?;
        self.line.clear();
        let mut names = record;
        if self.annotations.numbers {
            names = strip_utf8_bom(record);
            self.line
                .extend_from_slice(&record[..record.len() - names.len()]);
            self.line.extend_from_slice(b"line\t");
        }
        match &self.annotations.weight {
            Some(name) => layout.append_name(names, &name.0, &mut self.line),
            None => self.line.extend_from_slice(names),
        }
        Ok(self.output.write_all(&self.line)?)
    }

    /// Returns `text` without its BOM, unless it is the first thing to be written.
    #[inline]
    fn placed<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        match self.written > 0 || self.has_heading {
            true => strip_utf8_bom(text),
            false => text,
        }
    }

    /// Checks and remembers the header row that later records come under, without writing it.
    pub fn prepare(
        &mut self,
        layout: RecordLayout,
        header: Option<&[u8]>,
    ) -> Result<(), RecordWriteError> {
        self.columns = header.and_then(|header| layout.count_columns(header));
        self.annotations.check(layout, header)
    }

    /// Writes a record as it is. This is for a job that has no annotations.
    #[inline]
    pub fn copy_record(&mut self, record: &[u8]) -> Result<(), RecordWriteError> {
        let record = self.placed(record);
        self.written += 1;
        Ok(self.output.write_all(record)?)
    }

    /// Writes a record that stands only for itself: if weights are added, its weight is 1.
    #[inline]
    pub fn write_record(
        &mut self,
        record: Record,
        layout: RecordLayout,
    ) -> Result<(), RecordWriteError> {
        self.write_weighted(record, layout, 1.0)
    }

    /// Writes a record. `weight` is ignored unless the annotations have a weight field.
    #[inline]
    pub fn write_weighted(
        &mut self,
        record: Record,
        layout: RecordLayout,
        weight: f64,
    ) -> Result<(), RecordWriteError> {
        if !self.annotations.numbers && !self.adds_weights() {
            return self.copy_record(record.bytes);
        }
        self.compose(record, layout, weight)?;
        self.written += 1;
        Ok(self.output.write_all(&self.line)?)
    }

    /// Returns the error that annotating `record` would cause, without writing anything.
    pub fn check_record(
        &mut self,
        record: Record,
        layout: RecordLayout,
    ) -> Result<(), RecordWriteError> {
        self.compose(record, layout, 1.0)
    }

    /// Builds the annotated record in `self.line`.
    #[inline(never)]
    fn compose(
        &mut self,
        record: Record,
        layout: RecordLayout,
        weight: f64,
    ) -> Result<(), RecordWriteError> {
        let (number, mut bytes) = (record.number, self.placed(record.bytes));
        self.line.clear();
        if self.annotations.numbers {
            self.line
                .extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            self.line.push(b'\t');
            bytes = strip_utf8_bom(bytes);
        }
        let Some(name) = &self.annotations.weight else {
            self.line.extend_from_slice(bytes);
            return Ok(());
        };
        if layout.syntax.has_keys() && layout.has_field(bytes, &name.0) {
            return Err(RecordWriteError::NameTaken(name.clone()));
        }
        if let Some(expected) = self.columns {
            let found = layout.count_columns(bytes).unwrap_or(expected);
            if found > expected {
                return Err(RecordWriteError::WiderThanHeader {
                    number,
                    found,
                    expected,
                });
            } else if found < expected {
                self.padded.clear();
                layout.append_empty_columns(bytes, expected - found, &mut self.padded);
                bytes = &self.padded;
            }
        }
        if weight != self.weight.0 {
            // `to_string` writes the shortest decimal that parses back exactly, with no exponent.
            self.weight = (weight, weight.min(f64::MAX).to_string());
        }
        match layout.append_field(bytes, &name.0, self.weight.1.as_bytes(), &mut self.line) {
            true => Ok(()),
            false => Err(RecordWriteError::NoObject { number }),
        }
    }

    /// Flushes the output. Call it whenever the input pauses, so that a reader is not kept waiting.
    pub fn flush(&mut self) -> Result<(), RecordWriteError> {
        Ok(self.output.flush()?)
    }
}
