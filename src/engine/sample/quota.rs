//! A split into parts of exact sizes: one pass counts each group, and a second deals it out.

use std::ops::Range;

use smallvec::SmallVec;

use super::columns::SampleColumns;
use super::groups::{GroupId, GroupNames, GroupTable, LOOKAHEAD};
use super::{SampleError, Shares};
use crate::engine::random::Random;
use crate::engine::records::{Consumer, RecordLayout, Records};

/// What is still to come of one group.
#[derive(Debug, Default)]
struct Quota {
    records: u64,
    /// How many of those go to each part and the parts before it.
    running_totals: SmallVec<[u64; 4]>,
}

impl Quota {
    /// The part of the next record, in proportion to the room that each has left, which makes
    /// every assignment equally likely. One past the last part stands for the remainder.
    #[inline]
    fn deal(&mut self, random: &mut Random) -> Option<usize> {
        let left = self.records.checked_sub(1)?;
        let place = random.below(self.records);
        self.records = left;
        let mut part = 0;
        for total in &mut self.running_totals {
            part += usize::from(*total <= place);
            *total -= u64::from(*total > place);
        }
        Some(part)
    }
}

/// The first pass.
pub struct Census {
    whole: Quota,
    groups: GroupTable<Quota>,
    max_groups: usize,
    /// The group of each record at hand.
    found: Vec<GroupId>,
}

impl Census {
    pub fn new(max_groups: usize) -> Self {
        Self {
            whole: Quota::default(),
            groups: GroupTable::default(),
            max_groups,
            found: Vec::new(),
        }
    }

    /// Fixes the sizes of the parts, group by group in first-seen order.
    pub fn into_quotas(mut self, shares: &Shares, mut random: Random) -> Quotas {
        let mut records = 0;
        let groups = self.groups.values_mut().iter_mut();
        for quota in groups
            .chain([&mut self.whole])
            .filter(|quota| quota.records > 0)
        {
            records += quota.records;
            quota.running_totals = shares.apportion(quota.records, &mut random).collect();
        }
        Quotas {
            whole: self.whole,
            groups: self.groups,
            found: self.found,
            records,
            random,
        }
    }
}

impl Consumer<SampleColumns> for Census {
    type Error = SampleError;

    fn preamble(&mut self, _: &[u8]) -> Result<(), SampleError> {
        Ok(())
    }

    fn header(&mut self, _: &[u8], _: RecordLayout) -> Result<(), SampleError> {
        Ok(())
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), SampleError> {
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

/// The second pass, which must meet the same records.
pub struct Quotas {
    whole: Quota,
    groups: GroupTable<Quota>,
    found: Vec<GroupId>,
    /// Still to come, in all groups.
    records: u64,
    random: Random,
}

impl Quotas {
    /// Tells `give` each row and its part, which is `None` if the first pass did not count it.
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
                self.groups.fetch(later);
            }
            let quota = self.groups.values_mut().get_mut(group as usize);
            give(
                rows.start + index,
                quota.and_then(|quota| quota.deal(&mut self.random)),
            )?;
        }
        Ok(())
    }

    pub(super) fn are_filled(&self) -> bool {
        self.records == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random::fit::{Law, assert_fits_unlike};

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
                running_totals: shares.apportion(4, random).collect(),
            };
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
