//! Every place in a record where a field's value is written, for a caller that replaces them.
//!
//! A value that is missed would be let through, so any doubt about where one ends is an error.

use std::ops::{ControlFlow, Range};

use super::{Row, RowPlace, RowScratch, SingleScratch, listed};
use crate::engine::records::fields::columns::{Width, leaves_quote_open};
use crate::engine::records::fields::json::{self, Json};
use crate::engine::records::fields::logfmt;
use crate::engine::records::schema::{Field, FieldList};
use crate::engine::records::{FieldSyntax, RecordError, RowError, Unusable};
use crate::engine::text::UTF8_MARK;

pub struct Span<'a> {
    /// Where it is written, quotes included, in the bytes that
    /// [`Extractor::finish`](crate::engine::records::Extractor::finish) gets.
    pub range: Range<usize>,
    /// Decoded. `None` is JSON's null.
    pub value: Option<&'a [u8]>,
}

impl Row<'_> {
    /// Shows `visit` every occurrence of every field of the list, once each and in order. After an
    /// error, what it was shown is not to be used.
    #[inline]
    pub fn spans(&mut self, field: usize, mut visit: impl FnMut(Span)) -> Result<(), RowError> {
        let (place, layout) = (self.place, self.layout());
        let content = place.content();
        let marked = place.record.starts_with(UTF8_MARK);
        let base = place.offset + if marked { UTF8_MARK.len() } else { 0 };
        let is_whole = place.find_spans(field, self.scratch)?;
        let decoded = &mut self.scratch.single.decoded;
        for range in &self.scratch.spans {
            let written = &content[range.clone()];
            let value = match layout.syntax {
                _ if is_whole => Some(written),
                FieldSyntax::JsonLines => match json::decode(written, decoded) {
                    Ok(value) => Some(value),
                    Err(Unusable::Null) => None,
                    Err(why) => return Err(RowError::Unusable { field, why }),
                },
                FieldSyntax::Logfmt => Some(logfmt::decode(written, decoded)),
                _ => Some(layout.decode_column(written, decoded)),
            };
            let range = base + range.start..base + range.end;
            visit(Span { range, value });
        }
        Ok(())
    }
}

impl RowPlace<'_> {
    /// Lists the spans within the content, and says whether the one span is the whole record.
    fn find_spans(self, field: usize, scratch: &mut RowScratch) -> Result<bool, RowError> {
        let (list, spans) = (&self.schema.fields[field], &mut scratch.spans);
        spans.clear();
        if (list.parts.iter()).any(|(_, part)| matches!(part, Field::Whole)) {
            spans.push(0..self.content().len());
            return Ok(true);
        }
        match self.schema.layout.syntax.has_keys() {
            true => self.find_keys(field, list, &mut scratch.single, spans)?,
            false => self.find_columns(field, list, spans)?,
        }
        Ok(false)
    }

    fn find_columns(
        self,
        field: usize,
        list: &FieldList,
        spans: &mut Vec<Range<usize>>,
    ) -> Result<(), RowError> {
        let (layout, text) = (self.schema.layout, self.schema.fields_text(self.content()));
        let columns = || {
            list.parts.iter().filter_map(|(name, part)| match *part {
                Field::Column(column) => Some((name, column)),
                _ => None,
            })
        };
        let last = columns().map(|(_, column)| column).max().unwrap_or(0);
        let mut width = Width::default();
        let outcome = layout.each_column(text, |range| {
            let (index, written) = (width.all, &text[range.clone()]);
            let is_wanted = columns().any(|(_, column)| column == index);
            // Where quotes are not read, one that is left open may have been meant to hold a
            // delimiter. Between blanks that is common, and users count the words.
            let matters = match layout.syntax {
                FieldSyntax::Delimited(_) => index <= last,
                syntax => is_wanted && syntax == FieldSyntax::Blanks,
            };
            if matters && leaves_quote_open(written, b'"') {
                return ControlFlow::Break(Err(RecordError::DoubtfulQuoting));
            }
            if is_wanted {
                spans.push(range);
            }
            width.add(written);
            match index == last && self.schema.header_width.is_none() {
                true => ControlFlow::Break(Ok(())),
                false => ControlFlow::Continue(()),
            }
        });
        outcome.break_value().transpose()?;
        if let Some(header) = self.schema.header_width
            && width.filled > header.all
        {
            let (found, expected) = (width.filled, header.all);
            return Err(RecordError::WideRow { found, expected }.into());
        }
        match columns().find(|&(_, column)| column >= width.all) {
            Some((name, _)) => {
                let why = listed(name, Unusable::Absent);
                Err(RowError::Unusable { field, why })
            }
            None => Ok(()),
        }
    }

    /// The keys of a logfmt record are looked for on all of its lines.
    fn find_keys(
        self,
        field: usize,
        list: &FieldList,
        scratch: &mut SingleScratch,
        spans: &mut Vec<Range<usize>>,
    ) -> Result<(), RowError> {
        let content = self.content();
        let unusable = |why| RowError::Unusable { field, why };
        let json = (self.schema.layout.syntax == FieldSyntax::JsonLines)
            .then(|| Json::copy(content, &mut scratch.copy));
        let json = json.transpose().map_err(unusable)?;
        let mut is_doubtful = false;
        let mut find = |name: &[u8]| {
            let before = spans.len();
            match json {
                Some(json) => json.find_all(name, spans)?,
                None => {
                    let note = |key: &[u8], value| spans.extend((key == name).then_some(value));
                    is_doubtful |= logfmt::each_pair(content, note)?;
                }
            }
            for range in &spans[before..] {
                let written = &content[range.clone()];
                is_doubtful |= leaves_quote_open(written, b'\'');
                if json.is_some() && matches!(written, [b'{' | b'[', ..]) {
                    return Err(Unusable::Nested);
                }
            }
            Ok(spans.len() > before)
        };
        let is_one_key = self
            .one_key(list)
            .map_or(Ok(false), &mut find)
            .map_err(unusable)?;
        for (name, _) in &list.parts {
            if !find(&name.0).map_err(|why| unusable(listed(name, why)))? && !is_one_key {
                return Err(unusable(listed(name, Unusable::Absent)));
            }
        }
        if is_doubtful {
            return Err(RecordError::DoubtfulQuoting.into());
        }
        spans.sort_unstable_by_key(|range| range.start);
        spans.dedup();
        Ok(())
    }
}
