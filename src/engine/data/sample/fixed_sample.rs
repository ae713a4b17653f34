//! The data of a sample of a fixed size, and how two such samples are merged.
//!
//! Each group has a [`Reservoir`] of record ids, and all groups share one [`RecordStore`] of bytes.
//! A record that a reservoir evicts stays in the store until enough have piled up to compact it.

use std::ops::Range;

use super::reservoir::Reservoir;
use super::store::{IdSet, RecordId, RecordStore};
use super::{ReservoirSpec, SampleError};
use crate::engine::data::groups::{GroupId, GroupNames, GroupTable, TooManyGroups};
use crate::engine::data::records::{Heading, Record};
use crate::engine::hash::random::Random;

/// The store may grow by at least this many bytes between compactions.
const MIN_GARBAGE_BYTES: usize = 256 << 10;

#[derive(Debug)]
pub struct FixedSample {
    pub(super) spec: ReservoirSpec,
    /// The number of records that could have been drawn, which leaves out those of weight zero.
    pub(super) eligible: u64,
    pub(super) heading: Heading,
    /// An ungrouped sample is one group with an empty name.
    pub(super) groups: GroupTable<Reservoir>,
    /// The records that a keep rule matched, which belong to no group.
    pub(super) kept: Vec<RecordId>,
    pub(super) store: RecordStore,
    /// The footprint of the store at which it is next compacted.
    compact_at: usize,
}

impl FixedSample {
    pub fn new(spec: ReservoirSpec) -> Self {
        Self {
            spec,
            eligible: 0,
            heading: Heading::default(),
            groups: GroupTable::default(),
            kept: Vec::new(),
            store: RecordStore::default(),
            compact_at: MIN_GARBAGE_BYTES,
        }
    }

    /// Returns the number of records that will be written, counting repeats and kept records.
    pub fn chosen(&self) -> u64 {
        self.drawn() + self.kept.len() as u64
    }

    fn drawn(&self) -> u64 {
        self.groups
            .values()
            .iter()
            .map(|group| group.len() as u64)
            .sum()
    }

    /// Returns whether a merge can take a sample of `size` from this one. It can if this sample is
    /// at least as large, or holds its whole population.
    pub(super) fn can_supply(&self, size: u64) -> bool {
        let held = if self.spec.replace { 0 } else { self.drawn() };
        size <= self.spec.size || held == self.eligible
    }

    /// Makes this a sample of both populations. `numbered_after` is added to the numbers of
    /// `other`'s records, as if its input followed this one's.
    pub(super) fn merge(
        &mut self,
        mut other: Self,
        numbered_after: u64,
        max_groups: usize,
        random: &mut Random,
    ) -> Result<(), SampleError> {
        let first_id = self.store.len() as RecordId;
        for Record { number, bytes } in other.store.iter() {
            let number = numbered_after + number;
            self.store.push(Record { number, bytes })?;
        }
        other.visit_ids(|id| *id += first_id);
        self.eligible += other.eligible;
        self.kept.append(&mut other.kept);
        let (names, mut groups) = (GroupNames::of(other.groups.names()), Vec::new());
        self.find_groups(&names, 0..names.len(), &mut groups, max_groups)?;
        for (group, theirs) in groups.into_iter().zip(other.groups.into_values()) {
            self.groups.values_mut()[group as usize].merge(theirs, self.spec.size, random)?;
        }
        self.compact_if_due();
        Ok(())
    }

    /// Fills `groups` with the group of each of `rows`, giving each new group an empty reservoir.
    pub(super) fn find_groups(
        &mut self,
        names: &GroupNames,
        rows: Range<usize>,
        groups: &mut Vec<GroupId>,
        limit: usize,
    ) -> Result<(), TooManyGroups> {
        (self.groups).find_or_add(names, rows, groups, limit, || Reservoir::new(self.spec))
    }

    #[inline]
    pub(super) fn compact_if_due(&mut self) {
        if self.store.footprint() >= self.compact_at {
            self.compact();
        }
    }

    /// Drops the evicted records from the store, and updates the ids of those that remain.
    pub(super) fn compact(&mut self) {
        let (mut live, mut slots) = (IdSet::empty_for(&self.store), 0);
        self.visit_ids(|id| {
            live.insert(*id);
            slots += 1;
        });
        if let Some(renumbering) = self.store.compact(live) {
            self.visit_ids(|id| *id = renumbering.of(*id));
        }
        // Compacting visits every record, slot and group. Waiting until the store has grown by as
        // much again keeps the amortized cost of a record constant.
        let live = self.store.footprint();
        let visited = (slots + self.groups.values().len()) * size_of::<RecordId>();
        self.compact_at = live + live.max(visited).max(MIN_GARBAGE_BYTES);
    }

    /// Calls `visit` with the id in every reservoir slot, and with that of every kept record.
    pub(super) fn visit_ids(&mut self, mut visit: impl FnMut(&mut RecordId)) {
        for reservoir in self.groups.values_mut() {
            reservoir.visit_ids(&mut visit);
        }
        self.kept.iter_mut().for_each(visit);
    }
}
