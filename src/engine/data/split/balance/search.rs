//! Chooses a part for each key, so that every part comes near its target in every *measure*: the
//! share of all records, and the share of each group's records.
//!
//! Finding the best choice is NP-hard, so this searches for a good one. An attempt places the keys,
//! and then moves and swaps them for as long as that helps. Small problems get many attempts, and
//! the best counts. Attempts alternate between placing the keys greedily, the large ones first, and
//! placing them at random, which reaches the choices that a greedy start never leads to.
//!
//! A seed's result must never change, so the work is bounded in steps and not in time, and only
//! arithmetic that IEEE 754 rounds exactly is used. docs/sample-randomness.md describes the steps.

use crate::engine::data::groups::GroupId;
use crate::engine::hash::random::Random;

/// The most pairs of a group and a part, each of which takes eight bytes.
pub const MAX_GAPS: usize = 50_000_000;
const MAX_ATTEMPTS: usize = 2_000;
/// The steps after which a round of improvement stops, and no new attempt begins. A step weighs
/// one measure for one move or swap.
const MAX_STEPS: u64 = 20_000_000;
/// How many of the following keys each key tries to swap with. They are of a similar size.
const PARTNERS: usize = 32;
/// A change must lower the cost by more than this fraction, so that rounding cannot cause a cycle.
const MIN_GAIN: f64 = 1e-9;
/// Costs that differ by less than this count as equal.
const ROUNDING: f64 = 1e-12;

/// A key's share of one measure. Measure 0 is all the records, and measure g + 1 is group g.
type Weight = (u32, f64);

/// The weights of every key.
pub struct Keys {
    /// Sorted by key, and then by measure.
    weights: Vec<Weight>,
    /// Where the weights of each key start, and where the last end.
    starts: Vec<usize>,
    /// The number of keys that each group has.
    keys_of_group: Vec<u32>,
}

impl Keys {
    /// Takes the key, the group and the number of records of each cell. Keys are numbered from 0
    /// without gaps. With no `groups`, only the share of all records is measured.
    pub fn new(mut cells: Vec<(GroupId, GroupId, u64)>, groups: usize) -> Self {
        let mut totals = vec![0; groups.max(1)];
        (cells.iter()).for_each(|&(_, group, records)| totals[group as usize] += records);
        let total: u64 = totals.iter().sum();
        cells.sort_unstable();
        let (mut weights, mut starts, mut keys_of_group) = (Vec::new(), vec![0], vec![0; groups]);
        for cells in cells.chunk_by(|one, other| one.0 == other.0) {
            let records: u64 = cells.iter().map(|cell| cell.2).sum();
            weights.push((0, records as f64 / total as f64));
            for &(_, group, records) in cells.iter().take(groups) {
                weights.push((group + 1, records as f64 / totals[group as usize] as f64));
                keys_of_group[group as usize] += 1;
            }
            starts.push(weights.len());
        }
        Self {
            weights,
            starts,
            keys_of_group,
        }
    }

    /// Returns how much the measure of all records counts, where that of a group counts 1. Each
    /// group with too few keys to give every part its share adds up to 1. Such groups all round the
    /// same way, and together could otherwise leave a small part empty.
    fn importance_of_all(&self, targets: &[f64]) -> f64 {
        let smallest = targets
            .iter()
            .filter(|&&it| it > 0.0)
            .fold(1.0, |least, it| it.min(least));
        let coarseness = |&keys: &u32| (1.0 / (f64::from(keys) * smallest)).min(1.0);
        1.0 + self
            .keys_of_group
            .iter()
            .map(coarseness)
            .map(|it| it * it)
            .sum::<f64>()
    }

    fn of(&self, key: u32) -> &[Weight] {
        &self.weights[self.starts[key as usize]..self.starts[key as usize + 1]]
    }

    /// Returns the part of each key. `targets` add up to 1, and a part whose target is 0 gets none.
    pub fn assign(&self, targets: &[f64], random: &mut Random) -> Vec<u32> {
        let (mut best, mut steps) = ((f64::INFINITY, Vec::new()), 0);
        for number in 0..MAX_ATTEMPTS {
            let order = self.largest_first(random);
            let mut attempt = Attempt::new(self, targets);
            if number % 2 == 0 {
                order.iter().for_each(|&key| attempt.place_greedily(key));
                // Squares are smooth, which lets the search give up a little in one measure for more
                // in another. Their roots then keep it from spoiling a group for a large key's sake.
                attempt.improve(&order, |squares| squares);
            } else {
                order
                    .iter()
                    .for_each(|&key| attempt.place_at_random(key, random));
            }
            attempt.improve(&order, f64::sqrt);
            let cost = attempt.cost(f64::sqrt);
            steps += attempt.steps;
            if cost < best.0 - ROUNDING {
                best = (cost, attempt.parts);
            }
            if steps >= MAX_STEPS || cost < ROUNDING {
                break;
            }
        }
        best.1
    }

