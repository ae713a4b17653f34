//! A tag for each line, which is hashed without its line end.

use std::io::Write;

use super::tagger::{Extent, Mark, Marks, Replaced, TaggedChunk, Tagging};
use super::{Tagger, WriteError};
use crate::engine::hash::Digest;
use crate::engine::kernel::count::Marker;
use crate::engine::manifest::writer::{LineStyle, Naming};
use crate::engine::records::{
    Consumer, ReadPlan, RecordError, RecordFormat, RecordLayout, Records, Row, RowError,
};
use crate::engine::text::{has_utf16_mark, strip_utf8_mark};

pub struct LineTags<'s> {
    pub style: LineStyle,
    pub naming: Naming<'s>,
    /// The longest line, without its line end.
    pub max_len: usize,
}

impl LineTags<'_> {
    pub fn plan(&self, marker: Marker) -> ReadPlan {
        // The reader counts the CR of a CRLF.
        let max_record = (self.max_len as u64).saturating_add(1);
        ReadPlan::new(
            RecordFormat::lines(self.style.terminator),
            Vec::new(),
            max_record,
            marker,
        )
    }

    fn check(&self, len: usize) -> Result<(), RecordError> {
        let limit = self.max_len;
        match len > limit {
            true => Err(RecordError::RecordTooLong { limit }),
            false => Ok(()),
        }
    }
}

impl Tagging for LineTags<'_> {
    type Notes = ();

    #[inline]
    fn mark(&self, row: &mut Row, marks: &mut Marks, _: &mut ()) -> Result<(), RowError> {
        let (start, line) = (row.offset(), row.record());
        let len = line.len() - if line.ends_with(b"\r\n") { 2 } else { 1 };
        self.check(len)?;
        marks.list.push(Mark {
            written: start..start + line.len(),
            value: start..start + len,
            is_decoded: false,
            extent: Extent::Whole,
        });
        Ok(())
    }

    #[inline]
    fn push(&self, line: Replaced<'_>, tag: &Digest, out: &mut Vec<u8>) {
        self.style.push_text(out, self.naming, line.value, tag);
    }
}

/// Writes the lines of one input, and flushes them whenever it has caught up.
pub struct LineWriter<'a, W, F> {
    tagger: &'a Tagger<'a, LineTags<'a>>,
    out: W,
    /// Called if the input begins as UTF-16 does. `None` after the first line.
    on_utf16: Option<F>,
}

impl<'a, W, F> LineWriter<'a, W, F> {
    pub fn new(tagger: &'a Tagger<'a, LineTags<'a>>, out: W, on_utf16: F) -> Self {
        Self {
            tagger,
            out,
            on_utf16: Some(on_utf16),
        }
    }
}

impl<W: Write + Send, F: FnOnce() + Send> Consumer<TaggedChunk<()>> for LineWriter<'_, W, F> {
    type Error = WriteError;

    fn preamble(&mut self, _: &[u8]) -> Result<(), WriteError> {
        unreachable!("plain lines have no preamble")
    }

    fn header(&mut self, _: &[u8], _: RecordLayout) -> Result<(), WriteError> {
        unreachable!("plain lines have no header")
    }

    /// A chunk is tagged before its place is known, so an input's two ends are put right here: a
    /// byte-order mark is no part of the first line, and a CR with no LF is part of the last.
    fn offer(&mut self, records: &mut Records, chunk: &TaggedChunk<()>) -> Result<(), WriteError> {
        let (bytes, list) = (records.bytes(), &chunk.marks.list);
        let (Some(first), Some(last)) = (list.first(), list.last()) else {
            return Ok(());
        };
        let (mut start, mut end) = (first.value.start, last.value.end);
        if records.gained_terminator() {
            end = last.written.end - 1;
            records.point_at(list.len() - 1);
            self.tagger.tagging.check(end - last.value.start)?;
        }
        if let Some(on_utf16) = self.on_utf16.take() {
            let text = strip_utf8_mark(&bytes[first.value.clone()]);
            start = first.value.end - text.len();
            if has_utf16_mark(text) {
                on_utf16();
            }
        }
        if (start, end) == (first.value.start, last.value.end) {
            return Ok(self.tagger.write(bytes, chunk, &mut self.out)?);
        }
        let mut marks = chunk.marks.clone();
        marks.list[0].value.start = start;
        marks.list[list.len() - 1].value.end = end;
        Ok(self.tagger.write_from(0, bytes, &marks, &mut self.out)?)
    }

    fn pause(&mut self) -> Result<(), WriteError> {
        Ok(self.out.flush()?)
    }
}
