//! A table from group names to values, in first-seen order, that stays fast beyond the cache.
//!
//! With many groups, each step of a lookup waits for memory. So the threads that parse records
//! pack and hash the names, the table is small and apart from its values, and each step is taken
//! for a run of records at once, with its memory fetched some records ahead.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::ops::Range;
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

/// How many records ahead memory is fetched.
pub const LOOKAHEAD: usize = 16;
/// Half of the slots stay empty, and a slot's place comes from 32 bits of hash.
const MOST_GROUPS: usize = 1 << 31;

/// A group's place in first-seen order.
pub type GroupId = u32;

pub const NO_GROUP: GroupId = GroupId::MAX;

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
    pub fn of<'a>(each: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut names = Self::default();
        each.into_iter().for_each(|name| names.push(name));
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

    pub fn len(&self) -> usize {
        self.names.len()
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

/// Linear probing, from a place that rises with the hash, so that growing is one ordered sweep.
#[derive(Clone, Copy, Debug)]
struct GroupSlot {
    hash: u32,
    group: GroupId,
}

const EMPTY: GroupSlot = GroupSlot {
    hash: 0,
    group: NO_GROUP,
};

#[derive(Debug)]
pub struct GroupTable<V> {
    /// Their number is a power of two.
    slots: Vec<GroupSlot>,
    names: Vec<PackedName>,
    spill: Vec<u8>,
    values: Vec<V>,
}

impl<V> Default for GroupTable<V> {
    fn default() -> Self {
        Self {
            slots: vec![EMPTY; 64],
            names: Vec::new(),
            spill: Vec::new(),
            values: Vec::new(),
        }
    }
}

impl<V> GroupTable<V> {
    pub fn values(&self) -> &[V] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [V] {
        &mut self.values
    }

    pub fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.names.iter().map(|name| name.bytes(&self.spill))
    }

    pub fn into_values(self) -> Vec<V> {
        self.values
    }

    /// Asks for the value of a group ahead of its use.
    #[inline(always)]
    pub fn fetch(&self, group: GroupId) {
        let start: *const u8 = self.values.as_ptr().wrapping_add(group as usize).cast();
        prefetch(start);
        prefetch(start.wrapping_add(size_of::<V>() - 1));
    }

    /// Lists the group of each of `rows` in `groups`, or [`NO_GROUP`].
    pub fn find(&self, names: &GroupNames, rows: Range<usize>, groups: &mut Vec<GroupId>) {
        let wanted = &names.names[rows];
        groups.clear();
        groups.extend(wanted.iter().enumerate().map(|(row, &(_, hash))| {
            if let Some(&(_, later)) = wanted.get(row + LOOKAHEAD) {
                prefetch(self.slots.as_ptr().wrapping_add(self.home(later)).cast());
            }
            let group = self.probe(hash, |_| true);
            prefetch(self.names.as_ptr().wrapping_add(group as usize).cast());
            group
        }));
        // An equal hash nearly always is the same name.
        for (group, wanted) in groups.iter_mut().zip(wanted) {
            if *group != NO_GROUP && !self.is_named(*group, &wanted.0, names) {
                *group = self.find_one(wanted, names);
            }
        }
    }

    /// As `find`, but adds the groups that are new, up to `limit`. After an error, `groups` ends
    /// before the row that was one too many.
    pub fn find_or_add(
        &mut self,
        names: &GroupNames,
        rows: Range<usize>,
        groups: &mut Vec<GroupId>,
        limit: usize,
        mut new: impl FnMut() -> V,
    ) -> Result<(), SampleError> {
        let limit = limit.min(MOST_GROUPS);
        self.find(names, rows.clone(), groups);
        for (row, wanted) in names.names[rows].iter().enumerate() {
            if groups[row] == NO_GROUP {
                groups[row] = match self.find_one(wanted, names) {
                    NO_GROUP if self.values.len() >= limit => {
                        groups.truncate(row);
                        return Err(SampleError::TooManyGroups { limit });
                    }
                    NO_GROUP => self.add(wanted, names, new()),
                    added_since => added_since,
                };
            }
        }
        Ok(())
    }

    fn find_one(&self, (name, hash): &(PackedName, u32), names: &GroupNames) -> GroupId {
        self.probe(*hash, |group| self.is_named(group, name, names))
    }

    #[inline(always)]
    fn is_named(&self, group: GroupId, name: &PackedName, names: &GroupNames) -> bool {
        let known = &self.names[group as usize];
        match name.is_spilled() {
            true => known.bytes(&self.spill) == name.bytes(&names.spill),
            false => known == name,
        }
    }

    #[inline(always)]
    fn probe(&self, hash: u32, accept: impl Fn(GroupId) -> bool) -> GroupId {
        let mut place = self.home(hash);
        loop {
            let slot = self.slots[place];
            if slot.group == NO_GROUP || (slot.hash == hash && accept(slot.group)) {
                return slot.group;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    fn add(&mut self, &(name, hash): &(PackedName, u32), names: &GroupNames, value: V) -> GroupId {
        let group = self.values.len() as GroupId;
        if self.values.len() >= self.room() {
            self.grow();
        }
        reserve_in_huge_pages(&mut self.names, 1);
        reserve_in_huge_pages(&mut self.values, 1);
        (self.names).push(PackedName::new(name.bytes(&names.spill), &mut self.spill));
        self.values.push(value);
        self.occupy(GroupSlot { hash, group });
        group
    }

    /// A small table is kept sparse, since there a second probe costs more than memory does.
    fn room(&self) -> usize {
        match self.slots.len() {
            slots @ ..=0x1_0000 => slots / 8,
            slots => slots / 2,
        }
    }

    fn grow(&mut self) {
        let (mut slots, count) = (Vec::new(), self.slots.len() * 2);
        reserve_in_huge_pages(&mut slots, count);
        slots.resize(count, EMPTY);
        for slot in std::mem::replace(&mut self.slots, slots) {
            if slot.group != NO_GROUP {
                self.occupy(slot);
            }
        }
    }

    fn occupy(&mut self, slot: GroupSlot) {
        let mut place = self.home(slot.hash);
        while self.slots[place].group != NO_GROUP {
            place = (place + 1) & (self.slots.len() - 1);
        }
        self.slots[place] = slot;
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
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
        let count = distinct.len();
        let twice = distinct.iter().chain(&distinct).map(Vec::as_slice);
        let names = GroupNames::of(twice.chain([&b"one more"[..]]));
        let (mut table, mut groups) = (GroupTable::default(), Vec::new());
        let outcome = table.find_or_add(&names, 0..names.len(), &mut groups, count, || 0);
        assert!(matches!(outcome, Err(SampleError::TooManyGroups { .. })));
        assert!(
            groups
                .iter()
                .map(|&group| group as usize)
                .eq((0..count).chain(0..count))
        );
        assert!(table.names().eq(&distinct));
    }

    #[test]
    fn names_with_one_hash_stay_apart() {
        let mut names = GroupNames::of([&b"a"[..], b"b", &[1; 20], &[2; 20], b"absent"]);
        names
            .names
            .iter_mut()
            .for_each(|(_, hash)| *hash = u32::MAX);
        let (mut table, mut groups) = (GroupTable::default(), Vec::new());
        table
            .find_or_add(&names, 0..4, &mut groups, 9, || 0)
            .unwrap();
        table.find(&names, 0..5, &mut groups);
        assert_eq!(groups, [0, 1, 2, 3, NO_GROUP]);
    }
}
