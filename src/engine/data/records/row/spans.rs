//! Finds every place in a record where the value of a masked field is written.
//!
//! A value that is missed would reach the output unmasked. So if it is unclear where a value ends,
//! that is an error.

use std::ops::{ControlFlow, Range};

use memchr::{memchr2, memchr3_iter};

use super::{Row, RowScratch, RowView};
use crate::engine::data::records::fields::columns::{leaves_quote_open, pick_plain_columns};
use crate::engine::data::records::fields::paths::{PathMatches, PathSet, Presence};
use crate::engine::data::records::fields::{csv, json, logfmt};
use crate::engine::data::records::schema::Masked;
use crate::engine::data::records::{
    Ambiguity, FieldName, FieldSyntax, RecordError, RowError, Unusable,
};

const ESCAPE: u8 = 0x1b;

/// One occurrence of a value to mask.
pub struct Span<'a> {
    /// The value's range, including its quotes, in the bytes that are passed to
    /// [`Extractor::finish`](crate::engine::data::records::Extractor::finish).
    pub range: Range<usize>,
    /// The decoded value, which is never empty.
    pub value: &'a [u8],
}

impl Row<'_> {
    /// Calls `visit` once for each value of the plan's fields, in the order of the record. Empty
    /// and null values are left out. If this fails, the caller must discard the spans it has
    /// received.
    #[inline]
    pub fn spans(&mut self, mut visit: impl FnMut(Span)) -> Result<(), RowError> {
        let (view, content, base) = (self.view, self.content(), self.content_offset());
        let (schema, layout) = (view.schema, self.layout());
        let RowScratch {
            decoded, matched, ..
        } = &mut *self.scratch;
        let mut show = |range: Range<usize>, value: &[u8]| {
            if !value.is_empty() {
                visit(Span {
                    range: base + range.start..base + range.end,
                    value,
                });
            }
        };
        match &schema.masked {
            Masked::Nothing => {}
            Masked::WholeRecord => show(0..content.len(), content),
            Masked::Columns => {
                let has_quoting = layout.has_quoting(content);
                view.find_columns(content, has_quoting, &mut matched.values)?;
                for range in &matched.values {
                    let mut written = &content[range.clone()];
                    let mut start = range.start;
                    match (layout.without_padding(written), schema.trims) {
                        (Some(trimmed), Some(true)) => {
                            start = range.end - written.trim_ascii_start().len();
                            written = trimmed;
                        }
                        (Some(_), None) => return Err(Ambiguity::PaddedValue.into()),
                        _ => {}
                    }
                    let (end, mut value) = (start + written.len(), written);
                    if has_quoting {
                        written = csv::from_quote(written).unwrap_or(written);
                        value = layout.decode_column(written, decoded);
                    }
                    show(end - written.len()..end, value);
                }
            }
            Masked::Keys(paths) if layout.syntax == FieldSyntax::Logfmt => {
                view.find_pairs(content, paths, matched)?;
                view.require_names(paths, matched)?;
                for range in &matched.values {
                    show(
                        range.clone(),
                        logfmt::decode(&content[range.clone()], decoded),
                    );
                }
            }
            Masked::Keys(paths) => {
                (paths.search_json(content, matched)).map_err(RecordError::BrokenJson)?;
                view.require_names(paths, matched)?;
                for range in &matched.values {
                    match json::decode(&content[range.clone()], decoded) {
                        Ok(value) => show(range.clone(), value),
                        Err(Unusable::Null) => {}
                        Err(why) => return Err(RecordError::BrokenJson(why.to_string()).into()),
                    }
                }
            }
        }
        Ok(())
    }

    /// Returns, for each of the plan's
    /// [`field_names`](crate::engine::data::records::ReadPlan::field_names), whether the record has
    /// that name. Valid only after [`Self::spans`] on a JSON or logfmt record.
    pub fn names_found(&self) -> impl ExactSizeIterator<Item = bool> {
        self.scratch
            .matched
            .names
            .iter()
            .map(|&it| it == Presence::Found)
    }
}

