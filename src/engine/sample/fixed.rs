//! A sample of a fixed size: one reservoir for each group, over one store of records.

use std::hash::BuildHasher;

use indexmap::IndexMap;
use indexmap::map::RawEntryApiV1;

use super::reservoir::{Reservoir, Run};
use super::store::{Live, RecordId, Store};
use super::{Fault, Record, SampleColumns, Selection};
use crate::engine::random::Random;
use crate::engine::records::{Consumer, Heading, RecordLayout, Records};

/// Evicted records may pile up to at least this many bytes between sweeps.
const LEAST_SWEEP: usize = 256 << 10;

/// Which of the four kinds of sample to draw, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Design {
    /// Records from each group.
    pub size: u64,
    pub replace: bool,
    pub weighted: bool,
}

impl Design {
    /// With replacement every slot exists from the first record on, whatever the input.
    pub const MOST_WITH_REPLACEMENT: u64 = 100_000_000;
}

type Groups = IndexMap<Box<[u8]>, Reservoir>;

#[derive(Debug)]
pub struct Sample {
    pub(super) design: Design,
    /// The records that could have been chosen, which leaves out those of weight zero.
    pub(super) eligible: u64,
    pub(super) heading: Heading,
    /// In first-seen order. An ungrouped sample is one group with an empty name. The standard
    /// hasher is keyed with a secret of this process, so chosen names cannot flood the table.
    groups: Groups,
    pub(super) store: Store,
    /// The footprint of the store at which evicted records are next swept out.
    sweep_at: usize,
}

impl Sample {
    pub fn new(design: Design) -> Self {
        Self {
            design,
            eligible: 0,
            heading: Heading::default(),
            groups: IndexMap::new(),
            store: Store::default(),
            sweep_at: LEAST_SWEEP,
        }
    }

    /// The records chosen, each as often as it was.
    pub fn chosen(&self) -> u64 {
        self.groups.values().map(|group| group.len() as u64).sum()
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = (&[u8], &Reservoir)> {
        self.groups.iter().map(|(name, group)| (&**name, group))
    }

    /// Adds a group that was read from a file. `None` if there is one of that name already.
    pub(super) fn restore_group(&mut self, name: &[u8], reservoir: Reservoir) -> Option<()> {
        let earlier = self.groups.insert(name.into(), reservoir);
        earlier.is_none().then_some(())
    }

    pub fn into_selection(mut self) -> Selection {
        let mut uses = vec![0; self.store.len()];
        self.visit_ids(|id| uses[*id as usize] += 1);
        Selection {
            uses,
            heading: self.heading,
            store: self.store,
        }
    }

    /// Whether a sample of `size` can still be had: this one is as large, or has dropped nothing.
    pub(super) fn can_give(&self, size: u64) -> bool {
        let held = if self.design.replace {
            0
        } else {
            self.chosen()
        };
        size <= self.design.size || held == self.eligible
    }

    /// Adds the population of `other`, whose records are numbered on from `numbered_after`.
    pub(super) fn merge(
        &mut self,
        other: Self,
        numbered_after: u64,
        layout: RecordLayout,
        max_groups: usize,
        random: &mut Random,
    ) -> Result<(), Fault> {
        if self.heading == Heading::default() {
            self.heading.preamble = other.heading.preamble;
        }
        if let Some(header) = &other.heading.header {
            self.heading.note_header(header, layout)?;
        }
        let first_id = self.store.len() as RecordId;
        for Record { number, bytes } in other.store.iter() {
            let number = numbered_after + number;
            self.store.push(Record { number, bytes })?;
        }
        self.eligible += other.eligible;
        for (name, mut reservoir) in other.groups {
            reservoir.visit_ids(|id| *id += first_id);
            let group = self.group(&name, max_groups)?;
            self.groups[group].merge(reservoir, self.design.size, random)?;
        }
        self.sweep_if_due();
        Ok(())
    }

    /// Drops the records that no slot holds any more.
    pub(super) fn sweep(&mut self) {
        let mut live = Live::none_of(&self.store);
        self.visit_ids(|id| live.insert(*id));
        let renumbering = self.store.sweep(live);
        self.visit_ids(|id| *id = renumbering.of(*id));
        // A sweep visits every record and slot, so the next waits for as much to be added.
        let live = self.store.footprint();
        let slots = self.chosen() as usize * size_of::<RecordId>();
        self.sweep_at = live + live.max(slots).max(LEAST_SWEEP);
    }

    /// For a sample that was read from a file: whether sampling can have produced it.
    pub(super) fn is_sound(&mut self, layout: RecordLayout, positions: u64) -> bool {
        let design = self.design;
        let (mut used, mut ids_fit) = (vec![false; self.store.len()], true);
        self.visit_ids(|id| match used.get_mut(*id as usize) {
            Some(used) if design.replace || !*used => *used = true,
            _ => ids_fit = false,
        });
        let population = self.groups.values().try_fold(0u64, |sum, group| {
            sum.checked_add(group.least_population(design)?)
        });
        let ended = |record: &[u8]| record.last() == Some(&layout.terminator);
        ids_fit
            && population.is_some_and(|population| population <= self.eligible)
            && self.store.is_numbered_within(positions)
            && self.store.iter().all(|record| ended(record.bytes))
            && self.heading.header.as_deref().is_none_or(ended)
    }

    #[inline]
    fn sweep_if_due(&mut self) {
        if self.store.footprint() >= self.sweep_at {
            self.sweep();
        }
    }

    fn visit_ids(&mut self, mut visit: impl FnMut(&mut RecordId)) {
        for reservoir in self.groups.values_mut() {
            reservoir.visit_ids(&mut visit);
        }
    }

    /// Each record's group, if it exists already. In a large table every step of a lookup misses
    /// the cache. Taking each step for all the records at once lets those misses overlap.
    fn known_groups(&self, records: &Records, columns: &SampleColumns) -> Vec<Option<usize>> {
        let names: Vec<&[u8]> = (0..records.len())
            .map(|index| columns.group(index))
            .collect();
        let hashes: Vec<u64> = names
            .iter()
            .map(|name| self.groups.hasher().hash_one(name))
            .collect();
        let likely = |&hash: &u64| self.groups.raw_entry_v1().index_from_hash(hash, |_| true);
        let mut known: Vec<Option<usize>> = hashes.iter().map(likely).collect();
        for (group, name) in known.iter_mut().zip(names) {
            *group = group.filter(|&index| {
                self.groups
                    .get_index(index)
                    .is_some_and(|(known, _)| **known == *name)
            });
        }
        known
    }

    /// The index of the group `name`, which is added if it is new.
    fn group(&mut self, name: &[u8], limit: usize) -> Result<usize, Fault> {
        if let Some(index) = self.groups.get_index_of(name) {
            return Ok(index);
        }
        if self.groups.len() >= limit {
            return Err(Fault::TooManyGroups { limit });
        }
        Ok(self
            .groups
            .insert_full(name.into(), Reservoir::new(self.design))
            .0)
    }
}

/// Fills a [`Sample`] in one pass. All groups draw from one stream, in record order.
pub struct FixedSampler {
    sample: Sample,
    /// The most groups, or `None` if records are not grouped.
    max_groups: Option<usize>,
    random: Random,
}

impl FixedSampler {
    pub fn new(design: Design, max_groups: Option<usize>, random: Random) -> Self {
        Self {
            sample: Sample::new(design),
            max_groups,
            random,
        }
    }

