//! Pseudonyms: records as they came, but with a tag for each value of some fields.

use std::cmp::Reverse;
use std::io::Write;

use super::tagger::{Mark, Marks, Replaced, TaggedChunk, Tagging};
use super::{Tagger, WriteError};
use crate::engine::hash::Digest;
use crate::engine::manifest::writer::{DigestFormat, LineLayout, LineStyle, Naming};
use crate::engine::records::{
    Consumer, FieldSyntax, ReadPlan, RecordLayout, Records, Row, RowError,
};

pub struct FieldTags<'s> {
    /// How many lists of fields the plan has. All of them are replaced.
    lists: usize,
    style: LineStyle,
    naming: Naming<'s>,
    /// Every character that a tag can have.
    alphabet: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum UnfitTags {
    #[error("a field's tag is written as hex, base64 or sri")]
    Format,
    #[error("a tag could contain the delimiter, and these records have no quotes")]
    Delimiter,
}

impl<'s> FieldTags<'s> {
    /// `plan` must be strict, or a value in doubtful quotes could be missed.
    pub fn new(
        plan: &ReadPlan,
        format: DigestFormat,
        naming: Naming<'s>,
    ) -> Result<Self, UnfitTags> {
        assert!(plan.strict && !plan.skip_unusable);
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
        if !plan.format.layout.can_hold(&alphabet) {
            return Err(UnfitTags::Delimiter);
        }
        let style = LineStyle {
            format,
            layout: LineLayout::DigestAlone,
            terminator: b'"',
        };
        Ok(Self {
            lists: plan.fields.len(),
            style,
            naming,
            alphabet,
        })
    }

    /// Whether a tag can hold a byte that has a meaning in this CSV. Next to none does.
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
}

impl Tagging for FieldTags<'_> {
    #[inline]
    fn mark(&self, row: &mut Row, Marks { list, decoded, .. }: &mut Marks) -> Result<(), RowError> {
        let before = list.len();
        for field in 0..self.lists {
            row.spans(field, |span| {
                if let Some(value @ [_, ..]) = span.value {
                    let start = decoded.len();
                    decoded.extend_from_slice(value);
                    list.push(Mark {
                        written: span.range,
                        value: start..decoded.len(),
                    });
                }
            })?;
        }
        if self.lists > 1 {
            // Two lists may name one field, or one of them the whole record.
            list[before..]
                .sort_unstable_by_key(|mark| (mark.written.start, Reverse(mark.written.end)));
            let mut end = 0;
            let is_covered = |mark: &mut Mark| {
                let is_covered = mark.written.start < end;
                end = end.max(mark.written.end);
                is_covered
            };
            list.extract_if(before.., is_covered).for_each(drop);
        }
        Ok(())
    }

    #[inline]
    fn value<'a>(mark: &Mark, _: &'a [u8], decoded: &'a [u8]) -> &'a [u8] {
        &decoded[mark.value.clone()]
    }

    /// A value that was in quotes keeps them, and in JSON a tag is always a string.
    #[inline]
    fn push(
        &self,
        Replaced {
            written,
            value,
            layout,
        }: Replaced<'_>,
        tag: &Digest,
        out: &mut Vec<u8>,
    ) {
        let was_quoted = written[0] == b'"' && written.len() > value.len();
        let is_quoted = was_quoted || layout.syntax == FieldSyntax::JsonLines;
        let start = out.len();
        if is_quoted {
            out.push(b'"');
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

/// Writes the records of one input, and flushes them whenever it has caught up.
pub struct FieldWriter<'a, W> {
    pub tagger: &'a Tagger<'a, FieldTags<'a>>,
    pub out: W,
    /// The terminator that an input's last record lacked. It is written only if more follows.
    pub owed: &'a mut Option<u8>,
}

impl<W: Write> FieldWriter<'_, W> {
    fn settle(&mut self) -> Result<&mut W, WriteError> {
        self.out.write_all(self.owed.take().as_slice())?;
        Ok(&mut self.out)
    }
}

impl<W: Write + Send> Consumer<TaggedChunk> for FieldWriter<'_, W> {
    type Error = WriteError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), WriteError> {
        Ok(self.settle()?.write_all(lines)?)
    }

    fn header(&mut self, record: &[u8], _: RecordLayout) -> Result<(), WriteError> {
        Ok(self.settle()?.write_all(record)?)
    }

    fn offer(&mut self, records: &mut Records, chunk: &TaggedChunk) -> Result<(), WriteError> {
        let Some((&terminator, unended)) = records.bytes().split_last() else {
            return Ok(());
        };
        let tagger = self.tagger;
        let is_unended = records.gained_terminator();
        let bytes = if is_unended { unended } else { records.bytes() };
        tagger.write(bytes, chunk, self.settle()?)?;
        *self.owed = is_unended.then_some(terminator);
        Ok(())
    }

    fn pause(&mut self) -> Result<(), WriteError> {
        Ok(self.out.flush()?)
    }
}