    /// Orders the keys by their size, which is first multiplied by a random factor from 1 to 2.
    fn largest_first(&self, random: &mut Random) -> Vec<u32> {
        let mut rank = |key: u32| {
            let squares: f64 = self.of(key).iter().map(|&(_, it)| it * it).sum();
            // The bits of positive floats sort as their values do.
            !(squares.sqrt() * (1.0 + random.unit())).to_bits()
        };
        let keys = 0..self.starts.len() as u32 - 1;
        let mut ranked: Vec<(u64, u32)> = keys.map(|key| (rank(key), key)).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, key)| key).collect()
    }
}

/// One assignment of keys to parts, and how far it is from the targets.
struct Attempt<'a> {
    keys: &'a Keys,
    targets: &'a [f64],
    /// The parts whose target is not 0.
    open: Vec<usize>,
    parts: Vec<u32>,
    /// For each measure and then each part, the part's share less its target.
    gaps: Vec<f64>,
    /// For each measure, the sum of its squared gaps. It is kept only while improving.
    squares: Vec<f64>,
    importance_of_all: f64,
    steps: u64,
}

impl<'a> Attempt<'a> {
    fn new(keys: &'a Keys, targets: &'a [f64]) -> Self {
        let empty: Vec<f64> = targets.iter().map(|target| -target).collect();
        Self {
            keys,
            targets,
            open: (0..targets.len()).filter(|&it| targets[it] > 0.0).collect(),
            parts: vec![0; keys.starts.len() - 1],
            gaps: empty.repeat(keys.keys_of_group.len() + 1),
            importance_of_all: keys.importance_of_all(targets),
            squares: Vec::new(),
            steps: 0,
        }
    }

    fn importance(&self, measure: u32) -> f64 {
        if measure == 0 {
            self.importance_of_all
        } else {
            1.0
        }
    }

    fn gap(&mut self, measure: u32, part: usize) -> &mut f64 {
        &mut self.gaps[measure as usize * self.targets.len() + part]
    }

    /// Puts `key` in the part that it overfills least. Among those in which it fits, it goes to the
    /// one that is least full for its target, as in the Sainte-Laguë method. So every part gets its
    /// share of the large keys, where filling the largest gap would give a small part only the small
    /// ones.
    fn place_greedily(&mut self, key: u32) {
        let weights = self.keys.of(key);
        let mut best = ([f64::INFINITY; 2], 0);
        for index in 0..self.open.len() {
            let (part, mut excess, mut fullness) = (self.open[index], 0.0, 0.0);
            let target = self.targets[part];
            for &(measure, weight) in weights {
                let gap = *self.gap(measure, part);
                let [before, after] = [gap, gap + weight].map(|gap| gap.max(0.0));
                let importance = self.importance(measure);
                excess += importance * (after * after - before * before);
                fullness += importance * weight * (2.0 * (gap + target) + weight) / target;
            }
            if [excess, fullness] < best.0 {
                best = ([excess, fullness], part);
            }
        }
        self.steps += (weights.len() * self.open.len()) as u64;
        self.put(key, best.1);
    }

    /// Puts `key` in a part that is drawn by the targets.
    fn place_at_random(&mut self, key: u32, random: &mut Random) {
        let mut left = random.unit();
        let (last, others) = self.open.split_last().expect("the targets add up to 1");
        let drawn = others.iter().find(|&&part| {
            left -= self.targets[part];
            left < 0.0
        });
        self.put(key, *drawn.unwrap_or(last));
    }

    fn put(&mut self, key: u32, part: usize) {
        self.parts[key as usize] = part as u32;
        for &(measure, weight) in self.keys.of(key) {
            *self.gap(measure, part) += weight;
        }
    }

    /// Returns the weighted sum over the measures of `scale` of their squared gaps, and refreshes
    /// `squares`.
    fn cost(&mut self, scale: impl Fn(f64) -> f64) -> f64 {
        let sum_of_squares = |gaps: &[f64]| gaps.iter().map(|gap| gap * gap).sum::<f64>();
        let measures = self.gaps.chunks(self.targets.len());
        self.squares = measures.map(sum_of_squares).collect();
        self.steps += self.gaps.len() as u64;
        let costs = (0..)
            .zip(&self.squares)
            .map(|(measure, &squares)| self.importance(measure) * scale(squares));
        costs.sum()
    }

