//! A hash table from group names to values, which keeps the groups in first-seen order and stays
//! fast when it outgrows the CPU cache.
//!
//! With many groups, each step of a lookup is a cache miss. Three things reduce that cost:
//!
//! - The threads that parse records also pack and hash the names, into [`GroupNames`].
//! - The table's slots hold only a hash and an index. Names and values are in separate arrays.
//! - [`GroupTable::find`] looks up a batch of records one step at a time, and prefetches what later
//!   records will need.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::SharedSeed;
use foldhash::quality::FoldHasher;

use crate::engine::hash::kernel::prefetch;
use crate::engine::sys::memory::reserve_in_huge_pages;

/// The random seed of the hash, so that crafted names cannot be made to collide. It comes from the
/// operating system, by way of `RandomState`. No output depends on it.
static SECRET: LazyLock<(u64, SharedSeed)> = LazyLock::new(|| {
    let secret = RandomState::new();
    (secret.hash_one(0), SharedSeed::from_u64(secret.hash_one(1)))
});

/// How many records ahead memory is prefetched.
pub const LOOKAHEAD: usize = 16;
/// A slot is chosen by a 32-bit hash, and at least half of the slots stay empty.
const MAX_GROUPS: usize = 1 << 31;

/// A group's index in first-seen order.
pub type GroupId = u32;

/// Marks a name that is not in the table.
pub const NO_GROUP: GroupId = GroupId::MAX;

#[derive(Debug, thiserror::Error)]
#[error("there are more groups than the limit of {limit}")]
pub struct TooManyGroups {
    pub limit: usize,
}

/// A name in 16 bytes, so that short names are compared as two words, with no pointer to follow.
///
/// A name of up to 15 bytes is stored inline, with its length in the last byte. A longer one is
/// "spilled" to a separate buffer: the first word is then its offset there, and the second its
/// length with the [`Self::SPILLED`] bit set.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PackedName([[u8; 8]; 2]);

impl PackedName {
    const SPILLED: u64 = 1 << 63;

    /// Packs `name`, appending it to `spill` if it is long. A short name is loaded as overlapping
    /// words, because a copy of variable length would cost more than the whole lookup.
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

/// The group name of each record in a batch, packed and hashed for lookup.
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

/// One slot of the table, which uses linear probing. A name's first slot comes from the top bits of
/// its hash, so growing the table reads the old slots and writes the new ones nearly in order.
#[derive(Clone, Copy, Debug)]
struct GroupSlot {
    hash: u32,
    group: GroupId,
}

const EMPTY: GroupSlot = GroupSlot {
    hash: 0,
    group: NO_GROUP,
};

/// Holds one `V` for each distinct name. Names and values are indexed by [`GroupId`].
#[derive(Debug)]
pub struct GroupTable<V> {
    /// The length is a power of two.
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

    /// Starts loading the value of `group` into the cache. Any id is harmless, even [`NO_GROUP`].
    #[inline(always)]
    pub fn prefetch_value(&self, group: GroupId) {
        let start: *const u8 = self.values.as_ptr().wrapping_add(group as usize).cast();
        prefetch(start);
        prefetch(start.wrapping_add(size_of::<V>() - 1));
    }

    /// Replaces the contents of `groups` with the id of each name in `rows`, or with [`NO_GROUP`]
    /// where the name is not in the table.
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
        // The first pass compared only hashes. That nearly always finds the right group, so this
        // pass confirms the names, and probes again after a collision.
        for (group, wanted) in groups.iter_mut().zip(wanted) {
            if *group != NO_GROUP && !self.is_named(*group, &wanted.0, names) {
                *group = self.find_one(wanted, names);
            }
        }
    }

    /// Like [`Self::find`], but adds each new name, with a value from `new`. Fails if that would
    /// make more than `limit` groups. `groups` then ends just before the row that was refused.
    pub fn find_or_add(
        &mut self,
        names: &GroupNames,
        rows: Range<usize>,
        groups: &mut Vec<GroupId>,
        limit: usize,
        mut new: impl FnMut() -> V,
    ) -> Result<(), TooManyGroups> {
        let limit = limit.min(MAX_GROUPS);
        self.find(names, rows.clone(), groups);
        for (row, wanted) in names.names[rows].iter().enumerate() {
            if groups[row] == NO_GROUP {
                groups[row] = match self.find_one(wanted, names) {
                    NO_GROUP if self.values.len() >= limit => {
                        groups.truncate(row);
                        return Err(TooManyGroups { limit });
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

    /// Returns the first group that has this hash and that `accept` accepts, or [`NO_GROUP`].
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
        if self.values.len() >= self.capacity() {
            self.grow();
        }
        reserve_in_huge_pages(&mut self.names, 1);
        reserve_in_huge_pages(&mut self.values, 1);
        (self.names).push(PackedName::new(name.bytes(&names.spill), &mut self.spill));
        self.values.push(value);
        self.occupy(GroupSlot { hash, group });
        group
    }

    /// Returns how many groups fit before the table grows. A small table is kept sparser, since its
    /// memory is cheap and second probes are not.
    fn capacity(&self) -> usize {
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

    /// Returns the slot at which probing for `hash` starts.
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
        assert!(matches!(outcome, Err(TooManyGroups { .. })));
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
