//! Splits records so that keys stay whole and every part comes near its share, of all the records
//! and of each group's.
//!
//! The first pass counts the records of each *cell*, which is a pair of a key and a group.
//! [`search`] then chooses a part for each key, and the second pass looks up each record's cell.
//!
//! A key is known by its 64-bit hash. Two keys with one hash would only have to share a part.

mod search;

use self::search::{Keys, MAX_GAPS};
use super::SplitError;
use crate::engine::data::groups::{GroupId, GroupNames, GroupTable, TooManyGroups};
use crate::engine::data::passes::CopyError;
use crate::engine::data::records::{Consumer, RecordLayout, Records};
use crate::engine::data::sample::SampleColumns;
use crate::engine::data::share::Shares;
use crate::engine::hash::random::Random;

/// The length of a key's hash. A cell's name is that hash, and then its group's id, or 0.
const HASH_LEN: usize = 8;

/// The first pass, which counts the records of each cell.
pub struct CellCounter {
    cells: Cells,
    max_groups: usize,
}

#[derive(Default)]
struct Cells {
    groups: GroupTable<()>,
    /// The number of records in each cell.
    counts: GroupTable<u64>,
    /// Scratch space for the name of each row's cell.
    names: GroupNames,
    /// Scratch space for the id of each row's group, and then for that of its cell.
    found: Vec<GroupId>,
}

impl Cells {
    /// Fills `found` with the cell of each row, adding new groups and cells up to `limit` of each.
    /// After an error, `found` ends before the row that was refused.
    fn find(&mut self, columns: &SampleColumns, limit: usize) -> Result<(), TooManyGroups> {
        let (hashes, found) = (columns.key_hashes(), &mut self.found);
        let rows = 0..hashes.len();
        found.clear();
        if let Some(names) = columns.groups() {
            (self.groups).find_or_add(names, rows.clone(), found, limit, || ())?;
        }
        self.names.truncate(0);
        for (row, &hash) in hashes.iter().enumerate() {
            let group = found.get(row).copied().unwrap_or(0);
            let name = (u128::from(hash) | u128::from(group) << 64).to_le_bytes();
            self.names.push(&name[..HASH_LEN + size_of::<GroupId>()]);
        }
        (self.counts).find_or_add(&self.names, rows, found, limit, || 0)
    }
}

impl CellCounter {
    pub fn new(max_groups: usize) -> Self {
        let cells = Cells::default();
        Self { cells, max_groups }
    }

    /// Chooses a part for every key. The part after the last share is the remainder.
    pub fn assign<'a>(
        self,
        shares: &Shares,
        random: &mut Random,
    ) -> Result<Assignment, SplitError<'a>> {
        let (cells, targets) = (self.cells, shares.with_remainder());
        let groups = cells.groups.values().len();
        if groups.saturating_mul(targets.len()) > MAX_GAPS {
            return Err(SplitError::TooManyToBalance { limit: MAX_GAPS });
        }
        let hashes = GroupNames::of(cells.counts.names().map(|name| &name[..HASH_LEN]));
        let mut key_of_cell = Vec::new();
        (GroupTable::default())
            .find_or_add(
                &hashes,
                0..hashes.len(),
                &mut key_of_cell,
                usize::MAX,
                || (),
            )
            .expect("there are no more keys than cells");
        drop(hashes);
        let group_of = |name: &[u8]| GroupId::from_le_bytes(*name.last_chunk().expect("an id"));
        let counted = (key_of_cell.iter().zip(cells.counts.names()))
            .zip(cells.counts.values())
            .map(|((&key, name), &records)| (key, group_of(name), records));
        let part_of_key = Keys::new(counted.collect(), groups).assign(&targets, random);
        Ok(Assignment {
            parts: (key_of_cell.iter().map(|&key| part_of_key[key as usize])).collect(),
            records: cells.counts.values().iter().sum(),
            cells,
        })
    }
}

impl Consumer<SampleColumns> for CellCounter {
    type Error = CopyError;

    fn preamble(&mut self, _: &[u8]) -> Result<(), CopyError> {
        Ok(())
    }

    fn header(&mut self, _: &[u8], _: RecordLayout) -> Result<(), CopyError> {
        Ok(())
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), CopyError> {
        let cells = &mut self.cells;
        (cells.find(columns, self.max_groups))
            .inspect_err(|_| records.point_at(cells.found.len()))?;
        for &cell in &cells.found {
            cells.counts.values_mut()[cell as usize] += 1;
        }
        Ok(())
    }
}

/// The second pass, which must see the same records as the first.
pub struct Assignment {
    cells: Cells,
    /// The part of each cell.
    parts: Vec<u32>,
    /// The number of records not yet dealt.
    records: u64,
}

impl Assignment {
    /// Returns the part of each row. The parts end with a `None` at a row that is in no cell of the
    /// first pass.
    pub fn parts_of(&mut self, columns: &SampleColumns) -> impl Iterator<Item = Option<usize>> {
        self.records = (self.records).saturating_sub(columns.key_hashes().len() as u64);
        let found = self.cells.find(columns, 0);
        let part = |&cell: &GroupId| self.parts.get(cell as usize).map(|&part| part as usize);
        let known = if found.is_ok() {
            &self.cells.found[..]
        } else {
            &[]
        };
        (known.iter().map(part)).chain(found.err().map(|_| None))
    }

    /// Returns whether every counted record has been dealt.
    pub fn is_filled(&self) -> bool {
        self.records == 0
    }
}