impl RowView<'_> {
    /// Fills `spans` with the ranges of the masked columns. Fails if one is missing, or if the row
    /// has the wrong number of columns.
    #[inline]
    fn find_columns(
        self,
        text: &[u8],
        has_quoting: bool,
        spans: &mut Vec<Range<usize>>,
    ) -> Result<(), RowError> {
        let (schema, layout) = (self.schema, self.schema.layout);
        let (wanted, mut width) = (&schema.used_columns[..], 0);
        spans.clear();
        match layout.syntax.delimiter() {
            Some(delimiter) if !has_quoting => {
                width = pick_plain_columns(text, delimiter, wanted, spans)
            }
            _ => {
                let _ = layout.each_column(text, |range| {
                    spans.extend((wanted.get(spans.len()) == Some(&width)).then_some(range));
                    width += 1;
                    match spans.len() == wanted.len() && schema.row_width.is_none() {
                        true => ControlFlow::Break(()),
                        false => ControlFlow::Continue(()),
                    }
                });
            }
        }
        if layout.syntax == FieldSyntax::Blanks {
            self.check_words(text, spans)?;
        }
        if let Some(expected) = schema.row_width {
            let found = match schema.joins_lines {
                true => layout.width(schema.width_text(text)).all,
                false => width,
            };
            if found != expected {
                return Err(Ambiguity::Width { found, expected }.into());
            }
        }
        match wanted.get(spans.len()) {
            Some(column) => Err(absent(&FieldName((column + 1).to_string().into()))),
            None => Ok(()),
        }
    }

    /// Extra checks for whitespace-separated fields, whose number can vary, so that a width check
    /// cannot be relied on. Fails if the line contains another kind of line ending, and so may be
    /// several rows, or if a masked word opens a quote, as in `"Ann Lee"`.
    fn check_words(self, text: &[u8], spans: &[Range<usize>]) -> Result<(), RowError> {
        let terminator = self.schema.layout.terminator;
        let is_other_terminator = |at: usize| {
            text[at] != terminator && !matches!(text[at..], [b'\r'] | [b'\r', b'\r' | b'\n', ..])
        };
        let opens_quote = |span: &Range<usize>| leaves_quote_open(&text[span.clone()]);
        if memchr3_iter(b'\r', b'\n', 0, text).any(is_other_terminator) {
            Err(RecordError::OtherTerminator.into())
        } else if !self.schema.quotes_are_text && spans.iter().any(opens_quote) {
            Err(Ambiguity::FieldEnds.into())
        } else {
            Ok(())
        }
    }

    /// Finds the masked logfmt values, on every line of the record. A value is extended over any
    /// words without `=` that follow it on the same line. So `user=Ann Lee` and `user= Ann` are
    /// masked completely.
    fn find_pairs(
        self,
        text: &[u8],
        paths: &PathSet,
        matched: &mut PathMatches,
    ) -> Result<(), RowError> {
        paths.begin_record(matched);
        let has_controls = memchr2(0, ESCAPE, text).is_some();
        let (mut is_in_value, mut previous) = (false, 0..0);
        for word in logfmt::words(text) {
            let word = word
                .ok()
                .filter(|word| !word.has_stray_quote)
                .ok_or(Ambiguity::FieldEnds)?;
            is_in_value = is_in_value
                && !text[previous.end..word.start].contains(&self.schema.layout.terminator);
            let whole = word.start..word.value.end;
            match (word.key(text), matched.values.last_mut()) {
                (None | Some([]), Some(value)) if is_in_value => {
                    *value = if Range::is_empty(value) {
                        whole.start
                    } else {
                        value.start
                    }..whole.end;
                }
                (None, _) => {}
                (Some(key), _) => {
                    // An ANSI colour code, or the NULs of a truncated log, would stop the key
                    // matching.
                    if has_controls && memchr2(0, ESCAPE, key).is_some() {
                        return Err(RecordError::ControlInKey.into());
                    }
                    // In `user = Ann` the key is a word of its own.
                    let key = if key.is_empty() { &text[previous] } else { key };
                    is_in_value = paths.ends_at(key, matched);
                    matched.values.extend(is_in_value.then_some(word.value));
                }
            }
            previous = whole;
        }
        // An unclosed single quote, as in `user='Ann x=Lee'`, means that the value may continue.
        let opens_quote = |value: &Range<usize>| match &text[value.clone()] {
            [b'\'', inside @ ..] => !inside.ends_with(b"'"),
            _ => false,
        };
        match matched.values.iter().any(opens_quote) {
            true => Err(Ambiguity::FieldEnds.into()),
            false => Ok(()),
        }
    }

    /// Fails if the record lacks one of the masked names, unless the plan allows that.
    fn require_names(self, paths: &PathSet, matched: &PathMatches) -> Result<(), RowError> {
        match matched.names.iter().position(|&it| it == Presence::Absent) {
            Some(name) if !self.schema.allows_absent => Err(absent(&paths.names[name])),
            _ => Ok(()),
        }
    }
}

#[cold]
fn absent(name: &FieldName) -> RowError {
    let (name, why) = (name.clone(), Unusable::Absent);
    RecordError::UnusableField { name, why }.into()
}
