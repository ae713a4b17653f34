//! Writes the first record of each key and drops the rest, as `hashkit dedup` does.
//!
//! The threads that parse the records turn each key into a 128-bit hash, in [`keys`]. Only those
//! hashes are kept, in a [`set`], so memory does not depend on how long the records are.

mod keys;
mod set;

use std::io::Write;

pub use self::keys::KeyExtractor;
use self::keys::KeyHashes;
use self::set::HashSet128;
use super::groups::LOOKAHEAD;
use super::passes::{CopyError, PassError, RecordInputs};
use super::records::{Consumer, Heading, RecordCounts, RecordLayout, Records};
use super::writer::RecordWriter;

/// The keys whose records are dropped even the first time, as those of a test set are.
pub struct ExcludedKeys {
    keys: HashSet128,
    /// Set if the keys are whole records or numbered columns. Those mean the same only under the
    /// same header, so every header is checked against the first.
    heading: Option<Heading>,
}

/// What became of the records.
pub struct DedupCounts {
    pub read: RecordCounts,
    /// The records that were dropped because their key is among the [`ExcludedKeys`].
    pub excluded: u64,
}

impl ExcludedKeys {
    pub fn new(extractor: &KeyExtractor) -> Self {
        let is_by_position = extractor.takes_whole_records() || extractor.has_numbered_field();
        Self {
            keys: HashSet128::default(),
            heading: is_by_position.then(Heading::default),
        }
    }

    /// Adds the key of every record of `inputs`.
    pub fn read<'a>(
        &mut self,
        inputs: &RecordInputs<'a>,
        extractor: &KeyExtractor,
    ) -> Result<RecordCounts, PassError<'a>> {
        inputs.read_once(extractor, self)
    }
}

impl Consumer<KeyHashes> for ExcludedKeys {
    type Error = CopyError;

    fn preamble(&mut self, _: &[u8]) -> Result<(), CopyError> {
        Ok(())
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), CopyError> {
        if let Some(heading) = &mut self.heading {
            heading.note_header(record, layout)?;
        }
        Ok(())
    }

    fn offer(&mut self, _: &mut Records, columns: &KeyHashes) -> Result<(), CopyError> {
        let hashes = columns.hashes();
        for (row, &hash) in hashes.iter().enumerate() {
            if let Some(&later) = hashes.get(row + LOOKAHEAD) {
                self.keys.prefetch(later);
            }
            self.keys.insert(hash);
        }
        Ok(())
    }
}

/// Writes each record of `inputs` whose key is new and not excluded, as soon as it is read.
/// `extractor` must be the one that `excluded` was read with.
pub fn dedup<'a, W: Write + Send>(
    inputs: &RecordInputs<'a>,
    extractor: &KeyExtractor,
    excluded: ExcludedKeys,
    writer: &mut RecordWriter<W>,
) -> Result<DedupCounts, PassError<'a>> {
    let mut filter = FirstOfEachKey {
        excluded,
        excluded_records: 0,
        seen: HashSet128::default(),
        writer,
    };
    Ok(DedupCounts {
        read: inputs.read_once(extractor, &mut filter)?,
        excluded: filter.excluded_records,
    })
}

struct FirstOfEachKey<'a, W> {
    excluded: ExcludedKeys,
    excluded_records: u64,
    seen: HashSet128,
    writer: &'a mut RecordWriter<W>,
}

impl<W: Write + Send> Consumer<KeyHashes> for FirstOfEachKey<'_, W> {
    type Error = CopyError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), CopyError> {
        Ok(self.writer.write_preamble(lines)?)
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), CopyError> {
        self.excluded.header(record, layout)?;
        Ok(self.writer.write_header(record, layout)?)
    }

    fn offer(&mut self, records: &mut Records, columns: &KeyHashes) -> Result<(), CopyError> {
        let hashes = columns.hashes();
        let excluded = Some(&self.excluded.keys).filter(|keys| !keys.is_empty());
        for (row, &hash) in hashes.iter().enumerate() {
            if let Some(&later) = hashes.get(row + LOOKAHEAD) {
                self.seen.prefetch(later);
                excluded.inspect(|keys| keys.prefetch(later));
            }
            if excluded.is_some_and(|keys| keys.contains(hash)) {
                self.excluded_records += 1;
            } else if self.seen.insert(hash) {
                self.writer.copy_record(records.get(row)?.bytes)?;
            }
        }
        Ok(())
    }

    fn pause(&mut self) -> Result<(), CopyError> {
        Ok(self.writer.flush()?)
    }
}
