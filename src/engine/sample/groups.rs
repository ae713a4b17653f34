//! A table from group names to values, in first-seen order, that stays fast beyond the cache.
//!
//! With many groups, each step of a lookup waits for memory. So the threads that parse records
//! pack and hash the names, a lookup touches one slot and one entry, and both are fetched some
//! records before they are needed.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::sync::LazyLock;

use foldhash::SharedSeed;
use foldhash::quality::FoldHasher;

use super::SampleError;
use crate::engine::kernel::prefetch;
use crate::engine::os::memory::reserve_in_huge_pages;

/// From the operating system, by way of the standard hasher, so that chosen names cannot flood a
/// table. No output depends on it.
static SECRET: LazyLock<(u64, SharedSeed)> = LazyLock::new(|| {
    let secret = RandomState::new();
    (secret.hash_one(0), SharedSeed::from_u64(secret.hash_one(1)))
});

/// How many records ahead an entry is fetched. Its slot is fetched twice as far ahead.
const LOOKAHEAD: usize = 8;
/// A table of fewer groups stays in the cache by itself.
const CACHED_GROUPS: usize = 2048;
/// Half of the slots stay empty, and a slot's place comes from 32 bits of hash.
const MOST_GROUPS: usize = 1 << 31;

/// A name of up to 15 bytes, with its length in the last byte. For a longer one, where it starts
/// in a buffer, then its length and [`Self::SPILLED`].
#[derive(Clone, Copy, Debug, PartialEq)]
struct PackedName([[u8; 8]; 2]);

impl PackedName {
    const SPILLED: u64 = 1 << 63;

    /// Reads overlapping words, since a copy of variable length would cost more than the lookup.
    #[inline(always)]
    fn new(name: &[u8], spill: &mut Vec<u8>) -> Self {
        let length = name.len();
        let half = |at: usize| u64::from(u32::from_le_bytes(std::array::from_fn(|i| name[at + i])));
        let word = |at: usize| u64::from_le_bytes(std::array::from_fn(|i| name[at + i]));
        let byte = |at: usize| u64::from(name[at]) << (8 * at);
        let [low, high] = match length {
            0 => [0, 0],
            1..4 => [byte(0) | byte(length / 2) | byte(length - 1), 0],
            4..=8 => [half(0) | half(length - 4) << (8 * (length - 4)), 0],
            9..16 => [word(0), word(length - 8) >> (8 * (16 - length))],
            _ => {
                let start = spill.len() as u64;
                spill.extend_from_slice(name);
                return Self([start, length as u64 | Self::SPILLED].map(u64::to_le_bytes));
            }
        };
        Self([low, high | (length as u64) << 56].map(u64::to_le_bytes))
    }

    #[inline(always)]
    fn words(self) -> [u64; 2] {
        self.0.map(u64::from_le_bytes)
    }

    #[inline(always)]
    fn is_spilled(self) -> bool {
        self.words()[1] & Self::SPILLED != 0
    }

    fn bytes<'a>(&'a self, spill: &'a [u8]) -> &'a [u8] {
        let [start, high] = self.words();
        match self.is_spilled() {
            true => &spill[start as usize..][..(high & !Self::SPILLED) as usize],
            false => &self.0.as_flattened()[..(high >> 56) as usize],
        }
    }
}

/// The group of each of some records, ready to be looked up.
#[derive(Debug, Default)]
pub struct GroupNames {
    names: Vec<(PackedName, u32)>,
    spill: Vec<u8>,
}

impl GroupNames {
    pub fn of(name: &[u8]) -> Self {
        let mut names = Self::default();
        names.push(name);
        names
    }

    #[inline(always)]
    pub fn push(&mut self, name: &[u8]) {
        let packed = PackedName::new(name, &mut self.spill);
        let (seed, shared) = &*SECRET;
        let mut hasher = FoldHasher::with_seed(*seed, shared);
        match packed.is_spilled() {
            true => hasher.write(name),
            false => packed
                .words()
                .into_iter()
                .for_each(|word| hasher.write_u64(word)),
        }
        self.names.push((packed, hasher.finish() as u32));
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn truncate(&mut self, count: usize) {
        self.names.truncate(count);
        if count == 0 {
            self.spill.clear();
        }
    }
}

#[derive(Debug)]
struct Entry<V> {
    name: PackedName,
    value: V,
}

/// Linear probing, from a place that rises with the hash, so that growing is one ordered sweep.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    hash: u32,
    /// One more than the index of the entry, or 0 in an empty slot.
    entry: u32,
}

#[derive(Debug)]
pub struct GroupTable<V> {
    /// Their number is a power of two.
    slots: Vec<Slot>,
    entries: Vec<Entry<V>>,
    spill: Vec<u8>,
}

impl<V> Default for GroupTable<V> {
    fn default() -> Self {
        Self {
            slots: vec![Slot::default(); 64],
            entries: Vec::new(),
            spill: Vec::new(),
        }
    }
}

