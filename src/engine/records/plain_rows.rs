//! Most runs need one early column of each record, and get a loop made for just that.

use std::ops::Range;

use super::fields::columns::may_be_padded;
use super::fields::shortcut::Shortcut;
use super::weight::{self, Weight};
use super::{FieldSyntax, RecordLayout};

/// Rows that follow each other, of a plan with one field. Each method takes that field from as many
/// as are plain: not empty, with no byte-order mark, and with a value that a shortcut finds.
pub struct PlainRows<'a> {
    pub(super) layout: RecordLayout,
    pub(super) column: usize,
    pub(super) bytes: &'a [u8],
    /// Where the next row starts.
    pub(super) start: usize,
    /// Where it and the later rows end.
    pub(super) ends: &'a [usize],
    pub(super) scratch: &'a mut Vec<u8>,
}

impl PlainRows<'_> {
    #[inline(always)]
    pub fn values(&mut self, mut take: impl FnMut(&[u8])) {
        self.take_while(|ahead, field, _| {
            let value = ahead.get(field).filter(|value| !may_be_padded(value));
            value.map(&mut take)
        });
    }

    pub fn weights(&mut self, weights: &mut Vec<f64>) {
        self.take_while(|ahead, field, scratch| {
            let weight = match weight::small_integer(ahead, field.clone()) {
                Some(integer) => integer.into(),
                None => match weight::parse(&ahead[field], scratch)? {
                    Weight::Plain(weight) => weight,
                    _ => return None,
                },
            };
            weights.push(weight);
            Some(())
        });
    }

    /// Makes one copy of the loop for each syntax, so that none asks which it is.
    #[inline(never)]
    fn take_while(&mut self, take: impl FnMut(&[u8], Range<usize>, &mut Vec<u8>) -> Option<()>) {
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
        mut take: impl FnMut(&[u8], Range<usize>, &mut Vec<u8>) -> Option<()>,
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
            && take(ahead, field, self.scratch).is_some()
        {
            (start, ends) = (*end, later);
        }
        (self.start, self.ends) = (start, ends);
    }
}
