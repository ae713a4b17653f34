//! A set of 128-bit hashes that takes at most 40 bytes for each, even while it grows.
//!
//! It is one array of the hashes themselves, with linear probing. A hash's first slot comes from
//! its top bits, so doubling the array moves each hash to about twice its index. That can be done
//! in place from the end, and the old and new arrays never exist side by side.

use crate::engine::hash::kernel::prefetch;
use crate::engine::sys::memory::reserve_in_huge_pages;

/// Marks a free slot. A hash of zero is stored as one.
const FREE: u128 = 0;

pub struct HashSet128 {
    slots: Vec<u128>,
    len: usize,
}

impl Default for HashSet128 {
    fn default() -> Self {
        let slots = vec![FREE; 1024];
        Self { slots, len: 0 }
    }
}

impl HashSet128 {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Starts loading the slots at which the search for `hash` will begin.
    #[inline(always)]
    pub fn prefetch(&self, hash: u128) {
        let home = self.slots.as_ptr().wrapping_add(self.home(hash));
        prefetch(home.cast());
        prefetch(home.wrapping_add(4).cast());
    }

    #[inline(always)]
    pub fn contains(&self, hash: u128) -> bool {
        self.slots[self.place_of(hash.max(1))] != FREE
    }

    /// Adds `hash`, and returns whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, hash: u128) -> bool {
        let hash = hash.max(1);
        let place = self.place_of(hash);
        if self.slots[place] != FREE {
            return false;
        }
        self.slots[place] = hash;
        self.len += 1;
        // Doubling at four fifths full leaves two fifths, or 40 bytes for each hash.
        if self.len * 5 > self.slots.len() * 4 {
            self.grow();
        }
        true
    }

    /// Returns the slot that holds `hash`, or else the free slot where it belongs.
    #[inline(always)]
    fn place_of(&self, hash: u128) -> usize {
        let mut place = self.home(hash);
        while self.slots[place] != FREE && self.slots[place] != hash {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    #[inline(always)]
    fn home(&self, hash: u128) -> usize {
        (((hash >> 64) * self.slots.len() as u128) >> 64) as usize
    }

    #[cold]
    fn grow(&mut self) {
        let old_len = self.slots.len();
        reserve_in_huge_pages(&mut self.slots, old_len);
        self.slots.resize(2 * old_len, FREE);
        // The slots below `index` are still in the old arrangement. The few hashes whose search
        // would start there, or wrap round to there, wait until the end.
        let mut waiting = Vec::new();
        for index in (0..old_len).rev() {
            let hash = std::mem::replace(&mut self.slots[index], FREE);
            if hash == FREE {
                continue;
            }
            let home = self.home(hash);
            match self.slots[home..].iter_mut().find(|slot| **slot == FREE) {
                Some(slot) if home >= index => *slot = hash,
                _ => waiting.push(hash),
            }
        }
        for hash in waiting {
            let place = self.place_of(hash);
            self.slots[place] = hash;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::hash::random::Random;

    /// Hashes that crowd either end of the array are those that cannot be moved in place.
    #[test]
    fn it_agrees_with_a_plain_set_as_it_grows() {
        let mut random = Random::for_test(0);
        let (mut set, mut plain, mut all) = (HashSet128::default(), HashSet::new(), Vec::new());
        for _ in 0..30_000 {
            let hash = u128::from(random.word()) << 64 | u128::from(random.word());
            let hash = match random.below(40) {
                0 => hash >> 12,
                1 => !(hash >> 12),
                2..10 if !all.is_empty() => all[random.below(all.len() as u64) as usize],
                _ => hash,
            };
            assert_eq!(set.contains(hash), plain.contains(&hash));
            assert_eq!(set.insert(hash), plain.insert(hash));
            assert!(size_of_val(&set.slots[..]) <= (40 * plain.len()).max(16 << 10));
            all.push(hash);
        }
        assert!(all.iter().all(|&hash| set.contains(hash)));
        assert!(set.insert(0) && !set.insert(0));
    }
}