impl<V> GroupTable<V> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &V)> {
        (self.entries.iter()).map(|entry| (entry.name.bytes(&self.spill), &entry.value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&[u8], &mut V)> {
        let spill = &self.spill;
        (self.entries.iter_mut()).map(move |entry| (entry.name.bytes(spill), &mut entry.value))
    }

    /// The index of the group of record `row`. Rows had best be asked for in order.
    #[inline(always)]
    pub fn find(&self, names: &GroupNames, row: usize) -> Option<usize> {
        if self.entries.len() > CACHED_GROUPS {
            self.fetch_ahead(names, row);
        }
        let (name, hash) = &names.names[row];
        let mut place = self.home(*hash);
        loop {
            let slot = self.slots[place];
            let index = (slot.entry as usize).checked_sub(1)?;
            if slot.hash == *hash {
                let known = &self.entries[index].name;
                let same = match name.is_spilled() {
                    true => known.bytes(&self.spill) == name.bytes(&names.spill),
                    false => known == name,
                };
                if same {
                    return Some(index);
                }
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    /// As `find`, but adds a group that is new, unless there are `limit` already.
    #[inline(always)]
    pub fn find_or_add(
        &mut self,
        names: &GroupNames,
        row: usize,
        limit: usize,
        new: impl FnOnce() -> V,
    ) -> Result<usize, SampleError> {
        match self.find(names, row) {
            Some(index) => Ok(index),
            None => self.add(names, row, limit.min(MOST_GROUPS), new()),
        }
    }

    #[inline(never)]
    fn add(
        &mut self,
        names: &GroupNames,
        row: usize,
        limit: usize,
        value: V,
    ) -> Result<usize, SampleError> {
        let index = self.entries.len();
        if index >= limit {
            return Err(SampleError::TooManyGroups { limit });
        }
        if index * 2 >= self.slots.len() {
            self.grow();
        }
        let (name, hash) = &names.names[row];
        let name = PackedName::new(name.bytes(&names.spill), &mut self.spill);
        reserve_in_huge_pages(&mut self.entries, 1);
        self.entries.push(Entry { name, value });
        self.occupy(Slot {
            hash: *hash,
            entry: index as u32 + 1,
        });
        Ok(index)
    }

    fn grow(&mut self) {
        let (mut slots, count) = (Vec::new(), self.slots.len() * 2);
        reserve_in_huge_pages(&mut slots, count);
        slots.resize(count, Slot::default());
        for slot in std::mem::replace(&mut self.slots, slots) {
            if slot.entry != 0 {
                self.occupy(slot);
            }
        }
    }

    fn occupy(&mut self, slot: Slot) {
        let mut place = self.home(slot.hash);
        while self.slots[place].entry != 0 {
            place = (place + 1) & (self.slots.len() - 1);
        }
        self.slots[place] = slot;
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn fetch_ahead(&self, names: &GroupNames, row: usize) {
        if let Some(&(_, hash)) = names.names.get(row + 2 * LOOKAHEAD) {
            prefetch(self.slots.as_ptr().wrapping_add(self.home(hash)).cast());
        }
        if let Some(&(_, hash)) = names.names.get(row + LOOKAHEAD) {
            // Nearly every name is at home or next door.
            let home = self.home(hash);
            let place = home + usize::from(self.slots[home].hash != hash);
            let slot = self.slots[place & (self.slots.len() - 1)];
            let end: *const u8 = self
                .entries
                .as_ptr()
                .wrapping_add(slot.entry as usize)
                .cast();
            prefetch(end.wrapping_sub(size_of::<Entry<V>>()));
            prefetch(end.wrapping_sub(1));
        }
    }
}

impl<V> std::ops::Index<usize> for GroupTable<V> {
    type Output = V;

    #[inline]
    fn index(&self, index: usize) -> &V {
        &self.entries[index].value
    }
}

impl<V> std::ops::IndexMut<usize> for GroupTable<V> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut V {
        &mut self.entries[index].value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_every_length_are_told_apart_by_every_byte() {
        let mut distinct = Vec::new();
        for length in 0..100 {
            distinct.push(vec![0; length]);
            for place in 0..length {
                let mut name = vec![0; length];
                name[place] = 0xff;
                distinct.push(name);
            }
        }
        assert!(distinct.len() > CACHED_GROUPS);
        let mut names = GroupNames::default();
        distinct.iter().for_each(|name| names.push(name));
        let mut table = GroupTable::default();
        for row in (0..distinct.len()).chain(0..distinct.len()) {
            let index = table.find_or_add(&names, row, distinct.len(), || row);
            assert_eq!(table[index.unwrap()], row);
        }
        assert!(table.iter().map(|(name, _)| name).eq(&distinct));
        let one_more = table.find_or_add(&GroupNames::of(b"new"), 0, distinct.len(), || 0);
        assert!(matches!(one_more, Err(SampleError::TooManyGroups { .. })));
    }
}
