//! Distributions that keep something between draws.

use super::Random;

/// The number of failures before the first success, in independent trials.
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

    /// Saturates at `u64::MAX`, which is the only result when success is impossible.
    pub fn failures(self, random: &mut Random) -> u64 {
        (random.exponential() / self.log_failure.abs()) as u64
    }

    /// The failures before the first success, given that one of `trials` trials succeeds.
    pub fn failures_within(self, trials: u64, random: &mut Random) -> u64 {
        let all_fail_less_one = libm::expm1(trials as f64 * self.log_failure);
        let failures = libm::log1p(random.open_unit() * all_fail_less_one) / self.log_failure;
        // Rounding can carry the quotient up to `trials`.
        (failures as u64).min(trials - 1)
    }
}

/// An index from 0, in proportion to a list of weights.
#[derive(Clone, Debug)]
pub struct Categorical {
    running_totals: Vec<f64>,
    total: f64,
}

impl Categorical {
    /// The weights are finite and not negative. `None` if they are all zero.
    pub fn new(weights: &[f64]) -> Option<Self> {
        // In units of the largest weight, the total neither overflows nor loses precision.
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
        // A product with a factor below 1 rounds to less than the total, so some index fits.
        let point = random.unit() * self.total;
        self.running_totals.partition_point(|&total| total <= point)
    }
}

/// The Chinese restaurant process: each customer opens a new table in proportion to the
/// concentration, or joins one in proportion to the customers already there.
#[derive(Clone, Debug)]
pub struct Restaurant {
    concentration: f64,
    table_of_customer: Vec<u32>,
    tables: u32,
}

impl Restaurant {
    /// Reserves room for all `customers` at once, so that a lack of memory shows before any output.
    pub fn new(concentration: f64, customers: u32) -> Self {
        Self {
            concentration,
            table_of_customer: Vec::with_capacity(customers as usize),
            tables: 0,
        }
    }

    /// Seats the next customer in constant time, and returns the table, from 0.
    pub fn seat(&mut self, random: &mut Random) -> u32 {
        let seated = self.table_of_customer.len();
        let table = if random.chance(self.concentration / (self.concentration + seated as f64)) {
            self.tables += 1;
            self.tables - 1
        } else {
            // Following a uniformly chosen customer picks a table in proportion to its size.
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
            // Taking p for −ln(1 − p) is the usual shortcut.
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
