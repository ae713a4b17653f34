//! The bytes of the records that reservoirs have admitted.
//!
//! Records are appended to one buffer and so stay in input order: admitting one is a copy, with
//! no allocation of its own, and printing needs no sort. Evicted records linger until a sweep.

use super::SampleError;
use crate::engine::os::memory::reserve_in_huge_pages;
use crate::engine::records::Record;

/// A record's place in a [`Store`]. Later records have larger ids.
pub type RecordId = u32;

#[derive(Debug, Default)]
pub struct Store {
    entries: Vec<StoredEnd>,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct StoredEnd {
    number: u64,
    /// Where the record ends in `bytes`, which is where the next begins.
    end: usize,
}

/// A set of the ids of a store. As bits, so that marking them in random order stays in cache.
pub struct Live(Vec<u64>);

impl Live {
    pub fn none_of(store: &Store) -> Self {
        Self(vec![0; store.len().div_ceil(64)])
    }

    #[inline]
    pub fn insert(&mut self, id: RecordId) {
        self.0[id as usize / 64] |= 1 << (id % 64);
    }
}

/// The ids that live records have after a sweep.
pub struct Renumbering {
    live: Live,
    /// For each word of `live`.
    kept_before: Vec<RecordId>,
}

impl Renumbering {
    #[inline]
    pub fn of(&self, id: RecordId) -> RecordId {
        let word = id as usize / 64;
        let earlier = self.live.0[word] & ((1 << (id % 64)) - 1);
        self.kept_before[word] + earlier.count_ones()
    }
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
    pub fn push(&mut self, record: Record) -> Result<RecordId, SampleError> {
        let id = RecordId::try_from(self.len()).map_err(|_| SampleError::TooManyRecords)?;
        reserve_in_huge_pages(&mut self.bytes, record.bytes.len());
        reserve_in_huge_pages(&mut self.entries, 1);
        self.bytes.extend_from_slice(record.bytes);
        self.entries.push(StoredEnd {
            number: record.number,
            end: self.bytes.len(),
        });
        Ok(id)
    }

    #[inline]
    pub fn get(&self, id: RecordId) -> Record<'_> {
        let index = id as usize;
        let start = index
            .checked_sub(1)
            .map_or(0, |last| self.entries[last].end);
        let StoredEnd { number, end } = self.entries[index];
        Record {
            number,
            bytes: &self.bytes[start..end],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        (0..self.len()).map(|index| self.get(index as RecordId))
    }

    /// Drops every record that is not `live`. `None` if that is none, so that no id changes.
    pub fn sweep(&mut self, live: Live) -> Option<Renumbering> {
        if live
            .0
            .iter()
            .map(|bits| bits.count_ones() as usize)
            .sum::<usize>()
            == self.len()
        {
            return None;
        }
        // Neighbours that both live are moved as one run, which belongs at `filled`.
        let (mut kept, mut filled, mut run) = (0, 0, 0..0);
        let mut kept_before = Vec::with_capacity(live.0.len());
        let mut after_last = 0;
        for (word, mut bits) in live.0.iter().copied().enumerate() {
            kept_before.push(kept as RecordId);
            while bits != 0 {
                let index = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if index != after_last {
                    self.bytes.copy_within(run.clone(), filled);
                    filled += run.len();
                    // The entry of a dropped record is overwritten only by a later one.
                    run.start = self.entries[index - 1].end;
                }
                let StoredEnd { number, end } = self.entries[index];
                run.end = end;
                let end = filled + run.len();
                self.entries[kept] = StoredEnd { number, end };
                (kept, after_last) = (kept + 1, index + 1);
            }
        }
        self.bytes.copy_within(run.clone(), filled);
        self.entries.truncate(kept);
        self.bytes.truncate(filled + run.len());
        Some(Renumbering { live, kept_before })
    }

    /// Whether the numbers of the records rise from 1 to at most `last`.
    pub fn is_numbered_within(&self, last: u64) -> bool {
        let numbers = || self.entries.iter().map(|entry| entry.number);
        numbers().is_sorted_by(|earlier, later| earlier < later)
            && numbers().all(|number| (1..=last).contains(&number))
    }
}
