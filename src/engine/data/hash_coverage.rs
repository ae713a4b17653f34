//! Detects keys that an earlier step has filtered by the same hash. After `sample -p 10% -k user`,
//! every remaining hash lies in the lowest tenth of the range, so an 80/20 `split -k user` would
//! put all the records in its first part.
//!
//! The hashes of unfiltered distinct keys are uniform, so they come close to both ends of the
//! range. For each end, this keeps the `HELD` distinct hashes nearest to it. Given the furthest of
//! those, the other m are uniform between it and the end, so the chance that they all miss the
//! outermost fraction g of that interval is exactly (1 - g)^m. With fewer than `HELD` keys, all are
//! kept, and the interval is the whole range. A gap that is too unlikely is reported.
//!
//! Joining two parts of an earlier split can leave a gap in the middle instead. So the range is also
//! cut into equal bands, none of which may be empty once there are many keys.

/// The number of hashes kept at each end. With 128, a gap is detected once it is wide enough to
/// have held 24 keys. Keeping every hash would only lower that to 22.
const HELD: usize = 128;
/// The chance of reporting unfiltered keys, for both ends together.
const FALSE_ALARM_CHANCE: f64 = 1e-9;
const RECENT_SLOTS: usize = 2048;
/// With this many keys, the chance that one of 64 bands is empty is below 10^-25. That leaves room
/// for the error in the estimate of their number.
const KEYS_FOR_BANDS: f64 = 4096.0;

/// The keys have been filtered by their hash. This stretch of its range, in percent, has none.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "no key has a hash between {0:.3}% and {1:.3}% of their range, so the same hash has already \
     chosen among them and the shares would be wrong; give this step a --salt that no earlier one used"
)]
pub struct FilteredKeys(f64, f64);

/// How close the hashes seen so far come to each end of their range.
pub struct HashCoverage {
    low: End,
    high: End,
    /// A bit for each 64th of the range in which a hash has been seen.
    bands: u64,
    /// A direct-mapped cache of hashes already seen, indexed by their low bits. With few distinct
    /// keys every hash is among the nearest, and this saves a binary search for each record.
    recent: [u64; RECENT_SLOTS],
}

/// Distances of hashes from one end of the range.
struct End {
    /// The `HELD` smallest distances, sorted and distinct.
    nearest: Vec<u64>,
    /// The largest distance in `nearest` once that is full, and `u64::MAX` until then.
    reach: u64,
}

impl HashCoverage {
    pub fn new() -> Self {
        let end = || End {
            nearest: Vec::with_capacity(HELD + 1),
            reach: u64::MAX,
        };
        Self {
            low: end(),
            high: end(),
            bands: 0,
            // Each slot starts with a value that belongs in another, and so matches no hash.
            recent: std::array::from_fn(|slot| !(slot as u64)),
        }
    }

    pub fn note(&mut self, hashes: &[u64]) {
        for &hash in hashes {
            let recent = &mut self.recent[hash as usize % RECENT_SLOTS];
            if std::mem::replace(recent, hash) != hash {
                self.low.note(hash);
                self.high.note(!hash);
                self.bands |= 1 << (hash >> 58);
            }
        }
    }

    /// Fails if the hashes leave a gap that is too wide to be chance.
    pub fn check(&self) -> Result<(), FilteredKeys> {
        let is_unlikely = |end: &End| end.chance_of_gap() < FALSE_ALARM_CHANCE / 2.0;
        let key_count = HELD as f64 / share(self.low.reach.max(self.high.reach));
        let (from, to) = if is_unlikely(&self.low) {
            (0.0, share(self.low.nearest[0]))
        } else if is_unlikely(&self.high) {
            (1.0 - share(self.high.nearest[0]), 1.0)
        } else if self.bands != u64::MAX && key_count >= KEYS_FOR_BANDS {
            let first = self.bands.trailing_ones();
            let end = (first + (self.bands >> first).trailing_zeros()).min(64);
            (f64::from(first) / 64.0, f64::from(end) / 64.0)
        } else {
            return Ok(());
        };
        Err(FilteredKeys(100.0 * from, 100.0 * to))
    }
}

impl End {
    #[inline]
    fn note(&mut self, distance: u64) {
        if distance <= self.reach
            && let Err(place) = self.nearest.binary_search(&distance)
        {
            self.nearest.insert(place, distance);
            self.nearest.truncate(HELD);
            self.reach = self.nearest.get(HELD - 1).copied().unwrap_or(u64::MAX);
        }
    }

    /// Returns the chance that uniform hashes leave a gap at least this wide at this end.
    fn chance_of_gap(&self) -> f64 {
        let Some(&gap) = self.nearest.first() else {
            return 1.0;
        };
        let within_reach = self.nearest.len().min(HELD - 1);
        libm::pow(1.0 - gap as f64 / self.reach as f64, within_reach as f64)
    }
}

fn share(distance: u64) -> f64 {
    distance as f64 / u64::MAX as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::data::key::KeyHasher;
    use crate::engine::hash::dispatch::Dispatch;

    fn hashes(salt: u32, keys: u32) -> Vec<u64> {
        let hasher = KeyHasher::new(&salt.to_le_bytes(), Dispatch::detect());
        (0..keys)
            .map(|key| hasher.hash(&key.to_le_bytes()))
            .collect()
    }

    fn ends_of(hashes: &[u64]) -> HashCoverage {
        let mut ends = HashCoverage::new();
        ends.note(hashes);
        ends
    }

    /// Only if this chance is uniform does the threshold equal the rate of false alarms.
    #[test]
    fn the_chance_of_the_gap_is_uniform_for_keys_that_were_not_thinned() {
        const RUNS: u32 = 2000;
        for keys in [1, 5, HELD as u32 - 1, HELD as u32, 1000] {
            let runs: Vec<_> = (0..RUNS).map(|salt| ends_of(&hashes(salt, keys))).collect();
            for level in [0.02, 0.5, 0.9] {
                let ends = runs.iter().flat_map(|run| [&run.low, &run.high]);
                let found = ends.filter(|end| end.chance_of_gap() < level).count() as f64;
                let expected = level * f64::from(2 * RUNS);
                let deviation = (expected * (1.0 - level)).sqrt();
                assert!((found - expected).abs() < 5.0 * deviation, "{keys} {level}");
            }
        }
    }

    #[test]
    fn half_of_the_range_is_too_little_for_31_keys() {
        // 2^-31 is the first power of two below half of 1e-9.
        for flip in [0, u64::MAX] {
            let keys = |count: u64| Vec::from_iter((0..count).map(|key| ((1 << 63) + key) ^ flip));
            assert_eq!(ends_of(&keys(30).repeat(50)).check(), Ok(()));
            assert!(ends_of(&keys(31)).check().is_err());
        }
        assert_eq!(ends_of(&[]).check(), Ok(()));
    }

    #[test]
    fn a_gap_in_the_middle_is_found() {
        let mut keys = hashes(0, 10_000);
        assert_eq!(ends_of(&keys).check(), Ok(()));
        keys.retain(|hash| hash >> 62 != 1);
        assert_eq!(ends_of(&keys).check(), Err(FilteredKeys(25.0, 50.0)));
    }

    #[test]
    fn repeats_change_nothing() {
        let once = hashes(0, 10_000);
        let (one, many) = (ends_of(&once), ends_of(&once.repeat(3)));
        assert_eq!(one.low.nearest, many.low.nearest);
        assert_eq!(one.high.nearest, many.high.nearest);
    }
}
