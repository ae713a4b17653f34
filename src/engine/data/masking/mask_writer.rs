//! Writes the masked records of all inputs as one table. Each input gets a [`MaskWriter`], and they
//! share a [`MaskRun`], which holds back the header row until a valid record has followed it,
//! and with `--missing keep` all output until each field has been seen.

use std::fs::File;
use std::io::{self, BufWriter, IntoInnerError, Seek, Write};

use super::masks::{MaskScratch, Masks, Tally};
use super::tagger::{Marks, TaggedChunk};
use super::{Tagger, WriteError};
use crate::engine::data::records::{Consumer, FieldSyntax, RecordLayout, Records};
use crate::engine::io::output::spool;
use crate::engine::io::text::{UTF8_BOM, strip_utf8_bom};

/// The state that carries over from one input to the next.
#[derive(Default)]
pub struct MaskRun {
    pub tally: Tally,
    /// Output that is held back until the next valid record: the terminator that the previous
    /// input's last record lacked, the preamble and the header row.
    ///
    /// The header row waits because, if its newline is missing, it contains the first data row
    /// unmasked. That is detected only when the next row turns out to have too few fields.
    held: Vec<u8>,
    /// Whether `held` contains nothing but that missing terminator.
    holds_terminator_alone: bool,
    /// Whether anything has been written or held, after which a BOM is dropped.
    has_output: bool,
    /// The output so far, while some field has been in no record. Its name may be misspelt, and
    /// then the values that were meant are in the clear.
    quarantine: Option<BufWriter<File>>,
}

/// Writes the records of one input, and flushes whenever no more input is waiting.
pub struct MaskWriter<'a, W> {
    pub tagger: &'a Tagger<'a, Masks<'a>>,
    pub out: W,
    pub run: &'a mut MaskRun,
}

impl<W: Write> MaskWriter<'_, W> {
    /// Ends the input. If it had no record, this writes its preamble and header row.
    pub fn finish(&mut self) -> Result<(), WriteError> {
        match self.run.holds_terminator_alone {
            true => Ok(()),
            false => self.release(),
        }
    }

    fn release(&mut self) -> Result<(), WriteError> {
        let held = std::mem::take(&mut self.run.held);
        Ok(self.destination()?.write_all(&held)?)
    }

    /// Returns where output goes now, and empties the quarantine once it is over.
    fn destination(&mut self) -> io::Result<&mut dyn Write> {
        let quarantine = self.run.quarantine.take();
        if self.run.tally.first_unseen().is_some() {
            let create = || spool(&std::env::temp_dir()).map(BufWriter::new);
            return Ok(self
                .run
                .quarantine
                .insert(quarantine.map_or_else(create, Ok)?));
        }
        if let Some(buffered) = quarantine {
            let mut file = buffered.into_inner().map_err(IntoInnerError::into_error)?;
            file.rewind()?;
            io::copy(&mut file, &mut self.out)?;
        }
        Ok(&mut self.out)
    }

    /// Holds back a header row or a line of the preamble. Patterns are masked in these too, since a
    /// title or a comment can contain an address.
    fn hold(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), WriteError> {
        let is_first = !std::mem::replace(&mut self.run.has_output, true);
        let record = if is_first {
            record
        } else {
            strip_utf8_bom(record)
        };
        let (mut marks, mut scratch) = (Marks::default(), MaskScratch::default());
        marks.layout = Some(layout);
        let content = (
            layout,
            layout.content(record),
            record.len() - strip_utf8_bom(record).len(),
        );
        (self.tagger.tagging).mark_matches(content, 0, &mut marks, &mut scratch)?;
        self.run.tally.add(&scratch.tally);
        self.run.holds_terminator_alone = false;
        Ok(self
            .tagger
            .write_from(0, record, &marks, &mut self.run.held)?)
    }
}

impl<W: Write + Send> Consumer<TaggedChunk<MaskScratch>> for MaskWriter<'_, W> {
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
        chunk: &TaggedChunk<MaskScratch>,
    ) -> Result<(), WriteError> {
        let Some((&terminator, without_terminator)) = records.bytes().split_last() else {
            return Ok(());
        };
        self.run.tally.add(&chunk.scratch.tally);
        self.release()?;
        // If the last record is a repeated header row, its terminator is dropped with it.
        let last_mark = chunk.marks.list.last();
        let is_dropped = last_mark.is_some_and(|mark| mark.written.end > without_terminator.len());
        let lacks_terminator = records.gained_terminator() && !is_dropped;
        let bytes = if lacks_terminator {
            without_terminator
        } else {
            records.bytes()
        };
        let (tagger, is_first) = (
            self.tagger,
            !std::mem::replace(&mut self.run.has_output, true),
        );
        let mut out = self.destination()?;
        if is_first || !bytes.starts_with(UTF8_BOM) {
            tagger.write(bytes, chunk, &mut out)?;
        } else {
            let mut masked = Vec::new();
            tagger.write(bytes, chunk, &mut masked)?;
            out.write_all(strip_utf8_bom(&masked))?;
        }
        self.run.held.extend(lacks_terminator.then_some(terminator));
        self.run.holds_terminator_alone = lacks_terminator;
        Ok(())
    }

    fn pause(&mut self) -> Result<(), WriteError> {
        Ok(self.out.flush()?)
    }
}
