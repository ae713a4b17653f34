//! Writes the masked records of a run's inputs as one table.

use std::io::Write;

use super::masks::{MaskNotes, Masks, Tally};
use super::tagger::{Marks, TaggedChunk};
use super::{Tagger, WriteError};
use crate::engine::records::{Consumer, FieldSyntax, RecordLayout, Records};
use crate::engine::text::strip_utf8_mark;

/// What carries over from one input to the next.
#[derive(Default)]
pub struct MaskRun {
    pub tally: Tally,
    /// Output that waits for the next valid record: the terminator that an input's last record
    /// lacked, the preamble and the header. A header that has lost its line end has the first row
    /// in it, unmasked, and that shows only when the next row has too few fields.
    held: Vec<u8>,
    /// Whether `held` is only such a terminator.
    holds_terminator_alone: bool,
}

/// Writes the records of one input, and flushes them whenever it has caught up.
pub struct MaskWriter<'a, W> {
    pub tagger: &'a Tagger<'a, Masks<'a>>,
    pub out: W,
    pub run: &'a mut MaskRun,
}

impl<W: Write> MaskWriter<'_, W> {
    /// Writes the heading of an input that has ended without a record.
    pub fn finish(&mut self) -> Result<(), WriteError> {
        match self.run.holds_terminator_alone {
            true => Ok(()),
            false => self.release(),
        }
    }

    fn release(&mut self) -> Result<(), WriteError> {
        self.out.write_all(&self.run.held)?;
        self.run.held.clear();
        Ok(())
    }

    /// Patterns are looked for in the heading too, since a title or a comment can hold an address.
    fn hold(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), WriteError> {
        let (mut marks, mut notes) = (Marks::default(), MaskNotes::default());
        marks.layout = Some(layout);
        let content = (
            layout,
            layout.content(record),
            record.len() - strip_utf8_mark(record).len(),
        );
        (self.tagger.tagging).mark_matches(content, 0, &mut marks, &mut notes)?;
        self.run.tally.add(&notes.tally);
        self.run.holds_terminator_alone = false;
        Ok(self
            .tagger
            .write_from(0, record, &marks, &mut self.run.held)?)
    }
}

impl<W: Write + Send> Consumer<TaggedChunk<MaskNotes>> for MaskWriter<'_, W> {
    type Error = WriteError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), WriteError> {
        let terminator = lines.last().copied();
        let mut lines = lines.split_inclusive(|&byte| Some(byte) == terminator);
        lines.try_for_each(|line| self.hold(line, RecordLayout::of(FieldSyntax::Blanks)))
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), WriteError> {
        self.hold(record, layout)
    }

    fn offer(
        &mut self,
        records: &mut Records,
        chunk: &TaggedChunk<MaskNotes>,
    ) -> Result<(), WriteError> {
        let Some((&terminator, unended)) = records.bytes().split_last() else {
            return Ok(());
        };
        self.release()?;
        self.run.tally.add(&chunk.notes.tally);
        // A header that is dropped takes its terminator with it.
        let last_mark = chunk.marks.list.last();
        let is_dropped = last_mark.is_some_and(|mark| mark.written.end > unended.len());
        let is_unended = records.gained_terminator() && !is_dropped;
        let bytes = if is_unended { unended } else { records.bytes() };
        self.tagger.write(bytes, chunk, &mut self.out)?;
        self.run.held.extend(is_unended.then_some(terminator));
        self.run.holds_terminator_alone = is_unended;
        Ok(())
    }

    fn pause(&mut self) -> Result<(), WriteError> {
        Ok(self.out.flush()?)
    }
}