    /// Tries each key in each other part, and in exchange for each of its partners, until a round
    /// finds nothing that lowers [`Self::cost`].
    fn improve(&mut self, order: &[u32], scale: impl Fn(f64) -> f64 + Copy) {
        let (last_step, mut change) = (self.steps + MAX_STEPS, Vec::new());
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            let min_gain = self.cost(scale) * MIN_GAIN;
            for (rank, &key) in order.iter().enumerate() {
                let weights = self.keys.of(key);
                for index in 0..self.open.len() {
                    let (from, to) = (self.parts[key as usize] as usize, self.open[index]);
                    if from != to && self.shift_if_better(weights, [from, to], scale, min_gain) {
                        (self.parts[key as usize], has_improved) = (to as u32, true);
                    }
                }
                for &partner in order[rank + 1..].iter().take(PARTNERS) {
                    let parts = [key, partner].map(|it| self.parts[it as usize] as usize);
                    if parts[0] != parts[1] {
                        subtract(weights, self.keys.of(partner), &mut change);
                        if self.shift_if_better(&change, parts, scale, min_gain) {
                            self.parts.swap(key as usize, partner as usize);
                            has_improved = true;
                        }
                    }
                }
                if self.steps >= last_step {
                    return;
                }
            }
        }
    }

    /// Shifts `weights` from one part to another if that gains more than `min_gain`, and returns
    /// whether it did.
    fn shift_if_better(
        &mut self,
        weights: &[Weight],
        [from, to]: [usize; 2],
        scale: impl Fn(f64) -> f64,
        min_gain: f64,
    ) -> bool {
        self.steps += weights.len() as u64;
        let mut gain = 0.0;
        for &weight in weights {
            let before = self.squares[weight.0 as usize];
            let after = self.squares_after(weight, from, to);
            gain += self.importance(weight.0) * (scale(before) - scale(after));
        }
        if gain > min_gain {
            for &(measure, weight) in weights {
                self.squares[measure as usize] = self.squares_after((measure, weight), from, to);
                *self.gap(measure, from) -= weight;
                *self.gap(measure, to) += weight;
            }
        }
        gain > min_gain
    }

    /// Returns what a measure's sum of squared gaps would be if `weight` were shifted.
    fn squares_after(&mut self, (measure, weight): Weight, from: usize, to: usize) -> f64 {
        let difference = *self.gap(measure, to) - *self.gap(measure, from);
        (self.squares[measure as usize] + 2.0 * weight * (weight + difference)).max(0.0)
    }
}

/// Sets `difference` to `ours` less `theirs`. All three are sorted by measure.
fn subtract(ours: &[Weight], theirs: &[Weight], difference: &mut Vec<Weight>) {
    let negated = |&(measure, weight): &Weight| (measure, -weight);
    let mut theirs = theirs.iter().map(negated).peekable();
    difference.clear();
    for &(measure, weight) in ours {
        difference.extend(std::iter::from_fn(|| theirs.next_if(|it| it.0 < measure)));
        let same = theirs.next_if(|it| it.0 == measure);
        difference.push((measure, weight + same.map_or(0.0, |it| it.1)));
    }
    difference.extend(theirs);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(keys: &Keys, targets: &[f64], parts: impl IntoIterator<Item = usize>) -> f64 {
        let mut attempt = Attempt::new(keys, targets);
        (0..)
            .zip(parts)
            .for_each(|(key, part)| attempt.put(key, part));
        attempt.cost(f64::sqrt)
    }

    #[test]
    fn small_problems_get_the_best_assignment_there_is() {
        const KEYS: u32 = 8;
        let random = &mut Random::for_test(0);
        for case in 0..90 {
            let targets = [[0.8, 0.1, 0.1], [1.0 / 3.0; 3], [0.5, 0.3, 0.2]][case % 3];
            let groups = [0, 2, 3][case / 3 % 3];
            let mut cells = Vec::new();
            for key in 0..KEYS {
                for group in 0..groups.max(1) {
                    if group == key % groups.max(1) || random.chance(0.5) {
                        cells.push((key, group, (3.0 / random.open_unit()) as u64));
                    }
                }
            }
            let keys = Keys::new(cells, groups as usize);
            let digits = |code: usize| (0..KEYS).map(move |key| code / 3usize.pow(key) % 3);
            let every = (0..3usize.pow(KEYS)).map(|code| cost(&keys, &targets, digits(code)));
            let least = every.fold(f64::INFINITY, f64::min);
            let parts = keys.assign(&targets, random);
            let found = cost(&keys, &targets, parts.iter().map(|&part| part as usize));
            assert!(found < least + 1e-7, "case {case}: {found} for {least}");
        }
    }

    #[test]
    fn many_small_groups_do_not_all_round_towards_the_largest_part() {
        for size in [1, 3, 4, 8] {
            let cells = (0..1200).map(|key| (key, key / size, 1));
            let keys = Keys::new(cells.collect(), (1200 / size) as usize);
            let parts = keys.assign(&[0.8, 0.1, 0.1], &mut Random::for_test(0));
            let count = |part| parts.iter().filter(|&&it| it == part).count();
            assert_eq!([0, 1, 2].map(count), [960, 120, 120], "{size}");
        }
    }

    #[test]
    fn a_small_part_gets_its_share_of_the_large_keys() {
        let cells = (0..2000).map(|key| (key, 0, if key < 200 { 50 } else { 1 }));
        let targets = [0.8, 0.2, 0.0];
        let parts = Keys::new(cells.collect(), 0).assign(&targets, &mut Random::for_test(0));
        let count = |keys: &[u32], part| keys.iter().filter(|&&it| it == part).count();
        assert_eq!([0, 1].map(|part| count(&parts[..200], part)), [160, 40]);
        assert_eq!([0, 1].map(|part| count(&parts[200..], part)), [1440, 360]);
    }
}
