//! A fast path for the common case in which a run needs one early column from each record. It loops
//! over many rows with a [`Shortcut`], without building a [`Row`](super::Row) for each.

use std::ops::Range;

use super::fields::columns::may_be_padded;
use super::fields::shortcut::Shortcut;
use super::weight::{self, Weight};
use super::{FieldSyntax, RecordLayout};

/// Consecutive rows, for a plan with one field. Each method takes that field from the leading rows,
/// and stops at the first row that is not plain. A row is plain if it is not empty, has no BOM, and
/// has a value that the shortcut can find.
pub struct PlainRows<'a> {
    pub(super) layout: RecordLayout,
    pub(super) column: usize,
    pub(super) bytes: &'a [u8],
    /// Where the next row starts.
    pub(super) start: usize,
    /// The end offsets of the rows that have not been taken.
    pub(super) ends: &'a [usize],
}

impl PlainRows<'_> {
    /// Calls `take` with each value. Also stops at a value that may have blanks around it.
    #[inline(always)]
    pub fn values(&mut self, mut take: impl FnMut(&[u8])) {
        self.take_while(|ahead, field| {
            let value = ahead.get(field).filter(|value| !may_be_padded(value));
            value.map(&mut take)
        });
    }

    /// Appends each value to `weights`. Also stops at a value that needs a warning or an error.
    pub fn weights(&mut self, weights: &mut Vec<f64>) {
        self.take_while(|ahead, field| {
            let weight = match weight::small_integer(ahead, field.clone()) {
                Some(integer) => integer.into(),
                None => match weight::parse(&ahead[field])? {
                    Weight::Plain(weight) => weight,
                    _ => return None,
                },
            };
            weights.push(weight);
            Some(())
        });
    }

    /// Calls `take` on each plain row, with the bytes from the row's start and the field's range in
    /// them, until it returns `None`. The match compiles a separate loop for each syntax, so that
    /// no loop has to branch on the syntax.
    #[inline(never)]
    fn take_while(&mut self, take: impl FnMut(&[u8], Range<usize>) -> Option<()>) {
        match self.layout.syntax {
            FieldSyntax::Delimited(byte) => self.take_as(FieldSyntax::Delimited(byte), take),
            FieldSyntax::Csv(byte) => self.take_as(FieldSyntax::Csv(byte), take),
            _ => self.take_as(FieldSyntax::Blanks, take),
        }
    }

    #[inline(always)]
    fn take_as(
        &mut self,
        syntax: FieldSyntax,
        mut take: impl FnMut(&[u8], Range<usize>) -> Option<()>,
    ) {
        let layout = RecordLayout {
            syntax,
            ..self.layout
        };
        let Some(shortcut) = Shortcut::new(layout, self.column) else {
            return;
        };
        let (bytes, mut start, mut ends) = (self.bytes, self.start, self.ends);
        while let [end, later @ ..] = ends
            && let ahead = &bytes[start..]
            && layout.starts_with_data(ahead)
            && let Some(field) = shortcut.find(ahead, end - start)
            && take(ahead, field).is_some()
        {
            (start, ends) = (*end, later);
        }
        (self.start, self.ends) = (start, ends);
    }
}
