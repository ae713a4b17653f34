//! [`Leaf`]: a pile that is small enough to be sorted in memory.

use super::entry::Entry;
use crate::engine::data::groups::LOOKAHEAD;
use crate::engine::hash::kernel::prefetch;
use crate::engine::hash::random::{Purpose, Seed};

/// The buffers are reused for each pile.
#[derive(Default)]
pub struct Leaf {
    /// The pile's entries, in input order.
    pub entries: Vec<u8>,
    /// How many leading bytes all their words have in common.
    pub shared_bytes: u32,
    /// For each entry, its offset in the low bits, and above that as much of the rest of its word
    /// as fits. Plain integers sort several times as fast as pairs.
    order: Vec<u64>,
}

impl Leaf {
    fn offset_mask(&self) -> u64 {
        self.entries.len().next_power_of_two() as u64 - 1
    }

    /// Sorts the entries by their words. Entries with equal words are shuffled, so that every order
    /// is exactly as likely as every other.
    pub fn sort(&mut self, seed: &Seed) {
        let (mask, shift) = (self.offset_mask(), 8 * self.shared_bytes);
        let pack = |(offset, entry): (usize, Entry)| {
            entry.word.unbounded_shl(shift) & !mask | offset as u64
        };
        self.order.clear();
        self.order.extend(Entry::all_in(&self.entries).map(pack));
        self.order.sort_unstable();

        let word = |item: &u64| Entry::at(&self.entries[(item & mask) as usize..]).word;
        let runs = self.order.chunk_by_mut(|one, other| one ^ other <= mask);
        for undecided in runs.filter(|run| run.len() > 1) {
            undecided.sort_unstable_by_key(|item| (word(item), *item));
            let runs = undecided.chunk_by_mut(|one, other| word(one) == word(other));
            for tied in runs.filter(|run| run.len() > 1) {
                let mut random = seed.stream(Purpose::Tie(word(&tied[0])));
                random.shuffle_front(tied, tied.len());
            }
        }
    }

    /// Calls `visit` with each entry, in sorted order.
    #[inline]
    pub fn try_for_each<E>(&self, mut visit: impl FnMut(Entry) -> Result<(), E>) -> Result<(), E> {
        let mask = self.offset_mask();
        for (index, item) in self.order.iter().enumerate() {
            if let Some(later) = self.order.get(index + LOOKAHEAD) {
                let start = self.entries.as_ptr().wrapping_add((later & mask) as usize);
                for line in [0, 64, 128] {
                    prefetch(start.wrapping_add(line));
                }
            }
            visit(Entry::at(&self.entries[(item & mask) as usize..]))?;
        }
        Ok(())
    }
}
