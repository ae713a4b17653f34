//! The bytes of the records that reservoirs have admitted.
//!
//! Records are appended to one buffer and so stay in input order: admitting one is a copy, with
//! no allocation of its own, and printing needs no sort. Evicted records linger until a sweep.

use serde::{Deserialize, Serialize};

use super::{Fault, Record};

/// A record's place in a [`Store`]. Later records have larger ids.
pub type RecordId = u32;

/// The serialized fields are part of the state format.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Store {
    entries: Vec<Entry>,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Entry {
    number: u64,
    /// Where the record ends in `bytes`, which is where the next begins.
    end: usize,
}

impl Store {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The memory in use, in bytes.
    pub fn footprint(&self) -> usize {
        self.bytes.len() + size_of_val(&self.entries[..])
    }

    #[inline]
    pub fn push(&mut self, record: Record) -> Result<RecordId, Fault> {
        let id = RecordId::try_from(self.len()).map_err(|_| Fault::TooManyRecords)?;
        self.bytes.extend_from_slice(record.bytes);
        self.entries.push(Entry {
            number: record.number,
            end: self.bytes.len(),
        });
        Ok(id)
    }

    pub fn get(&self, id: RecordId) -> Record<'_> {
        let index = id as usize;
        let start = index
            .checked_sub(1)
            .map_or(0, |last| self.entries[last].end);
        let Entry { number, end } = self.entries[index];
        Record {
            number,
            bytes: &self.bytes[start..end],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        (0..self.len()).map(|index| self.get(index as RecordId))
    }

    /// Drops every record whose count in `uses` is zero, and returns the new id of each other.
    pub fn sweep(&mut self, mut uses: Vec<u32>) -> Vec<RecordId> {
        let (mut kept, mut start, mut filled) = (0, 0, 0);
        for (index, use_then_id) in uses.iter_mut().enumerate() {
            let Entry { number, end } = self.entries[index];
            if *use_then_id > 0 {
                if filled != start {
                    self.bytes.copy_within(start..end, filled);
                }
                filled += end - start;
                self.entries[kept] = Entry {
                    number,
                    end: filled,
                };
                *use_then_id = kept as RecordId;
                kept += 1;
            }
            start = end;
        }
        self.entries.truncate(kept);
        self.bytes.truncate(filled);
        uses
    }

    /// For a store that was read from a file: whether its entries divide its bytes into
    /// records, with numbers up to `last_number`.
    pub fn is_sound(&self, last_number: u64) -> bool {
        let last_end = self.entries.last().map_or(0, |entry| entry.end);
        last_end == self.bytes.len()
            && self.entries.is_sorted_by_key(|entry| entry.end)
            && self.entries.iter().all(|entry| entry.number <= last_number)
    }
}
