//! Pseudonyms: records as they came, but with a tag for each value of some fields, and for each
//! match of some patterns.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memchr_iter;

use super::patterns::{PatternScratch, Patterns};
use super::tagger::{Extent, Mark, Marks, Replaced, Tagging};
use crate::engine::hash::Digest;
use crate::engine::manifest::writer::{DigestFormat, LineLayout, LineStyle, Naming};
use crate::engine::records::{
    Columns, FieldSyntax, ReadPlan, RecordError, RecordLayout, Row, RowError, Text, TextKind,
    TextScratch,
};

pub struct Masks<'s> {
    patterns: &'s Patterns,
    /// Whether a record may lack a field, so that the run must note which it has met.
    notes_names: bool,
    style: LineStyle,
    naming: Naming<'s>,
    /// Every character that a tag can have.
    alphabet: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum UnfitTags {
    #[error("a tag within a record is written as hex, base64 or sri")]
    Format,
    #[error("a tag could contain the delimiter")]
    Delimiter,
}

/// What has been masked, in a chunk or in a run.
#[derive(Default)]
pub struct Tally {
    /// By pattern. Matches that overlap count once, and not at all within a masked field.
    matches: Vec<u64>,
    /// By field name, whether some record had it.
    names: Vec<bool>,
}

impl Tally {
    pub fn matches_of(&self, pattern: usize) -> u64 {
        self.matches.get(pattern).copied().unwrap_or(0)
    }

    pub fn has_met(&self, name: usize) -> bool {
        self.names.get(name) == Some(&true)
    }

    pub(super) fn add(&mut self, other: &Self) {
        (0..other.matches.len()).for_each(|pattern| self.count(pattern, other.matches[pattern]));
        self.meet(other.names.iter().copied());
    }

    fn count(&mut self, pattern: usize, matches: u64) {
        self.matches.resize(self.matches.len().max(pattern + 1), 0);
        self.matches[pattern] += matches;
    }

    fn meet(&mut self, names: impl ExactSizeIterator<Item = bool>) {
        self.names.resize(self.names.len().max(names.len()), false);
        self.names
            .iter_mut()
            .zip(names)
            .for_each(|(has_met, found)| *has_met |= found);
    }
}

#[derive(Default)]
pub struct MaskNotes {
    pub(super) tally: Tally,
    /// The marks of one record, which may overlap, each with its pattern if it is a match.
    candidates: Vec<(Mark, Option<usize>)>,
    texts: TextScratch,
    patterns: PatternScratch,
}

impl Columns for MaskNotes {
    fn truncate(&mut self, _: usize) {}

    fn clear(&mut self) {
        self.tally.matches.clear();
        self.tally.names.clear();
    }
}

impl<'s> Masks<'s> {
    pub fn new(
        plan: &ReadPlan,
        patterns: &'s Patterns,
        format: DigestFormat,
        naming: Naming<'s>,
    ) -> Result<Self, UnfitTags> {
        assert!(plan.masks() != plan.fields.is_empty() && !plan.skip_unusable);
        let base64 = || {
            (0..=u8::MAX)
                .filter(u8::is_ascii_alphanumeric)
                .chain(*b"+/=")
        };
        let alphabet: Vec<u8> = match format {
            DigestFormat::Hex => b"0123456789abcdef".to_vec(),
            DigestFormat::Base64 => base64().collect(),
            DigestFormat::Sri => base64().chain([b'-']).collect(),
            DigestFormat::Raw | DigestFormat::Json => return Err(UnfitTags::Format),
        };
        let style = LineStyle {
            format,
            layout: LineLayout::DigestAlone,
            terminator: b'"',
        };
        let masks = Self {
            patterns,
            notes_names: plan.allows_absent,
            style,
            naming,
            alphabet,
        };
        // A whole CSV field can be put in quotes, and a part of one cannot.
        let layout = plan.format.layout;
        match !layout.can_hold(&masks.alphabet) || masks.may_clash(layout) && !patterns.is_empty() {
            true => Err(UnfitTags::Delimiter),
            false => Ok(masks),
        }
    }

    /// Whether a tag can hold this CSV's delimiter or escape, as base64 can with `-d =`.
    #[inline]
    fn may_clash(&self, layout: RecordLayout) -> bool {
        match layout.syntax {
            FieldSyntax::Csv(b',' | b';' | b'\t') if layout.escape.is_none() => false,
            FieldSyntax::Csv(delimiter) => {
                let clashes = |byte| self.alphabet.contains(&byte);
                clashes(delimiter) || layout.escape.is_some_and(clashes)
            }
            _ => false,
        }
    }

