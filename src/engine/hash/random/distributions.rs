//! The distributions that need precomputed parameters or state between draws: geometric,
//! categorical, and the Chinese restaurant process. Each takes its randomness from a [`Random`].

use super::Random;

/// The geometric distribution: the number of failures before the first success, in independent
/// trials. It is sampled by inverting the CDF.
#[derive(Clone, Copy, Debug)]
pub struct Geometric {
    /// ln(1 − p), which is −∞ when success is certain.
    log_failure: f64,
}

impl Geometric {
    /// `success` is a probability, 0 and 1 included.
    pub fn new(success: f64) -> Self {
        Self {
            log_failure: libm::log1p(-success),
        }
    }

    /// Draws a number of failures. It saturates at `u64::MAX`, which is the only result when
    /// success is impossible.
    pub fn failures(self, random: &mut Random) -> u64 {
        (random.exponential() / self.log_failure.abs()) as u64
    }

    /// Draws from the truncated geometric distribution: the number of failures, given that at least
    /// one of the first `trials` trials succeeds.
    pub fn failures_within(self, trials: u64, random: &mut Random) -> u64 {
        let all_fail_less_one = libm::expm1(trials as f64 * self.log_failure);
        let failures = libm::log1p(random.open_unit() * all_fail_less_one) / self.log_failure;
        // Rounding can carry the quotient up to `trials`.
        (failures as u64).min(trials - 1)
    }
}

/// The categorical distribution: an index from 0, with probability proportional to its weight. It
/// is sampled by binary search in the cumulative weights.
#[derive(Clone, Debug)]
pub struct Categorical {
    running_totals: Vec<f64>,
    total: f64,
}

impl Categorical {
    /// Returns `None` if all the weights are zero. They must be finite and not negative.
    pub fn new(weights: &[f64]) -> Option<Self> {
        // Dividing by the largest weight keeps the total from overflowing, or from losing precision
        // when the weights are tiny.
        let largest = weights.iter().copied().fold(0.0, f64::max);
        if largest == 0.0 {
            return None;
        }
        let mut total = 0.0;
        let add = |weight: &f64| {
            total += weight / largest;
            total
        };
        let running_totals = weights.iter().map(add).collect();
        Some(Self {
            running_totals,
            total,
        })
    }

    pub fn index(&self, random: &mut Random) -> usize {
        // `unit` is below 1, so even after rounding `point` is below the total, and the index is in
        // range.
        let point = random.unit() * self.total;
        self.running_totals.partition_point(|&total| total <= point)
    }
}

/// The Chinese restaurant process (CRP), which draws a random partition from the Ewens
/// distribution: the clustering of a Dirichlet process. "Customers" are items, and "tables" are
/// clusters.
///
/// With concentration α and n customers seated, the next customer starts a new table with
/// probability α / (α + n), and joins a table of k customers with probability k / (α + n).
#[derive(Clone, Debug)]
pub struct Restaurant {
    concentration: f64,
    table_of_customer: Vec<u32>,
    tables: u32,
}

impl Restaurant {
    /// Allocates for all `customers` at once, so that running out of memory happens before any
    /// output.
    pub fn new(concentration: f64, customers: u32) -> Self {
        Self {
            concentration,
            table_of_customer: Vec::with_capacity(customers as usize),
            tables: 0,
        }
    }

    /// Seats the next customer in constant time, and returns the table's number, counted from 0.
    pub fn seat(&mut self, random: &mut Random) -> u32 {
        let seated = self.table_of_customer.len();
        let table = if random.chance(self.concentration / (self.concentration + seated as f64)) {
            self.tables += 1;
            self.tables - 1
        } else {
            // Joining a uniformly chosen customer picks a table in proportion to its size.
            self.table_of_customer[random.below(seated as u64) as usize]
        };
        self.table_of_customer.push(table);
        table
    }
}

#[cfg(test)]
mod tests {
    use super::super::fit::{Law, assert_fits_unlike};
    use super::*;

    fn geometric_law(success: f64, outcomes: u64) -> Law<u64> {
        let mass = |failures| (failures, (1.0 - success).powi(failures as i32) * success);
        (0..outcomes).map(mass).collect()
    }

    #[test]
    fn geometric_follows_its_law() {
        let mut law = geometric_law(0.3, 12);
        law.insert(12, 0.7f64.powi(12));
        assert_fits_unlike(
            &law,
            |random| Geometric::new(0.3).failures(random).min(12),
            // The biased sampler makes the common approximation of −ln(1 − p) by p.
            |random| ((random.exponential() / 0.3) as u64).min(12),
        );
    }

    #[test]
    fn geometric_with_a_promised_success_follows_its_law() {
        let mut law = geometric_law(0.2, 5);
        let total: f64 = law.values().sum();
        law.values_mut().for_each(|mass| *mass /= total);
        assert_fits_unlike(
            &law,
            |random| Geometric::new(0.2).failures_within(5, random),
            |random| Geometric::new(0.2).failures(random).min(4),
        );
    }

    #[test]
    fn geometric_handles_certainty_and_impossibility() {
        let random = &mut Random::for_test(0);
        assert_eq!(Geometric::new(1.0).failures(random), 0);
        assert_eq!(Geometric::new(1.0).failures_within(9, random), 0);
        assert_eq!(Geometric::new(0.0).failures(random), u64::MAX);
    }

    #[test]
    fn categorical_follows_its_weights_at_any_scale() {
        let law = Law::from([(1, 0.125), (3, 0.375), (4, 0.5)]);
        for scale in [1.0, 5e-324, 4e307] {
            let weights = [0.0, 1.0, 0.0, 3.0, 4.0, 0.0].map(|weight| weight * scale);
            let exact = Categorical::new(&weights).unwrap();
            let biased = Categorical::new(&[0.0, 1.2, 0.0, 3.0, 4.0]).unwrap();
            assert_fits_unlike(&law, |random| exact.index(random), |r| biased.index(r));
        }
        assert!(Categorical::new(&[0.0, 0.0]).is_none());
    }

    #[test]
    fn restaurant_seatings_follow_the_ewens_law() {
        const CONCENTRATION: f64 = 1.5;
        let mut law = Law::from([(Vec::<u32>::new(), 1.0)]);
        for seated in 0..4 {
            let mut next = Law::new();
            for (seating, mass) in law {
                let tables = seating.iter().max().map_or(0, |last| last + 1);
                for table in 0..=tables {
                    let size = seating.iter().filter(|&&other| other == table).count();
                    let pull = if size == 0 {
                        CONCENTRATION
                    } else {
                        size as f64
                    };
                    let mass = mass * pull / (CONCENTRATION + f64::from(seated));
                    next.insert([&seating[..], &[table]].concat(), mass);
                }
            }
            law = next;
        }
        let seating = |concentration, random: &mut Random| {
            let mut restaurant = Restaurant::new(concentration, 4);
            (0..4).map(|_| restaurant.seat(random)).collect()
        };
        assert_fits_unlike(&law, |r| seating(CONCENTRATION, r), |r| seating(1.7, r));
    }
}