    pub fn into_sample(self) -> Sample {
        self.sample
    }

    /// Offers the records `from..to` to one group.
    #[inline]
    fn offer_run(
        &mut self,
        group: usize,
        records: &mut Records,
        weights: &[f64],
        mut from: usize,
        to: usize,
    ) -> Result<(), Fault> {
        let sample = &mut self.sample;
        let Design { size, weighted, .. } = sample.design;
        loop {
            let reservoir = &mut sample.groups[group];
            from += reservoir.pass(match weighted {
                true => Run::Weighted(&weights[from..to]),
                false => Run::Equal(to - from),
            });
            if from == to {
                return Ok(());
            }
            let id = sample.store.push(records.get(from)?)?;
            let weight = if weighted { weights[from] } else { 1.0 };
            reservoir.admit(id, weight, size, &mut self.random)?;
            sample.sweep_if_due();
            from += 1;
        }
    }
}

impl Consumer<SampleColumns> for FixedSampler {
    type Error = Fault;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), Fault> {
        lines.clone_into(&mut self.sample.heading.preamble);
        Ok(())
    }

    fn header(&mut self, record: &[u8], _: RecordLayout) -> Result<(), Fault> {
        self.sample.heading.header = Some(record.to_vec());
        Ok(())
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), Fault> {
        let weightless = columns.weights.iter().filter(|&&weight| weight == 0.0);
        self.sample.eligible += (records.len() - weightless.count()) as u64;
        if self.sample.design.size == 0 || records.len() == 0 {
            return Ok(());
        }
        let Some(limit) = self.max_groups else {
            let group = self.sample.group(b"", 1)?;
            return self.offer_run(group, records, &columns.weights, 0, records.len());
        };
        for (index, known) in self
            .sample
            .known_groups(records, columns)
            .into_iter()
            .enumerate()
        {
            let name = columns.group(index);
            records.point_at(index);
            let group = known.map_or_else(|| self.sample.group(name, limit), Ok)?;
            self.offer_run(group, records, &columns.weights, index, index + 1)?;
        }
        Ok(())
    }

    fn pass_unseen(&mut self) -> bool {
        let passed = self.sample.design.size == 0
            || (self.sample.groups.first_mut())
                .is_some_and(|(_, all)| all.pass(Run::Equal(1)) == 1);
        self.sample.eligible += u64::from(passed);
        passed
    }
}
