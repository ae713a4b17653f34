//! Pseudonymises records: the values of chosen fields and the matches of patterns are replaced by
//! their tags, and every other byte is copied.
//!
//! [`Masks`] marks the fields of a row, adds the matches, merges marks that overlap, and writes
//! each tag so that the record is still valid in its format.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memchr_iter;

use super::patterns::{PatternScratch, Patterns};
use super::tagger::{Extent, Mark, Marks, Replaced, Tagging};
use crate::engine::data::records::{
    Columns, FieldSyntax, ReadPlan, RecordError, RecordLayout, Row, RowError, Text, TextKind,
    TextScratch,
};
use crate::engine::formats::manifest::writer::{DigestFormat, Naming};
use crate::engine::hash::Digest;

/// The [`Tagging`] that masks fields and patterns.
pub struct Masks<'s> {
    patterns: &'s Patterns,
    /// Whether a record may lack a field. If so, the [`Tally`] tracks which field names were seen.
    tracks_names: bool,
    format: DigestFormat,
    naming: Naming<'s>,
    /// Every character that a tag can contain in this format.
    alphabet: Vec<u8>,
}

/// Why tags in the chosen format cannot be written inside records.
#[derive(Debug, thiserror::Error)]
pub enum UnfitTags {
    #[error("a tag within a record is written as hex, base64, base64url or sri")]
    Format,
    #[error("a tag could contain the delimiter")]
    Delimiter,
}

/// Counts what has been masked, in one chunk or in all inputs.
#[derive(Default)]
pub struct Tally {
    /// The number of matches of each pattern. Overlapping matches count once, and a match within a
    /// masked field does not count.
    matches: Vec<u64>,
    /// For each field name, whether any record had that field.
    names: Vec<bool>,
}

impl Tally {
    pub fn matches_of(&self, pattern: usize) -> u64 {
        self.matches.get(pattern).copied().unwrap_or(0)
    }

    /// Returns the index of the first field name that none of the records so far has had.
    pub fn first_unseen(&self) -> Option<usize> {
        self.names.iter().position(|&has_seen| !has_seen)
    }

    pub(super) fn add(&mut self, other: &Self) {
        (0..other.matches.len()).for_each(|pattern| self.count(pattern, other.matches[pattern]));
        self.note_names(other.names.iter().copied());
    }

    fn count(&mut self, pattern: usize, matches: u64) {
        self.matches.resize(self.matches.len().max(pattern + 1), 0);
        self.matches[pattern] += matches;
    }

    fn note_names(&mut self, names: impl ExactSizeIterator<Item = bool>) {
        self.names.resize(self.names.len().max(names.len()), false);
        self.names
            .iter_mut()
            .zip(names)
            .for_each(|(has_seen, found)| *has_seen |= found);
    }
}

/// One chunk's tally, and buffers that are reused from row to row.
#[derive(Default)]
pub struct MaskScratch {
    pub(super) tally: Tally,
    /// The marks of one record, before overlaps are merged. Each has the index of the pattern that
    /// matched, or `None` if it is a field.
    candidates: Vec<(Mark, Option<usize>)>,
    texts: TextScratch,
    patterns: PatternScratch,
}

impl Columns for MaskScratch {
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
        let alphanumeric_and = |others: &[u8]| {
            let alphanumeric = (0..=u8::MAX).filter(u8::is_ascii_alphanumeric);
            alphanumeric.chain(others.iter().copied()).collect()
        };
        let alphabet: Vec<u8> = match format {
            DigestFormat::Hex => b"0123456789abcdef".to_vec(),
            DigestFormat::Base64 => alphanumeric_and(b"+/="),
            DigestFormat::Base64Url => alphanumeric_and(b"-_"),
            DigestFormat::Sri => alphanumeric_and(b"+/=-"),
            DigestFormat::Raw | DigestFormat::Json => return Err(UnfitTags::Format),
        };
        let masks = Self {
            patterns,
            tracks_names: plan.allows_absent,
            format,
            naming,
            alphabet,
        };
        // If a tag may contain the delimiter, a whole CSV field can be quoted, but a match within a
        // field cannot.
        let layout = plan.format.layout;
        match !layout.can_hold(&masks.alphabet) || masks.may_clash(layout) && !patterns.is_empty() {
            true => Err(UnfitTags::Delimiter),
            false => Ok(masks),
        }
    }

    /// Whether a tag can contain this CSV's delimiter or escape character, as base64 can with
    /// `-d =`.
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

    /// Marks the matches of the patterns in a record's `content`, which starts at `offset` in its
    /// chunk. `marks.list[first..]` must be the marks of this record's fields. Marks that overlap
    /// are merged into one.
    pub(super) fn mark_matches(
        &self,
        (layout, content, offset): (RecordLayout, &[u8], usize),
        first: usize,
        marks: &mut Marks,
        scratch: &mut MaskScratch,
    ) -> Result<(), RecordError> {
        if self.patterns.is_empty() {
            return Ok(());
        } else if is_unmarked_utf16(content) {
            return Err(RecordError::UnmarkedUtf16);
        } else if self.may_clash(layout) {
            return Err(RecordError::UnfitDelimiter);
        }
        let MaskScratch {
            candidates,
            texts,
            patterns,
            tally,
        } = scratch;
        candidates.clear();
        candidates.extend(marks.list.drain(first..).map(|mark| (mark, None)));
        layout.each_text(content, texts, |text: Text| {
            // The key and the value of a pair are also searched separately, which finds every
            // address, so the pair as a whole is searched only for regexes.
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
        // Among marks with the same start, the longest sorts first, and then a field before a
        // match.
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

/// Whether `line` looks like UTF-16 without a BOM: NULs alternate with other bytes. Such input is
/// refused, because no pattern would match and all of it would be written unmasked.
#[inline]
fn is_unmarked_utf16(line: &[u8]) -> bool {
    memchr_iter(0, line)
        .any(|at| matches!(line[at..], [0, (1..), 0, (1..), 0, (1..), 0, (1..), 0, ..]))
}

impl Marks {
    /// Copies `value` into [`Self::decoded`], and returns a mark that refers to the copy.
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
    type Scratch = MaskScratch;

    #[inline]
    fn mark(
        &self,
        row: &mut Row,
        marks: &mut Marks,
        scratch: &mut MaskScratch,
    ) -> Result<(), RowError> {
        let first = marks.list.len();
        row.spans(|span| {
            // Decoding only ever shortens a value. So a value as long as its written form is
            // unchanged, and needs no copy.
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
        if self.tracks_names {
            scratch.tally.note_names(row.names_found());
        }
        if self.patterns.is_empty() {
            return Ok(());
        }
        let record = (row.layout(), row.content(), row.content_offset());
        Ok(self.mark_matches(record, first, marks, scratch)?)
    }

    /// Appends the tag. The tag of a whole value is quoted if the value was, and always in JSON,
    /// where even a number is replaced by a string.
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
        if self.may_clash(layout) {
            let mut text = Vec::new();
            self.format.push_digest(&mut text, self.naming, tag);
            return layout.push_value(&text, out);
        }
        if is_quoted {
            out.push(b'"');
        }
        self.format.push_digest(out, self.naming, tag);
        if is_quoted {
            out.push(b'"');
        }
    }
}
