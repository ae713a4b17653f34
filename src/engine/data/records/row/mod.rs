//! [`Row`]: access to the fields of one record, which are located only when they are requested.
//!
//! Each accessor first tries the field's shortcut (see `fields::shortcut`), and falls back to the
//! general code in `RowView`. Masking uses `spans` instead, which finds all fields in one pass.

mod spans;

use std::ops::{ControlFlow, Range};

use super::batch::Doubts;
use super::fields::columns::may_be_padded;
use super::fields::paths::PathMatches;
use super::fields::{json, logfmt};
use super::schema::{Field, FieldList};
use super::weight::{self, Weight};
use super::{
    Doubt, Excerpt, FieldName, FieldSyntax, RecordError, RecordLayout, RowError, Schema, Unusable,
};
use crate::engine::io::text::strip_utf8_bom;

/// One record, as an [`Extractor`](super::Extractor) sees it. Methods identify a field by its index
/// in [`ReadPlan::fields`](super::ReadPlan::fields).
pub struct Row<'a> {
    /// The record and the rest of the chunk, since a shortcut loads 64 bytes at once. Empty if
    /// shortcuts must not be used on this record.
    ahead: &'a [u8],
    view: RowView<'a>,
    scratch: &'a mut RowScratch,
}

/// The part of a [`Row`] that the general code needs. It is passed by value, so that a row that
/// takes the shortcut can live in registers.
#[derive(Clone, Copy)]
struct RowView<'a> {
    schema: &'a Schema,
    record: &'a [u8],
    offset: usize,
}

/// Buffers that are reused for every row of a chunk.
#[derive(Default)]
pub(super) struct RowScratch {
    pub doubts: Doubts,
    decoded: Vec<u8>,
    joined: Vec<u8>,
    matched: PathMatches,
}

impl<'a> Row<'a> {
    /// Creates the row for the record at `range` in `bytes`. Shortcuts are used only if the record
    /// `starts_with_data`: see [`RecordLayout::starts_with_data`].
    #[inline(always)]
    pub(super) fn new(
        schema: &'a Schema,
        bytes: &'a [u8],
        range: Range<usize>,
        starts_with_data: bool,
        scratch: &'a mut RowScratch,
    ) -> Self {
        let offset = range.start;
        Self {
            ahead: if starts_with_data {
                &bytes[offset..]
            } else {
                &[]
            },
            view: RowView {
                schema,
                record: &bytes[range],
                offset,
            },
            scratch,
        }
    }

    /// Returns a copy to pass to a function that is not inlined, so that `self` can stay in
    /// registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Row<'_> {
        Row {
            ahead: self.ahead,
            view: self.view,
            scratch: self.scratch,
        }
    }

    /// Returns the record exactly as it was read, with its terminator.
    pub fn record(&self) -> &'a [u8] {
        self.view.record
    }

    /// Returns the record without its BOM and line ending.
    pub fn content(&self) -> &'a [u8] {
        self.view.content()
    }

    /// Returns the offset of [`Self::content`] in the bytes that are passed to
    /// [`Extractor::finish`](super::Extractor::finish).
    pub fn content_offset(&self) -> usize {
        let record = self.view.record;
        self.view.offset + record.len() - strip_utf8_bom(record).len()
    }

    /// Returns the offset of [`Self::record`] in the bytes that are passed to
    /// [`Extractor::finish`](super::Extractor::finish).
    pub fn offset(&self) -> usize {
        self.view.offset
    }

    pub fn layout(&self) -> RecordLayout {
        self.view.schema.layout
    }

    /// Returns the field's value, with quotes and escapes decoded. For a list of fields, returns
    /// their values concatenated, each preceded by its length as a little-endian `u64`.
    #[inline(always)]
    pub fn value(&mut self, field: usize) -> Result<&[u8], RowError> {
        match self.shortcut(field) {
            Some(range) if !may_be_padded(&self.ahead[range.clone()]) => Ok(&self.ahead[range]),
            _ => self.view.value(field, self.scratch),
        }
    }

    /// Calls `visit` with the decoded value of each field in a list, in the list's order. If the
    /// input has a name that contains a comma, that name counts as one field.
    pub fn parts(&mut self, field: usize, mut visit: impl FnMut(&[u8])) -> Result<(), RowError> {
        let (
            view,
            RowScratch {
                doubts, decoded, ..
            },
        ) = (self.view, &mut *self.scratch);
        let list = &view.schema.fields[field];
        (view.each_value(list, decoded, doubts, |value, _| visit(value)))
            .map_err(|why| RowError::Unusable { field, why })
    }

    /// Calls `visit` with the decoded value of each column of a CSV record, and with the whole
    /// content of any other.
    #[inline]
    pub fn without_csv_quotes(&mut self, mut visit: impl FnMut(&[u8])) {
        let (layout, content) = (self.layout(), self.content());
        if !layout.syntax.is_csv() {
            return visit(content);
        }
        let _: ControlFlow<()> = layout.each_column(content, |range| {
            visit(layout.decode_column(&content[range], &mut self.scratch.decoded));
            ControlFlow::Continue(())
        });
    }

    /// Parses the field as a weight, which is a finite, non-negative number.
    #[inline(always)]
    pub fn weight(&mut self, field: usize) -> Result<f64, RowError> {
        let found = self.shortcut(field);
        match (found.clone()).and_then(|range| weight::small_integer(self.ahead, range)) {
            Some(weight) => Ok(weight.into()),
            None => (self.view).weight(field, found.map(|range| &self.ahead[range]), self.scratch),
        }
    }

    /// Whether a JSON or logfmt record has this key.
    pub fn has_key(&self, name: &[u8]) -> bool {
        let layout = self.layout();
        layout.syntax.has_keys() && layout.has_field(self.record(), name)
    }

    #[inline(always)]
    fn shortcut(&self, field: usize) -> Option<Range<usize>> {
        let shortcut = self.view.schema.fields[field].shortcut?;
        shortcut.find(self.ahead, self.view.record.len())
    }
}