    /// Marks what the patterns match in the `content` of a record, which starts at `offset` in its
    /// chunk. The marks from `first` on are those of its fields.
    pub(super) fn mark_matches(
        &self,
        (layout, content, offset): (RecordLayout, &[u8], usize),
        first: usize,
        marks: &mut Marks,
        notes: &mut MaskNotes,
    ) -> Result<(), RecordError> {
        if self.patterns.is_empty() {
            return Ok(());
        } else if is_unmarked_utf16(content) {
            return Err(RecordError::UnmarkedUtf16);
        } else if self.may_clash(layout) {
            return Err(RecordError::UnfitDelimiter);
        }
        let MaskNotes {
            candidates,
            texts,
            patterns,
            tally,
        } = notes;
        candidates.clear();
        candidates.extend(marks.list.drain(first..).map(|mark| (mark, None)));
        layout.each_text(content, texts, |text: Text| {
            // A pair's key and value are also searched by themselves, which finds every address.
            let wants_addresses = !matches!(text.kind, TextKind::Pair { .. });
            self.patterns
                .find(text.decoded, wants_addresses, patterns, |found| {
                    let part = text.replaceable(found.range.clone());
                    if part.is_empty() {
                        return;
                    }
                    let (value, extent) = match text.kind {
                        TextKind::Plain => (found.value, Extent::Part),
                        TextKind::Pair { .. } => (&text.decoded[part.clone()], Extent::Part),
                        TextKind::JsonNumber => (text.decoded, Extent::Whole),
                    };
                    let Range { start, end } = text.written(part);
                    let mark = marks.new_mark(offset + start..offset + end, value, extent);
                    candidates.push((mark, Some(found.pattern)));
                });
        })?;
        // The longest comes first among those that start together, and a field before a match.
        candidates.sort_unstable_by_key(|(it, pattern)| {
            (it.written.start, Reverse(it.written.end), *pattern)
        });
        let mut rest = candidates.drain(..).peekable();
        while let Some((mut mark, pattern)) = rest.next() {
            let mut end = mark.written.end;
            while let Some((overlapping, _)) = rest.next_if(|(it, _)| it.written.start < end) {
                end = end.max(overlapping.written.end);
            }
            if end > mark.written.end {
                let union = &content[mark.written.start - offset..end - offset];
                mark = marks.new_mark(mark.written.start..end, union, Extent::Part);
            }
            marks.list.push(mark);
            pattern
                .into_iter()
                .for_each(|pattern| tally.count(pattern, 1));
        }
        Ok(())
    }
}

/// No pattern would match in UTF-16 that has no byte-order mark, so all of it would stay clear.
#[inline]
fn is_unmarked_utf16(line: &[u8]) -> bool {
    memchr_iter(0, line)
        .any(|at| matches!(line[at..], [0, (1..), 0, (1..), 0, (1..), 0, (1..), 0, ..]))
}

impl Marks {
    #[inline]
    fn new_mark(&mut self, written: Range<usize>, value: &[u8], extent: Extent) -> Mark {
        let start = self.decoded.len();
        self.decoded.extend_from_slice(value);
        Mark {
            written,
            value: start..self.decoded.len(),
            is_decoded: true,
            extent,
        }
    }
}

impl Tagging for Masks<'_> {
    type Notes = MaskNotes;

    #[inline]
    fn mark(
        &self,
        row: &mut Row,
        marks: &mut Marks,
        notes: &mut MaskNotes,
    ) -> Result<(), RowError> {
        let first = marks.list.len();
        row.spans(|span| {
            // Decoding only ever shortens a value, so one of the same length needs no copy.
            let mark = match span.value.len() == span.range.len() {
                true => Mark {
                    written: span.range.clone(),
                    value: span.range,
                    is_decoded: false,
                    extent: Extent::Whole,
                },
                false => marks.new_mark(span.range, span.value, Extent::Whole),
            };
            marks.list.push(mark);
        })?;
        if self.notes_names {
            notes.tally.meet(row.names_found());
        }
        if self.patterns.is_empty() {
            return Ok(());
        }
        let record = (row.layout(), row.content(), row.content_offset());
        Ok(self.mark_matches(record, first, marks, notes)?)
    }

    /// A value that was in quotes keeps them, and in JSON a tag is always a string.
    #[inline]
    fn push(&self, replaced: Replaced<'_>, tag: &Digest, out: &mut Vec<u8>) {
        let Replaced {
            written,
            value,
            extent,
            layout,
        } = replaced;
        let is_quoted = match extent {
            Extent::Dropped => return,
            Extent::Part => false,
            Extent::Whole => {
                written[0] == b'"' && written.len() > value.len()
                    || layout.syntax == FieldSyntax::JsonLines
            }
        };
        let start = out.len();
        if is_quoted {
            out.push(b'"');
        }
        if self.style.format == DigestFormat::Hex && !self.may_clash(layout) {
            // The usual case, written in place.
            let digits = out.len();
            out.resize(digits + 2 * tag.len(), 0);
            const_hex::encode_to_slice(&**tag, &mut out[digits..]).expect("there is room for it");
            return out.extend(is_quoted.then_some(b'"'));
        }
        // The style's terminator is the closing quote.
        self.style.push_text(out, self.naming, value, tag);
        if self.may_clash(layout) {
            let text = out.split_off(start);
            layout.push_value(&text[usize::from(is_quoted)..text.len() - 1], out);
        } else if !is_quoted {
            out.pop();
        }
    }
}
