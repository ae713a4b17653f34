//! Splits records into parts of exact sizes, in two passes.
//!
//! In the first pass, a [`RecordCounter`] counts the records of each group. The counts and the
//! shares fix each part's quota. In the second pass, [`Quotas`] sends each record to a random part
//! that still has room.

use std::ops::Range;

use smallvec::SmallVec;

use super::SplitError;
use crate::engine::data::groups::{GroupId, GroupNames, GroupTable, LOOKAHEAD};
use crate::engine::data::passes::CopyError;
use crate::engine::data::records::{Consumer, RecordLayout, Records};
use crate::engine::data::sample::SampleColumns;
use crate::engine::data::share::Shares;
use crate::engine::hash::random::Random;

/// The records of one group that have not been dealt yet.
#[derive(Debug, Default)]
struct Quota {
    records: u64,
    /// The room that each part has left, as a Fenwick tree, so that a draw takes logarithmic time.
    /// Counting from 1, node i holds the room of the `lowest_bit(i)` parts up to part i.
    room: SmallVec<[u64; 4]>,
}

impl Quota {
    /// Sets the sizes of the parts from their running totals.
    fn set_sizes(&mut self, running_totals: SmallVec<[u64; 4]>) {
        self.room = running_totals;
        for node in (1..=self.room.len()).rev() {
            let before = (node & (node - 1)).checked_sub(1);
            self.room[node - 1] -= before.map_or(0, |index| self.room[index]);
        }
    }

    /// Draws the part of the next record, or returns `None` if all the counted records have been
    /// dealt. The index after the last part stands for the remainder, which is dropped.
    ///
    /// Each part's chance is proportional to the room it has left, which makes every assignment of
    /// records to parts equally likely.
    #[inline]
    fn deal(&mut self, random: &mut Random) -> Option<usize> {
        let left = self.records.checked_sub(1)?;
        let mut place = random.below(self.records);
        self.records = left;
        let (room, mut part) = (&mut self.room[..], 0);
        for level in (0..usize::BITS - room.len().leading_zeros()).rev() {
            if let Some(node) = room.get_mut(part + (1 << level) - 1) {
                let is_beyond = u64::from(*node <= place);
                place -= *node * is_beyond;
                *node -= 1 - is_beyond;
                part += (is_beyond as usize) << level;
            }
        }
        Some(part)
    }
}

/// The first pass, which counts the records of each group.
pub struct RecordCounter {
    /// Used instead of `groups` when the records are not grouped.
    whole: Quota,
    groups: GroupTable<Quota>,
    max_groups: usize,
    /// Scratch space for the group of each record in the current batch.
    found: Vec<GroupId>,
}

impl RecordCounter {
    pub fn new(max_groups: usize) -> Self {
        Self {
            whole: Quota::default(),
            groups: GroupTable::default(),
            max_groups,
            found: Vec::new(),
        }
    }

    /// Fixes the sizes of the parts, group by group in first-seen order. The parts with `shares`
    /// come first, and then those with the sizes in `takes`, which is empty if there are groups.
    pub fn into_quotas<'a>(
        mut self,
        shares: &Shares,
        takes: &[u64],
        mut random: Random,
    ) -> Result<Quotas, SplitError<'a>> {
        let found = self.whole.records;
        let sizes = takes.iter().copied().chain([shares.most_of(found)]);
        let needed = sizes.map(u128::from).sum();
        if needed > found.into() {
            return Err(SplitError::TooFewRecords { found, needed });
        }
        let mut records = 0;
        let groups = self.groups.values_mut().iter_mut();
        for quota in groups
            .chain([&mut self.whole])
            .filter(|quota| quota.records > 0)
        {
            records += quota.records;
            let mut totals: SmallVec<[u64; 4]> =
                shares.apportion(quota.records, &mut random).collect();
            for size in takes {
                totals.push(totals.last().unwrap_or(&0) + size);
            }
            quota.set_sizes(totals);
        }
        Ok(Quotas {
            whole: self.whole,
            groups: self.groups,
            found: self.found,
            records,
            random,
        })
    }
}

impl Consumer<SampleColumns> for RecordCounter {
    type Error = CopyError;

    fn preamble(&mut self, _: &[u8]) -> Result<(), CopyError> {
        Ok(())
    }

