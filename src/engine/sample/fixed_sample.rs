//! A sample of a fixed size: one reservoir for each group, over one store of records.

use std::ops::Range;

use super::groups::{GroupId, GroupNames, GroupTable};
use super::reservoir::Reservoir;
use super::store::{Live, RecordId, Store};
use super::{Design, SampleError};
use crate::engine::random::Random;
use crate::engine::records::{Heading, Record};

/// Evicted records may pile up to at least this many bytes between sweeps.
const LEAST_SWEEP: usize = 256 << 10;

#[derive(Debug)]
pub struct FixedSample {
    pub(super) design: Design,
    /// The records that could have been chosen, which leaves out those of weight zero.
    pub(super) eligible: u64,
    pub(super) heading: Heading,
    /// An ungrouped sample is one group with an empty name.
    pub(super) groups: GroupTable<Reservoir>,
    /// The records that a keep rule matched, which belong to no group.
    pub(super) kept: Vec<RecordId>,
    pub(super) store: Store,
    /// The footprint of the store at which evicted records are next swept out.
    sweep_at: usize,
}

impl FixedSample {
    pub fn new(design: Design) -> Self {
        Self {
            design,
            eligible: 0,
            heading: Heading::default(),
            groups: GroupTable::default(),
            kept: Vec::new(),
            store: Store::default(),
            sweep_at: LEAST_SWEEP,
        }
    }

    /// The records that will be written, each as often as it was chosen.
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

    /// Whether a sample of `size` can still be had: this one is as large, or has dropped nothing.
    pub(super) fn can_give(&self, size: u64) -> bool {
        let held = if self.design.replace { 0 } else { self.drawn() };
        size <= self.design.size || held == self.eligible
    }

    /// Adds the population of `other`, whose records are numbered on from `numbered_after`.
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
            self.groups.values_mut()[group as usize].merge(theirs, self.design.size, random)?;
        }
        self.sweep_if_due();
        Ok(())
    }

    /// Lists the group of each of `rows`, adding those that are new.
    pub(super) fn find_groups(
        &mut self,
        names: &GroupNames,
        rows: Range<usize>,
        groups: &mut Vec<GroupId>,
        limit: usize,
    ) -> Result<(), SampleError> {
        (self.groups).find_or_add(names, rows, groups, limit, || Reservoir::new(self.design))
    }

    #[inline]
    pub(super) fn sweep_if_due(&mut self) {
        if self.store.footprint() >= self.sweep_at {
            self.sweep();
        }
    }

    /// Drops the records that no slot holds any more.
    pub(super) fn sweep(&mut self) {
        let (mut live, mut slots) = (Live::none_of(&self.store), 0);
        self.visit_ids(|id| {
            live.insert(*id);
            slots += 1;
        });
        if let Some(renumbering) = self.store.sweep(live) {
            self.visit_ids(|id| *id = renumbering.of(*id));
        }
        // A sweep visits every record, slot and group, so the next waits for as much to be added.
        let live = self.store.footprint();
        let visited = (slots + self.groups.values().len()) * size_of::<RecordId>();
        self.sweep_at = live + live.max(visited).max(LEAST_SWEEP);
    }

    pub(super) fn visit_ids(&mut self, mut visit: impl FnMut(&mut RecordId)) {
        for reservoir in self.groups.values_mut() {
            reservoir.visit_ids(&mut visit);
        }
        self.kept.iter_mut().for_each(visit);
    }
}
