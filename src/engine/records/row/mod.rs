//! One record, whose fields are found only when they are asked for.

mod spans;

use std::ops::Range;

use super::batch::Doubts;
use super::fields::columns::may_be_padded;
use super::fields::paths::Reached;
use super::fields::{json, logfmt};
use super::schema::{Field, FieldList};
use super::weight::{self, Weight};
use super::{
    Doubt, Excerpt, FieldName, FieldSyntax, RecordError, RecordLayout, RowError, Schema, Unusable,
};
use crate::engine::text::strip_utf8_mark;

/// Its methods take the index of a field in the plan.
pub struct Row<'a> {
    /// The record and all that follows it in the chunk, or nothing if no shortcut may look at it.
    ahead: &'a [u8],
    place: RowPlace<'a>,
    scratch: &'a mut RowScratch,
}

/// The part of a [`Row`] that the general code needs. It is passed by value, so that a row that
/// takes the shortcut can live in registers.
#[derive(Clone, Copy)]
struct RowPlace<'a> {
    schema: &'a Schema,
    record: &'a [u8],
    offset: usize,
}

/// Buffers that the rows of a chunk share.
#[derive(Default)]
pub(super) struct RowScratch {
    pub doubts: Doubts,
    single: SingleScratch,
    joined: Vec<u8>,
    pub number: Vec<u8>,
    reached: Reached,
}

#[derive(Default)]
struct SingleScratch {
    copy: Vec<u8>,
    decoded: Vec<u8>,
}

impl<'a> Row<'a> {
    /// The record at `range` of `bytes`, which is `ordinary` if it starts with data.
    #[inline(always)]
    pub(super) fn new(
        schema: &'a Schema,
        bytes: &'a [u8],
        range: Range<usize>,
        ordinary: bool,
        scratch: &'a mut RowScratch,
    ) -> Self {
        let offset = range.start;
        Self {
            ahead: if ordinary { &bytes[offset..] } else { &[] },
            place: RowPlace {
                schema,
                record: &bytes[range],
                offset,
            },
            scratch,
        }
    }

    /// A copy to hand to code that is not inlined, so that this one can stay in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Row<'_> {
        Row {
            ahead: self.ahead,
            place: self.place,
            scratch: self.scratch,
        }
    }

    /// As it came in, with its terminator.
    pub fn record(&self) -> &'a [u8] {
        self.place.record
    }

    /// Without its byte-order mark and line end.
    pub fn content(&self) -> &'a [u8] {
        self.place.content()
    }

    /// Where its content starts in the bytes that [`Extractor::finish`](super::Extractor::finish)
    /// gets.
    pub fn content_offset(&self) -> usize {
        let record = self.place.record;
        self.place.offset + record.len() - strip_utf8_mark(record).len()
    }

    /// Where it starts in the bytes that [`Extractor::finish`](super::Extractor::finish) gets.
    pub fn offset(&self) -> usize {
        self.place.offset
    }

    pub fn layout(&self) -> RecordLayout {
        self.place.schema.layout
    }

    /// The decoded value. That of a list is each of its values after its length, as eight
    /// little-endian bytes.
    #[inline(always)]
    pub fn value(&mut self, field: usize) -> Result<&[u8], RowError> {
        match self.shortcut(field) {
            Some(range) if !may_be_padded(&self.ahead[range.clone()]) => Ok(&self.ahead[range]),
            _ => self.place.value(field, self.scratch),
        }
    }

    /// Shows `visit` the decoded value of each field of the list, in the order of the list. A name
    /// that has a comma in it is one field.
    pub fn parts(&mut self, field: usize, mut visit: impl FnMut(&[u8])) -> Result<(), RowError> {
        let (place, RowScratch { doubts, single, .. }) = (self.place, &mut *self.scratch);
        let list = &place.schema.fields[field];
        (place.each_value(list, single, doubts, |value, _| visit(value)))
            .map_err(|why| RowError::Unusable { field, why })
    }

    /// A finite number that is not negative.
    #[inline(always)]
    pub fn weight(&mut self, field: usize) -> Result<f64, RowError> {
        let found = self.shortcut(field);
        match (found.clone()).and_then(|range| weight::small_integer(self.ahead, range)) {
            Some(weight) => Ok(weight.into()),
            None => (self.place).weight(field, found.map(|range| &self.ahead[range]), self.scratch),
        }
    }

    /// Whether a JSON or logfmt record has this key.
    pub fn has_key(&self, name: &[u8]) -> bool {
        let layout = self.layout();
        layout.syntax.has_keys() && layout.has_field(self.record(), name)
    }

    #[inline(always)]
    fn shortcut(&self, field: usize) -> Option<Range<usize>> {
        let shortcut = self.place.schema.fields[field].shortcut?;
        shortcut.find(self.ahead, self.place.record.len())
    }
}

