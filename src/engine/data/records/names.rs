//! FIELD arguments as the user typed them. They are resolved to columns or keys later, in
//! [`Schema`](super::Schema), once the header is known.

use std::fmt;

use bstr::ByteSlice;

use super::Excerpt;

/// A FIELD as typed: 0 for the whole record, a column number from 1, a header name, a logfmt key or
/// a JSON path.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldName(pub Vec<u8>);

impl fmt::Display for FieldName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.number() {
            Some(_) => self.0.as_bstr().fmt(formatter),
            None => Excerpt::of(&self.0).fmt(formatter),
        }
    }
}

impl FieldName {
    /// Returns the column number, if the name consists only of digits.
    pub fn number(&self) -> Option<usize> {
        let digits = !self.0.is_empty() && self.0.iter().all(u8::is_ascii_digit);
        // A number that overflows becomes a column that no record has.
        digits.then(|| self.0.to_str_lossy().parse().unwrap_or(usize::MAX))
    }

    pub fn is_whole_record(&self) -> bool {
        self.number() == Some(0)
    }
}

/// A field that a caller will ask each row for.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldRequest {
    pub name: FieldName,
    /// Whether commas separate several fields, unless the input has a field with that exact name.
    is_list: bool,
    /// Whether the values are compared as text, so that surrounding blanks would change the result.
    pub(super) is_compared: bool,
    /// Whether a JSON array or object is a value too.
    pub(super) takes_nested: bool,
}

impl FieldRequest {
    /// Requests a single field. Commas are part of its name.
    pub fn one(name: FieldName) -> Self {
        Self {
            name,
            is_list: false,
            is_compared: false,
            takes_nested: false,
        }
    }

    /// Requests a comma-separated list of fields.
    pub fn list(name: FieldName) -> Self {
        Self {
            is_list: true,
            ..Self::one(name)
        }
    }

    /// Requests the fields of `-k`: a list whose values are compared, and may be JSON arrays or
    /// objects.
    pub fn key(name: FieldName) -> Self {
        Self {
            takes_nested: true,
            ..Self::list(name).compared()
        }
    }

    /// Marks the values as compared with each other, as those of a group or a key are.
    pub fn compared(self) -> Self {
        Self {
            is_compared: true,
            ..self
        }
    }

    /// Returns the listed fields, assuming that no name in the input contains a comma.
    pub fn parts(&self) -> Vec<FieldName> {
        match self.pieces()[..] {
            [_] => vec![self.name.clone()],
            ref pieces => pieces
                .iter()
                .map(|piece| FieldName(piece.trim_ascii().into()))
                .collect(),
        }
    }

    /// Returns the untrimmed text between the commas of a list, or the whole name of a single
    /// field.
    pub(super) fn pieces(&self) -> Vec<&[u8]> {
        let is_separator = |&byte: &u8| self.is_list && byte == b',';
        self.name.0.split(is_separator).collect()
    }
}