    fn header(&mut self, _: &[u8], _: RecordLayout) -> Result<(), CopyError> {
        Ok(())
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), CopyError> {
        let Some(names) = columns.groups() else {
            self.whole.records += records.len() as u64;
            return Ok(());
        };
        let (groups, found) = (&mut self.groups, &mut self.found);
        let outcome = groups.find_or_add(
            names,
            0..names.len(),
            found,
            self.max_groups,
            Quota::default,
        );
        outcome.inspect_err(|_| records.point_at(found.len()))?;
        for &group in &*found {
            groups.values_mut()[group as usize].records += 1;
        }
        Ok(())
    }
}

/// The second pass, which must see the same records as the first.
pub struct Quotas {
    /// Used instead of `groups` when the records are not grouped.
    whole: Quota,
    groups: GroupTable<Quota>,
    found: Vec<GroupId>,
    /// The number of records not yet dealt, over all groups.
    records: u64,
    random: Random,
}

impl Quotas {
    /// Calls `give` with each row and its part. The part is `None` if the row's group is new or has
    /// more records than the first pass counted.
    #[inline]
    pub(super) fn deal<E>(
        &mut self,
        names: Option<&GroupNames>,
        rows: Range<usize>,
        mut give: impl FnMut(usize, Option<usize>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.records = self.records.saturating_sub(rows.len() as u64);
        let Some(names) = names else {
            return rows
                .into_iter()
                .try_for_each(|row| give(row, self.whole.deal(&mut self.random)));
        };
        self.groups.find(names, rows.clone(), &mut self.found);
        for (index, &group) in self.found.iter().enumerate() {
            if let Some(&later) = self.found.get(index + LOOKAHEAD) {
                self.groups.prefetch_value(later);
            }
            let quota = self.groups.values_mut().get_mut(group as usize);
            give(
                rows.start + index,
                quota.and_then(|quota| quota.deal(&mut self.random)),
            )?;
        }
        Ok(())
    }

    /// Returns whether every counted record has been dealt.
    pub(super) fn are_filled(&self) -> bool {
        self.records == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::hash::random::fit::{Law, assert_fits_unlike};

    #[test]
    fn a_record_goes_to_the_first_part_whose_running_total_exceeds_its_draw() {
        for parts in 0..20 {
            let mut totals: Vec<u64> = (1..=parts).map(|part| part * part / 3).collect();
            let mut quota = Quota {
                records: 130,
                ..Quota::default()
            };
            quota.set_sizes(totals[..].into());
            let [mut random, mut same] = [0; 2].map(Random::for_test);
            for left in (1..=130).rev() {
                let place = same.below(left);
                let part = totals.partition_point(|&total| total <= place);
                totals[part..].iter_mut().for_each(|total| *total -= 1);
                assert_eq!(quota.deal(&mut random), Some(part));
            }
        }
    }

    /// Of four records, 30% and 40% have running totals of 1.2 and 2.8. As U passes 0.2 and 0.8,
    /// the sizes of the two parts and the remainder go from (1, 1, 2) to (1, 2, 1) and (2, 1, 1).
    #[test]
    fn sizes_round_at_random_and_every_assignment_is_equally_likely() {
        let mut law = Law::new();
        for code in 0..81 {
            let parts = [1, 3, 9, 27].map(|power| code / power % 3);
            let size = |part| parts.iter().filter(|&&other| other == part).count();
            match [0, 1, 2].map(size) {
                [1, 1, 2] | [2, 1, 1] => law.insert(parts, 0.2 / 12.0),
                [1, 2, 1] => law.insert(parts, 0.6 / 12.0),
                _ => None,
            };
        }
        let split = |shares: [&str; 2], random: &mut Random| {
            let shares = Shares::new(&shares.map(|share| share.parse().unwrap())).unwrap();
            let mut quota = Quota {
                records: 4,
                ..Quota::default()
            };
            quota.set_sizes(shares.apportion(4, random).collect());
            let parts = [(); 4].map(|()| quota.deal(random).unwrap());
            assert_eq!(quota.deal(random), None);
            parts
        };
        assert_fits_unlike(
            &law,
            |r| split(["30%", "40%"], r),
            |r| split(["31%", "39%"], r),
        );
    }
}
