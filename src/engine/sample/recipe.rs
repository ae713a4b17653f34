//! How the records of a fixed sample were read and chosen. A saved state remembers it.

use super::{Design, KeepRule, TimePattern, Windows};
use crate::engine::records::{FieldName, FieldSyntax, RecordFormat, RecordLayout};

/// The field that puts each record in a window.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeField {
    pub name: FieldName,
    pub windows: Windows,
    pub pattern: Option<TimePattern>,
}

/// States merge only if theirs are equal.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub format: RecordFormat,
    pub replace: bool,
    pub weight: Option<FieldName>,
    pub group: Option<FieldName>,
    pub time: Option<TimeField>,
    /// Sorted, with no repeats.
    pub keep: Vec<KeepRule>,
}

impl Recipe {
    pub fn design(&self, size: u64) -> Design {
        Design {
            size,
            replace: self.replace,
            weighted: self.weight.is_some(),
        }
    }

    /// With the delimiter and the terminator that the input turned out to have, so that nothing
    /// is left to guess.
    pub fn as_found(&self, layout: RecordLayout) -> Self {
        let mut found = self.clone();
        found.format.layout = layout;
        (
            found.format.guesses_delimiter,
            found.format.guesses_line_end,
        ) = (false, false);
        found
    }

    /// Takes from `found` what reading an input can have settled, and nothing else.
    pub fn settled_as(&self, found: RecordLayout) -> Self {
        let mut layout = self.format.layout;
        if (layout.terminator, found.terminator) == (b'\n', b'\r') {
            layout.terminator = found.terminator;
        }
        let is_open = match (layout.syntax, found.syntax) {
            (FieldSyntax::Csv(_), FieldSyntax::Csv(_)) => self.format.guesses_delimiter,
            (FieldSyntax::Delimited(ours), FieldSyntax::Csv(theirs)) => ours == theirs,
            _ => false,
        };
        if is_open {
            layout.syntax = found.syntax;
        }
        layout.trims |= found.trims;
        self.as_found(layout)
    }
}
