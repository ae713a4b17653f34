//! Writes records to one output: byte for byte, or with their numbers and weights.

use std::io::Write;

use super::{Recipe, SampleError};
use crate::engine::records::{FieldName, FieldSyntax, Record, RecordLayout};
use crate::engine::text::strip_utf8_mark;

/// What is added to each record.
#[derive(Clone, Default)]
pub struct Annotations {
    /// Its number and a tab, before it.
    pub numbers: bool,
    /// A last field of this name, which says how many records of the population it stands for.
    pub weight: Option<FieldName>,
}

impl Annotations {
    /// Fails if no sample that follows `recipe` could take the weight.
    pub fn check_recipe(&self, recipe: &Recipe) -> Result<(), SampleError> {
        if self.weight.is_some() && recipe.weight.is_some() && !recipe.replace {
            return Err(SampleError::UnknownChances);
        }
        self.check(recipe.format.layout, None)
    }

    /// Fails if records of this layout, under this header, cannot take the weight.
    pub(super) fn check(
        &self,
        layout: RecordLayout,
        header: Option<&[u8]>,
    ) -> Result<(), SampleError> {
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
            Err(SampleError::NameUnfit(name.clone()))
        } else if !layout.can_hold(b".0123456789") {
            Err(SampleError::DelimiterInNumbers)
        } else if names.is_some_and(|names| layout.has_field(names, &name.0)) {
            Err(SampleError::NameTaken(name.clone()))
        } else {
            Ok(())
        }
    }
}

pub struct RecordWriter<W> {
    output: W,
    annotations: Annotations,
    /// The columns of a delimited header, after which the weight belongs.
    columns: Option<usize>,
    /// The last weight, which the next is likely to be, and its text.
    weight: (f64, String),
    line: Vec<u8>,
    padded: Vec<u8>,
    written: u64,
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
        }
    }

    /// The records so far, not counting a header.
    pub fn written(&self) -> u64 {
        self.written
    }

    pub fn into_output(self) -> W {
        self.output
    }

    pub(super) fn output(&mut self) -> &mut W {
        &mut self.output
    }

    pub(super) fn adds_weights(&self) -> bool {
        self.annotations.weight.is_some()
    }

    pub(super) fn preamble(&mut self, lines: &[u8]) -> Result<(), SampleError> {
        Ok(self.output.write_all(lines)?)
    }

    pub(super) fn header(
        &mut self,
        record: &[u8],
        layout: RecordLayout,
    ) -> Result<(), SampleError> {
        self.expect(layout, Some(record))?;
        self.line.clear();
        let mut names = record;
        if self.annotations.numbers {
            names = strip_utf8_mark(record);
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

    /// Makes ready for the records under `header`, and writes nothing.
    pub(super) fn expect(
        &mut self,
        layout: RecordLayout,
        header: Option<&[u8]>,
    ) -> Result<(), SampleError> {
        self.columns = header.and_then(|header| layout.count_columns(header));
        self.annotations.check(layout, header)
    }

    /// `weight` is used only if weights are added.
    #[inline]
    pub(super) fn record(
        &mut self,
        record: Record,
        layout: RecordLayout,
        weight: f64,
    ) -> Result<(), SampleError> {
        self.written += 1;
        if !self.annotations.numbers && !self.adds_weights() {
            return Ok(self.output.write_all(record.bytes)?);
        }
        self.compose(record, layout, weight)?;
        Ok(self.output.write_all(&self.line)?)
    }

    /// Fails as writing `record` would, but writes nothing.
    #[inline(never)]
    pub(super) fn compose(
        &mut self,
        record: Record,
        layout: RecordLayout,
        weight: f64,
    ) -> Result<(), SampleError> {
        let Record { number, mut bytes } = record;
        self.line.clear();
        if self.annotations.numbers {
            self.line
                .extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            self.line.push(b'\t');
        }
        let Some(name) = &self.annotations.weight else {
            self.line.extend_from_slice(bytes);
            return Ok(());
        };
        if layout.syntax.has_keys() && layout.has_field(bytes, &name.0) {
            return Err(SampleError::NameTaken(name.clone()));
        }
        if let Some(expected) = self.columns {
            let found = layout.count_columns(bytes).unwrap_or(expected);
            if found > expected {
                return Err(SampleError::WiderThanHeader {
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
            // The shortest decimal that reads back as it, which never has an exponent.
            self.weight = (weight, weight.min(f64::MAX).to_string());
        }
        match layout.append_field(bytes, &name.0, self.weight.1.as_bytes(), &mut self.line) {
            true => Ok(()),
            false => Err(SampleError::NoObject { number }),
        }
    }

    /// Sends on what has been written, since no more may come for a while.
    pub(super) fn pause(&mut self) -> Result<(), SampleError> {
        Ok(self.output.flush()?)
    }
}
