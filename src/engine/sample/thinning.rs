//! Notices keys that the same hash has already thinned out, as `sample -p -k` does.
//!
//! The hashes of distinct keys are uniform, so they reach nearly to both ends of their range. Each
//! end keeps the `HELD` distinct hashes nearest to it. Given the furthest of those, the others are
//! uniform between it and the end, so the chance that all m of them miss a share g of that stretch
//! is exactly (1 - g)^m. With fewer keys than that, all are held, and the stretch is the whole range.

/// With this many, a gap shows once it would have held 24 keys. Holding every key would make it 22.
const HELD: usize = 128;
/// For both ends together.
const FALSE_ALARM_CHANCE: f64 = 1e-9;
const RECENT_SLOTS: usize = 2048;

pub struct HashEnds {
    low: End,
    high: End,
    /// Hashes that have been seen, each in the slot that its low bits name. Where there are few
    /// keys, every hash is near an end, and this saves searching for it again.
    recent: [u64; RECENT_SLOTS],
}

/// Distances of hashes from one end of the range.
struct End {
    /// The smallest, sorted and distinct.
    nearest: Vec<u64>,
    /// No greater distance can be among them.
    reach: u64,
}

impl HashEnds {
    pub fn new() -> Self {
        let end = || End {
            nearest: Vec::with_capacity(HELD + 1),
            reach: u64::MAX,
        };
        Self {
            low: end(),
            high: end(),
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
            }
        }
    }

    /// The shares of the range that the hashes lie between, if chance cannot explain a gap.
    pub fn thinned_range(&self) -> Option<(f64, f64)> {
        let is_unlikely = |end: &End| end.chance_of_gap() < FALSE_ALARM_CHANCE / 2.0;
        (is_unlikely(&self.low) || is_unlikely(&self.high)).then(|| {
            (
                share(self.low.nearest[0]),
                1.0 - share(self.high.nearest[0]),
            )
        })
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

    /// The chance that uniform hashes leave a gap at least this wide.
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
    use crate::engine::dispatch::Dispatch;
    use crate::engine::sample::KeyHasher;

    fn hashes(salt: u32, keys: u32) -> Vec<u64> {
        let hasher = KeyHasher::new(&salt.to_le_bytes(), Dispatch::detect());
        (0..keys)
            .map(|key| hasher.hash(&key.to_le_bytes()))
            .collect()
    }

    fn ends_of(hashes: &[u64]) -> HashEnds {
        let mut ends = HashEnds::new();
        ends.note(hashes);
        ends
    }

    /// That is what makes the threshold the rate of false alarms.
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
            assert_eq!(ends_of(&keys(30).repeat(50)).thinned_range(), None);
            assert_eq!(ends_of(&keys(31)).thinned_range(), Some((0.5, 0.5)));
        }
        assert_eq!(ends_of(&[]).thinned_range(), None);
    }

    #[test]
    fn repeats_change_nothing() {
        let once = hashes(0, 10_000);
        let (one, many) = (ends_of(&once), ends_of(&once.repeat(3)));
        assert_eq!(one.low.nearest, many.low.nearest);
        assert_eq!(one.high.nearest, many.high.nearest);
    }
}
