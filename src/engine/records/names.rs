//! FIELD arguments, as they were typed.

use std::fmt;

use bstr::ByteSlice;

use super::Excerpt;

/// A FIELD as typed: 0 for the whole record, a number from 1, a header name, a key or a path.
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
    pub fn number(&self) -> Option<usize> {
        let digits = !self.0.is_empty() && self.0.iter().all(u8::is_ascii_digit);
        // A number too large to count to is a column that no record has.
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
    /// Whether commas part several fields, unless the input has a field of that very name.
    is_list: bool,
    /// Whether its values are compared as text, so that blanks around one would make it another.
    pub(super) is_compared: bool,
}

impl FieldRequest {
    pub fn one(name: FieldName) -> Self {
        Self {
            name,
            is_list: false,
            is_compared: false,
        }
    }

    pub fn list(name: FieldName) -> Self {
        Self {
            is_list: true,
            ..Self::one(name)
        }
    }

    pub fn compared(self) -> Self {
        Self {
            is_compared: true,
            ..self
        }
    }

    /// The fields that it lists, if no name of the input has a comma.
    pub fn parts(&self) -> Vec<FieldName> {
        match self.pieces()[..] {
            [_] => vec![self.name.clone()],
            ref pieces => pieces
                .iter()
                .map(|piece| FieldName(piece.trim_ascii().into()))
                .collect(),
        }
    }

    pub(super) fn pieces(&self) -> Vec<&[u8]> {
        let is_cut = |&byte: &u8| self.is_list && byte == b',';
        self.name.0.split(is_cut).collect()
    }
}
