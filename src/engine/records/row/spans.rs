//! Every place in a record where a masked field's value is written.
//!
//! A value that is missed would be let through, so any doubt about where one ends is an error.

use std::ops::{ControlFlow, Range};

use memchr::{memchr2, memchr3_iter};

use super::{Row, RowPlace, RowScratch};
use crate::engine::records::fields::columns::{leaves_quote_open, pick_plain_columns};
use crate::engine::records::fields::paths::{PathSet, Presence, Reached};
use crate::engine::records::fields::{csv, json, logfmt};
use crate::engine::records::schema::Masked;
use crate::engine::records::{
    Ambiguity, Doubt, FieldName, FieldSyntax, RecordError, RowError, Unusable,
};

const ESCAPE: u8 = 0x1b;

pub struct Span<'a> {
    /// Where it is written, quotes included, in the bytes that
    /// [`Extractor::finish`](crate::engine::records::Extractor::finish) gets.
    pub range: Range<usize>,
    /// Decoded, and not empty.
    pub value: &'a [u8],
}

impl Row<'_> {
    /// Shows `visit` each value of every field of the plan, once and in order, but for those that
    /// are empty or null. After an error, what it was shown is not to be used.
    #[inline]
    pub fn spans(&mut self, mut visit: impl FnMut(Span)) -> Result<(), RowError> {
        let (place, content, base) = (self.place, self.content(), self.content_offset());
        let (schema, layout) = (place.schema, self.layout());
        let RowScratch {
            single,
            reached,
            doubts,
            ..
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
                place.find_columns(content, has_quoting, &mut reached.values)?;
                for range in &reached.values {
                    let mut written = &content[range.clone()];
                    let mut start = range.start;
                    match (layout.without_padding(written), schema.trims) {
                        (Some(trimmed), Some(true)) => {
                            start = range.end - written.trim_ascii_start().len();
                            written = trimmed;
                        }
                        (Some(_), None) => doubts.raise(place.offset, Doubt::PaddedValue),
                        _ => {}
                    }
                    let (end, mut value) = (start + written.len(), written);
                    if has_quoting {
                        written = csv::from_quote(written).unwrap_or(written);
                        value = layout.decode_column(written, &mut single.decoded);
                    }
                    show(end - written.len()..end, value);
                }
            }
            Masked::Keys(paths) if layout.syntax == FieldSyntax::Logfmt => {
                place.find_pairs(content, paths, reached)?;
                place.require_names(paths, reached)?;
                for range in &reached.values {
                    show(
                        range.clone(),
                        logfmt::decode(&content[range.clone()], &mut single.decoded),
                    );
                }
            }
            Masked::Keys(paths) => {
                (paths.search_json(content, &mut single.copy, reached))
                    .map_err(RecordError::BrokenJson)?;
                place.require_names(paths, reached)?;
                for range in &reached.values {
                    match json::decode(&content[range.clone()], &mut single.decoded) {
                        Ok(value) => show(range.clone(), value),
                        Err(Unusable::Null) => {}
                        Err(why) => return Err(RecordError::BrokenJson(why.to_string()).into()),
                    }
                }
            }
        }
        Ok(())
    }

    /// After [`Self::spans`] of a JSON or logfmt record, whether it had each of the plan's
    /// [`field_names`](crate::engine::records::ReadPlan::field_names).
    pub fn names_found(&self) -> impl ExactSizeIterator<Item = bool> {
        self.scratch
            .reached
            .names
            .iter()
            .map(|&it| it == Presence::Found)
    }
}

impl RowPlace<'_> {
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
                true => layout.width(schema.counted_text(text)).all,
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

    /// Words have no fixed number, so nothing else would show that a line holds several rows, or
    /// that a masked word is the first of several in quotes.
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

    /// Keys are looked for on every line of the record. A value takes in the words without `=` that
    /// follow it on its line, so that `user=Ann Lee` and `user= Ann` leave nothing behind.
    fn find_pairs(
        self,
        text: &[u8],
        paths: &PathSet,
        reached: &mut Reached,
    ) -> Result<(), RowError> {
        paths.begin_record(reached);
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
            match (word.key(text), reached.values.last_mut()) {
                (None | Some([]), Some(value)) if is_in_value => {
                    *value = if Range::is_empty(value) {
                        whole.start
                    } else {
                        value.start
                    }..whole.end;
                }
                (None, _) => {}
                (Some(key), _) => {
                    // A colour code, or the NULs of a truncated log, would hide the key.
                    if has_controls && memchr2(0, ESCAPE, key).is_some() {
                        return Err(RecordError::ControlInKey.into());
                    }
                    // In `user = Ann` the key is a word of its own.
                    let key = if key.is_empty() { &text[previous] } else { key };
                    is_in_value = paths.ends_at(key, reached);
                    reached.values.extend(is_in_value.then_some(word.value));
                }
            }
            previous = whole;
        }
        // As in `user='Ann x=Lee'`.
        let opens_quote = |value: &Range<usize>| match &text[value.clone()] {
            [b'\'', inside @ ..] => !inside.ends_with(b"'"),
            _ => false,
        };
        match reached.values.iter().any(opens_quote) {
            true => Err(Ambiguity::FieldEnds.into()),
            false => Ok(()),
        }
    }

    fn require_names(self, paths: &PathSet, reached: &Reached) -> Result<(), RowError> {
        match reached.names.iter().position(|&it| it == Presence::Absent) {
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
