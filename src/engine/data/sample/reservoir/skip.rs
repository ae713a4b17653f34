//! Draws how many records a full uniform reservoir passes over before it admits the next one.
//!
//! These are Vitter's Algorithms X and Z. The variables have the usual letters: k is the size of
//! the reservoir, t the number of records seen, and s the skip.

use libm::{exp, expm1, log1p};

use crate::engine::hash::random::Random;

/// Algorithm X, a linear search, is used while t ≤ 22k. After that, skips are long and Algorithm Z
/// is cheaper.
const CROSSOVER: u64 = 22;

/// Draws a skip from its exact distribution, for 1 ≤ k ≤ t. The result saturates at `u64::MAX`,
/// which can be reached because for k = 1 the skip has no finite mean.
pub fn draw(k: u64, t: u64, random: &mut Random) -> u64 {
    let crossover = k.saturating_mul(CROSSOVER);
    let mut passed = t;
    if t <= crossover {
        let u = random.open_unit();
        let mut all_passed = 1.0;
        let (size, mut next) = (k as f64, t as f64);
        while passed <= crossover {
            next += 1.0;
            all_passed *= (next - size) / next;
            if all_passed <= u {
                return passed - t;
            }
            passed += 1;
        }
    }
    // Records are admitted independently, so a search that reaches the crossover may hand the
    // rest of its skip to Algorithm Z. That bounds the search however small `u` is.
    (passed - t).saturating_add(by_rejection(k as f64, passed as f64, random) as u64)
}

/// Algorithm Z: draws from the continuous density g, and rejects draws so as to leave the exact
/// distribution f. The lower bound h nearly always accepts a draw without the costly product in f.
fn by_rejection(k: f64, t: f64, random: &mut Random) -> f64 {
    let m = t - k + 1.0;
    let c = (t + 1.0) / m;
    loop {
        let e = random.exponential();
        let x = t * expm1(e / k);
        let s = x.floor();
        // (t / (t + x))^k is exp(−e), by the choice of x.
        let g = k / (t + x) * exp(-e);
        let height = random.open_unit() * c * g;
        let h = k / (t + 1.0) * exp(-(k + 1.0) * log1p(s / m));
        if height <= h || height <= probability(k, t, s) {
            return s;
        }
    }
}

/// Returns f(s), the probability of a skip of exactly s. Its product is symmetric in k and s, so it
/// is taken over the smaller of the two.
fn probability(k: f64, t: f64, s: f64) -> f64 {
    let (fewer, more) = (k.min(s), k.max(s));
    let factor = |i| (t + s - more - i as f64) / (t + s - i as f64);
    (0..fewer as u64).fold(k / (t + s + 1.0), |product, i| product * factor(i))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::hash::random::Geometric;
    use crate::engine::hash::random::fit::{Law, assert_fits_unlike};

    /// The chance that the next `s` records are all passed over, as Algorithm R gives it.
    fn survival(k: u64, t: u64, s: u64) -> f64 {
        (0..k)
            .map(|i| (t - i) as f64 / (t + s - i) as f64)
            .product()
    }

    /// Tests skips in sixteen bins that together cover about twice the mean skip, and the tail.
    fn assert_exact(k: u64, t: u64, mut biased: impl FnMut(&mut Random) -> u64) {
        let width = (t / k / 8).max(1);
        let beyond = |bin| {
            if bin > 16 {
                0.0
            } else {
                survival(k, t, bin * width)
            }
        };
        let law: Law<u64> = (0..=16).map(|i| (i, beyond(i) - beyond(i + 1))).collect();
        let bin = |skip: u64| (skip / width).min(16);
        assert_fits_unlike(&law, |r| bin(draw(k, t, r)), |r| bin(biased(r)));
    }

    #[test]
    fn small_reservoirs_skip_exactly_where_a_geometric_skip_does_not() {
        let around_the_crossover = [(1, 1), (3, 5), (1, 20), (2, 44), (2, 45)];
        for (k, t) in around_the_crossover
            .into_iter()
            .chain([(1, 1 << 40), (3, 1 << 50)])
        {
            let approximation = Geometric::new(k as f64 / (t + 1) as f64);
            assert_exact(k, t, |random| approximation.failures(random));
        }
    }

    #[test]
    fn large_reservoirs_skip_exactly() {
        for (k, t) in [(100, 2_201), (1_000, 23_000), (100, 10_000_000_000)] {
            assert_exact(k, t, |random| draw(k, t + t / 8, random));
        }
    }

    #[test]
    fn the_short_product_is_the_exact_law() {
        for (k, t, s) in [(1, 23, 0), (5, 200, 3), (5, 200, 90), (400, 9_000, 31)] {
            let exact = survival(k, t, s) - survival(k, t, s + 1);
            let computed = probability(k as f64, t as f64, s as f64);
            assert!((computed / exact - 1.0).abs() < 1e-9, "{k} {t} {s}");
        }
    }

    #[test]
    fn a_skip_past_the_integers_saturates() {
        let random = &mut Random::for_test(0);
        assert!((0..100).any(|_| draw(1, 1 << 62, random) == u64::MAX));
    }
}
