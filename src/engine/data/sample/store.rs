//! Holds the bytes of the records that reservoirs have admitted.
//!
//! Records are appended to one buffer, so admitting one is a copy with no allocation of its own.
//! They also stay in input order, so printing needs no sort. An evicted record keeps its space
//! until [`RecordStore::compact`] is called.

use super::SampleError;
use crate::engine::data::records::Record;
use crate::engine::sys::memory::reserve_in_huge_pages;
use crate::engine::sys::prefault::Prefault;

/// A record's index in a [`RecordStore`]. Later records have larger ids.
pub type RecordId = u32;

#[derive(Debug, Default)]
pub struct RecordStore {
    entries: Vec<StoredEnd>,
    bytes: Vec<u8>,
    pub prefault: Prefault,
}

#[derive(Clone, Copy, Debug)]
struct StoredEnd {
    number: u64,
    /// Where the record ends in `bytes`, which is where the next begins.
    end: usize,
}

/// A set of the ids in a store. It is a bitmap, which stays in the cache while ids are inserted in
/// random order.
pub struct IdSet(Vec<u64>);

impl IdSet {
    pub fn empty_for(store: &RecordStore) -> Self {
        Self(vec![0; store.len().div_ceil(64)])
    }

    #[inline]
    pub fn insert(&mut self, id: RecordId) {
        self.0[id as usize / 64] |= 1 << (id % 64);
    }
}

/// Maps the id that a record had before compaction to its new id, which is the number of surviving
/// records before it.
pub struct Renumbering {
    live: IdSet,
    /// For each word of `live`, the number of bits set in the words before it.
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

impl RecordStore {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Returns the memory in use, in bytes.
    pub fn footprint(&self) -> usize {
        self.bytes.len() + size_of_val(&self.entries[..])
    }

    #[inline(always)]
    pub fn push(&mut self, record: Record) -> Result<RecordId, SampleError> {
        let id = RecordId::try_from(self.len()).map_err(|_| SampleError::TooManyRecords)?;
        reserve_in_huge_pages(&mut self.bytes, record.bytes.len());
        reserve_in_huge_pages(&mut self.entries, 1);
        self.bytes.extend_from_slice(record.bytes);
        self.prefault.keep_ahead_of(&self.bytes);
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

    /// Drops every record that is not in `live`, and closes the gaps. Returns `None` if there was
    /// nothing to drop, in which case no id has changed.
    pub fn compact(&mut self, live: IdSet) -> Option<Renumbering> {
        if live
            .0
            .iter()
            .map(|bits| bits.count_ones() as usize)
            .sum::<usize>()
            == self.len()
        {
            return None;
        }
        // Adjacent survivors are moved with one copy. `run` is the range of bytes that has yet to
        // be moved, and `filled` is where it will go.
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
                    // The entry at `index - 1` is a dropped record's, and is still intact: only
                    // this or a later survivor can overwrite it.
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

    /// Returns whether the record numbers are strictly increasing, and all from 1 to `last`.
    pub fn is_numbered_within(&self, last: u64) -> bool {
        let numbers = || self.entries.iter().map(|entry| entry.number);
        numbers().is_sorted_by(|earlier, later| earlier < later)
            && numbers().all(|number| (1..=last).contains(&number))
    }
}