impl<'a> RowView<'a> {
    #[inline]
    fn content(self) -> &'a [u8] {
        self.schema.layout.content(self.record)
    }

    #[inline(never)]
    fn value(self, field: usize, scratch: &'a mut RowScratch) -> Result<&'a [u8], RowError> {
        let RowScratch {
            doubts,
            decoded,
            joined,
            ..
        } = scratch;
        match &self.schema.fields[field] {
            FieldList { parts, .. } if parts.len() == 1 => {
                let (name, part) = &parts[0];
                self.single(&name.0, part, decoded, doubts)
            }
            list => (self.join(list, decoded, doubts, joined)).map(|()| &joined[..]),
        }
        .map_err(|why| RowError::Unusable { field, why })
    }

    fn join(
        self,
        list: &FieldList,
        decoded: &mut Vec<u8>,
        doubts: &mut Doubts,
        joined: &mut Vec<u8>,
    ) -> Result<(), Unusable> {
        joined.clear();
        self.each_value(list, decoded, doubts, |value, is_whole_list| {
            if !is_whole_list {
                joined.extend_from_slice(&(value.len() as u64).to_le_bytes());
            }
            joined.extend_from_slice(value);
        })
    }

    /// Calls `visit` with each value of a list, and `false`. But if the record has a single key
    /// equal to the whole list, such as `"a,b"`, calls `visit` once, with that key's value and
    /// `true`.
    #[inline]
    fn each_value(
        self,
        list: &FieldList,
        decoded: &mut Vec<u8>,
        doubts: &mut Doubts,
        mut visit: impl FnMut(&[u8], bool),
    ) -> Result<(), Unusable> {
        if let Some((key, field)) = self.one_key(list) {
            match self.single(&key.0, field, decoded, doubts) {
                Err(Unusable::Absent) => {}
                value => return value.map(|value| visit(value, true)),
            }
        }
        for (name, part) in &list.parts {
            let value = self.single(&name.0, part, decoded, doubts);
            visit(value.map_err(|why| listed(name, why))?, false);
        }
        Ok(())
    }

    /// Returns the whole list as a single key, unless a quick search shows that this record cannot
    /// have that key.
    fn one_key(self, list: &FieldList) -> Option<&(FieldName, Field)> {
        let key = list.as_one_key.as_ref()?;
        let mut steps = key.0.0.split(|&byte| byte == b'.');
        let step = steps.find(|step| step.contains(&b','))?;
        let may_be_escaped = || memchr::memchr(b'\\', self.record).is_some();
        (memchr::memmem::find(self.record, step).is_some() || may_be_escaped()).then_some(key)
    }

    /// Returns the decoded value of one field, using `decoded` as its buffer if one is needed.
    #[inline(always)]
    fn single<'s>(
        self,
        name: &[u8],
        field: &Field,
        decoded: &'s mut Vec<u8>,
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
            Field::Key { takes_nested } if layout.syntax == FieldSyntax::JsonLines => {
                match json::written(text, name)? {
                    nested @ [b'{' | b'[', ..] if takes_nested => {
                        Ok(json::compact(nested, decoded))
                    }
                    written => json::decode(written, decoded),
                }
            }
            Field::Key { .. } => {
                let (written, has_stray_quotes) = logfmt::value(text, name)?;
                if has_stray_quotes {
                    doubts.raise(self.offset, Doubt::Quoting);
                }
                Ok(logfmt::decode(written, decoded))
            }
        }
    }

    /// The slow path of [`Row::weight`]. `found` is the field's text, if a shortcut has located it.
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
            None => (self.single(&name.0, part, &mut scratch.decoded, &mut scratch.doubts))
                .map_err(unusable)?,
        };
        let unreadable = |expected| {
            let value = Excerpt::of(text);
            unusable(Unusable::Unreadable { value, expected })
        };
        match weight::parse(text) {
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

/// Wraps `why` with the name of the list member that caused it.
#[cold]
fn listed(name: &FieldName, why: Unusable) -> Unusable {
    let (name, why) = (name.clone(), Box::new(why));
    Unusable::Listed { name, why }
}