impl<'a> RowPlace<'a> {
    #[inline]
    fn content(self) -> &'a [u8] {
        self.schema.layout.content(self.record)
    }

    #[inline(never)]
    fn value(self, field: usize, scratch: &'a mut RowScratch) -> Result<&'a [u8], RowError> {
        let RowScratch {
            doubts,
            single,
            joined,
            ..
        } = scratch;
        match &self.schema.fields[field] {
            FieldList { parts, .. } if parts.len() == 1 => {
                let (name, part) = &parts[0];
                self.single(&name.0, part, single, doubts)
            }
            list => (self.join(list, single, doubts, joined)).map(|()| &joined[..]),
        }
        .map_err(|why| RowError::Unusable { field, why })
    }

    fn join(
        self,
        list: &FieldList,
        single: &mut SingleScratch,
        doubts: &mut Doubts,
        joined: &mut Vec<u8>,
    ) -> Result<(), Unusable> {
        joined.clear();
        self.each_value(list, single, doubts, |value, is_whole_list| {
            if !is_whole_list {
                joined.extend_from_slice(&(value.len() as u64).to_le_bytes());
            }
            joined.extend_from_slice(value);
        })
    }

    /// Shows `visit` each value of a list. If the record has one key that spells the whole list,
    /// commas included, `visit` gets only that value, and `true`.
    #[inline]
    fn each_value(
        self,
        list: &FieldList,
        single: &mut SingleScratch,
        doubts: &mut Doubts,
        mut visit: impl FnMut(&[u8], bool),
    ) -> Result<(), Unusable> {
        if let Some(key) = self.one_key(list) {
            match self.single(key, &Field::Key, single, doubts) {
                Err(Unusable::Absent) => {}
                value => return value.map(|value| visit(value, true)),
            }
        }
        for (name, part) in &list.parts {
            let value = self.single(&name.0, part, single, doubts);
            visit(value.map_err(|why| listed(name, why))?, false);
        }
        Ok(())
    }

    /// The list as one key, unless a glance shows that this record has no such key.
    fn one_key(self, list: &FieldList) -> Option<&[u8]> {
        let key = list.as_one_key.as_deref()?;
        let mut steps = key.split(|&byte| byte == b'.');
        let step = steps.find(|step| step.contains(&b','))?;
        let may_be_escaped = || memchr::memchr(b'\\', self.record).is_some();
        (memchr::memmem::find(self.record, step).is_some() || may_be_escaped()).then_some(key)
    }

    #[inline(always)]
    fn single<'s>(
        self,
        name: &[u8],
        field: &Field,
        SingleScratch { copy, decoded }: &'s mut SingleScratch,
        doubts: &mut Doubts,
    ) -> Result<&'s [u8], Unusable>
    where
        'a: 's,
    {
        let (layout, content) = (self.schema.layout, self.content());
        let text = self.schema.fields_text(content);
        match *field {
            Field::Whole => Ok(content),
            Field::Column { index, trims } => {
                let written = layout.column(text, index).ok_or(Unusable::Absent)?;
                let written = match (layout.without_padding(written), trims) {
                    (Some(trimmed), Some(true)) => trimmed,
                    (Some(_), None) => return Err(Unusable::Padded),
                    _ => written,
                };
                Ok(layout.decode_column(written, decoded))
            }
            Field::Key if layout.syntax == FieldSyntax::JsonLines => {
                json::value(text, name, copy, decoded)
            }
            Field::Key => {
                let (written, has_stray_quotes) = logfmt::value(text, name)?;
                if has_stray_quotes {
                    doubts.raise(self.offset, Doubt::Quoting);
                }
                Ok(logfmt::decode(written, decoded))
            }
        }
    }

    /// `found` is the value, if a shortcut found it.
    #[inline(never)]
    fn weight(
        self,
        field: usize,
        found: Option<&[u8]>,
        scratch: &mut RowScratch,
    ) -> Result<f64, RowError> {
        let (name, part) = &self.schema.fields[field].parts[0];
        let unusable = |why| RowError::Unusable { field, why };
        let text = match found {
            Some(text) => text,
            None => (self.single(&name.0, part, &mut scratch.single, &mut scratch.doubts))
                .map_err(unusable)?,
        };
        let unreadable = |expected| {
            let value = Excerpt::of(text);
            unusable(Unusable::Unreadable { value, expected })
        };
        match weight::parse(text, &mut scratch.number) {
            Some(Weight::Plain(weight)) => Ok(weight),
            Some(Weight::Tiny) => {
                scratch.doubts.raise(self.offset, Doubt::TinyWeight);
                Ok(weight::SMALLEST)
            }
            Some(Weight::OutOfRange) => {
                Err(RecordError::WeightOutOfRange(Excerpt::of(text)).into())
            }
            Some(Weight::NotFinite) => Err(unreadable("a finite number")),
            None => Err(unreadable("a number")),
        }
    }
}

#[cold]
fn listed(name: &FieldName, why: Unusable) -> Unusable {
    let (name, why) = (name.clone(), Box::new(why));
    Unusable::Listed { name, why }
}
