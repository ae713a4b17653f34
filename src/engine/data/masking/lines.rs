//! Writes a tag for each line of an input. A line is hashed without its LF or CRLF. [`LineTags`]
//! marks and formats the lines on any thread, and [`LineWriter`] writes them in order.

use std::io::Write;

use super::tagger::{Extent, Mark, Marks, Replaced, TaggedChunk, Tagging};
use super::{Tagger, WriteError};
use crate::engine::data::records::{
    Consumer, ReadPlan, RecordError, RecordFormat, RecordLayout, Records, Row, RowError,
};
use crate::engine::formats::manifest::writer::{LineStyle, Naming};
use crate::engine::hash::Digest;
use crate::engine::hash::kernel::count::Marker;
use crate::engine::io::text::strip_utf8_bom;

/// The [`Tagging`] that replaces each line with an output line in `style`.
pub struct LineTags<'s> {
    pub style: LineStyle,
    pub naming: Naming<'s>,
    /// The maximum length of a line, not counting its terminator.
    pub max_len: usize,
}

impl LineTags<'_> {
    /// Returns the plan with which the record reader splits the input into lines.
    pub fn plan(&self, marker: Marker) -> ReadPlan {
        // The reader's limit includes the CR of a CRLF, so allow one more byte.
        let max_record = (self.max_len as u64).saturating_add(1);
        let format = RecordFormat {
            guesses_line_end: true,
            ..RecordFormat::lines(self.style.terminator)
        };
        ReadPlan::new(format, Vec::new(), max_record, marker)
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
    type Scratch = ();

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

/// Writes the tagged lines of one input, and flushes whenever no more input is waiting.
pub struct LineWriter<'a, W> {
    tagger: &'a Tagger<'a, LineTags<'a>>,
    out: W,
    is_at_start: bool,
}

impl<'a, W> LineWriter<'a, W> {
    pub fn new(tagger: &'a Tagger<'a, LineTags<'a>>, out: W) -> Self {
        Self {
            tagger,
            out,
            is_at_start: true,
        }
    }
}

impl<W: Write + Send> Consumer<TaggedChunk<()>> for LineWriter<'_, W> {
    type Error = WriteError;

    fn preamble(&mut self, _: &[u8]) -> Result<(), WriteError> {
        unreachable!("plain lines have no preamble")
    }

    fn header(&mut self, _: &[u8], _: RecordLayout) -> Result<(), WriteError> {
        unreachable!("plain lines have no header")
    }

    /// Writes one chunk. A chunk is tagged before it is known to be the first or the last, so two
    /// cases are corrected here, by hashing the chunk again: a UTF-8 BOM is not part of the first
    /// line, and a final CR with no LF after it is part of the last line.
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
        if std::mem::take(&mut self.is_at_start) {
            start = first.value.end - strip_utf8_bom(&bytes[first.value.clone()]).len();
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
